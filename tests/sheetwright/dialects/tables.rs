//! Tables in spreadsheets, Markdown, plain text and Foundry's formats.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use sheetwright::assets::Assets;
use sheetwright::tables::import::{ImportOptions, Importer};
use sheetwright::tables::{Table, Tables};

use super::{GridFormat, configure_cases, generate_grid_format, generate_phrase, tag_cell};
use crate::workbook::Workbook;

/// Each die with its lowest and highest total.
const DICE: [(&str, i64, i64); 7] =
    [("1d6", 1, 6), ("1d8", 1, 8), ("1d12", 1, 12), ("1d20", 1, 20), ("1d100", 1, 100), ("2d6", 2, 12), ("3d6", 3, 18)];
const TITLES: [&str; 3] = ["Fen finds", "Causeway meetings", "Ferry gossip"];
const HEADINGS: [&str; 3] = ["Sighting", "Mood", "Token"];

#[derive(Debug, Clone, PartialEq)]
struct KnownTable {
    title: String,
    /// `None` for a look-up table, whose rows have no range.
    die: Option<String>,
    rows: Vec<KnownRow>,
}

/// An inclusive roll range, and the cells after it.
type KnownRow = (Option<(i64, i64)>, Vec<String>);

/// An optional header, and the rows under it.
type TablePart = (Option<Vec<String>>, Vec<Vec<String>>);

#[derive(Debug, Clone)]
struct Style {
    /// What separates the ends of a range.
    dash: &'static str,
    pads_numbers: bool,
    /// `die`, `Roll` or `none`.
    roll_heading: &'static str,
    /// `plain`, `doubled` side by side, or `split` in two.
    arrangement: &'static str,
    /// Each format has three further variations.
    variations: [bool; 3],
}

#[derive(Debug, Clone)]
enum Format {
    Grid(GridFormat),
    PipeTable,
    HtmlTable,
    MarkdownList,
    PlainText,
    FoundryJson,
    FoundryYaml,
}

fn generate_table(index: usize) -> impl Strategy<Value = KnownTable> {
    let rows = prop::collection::vec((1..30i64, [generate_phrase(), generate_phrase(), generate_phrase()]), 5..=6);
    (prop::option::weighted(0.8, select(&DICE[..])), rows, 1..=3usize).prop_map(move |(die, rows, column_count)| {
        let column_count = if die.is_some() { column_count } else { column_count.max(2) };
        let row_count = rows.len() as i64;
        let mut next_total = die.map_or(0, |(_, lowest, _)| lowest);
        let rows = rows.into_iter().enumerate().map(|(row, (width, phrases))| {
            let range = die.map(|(_, _, highest)| {
                let last_possible = highest - (row_count - 1 - row as i64);
                let end = if last_possible == highest {
                    highest
                } else {
                    (next_total + width * highest / 100).min(last_possible)
                };
                (std::mem::replace(&mut next_total, end + 1), end)
            });
            (range, Vec::from_iter((0..column_count).map(|column| tag_cell(&phrases[column], [index, row, column]))))
        });
        KnownTable { title: TITLES[index].into(), die: die.map(|(die, ..)| die.into()), rows: rows.collect() }
    })
}

fn generate_style() -> impl Strategy<Value = Style> {
    let arrangements = &["plain", "plain", "doubled", "split"][..];
    (
        select(&["-", "–", " - ", " to "][..]),
        any::<bool>(),
        select(&["die", "Roll", "none"][..]),
        select(arrangements),
        any::<[bool; 3]>(),
    )
        .prop_map(|(dash, pads_numbers, roll_heading, arrangement, variations)| Style {
            dash,
            pads_numbers,
            roll_heading,
            arrangement,
            variations,
        })
}

fn generate_format() -> impl Strategy<Value = Format> {
    let text_formats = [
        Format::PipeTable,
        Format::HtmlTable,
        Format::MarkdownList,
        Format::PlainText,
        Format::FoundryJson,
        Format::FoundryYaml,
    ];
    prop_oneof![1 => generate_grid_format().prop_map(Format::Grid), 2 => select(text_formats.to_vec())]
}

impl Style {
    fn format_range(&self, (lo, hi): (i64, i64)) -> String {
        let format = |number: i64| if self.pads_numbers { format!("{:02}", number % 100) } else { number.to_string() };
        if lo == hi { format(lo) } else { format!("{}{}{}", format(lo), self.dash, format(hi)) }
    }

