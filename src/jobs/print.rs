//! `print`: print a saved file again, with its hand edits.

use std::path::PathBuf;

use super::edition::Printing;
use super::opened::Opened;
use super::{Outcome, Output, Shop, stem_of};
use crate::dice::Seed;
use crate::problem::{Error, Problem, Result, gather};
use crate::tables::Range;
use crate::wording::counted;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// A file saved with `-o NAME.json`
    #[arg(value_name = "SAVED.json")]
    pub file: PathBuf,
    /// Print just these, by number, such as 3,5 or 2-4
    #[arg(long, value_name = "3,5", value_delimiter = ',')]
    pub only: Vec<Range>,
    /// Roll these afresh, keeping their class, level and player
    #[arg(long, value_name = "3,5", value_delimiter = ',')]
    pub reroll: Vec<Range>,
    /// Any text, for different rerolls [default: the file's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "reroll")]
    pub seed: Option<Seed>,
    /// Give one another name, in its party's story and in others' bonds too
    #[arg(long, value_name = "3=NAME", value_parser = naming)]
    pub name: Vec<(Range, String)>,
    /// Advance the characters to this level, and mark what is new
    #[arg(long, value_name = "N")]
    pub level: Option<u8>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub output: Output,
}

fn naming(text: &str) -> Result<(Range, String), Problem> {
    let (number, name) = text.split_once('=').ok_or_else(|| Problem::new("expected a number and a name, as 3=Maud"))?;
    Ok((number.parse()?, name.trim().into()))
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let mut opened = Opened::read(&request.file, shop)?;
    let (count, noun) = (opened.count(), opened.noun());
    for index in places(&request.reroll, count, noun, "--reroll")? {
        opened.reroll(index, &request.seed.as_ref().map_or("again".to_owned(), Seed::to_string))?;
    }
    for (number, name) in &request.name {
        places(&[*number], count, noun, "--name")?.into_iter().for_each(|index| opened.rename(index, name));
    }
    let chosen = match &request.only[..] {
        [] => (0..count).collect(),
        only => places(only, count, noun, "--only")?,
    };
    if let Some(level) = request.level {
        gather(chosen.iter().map(|index| opened.advance(*index, level.into()))).map_err(Error::without_repeats)?;
    }
    let (mut edition, lacking) = opened.edition(&chosen)?;
    let layout =
        request.printing.layout.map_or(if edition.suits_a_summary() { "summary" } else { "sheet" }, |it| it.id());
    edition.stem = format!("{}-{layout}", stem_of(&request.file).unwrap_or(opened.listing.id.into()));
    edition.is_new = !request.reroll.is_empty() || !request.name.is_empty() || request.level.is_some();
    let mut outcome = edition.publish(&request.printing, &request.output, shop)?;
    outcome.warnings.extend(lacking);
    outcome.inputs.push(request.file.clone());
    Ok(outcome)
}

/// The places, from 0, that ranges of numbers pick: once each, and in the order given.
pub(super) fn places(ranges: &[Range], count: usize, noun: &str, flag: &str) -> Result<Vec<usize>> {
    let mut numbers = indexmap::IndexSet::new();
    for range in ranges {
        let (lo, hi) = (range.lo.unwrap_or(1), range.hi.unwrap_or(count as i64));
        if lo < 1 || lo.max(hi) > count as i64 {
            let problem = Problem::new(format!("there is no number {range}: the file holds {}", counted(count, noun)));
            return Err(Error::usage(problem.at(flag)));
        }
        numbers.extend(lo as usize - 1..hi.max(0) as usize);
    }
    Ok(numbers.into_iter().collect())
}
