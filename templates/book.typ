// The campaign book. A long war has thousands of battles, so nothing that is done once a battle
// may search the document or be handed the whole report.

#import "theme.typ": *
#import "parts/atlas.typ": draw-map, swatch
#import "parts/chart.typ": regions-chart
#import "parts/account.typ": accounts, gallery, notes
#import "parts/names.typ": muster, muster-key
#import "parts/preface.typ": cover-picture, foreword
#import "parts/ending.typ": records, triumph, who-beat-whom
#import "parts/marks.typ": marks, marks-key
#import "parts/signs.typ": art
#import "parts/tallies.typ": tally-chart, tally-lines

#let margin = (inside: 26mm, outside: 18mm, top: 20mm, bottom: 22mm)
// A booklet's pages are shrunk to half a sheet, so they start smaller and keep their lettering readable.
#let booklet-page(paper) = (width: 0.6 * paper.height, height: 1.2 * paper.width, margin: (inside: 17mm, outside: 14mm, top: 15mm, bottom: 19mm))

// Every name on every map takes memory, so past this many the years' maps have none.
#let most-names = 1500

#let map-figure(atlas, map, width, height, alt, named: true) = figure(alt: alt, box({
  draw-map(atlas, map, width, height, small: not named)
  marks(atlas, map, calc.min(width / atlas.width, height / atlas.height))
}))

#let title-page(report, width) = {
  let measure = width - 26mm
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
      v(1fr)
      if report.cover != none and report.cover.file != none {
        cover-picture(report.cover, measure, 0.6 * width)
      } else if report.map == none { pdf.artifact(art("swords", width: 0.6 * measure)) } else {
        map-figure(report.atlas, report.first_map, measure, 0.66 * width, "The map as the war began")
      }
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

#let company(report) = {
  heading[The players]
  grid(columns: (1fr, 1fr), column-gutter: 7mm, ..report.teams.map(team => {
    set par(justify: false)
    side-banner(team.side, team.name)
    team.players.map(player => [#player.name #quiet(emph(player.remark))]).join(linebreak())
  }))
  section(above: 7mm)[The rules of the house]
  par(report.dice)
  let changed = report.house_rules.filter(house => house.changed)
  for house in changed { par[#strong(house.topic). #house.meaning] }
  if changed == () and report.house_rules != () { par[No house rule was changed.] }
}

#let key(score) = text(size: 10pt, {
  score.map(held => box[#swatch(held.side) #held.name #strong[#held.regions]#if held.points != none [ (points: #held.points)]]).join(h(6mm, weak: true) + [ ])
})

// As a printer of the time would fill the foot of a chapter's last page.
#let tailpiece(number) = block(width: 100%, height: 1fr, spacing: 0mm, layout(room => if room.height > 55mm {
  let drawings = ("drum", "gun", "tent", "standard", "wagon", "swords")
  let drawing = art(drawings.at(calc.rem(number, drawings.len())), height: calc.min(room.height / 2.5, 45mm))
  block(width: 100%, height: room.height, align(center + horizon, pdf.artifact(drawing)))
}))

// A year's first page is its map and its chronicle, and the map takes what room the words leave.
#let year(year, atlas, sides, room, named) = {
  if year.map != none { pagebreak(weak: true) }
  heading(year.title)
  let chronicle = year.chronicle.map(par).join()
  if year.tallies != () { chronicle += block(width: 100%, fill: wash, inset: 2.5mm, text(size: 9.5pt, tally-lines(year.tallies))) }
  if year.map != none {
    context {
      let spare = room.height - 46mm - measure(chronicle, width: room.width).height
      map-figure(atlas, year.map, room.width, calc.max(spare, 0.5 * room.height), "The map at the end of this chapter, with its battles", named: named)
    }
    block(width: 100%, above: 3mm, below: 5mm, align(center, {
      set par(justify: false)
      block(below: 2mm, key(year.score))
      text(size: 9pt, quiet(marks-key(year.map, sides)))
    }))
  }
  chronicle
  notes(year.notes, room.width)
  accounts(year, room.width)
}

