// The face and the back of one card.

#import "../theme.typ": *
#import "field.typ": terrain
#import "scene.typ": scene
#import "signs.typ": playing-card, timing-sign

#let card-size = (width: 63mm, height: 88mm)
// The white border forgives a crooked cut, and a printer that cannot line up both sides.
#let border = 3mm
#let inner = (width: 52mm, height: 77mm)
#let smallest-text = 7pt

#let framed(colour, body) = block(..card-size, inset: border, block(
  width: 100%, height: 100%, stroke: 1.1pt + colour, inset: 0.8mm,
  block(width: 100%, height: 100%, stroke: 0.35pt + colour, inset: 1.7mm, body),
))

#let colour-of(side) = if side == none { ink } else { colours.at(side) }

#let corners(card) = {
  if card.number != none {
    let number = if card.playing == none { card.number } else { playing-card(card.playing) }
    let number = text(size: 15pt, weight: "bold", fill: if card.detrimental { white } else { ink }, number)
    place(top + left, block(
      width: 10.5mm, height: 7.5mm, stroke: 0.7pt + ink, fill: if card.detrimental { ink } else { white },
      align(center + horizon, fit-line(number, 9mm)),
    ))
  }
  place(top + center, block(width: 28mm, height: 7.5mm, align(center + horizon, {
    fit(card.kind, 28mm, 7mm, 8.5pt, style: words => quiet(caps(words)))
  })))
  if card.side != none { place(top + right, flag(card.side, height: 7.5mm)) }
}

// The picture, with what the card adds or takes away in its corner.
#let plate(card, height) = block(width: inner.width, height: height, {
  place(block(fill: wash, clip: true, scene(card, inner.width, height)))
  place(rect(width: 100%, height: 100%, stroke: 0.6pt + ink))
  if card.mark != none {
    let harms = card.mark.starts-with("−")
    place(bottom + right, dx: 1.2mm, dy: 1.2mm, circle(
      radius: 5mm, inset: 0mm, stroke: 0.7pt + ink, fill: if harms { ink } else { white },
      align(center + horizon, fit-line(text(size: 15pt, weight: "bold", fill: if harms { white } else { ink }, card.mark), 7mm)),
    ))
  }
})

#let wording(card, size) = {
  set text(size: size)
  set par(leading: 0.42em, spacing: 0.7em)
  block(fit(card.title, inner.width, none, calc.min(1.25 * size, 14.5pt), style: strong))
  if card.timing != none {
    let colour = colour-of(card.side)
    let sign = if card.when != none { timing-sign(card.when, colour: colour) + h(0.35em) }
    block(text(size: calc.max(0.82 * size, smallest-text), fill: colour, sign + caps(card.timing)))
  }
  if card.text != none { block(above: 0.9em, fit(card.text, inner.width, none, size)) }
  for note in card.notes { block(fit(note, inner.width, none, calc.max(0.8 * size, smallest-text), style: emph)) }
}

// The picture takes the room that the words leave. It goes only when they have shrunk as far as they should.
#let face(card) = framed(colour-of(card.side), {
  corners(card)
  let room = inner.height - 13mm
  place(top + center, dy: 9.5mm, block(width: inner.width, height: room, context {
    let spare(size) = room - measure(wording(card, size), width: inner.width).height
    let tries = ((12.5pt, 34mm), (11pt, 28mm), (10pt, 20mm), (9pt, 15mm), (9pt, 0mm), (8pt, 0mm), (smallest-text, 0mm))
    let best = tries.find(((size, picture)) => spare(size) >= picture)
    if best == none {
      let name = if card.number == none { "" } else { card.number + " " } + card.title.replace("\u{200b}", "")
      panic("The card \"" + name + "\" has more text than fits at a readable size. Shorten it in the pack.")
    }
    let (size, picture) = best
    let height = spare(size) - 4mm
    let picture = if picture == 0mm { none } else if card.art != none { plate(card, calc.min(height, 40mm)) } else if card.drawing != none {
      terrain(card.drawing, calc.min(height, 50mm))
    }
    grid(rows: (auto, 1fr), columns: 100%, row-gutter: 2mm, align: center + horizon, picture, wording(card, size))
  }))
  let foot = dotted(if card.playing != none [No. #card.number], card.credit)
  if foot != none { place(bottom + center, text(size: 6pt, fit-line(quiet(foot), inner.width))) }
})

#let back(back, game, sides) = {
  let colour = colour-of(back.side)
  framed(colour, block(width: 100%, height: 100%, fill: wash, inset: 3mm, align(center + horizon, {
    set text(fill: colour)
    set par(leading: 0.4em, spacing: 5mm)
    block(text(size: 17pt)[☙ ❧])
    block(fit(back.title, 45mm, 20mm, 20pt, style: caps))
    if back.side == none { line(length: 20mm, stroke: 0.6pt + colour) } else {
      block(below: 2.5mm, flag(back.side, height: 12mm))
      block(fit(sides.at(back.side), 45mm, 7mm, 11pt, style: caps))
    }
    block(fit(game, 45mm, 14mm, 10.5pt, style: emph))
    block(text(size: 17pt)[☙ ❧])
  })))
}
