//! Ability scores, and the class that they allow.

use super::Creation;
use crate::dice::{Dice, Odds};
use crate::games::albion::character::Abilities;
use crate::games::albion::figures::possible_hp;
use crate::games::albion::rules::{ClassProfile, Rules};
use crate::games::albion::terms::{Ability, Level, Score, SocialClass};
use crate::problem::Problem;
use crate::wording::signed;

/// A demand that the dice meet less often than this is refused.
const RAREST: f64 = 1e-4;
/// Enough to meet the rarest demand a hundred times over.
const MOST_TRIES: usize = 1_000_000;

impl<'a> Creation<'a> {
    /// Rolls all six in order, and again until they allow a class that fits the draft.
    pub(super) fn scores_and_class(&self) -> (Abilities<Score>, &'a ClassProfile) {
        let (rules, given) = (self.rules, self.draft.abilities);
        let least = Score(rules.figures.least_score);
        let classes = self.fitting_classes();
        let qualifies = |score: Score| score >= least;
        // No roll can mend what was given, so each test applies only where some roll could pass it.
        let allows = |scores: &Abilities<Score>, class: &ClassProfile| {
            (qualifies(scores.get(class.needs)) || given.get(class.needs).is_some())
                && (self.explains_hp(class, scores.con) || !self.could_explain_hp(class))
        };
        let suits = |scores: &Abilities<Score>| {
            let total = || Ability::ALL.iter().map(|ability| rules.modifier(scores.get(*ability))).sum::<i32>();
            classes.iter().any(|class| allows(scores, class))
                && self.method.least_modifier.is_none_or(|least| total() >= least)
        };

        let (dice, mut stream) = (score_dice(rules, self.method.score_dice.as_ref()), self.stream("scores"));
        let mut roll = || {
            let rolled = Abilities::from_fn(|_| Score(dice.map_or(least.0, |dice| dice.roll(&mut stream) as i32)));
            Abilities::from_fn(|ability| given.get(ability).unwrap_or(rolled.get(ability)))
        };
        let scores = (0..MOST_TRIES).map(|_| roll()).find(suits).unwrap_or_else(roll);

        let allowed: Vec<_> = classes.iter().copied().filter(|class| allows(&scores, class)).collect();
        (scores, self.stream("class").pick(&allowed).unwrap_or(&classes[0]))
    }

    /// Whether the hit points that the draft gives, if any, could have been rolled.
    fn explains_hp(&self, class: &ClassProfile, con: Score) -> bool {
        let level = self.draft.level.or(self.method.level).unwrap_or(Level(1));
        self.draft
            .overrides
            .hp
            .is_none_or(|hp| possible_hp(self.rules, class, level, self.rules.modifier(con)).contains(&hp.0))
    }

    fn could_explain_hp(&self, class: &ClassProfile) -> bool {
        let least = if class.needs == Ability::Con { self.rules.figures.least_score } else { 3 };
        let scores = self.draft.abilities.con.map_or(least..=18, |con| con.0..=con.0);
        scores.map(Score).any(|con| self.explains_hp(class, con))
    }

    /// The classes that the draft leaves open. There is always one.
    fn fitting_classes(&self) -> Vec<&'a ClassProfile> {
        let (rules, draft) = (self.rules, self.draft);
        if let Some(class) = draft.class {
            return vec![&rules.classes[&class]];
        }
        let armour = draft.armour.as_ref().and_then(Option::as_ref).map_or(0, |name| rules.equipment.weight_of(name));
        let misfits = |class: &ClassProfile| {
            let people = class.outsider.as_ref().map(|outsider| outsider.people);
            [
                draft.alignment.is_some_and(|alignment| !rules.allows_alignment(class, alignment)),
                !self.could_explain_hp(class),
                self.given_social_class().is_some_and(|born| (born == SocialClass::Outsider) != people.is_some()),
                draft.ethnicity.zip(people).is_some_and(|(given, own)| given != own),
                draft.abilities.get(class.needs).is_some_and(|score| score.0 < rules.figures.least_score),
                class.casts_in.as_ref().is_some_and(|limit| armour > rules.equipment.weight_of(&limit.heaviest)),
            ]
            .iter()
            .filter(|misfit| **misfit)
            .count()
        };
        let fewest = rules.classes.values().map(misfits).min();
        rules.classes.values().filter(|class| Some(misfits(class)) == fewest).collect()
    }
}

fn score_dice<'a>(rules: &'a Rules, chosen: Option<&'a Dice>) -> Option<&'a Dice> {
    chosen.or(rules.figures.score_methods.values().next())
}

/// Refuses a least total modifier that the dice reach never, or too seldom to wait for.
pub fn check_within_reach(rules: &Rules, dice: Option<&Dice>, least: i32) -> Result<(), Problem> {
    let Some((dice, scores)) = score_dice(rules, dice).and_then(|dice| Some((dice, dice.odds()?))) else {
        return Ok(());
    };
    let one: Odds = scores.iter().map(|(score, chance)| (rules.modifier(Score(score as i32)).into(), chance)).collect();
    let Some(totals) = Ability::ALL.iter().try_fold(Odds::certain(0), |sum, _| sum.plus(&one)) else { return Ok(()) };
    let chance_of = |least: i64| totals.iter().filter(|(total, _)| *total >= least).map(|(_, p)| p).sum::<f64>();
    let most = totals.iter().map(|(total, _)| total).filter(|total| chance_of(*total) >= RAREST).max().unwrap_or(0);
    if i64::from(least) <= most {
        return Ok(());
    }
    let how_often = if chance_of(least.into()) > 0.0 { "less than once in 10,000 tries" } else { "never" };
    let problem = Problem::new(format!("modifiers total {} on {dice} {how_often}", signed(least)));
    Err(problem.hint(format!("ask for {} at most", signed(most as i32))))
}
