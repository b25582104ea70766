//! `roster`: a spreadsheet of people becomes sheets, cards or tents.

mod columns;
mod people;
mod reading;
mod source;

use std::path::PathBuf;

pub use reading::{Reading, Roster};

use super::edition::{Entry, Printing};
use super::{Outcome, Output, Shop, stem_of};
use crate::games::{GAMES, plain};
use crate::problem::Result;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// A spreadsheet, a JSON or YAML list, a directory of Markdown notes, or `-` for standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub output: Output,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let mut roster = Reading { file: request.file.clone(), ..request.reading.clone() }.read(shop, &plain::LISTING)?;
    let (listing, members, mut noticed) = (roster.listing, roster.members(), Outcome::default());
    let game = (listing.load)(shop.assets)?;
    let mut edition = roster.edition(game.roster(&members), &mut noticed)?;
    edition.stem = format!("{}-{}", stem_of(&request.file).unwrap_or("roster".into()), request.printing.layout());
    edition.is_new = listing.has_rules() || request.reading.roll;

    let mut outcome = edition.publish(&request.printing, &request.output, shop)?;
    outcome.warnings.splice(0..0, noticed.warnings);
    outcome.inputs.extend(noticed.inputs);
    if request.reading.game.is_none() && !listing.has_rules() {
        let likely = GAMES.iter().find(|game| game.recognises.is_some_and(|recognises| recognises(&members)));
        outcome.advice.extend(likely.map(|game| {
            format!("These look like {} characters: add --game {} to roll what is blank.", game.title, game.id)
        }));
    }
    if !request.reading.roll && members.iter().flat_map(|member| &member.cells).any(|cell| cell.text.contains("[[")) {
        outcome.advice.push("Add --roll to roll what is in [[brackets]].".into());
    }
    Ok(outcome)
}

/// Those in no group come first, then each group in the order of its first mention.
fn sort_into_sections(entries: &mut [Entry]) {
    let mut groups = indexmap::IndexMap::from([(String::new(), String::new())]);
    for entry in entries.iter_mut() {
        let group = &mut entry.particulars.group;
        *group = groups.entry(group.to_lowercase()).or_insert_with(|| group.clone()).clone();
    }
    entries.sort_by_cached_key(|entry| groups.get_index_of(&entry.particulars.group.to_lowercase()));
    entries.iter_mut().zip(1..).for_each(|(entry, number)| entry.number = number);
}
