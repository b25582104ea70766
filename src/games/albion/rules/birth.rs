//! The tables of a character's birth and youth.

use indexmap::IndexMap;
use serde::Deserialize;

use super::scale::Scales;
use super::{Charts, by_id, charts};
use crate::dice::Dice;
use crate::games::albion::gain::Gain;
use crate::games::albion::money::Money;
use crate::games::albion::terms::{Ability, Class, Level, People, Sex, SocialClass};
use crate::problem::Result;
use crate::tables::{Chart, Tables};

pub struct Birth {
    pub modifiers: Chart<Modifier>,
    pub abilities: IndexMap<Ability, AbilityRow>,
    pub peoples: IndexMap<People, PeopleRow>,
    pub social_class: Chart<SocialRow>,
    /// Every social class but the outsiders.
    pub stations: IndexMap<SocialClass, Station>,
    pub trades: Chart<Trade>,
    pub bynames: Charts<Byname>,
    pub languages: Chart<Language>,
    pub events: Chart<Event>,
    pub event_details: Charts<Event>,
}

impl Birth {
    pub fn load(tables: &Tables) -> Result<Self> {
        let insiders: Vec<_> = SocialClass::ALL.iter().copied().filter(|id| *id != SocialClass::Outsider).collect();
        let stations = by_id(tables, "stations", &insiders, |station: &Station| station.id)?;
        let peoples = by_id(tables, "peoples", People::ALL, |people: &PeopleRow| people.id)?;
        let events: Chart<Event> = tables.chart("prior-events")?;
        let bynames = stations.values().map(|station| &station.bynames);
        Ok(Self {
            modifiers: tables.chart("ability-modifiers")?,
            abilities: by_id(tables, "abilities", Ability::ALL, |ability: &AbilityRow| ability.id)?,
            social_class: tables.chart("social-class")?,
            trades: tables.chart("trades")?,
            bynames: charts(tables, bynames.chain(peoples.values().flat_map(|people| &people.bynames)))?,
            languages: tables.chart("languages")?,
            event_details: charts(tables, events.iter().flat_map(|event| &event.detail))?,
            peoples,
            stations,
            events,
        })
    }

    /// An event and its detail. One that the GM made up is in no table, and has no effects.
    pub fn history(&self, event: &str, detail: Option<&str>) -> Vec<&Event> {
        let event = self.events.named(event);
        let details = event.and_then(|event| event.detail.as_ref()).map(|id| &self.event_details[id]);
        event.into_iter().chain(details.zip(detail).and_then(|(details, name)| details.named(name))).collect()
    }
}

#[derive(Deserialize)]
pub struct Modifier {
    pub modifier: i8,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AbilityRow {
    pub id: Ability,
    pub name: String,
    pub uses: String,
}

#[derive(Clone, Deserialize)]
pub struct PeopleRow {
    pub id: People,
    pub men: String,
    pub women: String,
    /// In place of the bynames of a station.
    pub bynames: Option<String>,
    pub speaks: Vec<String>,
    pub old_tongue: Option<OldTongue>,
    pub hair: String,
}

impl PeopleRow {
    pub fn names(&self, sex: Sex) -> &str {
        if sex == Sex::Male { &self.men } else { &self.women }
    }
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OldTongue {
    pub language: String,
    pub least_int: i32,
}

#[derive(Deserialize)]
pub struct SocialRow {
    pub station: SocialClass,
    pub lineage: Option<String>,
}

#[derive(Clone, Deserialize)]
pub struct Station {
    pub id: SocialClass,
    pub born: String,
    pub background: String,
    pub bynames: String,
    pub height: i64,
    /// Its step on the ladder of wealth.
    pub rung: i32,
    pub purse: Dice,
    pub coin: Money,
    #[serde(default)]
    pub learned: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trade {
    pub name: String,
    pub surname: Option<String>,
    #[serde(default)]
    pub learned: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Byname {
    pub name: String,
    pub female: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    pub name: String,
    #[serde(default)]
    pub rare: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    pub name: String,
    pub tale: String,
    pub figures: Scales,
    pub gains: Vec<Gain>,
    pub class_gains: IndexMap<Class, Vec<Gain>>,
    pub fortune: Option<Fortune>,
    pub least_level: Option<Level>,
    pub detail: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fortune {
    /// Purse and kit of the station below.
    Fallen,
    /// Purse of the station above, or double at the top.
    Prosperous,
    /// Purse and kit of a lord, or a lord's purse more.
    Bequest,
}
