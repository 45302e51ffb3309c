// A `Section` on paper. Whatever is empty becomes room to write in.
#let rule = 0.4pt + luma(150)
#let label(words) = text(size: 0.8em, fill: luma(70), words)

// A passage that is mostly Arabic or Hebrew runs from the right: as a block, or within a line.
#let leftward(words) = 2 * words.matches(regex("[\\p{Arabic}\\p{Hebrew}]")).len() > words.clusters().len()
#let directed(words, body) = if leftward(words) { set text(dir: rtl); block(width: 100%, body) } else { body }
#let isolated(words) = if leftward(words) { "\u{2067}" + words + "\u{2069}" } else { words }

#let ruled(count) = block(width: 100%, for _ in range(count) {
  block(width: 100%, height: 1.75em, spacing: 0pt, stroke: (bottom: rule))
})

#let figures(pairs, ink) = grid(
  columns: (1fr,) * calc.ceil(pairs.len() / calc.ceil(pairs.len() / 8)),
  gutter: 4pt,
  ..pairs.map(((name, value)) => block(width: 100%, stroke: 0.6pt + ink, radius: 3pt, inset: 4pt, align(center, {
    block(height: 1.6em, spacing: 3pt, align(horizon, text(size: 1.4em, weight: "bold", value)))
    label(name)
  })))
)

#let boxes(pairs) = par(justify: false, leading: 0.8em, for (name, ticked) in pairs {
  box({
    box(width: 0.75em, height: 0.75em, baseline: 0.08em, stroke: 0.6pt, fill: if ticked { luma(30) })
    h(0.3em)
    name
  })
  h(0.9em, weak: true)
  [ ]
})

#let entries(pairs) = grid(
  columns: (auto, 1fr),
  column-gutter: 0.7em,
  ..pairs.map(((name, words)) => (
    pad(top: 0.75em, label(name)),
    if words.trim() == "" { ruled(words.split("\n").len()) } else { pad(top: 0.62em, isolated(words)) },
  )).flatten()
)

#let rows(cells, ink) = {
  let (head, ..body) = cells
  // A column of short figures is kept narrow; the others share the width.
  let figures(index) = head.at(index).len() <= 10 and body.any(row => row.at(index).contains(regex("^[0-9]+$")))
  let narrow(index) = (head.at(index).len() <= 6 or figures(index)) and body.all(row => row.at(index).len() <= 6)
  let widths = range(head.len()).map(index => if narrow(index) { auto } else { 1fr })
  if body.flatten().all(cell => cell == "") { widths = (2.5fr,) + (1fr,) * (head.len() - 1) }
  set par(justify: false)
  table(
    columns: if 1fr in widths { widths } else { (1fr,) * head.len() },
    stroke: (x, y) => (bottom: if y == 0 { 0.8pt + ink } else { rule }, left: if x > 0 and y > 0 { rule }),
    inset: (x: 0.4em, y: 0.45em),
    table.header(..head.map(label)),
    ..body.flatten().map(cell => if cell == "" { box(height: 1em) } else { cell }),
  )
}

#let section(part, ink, level: 2) = {
  if part.title != "" { heading(level: level, part.title) }
  for words in part.paragraphs { directed(words, par(words)) }
  if part.figures.len() > 0 { figures(part.figures, ink) }
  if part.boxes.len() > 0 { boxes(part.boxes) }
  if part.entries.len() > 0 { entries(part.entries) }
  if part.table.len() > 0 { rows(part.table, ink) }
}
