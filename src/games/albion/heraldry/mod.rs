//! House rule: coats of arms, for those of knightly birth and above.

mod drawing;

use serde::Deserialize;

use super::character::Character;
use super::rules::Rules;
use super::terms::SocialClass::{Aristocracy, Knightly, Lordly};
use crate::dice::Stream;
use crate::games::Emblem;
use crate::terms::term;
use crate::wording::capitalised;

term!(Tincture, "tincture":
    Or = "or", Argent = "argent", Gules = "gules", Azure = "azure", Sable = "sable", Vert = "vert", Purpure = "purpure"
);

term!(Ordinary, "ordinary":
    Fess = "fess", Chevron = "chevron", Bend = "bend", Chief = "chief", Pale = "pale", Cross = "cross", Saltire = "saltire"
);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charges {
    charge: Vec<Charge>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Charge {
    one: String,
    many: String,
    path: String,
}

enum Design<'a> {
    Plain(Ordinary),
    One(&'a Charge),
    Three(&'a Charge),
    /// An ordinary between three charges.
    Between(Ordinary, &'a Charge, Tincture),
    /// Three charges on an ordinary.
    On(Ordinary, &'a Charge, Tincture),
}

pub struct Arms<'a> {
    field: Tincture,
    /// Of the ordinary, or of the charges where there is none.
    main: Tincture,
    design: Design<'a>,
}

impl Tincture {
    /// The rule of tincture: a metal goes on a colour, and a colour on a metal.
    fn laid_on(self, stream: &mut Stream) -> Self {
        use Tincture::*;
        match self {
            Or | Argent => {
                *stream.one_of(&[Gules, Gules, Gules, Azure, Azure, Azure, Sable, Sable, Vert, Vert, Purpure])
            }
            _ => *stream.one_of(&[Or, Argent]),
        }
    }
}

impl<'a> Arms<'a> {
    /// All who share a surname and a batch's or an event's seed bear the same coat.
    pub fn of(rules: &'a Rules, character: &Character) -> Option<Self> {
        use Ordinary::*;
        [Knightly, Lordly, Aristocracy].contains(&character.social_class).then_some(())?;
        let surname = character.name.split_whitespace().last().unwrap_or("").to_lowercase();
        let stream = &mut character.seed.root().child(surname).stream("arms");
        let field = stream.one_of(&[Tincture::Or, Tincture::Gules]).laid_on(stream);
        let (main, charge) = (field.laid_on(stream), stream.pick(&rules.charges.charge)?);
        let design = match stream.die(12) {
            1 => Design::Plain(*stream.one_of(Ordinary::ALL)),
            2 => Design::One(charge),
            3 | 4 => Design::Three(charge),
            5..=8 => Design::Between(*stream.one_of(&[Fess, Chevron]), charge, field.laid_on(stream)),
            _ => Design::On(*stream.one_of(&[Fess, Bend, Chief, Pale]), charge, main.laid_on(stream)),
        };
        Some(Self { field, main, design })
    }

    pub fn blazon(&self) -> String {
        let Self { field, main, .. } = self;
        let bearing = match &self.design {
            Design::Plain(ordinary) => format!("a {ordinary} {main}"),
            Design::One(charge) => format!("{} {main}", charge.one),
            Design::Three(charge) => format!("three {} {main}", charge.many),
            Design::Between(ordinary, charge, own) if own == main => {
                format!("a {ordinary} between three {} {main}", charge.many)
            }
            Design::Between(ordinary, charge, own) => {
                format!("a {ordinary} {main} between three {} {own}", charge.many)
            }
            Design::On(ordinary, charge, own) if own == field => {
                format!("on a {ordinary} {main} three {} of the field", charge.many)
            }
            Design::On(ordinary, charge, own) => format!("on a {ordinary} {main} three {} {own}", charge.many),
        };
        format!("{}, {bearing}.", capitalised(field.id()))
    }
}

/// A character's arms, or else a frame for a portrait.
pub fn emblem(rules: &Rules, character: &Character) -> Emblem {
    let [colour, line] =
        [false, true].map(|hatched| Arms::of(rules, character).map_or_else(drawing::frame, |it| it.draw(hatched)));
    Emblem { colour, line: Emblem::blackened(&line), aspect: drawing::ASPECT, on_cards: false }
}
