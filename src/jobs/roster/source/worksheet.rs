//! Finds a roster in a worksheet: its header, the banners above it, and the rows that are not records.

use std::ops::Range;

use super::{RosterGrid, RowSource, SECTION_SEPARATOR, SourceColumn, SourceOptions};
use crate::problem::{Error, Problem, Result};
use crate::spreadsheet::{self, HeaderEvidence, HeaderRow, Row, Worksheet, weigh_header_evidence};
use crate::text::{HeadingKind, HeadingVocabulary, convert_to_plain_text};
use crate::wording::{alike, listed};

/// A header is searched for in this many rows.
const MAX_HEADER_INDEX: usize = 30;

pub fn read_grid(
    worksheets: Vec<Worksheet>,
    options: &SourceOptions,
    warnings: &mut Vec<Problem>,
) -> Result<RosterGrid> {
    let mut worksheet = choose_worksheet(worksheets, options.worksheet, warnings)?;
    // The delimiter row of a Markdown table.
    worksheet.rows.retain(|row| {
        !row.list_filled_cells().all(|(_, cell)| cell.contains("--") && cell.trim_matches(['-', ':']).is_empty())
    });
    let is_transposed = options.header_row.is_none() && has_headings_in_first_column(&worksheet, options.vocabulary);
    if is_transposed {
        worksheet = worksheet.transpose();
    }
    let header = find_header(&worksheet.rows, options)?;
    let mut columns = build_columns(&worksheet, header.clone());
    for row in &worksheet.rows[..header.end.saturating_sub(1)] {
        let is_in_header = worksheet.rows[header.clone()].iter().any(|header_row| header_row.number == row.number);
        apply_banners(&worksheet, row, is_in_header, &mut columns, options.vocabulary, warnings);
    }
    let header_row = header.end.checked_sub(1).map(|index| worksheet.rows[index].clone());
    let mut grid = RosterGrid {
        header_width: header_row.as_ref().map(|_| measure_header(&worksheet, header.clone())),
        row_source: if is_transposed { RowSource::Columns } else { RowSource::Rows },
        rows: worksheet.rows.split_off(header.end),
        columns,
        ..RosterGrid::default()
    };
    grid.rows.retain(|row| header_row.as_ref().is_none_or(|header_row| header_row.cells != row.cells));
    check_for_second_header(&grid, options.vocabulary)?;
    remove_other_rows(&mut grid, &worksheet, options.vocabulary, warnings);
    if grid.rows.is_empty() {
        let problem = Problem::new(format!(
            "there is nobody beneath the header in row {}",
            header_row.map_or(1, |row| row.number)
        ));
        return Err(problem
            .hint("the first row holds headings, such as Name, and each row after it one character")
            .into());
    }
    worksheet.merges.retain(|merge| merge.columns.len() > 1);
    worksheet.cell_errors.sort_by_key(|error| error.row_number);
    Ok(RosterGrid { merges: worksheet.merges, cell_errors: worksheet.cell_errors, ..grid })
}

fn choose_worksheet(
    mut worksheets: Vec<Worksheet>,
    selector: Option<&str>,
    warnings: &mut Vec<Problem>,
) -> Result<Worksheet> {
    if let Some(selector) = selector {
        return spreadsheet::select_worksheet(worksheets, selector).map_err(Error::usage);
    }
    // A cover or a page of notes may come before the roster.
    let has_table =
        |worksheet: &Worksheet| worksheet.rows.iter().filter(|row| row.count_filled_cells() > 1).count() > 1;
    let worksheet = worksheets.remove(worksheets.iter().position(has_table).unwrap_or(0));
    let other_names: Vec<String> =
        worksheets.iter().filter_map(|other| Some(format!("`{}`", other.name.as_ref()?))).collect();
    if let Some(name) = worksheet.name.as_ref().filter(|_| !other_names.is_empty()) {
        warnings.push(
            Problem::new(format!("read `{name}`, and not {}", listed(&other_names))).hint("--worksheet picks another"),
        );
    }
    Ok(worksheet)
}

