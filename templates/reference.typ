// The quick reference: the campaign's rules, house rules, borders and cards.

#import "theme.typ": *
#import "parts/force.typ": card-number

#let ours = text(fill: colours.royalist)[†]

#let rule(rule) = par({
  [#strong(rule.topic). #rule.text]
  if rule.ruling != none [ #ours#emph(rule.ruling)]
})

#let listed(card) = block(breakable: false, spacing: 1.5mm, grid(
  columns: (7.2mm, 1fr), move(dy: -0.7mm, block(height: 2.7mm, card-number(card))),
  [#if card.side != none [#flag(card.side) ]#strong(card.title)#if card.ours { ours }. #card.text],
))

// Two columns of even length, unless they run past the page.
#let balanced(body) = layout(room => {
  let height = measure(body, width: (room.width - 6mm) / 2).height / 2 + 9mm
  block(height: if height < room.height - 30mm { height } else { auto }, columns(2, gutter: 6mm, body))
})

#let render(report) = {
  // A game without a map has little to say, and can say it larger.
  show: pamphlet.with(report, "Quick reference", size: if report.borders == () { 10.5pt } else { 9pt })
  set par(leading: 0.44em, spacing: 0.7em)
  masthead([Quick reference], report.game, report.byline)
  double-rule
  balanced({
    par[#ours #emph[marks what Muster has ruled or inferred where the author is silent.]]
    for part in report.sections {
      section(part.title)
      part.rules.map(rule).join()
    }
    if report.army != none {
      block(breakable: false, above: 3.4mm, section[Armies] + ruled(
        (1fr,) + (auto,) * (report.army.headings.len() - 1), report.army.headings, report.army.rows,
        align: (x, _) => if x == 0 { left } else { center }, inset: 0.9mm,
      ))
    }
    if report.house_rules != () {
      section[House rules]
      for house in report.house_rules {
        par[#typed(house.setting) #if house.changed [#strong(house.meaning) (changed)] else { house.meaning }]
      }
    }
    if report.borders != () {
      section[Borders]
      for region in report.borders { par(hanging-indent: 3mm, spacing: 0.55em)[#strong(region.name): #region.neighbours.] }
    }
    if report.cards != () {
      section[Cards]
      set text(size: 8.5pt)
      if report.cards.any(card => card.ours) { par[#ours #emph[marks a card whose title or effect is Muster's, not the author's.]] }
      report.cards.map(listed).join()
    }
  })
}
