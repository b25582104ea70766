// Nothing under 12 pt, and stronger contrast.
#let ink = rgb("#1d1a17")
#let accent = rgb("#8c1d18")
#let muted = rgb("#3d3833")
#let pencil = 0.5pt + rgb("#9a9288")
#let least = 12pt
#let tint = rgb("#f3eee6")
