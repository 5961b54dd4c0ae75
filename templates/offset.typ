// Two sides of one sheet, which show how far a printer moves the second from the first.

#import "theme.typ": *

#let most = 5

// The lines are a millimetre apart, and of different lengths so that each has room for its figure.
#let scale-lines(label-of) = for mm in range(-most, most + 1) {
  let reach = 14mm + (mm + most) * 4.6mm
  let weight = if mm == 0 { 0.7pt } else { 0.25pt }
  place(center + horizon, dx: mm * 1mm, dy: -reach / 2 - 4mm, line(angle: 90deg, length: reach, stroke: weight + ink))
  place(center + horizon, dx: mm * 1mm - 3.2mm, dy: -reach - 4mm, box(width: 5mm, align(right, label-of(mm))))
  place(center + horizon, dx: reach / 2 + 4mm, dy: mm * 1mm, line(length: reach, stroke: weight + ink))
  place(center + horizon, dx: reach + 4mm, dy: mm * 1mm - 2mm, label-of(mm))
}

#let render(report) = {
  set document(title: "Lining up card backs", date: none)
  set text(font: serif, size: 12pt, fill: ink, lang: "en")
  set page(..papers.at(report.paper), margin: 20mm)
  let edge = if report.short_edge [short] else [long]
  masthead([For cards with backs], "Lining up the two sides", none)
  double-rule
  [
    + Print both pages on one sheet, at actual size, flipped on the #edge edge.
    + Hold it up to the light, with the scales towards you.
    + Read each scale where this side's cross shows through it.
  ]
  place(center + horizon, line(length: 150mm, stroke: 0.5pt + ink))
  place(center + horizon, line(angle: 90deg, length: 150mm, stroke: 0.5pt + ink))
  page(rotate(if report.short_edge { 180deg } else { 0deg }, block(width: 100%, height: 100%, {
    masthead([For cards with backs], "The scales", none)
    double-rule
    scale-lines(mm => text(size: 8pt)[#mm])
    place(center + horizon, dy: -75mm, strong[Right])
    place(center + horizon, dx: 78mm, strong[Down])
    place(bottom, block(width: 100%)[
      Move the backs right by #box(width: 14mm, stroke: (bottom: hairline)) and down by
      #box(width: 14mm, stroke: (bottom: hairline)) millimetres. Keep any minus sign.

      Give both figures on the page that prints the cards, or as #typed[-\-back-offset RIGHT,DOWN].
    ])
  })))
}
