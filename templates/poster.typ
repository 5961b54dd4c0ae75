// The map across several sheets, to trim and join.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map
#import "parts/cartouche.typ": cartouche
#import "parts/marks.typ": marks

#let margin = (x: 10mm, top: 10mm, bottom: 18mm)
// Each sheet repeats this much of those above it and to its left.
#let overlap = 8mm

#let render(report) = {
  show: pamphlet.with(report, "Poster", margin: margin, number-from: calc.inf)
  let (atlas, paper, sheets) = (report.atlas, papers.at(report.paper), report.sheets)
  let is-wide = atlas.width > atlas.height
  let (paper-width, paper-height) = if is-wide { (paper.height, paper.width) } else { (paper.width, paper.height) }
  let (width, height) = (paper-width - 2 * margin.x, paper-height - margin.top - margin.bottom)
  let whole = (width, height).map(side => sheets * (side - overlap) + overlap)
  let unit = calc.min(whole.first() / atlas.width, whole.last() / atlas.height)
  let map = block(width: atlas.width * unit, height: atlas.height * unit, {
    draw-map(atlas, report.map, ..whole)
    cartouche(atlas.cartouche, unit, report.campaign, report.when)
    marks(atlas, report.map, unit)
  })
  let (columns, rows) = ((atlas.width, width), (atlas.height, height)).map(((side, room)) => calc.ceil((side * unit - overlap) / (room - overlap) - 0.001))
  for row in range(calc.max(rows, 1)) {
    for column in range(calc.max(columns, 1)) {
      page(flipped: is-wide, {
        place(block(width: width, height: height, clip: true, {
          place(dx: -column * (width - overlap), dy: -row * (height - overlap), map)
        }))
        place(top, dy: -3.5mm, text(size: 8pt, quiet[Row #(row + 1), sheet #(column + 1). Print at actual size. Trim off its left and top margins, and lay it over its neighbours by 8 mm.]))
      })
    }
  }
}
