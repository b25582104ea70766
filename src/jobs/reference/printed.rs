//! A table as `table.typ` draws it: plain cells, and how wide each column should be.

use serde::Serialize;

use crate::dice::Dice;
use crate::games::HOUSE;
use crate::tables::{Column, Piece, Row, Table, TableReference, Tables, pieces};
use crate::text::{RichText, TextStyle};

/// A column of figures has no longer cell.
const LONGEST_FIGURE: usize = 16;

/// What differs between a screen and a booklet.
pub struct Setting<'a> {
    pub tables: &'a Tables,
    /// A table's number within the document, if references to it can give its page.
    pub anchor: &'a dyn Fn(&str) -> Option<usize>,
    pub is_brief: bool,
    pub odds: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Printed {
    pub title: String,
    aside: String,
    note: Vec<Span>,
    columns: Vec<PrintedColumn>,
    has_headings: bool,
    pub rows: Vec<Vec<Vec<Span>>>,
    /// How many runs of rows stand side by side.
    pub lanes: usize,
}

#[derive(Debug, Clone, Serialize)]
struct PrintedColumn {
    heading: String,
    kind: Kind,
    /// Its share of the spare width, or 0 to be as wide as its cells.
    share: f64,
    #[serde(skip)]
    longest: usize,
    /// The length that nearly all of its cells keep within.
    #[serde(skip)]
    usual: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Roll,
    Figure,
    /// A short name that leads its row.
    Label,
    Words,
    Odds,
}

/// Words, perhaps followed by the page of the table that they name.
#[derive(Debug, Clone, Serialize)]
pub struct Span {
    /// With the style markers of rich text.
    text: String,
    is_table: bool,
    anchor: Option<usize>,
}

impl Span {
    fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), is_table: false, anchor: None }
    }
}

fn length(cell: &[Span]) -> usize {
    cell.iter().map(|span| span.text.chars().count() + if span.anchor.is_some() { 8 } else { 0 }).sum()
}

/// Digits, with a word or two at most.
fn is_figure(cell: &[Span]) -> bool {
    let count = |is: fn(&char) -> bool| cell.iter().flat_map(|span| span.text.chars()).filter(is).count();
    count(char::is_ascii_digit) > 0 && count(|c| c.is_alphabetic()) <= 7
}

impl Printed {
    pub fn new(table: &Table, setting: &Setting) -> Self {
        let brief = table.brief.as_ref().filter(|_| setting.is_brief);
        let mut shown = table.shown_columns();
        shown.retain(|column| brief.is_none_or(|headings| headings.contains(&column.heading)));
        let has_range_heading = table.ranges.as_ref().is_some_and(|heading| !crate::tables::import::is_die(heading));
        let has_headings = has_range_heading || shown.iter().any(|column| !column.heading.trim().is_empty());
        let die = table
            .die
            .as_ref()
            .map(|die| die.to_string().replace('-', "−"))
            .map(|die| die.strip_prefix("1d").map_or(die.clone(), |sides| format!("d{sides}")));

        let mut columns: Vec<(String, Option<Kind>, Vec<Vec<Span>>)> = Vec::new();
        let plain = |cell: &dyn Fn(usize, &Row) -> String| {
            table.rows.iter().enumerate().map(|(n, row)| vec![Span::plain(&cell(n, row))]).collect()
        };
        if table.steps || table.rows.iter().any(|row| row.roll.is_some()) {
            let number = |n: usize, row: &Row| {
                row.roll.map_or(if table.steps { (n + 1).to_string() } else { "–".into() }, |range| range.to_string())
            };
            columns.push((table.ranges.clone().or(die.clone()).unwrap_or_default(), Some(Kind::Roll), plain(&number)));
        }
        let mut further_regions = table.regions.iter().skip(1);
        for (index, column) in shown.iter().enumerate() {
            if let Some(region) = column.is_selector.then(|| further_regions.next()).flatten() {
                let format_range =
                    |index: usize, _: &Row| region.ranges[index].map_or("–".into(), |range| range.to_string());
                columns.push((column.heading.clone(), Some(Kind::Roll), plain(&format_range)));
                continue;
            }
            let cells = table.rows.iter().map(|row| setting.cell(column, row, index == 0)).collect();
            columns.push((column.heading.clone(), None, cells));
        }
        if let Some(die) = table.die.as_ref().filter(|_| setting.odds) {
            let chances = chances(die, table);
            columns.push(("Chance".into(), Some(Kind::Odds), plain(&|n, _| chances[n].clone())));
        }

        let rows =
            (0..table.rows.len()).map(|row| columns.iter().map(|(.., cells)| cells[row].clone()).collect()).collect();
        let first_shown = columns.iter().take_while(|(_, kind, _)| kind.is_some()).count();
        let result_column_count = columns.iter().filter(|(_, kind, _)| kind.is_none()).count();
        let columns = columns.iter().enumerate().map(|(index, (heading, kind, cells))| {
            PrintedColumn::new(heading, *kind, cells, index == first_shown && result_column_count > 1)
        });
        Self {
            title: format!("{}{}", table.title, if table.house { HOUSE } else { "" }),
            aside: table.aside.clone().or(die).unwrap_or_default(),
            note: if brief.is_none() { setting.spans(&join_notes(table)) } else { Vec::new() },
            columns: columns.collect(),
            has_headings,
            rows,
            lanes: 1,
        }
    }

