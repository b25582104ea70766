// The parts of a GM's summary. summary.typ.tera puts them in order.
#import "view.typ": *

#let entry-head(title, subtitle, setting, scale: 1.55) = whole(sticky: true, {
  blackletter(title, scale * 1em)
  if subtitle != "" { h(0.35em) + " " + italic(subtitle) }
  if setting != "" { h(1fr) + " " + caption(setting) }
})

// The faces of the die stand in the margin. Only an entry that may be longer than a page is ever split.
#let numbered(mark, margin, may-split, body) = {
  let rule = if mark == "" or mark.starts-with("1") { none } else { pencil }
  let gap = 0.9em - 3pt
  block(width: 100%, breakable: may-split, above: gap, inset: (top: if rule == none { 0pt } else { gap }, left: margin), stroke: (top: rule), {
    place(dx: -margin, text(fill: accent, figure-of(if mark.len() > 1 { 1.1em } else { 2em }, mark)))
    body
  })
}

#let day(title, subtitle, ..facts) = whole(above: 1.6em - 5pt, {
  section(title, note: subtitle)
  each(run-in, ..facts)
})

#let pairs(gap, may-split, ..bodies) = for pair in bodies.pos().chunks(2) {
  let cells = pair.map(body => block(width: 100%, inset: (top: 0.9em - 3pt), stroke: (top: pencil), body))
  block(width: 100%, above: 1.2em - 3.5pt, breakable: may-split, grid(columns: (1fr, 1fr), column-gutter: gap, ..cells))
}
