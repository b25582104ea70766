//! Reads OpenDocument spreadsheets. The file holds each number as it is shown, which calamine ignores: 45% would be 0.45.

use std::collections::BTreeSet;
use std::io::{BufReader, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::builder::{MAX_CELL_LENGTH, MAX_COLUMN_COUNT, WorkbookBuilder};
use super::{Merge, report_damage};
use crate::problem::Problem;

#[derive(Default)]
struct ContentReader {
    style_name: String,
    hidden_table_styles: BTreeSet<String>,
    /// For each open group of rows or columns, whether it is collapsed.
    open_groups: Vec<bool>,
    declared_column_count: usize,
    /// An element may stand for many equal rows or cells.
    row_numbers: Range<usize>,
    columns: Range<usize>,
    is_row_hidden: bool,
    row_cells: Vec<String>,
    /// `None` outside a cell, where paragraphs belong to things such as validation messages.
    cell: Option<CellState>,
}

#[derive(Default)]
struct CellState {
    /// `None` if the cell has no paragraph.
    text: Option<String>,
    is_in_paragraph: bool,
    /// The value in the cell's attributes.
    value: Option<String>,
    is_date: bool,
    has_formula: bool,
}

pub fn read(content: impl Read, builder: &mut WorkbookBuilder) -> Result<(), Problem> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let mut reader = ContentReader::default();
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(report_damage)? {
            Event::Start(tag) if reader.is_hidden_table(&tag) || is_outside_grid(&tag) => {
                if reader.is_hidden_table(&tag) {
                    builder.skip_hidden_worksheet(get_attribute(&tag, "table:name").unwrap_or_default());
                }
                builder.has_comments |= tag.name().0 == "office:annotation";
                xml.read_to_end_into(tag.name(), &mut Vec::new()).map_err(report_damage)?;
            }
            Event::Start(tag) => reader.open_element(&tag, builder),
            Event::End(tag) => reader.close_element(tag.name().0, builder)?,
            Event::Text(text) => reader.append_text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                reader.append_text(&quick_xml::escape::unescape(&format!("&{};", &*name)).map_err(report_damage)?)
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn get_attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(quick_xml::escape::unescape(&tag.try_get_attribute(name).ok()??.value).ok()?.into_owned())
}

/// Returns the attribute `name` as a count, which is 1 by default.
fn get_count(tag: &BytesStart, name: &str) -> usize {
    get_attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

/// True for a comment, a drawing or a record of changes.
fn is_outside_grid(tag: &BytesStart) -> bool {
    let name = tag.name().0;
    ["office:annotation", "table:tracked-changes", "table:dde-links"].contains(&name) || name.starts_with("draw:")
}

impl ContentReader {
    fn is_hidden_table(&self, tag: &BytesStart) -> bool {
        tag.name().0 == "table:table"
            && get_attribute(tag, "table:style-name").is_some_and(|style| self.hidden_table_styles.contains(&style))
    }

    fn is_hidden(&self, row_or_column: &BytesStart) -> bool {
        let visibility = get_attribute(row_or_column, "table:visibility");
        self.open_groups.contains(&true) || visibility.is_some_and(|visibility| visibility != "visible")
    }

    fn open_element(&mut self, tag: &BytesStart, builder: &mut WorkbookBuilder) {
        let is_undisplayed = || get_attribute(tag, "table:display").as_deref() == Some("false");
        match tag.name().0 {
            "style:style" => self.style_name = get_attribute(tag, "style:name").unwrap_or_default(),
            "style:table-properties" if is_undisplayed() => {
                self.hidden_table_styles.insert(self.style_name.clone());
            }
            "table:table" => {
                builder.begin_worksheet(get_attribute(tag, "table:name"));
                self.row_numbers = 1..1;
                self.declared_column_count = 0;
            }
            "table:table-row-group" | "table:table-column-group" => self.open_groups.push(is_undisplayed()),
            "table:table-column" => {
                let first_column = self.declared_column_count;
                self.declared_column_count += get_count(tag, "table:number-columns-repeated");
                if self.is_hidden(tag) {
                    builder.hide_columns(first_column..self.declared_column_count);
                }
            }
            "table:table-row" => {
                self.row_numbers =
                    self.row_numbers.end..self.row_numbers.end + get_count(tag, "table:number-rows-repeated");
                self.columns = 0..0;
                self.is_row_hidden = self.is_hidden(tag);
            }
            "table:table-cell" | "table:covered-table-cell" => self.open_cell(tag, builder),
            "text:p" => {
                if let Some(cell) = &mut self.cell {
                    cell.is_in_paragraph = true;
                    cell.text.get_or_insert_default();
                }
            }
            "text:s" => self.append_text(&" ".repeat(get_count(tag, "text:c").min(MAX_CELL_LENGTH))),
            "text:tab" => self.append_text("\t"),
            "text:line-break" => self.append_text("\n"),
            _ => {}
        }
    }

    fn open_cell(&mut self, tag: &BytesStart, builder: &mut WorkbookBuilder) {
        self.columns = self.columns.end..self.columns.end + get_count(tag, "table:number-columns-repeated");
        let row_span = get_count(tag, "table:number-rows-spanned");
        let column_span = get_count(tag, "table:number-columns-spanned");
        if row_span > 1 || column_span > 1 {
            builder.add_merge(Merge {
                row_numbers: self.row_numbers.start..self.row_numbers.start + row_span,
                columns: self.columns.start..self.columns.start + column_span,
            });
        }
        self.cell = Some(CellState {
            value: read_value(tag),
            is_date: get_attribute(tag, "office:date-value").is_some(),
            has_formula: get_attribute(tag, "table:formula").is_some(),
            ..CellState::default()
        });
    }

    fn append_text(&mut self, addition: &str) {
        if let Some(CellState { text: Some(text), is_in_paragraph: true, .. }) = &mut self.cell
            && text.len() <= 4 * MAX_CELL_LENGTH
        {
            text.push_str(addition);
        }
    }

    fn close_element(&mut self, name: &str, builder: &mut WorkbookBuilder) -> Result<(), Problem> {
        match name {
            "text:p" => {
                self.append_text("\n");
                if let Some(cell) = &mut self.cell {
                    cell.is_in_paragraph = false;
                }
            }
            "table:table-cell" | "table:covered-table-cell" => self.close_cell(builder),
            "table:table-row-group" | "table:table-column-group" => drop(self.open_groups.pop()),
            "table:table-row" if !self.row_cells.is_empty() => {
                let cells = std::mem::take(&mut self.row_cells);
                for row_number in self.row_numbers.clone() {
                    builder.push_row(row_number, &cells, self.is_row_hidden)?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn close_cell(&mut self, builder: &mut WorkbookBuilder) {
        let Some(cell) = self.cell.take() else { return };
        let text = match (cell.text, cell.value) {
            (_, Some(value)) if cell.is_date => value,
            // A number format shows this value as nothing: it is either a suppressed zero, or hidden.
            (Some(text), Some(value)) if text.trim().is_empty() && !["", "0"].contains(&&*value) => {
                builder.hide_columns(self.columns.clone());
                value
            }
            (Some(text), _) | (None, Some(text)) => text,
            (None, None) if cell.has_formula => {
                builder.add_uncached_formula(self.row_numbers.start, self.columns.start)
            }
            (None, None) => return,
        };
        if !text.trim().is_empty() {
            // One cell and one character past each limit are enough for the builder to refuse the row.
            let text = text.trim_end().chars().take(MAX_CELL_LENGTH + 1).collect();
            self.row_cells.resize(self.columns.start.min(MAX_COLUMN_COUNT), String::new());
            self.row_cells.resize(self.columns.end.min(MAX_COLUMN_COUNT + 1), text);
        }
    }
}

fn read_value(tag: &BytesStart) -> Option<String> {
    let get = |name| get_attribute(tag, name);
    match &*get("office:value-type")? {
        "date" => Some(get("office:date-value")?.replace("T00:00:00", "").replace('T', " ")),
        "time" => Some(
            get("office:time-value")?
                .trim_start_matches("PT")
                .replace("M00S", "")
                .replace(['H', 'M'], ":")
                .replace('S', ""),
        ),
        "boolean" => Some(get("office:boolean-value")?.to_uppercase()),
        "string" => get("office:string-value"),
        "percentage" => Some(format!("{}%", (get("office:value")?.parse::<f64>().ok()? * 1e12).round() / 1e10)),
        "currency" => Some(format!("{} {}", get("office:value")?, get("office:currency").unwrap_or_default())),
        _ => get("office:value"),
    }
}
