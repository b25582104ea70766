//! Writes known tables and rosters in many dialects, and checks that each is read back whole with nothing added.

mod rosters;
mod tables;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::workbook::Workbook;

const WORDS: [&str; 24] = [
    "eel",
    "reed",
    "toll",
    "ferry",
    "lantern",
    "heron",
    "peat",
    "bell",
    "rope",
    "salt",
    "wisp",
    "barrow",
    "of",
    "the",
    "old",
    "with",
    "café",
    "o’clock",
    "wolves,",
    "cold;",
    "\"loud\"",
    "12",
    "half-sunk",
    "50%",
];

fn configure_cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1453),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Some words after a capitalized one. `tag_cell` makes it unique.
fn generate_phrase() -> impl Strategy<Value = String> {
    (select(&WORDS[..12]), prop::collection::vec(select(&WORDS[..]), 0..6), select(&WORDS[..12])).prop_map(
        |(first, middle, last)| {
            format!("{}{} {}", first[..1].to_uppercase(), &first[1..], [middle, vec![last]].concat().join(" "))
        },
    )
}

/// Adds a word that no other cell has, so that a cell in the wrong place cannot pass for the right one.
fn tag_cell(phrase: &str, indices: [usize; 3]) -> String {
    format!("{phrase} z{}", indices.map(|index| char::from(b'a' + index as u8)).iter().collect::<String>())
}

/// How a grid of cells is saved.
#[derive(Debug, Clone)]
enum GridFormat {
    Delimited { separator: char, quotes_all: bool, line_ending: &'static str, encoding: &'static str },
    Xlsx,
    Ods,
}

fn generate_grid_format() -> impl Strategy<Value = GridFormat> {
    let encodings = &["utf-8", "utf-8 with mark", "utf-16", "windows-1252"][..];
    let delimited = (select(&[',', ';', '\t', '|'][..]), any::<bool>(), select(&["\n", "\r\n"][..]), select(encodings))
        .prop_map(|(separator, quotes_all, line_ending, encoding)| GridFormat::Delimited {
            separator,
            quotes_all,
            line_ending,
            encoding,
        });
    prop_oneof![4 => delimited, 1 => Just(GridFormat::Xlsx), 1 => Just(GridFormat::Ods)]
}

impl GridFormat {
    /// Returns the file's extension and content.
    fn encode(&self, workbook: &Workbook) -> (&'static str, Vec<u8>) {
        let Self::Delimited { separator, quotes_all, line_ending, encoding } = *self else {
            return if matches!(self, Self::Xlsx) { ("xlsx", workbook.to_xlsx()) } else { ("ods", workbook.to_ods()) };
        };
        let width = workbook.rows.iter().map(Vec::len).max().unwrap_or(0);
        let format_cell = |cell: Option<&String>| match cell {
            Some(cell) if quotes_all || cell.contains([separator, '"', '\n']) => {
                format!("\"{}\"", cell.replace('"', "\"\""))
            }
            cell => cell.cloned().unwrap_or_default(),
        };
        let format_row = |row: &Vec<String>| {
            Vec::from_iter((0..width).map(|column| format_cell(row.get(column)))).join(&separator.to_string())
                + line_ending
        };
        let text: String = workbook.rows.iter().map(format_row).collect();
        let bytes = match encoding {
            "utf-8" => text.into_bytes(),
            "utf-8 with mark" => format!("\u{feff}{text}").into_bytes(),
            "utf-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => encoding_rs::WINDOWS_1252.encode(&text).0.into_owned(),
        };
        ("csv", bytes)
    }
}
