//! Whoever is met, beast or person, as one line of figures.

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Stream};
use crate::games::albion::character::Character;
use crate::games::albion::figures::Figures;
use crate::games::albion::rules::Rules;
use crate::games::albion::sheet::{role_of, weapons_in_brief};
use crate::games::albion::terms::Figure;
use crate::wording::signed;

/// House rule, for whatever has hit dice in place of a class.
pub fn to_hit_of(hd: i32) -> i32 {
    hd
}

/// House rule: it gives the book's own figures for the golem and the homunculus.
pub fn save_dc_of(hd: i32) -> i32 {
    (16 - (hd + 1) / 2).max(2)
}

/// A creature of no more morale than this is half the danger.
const TIMID: Figure = Figure(6);

/// An entry in the bestiary.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beast {
    pub name: String,
    pub one: String,
    pub many: String,
    /// The die for each hit die.
    size: Dice,
    hd: Figure,
    ac: Figure,
    move_ft: Figure,
    pub morale: Figure,
    /// All that it makes in a round, each with its damage.
    attacks: Vec<String>,
    #[serde(default)]
    pub special: String,
    pub look: String,
    #[serde(default)]
    fearsome: bool,
    /// The book's own figures, where it gives them.
    hp: Option<Figure>,
    to_hit: Option<Figure>,
    save_dc: Option<Figure>,
}

/// A level, or a hit die of eight sides, in the units in which danger is reckoned. Level 0 is half of one.
pub fn threat_of(level: i32) -> i32 {
    (16 * level).max(8)
}

impl Beast {
    pub fn threat(&self) -> i32 {
        let most_hp = self.hd.0.max(1) * self.size.highest().clamp(1, 100) as i32;
        most_hp
            * if self.fearsome {
                3
            } else if self.morale <= TIMID {
                1
            } else {
                2
            }
    }

    pub fn roll(&self, stream: &mut Stream) -> Creature {
        let to_hit = signed(self.to_hit.map_or(to_hit_of(self.hd.0), |it| it.0));
        let mut rolled = || Figure((0..self.hd.0.max(1)).map(|_| self.size.roll(stream) as i32).sum());
        Creature {
            name: self.name.clone(),
            role: String::new(),
            hd: Some(self.hd),
            hp: self.hp.unwrap_or_else(&mut rolled),
            ac: self.ac,
            save_dc: self.save_dc.or(Some(Figure(save_dc_of(self.hd.0)))),
            move_ft: Some(self.move_ft),
            attacks: if self.attacks.is_empty() {
                String::new()
            } else {
                format!("{to_hit} to hit, {}", self.attacks.join(" and "))
            },
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: String,
    /// A person's part in the group, with class and level.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub role: String,
    /// A person's level.
    pub hd: Option<Figure>,
    pub hp: Figure,
    pub ac: Figure,
    pub save_dc: Option<Figure>,
    pub move_ft: Option<Figure>,
    #[serde(default)]
    pub attacks: String,
}

impl Creature {
    pub fn of(rules: &Rules, character: &Character) -> Self {
        let figures = Figures::new(rules, character);
        Self {
            name: character.name.clone(),
            role: role_of(&figures).to_lowercase(),
            hd: Some(Figure(figures.level())),
            hp: Figure(figures.hp()),
            ac: Figure(figures.ac()),
            save_dc: Some(Figure(figures.save_dc())),
            move_ft: Some(Figure(figures.move_ft())),
            attacks: weapons_in_brief(&figures).to_lowercase(),
        }
    }

    /// Everything but its name and hit points.
    pub fn figures(&self) -> String {
        let figures = [
            self.hd.filter(|_| self.role.is_empty()).map(|hd| format!("HD\u{a0}{hd}")),
            Some(format!("AC\u{a0}{}", self.ac)),
            self.save_dc.map(|dc| format!("save\u{a0}{dc}")),
            self.move_ft.map(|feet| format!("{feet}\u{a0}ft")),
        ];
        let figures = figures.into_iter().flatten().collect::<Vec<_>>().join(", ");
        if self.attacks.is_empty() { figures } else { format!("{figures}; {}", self.attacks) }
    }
}
