//! Rosters in spreadsheets, JSON, YAML and Markdown notes.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Map, Value, json};

use super::{GridFormat, configure_cases, generate_grid_format, generate_phrase, tag_cell};
use crate::desk::Desk;
use crate::workbook::Workbook;

const NAME_HEADINGS: [&str; 5] = ["Name", "name", "Nom", "NPC", "Imię"];
const SECRET_HEADINGS: [&str; 7] =
    ["GM notes", "Notes (DM only)", "Keeper notes", "Spoilers", "Geheimnis", "Notes MJ", "Segreto"];
const PUBLIC_HEADINGS: [&str; 3] = ["HP", "Secretary", "Private eye"];
const TITLE: &str = "Cast of the ferry inn";

#[derive(Debug, Clone)]
struct KnownRecord {
    name: String,
    /// Under `PUBLIC_HEADINGS`. Any may be empty.
    cells: Vec<String>,
    secret: String,
    is_hidden: bool,
}

#[derive(Debug, Clone)]
enum Format {
    /// With a title, a margin, empty rows and a row of totals, each if its flag is set.
    Grid(GridFormat, SecretMark, [bool; 4]),
    Json {
        is_wrapped: bool,
    },
    Yaml,
    Notes,
}

/// How a spreadsheet says that a column is secret.
#[derive(Debug, Clone, Copy, PartialEq)]
enum SecretMark {
    Heading,
    Banner,
    HiddenColumn,
}

/// A name, hit points, three optional phrases, and whether the row is hidden.
type RecordValues = (String, i32, [Option<String>; 3], bool);

fn generate_records() -> impl Strategy<Value = Vec<KnownRecord>> {
    let optional_phrase = || prop::option::weighted(0.8, generate_phrase());
    let record = (
        generate_phrase(),
        1..99,
        [optional_phrase(), optional_phrase(), optional_phrase()],
        prop::bool::weighted(0.2),
    );
    prop::collection::vec(record, 2..6).prop_map(|records| {
        let to_record = |(index, (name, hp, phrases, is_hidden)): (usize, RecordValues)| {
            let get_cell = |column: usize| {
                phrases[column].as_ref().map_or(String::new(), |phrase| tag_cell(phrase, [0, index, column]))
            };
            KnownRecord {
                name: tag_cell(&name, [1, index, 0]),
                cells: vec![hp.to_string(), get_cell(0), get_cell(1)],
                secret: get_cell(2),
                is_hidden,
            }
        };
        records.into_iter().enumerate().map(to_record).collect()
    })
}

fn generate_format() -> impl Strategy<Value = Format> {
    let secret_mark = select(&[SecretMark::Heading, SecretMark::Banner, SecretMark::HiddenColumn][..]);
    prop_oneof![
        6 => (generate_grid_format(), secret_mark, any::<[bool; 4]>()).prop_map(|(format, mark, flags)| Format::Grid(format, mark, flags)),
        1 => any::<bool>().prop_map(|is_wrapped| Format::Json { is_wrapped }),
        1 => Just(Format::Yaml),
        1 => Just(Format::Notes),
    ]
}

fn write_grid(
    records: &[KnownRecord],
    headings: [&str; 2],
    format: &GridFormat,
    mark: SecretMark,
    flags: [bool; 4],
) -> Workbook {
    let [has_title, has_margin, has_empty_rows, has_totals] = flags;
    let can_hide = !matches!(format, GridFormat::Delimited { .. });
    let mark = if mark == SecretMark::HiddenColumn && !can_hide { SecretMark::Heading } else { mark };
    let to_row =
        |cells: &[&str]| Vec::from_iter(has_margin.then_some("").iter().chain(cells).map(|cell| cell.to_string()));
    let secret_column = 2 + usize::from(has_margin);
    let mut workbook = Workbook::default();
    workbook.rows.extend(has_title.then(|| to_row(&[TITLE])));
    workbook.rows.extend(has_empty_rows.then(Vec::new));
    workbook.rows.extend((mark == SecretMark::Banner).then(|| to_row(&["", "", "GM only", "For all"])));
    workbook.hidden_columns.extend((mark == SecretMark::HiddenColumn).then_some(secret_column));
    let secret_heading = if mark == SecretMark::Heading { headings[1] } else { "Truth" };
    let flag_heading = if can_hide { "" } else { "Hidden" };
    workbook.rows.push(to_row(&[
        headings[0],
        PUBLIC_HEADINGS[0],
        secret_heading,
        PUBLIC_HEADINGS[1],
        PUBLIC_HEADINGS[2],
        flag_heading,
    ]));
    for record in records {
        let flag = if record.is_hidden && !can_hide { "yes" } else { "" };
        workbook.hidden_rows.extend(record.is_hidden.then_some(workbook.rows.len()));
        workbook.rows.push(to_row(&[
            &record.name,
            &record.cells[0],
            &record.secret,
            &record.cells[1],
            &record.cells[2],
            flag,
        ]));
        workbook.rows.extend(has_empty_rows.then(Vec::new));
    }
    workbook.rows.extend(has_totals.then(|| to_row(&["Total", "123"])));
    workbook
}