    /// The table's parts, each with its header, if it has one, and its rows.
    fn arrange(&self, table: &KnownTable) -> Vec<TablePart> {
        let to_cells = |(range, cells): &KnownRow| {
            range.map(|range| self.format_range(range)).into_iter().chain(cells.clone()).collect()
        };
        let mut rows: Vec<Vec<String>> = table.rows.iter().map(to_cells).collect();
        let result_headings = HEADINGS[..table.rows[0].1.len()].iter().map(|heading| heading.to_string());
        let Some(die) = &table.die else { return vec![(Some(result_headings.collect()), rows)] };
        let roll_heading = if self.roll_heading == "die" { die.trim_start_matches('1') } else { "Roll" };
        let header = (self.roll_heading != "none")
            .then(|| [roll_heading.to_owned()].into_iter().chain(result_headings).collect::<Vec<_>>());
        if self.arrangement == "plain" {
            return vec![(header, rows)];
        }
        let second_half = rows.split_off(rows.len().div_ceil(2));
        if self.arrangement == "split" {
            return vec![(header.clone(), rows), (header, second_half)];
        }
        rows.iter_mut().zip(second_half).for_each(|(left, right)| left.extend(right));
        vec![(header.map(|header| [header.clone(), header].concat()), rows)]
    }
}

fn write_grid(tables: &[KnownTable], style: &Style) -> Workbook {
    let [has_margin, has_gap_after_title, has_note] = style.variations;
    let mut rows: Vec<Vec<String>> = Vec::new();
    for table in tables {
        rows.push(vec![table.title.clone()]);
        rows.extend(has_note.then(|| vec!["Check at dusk.".to_owned()]));
        rows.extend(has_gap_after_title.then(Vec::new));
        for (header, body) in style.arrange(table) {
            rows.extend(header.into_iter().chain(body).chain([Vec::new()]));
        }
    }
    rows.iter_mut().filter(|_| has_margin).for_each(|row| row.insert(0, String::new()));
    Workbook { rows, ..Workbook::default() }
}

fn write_pipe_table(table: &KnownTable, style: &Style) -> String {
    let [has_outer_pipes, is_converted, has_rule] = style.variations;
    let format_row = |cells: &[String]| {
        if has_outer_pipes || is_converted { format!("| {} |\n", cells.join(" | ")) } else { cells.join(" | ") + "\n" }
    };
    let mut text = format!("## {}\n\n", table.title);
    for (header, body) in style.arrange(table) {
        let width = body[0].len();
        let delimiter_row = format_row(&vec![":--".to_owned(); width]);
        let empty_row = format!("|{}\n", " |".repeat(width));
        text += &match header {
            Some(header) if is_converted => {
                empty_row
                    + &delimiter_row
                    + &format_row(&Vec::from_iter(header.iter().map(|cell| format!("**{cell}**"))))
            }
            Some(header) => format_row(&header) + &delimiter_row,
            None => empty_row + &delimiter_row,
        };
        text.extend(body.iter().map(|row| format_row(row)));
        text += "\n";
    }
    text + if has_rule { "^some-block\n\n---\n" } else { "" }
}

fn write_html_table(table: &KnownTable, style: &Style) -> String {
    let line_break = if style.variations[0] { "\n  " } else { "" };
    let format_row = |tag: &str, cells: &[String]| {
        format!(
            "<tr>{}</tr>\n",
            String::from_iter(cells.iter().map(|cell| format!("{line_break}<{tag}>{cell}</{tag}>")))
        )
    };
    let mut text = format!("**{}**\n\n", table.title);
    for (header, body) in style.arrange(table) {
        let rows =
            header.iter().map(|header| format_row("th", header)).chain(body.iter().map(|row| format_row("td", row)));
        text += &format!("<table>\n{}</table>\n\n", String::from_iter(rows));
    }
    text
}

/// Breaks `text` before its third and sixth words.
fn wrap_lines(text: &str, indent: &str) -> String {
    let separators = [" ", " ", "\n", " ", " ", "\n"].into_iter().chain(std::iter::repeat(" "));
    let words = text
        .split(' ')
        .zip(separators)
        .map(|(word, separator)| format!("{}{word}", separator.replace('\n', &format!("\n{indent}"))));
    String::from_iter(words).trim_start().to_owned()
}

fn write_list(table: &KnownTable, style: &Style, is_markdown: bool) -> String {
    let [is_wrapped, has_punctuation, has_bullets] = style.variations;
    let mut text = format!("{}{}\n", if is_markdown { "# " } else { "" }, table.title);
    if !is_markdown && style.roll_heading == "die" {
        text += &format!("{} Sighting\n", table.die.as_deref().unwrap_or(""));
    }
    for (range, cells) in &table.rows {
        let number = style.format_range(range.unwrap_or_default());
        let entry =
            if is_wrapped { wrap_lines(&cells[0], if is_markdown { "   " } else { "" }) } else { cells[0].clone() };
        text += &match is_markdown {
            true if has_bullets || style.dash == " to " => format!("- **{number}:** {entry}\n"),
            true => format!("{number}. {entry}\n"),
            false => format!("{number}{} {entry}\n", if has_punctuation { "." } else { "" }),
        };
    }
    text + "\n"
}

