// The quick reference: the campaign's rules, house rules, borders and cards.

#import "theme.typ": *
#import "parts/direction.typ": as-written, direction
#import "parts/force.typ": card-number
#import "parts/stats.typ": stats-table

#let ours = text(fill: colours.royalist)[†]

#let rule(rule) = text(dir: direction(rule.topic + rule.text), par({
  [#if rule.topic != "" [#strong(rule.topic). ]#rule.text]
  if rule.ruling != none [ #ours#emph(rule.ruling)]
}))

#let listed(card) = block(breakable: false, spacing: 1.9mm, grid(
  columns: (7.2mm, 1fr), move(dy: -0.7mm, block(height: 2.7mm, card-number(card))),
  [#if card.side != none [#flag(card.side) ]#as-written(card.title, style: strong)#if card.ours { ours }. #as-written(card.text)],
))

#let matter(report) = {
  if not report.umpired { par[#ours #emph[marks what Muster has ruled or inferred where the author is silent.]] }
  for part in report.sections {
    section(part.title)
    part.rules.map(rule).join()
  }
  for table in report.tables {
    block(breakable: table.rows.len() > 8, above: 3.4mm, section(table.name) + ruled(
      (auto, 1fr), (table.dice, []), table.rows.map(((roll, words)) => (box(strong(roll)), words)), inset: 0.9mm,
    ))
  }
  if report.army != none {
    block(breakable: false, above: 3.4mm, section[Armies] + ruled(
      (1fr,) + (auto,) * (report.army.headings.len() - 1), report.army.headings, report.army.rows,
      align: (x, _) => if x == 0 { left } else { center }, inset: 0.9mm,
    ))
  }
  if report.stats != none { block(breakable: false, above: 2mm, stats-table(report.stats.headings.slice(1), report.stats.rows)) }
  if report.house_rules != () {
    section[House rules]
    for house in report.house_rules {
      let meaning = if house.changed [#strong(house.meaning) (changed)] else { house.meaning }
      par(hanging-indent: 3mm)[#quiet(typed(house.setting)) #meaning]
    }
  }
  if report.borders != () {
    section[Borders]
    for region in report.borders { par(hanging-indent: 3mm, spacing: 0.55em)[#strong(region.name): #region.neighbours.] }
  }
  if report.cards != () {
    section[Cards]
    set text(size: 0.94em)
    if report.cards.all(card => card.ours) {
      par[#ours #emph[marks a card as Muster's own.]]
    } else if report.cards.any(card => card.ours) {
      par[#ours #emph[marks a card whose title or effect is Muster's, not the author's.]]
    }
    report.cards.map(listed).join()
  }
  if report.credits != () {
    section[Credits]
    text(size: 0.8em, report.credits.map(par).join())
  }
}

#let render(report) = {
  show: pamphlet.with(report, "Quick reference", size: 9pt)
  set par(leading: 0.44em, spacing: 0.7em)
  masthead([Quick reference], report.game, report.byline)
  double-rule
  let matter = matter(report)
  // The lettering is sized to fill one page or two. Text takes room as the square of its size.
  context {
    let room = text-area()
    let length = measure(matter, width: (room.width - 6mm) / 2).height
    let size(pages) = 9pt * calc.sqrt(0.94 * 2 * (pages * room.height - 28mm) / length)
    let size = calc.max(8pt, calc.min(11.5pt, if size(1) >= 9pt { size(1) } else { size(2) }))
    set text(size: size)
    // What is short shares itself between the columns, and does not leave one of them blank.
    context {
      let half = measure(matter, width: (room.width - 6mm) / 2).height / 2 + 30mm
      block(height: if half < room.height - 35mm { half } else { auto }, columns(2, gutter: 6mm, matter))
    }
  }
}
