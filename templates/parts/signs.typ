// Drawings, and the small signs that tell a card's timing at a glance.

#import "../theme.typ": *

#let art(name, ..size) = box(pdf.artifact(image("../art/" + name + ".svg", ..size)))

// An arrow before the battle, a bar for the whole of it, a star for once, a ring for the year.
#let timing-sign(when, colour: ink) = box(width: 1.1em, height: 0.8em, baseline: 0.08em, {
  let shape(..corners) = polygon(fill: colour, ..corners.pos().map(((x, y)) => (x * 1%, y * 1%)))
  if when == "before" { shape((0, 30), (50, 30), (50, 0), (100, 50), (50, 100), (50, 70), (0, 70)) }
  if when == "entire" { shape((0, 0), (16, 0), (16, 34), (84, 34), (84, 0), (100, 0), (100, 100), (84, 100), (84, 66), (16, 66), (16, 100), (0, 100)) }
  if when == "once" { shape((50, -10), (61, 36), (96, 50), (61, 64), (50, 110), (39, 64), (4, 50), (39, 36)) }
  if when == "year" { align(center, circle(radius: 0.36em, stroke: 0.16em + colour)) }
  if when == "negate" { shape((14, 12), (24, 0), (50, 36), (76, 0), (86, 12), (60, 50), (86, 88), (76, 100), (50, 64), (24, 100), (14, 88), (40, 50)) }
})

// "Q♥", from a font that has the suits.
#let playing-card(name) = {
  let suit = name.clusters().last()
  box[#name.trim(suit)#text(font: mono, suit)]
}
