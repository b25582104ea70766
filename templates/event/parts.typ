// The parts of an event's cover, primer and tracker.
#import "../view.typ": *

#let masthead(event, name, width, size) = {
  set align(center)
  if logo != none { whole(below: 1.2em, image(logo, height: 6em, width: 50%, fit: "contain")) } else { v(4em - 22pt) }
  whole(text(font: caps, size: 1.5em, fill: accent, event))
  whole(above: 0.8em, blackletter(name, title-size(name, width, 4.6 * size, 2 * size)))
  whole(inset: (y: 1em), ornament)
}

#let details(..lines) = whole(align(center, {
  lines.pos().map(((name, words)) => caption(name) + sym.space.nobreak + text(size: 1.2em, words)).join(h(1.6em, weak: true) + " ")
}))

#let blurb(words) = if words != "" { block(width: 100%, above: 1.2em, inset: (x: 12%), align(center, text(size: 1.1em, italic(words)))) }

#let pick(name, subtitle, figures, sketch, player) = whole(inset: (y: 1.3em - 6.5pt), stroke: (bottom: pencil), row(
  (8mm, whole(inset: (top: 0.3em), tick-boxes(1, 1, side: 4mm))),
  (72% - 12mm, {
    whole(blackletter(name, 1.7em) + h(1fr) + " " + text(font: sans, figures))
    whole(above: 0.3em, italic(subtitle))
    if sketch != "" { whole(above: 0.3em, sketch) }
  }),
  (4mm, none),
  (28%, whole(inset: (top: 1.2em), field("Player", player))),
))

#let lesson(name, lines) = whole(above: 1.3em, section(name) + each(run-in, ..lines))

#let turn(body, boxes) = whole(inset: (y: 0.5em), stroke: (bottom: pencil), row(
  gap: 3mm,
  (11mm, whole(height: 9mm, radius: 2pt, stroke: 0.6pt + muted)),
  (50% - 17mm, body),
  (50%, boxes),
))

#let per-row = if is-large { 15 } else { 25 }

#let combatant(name, player, stats, hp) = turn({
  whole(text(size: 1.1em, bold(name)) + if player != "" { aside(" " + player) })
  if stats != () { stat-line(stats) }
}, tick-boxes(if hp > 0 and hp <= 8 * per-row { hp } else { per-row }, per-row))

#let blank-turn = turn(whole(height: 9mm, align(bottom, even-row(("Name", "Armour", "Hit points").map(caption), 0pt))), tick-boxes(2 * per-row, per-row))

// As many as there is room for.
#let blank-turns = whole(height: 1fr, layout(room => {
  let count = calc.floor(room.height / measure(blank-turn, width: room.width).height)
  for _ in range(count) { blank-turn }
}))
