//! `roll`: dice or a table.

use std::path::Path;

use super::reference::{Library, Sources};
use super::{Outcome, Shop, count};
use crate::dice::{Dice, Seed};
use crate::problem::{Error, Problem, Result};
use crate::tables::{Table, TableReference};

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// Dice such as 3d6, d%, 4d6kh3, 2d6x10, 1d12-1 or 1d8!; a table's id, title or file, with `|HEADING` for one column
    #[arg(value_name = "DICE|TABLE")]
    pub what: String,
    #[command(flatten)]
    pub sources: Sources,
    /// How many times
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = count)]
    pub count: usize,
    /// Any text; the same seed gives the same rolls [default: a fresh one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
}

/// One result on each line.
pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let mut stream = request.seed.clone().unwrap_or_else(Seed::fresh).stream("roll");
    let times = 0..request.count;
    let (name, heading) =
        request.what.split_once('|').map_or((&*request.what, None), |(name, heading)| (name, Some(heading)));
    let what = Path::new(name);
    let not_dice = match request.what.parse::<Dice>() {
        Ok(dice) => {
            return Ok(Outcome {
                text: times.map(|_| format!("{}\n", dice.roll(&mut stream))).collect(),
                ..Outcome::default()
            });
        }
        Err(problem) => problem,
    };
    let mut sources = request.sources.clone();
    let is_file = what.exists()
        || what.extension().is_some_and(|it| crate::tables::import::EXTENSIONS.iter().any(|known| it == *known));
    if is_file && !sources.files.iter().any(|given| what.starts_with(given)) {
        sources.files.insert(0, what.to_owned());
    }
    let library = Library::gather(&sources, shop)?;
    let table = match is_file {
        true => chief_table(&library, what)?,
        false => {
            library.tables.get(name).map_err(|not_table| Error::usage(likelier(&request.what, not_dice, not_table)))?
        }
    };
    let reference =
        TableReference { name: table.id.clone(), column: heading.map(String::from), ..TableReference::default() };
    library.tables.check_reference(&reference).map_err(Error::usage)?;
    let text = times.map(|_| library.tables.roll_in_full(table, heading, &mut stream) + "\n").collect();
    Ok(library.report(Outcome { text, ..Outcome::default() }))
}

/// A file's only table, or the one that calls for all of its others.
fn chief_table<'a>(library: &'a Library, path: &Path) -> Result<&'a Table> {
    let is_within = |table: &&Table| Path::new(&table.file).starts_with(path) && library.own.contains(&table.id);
    let all: Vec<&Table> = library.tables.iter().filter(is_within).collect();
    match (&all[..], &library.tables.roots().into_iter().filter(is_within).collect::<Vec<_>>()[..]) {
        ([only], _) | (_, [only]) => Ok(only),
        _ => {
            let ids: Vec<&str> = all.iter().map(|table| &*table.id).collect();
            let problem = Problem::new(format!("it holds several tables: {}", ids.join(", ")));
            Err(Error::usage(
                problem
                    .hint(format!(
                        "name one first: sheetwright roll {} {}",
                        ids.first().unwrap_or(&"TABLE"),
                        path.display()
                    ))
                    .at(path.display()),
            ))
        }
    }
}

/// The fault that the user more likely made.
fn likelier(what: &str, not_dice: Problem, not_table: Problem) -> Problem {
    let is_wordy =
        what.chars().filter(|c| c.is_alphabetic()).count() > 3 && !what.starts_with(|c: char| c.is_ascii_digit());
    if is_wordy { not_table.or_hint("`sheetwright tables` lists them") } else { not_dice }
}
