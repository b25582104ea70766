//! Bonds between a table's characters: dealing them, and carrying them over when the table changes.

use serde::Deserialize;

use crate::assets::Assets;
use crate::dice::Seed;
use crate::jobs::edition::Entry;
use crate::problem::Result;
use crate::wording::{filled, replace_names};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BondTemplates {
    bond: Vec<BondTemplate>,
}

/// One piece of history, as each of two sheets tells it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BondTemplate {
    first: String,
    second: String,
}

/// A character of an earlier run, as far as bonds go.
pub struct EarlierBonds<'a> {
    pub seat: &'a str,
    /// The name that the bonds use.
    pub name: &'a str,
    pub bonds: &'a [String],
}

fn fill_template(template: &str, name: &str) -> String {
    filled(template, &[("other", name.to_owned())])
}

impl BondTemplate {
    fn produces(&self, bond: &str, name: &str) -> bool {
        bond.contains(name) && [&self.first, &self.second].iter().any(|template| fill_template(template, name) == bond)
    }
}

impl BondTemplates {
    pub fn load(assets: &Assets) -> Result<Self> {
        Ok(assets.toml("data/bonds.toml")?)
    }

    /// True if `bond` was dealt about one of `names`, and false if somebody wrote it.
    pub fn is_generated(&self, bond: &str, names: &[&str]) -> bool {
        names.iter().any(|name| self.bond.iter().any(|template| template.produces(bond, name)))
    }

    /// Pairs off the visible characters who have no bond. One who is left over is bound to a neighbor.
    pub fn deal(&self, entries: &mut [Entry], seed: &Seed) {
        let mut entries: Vec<&mut Entry> = entries.iter_mut().filter(|entry| !entry.particulars.is_hidden).collect();
        if entries.len() < 2 {
            return;
        }
        let is_in_use = |template: &&BondTemplate| {
            let mut bonds = entries.iter().flat_map(|entry| &entry.particulars.bonds);
            bonds.any(|bond| entries.iter().any(|other| template.produces(bond, other.record.name())))
        };
        let mut templates = seed.stream("bonds").shuffled(&self.bond);
        templates.sort_by_cached_key(is_in_use);
        let unbound_indices: Vec<usize> =
            (0..entries.len()).filter(|index| entries[*index].particulars.bonds.is_empty()).collect();
        for (pair, template) in unbound_indices.chunks(2).zip(templates.iter().cycle()) {
            let first = pair[0];
            let second = pair.get(1).copied().unwrap_or((first + 1) % entries.len());
            for (teller, subject, text) in [(first, second, &template.first), (second, first, &template.second)] {
                let bond = fill_template(text, entries[subject].record.name());
                entries[teller].particulars.bonds.push(bond);
            }
        }
    }

    /// Gives each character its earlier bonds. A newcomer takes over those of a character who has left, and any other
    /// bond with such a character ends, as do those with the characters of `deleted_names`. Returns the hand-written bonds that still name one.
    pub fn carry_over(&self, entries: &mut [Entry], earlier: &[EarlierBonds], deleted_names: &[&str]) -> Vec<String> {
        let earlier_names: Vec<&str> =
            earlier.iter().map(|character| character.name).chain(deleted_names.iter().copied()).collect();
        let find_visible = |entries: &[Entry], seat: &str| {
            entries.iter().position(|entry| entry.particulars.seat == seat && !entry.particulars.is_hidden)
        };
        let is_newcomer = |entry: &Entry| {
            let particulars = &entry.particulars;
            !particulars.is_hidden
                && particulars.bonds.is_empty()
                && earlier.iter().all(|character| character.seat != particulars.seat || character.bonds.is_empty())
        };
        let mut newcomer_indices =
            Vec::from_iter((0..entries.len()).filter(|index| is_newcomer(&entries[*index]))).into_iter();
        let mut renames: Vec<(&str, String)> = Vec::new();
        let mut successions: Vec<(&str, String)> = Vec::new();
        let mut departed_names = deleted_names.to_vec();
        for character in earlier.iter().filter(|character| !character.bonds.is_empty()) {
            let (generated_bonds, written_bonds): (Vec<String>, Vec<String>) =
                character.bonds.iter().cloned().partition(|bond| self.is_generated(bond, &earlier_names));
            if let Some(index) = find_visible(entries, character.seat) {
                entries[index].particulars.bonds = character.bonds.to_vec();
                renames.push((character.name, entries[index].record.name().to_owned()));
                continue;
            }
            if let Some(hidden_entry) = entries.iter_mut().find(|entry| entry.particulars.seat == character.seat) {
                hidden_entry.particulars.bonds = written_bonds;
            }
            match newcomer_indices.next() {
                Some(index) => {
                    entries[index].particulars.bonds = generated_bonds;
                    successions.push((character.name, entries[index].record.name().to_owned()));
                }
                None => departed_names.push(character.name),
            }
        }
        let absent_names: Vec<&str> =
            departed_names.iter().copied().chain(successions.iter().map(|(old, _)| *old)).collect();
        let all_renames: Vec<(&str, &str)> =
            renames.iter().chain(&successions).map(|(old, new)| (*old, &**new)).collect();
        let mut outdated_bonds = Vec::new();
        for bonds in entries.iter_mut().map(|entry| &mut entry.particulars.bonds) {
            bonds.retain(|bond| !self.is_generated(bond, &departed_names));
            for bond in bonds {
                let is_generated = self.is_generated(bond, &earlier_names);
                *bond =
                    replace_names(bond, &all_renames[..if is_generated { all_renames.len() } else { renames.len() }]);
                outdated_bonds.extend(
                    (!is_generated && absent_names.iter().any(|name| bond.contains(name))).then(|| bond.clone()),
                );
            }
        }
        outdated_bonds
    }
}
