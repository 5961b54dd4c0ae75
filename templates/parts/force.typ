// One side's part of a setup sheet: its army, its cards and its pre-battle turns.

#import "../theme.typ": *
#import "direction.typ": as-written
#import "signs.typ": art, playing-card
#import "stats.typ": stats-table

#let signed(change) = if change > 0 [+#change] else if change < 0 [#change]

// A strip of boxes for each unit, as one curve: a box apiece would be most of the sheet's work.
#let strip(boxes) = {
  let (wide, high) = (2.5mm, 3.4mm)
  let bars = range(1, boxes).map(n => (curve.move((n * wide, 0mm)), curve.line((n * wide, high))))
  box(width: boxes * wide, height: high, stroke: 0.6pt + ink, curve(stroke: hairline, ..bars.flatten()))
}

#let resolve-boxes(unit) = {
  set par(leading: 0.9mm)
  // Only an army far larger than any table could hold has no room for its boxes.
  if unit.resolve * unit.count > 160 or unit.resolve > 14 { return none-yet[#unit.resolve each] }
  range(unit.count).map(_ => strip(unit.resolve)).join(h(1.2mm, weak: true) + sym.zws)
}

// With nothing to add or take away, an army is only its units, each with a box to cross off.
#let plain-army(army) = table(
  columns: (8mm, auto, 8mm, 1fr), align: (x, _) => horizon + if x == 2 { center } else { left },
  inset: (x: 0.6mm, y: 1.4mm), stroke: (..) => (bottom: hairline),
  ..army.units.map(unit => (
    pad(y: -1mm, art(unit.art, width: 6.6mm)), box(width: 30mm, fit(unit.name, 30mm, 9mm, 10.5pt)), text(size: 12pt, strong[#unit.count]),
    resolve-boxes(if unit.resolve == none { (..unit, resolve: 1) } else { unit }),
  )).flatten(),
)

#let army(army) = if army.units == () {
  none-yet[Its army]
  for _ in range(6) { block(spacing: 0mm, width: 100%, height: 7.5mm, stroke: (bottom: hairline)) }
} else {
  let has-resolve = army.units.any(unit => unit.resolve != none)
  let recruited = army.units.any(unit => unit.recruiting != none)
  let last = if has-resolve [Resolve] else if recruited [Recruiting die] else []
  let row(unit) = (
    grid(columns: (7.4mm, 1fr), align: horizon, pad(y: -1mm, art(unit.art, width: 6.6mm)), {
      set par(leading: 0.25em)
      fit(unit.name, 20mm, 9mm, 10pt)
      if unit.alternatives != none { linebreak() + fit-line(text(size: 7pt, emph(unit.alternatives)), 21mm) }
    }),
    [#unit.base], [#signed(unit.change)], strong[#unit.count],
    if unit.resolve != none and unit.count > 0 { resolve-boxes(unit) } else { pad(left: 2mm, text(size: 9pt)[#unit.recruiting]) },
  )
  if army.at("is-plain", default: false) { plain-army(army) } else { table(
    columns: (28mm, 6mm, 9.5mm, 7mm, 1fr), align: (x, _) => horizon + if x in (0, 4) { left } else { center },
    inset: (x, y) => (y: if x == 4 and y > 0 { 0.65mm } else { 1.05mm }, left: if x == 4 { 1mm } else { 0mm }),
    stroke: (..) => (bottom: hairline),
    ..([Unit], [Base], [Change], [Final], last).map(heading => text(size: 8pt, quiet(emph(heading)))),
    ..army.units.map(row).flatten(),
  ) }
  block(above: 1.8mm, text(size: 10.5pt, dotted(..army.totals.map(strong))))
  if army.notes != () { block(above: 1.8mm, text(size: 9pt, army.notes.join[ ])) }
  if army.stats != () {
    block(above: 1.8mm, stats-table(army.stats, army.units.filter(unit => unit.count > 0).map(unit => (unit.name, ..unit.stats))))
  }
}

#let card-number(card) = {
  let dark = card.detrimental
  let number = if card.playing == none { card.number } else { playing-card(card.playing) }
  box(
    width: 6mm, height: 3.7mm, stroke: 0.5pt + ink, fill: if dark { ink },
    align(center + horizon, fit-line(text(fill: if dark { white } else { ink }, strong(number)), 5.4mm)),
  )
}

#let held-card(card) = (
  move(dy: -0.7mm, block(height: 3mm, card-number(card))),
  {
    set text(size: 10pt) if card.at_work
    set text(fill: faint, size: 8.5pt) if not card.at_work
    [#as-written(card.title, style: strong). #as-written(card.effect) ]
    [#box(caps(card.standing))#if card.remark != none [: #emph(card.remark)].]
    if card.asks == "tick" [ #box[#tick-box(size: 3mm, ticked: card.used) Used]]
    if card.asks == "name" [\ Given to #blank(filled: card.used_on)] else if card.used_on != none [ #emph(card.used_on)]
  },
)

#let hand(force) = {
  set text(size: 9pt)
  set par(leading: 0.42em)
  block(below: 2.2mm, emph(force.cards_due))
  grid(columns: (7.5mm, 1fr), row-gutter: 1.9mm, ..force.cards.map(held-card).flatten())
}

#let manoeuvres(played) = {
  set text(size: 9.5pt)
  let event(card) = if card.discarded { quiet[#card.name (discarded).] } else [#card.name: #card.effect.]
  let turn((index, turn)) = (
    strong[#(index + 1)], [#strong(turn.action) (#turn.points). #turn.events.map(event).join[ ]],
  )
  grid(columns: (4mm, 1fr), row-gutter: 1.7mm, ..played.turns.enumerate().map(turn).flatten())
  block(above: 2mm, text(size: 10.5pt, strong(played.points)))
}
