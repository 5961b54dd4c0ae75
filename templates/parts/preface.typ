// What the players put at the front of the book.

#import "../theme.typ": *

#let cover-picture(photo, width, height) = {
  let height = calc.min(height, width * photo.height / photo.width)
  block(stroke: 0.8pt + ink, image("../" + photo.file, height: height, alt: if photo.caption == none { "A photograph from the table" } else { photo.caption }))
  if photo.caption != none { block(above: 2mm, fit(photo.caption, width, 9mm, 10pt, style: emph)) }
}

// `gallery` sets a note's photographs.
#let foreword(notes, gallery) = if notes != () {
  pagebreak(weak: true)
  heading[Foreword]
  for note in notes {
    if note.text != none { note.text.split(regex("\n\\s*\n")).map(words => as-written(words, style: par)).join() }
    if note.text != none and note.by != none { align(right, emph(note.by)) }
    gallery(note.photos)
  }
}
