// Tallies, as they stand and as they went.
#import "../theme.typ": *
#import "atlas.typ": drawing, path, pen, point
#import "timeline.typ": chapters

#let tally-lines(lines) = {
  set par(justify: false, hanging-indent: 4mm, spacing: 0.6em)
  let value(it) = [#if it.side != none [#flag(it.side)#h(0.15em)~]#it.owner~#strong[#it.value]]
  for line in lines { par[#caps(strong(line.name)) #h(1mm) #line.values.map(value).join[ #quiet[·] ]] }
}

// A line is known by its dashes as well as by its colour.
#let dashes = ((), (14, 7), (3, 6), (22, 6, 3, 6), (7, 12), (30, 12))

#let tally-chart(chart, width, height) = {
  let (across, down) = (1000, 1000 * (height / width))
  let x(step) = across * step / chart.steps
  let y(value) = down - 6 - (down - 12) * (value - chart.least) / (chart.most - chart.least)
  let colour(line) = if line.side == none { ink } else { colours.at(line.side) }
  let stroked(course, line, dash) = path(course, pen(colour(line), 4) + if dash != () { "stroke-dasharray='" + dash.map(str).join(" ") + "'" })
  let shapes = {
    path("M" + point((0, y(0))) + "H1000", pen(faint, 1))
    for (line, dash) in chart.lines.zip(dashes) {
      let ((first, start), ..rest) = line.points
      let turns = rest.map(((step, value)) => point((x(step), y(value))).split(regex("[ ,]")))
      stroked("M" + point((x(first), y(start))) + turns.map(((x, y)) => "H" + x + "V" + y).join() + "H1000", line, dash)
    }
  }
  set text(size: 8.5pt)
  set par(justify: false)
  section(chart.name)
  pad(left: 13mm, bottom: 6mm, top: 1mm, block(width: width, height: height, breakable: false, {
    place(block(stroke: 0.7pt + ink, drawing(across, down, shapes, width: width)))
    for value in (chart.least, 0, chart.most).dedup() {
      if value != 0 or chart.least == 0 or (0.1 * down < y(0) and y(0) < 0.9 * down) {
        place(dx: -15mm, dy: height * y(value) / down - 1mm, box(width: 13.5mm, align(right)[#value]))
      }
    }
    chapters(chart.years, chart.steps, width, height)
  }))
  let key((line, dash)) = [#box(drawing(60, 14, stroked("M0 7H60", line, dash), width: 0.06 * width))~#line.owner~#strong[#line.points.last().last()]]
  align(center, chart.lines.zip(dashes).map(key).join(h(4mm, weak: true) + [ ]) + if chart.others > 0 [ #h(3mm) #none-yet[and #chart.others more]])
}
