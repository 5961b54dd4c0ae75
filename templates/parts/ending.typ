// The book's last chapter: the victors, the title, each player's record and who beat whom.

#import "../theme.typ": *
#import "signs.typ": art

#let triumph(outcome) = {
  set align(center)
  set par(justify: false, leading: 0.4em)
  let drawing(name, height) = pdf.artifact(art(name, height: height))
  if outcome.victors != none {
    let (side, name, players) = outcome.victors
    v(4mm)
    grid(columns: 3, column-gutter: 8mm, align: horizon, drawing("horse", 20mm), flag(side, height: 22mm), scale(x: -100%, drawing("horse", 20mm)))
    block(above: 6mm, text(size: 12pt, caps[The victors]))
    block(above: 4mm, layout(room => fit(name, room.width, 22mm, 32pt, style: words => text(fill: colours.at(side), display(words)))))
    block(above: 4mm, text(size: 13pt, emph(players)))
  }
  block(above: 7mm, text(size: 13pt, outcome.lines.first()))
  if outcome.laurels != none {
    let (title, players, wins) = outcome.laurels
    block(above: 8mm, width: 86%, breakable: false, stroke: 1.2pt + ink, inset: 1mm, block(width: 100%, stroke: 0.4pt + ink, fill: wash, inset: 5mm, {
      block(below: 3mm, drawing("commander", 24mm))
      block(below: 4mm, text(size: 11pt, caps(title)))
      block(below: 3mm, layout(room => fit(players, room.width, 24mm, 22pt, style: display)))
      emph(wins)
    }))
  }
  block(above: 7mm, grid(columns: (1fr,) * calc.max(outcome.feats.len(), 1), column-gutter: 6mm, ..outcome.feats.map(feat => [#caps(feat.title) \ #emph(feat.text)])))
}

#let records(teams) = {
  section(above: 8mm)[Each player's record]
  grid(columns: (1fr, 1fr), column-gutter: 7mm, ..teams.map(team => {
    set par(justify: false)
    side-banner(team.side, team.name)
    ruled(
      (1fr, auto, auto, auto), ([Player], [Won], [Drawn], [Lost]),
      team.players.map(player => (
        [#player.name #quiet(emph(player.remark))], ..(player.wins, player.draws, player.losses).map(str),
      )),
      align: (x, _) => if x == 0 { left } else { center },
    )
  }))
}

#let who-beat-whom(meetings, teams) = if meetings != () {
  section(above: 8mm)[Who beat whom]
  set par(justify: false)
  let row(meeting) = {
    let (first, second) = meeting.wins
    let name(at, ahead) = text(weight: if ahead { "bold" } else { "regular" }, meeting.players.at(at))
    (
      [#name(0, first > second) #flag(teams.first().side)], strong[#first – #second],
      [#flag(teams.last().side) #name(1, second > first) #if meeting.draws > 0 { none-yet[(#meeting.draws drawn)] }],
    )
  }
  table(columns: (1fr, 18mm, 1fr), align: (right, center, left), stroke: (..) => (bottom: hairline), inset: 1.5mm, ..meetings.map(row).flatten())
}
