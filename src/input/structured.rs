//! Reads a JSON or YAML file as a list of values, each with its line number.

use std::collections::BTreeMap;

use saphyr_parser::{Event, Parser, ScalarStyle};
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::problem::Problem;

const MAX_YAML_DEPTH: usize = 100;
/// Aliases can make a small file expand without bound. This is the size of all anchors and their copies, in bytes.
const MAX_YAML_ALIAS_SIZE: usize = 50 << 20;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum StructuredFormat {
    Json,
    Yaml,
}

/// A top-level value, or an item of a top-level list.
pub struct StructuredItem {
    pub line_number: usize,
    pub value: Value,
}

impl StructuredFormat {
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension {
            // Foundry VTT's `.db` packs have one JSON object on each line.
            "json" | "jsonl" | "ndjson" | "db" => Some(Self::Json),
            "yaml" | "yml" => Some(Self::Yaml),
            _ => None,
        }
    }

    /// Reads every document in `text`.
    pub fn read_items(self, text: &str) -> Result<Vec<StructuredItem>, Problem> {
        match self {
            Self::Json => read_json(text).map_err(|error| Problem::new(format!("invalid JSON: {error}"))),
            Self::Yaml => read_yaml(text),
        }
    }
}

/// Returns a string, number or Boolean as text, and `None` for any other value.
pub fn format_scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.trim().to_owned()),
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").to_owned()),
        Value::Bool(is_true) => Some(if *is_true { "yes" } else { "no" }.to_owned()),
        _ => None,
    }
}

fn read_json(text: &str) -> serde_json::Result<Vec<StructuredItem>> {
    let mut items = Vec::new();
    let mut line_number = 1;
    let mut counted_offset = 0;
    for document in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let document = document?;
        let is_list = document.get().starts_with('[');
        let sources: Vec<&RawValue> = if is_list { serde_json::from_str(document.get())? } else { vec![document] };
        for source in sources {
            let offset = source.get().as_ptr().addr() - text.as_ptr().addr();
            line_number += text[counted_offset..offset].matches('\n').count();
            counted_offset = offset;
            items.push(StructuredItem {
                line_number,
                value: serde_json::from_str::<JsonNode>(source.get())?.into_value(),
            });
        }
    }
    Ok(items)
}

/// Like `Value`, which keeps only the last value of a repeated key.
#[derive(Deserialize)]
#[serde(untagged)]
enum JsonNode {
    Object(JsonEntries),
    List(Vec<JsonNode>),
    Scalar(Value),
}

struct JsonEntries(Map<String, Value>);

impl JsonNode {
    fn into_value(self) -> Value {
        match self {
            Self::Object(entries) => entries.0.into(),
            Self::List(items) => items.into_iter().map(Self::into_value).collect(),
            Self::Scalar(value) => value,
        }
    }
}

impl<'de> Deserialize<'de> for JsonEntries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Map::new()))
    }
}

impl<'de> Visitor<'de> for JsonEntries {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, node)) = map.next_entry::<String, JsonNode>()? {
            insert_entry(&mut self.0, key, node.into_value());
        }
        Ok(self)
    }
}

/// A YAML list or mapping that is being read.
struct OpenCollection {
    value: Value,
    pending_key: Option<String>,
    anchor_id: usize,
    line_number: usize,
}

/// Builds values from parser events, because a deserializer would turn `+3` into 3 and `010` into 10.
#[derive(Default)]
struct YamlReader {
    items: Vec<StructuredItem>,
    open_collections: Vec<OpenCollection>,
    anchors: BTreeMap<usize, Value>,
    alias_size: usize,
}

fn read_yaml(text: &str) -> Result<Vec<StructuredItem>, Problem> {
    let mut reader = YamlReader::default();
    for result in Parser::new_from_str(text) {
        let (event, span) = result.map_err(|error| {
            Problem::new(format!("invalid YAML: {}", error.info())).at(format!("line {}", error.marker().line()))
        })?;
        let line_number = span.start.line();
        reader.apply_event(event, line_number).map_err(|problem| problem.at(format!("line {line_number}")))?;
    }
    Ok(reader.items)
}

