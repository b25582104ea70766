//! Imports a user's tables. Every non-empty cell and line reaches a table or a diagnostic, and nothing is invented.
//!
//! The stages, in order:
//! 1. `formats` decode a file into blocks of cells with their source positions.
//! 2. `header` finds each block's header, and `halves` joins the parts of a table that was split for layout.
//! 3. `selector` classifies the columns: which one selects a row, if any does.
//! 4. `builder` makes the table, and `die` infers its die.
//! 5. `links` marks the dice and tables that results mention, once all of a job's tables are known.

mod block;
mod builder;
mod die;
mod formats;
mod halves;
mod header;
mod links;
mod ranges;
mod selector;

use std::path::Path;

pub use die::is_die;
pub(super) use links::mark_references;

use self::block::Block;
use super::{Table, title_of};
use crate::assets::Assets;
use crate::input::{self, Megabytes, StructuredFormat, TextEncoding};
use crate::problem::{Error, Problem, Result, gather};
use crate::spreadsheet::{self, HeaderRow};
use crate::text::HeadingVocabulary;
use crate::wording::slug;

/// In one job.
const MAX_ROW_COUNT: usize = 50_000;
const MAX_TEXT_SIZE: Megabytes = Megabytes(5);

/// The files that are read from a directory.
pub const EXTENSIONS: [&str; 13] =
    ["csv", "tsv", "xlsx", "xls", "ods", "toml", "md", "markdown", "txt", "json", "list", "yaml", "yml"];

#[derive(Debug, Clone, Copy, Default)]
pub struct ImportOptions {
    /// Applies to spreadsheets.
    pub header_row: Option<HeaderRow>,
    pub encoding: Option<TextEncoding>,
}

/// Reads the table files of one job.
pub struct Importer<'a> {
    assets: &'a Assets,
    options: ImportOptions,
    /// Loaded with the first file.
    vocabulary: Option<HeadingVocabulary>,
    row_count: usize,
    pub warnings: Vec<Problem>,
}

/// What the stages share while they read one file.
struct FileContext<'a> {
    path: &'a Path,
    stem: &'a str,
    options: ImportOptions,
    vocabulary: &'a HeadingVocabulary,
    /// Neither list is located in the file yet. The errors are those of tables that could not be decoded.
    warnings: Vec<Problem>,
    errors: Vec<Problem>,
}

impl<'a> Importer<'a> {
    pub fn new(assets: &'a Assets, options: ImportOptions) -> Self {
        Self { assets, options, vocabulary: None, row_count: 0, warnings: Vec::new() }
    }

    pub fn is_past_row_limit(&self) -> bool {
        self.row_count > MAX_ROW_COUNT
    }

    /// Returns no tables if the file has none, or if an earlier file exceeded the job's row limit.
    pub fn read_file(&mut self, path: &Path, bytes: &[u8]) -> Result<Vec<Table>> {
        if self.is_past_row_limit() {
            return Ok(Vec::new());
        }
        let vocabulary = match &mut self.vocabulary {
            Some(vocabulary) => vocabulary,
            empty => empty.insert(HeadingVocabulary::load(self.assets)?),
        };
        let stem = &path.file_stem().unwrap_or_default().to_string_lossy();
        let mut context =
            FileContext { path, stem, options: self.options, vocabulary, warnings: Vec::new(), errors: Vec::new() };
        let row_count = &mut self.row_count;
        let mut count_rows = |added_count: usize| {
            *row_count += added_count;
            let problem = Problem::new(format!("it takes the job past the limit of {MAX_ROW_COUNT} rows"));
            if *row_count > MAX_ROW_COUNT { Err(problem.at(path.display())) } else { Ok(()) }
        };
        if input::get_extension(path) == "toml" {
            let tables = context.read_toml(bytes)?;
            count_rows(tables.iter().map(|table| table.rows.len()).sum())?;
            return Ok(tables);
        }
        let blocks = context.decode_blocks(bytes).map_err(|problem| problem.at(path.display()))?;
        count_rows(blocks.iter().map(|block| block.rows.len()).sum())?;
        let blocks = blocks.into_iter().flat_map(|block| header::resolve_header(block, &mut context)).collect();
        let tables = context.build_tables(halves::join_consecutive_blocks(blocks), &mut self.warnings);
        self.warnings.extend(context.warnings.into_iter().map(|warning| warning.at(path.display())));
        let decoding_result = Error::unless_empty(context.errors).map_err(|error| error.at(path.display()));
        gather(decoding_result.err().map(Err).into_iter().chain(tables))
    }
}

impl FileContext<'_> {
    fn decode_text(&self, bytes: &[u8]) -> Result<String, Problem> {
        MAX_TEXT_SIZE.check(bytes.len())?;
        Ok(input::normalised(&input::decode_text(bytes, self.options.encoding)?))
    }

    fn decode_blocks(&mut self, bytes: &[u8]) -> Result<Vec<Block>, Problem> {
        let extension = input::get_extension(self.path);
        if let Some(format) = StructuredFormat::from_extension(&extension) {
            return Ok(formats::read_foundry(format.read_items(&self.decode_text(bytes)?)?, self));
        }
        if ["md", "markdown", "txt", "list"].contains(&&*extension) {
            let text = self.decode_text(bytes)?;
            if extension.starts_with('m') || formats::has_markdown_table(&text) {
                return Ok(formats::read_markdown(&text, self));
            }
            let lines = || text.lines().filter(|line| !line.trim().is_empty());
            if lines().filter(|line| line.contains(['\t', '|'])).count() * 2 <= lines().count() {
                return Ok(formats::read_plain_text(&text, self));
            }
        }
        let worksheets = spreadsheet::read_worksheets(bytes, self.options.encoding, &mut self.warnings)?;
        Ok(worksheets.into_iter().flat_map(|worksheet| formats::read_worksheet(worksheet, self)).collect())
    }

    fn read_toml(&self, bytes: &[u8]) -> Result<Vec<Table>> {
        let file = self.path.display().to_string();
        let text = self.decode_text(bytes).map_err(|problem| problem.at(&file))?;
        let mut tables = Table::from_toml(&file, &slug(self.stem), &text)?;
        for table in &mut tables {
            if table.die.is_none() && table.ranges.is_none() {
                table.die = die::infer_die(&Vec::from_iter(table.rows.iter().filter_map(|row| row.roll)));
            }
            builder::mark_secret_columns(&mut table.columns, self.vocabulary);
        }
        Ok(tables)
    }

    fn build_tables(&self, blocks: Vec<Block>, warnings: &mut Vec<Problem>) -> Vec<Result<Table>> {
        let is_only_table = blocks.len() == 1;
        let build = |block: Block| {
            let title = block.get_title(is_only_table);
            // Other tables refer to a file's only table by the file's name.
            let id = slug(title.as_deref().filter(|_| !is_only_table).unwrap_or(self.stem));
            let table = Table {
                id: if id.is_empty() { "table".into() } else { id },
                title: title.unwrap_or_else(|| build_title_from_stem(self.stem)),
                file: self.path.display().to_string(),
                index: true,
                ..Table::default()
            };
            builder::build_table(block, table, self.vocabulary, warnings)
        };
        blocks.into_iter().map(build).collect()
    }
}

/// `table-injury-2d6` gives `Injury`.
fn build_title_from_stem(stem: &str) -> String {
    let words = die::remove_die(&stem.replace(['-', '_'], " "));
    let title = title_of(words.strip_prefix("table ").unwrap_or(&words));
    if title.is_empty() { "Table".into() } else { title }
}
