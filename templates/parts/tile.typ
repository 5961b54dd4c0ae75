// The face and the back of a terrain card.

#import "../theme.typ": *
#import "field.typ": terrain

#let border = 3mm
// Terrain is square, as it stands for a sector and gets turned.
#let tile-size = (width: 63mm, height: 63mm)

#let tile(card) = block(..tile-size, inset: border, block(width: 100%, height: 100%, stroke: 1.1pt + ink, {
  place(top + center, terrain(card.drawing, 48mm))
  place(bottom + center, dy: -1.5mm, block(width: 54mm, align(center, {
    set par(leading: 0.35em, spacing: 0.4em)
    block(fit(card.title, 54mm, 5mm, 12pt, style: strong))
    if card.notes != () { block(fit(card.notes.join(" "), 54mm, 5mm, 7.5pt, style: emph)) }
  })))
}))

#let tile-back(back, game) = block(..tile-size, inset: border, block(
  width: 100%, height: 100%, stroke: 1.1pt + ink, fill: wash, inset: 3mm,
  align(center + horizon, block(text(size: 20pt, caps(back.title))) + block(fit(game, 45mm, 14mm, 10.5pt, style: emph))),
))
