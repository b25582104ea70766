//! Realms of Myth, as far as its nine petty skills. `rules` reads the data, `creation` rolls a `character`, and
//! `skills` works out what follows from each skill by the `formulas`, as `grids` does for the GM.

mod character;
mod creation;
mod formulas;
mod grids;
mod row;
mod rules;
mod sheet;
mod skills;

use serde_json::Value;

use self::character::{Character, Overrides};
use self::rules::Rules;
use self::skills::Worked;
use super::{Detail, Game, Kind, Line, Listing, Lot, Member, Options, Record, View, derived, json};
use crate::dice::Seed;
use crate::problem::{Problem, Result};
use crate::tables::{Contents, Tables};

pub const LISTING: Listing = Listing {
    id: "myth",
    title: "Realms of Myth",
    options: |kind| match kind {
        Kind::Character => creation::OPTIONS,
        Kind::Party => creation::PARTY_OPTIONS,
        _ => &[],
    },
    recognises: Some(row::recognises),
    load: |assets| Ok(Box::new(Rules::load(assets)?)),
};

impl Game for Rules {
    fn reference(&self) -> Result<(&Tables, &Contents)> {
        Ok((&self.tables, &self.contents))
    }

    fn roster(&self, members: &[Member]) -> Vec<Result<Box<dyn Record + '_>>> {
        members.iter().map(|member| Ok(self.record(self.complete(row::read(member)?, &member.seed, &[])))).collect()
    }

    fn roll(&self, kind: Kind, count: Option<usize>, seed: &Seed, options: &Options) -> Result<Lot<'_>> {
        let records = |characters: Vec<Character>| characters.into_iter().map(|character| self.record(character));
        match kind {
            Kind::Character => Ok(Lot::loose(records(self.batch(count, seed, options)?))),
            Kind::Party => self.party(count, seed, options).map(|(party, members)| Lot::party(party, records(members))),
            _ => kind.is_lacking(),
        }
    }

    fn open(&self, kind: Kind, saved: &Value, seed: Seed) -> Result<Box<dyn Record + '_>> {
        if kind != Kind::Character {
            return kind.is_lacking();
        }
        let (draft, edits) = derived::read(saved, &["swim_speed", "av"])?;
        let mut character = self.complete(draft, &seed, &[]);
        character.overrides =
            edits.over::<Overrides, _>(&character.overrides, || Worked::new(self, &character).all())?;
        Ok(self.record(character))
    }

    fn reroll(&self, _: Kind, batch: &[Value], index: usize, seed: Seed, _: &Options) -> Result<Value> {
        let Character { calling, player, notes, extras, .. } = derived::read(&batch[index], &["swim_speed", "av"])?.0;
        let names: Vec<&str> = batch.iter().filter_map(|other| other["name"].as_str()).collect();
        let draft = Character { calling, player, notes, extras, ..Character::default() };
        Ok(self.record(self.complete(draft, &seed, &names)).saved())
    }

    fn choices(&self, option: &str) -> Vec<String> {
        match option {
            "calling" => self.stand_in.callings.iter().map(|calling| calling.name.to_lowercase()).collect(),
            "kind" => self.stand_in.parties.iter().map(|band| band.id.clone()).collect(),
            _ => Vec::new(),
        }
    }

    fn blank_sheet(&self) -> Result<Value> {
        Ok(json(sheet::Sheet::blank()))
    }
}

impl Rules {
    fn record(&self, character: Character) -> Box<dyn Record + '_> {
        Box::new(CharacterRecord { rules: self, character })
    }
}

struct CharacterRecord<'a> {
    rules: &'a Rules,
    character: Character,
}

impl CharacterRecord<'_> {
    fn worked(&self) -> Worked<'_> {
        Worked::new(self.rules, &self.character)
    }
}

impl Record for CharacterRecord<'_> {
    fn name(&self) -> &str {
        &self.character.name
    }

    fn view(&self, detail: Detail) -> View {
        sheet::Sheet::new(&self.worked()).view(detail)
    }

    fn saved(&self) -> Value {
        derived::write(&self.character, self.worked().all(), "attributes")
    }

    fn cells(&self) -> Vec<Line> {
        row::write(&self.character)
    }

    fn sheet(&self) -> Option<Value> {
        Some(json(sheet::Sheet::new(&self.worked())))
    }

    fn seed(&self) -> Option<&Seed> {
        self.character.seed.as_ref()
    }

    fn breaches(&self) -> Vec<Problem> {
        self.worked().breaches()
    }
}
