//! Class profiles, and what their benefit tables offer.

use serde::Deserialize;

use crate::dice::Dice;
use crate::games::albion::gain::{Gain, Kind};
use crate::games::albion::terms::{Ability, Alignment, Class, People, SaveKind, SocialClass};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassProfile {
    pub id: Class,
    pub name: String,
    pub needs: Ability,
    pub hit_die: Dice,
    pub hp_per_level: i16,
    pub age: Dice,
    pub alignments: String,
    pub benefits: String,
    pub outsider: Option<Outsider>,
    pub equipped_as: Option<SocialClass>,
    pub emblem: Option<String>,
    pub armours: Vec<String>,
    pub casts_in: Option<CastingLimit>,
    pub untitled_women: Option<String>,
    #[serde(default)]
    pub upbringing: Vec<Gain>,
    #[serde(default)]
    pub training: Vec<Gain>,
    #[serde(default)]
    pub talents: Vec<TalentId>,
    #[serde(default)]
    pub prays: bool,
    #[serde(default)]
    pub summons: bool,
    #[serde(default)]
    pub picks_magic_first: bool,
    #[serde(default)]
    pub learned: bool,
    #[serde(default)]
    pub rare_tongues: bool,
    #[serde(default)]
    pub vow_of_poverty: bool,
    #[serde(default)]
    pub armour_trained: bool,
    #[serde(default)]
    pub heavy_fists: bool,
    #[serde(default)]
    pub holds_shield: bool,
}

impl ClassProfile {
    /// Its name within a sentence, where only a people keeps its capital.
    pub fn noun(&self) -> String {
        if self.outsider.is_some() { self.name.clone() } else { self.name.to_lowercase() }
    }
}

/// What stands in for a social class.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outsider {
    pub people: People,
    pub born: String,
    pub background: String,
    pub height: i64,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CastingLimit {
    pub heaviest: String,
    /// The penalty in heavier armour. None if casting is then impossible.
    #[serde(rename = "else")]
    pub penalty: Option<i8>,
}

#[derive(Deserialize)]
pub struct AlignmentRow {
    pub id: Alignment,
}

#[derive(Deserialize)]
pub struct Experience {
    pub xp: u32,
}

#[derive(Deserialize)]
pub struct Talent {
    pub id: TalentId,
    pub name: String,
    pub effect: String,
    #[serde(default)]
    pub brief: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TalentId {
    Sweep,
    HardBlows,
    HolyOrder,
    Backstab,
    Berserk,
    SixthSense,
    Charge,
    Parry,
    Apprentice,
}

#[derive(Deserialize)]
pub struct BenefitRow {
    pub offers: Vec<Offer>,
    pub otherwise: Option<Offer>,
}

#[derive(Deserialize)]
#[serde(tag = "offer", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Offer {
    Fixed(Gain),
    HitDie {
        die: Dice,
    },
    LowerSaveDc,
    Save {
        by: i8,
        only: Option<SaveKind>,
        except: Option<SaveKind>,
    },
    Weapon,
    MeleeDamage {
        by: i8,
    },
    ExtraAttack,
    BackstabMultiplier {
        most: i32,
    },
    Skill {
        by: i8,
        among: Vec<String>,
    },
    ThiefSkills {
        count: usize,
        by: i8,
    },
    Lore {
        by: i8,
    },
    KnownLore,
    Language,
    Miracle,
    Prayer,
    MagicalSkill,
    MagicCheck {
        #[serde(default)]
        summoning: bool,
    },
    AnyRow {
        up_to: i64,
    },
}

impl Offer {
    pub fn may_give(&self, kind: Kind) -> bool {
        let kinds: &[Kind] = match self {
            Self::Fixed(gain) => &[gain.kind],
            Self::HitDie { .. } => &[Kind::HitDie],
            Self::LowerSaveDc => &[Kind::SaveDc],
            Self::Save { .. } => &[Kind::Save],
            Self::Weapon => &[Kind::Weapon],
            Self::MeleeDamage { .. } => &[Kind::Damage],
            Self::ExtraAttack => &[Kind::ExtraAttack],
            Self::BackstabMultiplier { .. } => &[Kind::BackstabMultiplier],
            Self::Skill { .. } | Self::ThiefSkills { .. } => &[Kind::Skill],
            Self::Lore { .. } | Self::KnownLore => &[Kind::Skill, Kind::Language, Kind::Literacy],
            Self::Language => &[Kind::Language],
            Self::Miracle => &[Kind::Miracle],
            Self::Prayer => &[Kind::Prayer],
            Self::MagicalSkill => &[Kind::Art, Kind::Skill],
            Self::MagicCheck { .. } => &[Kind::Magic],
            Self::AnyRow { .. } => &[],
        };
        kinds.contains(&kind)
    }
}
