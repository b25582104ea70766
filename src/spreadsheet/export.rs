//! CSV that opens cleanly in Excel and LibreOffice, and in which no text runs as a formula.

use std::borrow::Cow;

/// Without it, Excel misreads accents.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The first row is the header.
pub fn to_csv(rows: &[Vec<&str>]) -> Vec<u8> {
    // Every cell is quoted, so that a program that splits at semicolons or tabs finds no formula either.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .flexible(true)
        .from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    for row in rows {
        let cells: Vec<Cow<str>> = row.iter().map(|cell| guarded(cell)).collect();
        // Writing to memory cannot fail.
        let _ = writer.write_record(cells.iter().map(|cell| cell.as_bytes()));
    }
    writer.into_inner().unwrap_or_default()
}

fn could_run(cell: &str) -> bool {
    let is_negative =
        cell.strip_prefix('-').is_some_and(|digits| digits.parse::<u32>().is_ok() && !digits.starts_with('+'));
    cell.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@']) && !is_negative
}

fn guarded(cell: &str) -> Cow<'_, str> {
    if could_run(cell) { format!("'{cell}").into() } else { cell.into() }
}

pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|_| could_run(cell)).unwrap_or(cell)
}
