//! Merges a table's characters with those of an earlier run, so that edits last and nobody changes without cause.
//!
//! A seat is a roster's row or a spare. Its character is kept if it was edited, or if what it was generated from is
//! unchanged. Otherwise it is generated again.

use indexmap::IndexMap;
use serde_json::Value;

use super::bonds::{BondTemplates, EarlierBonds};
use super::directory::{EarlierFile, EventDirectory, compute_checksum};
use crate::dice::Seed;
use crate::games::{Game, Kind, Listing};
use crate::jobs::edition::{Edition, Entry, Gallery, Particulars, place};
use crate::jobs::saved::{EventRecord, Saved, SeatRecord};
use crate::jobs::{File, Outcome};
use crate::problem::{Problem, Result, gather};
use crate::wording::listed;

/// The start of the id of a seat for a record that was added to the saved file by hand.
const ADDED_SEAT_PREFIX: &str = "added ";

/// The checksum of each seat's inputs, by the seat's id.
pub type SeatInputs = IndexMap<String, String>;

struct EarlierCharacter {
    kind: Kind,
    /// Without its particulars.
    saved: Value,
    particulars: Particulars,
    record: SeatRecord,
    has_edited_record: bool,
    has_edited_particulars: bool,
    has_edited_bonds: bool,
}

pub struct Seating<'a> {
    file: Option<EarlierFile>,
    /// By seat id.
    characters: IndexMap<String, EarlierCharacter>,
    inputs: SeatInputs,
    listing: &'static Listing,
    bond_templates: &'a BondTemplates,
}

impl EarlierCharacter {
    fn is_edited(&self) -> bool {
        self.has_edited_record || self.has_edited_particulars || self.has_edited_bonds
    }

    fn get_name(&self) -> &str {
        self.saved["name"].as_str().unwrap_or("")
    }

    /// The name that others' bonds use.
    fn get_known_name(&self) -> &str {
        if self.particulars.known_as.is_empty() { self.get_name() } else { &self.particulars.known_as }
    }
}

fn compute_particulars_checksum(particulars: &Particulars) -> String {
    compute_checksum((&particulars.group, &particulars.portrait, &particulars.secrets, particulars.is_hidden))
}

impl<'a> Seating<'a> {
    pub fn new(
        mut file: Option<EarlierFile>,
        inputs: SeatInputs,
        listing: &'static Listing,
        bond_templates: &'a BondTemplates,
    ) -> Result<Self> {
        let characters =
            file.as_mut().map(|file| read_characters(file, bond_templates)).transpose()?.unwrap_or_default();
        Ok(Self { file, characters, inputs, listing, bond_templates })
    }

