// Black line only, for copiers and mono printers.
#let ink = black
#let accent = black
#let muted = black
#let pencil = 0.2pt + black
#let least = 7pt
#let tint = none
