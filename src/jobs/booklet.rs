//! `booklet`: tables as a small book, with contents and an index.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::json;
use unicode_normalization::UnicodeNormalization;

use super::reference::{Library, Printed, Setting, Sources};
use super::render;
use super::style::Style;
use super::{Format, Outcome, Output, Shop};
use crate::press::{self, Document, Flip, Manuscript, Press, Theme, Viewing};
use crate::problem::{Error, Problem, Result, gather};
use crate::tables::{Section, Table};
use crate::text::convert_to_plain_text;
use crate::wording::{alike, counted, slug};

/// In millimetres, at the outer edge.
const MARGIN: f64 = 11.0;
/// About how many letters a line holds, in the usual type and in the large.
const LETTERS: [usize; 2] = [84, 64];
/// A longer table may break between pages. Rows in lanes read best unbroken, so those get twice as many.
const MOST_LINES_KEPT: usize = 11;
/// A longer result is no name to look up.
const LONGEST_TERM: usize = 36;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    #[command(flatten)]
    pub sources: Sources,
    /// Only these chapters, in this order; an unknown name lists them
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub chapters: Vec<String>,
    /// Only these tables, in this order, by the ids that `sheetwright tables` lists
    #[arg(long, value_name = "A,B", value_delimiter = ',', conflicts_with = "chapters")]
    pub tables: Vec<String>,
    /// Give each row's exact chance
    #[arg(long)]
    pub odds: bool,
    /// Two pages to a side, in the order for folding and stapling
    #[arg(long)]
    pub fold: bool,
    /// The edge that your printer flips on: `short` or `long`
    #[arg(long, value_name = "EDGE", default_value = "short", requires = "fold")]
    pub flip: Flip,
    #[command(flatten)]
    pub style: Style,
    #[command(flatten)]
    pub output: Output,
}

/// A word in the index, with each place that it stands.
#[derive(Serialize)]
struct Term {
    text: String,
    initial: String,
    /// A table's number, and a row's, or 0 for its title.
    places: Vec<(usize, usize)>,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let format = request.output.format_among(&[Format::Pdf, Format::Png, Format::Typ])?;
    let (library, style) = (Library::gather(&request.sources, shop)?, &request.style);
    let path = request.output.prepare_path(&format!("{}-booklet", library.stem()), format, &[], shop)?;
    let destination = render::Destination::new(&path, format);
    let mut chapters = match &request.tables[..] {
        [] => chapters(&library, &request.chapters)?,
        tables => vec![Section { id: "tables".into(), title: "Tables".into(), tables: tables.into() }],
    };
    // The first page is the cover, whatever follows it.
    if shop.preview == Some(1) && !request.fold {
        chapters.truncate(1);
        chapters.iter_mut().for_each(|chapter| chapter.tables.truncate(1));
    }
    let (paper, press) = (style.paper(shop), Press::new(shop.assets, style.theme, &[], shop.report_warning)?);
    let title = style.title().or(library.game.map(|game| game.title)).unwrap_or("Tables");
    let document = Document::whole("booklet", title, paper.half(), MARGIN, style.theme);

    let mut manuscript = manuscript(request, &library, &chapters)?;
    let mut galley = press.compose(&document, &manuscript)?;
    let lacking = galley.pages.len().next_multiple_of(4) - galley.pages.len();
    if request.fold && lacking > 0 {
        manuscript.values["note_pages"] = lacking.into();
        galley = press.compose(&document, &manuscript)?;
    }

    let (tables, pages) = (chapters.iter().map(|chapter| chapter.tables.len()).sum(), galley.pages.len());
    let summary = format!("{} on {} of {}", counted(tables, "table"), counted(pages, "page"), paper.half_name());
    let (files, advice) = if format == Format::Typ {
        let source = render::Printed::source(&press, &document, [(manuscript, &galley)], 1, &path)?;
        (source.files, source.advice)
    } else if request.fold {
        let sides = press::fold(&galley.untagged(), paper.size(), request.flip);
        let viewing = Viewing { true_size: true, duplex: Some(request.flip), tagged: false };
        let sheets = format!("{} of {}", counted(pages / 4, "sheet"), paper.name());
        let advice = format!(
            "Print {sheets} on both sides, flipped on the {} edge, at actual size. Fold the stack once, and staple.",
            request.flip
        );
        (
            render::pages((0..style.copies).flat_map(|_| sides.clone()).collect(), title, viewing, &destination, shop)?,
            advice,
        )
    } else {
        let viewing = Viewing { tagged: true, ..Viewing::default() };
        let advice =
            "It is in reading order, as a copy shop wants it; add --fold to print and staple it yourself.".to_owned();
        (render::pages(galley.leaves(style.copies), title, viewing, &destination, shop)?, advice)
    };
    Ok(library.report(Outcome { files, summary, advice: vec![advice], ..Outcome::default() }))
}

