// Headings, running text and photographs, as pieces of the book.

#import "../theme.typ": *
#import "../parts/account.typ": photograph, shape
#import "../parts/direction.typ": as-written, direction
#import "pages.typ": fixed, piece, tall

#let gutter = 6mm
#let column(width) = (width - gutter) / 2

#let chapter(title, width, opens: "anywhere") = fixed(
  text(size: if opens == "page" { 25pt } else { 20pt }, heading(title)), width, gap: 10mm, sticks: true, opens: opens, entry: (1, title),
)

// Each paragraph is its words and its style.
#let styles = (
  body: it => it, title: it => caps(strong(it)), by: it => h(1fr) + quiet(emph[— #it]), aside: it => text(size: 0.9em, it),
)
#let paragraph((words, style)) = {
  let body = as-written(words, style: it => par(styles.at(style)(it)))
  if style == "title" { block(width: 100%, sticky: true, body) } else { body }
}

#let told(note) = if note.text == none { () } else {
  let words = note.text.split("\n").map(str.trim).join("\n").split("\n\n").map(str.trim).filter(words => words != "")
  (
    if note.title != none { ((note.title, "title"),) } + words.map(words => (words, "body"))
      + if note.by != none and note.title == none { ((note.by, "by"),) }
  )
}

#let length(paragraphs) = paragraphs.map(((words, _)) => words.len() + 40 * (1 + words.matches("\n").len())).sum(default: 0)

// A page may end at any sentence, or within one that is very long.
#let passages(words) = {
  let ended(words, mark) = {
    let parts = words.split(mark)
    parts.slice(0, -1).map(part => part + mark) + (parts.last(),)
  }
  let parts = ended(words, "\n").map(line => ended(line, ". ")).flatten()
  let parts = parts.map(part => if part.len() > 700 { ended(part, " ").chunks(60).map(array.join) } else { part }).flatten()
  let parts = parts.map(part => if part.len() > 1400 { part.clusters().chunks(260).map(array.join) } else { part }).flatten()
  let (passages, lines) = (("",), 0)
  for part in parts.filter(part => part != "") {
    if passages.last().len() > 260 or lines > 8 {
      passages.push("")
      lines = 0
    }
    passages.last() += part
    lines += int(part.ends-with("\n"))
  }
  passages
}

#let slack(paragraphs) = text.size * if paragraphs.any(((_, style)) => style == "title") { 2.6 } else { 1.25 }

// Two columns of one height.
#let in-columns(passages, width) = {
  let paragraphs = ()
  for (words, style, is-first) in passages {
    if is-first or paragraphs == () { paragraphs.push((words, style)) } else { paragraphs.last().first() += words }
  }
  let set-out(paragraphs) = text(costs: (widow: 0%, orphan: 0%), paragraphs.map(((words, style)) => paragraph((words.trim(), style))).join())
  let body = set-out(paragraphs)
  // A title at the foot of the first column goes over to the second.
  let height = tall(body, column(width)) / 2 + slack(paragraphs)
  // Two accounts of much the same length have a column each.
  let titles = range(1, paragraphs.len()).filter(at => paragraphs.at(at).last() == "title")
  let halves = if titles.len() == 1 { (paragraphs.slice(0, titles.first()), paragraphs.slice(titles.first())).map(set-out) }
  if halves != none and halves.all(half => tall(half, column(width)) <= height) {
    return (height, grid(columns: (column(width),) * 2, column-gutter: gutter, ..halves))
  }
  (height, text(dir: direction(paragraphs.first().first()), block(height: height, columns(2, gutter: gutter, text(dir: ltr, body)))))
}

