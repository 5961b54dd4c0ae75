// One battle, as pieces of the book: a headline, a picture that leads, a panel of the forces, the field and the story.

#import "../theme.typ": *
#import "../parts/account.typ": order-of-battle, photograph, shape
#import "../parts/field.typ": table-plan
#import "pages.typ": fixed, piece, tall, together
#import "prose.typ": caption, gallery, gutter, length, paragraph, photo-row, prose, room-for-caption, sharp, told

// No more of a story than this stands beside the panel.
#let short-story = 460

#let headline(battle, size) = {
  set par(justify: false)
  text(size: size, heading(level: 2)[#text(fill: colours.royalist)[#battle.number.] #battle.title])
  if battle.circumstances != () { block(above: 2mm, text(size: 10pt, emph(dotted(..battle.circumstances)))) }
}

#let verdict(battle) = par(justify: false)[#strong(battle.verdict) #battle.details #quiet(emph(battle.not_fought))]

// The forces, and at its foot what the day was like.
#let panel(battle, size, height: auto) = block(width: 100%, height: height, fill: wash, inset: 2.5mm, stroke: (top: 1.2pt + ink), {
  order-of-battle(battle, size)
  if battle.conditions != none or battle.table_rolls != () {
    if height != auto { v(1fr) }
    let rolled = battle.table_rolls.map(row => [#emph(row.heading): #row.text]).join[ ]
    block(above: 3mm, width: 100%, stroke: (top: hairline), inset: (top: 2mm), text(size: size - 0.5pt, {
      par(justify: false, leading: 0.4em)[#battle.conditions #rolled]
    }))
  }
})

#let plan-caption = 4.5mm
#let plan(table, width, height) = figure(
  alt: "The field: " + table.sectors.map(sector => sector.name).join(", "), table-plan(table, width, height - plan-caption),
)

// Words and then a picture, beside the panel. The picture is from `least` to `most` high.
#let beside(words, side, picture, least, most, (left, right)) = {
  let (above, side-height) = (if words == none { 0mm } else { tall(words, left) + 4mm }, tall(side(auto), right))
  piece(calc.max(above + calc.min(least, most), side-height), most: above + most, gap: 4mm, height => grid(
    columns: (left, right), column-gutter: gutter, stack(block(width: 100%, height: above, words), picture(calc.min(height - above, most))), side(height),
  ))
}

#let battle-pieces(battle, room) = {
  let (width, table) = (room.width, battle.table)
  let (left, right) = (0.57 * width - gutter, 0.43 * width)
  let rulings = battle.rulings.map(ruling => ("Ruling, entry " + str(ruling.entry) + ". " + ruling.text, "aside"))
  let story = (if battle.story != none { ((battle.story, "body"),) } + battle.notes.map(told).sum(default: ()) + rulings)
  let photos = battle.notes.map(note => note.photos).sum(default: ())
  let lead = if photos != () and photos.first().file != none { photos.remove(0) }
  let is-upright = lead != none and shape(lead) < 1.2 and battle.units != ()
  let is-short = length(story) <= short-story
  let words = verdict(battle) + if is-short { story.map(paragraph).join() }

  let forces = if is-upright {
    let field = if table != none { block(above: 4mm, plan(table, right, 60mm)) }
    let under = room-for-caption((lead,), left)
    let picture(height) = align(center, photograph(lead, height - under) + caption((lead,), left))
    let most = calc.min(left / shape(lead), 125mm, sharp(lead, room))
    (beside(words, _ => panel(battle, 9.5pt) + field, picture, 62mm + under, most + under, (left, right)),)
  } else if table != none {
    let most = calc.min(left * table.depth / table.width, 68mm) + plan-caption
    let field(words) = beside(words, height => panel(battle, 10pt, height: height), height => plan(table, left, height), 46mm, most, (left, right))
    // Beside many words, the panel would be half empty.
    if is-short and story != () { (fixed(words, width, gap: 4mm, sticks: "if it can"), field(none)) } else { (field(words),) }
  } else {
    (fixed(words, width, gap: 4mm), fixed(panel(battle, 10.5pt), width, gap: 4mm))
  }
  let is-told = battle.named or battle.notes != ()
  let title = str(battle.number) + ". " + battle.title
  together((
    fixed(headline(battle, if is-told { 22pt } else { 16pt }), width, gap: 9mm, sticks: true, entry: (2, title)),
    ..if lead != none and not is-upright { (photo-row((lead,), 45mm, 130mm, room, sticks: "if it can"),) },
    ..forces,
    ..if not is-short { prose(story, battle.number, width) },
    ..gallery(photos, room),
  ), title, room)
}

#let rolled-for(battles, width, sides) = battles.chunks(30).map(battles => fixed(block(width: 100%, fill: wash, inset: 3mm, {
  set text(size: 10pt)
  set par(justify: false)
  block(below: 2.5mm, caps(strong[Rolled for, without a battle]))
  let holder(side) = if side == none { none-yet[still to roll] } else { box(figure(alt: "won by " + sides.at(side), flag(side))) }
  grid(columns: (1fr,) * 3, row-gutter: 2mm, ..battles.map(battle => [#battle.number. #battle.region #holder(battle.side)]))
}), width, gap: 8mm))

// A chapter's battles in the order of their numbers.
#let battles(chapter, room, sides) = {
  let rolled = ()
  for battle in (chapter.battles + chapter.rolled_for).sorted(key: battle => battle.number) {
    if "title" not in battle { rolled.push(battle) } else {
      rolled-for(rolled, room.width, sides) + battle-pieces(battle, room)
      rolled = ()
    }
  }
  rolled-for(rolled, room.width, sides)
}
