// A table, as screens and booklets draw it. table.typ.tera writes the call.
#import "look.typ": *

#let anchor(..numbers) = label("t" + numbers.pos().map(str).join("-"))

// A link to an anchor, as the number of its page.
#let page-of(target) = context link(target, str(locate(target).page()))

// A cell is text, or a list of texts and (title, anchor) references.
#let spans(cell) = if type(cell) == str { cell } else {
  cell.map(span => if type(span) == str { span } else {
    let (title, number) = span
    let title = text(font: serif, weight: "regular", italic(title))
    if number == none { title } else { link(anchor(number), title) + " (p.\u{a0}" + page-of(anchor(number)) + ")" }
  }).join()
}

// `floor` is the least size of the small type.
#let lesser(floor, body, scale: 0.85) = context text(size: calc.max(floor, least, scale * text.size), fill: muted, body)

#let table-title(title, aside, floor, level: 2) = whole(inset: (bottom: 0.2em), stroke: (bottom: 0.7pt + accent), sticky: true, {
  show heading: it => box(text(font: caps, weight: "bold", size: 1em, fill: accent, it.body))
  text(size: 1.12em, heading(level: level, title))
  if aside != "" { h(1fr) + " " + box(lesser(floor, text(font: sans, aside))) }
})

// `columns` are (heading, kind, share), where a share of 0 is as wide as the cells.
// With several `lanes`, rows run down each in turn, or across them if the table may break between pages.
// `mark` may add something unseen to the start of a row.
#let ruled-table(columns: (), headed: false, lanes: 1, note: none, stretch: 0pt, floor: 7pt, across: false, mark: row => none, ..rows) = {
  set text(font: sans)
  set par(leading: 0.2em)
  let (rows, width) = (rows.pos(), columns.len())
  let depth = calc.ceil(rows.len() / lanes)
  let is-bold(kind) = kind in ("roll", "figure") or (kind == "label" and columns.any(((_, kind, _)) => kind == "words"))
  let cells(number) = if number >= rows.len() { (none,) * width } else {
    columns.zip(rows.at(number)).enumerate().map(((n, ((_, kind, _), cell))) => block({
      if n == 0 { mark(number + 1) }
      if is-bold(kind) { bold(spans(cell)) } else if kind == "odds" { text(fill: muted, spans(cell)) } else { spans(cell) }
    }))
  }
  let each-lane(lane, between) = range(lanes).map(lane).intersperse((between,)).join()
  let is-gutter(x) = calc.rem(x, width + 1) == width
  let first = if headed { 1 } else { 0 }
  table(
    columns: each-lane(_ => columns.map(((_, _, share)) => if share == 0 { auto } else { share * 1fr }), 0.8em),
    align: each-lane(_ => columns.map(((_, kind, _)) => if kind in ("roll", "figure") { center } else if kind == "odds" { right } else { left }), left),
    inset: (x, y) => (x: if is-gutter(x) { 0pt } else { 0.3em }, y: 0.2em + if y < first { 0.03em } else { stretch / 2 }),
    fill: (x, y) => if y >= first and calc.odd(y - first) and not is-gutter(x) { tint },
    stroke: (x, y) => if tint == none and not is-gutter(x) { (bottom: pencil) },
    ..if headed { (table.header(..each-lane(_ => columns.map(((heading, ..)) => block(lesser(floor, text(font: caps, heading)))), none)),) },
    ..range(depth).map(line => each-lane(lane => cells(if across { line * lanes + lane } else { lane * depth + line }), none)).join().map(cell => table.cell(breakable: false, cell)),
  )
  if note != none { block(width: 100%, inset: (x: 0.3em, top: 0.35em), lesser(floor, scale: 0.92, spans(note))) }
}
