//! `characters`: roll a batch, or print blank sheets.

use serde_json::Value;

use super::edition::{Edition, Entry, Gallery};
use super::rolling::{self, CHARACTERS};
use super::saved::Saved;
use super::{Format, Outcome, Shop};
use crate::games::{Detail, Kind, Line, Listing, Record, View};
use crate::press::Layout;
use crate::problem::{Error, Problem, Result};

#[derive(Debug, Clone, clap::Args)]
#[group(skip)]
pub struct Request {
    /// Print empty sheets, for a pencil
    #[arg(long)]
    pub blank: bool,
    #[command(flatten)]
    pub rolling: rolling::Request<CHARACTERS>,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    if !request.blank {
        return rolling::run(&request.rolling, shop);
    }
    let rolling::Request { count, game, printing, output, .. } = &request.rolling;
    output.format_among(&[Format::Pdf, Format::Png, Format::Typ])?;
    if printing.layout() != Layout::Sheet {
        return Err(Error::usage(Problem::new("--blank prints only the `sheet` layout")));
    }
    let listing = Listing::find(game).map_err(Error::usage)?;
    let blank = (listing.load)(shop.assets)?.blank_sheet()?;
    let blanks = (1..=count.unwrap_or(1)).map(|it| Entry::new(Box::new(Blank(blank.clone())), Kind::Character, it));
    let edition = Edition {
        game: listing,
        saved: Saved::new(listing.id, None, None),
        entries: blanks.collect(),
        gallery: Gallery::default(),
        noun: "blank sheet",
        stem: format!("{}-blank-sheet", listing.id),
        is_new: false,
    };
    edition.publish(printing, output, shop)
}

/// A sheet with nothing filled in.
struct Blank(Value);

impl Record for Blank {
    fn name(&self) -> &str {
        ""
    }

    fn view(&self, _: Detail) -> View {
        View::default()
    }

    fn saved(&self) -> Value {
        Value::Null
    }

    fn cells(&self) -> Vec<Line> {
        Vec::new()
    }

    fn sheet(&self) -> Option<Value> {
        Some(self.0.clone())
    }
}
