// The family look: type, rules and boxes that every document shares.
// "theme.typ" is whichever file in themes/ was chosen, and "house.typ" holds a house's logo, if it has one.
//
// Typst lays out a repeated piece only once if it holds no grid, strong, emph or place, since those are told
// apart by position. So rows are stacks of blocks, and components take plain values.
#import "theme.typ": *
#import "house.typ": logo

#let serif = "Alegreya"
#let caps = ("Alegreya SC", serif)
#let sans = ("Alegreya Sans", serif)
#let gothic = ("Grenze Gotisch", serif)

#let is-large = least > 9pt

// A size, unless the theme allows none so small.
#let sized(size) = calc.max(size, least)
// Like the gaps below, this is partly in ems: as a crowded record's type shrinks, its spacing shrinks faster.
#let small = if is-large { least } else { 0.2em + 5.6pt }

// Compiled once, and not at each use.
#let (two-capitals, stop) = (regex("\p{Lu}{2}"), regex("[.?!:]"))

#let ascent = 0.72
#let descent = 0.2

// Set rules belong here and not in a template, where their position in the source would defeat the cache.
#let family(title: "", width: 210mm, height: 297mm, body) = {
  set page(width: width, height: height)
  set document(title: title, date: none)
  set text(font: serif, fill: ink, lang: "en", region: "GB", number-type: "lining")
  set text(top-edge: ascent * 1em, bottom-edge: -descent * 1em, overhang: false)
  set par(leading: 0.28em, spacing: 0pt)
  set block(spacing: 0pt)
  show heading: it => it.body
  body
}

#let bold(words) = text(weight: "bold", words)
#let italic(words) = text(style: "italic", words)
#let aside(words) = text(size: small, fill: muted, words)
#let caption(words) = text(font: caps, size: small, fill: muted, words)
#let figure-of(size, words) = text(font: sans, weight: "bold", size: size, words)

// A figure that sits level with the text around it.
#let numeral(words, weight: "bold") = {
  let scale = 1.08
  text(font: sans, weight: weight, size: scale * 1em, top-edge: ascent / scale * 1em, bottom-edge: 0pt, words)
}

// An empty value still takes up its line.
#let or-space(value) = if value == "" { sym.space.nobreak } else { value }

// A piece that is never split between pages.
#let whole = block.with(width: 100%, breakable: false)

// Small type whose first line is level with the full-sized type beside it.
#let level(body) = whole(inset: (top: ascent * (1em - small)), body)

// Cells side by side, each given as (width, body).
#let row(..cells, gap: 0pt) = stack(dir: ltr, spacing: gap, ..cells.pos().map(((width, body)) => whole(width: width, body)))

// Cells of equal width side by side.
#let even-row(cells, gap) = row(gap: gap, ..cells.map(cell => ((100% + gap) / cells.len() - gap, cell)))

// One component for each list of values.
#let each(component, ..lists) = for values in lists.pos() { component(..values) }

// Blackletter, with roman capitals where its own would mislead: in a word of capitals, and for A, which looks like R.
#let blackletter(words, size) = {
  set text(font: gothic, weight: "regular", size: size)
  let roman = text.with(stylistic-set: 1)
  if words.contains(two-capitals) { roman(words) } else { words.split("A").map(text).join(roman("A")) }
}

// A record's name, which is also its bookmark.
#let display(name, size) = whole(heading(blackletter(name, size)))

#let section(title, note: "") = whole(
  above: 1.9em - 7.2pt,
  below: 0.1em,
  inset: (bottom: 2pt),
  stroke: (bottom: 0.7pt + accent),
  sticky: true,
  {
    text(font: caps, weight: "bold", size: 0.8em + 2.9pt, fill: accent, title)
    if note != "" { h(1fr) + " " + aside(note) }
  },
)

// A line of a table, with a faint rule beneath.
#let ruled(body, width: 100%) = whole(width: width, inset: (top: 0.75em - 3.7pt, bottom: 0.55em - 2.75pt), stroke: (bottom: pencil), body)

// A paragraph led by its name. A long one may be split between pages.
#let run-in(name, words, mark: "") = block(width: 100%, above: 0.65em - 2pt, breakable: words.len() > 150, {
  if name != "" {
    bold(if name.ends-with(stop) { name } else { name + "." })
    if mark != "" { text(fill: muted, mark) }
    " "
  }
  words
})

// Something to write on, with its caption beneath.
#let field(name, value) = {
  whole(inset: (bottom: 2pt), stroke: (bottom: pencil), or-space(value))
  whole(inset: (top: 1.5pt), caption(name))
}

#let stat-box(name, value, note) = whole(inset: (x: 1.5pt, y: 4pt), radius: 3pt, stroke: 0.8pt + ink, {
  set align(center)
  whole(caption(name))
  whole(inset: (y: 0.3em), figure-of(if value.clusters().len() > 4 { 16pt } else if is-large { 22pt } else { 2.2em }, or-space(value)))
  whole(height: if is-large { 2.2 * small } else { small }, aside(note))
})

#let line-pitch = if is-large { 9mm } else { 6.2mm }

#let lines(count) = whole(curve(
  stroke: pencil,
  ..range(1, count + 1).map(n => (curve.move((0pt, n * line-pitch)), curve.line((100%, n * line-pitch)))).flatten(),
))

// Whatever room is left becomes lines for a pencil, under a title if there is room for one.
#let spare-lines(title: none) = whole(height: 1fr, layout(room => {
  let head = if title == none { 0pt } else { 2.4 * text.size }
  let count = calc.floor((room.height - head) / line-pitch)
  if count > 0 {
    if title != none { whole(height: head, align(bottom, section(title))) }
    lines(count)
  }
}))

