// Applies the formatting of cells. The program adds this rule to any document that has formatted text.
// A styled run stands between two noncharacters. The first is U+FDD0 plus 1 for bold, 2 for italic, 4 for underline
// and 8 for strike-through, and the second is U+FDD0.
#let end-marker = 0xfdd0

#let apply-style(run) = {
  let (start, ..rest) = run.codepoints()
  let bits = start.to-unicode() - end-marker
  let body = rest.slice(0, calc.max(0, rest.len() - 1)).join(default: "")
  if bits.bit-and(1) > 0 { body = text(weight: "bold", body) }
  if bits.bit-and(2) > 0 { body = text(style: "italic", body) }
  if bits.bit-and(4) > 0 { body = underline(body) }
  if bits.bit-and(8) > 0 { body = strike(body) }
  body
}

// A marker whose partner a template has cut off is dropped.
#let styled-run = regex("[\u{fdd1}-\u{fddf}][^\u{fdd0}-\u{fddf}]*\u{fdd0}|[\u{fdd0}-\u{fddf}]")

#let rich-text(body) = {
  show styled-run: match => apply-style(match.text)
  body
}
