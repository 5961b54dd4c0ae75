// The setup sheet: all that two players need to set up one battle and fight it.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map
#import "parts/field.typ": table-plan
#import "parts/force.typ": army, hand, manoeuvres
#import "parts/names.typ": corner, named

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

#let side-by-side(battle, draw) = grid(columns: (1fr, 1fr), column-gutter: 6mm, ..battle.forces.map(draw))

#let armies(battle) = {
  side-by-side(battle, force => {
    side-banner(force.side, force.name, aside: force.role)
    block(below: 1.8mm, fit(force.players, 88mm, 9mm, 15pt, style: strong))
    army(force.army + (is-plain: battle.umpired and battle.forces.all(force => force.army.units.all(unit => unit.change == 0))))
    if force.names != () { named(force.names) }
  })
}

#let cards(battle) = if battle.forces.any(force => force.cards_due != none) {
  section[Cards]
  side-by-side(battle, force => if force.cards_due == none { text(size: 9pt, none-yet[None dealt.]) } else { hand(force) })
}

// `apart` is for a page of its own, where the sides must be named again.
#let pre-battle(battle, apart: false) = if battle.forces.any(force => force.manoeuvres != none) {
  section[Before the battle]
  side-by-side(battle, force => {
    if apart { side-banner(force.side, force.name) }
    manoeuvres(force.manoeuvres)
  })
  section[Chance decks]
  set text(size: 9.5pt)
  ruled(
    (24mm, auto, auto, 1fr), ([Card], ..battle.forces.map(force => flag(force.side)), [Draw one at the start of each of your turns]),
    battle.chance_cards.map(card => (fit(card.name, 21.5mm, none, 9.5pt, style: strong), ..card.copies.map(str), card.text)),
    align: (x, _) => if x in (1, 2) { center } else { left },
  )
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
  for row in battle.table_rolls { par[#strong(row.heading). #row.text] }
  if battle.set_up != () {
    let steps = battle.set_up.map(step => box[#tick-box(size: 2.8mm) #step])
    par[#strong[Set up]#if battle.rules != none [ by #emph(battle.rules)]. #steps.join(h(2.2mm, weak: true) + [ ])]
  } else if battle.rules != none { par[#strong[Rules.] #emph(battle.rules).] }
  if battle.turn_limit == none {
    if battle.umpired or not battle.without_turns { par(strong[Turns]) + turn-boxes(15, 6.4mm) }
  } else {
    par[#text(size: 1.25em, strong[#battle.turn_limit.turns turns])#if not battle.umpired or battle.turn_limit.sum.contains(regex("[+−]")) [ \= #battle.turn_limit.sum]]
    turn-boxes(battle.turn_limit.turns, if roomy { 7.6mm } else { 6.4mm })
  }
}

// The long edges are named, for the players to say who takes which.
#let edged(table, height) = {
  let edge(name) = text(size: 8pt)[#caps[#name edge], taken by #box(width: 24mm, stroke: (bottom: hairline))]
  let caption = [#edge[South] \ #table.caption · #box(polygon(fill: ink, (0mm, 1.3mm), (1mm, 0mm), (2mm, 1.3mm))) is the top of a card]
  grid(align: center, row-gutter: 1.4mm, edge[North], table-plan((..table, caption: caption), 102mm, height - 7mm))
}

// A club that has its own columns has its own way of dividing an army.
#let commands(battle) = if not battle.umpired and battle.forces.all(force => force.army.stats == ()) { side-by-side(battle, _ => block(above: 1.4mm, text(size: 8.5pt, {
  set par(leading: 1.4mm)
  ([Left], [Centre], [Right]).map(command => [#quiet(emph[#command command]) #blank()]).join(linebreak())
}))) }

#let field(battle, height) = block(breakable: false, above: 4mm, {
  section[The field]
  let orders = orders(battle, height > 70mm)
  if battle.table == none and battle.without_terrain { orders } else if battle.table == none {
    let sketch = block(width: 90mm, height: calc.min(height, 60mm), stroke: 1.1pt + ink, inset: 2mm, none-yet[Sketch your terrain here.])
    grid(columns: (auto, 1fr), column-gutter: 5mm, sketch, orders)
  } else {
    grid(columns: (auto, 1fr), column-gutter: 5mm, edged(battle.table, height), orders)
  }
})

#let result(battle) = block(breakable: false, above: 3.4mm, {
  section[The result]
  let outcome(outcome) = (
    tick-box(size: 4.2mm, ticked: outcome.ticked),
    pad(right: 2mm, y: 0.5mm)[#strong(outcome.name).#if outcome.effect != "" [ \ #text(size: 9.5pt, outcome.effect)]],
  )
  grid(columns: (6mm, 1fr) * 3, align: horizon, ..battle.outcomes.map(outcome).flatten())
  if battle.not_fought != none { block(above: 1.5mm, emph(battle.not_fought)) }
  if battle.details != none { block(above: 1.5mm, emph(battle.details)) }
  if battle.asks_details { corner(battle.forces) }
})

#let record(battle) = block(above: 3mm, {
  set text(size: 8pt)
  set par(spacing: 1.5mm, leading: 0.4em)
  let marks = (
    if battle.forces.any(force => force.army.units.any(unit => unit.resolve != none)) [Each strip is a unit: cross off a box for each point of resolve that it loses.],
    if battle.forces.any(force => force.cards.any(card => card.detrimental)) [A black number is a card that harms its holder.],
  ).filter(mark => mark != none)
  if marks != () { par[#strong[Marks.] #marks.join[ ]] }
  par[#strong[To record it,] tell the keeper, or open battle #battle.number in Muster and choose #emph[Result].]
  if battle.rolls != none { par[#strong[Rolls.] #battle.rolls To check them, choose #emph[Settle a dispute], and give the receipt below.] }
  for flag in battle.flags { par[#strong[Worth a second look, entry #flag.entry.] #flag.text] }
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
  set page(header: context if here().page() > 1 { text(size: 9pt, emph[Battle #battle.number, continued]) }, header-ascent: 2mm)
  let (top, hands, before) = (head(battle, report.atlas) + armies(battle), cards(battle), pre-battle(battle))
  let lower = result(battle) + record(battle)
  // The plan of the table takes what room is left, so that the sheet stays on one page if it can.
  context {
    let room = text-area()
    let height(body) = measure(body, width: room.width).height
    let spare = room.height - height(block(top + hands)) - height(lower) - 8mm
    let plan-within(spare) = {
      let plan = calc.min(spare - 10mm, 84mm)
      if plan >= 36mm and (plan > 70mm or height(field(battle, plan)) <= spare) { plan }
    }
    let with-all = if before != none { plan-within(spare - height(before) - 4mm) }
    let spare = if with-all != none { spare - height(before) - 4mm } else { spare }
    // The lines for commands give way to the cards and the plan.
    let with-commands = plan-within(spare - 16mm)
    let plan = if with-commands != none { with-commands } else { plan-within(spare) }
    block(top + if with-commands != none or plan == none { commands(battle) } + hands)
    if with-all != none { before }
    field(battle, if plan == none { 84mm } else { plan })
    lower
    if before != none and with-all == none {
      if plan != none { pagebreak() }
      pre-battle(battle, apart: true)
    }
  }
  notes
}
