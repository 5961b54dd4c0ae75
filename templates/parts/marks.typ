// The marks for battles on a map. The sides differ in shape as well as in colour.

#import "../theme.typ": *

// `side` won. With none, it was drawn, or is still `open`.
#let battle-mark(number, side, size, open: false) = box(
  width: calc.max(1.25, 0.5 * str(number).len() + 0.25) * size, height: 1.25 * size, baseline: 0.25 * size,
  radius: if side == "royalist" { size } else if side == none { 0.3 * size } else { 0mm },
  fill: if side == none { white } else { colours.at(side) },
  stroke: if side == none { (paint: ink, thickness: 0.07 * size, dash: if open { "densely-dotted" }) } else { 0.07 * size + white },
  align(center + horizon, text(size: 0.85 * size, weight: "bold", fill: if side == none { ink } else { white }, str(number))),
)

// Beneath each region's name its battles, and above it who held it before.
#let marks(atlas, map, unit) = {
  for field in map.fields {
    let (x, y, height, text_size) = atlas.regions.at(field.region).label
    let size = 0.8 * text_size * unit
    let earlier = if field.earlier > 0 { (battle-mark("+" + str(field.earlier), none, size),) }
    let row = earlier + field.marks.map(mark => battle-mark(mark.number, mark.side, size, open: mark.open))
    place(top + left, dx: x * unit - 5 * size, dy: (y + height / 2) * unit - 0.15 * size, block(
      width: 10 * size, align(center, stack(dir: ltr, spacing: 0.08 * size, ..row)),
    ))
  }
  for change in map.changed.filter(change => change.from != none) {
    let (x, y, height, text_size) = atlas.regions.at(change.region).label
    let size = text_size * unit
    place(top + left, dx: x * unit - 1.6 * size, dy: (y - height / 2) * unit - 0.62 * size, block(width: 0.95 * size, height: 0.7 * size, {
      place(flag(change.from, height: 0.7 * size))
      place(line(start: (-15%, 115%), end: (115%, -15%), stroke: 0.24 * size + white))
      place(line(start: (-15%, 115%), end: (115%, -15%), stroke: 0.12 * size + ink))
    }))
  }
}

#let marks-key(map, sides) = if map.fields != () {
  let all = map.fields.map(field => field.marks).flatten()
  let kinds = (("royalist", false, sides.royalist + " won"), ("parliament", false, sides.parliament + " won"), (none, false, "Drawn"), (none, true, "To be fought"))
  let shown = kinds.map(((side, open, words)) => (all.find(mark => mark.side == side and mark.open == open), words)).filter(((mark, _)) => mark != none)
  [Battles, by number: ]
  shown.map(((mark, words)) => [#battle-mark(mark.number, mark.side, 7pt, open: mark.open)~#words.]).join[ ]
  if map.changed.any(change => change.from != none) [ A flag struck through is that of the side which lost the region.]
}
