// The parts of a Realms of Myth skill sheet. sheet.typ.tera puts them in order.
#import "../look.typ": *

#let nameplate(name, subtitle) = if name == "" {
  whole(inset: (top: 8mm), row(gap: 4mm, (60%, field("Name", "")), (40% - 4mm, field("Trade", ""))))
} else {
  display(name, if name.clusters().len() > 36 { 20pt } else { 31pt })
  if subtitle != "" { whole(above: 0.5em, text(size: 1.3em, italic(subtitle))) }
}

#let particulars(..fields) = whole(inset: (top: 2.4em - 11pt), {
  let widths = if is-large { (22%, 18%, 24%, 36%) } else { (25%, 14%, 17%, 44%) }
  row(gap: 4mm, ..fields.pos().zip(widths).map(((values, share)) => (share - 3mm, field(..values))))
})

#let attribute(name, score, modifier) = whole(inset: (y: 0.45em), radius: 3pt, stroke: 0.8pt + ink, {
  set align(center)
  whole(caption(name))
  whole(inset: (y: 0.25em), figure-of(if is-large { 20pt } else { 2em }, or-space(score)))
  whole(text(font: sans, or-space(modifier)))
})

#let attributes(..scores) = whole(above: 1em, even-row(scores.pos().map(values => attribute(..values)), 1.8mm))

#let value(subject, sl, av) = ruled(row(
  (100% - 8.6em, subject),
  (3.8em, caption("sl ") + numeral(weight: "regular", sl)),
  (4.8em, h(1fr) + caption("av ") + text(fill: accent, numeral(av))),
))

// The first row holds the headings.
#let figures(heads, ..rows) = whole(above: 0.35em, {
  let label = if heads.len() > 5 { 22% } else { 27% }
  let line(first, rest) = ruled(row((label, first), ..rest.map(cell => ((100% - label) / rest.len(), align(center, cell)))))
  line(caption(heads.first()), heads.slice(1).map(caption))
  for (name, ..cells) in rows.pos() { line(name, cells.map(numeral.with(weight: "regular"))) }
})

#let panel(title, basis, values, grids, lines) = {
  section(title, note: basis)
  each(value, ..values)
  each(figures, ..grids)
  each(run-in, ..lines)
}
