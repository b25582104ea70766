//! Reads Foundry VTT's RollTables: JSON exports and YAML pack sources, from the oldest `text` results to the `name`
//! and `description` of version 13.

mod enrichers;

use serde::Deserialize;
use serde_json::Value;

use self::enrichers::{convert_enrichers, format_document_link, parse_formula};
use crate::input::{StructuredItem, format_scalar};
use crate::problem::{Problem, typed};
use crate::spreadsheet::Row;
use crate::tables::RowUnit;
use crate::tables::import::block::{Block, FirstColumn, HeaderPosition};
use crate::tables::import::{FileContext, die};
use crate::text::convert_to_plain_text;

/// Stands for a result that has no text, so that its range stays in the table.
const EMPTY_RESULT: &str = "—";

#[derive(Deserialize)]
struct RollTable {
    #[serde(default)]
    name: Value,
    #[serde(default)]
    description: Value,
    #[serde(default)]
    formula: Value,
    results: Vec<TableResult>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TableResult {
    text: Value,
    name: Value,
    description: Value,
    range: Option<Vec<Option<i32>>>,
    weight: Option<f64>,
    /// Before version 13, a linked document is named by these two.
    #[serde(alias = "collection")]
    document_collection: Option<String>,
    #[serde(alias = "resultId")]
    document_id: Option<String>,
    document_uuid: Option<String>,
}

pub fn read_foundry(items: Vec<StructuredItem>, context: &mut FileContext) -> Vec<Block> {
    let mut blocks = Vec::new();
    for StructuredItem { line_number, value } in items {
        let name = value.get("name").and_then(format_scalar);
        let position =
            name.map_or(format!("line {line_number}"), |name| format!("table `{name}` at line {line_number}"));
        if value.get("results").is_none() {
            let problem = Problem::new("it has no `results`, so it is not a Foundry VTT RollTable, and is not read");
            context.warnings.push(problem.at(position));
            continue;
        }
        match typed::<RollTable>(&value) {
            Ok(table) if table.results.is_empty() => {
                context.warnings.push(Problem::new("it has no results, and is not read").at(position))
            }
            Ok(table) => {
                let mut problems = Vec::new();
                let block = table.into_block(&mut problems);
                context.warnings.extend(problems.into_iter().map(|problem| problem.at(&position)));
                blocks.push(Block { aliases: list_document_aliases(&value), line_number: Some(line_number), ..block });
            }
            Err(problem) => context.errors.push(problem.at(position)),
        }
    }
    blocks
}

/// An export has no `_id`, but it may record the compendium entry that it came from.
fn list_document_aliases(table: &Value) -> Vec<String> {
    let pointers = ["/_id", "/flags/core/sourceId", "/_stats/compendiumSource", "/_stats/exportSource/uuid"];
    let uuids = pointers.iter().filter_map(|pointer| table.pointer(pointer)?.as_str());
    uuids.filter_map(|uuid| uuid.rsplit('.').next()).filter(|id| !id.is_empty()).map(|id| format!("{id}^")).collect()
}

fn convert_text(value: &Value) -> Option<String> {
    let text = convert_enrichers(&format_scalar(value)?);
    Some(text).filter(|text| !convert_to_plain_text(text).trim().is_empty())
}

impl RollTable {
    fn into_block(self, warnings: &mut Vec<Problem>) -> Block {
        let has_ranges = self.results.iter().any(|result| result.get_range().is_some());
        // An export lists the results in the order in which they were added.
        let mut results: Vec<(&TableResult, usize)> = self.results.iter().zip(1..).collect();
        results.sort_by_key(|(result, _)| result.get_range().unwrap_or((i32::MAX, 0)));
        let mut block = Block {
            title: format_scalar(&self.name),
            notes: convert_text(&self.description).into_iter().collect(),
            header_position: HeaderPosition::ABSENT,
            first_column: Some(if has_ranges { FirstColumn::Ranges } else { FirstColumn::Weights }),
            rows: results.into_iter().map(|(result, number)| result.to_row(number, has_ranges, warnings)).collect(),
            row_unit: RowUnit::Result,
            ..Block::default()
        };
        if let Some(formula) = format_scalar(&self.formula).filter(|formula| has_ranges && !formula.is_empty()) {
            block.die = parse_formula(&formula);
            // A formula may use a character's figures, as `1d20 + @level` does.
            if block.die.is_none() {
                block.die = die::find_die(&formula);
                block.notes.push(format!("Roll {formula}."));
                let fallback = block.die.as_ref().map_or("the die that its ranges imply".into(), |die| die.to_string());
                warnings.push(Problem::new(format!(
                    "the formula `{formula}` is printed as a note, and {fallback} is rolled"
                )));
            }
        }
        block
    }
}

impl TableResult {
    fn get_range(&self) -> Option<(i32, i32)> {
        match self.range.as_deref()? {
            [Some(first), Some(last)] => Some((*first.min(last), *first.max(last))),
            _ => None,
        }
    }

    fn to_row(&self, number: usize, has_ranges: bool, warnings: &mut Vec<Problem>) -> Row {
        let mut warn = |message| warnings.push(Problem::new(message).at(RowUnit::Result.format_position(number)));
        let selector = match self.get_range() {
            Some((first, last)) => format!("{first}-{last}"),
            None if has_ranges => {
                warn("it has no range, and is never rolled");
                "-".to_owned()
            }
            None => self.weight.unwrap_or(1.0).to_string(),
        };
        let mut texts: Vec<String> =
            [&self.text, &self.name, &self.description].into_iter().filter_map(convert_text).collect();
        texts.dedup_by(|first, second| convert_to_plain_text(first) == convert_to_plain_text(second));
        let collection = self.document_collection.as_deref().filter(|collection| !collection.is_empty());
        let old_uuid = collection.map(|collection| {
            let prefix = if collection.contains('.') { "Compendium." } else { "" };
            format!("{prefix}{collection}.{}", self.document_id.as_deref().unwrap_or(""))
        });
        if let Some(uuid) = self.document_uuid.clone().filter(|uuid| !uuid.is_empty()).or(old_uuid) {
            let has_name = [&self.text, &self.name].into_iter().any(|value| convert_text(value).is_some());
            let label = has_name.then(|| texts.remove(0));
            texts.insert(0, format_document_link(&uuid, label.as_deref()));
        }
        if texts.iter().all(String::is_empty) {
            warn("it has no text");
            texts = vec![EMPTY_RESULT.to_owned()];
        }
        Row::new(number, [selector].into_iter().chain(texts).collect())
    }
}
