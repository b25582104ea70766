//! `screen`: tables packed onto the panels of a GM's screen.

mod choice;
mod fitting;
mod packing;

use std::path::PathBuf;

use serde_json::json;

use self::fitting::{Fitter, Panel};
use super::reference::{Library, Sources};
use super::render::{self, Destination, Printed};
use super::style::Style;
use super::{Format, Outcome, Output, Shop};
use crate::press::{Document, Galley, Leaf, Manuscript, Press, Viewing};
use crate::problem::{Problem, Result};
use crate::terms::whole_number;
use crate::wording::counted;

const MOST_PANELS: usize = 12;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    #[command(flatten)]
    pub sources: Sources,
    /// How many panels [default: 4 for a game's screen, otherwise as few as the tables need]
    #[arg(long, value_name = "N", value_parser = panel_count)]
    pub panels: Option<usize>,
    /// Upright panels
    #[arg(long)]
    pub portrait: bool,
    /// Only these tables, in this order, by the ids that `sheetwright tables` lists
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "plan")]
    pub tables: Vec<String>,
    /// Leave these tables out
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub without: Vec<String>,
    /// A TOML file that gives each panel's title and tables
    #[arg(long, value_name = "FILE")]
    pub plan: Option<PathBuf>,
    /// Add outward panels, with only what players may see
    #[arg(long)]
    pub players: bool,
    /// The tables for the outward panels
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub player_tables: Vec<String>,
    /// Add 3 mm round each panel, to be trimmed off
    #[arg(long)]
    pub bleed: bool,
    /// Add bleed, and crop marks outside it
    #[arg(long)]
    pub crop_marks: bool,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub output: Output,
}

fn panel_count(text: &str) -> Result<usize, Problem> {
    whole_number(text, "a number of panels", 1..=MOST_PANELS as i32).map(|count| count as usize)
}

/// A screen, set in type.
struct Typeset<'a> {
    press: Press<'a>,
    document: Document,
    manuscript: Manuscript,
    galley: Galley,
    summary: String,
    /// What the players' panels leave out.
    withheld: Option<String>,
}

fn typeset<'a>(request: &Request, library: &Library, shop: &Shop<'a>) -> Result<Typeset<'a>> {
    let ((inward, outward), style) = (choice::choose(request, library)?, &request.style);
    let (paper, press) = (style.paper(shop), Press::new(shop.assets, style.theme, &[], shop.report_warning)?);
    let title = style.title().map(String::from).or(library.game.map(|game| format!("{} screen", game.title)));
    let page = if request.portrait { paper.size() } else { paper.size().turned() };
    let fitter = Fitter::new(&press, &library.tables, page, style.theme, title.as_deref().unwrap_or("GM screen"));

    let inner = fitter.arrange(&inward, request.panels)?;
    let (public_tables, withheld) = outward.as_ref().map(choice::remove_secrets).unwrap_or_default();
    let outward = outward.map(|side| side.substitute_tables(&public_tables));
    let outer = outward.map(|side| fitter.arrange(&side, Some(inner.len()))).transpose()?.unwrap_or_default();
    let stamp = style.title().or(library.game.map(|game| game.title)).unwrap_or("").to_owned();
    let values =
        json!({ "sides": [{ "label": "Panel", "panels": inner }, { "label": "Players’ panel", "panels": outer }] });
    let (manuscript, document) =
        (Manuscript { place: "the screen".into(), stamp, imprint: String::new(), values }, fitter.document);
    let galley = press.compose(&document, &manuscript)?;
    Ok(Typeset { summary: summary(&inner, &outer, paper.name()), withheld, press, document, manuscript, galley })
}

/// Its panels, to go among other pages. What is noticed goes into `outcome`.
pub(super) fn leaves(request: &Request, shop: &Shop, outcome: &mut Outcome) -> Result<Vec<Leaf>> {
    let library = Library::gather(&request.sources, shop)?;
    let Typeset { galley, withheld, .. } = typeset(request, &library, shop)?;
    let leaves = galley.untagged();
    outcome.advice.extend(withheld);
    *outcome = library.report(std::mem::take(outcome));
    Ok(leaves.into_iter().map(|leaf| leaf.for_trimming(request.bleed, request.crop_marks)).collect())
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let format = request.output.format_among(&[Format::Pdf, Format::Png, Format::Typ])?;
    let library = Library::gather(&request.sources, shop)?;
    let path = request.output.prepare_path(&format!("{}-screen", library.stem()), format, &[], shop)?;
    let Typeset { press, document, manuscript, galley, summary, withheld } = typeset(request, &library, shop)?;
    let mut outcome = Outcome { summary, inputs: request.plan.iter().cloned().collect(), ..Outcome::default() };
    if format == Format::Typ {
        Printed::source(&press, &document, [(manuscript, &galley)], 1, &path)?.report(&mut outcome);
    } else {
        let leaves = galley.leaves(request.style.copies).into_iter();
        let leaves = leaves.map(|leaf| leaf.for_trimming(request.bleed, request.crop_marks)).collect();
        let viewing = Viewing { true_size: request.bleed || request.crop_marks, tagged: true, ..Viewing::default() };
        outcome.files = render::pages(leaves, &document.title, viewing, &Destination::new(&path, format), shop)?;
        outcome.advice.push(match viewing.true_size {
            true => "Print on one side, at actual size, on larger paper, and trim.".into(),
            false => "Print on one side, at actual size.".into(),
        });
    }
    outcome.advice.extend(withheld);
    Ok(library.report(outcome))
}

fn summary(inner: &[Panel], outer: &[Panel], paper: &str) -> String {
    let all = || inner.iter().chain(outer);
    let tables = all().map(Panel::table_count).sum();
    let (least, most) = all()
        .filter(|panel| panel.table_count() > 0)
        .fold((f64::MAX, 0.0), |(least, most), it| (it.size.min(least), it.size.max(most)));
    let sizes = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let players = if outer.is_empty() { String::new() } else { format!(" and {} for the players", outer.len()) };
    format!("{} on {} of {paper}{players}, in {sizes} pt type", counted(tables, "table"), counted(inner.len(), "panel"))
}