impl YamlReader {
    fn apply_event(&mut self, event: Event, line_number: usize) -> Result<(), Problem> {
        match event {
            Event::Scalar(text, style, anchor_id, _) => {
                self.add_value(read_scalar(&text, style), anchor_id, line_number)
            }
            Event::Alias(anchor_id) => {
                let value = self.anchors.get(&anchor_id).cloned().unwrap_or_default();
                self.count_copy(&value)?;
                self.add_value(value, 0, line_number)
            }
            Event::SequenceStart(anchor_id, _) => self.open(Value::Array(Vec::new()), anchor_id, line_number),
            Event::MappingStart(anchor_id, _) => self.open(Value::Object(Map::new()), anchor_id, line_number),
            Event::SequenceEnd | Event::MappingEnd => match self.open_collections.pop() {
                Some(closed) if self.open_collections.is_empty() && closed.value.is_array() => Ok(()),
                Some(closed) => self.add_value(closed.value, closed.anchor_id, closed.line_number),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn open(&mut self, value: Value, anchor_id: usize, line_number: usize) -> Result<(), Problem> {
        self.open_collections.push(OpenCollection { value, pending_key: None, anchor_id, line_number });
        check_depth(self.open_collections.len())
    }

    fn count_copy(&mut self, value: &Value) -> Result<(), Problem> {
        let (size, depth) = measure_value(value);
        check_depth(self.open_collections.len() + depth)?;
        self.alias_size += size;
        if self.alias_size > MAX_YAML_ALIAS_SIZE {
            return Err(Problem::new(format!("YAML aliases exceed the limit of {} MB", MAX_YAML_ALIAS_SIZE >> 20)));
        }
        Ok(())
    }

    fn add_value(&mut self, mut value: Value, anchor_id: usize, line_number: usize) -> Result<(), Problem> {
        apply_merge_key(&mut value);
        if anchor_id > 0 {
            self.count_copy(&value)?;
            self.anchors.insert(anchor_id, value.clone());
        }
        match &mut self.open_collections[..] {
            [] | [OpenCollection { value: Value::Array(_), .. }] => {
                self.items.extend((!value.is_null()).then_some(StructuredItem { line_number, value }));
            }
            [.., OpenCollection { value: Value::Object(entries), pending_key, .. }] => match pending_key.take() {
                None => *pending_key = Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned)),
                Some(key) => insert_entry(entries, key, value),
            },
            [.., OpenCollection { value: Value::Array(items), .. }] => items.push(value),
            _ => {}
        }
        Ok(())
    }
}

/// Keeps both values of a repeated key, as a list.
fn insert_entry(entries: &mut Map<String, Value>, key: String, value: Value) {
    match entries.get_mut(&key) {
        Some(Value::Array(earlier_values)) => earlier_values.push(value),
        Some(earlier) if *earlier != value => *earlier = Value::Array(vec![earlier.take(), value]),
        _ => drop(entries.insert(key, value)),
    }
}

/// Adds the entries under the merge key `<<`, which yield to the mapping's own.
fn apply_merge_key(value: &mut Value) {
    let Value::Object(entries) = value else { return };
    let sources = match entries.shift_remove("<<") {
        Some(Value::Array(sources)) => sources,
        source => source.into_iter().collect(),
    };
    for (key, value) in sources.iter().filter_map(Value::as_object).flatten() {
        entries.entry(key).or_insert_with(|| value.clone());
    }
}

/// A plain scalar is a number only if it would print as it was written.
fn read_scalar(text: &str, style: ScalarStyle) -> Value {
    let integer = text.parse::<i64>().ok().filter(|integer| integer.to_string() == text);
    match text {
        _ if style != ScalarStyle::Plain => text.into(),
        "" | "~" | "null" | "Null" | "NULL" => Value::Null,
        "true" | "True" | "TRUE" => true.into(),
        "false" | "False" | "FALSE" => false.into(),
        _ => integer.map_or_else(|| text.into(), Value::from),
    }
}

/// Returns the approximate size of `value` in bytes, and its nesting depth.
fn measure_value(value: &Value) -> (usize, usize) {
    let add_child = |(size, depth): (usize, usize), (key_length, child): (usize, &Value)| {
        let (child_size, child_depth) = measure_value(child);
        (size + key_length + child_size, depth.max(child_depth + 1))
    };
    let own_size = size_of::<Value>() + value.as_str().map_or(0, str::len);
    match value {
        Value::Array(items) => items.iter().map(|item| (0, item)).fold((own_size, 0), add_child),
        Value::Object(entries) => entries.iter().map(|(key, item)| (key.len(), item)).fold((own_size, 0), add_child),
        _ => (own_size, 0),
    }
}

fn check_depth(depth: usize) -> Result<(), Problem> {
    match depth > MAX_YAML_DEPTH {
        true => Err(Problem::new(format!("YAML nesting exceeds the limit of {MAX_YAML_DEPTH} levels"))),
        false => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read(format: StructuredFormat, text: &str) -> Vec<(usize, Value)> {
        format.read_items(text).unwrap().into_iter().map(|item| (item.line_number, item.value)).collect()
    }

    #[test]
    fn yaml_scalars_keep_their_spelling_and_merge_keys_apply() {
        let yaml = "- &rat {hit: +3, id: 010, hp: 4}\n- hp: 5\n  <<: *rat\n---\nok: no\n";
        let expected = [
            (1, json!({ "hit": "+3", "id": "010", "hp": 4 })),
            (2, json!({ "hp": 5, "hit": "+3", "id": "010" })),
            (5, json!({ "ok": "no" })),
        ];
        assert_eq!(read(StructuredFormat::Yaml, yaml), expected);
    }

    #[test]
    fn json_items_have_line_numbers() {
        let expected = [(2, json!({ "a": 1 })), (4, json!({})), (5, json!({ "b": 2 }))];
        assert_eq!(read(StructuredFormat::Json, "[\n{\"a\":\n1},\n{}]\n{\"b\":2}"), expected);
    }

    #[test]
    fn repeated_key_keeps_both_values() {
        for format in [StructuredFormat::Json, StructuredFormat::Yaml] {
            assert_eq!(read(format, r#"{"a": "x", "a": "y"}"#), [(1, json!({ "a": ["x", "y"] }))]);
        }
    }

    #[test]
    fn exponential_yaml_aliases_are_refused() {
        let levels = (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1));
        let yaml = format!("a0: &a0 x\n{}", levels.collect::<String>());
        assert!(StructuredFormat::Yaml.read_items(&yaml).err().unwrap().message.contains("limit of 50 MB"));
    }
}