// Boxes to tick, in fives.
#let tick-boxes(count, per-row, side: if is-large { 3.8mm } else { 2.8mm }) = {
  let step = side + if side < 2.5mm { 0.35mm } else { 0.6mm }
  let square(n) = {
    let column = calc.rem(n, per-row)
    let (x, y) = (column * step + calc.quo(column, 5) * if side < 2.5mm { 0.6mm } else { 1.3mm }, calc.quo(n, per-row) * (step + 0.3mm))
    let corners = ((x + side, y), (x + side, y + side), (x, y + side))
    (curve.move((x, y)), ..corners.map(curve.line), curve.close(mode: "straight"))
  }
  curve(stroke: (paint: muted, thickness: 0.45pt, join: "round"), ..range(count).map(square).flatten())
}

// A narrow column and a wide one. On a single page they fill the room that is left; otherwise they flow on.
#let side-by-side(narrow, runs-on, left, right, gap: 6mm) = if runs-on {
  grid(columns: (narrow, 1fr), column-gutter: gap, block(width: 100%, left), block(width: 100%, right))
} else {
  // Typst tries a 1fr block at the full height of the page before it knows the room. That trial is skipped.
  let margin(side) = {
    let given = if type(page.margin) == dictionary { page.margin.at(side, default: auto) } else { page.margin }
    if given == auto { 0pt } else { given.length }
  }
  v(0.1pt)
  whole(height: 1fr, layout(room => if room.height < page.height - margin("top") - margin("bottom") - 0.05pt {
    // A row is laid out only once if its column is always as tall. So columns start above the room, with a gap.
    let excess = page.height - room.height
    let column(width, body) = whole(width: width, height: page.height, v(excess) + v(0pt, weak: true) + body)
    v(-excess)
    stack(dir: ltr, spacing: gap, column(narrow, left), column(100% - narrow - gap, right))
  }))
}

// Which of a record's pages this is, and how many it has.
#let folio() = {
  let start = query(selector(<record-start>).before(here())).last().location()
  let end = query(selector(<record-end>).after(start)).first().location()
  (here().page() - start.page() + 1, end.page() - start.page() + 1)
}

// The start of a name, for where there is only one line.
#let shortened(name, longest) = {
  let letters = name.replace("\n", " ").clusters()
  if letters.len() > longest { letters.slice(0, longest).join() + "…" } else { letters.join(default: "") }
}

// Two pieces of small print, at the two ends of a line.
#let small-print(left, right) = if left != "" or right != "" {
  let mark = if logo != none { box(baseline: 25%, image(logo, height: 2em)) + h(0.6em) }
  whole(inset: (top: 0.7em), aside(mark + left + h(1fr) + " " + right))
}

// Pages that a record flows over. The further ones are headed with its name.
#let running-pages(name, size, numbered, margin, foot, width, imprint, body) = {
  let (head, tail) = (2.1 * size, if numbered { 1.5 * size } else { 0pt })
  let count(mark) = query(selector(mark).before(here())).len()
  // A header comes before the body, so on a record's first page it finds no record under way.
  let header = context if count(<record-start>) > count(<record-end>) {
    let name = shortened(name, calc.max(4, calc.floor((width - 2 * margin) / size * 1.4) - 10))
    whole(inset: (bottom: 2pt), stroke: (bottom: 0.7pt + accent), bold(name) + h(1fr) + aside(" continued"))
  }
  page(
    margin: (rest: margin, top: margin + head, bottom: foot + tail),
    header: header,
    header-ascent: 0.7 * size,
    footer: if numbered { context align(right, aside(folio().map(str).join(" of "))) },
    footer-descent: 0.5 * size,
    {
      [#metadata(none) <record-start>]
      if imprint != none { place(bottom, float: true, clearance: 0pt, imprint) }
      v(-head)
      body
      [#metadata(none) <record-end>]
    },
  )
}

// One record on one page or card, or on several if it `runs-on`.
#let leaf(name: "", size: 10pt, runs-on: false, numbered: true, margin: 12mm, foot: auto, width: 210mm, imprint: ("", ""), body) = {
  set text(size: size)
  let (imprint, foot) = (small-print(..imprint), if foot == auto { margin } else { foot })
  if runs-on {
    running-pages(name, size, numbered, margin, foot, width, imprint, body)
  } else {
    page(margin: (rest: margin, bottom: foot), whole(height: 100%, body + imprint))
  }
}

// A picture, given as (its number or its SVG, width over height), as large as fits in so much room.
#let picture-size((source, aspect), width, height) = {
  let width = calc.min(width, height * aspect)
  (width, width / aspect)
}

#let picture(which, width, height) = {
  let (width, height) = picture-size(which, width, height)
  let source = if which.at(0).starts-with("<") { bytes(which.at(0)) } else { "pictures/" + which.at(0) }
  whole(width: width, image(source, width: width, height: height))
}

// Something with a picture to its right, if there is one.
#let with-picture(which, width, height, body) = if which == none { body } else {
  let (wide, _) = picture-size(which, width, height)
  row(gap: 0.8em, (100% - wide - 0.8em, body), (wide, picture(which, width, height)))
}

// A group's name, above a record's own.
#let eyebrow(group) = if group != "" { whole(below: 0.35em, text(font: caps, size: small, fill: accent, group)) }

// What only the GM may read.
#let secrets(..lines) = if lines.pos() != () {
  block(width: 100%, above: 0.7em, inset: (left: 0.6em, y: 0.15em), stroke: (left: 1.5pt + accent), each(run-in, ..lines))
}
