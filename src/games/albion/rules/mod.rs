//! The game's data, read into types. Each submodule matches files in `data/albion`.

mod birth;
mod classes;
mod equipment;
mod figures;
mod magic;
mod scale;
mod skills;
mod vet;

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;

pub use birth::{Birth, Event, Fortune, Station};
pub use classes::{BenefitRow, ClassProfile, Offer, TalentId};
pub use equipment::{Armour, Burden, Equipment, Kit, Melee, Missile, Shield, ShoppingList, Weapon};
pub use figures::Reminder;
pub use magic::{Art, Magic, School};
pub use scale::scaled;
pub use skills::{Lore, Skills};

use self::classes::{AlignmentRow, Experience, Talent};
use self::figures::RuleFigures;
use super::heraldry::Charges;
use super::terms::{Alignment, Class, Score};
use crate::assets::Assets;
use crate::problem::{Problem, Result, gather};
use crate::tables::{Chart, Contents, Tables};

pub struct Rules {
    pub tables: Tables,
    pub contents: Contents,
    pub figures: RuleFigures,
    pub charges: Charges,
    pub birth: Birth,
    pub skills: Skills,
    pub magic: Magic,
    pub equipment: Equipment,
    /// In the order in which a batch is dealt them.
    pub classes: IndexMap<Class, ClassProfile>,
    pub benefits: Charts<BenefitRow>,
    pub alignments: Charts<AlignmentRow>,
    pub talents: Chart<Talent>,
    pub experience: Chart<Experience>,
}

/// Tables that other rows name, by id. Every id that was named is present.
pub type Charts<T> = BTreeMap<String, Chart<T>>;

fn charts<'a, T: DeserializeOwned>(tables: &Tables, ids: impl IntoIterator<Item = &'a String>) -> Result<Charts<T>> {
    let ids: std::collections::BTreeSet<&String> = ids.into_iter().collect();
    let charts = gather(ids.into_iter().map(|id| tables.chart(id).map(|chart| (id.clone(), chart))))?;
    Ok(charts.into_iter().collect())
}

/// A table's rows by their `id`, which must include each of `ids`.
fn by_id<K, T>(tables: &Tables, table: &str, ids: &[K], id: impl Fn(&T) -> K) -> Result<IndexMap<K, T>>
where
    K: std::hash::Hash + Eq + std::fmt::Display,
    T: DeserializeOwned + Clone,
{
    let chart: Chart<T> = tables.chart(table)?;
    let rows: IndexMap<K, T> = chart.iter().map(|row| (id(row), row.clone())).collect();
    match ids.iter().find(|id| !rows.contains_key(*id)) {
        Some(id) => Err(chart.table().blame(Problem::new(format!("no row has the id `{id}`"))).into()),
        None => Ok(rows),
    }
}

impl Rules {
    pub fn load(assets: &Assets) -> Result<Self> {
        let tables = Tables::load(assets, "data/albion/tables/")?;
        let classes = by_id(&tables, "classes", Class::ALL, |class: &ClassProfile| class.id)?;
        let mut rules = Self {
            contents: assets.toml("data/albion/contents.toml")?,
            figures: assets.toml("data/albion/figures.toml")?,
            charges: assets.toml("data/albion/charges.toml")?,
            birth: Birth::load(&tables)?,
            skills: Skills::load(&tables)?,
            magic: Magic::load(&tables)?,
            equipment: Equipment::load(&tables, assets)?,
            benefits: charts(&tables, classes.values().map(|class| &class.benefits))?,
            alignments: charts(&tables, classes.values().map(|class| &class.alignments))?,
            talents: tables.chart("talents")?,
            experience: tables.chart("experience")?,
            classes,
            tables,
        };
        rules.tables.rows_mut().for_each(scale::put_in_general_terms);
        rules.vet_data().map(|()| rules)
    }

    pub fn modifier(&self, score: Score) -> i32 {
        self.birth.modifiers.at(score.0.into()).map_or(0, |row| row.modifier.into())
    }

    pub fn allows_alignment(&self, class: &ClassProfile, alignment: Alignment) -> bool {
        self.alignments[&class.alignments].iter().any(|row| row.id == alignment)
    }
}
