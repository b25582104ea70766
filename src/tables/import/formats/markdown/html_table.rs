//! Reads an HTML `<table>` within a Markdown file.

use super::scanner::Line;
use crate::spreadsheet::{MAX_COLUMN_COUNT, Merge, Row};
use crate::tables::RowUnit;
use crate::tables::import::block::{Block, HeaderPosition};
use crate::text::convert_inline_markdown;
use crate::text::html::{Tag, Token, tokenize};

#[derive(Default)]
struct TableReader {
    block: Block,
    next_column: usize,
    /// The cell that is being read, or text that stands outside any cell.
    cell: OpenCell,
    /// Cells that span rows: their column, text and the number of rows still to cover.
    spanning_cells: Vec<(usize, String, usize)>,
    header_row_count: usize,
    is_in_head: bool,
    has_data_cell: bool,
}

#[derive(Default)]
struct OpenCell {
    source: String,
    /// The numbers of columns and rows that it spans. `None` outside a cell.
    span: Option<(usize, usize)>,
}

pub fn read_table(lines: &[Line]) -> Block {
    let mut reader = TableReader::default();
    for line in lines {
        for token in tokenize(line.text) {
            match &token {
                Token::Tag(tag) if reader.apply_tag(tag, line.number) => {}
                _ => reader.cell.source.push_str(token.get_source()),
            }
        }
        reader.cell.source.push(' ');
    }
    reader.close_cell(false);
    let count = reader.block.rows[..reader.header_row_count].iter().filter(|row| !row.cells.is_empty()).count();
    reader.block.rows.retain(|row| !row.cells.is_empty());
    Block {
        header_position: if count > 0 { HeaderPosition::Rows { index: 0, count } } else { HeaderPosition::Unknown },
        row_unit: RowUnit::Line,
        line_number: lines.first().map(|line| line.number),
        ..reader.block
    }
}

impl TableReader {
    /// Returns false for a tag that is part of a cell's content.
    fn apply_tag(&mut self, tag: &Tag, line_number: usize) -> bool {
        if !["table", "caption", "colgroup", "col", "thead", "tbody", "tfoot", "tr", "td", "th"].contains(&&*tag.name) {
            return false;
        }
        self.close_cell(tag.name == "caption");
        match (&*tag.name, tag.is_closing) {
            ("thead", is_closing) => self.is_in_head = !is_closing,
            ("tr", false) => self.open_row(line_number),
            ("td" | "th", false) => {
                let get_span = |name| {
                    tag.get_attribute(name).and_then(|span| span.parse().ok()).unwrap_or(1).clamp(1, MAX_COLUMN_COUNT)
                };
                self.cell.span = Some((get_span("colspan"), get_span("rowspan")));
                self.has_data_cell |= tag.name == "td" && !self.is_in_head;
            }
            ("tr", true) if !self.has_data_cell => self.header_row_count = self.block.rows.len(),
            _ => {}
        }
        true
    }

    fn open_row(&mut self, line_number: usize) {
        let mut row = Row::new(line_number, Vec::new());
        self.spanning_cells.retain(|(.., remaining_count)| *remaining_count > 0);
        for (column, text, remaining_count) in &mut self.spanning_cells {
            row.set_cell(*column, text.clone());
            row.continued_columns.push(*column);
            *remaining_count -= 1;
        }
        self.block.rows.push(row);
        self.next_column = 0;
    }

    fn close_cell(&mut self, is_caption: bool) {
        let cell = std::mem::take(&mut self.cell);
        let text = convert_inline_markdown(&cell.source);
        match (cell.span, self.block.rows.last_mut()) {
            (Some((column_span, row_span)), Some(row)) if self.next_column < MAX_COLUMN_COUNT => {
                let column = (self.next_column..).find(|column| !row.continued_columns.contains(column)).unwrap_or(0);
                self.next_column = column + column_span;
                if column_span > 1 {
                    self.block
                        .merges
                        .push(Merge { row_numbers: row.number..row.number + 1, columns: column..self.next_column });
                }
                if row_span > 1 {
                    self.spanning_cells.push((column, text.clone(), row_span - 1));
                }
                if !text.is_empty() {
                    row.set_cell(column, text);
                }
            }
            _ if text.is_empty() => {}
            _ if is_caption => self.block.title = Some(text),
            _ => self.block.notes.push(text),
        }
    }
}
