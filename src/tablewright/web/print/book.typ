// A campaign's story, on A5 pages.
#import "sections.typ": label, section
#let ink = rgb(data.ink)
#set document(title: data.title)
#set page(paper: "a5", margin: (inside: 19mm, outside: 16mm, top: 19mm, bottom: 21mm))
#set text(size: 10pt, hyphenate: true)
#show "(++)": box
#show heading: set text(fill: ink, hyphenate: false)
#show heading: set par(justify: false)
#show heading.where(level: 1): title => {
  pagebreak(weak: true)
  block(above: 0pt, below: 1.6em, inset: (top: 12mm), text(size: 19pt, weight: "regular", title.body))
}
#show heading.where(level: 2): set text(size: 11.5pt)
#show heading.where(level: 2): set block(above: 1.7em, below: 0.8em)

#let plate(name, most) = layout(room => {
  let wide = image(name, width: room.width)
  align(center, if measure(wide).height > most { image(name, height: most) } else { wide })
})

#align(center, {
  set text(hyphenate: false)
  v(1fr)
  text(size: 25pt, fill: ink, data.title)
  v(0pt)
  emph[A chronicle of #data.game]
  v(1fr)
  if data.map != "" { plate(data.map, 90mm) } else { line(length: 25%, stroke: 0.6pt + ink) }
  v(1fr)
  smallcaps(data.cast.join("  ·  "))
  v(2fr)
  label[#data.credit Set by Tablewright, which is unofficial.]
})

#set page(footer: context align(center, label(counter(page).display())))
#set par(justify: true, leading: 0.6em, spacing: 0.85em)

= The story
#for part in data.preface { section(part, ink) }
#for passage in data.passages {
  if passage.kind == "heading" { heading(level: 2, passage.text) }
  else if passage.kind == "map" { plate(passage.text, 75mm) }
  else if passage.kind == "story" { block(inset: (left: 0.9em, y: 0.2em), stroke: (left: 1pt + ink.lighten(45%)), emph(passage.text)) }
  else { par(passage.text) }
}

#if data.appendix.len() > 0 [= As things stand]
#for part in data.appendix { section(part, ink) }

#if data.plates.len() > 0 [= From the notebook]
#for note in data.plates {
  heading(level: 2, note.title)
  if note.picture != "" { plate(note.picture, 110mm) }
  par(note.text)
}
