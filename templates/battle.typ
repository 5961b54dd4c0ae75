// The setup sheet: all that two players need to set up one battle and fight it.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map
#import "parts/field.typ": table-plan
#import "parts/force.typ": army, hand, manoeuvres

#let head(battle, atlas) = {
  let title = masthead([Battle #battle.number], battle.title, dotted(..battle.circumstances))
  if atlas == none { title } else {
    grid(
      columns: (24mm, 1fr, 24mm), align: horizon,
      align(center, grid(row-gutter: 1.6mm, ..battle.forces.map(force => flag(force.side, height: 6.5mm)))),
      pad(x: 2mm, title),
      align(center, draw-map(atlas, battle.map, 24mm, 25mm, small: true)),
    )
  }
  double-rule
}

#let forces(battle) = {
  let pair(draw) = grid(columns: (1fr, 1fr), column-gutter: 6mm, ..battle.forces.map(draw))
  pair(force => {
    side-banner(force.side, force.name, aside: force.role)
    block(below: 1.6mm, text(size: 11pt, force.players))
    army(force.army)
  })
  if battle.forces.any(force => force.cards_due != none) {
    section[Cards]
    pair(hand)
  }
  if battle.forces.any(force => force.manoeuvres != none) {
    section[Before the battle]
    pair(force => manoeuvres(force.manoeuvres))
  }
}

#let turn-boxes(turns, size) = {
  set par(leading: 1mm)
  let turn(number) = box(width: size, height: size, stroke: 0.6pt + ink, inset: 0.6mm, text(size: 7pt)[#number])
  range(1, turns + 1).map(turn).join(h(0.9mm, weak: true) + sym.zws)
}

#let orders(battle, roomy) = {
  set text(size: if roomy { 10.5pt } else { 9.5pt })
  set par(spacing: if roomy { 3mm } else { 2mm }, leading: 0.42em)
  for order in battle.orders { par[#strong(order.topic). #order.text] }
  if battle.turn_limit != none {
    par[#text(size: 1.25em, strong[#battle.turn_limit.turns turns]) = #battle.turn_limit.sum]
    turn-boxes(battle.turn_limit.turns, if roomy { 7.6mm } else { 6.4mm })
  }
}

#let field(battle, height) = block(breakable: false, above: 4mm, {
  section[The field]
  let orders = orders(battle, height > 70mm)
  if battle.table == none { orders } else {
    grid(columns: (auto, 1fr), column-gutter: 5mm, table-plan(battle.table, 102mm, height), orders)
  }
})

#let result(battle) = block(breakable: false, above: 3.4mm, {
  section[The result]
  let outcome(outcome) = (
    tick-box(size: 4.2mm, ticked: outcome.ticked),
    [#strong(outcome.name). #text(size: 9.5pt, outcome.effect)],
    text(size: 9.5pt, typed(outcome.command)),
  )
  grid(columns: (6.5mm, 1fr, 72mm), row-gutter: 1.1mm, align: horizon, ..battle.outcomes.map(outcome).flatten())
})

#let record(battle) = block(above: 3mm, {
  set text(size: 8pt)
  set par(spacing: 1.5mm, leading: 0.4em)
  if battle.rolls != none { par[#strong[Rolls.] #battle.rolls #box[To check them: #typed[muster audit -\-battle #battle.number]]] }
  for ruling in battle.rulings { par[#strong[Ruling, entry #ruling.entry.] #ruling.text] }
})

// Lines to write on, as many as the rest of the page has room for.
#let notes = block(height: 1fr, spacing: 0mm, layout(room => if room.height > 22mm {
  v(5mm)
  section(above: 0mm)[Notes]
  for _ in range(int((room.height - 12mm) / 8mm)) {
    block(spacing: 0mm, width: 100%, height: 8mm, stroke: (bottom: hairline))
  }
}))

#let render(report) = {
  let battle = report.battle
  show: pamphlet.with(report, "Battle " + str(battle.number))
  let upper = block(head(battle, report.atlas) + forces(battle))
  let lower = result(battle) + record(battle)
  // The plan of the table takes what room is left, so that the sheet stays on one page if it can.
  context {
    let room = text-area()
    let height(body) = measure(body, width: room.width).height
    let spare = room.height - height(upper) - height(lower) - 8mm
    let plan = calc.min(spare - 10mm, 84mm)
    let fits = plan >= 36mm and (plan > 70mm or height(field(battle, plan)) <= spare)
    upper
    field(battle, if fits { plan } else { 84mm })
    lower
  }
  notes
}
