// The audit report: what was rolled and ruled, and what that does and does not prove.

#import "theme.typ": *

#let items(title, items) = if items != () {
  section(title, above: 5mm)
  for item in items { par[#strong(item.title). #item.text] }
}

#let throw(throw) = {
  block(above: 1.4em, below: 1.5mm, sticky: true)[
    #strong(throw.title) #if throw.void { caps[voided] } #h(1mm) #text(size: 0.88em, quiet(throw.entry))
  ]
  set par(spacing: 0.6em)
  throw.faces.map(par).join()
  if throw.outcome != "" { block(grid(columns: (1.6em, 1fr), [☞], quiet(throw.outcome))) }
  for part in throw.seal { par(spacing: 1.2mm, text(size: 0.8em)[#part.title #typed(part.text)]) }
}

#let render(report) = {
  // A whole campaign is for looking things up in; a few rolls are for reading across a table.
  let long = report.throws.len() > 24
  show: pamphlet.with(report, "Audit", size: if long { 9.5pt } else { 10.5pt }, margin: (x: 16mm, top: 13mm, bottom: 17mm))
  masthead([Audit of the dice], report.subject, report.summary)
  double-rule
  block(width: 100%, inset: 3mm, fill: wash, stroke: if not report.consistent { 2pt + ink }, {
    block(strong(caps[What is proved, and what is not]))
    report.proof.map(par).join()
  })
  items([Worth a second look], report.flags)
  items([Rulings], report.rulings)
  items([The rules], report.rules)
  section(above: 5mm)[The rolls]
  if report.throws == () { none-yet[No die has been rolled.] } else {
    let throws = report.throws.map(throw).join()
    if long { text(size: 8.5pt, columns(2, gutter: 6mm, throws)) } else { throws }
  }
}
