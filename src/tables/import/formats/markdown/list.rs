//! Reads a Markdown list, which keeps its written numbers.

use std::sync::LazyLock;

use regex::Regex;

use super::cell::convert_cell;
use super::pipe_table::count_header_rows;
use super::scanner::{ElementKind, Line};
use crate::spreadsheet::Row;
use crate::tables::import::block::{Block, FirstColumn, HeaderPosition};
use crate::tables::import::formats::plain_text::NumberedEntry;
use crate::tables::import::ranges::is_sequence;
use crate::tables::{Range, RowUnit};

/// A bullet, or a number or range with its punctuation.
static ITEM_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:[-*+]|(\d{1,4}(?: ?[-–] ?\d{1,4}|\+)?)\\?[.)])(?:\s+(.*))?$").expect("valid pattern")
});

pub fn is_item(line: &str) -> bool {
    ITEM_PATTERN.is_match(line)
}

/// Returns the list at the start of `lines`, and the number of lines that it takes.
pub fn read_list(lines: &[Line], stem: &str) -> Option<(ElementKind, usize)> {
    let is_numbered = ITEM_PATTERN.captures(lines[0].text)?.get(1).is_some();
    // Each row has the written number, and the source of the item with a line for each nested item.
    let mut rows: Vec<Row> = Vec::new();
    let mut line_count = 0;
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let is_nested = line.indent > lines[0].indent + 1;
        let follows_gap = index > line_count;
        let item = ITEM_PATTERN.captures(line.text);
        let get_group = |group: usize| item.as_ref().and_then(|item| item.get(group)).map_or("", |text| text.as_str());
        let is_other_list = item.is_some() && !is_nested && get_group(1).is_empty() == is_numbered;
        let restarts = follows_gap
            && !is_nested
            && get_group(1) == "1"
            && rows.last().is_some_and(|row| !["0", "1"].contains(&row.get_cell(0)));
        if index > 0
            && (line.is_boundary() || is_other_list || restarts || count_header_rows(&lines[index..]).is_some())
        {
            break;
        }
        match rows.last_mut() {
            _ if item.is_some() && !is_nested => {
                rows.push(Row::new(line.number, vec![get_group(1).into(), get_group(2).into()]))
            }
            Some(row) if item.is_some() && get_group(1).is_empty() => row.cells[1] += &format!("\n• {}", get_group(2)),
            Some(row) if item.is_some() || is_nested && follows_gap => row.cells[1] += &format!("\n{}", line.text),
            Some(row) if !follows_gap => row.cells[1] += &format!(" {}", line.text),
            _ => break,
        }
        line_count = index + 1;
    }
    for row in &mut rows {
        row.cells[1] = Vec::from_iter(row.cells[1].lines().map(|line| convert_cell(line, stem))).join("\n");
    }
    // Markdown numbers a list whose items are all `1.` itself.
    let has_own_numbers = is_numbered && (rows.len() == 1 || rows.iter().any(|row| row.cells[0] != rows[0].cells[0]));
    let has_ranges = has_own_numbers || extract_leading_ranges(&mut rows);
    if !has_ranges {
        rows.iter_mut().for_each(|row| drop(row.cells.remove(0)));
    }
    let block = Block {
        header_position: HeaderPosition::ABSENT,
        first_column: Some(if has_ranges { FirstColumn::Ranges } else { FirstColumn::Results }),
        row_unit: RowUnit::Line,
        line_number: Some(lines[0].number),
        rows,
        ..Block::default()
    };
    Some((ElementKind::List { block: block.into(), is_numbered: is_numbered || has_ranges }, line_count.max(1)))
}

/// Moves the ranges of items such as `- **1-3:** Rain` into the first column. `- 2 wolves` has a count, not a range.
fn extract_leading_ranges(rows: &mut [Row]) -> bool {
    let remove_bold_from_number =
        |row: &Row| match row.cells[1].strip_prefix("<b>").and_then(|text| text.split_once("</b>")) {
            Some((number, rest)) if NumberedEntry::parse(number).is_some_and(|entry| entry.text.is_empty()) => {
                format!("{number}{rest}")
            }
            _ => row.cells[1].clone(),
        };
    let texts: Vec<String> = rows.iter().map(remove_bold_from_number).collect();
    let Some(entries) = texts.iter().map(|text| NumberedEntry::parse(text.lines().next()?)).collect::<Option<Vec<_>>>()
    else {
        return false;
    };
    let ranges: Vec<Range> = entries.iter().map(|entry| entry.range).collect();
    let is_counted = !entries.iter().all(|entry| entry.is_marked)
        && (ranges[0].lo > Some(1)
            || ranges.iter().all(|range| range.lo == range.hi)
                && entries.iter().all(|entry| entry.text.starts_with(char::is_lowercase)));
    if is_counted || !is_sequence(&ranges, 2) {
        return false;
    }
    for ((row, entry), text) in rows.iter_mut().zip(&entries).zip(&texts) {
        let further_lines = text.find('\n').map_or("", |index| &text[index..]);
        row.cells = vec![entry.range_text.to_owned(), format!("{}{further_lines}", entry.text)];
    }
    true
}
