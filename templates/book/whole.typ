// The whole book, or one volume of a long one, from its title page to its last.

#import "../theme.typ": *
#import "../parts/signs.typ": art
#import "chapters.typ"
#import "pages.typ": paginate
#import "prose.typ": sharp

// Every name on every map takes memory, so past this many the years' maps have none.
#let most-names = 1500

// The club's own photograph, or else the map as the war began.
#let frontispiece(report, width, height, room) = {
  let photo = report.cover
  if photo != none and photo.file != none {
    let alt = if photo.caption == none { "A photograph from the table" } else { photo.caption }
    block(stroke: 0.8pt + ink, image("../" + photo.file, height: calc.min(height, width * photo.height / photo.width, sharp(photo, room)), alt: alt))
    if photo.caption != none { block(above: 2mm, fit(photo.caption, width, 9mm, 10pt, style: emph)) }
  } else if report.map == none { art("swords", width: 0.6 * width) } else {
    chapters.map-figure(report.atlas, report.first_map + (opaque: room.is-for-binder), width, height, "The map as the war began")
  }
}

#let title-page(report, room) = {
  let (measure, volume) = (room.width - 26mm, report.volume)
  set align(center)
  set par(justify: false, leading: 0.4em)
  block(width: 100%, height: 100%, stroke: 1.6pt + ink, inset: 1.4mm, block(
    width: 100%, height: 100%, stroke: 0.5pt + ink, inset: 10mm,
    {
      v(0.6fr)
      block(text(size: 14pt, caps[A true and exact relation of]))
      v(5mm)
      // A name of a few words looks best on one line.
      let height = if report.campaign.clusters().len() > 40 { 38mm } else { 12mm }
      block(fit(report.campaign, measure, height, 44pt, style: words => text(fill: colours.royalist, display(words))))
      v(5mm)
      block(fit(report.subtitle, measure, 22mm, 14pt, style: emph))
      if volume != none { block(text(size: 14pt, caps[Volume #volume.number of #volume.of])) }
      v(1fr)
      frontispiece(report, measure, 0.42 * room.height, room)
      v(1fr)
      grid(columns: (1fr, 1fr), column-gutter: 8mm, ..report.teams.map(team => {
        block(below: 2.5mm, flag(team.side, height: 7mm))
        fit(team.name, measure / 2 - 4mm, 10mm, 13pt, style: caps)
      }))
      v(0.5fr)
      line(length: 100%, stroke: 0.5pt + ink)
      block(fit(report.as_of, measure, 10mm, 11pt, style: emph))
    },
  ))
}

#let pieces(report, room, colophon) = {
  let (width, volume) = (room.width, report.volume)
  let is-whole = volume == none
  let named = report.atlas == none or report.years.len() * report.atlas.regions.len() <= most-names
  if is-whole or volume.number == 1 { chapters.foreword(report.foreword, room) + chapters.company(report, width) }
  for (number, year) in report.years.enumerate() { chapters.year(year, number, report.atlas, report.sides, room, named) }
  if is-whole or volume.ends_the_story { chapters.outcome(report, width) + chapters.roll-of-honour(report.teams, width) }
  if report.rulings != () or is-whole { chapters.rulings(report.rulings, width) }
  if report.rolls != () or is-whole and not room.is-for-binder { chapters.rolls(report.rolls, width) }
  chapters.credits(report.credits, colophon, width)
}

// `leaf` is the page's size and margins. Blank pages at the end make their number a multiple of `in-sets-of`.
#let book(report, leaf, colophon, is-for-binder: false, in-sets-of: 1) = {
  show: pamphlet.with(report, "Campaign book", size: 11pt, margin: leaf.margin, number-from: calc.inf)
  let (inside, outside, top, bottom) = leaf.margin
  let room = (width: leaf.width - inside - outside, height: leaf.height - top - bottom, is-for-binder: is-for-binder)
  set page(..leaf)
  set par(justify: true, leading: 0.55em, spacing: 0.95em)
  show heading: set par(justify: false)
  show heading.where(level: 1): it => block(width: 100%, {
    align(center, text(size: 1em / 1.4, weight: "regular", display(it.body)))
    double-rule
  })
  show heading.where(level: 2): it => block(
    width: 100%, stroke: (bottom: 0.6pt + ink), inset: (bottom: 2mm), text(size: 1em / 1.2, weight: "regular", display(it.body)),
  )
  page(footer: none, title-page(report, room))
  context {
    let pieces = pieces(report, room, colophon)
    let pages = paginate(chapters.contents(pieces, room.width) + pieces, room, 2)
    for (number, body) in pages.enumerate(start: 2) {
      page(body + place(center, dy: room.height + 4.4mm, pdf.artifact(text(size: 9pt, str(number)))))
    }
    for _ in range(calc.rem-euclid(-1 - pages.len(), in-sets-of)) { page(footer: none)[] }
  }
}
