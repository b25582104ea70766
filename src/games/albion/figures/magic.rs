//! The miracles and arts that a character knows, and the bonus for each.

use super::Figures;
use crate::games::albion::gain::Kind;
use crate::games::albion::rules::{Art, Rules, School};
use crate::games::albion::terms::Ability;

impl<'a> Figures<'a> {
    /// With every miracle comes the crowning one.
    pub fn miracles(&self) -> Vec<&'a Art> {
        let magic = &self.rules.magic;
        let mut known: Vec<_> = magic.miracles.iter().filter(|art| self.gains.has(Kind::Miracle, &art.name)).collect();
        if known.len() == magic.miracles.iter().count() {
            known.extend(magic.crowning_miracles.iter());
        }
        known
    }

    pub fn prayer_bonus(&self, miracle: &Art) -> i32 {
        self.level() + self.modifier(Ability::Wis) + self.gains.total_for(Kind::Prayer, &miracle.name)
    }

    pub fn summons(&self) -> bool {
        self.class.summons && self.level() >= 1
    }

    pub fn arts(&self, school: &School) -> Vec<&'a Art> {
        self.rules.magic.arts_of(school).filter(|art| self.gains.has(Kind::Art, &art.name)).collect()
    }

    /// For a magical skill or Summoning, by name.
    pub fn magic_bonus(&self, school: &str) -> i32 {
        let trained = self.level() + self.gains.total_for(Kind::Magic, school);
        trained + self.modifier(Ability::Int) + self.casting_penalty().unwrap_or(0)
    }

    /// None if the armour worn prevents casting altogether.
    pub fn casting_penalty(&self) -> Option<i32> {
        let equipment = &self.rules.equipment;
        match &self.class.casts_in {
            Some(limit) if equipment.weight_of(&self.armour().name) > equipment.weight_of(&limit.heaviest) => {
                limit.penalty.map(i32::from)
            }
            _ => Some(0),
        }
    }

    /// The goods that each known art calls for, those of Summoning last.
    pub fn magical_needs<'r>(&self, rules: &'r Rules) -> Vec<&'r [String]> {
        let arts = rules.magic.all_arts().filter(|art| self.gains.has(Kind::Art, &art.name));
        arts.chain(rules.magic.summoning.iter().filter(|_| self.summons())).map(|art| art.needs.as_slice()).collect()
    }
}
