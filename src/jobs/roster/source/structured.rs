//! Finds the records in a JSON or YAML file.

use serde_json::{Map, Value};

use super::RosterGrid;
use super::records::RecordCollector;
use crate::input::{StructuredItem, format_scalar};
use crate::problem::Problem;
use crate::text::{HeadingKind, HeadingVocabulary};
use crate::wording::listed;

pub fn read_items(
    items: Vec<StructuredItem>,
    vocabulary: &HeadingVocabulary,
    warnings: &mut Vec<Problem>,
) -> Result<RosterGrid, Problem> {
    let mut collector = RecordCollector::new(vocabulary);
    match &items[..] {
        [] => return Err(Problem::new("it is empty")),
        [StructuredItem { value: Value::Object(fields), .. }]
            if !has_name(fields, vocabulary) || has_record_list(fields, vocabulary) =>
        {
            read_container(fields, &mut collector, warnings)?
        }
        _ => {
            for (item, number) in items.iter().zip(1..) {
                add_record(&mut collector, format!("item {number} at line {}", item.line_number), &item.value)?;
            }
        }
    }
    Ok(collector.finish())
}

fn has_name(fields: &Map<String, Value>, vocabulary: &HeadingVocabulary) -> bool {
    let is_name =
        |key: &str| [HeadingKind::Name, HeadingKind::FallbackName].iter().any(|kind| vocabulary.matches(*kind, key));
    fields.iter().any(|(key, value)| value.is_string() && is_name(key))
}

/// True for `{"title": "The inn", "npcs": […]}`, and false for one monster with its list of actions.
fn has_record_list(fields: &Map<String, Value>, vocabulary: &HeadingVocabulary) -> bool {
    fields.iter().any(|(key, value)| is_list_of_objects(value) && vocabulary.matches(HeadingKind::RecordList, key))
}

fn is_list_of_objects(value: &Value) -> bool {
    value.as_array().is_some_and(|items| !items.is_empty() && items.iter().all(Value::is_object))
}

/// A list of strings is a list of names.
fn add_record(collector: &mut RecordCollector, position: String, value: &Value) -> Result<(), Problem> {
    collector.begin_record(position.clone(), false)?;
    match value {
        Value::Object(fields) => collector.add_fields(fields),
        Value::Array(_) => Err(Problem::new("expected an object with keys and values, got a list").at(position)),
        scalar => collector.add_cell("Name", &format_scalar(scalar).unwrap_or_default(), false),
    }
}

/// Reads an object that holds lists of records, or that holds each record under its name.
fn read_container(
    fields: &Map<String, Value>,
    collector: &mut RecordCollector,
    warnings: &mut Vec<Problem>,
) -> Result<(), Problem> {
    if fields.get("format").is_some_and(Value::is_number) && fields.contains_key("game") {
        return Err(Problem::new("it is a saved file, and not a roster").hint("print it with `sheetwright print`"));
    }
    let vocabulary = collector.vocabulary;
    let list_count = fields.values().filter(|value| is_list_of_objects(value)).count();
    if list_count == 0 && !fields.values().all(Value::is_object) {
        return add_record(collector, "line 1".into(), &Value::Object(fields.clone()));
    }
    let mut unread_keys = Vec::new();
    for (key, value) in fields {
        match value {
            Value::Array(items) if is_list_of_objects(value) => {
                for (fields, number) in items.iter().filter_map(Value::as_object).zip(1..) {
                    collector.begin_record(format!("item {number} of `{key}`"), vocabulary.is_secret(key))?;
                    collector.add_fields(fields)?;
                    if list_count > 1 && !collector.has_field(HeadingKind::Group) {
                        collector.add_cell("Group", &crate::tables::title_of(key), false)?;
                    }
                }
            }
            Value::Object(records)
                if fields.len() == 1 && !records.is_empty() && records.values().all(Value::is_object) =>
            {
                read_container(records, collector, warnings)?;
            }
            Value::Object(record) if list_count == 0 => {
                collector.begin_record(format!("`{key}`"), false)?;
                collector.add_fields(record)?;
                if !has_name(record, vocabulary) {
                    collector.add_cell("Name", key, false)?;
                }
            }
            Value::Null => {}
            _ => unread_keys.push(format!("`{key}`")),
        }
    }
    if !unread_keys.is_empty() {
        warnings.push(Problem::new(format!(
            "not printed, because they are outside the list of records: {}",
            listed(&unread_keys)
        )));
    }
    Ok(())
}
