//! Reads any roster format into one grid. Every non-empty cell reaches the grid or a diagnostic.

mod notes;
mod records;
mod structured;
mod worksheet;

use std::path::{Path, PathBuf};

use crate::input::{self, StructuredFormat, TextEncoding};
use crate::problem::{Problem, Result};
use crate::spreadsheet::{self, CellError, HeaderRow, Merge, Row};
use crate::text::{HeadingVocabulary, split_front_matter};

pub use crate::games::SECTION_SEPARATOR;

#[derive(Default)]
pub struct RosterGrid {
    pub columns: Vec<SourceColumn>,
    /// One for each record.
    pub rows: Vec<Row>,
    pub row_source: RowSource,
    /// How many columns the header spans, if a cell past it may have slipped a column.
    pub header_width: Option<usize>,
    /// Those that span columns.
    pub merges: Vec<Merge>,
    /// In order of row.
    pub cell_errors: Vec<CellError>,
    /// The notes that were read from a directory.
    pub inputs: Vec<PathBuf>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct SourceColumn {
    pub heading: String,
    /// The file marks it as the GM's in some way other than its heading: it is hidden, or under a banner.
    pub is_secret: bool,
}

/// What `Row::number` counts.
#[derive(Default)]
pub enum RowSource {
    #[default]
    Rows,
    /// The columns of a transposed worksheet, from 1.
    Columns,
    /// The position of each record, by index.
    Records(Vec<String>),
}

pub struct SourceOptions<'a> {
    pub worksheet: Option<&'a str>,
    pub header_row: Option<HeaderRow>,
    pub encoding: Option<TextEncoding>,
    /// Headings that the job refers to, and which therefore show that a row is the header.
    pub expected_headings: Vec<&'a str>,
    pub vocabulary: &'a HeadingVocabulary,
}

impl RosterGrid {
    pub fn format_position(&self, row: &Row) -> String {
        match &self.row_source {
            RowSource::Rows => format!("row {}", row.number),
            RowSource::Columns => format!("column {}", spreadsheet::format_column_letter(row.number - 1)),
            RowSource::Records(positions) => positions[row.number].clone(),
        }
    }
}

/// `bytes` is the content of `path`, or `None` if that is a directory of Markdown notes.
pub fn read_grid(
    path: &Path,
    bytes: Option<&[u8]>,
    options: &SourceOptions,
    warnings: &mut Vec<Problem>,
) -> Result<RosterGrid> {
    let Some(bytes) = bytes else { return notes::read_directory(path, options, warnings) };
    let decode = || {
        spreadsheet::MAX_TEXT_SIZE.check(bytes.len())?;
        input::decode_text(bytes, options.encoding)
    };
    let extension = input::get_extension(path);
    let is_piped_json = extension.is_empty()
        && matches!(bytes.trim_ascii_start(), [b'{', ..] | [b'[', b'{' | b'\n' | b'\r' | b' ', ..]);
    if let Some(format) =
        StructuredFormat::from_extension(&extension).or(is_piped_json.then_some(StructuredFormat::Json))
    {
        return Ok(structured::read_items(format.read_items(&decode()?)?, options.vocabulary, warnings)?);
    }
    if notes::EXTENSIONS.contains(&&*extension) {
        let text = decode()?;
        if split_front_matter(&text).0.is_some() {
            return Ok(notes::read_single_note(path, &text, options.vocabulary)?);
        }
    }
    worksheet::read_grid(spreadsheet::read_worksheets(bytes, options.encoding, warnings)?, options, warnings)
}
