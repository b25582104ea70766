// The parts of the neutral view, which every game's records share. view.typ.tera puts them in order.
// `width` is always the room that a part has, and `size` the record's type size.
#import "look.typ": *

#let longest(words) = calc.max(0, ..words.map(word => word.clusters().len()))

// A title as large as `most`, or smaller if that keeps it to one line, or its longest word whole.
#let title-size(title, width, most, least) = {
  let fit(letters) = width / calc.max(1, letters) / 0.46
  let two-lines = calc.min(0.8 * most, fit(title.clusters().len() / 1.7), fit(longest(title.split())))
  calc.max(least, calc.min(most, fit(title.clusters().len())), two-lines)
}

#let title-block(title, subtitle, width, size, scale) = {
  if title == "" {
    whole(height: scale * size * 0.9, stroke: (bottom: pencil))
  } else {
    display(title, title-size(title, width, scale * size, 1.2 * size))
  }
  if subtitle != "" { whole(above: 0.35em, text(size: if scale > 2.5 { 1.2em } else { 1em }, italic(subtitle))) }
}

// A long figure is set smaller, so that it does not widen every box.
#let figure-size(value, size, big) = calc.max(size, big * calc.min(1, 3.4 / calc.max(1, value.clusters().len())))

#let stat(name, value, note, size, big, label-lines) = whole(inset: (x: 1pt, y: 0.6em - 2.4pt), radius: 0.3em, stroke: 0.07em + ink, {
  set align(center)
  whole(height: if label-lines > 1 { 2.15 * small } else { auto }, align(horizon, caption(or-space(name))))
  whole(above: 0.5em - 2.6pt, text(top-edge: ascent * big, bottom-edge: -descent * big, figure-of(figure-size(value, size, big), value)) + if note != "" { text(font: sans, size: small, "\u{2009}" + note) })
})

#let caption-letter(size) = 0.62 * if is-large { least } else { 0.2 * size + 5.6pt }

// The width that each of these boxes needs.
#let stat-width(stats, size, big) = 3pt + calc.max(..stats.map(((name, value, note)) => calc.max(
  caption-letter(size) * calc.max(longest(name.split()), name.clusters().len() / 1.7),
  0.5 * figure-size(value, size, big) * value.clusters().len() + 0.8 * caption-letter(size) * note.clusters().len(),
)))

// A row of boxes, or several even rows if they need more room than one has.
#let stats(stats, width, size, big) = {
  let (gap, need) = (0.3 * size, stat-width(stats, size, big))
  let rows = calc.ceil(stats.len() / calc.max(1, calc.floor((width + gap) / (need + gap))))
  let across = calc.ceil(stats.len() / rows)
  // A few boxes do not stretch across a wide page.
  let each = calc.min((width + gap) / across - gap, calc.max(need, 5.4 * big))
  let wraps((name, ..)) = name.contains(" ") and caption-letter(size) * name.clusters().len() > each - 2pt
  let label-lines = if stats.any(wraps) { 2 } else { 1 }
  for line in stats.chunks(across) {
    whole(above: gap, row(gap: gap, ..line.map(values => (each, stat(..values, size, big, label-lines)))))
  }
}

// Figures in a line, without boxes.
#let stat-line(stats) = whole(above: 0.5em, {
  stats.map(((name, value, note)) => box(caption(name + " ") + numeral(value) + aside("\u{2009}" + note))).join(h(1fr) + " ")
})

// Rows that all fit on one line share it. If `terse`, only the first is boxed.
#let stat-rows(width, size, scale, terse: false, ..rows) = if rows.pos() != () {
  let (rows, big) = (rows.pos(), scale * size)
  let all = rows.join()
  if all.len() * (stat-width(all, size, big) + 0.7 * size) <= width and not terse { rows = (all,) }
  for (n, line) in rows.enumerate() { if terse and n > 0 { stat-line(line) } else { stats(line, width, size, big) } }
}