/// True if each record is a column: the first column starts with `Name`, and has known headings where the first row has none.
fn has_headings_in_first_column(worksheet: &Worksheet, vocabulary: &HeadingVocabulary) -> bool {
    let mut rows = worksheet.rows.iter().skip_while(|row| row.count_filled_cells() < 2);
    let Some(first_row) = rows.next() else { return false };
    let is_heading = |cell: &str| vocabulary.is_known(cell) || vocabulary.is_secrecy_label(cell);
    let first_column = worksheet
        .rows
        .iter()
        .filter_map(|row| row.list_filled_cells().next())
        .map(|(column, _)| column)
        .min()
        .unwrap_or(0);
    let heading_count = rows.clone().filter(|row| is_heading(row.get_cell(first_column))).count();
    heading_count >= 2
        && heading_count * 2 >= rows.count()
        && !first_row.cells[first_column + 1..].iter().any(|cell| is_heading(cell))
}

/// The number of columns that the header spans, with its merged cells.
fn measure_header(worksheet: &Worksheet, header: Range<usize>) -> usize {
    let measure_row = |row: &Row| {
        worksheet.get_merged_columns(row.number, row.cells.len() - 1).map_or(row.cells.len(), |columns| columns.end)
    };
    worksheet.rows[header].iter().filter(|row| !row.cells.is_empty()).map(measure_row).max().unwrap_or(0)
}

/// Rows under another header would be printed under the wrong headings, secrets included.
fn check_for_second_header(grid: &RosterGrid, vocabulary: &HeadingVocabulary) -> Result<(), Problem> {
    let is_header = |row: &&Row| {
        let is_heading =
            |(_, cell): &(usize, &str)| vocabulary.is_known(cell) || vocabulary.is_secret(cell) && cell.len() < 30;
        let has_name_heading = row.list_filled_cells().any(|(column, cell)| {
            vocabulary.get_rank(HeadingKind::Name, cell) == Some(0)
                || vocabulary.matches(HeadingKind::Name, cell) && alike(cell, &grid.columns[column].heading)
        });
        has_name_heading && row.list_filled_cells().filter(is_heading).count() > 1
    };
    match grid.rows.iter().find(is_header).filter(|_| grid.header_width.is_some()) {
        Some(row) => Err(Problem::new(format!("`{}` is a second header, with other columns", row.join_cells()))
            .hint("give each list a worksheet or a file of its own, or put all rows under one header")
            .at(grid.format_position(row))),
        None => Ok(()),
    }
}

/// Returns the indices of the header's rows: none, one, or two where headings have subheadings.
fn find_header(rows: &[Row], options: &SourceOptions) -> Result<Range<usize>> {
    let index = match options.header_row {
        Some(HeaderRow::Absent) => return Ok(0..0),
        Some(HeaderRow::Number(number)) => {
            let index = rows.iter().position(|row| row.number == number);
            index.ok_or_else(|| Error::usage(Problem::new(format!("row {number} is empty")).at("--header-row")))?
        }
        None => detect_header(rows, options)?,
    };
    let has_subheadings = rows.get(index + 1).is_some_and(|next_row| is_subheader(&rows[index], next_row));
    Ok(index..index + 1 + usize::from(has_subheadings))
}

