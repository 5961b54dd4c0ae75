// The book's chapters, as pieces. A long war has hundreds of battles, so nothing that is done for each is handed the report.

#import "../theme.typ": *
#import "../parts/atlas.typ": draw-map, swatch
#import "../parts/chart.typ": regions-chart
#import "../parts/ending.typ": records, triumph, who-beat-whom
#import "../parts/marks.typ": marks, marks-key
#import "../parts/names.typ": muster, muster-key
#import "../parts/tallies.typ": tally-chart, tally-lines
#import "battle.typ": battles
#import "pages.typ": fixed, piece, tall, together
#import "prose.typ": chapter, listed, notes, prose

#let map-figure(atlas, map, width, height, alt, named: true) = figure(alt: alt, box({
  draw-map(atlas, map, width, height, small: not named)
  marks(atlas, map, calc.min(width / atlas.width, height / atlas.height))
}))

#let key(score) = text(size: 10pt, {
  score.map(held => box[#swatch(held.side) #held.name #strong[#held.regions]#if held.points != none [ (points: #held.points)]]).join(h(6mm, weak: true) + [ ])
})

#let body(paragraphs) = paragraphs.map(words => (words, "body"))

#let contents(pieces, width) = {
  let entries = pieces.filter(it => it.entry != none).enumerate().map(((nth, it)) => (nth, ..it.entry))
  let line((nth, level, title), page-of) = {
    let number = if page-of == none { 1 } else { page-of.at(nth) }
    set text(size: 10pt, weight: if level == 1 { "bold" } else { "regular" })
    set par(justify: false, leading: 0.4em)
    pad(top: if level == 1 { 1.5mm } else { 0mm }, left: if level == 1 { 0mm } else { 3mm }, grid(
      columns: (1fr, 9mm), align: (left, right + bottom), link((page: number, x: 0pt, y: 0pt), title), str(number),
    ))
  }
  (fixed(text(size: 25pt, heading(outlined: false, bookmarked: true)[Contents]), width, sticks: true), ..listed(entries, line, "contents", width, 2.2mm))
}

#let foreword(written, room) = if written != () { together((chapter("Foreword", room.width), ..notes(written, "foreword", room)), "Foreword", room) }

