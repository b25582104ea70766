//! Converts the markup of cells within a template context.

use serde_json::Value;

use crate::text::{RichText, contains_markup};

/// Templates read the first four and do not print them. The others are set in a type of their own.
const UNFORMATTED_KEYS: [&str; 8] = ["source", "id", "style", "data", "name", "title", "group", "section"];

/// Replaces each string in `context` with its rich text.
pub fn format_markup(context: &mut Value) {
    match context {
        Value::String(text) if contains_markup(text) => *text = RichText::parse(text).to_template_text(),
        Value::Array(items) => items.iter_mut().for_each(format_markup),
        Value::Object(fields) => {
            let printed_fields = fields.iter_mut().filter(|(key, _)| !UNFORMATTED_KEYS.contains(&key.as_str()));
            printed_fields.for_each(|(_, value)| format_markup(value));
        }
        _ => {}
    }
}