fn detect_header(rows: &[Row], options: &SourceOptions) -> Result<usize, Problem> {
    let top_rows = &rows[..rows.len().min(MAX_HEADER_INDEX)];
    let max_width = top_rows
        .iter()
        .filter(|row| !row.is_comment())
        .map(Row::count_filled_cells)
        .max()
        .ok_or_else(|| Problem::new("it is empty"))?;
    let is_wide = |row: &Row| !row.is_comment() && row.count_filled_cells() * 2 > max_width;
    let is_expected = |cell: &str| {
        let cell = convert_to_plain_text(cell);
        options.vocabulary.matches(HeadingKind::Name, &cell)
            || options.expected_headings.iter().any(|heading| alike(heading, &cell))
    };
    let has_expected_heading = |row: &Row| row.list_filled_cells().any(|(_, cell)| is_expected(cell));
    // A title with a comma in it is wide too, so a row that says `Name` just below it is the likelier header.
    let first_wide_index = top_rows.iter().position(is_wide).unwrap_or(0);
    let near_rows = &top_rows[..top_rows.len().min(first_wide_index + 3)];
    let named_index = (near_rows.iter().position(|row| has_expected_heading(row) && is_wide(row)))
        .or(near_rows.iter().rposition(has_expected_heading).filter(|index| *index <= first_wide_index));
    if let Some(index) = named_index {
        return Ok(index);
    }
    let weigh = |index: usize| weigh_header_evidence(&rows[index], &rows[index + 1..], options.vocabulary);
    let is_banner = rows.len() > first_wide_index + 2
        && rows[first_wide_index].count_filled_cells() < rows[first_wide_index + 1].count_filled_cells()
        && rows[first_wide_index + 1].list_filled_cells().any(|(_, cell)| options.vocabulary.is_known(cell))
        && weigh(first_wide_index + 1) == HeaderEvidence::Header;
    let index = first_wide_index + usize::from(is_banner);
    let verdict = match weigh(index) {
        HeaderEvidence::Header => return Ok(index),
        HeaderEvidence::Data => "looks like a record, so the header seems to be missing",
        HeaderEvidence::Ambiguous => "may be the header or a record",
    };
    let number = rows[index].number;
    let text: String = rows[index].join_cells().chars().take(80).collect();
    let hint = format!("add a row of headings such as Name, or set --header-row to `none` or to {number}");
    Err(Problem::new(format!("`{text}` {verdict}")).hint(hint).at(format!("row {number}")))
}

/// True if `row` has no cell of its own under the first heading, and has words under a heading that spans columns.
fn is_subheader(header: &Row, row: &Row) -> bool {
    let first_column = header.list_filled_cells().next().map_or(0, |(column, _)| column);
    let own_cells = || row.list_filled_cells().filter(|(column, _)| !row.continued_columns.contains(column));
    let is_spanned = |column: usize| {
        column > first_column && header.get_cell(column).is_empty() && !row.get_cell(column - 1).is_empty()
    };
    own_cells().all(|(column, cell)| {
        column != first_column && cell.starts_with(char::is_alphabetic) && cell.split(' ').count() <= 3
    }) && own_cells().any(|(column, _)| is_spanned(column))
}

