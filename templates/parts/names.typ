// Named commanders and regiments: on a setup sheet, and with their service records.

#import "../theme.typ": *
#import "signs.typ": art

#let laurel = text(fill: colours.royalist)[★]

#let named(names) = block(above: 2mm, {
  set text(size: 9.5pt)
  set par(leading: 0.38em, spacing: 0.55em, hanging-indent: 4mm)
  for it in names {
    par[#strong(caps(it.name)) #quiet[(#it.unit)] #text(size: 8.5pt, it.honours.map(honour => [#laurel~#emph(honour)]).join[ ])]
  }
})

// Where the players note how it went.
#let corner(forces) = block(above: 2.2mm, width: 100%, stroke: hairline, inset: 1.6mm, {
  set text(size: 8.5pt)
  set par(leading: 1.6mm, spacing: 1.8mm)
  let gap = box(width: 5.5mm, height: 0.9em, stroke: (bottom: 0.5pt + ink))
  let margins = ([narrow], [clear], [crushing]).map(margin => box[#tick-box(size: 2.8mm) #margin])
  par[#strong[The victory was] #margins.join(h(2.5mm)) #h(6mm) #strong[Turns played] #gap]
  grid(columns: (1fr, 1fr), column-gutter: 6mm, ..forces.map(force => {
    let units = force.army.units.filter(unit => unit.count > 0)
    [#flag(force.side) #strong[Lost] #if units == () { blank() } #units.map(unit => box[#gap #unit.name]).join(h(1.5mm, weak: true) + [ ])]
  }))
})

#let marks = (won: "●", drawn: "◐", lost: "○")

#let service(record, side) = {
  let is-gone = record.state in ("killed", "disbanded")
  let field(battle) = box[#text(font: mono, size: 0.85em, fill: colours.at(side), marks.at(battle.fortune, default: "→"))~#battle.name]
  grid(
    columns: (13mm, 1fr), column-gutter: 2.5mm,
    pdf.artifact(art(record.art, width: 13mm)),
    {
      set par(justify: false, leading: 0.4em, spacing: 0.55em)
      par[#text(size: 1.15em, fill: if is-gone { faint } else { colours.at(side) }, strong(caps(record.name)))#if is-gone [~†]]
      set text(size: 0.88em)
      par(quiet(emph[#record.kind. #record.tally.]))
      if record.battles != () { par(record.battles.map(field).join(h(2.2mm, weak: true) + [ ])) }
      for honour in record.honours { par(hanging-indent: 1em)[#laurel~#emph(honour)] }
      if record.fates != none { par(strong[#record.fates.]) }
    },
  )
}

#let muster(records, side, columns: 2) = grid(
  columns: (1fr,) * columns, column-gutter: 6mm, inset: (y: 1.8mm), stroke: (bottom: hairline),
  ..records.map(record => block(breakable: record.honours.len() + record.battles.len() > 20, service(record, side))),
)

#let muster-key = text(size: 0.85em, quiet({
  marks.pairs().map(((word, mark)) => [#text(font: mono, size: 0.85em, mark) #word]).join(h(4mm))
  [#h(4mm) #text(font: mono, size: 0.85em)[→] to be fought #h(4mm) #laurel an honour #h(4mm) † killed or disbanded]
}))
