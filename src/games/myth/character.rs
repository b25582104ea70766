//! A character: scores and skill levels, as they were given or rolled.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::dice::Seed;
use crate::games::Line;
use crate::terms::{bounded, term};

term!(Attribute, "attribute":
    Str = "str" | "strength",
    Agl = "agl" | "agility",
    Cnd = "cnd" | "condition" | "conditioning",
    Awa = "awa" | "awareness",
    Crd = "crd" | "coordination",
    Chm = "chm" | "charm",
    Hrt = "hrt" | "heart",
    Sta = "sta" | "stature",
);

term!(
    /// A skill or trade with a single level. The first four are petty skills, and the rest support them.
    Skill, "skill":
    Swimmer = "swimmer" | "swimmer/diver" | "swimming" | "swim" | "diver",
    Forager = "forager" | "foraging" | "forage",
    Drover = "drover" | "drover/cartman/charioteer" | "cartman" | "charioteer" | "driving",
    Dancer = "dancer" | "dancing" | "dance",
    Trade = "trade level" | "trade sl",
    Search = "search" | "searcher",
    Husbandman = "husbandman",
    Beastmaster = "beastmaster",
    Smith = "smith" | "blacksmith" | "weaponsmith",
    Herbal = "herbal",
    Apothecary = "apothecary",
    Alchemist = "alchemist",
);

term!(
    /// A skill that is taken once for each subject.
    Bundle, "skill":
    Lore = "lore" | "lores" | "fields of lore",
    Linguist = "linguist" | "languages" | "language" | "tongues",
    Horseman = "horseman" | "mounts" | "mount" | "riding",
    Crafts = "cottage crafts" | "crafts" | "craft",
);

bounded!(
    /// The swimming table runs from 1 to 35.
    Score, "an attribute score", 1..=35
);
bounded!(Sl, "a skill level", 0..=200);
bounded!(Figure, "a number", -999..=9999);

/// The names by which `stand_ins` knows the figures that are not attributes.
pub const WEIGHT: &str = "weight";
pub const ALLOWANCE: &str = "allowance";

/// Before it is completed, anything may be missing.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    pub name: String,
    pub player: String,
    pub calling: String,
    pub attributes: BTreeMap<Attribute, Score>,
    /// Only those that were given. The rest come from the stand-in table.
    pub modifiers: BTreeMap<Attribute, Figure>,
    pub weight_lb: Option<Figure>,
    /// Before the point that swimming adds.
    pub action_allowance: Option<Figure>,
    /// The figures that were rolled by the stand-in rules.
    pub stand_ins: BTreeSet<String>,
    pub skills: BTreeMap<Skill, Sl>,
    pub subjects: BTreeMap<Bundle, IndexMap<String, Sl>>,
    /// The languages or families that are read.
    pub literatus: Vec<String>,
    pub notes: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub extras: Vec<Line>,
    pub overrides: Overrides,
    pub seed: Option<Seed>,
}

/// Derived figures that a GM has set by hand.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swim_speed: Option<Figure>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub av: IndexMap<String, Figure>,
}

impl Bundle {
    /// What a bare skill level is taken to be in.
    pub fn usual_subject(self) -> &'static str {
        ["General", "Native tongue", "Horses", "Every craft"][self as usize]
    }
}
