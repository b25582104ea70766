//! Reads hidden rows and columns and number formats from the BIFF8 records of an .xls file ([MS-XLS] section 2.4).

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use super::SheetLayout;
use crate::problem::Problem;
use crate::spreadsheet::report_damage;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const COL_INFO: u16 = 0x007d;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00bd;
const XF: u16 = 0x00e0;
const NUMBER: u16 = 0x0203;
const ROW: u16 = 0x0208;
const RK: u16 = 0x027e;
const FORMAT: u16 = 0x041e;

const ROW_HIDDEN_FLAG: u16 = 1 << 5;
const COLUMN_HIDDEN_FLAG: u16 = 1;

#[derive(Default)]
pub struct WorkbookRecords {
    stream: Vec<u8>,
    /// Where each sheet's records start in `stream`.
    sheet_offsets: Vec<usize>,
    /// The number format of each cell style.
    style_format_ids: Vec<u16>,
    custom_formats: BTreeMap<u16, String>,
}

impl WorkbookRecords {
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(report_damage)?;
        let mut stream = Vec::new();
        let mut source = file.open_stream("Workbook").map_err(|_| report_damage("it is older than Excel 97"))?;
        source.read_to_end(&mut stream).map_err(report_damage)?;
        let mut workbook = Self::default();
        for (record_type, data) in list_records(&stream, 0) {
            match record_type {
                BOUND_SHEET => {
                    workbook.sheet_offsets.push(usize::from(read_u16(data, 0)) | usize::from(read_u16(data, 2)) << 16)
                }
                XF => workbook.style_format_ids.push(read_u16(data, 2)),
                FORMAT => drop(workbook.custom_formats.insert(read_u16(data, 0), read_format_code(data))),
                _ => {}
            }
        }
        Ok(Self { stream, ..workbook })
    }

    /// Also returns the format code of each numeric cell, by row and column.
    pub fn read_layout(&self, sheet_index: usize) -> (SheetLayout, BTreeMap<(u32, u32), &str>) {
        let mut layout = SheetLayout::default();
        let mut format_codes = BTreeMap::new();
        let offset = self.sheet_offsets.get(sheet_index).copied().unwrap_or(usize::MAX);
        for (record_type, data) in list_records(&self.stream, offset) {
            let [first_field, second_field] = [0, 2].map(|offset| read_u16(data, offset));
            match record_type {
                ROW if read_u16(data, 12) & ROW_HIDDEN_FLAG != 0 => drop(layout.hidden_rows.insert(first_field.into())),
                COL_INFO if read_u16(data, 8) & COLUMN_HIDDEN_FLAG != 0 || read_u16(data, 4) == 0 => {
                    layout.hidden_columns.push(usize::from(first_field)..usize::from(second_field) + 1);
                }
                NUMBER | RK | FORMULA | MUL_RK => {
                    let cell_count = if record_type == MUL_RK { data.len().saturating_sub(6) / 6 } else { 1 };
                    for index in 0..cell_count {
                        let position = (first_field.into(), u32::from(second_field) + index as u32);
                        format_codes
                            .extend(self.get_format_code(read_u16(data, 4 + 6 * index)).map(|code| (position, code)));
                    }
                }
                _ => {}
            }
        }
        (layout, format_codes)
    }

    fn get_format_code(&self, style_index: u16) -> Option<&str> {
        let format_id = *self.style_format_ids.get(usize::from(style_index))?;
        self.custom_formats.get(&format_id).map(String::as_str).or(ssfmt::format_code_from_id(format_id.into()))
    }
}

/// Yields the type and data of each record from `offset` to the next end-of-file record.
fn list_records(stream: &[u8], offset: usize) -> impl Iterator<Item = (u16, &[u8])> {
    let mut remaining = stream.get(offset..).unwrap_or_default();
    std::iter::from_fn(move || {
        let (record, rest) = remaining.split_at_checked(4 + usize::from(read_u16(remaining, 2)))?;
        remaining = rest;
        Some((read_u16(record, 0), &record[4..])).filter(|(record_type, _)| *record_type != EOF)
    })
}

/// Returns 0 past the end of `data`.
fn read_u16(data: &[u8], offset: usize) -> u16 {
    data.get(offset..offset + 2).map_or(0, |bytes| u16::from_le_bytes([bytes[0], bytes[1]]))
}

/// The string is UTF-16 if its flag is set, and Latin-1 otherwise.
fn read_format_code(data: &[u8]) -> String {
    let bytes = data.get(5..).unwrap_or_default();
    match data.get(4).is_some_and(|flags| flags & 1 != 0) {
        true => encoding_rs::UTF_16LE.decode(bytes).0.into(),
        false => encoding_rs::mem::decode_latin1(bytes).into(),
    }
}
