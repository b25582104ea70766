//! The lasting effects of a class, a prior event or a benefit.

use serde::{Deserialize, Serialize};

use crate::terms::term;

term!(Kind, "gain":
    HitDie = "hit-die",
    HitPoints = "hit-points",
    SaveDc = "save-dc",
    Save = "save",
    Combat = "combat",
    Weapon = "weapon",
    Damage = "damage",
    ExtraAttack = "extra-attack",
    Initiative = "initiative",
    Parry = "parry",
    Charge = "charge",
    Berserk = "berserk",
    Surprise = "surprise",
    BackstabDamage = "backstab-damage",
    BackstabMultiplier = "backstab-multiplier",
    Skill = "skill",
    Knack = "knack",
    Language = "language",
    Literacy = "literacy",
    Miracle = "miracle",
    Prayer = "prayer",
    Art = "art",
    Magic = "magic",
);

/// The name that stands for every kind of save, or every magical skill.
pub const ALL: &str = "all";

/// A `hit-die` is the face rolled, before CON. A `knack` is a skill's least bonus, which does not stack.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gain {
    #[serde(rename = "gain")]
    pub kind: Kind,
    /// The skill, weapon, save, language, miracle or art.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub by: i8,
}

fn is_zero(by: &i8) -> bool {
    *by == 0
}

impl Gain {
    pub fn new(kind: Kind, name: &str, by: i8) -> Self {
        Self { kind, name: name.to_owned(), by }
    }

    pub fn plain(kind: Kind, by: i8) -> Self {
        Self::new(kind, "", by)
    }
}

/// Everything that a character has gained, in order.
#[derive(Debug, Clone, Default)]
pub struct Gains(pub Vec<Gain>);

impl Gains {
    pub fn of(&self, kind: Kind) -> impl Iterator<Item = &Gain> {
        self.0.iter().filter(move |gain| gain.kind == kind)
    }

    pub fn total(&self, kind: Kind) -> i32 {
        self.of(kind).map(|gain| i32::from(gain.by)).sum()
    }

    pub fn total_for(&self, kind: Kind, name: &str) -> i32 {
        self.of(kind).filter(|gain| gain.name == name || gain.name == ALL).map(|gain| i32::from(gain.by)).sum()
    }

    pub fn has(&self, kind: Kind, name: &str) -> bool {
        self.of(kind).any(|gain| gain.name == name)
    }

    /// Each name once, in the order gained.
    pub fn names(&self, kind: Kind) -> Vec<&str> {
        let names: indexmap::IndexSet<&str> = self.of(kind).map(|gain| gain.name.as_str()).collect();
        names.into_iter().collect()
    }
}
