// Words whose first letter is Hebrew or Arabic run from the right.

#let any-letter = regex("[A-Za-z\u{c0}-\u{1fff}\u{2e80}-\u{fefc}]")

#let direction(words) = {
  let letter = if words != none { words.find(any-letter) }
  if letter != none and (letter >= "\u{590}" and letter < "\u{900}" or letter >= "\u{fb1d}") { rtl } else { ltr }
}

#let as-written(words, style: it => it) = if direction(words) == rtl { text(dir: rtl, style(words)) } else { style(words) }
