//! Station, background, prior event, languages, alignment, age and family.

use super::Creation;
use crate::dice::Stream;
use crate::games::albion::character::Character;
use crate::games::albion::gain::Kind;
use crate::games::albion::rules::{ClassProfile, Event, Rules, Station};
use crate::games::albion::terms::{Alignment, Figure, Level, Sex, SocialClass};
use crate::wording::{counted, listed};

impl<'a> Creation<'a> {
    /// The draft's own, or else what a title such as Sir implies.
    pub(super) fn given_social_class(&self) -> Option<SocialClass> {
        let title = || self.rules.figures.honours.get(self.draft.name.as_ref()?.split_once(' ')?.0).copied();
        self.draft.social_class.or_else(title)
    }

    pub(super) fn social_class(&self, class: &ClassProfile) -> (SocialClass, Option<String>) {
        let (given, chart) = (
            if class.outsider.is_some() { self.draft.social_class } else { self.given_social_class() },
            &self.rules.birth.social_class,
        );
        if let Some(given) = given {
            return (given, self.draft.lineage.clone().filter(|_| given == SocialClass::Aristocracy));
        }
        if class.outsider.is_some() {
            return (SocialClass::Outsider, None);
        }
        let row = chart.roll(&mut self.stream("social class"));
        (row.station, row.lineage.clone())
    }

    /// A character's own station, or the one that stands in for an outsider's.
    pub(super) fn station(&self, class: &ClassProfile, born: SocialClass) -> &'a Station {
        let stations = &self.rules.birth.stations;
        let stand_in = || class.equipped_as.and_then(|station| stations.get(&station));
        stations.get(&born).or_else(stand_in).unwrap_or(&stations[&SocialClass::Peasant])
    }

    pub(super) fn background(&self, class: &ClassProfile, born: SocialClass) -> String {
        let outsider = class.outsider.as_ref().filter(|_| born == SocialClass::Outsider);
        let source = outsider.map_or(&self.station(class, born).background, |outsider| &outsider.background);
        self.given_or(&self.draft.background, "background", |stream| self.rules.tables.resolve(source, stream))
    }

    /// An event may raise the level of a batch, but never one that the draft gives.
    pub(super) fn prior_event(&self) -> String {
        let fits = |event: &&Event| self.draft.level.is_none_or(|level| event.least_level <= Some(level));
        self.given_or(&self.draft.event, "event", |stream| {
            stream.until(|stream| self.rules.birth.events.roll(stream), fits).name.clone()
        })
    }

    pub(super) fn event_detail(&self, character: &Character) -> Option<String> {
        let birth = &self.rules.birth;
        self.draft.event_detail.clone().or_else(|| {
            let details = &birth.event_details[birth.events.named(&character.event)?.detail.as_ref()?];
            let is_news = |detail: &&Event| {
                !detail
                    .gains
                    .iter()
                    .any(|gain| gain.kind == Kind::Language && character.birth_languages.contains(&gain.name))
            };
            Some(self.stream("event detail").until(|stream| details.roll(stream), is_news).name.clone())
        })
    }

    pub(super) fn level(&self, event: &str) -> Level {
        let least = self.rules.birth.events.named(event).and_then(|event| event.least_level);
        self.draft.level.unwrap_or(self.method.level.unwrap_or(Level(1)).max(least.unwrap_or(Level(0))))
    }

    pub(super) fn languages(&self, character: &Character) -> Vec<String> {
        let (rules, int) = (self.rules, character.abilities.int);
        let (class, people) = (&rules.classes[&character.class], &rules.birth.peoples[&character.ethnicity]);
        let learned = class.learned
            || rules.birth.stations.get(&character.social_class).is_some_and(|station| station.learned)
            || rules.birth.trades.named(&character.background).is_some_and(|trade| trade.learned);
        self.given_or(&self.draft.birth_languages, "languages", |stream| {
            let mut known = people.speaks.clone();
            known.extend(people.old_tongue.iter().filter(|old| int.0 >= old.least_int).map(|old| old.language.clone()));
            for _ in 0..rules.modifier(int) {
                let speaks = |language: &str| known.iter().any(|known| known == language);
                known.extend(next_language(rules, class, learned, speaks, stream));
            }
            known
        })
    }

    pub(super) fn alignment(&self, class: &ClassProfile) -> Alignment {
        self.given_or(&self.draft.alignment, "alignment", |stream| {
            self.rules.alignments[&class.alignments].roll(stream).id
        })
    }

    pub(super) fn age(&self, class: &ClassProfile, level: Level) -> Figure {
        self.given_or(&self.draft.age, "age", |stream| Figure(class.age.roll(stream) as i32 + level.0))
    }

    pub(super) fn family(&self, character: &Character) -> String {
        self.given_or(&self.draft.family, "family", |stream| {
            if character.social_class == SocialClass::Aristocracy {
                let child = if character.sex == Sex::Male { "younger son" } else { "daughter" };
                return format!("You are a {child} of a great house. Ask the GM which.");
            }
            let family = &self.rules.figures.family;
            let parents = match [(); 2].map(|()| stream.die(6) <= family.parent_lives) {
                [true, true] => "Both your parents live.",
                [true, false] => "Your father lives.",
                [false, true] => "Your mother lives.",
                [false, false] => "Your parents are dead.",
            };
            let living = (family.born.roll(stream) - family.died.roll(stream)).clamp(0, 99) as usize;
            format!("{parents} {}", siblings(living, stream))
        })
    }
}

fn siblings(living: usize, stream: &mut Stream) -> String {
    const PLACES: [&str; 10] =
        ["eldest", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
    if living == 0 {
        return "You have no living brother or sister.".into();
    }
    let place = match (stream.die(living as u32 + 1) as usize - 1, living) {
        (0, 1) => "elder",
        (1, 1) => "younger",
        (elder, _) => PLACES.get(elder).filter(|_| elder < living).unwrap_or(&"youngest"),
    };
    let brothers = (0..living).filter(|_| stream.die(2) == 1).count();
    let kin = [(brothers, "brother"), (living - brothers, "sister")];
    let kin: Vec<String> =
        kin.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(*count, noun)).collect();
    format!("You are the {place} child, with {}.", listed(&kin))
}

/// The common tongue comes first, then the learned one for those who would know it, then chance.
pub fn next_language(
    rules: &Rules,
    class: &ClassProfile,
    learned: bool,
    speaks: impl Fn(&str) -> bool,
    stream: &mut Stream,
) -> Option<String> {
    let firsts = [Some(&rules.figures.common_tongue), learned.then_some(&rules.figures.learned_tongue)];
    firsts.into_iter().flatten().find(|language| !speaks(language)).cloned().or_else(|| {
        let roll = |stream: &mut Stream| {
            Some(rules.birth.languages.roll(stream)).filter(|it| !speaks(&it.name) && (class.rare_tongues || !it.rare))
        };
        stream.until(roll, Option::is_some).map(|language| language.name.clone())
    })
}
