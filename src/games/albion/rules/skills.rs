//! Skills, lores and saves.

use serde::Deserialize;

use crate::games::albion::terms::{Ability, SaveKind};
use crate::problem::Result;
use crate::tables::{Chart, Tables};

pub struct Skills {
    pub thief: Chart<Skill>,
    others: Chart<Skill>,
    pub lores: Chart<Lore>,
    pub saves: Chart<Save>,
}

impl Skills {
    pub fn load(tables: &Tables) -> Result<Self> {
        Ok(Self {
            thief: tables.chart("thief-skills")?,
            others: tables.chart("skill-abilities")?,
            lores: tables.chart("lores")?,
            saves: tables.chart("saves")?,
        })
    }

    /// The ability that a skill uses, and whether armour and load hamper it.
    pub fn basis(&self, name: &str) -> (Ability, bool) {
        let listed = self.thief.iter().chain(self.others.iter()).find(|skill| skill.name == name);
        listed.map_or((Ability::Int, false), |skill| (skill.ability, skill.hampered))
    }

    pub fn lore(&self, skill: &str) -> Option<&Lore> {
        self.lores.iter().find(|lore| lore.skills().iter().any(|name| name == skill))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skill {
    pub name: String,
    pub ability: Ability,
    #[serde(default)]
    pub hampered: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lore {
    pub name: String,
    pub dc: String,
    pub effect: String,
    #[serde(default)]
    kinds: Vec<String>,
    #[serde(default)]
    pub teaches_languages: bool,
}

impl Lore {
    /// The names that it goes by on a sheet.
    pub fn skills(&self) -> &[String] {
        if self.kinds.is_empty() { std::slice::from_ref(&self.name) } else { &self.kinds }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub name: String,
    pub kind: SaveKind,
    pub ability: Ability,
}
