// Each sheet has a page. Cards follow, two abreast.
#import "sections.typ": label, section
#let ink = rgb(data.ink)
#set document(title: data.game)
#set page(paper: "a4", margin: (x: 15mm, top: 15mm, bottom: 22mm), footer: label[#data.credit Printed by Tablewright, which is unofficial.])
#set text(size: 10.5pt)
#set par(spacing: 0.8em)
#set block(spacing: 0.8em)
#show heading.where(level: 2): set text(size: 11.5pt, fill: ink)
#show heading.where(level: 2): set block(above: 1.2em, below: 0.6em)

#let sheet(one, size) = {
  block(width: 100%, stroke: (bottom: 1.2pt + ink), inset: (bottom: 5pt), {
    text(size: 0.85em, fill: ink, tracking: 0.06em, upper[#data.game · #one.kind])
    if one.title == "" { v(size * 1.3) } else { heading(level: 1, text(size: size, one.title)) }
  })
  for part in one.sections { section(part, ink) }
  if one.picture != "" { block(height: 1fr, width: 100%, image(one.picture, width: 100%, height: 100%, fit: "contain")) }
}

// What is a little too long for its page is set smaller, so that a few lines do not take another.
#let fitted(body) = layout(room => {
  let share = room.height / measure(block(width: room.width, body)).height
  if share >= 1 or share < 0.8 { return body }
  scale(share * 99%, origin: top + left, reflow: true, block(width: room.width / share, body))
})

#for one in data.sheets.filter(one => not one.small) {
  pagebreak(weak: true)
  if one.picture == "" { fitted(sheet(one, 22pt)) } else { sheet(one, 22pt) }
}
#let cards = data.sheets.filter(one => one.small)
#if cards.len() > 0 {
  pagebreak(weak: true)
  set text(size: 9.5pt)
  columns(2, gutter: 5mm, for one in cards {
    let card = block.with(width: 100%, inset: 4mm, below: 5mm, stroke: (paint: luma(130), thickness: 0.4pt, dash: "dashed"))
    // A card is kept whole unless it is longer than a page.
    layout(room => card(breakable: measure(card(sheet(one, 14pt)), width: room.width).height > 250mm, sheet(one, 14pt)))
  })
}
