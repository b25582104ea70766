// The parts of a booklet. booklet.typ.tera puts them in order.
#import "table.typ": *
#import "view.typ": ornament, title-size

#let size = sized(9.2pt)

#let on-page(marks) = marks.filter(mark => mark.location().page() == here().page())

// The book's title on the left, the chapter's on the right, and beneath it any table that is under way.
#let running-head(title) = context if on-page(query(heading.where(level: 1))) == () {
  let chapter = query(heading.where(level: 1).before(here())).last(default: none)
  let (starts, ends) = (<table-start>, <table-end>).map(mark => query(selector(mark).before(here())))
  let longest = if is-large { 26 } else { 42 }
  let continued = if starts.len() > ends.len() { text(font: caps, size: small, fill: accent, shortened(starts.last().value, longest) + ", continued") }
  let name = caption(if calc.even(here().page()) or chapter == none { shortened(title, longest - 10) } else { chapter.supplement })
  whole(if calc.even(here().page()) { name + h(1fr) + continued } else { continued + h(1fr) + name })
}

#let booklet(title, margin, body) = {
  set text(size: size)
  set page(
    margin: (inside: margin + 3mm, outside: margin, top: 11mm + 2 * size, bottom: 11mm + 1.8 * size),
    header: running-head(title),
    header-ascent: size,
    footer: context align(if calc.even(here().page()) { left } else { right }, text(fill: muted, str(here().page()))),
    footer-descent: 0.8 * size,
  )
  body
}

#let cover(title, subtitle, chapters, credit) = page(header: none, footer: none, margin: 12mm, {
  whole(height: 100%, stroke: 1.1pt + accent, inset: 1.6mm, whole(height: 100%, stroke: 0.4pt + accent, inset: 9mm, {
    set align(center)
    v(2fr)
    whole(blackletter(title, title-size(title, 92mm, 46pt, 16pt)))
    whole(inset: (y: 6mm), ornament)
    whole(text(size: 14pt, italic(subtitle)))
    v(1fr)
    if chapters.len() <= 16 { whole(par(leading: 0.6em, text(font: caps, fill: muted, chapters.map(name => box(shortened(name, 36))).join(" · ")))) }
    v(2fr)
    whole(aside(credit))
  }))
})

#let chapter(title, outlined: true) = {
  pagebreak(weak: true)
  whole(inset: (bottom: 0.5em), sticky: true, heading(outlined: outlined, bookmarked: true, supplement: shortened(title, 30), blackletter(title, 26pt)))
}

#let contents(note) = {
  chapter("Contents", outlined: false)
  show outline.entry: entry => link(entry.element.location(), {
    let line = entry.body() + box(width: 1fr, inset: (x: 0.3em), repeat(gap: 0.25em, text(fill: muted, "."))) + entry.page()
    if entry.level == 1 {
      whole(above: 0.9em, sticky: true, text(font: caps, weight: "bold", fill: accent, entry.element.supplement + h(1fr) + " " + entry.page()))
    } else {
      whole(above: 0.3em, line)
    }
  })
  whole(below: 0.6em, aside(note))
  columns(2, gutter: 6mm, outline(title: none, depth: 2))
}

// A short table is kept whole. `marks` are the rows that the index points to.
#let booklet-table(title, aside, number, marks, is-long, ..arguments) = block(width: 100%, above: 1.3em, breakable: is-long, {
  whole(sticky: true, [#metadata(title) <table-start>#metadata(none)#anchor(number)#table-title(title, aside, 7pt)])
  ruled-table(across: is-long, mark: row => if row in marks [#metadata(none)#anchor(number, row)], ..arguments)
  [#metadata(none) <table-end>]
})

#let term(words, ..places) = context {
  let targets = places.pos().map(((table, row)) => if row == 0 { anchor(table) } else { anchor(table, row) })
  let pages = targets.map(target => (locate(target).page(), target)).sorted(key: array.first).dedup(key: array.first)
  block(width: 100%, above: 0.28em, par(hanging-indent: 1em, words + ", " + pages.map(((page, target)) => link(target, str(page))).join(", ")))
}

#let initial(letter) = whole(above: 0.8em, sticky: true, text(font: caps, weight: "bold", fill: accent, letter))

#let index(body) = {
  chapter("Index")
  set text(font: sans, size: sized(8pt))
  columns(if is-large { 2 } else { 3 }, gutter: 4mm, body)
}

#let note-page() = page(header: none, spare-lines(title: "Notes"))
