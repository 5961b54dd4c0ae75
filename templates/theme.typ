// The look that every document shares. Change a colour or a font here and they all follow.

#import "parts/direction.typ": as-written

#let serif = "Libertinus Serif"
#let mono = "DejaVu Sans Mono"

#let ink = rgb("#1f1a17")
#let faint = rgb("#5f574f")
#let wash = rgb("#f3eee3")
#let sea = rgb("#dde4e4")
#let hairline = 0.4pt + rgb("#8c847a")

// The pack gives each side its colours and its flag.
#let look = json("look.json")
#let colours = (royalist: rgb(look.royalist.colour), parliament: rgb(look.parliament.colour))
// In grey these are a pale tone under stripes, and a plain darker one.
#let tints = (royalist: rgb(look.royalist.tint), parliament: rgb(look.parliament.tint))

#let papers = (a4: (width: 210mm, height: 297mm), letter: (width: 215.9mm, height: 279.4mm))

#let flag(side, height: 0.75em) = box(
  width: 1.35 * height, height: height, baseline: 0.05em, stroke: 0.4pt + ink,
  pdf.artifact(image(bytes(look.at(side).flag), format: "svg", width: 1.35 * height, height: height)),
)

// Chinese, Japanese and Korean break between any two characters.
#let break-points = regex("[ \n\u{200b}\u{2e80}-\u{d7ff}\u{f900}-\u{faff}\u{ff00}-\u{ffef}\u{20000}-\u{3ffff}-]")

// Text that shrinks until it fits a box. Words are measured alone, since a long one does not wrap.
// With a height of `none`, it may run to any number of lines.
#let fit(words, width, height, size, style: it => it) = context {
  // The longest word is not always the widest, so take the few longest, each on a line of its own.
  let longest = words.split(break-points).sorted(key: word => -word.len()).chunks(3).first().join("\n")
  let sized(size, words) = text(size: size, style(words))
  let size = size * calc.min(1, 0.99 * width / calc.max(measure(sized(size, longest)).width, 0.1pt))
  while height != none and size > 1pt and measure(sized(size, words), width: width).height > height { size *= 0.9 }
  text(size: size, as-written(words, style: style))
}

// One line that shrinks until it fits a width.
#let fit-line(body, width) = context {
  let natural = measure(body).width
  box(if natural > width { text(size: 0.98em * (width / natural), body) } else { body })
}

#let caps(body) = smallcaps(text(tracking: 0.02em, body))
#let quiet(body) = text(fill: faint, body)
#let typed(body) = text(font: mono, size: 0.82em, body)
#let fleuron = text(fill: colours.royalist)[❧]
#let dotted(..parts) = parts.pos().filter(part => part != none).join[ · ]

#let tick-box(size: 3.6mm, ticked: false) = box(
  width: size, height: size, baseline: 18%, stroke: 0.6pt + ink,
  if ticked {
    curve(stroke: 1.2pt + ink, curve.move((18%, 52%)), curve.line((42%, 80%)), curve.line((86%, 16%)))
  },
)

// A line to write on, to the end of the line of text.
#let blank(filled: none) = if filled == none {
  box(width: 1fr, height: 1.15em, stroke: (bottom: hairline), baseline: 0.15em)
} else { emph(filled) }

// Thick over thin, as a printer of the time would rule off a title.
#let double-rule = block(above: 2mm, below: 2.5mm, width: 100%, height: 0.9mm, stroke: (
  top: 1.3pt + ink, bottom: 0.4pt + ink,
))

#let section(title, above: 3.4mm) = block(
  above: above, below: 1.8mm, width: 100%, sticky: true, inset: (bottom: 1.1mm), stroke: (bottom: 0.6pt + ink),
  text(size: 1.08em, weight: "bold", caps(title)),
)

#let side-banner(side, name, aside: none) = block(
  width: 100%, below: 1.8mm, sticky: true, inset: (x: 2mm, y: 1.7mm), fill: wash,
  stroke: (top: 1.6pt + colours.at(side)),
  {
    text(size: 13pt)[#flag(side) #h(0.8mm) #text(fill: colours.at(side), weight: "bold", caps(name))]
    if aside != none [ #h(1fr) #text(size: 10.5pt, emph(aside))]
  },
)

#let display(words) = text(discretionary-ligatures: true, number-type: "old-style", words)

#let masthead(kicker, title, subtitle) = {
  set align(center)
  set par(spacing: 2.6mm, leading: 0.4em, justify: false)
  block(text(size: 11pt, fill: colours.royalist)[☙ #h(1mm) #caps(kicker) #h(1mm) ❧])
  block(layout(room => fit(title, room.width, 15mm, 26pt, style: display)))
  if subtitle != none { block(text(size: 11.5pt, emph(subtitle))) }
}

// A table with a rule under its headings and hairlines between its rows.
#let ruled(columns, headings, rows, align: left, inset: 1.3mm) = table(
  columns: columns, align: align, inset: (x: 1.2mm, y: inset),
  stroke: (_, row) => (bottom: if row == 0 { 0.6pt + ink } else { hairline }),
  table.header(..headings.map(heading => quiet(emph(heading)))),
  ..rows.flatten(),
)

#let none-yet(words) = quiet(emph(words))

// The page less its margins. Call it in a `context`.
#let text-area() = {
  let (left, right, top, bottom) = page.margin
  (width: page.width - (left + right).length, height: page.height - (top + bottom).length)
}

// What lets a page be checked against the ledger.
#let receipt-line(receipt) = [Receipt #typed(receipt)]

// Sets up the page. `number-from` is the first page that shows its number, or `calc.inf` for none.
#let pamphlet(report, title, margin: (x: 12mm, top: 11mm, bottom: 16mm), size: 10pt, number-from: 2, body) = {
  let (name, receipt) = (if report.campaign == none { report.game } else { report.campaign }, report.receipt)
  set document(title: title + ": " + name, date: none)
  set text(font: serif, size: size, fill: ink, lang: "en", hyphenate: false)
  set par(leading: 0.48em, spacing: 0.75em)
  let imprint = grid(
    columns: (1fr, 10mm, 1fr), align: (left, center, right),
    layout(room => fit(name, room.width, 5.5mm, 8pt, style: emph)),
    if number-from != calc.inf { context if here().page() >= number-from { text(size: 9pt, str(here().page())) } },
    if receipt == none [Printed with Muster, an unofficial aid] else { receipt-line(receipt) },
  )
  set page(
    ..papers.at(report.paper), margin: margin, footer-descent: 3mm,
    footer: block(stroke: (top: hairline), inset: (top: 1.5mm), text(size: 8pt, imprint)),
  )
  body
}
