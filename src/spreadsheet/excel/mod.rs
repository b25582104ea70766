//! Reads Excel workbooks. calamine gives the values; the submodules read the layout, which it does not expose.

mod number_format;
mod xls_layout;
mod xlsx_layout;

use std::collections::BTreeSet;
use std::io::Cursor;
use std::ops::Range;

use calamine::{Data, Dimensions, Reader, Sheet, SheetType, SheetVisible, Xls, Xlsx};
use zip::ZipArchive;

use self::number_format::{format_cell, hides_content};
use super::builder::{MAX_COLUMN_COUNT, WorkbookBuilder};
use super::{Merge, report_damage};
use crate::problem::Problem;

/// Rows and columns count from 0.
#[derive(Default)]
struct SheetLayout {
    hidden_rows: BTreeSet<u32>,
    hidden_columns: Vec<Range<usize>>,
    merges: Vec<Dimensions>,
    uncached_formulas: BTreeSet<(u32, u32)>,
}

/// Passes a worksheet's cells to the builder, a row at a time.
struct RowCollector<'a> {
    builder: &'a mut WorkbookBuilder,
    layout: &'a SheetLayout,
    row_index: u32,
    cells: Vec<String>,
}

pub fn read_xlsx(
    bytes: &[u8],
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    builder: &mut WorkbookBuilder,
) -> Result<(), Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(report_damage)?;
    let workbook_index = xlsx_layout::WorkbookIndex::read(archive)?;
    for (_, name) in list_visible_worksheets(workbook.sheets_metadata(), builder) {
        let layout = workbook_index.read_layout(archive, &name)?;
        // Cell by cell, since a range would hold every empty cell between two that are far apart.
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(report_damage)?;
        let mut collector = RowCollector::new(builder, name, &layout);
        while let Some((cell, style_id)) = reader.next_cell_with_style_id().map_err(report_damage)? {
            let number_format = reader.styles().get(style_id).and_then(|style| style.number_format.as_ref());
            let format_code = number_format.map(|format| &*format.format_code);
            collector.push_cell(cell.get_position(), &cell.get_value().clone().into(), format_code)?;
        }
        collector.flush_row()?;
    }
    Ok(())
}

pub fn read_xls(bytes: &[u8], builder: &mut WorkbookBuilder) -> Result<(), Problem> {
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(report_damage)?;
    let records = xls_layout::WorkbookRecords::read(bytes)?;
    for (sheet_index, name) in list_visible_worksheets(workbook.sheets_metadata(), builder) {
        let (mut layout, format_codes) = records.read_layout(sheet_index);
        layout.merges = workbook.merge_cells_by_sheet_name(&name).map_err(report_damage)?;
        let range = workbook.worksheet_range(&name).map_err(report_damage)?;
        let (first_row, first_column) = range.start().unwrap_or_default();
        let mut collector = RowCollector::new(builder, name, &layout);
        for (row, column, value) in range.used_cells() {
            let position = (first_row + row as u32, first_column + column as u32);
            collector.push_cell(position, value, format_codes.get(&position).copied())?;
        }
        collector.flush_row()?;
    }
    Ok(())
}

/// Returns each one's index and name, and tells `builder` of the hidden ones.
fn list_visible_worksheets(sheets: &[Sheet], builder: &mut WorkbookBuilder) -> Vec<(usize, String)> {
    let mut visible_worksheets = Vec::new();
    for (index, sheet) in sheets.iter().enumerate().filter(|(_, sheet)| sheet.typ == SheetType::WorkSheet) {
        match sheet.visible {
            SheetVisible::Visible => visible_worksheets.push((index, sheet.name.clone())),
            _ => builder.skip_hidden_worksheet(sheet.name.clone()),
        }
    }
    visible_worksheets
}

impl<'a> RowCollector<'a> {
    fn new(builder: &'a mut WorkbookBuilder, name: String, layout: &'a SheetLayout) -> Self {
        builder.begin_worksheet(Some(name));
        for columns in &layout.hidden_columns {
            builder.hide_columns(columns.clone());
        }
        for Dimensions { start, end } in &layout.merges {
            let row_numbers = start.0 as usize + 1..end.0 as usize + 2;
            builder.add_merge(Merge { row_numbers, columns: start.1 as usize..end.1 as usize + 1 });
        }
        Self { builder, layout, row_index: 0, cells: Vec::new() }
    }

    fn push_cell(&mut self, position: (u32, u32), value: &Data, format_code: Option<&str>) -> Result<(), Problem> {
        let (row_index, column) = (position.0, position.1 as usize);
        if row_index != self.row_index {
            self.flush_row()?;
            self.row_index = row_index;
        }
        let is_hidden = format_code.is_some_and(hides_content);
        let text = match self.layout.uncached_formulas.contains(&position) {
            true => self.builder.add_uncached_formula(row_index as usize + 1, column),
            false => format_cell(value, format_code.filter(|_| !is_hidden)),
        };
        if !text.is_empty() {
            if is_hidden {
                self.builder.hide_columns(column..column + 1);
            }
            self.cells.resize(column.min(MAX_COLUMN_COUNT), String::new());
            self.cells.push(text);
        }
        Ok(())
    }

    fn flush_row(&mut self) -> Result<(), Problem> {
        let is_hidden = self.layout.hidden_rows.contains(&self.row_index);
        self.builder.push_row(self.row_index as usize + 1, &std::mem::take(&mut self.cells), is_hidden)
    }
}
