// The book for a print service: its inside, or with `pages` its cover.

#import "theme.typ": *
#import "book/whole.typ": book, title-page

#let bleed = 0.125in
#let margin = (inside: 26mm, outside: 18mm, top: 19mm, bottom: 23mm)

// The back, the spine and the front, on one page.
#let cover(report, paper) = {
  let spine = report.spine * 1in
  set document(title: "Cover: " + report.campaign, date: none)
  set text(font: serif, size: 11pt, fill: ink, lang: "en")
  set page(width: 2 * paper.width + spine, height: paper.height, margin: 0mm, bleed: bleed, fill: colours.royalist.darken(25%))
  let room = (width: paper.width - 40mm, height: paper.height - 40mm, is-for-binder: true)
  place(dx: paper.width + spine + 17mm, dy: 17mm, block(fill: wash, inset: 3mm, block(width: room.width, height: room.height, title-page(report, room))))
  place(horizon, dx: 35mm, block(width: paper.width - 70mm, fill: wash, inset: 9mm, {
    set align(center)
    let team(team) = {
      block(flag(team.side, height: 9mm))
      block(fit(team.name, 52mm, 12mm, 14pt, style: caps))
      fit(team.players.map(player => player.name).join("\n"), 52mm, 110mm, 11pt, style: emph)
    }
    grid(columns: (1fr, 1fr), column-gutter: 6mm, align: top + center, ..report.teams.map(team))
  }))
  if report.has_spine_text {
    let title = report.campaign + if report.volume != none { " · " + str(report.volume.number) }
    let size = calc.min(16pt, 0.9 * (spine - 0.125in))
    place(dx: paper.width, block(width: spine, height: paper.height, align(center + horizon, {
      rotate(90deg, reflow: true, text(size: size, fill: white, fit-line(caps(title), room.height)))
    })))
  }
}

#let render(report) = {
  let paper = papers.at(report.paper)
  if report.pages != none { cover(report, paper) } else {
    let colophon = "The record stood at receipt " + report.receipt + "."
    book(report + (receipt: none), (..paper, margin: margin, bleed: bleed), colophon, is-for-binder: true, in-sets-of: 4)
  }
}
