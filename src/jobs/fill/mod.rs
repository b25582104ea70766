//! `fill`: another publisher's fillable PDF, filled from a roster.

mod field_names;
mod matching;
mod printed;
mod rows;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::field_names::Synonyms;
use self::matching::{Filling, Map};
use super::print::places;
use super::render::Destination;
use super::roster::Reading;
use super::{File, Format, MOST_RECORDS, Outcome, Output, Shop, count, render, stem_of};
use crate::forms::{Form, Widget};
use crate::input;
use crate::press::Viewing;
use crate::problem::{Error, Problem, Result, gather};
use crate::spreadsheet;
use crate::tables::Range;
use crate::wording::{counted, listed, slug};

const MOST_PAGES: usize = 30_000;
const MOST_EDITABLE: usize = 1_000;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// A PDF with fields
    #[arg(value_name = "FORM.pdf")]
    pub form: PathBuf,
    /// A spreadsheet or saved characters. Without one, `-o X.csv` writes an empty roster, and `-o X.pdf` names the fields
    #[arg(value_name = "ROSTER")]
    pub roster: Option<PathBuf>,
    /// A TOML file that gives a column, or a Tera expression, for each field that it names
    #[arg(long, value_name = "FILE", requires = "roster")]
    pub map: Option<PathBuf>,
    /// Only these pages of the form, such as 1,3 or 1-2
    #[arg(long, value_name = "1,3", value_delimiter = ',', conflicts_with = "editable")]
    pub pages: Vec<Range>,
    /// A file for each row, with live fields, in the folder that -o names
    #[arg(long, requires = "roster")]
    pub editable: bool,
    /// Fill from the GM's secret columns too
    #[arg(long)]
    pub gm: bool,
    /// Print the whole set this many times
    #[arg(long, value_name = "N", default_value = "1", value_parser = count, conflicts_with = "editable")]
    pub copies: usize,
    #[command(flatten, next_help_heading = "Roster")]
    pub reading: Reading,
    #[command(flatten)]
    pub output: Output,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let form = Form::read(&input::bytes(&request.form)?).map_err(|problem| problem.at(request.form.display()))?;
    let pages = match &request.pages[..] {
        [] => (0..form.pages.len()).collect(),
        ranges => places(ranges, form.pages.len(), "page", "--pages")?,
    };
    let inputs =
        [Some(&request.form), request.roster.as_ref(), request.map.as_ref()].into_iter().flatten().cloned().collect();
    let (mut outcome, stem) =
        (Outcome { inputs, ..Outcome::default() }, stem_of(&request.form).unwrap_or("form".into()));
    let Some(roster) = &request.roster else { return describe(&form, &pages, &stem, request, shop, outcome) };

    let rows = rows::read(roster, &form, request, shop, &mut outcome)?;
    let map = request.map.as_deref().map(|path| Map::read(path, &form)).transpose()?.unwrap_or_default();
    let mut fillings =
        matching::fill_rows(&form, &rows, &map, &Synonyms::load(shop.assets)?, request.editable, &mut outcome)?;
    fillings.truncate(shop.preview.unwrap_or(usize::MAX));
    let script_warnings = form.run_scripts(fillings.iter_mut().map(|filling| &mut filling.states).collect())?;
    outcome.warnings.extend(script_warnings.into_iter().map(|warning| warning.at(request.form.display())));
    outcome.warnings.extend(describe_hidden_values(&form, &fillings, request.editable));
    if request.editable {
        return editable(&form, &fillings, &stem, &request.output, outcome);
    }
    let format = request.output.format_among(&[Format::Pdf, Format::Png])?;
    if fillings.len() * request.copies > MOST_RECORDS || fillings.len() * request.copies * pages.len() > MOST_PAGES {
        return Err(Error::usage(Problem::new(format!(
            "that is past the limit of {MOST_RECORDS} copies or {MOST_PAGES} pages"
        ))));
    }
    let path = request.output.prepare_path(&format!("{stem}-filled"), format, &outcome.inputs, shop)?;
    let leaves = printed::typeset_copies(&form, &pages, &fillings, shop)?;
    let added = leaves.len() - fillings.len() * pages.len();
    let leaves: Vec<_> = std::iter::repeat_n(leaves, request.copies).flatten().collect();
    outcome.summary = format!("{} on {}", counted(fillings.len(), "filled form"), counted(leaves.len(), "page"));
    outcome
        .advice
        .extend((added > 0).then(|| format!("Text that did not fit continues on {}.", counted(added, "added page"))));
    outcome.files = render::pages(leaves, &stem, Viewing::default(), &Destination::new(&path, format), shop)?;
    Ok(outcome)
}

