//! Between games: raising a character's level, and saying what that brought.

use indexmap::IndexMap;

use super::character::{Character, Overrides};
use super::creation::{Method, complete};
use super::figures::Figures;
use super::rules::Rules;
use super::terms::{Figure, Level};
use crate::games::json;
use crate::problem::{Result, typed};

/// Somebody who is already so high is left alone. A figure that was set by hand rises as the worked one does.
pub fn advance(rules: &Rules, old: Character, level: Level) -> Result<Character> {
    if old.level >= level {
        return Ok(old);
    }
    let draft = typed(json(Character { level, advanced_from: Some(old.level), ..old.clone() }))?;
    let mut new = complete(rules, draft, old.seed.clone(), &Method::default(), &[]);
    let [was, is] = [&old, &new].map(|it| Figures::new(rules, &by_the_book(it, it.level)).all());
    let Overrides { hp, ac, save_dc, initiative, languages, saves, skills, attacks, .. } = &mut new.overrides;

    let figures = [
        (hp, was.hp, is.hp),
        (ac, was.ac, is.ac),
        (save_dc, was.save_dc, is.save_dc),
        (initiative, was.initiative, is.initiative),
    ];
    for (given, was, is) in figures {
        given.iter_mut().zip(was.zip(is)).for_each(|(given, (was, is))| given.0 += is.0 - was.0);
    }
    for (given, was, is) in [(saves, was.saves, is.saves), (skills, was.skills, is.skills)] {
        given.iter_mut().for_each(|given| raise(given, was.as_ref(), is.as_ref()));
    }
    let learned =
        is.languages.into_iter().flatten().filter(|it| !was.languages.iter().flatten().any(|known| known == it));
    languages.iter_mut().zip([learned]).for_each(|(given, learned)| given.extend(learned));
    for given in attacks.iter_mut().flatten() {
        let [was, is] =
            [&was.attacks, &is.attacks].map(|all| all.iter().flatten().find(|it| it.weapon == given.weapon));
        if let Some((was, is)) = was.zip(is) {
            given.to_hit.0 += is.to_hit.0 - was.to_hit.0;
            for (given, was, is) in
                [(&mut given.damage, &was.damage, &is.damage), (&mut given.notes, &was.notes, &is.notes)]
            {
                if given == was {
                    given.clone_from(is);
                }
            }
        }
    }
    Ok(new)
}

type Bonuses = IndexMap<String, Figure>;

fn raise(given: &mut Bonuses, was: Option<&Bonuses>, is: Option<&Bonuses>) {
    for (name, is) in is.into_iter().flatten() {
        let was = was.and_then(|was| was.get(name));
        match given.get_mut(name) {
            Some(given) => given.0 += was.map_or(0, |was| is.0 - was.0),
            None => given.extend((was != Some(is)).then(|| (name.clone(), *is))),
        }
    }
}

/// At a level, with no figure set by hand and nothing marked as new.
pub fn by_the_book(character: &Character, level: Level) -> Character {
    Character { level, overrides: Overrides::default(), advanced_from: None, ..character.clone() }
}
