//! Totals for skills and saves, and the languages spoken.

use indexmap::{IndexMap, IndexSet};

use super::Figures;
use crate::games::albion::gain::Kind;
use crate::games::albion::terms::Figure;

impl Figures<'_> {
    /// Each trained skill's whole bonus: training, ability and hindrance.
    pub fn skills(&self) -> IndexMap<String, Figure> {
        self.character.overrides.skills.clone().unwrap_or_else(|| {
            let names = self.gains.names(Kind::Skill).into_iter().chain(self.gains.names(Kind::Knack));
            names.map(|name| (name.to_owned(), Figure(self.skill(name)))).collect()
        })
    }

    fn skill(&self, name: &str) -> i32 {
        let (ability, hampered) = self.rules.skills.basis(name);
        let knacks = self.gains.of(Kind::Knack).filter(|knack| knack.name == name).map(|knack| knack.by.into());
        let training = knacks.fold(self.gains.total_for(Kind::Skill, name), i32::max);
        training + self.modifier(ability) + if hampered { self.hindrance() } else { 0 }
    }

    /// What is added to the d20 against each danger.
    pub fn saves(&self) -> IndexMap<String, Figure> {
        self.character.overrides.saves.clone().unwrap_or_else(|| {
            let totals = self.rules.skills.saves.iter().map(|save| {
                let total = self.modifier(save.ability) + self.gains.total_for(Kind::Save, save.kind.id());
                (save.name.clone(), Figure(total))
            });
            totals.collect()
        })
    }

    /// The languages that the book grants.
    pub fn learned_languages(&self) -> IndexSet<&str> {
        self.character.birth_languages.iter().map(String::as_str).chain(self.gains.names(Kind::Language)).collect()
    }

    /// House rule: the common tongue, for a character who would otherwise lack it.
    pub fn house_language(&self) -> Option<&str> {
        let common = self.rules.figures.common_tongue.as_str();
        (self.character.overrides.languages.is_none() && !self.learned_languages().contains(common)).then_some(common)
    }

    pub fn languages(&self) -> Vec<&str> {
        match &self.character.overrides.languages {
            Some(languages) => languages.iter().map(String::as_str).collect(),
            None => self.learned_languages().into_iter().chain(self.house_language()).collect(),
        }
    }

    pub fn is_literate(&self) -> bool {
        self.gains.of(Kind::Literacy).next().is_some()
    }
}