    fn has_same_game(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.saved.game == self.listing.id)
    }

    fn find_kept(&self, seat: &str) -> Option<&EarlierCharacter> {
        let character = self.characters.get(seat).filter(|_| self.has_same_game())?;
        let is_current = self.listing.has_rules() && self.inputs.get(seat) == Some(&character.record.inputs);
        (character.has_edited_record || is_current).then_some(character)
    }

    /// For each seat in order, the saved character that stays in it.
    pub fn list_kept_characters(&self) -> Vec<Option<&Value>> {
        self.inputs.keys().map(|seat| Some(&self.find_kept(seat)?.saved)).collect()
    }

    /// Applies the earlier run to `edition`, whose entries have their seats, and deals the bonds. Returns the record
    /// for its saved file, and whether that file holds edits.
    pub fn merge<'g>(
        &self,
        edition: &mut Edition<'g>,
        game: &'g dyn Game,
        seed: &Seed,
        outcome: &mut Outcome,
    ) -> Result<(EventRecord, bool)> {
        let mut record =
            EventRecord { title: edition.saved.title.clone().unwrap_or_default(), ..EventRecord::default() };
        let names: Vec<&str> = edition.entries.iter().map(|entry| entry.record.name()).collect();
        for entry in &edition.entries {
            let seat = &entry.particulars.seat;
            let kept = self.find_kept(seat);
            let seat_record = SeatRecord {
                name: String::new(),
                inputs: kept.map_or_else(|| self.inputs[seat].clone(), |kept| kept.record.inputs.clone()),
                character: kept
                    .map_or_else(|| compute_checksum(entry.record.saved()), |kept| kept.record.character.clone()),
                particulars: compute_particulars_checksum(&entry.particulars),
                bonds: compute_bonds_checksum(&entry.particulars.bonds, &names, self.bond_templates),
            };
            record.seats.insert(seat.clone(), seat_record);
        }
        let mut has_edits = false;
        if let Some(file) = self.file.as_ref().filter(|_| self.has_same_game()) {
            has_edits = self.apply_earlier_characters(file, edition, game, seed, outcome)?;
            has_edits |= apply_file_edits(file, &mut edition.saved);
        }
        if self.listing.has_rules() {
            self.carry_over_bonds(&mut edition.entries, outcome);
            self.bond_templates.deal(&mut edition.entries, seed);
        }
        for entry in &edition.entries {
            record
                .seats
                .entry(entry.particulars.seat.clone())
                .and_modify(|seat| seat.name = entry.record.name().to_owned());
        }
        Ok((record, has_edits))
    }

    /// Returns whether any of them holds edits.
    fn apply_earlier_characters<'g>(
        &self,
        file: &EarlierFile,
        edition: &mut Edition<'g>,
        game: &'g dyn Game,
        seed: &Seed,
        outcome: &mut Outcome,
    ) -> Result<bool> {
        let locate = |seat: &str| {
            let (index, _, character) = self.characters.get_full(seat)?;
            Some(format!("{}, {}", file.path.display(), place(character.kind.id(), index + 1, character.get_name())))
        };
        let open = |seat: &str, character: &EarlierCharacter| {
            game.open(character.kind, &character.saved, seed.child(seat))
                .map_err(|error| error.at(locate(seat).unwrap_or_default()))
        };
        for (seat, character) in self.characters.iter().filter(|(seat, _)| seat.starts_with(ADDED_SEAT_PREFIX)) {
            let mut entry = Entry::new(open(seat, character)?, character.kind, edition.entries.len() + 1);
            entry.particulars.seat.clone_from(seat);
            edition.entries.push(entry);
        }
        let mut edited_names = Vec::new();
        gather(edition.entries.iter_mut().map(|entry| {
            let seat = entry.particulars.seat.clone();
            let Some(character) = self.characters.get(&seat) else { return Ok(()) };
            let position = locate(&seat).unwrap_or_default();
            if self.find_kept(&seat).is_some() {
                entry.record = open(&seat, character)?;
            }
            if character.has_edited_record
                && self.inputs.get(&seat).is_some_and(|inputs| *inputs != character.record.inputs)
            {
                outcome.warnings.push(report_conflict(entry).map_err(|problem| problem.at(&position))?.at(&position));
            }
            if character.has_edited_particulars {
                let is_hidden = entry.particulars.is_hidden || character.particulars.is_hidden;
                let mut secrets = character.particulars.secrets.clone();
                secrets.extend(
                    entry
                        .particulars
                        .secrets
                        .drain(..)
                        .filter(|secret| character.particulars.secrets.iter().all(|own| own.name != secret.name)),
                );
                entry.particulars = Particulars { seat, is_hidden, secrets, ..character.particulars.clone() };
            }
            if character.is_edited() {
                edited_names.push(entry.record.name().to_owned());
                entry.place = position;
            }
            Ok::<_, crate::problem::Error>(())
        }))?;
        let has_own_portrait = |entry: &&Entry| {
            self.characters.get(&entry.particulars.seat).is_some_and(|character| character.has_edited_particulars)
        };
        let directory = file.path.parent().unwrap_or(&file.path);
        let (gallery, warnings) =
            Gallery::load(edition.entries.iter().filter(has_own_portrait), &file.saved.pictures, directory);
        edition.gallery.extend(gallery);
        outcome.warnings.extend(warnings);
        if !edited_names.is_empty() {
            outcome.advice.push(format!(
                "Kept and printed your edits to {} in {}.",
                listed(&edited_names),
                file.path.display()
            ));
        }
        Ok(!edited_names.is_empty())
    }

    /// If nobody is kept and no bond is hand-written, the table is new and gets new bonds.
    fn carry_over_bonds(&self, entries: &mut [Entry], outcome: &mut Outcome) {
        let is_kept = |(seat, character): (&String, &EarlierCharacter)| {
            self.find_kept(seat).is_some() && self.inputs.contains_key(seat) || character.has_edited_bonds
        };
        if !self.has_same_game() || !self.characters.iter().any(is_kept) {
            return;
        }
        // A saved file that serves as the roster brings its own bonds, which yield only to edited ones.
        let has_given_bonds = |seat: &str| {
            entries.iter().any(|entry| entry.particulars.seat == seat && !entry.particulars.bonds.is_empty())
        };
        let characters = self.characters.iter().filter(|(seat, character)| {
            character.is_edited() || self.find_kept(seat).is_some() || !has_given_bonds(seat)
        });
        let earlier: Vec<EarlierBonds> = characters
            .map(|(seat, character)| EarlierBonds {
                seat,
                name: character.get_known_name(),
                bonds: &character.particulars.bonds,
            })
            .collect();
        let seats = self.file.iter().flat_map(|file| &file.record.seats);
        let deleted_names: Vec<&str> =
            seats.filter(|(seat, _)| !self.characters.contains_key(*seat)).map(|(_, record)| &*record.name).collect();
        for bond in self.bond_templates.carry_over(entries, &earlier, &deleted_names) {
            outcome
                .warnings
                .push(Problem::new(format!("the hand-written bond `{bond}` names a character who has left the table")));
        }
    }

    /// Saves the edited characters who no longer have a seat in a file of their own, which no later run touches.
    pub fn save_unseated_characters(
        &self,
        stem: &str,
        directory: &EventDirectory,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        let has_seat = |seat: &str| {
            self.has_same_game() && (self.inputs.contains_key(seat) || seat.starts_with(ADDED_SEAT_PREFIX))
        };
        let mut saved = file.saved.clone();
        let mut names = Vec::new();
        for (_, character) in
            self.characters.iter().filter(|(seat, character)| character.is_edited() && !has_seat(seat))
        {
            let particulars = Particulars { seat: String::new(), ..character.particulars.clone() };
            saved.records(character.kind).push(particulars.add_to(character.saved.clone()));
            names.push(character.get_name());
        }
        if !names.is_empty() {
            let path = directory.find_unused_path(&format!("{stem}-removed"));
            outcome.advice.push(format!(
                "Moved {} to {}: edited, but no longer at the table.",
                listed(&names),
                path.display()
            ));
            outcome.files.push(File { path, bytes: saved.to_bytes()? });
        }
        Ok(())
    }
}