fn format_heading(cell: &str) -> String {
    convert_to_plain_text(cell).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn build_columns(worksheet: &Worksheet, header: Range<usize>) -> Vec<SourceColumn> {
    let column_count = worksheet.rows[header.start..].iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let build_column = |column: usize| {
        let mut cells = worksheet.rows[header.clone()].iter().rev().map(|row| row.get_cell(column));
        let heading = format_heading(cells.find(|cell| !cell.is_empty()).unwrap_or(""));
        SourceColumn { heading, is_secret: worksheet.hidden_columns.contains(&column) }
    };
    (0..column_count).map(build_column).collect()
}

/// A cell above the headings is a banner if it is secret, or if it tells equal headings apart. It spans its merged
/// cells, or else the empty cells to its right. Any other cell there is reported.
fn apply_banners(
    worksheet: &Worksheet,
    row: &Row,
    is_in_header: bool,
    columns: &mut [SourceColumn],
    vocabulary: &HeadingVocabulary,
    warnings: &mut Vec<Problem>,
) {
    let first_column = columns.iter().position(|column| !column.heading.is_empty()).unwrap_or(0);
    let headings: Vec<String> = columns.iter().map(|column| column.heading.clone()).collect();
    let mut unused_cells = Vec::new();
    for (column, cell) in row.list_filled_cells() {
        let text = format_heading(cell);
        let merged_columns = worksheet.get_merged_columns(row.number, column);
        let next_column = row.list_filled_cells().map(|(next, _)| next).find(|next| *next > column);
        let end =
            merged_columns.as_ref().map_or(next_column.unwrap_or(usize::MAX), |merged| merged.end).min(columns.len());
        let is_title = column <= first_column
            && (end == columns.len() || merged_columns.is_none() && !vocabulary.is_secrecy_label(&text));
        let is_banner = !row.is_comment() && (is_in_header || !is_title);
        let mut is_used = headings.get(column) == Some(&text);
        for (index, spanned_column) in columns.iter_mut().enumerate().take(end).skip(column).filter(|_| is_banner) {
            let is_repeated = !headings[index].is_empty()
                && headings.iter().filter(|heading| **heading == headings[index]).count() > 1;
            if vocabulary.is_secret(&text) {
                spanned_column.is_secret = true;
                is_used = true;
            } else if is_repeated && headings[index] != text {
                spanned_column.heading = format!("{text}{SECTION_SEPARATOR}{}", spanned_column.heading);
                is_used = true;
            }
        }
        unused_cells.extend((!is_used).then_some(text));
    }
    if !unused_cells.is_empty() {
        warnings.push(report_unprinted_row(row, &unused_cells.join(", "), "is above the headings"));
    }
}

fn report_unprinted_row(row: &Row, text: &str, reason: &str) -> Problem {
    Problem::new(format!("`{text}` {reason}, and is not printed")).at(format!("row {}", row.number))
}

/// Removes comments, totals and section rows. A section row names the group of the rows below it, or hides them.
fn remove_other_rows(
    grid: &mut RosterGrid,
    worksheet: &Worksheet,
    vocabulary: &HeadingVocabulary,
    warnings: &mut Vec<Problem>,
) {
    let mut total_rows = Vec::new();
    while grid.rows.len() > 1
        && let Some(row) = grid.rows.pop_if(|row| is_total_row(row, vocabulary))
    {
        total_rows.push(report_unprinted_row(&row, &row.join_cells(), "is a row of totals"));
    }
    let has_group_column = grid.columns.iter().any(|column| vocabulary.matches(HeadingKind::Group, &column.heading));
    let group_column = grid.columns.len();
    let last_row_number = grid.rows.last().map_or(0, |row| row.number);
    let mut section = String::new();
    let mut is_section_hidden = false;
    for mut row in std::mem::take(&mut grid.rows) {
        let lone_cell = row.list_filled_cells().next().filter(|_| row.count_filled_cells() == 1);
        let Some((column, cell)) = lone_cell.filter(|(column, cell)| {
            let spans_row = worksheet
                .get_merged_columns(row.number, *column)
                .is_some_and(|merged| merged.len() * 2 > group_column.max(2) || merged.len() == group_column);
            let is_first = grid.columns[..*column].iter().all(|column| column.heading.is_empty());
            row.is_comment() || is_first && (spans_row || group_column > 1 && vocabulary.is_secrecy_label(cell))
        }) else {
            row.is_hidden |= is_section_hidden;
            if !section.is_empty() {
                row.set_cell(group_column, section.clone());
            }
            grid.rows.push(row);
            continue;
        };
        let is_secret = vocabulary.is_secrecy_label(cell) || !row.is_comment() && vocabulary.is_secret(cell);
        let is_section = !row.is_comment() && row.number < last_row_number;
        if is_section || is_secret {
            is_section_hidden = is_secret;
        }
        if is_section && !has_group_column && !row.is_hidden {
            section = format_heading(cell);
            grid.columns.resize(group_column + 1, SourceColumn { heading: "Group".into(), is_secret: false });
            grid.header_width = grid.header_width.map(|width| if width == group_column { width + 1 } else { width });
        } else {
            warnings.push(report_unprinted_row(&row, row.get_cell(column), "is a remark"));
        }
    }
    warnings.extend(total_rows.into_iter().rev());
}

/// A spreadsheet's own row of sums has a label and nothing but numbers.
fn is_total_row(row: &Row, vocabulary: &HeadingVocabulary) -> bool {
    let mut cells = row.list_filled_cells().map(|(_, cell)| cell);
    cells.next().is_some_and(|label| vocabulary.matches(HeadingKind::Total, label))
        && cells.all(|cell| !cell.contains(char::is_alphabetic))
}
