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

#let turn-boxes(turns) = {
  set par(leading: 1mm)
  let turn(number) = box(width: 6.6mm, height: 6.6mm, stroke: 0.6pt + ink, inset: 0.6mm, text(size: 7pt)[#number])
  range(1, turns + 1).map(turn).join(h(0.9mm, weak: true) + sym.zws)
}

#let orders(battle) = {
  set text(size: 9.5pt)
  set par(spacing: 1.9mm, leading: 0.42em)
  for order in battle.orders { par[#strong(order.topic). #order.text] }
  if battle.turn_limit != none {
    par[#text(size: 12pt, strong[#battle.turn_limit.turns turns]) = #battle.turn_limit.sum]
    turn-boxes(battle.turn_limit.turns)
  }
}

#let field(battle, height) = {
  section[The field]
  if battle.table == none { orders(battle) } else {
    grid(columns: (auto, 1fr), column-gutter: 5mm, table-plan(battle.table, 100mm, height), orders(battle))
  }
}

#let result(battle) = block(breakable: false, above: 3.4mm, {
  section[The result]
  let outcome(outcome) = grid(
    columns: (6.5mm, 1fr), tick-box(size: 4.6mm, ticked: outcome.ticked),
    [#strong(outcome.name)\ #text(size: 9pt, outcome.effect)],
  )
  set par(leading: 0.4em)
  grid(columns: (1fr,) * 3, column-gutter: 3mm, ..battle.outcomes.map(outcome))
  block(above: 2.2mm, text(size: 9pt)[#battle.record.text #typed(text(size: 1.1em, battle.record.command))])
})

#let record(battle) = {
  set text(size: 8pt)
  set par(spacing: 1.5mm, leading: 0.4em)
  v(0.8mm)
  if battle.rolls != none { par[#strong[Rolls.] #battle.rolls] }
  for ruling in battle.rulings { par[#strong[Ruling, entry #ruling.entry.] #ruling.text] }
}

#let render(report) = {
  let battle = report.battle
  show: pamphlet.with(report, "Battle " + str(battle.number))
  let upper = head(battle, report.atlas) + forces(battle)
  let lower = result(battle) + record(battle)
  // The plan of the table takes what room is left, so that the sheet stays on one page if it can.
  layout(page => {
    let height(body) = measure(body, width: page.width).height
    let spare = page.height - height(upper) - height(lower) - 18mm
    let plan = calc.min(spare, 84mm)
    let fits = plan >= 36mm and height(field(battle, plan)) <= spare + 11mm
    upper
    block(breakable: false, above: 3.4mm, field(battle, if fits { plan } else { 84mm }))
    lower
    let left = spare + 11mm - if fits { height(field(battle, plan)) } else { spare }
    if not fits or left > 22mm {
      section[Notes]
      for _ in range(if fits { int((left - 10mm) / 8mm) } else { 4 }) {
        block(spacing: 0mm, width: 100%, height: 8mm, stroke: (bottom: hairline))
      }
    }
  })
}
