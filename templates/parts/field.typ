// The table, drawn to scale with its terrain.

#import "../theme.typ": *

// The notch marks the top of the terrain card.
#let terrain(drawing, size, facing: 1) = rotate((facing - 1) * 90deg, block(width: size, height: size, {
  place(pdf.artifact(image("../terrain/" + drawing + ".svg", width: size, height: size)))
  place(polygon(fill: ink, (47%, 4.5%), (50%, 0.5%), (53%, 4.5%)))
}))

#let table-plan(table, width, height) = {
  let rows = calc.ceil(table.sectors.len() / table.columns)
  let unit = calc.min(width / table.width, height / table.depth)
  let (across, down) = (table.width * unit / table.columns, table.depth * unit / rows)
  let size = calc.min(8.5pt, across / 8.2)
  let sector(sector) = block(width: across, height: down, {
    // The drawing stays clear of the name beneath it.
    let side = calc.min(across, down - 1.6 * size)
    place(top + center, terrain(sector.drawing, side, facing: sector.facing))
    place(top + left, dx: 0.8mm, dy: 0.9mm, text(size: size, weight: "bold", sector.label))
    place(bottom + center, dy: -1.3mm, fit(sector.name, across - 2mm, 1.9 * size, size, style: emph))
  })
  block(width: table.width * unit, breakable: false, {
    set par(leading: 0.25em, justify: false)
    block(stroke: 1.1pt + ink, below: 1.5mm, grid(
      columns: table.columns, stroke: (paint: faint, thickness: 0.4pt, dash: "dashed"),
      ..table.sectors.map(sector),
    ))
    align(center, text(size: size, quiet(table.caption)))
  })
}
