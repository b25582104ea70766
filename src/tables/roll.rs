//! Rolls a table, and the dice and tables that its result refers to.

use std::collections::BTreeSet;

use super::recursion::{MAX_CALL_DEPTH, MAX_ROLL_COUNT};
use super::reference::{ANY_COLUMN, Piece, TableReference, list_references, pieces};
use super::{Column, Range, Row, Table, Tables};
use crate::dice::{Dice, Stream};
use crate::problem::Problem;
use crate::text::convert_to_plain_text;
use crate::wording::alike;

/// One roll with all of its nested rolls.
struct Roller<'a> {
    tables: &'a Tables,
    stream: &'a mut Stream,
    depth: usize,
    roll_count: usize,
}

/// Which cells of a row make up the result.
#[derive(Clone, Copy)]
enum Selection<'a> {
    /// The first result column, which one table gives to another.
    Text,
    AllColumns,
    Column(&'a Column),
}

impl Table {
    /// Returns a total, and the indices of the rows that it selects: more than one where a user's rows overlap.
    pub fn throw(&self, stream: &mut Stream) -> (i64, Vec<usize>) {
        select_rows(self.die.as_ref(), self.rows.iter().map(|row| row.roll), stream)
    }
}

/// A total that selects no row is rolled again. Without a die, every row is equally likely.
fn select_rows(
    die: Option<&Dice>,
    ranges: impl ExactSizeIterator<Item = Option<Range>> + Clone,
    stream: &mut Stream,
) -> (i64, Vec<usize>) {
    if let Some(die) = die {
        let roll = |stream: &mut Stream| {
            let total = die.roll(stream);
            let selected =
                ranges.clone().enumerate().filter(|(_, range)| range.is_some_and(|range| range.contains(total)));
            (total, selected.map(|(index, _)| index).collect::<Vec<_>>())
        };
        let (total, indices) = stream.until(roll, |(_, indices)| !indices.is_empty());
        if !indices.is_empty() {
            return (total, indices);
        }
    }
    let face = stream.die(ranges.len() as u32);
    (face.into(), vec![face as usize - 1])
}

/// For ranges that no die is named for: a die on which each number in them is equally likely.
fn build_uniform_die(table: &Table) -> Option<Dice> {
    let lowest = table.rows.first()?.roll?.lo?;
    let highest = table.rows.last()?.roll?.hi?;
    format!("1d{}{:+}", highest - lowest + 1, lowest - 1).parse().ok().map(Dice::numbered)
}

impl<'a> Roller<'a> {
    fn new(tables: &'a Tables, stream: &'a mut Stream) -> Self {
        Self { tables, stream, depth: 0, roll_count: 0 }
    }

    /// `heading` selects a result column or a range column. With none, a table of regions gives a result for each
    /// region if all columns are selected, and for its first region otherwise.
    fn roll_table(&mut self, table: &Table, heading: Option<&str>, selection: Selection) -> String {
        let is_named = |candidate: &str| heading.is_some_and(|heading| alike(candidate, heading));
        let rolls_every_region = heading.is_none() && matches!(selection, Selection::AllColumns);
        let mut results = Vec::new();
        for region in table.regions.iter().filter(|region| rolls_every_region || is_named(&region.heading)) {
            let (_, indices) = select_rows(region.die.as_ref(), region.ranges.iter().copied(), self.stream);
            let result = self.format_rows(table, &indices, selection);
            results.push(if rolls_every_region { label_text(&region.heading, result) } else { result });
        }
        if !results.is_empty() {
            return results.join("; ");
        }
        let column = match table.columns.iter().find(|column| is_named(&column.heading)) {
            None if heading == Some(ANY_COLUMN) => self.stream.pick(table.columns.get(1..).unwrap_or_default()),
            column => column,
        };
        let indices = match (column, &table.die) {
            // Columns that are lists of their own may differ in length.
            (Some(column), None) => {
                let indices = (0..table.rows.len()).filter(|index| !column.cell(&table.rows[*index]).is_empty());
                self.stream.pick(&Vec::from_iter(indices)).copied().into_iter().collect()
            }
            (None, None) => {
                select_rows(build_uniform_die(table).as_ref(), table.rows.iter().map(|row| row.roll), self.stream).1
            }
            (_, Some(_)) => table.throw(self.stream).1,
        };
        self.format_rows(table, &indices, column.map_or(selection, Selection::Column))
    }

    fn format_rows(&mut self, table: &Table, indices: &[usize], selection: Selection) -> String {
        let results: Vec<String> =
            indices.iter().map(|index| self.format_row(table, &table.rows[*index], selection)).collect();
        results.join("; and ")
    }

