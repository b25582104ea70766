// The parts of a Lion & Dragon character sheet. sheet.typ.tera puts them in order.
#import "../look.typ": *

#let rail = if is-large { 62mm } else { 46mm }

#let nameplate(name, subtitle) = if name == "" {
  let fields = (("Name", 40%), ("Class", 17%), ("Level", 9%), ("Birth", 25%), ("Age", 9%))
  let cells = fields.map(((name, share)) => (share - 3.2mm, field(name, "")))
  whole(inset: (top: 8mm, bottom: 3mm), row(gap: 4mm, ..cells))
} else {
  display(name, if name.clusters().len() > 36 { 20pt } else if is-large { 31pt } else { 3.25em })
  whole(above: 0.5em, text(size: if is-large { 14pt } else { 1.3em }, italic(subtitle)))
}

#let fields(player, experience, alignment, languages) = {
  let short = 7.6 * small
  whole(inset: (top: 2.4em - 11pt, bottom: 2em - 9pt), row(
    gap: 4mm,
    (rail + 2mm, field(..player)),
    (short, field(..experience)),
    (short, field(..alignment)),
    (100% - rail - 14mm - 2 * short, field(..languages)),
  ))
}

#let ability(name, uses, score, modifier) = whole(inset: (y: 0.9em - 3.5pt), stroke: (bottom: pencil), {
  let (ring, middle) = (9mm, body => whole(height: 9mm, align(horizon, body)))
  row(
    (100% - ring - 9mm, middle(whole(text(font: caps, weight: "bold", size: sized(9.5pt), name)) + whole(above: 1.5pt, aside(uses)))),
    (9mm, middle(align(center, if score == "" { box(width: 6mm, height: 6mm, stroke: (bottom: pencil)) } else { figure-of(sized(11pt), score) }))),
    (ring, whole(height: ring, radius: 50%, stroke: 0.8pt + ink, align(center + horizon, figure-of(13pt, modifier)))),
  )
})

#let skill(name, ability, bonus) = ruled({
  name + h(1fr) + " " + box(caption(ability) + box(width: if bonus.clusters().len() > 3 { 3em } else { 1.8em }, h(1fr) + numeral(bonus)))
})

#let remark(words) = if words != "" { whole(above: 0.4em, aside(words)) }

#let purse(..coins) = whole(above: 0.55em, even-row(
  coins.pos().zip(("Pounds", "Shillings", "Pence")).map(((count, name)) => {
    set align(center)
    let size = sized(if count.len() > 4 { 8pt } else { 12pt })
    whole(height: 8mm, radius: 3pt, stroke: pencil, align(horizon, figure-of(size, count)))
    whole(above: 2pt, caption(name))
  }),
  1.2mm,
))

#let reminder(name, words) = text(size: sized(8pt), run-in(name, words))

#let stats(..stats) = whole(above: 0.6em, even-row(stats.pos().map(stat => stat-box(..stat)), 1.8mm))

#let captioned(name, body) = whole(above: 0.7em, row((4.9 * small, level(caption(name))), (100% - 4.9 * small, body)))

// Past a point, boxes are slower than a pencil, and one row of them serves as a tally.
#let wounds(hp) = {
  let per-row = if is-large { 20 } else { 30 }
  captioned("Wounds", tick-boxes(if hp == none or hp < 1 or hp > 9 * per-row { per-row } else { hp }, per-row))
}

#let save(name, bonus) = box({
  aside(name + " ")
  if bonus == "" { box(width: 1.5em, height: 0.7em, stroke: (bottom: pencil)) } else { numeral(bonus) }
})

#let saves(..saves) = captioned("Saves", {
  saves.pos().map(values => save(..values)).join(if is-large { sym.space.en } else { h(1fr) } + " ")
})

// In large type, the notes go beneath.
#let weapon-row(name, to-hit, damage, initiative, notes) = ruled({
  let figures = ((3.4em, to-hit), (4.8em, damage), (2.8em, initiative)).map(((width, body)) => (width, align(center, body)))
  if is-large {
    row((100% - 11em, name), ..figures)
    if notes != none { whole(inset: (left: 1em, top: 0.25em), notes) }
  } else {
    row((8.4em, name), ..figures, (0.5em, none), (100% - 19.9em, notes))
  }
})

#let weapon-heads = weapon-row(..("Weapon", "To hit", "Damage", "Init").map(caption), if not is-large { caption("Notes") })

#let weapon(name, to-hit, damage, initiative, notes) = weapon-row(
  name,
  numeral(to-hit),
  numeral(damage),
  numeral(weight: "regular", initiative),
  if notes != "" { level(aside(notes)) },
)

#let power-row(dc, bonus, body) = row((3.4em, align(center, dc)), (3em, align(center, bonus)), (0.3em, none), (100% - 6.7em, body))

#let power-heads(title, rule) = {
  section(title)
  whole(sticky: true, inset: (top: 0.36em), power-row(caption("dc"), caption("Bonus"), aside(rule)))
}

// A `preface` holds for this power and those of the same magical skill after it. `parts` are a planet's talismans.
#let power(name, dc, bonus, effect, lacks, preface, parts) = {
  if preface != () {
    whole(sticky: true, inset: (top: 0.5em), text(font: caps, fill: accent, preface.at(0) + " ") + italic(preface.at(1)))
  }
  ruled(power-row(numeral(weight: "regular", dc), numeral(bonus), {
    bold(name + ". ") + effect
    if parts != () { " " + parts.map(((name, effect)) => italic(name) + " " + effect).join("; ") + "." }
    if lacks != "" { text(fill: muted, italic(" " + lacks)) }
  }))
}

#let item(name, load, columns) = ruled(width: (100% + 4mm) / columns - 4mm, or-space(name) + h(1fr) + " " + aside(load))

// Filled down each column in turn, with room left for at least `spare` more.
#let gear(..items, columns: 3, spare: 2) = {
  let items = items.pos()
  let depth = calc.ceil((items.len() + spare) / columns)
  for line in range(depth) {
    let cells = range(columns).map(column => item(..items.at(column * depth + line, default: ("", "")), columns))
    stack(dir: ltr, spacing: 4mm, ..cells)
  }
}

#let story(name, words, mark) = run-in(name, words, mark: mark)

// What was gained on advancing.
#let news(name, words) = whole(above: 0.8em, inset: 0.5em, radius: 3pt, stroke: 0.7pt + accent, text(fill: accent, bold(name + ". ")) + words)