#let wounds(hp, width, rows: 2) = {
  let per-row = 5 * calc.max(1, calc.floor((width + 1.3mm) / if is-large { 23.3mm } else { 18.3mm }))
  if hp > 0 and hp <= rows * per-row { whole(above: 0.55em, tick-boxes(hp, per-row)) }
}

#let opening(words) = if words != "" { block(width: 100%, above: 0.55em - 1.2pt, breakable: words.len() > 400, words) }

// Facts of a word or two, side by side.
#let terms(..lines) = if lines.pos() != () {
  block(width: 100%, above: 0.65em - 2pt, {
    let term((name, words)) = caption(name) + " " + text(font: sans, weight: "bold", words)
    lines.pos().map(line => if line.at(1).len() < 24 { box(term(line)) } else { term(line) }).join(h(0.7em, weak: true) + " ")
  })
}

// A small box for each hit point, or a line to write on if there are many.
#let hit-points(hp) = box({
  numeral(str(hp)) + h(0.25em)
  box(baseline: 0.1em, if hp > 0 and hp <= 40 { tick-boxes(hp, 20, side: if is-large { 3.2mm } else { 2.1mm }) } else { line(length: 12mm, stroke: pencil) })
})

#let foe(name, note, words, hp) = block(width: 100%, above: 0.55em - 1.6pt, breakable: hp.len() > 12, {
  bold(name)
  if note != "" { ", " + italic(note) }
  ": " + words + h(0.5em, weak: true) + " " + caption("hp") + sym.space.nobreak
  hp.map(hit-points).join(h(0.5em, weak: true) + " ")
})

// On a wide page, facts are a table.
#let fact-row(name, words, label) = ruled(row(gap: 0.6em, (label, level(caption(name))), (100% - label - 0.6em, words)))

#let fact-table(width, size, ..facts) = {
  let label = size * 0.52 * calc.clamp(longest(facts.pos().map(((name, _)) => name)), 8, 22)
  for (name, words) in facts.pos() {
    if words.len() > 600 { run-in(name, words) } else { fact-row(name, words, label) }
  }
}

// The start of a list item, and of a named entry, whose name is a styled run (see rich-text.typ).
#let (list-marker, entry-start) = (regex("^([•☐☑]|\d{1,2}[.)]) "), regex("^[\u{fdd1}\u{fdd3}][^\u{fdd0}]*\.\u{fdd0}"))

#let passage-line(line) = {
  let is-item = line.starts-with(list-marker)
  block(width: 100%, above: 0.45em - 1.2pt, breakable: line.len() > 150, if is-item { par(hanging-indent: 0.7em, line) } else { line })
}

// Each line of a cell is a paragraph. A list starts below its name.
#let passage(name, words) = {
  let lines = words.split("\n").filter(line => line.trim() != "")
  let first = lines.at(0, default: "")
  if not (first.starts-with(list-marker) or first.starts-with(entry-start)) {
    run-in(name, first)
    lines = lines.slice(calc.min(1, lines.len()))
  } else if name != "" {
    whole(above: 0.65em - 2pt, sticky: true, bold(name))
  }
  for line in lines { passage-line(line) }
}

#let chapter(name, words) = (if name == "" { v(0.6em) } else { section(name) }) + passage("", words)

#let rule = whole(above: 0.45em, below: 0.5em, height: 0pt, stroke: (top: 0.7pt + accent))

#let section-head(name) = if name != "" {
  whole(below: 1em, inset: (y: 0.35em), stroke: (y: 0.9pt + accent), {
    align(center, text(font: caps, weight: "bold", size: 1.35em, fill: accent, name))
  })
}

// A lozenge between two rules.
#let ornament = box(curve(
  stroke: 0.7pt + accent,
  fill: if accent == ink { none } else { accent },
  curve.move((0mm, 1.2mm)), curve.line((9mm, 1.2mm)),
  curve.move((10.3mm, 1.2mm)), curve.line((11.5mm, 0mm)), curve.line((12.7mm, 1.2mm)), curve.line((11.5mm, 2.4mm)), curve.close(mode: "straight"),
  curve.move((14mm, 1.2mm)), curve.line((23mm, 1.2mm)),
))
