// Regions held after each battle: one side rises from the foot, and the other hangs from the top.

#import "../theme.typ": *
#import "atlas.typ": drawing, ground, path, pen, point

// A year or a period is named only where there is room for it.
#let chapters(years, steps, width, height) = {
  let free-from = 0mm
  for year in years {
    let (x, label) = (width * year.starts / steps, [#year.year])
    let room = if type(year.year) == int { 8mm } else { calc.min(1.6mm * year.year.clusters().len(), 30mm) }
    if x >= free-from and x + room <= width + 8mm {
      place(dx: x, line(angle: 90deg, length: height + 4mm, stroke: 0.4pt + ink))
      place(dx: x + 1mm, dy: height + 1.8mm, box(width: room, fit-line(label, room)))
      free-from = x + room + 1mm
    }
  }
}

#let regions-chart(chart, width, height) = {
  let (across, down) = (1000, 1000 * (height / width))
  let step = across / chart.scores.len()
  let level(regions) = down * regions / chart.regions
  let edge(y-of) = chart.scores.enumerate().map(((n, score)) => {
    point((n * step, y-of(score))) + " " + point(((n + 1) * step, y-of(score)))
  }).join(" ")
  let edges = (royalist: edge(score => down - level(score.royalist)), parliament: edge(score => level(score.parliament)))
  let shapes = {
    for (side, base) in (royalist: down, parliament: 0) {
      ground(side, "M" + point((0, base)) + " " + edges.at(side) + " " + point((across, base)) + "Z", across, 12)
    }
    for (side, edge) in edges { path("M" + edge, pen(ink, 2.5)) }
    path("M" + point((0, down / 2)) + "H1000", pen(ink, 1.5) + "stroke-dasharray='8 6'")
  }
  set text(size: 8.5pt)
  pad(left: 7mm, bottom: 6mm, block(width: width, height: height, breakable: false, {
    place(block(stroke: 0.7pt + ink, drawing(across, down, shapes, width: width)))
    for count in range(0, chart.regions + 1, step: calc.ceil(chart.regions / 14)) {
      let y = height * (1 - count / chart.regions)
      place(dx: -1mm, dy: y, line(length: 1mm, stroke: 0.5pt + ink))
      place(dx: -7mm, dy: y - 1mm, box(width: 5mm, align(right)[#count]))
    }
    chapters(chart.years, chart.scores.len(), width, height)
  }))
}
