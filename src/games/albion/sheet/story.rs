//! Who a character is: past, family, looks, manner and motive.

use crate::games::HOUSE;
use crate::games::Line;
use crate::games::albion::figures::Figures;
use crate::games::albion::heraldry::Arms;
use crate::games::albion::rules::scaled;
use crate::games::albion::terms::Sex;

pub fn story(figures: &Figures) -> Vec<Line> {
    let character = figures.character;
    let history = figures.rules.birth.history(&character.event, character.event_detail.as_deref());
    let tales = history
        .iter()
        .map(|event| scaled(&event.tale, &event.figures, character.level, |ability| figures.modifier(ability)));
    let past = match history.first() {
        Some(event) => Line::new(&event.name, tales.collect::<Vec<_>>().join(" ").trim_end()),
        None => Line::new(
            "Past",
            [character.event.as_str(), character.event_detail.as_deref().unwrap_or("")].join(" ").trim_end(),
        ),
    };
    let untitled = figures.class.untitled_women.as_ref().filter(|_| character.sex == Sex::Female);
    let lines = [
        past,
        Line::new("Untitled", untitled.map_or("", String::as_str)),
        Line::new("Family", &character.family),
        Line::new("Arms", Arms::of(figures.rules, character).map(|arms| arms.blazon()).unwrap_or_default())
            .noted(HOUSE),
        Line::new("Looks", &character.looks).noted(HOUSE),
        Line::new("Manner", &character.manner).noted(HOUSE),
        Line::new("Motive", &character.motive).noted(HOUSE),
    ];
    lines.into_iter().filter(|line| !line.text.is_empty()).collect()
}
