//! An encounter as it was rolled. Nothing in it is derived, so any of it may be edited.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::creatures::Creature;
use crate::dice::Seed;
use crate::games::albion::money::Money;
use crate::games::albion::terms::{Figure, Level};
use crate::games::{Detail, Foe, HOUSE, Line, Options, Record, View, json};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Encounter {
    pub title: String,
    pub doing: String,
    pub scene: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub look: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub special: String,
    pub terrain: String,
    pub time: String,
    pub distance_ft: Option<Figure>,
    pub surprised: String,
    pub reaction: String,
    pub morale: Option<Figure>,
    pub loot: Money,
    pub danger: String,
    /// Of the players' characters, against whom the danger is marked.
    pub level: Option<Level>,
    pub creatures: Vec<Creature>,
    pub seed: Option<Seed>,
}

impl Encounter {
    /// The options that roll another for the same place and hour.
    pub fn options(&self) -> Options {
        let level = self.level.map(|level| level.to_string()).unwrap_or_default();
        let night = (self.time == "night").to_string();
        [("terrain", self.terrain.clone()), ("level", level), ("night", night)].into_iter().collect()
    }

    fn figures(&self) -> Vec<Line> {
        let danger = self.level.filter(|_| !self.danger.is_empty()).map(|level| format!(" at level {level}"));
        Line::filled([
            Line::new("Distance", self.distance_ft.map(|feet| format!("{feet} ft")).unwrap_or_default()),
            Line::new("Surprised", &self.surprised),
            Line::new("Reaction", self.reaction.to_lowercase()),
            Line::new("Morale", self.morale.map(|morale| morale.to_string()).unwrap_or_default()),
            Line::new("Loot", if self.loot == Money::NONE { "none".into() } else { self.loot.to_string() }),
            Line::new(format!("Danger{HOUSE}"), self.danger.to_lowercase() + &danger.unwrap_or_default()),
        ])
    }

    /// Those who differ only in their hit points share a line.
    fn foes(&self) -> Vec<Foe> {
        let kinds = self.creatures.chunk_by(|a, b| *a == Creature { hp: a.hp, ..b.clone() });
        let foes = kinds.map(|kind| Foe {
            name: kind[0].name.clone(),
            note: kind[0].role.clone(),
            text: kind[0].figures(),
            hp: kind.iter().map(|creature| creature.hp.0).collect(),
        });
        foes.collect()
    }

    fn setting(&self) -> String {
        let time = (!self.time.is_empty()).then(|| format!("by {}", self.time));
        Some(self.terrain.clone()).filter(|it| !it.is_empty()).into_iter().chain(time).collect::<Vec<_>>().join(", ")
    }
}

impl Record for Encounter {
    fn name(&self) -> &str {
        &self.title
    }

    fn view(&self, _: Detail) -> View {
        let nature = format!("{} {}", self.look, self.special);
        View {
            title: self.title.clone(),
            subtitle: self.doing.clone(),
            setting: self.setting(),
            opening: self.scene.clone(),
            terms: self.figures(),
            foes: self.foes(),
            paragraphs: Line::filled([Line::new("Nature", nature.trim())]),
            has_house_rules: true,
            ..View::default()
        }
    }

    fn saved(&self) -> Value {
        json(self)
    }

    fn cells(&self) -> Vec<Line> {
        self.view(Detail::Full).cells()
    }

    fn seed(&self) -> Option<&Seed> {
        self.seed.as_ref()
    }
}
