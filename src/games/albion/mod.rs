//! Lion & Dragon. `rules` reads the data, `creation` rolls a `character`, `figures` works out what follows
//! from it, and `sheet` puts that into words. `saved` and `row` are its forms in JSON and in a spreadsheet.
//! `parties`, `encounters` and `demons` roll what a GM sets against the players.

mod breaches;
mod character;
mod creation;
mod demons;
mod encounters;
mod figures;
mod gain;
mod heraldry;
mod levelling;
mod money;
mod parties;
mod row;
mod rules;
mod saved;
mod sheet;
mod terms;

use rayon::prelude::*;
use serde_json::Value;

use self::character::Character;
use self::creation::Batch;
use self::figures::Figures;
use self::rules::Rules;
use self::terms::Level;
use super::{Detail, Emblem, Game, Kind, Line, Listing, Lot, Member, Options, Record, View, json};
use crate::dice::Seed;
use crate::problem::{Error, Problem, Result, typed};
use crate::tables::{Contents, Tables};

pub const LISTING: Listing = Listing {
    id: "albion",
    title: "Lion & Dragon",
    options: |kind| match kind {
        Kind::Character => creation::OPTIONS,
        Kind::Party => parties::OPTIONS,
        Kind::Encounter => encounters::OPTIONS,
        Kind::Demon => demons::OPTIONS,
    },
    recognises: Some(row::recognises),
    load: |assets| Ok(Box::new(Rules::load(assets)?)),
};

impl Game for Rules {
    fn reference(&self) -> Result<(&Tables, &Contents)> {
        Ok((&self.tables, &self.contents))
    }

    fn roster(&self, members: &[Member]) -> Vec<Result<Box<dyn Record + '_>>> {
        let complete =
            |member: &Member, draft| creation::complete(self, draft, member.seed.clone(), &Default::default(), &[]);
        members
            .par_iter()
            .map(|member| row::read(self, member).map(|draft| self.record(complete(member, draft))))
            .collect()
    }

    fn roll(&self, kind: Kind, count: Option<usize>, seed: &Seed, options: &Options) -> Result<Lot<'_>> {
        let records = |characters: Vec<Character>| characters.into_iter().map(|character| self.record(character));
        Ok(match kind {
            Kind::Character => {
                Lot::loose(records(Batch::new(self, options)?.roll(count.unwrap_or(self.classes.len()), seed)))
            }
            Kind::Party => {
                let (party, members) = parties::roll(self, count, seed, options)?;
                Lot::party(party, records(members))
            }
            Kind::Encounter => {
                let (days, met) = encounters::roll(self, count, seed, options)?;
                let records = met.into_iter().map(|(day, encounter)| (day, Box::new(encounter) as _)).collect();
                Lot { records, days, ..Lot::default() }
            }
            Kind::Demon => Lot::loose(
                demons::roll(self, count.unwrap_or(1), seed, options)?.into_iter().map(|it| Box::new(it) as _),
            ),
        })
    }

    fn open(&self, kind: Kind, saved: &Value, seed: Seed) -> Result<Box<dyn Record + '_>> {
        Ok(match kind {
            Kind::Character | Kind::Party => self.record(saved::read(self, saved, seed)?),
            Kind::Encounter => Box::new(typed::<encounters::Encounter>(saved)?),
            Kind::Demon => Box::new(demons::open(self, saved)?),
        })
    }

    fn reroll(&self, kind: Kind, batch: &[Value], index: usize, seed: Seed, options: &Options) -> Result<Value> {
        let like = match kind {
            Kind::Encounter => Some(typed::<encounters::Encounter>(&batch[index])?.options()),
            Kind::Demon => Some(demons::open(self, &batch[index])?.options()),
            Kind::Character | Kind::Party => None,
        };
        if let Some(like) = like {
            // Of a few that are dealt, the first that is not already in the batch.
            let dealt = self.roll(kind, Some(batch.len().min(20) + 1), &seed, &like)?.records;
            let is_there = |record: &dyn Record| {
                let new = record.saved();
                batch.iter().any(|old| ["name", "doing"].iter().any(|key| old[key].is_string() && old[key] == new[key]))
            };
            return Ok(dealt
                .iter()
                .min_by_key(|(_, it)| is_there(&**it))
                .map(|(_, it)| it.saved())
                .unwrap_or_default());
        }
        let company: Vec<Character> = creation::neighbours(index, batch.len())
            .filter_map(|other| saved::read(self, &batch[other], seed.clone()).ok())
            .collect();
        let old = saved::read(self, &batch[index], seed.clone())?;
        Ok(self.record(Batch::new(self, options)?.replace(old, seed, &company)).saved())
    }

    fn choices(&self, option: &str) -> Vec<String> {
        let rows = |table: &str| {
            self.tables.get(table).into_iter().flat_map(|it| &it.rows).map(|row| row.text.to_lowercase()).collect()
        };
        match option {
            "class" => self.classes.keys().map(ToString::to_string).collect(),
            "sex" => terms::Sex::ALL.iter().map(ToString::to_string).collect(),
            "scores" => self.figures.score_methods.keys().cloned().collect(),
            "kind" => parties::bands(self).into_iter().flatten().map(|band| band.id).collect(),
            "terrain" => rows("terrains"),
            "rank" => rows("demon-ranks"),
            _ => Vec::new(),
        }
    }

    fn company(
        &self,
        members: &[Member],
        count: usize,
        kept: &[Option<&Value>],
        seed: &Seed,
        options: &Options,
    ) -> Result<Vec<Result<Box<dyn Record + '_>>>> {
        let read: Vec<_> = members.iter().map(|member| row::read(self, member)).collect();
        let given =
            read.iter().zip(members).map(|(draft, member)| (draft.clone().unwrap_or_default(), member.seed.clone()));
        let kept = kept.iter().map(|saved| saved::read(self, (*saved)?, seed.clone()).ok());
        let company = Batch::new(self, options)?.company(given.collect(), count, kept.collect(), seed);
        let mut faults = read.into_iter().map(Result::err);
        Ok(company
            .into_iter()
            .map(|character| faults.next().flatten().map_or(Ok(self.record(character)), Err))
            .collect())
    }

    fn advance(&self, saved: &Value, seed: Seed, level: i32) -> Result<Value> {
        let level =
            crate::terms::whole_number(&level.to_string(), "a level", 0..=Level::HIGHEST.0).map_err(Error::usage)?;
        Ok(self.record(levelling::advance(self, saved::read(self, saved, seed)?, Level(level))?).saved())
    }

    fn blank_sheet(&self) -> Result<Value> {
        Ok(json(sheet::Sheet::blank(self)))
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
    fn figures(&self) -> Figures<'_> {
        Figures::new(self.rules, &self.character)
    }
}

impl Record for CharacterRecord<'_> {
    fn name(&self) -> &str {
        &self.character.name
    }

    fn saved(&self) -> Value {
        saved::write(&self.figures())
    }

    fn view(&self, detail: Detail) -> View {
        sheet::view(&self.figures(), detail)
    }

    fn cells(&self) -> Vec<Line> {
        row::write(&self.character)
    }

    fn sheet(&self) -> Option<Value> {
        Some(json(sheet::Sheet::new(&self.figures())))
    }

    fn emblem(&self) -> Option<Emblem> {
        Some(heraldry::emblem(self.rules, &self.character))
    }

    fn seed(&self) -> Option<&Seed> {
        Some(&self.character.seed)
    }

    fn breaches(&self) -> Vec<Problem> {
        breaches::find(&self.figures())
    }
}
