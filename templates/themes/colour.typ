// Dark ink and one accent, on white.
#let ink = rgb("#1d1a17")
#let accent = rgb("#8c1d18")
#let muted = rgb("#675f57")
#let pencil = 0.4pt + rgb("#bfb8ae")
#let least = 7pt
#let tint = rgb("#f3eee6")
