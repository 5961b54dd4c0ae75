// A map's title, on a scroll in a corner that no region reaches.

#import "../theme.typ": *

#let scroll = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 60' stroke='#1f1a17' stroke-width='.8' fill='#fffdf6' stroke-linejoin='round'>
  <path d='M8 6Q30 1 50 5T92 5V54Q70 59 50 55T8 55Z'/>
  <path d='M12 9.5Q30 5 50 8.5T88 9V51Q70 55 50 51.5T12 51Z' fill='none' stroke-width='.3'/>
  <g id='roll'><rect x='2' y='4' width='7' height='52' rx='3.5'/><ellipse cx='5.5' cy='6.5' rx='3.5' ry='2.5'/>
  <path d='M5.5 5.5q2 1 0 2M3.5 12v38M4.800 14v30' fill='none' stroke-width='.35'/></g>
  <use href='#roll' transform='rotate(180 50 30)'/></svg>"

// `unit` is the length of one of the atlas's units.
#let cartouche(corner, unit, name, when) = if corner != none {
  let (width, height, size) = (corner.width * unit, corner.height * unit, corner.text_size * unit)
  place(top + left, dx: corner.x * unit - width / 2, dy: corner.y * unit - height / 2, block(width: width, height: height, {
    set par(leading: 0.3em, justify: false)
    place(image(bytes(scroll), format: "svg", width: width))
    place(center + horizon, block(width: 0.72 * width, grid(
      columns: 100%, row-gutter: 0.4 * size, align: center,
      text(size: 0.5 * size, caps[A new and exact map of]),
      fit(name, 0.72 * width, 0.36 * height, size, style: words => text(fill: colours.royalist, display(words))),
      fit(when, 0.72 * width, 0.14 * height, 0.55 * size, style: emph),
    )))
  }))
}
