// The roster: each side's players and their record, its lands and cards, and the miniatures to bring.

#import "theme.typ": *

#let race(race) = {
  section(above: 5mm)[The race for the title]
  par(emph(race.title))
  par(race.standing)
  let runner(runner) = (
    [#flag(runner.side) #runner.name],
    // A mark for each win reads at a glance, until there are too many to count.
    text(fill: colours.at(runner.side), "◆" * calc.min(runner.wins, 30)) + [ #strong[#runner.wins]],
  )
  grid(columns: (1fr, 2fr), column-gutter: 4mm, row-gutter: 2mm, ..race.runners.map(runner).flatten())
}

#let players(players) = {
  let row(player) = (
    [#strong(player.name) #quiet(emph(player.remark))],
    ..(player.battles, player.wins, player.draws, player.losses).map(str), player.next,
  )
  ruled(
    (1fr, auto, auto, auto, auto, 1.3fr), ([Player], [Battles], [Wins], [Draws], [Losses], [Next]),
    players.map(row), align: (x, _) => if x in (0, 5) { left } else { center },
  )
}

#let to-bring(army) = block(breakable: false, above: 2.6mm, {
  block(below: 1.6mm)[#strong(army.title) #quiet(emph(army.remark))]
  set par(leading: 0.7em)
  army.units.map(unit => box[#tick-box(size: 3.2mm) #unit.count #unit.name]).join(h(4mm, weak: true) + [ ])
})

#let team(team) = {
  v(8mm, weak: true)
  side-banner(team.side, team.name, aside: team.record)
  players(team.players)
  if team.regions != none { par[#strong[Regions.] #team.regions] }
  for card in team.retained { par[#strong[Retained: #card.name.] #card.text] }
  if team.armies != () {
    section[Miniatures to bring]
    team.armies.map(to-bring).join()
  }
}

#let render(report) = {
  let crowded = report.teams.any(team => team.players.len() > 4)
  show: pamphlet.with(report, "Roster", size: if crowded { 9.5pt } else { 11.5pt }, margin: (x: 16mm, top: 13mm, bottom: 17mm))
  set par(spacing: 1em)
  masthead([The muster roll], report.campaign, report.when)
  double-rule
  if report.race != none { race(report.race) }
  report.teams.map(team).join()
}
