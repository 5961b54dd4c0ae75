// The years or periods along the foot of a chart.

#import "../theme.typ": *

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
