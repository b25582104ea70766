//! `party`, `encounters` and `demons`, and the rolling that they share with `characters`.

use super::edition::{Edition, Entry, Gallery, Printing};
use super::game_options::Flags;
use super::saved::Saved;
use super::{Outcome, Output, Shop, count};
use crate::dice::Seed;
use crate::games::{GAMES, Game, Kind, Listing, Lot, Options};
use crate::problem::{Error, Result};
use crate::wording::slug;

pub const CHARACTERS: usize = Kind::Character as usize;
pub const PARTY: usize = Kind::Party as usize;
pub const ENCOUNTERS: usize = Kind::Encounter as usize;
pub const DEMONS: usize = Kind::Demon as usize;

/// `KIND` is a place in `Kind::ALL`, and settles which of the games' options are offered.
#[derive(Debug, Clone, clap::Args)]
pub struct Request<const KIND: usize> {
    /// How many
    #[arg(short = 'n', long, value_name = "N", value_parser = count)]
    pub count: Option<usize>,
    /// The game whose rules to roll by
    #[arg(long, default_value = GAMES[0].id)]
    pub game: String,
    /// Any text; the same seed gives the same rolls [default: a fresh one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    #[command(flatten)]
    pub options: Flags<KIND>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub output: Output,
}

pub fn run<const KIND: usize>(request: &Request<KIND>, shop: &Shop) -> Result<Outcome> {
    let (kind, listing) = (Kind::ALL[KIND], Listing::find(&request.game).map_err(Error::usage)?);
    let game = (listing.load)(shop.assets)?;
    let seed = request.seed.clone().unwrap_or_else(Seed::fresh);
    // A batch begins the same however long it is, but a party does not.
    let count =
        request.count.map(|count| shop.preview.filter(|_| kind != Kind::Party).map_or(count, |it| it.min(count)));
    let mut edition = edition(listing, &*game, kind, count, &seed, &request.options.0)?;
    let what = if edition.saved.days.is_empty() { kind.command() } else { "journey" };
    edition.stem = slug(&format!("{} {what} {seed}", request.printing.style.title().unwrap_or(listing.id)));
    let mut outcome = edition.publish(&request.printing, &request.output, shop)?;
    outcome.summary += &format!(", from seed {seed}");
    Ok(outcome)
}

pub(super) fn edition<'a>(
    listing: &'static Listing,
    game: &'a dyn Game,
    kind: Kind,
    count: Option<usize>,
    seed: &Seed,
    options: &Options,
) -> Result<Edition<'a>> {
    let Lot { records, parties, days } = game.roll(kind, count, seed, options)?;
    options.check((listing.options)(kind), listing.title)?;
    let entries = (1..).zip(records).map(|(number, (group, record))| {
        let mut entry = Entry::new(record, kind.of_records(), number);
        entry.particulars.group = group;
        entry
    });
    let mut saved = Saved::new(listing.id, Some(seed.clone()), None);
    (saved.options, saved.parties, saved.days) = (options.clone(), parties, days);
    Ok(Edition {
        game: listing,
        saved,
        entries: entries.collect(),
        gallery: Gallery::default(),
        noun: kind.of_records().id(),
        stem: String::new(),
        is_new: true,
    })
}
