// Shares pieces out among pages, so that none is left thin, and lets their pictures grow to fill each.
// Nothing here asks Typst where anything fell, so the book is laid out only once. Call it all in a `context`.

#import "../theme.typ": *

#let tall(body, width) = measure(block(width: width, body)).height

// `body` is given the height that it gets, which is from `least` to `most`.
//   gap      The space above it.
//   sticks   It is never last on a page. With "if it can", only seldom.
//   opens    It begins a chapter. With "page", that should be a new page.
//   entry    Its level and title in the contents.
//   run      Neighbours that have the same one are set together, by its `join`.
#let piece(least, body, most: 0pt, gap: 5mm, sticks: false, opens: none, entry: none, run: none) = (
  least: least, most: calc.max(least, most), body: body, gap: gap, sticks: sticks, opens: opens, entry: entry, run: run, part-of: none,
)

#let fixed(body, width, ..traits) = piece(tall(body, width), _ => body, ..traits)

// Pieces that belong on one page, or at least in one opening. Any that run on have `title` above them.
#let together(pieces, title, room) = {
  let pages = pieces.map(it => it.least + if it.run == none { it.gap } else { 0pt }).sum() / room.height
  let (first, ..rest) = pieces
  (first, ..rest.map(it => it + (part-of: (title: title, pages: pages))))
}

#let continued-height = 11mm
#let continued(title, width) = block(width: width, inset: (bottom: 1.5mm), stroke: (bottom: hairline), {
  fit(title + ", continued", width, 4.5mm, 11pt, style: emph)
})

// The space above a piece, on a page where it follows `before`.
#let lead(it, before) = {
  let goes-on = it.run != none and before != none and before.run != none and before.run.name == it.run.name
  if goes-on { return 0pt }
  let above = if before != none { it.gap } else if it.part-of != none { continued-height } else { 0pt }
  above + if it.run != none { it.run.slack } else { 0pt }
}

// Where each page starts, by the least cost over the whole book. Odd pages are on the right.
#let page-starts(pieces, height, first-page) = {
  let count = pieces.len()
  let at-top = pieces.map(it => lead(it, none) / height)
  let needs = pieces.enumerate().map(((at, it)) => (
    lead(it, if at > 0 { pieces.at(at - 1) }) / height, it.least / height, (it.most - it.least) / height,
    if it.opens == "page" { 2 } else { 0 },
  ))
  // After each piece: how full the page must be, and the cost of breaking there on a left page and on a right.
  let breaks = range(count).map(at => {
    let next = pieces.at(at + 1, default: (opens: "end", part-of: none, run: none))
    let sticks = pieces.at(at).sticks
    let cost = if sticks == true { (500, 500) } else if next.part-of == none { if next.run == none { (0, 0) } else { (0.2, 0.3) } } else {
      if next.part-of.pages < 0.97 { (3, 25) } else if next.part-of.pages < 1.7 { (0.05, 20) } else { (0.05, 0.1) }
    }
    (if next.opens == none { 0.685 } else { 0.35 }, if next.opens in ("page", "end") { 0.3 } else { 1.5 }, cost.map(it => it + int(sticks != false)))
  })
  let (costs, from) = ((calc.inf,) * (2 * count + 2), (0,) * (2 * count + 2))
  costs.at(calc.rem(first-page, 2)) = 0
  for start in range(count) {
    let (used, growth, cost) = (0, 0, 0.25)
    for end in range(start, count) {
      let (above, least, grows, run-on) = needs.at(end)
      used += least + if end == start { at-top.at(end) } else { above }
      if end > start {
        if used > 1 { break }
        cost += run-on
      }
      growth += grows
      let (wanted, weight, cost-of-break) = breaks.at(end)
      let full = calc.min(used + growth, 1)
      let own = cost + weight * (1 - full) * (1 - full) + if full < wanted { 30 + 100 * (wanted - full) } else { 0 }
      // A picture that has had to shrink is a small loss too.
      let shrunk = calc.max(used + growth - 1, 0)
      own += shrunk * (0.1 + shrunk)
      for side in (0, 1) {
        let (total, next) = (costs.at(2 * start + side) + own + cost-of-break.at(side), 2 * end + 3 - side)
        if total < costs.at(next) {
          costs.at(next) = total
          from.at(next) = 2 * start + side
        }
      }
    }
  }
  let (state, starts) = (2 * count + int(costs.last() < costs.at(-2)), (count,))
  while state > 1 {
    state = from.at(state)
    starts.push(calc.quo(state, 2))
  }
  starts.rev()
}

// A page's pieces, with those of each run made into one.
#let joined(pieces, page-of) = {
  let (groups, before) = ((), none)
  for it in pieces {
    if it.run == none or before == none or before.run == none or before.run.name != it.run.name { groups.push(()) }
    groups.last().push(it)
    before = it
  }
  groups.map(group => {
    let first = group.first()
    if first.run == none { return first }
    let (height, body) = (first.run.join)(group.map(it => it.body), group.map(it => it.least).sum() + first.run.slack, page-of)
    piece(height, _ => body, gap: first.gap)
  })
}

#let set-page(pieces, page-of, room) = {
  let (part-of, pieces) = (pieces.first().part-of, joined(pieces, page-of))
  let down = if part-of == none { 0pt } else { continued-height }
  if part-of != none { place(continued(part-of.title, room.width)) }
  let spare = room.height - down - pieces.map(it => it.least + it.gap).sum() + pieces.first().gap
  let growth = pieces.map(it => it.most - it.least).sum()
  let share = if growth > 0pt { calc.clamp(spare / growth, 0, 1) } else { 0 }
  // What the pictures leave goes between the battles and the chapters, within reason.
  let joints = pieces.slice(1).filter(it => it.gap >= 8mm).len()
  let air = calc.min(calc.max(spare - share * growth, 0mm) / calc.max(joints, 1), 7mm)
  for (at, it) in pieces.enumerate() {
    if at > 0 { down += it.gap + if it.gap >= 8mm { air } else { 0mm } }
    let height = it.least + share * (it.most - it.least)
    let body = block(width: room.width, (it.body)(height))
    // Only a list of hundreds of names is taller than a page.
    let fits = (room.height - down) / calc.max(height, 1pt)
    place(dy: down, if fits < 0.999 { scale(fits * 100%, origin: top, block(height: height, body)) } else { body })
    down += height
  }
}

// Gives each page's body. `page-of`, which a run's `join` gets, is the page of each entry of the contents.
#let paginate(pieces, room, first-page) = {
  let pages = page-starts(pieces, room.height, first-page).windows(2).map(((start, end)) => pieces.slice(start, end))
  let page-of = pages.enumerate(start: first-page).map(((number, own)) => own.filter(it => it.entry != none).map(_ => number)).flatten()
  // Hashing every page's number for every page would take time as the square of the book.
  pages.map(own => set-page(own, if own.any(it => it.run != none and it.run.name == "contents") { page-of }, room))
}
