//! `tables`: list tables, or save them for other programs.

use serde_json::{Map, Value, json};

use super::reference::{Library, Sources};
use super::saved::Saved;
use super::{File, Format, Outcome, Output, Shop};
use crate::games::plain;
use crate::problem::Result;
use crate::tables::{Column, Piece, Row, Table, TableReference, Tables, pieces};
use crate::text::convert_to_plain_text;
use crate::wording::counted;

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    #[command(flatten)]
    pub sources: Sources,
    #[command(flatten)]
    pub output: Output,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let (library, output) = (Library::gather(&request.sources, shop)?, &request.output);
    let tables: Vec<&Table> = library.tables.iter().collect();
    let outcome = if output.path.is_none() && output.format.is_none() {
        Outcome { text: list(&tables), ..Outcome::default() }
    } else {
        let path = output.prepare_path(
            &format!("{}-list", library.stem()),
            output.format_among(&[Format::Json])?,
            &[],
            shop,
        )?;
        let mut saved = Saved::new(
            library.game.unwrap_or(&plain::LISTING).id,
            None,
            library.game.map(|game| format!("{} tables", game.title)),
        );
        saved.tables = tables.iter().map(|table| saved_table(table, &library.tables)).collect();
        Outcome {
            files: vec![File { path, bytes: saved.to_bytes()? }],
            summary: counted(tables.len(), "table"),
            ..Outcome::default()
        }
    };
    Ok(library.report(outcome))
}

fn list(tables: &[&Table]) -> String {
    let width = tables.iter().map(|table| table.id.chars().count()).max().unwrap_or(0);
    let lines = tables.iter().map(|table| {
        let die = table.die.as_ref().map_or("-".to_owned(), ToString::to_string);
        let house = if table.house { " (house)" } else { "" };
        format!("{:width$}  {die:>5}  {:>4}  {}{house}\n", table.id, table.rows.len(), table.title)
    });
    format!("{:width$}  {:>5}  ROWS  TITLE\n{}", "ID", "DIE", lines.collect::<String>())
}

fn saved_table(table: &Table, tables: &Tables) -> Value {
    let columns = table.shown_columns();
    let rows: Vec<Value> = table.rows.iter().map(|row| saved_row(row, &columns, tables)).collect();
    let headings: Vec<&String> = columns.iter().map(|column| &column.heading).collect();
    let export = |text: &Option<String>| text.as_deref().map(|text| export_text(text, tables));
    let mut saved = json!({
        "id": table.id, "title": table.title, "die": table.die, "house": table.house, "aside": table.aside,
        "note": export(&table.note), "ranges": table.ranges, "columns": headings, "rows": rows,
    });
    if table.secret_note.is_some() {
        saved["secret_note"] = json!(export(&table.secret_note));
    }
    saved
}

fn saved_row(row: &Row, columns: &[Column], tables: &Tables) -> Value {
    let export = |text: &str| export_text(text, tables);
    let mut saved = Map::new();
    saved.extend(row.roll.iter().flat_map(|range| [("lo".into(), json!(range.lo)), ("hi".into(), json!(range.hi))]));
    saved.insert("text".into(), json!(export(&row.text)));
    saved.extend(
        (columns.len() > 1).then(|| ("cells".into(), columns.iter().map(|column| export(&column.cell(row))).collect())),
    );
    saved.extend(
        Some(&row.one_of).filter(|options| !options.is_empty()).map(|options| ("one_of".into(), json!(options))),
    );
    saved.extend(row.then.iter().map(|then| ("then".into(), json!(then))));
    saved.extend(row.note.iter().map(|note| ("note".into(), json!(export(note)))));
    let export_field =
        |value: &Value| value.as_str().map_or_else(|| value.clone(), |text| convert_to_plain_text(text).into());
    saved.extend(row.fields.iter().map(|(name, value)| (name.clone(), export_field(value))));
    saved.into()
}

/// Returns plain text. Dice stand as they were typed; only references to tables keep their brackets.
fn export_text(markup: &str, tables: &Tables) -> String {
    let text = convert_to_plain_text(markup);
    let export_piece = |piece| match piece {
        Piece::Words(words) | Piece::Dice(words, _) => words.to_owned(),
        Piece::Table(reference) if reference.key.is_none() => reference.to_string(),
        Piece::Table(reference) => match tables.find_target(&reference) {
            Err(_) if reference.is_optional => reference.name,
            target => {
                let name = target.map_or(reference.name.clone(), |table| table.id.clone());
                TableReference { name, key: None, ..reference }.to_string()
            }
        },
    };
    pieces(&text).into_iter().map(export_piece).collect()
}
