// A campaign's story, on A5 pages.
#import "sections.typ": directed, isolated, label, section
#let ink = rgb(data.ink)
#let capitals(words) = text(fill: ink, tracking: 0.04em, smallcaps(words))
// Short chapters run on. Long ones each begin a page.
#let letters = data.chapters.map(chapter => chapter.passages.map(it => if it.kind == "map" { 700 } else { it.text.len() })).flatten().sum(default: 0)
#let long = letters > 1800 * data.chapters.len()

#set document(title: data.title)
#set page(paper: "a5", margin: (inside: 19mm, outside: 16mm, top: 19mm, bottom: 21mm))
#set text(size: 10pt, hyphenate: true)
#show regex("\\([+−]{1,2}\\)"): box
#show heading: set text(fill: ink, hyphenate: false)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 19pt, weight: "regular")
#show heading.where(level: 1): set block(above: 0.5em, below: 1.1em)
#show heading.where(level: 2): set text(size: 12pt)
#show heading.where(level: 2): set block(above: 1.7em, below: 0.8em)
#set heading(outlined: false, bookmarked: true)

#let opening(title, above: "") = {
  pagebreak(weak: true)
  v(9mm)
  block(below: 0pt, height: 1em, capitals(above))
  heading(outlined: true, title)
}

#let plate(name, most) = layout(room => {
  let wide = image(name, width: room.width)
  align(center, if measure(wide).height > most { image(name, height: most) } else { wide })
})

#let passage(it, chapter) = if it.kind == "map" {
  place(auto, float: true, clearance: 1.5em, block(width: 100%, {
    plate(it.picture, if long { 85mm } else { 68mm })
    set par(justify: false, first-line-indent: 0pt)
    // In a key, a no-break space ties each mark to its name.
    show regex("\\S+\u{a0}"): strong
    let caption = if long or lower(it.text).starts-with(lower(chapter)) { it.text } else [#emph(chapter)#h(0.7em)#it.text]
    block(above: 0.7em, width: 100%, align(center, text(hyphenate: false, label(caption))))
  }))
} else if it.kind == "story" {
  block(above: 1em, below: 1em, inset: (left: 0.9em, y: 0.2em), stroke: (left: 1pt + ink.lighten(45%)), directed(it.text, emph(it.text)))
} else if it.kind == "speech" {
  block(above: 0.9em, below: 0.9em, inset: (left: 1em), directed(it.text, par(hanging-indent: 1em, justify: false)[#capitals(it.who)#h(0.6em)#it.text]))
} else {
  par(it.text)
}

#page(margin: 0pt, align(center, {
  set text(hyphenate: false)
  if data.cover != "" { image(data.cover, width: 100%, height: 83mm, fit: "cover") } else { rect(width: 100%, height: 60mm, fill: ink) }
  v(1.2fr)
  pad(x: 16mm, par(leading: 0.4em, text(size: if data.title.len() > 60 { 18pt } else { 27pt }, fill: ink, data.title)))
  text(size: 11.5pt, emph(if data.title == data.game [A chronicle] else [A chronicle of #data.game]))
  v(0.6fr)
  line(length: 18mm, stroke: 0.6pt + ink)
  v(0.6fr)
  pad(x: 16mm, smallcaps(data.cast.filter(one => one.seat != "").map(one => box(one.name)).join("  ·  ")))
  data.dates
  v(1.6fr)
  pad(x: 16mm, bottom: 12mm, label[#data.credit Set by Tablewright, which is unofficial.])
}))

#set page(footer: context align(center, label[#smallcaps(data.title)#h(0.7em)·#h(0.7em)#counter(page).display()]))
#set par(leading: 0.62em, spacing: 0.85em)

#opening[The cast]
#for one in data.cast.filter(one => one.seat != "") {
  par(hanging-indent: 1em, {
    capitals(strong(one.name))
    if one.player not in ("", one.name) { emph[, played by #one.player] }
    if one.about != "" [#linebreak()#isolated(one.about)]
  })
}
#let others = data.cast.filter(one => one.seat == "")
#if others.len() > 0 [== And]
#for one in others.filter(one => one.about != "") { par(hanging-indent: 1em)[#capitals(one.name)#h(0.6em)#isolated(one.about)] }
#par(others.filter(one => one.about == "").map(one => box(capitals(one.name))).join("  ·  "))
#for part in data.preface { section(part, ink) }
#if data.chapters.len() in range(3, if long { 41 } else { 15 }) and letters > 6000 {
  heading(level: 2)[Contents]
  show outline.entry: it => link(it.element.location(), block(spacing: 0.65em, it.inner()))
  outline(title: none, target: heading.where(outlined: true).after(<story>))
}

#set par(justify: true)
#metadata(none) <story>
#if not long and data.chapters.len() > 0 { set heading(outlined: false); pagebreak(weak: true); v(9mm + 1em); heading[The story] }
#for chapter in data.chapters {
  if long {
    opening(if chapter.title == "" [How it began] else { chapter.title }, above: chapter.above)
  } else if chapter.title != "" {
    heading(level: 2, outlined: true, (chapter.above, chapter.title).filter(words => words != "").join(" · "))
  }
  set par(spacing: 0.62em, first-line-indent: 1em)
  // The closing map goes earlier, where text can flow round it, and is not left alone on a page.
  let told = chapter.passages
  if told.len() > 6 and told.last().kind == "map" and told.filter(it => it.kind == "map").len() == 1 {
    let map = told.pop()
    told.insert(calc.floor(told.len() / 2), map)
  }
  told.map(it => passage(it, chapter.title)).join()
}

#set par(justify: false)
#if data.appendix.len() > 0 { opening[As things stand] }
#for part in data.appendix {
  // A short account is kept on one page.
  layout(room => block(above: 1.7em, breakable: measure(section(part, ink), width: room.width).height > 120mm, section(part, ink)))
  v(0.9em)
}

#if data.plates.len() > 0 { opening[From the notebook] }
#for note in data.plates {
  heading(level: 2, note.title)
  if note.picture != "" { plate(note.picture, 110mm) }
  directed(note.text, par(note.text))
}
