//! The game's data, read into types.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::character::{Bundle, Score, Skill};
use super::formulas::over;
use super::grids;
use crate::assets::Assets;
use crate::dice::Dice;
use crate::games::Tale;
use crate::problem::Result;
use crate::tables::{Chart, Contents, Tables};

/// A band of population counts for no more steps than this.
const MOST_STEPS: i32 = 4;

pub struct Rules {
    pub tables: Tables,
    pub contents: Contents,
    pub stand_in: StandIn,
    modifiers: Chart<Modifier>,
    speeds: Chart<Speed>,
    pub loads: Vec<Load>,
    pub seasons: Vec<Season>,
    pub portions: Vec<Portion>,
    towns: Vec<Town>,
    pub tongues: Chart<Tongue>,
}

/// What the text leaves undefined.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandIn {
    pub attribute: Dice,
    pub weight_lb: Dice,
    pub pounds_per_sta: i16,
    pub allowance_per_cnd: i8,
    pub main_skill: Dice,
    pub other_skill: Dice,
    pub native_skill: Dice,
    pub native_tongue: String,
    pub name: String,
    #[serde(rename = "calling")]
    pub callings: Vec<Calling>,
    #[serde(rename = "party")]
    pub parties: Vec<Band>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calling {
    pub name: String,
    /// Skills and bundles that are rolled high.
    pub main: Vec<String>,
    pub skills: Vec<Skill>,
    /// Each subject may name a table.
    pub subjects: BTreeMap<Bundle, Vec<String>>,
    pub reads: bool,
}

#[derive(Deserialize)]
pub struct Band {
    pub id: String,
    pub name: String,
    pub description: String,
    pub size: Dice,
    /// The leader's comes first. The others take turns.
    pub callings: Vec<String>,
    #[serde(flatten)]
    pub tale: Tale,
}

#[derive(Deserialize)]
struct Modifier {
    modifier: i8,
}

#[derive(Deserialize)]
struct Speed {
    name: String,
}

#[derive(Deserialize)]
pub struct Load {
    pub name: String,
    pub percent: u8,
}

#[derive(Deserialize)]
pub struct Season {
    pub name: String,
    pub people: i16,
    pub herbivores: i16,
}

#[derive(Deserialize)]
pub struct Portion {
    pub name: String,
    pub quarters: i8,
    percent: i16,
}

#[derive(Deserialize)]
struct Town {
    rate: i8,
    step: std::num::NonZeroU32,
}

#[derive(Deserialize)]
pub struct Tongue {
    pub family: String,
}

impl Rules {
    pub fn load(assets: &Assets) -> Result<Self> {
        let tables = Tables::load(assets, "data/myth/tables/")?;
        let mut rules = Self {
            contents: assets.toml("data/myth/contents.toml")?,
            stand_in: assets.toml("data/myth/stand-in.toml")?,
            modifiers: tables.chart("modifiers")?,
            speeds: tables.chart("swimming-speeds")?,
            loads: tables.rows("swimming-loads")?,
            seasons: tables.rows("seasons")?,
            portions: tables.rows("portions")?,
            towns: tables.rows("towns")?,
            tongues: tables.chart("stand-in-tongues")?,
            tables,
        };
        let grids = grids::work_out(&rules, assets)?;
        rules.tables = rules.tables.with(grids)?;
        Ok(rules)
    }

    pub fn modifier(&self, score: Score) -> i32 {
        self.modifiers.at(score.0.into()).map_or(0, |row| row.modifier.into())
    }

    /// In yards a minute, without skill.
    pub fn base_speed(&self, agl: i32) -> i32 {
        self.speeds.at(agl.into()).and_then(|row| row.name.parse::<i16>().ok()).map_or(0, i32::from)
    }

    /// What a town adds to the DV of foraging, so many miles away.
    pub fn town_penalty(&self, population: i32, miles: i32) -> i32 {
        let steps = |town: &Town| ((population.unsigned_abs() / town.step) as i32).min(MOST_STEPS);
        let most: i32 = self.towns.iter().map(|town| i32::from(town.rate) * steps(town)).sum();
        (most + 1 - miles).min(most).max(0)
    }
}

impl Portion {
    pub fn dv(&self, season: i16) -> i32 {
        over(i32::from(season) * i32::from(self.percent), 100)
    }
}