#let outcome(report, width) = {
  if report.chart != none { pagebreak(weak: true) }
  heading(report.outcome.title)
  triumph(report.outcome)
  if report.chart != none {
    block(breakable: false, above: 9mm, {
      section[Regions held, battle by battle]
      v(2mm)
      figure(alt: "A chart of the regions that each side held after each battle", regions-chart(report.chart, width - 8mm, 52mm))
      align(center, key(report.score))
    })
  }
  for chart in report.tally_charts {
    block(breakable: false, above: 8mm, figure(alt: "A chart of the tally " + chart.name, block(width: 100%, align(left, tally-chart(chart, width - 14mm, 34mm)))))
  }
  if report.tallies != () {
    section(above: 8mm)[The tallies]
    text(size: 10pt, tally-lines(report.tallies))
  }
  block(breakable: report.teams.any(team => team.players.len() > 12), records(report.teams))
  block(above: 3mm, text(size: 9.5pt, none-yet(report.outcome.lines.slice(1).join[ ])))
  who-beat-whom(report.outcome.meetings, report.teams)
}

#let roll-of-honour(teams) = if teams.any(team => team.names != ()) {
  heading[The roll of honour]
  set text(size: 10.5pt)
  for team in teams.filter(team => team.names != ()) {
    block(above: 6mm, sticky: true, side-banner(team.side, team.name))
    muster(team.names, team.side)
  }
  block(above: 3mm, muster-key)
}

#let credits(report) = {
  set text(size: 9.5pt)
  heading[Credits]
  report.credits.map(par).join()
  block(sticky: true)[
    Set by Muster with Typst, in Libertinus Serif. The campaign's ledger is attached inside this PDF, so the
    book is also a backup, which Muster can open.
  ]
  align(center, text(size: 13pt)[#v(4mm) ☙ #caps[Finis] ❧])
}

#let appendices(report) = {
  heading[Every ruling]
  if report.rulings == () { align(center, none-yet[No ruling has been needed.]) }
  for ruling in report.rulings { par[#strong[Entry #ruling.entry.] #ruling.text] }
  heading[Every roll]
  if report.rolls == () { align(center, none-yet[No die has been rolled.]) + credits(report) } else {
    block(sticky: true, below: 3mm, text(size: 9.5pt, emph[Every die and every card drawn, by its number in the ledger. Rolls that were undone are struck through.]))
    let line(roll) = par[#strong(roll.numbers) #if roll.void { strike(roll.text) + [ void] } else { roll.text }]
    let rolls = {
      set par(justify: false, leading: 0.4em, spacing: 0.45em, hanging-indent: 3mm)
      text(size: 8pt, report.rolls.map(line).join())
    }
    if report.rolls.len() < 40 { rolls + credits(report) } else { columns(2, gutter: 6mm, rolls + credits(report)) }
  }
}

#let render(report) = {
  show: pamphlet.with(report, "Campaign book", size: 11pt, margin: margin)
  let paper = papers.at(report.paper)
  let leaf = if report.booklet { booklet-page(paper) } else { (..paper, margin: margin) }
  let width = leaf.width - leaf.margin.inside - leaf.margin.outside
  set page(..leaf)
  set par(justify: true, leading: 0.55em, spacing: 0.95em)
  show heading: set par(justify: false)
  show heading.where(level: 1): it => block(width: 100%, above: 11mm, below: 5mm, sticky: true, {
    align(center, text(size: 23pt, weight: "regular", display(it.body)))
    double-rule
  })
  show heading.where(level: 2): it => block(
    width: 100%, below: 2mm, stroke: (bottom: 0.6pt + ink), inset: (bottom: 1.5mm),
    text(size: 1em / 1.2, weight: "regular", display(it.body)),
  )
  show outline.entry.where(level: 1): set text(weight: "bold")
  show outline.entry.where(level: 1): set block(above: 0.9em)
  set outline.entry(fill: repeat(gap: 0.4em, text(weight: "regular", quiet[.])))
  pdf.attach(
    report.ledger.file_name, read(report.ledger.file, encoding: none),
    relationship: "source", mime-type: "application/jsonl", description: "The campaign's ledger",
  )

  page(footer: none, title-page(report, width))
  heading(outlined: false, bookmarked: true)[Contents]
  text(size: 10pt, outline(title: none, indent: 5mm))
  foreword(report.foreword, photos => gallery(photos, width))
  company(report)
  let named = report.atlas == none or report.years.len() * report.atlas.regions.len() <= most-names
  for (number, chapter) in report.years.enumerate() {
    year(chapter, report.atlas, report.sides, (width: width, height: leaf.height - leaf.margin.top - leaf.margin.bottom), named)
    let following = report.years.at(number + 1, default: (map: true))
    if report.chart != none and following.map != none { tailpiece(number) }
  }
  outcome(report, width)
  roll-of-honour(report.teams)
  appendices(report)
}
