// Draws a map. Shapes go through SVG, which Typst draws faster than polygons; names stay text.

#import "../theme.typ": *

#let river = rgb("#4f7f99")

#let path(data, style) = if data != none and data != "" { "<path d='" + data + "' " + style + "/>" }
#let paint(colour) = "'" + colour.to-hex() + "'"
#let pen(colour, width) = " stroke=" + paint(colour) + " stroke-width='" + str(width) + "' "
// Typst writes a true minus sign, which SVG does not read.
#let point(at) = at.map(n => str(calc.round(n, digits: 1)).replace("−", "-")).join(" ")

#let drawing(width, height, shapes, ..size) = pdf.artifact(image(
  bytes(
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + point((width, height))
      + "' fill='none' fill-rule='evenodd' stroke-linejoin='round'>" + shapes + "</svg>",
  ),
  format: "svg", ..size,
))

// The ground that a side holds. Its stripes are real lines, which every printer gets right.
// Over a club's own drawing it is `sheer`: a wash of the side's colour, which leaves a pencil line darker than its paper.
#let ground(side, outline, reach, gap, sheer: false) = if outline != none {
  let wash = paint(colours.at(side)) + " fill-opacity='" + (royalist: "0.1", parliament: "0.28").at(side) + "'"
  path(outline, "fill=" + if sheer { wash } else { paint(tints.at(side)) })
  if side == "royalist" {
    let stripes = range(0, int(2 * reach), step: gap).map(at => "M" + str(at) + " 0L0 " + str(at))
    let id = if sheer { "sheer" } else { "held" }
    "<clipPath id='" + id + "'>" + path(outline, "clip-rule='evenodd'") + "</clipPath>"
    let style = "clip-path='url(#" + id + ")'" + pen(colours.royalist.lighten(25%), gap / 9)
    path(stripes.join(), style + if sheer { "stroke-opacity='0.45'" })
  }
}

#let swatch(side) = box(baseline: 20%, stroke: 0.5pt + ink, drawing(
  60, 36, if side == none { "" } else { ground(side, "M0 0H60V36H0Z", 60, 14) }, width: 7mm,
))

#let arrow(attack, size) = {
  let ((x, y), (to-x, to-y)) = (attack.from, attack.to)
  let long = calc.max(calc.norm(to-x - x, to-y - y), 1)
  let (along, across) = ((to-x - x) / long, (to-y - y) / long)
  let at(ahead, aside) = point((x + ahead * along - aside * across, y + ahead * across + aside * along))
  let neck = calc.max(long - 1.3 * size, 0.3 * long)
  let half = ((0, 0.14 * size), (neck, 0.27 * size), (neck - 0.15 * size, 0.68 * size))
  let corners = half.map(((a, b)) => at(a, b)) + (at(long, 0),) + half.rev().map(((a, b)) => at(a, -b))
  let outline = "M" + corners.join(" ") + "Z"
  path(outline, pen(white, 0.3 * size))
  let colour = colours.at(attack.side)
  // An attack that was beaten off is hollow, and ends at a bar.
  if attack.failed {
    path(outline, "fill='#fff'" + pen(colour, 0.09 * size))
    path("M" + at(long, 0.7 * size) + " " + at(long, -0.7 * size), pen(ink, 0.22 * size))
  } else { path(outline, "fill=" + paint(colour) + pen(ink, 0.05 * size)) }
}