    /// How many letters the longest row would need on one line.
    fn letters(&self) -> usize {
        self.columns.iter().map(|column| column.longest + 3).sum()
    }

    /// Short rows stand side by side, in as many lanes as hardly need wrap.
    pub fn lanes_within(&self, letters: usize) -> usize {
        const FEWEST_LINES: usize = 3;
        const MOST_LANES: usize = 5;
        let usual: usize = self.columns.iter().map(|column| column.usual + 2).sum();
        (letters / (usual + 2)).min(self.rows.len() / FEWEST_LINES).clamp(1, MOST_LANES)
    }

    /// About how many lines it takes in a width that holds so many letters.
    pub fn lines(&self, letters: usize) -> usize {
        let lines = |row: &Vec<Vec<Span>>| {
            (row.iter().map(|cell| length(cell) + 3).sum::<usize>() * self.lanes).div_ceil(letters)
        };
        self.rows.iter().map(lines).sum::<usize>().div_ceil(self.lanes)
    }

    /// Set in so many lanes, within a width that holds about so many letters.
    pub fn fitted(&self, lanes: usize, letters: usize) -> Self {
        let (mut fitted, room) = (Self { lanes, ..self.clone() }, letters / lanes);
        let is_wordy = |column: &PrintedColumn| matches!(column.kind, Kind::Label | Kind::Words);
        // The wordiest columns wrap, until those that do not leave them room enough.
        let mut order: Vec<usize> = (0..self.columns.len()).collect();
        // Where nothing need wrap, the spare width goes after the last words, and not between a label and them.
        let rank = |index: usize| if self.letters() > room { self.columns[index].longest } else { index };
        order.sort_by_key(|index| std::cmp::Reverse((is_wordy(&self.columns[*index]), rank(*index))));
        let mut wrapping = 1;
        let fixed =
            |wrapping: usize| order[wrapping..].iter().map(|index| self.columns[*index].longest + 2).sum::<usize>();
        while wrapping < order.len()
            && self.letters() > room
            && (fixed(wrapping) * 20 > room * 11 || self.columns[order[wrapping]].longest * 3 > room + 6)
        {
            wrapping += 1;
        }
        order[wrapping..].iter().for_each(|index| fitted.columns[*index].share = 0.0);
        fitted
    }
}

