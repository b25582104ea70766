//! `event`: everything that a convention's tables need, from one file.

mod bonds;
mod directory;
mod pack;
mod plan;
mod seating;

use std::path::PathBuf;

use rayon::prelude::*;

use self::bonds::BondTemplates;
use self::directory::{EventDirectory, compute_checksum};
use self::pack::{EventContext, Pack};
use self::plan::Plan;
use super::edition::Printing;
use super::style::Style;
use super::{File, FileRole, Format, Outcome, Shop};
use crate::dice::Seed;
use crate::games::GAMES;
use crate::press::{self, Flip, Viewing};
use crate::problem::{Error, Problem, Result, gather};
use crate::wording::{counted, listed};

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// The event's tables; `sheetwright init DIR` writes an example
    #[arg(value_name = "FILE.toml")]
    pub file: PathBuf,
    /// Any text, for different rolls [default: the file's]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// For two-sided printing: a rules primer on each sheet's back, and every handout on a sheet of its own
    #[arg(long)]
    pub duplex: bool,
    #[command(flatten)]
    pub style: Style,
    /// The folder to write [default: named after the file]
    #[arg(short = 'o', long = "output", value_name = "DIR", help_heading = "Output")]
    pub folder: Option<PathBuf>,
    /// Generate everything afresh, and discard any edits to the saved files
    #[arg(long, help_heading = "Output")]
    pub force: bool,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    if let Some(folder) = request.folder.as_ref().filter(|it| Format::of(it).is_some() || it.as_os_str() == "-") {
        let problem =
            Problem::new(format!("an event is a folder of files, and `{}` is no name for one", folder.display()));
        return Err(Error::usage(problem.hint("give -o a name without an extension")));
    }
    let mut plan = Plan::read(&request.file)?;
    plan.seed = request.seed.clone().unwrap_or(plan.seed);
    plan.title = request.style.title().map_or(plan.title, String::from);
    let directory = EventDirectory::new(&request.file, request.folder.as_deref(), request.force);
    let get_part_path = |name: &str| directory.path.join(format!("{name}.pdf"));
    let has_screens = plan.tables.iter().any(|table| table.screen.is_some());
    let parts = pack::PARTS.into_iter().filter(|name| has_screens || *name != "screens");
    gather(parts.map(|name| (shop.check_output)(&get_part_path(name), FileRole::EventPart, &[])))?;

    let house_data =
        shop.assets.own().filter(|(path, _)| ["data/", "tables/"].iter().any(|prefix| path.starts_with(prefix)));
    let context = EventContext {
        plan: &plan,
        directory: &directory,
        games: GAMES.iter().map(|listing| (listing.id, (listing.load)(shop.assets))).collect(),
        bond_templates: BondTemplates::load(shop.assets)?,
        house_checksum: compute_checksum(Vec::from_iter(
            house_data.map(|(path, _)| shop.assets.get(path).map(String::from_utf8_lossy)),
        )),
        printing: Printing::plain(&request.style, request.duplex),
    };
    let quiet = Shop { progress: &|_, _| {}, ..*shop };
    let make = |table: &plan::Table| {
        Pack::make(&context, table, &quiet).map_err(|error| error.at(format!("table `{}`", table.name)))
    };
    let mut packs = Vec::new();
    for round in plan.tables.chunks(rayon::current_num_threads()) {
        press::forget();
        packs.par_extend(round.par_iter().map(make));
        (shop.progress)(packs.len(), plan.tables.len());
    }
    let packs = gather(packs).map_err(|error| Error { is_usage: false, ..error }.at(request.file.display()))?;

    let mut outcome = Outcome { inputs: vec![request.file.clone()], ..Outcome::default() };
    let (mut sheets, mut counts) = (0, Vec::new());
    let both_sides = request.duplex.then_some(Flip::Long);
    for (part, name) in pack::PARTS.into_iter().enumerate() {
        let one_set: Vec<_> = packs.iter().flat_map(|pack| pack.parts[part].clone()).collect();
        let leaves: Vec<_> = std::iter::repeat_n(one_set, request.style.copies).flatten().collect();
        let duplex = both_sides.filter(|_| name == "players");
        let needed = if duplex.is_some() { leaves.len().div_ceil(2) } else { leaves.len() };
        if needed > 0 {
            sheets += needed;
            counts.push(format!("{needed} for {name}.pdf"));
            let bytes = press::pdf(
                leaves,
                &format!("{}: {name}", plan.title),
                FileRole::EventPart.format_creator(),
                Viewing { true_size: true, duplex, tagged: false },
            )?;
            outcome.files.push(File { path: get_part_path(name), bytes });
        }
    }
    let characters = counted(packs.iter().map(|pack| pack.characters).sum(), "character");
    outcome.summary = format!("{} and {characters}", counted(packs.len(), "table"));
    for pack in packs {
        outcome.files.extend(pack.outcome.files);
        outcome.merged_files.extend(pack.outcome.merged_files);
        outcome.advice.extend(pack.outcome.advice);
        outcome.warnings.extend(pack.outcome.warnings);
        outcome.inputs.extend(pack.outcome.inputs);
    }
    directory.find_obsolete_files(&mut outcome);
    let sides = if request.duplex {
        "Print players.pdf on both sides, flipped on the long edge, and the rest on one"
    } else {
        "Print on one side"
    };
    outcome.advice.extend([
        format!("{sides}, at actual size. Keep gm.pdf and the .json files from the players."),
        format!("You need {} of {}: {}.", counted(sheets, "sheet"), request.style.paper(shop).name(), listed(&counts)),
    ]);
    outcome.folder = Some(directory.path.clone());
    Ok(outcome)
}
