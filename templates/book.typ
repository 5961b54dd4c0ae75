// The campaign book. A long war has thousands of battles, so nothing that is done once a battle
// may search the document or be handed the whole report.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map, swatch
#import "parts/chart.typ": regions-chart
#import "parts/field.typ": table-plan
#import "parts/signs.typ": art

#let title-page(report) = {
  set align(center)
  set par(justify: false, leading: 0.4em)
  block(width: 100%, height: 100%, stroke: 1.6pt + ink, inset: 1.4mm, block(
    width: 100%, height: 100%, stroke: 0.5pt + ink, inset: 10mm,
    {
      v(0.6fr)
      block(text(size: 14pt, caps[A true and exact relation of]))
      v(5mm)
      // A name of a few words looks best on one line.
      let height = if report.campaign.clusters().len() > 40 { 38mm } else { 12mm }
      block(fit(report.campaign, 135mm, height, 44pt, style: words => text(fill: colours.royalist, display(words))))
      v(5mm)
      block(fit(report.subtitle, 135mm, 22mm, 14pt, style: emph))
      v(1fr)
      if report.map == none { text(size: 40pt)[☙ ❧] } else { draw-map(report.atlas, report.first_map, 125mm, 112mm) }
      v(1fr)
      grid(columns: (1fr, 1fr), column-gutter: 8mm, ..report.teams.map(team => {
        block(below: 2.5mm, flag(team.side, height: 7mm))
        fit(team.name, 60mm, 10mm, 13pt, style: caps)
      }))
      v(0.5fr)
      line(length: 100%, stroke: 0.5pt + ink)
      block(fit(report.as_of, 135mm, 10mm, 11pt, style: emph))
    },
  ))
}

