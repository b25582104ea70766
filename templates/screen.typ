// The panels of a GM's screen. The program packs the tables, and must know these measures too.
#import "table.typ": *

#let (head, gutter, gap, floor) = (11.5mm, 5mm, 0.9em, 9pt)

#let screen-table(title, aside, ..arguments) = whole({
  table-title(title, aside, floor)
  ruled-table(floor: floor, ..arguments)
})

// A little spare room goes between the tables, and more becomes lines for a pencil.
#let column(spare, ..tables) = {
  let is-full = spare < 22mm and tables.pos().len() > 1
  whole(height: 100%, {
    tables.pos().join(v(gap) + if is-full { v(1fr) })
    if not is-full { spare-lines(title: "Notes") }
  })
}

#let panel(title, label, size, margin, ..columns) = page(margin: margin, {
  set text(size: size)
  whole(height: head, {
    show heading: it => box(it.body)
    let size = sized(if title.len() > 60 { 13pt } else if title.len() > 30 { 18pt } else { 25pt })
    if title != "" { heading(blackletter(title, size)) }
    h(1fr) + " " + text(font: sans, size: sized(floor), fill: muted, label)
  })
  whole(height: 100% - head, even-row(columns.pos(), gutter))
})