/// The game's chapters, then the user's: one for each file of several tables, and one for all the rest.
fn chapters(library: &Library, wanted: &[String]) -> Result<Vec<Section>> {
    let own = library.find_all(&library.own)?;
    let mut files: indexmap::IndexMap<String, Vec<String>> = indexmap::IndexMap::new();
    for table in &own {
        let has_company = own.iter().filter(|other| other.file == table.file).count() > 1;
        let stem = std::path::Path::new(&table.file).file_stem().unwrap_or_default().to_string_lossy();
        let rest = if library.game.is_some() { "The GM’s tables" } else { "Tables" };
        files
            .entry(if has_company { crate::tables::title_of(&stem) } else { rest.into() })
            .or_default()
            .push(table.id.clone());
    }
    let own = files.into_iter().map(|(title, tables)| Section { id: slug(&title), title, tables });
    let all: Vec<Section> = library.contents.chapters.iter().cloned().chain(own).collect();
    if wanted.is_empty() {
        return Ok(all);
    }
    let find = |name: &String| {
        let ids = || all.iter().map(|chapter| chapter.id.as_str());
        let found = all.iter().position(|chapter| alike(&chapter.id, name) || alike(&chapter.title, name));
        found.ok_or_else(|| {
            Problem::unknown("chapter", name, ids())
                .or_hint(format!("choose from {}", ids().collect::<Vec<_>>().join(", ")))
        })
    };
    let found = gather(wanted.iter().map(find)).map_err(|error| Error { is_usage: true, ..error }.at("--chapters"))?;
    Ok(indexmap::IndexSet::<usize>::from_iter(found).into_iter().map(|index| all[index].clone()).collect())
}

fn manuscript(request: &Request, library: &Library, chapters: &[Section]) -> Result<Manuscript> {
    let by_chapter = gather(chapters.iter().map(|chapter| library.find_all(&chapter.tables)))?;
    let tables: Vec<&Table> = by_chapter.concat();
    let anchors: BTreeMap<&str, usize> =
        tables.iter().enumerate().map(|(anchor, table)| (&*table.id, anchor)).collect();
    let setting = Setting {
        tables: &library.tables,
        anchor: &|id| anchors.get(id).copied(),
        is_brief: false,
        odds: request.odds,
    };
    let letters = LETTERS[usize::from(request.style.theme == Theme::Large)];
    let printed = |table: &&Table| {
        let printed = Printed::new(table, &setting);
        let marks: Vec<usize> = indexed_rows(table).map(|(row, _)| row).collect();
        let printed = printed.fitted(printed.lanes_within(letters), letters);
        let is_long = printed.lines(letters) > if printed.lanes > 1 { 2 * MOST_LINES_KEPT } else { MOST_LINES_KEPT };
        json!({ "anchor": anchors[&*table.id], "marks": marks, "is_long": is_long, "table": printed })
    };
    let chapters: Vec<_> = (chapters.iter().zip(&by_chapter))
        .map(|(chapter, tables)| json!({ "title": chapter.title, "tables": tables.iter().map(printed).collect::<Vec<_>>() }))
        .collect();
    let game = library.game.map(|game| game.title).filter(|_| request.style.title().is_some());
    let values = json!({
        "subtitle": game.unwrap_or(if library.game.is_some() { "Tables and rules for play" } else { "" }),
        "credit": library.contents.credit,
        "has_house_rules": tables.iter().any(|table| table.house),
        "chapters": chapters,
        "index": index(&tables),
        "note_pages": 0,
    });
    Ok(Manuscript { place: "the booklet".into(), stamp: String::new(), imprint: String::new(), values })
}

/// The rows that are names to look up, counted from 1.
fn indexed_rows(table: &Table) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let is_name = |text: &str| {
        (1..=LONGEST_TERM).contains(&text.chars().count())
            && text.starts_with(char::is_alphabetic)
            && !text.contains("[[")
    };
    (1..)
        .zip(&table.rows)
        .map(|(number, row)| (number, convert_to_plain_text(&row.text)))
        .filter(move |(_, text)| table.index && is_name(text))
}

fn index(tables: &[&Table]) -> Vec<Term> {
    let mut terms: BTreeMap<String, Term> = BTreeMap::new();
    for (anchor, table) in tables.iter().enumerate() {
        for (row, text) in [(0, Cow::from(&table.title))].into_iter().chain(indexed_rows(table)) {
            // Accents, case and a leading article play no part in the order.
            let lower = text.to_lowercase();
            let bare = ["the ", "a ", "an "].iter().find_map(|article| lower.strip_prefix(article)).unwrap_or(&lower);
            let key: String = bare.nfd().filter(|c| c.is_alphanumeric() || *c == ' ').collect();
            let initial = key
                .chars()
                .next()
                .filter(|c| c.is_alphabetic())
                .map_or("0–9".into(), |c| c.to_uppercase().to_string());
            let text = crate::wording::capitalised(&text.replace('\n', " "));
            terms.entry(key).or_insert(Term { text, initial, places: Vec::new() }).places.push((anchor, row));
        }
    }
    terms.into_values().collect()
}
