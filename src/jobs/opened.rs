//! A saved file, opened under its game's rules.

use std::iter::repeat;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::Value;

use super::Shop;
use super::edition::{Edition, Entry, Gallery, Particulars, place};
use super::saved::Saved;
use crate::dice::Seed;
use crate::games::{Game, Kind, Listing};
use crate::problem::{Problem, Result, gather};
use crate::wording::{listed, replace_names};

pub struct Opened {
    pub listing: &'static Listing,
    pub game: Box<dyn Game>,
    /// All but its records.
    saved: Saved,
    file: PathBuf,
    kinds: Vec<Kind>,
    records: Vec<Value>,
    particulars: Vec<Particulars>,
}

fn name_of(saved: &Value) -> &str {
    saved["name"].as_str().or(saved["title"].as_str()).unwrap_or("")
}

impl Opened {
    pub fn read(file: &Path, shop: &Shop) -> Result<Self> {
        let mut opened = Self::new(Saved::read(file)?, file, shop)?;
        // What is saved from it is the user's own file, and no longer an event's.
        opened.saved.event = None;
        opened.particulars.iter_mut().for_each(|particulars| particulars.seat.clear());
        Ok(opened)
    }

    pub fn new(mut saved: Saved, file: &Path, shop: &Shop) -> Result<Self> {
        let refusal = |problem: Problem| problem.at(file.display());
        let lacking: Vec<&String> = saved.house.iter().filter(|it| shop.assets.own().all(|own| own.0 != *it)).collect();
        if !lacking.is_empty() {
            let problem = Problem::new(format!("it was made with the house files {}", listed(&lacking)));
            return Err(
                refusal(problem.hint("add --house DIR, or delete `house` from the file to do without them")).into()
            );
        }
        let listing = Listing::find(&saved.game).map_err(refusal)?;
        let kinds = [Kind::Character, Kind::Encounter, Kind::Demon];
        let (kinds, records): (Vec<Kind>, Vec<Value>) =
            kinds.into_iter().flat_map(|kind| repeat(kind).zip(std::mem::take(saved.records(kind)))).unzip();
        if records.is_empty() && saved.days.is_empty() {
            return Err(refusal(Problem::new("it holds no characters, encounters or demons to print")).into());
        }
        let game = (listing.load)(shop.assets)?;
        let mut opened = Self { listing, game, saved, file: file.into(), kinds, records, particulars: Vec::new() };
        let taken = (0..opened.count())
            .map(|at| Particulars::take_from(&mut opened.records[at]).map_err(|it| it.at(opened.place(at))));
        opened.particulars = gather(taken)?;
        opened.propagate_names();
        Ok(opened)
    }

    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// What one of its records is called.
    pub fn noun(&self) -> &'static str {
        match self.kinds.first() {
            Some(first) if self.kinds.iter().any(|kind| kind != first) => "record",
            first => first.unwrap_or(&Kind::Encounter).id(),
        }
    }

    fn place(&self, index: usize) -> String {
        format!("{}, {}", self.file.display(), place(self.kinds[index].id(), index + 1, name_of(&self.records[index])))
    }

    fn seed(&self, index: usize) -> Seed {
        self.saved.seed.clone().unwrap_or_else(|| self.listing.id.into()).child(index + 1)
    }

    pub fn reroll(&mut self, index: usize, salt: &str) -> Result<()> {
        // The old record's seed goes into the new one, so that rerolling a reroll gives somebody else again.
        let seed = self.records[index]["seed"].as_str().map_or(self.seed(index), Seed::from).child(salt);
        let new = self.game.reroll(self.kinds[index], &self.records, index, seed, &self.saved.options);
        self.replace(index, new.map_err(|error| error.at(self.place(index)))?);
        Ok(())
    }

    pub fn rename(&mut self, index: usize, name: &str) {
        let mut new = self.records[index].clone();
        let key = if self.kinds[index] == Kind::Encounter { "title" } else { "name" };
        new.as_object_mut().into_iter().for_each(|record| drop(record.insert(key.into(), name.into())));
        self.replace(index, new);
    }

    /// The newcomer takes the old one's place in its party's story and in others' bonds.
    fn replace(&mut self, index: usize, new: Value) {
        self.particulars[index].known_as = name_of(&self.records[index]).to_owned();
        self.records[index] = new;
        self.propagate_names();
    }

    /// Updates bonds and parties' stories for each record whose name is no longer its `known_as`.
    fn propagate_names(&mut self) {
        let names = self.particulars.iter().zip(&self.records).map(|(particulars, record)| {
            (particulars.group.clone(), particulars.known_as.clone(), name_of(record).to_owned())
        });
        let names: Vec<(String, String, String)> =
            names.filter(|(_, old, new)| !old.is_empty() && !new.is_empty()).collect();
        if names.iter().all(|(_, old, new)| old == new) {
            return;
        }
        for party in &mut self.saved.parties {
            let members = names.iter().filter(|(group, ..)| *group == party.name);
            let old_party_name = party.name.clone();
            party.rename_members(&Vec::from_iter(members.map(|(_, old, new)| (&**old, &**new))));
            for particulars in self.particulars.iter_mut().filter(|particulars| particulars.group == old_party_name) {
                particulars.group.clone_from(&party.name);
            }
        }
        let renames: Vec<(&str, &str)> = names.iter().map(|(_, old, new)| (&**old, &**new)).collect();
        for (particulars, record) in self.particulars.iter_mut().zip(&self.records) {
            particulars.bonds.iter_mut().for_each(|bond| *bond = replace_names(bond, &renames));
            if !particulars.known_as.is_empty() {
                particulars.known_as = name_of(record).to_owned();
            }
        }
    }

    pub fn advance(&mut self, index: usize, level: i32) -> Result<()> {
        if self.kinds[index] == Kind::Character {
            let raised = self.game.advance(&self.records[index], self.seed(index), level);
            self.records[index] = raised.map_err(|error| error.at(self.place(index)))?;
        }
        Ok(())
    }

    /// The records at these places, with warnings of any pictures that they lack.
    pub fn edition(&self, chosen: &[usize]) -> Result<(Edition<'_>, Vec<Problem>)> {
        let opened = chosen.par_iter().map(|&index| {
            let (kind, place) = (self.kinds[index], self.place(index));
            let record =
                self.game.open(kind, &self.records[index], self.seed(index)).map_err(|error| error.at(&place))?;
            Ok(Entry { record, kind, number: index + 1, place, particulars: self.particulars[index].clone() })
        });
        let entries = gather(opened.collect::<Vec<Result<Entry>>>())?;
        let (gallery, lacking) =
            Gallery::load(&entries, &self.saved.pictures, self.file.parent().unwrap_or(Path::new("")));
        let (game, saved, noun) = (self.listing, self.saved.clone(), self.noun());
        Ok((Edition { game, saved, entries, gallery, noun, stem: String::new(), is_new: false }, lacking))
    }
}
