// A battle's armies, stories and photographs. A club's own `book.typ` may set whole years of them with `accounts`.

#import "../theme.typ": *
#import "direction.typ": as-written
#import "field.typ": table-plan
#import "signs.typ": art

// The two armies face each other, with each kind of unit named between their numbers.
#let order-of-battle(battle, size) = {
  set par(justify: false, leading: 0.4em)
  set text(size: size)
  let leader(force) = [#flag(force.side) #text(fill: colours.at(force.side), strong(caps(force.name))) \ #force.players]
  grid(columns: (1fr, 1fr), column-gutter: 3mm, align: (left, right), ..battle.forces.map(leader))
  let figure(count, lost) = if count == 0 { quiet[–] } else { strong[#count] + if lost > 0 { quiet(emph[, lost #lost]) } }
  let row(unit) = (
    figure(unit.counts.first(), unit.lost.first()), pad(y: -0.9mm, pdf.artifact(art(unit.art, height: 1.15em))), unit.name,
    figure(unit.counts.last(), unit.lost.last()),
  )
  let has-losses = battle.units.any(unit => unit.lost != (0, 0))
  if battle.units != () {
    block(above: 2mm, below: 2mm, grid(
      columns: (1fr, 8mm, if has-losses { 1.4fr } else { 2.4fr }, 1fr), align: (center + horizon, horizon, horizon, center + horizon), inset: (x: 1mm, y: 0.24em),
      stroke: (_, y) => (bottom: hairline, top: if y == 0 { 0.6pt + ink }), ..battle.units.map(row).flatten(),
    ))
  }
  set text(size: size - 1pt)
  grid(columns: (1fr, 1fr), column-gutter: 3mm, align: (left, right), ..battle.forces.map(force => (force.names.map(caps) + force.played.map(emph)).join(linebreak())))
}

#let shape(photo) = if photo.file == none { 1.5 } else { photo.width / photo.height }

#let photograph(photo, height) = if photo.file == none {
  block(width: 1.5 * height, height: calc.min(height, 32mm), stroke: (paint: faint, thickness: 0.5pt, dash: "dashed"), inset: 3mm, {
    align(center + horizon, fit(photo.gap, 1.5 * height - 6mm, 26mm, 9pt, style: none-yet))
  })
} else {
  block(stroke: 0.5pt + ink, image("../" + photo.file, width: shape(photo) * height, height: height, alt: if photo.caption == none { "A photograph from the table" } else { photo.caption }))
}

#let caption(photo, height) = grid.cell(align: center + top, block(width: calc.max(shape(photo) * height, 20mm), inset: (top: 1.5mm), {
  set par(justify: false, leading: 0.4em)
  if photo.caption != none { text(size: 9pt, as-written(photo.caption, style: emph)) }
}))

// The photographs of a row have one height. A row takes more until that would make them small.
#let gallery(photos, width) = {
  let height(row) = (width - 3mm * (row.len() - 1)) / row.map(shape).sum()
  let rows = ((),)
  for photo in photos {
    if rows.last() != () and height(rows.last() + (photo,)) < 46mm { rows.push(()) }
    rows.last().push(photo)
  }
  for row in rows.filter(row => row != ()) {
    block(above: 3mm, breakable: false, width: 100%, align(center, grid(
      columns: row.len(), column-gutter: 3mm, align: horizon, ..row.map(photo => photograph(photo, calc.min(height(row), 72mm))),
      ..if row.any(photo => photo.caption != none) { row.map(photo => caption(photo, calc.min(height(row), 72mm))) },
    )))
  }
}

#let paragraphs(words, style) = words.split(regex("\n\\s*\n")).map(words => as-written(words, style: style)).join(parbreak())

#let notes(notes, width) = for note in notes {
  if note.text != none {
    // It sticks to its photograph, or it would read as the caption of the one before.
    block(above: 4mm, below: 2.5mm, inset: (left: 4mm, y: 1mm), stroke: (left: 1.2pt + colours.royalist), sticky: note.photos != (), {
      if note.title != none { block(sticky: true, below: 2mm, caps(strong(note.title))) }
      paragraphs(note.text, emph)
      if note.by != none and note.title == none [ #quiet[— #note.by]]
    })
  }
  gallery(note.photos, width)
}

#let title(battle, size) = {
  set par(justify: false)
  text(size: size, heading(level: 2)[#battle.number. #battle.title])
  block(below: 2.5mm, text(size: 9.5pt, emph(dotted(..battle.circumstances))))
}

#let verdict(battle, size) = {
  set text(size: size)
  set par(justify: false)
  let rolled = battle.table_rolls.map(row => [#emph(row.heading): #row.text]).join[ ]
  par[#quiet[#battle.conditions #rolled] #fleuron #strong(battle.verdict) #battle.details #quiet(emph(battle.not_fought))]
}

#let is-brief(battle) = not battle.named and battle.story == none and battle.notes == () and battle.rulings == ()

#let in-brief(battle) = title(battle, 12.5pt) + order-of-battle(battle, 9pt) + verdict(battle, 9pt)

#let in-full(battle, width) = {
  block(breakable: false, above: 8mm, {
    title(battle, 18pt)
    let plan = if battle.table != none { pdf.artifact(table-plan(battle.table, 0.42 * width, 46mm)) }
    grid(columns: (1fr, auto), column-gutter: if plan == none { 0mm } else { 6mm }, order-of-battle(battle, 10pt), plan)
    verdict(battle, 10pt)
  })
  if battle.story != none { par(battle.story) }
  for ruling in battle.rulings { par(text(size: 9.5pt)[#caps[Ruling, entry #ruling.entry.] #ruling.text]) }
  notes(battle.notes, width)
}

#let rolled-for(battles) = block(above: 7mm, breakable: battles.len() > 12, width: 100%, fill: wash, inset: 3mm, {
  set text(size: 9.5pt)
  set par(justify: false)
  block(below: 2.5mm, sticky: true, caps(strong[Rolled for, without a battle]))
  let line(battle) = [#battle.number. #battle.region #if battle.side == none { none-yet[still to roll] } else { flag(battle.side) }]
  grid(columns: (1fr,) * 3, row-gutter: 2mm, ..battles.map(line))
})

// A year's battles in the order of their numbers.
#let accounts(year, width) = {
  let kind(battle) = if "title" not in battle { "rolled" } else if is-brief(battle) { "brief" } else { "full" }
  let runs = ()
  for battle in (year.battles + year.rolled_for).sorted(key: battle => battle.number) {
    if runs == () or kind(runs.last().first()) != kind(battle) { runs.push(()) }
    runs.last().push(battle)
  }
  for run in runs {
    if kind(run.first()) == "rolled" { rolled-for(run) } else if kind(run.first()) == "full" {
      for battle in run { in-full(battle, width) }
    } else {
      for pair in run.chunks(2) {
        // One that is left over has room for its table.
        let plan = if pair.len() == 1 and pair.first().table != none {
          (pdf.artifact(align(center + horizon, table-plan(pair.first().table, width / 2 - 8mm, 50mm))),)
        }
        block(above: 8mm, breakable: false, grid(columns: (1fr, 1fr), column-gutter: 8mm, ..pair.map(in-brief), ..plan))
      }
    }
  }
}
