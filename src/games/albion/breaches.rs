//! Where a character that was edited by hand departs from the book.

use super::figures::{Figures, possible_hp};
use super::gain::{Gains, Kind};
use super::terms::{Ability, Level, SocialClass};
use crate::problem::Problem;

pub fn find(figures: &Figures) -> Vec<Problem> {
    let (rules, character, class) = (figures.rules, figures.character, figures.class);
    let a_class = format!("a {}", class.noun());
    let mut breaches = Vec::new();

    for &ability in Ability::ALL {
        let (score, label) = (character.abilities.get(ability).0, ability.id().to_uppercase());
        if !(3..=18).contains(&score) {
            breaches.push(format!("{label} {score} is outside 3 to 18"));
        } else if ability == class.needs && score < rules.figures.least_score {
            breaches.push(format!("{a_class} needs {label} {}, not {score}", rules.figures.least_score));
        }
    }
    if character.level > Level::HIGHEST {
        breaches.push(format!("level {} is past the book’s highest, {}", character.level, Level::HIGHEST));
    }
    if !rules.allows_alignment(class, character.alignment) {
        breaches.push(format!("{a_class} cannot be aligned with {}", character.alignment));
    }
    if class.outsider.is_some() != (character.social_class == SocialClass::Outsider) {
        breaches.push(format!("{a_class} cannot have the social class `{}`", character.social_class));
    }
    if let Some(armour) = &character.armour {
        if rules.equipment.armour(armour).is_none() {
            breaches.push(format!("`{armour}` is no armour in the book, so it adds no armour class"));
        } else if figures.casting_penalty().is_none() {
            breaches.push(format!("{a_class} cannot cast in {}", armour.to_lowercase()));
        }
    }
    for weapon in character.weapons.iter().filter(|weapon| rules.equipment.weapon(weapon).is_none()) {
        breaches.push(format!("`{weapon}` is no weapon in the book, so its damage is left blank"));
    }
    if figures.load() > figures.load_limit() {
        breaches.push(format!("a load of {} items is past the limit of {}", figures.load(), figures.load_limit()));
    }
    if let Some(hp) = character.overrides.hp {
        let (least, most) = possible_hp(rules, class, character.level, figures.modifier(Ability::Con)).into_inner();
        let events = rules.birth.history(&character.event, None);
        let most = most + Gains(events.iter().flat_map(|event| &event.gains).cloned().collect()).total(Kind::HitPoints);
        if !(least..=most).contains(&hp.0) {
            breaches.push(format!("{hp} hit points cannot be rolled; the dice give {least} to {most}"));
        }
    }
    if let Some(face) = character.hit_dice.get(1).filter(|face| i64::from(face.0) > class.hit_die.highest()) {
        breaches.push(format!("{a_class}’s hit die is {}, which cannot show {face}", class.hit_die));
    }
    let offers = || rules.benefits[&class.benefits].iter().flat_map(|row| row.offers.iter().chain(&row.otherwise));
    let mut gains = character.benefits.iter().flat_map(|benefit| &benefit.gains);
    if let Some(gain) = gains.find(|gain| !offers().any(|offer| offer.may_give(gain.kind))) {
        breaches
            .push(format!("no benefit of {a_class} gives `{}` (clear the benefits to roll them afresh)", gain.kind));
    }
    breaches.into_iter().map(|breach| Problem::new(format!("{breach}; printed as given"))).collect()
}