#let shapes(atlas, map, small) = {
  let outlines(test, traced: (false,)) = atlas.regions.zip(map.holders)
    .filter(((region, holder)) => region.traced in traced and test(region.id, holder))
    .map(((region, _)) => if small { region.rough_outline } else { region.outline })
    .join()
  let land = outlines((..) => true)
  let contested = outlines((id, _) => id in map.contested, traced: (false, true))
  let weight = if small { 4 } else { 1 }
  if not (atlas.diagram or small) {
    let coast = land + atlas.backdrop
    // With nothing said of what lies beyond, it may as well be land as sea.
    if atlas.backdrop != "" { path("M0 0H" + str(atlas.width) + "V" + str(atlas.height) + "H0Z", "fill=" + paint(sea.lighten(55%))) }
    path(coast, pen(sea.lighten(25%), 26)) + path(coast, pen(sea, 12))
    path(atlas.backdrop, "fill=" + paint(wash) + pen(faint.lighten(30%), 1))
  }
  if atlas.picture == none { path(atlas.borders.map(ends => "M" + ends.map(point).join(" ")).join(), pen(ink, 2.4 * weight)) }
  let grounds(traced) = for side in colours.keys() {
    let held = outlines((_, holder) => holder == side, traced: (traced,))
    ground(side, held, calc.max(atlas.width, atlas.height), if small { 44 } else { 14 }, sheer: traced)
  }
  // A binder takes nothing that is see-through, so there only the flags say who holds a region of a picture.
  if not map.at("opaque", default: false) { grounds(true) }
  path(land, "fill='#fff'") + grounds(false)
  if not small { path(atlas.rivers, pen(river, 2.8) + "stroke-linecap='round'") }
  path(land, pen(ink, 1.6 * weight))
  path(contested, if small { "fill=" + paint(ink) } else { pen(ink, 5.5) })
  if not small {
    for (centre, label) in atlas.regions {
      if calc.abs(centre.at(0) - label.x) > label.width / 2 or calc.abs(centre.at(1) - label.y) > label.height / 2 {
        path("M" + point(centre) + " " + point((label.x, label.y)), pen(ink, 1.5))
        path("M" + point(centre) + "h.1", "stroke-linecap='round'" + pen(ink, 8))
      }
    }
    let dots = atlas.towns.map(town => "M" + point(town.place) + "h.1").join()
    path(dots, "stroke-linecap='round'" + pen(white, 12)) + path(dots, "stroke-linecap='round'" + pen(ink, 8))
    for attack in map.attacks { arrow(attack, 1.1 * atlas.regions.first().label.text_size) }
  }
}

#let name-plate(region, unit) = {
  let (x, y, width, height, text_size) = region.label
  let style(words) = text(weight: "bold", if region.capital { underline(offset: 0.13em, words) } else { words })
  let name = fit(region.name, (width - 0.4 * text_size) * unit, (height - 0.4 * text_size) * unit, text_size * unit, style: style)
  place(dx: (x - width / 2) * unit, dy: (y - height / 2) * unit, block(
    width: width * unit, height: height * unit, inset: (x: 0.2 * text_size * unit),
    fill: white, stroke: 0.35pt + ink, radius: 0.15 * text_size * unit, align(center + horizon, name),
  ))
}

#let town-name(town, unit) = {
  let (x, y, width, height, text_size) = town.label
  place(dx: (x - width / 2) * unit, dy: (y - height / 2) * unit, block(width: width * unit, height: height * unit, {
    let name = text(size: text_size * unit, emph(town.name))
    align(horizon + if x > town.place.first() { left } else { right }, highlight(fill: white, radius: 0.2em, top-edge: "cap-height", bottom-edge: -0.1em, name))
  }))
}

// A plate can hide a small region, so it carries its holder's flag. A disc gives the region's value.
#let badges(region, holder, unit) = {
  let (x, y, width, height, text_size) = region.label
  let size = text_size * unit
  if holder != none {
    place(dx: x * unit - 0.47 * size, dy: (y - height / 2) * unit - 0.62 * size, block(flag(holder, height: 0.7 * size)))
  }
  if region.value != none {
    place(dx: (x + width / 2) * unit - 0.15 * size, dy: y * unit - 0.55 * size, circle(
      radius: 0.55 * size, inset: 0mm, fill: ink, align(center + horizon, text(size: 0.85 * size, fill: white, weight: "bold", str(region.value))),
    ))
  }
}

// As large as fits. A small map has no names, and shows the contested region in black.
#let draw-map(atlas, map, width, height, small: false) = {
  let unit = calc.min(width / atlas.width, height / atlas.height)
  let framed = atlas.picture != none or (atlas.backdrop != "" and not small)
  block(width: atlas.width * unit, height: atlas.height * unit, breakable: false, clip: framed, {
    set align(left + top)
    set par(leading: 0.3em, justify: false)
    if atlas.picture != none { place(pdf.artifact(image("../maps/" + atlas.picture + ".svg", width: atlas.width * unit))) }
    place(drawing(atlas.width, atlas.height, shapes(atlas, map, small), width: atlas.width * unit))
    if not small {
      // Their names would be specks on a map of half a page.
      for town in atlas.towns.filter(town => town.label.text_size * unit >= 4.6pt) { town-name(town, unit) }
      for region in atlas.regions { name-plate(region, unit) }
      for (region, holder) in atlas.regions.zip(map.holders) { badges(region, holder, unit) }
    }
    if framed { place(rect(width: 100%, height: 100%, stroke: 1.6pt + ink)) }
  })
}