fn to_object(record: &KnownRecord, [name_heading, secret_heading]: [&str; 2]) -> Map<String, Value> {
    let fields = PUBLIC_HEADINGS
        .into_iter()
        .zip(&record.cells)
        .chain([(name_heading, &record.name), (secret_heading, &record.secret)]);
    let fields = fields
        .filter(|(_, text)| !text.is_empty())
        .map(|(key, text)| (key.to_owned(), text.parse::<i32>().map_or(json!(text), Value::from)));
    fields.chain(record.is_hidden.then(|| ("hidden".to_owned(), json!(true)))).collect()
}

fn write_yaml_mapping(fields: &Map<String, Value>, indent: &str) -> String {
    Vec::from_iter(fields.iter().map(|(key, value)| format!("{key}: {value}\n"))).join(indent)
}

/// Returns the path to give to `roster`.
fn write_roster(desk: &Desk, records: &[KnownRecord], headings: [&str; 2], format: &Format) -> String {
    let objects: Vec<_> = records.iter().map(|record| to_object(record, headings)).collect();
    let (extension, bytes) = match format {
        Format::Grid(format, mark, flags) => {
            let is_western = matches!(format, GridFormat::Delimited { encoding: "windows-1252", .. });
            format.encode(&write_grid(
                records,
                [if is_western { "Name" } else { headings[0] }, headings[1]],
                format,
                *mark,
                *flags,
            ))
        }
        Format::Json { is_wrapped: true } => ("json", json!({ "results": objects }).to_string().into_bytes()),
        Format::Json { is_wrapped: false } => ("json", format!("{:#}", json!(objects)).into_bytes()),
        Format::Yaml => (
            "yaml",
            String::from_iter(objects.iter().map(|fields| format!("- {}", write_yaml_mapping(fields, "  "))))
                .into_bytes(),
        ),
        Format::Notes => {
            for (index, mut fields) in objects.into_iter().enumerate() {
                let secret = fields
                    .shift_remove(headings[1])
                    .map(|secret| format!("## {}\n\n{}\n", headings[1], secret.as_str().unwrap()));
                desk.write(
                    &format!("notes/{index}.md"),
                    format!("---\n{}---\n{}", write_yaml_mapping(&fields, ""), secret.unwrap_or_default()),
                );
            }
            return "notes".into();
        }
    };
    desk.write(&format!("roster.{extension}"), bytes);
    format!("roster.{extension}")
}

proptest! {
    #![proptest_config(configure_cases(150))]

    #[test]
    fn rosters_are_read_back_from_every_dialect(
        records in generate_records(),
        format in generate_format(),
        headings in [select(&NAME_HEADINGS[..]), select(&SECRET_HEADINGS[..])],
    ) {
        let desk = Desk::new();
        let path = write_roster(&desk, &records, headings, &format);
        let messages = desk.run(&format!("roster {path} -o saved.json"));
        let saved: Value = serde_json::from_slice(&desk.read("saved.json")).unwrap();
        let characters = saved["characters"].as_array().unwrap();
        prop_assert_eq!(characters.len(), records.len());
        for (character, record) in characters.iter().zip(&records) {
            let list_texts = |key: &str| Vec::from_iter(character[key].as_array().into_iter().flatten().map(|line| (line["name"].as_str().unwrap(), line["text"].as_str().unwrap())));
            let mut fields = list_texts("fields");
            let mut expected_fields = Vec::from_iter(PUBLIC_HEADINGS.into_iter().zip(record.cells.iter().map(String::as_str)).filter(|(_, text)| !text.is_empty()));
            fields.sort();
            expected_fields.sort();
            prop_assert_eq!(fields, expected_fields);
            prop_assert_eq!(&character["name"], &record.name);
            prop_assert_eq!(String::from_iter(list_texts("secrets").into_iter().map(|(_, text)| text)), &*record.secret);
            prop_assert_eq!(character["hidden"] == true, record.is_hidden);
        }
        // What is not part of a record is named in a warning.
        if let Format::Grid(_, _, [has_title, _, _, has_totals]) = format {
            prop_assert_eq!([messages.contains(TITLE), messages.contains("Total, 123")], [has_title, has_totals], "{}", messages);
        }
    }
}