    fn format_row(&mut self, table: &Table, row: &Row, selection: Selection) -> String {
        if let Some(next_table) = row.then.as_ref().and_then(|name| self.tables.get(name).ok()) {
            return self.call_table(next_table, None, selection);
        }
        let text = self.stream.pick(&row.one_of).unwrap_or(&row.text);
        match selection {
            Selection::Text => self.resolve_text(text),
            Selection::Column(column) => self.resolve_text(&column.cell(&Row { text: text.clone(), ..row.clone() })),
            Selection::AllColumns => self.format_columns(table, &Row { text: text.clone(), ..row.clone() }),
        }
    }

    fn format_columns(&mut self, table: &Table, row: &Row) -> String {
        let mut cells = Vec::new();
        for (index, column) in table.shown_columns().iter().filter(|column| !column.is_selector).enumerate() {
            let cell = convert_to_plain_text(&self.resolve_text(&column.cell(row))).replace('\n', " ");
            if !cell.is_empty() {
                cells.push(if index == 0 { cell } else { label_text(&column.heading, cell) });
            }
        }
        cells.join(" · ")
    }

    fn resolve_text(&mut self, text: &str) -> String {
        let resolve = |piece| match piece {
            Piece::Words(words) => words.to_owned(),
            Piece::Dice(_, dice) => dice.roll(self.stream).to_string(),
            Piece::Table(reference) => self.resolve_reference(&reference),
        };
        pieces(text).into_iter().map(resolve).collect()
    }

    fn resolve_reference(&mut self, reference: &TableReference) -> String {
        let Ok(table) = self.tables.find_target(reference) else { return reference.name.clone() };
        let count = reference.count.as_ref().map_or(1, |count| count.roll(self.stream));
        let mut results = Vec::new();
        for remaining_count in (1..=count).rev() {
            if remaining_count > 1 && self.roll_count >= MAX_ROLL_COUNT {
                results.push(format!("(roll {remaining_count} times on {})", table.title));
                break;
            }
            results.push(self.call_table(table, reference.column.as_deref(), Selection::Text));
        }
        results.join(", ")
    }

    /// At a limit, which only a recursive table reaches, the roll is left to the reader.
    fn call_table(&mut self, table: &Table, heading: Option<&str>, selection: Selection) -> String {
        if self.depth >= MAX_CALL_DEPTH || self.roll_count >= MAX_ROLL_COUNT {
            return format!("(roll on {})", table.title);
        }
        self.depth += 1;
        self.roll_count += 1;
        let result = self.roll_table(table, heading, selection);
        self.depth -= 1;
        result
    }
}

fn label_text(label: &str, text: String) -> String {
    if label.is_empty() { text } else { format!("{label}: {text}") }
}

impl Tables {
    /// Returns the text of the first result column.
    pub fn roll(&self, table: &Table, stream: &mut Stream) -> String {
        Roller::new(self, stream).roll_table(table, None, Selection::Text)
    }

    /// Returns the result as one line of plain text, with all of its columns unless `heading` names one.
    pub fn roll_in_full(&self, table: &Table, heading: Option<&str>, stream: &mut Stream) -> String {
        let result = Roller::new(self, stream).roll_table(table, heading, Selection::AllColumns);
        if heading.is_some() { convert_to_plain_text(&result).replace('\n', " ") } else { result }
    }

    /// Rolls the dice and tables that `text` refers to. The result may hold markup.
    pub fn resolve(&self, text: &str, stream: &mut Stream) -> String {
        Roller::new(self, stream).resolve_text(text)
    }

    /// Every result of the tables that a text refers to.
    pub fn results<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let rows = list_references(text)
            .filter_map(|reference| self.find_target(&reference).ok())
            .flat_map(|table| &table.rows);
        rows.flat_map(|row| row.one_of.iter().chain([&row.text])).map(String::as_str)
    }

    /// Checks the references in a text that stands outside any table.
    pub fn check(&self, text: &str) -> Result<(), Problem> {
        list_references(text).try_for_each(|reference| self.check_reference(&reference))
    }

    /// The tables that no other table calls.
    pub fn roots(&self) -> Vec<&Table> {
        let mut called_ids = BTreeSet::new();
        for table in self.iter() {
            let references = table.list_calls().flat_map(|(_, references)| references);
            let callees = references.filter_map(|reference| self.find_target(&reference).ok());
            called_ids.extend(callees.map(|callee| &callee.id).filter(|id| **id != table.id));
        }
        self.iter().filter(|table| !called_ids.contains(&table.id)).collect()
    }
}