/// Takes the records out of `file`. One without a seat of its own was added by hand, perhaps as a copy of another.
fn read_characters(
    file: &mut EarlierFile,
    bond_templates: &BondTemplates,
) -> Result<IndexMap<String, EarlierCharacter>> {
    let mut characters: IndexMap<String, EarlierCharacter> = IndexMap::new();
    for kind in [Kind::Character, Kind::Encounter, Kind::Demon] {
        for (mut saved, number) in std::mem::take(file.saved.records(kind)).into_iter().zip(1..) {
            let locate = |problem: Problem| problem.at(format!("{kind} {number}")).at(file.path.display());
            let particulars = Particulars::take_from(&mut saved).map_err(locate)?;
            let record =
                file.record.seats.get(&particulars.seat).filter(|_| !characters.contains_key(&particulars.seat));
            let seat = record
                .map_or_else(|| format!("{ADDED_SEAT_PREFIX}{}", characters.len() + 1), |_| particulars.seat.clone());
            let record = record.cloned().unwrap_or_default();
            let character = EarlierCharacter {
                has_edited_record: compute_checksum(&saved) != record.character,
                has_edited_particulars: compute_particulars_checksum(&particulars) != record.particulars,
                has_edited_bonds: false,
                kind,
                saved,
                particulars,
                record,
            };
            characters.insert(seat, character);
        }
    }
    let names: Vec<String> = characters.values().map(|character| character.get_known_name().to_owned()).collect();
    let names: Vec<&str> =
        names.iter().chain(file.record.seats.values().map(|seat| &seat.name)).map(String::as_str).collect();
    for character in characters.values_mut() {
        character.has_edited_bonds =
            compute_bonds_checksum(&character.particulars.bonds, &names, bond_templates) != character.record.bonds;
    }
    Ok(characters)
}

/// Covers only the bonds that were not dealt, since those change whenever a partner does.
fn compute_bonds_checksum(bonds: &[String], names: &[&str], bond_templates: &BondTemplates) -> String {
    compute_checksum(Vec::from_iter(bonds.iter().filter(|bond| !bond_templates.is_generated(bond, names))))
}

/// For an edited character whose inputs have changed too. It is an error if keeping it would print a new secret.
fn report_conflict(entry: &Entry) -> Result<Problem, Problem> {
    let hint = "delete the character from this file to generate it again, or add --force to discard all edits";
    let cells = entry.record.cells();
    match entry.particulars.secrets.iter().find(|secret| cells.iter().any(|cell| cell.text.contains(&secret.text))) {
        Some(secret) => Err(Problem::new(format!(
            "it is edited, and shows what the roster now keeps secret under `{}`",
            secret.name
        ))
        .hint(hint)),
        None => Ok(Problem::new("it is edited, so the changes to its roster row or its table's options do not apply")
            .hint(hint)),
    }
}

/// Keeps an edited title, and any parties and days that were added. Returns whether there were any such edits.
fn apply_file_edits(file: &EarlierFile, saved: &mut Saved) -> bool {
    let has_own_title = file.saved.title.as_ref().is_some_and(|title| *title != file.record.title);
    if has_own_title {
        saved.title.clone_from(&file.saved.title);
    }
    let has_own_groups = file.is_edited && !(file.saved.parties.is_empty() && file.saved.days.is_empty());
    if has_own_groups {
        saved.parties.clone_from(&file.saved.parties);
        saved.days.clone_from(&file.saved.days);
    }
    has_own_title || has_own_groups
}