// `name` tells it from any other text that may come next to it.
#let prose(paragraphs, name, width) = {
  if paragraphs == () { return () }
  if length(paragraphs) < 520 { return (fixed(paragraphs.map(paragraph).join(), width, gap: 4mm),) }
  let run = (name: name, slack: slack(paragraphs), join: (passages, ..) => in-columns(passages, width))
  for (nth, (words, style)) in paragraphs.enumerate() {
    let (parts, is-signed) = (passages(words), paragraphs.at(nth + 1, default: (none,)).last() == "by")
    for (at, passage) in parts.enumerate() {
      let height = tall(paragraph((passage.trim(), style)), column(width)) + (if at == 0 { par.spacing } else { par.leading }).to-absolute()
      (piece(height / 2, (passage, style, at == 0), gap: 4mm, run: run, sticks: style == "title" or is-signed and at + 1 == parts.len()),)
    }
  }
}

// Short lines, down one column and then the other. `line` is given an item, and the pages of the contents' entries.
#let listed(items, line, name, width, spacing, at-a-time: 1) = {
  let set-out(items, page-of) = stack(spacing: spacing, ..items.map(item => line(item, page-of)))
  let heights = items.chunks(at-a-time).map(items => (items, tall(set-out(items, none), column(width)) + spacing))
  let join(parts, _, page-of) = {
    let (whole, left, first) = (parts.map(array.last).sum(), 0pt, 0)
    while first < parts.len() and (first == 0 or 2 * left + parts.at(first).last() <= whole + 0.1pt) {
      left += parts.at(first).last()
      first += 1
    }
    let half(parts) = stack(spacing: spacing, ..parts.map(part => set-out(part.first(), page-of)))
    (calc.max(left, whole - left), grid(columns: (column(width),) * 2, column-gutter: gutter, half(parts.slice(0, first)), half(parts.slice(first))))
  }
  let run = (name: name, slack: calc.max(0pt, ..heights.map(array.last)) / 2, join: join)
  heights.map(part => piece(part.last() / 2, part, gap: 4mm, run: run))
}

// The tallest that a photograph may be. For a binder, that keeps 300 of its pixels to the inch.
#let sharp(photo, room) = if photo.file == none { 32mm } else if room.is-for-binder { photo.height / 300 * 1in } else { room.height }

// One for a whole row.
#let caption(row, width) = if row.any(photo => photo.caption != none) {
  let places = ((none,), ("Left", "Right"), ("Left", "Middle", "Right")).at(row.len() - 1)
  let words((photo, place)) = if photo.caption != none [#if place != none { caps(place) + [. ] }#as-written(photo.caption, style: emph)]
  block(width: width, above: 2mm, {
    set par(justify: false, leading: 0.4em)
    align(center, text(size: 9.5pt, row.zip(places).map(words).filter(it => it != none).join(h(3mm, weak: true) + [ ])))
  })
}

#let room-for-caption(row, width) = if caption(row, width) == none { 0mm } else { measure(caption(row, width)).height + 2mm }

// The photographs of a row have one height, between `least` and `most`.
#let photo-row(row, least, most, room, ..traits) = {
  let across = (room.width - 3mm * (row.len() - 1)) / row.map(shape).sum()
  let most = calc.min(across, most, ..row.map(photo => sharp(photo, room)))
  let (least, under) = (calc.min(most, calc.max(least, if most == across { 0.7 * most } else { 0mm })), room-for-caption(row, room.width))
  piece(least + under, most: most + under, gap: 4mm, ..traits, height => align(center, {
    grid(columns: row.len(), column-gutter: 3mm, ..row.map(photo => photograph(photo, height - under)))
    caption(row, room.width)
  }))
}

// A row takes up to three, until that would make them small.
#let gallery(photos, room) = {
  let height(row) = (room.width - 3mm * (row.len() - 1)) / row.map(shape).sum()
  let rows = ()
  for photo in photos {
    if rows == () or rows.last().len() == 3 or height(rows.last() + (photo,)) < 45mm { rows.push(()) }
    rows.last().push(photo)
  }
  rows.map(row => photo-row(row, 42mm, 125mm, room))
}

#let notes(notes, name, room) = notes.enumerate().map(((at, note)) => prose(told(note), (name, at), room.width) + gallery(note.photos, room)).sum(default: ())
