//! Hit dice, the first miracle, and each level's benefits.

use super::Creation;
use super::offers::Chooser;
use crate::games::albion::character::{Benefit, Character};
use crate::games::albion::figures::Figures;
use crate::games::albion::rules::ClassProfile;
use crate::games::albion::terms::{Figure, Level};

impl Creation<'_> {
    pub(super) fn hit_dice(&self, class: &ClassProfile, level: Level) -> Vec<Figure> {
        let dice = [("level 0 hit die", &self.rules.figures.first_hit_die), ("level 1 hit die", &class.hit_die)];
        let rolled = dice.into_iter().take(1 + level.0 as usize).skip(self.draft.hit_dice.len()).map(|(step, die)| {
            Figure(if self.method.full_hp { die.highest() } else { die.roll(&mut self.stream(step)) } as i32)
        });
        self.draft.hit_dice.iter().copied().chain(rolled).collect()
    }

    pub(super) fn first_miracle(&self, class: &ClassProfile, level: Level) -> Option<String> {
        let roll = || self.rules.magic.miracles.roll(&mut self.stream("miracle")).name.clone();
        self.draft.miracle.clone().or_else(|| (class.prays && level >= Level(1)).then(roll))
    }

    /// Adds the benefits of every level above the highest that has any.
    pub(super) fn advance(&self, character: &mut Character) {
        let reached = character.benefits.iter().map(|benefit| benefit.level.0).max().unwrap_or(0);
        let figures = Figures::new(self.rules, character);
        let picks_magic = figures.class.picks_magic_first;
        let mut chooser = Chooser(figures);
        let mut benefits = Vec::new();
        for level in (reached + 1..=character.level.0).map(Level) {
            let stream = &mut self.stream(&format!("benefits of level {level}"));
            if let Some(gains) = (picks_magic && level == Level(1)).then(|| chooser.pick_magic(stream)).flatten() {
                benefits.push(Benefit { level, roll: None, gains });
                continue;
            }
            for _ in 0..self.rules.figures.benefit_rolls {
                benefits.extend(chooser.roll(stream).map(|(roll, gains)| Benefit { level, roll: Some(roll), gains }));
            }
        }
        character.benefits.extend(benefits);
    }
}
