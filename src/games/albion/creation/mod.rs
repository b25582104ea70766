//! Making a character, one step to a function and in the book's order.
//! Each step keeps what the draft gives, and rolls the rest from a stream of its own.

mod advancement;
mod batch;
mod birth;
mod names;
mod offers;
mod outfit;
mod persona;
mod scores;
mod shopping;

pub use batch::{Batch, OPTIONS, level_option, neighbours};

use super::character::{Character, Draft};
use super::rules::Rules;
use super::terms::{Level, People};
use crate::dice::{Dice, Seed, Stream};

/// How the blanks in a draft are rolled.
#[derive(Debug, Clone, Default)]
pub struct Method {
    /// For a draft that gives none. None is level 1.
    pub level: Option<Level>,
    /// None is the book's own.
    pub score_dice: Option<Dice>,
    pub least_modifier: Option<i32>,
    pub full_hp: bool,
    pub no_shopping: bool,
}

/// What every step can see.
struct Creation<'a> {
    rules: &'a Rules,
    draft: &'a Draft,
    method: &'a Method,
    seed: &'a Seed,
    /// Others at the table, whose names and lines are not repeated.
    company: &'a [Character],
}

impl Creation<'_> {
    fn stream(&self, step: &str) -> Stream {
        self.seed.stream(step)
    }

    /// What the draft gives, or else a roll.
    fn given_or<T: Clone>(&self, given: &Option<T>, step: &str, roll: impl FnOnce(&mut Stream) -> T) -> T {
        given.clone().unwrap_or_else(|| roll(&mut self.stream(step)))
    }
}

/// Fills in a draft. `seed` serves if it has none of its own.
pub fn complete(rules: &Rules, draft: Draft, seed: Seed, method: &Method, company: &[Character]) -> Character {
    let seed = draft.seed.clone().unwrap_or(seed);
    let making = Creation { rules, draft: &draft, method, seed: &seed, company };

    let (abilities, class) = making.scores_and_class();
    let ethnicity = draft.ethnicity.or(class.outsider.as_ref().map(|born| born.people)).unwrap_or(People::Anglish);
    let (social_class, lineage) = making.social_class(class);
    let event = making.prior_event();
    let level = making.level(&event);

    let mut character = Character {
        name: String::new(),
        player: draft.player.clone().unwrap_or_default(),
        class: class.id,
        level,
        advanced_from: draft.advanced_from,
        sex: making.sex(),
        alignment: making.alignment(class),
        social_class,
        lineage,
        ethnicity,
        age: making.age(class, level),
        abilities,
        background: making.background(class, social_class),
        event,
        event_detail: None,
        birth_languages: Vec::new(),
        family: String::new(),
        looks: String::new(),
        manner: making.line(&draft.manner, "manners", |other| &other.manner),
        motive: making.line(&draft.motive, "motives", |other| &other.motive),
        notes: draft.notes.clone().unwrap_or_default(),
        extras: draft.extras.clone(),
        armour: None,
        shield: false,
        weapons: Vec::new(),
        named_weapon: None,
        gear: Vec::new(),
        purse: Default::default(),
        starting_purse: Default::default(),
        savings: Default::default(),
        hit_dice: making.hit_dice(class, level),
        miracle: making.first_miracle(class, level),
        benefits: draft.benefits.clone(),
        overrides: draft.overrides.clone(),
        seed: seed.clone(),
    };
    character.name = making.name(&character);
    character.birth_languages = making.languages(&character);
    character.event_detail = making.event_detail(&character);
    character.family = making.family(&character);
    character.looks = making.looks(&character);

    // Arms come before benefits, which favour them; the rest comes after, to suit the magic learned.
    let trades_up = making.outfit(&mut character);
    making.buy_arms(&mut character);
    character.named_weapon = making.named_weapon(&character);
    making.advance(&mut character);
    character.savings = making.savings(&character);
    character.purse = character.purse + character.savings;
    making.buy_the_rest(&mut character, trades_up);
    character.purse = draft.purse.unwrap_or(character.purse);
    character
}

/// The family that a character's seed gives, which tells it from one that a GM wrote.
pub fn rolled_family(rules: &Rules, character: &Character) -> String {
    Creation { rules, draft: &Draft::default(), method: &Method::default(), seed: &character.seed, company: &[] }
        .family(character)
}
