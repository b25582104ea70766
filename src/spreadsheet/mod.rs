//! Reads a CSV file or a workbook as a grid of text cells, with merges, visibility and source positions.

mod builder;
mod delimited;
mod excel;
mod export;
mod header_row;
mod open_document;
mod worksheet;

use std::io::Cursor;

pub use builder::{MAX_CELL_LENGTH, MAX_COLUMN_COUNT, is_too_long};
pub use export::to_csv;
pub use header_row::{HeaderEvidence, HeaderRow, weigh_header_evidence};
pub use worksheet::{CellError, Merge, Row, Worksheet, format_column_letter, transpose_rows};

use self::builder::WorkbookBuilder;
use crate::input::{self, Megabytes, TextEncoding};
use crate::problem::Problem;
use crate::wording::alike;

/// Of a CSV file, or of the cells that a roster prints.
pub const MAX_TEXT_SIZE: Megabytes = Megabytes(25);

/// Returns every visible worksheet that has a cell. The format is recognized by content, so `bytes` may come from a
/// pipe. `encoding` applies to CSV files.
pub fn read_worksheets(
    bytes: &[u8],
    encoding: Option<TextEncoding>,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Worksheet>, Problem> {
    let mut builder = WorkbookBuilder::default();
    if bytes.starts_with(b"PK\x03\x04") {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(report_damage)?;
        WorkbookBuilder::check_size(archive.decompressed_size().unwrap_or(0))?;
        if archive.index_for_name("content.xml").is_some() {
            open_document::read(archive.by_name("content.xml").map_err(report_damage)?, &mut builder)?;
        } else {
            builder.has_comments = archive.file_names().flatten().any(|name| name.starts_with("xl/comments"));
            excel::read_xlsx(bytes, &mut archive, &mut builder)?;
        }
    } else if bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        excel::read_xls(bytes, &mut builder)?;
    } else {
        MAX_TEXT_SIZE.check(bytes.len())?;
        delimited::read(&input::decode_text(bytes, encoding)?, &mut builder)?;
    }
    builder.finish(warnings)
}

fn report_damage(cause: impl std::fmt::Display) -> Problem {
    Problem::new(format!("it cannot be read as a workbook: {cause}"))
        .hint("save it again as .xlsx, .ods or CSV, without a password")
}

/// Selects a worksheet by its name, or by its number from 1.
pub fn select_worksheet(mut worksheets: Vec<Worksheet>, selector: &str) -> Result<Worksheet, Problem> {
    let by_name = worksheets.iter().position(|sheet| sheet.name.as_ref().is_some_and(|name| alike(name, selector)));
    let by_number = || selector.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < worksheets.len());
    match by_name.or_else(by_number) {
        Some(index) => Ok(worksheets.swap_remove(index)),
        None => Err(Problem::unknown("worksheet", selector, worksheets.iter().filter_map(|sheet| sheet.name.as_ref()))),
    }
}