/// Names the fields that were given a value that nobody will see. A script may use such a value all the same.
fn describe_hidden_values(form: &Form, fillings: &[Filling], is_editable: bool) -> Option<Problem> {
    let hidden_fields = form.list_fillable_fields().filter(|(index, field)| {
        let mut entered_states = fillings.iter().filter_map(|it| it.states.get(index)).filter(|state| state.is_entered);
        entered_states.any(|state| {
            !field
                .widgets
                .iter()
                .any(|widget| widget.is_printed(state.is_printed) || (is_editable && widget.is_visible()))
        })
    });
    let names: Vec<String> = hidden_fields.map(|(_, field)| format!("`{}`", field.name)).collect();
    let message =
        format!("a value for {} does not print: the form makes the field hidden or screen-only", listed(&names));
    (!names.is_empty()).then(|| Problem::new(message))
}

/// An empty roster, or the form with its fields' names in their boxes.
fn describe(
    form: &Form,
    pages: &[usize],
    stem: &str,
    request: &Request,
    shop: &Shop,
    mut outcome: Outcome,
) -> Result<Outcome> {
    let format = request.output.format_among(&[Format::Pdf, Format::Csv, Format::Png])?;
    let path = request.output.prepare_path(&format!("{stem}-fields"), format, &outcome.inputs, shop)?;
    let is_shown = |widget: &Widget| widget.is_visible() && pages.contains(&widget.placement.page_index);
    let shown_fields = form.list_fillable_fields().filter(|(_, field)| field.widgets.iter().any(is_shown));
    let names: Vec<&str> = shown_fields.map(|(_, field)| &*field.name).collect();
    outcome.summary = format!("the names of {}", counted(names.len(), "field"));
    outcome.advice.push(format!(
        "Put a row for each character under those headings, then run `sheetwright fill {} ROSTER`.",
        request.form.display()
    ));
    outcome.files = match format {
        Format::Csv => vec![File { path, bytes: spreadsheet::to_csv(&[names]) }],
        _ => render::pages(
            printed::typeset_field_names(form, pages, shop)?,
            stem,
            Viewing::default(),
            &Destination::new(&path, format),
            shop,
        )?,
    };
    Ok(outcome)
}

fn editable(form: &Form, fillings: &[Filling], stem: &str, output: &Output, mut outcome: Outcome) -> Result<Outcome> {
    if output.is_stdout() || fillings.len() > MOST_EDITABLE {
        return Err(Error::usage(Problem::new(format!("--editable writes a folder of up to {MOST_EDITABLE} files"))));
    }
    let folder = output.path.clone().unwrap_or_else(|| Output::free_name(&format!("{stem}-filled")).into());
    let folder = if Format::of(&folder) == Some(Format::Pdf) { folder.with_extension("") } else { folder };
    // The number keeps names apart, and keeps clear of those that Windows reserves.
    let digits = fillings.len().to_string().len();
    let files = fillings.par_iter().enumerate().map(|(at, filling)| {
        let name = format!("{:0digits$}-{}", at + 1, slug(&filling.name));
        let path = folder.join(Path::new(name.trim_end_matches('-')).with_extension("pdf"));
        form.write_editable_copy(&filling.states).map(|bytes| File { path, bytes })
    });
    outcome.files = gather(files.collect::<Vec<_>>())?;
    outcome.are_editable = true;
    (outcome.summary, outcome.folder) = (counted(fillings.len(), "editable form"), Some(folder));
    Ok(outcome)
}
