// The campaign book. Its pages are made in `book/`.

#import "theme.typ": *
#import "book/whole.typ": book

#let margin = (inside: 26mm, outside: 18mm, top: 20mm, bottom: 22mm)
// A booklet's pages are shrunk to half a sheet, so they start smaller and keep their lettering readable.
#let booklet-page(paper) = (width: 0.6 * paper.height, height: 1.2 * paper.width, margin: (inside: 17mm, outside: 14mm, top: 15mm, bottom: 19mm))

#let render(report) = {
  let (paper, has-ledger) = (papers.at(report.paper), report.volume == none or report.volume.number == 1)
  let holder = if has-ledger { "this PDF, so it" } else { "the first volume's PDF, so that" }
  let colophon = "The campaign's ledger is attached inside " + holder + " is also a backup, which Muster can open."
  book(report, if report.booklet { booklet-page(paper) } else { (..paper, margin: margin) }, colophon)
  if has-ledger {
    pdf.attach(
      report.ledger.file_name, read(report.ledger.file, encoding: none),
      relationship: "source", mime-type: "application/jsonl", description: "The campaign's ledger",
    )
  }
}
