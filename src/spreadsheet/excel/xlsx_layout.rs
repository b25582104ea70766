//! Reads hidden rows and columns, merges and uncached formulas from an .xlsx file (ECMA-376, part 1, section 18).

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::SheetLayout;
use crate::problem::Problem;
use crate::spreadsheet::report_damage;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub struct WorkbookIndex {
    /// The archive path of each worksheet, by name.
    worksheet_paths: BTreeMap<String, String>,
    /// Set by libraries that cannot calculate. Some of them store 0 as the result of every formula.
    needs_calculation: bool,
}

#[derive(Default)]
struct LayoutReader {
    layout: SheetLayout,
    next_row_index: u32,
    /// The position of the current cell, and that of the next one if it has no address.
    position: (u32, u32),
    next_column: u32,
    cell: CellState,
    zero_result_formulas: BTreeSet<(u32, u32)>,
    has_nonzero_result: bool,
}

#[derive(Default)]
struct CellState {
    has_formula: bool,
    /// The result of such a formula may be the empty string.
    is_string: bool,
    is_in_value: bool,
    value: Option<String>,
}

impl WorkbookIndex {
    pub fn read(archive: &mut Archive) -> Result<Self, Problem> {
        let mut targets = BTreeMap::new();
        visit_xml(archive, "xl/_rels/workbook.xml.rels", |event| {
            if let Event::Start(tag) = event {
                targets.extend(get_attribute(tag, "Id").zip(get_attribute(tag, "Target")));
            }
        })?;
        let mut index = Self { worksheet_paths: BTreeMap::new(), needs_calculation: false };
        visit_xml(archive, "xl/workbook.xml", |event| match event {
            Event::Start(tag) if tag.local_name().as_ref() == "sheet" => {
                let target = get_attribute(tag, "id").and_then(|id| targets.get(&id));
                let path = target.map(|path| format!("xl/{}", path.trim_start_matches('/').trim_start_matches("xl/")));
                index.worksheet_paths.extend(get_attribute(tag, "name").zip(path));
            }
            Event::Start(tag) => index.needs_calculation |= is_attribute_true(tag, "fullCalcOnLoad"),
            _ => {}
        })?;
        Ok(index)
    }

    pub fn read_layout(&self, archive: &mut Archive, worksheet_name: &str) -> Result<SheetLayout, Problem> {
        let path = self.worksheet_paths.get(worksheet_name);
        let path = path.ok_or_else(|| report_damage(format!("worksheet `{worksheet_name}` is missing")))?;
        let mut reader = LayoutReader::default();
        visit_xml(archive, path, |event| match event {
            Event::Start(tag) => reader.open_element(tag),
            Event::Text(text) if reader.cell.is_in_value => reader.cell.value = Some(text.xml10_content().into()),
            Event::End(tag) if tag.local_name().as_ref() == "c" => reader.close_cell(),
            Event::End(_) => reader.cell.is_in_value = false,
            _ => {}
        })?;
        if self.needs_calculation && !reader.has_nonzero_result {
            reader.layout.uncached_formulas.append(&mut reader.zero_result_formulas);
        }
        Ok(reader.layout)
    }
}

impl LayoutReader {
    fn open_element(&mut self, tag: &BytesStart) {
        let get_index = |name| get_attribute(tag, name)?.parse::<u32>().ok()?.checked_sub(1);
        let is_hidden = |size_name| {
            is_attribute_true(tag, "hidden")
                || get_attribute(tag, size_name).is_some_and(|size| size.parse() == Ok(0.0))
        };
        match tag.local_name().as_ref() {
            "col" if is_hidden("width") => {
                let columns = get_index("min").zip(get_index("max"));
                self.layout.hidden_columns.extend(columns.map(|(first, last)| first as usize..last as usize + 1));
            }
            "row" => {
                self.position.0 = get_index("r").unwrap_or(self.next_row_index);
                self.next_row_index = self.position.0.saturating_add(1);
                self.next_column = 0;
                if is_hidden("ht") {
                    self.layout.hidden_rows.insert(self.position.0);
                }
            }
            "c" => {
                let position = get_attribute(tag, "r").and_then(|address| parse_address(&address));
                self.position = position.unwrap_or((self.position.0, self.next_column));
                self.next_column = self.position.1.saturating_add(1);
                self.cell =
                    CellState { is_string: get_attribute(tag, "t").as_deref() == Some("str"), ..CellState::default() };
            }
            "f" => self.cell.has_formula = true,
            "v" | "t" => {
                self.cell.is_in_value = self.cell.has_formula;
                self.cell.value = self.cell.is_string.then(String::new);
            }
            "mergeCell" => {
                let reference = get_attribute(tag, "ref").unwrap_or_default();
                let corners =
                    reference.split_once(':').and_then(|(start, end)| parse_address(start).zip(parse_address(end)));
                self.layout.merges.extend(corners.map(|(start, end)| Dimensions { start, end }));
            }
            _ => {}
        }
    }

    fn close_cell(&mut self) {
        match self.cell.value.as_deref() {
            _ if !self.cell.has_formula => {}
            None => drop(self.layout.uncached_formulas.insert(self.position)),
            Some("0") => drop(self.zero_result_formulas.insert(self.position)),
            Some(_) => self.has_nonzero_result = true,
        }
    }
}

fn visit_xml(archive: &mut Archive, path: &str, mut visit: impl FnMut(&Event)) -> Result<(), Problem> {
    let file = archive.by_name(path).map_err(|error| report_damage(format!("{path}: {error}")))?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(file));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(report_damage)? {
            Event::Eof => return Ok(()),
            event => visit(&event),
        }
    }
}

/// Ignores the attribute's namespace prefix, which differs between programs.
fn get_attribute(tag: &BytesStart, local_name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let attribute =
        attributes.with_checks(false).flatten().find(|entry| entry.key.local_name().as_ref() == local_name)?;
    Some(quick_xml::escape::unescape(&attribute.value).ok()?.into_owned())
}

fn is_attribute_true(tag: &BytesStart, local_name: &str) -> bool {
    matches!(get_attribute(tag, local_name).as_deref(), Some("1" | "true"))
}

/// `B3` gives row 2 and column 1.
fn parse_address(address: &str) -> Option<(u32, u32)> {
    let (letters, digits) = address.split_at(address.find(|character: char| character.is_ascii_digit())?);
    let add_letter = |number: u32, letter: char| number.checked_mul(26)?.checked_add(letter.to_digit(36)? - 9);
    let column_number = letters.chars().try_fold(0, add_letter)?;
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column_number.checked_sub(1)?))
}
