//! A coat of arms as SVG, in colour or with the heralds' hatching.

use super::{Arms, Charge, Design, Ordinary, Tincture};

pub const ASPECT: f64 = 100.0 / 118.0;
const SHIELD: &str = "M1 1H99V52C99 88 72 108 50 117C28 108 1 88 1 52Z";

/// Where a charge stands: its centre, its size, and how far it is turned.
type Place = (i32, i32, i32, i32);

fn svg(body: &str) -> String {
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 118" fill="none" stroke="#1d1a17" stroke-linejoin="round">{body}</svg>"##
    )
}

pub fn frame() -> String {
    svg(r#"<path d="M1 117V42C1 16 28 6 50 1C72 6 99 16 99 42V117Z" stroke-width="1.1"/>
<path d="M5 113V42C5 19 30 10 50 5.2C70 10 95 19 95 42V113Z" stroke-width="0.4"/>"#)
}

impl Ordinary {
    fn outline(self) -> &'static str {
        match self {
            Self::Fess => "M0 40H100V70H0Z",
            Self::Chevron => "M50 32L100 78V104L50 58 0 104V78Z",
            Self::Bend => "M-20 -20L0 -22 122 111 100 133-22 0Z",
            Self::Chief => "M0 0H100V36H0Z",
            Self::Pale => "M33 0H67V118H33Z",
            Self::Cross => "M38 0H62V38H100V62H62V118H38V62H0V38H38Z",
            Self::Saltire => "M0 0H14L50 38 86 0H100V16L65 53 110 100 95 116 50 69 5 116-10 100 35 53 0 16Z",
        }
    }

    fn places_on(self) -> [Place; 3] {
        match self {
            Self::Bend => [(22, 24, 22, -42), (46, 50, 22, -42), (70, 76, 22, -42)],
            Self::Chief => [(20, 18, 25, 0), (50, 18, 25, 0), (80, 18, 25, 0)],
            Self::Pale => [(50, 21, 26, 0), (50, 54, 26, 0), (50, 87, 26, 0)],
            _ => [(21, 55, 23, 0), (50, 55, 23, 0), (79, 55, 23, 0)],
        }
    }
}

impl Tincture {
    fn paint(self) -> &'static str {
        ["#e9bd45", "#ffffff", "#a8241c", "#27519a", "#26221f", "#2f7342", "#6d2f78"][self as usize]
    }

    fn hatching(self) -> String {
        let lines = |line: fn(i32) -> String| (-30..30).map(|step| line(4 * step + 2)).collect::<String>();
        let (across, down) = (|| lines(|y| format!("M0 {y}h100")), || lines(|x| format!("M{x} 0v118")));
        let (path, style) = match self {
            Self::Argent => return String::new(),
            Self::Or => (
                lines(|y| format!("M{} {y}h100", y % 8 / 2)),
                r#"stroke-width="1" stroke-linecap="round" stroke-dasharray="0.01 4""#,
            ),
            Self::Gules => (down(), ""),
            Self::Azure => (across(), ""),
            Self::Sable => (across() + &down(), ""),
            Self::Vert => (lines(|x| format!("M{} 0l118 118", x * 3 / 2)), ""),
            Self::Purpure => (lines(|x| format!("M{} 0l-118 118", 100 + x * 3 / 2)), ""),
        };
        format!(r#"<g stroke-width="0.6"><path d="{path}" {style}/></g>"#)
    }
}

impl Arms<'_> {
    pub(super) fn draw(&self, hatched: bool) -> String {
        let shape = |outline: &str| format!(r#"d="{outline}""#);
        let placed = |charge: &Charge, tincture: Tincture, places: &[Place]| -> Vec<(String, Tincture, f64)> {
            let each = places.iter().map(|(x, y, size, turn)| {
                let scale = f64::from(*size) / 100.0;
                let transform = format!("translate({x} {y}) rotate({turn}) scale({scale}) translate(-50 -50)");
                (format!(r#"{} transform="{transform}""#, shape(&charge.path)), tincture, scale)
            });
            each.collect()
        };
        let band = |ordinary: &Ordinary| vec![(shape(ordinary.outline()), self.main, 1.0)];
        let bearings = match &self.design {
            Design::Plain(ordinary) => band(ordinary),
            Design::One(charge) => placed(charge, self.main, &[(50, 52, 70, 0)]),
            Design::Three(charge) => placed(charge, self.main, &[(27, 29, 36, 0), (73, 29, 36, 0), (50, 78, 38, 0)]),
            Design::Between(ordinary, charge, own) => {
                [band(ordinary), placed(charge, *own, &[(25, 21, 27, 0), (75, 21, 27, 0), (50, 90, 27, 0)])].concat()
            }
            Design::On(ordinary, charge, own) => [band(ordinary), placed(charge, *own, &ordinary.places_on())].concat(),
        };
        let layers = [(shape(SHIELD), self.field, 1.0)].into_iter().chain(bearings).zip(1..);
        let layers = layers.map(|((shape, tincture, scale), id): (_, u8)| {
            let (fill, width) = (if hatched { "#ffffff" } else { tincture.paint() }, 0.8 / scale);
            let painted = format!(r#"<path {shape} fill="{fill}" fill-rule="evenodd" stroke-width="{width:.2}"/>"#);
            let clip = format!(r#"<clipPath id="c{id}"><path {shape} clip-rule="evenodd"/></clipPath>"#);
            if hatched {
                format!(r#"{painted}{clip}<g clip-path="url(#c{id})">{}</g>"#, tincture.hatching())
            } else {
                painted
            }
        });
        let layers: String = layers.collect();
        svg(&format!(
            r#"<clipPath id="s"><path d="{SHIELD}"/></clipPath><g clip-path="url(#s)">{layers}</g><path d="{SHIELD}" stroke-width="1.6"/>"#
        ))
    }
}