impl PrintedColumn {
    fn new(heading: &str, kind: Option<Kind>, cells: &[Vec<Span>], leads: bool) -> Self {
        let mut lengths: Vec<usize> = cells.iter().map(|cell| length(cell)).collect();
        lengths.sort_unstable();
        let (longest, usual) = (lengths[lengths.len() - 1], lengths[lengths.len() * 19 / 20]);
        let filled = || cells.iter().filter(|cell| length(cell) > 0);
        let numeric = filled().filter(|cell| is_figure(cell)).count();
        let kind = kind.unwrap_or(match () {
            _ if longest <= LONGEST_FIGURE && numeric * 2 > filled().count() && !leads => Kind::Figure,
            _ if leads && longest <= 28 => Kind::Label,
            _ => Kind::Words,
        });
        let heading_word = heading.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
        let mean = lengths.iter().sum::<usize>() as f64 / lengths.len() as f64;
        // Between equal widths and widths in proportion, so that a short column still holds a long word.
        let share = (((mean + longest.max(heading_word) as f64) / 2.0 + 6.0).powf(0.75) * 10.0).round();
        Self {
            heading: heading.to_owned(),
            kind,
            share,
            longest: longest.max(heading_word),
            usual: usual.max(heading_word),
        }
    }
}

impl Setting<'_> {
    fn cell(&self, column: &Column, row: &Row, is_first: bool) -> Vec<Span> {
        let cell = column.cell(row);
        match row.then.as_ref().filter(|_| is_first) {
            Some(next) if self.tables.get(next).is_ok_and(|table| table.title == cell) => {
                self.spans(&format!("[[{next}]]"))
            }
            Some(next) => self.spans(&format!("{cell}: see [[{next}]]")),
            None => self.spans(&cell),
        }
    }

    fn spans(&self, markup: &str) -> Vec<Span> {
        let mut spans = Vec::new();
        for run in RichText::parse(markup).runs {
            for piece in pieces(&run.text) {
                match piece {
                    Piece::Words(words) | Piece::Dice(words, _) => {
                        spans.push(Span::plain(&run.style.mark_for_template(words)))
                    }
                    Piece::Table(reference) => spans.extend(self.format_reference(&reference, run.style)),
                }
            }
        }
        spans.retain(|span| !span.text.is_empty());
        spans
    }

    fn format_reference(&self, reference: &TableReference, style: TextStyle) -> [Span; 3] {
        let to_span = |text: &str| Span::plain(&style.mark_for_template(text));
        let count = reference.count.as_ref().map(|count| format!("{count} rolls on ")).unwrap_or_default();
        let column = reference.column.as_ref().map(|column| format!(" ({column})")).unwrap_or_default();
        let title = match self.tables.find_target(reference) {
            Ok(table) => Span { text: table.title.clone(), is_table: true, anchor: (self.anchor)(&table.id) },
            Err(_) => to_span(&reference.name),
        };
        [to_span(&count), title, to_span(&column)]
    }
}

fn join_notes(table: &Table) -> String {
    let secret_note = table.secret_note.as_ref().map(|secret| format!("<b>Secret:</b> {secret}"));
    Vec::from_iter(table.note.clone().into_iter().chain(secret_note)).join(" ")
}

/// Each row's exact chance, out of all the ways that the dice can fall.
fn chances(die: &Dice, table: &Table) -> Vec<String> {
    let (odds, ways) = (die.odds(), die.ways());
    let chance = |row: &Row| {
        let chance: f64 =
            odds.iter().flat_map(|odds| odds.iter()).filter(|(total, _)| row.covers(*total)).map(|(_, p)| p).sum();
        let (count, percent) = ((chance * ways).round(), 100.0 * chance + 0.0);
        match () {
            _ if 100.0 % ways == 0.0 || chance == 0.0 => format!("{:.0}%", percent.abs()),
            _ if ways > 1e6 => format!("{percent:.4}%"),
            _ => format!("{count}/{ways} · {percent:.1}%"),
        }
    };
    table.rows.iter().map(chance).collect()
}
