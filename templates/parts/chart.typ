// Regions held after each battle: one side rises from the foot, and the other hangs from the top.

#import "../theme.typ": *
#import "atlas.typ": drawing, ground, path, pen, point
#import "timeline.typ": chapters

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
