// The face and the back of one card.

#import "../theme.typ": *
#import "field.typ": terrain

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
    let number = text(size: 15pt, weight: "bold", fill: if card.detrimental { white } else { ink }, card.number)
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

#let medallion(card) = {
  let colour = colour-of(card.side)
  let mark = if card.mark == none { text(size: 25pt)[❧] } else { text(size: 25pt, card.mark) }
  circle(radius: 9.6mm, inset: 0mm, stroke: 0.8pt + colour, fill: wash, align(center + horizon, circle(
    radius: 8.7mm, inset: 0mm, stroke: (paint: colour, thickness: 0.6pt, dash: "dotted"),
    align(center + horizon, fit-line(text(fill: colour, mark), 12mm)),
  )))
}

#let wording(card, size, ornament) = {
  set text(size: size)
  set par(leading: 0.42em, spacing: 0.8em)
  if ornament { block(below: 0.95em, medallion(card)) }
  if card.drawing != none { block(below: 3mm, stroke: hairline, terrain(card.drawing, 50mm)) }
  block(fit(card.title, inner.width, none, calc.min(1.3 * size, 14.5pt), style: strong))
  if card.timing != none {
    block(text(size: calc.max(0.82 * size, smallest-text), fill: colour-of(card.side), caps(card.timing)))
  }
  if card.text != none { block(above: 1.1em, fit(card.text, inner.width, none, size)) }
  for note in card.notes { block(fit(note, inner.width, none, calc.max(0.8 * size, smallest-text), style: emph)) }
}

// The text shrinks a little, then the ornament goes, and then the text shrinks as far as it may.
#let face(card) = framed(colour-of(card.side), {
  corners(card)
  let room = inner.height - 13mm
  place(top + center, dy: 9.5mm, block(width: inner.width, align(center, context {
    let tries = (13pt, 11.5pt, 10pt).map(size => (size, card.drawing == none))
    tries += (11pt, 10pt, 9pt, 8pt, smallest-text).map(size => (size, false))
    let best = tries.find(try => measure(wording(card, ..try), width: inner.width).height <= room)
    if best == none {
      let name = if card.number == none { "" } else { card.number + " " } + card.title.replace("\u{200b}", "")
      panic("The card \"" + name + "\" has more text than fits at a readable size. Shorten it in the pack.")
    }
    wording(card, ..best)
  })))
  if card.credit != none { place(bottom + center, text(size: 6pt, quiet(card.credit))) }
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
