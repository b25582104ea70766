//! Miracles, Summoning, and the arts of each magical skill.

use serde::Deserialize;

use super::scale::Scales;
use super::{Charts, charts};
use crate::dice::Stream;
use crate::games::albion::gain::Gain;
use crate::problem::Result;
use crate::tables::{Chart, Tables};

pub struct Magic {
    pub miracles: Chart<Art>,
    pub crowning_miracles: Chart<Art>,
    pub summoning: Chart<Art>,
    pub schools: Chart<School>,
    arts: Charts<Art>,
    parts: Charts<Art>,
}

impl Magic {
    pub fn load(tables: &Tables) -> Result<Self> {
        let schools: Chart<School> = tables.chart("magical-skills")?;
        let arts: Charts<Art> = charts(tables, schools.iter().map(|school| &school.arts))?;
        Ok(Self {
            miracles: tables.chart("miracles")?,
            crowning_miracles: tables.chart("crowning-miracles")?,
            summoning: tables.chart("summoning")?,
            parts: charts(tables, arts.values().flat_map(Chart::iter).flat_map(|art| &art.parts))?,
            schools,
            arts,
        })
    }

    pub fn arts_of(&self, school: &School) -> impl Iterator<Item = &Art> {
        self.arts[&school.arts].iter()
    }

    /// Rolls a magical skill, and again while it is one that has nothing left to teach.
    pub fn open_school(&self, knows: &impl Fn(&str) -> bool, stream: &mut Stream) -> Option<&School> {
        let is_open = |school: &&School| self.arts_of(school).any(|art| !knows(&art.name));
        self.schools.iter().find(is_open)?;
        Some(stream.until(|stream| self.schools.roll(stream), is_open))
    }

    /// What one pick of a magical skill teaches.
    pub fn lesson(&self, school: &School, knows: &impl Fn(&str) -> bool, stream: &mut Stream) -> Vec<&Art> {
        let (known, mut open): (Vec<&Art>, Vec<&Art>) = self.arts_of(school).partition(|art| knows(&art.name));
        if known.len() >= school.in_order {
            open = stream.shuffled(open);
        }
        open.truncate(school.first.filter(|_| known.is_empty()).unwrap_or(1));
        open
    }

    pub fn all_arts(&self) -> impl Iterator<Item = &Art> {
        self.schools.iter().flat_map(|school| self.arts_of(school))
    }

    pub fn parts_of(&self, art: &Art) -> impl Iterator<Item = &Art> {
        art.parts.as_ref().map(|id| &self.parts[id]).into_iter().flat_map(Chart::iter)
    }

    /// What a bonus to Summoning is filed under.
    pub fn summoning_name(&self) -> &str {
        &self.summoning.table().title
    }
}

/// One of the magical skills.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct School {
    pub name: String,
    arts: String,
    pub first: Option<usize>,
    #[serde(default)]
    pub in_order: usize,
    pub prerequisite: Option<Gain>,
    pub rule: Option<String>,
}

/// A miracle, spell, recipe or talisman.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Art {
    pub name: String,
    pub dc: Option<String>,
    pub effect: String,
    pub figures: Scales,
    pub needs: Vec<String>,
    parts: Option<String>,
}
