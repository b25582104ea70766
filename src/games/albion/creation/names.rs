//! Sex and name, by people and station.

use super::Creation;
use crate::dice::Stream;
use crate::games::albion::character::Character;
use crate::games::albion::terms::{Sex, SocialClass};

impl Creation<'_> {
    /// A given name that only one sex bears settles it.
    pub(super) fn sex(&self) -> Sex {
        let words = || self.draft.name.iter().flat_map(|name| name.split([' ', ',']));
        let borne_by = |sex: Sex, word: &str| {
            let lists = self.rules.birth.peoples.values().map(|people| people.names(sex));
            let extra = self.rules.figures.titles.get(&sex).into_iter().flatten().map(String::as_str);
            lists
                .flat_map(|list| self.rules.tables.results(list))
                .chain(extra)
                .any(|name| name.eq_ignore_ascii_case(word))
        };
        let implied = || {
            words().find_map(|word| match (borne_by(Sex::Male, word), borne_by(Sex::Female, word)) {
                (true, false) => Some(Sex::Male),
                (false, true) => Some(Sex::Female),
                _ => None,
            })
        };
        let rolled = || if self.stream("sex").die(2) == 1 { Sex::Male } else { Sex::Female };
        self.draft.sex.or_else(implied).unwrap_or_else(rolled)
    }

    pub(super) fn name(&self, character: &Character) -> String {
        let names = self.rules.birth.peoples[&character.ethnicity].names(character.sex);
        let is_free = |given: &String| !self.company.iter().any(|other| other.name.split(' ').next() == Some(given));
        self.given_or(&self.draft.name, "name", |stream| {
            let given = stream.until(|stream| self.rules.tables.resolve(names, stream), is_free);
            format!("{given} {}", self.byname(character, &mut self.stream("byname")))
        })
    }

    fn byname(&self, character: &Character, stream: &mut Stream) -> String {
        let birth = &self.rules.birth;
        let custom = birth.peoples[&character.ethnicity].bynames.as_ref();
        let in_trade = custom.is_none() && character.social_class == SocialClass::Villain;
        if let Some(trade) = birth.trades.named(&character.background).filter(|_| in_trade) {
            return trade.surname.as_ref().unwrap_or(&trade.name).clone();
        }
        let station = self.station(&self.rules.classes[&character.class], character.social_class);
        let bynames = &birth.bynames[custom.unwrap_or(&station.bynames)];
        let roll = |stream: &mut Stream| {
            let byname = bynames.roll(stream);
            let form = byname.female.as_ref().filter(|_| character.sex == Sex::Female).unwrap_or(&byname.name);
            self.rules.tables.resolve(form, stream)
        };
        stream.until(roll, |byname| !self.company.iter().any(|other| other.name.ends_with(byname)))
    }
}
