// The night's news as the front of a newsbook: a picture for a phone, or a page for the wall.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map, swatch
#import "parts/marks.typ": marks
#import "parts/signs.typ": art

// At 150 dots to the inch, this is 1080 by 1350.
#let picture = (width: 7.2in, height: 9in)

#let title(report, width, size) = align(center, {
  set par(leading: 0.35em, spacing: 0.3 * size)
  block(text(size: 0.5 * size, fill: colours.royalist)[☙ #caps[The latest intelligence of] ❧])
  block(fit(report.campaign, width, 1.1 * size, size, style: display))
  block(below: 0mm, fit(report.when + " · " + report.day, width, 0.7 * size, 0.5 * size, style: emph))
  double-rule
  block(above: 0.35 * size, fit(report.headline, width, 1.9 * size, 0.95 * size, style: strong))
})

#let map(report, width, height) = if report.map != none {
  block({
    draw-map(report.atlas, report.map, width, height)
    marks(report.atlas, report.map, calc.min(width / report.atlas.width, height / report.atlas.height))
  })
}

#let score(report) = if report.map != none {
  let row(holding) = (
    swatch(holding.side), [#holding.name #if holding.points != none { text(size: 0.8em, quiet[\ Points: #holding.points]) }], strong[#holding.regions],
  )
  grid(columns: (9mm, 1fr, auto), row-gutter: 0.45em, align: horizon, ..report.score.map(row).flatten())
}

// As large as it fits its room.
#let filling(body, size) = layout(room => {
  let size = size
  while size > 3pt and measure(text(size: size, body), width: room.width).height > room.height { size *= 0.93 }
  text(size: size, body)
})

#let for-phone(report) = {
  set text(font: serif, fill: ink, lang: "en")
  set par(leading: 0.4em, spacing: 0.6em)
  set page(..picture, fill: rgb("#fbf7ec"), margin: 20pt, background: rect(width: 100% - 14pt, height: 100% - 14pt, stroke: 1.6pt + ink))
  let width = picture.width - 40pt
  let brief(line) = (if line.side == none { quiet[❧] } else { flag(line.side) }, line.text)
  let news = {
    if report.briefs == () { emph[No battle to report.] }
    grid(columns: (1.35em, 1fr), row-gutter: 0.65em, ..report.briefs.map(brief).flatten())
    block(above: 0.8em, inset: (top: 0.6em), stroke: (top: 0.6pt + ink), score(report))
  }
  let middle = layout(room => if report.map == none {
    let swords(height) = align(center + horizon, art("swords", width: calc.min(0.8 * room.width, 1.5 * height)))
    if report.briefs.len() < 2 { swords(room.height) } else {
      grid(rows: (0.4 * room.height, 0.6 * room.height), swords(0.4 * room.height), filling(news, 26pt))
    }
  } else if report.atlas.width > 1.6 * report.atlas.height {
    grid(rows: (0.55 * room.height, 0.45 * room.height - 8pt), row-gutter: 8pt, align(center, map(report, room.width, 0.55 * room.height)), filling(news, 21pt))
  } else {
    grid(columns: (auto, 1fr), rows: room.height, column-gutter: 12pt, align: horizon, map(report, 0.55 * room.width, room.height), filling(news, 22pt))
  })
  grid(
    rows: (auto, 1fr, 76pt, auto), columns: 100%, row-gutter: 12pt,
    title(report, width, 36pt), middle,
    grid.cell(fill: wash, stroke: (y: 0.8pt + ink), inset: 7pt, align: center + horizon, filling(report.next.map(line => [☞ #line]).join(linebreak()), 23pt)),
    align(center, text(size: 15pt, receipt-line(report.receipt))),
  )
}

#let for-wall(report) = {
  show: pamphlet.with(report, "Dispatch")
  let words = {
    report.news.map(par).join()
    if report.orders != () {
      section(above: 5mm)[What comes next]
      report.orders.map(order => par[☞ #order]).join()
    }
  }
  context {
    let width = text-area().width
    let drawn = layout(room => grid(
      columns: (1fr, 52mm), column-gutter: 5mm, align: (center, horizon), map(report, width - 57mm, room.height), text(size: 13pt, score(report)),
    ))
    grid(
      rows: (auto, if report.map == none { 0mm } else { 1.15fr }, 1fr), columns: 100%, row-gutter: 5mm,
      title(report, width, 34pt), drawn, filling(words, 15pt),
    )
  }
}

#let render(report) = if report.for_wall { for-wall(report) } else { for-phone(report) }
