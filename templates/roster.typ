// The roster: each side's players and their record, its lands, cards and regiments, and the miniatures to bring.

#import "theme.typ": *
#import "parts/names.typ": muster, muster-key
#import "parts/tallies.typ": tally-lines

#let race(race) = {
  section(above: 5mm)[The race for the title]
  par(emph(race.title))
  par(race.standing)
  let runner(runner) = (
    [#flag(runner.side) #runner.name],
    // A mark for each win reads at a glance, until there are too many to count.
    text(fill: colours.at(runner.side), "◆" * calc.min(runner.wins, 30)) + [ #strong[#runner.wins]],
  )
  grid(columns: (auto, auto), column-gutter: 4mm, row-gutter: 2mm, ..race.runners.map(runner).flatten())
}

#let sitting(sitting) = block(breakable: false, {
  section(above: 5mm, sitting.title)
  sitting.tables.join(linebreak())
  if sitting.spare != none { linebreak() + quiet(emph(sitting.spare)) }
})

#let players(players) = {
  let next = if players.any(player => player.next != "") [Next] else []
  let row(player) = (
    [#strong(player.name) #quiet(emph(player.remark))],
    ..(player.battles, player.wins, player.draws, player.losses).map(str), player.next,
  )
  ruled(
    (calc.min(8 + 2.2 * calc.max(8, ..players.map(player => (player.name + player.remark).clusters().len())), 66) * 1mm, auto, auto, auto, auto, 1fr),
    ([Player], [Battles], [Wins], [Draws], [Losses], next),
    players.map(row), align: (x, _) => if x in (0, 5) { left } else { center },
  )
}

#let to-bring(army) = block(breakable: false, above: 2.6mm, {
  block(below: 1.6mm)[#strong(army.title) #quiet(emph(army.remark))]
  set par(leading: 0.7em)
  army.units.map(unit => box[#tick-box(size: 3.2mm) #unit.count #unit.name]).join(h(4mm, weak: true) + [ ])
})

#let team(team) = {
  side-banner(team.side, team.name, aside: team.holds)
  players(team.players)
  if team.regions != none { par[#strong[Regions.] #team.regions] }
  tally-lines(team.tallies)
  for card in team.retained { par[#strong[Retained: #card.name.] #card.text] }
  if team.names != () {
    section[Commanders and regiments]
    muster(team.names, team.side)
    block(above: 1.5mm, muster-key)
  }
  if team.armies != () {
    section[Miniatures to bring]
    team.armies.map(to-bring).join()
  }
}

#let render(report) = {
  show: pamphlet.with(report, "Roster", margin: (x: 16mm, top: 13mm, bottom: 17mm))
  set par(spacing: 1em)
  let head = masthead([The muster roll], report.campaign, report.when) + double-rule
  if report.race != none { head += race(report.race) }
  let (first, second) = report.teams.map(side => block(above: 8mm, team(side)))
  second += report.sittings.map(sitting).join()
  if report.not_fought != () { second += block(above: 5mm, text(size: 0.85em, none-yet(report.not_fought.join[ ]))) }
  // One page if the lettering can stay readable, or else a page for each side.
  context {
    let room = text-area()
    let fits(size, body) = measure(text(size: size, body), width: room.width).height <= room.height
    let largest(sizes, ..pages) = sizes.find(size => pages.pos().all(page => fits(size, page)))
    let together = largest((12pt, 11pt, 10pt), head + first + second)
    let apart = if together == none { largest((11pt, 10pt, 9pt, 8.5pt), head + first, second) }
    set text(size: (together, apart, 9.5pt).find(size => size != none))
    head + first + if apart != none { pagebreak() } + second
  }
}
