// A card's picture: a club's own, or a small landscape with Muster's drawings in it.

#import "../theme.typ": *

// Day, clouds, dawn, rain, night and birds.
#let skies = ("#e3ecef", "#dfe5e6", "#f6e6c8", "#cfd5d8", "#aab4c4", "#ecefe6")
#let grounds = ("#e4e6c6", "#eee3bd", "#dbe3c8", "#e9dcc4")

#let line(data, style) = "<path d='" + data + "' " + style + "/>"
#let at(x, y, shapes, size: 1) = "<g transform='translate(" + str(x) + " " + str(y) + ") scale(" + str(size) + ")'>" + shapes + "</g>"

#let cloud = line("M-16 5a6 6 0 0 1 3-11 9 9 0 0 1 17-2 7 7 0 0 1 11 6 4 4 0 0 1 0 7Z", "fill='#fff'")
#let sun = "<circle r='8' fill='#fbf1c7'/>" + line("M0-11v-5M8-8l3-3M11 0h5M8 8l3 3M0 11v5M-8 8l-3 3M-11 0h-5M-8-8l-3-3", "")
#let bird = line("M-5 0q3-4 5 1 2-5 5-1", "")
#let star = line("M-2 0h4M0-2v4", "stroke='#fff'")
#let heavens = (
  at(24, 20, sun),
  at(26, 18, cloud) + at(132, 26, cloud, size: 0.8),
  at(128, 48, sun, size: 1.7),
  at(24, 14, cloud) + at(134, 12, cloud) + line(range(7).map(n => "M" + str(12 + 5 * n) + " 24l-4 12M" + str(120 + 5 * n) + " 22l-4 12").join(), ""),
  at(134, 18, line("M0-9a9 9 0 1 0 8 13 8 8 0 0 1-8-13Z", "fill='#fff'")) + ((14, 12), (34, 24), (50, 8), (108, 10), (148, 36), (20, 36)).map(((x, y)) => at(x, y, star)).join(),
  ((18, 22), (30, 13), (38, 26), (130, 14), (142, 22)).map(((x, y)) => at(x, y, bird)).join(),
)

#let tree = line("M0 0v-8", "") + line("M0-7c-9 1-10-8-4-10-1-8 10-8 9 0 6 3 3 11-5 10Z", "fill='#b9c7a0'")
#let fir = line("M0 0v-4", "") + line("M-6-4l6-18 6 18Z", "fill='#9fb394'")
#let house = line("M-7 0v-7h14v7Z", "fill='#fff'") + line("M-9-7l3-6h12l3 6Z", "fill='#c9ab8c'")
#let church = line("M-9 0v-8h12v-9h7v17Z", "fill='#fff'") + line("M2-17l4.5-12 4.5 12ZM-10-8l2-4h11v4Z", "fill='#a9a9a9'")
#let mill = line("M-5 0l2-16h6l2 16Z", "fill='#fff'") + line("M-9-25l18 18M9-25l-18 18", "stroke-width='1.8'")
#let horizons = (
  line("M0 62Q22 34 52 56T110 54 156 46V70H0Z", "fill='#cdd6b8'"),
  ((8, tree), (22, tree), (36, fir), (120, fir), (134, tree), (148, tree)).map(((x, it)) => at(x, 65, it)).join(),
  at(12, 65, house) + at(32, 65, church) + at(138, 65, house) + at(150, 65, tree),
  line("M0 58l16-22 12 13 12-17 22 30 50 2 18-28 12 14 14-10V70H0Z", "fill='#c3c7cc'"),
  line("M96 66q34-26 60-10V70H96Z", "fill='#cdd6b8'") + at(136, 53, mill) + at(14, 65, fir) + at(26, 65, fir),
)

// It is 156 by 120, and a low panel loses the top and the foot.
#let landscape(scene) = bytes({
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 156 120' fill='none' stroke='#5f574f' stroke-width='.7' stroke-linecap='round' stroke-linejoin='round'>"
  line("M0 0H156V120H0Z", "stroke='none' fill='" + skies.at(scene.sky) + "'") + heavens.at(scene.sky)
  if scene.is_at_sea {
    line("M-1 64H157V121H-1Z", "fill='#c5d6dc'") + line(range(18).map(n => "M" + str(calc.rem(37 * n, 150)) + " " + str(70 + 3 * n) + "q3-3 6 0t6 0").join(), "")
  } else {
    horizons.at(scene.horizon) + line("M-1 65q40-3 79 0t79-1V121H-1Z", "fill='" + grounds.at(scene.ground) + "'")
    line(range(12).map(n => "M" + str(calc.rem(53 * n + 17 * scene.ground, 150)) + " " + str(76 + 4 * n) + "l-1-3m3 3v-4m2 4l1-3").join(), "")
  }
  "</svg>"
})

#let scene(card, width, height) = block(width: width, height: height, if card.scene == none {
  image("../panels/" + card.art + ".svg", width: width, height: height, fit: "cover")
} else {
  let scene = card.scene
  let facing(body) = if scene.is_mirrored { scale(x: -100%, body) } else { body }
  place(facing(image(landscape(scene), format: "svg", width: width, height: height, fit: "cover")))
  // Each stands with its middle at `across` and its feet at `down`, as shares of the panel.
  for (art, across, down, size) in scene.figures {
    let (high, across) = (size * height, if scene.is_mirrored { 1 - across } else { across })
    place(dx: across * width - 0.75 * high, dy: down * height - high, facing(image("../art/" + art + ".svg", height: high)))
  }
})
