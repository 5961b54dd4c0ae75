// One battle, for readers who were not there. With `figures`, only its drawings, each on a page of its own size.

#import "theme.typ": *
#import "parts/direction.typ": as-written
#import "parts/account.typ": notes, order-of-battle
#import "parts/atlas.typ": draw-map, swatch
#import "parts/field.typ": table-plan

#let map(report, view, width, height) = block(breakable: false, {
  draw-map(report.atlas, view, width, height)
  block(above: 2mm, text(size: 9pt, colours.keys().map(side => [#swatch(side) #report.sides.at(side)]).join(h(3mm))))
})

// A post takes these in this order.
#let figures(report) = {
  set text(font: serif, fill: ink, lang: "en")
  set page(width: auto, height: auto, margin: 2mm)
  if report.before != none { page(map(report, report.before, 110mm, 110mm)) }
  if report.battle.table != none { page(table-plan(report.battle.table, 100mm, 80mm)) }
  if report.after != none { page(map(report, report.after, 110mm, 110mm)) }
}

#let beside(words, drawing) = block(breakable: false, grid(
  columns: (1fr, auto), column-gutter: if drawing == none { 0mm } else { 6mm }, words, drawing,
))

#let in-full(report) = {
  show: pamphlet.with(report, "Battle report", margin: (x: 18mm, top: 14mm, bottom: 18mm), size: 11pt)
  let battle = report.battle
  masthead([The report of battle #battle.number], battle.title, dotted(..battle.circumstances))
  double-rule
  par[#report.situation #battle.story #quiet(battle.conditions)]
  for row in battle.table_rolls { par[#strong(row.heading). #row.text] }
  let drawings = (
    if report.before != none { map(report, report.before, 95mm, 95mm) },
    if battle.table != none { table-plan(battle.table, 74mm, 74mm) },
  ).filter(drawing => drawing != none)
  if drawings != () { block(above: 4mm, width: 100%, align(center, grid(columns: drawings.len(), column-gutter: 5mm, align: horizon, ..drawings))) }
  section(above: 6mm)[The armies]
  order-of-battle(battle + (forces: battle.forces.map(force => force + (played: ()))), 10.5pt)
  let hand(cards) = text(size: 9.5pt, cards.map(card => par[*#as-written(card.title).* #as-written(card.effect)]).join())
  grid(columns: (1fr, 1fr), column-gutter: 6mm, ..report.hands.map(hand))
  if battle.notes != () {
    section(above: 6mm)[How it went]
    context notes(battle.notes, text-area().width)
  }
  section(above: 6mm)[The result]
  beside(
    par[*#battle.verdict* #battle.details #quiet(emph(battle.not_fought))] + par(report.aftermath),
    if report.after != none { map(report, report.after, 85mm, 85mm) },
  )
}

#let render(report) = if report.figures { figures(report) } else { in-full(report) }
