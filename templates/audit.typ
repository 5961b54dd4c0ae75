// The audit report: the answer first, then what was rolled and ruled, and what that does and does not prove.

#import "theme.typ": *

#let items(title, items) = if items != () {
  section(title, above: 5mm)
  for item in items { par[#strong(item.title). #item.text] }
}

#let sum(sum) = block(breakable: false, above: 3.5mm, {
  set par(spacing: 0.55em)
  par(strong(sum.title + ":"))
  pad(left: 1.6em, sum.terms.map(par).join())
})

#let throw(throw) = {
  block(above: 1.4em, below: 1.5mm, sticky: true)[
    #strong(throw.title) #if throw.void { caps[voided] } #h(1mm) #text(size: 0.88em, quiet(throw.entry))
  ]
  set par(spacing: 0.6em)
  throw.faces.map(par).join()
  if throw.outcome_in_brief != "" { block(grid(columns: (1.6em, 1fr), [☞], quiet(throw.outcome_in_brief))) }
  for sum in throw.sums { par[#emph(sum.title + ":") #sum.terms.join(" ")] }
  for part in throw.seal { par(spacing: 1.2mm, text(size: 0.8em)[#part.title #typed(part.text)]) }
}

#let render(report) = {
  // A whole campaign is for looking things up in; a few rolls are for reading across a table.
  let long = report.throws.len() > 24
  show: pamphlet.with(report, "Audit", size: if long { 9.5pt } else { 10.5pt }, margin: (x: 16mm, top: 13mm, bottom: 17mm))
  let volume = report.at("volume", default: none)
  masthead([Audit of the dice], report.subject, dotted(report.summary, if volume != none [Volume #volume.number of #volume.of]))
  double-rule
  block(width: 100%, inset: 3mm, stroke: if report.consistent { hairline } else { 2pt + ink }, {
    par(text(size: 1.25em, strong(report.answer.first())))
    par(report.answer.slice(1).join(" "))
  })
  report.sums.map(sum).join()
  items([Worth a second look], report.flags)
  block(width: 100%, above: 5mm, inset: 3mm, fill: wash, {
    set text(size: 0.88em)
    set par(spacing: 0.6em)
    block(strong(caps[What is proved, and what is not]))
    report.proof.map(par).join()
  })
  items([Rulings], report.rulings)
  items([The rules], report.rules)
  if report.throws != () or volume == none { section(above: 5mm)[The rolls] }
  if report.throws == () { if volume == none { none-yet[No die has been rolled.] } } else {
    let throws = report.throws.map(throw).join()
    if long { text(size: 8.5pt, columns(2, gutter: 6mm, throws)) } else { throws }
  }
}