#let company(report) = {
  heading[The players]
  grid(columns: (1fr, 1fr), column-gutter: 7mm, ..report.teams.map(team => {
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
  section(above: 7mm)[The rules of the house]
  par(report.dice)
  let changed = report.house_rules.filter(house => house.changed)
  for house in changed { par[#strong(house.topic). #house.meaning] }
  if changed == () { par[No house rule was changed.] }
}

// The two armies face each other, with each kind of unit named between their numbers.
#let order-of-battle(battle) = {
  set par(justify: false, leading: 0.4em)
  set text(size: 10pt)
  let (first, second) = battle.forces
  let leader(force) = [#flag(force.side) #text(fill: colours.at(force.side), strong(caps(force.name))) \ #force.players]
  grid(columns: (1fr, 1fr), column-gutter: 3mm, align: (left, right), leader(first), leader(second))
  let figure(count) = if count == 0 { quiet[–] } else { strong[#count] }
  let row(unit) = (figure(unit.counts.first()), pad(y: -0.9mm, art(unit.art, height: 4.2mm)), unit.name, figure(unit.counts.last()))
  if battle.units != () {
    block(above: 2.5mm, below: 2.5mm, table(
      columns: (1fr, 9mm, 2.2fr, 1fr), align: (center + horizon, horizon, horizon, center + horizon), inset: (x: 1mm, y: 0.9mm),
      stroke: (_, y) => (bottom: hairline, top: if y == 0 { 0.6pt + ink }), ..battle.units.map(row).flatten(),
    ))
  }
  set text(size: 9pt)
  grid(columns: (1fr, 1fr), column-gutter: 3mm, align: (left, right), ..battle.forces.map(force => emph(force.played.join(linebreak()))))
}

#let photograph(photo, width) = if photo.file == none {
  block(width: width, height: 32mm, stroke: (paint: faint, thickness: 0.5pt, dash: "dashed"), inset: 3mm, {
    align(center + horizon, fit(photo.gap, width - 6mm, 26mm, 9pt, style: none-yet))
  })
} else {
  let unit = calc.min(width / photo.width, 100mm / photo.height)
  block(stroke: 0.5pt + ink, image(photo.file, width: photo.width * unit, height: photo.height * unit))
}

#let notes(notes) = for note in notes {
  if note.text != none {
    // It sticks to its photograph, or it would read as the caption of the one before.
    block(above: 5mm, below: 2.5mm, inset: (left: 4mm, y: 1mm), stroke: (left: 1.2pt + colours.royalist), sticky: note.photos != (), {
      emph(note.text)
      if note.by != none [ #quiet[— #note.by]]
    })
  }
  for row in note.photos.chunks(2) {
    // Widths in proportion to their shapes give the photographs of a row one height.
    let shapes = row.map(photo => if photo.file == none { 1.5 } else { photo.width / photo.height })
    let height = calc.min(if row.len() == 1 { 130mm } else { 158mm } / shapes.sum(), 100mm)
    block(breakable: false, width: 100%, align(center, grid(
      columns: row.len(), column-gutter: 4mm, align: horizon, ..row.zip(shapes).map(((photo, shape)) => photograph(photo, height * shape)),
    )))
  }
}

#let battle(battle) = {
  block(breakable: false, above: 7mm, sticky: true, {
    heading(level: 2)[#battle.number. #battle.title]
    block(below: 3mm, text(size: 10.5pt, emph(dotted(..battle.circumstances))))
    let plan = if battle.table != none { table-plan(battle.table, 66mm, 50mm) }
    grid(columns: (1fr, auto), column-gutter: if plan == none { 0mm } else { 6mm }, {
      order-of-battle(battle)
    }, plan)
  })
  if battle.story != none { par(battle.story) }
  par(text(size: 10pt)[#battle.conditions #fleuron #strong(battle.result)])
  for ruling in battle.rulings { par(text(size: 9.5pt)[#caps[Ruling, entry #ruling.entry.] #ruling.text]) }
  notes(battle.notes)
}

#let key(score) = align(center, text(size: 10pt, {
  score.map(held => box[#swatch(held.side) #held.name #strong[#held.regions]#if held.points != none [ (points: #held.points)]]).join(h(6mm, weak: true) + [ ])
}))

#let year(year, atlas) = {
  heading(year.title)
  if year.map != none {
    align(center, draw-map(atlas, year.map, 150mm, 150mm))
    key(year.score)
    v(2mm)
  }
  year.chronicle.map(par).join()
  notes(year.notes)
  year.battles.map(battle).join()
}

#let outcome(report) = {
  if report.chart != none { pagebreak(weak: true) }
  heading(report.outcome.title)
  block(width: 100%, align(center, {
    set par(justify: false)
    for (index, line) in report.outcome.lines.enumerate() { par(text(size: if index == 0 { 16pt } else { 12pt }, line)) }
  }))
  if report.chart != none {
    section(above: 9mm)[Regions held, battle by battle]
    v(2mm)
    regions-chart(report.chart, 152mm, 80mm)
    key(report.score)
  }
}

#let appendices(report) = {
  heading[Every ruling]
  if report.rulings == () { align(center, none-yet[No ruling has been needed.]) }
  for ruling in report.rulings { par[#strong[Entry #ruling.entry.] #ruling.text] }
  heading[Every roll]
  set par(justify: false, leading: 0.4em, spacing: 0.45em, hanging-indent: 3mm)
  if report.rolls == () { align(center, none-yet[No die has been rolled.]) } else {
    block(sticky: true, below: 3mm, text(size: 9.5pt, emph[Every die and every card drawn, by its number in the ledger. Rolls that were undone are struck through.]))
    set text(size: 8pt)
    let line(roll) = par[#strong(roll.numbers) #if roll.void { strike(roll.text) + [ void] } else { roll.text }]
    columns(2, gutter: 6mm, report.rolls.map(line).join())
  }
}

#let credits(report) = {
  heading[Credits]
  set text(size: 10pt)
  report.credits.map(par).join()
  par[
    Set by Muster with Typst, in Libertinus Serif. The campaign's ledger is attached inside this PDF, so the
    book is also a backup: save the attachment, and Muster can open it.
  ]
  align(center, text(size: 13pt)[#v(4mm) ☙ #caps[Finis] ❧])
}

#let render(report) = {
  show: pamphlet.with(report, "Campaign book", size: 11pt, margin: (x: 23mm, top: 20mm, bottom: 22mm))
  set par(justify: true, leading: 0.55em, spacing: 0.95em)
  show heading: set par(justify: false)
  show heading.where(level: 1): it => block(width: 100%, above: 11mm, below: 5mm, sticky: true, {
    align(center, text(size: 23pt, weight: "regular", display(it.body)))
    double-rule
  })
  show heading.where(level: 2): it => block(
    width: 100%, below: 2mm, stroke: (bottom: 0.6pt + ink), inset: (bottom: 1.5mm),
    text(size: 16pt, weight: "regular", display(it.body)),
  )
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 0.9em)
  set outline.entry(fill: repeat(gap: 0.4em, text(weight: "regular", quiet[.])))
  pdf.attach(
    report.ledger.file_name, read(report.ledger.file, encoding: none),
    relationship: "source", mime-type: "application/jsonl", description: "The campaign's ledger",
  )

  page(footer: none, title-page(report))
  heading(outlined: false, bookmarked: true)[Contents]
  text(size: 10pt, outline(title: none, indent: 5mm))
  company(report)
  for chapter in report.years { year(chapter, report.atlas) }
  outcome(report)
  appendices(report)
  credits(report)
}