fn write_foundry_table(table: &KnownTable, style: &Style) -> serde_json::Value {
    let [is_version_13, is_html, is_reversed] = style.variations;
    let mut results = Vec::from_iter(table.rows.iter().map(|(range, cells)| {
        let text = if is_html { format!("<p>{}</p>", cells[0].replace('"', "&quot;")) } else { cells[0].clone() };
        json!({ if is_version_13 { "description" } else { "text" }: text, "range": range, "weight": 1 })
    }));
    if is_reversed {
        results.reverse();
    }
    json!({ "name": table.title, "formula": table.die, "results": results })
}

fn write_foundry_yaml(table: &serde_json::Value) -> String {
    let format_result = |result: &serde_json::Value| {
        let lines = result.as_object().unwrap().iter().map(|(key, value)| format!("{key}: {value}\n"));
        format!("  - {}", Vec::from_iter(lines).join("    "))
    };
    let results: String = table["results"].as_array().unwrap().iter().map(format_result).collect();
    format!("---\nname: {}\nformula: {}\nresults:\n{results}", table["name"], table["formula"].as_str().unwrap())
}

/// Returns the file's extension and content, after it has reduced `tables` to what `format` can hold.
fn write_file(tables: &mut Vec<KnownTable>, format: &Format, style: &Style) -> (&'static str, Vec<u8>) {
    if !matches!(format, Format::Grid(_) | Format::PipeTable | Format::HtmlTable) {
        tables.retain(|table| table.die.is_some());
        tables.iter_mut().flat_map(|table| &mut table.rows).for_each(|(_, cells)| cells.truncate(1));
    }
    let join = |write: &dyn Fn(&KnownTable) -> String| String::from_iter(tables.iter().map(write)).into_bytes();
    match format {
        Format::Grid(grid_format) => grid_format.encode(&write_grid(tables, style)),
        Format::PipeTable => ("md", join(&|table| write_pipe_table(table, style))),
        Format::HtmlTable => ("md", join(&|table| write_html_table(table, style))),
        Format::MarkdownList => ("md", join(&|table| write_list(table, style, true))),
        Format::PlainText => ("txt", join(&|table| write_list(table, style, false))),
        Format::FoundryJson => (
            "json",
            json!(Vec::from_iter(tables.iter().map(|table| write_foundry_table(table, style))))
                .to_string()
                .into_bytes(),
        ),
        Format::FoundryYaml => ("yml", join(&|table| write_foundry_yaml(&write_foundry_table(table, style)))),
    }
}

fn describe_table(table: &Table) -> KnownTable {
    let describe_row = |row: &sheetwright::tables::Row| {
        let range = row.roll.map(|range| (range.lo.unwrap(), range.hi.unwrap()));
        (range, table.shown_columns().iter().map(|column| column.cell(row)).collect())
    };
    KnownTable {
        title: table.title.clone(),
        die: table.die.as_ref().map(ToString::to_string),
        rows: table.rows.iter().map(describe_row).collect(),
    }
}

proptest! {
    #![proptest_config(configure_cases(600))]

    #[test]
    fn tables_are_read_back_from_every_dialect(
        tables in (generate_table(0), generate_table(1), generate_table(2), 1..=3usize),
        format in generate_format(),
        style in generate_style(),
    ) {
        let mut tables = [tables.0, tables.1, tables.2][..tables.3].to_vec();
        let (extension, bytes) = write_file(&mut tables, &format, &style);
        let file = String::from_utf8_lossy(if extension == "csv" || !matches!(format, Format::Grid(_)) { &bytes } else { b"" });
        let assets = Assets::built_in();
        let mut importer = Importer::new(&assets, ImportOptions::default());
        let imported = importer.read_file(format!("input.{extension}").as_ref(), &bytes);
        let imported = imported.map_err(|error| TestCaseError::fail(format!("{error}\n{file}")))?;
        let mut library = Tables::default();
        library.adopt(imported, &mut importer.warnings).unwrap();
        prop_assert_eq!(Vec::from_iter(library.iter().map(describe_table)), tables, "\n{}", file);
        // Only the header of a look-up table whose cells are all words can be in doubt.
        prop_assert!(importer.warnings.iter().all(|warning| warning.message.contains("is read as the header")), "{:?}\n{}", importer.warnings, file);
    }
}
