//! What a character gained when it was last advanced.

use super::Sheet;
use crate::games::Line;
use crate::games::albion::figures::Figures;
use crate::games::albion::levelling::by_the_book;
use crate::wording::signed;

pub fn news(figures: &Figures) -> Option<Line> {
    let (rules, character) = (figures.rules, figures.character);
    let from = character.advanced_from.filter(|from| *from < character.level)?;
    let [old, new] = [from, character.level].map(|level| by_the_book(character, level));
    let [old, new] = [&old, &new].map(|character| Figures::new(rules, character));

    let numbers = |it: &Figures| {
        let own =
            [("hit points", it.hp()), ("Armour", it.ac()), ("Save", it.save_dc()), ("Initiative", it.initiative())];
        let own = own.map(|(name, figure)| (name.to_owned(), figure));
        let saves = it.saves().into_iter().map(|(name, bonus)| (format!("against {}", name.to_lowercase()), bonus.0));
        let skills = it.skills().into_iter().map(|(name, bonus)| (name, bonus.0));
        own.into_iter().chain(saves).chain(skills).collect::<indexmap::IndexMap<_, _>>()
    };
    let before = numbers(&old);
    let changes = numbers(&new).into_iter().filter_map(|(name, figure)| match before.get(&name) {
        Some(was) => (*was != figure).then(|| format!("{}\u{a0}{name}", signed(figure - was))),
        None => Some(name),
    });
    let names = |it: &Figures| {
        let sheet = Sheet::new(it);
        let powers = sheet.powers.into_iter().filter(|group| group.title != "Lores").flat_map(|group| group.powers);
        let languages = it.languages().into_iter().map(String::from);
        sheet.talents.into_iter().map(|it| it.name).chain(powers.map(|it| it.name)).chain(languages).collect::<Vec<_>>()
    };
    let known = names(&old);
    let gained: Vec<String> = changes
        .chain(with_weapons(&old, &new))
        .chain(names(&new).into_iter().filter(|name| !known.contains(name)))
        .collect();
    Some(Line::new(format!("New since level {from}"), gained.join(", ") + "."))
}

/// Each change in attack, with the weapons that share it.
fn with_weapons(old: &Figures, new: &Figures) -> Vec<String> {
    let bonus = |damage: &str| damage.rfind(['+', '-']).and_then(|at| damage[at..].parse().ok()).unwrap_or(0);
    let (before, after) = (old.attacks(), new.attacks());
    let mut changes: indexmap::IndexMap<String, Vec<String>> = indexmap::IndexMap::new();
    for (was, is) in before.iter().zip(&after) {
        let rises = [(is.to_hit.0 - was.to_hit.0, "to hit"), (bonus(&is.damage) - bonus(&was.damage), "damage")];
        let rises =
            rises.into_iter().filter(|(by, _)| *by != 0).map(|(by, what)| format!("{}\u{a0}{what}", signed(by)));
        let more_blows = (is.notes != was.notes && is.notes.contains("attacks")).then(|| "another attack".to_owned());
        for change in rises.chain(more_blows) {
            changes.entry(change).or_default().push(is.weapon.replace(',', "").to_lowercase());
        }
    }
    let with =
        |weapons: Vec<String>| if weapons.len() == after.len() { "every weapon".into() } else { weapons.join(" / ") };
    changes.into_iter().map(|(change, weapons)| format!("{change} with {}", with(weapons))).collect()
}
