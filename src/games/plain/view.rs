//! Arranges a plain record's fields as the neutral view.

use indexmap::IndexMap;

use super::Field;
use super::roles::{Role, fits_stat_box, is_figure};
use crate::games::{Line, SECTION_SEPARATOR, View};
use crate::text::convert_to_plain_text;

/// In a stat box, it says that the whole value follows as a fact.
const CONTINUATION_MARK: &str = "*";

pub fn build_view(name: &str, fields: &[Field]) -> View {
    let mut view = View { title: name.to_owned(), ..View::default() };
    let mut stat_rows: IndexMap<&str, Vec<Line>> = IndexMap::from([("", Vec::new())]);
    let mut fact_indices: IndexMap<&str, usize> = IndexMap::new();
    for field in fields {
        let (section, label) = field.name.split_once(SECTION_SEPARATOR).unwrap_or(("", &field.name));
        let line = Line::new(&field.name, &field.text).labelled();
        match field.role {
            Role::Stat => {
                let text = convert_to_plain_text(&field.text);
                let figure = if fits_stat_box(&text) { text.to_string() } else { abbreviate_stat(&text) };
                view.facts.extend((figure != text).then_some(line));
                stat_rows.entry(section).or_default().push(Line::new(label, figure).labelled());
            }
            // The short values of one section share a line: `Skills. Stealth +4, Climb +2`.
            Role::Fact if !section.is_empty() && !field.text.contains([',', '\n', '.']) => {
                let text = format!("{} {}", Line::new(label, "").labelled().name, field.text);
                match fact_indices.get(section) {
                    Some(index) => view.facts[*index].text += &format!(", {text}"),
                    None => {
                        fact_indices.insert(section, view.facts.len());
                        view.facts.push(Line::new(section, text).labelled());
                    }
                }
            }
            Role::Fact => view.facts.push(line),
            Role::Paragraph => view.paragraphs.push(line),
        }
    }
    stat_rows.retain(|_, stats| !stats.is_empty());
    if stat_rows.keys().any(|section| !section.is_empty()) {
        view.stat_titles = stat_rows.keys().map(|section| Line::new(*section, "").labelled().name).collect();
    }
    view.stats = stat_rows.into_values().collect();
    view
}

/// `47 (5d8+25)` gives `47*`.
fn abbreviate_stat(text: &str) -> String {
    let first_word = text.split([' ', '\n', '(']).next().unwrap_or("").trim_end_matches([',', ';']);
    format!("{}{CONTINUATION_MARK}", if is_figure(first_word) { first_word } else { "" })
}