#let company(report, width) = {
  let team(team, part) = {
    set par(justify: false)
    if part == 0 { side-banner(team.side, team.name) }
    team.players.chunks(12).at(part, default: ()).map(player => [#player.name #quiet(emph(player.remark))]).join(linebreak())
  }
  let parts = range(calc.ceil(calc.max(1, ..report.teams.map(team => team.players.len())) / 12))
  let changed = report.house_rules.filter(house => house.changed)
  let rules = {
    section[The rules of the house]
    par(report.dice)
    for house in changed { par[#strong(house.topic). #house.meaning] }
    if changed == () and report.house_rules != () { par[No house rule was changed.] }
  }
  (
    chapter("The players", width),
    ..parts.map(part => fixed(grid(columns: (1fr, 1fr), column-gutter: 7mm, ..report.teams.map(it => team(it, part))), width, sticks: "if it can")),
    fixed(rules, width, gap: 8mm),
  )
}

#let tallies(lines, width) = lines.chunks(6).map(lines => fixed(block(width: 100%, fill: wash, inset: 2.5mm, text(size: 10pt, tally-lines(lines))), width, gap: 4mm))

// Its map takes what room the words leave.
#let year(year, number, atlas, sides, room, named) = {
  let width = room.width
  let map = if year.map != none {
    let legend = block(width: 100%, align(center, {
      set par(justify: false)
      block(below: 2mm, key(year.score))
      text(size: 9pt, quiet(marks-key(year.map, sides)))
    }))
    let (under, most) = (tall(legend, width) + 3mm, calc.min(width * atlas.height / atlas.width, 0.86 * room.height))
    let least = calc.min(most, room.height * if year.battles.len() > 2 { 0.45 } else if atlas.diagram { 0.3 } else { 0.42 })
    let (view, alt) = (year.map + (opaque: room.is-for-binder), "The map at the end of this chapter, with its battles")
    (piece(least + under, most: most + under, height => stack(spacing: 3mm, map-figure(atlas, view, width, height - under, alt, named: named), legend)),)
  }
  let opening = (
    chapter(year.title, width, opens: if year.map == none { "anywhere" } else { "page" }), ..map,
    ..prose(body(year.chronicle), ("chronicle", number), width), ..tallies(year.tallies, width),
    ..notes(year.notes, ("notes", number), room),
  )
  together(opening, year.title, room) + battles(year, room, sides)
}

#let outcome(report, width) = {
  let chart(title, alt, draw, least, most) = {
    let around = tall(title + draw(least), width) - least
    piece(least + around, most: most + around, gap: 8mm, height => title + figure(alt: alt, block(width: 100%, align(left, draw(height - around)))))
  }
  let (regions, score, teams) = (report.chart, report.score, report.teams)
  let parts = range(calc.ceil(calc.max(1, ..teams.map(team => team.players.len())) / 12))
  let part(nth) = teams.map(team => team + (players: team.players.chunks(12).at(nth, default: ())))
  let lines = report.outcome.lines.slice(1).join[ ]
  (
    chapter(report.outcome.title, width, opens: if report.outcome.victors == none { "anywhere" } else { "page" }),
    fixed(triumph(report.outcome), width),
    ..if regions != none {
      let draw(height) = regions-chart(regions, width - 8mm, height) + align(center, key(score))
      (chart(section[Regions held, battle by battle], "A chart of the regions that each side held after each battle", draw, 42mm, 75mm),)
    },
    ..report.tally_charts.map(it => chart(none, "A chart of the tally " + it.name, height => tally-chart(it, width - 14mm, height), 30mm, 55mm)),
    ..tallies(report.tallies, width),
    ..parts.map(nth => fixed(records(part(nth)), width, gap: 8mm, sticks: "if it can")),
    ..if lines != none { (fixed(text(size: 9.5pt, none-yet(lines)), width, gap: 3mm),) },
    ..report.outcome.meetings.chunks(12).map(meetings => fixed(who-beat-whom(meetings, teams), width, gap: 8mm)),
  )
}

#let roll-of-honour(teams, width) = if teams.any(team => team.names != ()) {
  (chapter("The roll of honour", width),)
  for team in teams.filter(team => team.names != ()) {
    (fixed(side-banner(team.side, team.name), width, gap: 6mm, sticks: true),)
    team.names.chunks(2).map(pair => fixed(text(size: 10.5pt, muster(pair, team.side)), width, gap: 0.5mm))
  }
  (fixed(muster-key, width, gap: 3mm),)
}

#let rulings(rulings, width) = {
  (chapter("Every ruling", width),)
  if rulings == () { (fixed(align(center, none-yet[No ruling has been needed.]), width),) }
  prose(body(rulings.map(ruling => "Entry " + str(ruling.entry) + ". " + ruling.text)), "rulings", width)
}

#let rolls(rolls, width) = {
  let line(roll, _) = par(justify: false, leading: 3.4pt, hanging-indent: 3mm, text(size: 8.5pt)[
    #strong(roll.numbers) #if roll.void { strike(roll.text) + [ void] } else { roll.text }
  ])
  let about = if rolls == () [No die has been rolled.] else [Every die and every card drawn, by its number in the ledger. Rolls that were undone are struck through.]
  (chapter("Every roll", width), fixed(align(center, text(size: 9.5pt, none-yet(about))), width, sticks: rolls != ()))
  listed(rolls, line, "rolls", width, 4pt, at-a-time: 4)
}

// `colophon` is its last sentence.
#let credits(paragraphs, colophon, width) = (
  chapter("Credits", width),
  ..prose((paragraphs + ("Set by Muster with Typst, in Libertinus Serif. " + colophon,)).map(words => (words, "aside")), "credits", width).map(it => it + (sticks: paragraphs.len() < 8)),
  fixed(align(center, text(size: 13pt)[☙ #caps[Finis] ❧]), width, gap: 7mm),
)
