// The state of the war on one page: the map, the score, the calendar and whose turn it is.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map, swatch
#import "parts/cartouche.typ": cartouche
#import "parts/marks.typ": marks, marks-key
#import "parts/tallies.typ": tally-lines

// A row of steps: those that are past are shaded, and the present one is black.
#let track(steps) = grid(
  columns: (1fr,) * steps.len(), stroke: 0.5pt + ink, inset: (y: 1.5mm), align: center,
  fill: (x, _) => (past: wash, now: ink, future: none).at(steps.at(x).state),
  ..steps.map(step => {
    text(size: 9.5pt, ..if step.state == "now" { (fill: white, weight: "bold") }, step.name)
  }),
)

#let flagged(lines, empty) = if lines == () { none-yet(empty) } else {
  let row(line) = (if line.side == none [] else { flag(line.side) }, line.text)
  grid(columns: (1.55em, 1fr), row-gutter: 1.9mm, ..lines.map(row).flatten())
}

#let score(report) = {
  let row(holding) = (
    swatch(holding.side), [#holding.name #if holding.side != none { flag(holding.side) } #if holding.points != none { quiet[\ Points: #holding.points] }],
    text(size: 17pt, strong[#holding.regions]),
  )
  grid(
    columns: (9mm, 1fr, auto), row-gutter: 2.4mm, align: (horizon, horizon, horizon + right),
    ..report.score.map(row).flatten(),
  )
  let key = (
    if report.atlas.regions.any(region => region.capital) [Capitals are underlined.],
    if report.atlas.regions.any(region => region.value != none) [A disc gives a region's points; any other counts 1.],
    marks-key(report.map, report.sides),
    if report.map.attacks != () [Arrows are this round's attacks.],
    if report.map.attacks.any(attack => attack.failed) [A hollow one failed.],
    if report.map.contested != () [A heavy border marks a battle to be fought.],
    if report.atlas.diagram and report.atlas.picture == none [Lines join regions that share a border.],
  )
  block(above: 2.4mm, text(size: 8.5pt, quiet(key.filter(line => line != none).join[ ])))
}

#let order(seats) = {
  let seat((index, seat)) = grid(
    columns: (1.7em, 1.55em, 1fr), [#(index + 1).], flag(seat.side),
    [#if seat.state == "now" { strong[#seat.player ☜] } else { seat.player } #quiet(emph(seat.round))],
  )
  let column(seats) = grid(row-gutter: 0.55em, ..seats.map(seat))
  grid(columns: (1fr, 1fr), column-gutter: 5mm, ..seats.enumerate().chunks(calc.ceil(seats.len() / 2)).map(column))
}

#let render(report) = {
  show: pamphlet.with(report, "Map")
  // A hand that points back at the name is not in the font, so turn the one that is.
  show "☜": box(scale(x: -100%)[☞])
  let upper = {
    masthead([The state of the war], report.campaign, report.when)
    double-rule
    let tracks = (report.years, report.calendar).filter(steps => steps != ())
    if tracks != () { grid(columns: tracks.map(steps => steps.map(step => step.name.len() + 2).sum() * 1fr), column-gutter: 4mm, ..tracks.map(track)) }
  }
  let panels = (
    section(above: 0mm)[Regions held] + score(report),
    section(above: 0mm, if report.over [The end] else [Next]) + report.next.map(par).join(),
    section(above: 0mm)[Latest changes] + flagged(report.changes, [No region has changed hands.]),
    if report.has_cards { section(above: 0mm)[Retained cards] + flagged(report.retained, [None.]) },
  ).filter(panel => panel != none).map(panel => text(size: 9.5pt, panel))
  // A wide map takes the whole width, and the panels go beneath it.
  let wide = report.atlas.width > 0.94 * report.atlas.height
  let beneath = if wide { block(above: 4mm, grid(columns: (1fr,) * panels.len(), column-gutter: 4mm, ..panels)) }
  let lower(size) = {
    set text(size: size)
    if report.attacks != () {
      section(report.attacks_title)
      let halves = report.attacks.chunks(calc.ceil(report.attacks.len() / 2))
      grid(columns: (1fr, 1fr), column-gutter: 5mm, ..halves.map(half => flagged(half, none)))
    }
    if report.tallies != () { section[Tallies] + tally-lines(report.tallies) }
    if report.order != () { block(breakable: false, above: 3.4mm, section[Order of play] + order(report.order)) }
  }
  let (atlas, map) = (report.atlas, report.map)
  // The lists shrink and the map gives up some room, to keep to one page. But the map must stay
  // readable, so the lists of a very large club go overleaf.
  context {
    let room = text-area()
    let spare(size) = room.height - measure(upper + beneath + lower(size), width: room.width).height - 8mm
    let natural = room.width * report.atlas.height / report.atlas.width
    let tries = ((11pt, 170mm), (9.5pt, 155mm), (8.5pt, 130mm)).map(((size, least)) => (size, calc.min(least, natural)))
    let (size, ..) = tries.find(((size, least)) => spare(size) >= least) + (none,)
    upper
    let height = if size != none { spare(size) } else if wide { 160mm } else { 200mm }
    let width = room.width - if wide { 0mm } else { 49mm }
    let unit = calc.min(width / atlas.width, height / atlas.height)
    let drawn = align(center, block({
      draw-map(atlas, map, width, height)
      cartouche(atlas.cartouche, unit, report.campaign, report.when)
      marks(atlas, map, unit)
    }))
    block(above: 4mm, width: 100%, if wide { drawn + beneath } else {
      grid(columns: (1fr, 46mm), column-gutter: 3mm, drawn, grid(row-gutter: 5mm, ..panels))
    })
    if size == none { pagebreak() + lower(11pt) } else { lower(size) }
  }
}
