// Cards for a print service or a virtual table. Sizes come in pixels, at 300 to the inch.

#import "theme.typ": *
#import "parts/card.typ": back, card-size, face
#import "parts/tile.typ": tile, tile-back, tile-size

#let pixel = 1in / 300

#let render(report) = {
  set text(font: serif, fill: ink, lang: "en")
  let (across, down) = report.cell.map(side => side * pixel)
  let drawn(card, is-back) = {
    let body = if card.drawing == none { if is-back { back(card.back, report.game, report.sides) } else { face(card) } } else {
      if is-back { tile-back(card.back, report.game) } else { tile(card) }
    }
    let size = report.card_width * pixel / card-size.width
    block(width: across, height: down, place(center + horizon, scale(size * 100%, block(..card-size, align(horizon, body)))))
  }
  for sheet in report.sheets {
    page(width: sheet.columns * across, height: sheet.rows * down, margin: 0mm, fill: white, {
      for (slot, card) in sheet.cards.enumerate() {
        let (x, y) = (calc.rem(slot, sheet.columns) * across, calc.quo(slot, sheet.columns) * down)
        place(dx: x, dy: y, drawn(report.cards.at(card), sheet.is_back))
      }
    })
  }
}
