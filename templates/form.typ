// Text over another publisher's form. Lengths are plain numbers of points.
#import "look.typ": *

#let (gap, piece) = (regex("[\s\u{200b}]"), regex("[^\s\u{200b}]+[\s\u{200b}]*"))

#let lettered(words, size) = text(font: sans, size: size, words)
#let height-of(words, size, width) = measure(block(width: width, lettered(words, size))).height
#let width-of(words, size) = measure(lettered(words, size)).width

// The size for some words in a box, the part of them that fits, and the rest.
#let fit(words, wraps, width, height, most, least) = {
  let most = calc.min(most, height / 0.95)
  let least = calc.min(least, most)
  if not words.contains("\n") {
    let size = most * calc.min(1, 0.995 * width / calc.max(width-of(words, most), 0.1pt))
    if size == most or (size >= least and (not wraps or height < 2.2 * least)) { return (size, words, "") }
  }
  let longest = words.split(gap).sorted(key: str.len).last(default: "")
  let fits(words, size) = height-of(words, size, width) <= height + 0.01pt
  let size = most
  while size > least and not (fits(words, size) and width-of(longest, size) <= width) { size = calc.max(least, 0.92 * size) }
  let is-narrow(words) = words.split(gap).all(word => word.len() * size < width or width-of(word, size) <= width)
  if fits(words, size) and is-narrow(words) { return (size, words, "") }

  let pieces = words.matches(piece).map(found => found.text)
  let start(count) = pieces.slice(0, count).join(default: "").trim() + "…"
  let (low, high) = (0, pieces.len())
  while high - low > 1 {
    let middle = calc.quo(low + high, 2)
    if fits(start(middle), size) and is-narrow(start(middle)) { low = middle } else { high = middle }
  }
  (size, if width > size { start(low) } else { "" }, if low > 0 { "…" } + pieces.slice(low).join(default: ""))
}

// What goes in one box, and any words that are left over.
#let mark(style, words, width, height, size, least, alignment, cells) = {
  let (width, height) = (width * 1pt, height * 1pt)
  let boxed(where, body, inset: 0pt) = block(width: width, height: height, inset: inset, align(where, body))
  // Our type looks smaller than the usual Helvetica.
  let most = if size > 0 { 1.1pt * size } else if style == "lines" { 11pt } else { calc.max(10pt, calc.min(0.62 * height, 20pt)) }
  if cells > 0 {
    let letter(it) = block(width: width / cells, align(center, lettered(it, calc.min(most, height, 1.1 * width / cells))))
    return (boxed(left + horizon, stack(dir: ltr, ..words.clusters().map(letter))), "")
  }
  let inset = (x: calc.min(2pt, width / 25), y: if style == "lines" and height > 20pt { 2pt } else { 0pt })
  let (size, shown, rest) = fit(words, style == "lines", width - 2 * inset.x, height - 2 * inset.y, most, least * 1pt)
  let body = lettered(shown, size)
  if style == "name" { body = box(fill: white, text(fill: accent, body)) }
  (boxed((left, center, right).at(alignment) + if inset.y > 0pt { top } else { horizon }, body, inset: inset), rest)
}

// Each page is (number, width, height, marks). What does not fit follows on pages of its own.
#let filled(name, key, margin, ..pages) = context {
  let left-over = ()
  for (number, width, height, marks) in pages.pos() {
    let body = place(image("pictures/0", format: "pdf", page: number, width: width * 1pt, height: height * 1pt, fit: "stretch"))
    for (field, x, y, wide, high, turn, colour, style, words, ..setting) in marks {
      let paint = rgb(..colour.map(part => part * 100%))
      let (along, across) = if calc.rem(turn, 180) == 0 { (wide, high) } else { (high, wide) }
      let (shown, rest) = mark(style, words, along, across, ..setting)
      shown = text(fill: paint, shown)
      body += place(dx: x * 1pt, dy: y * 1pt, if turn == 0 { shown } else { rotate(turn * 1deg, reflow: true, shown) })
      if rest != "" and (field, rest) not in left-over { left-over.push((field, rest)) }
    }
    page(width: width * 1pt, height: height * 1pt, margin: 0pt, body)
  }
  if left-over != () or key != () {
    let header = aside(shortened(name, 60) + h(1fr) + "continued")
    page(margin: (rest: margin, top: margin + 5mm), header: header, text(size: 10.5pt, {
      for (field, words) in left-over { section(field) + block(above: 0.5em, words) }
      if key != () {
        section("Boxes that are too small for their names")
        columns(3, for (at, name) in key.enumerate() { run-in(str(at + 1), name) })
      }
    }))
  }
}
