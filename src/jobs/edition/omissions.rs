//! Describes what the players' pages, a layout or a format leave out, for the closing line.

use indexmap::IndexSet;

use super::Entry;
use crate::games::Detail;
use crate::wording::{counted, listed};

/// A longer list is cut short.
const MAX_LISTED_COUNT: usize = 12;

/// Names the secrets and the hidden records among `entries`, or returns `None` if there are none.
pub fn describe_secrets<'a>(entries: impl IntoIterator<Item = &'a Entry<'a>>) -> Option<String> {
    let mut headings = IndexSet::new();
    let mut hidden_names = IndexSet::new();
    for entry in entries {
        headings.extend(entry.secrets().into_iter().map(|secret| secret.name));
        if entry.particulars.is_hidden {
            hidden_names
                .insert(Some(entry.record.name()).filter(|name| !name.is_empty()).unwrap_or(&entry.place).to_owned());
        }
    }
    let secrets = (!headings.is_empty()).then(|| format!("the GM's secrets ({})", list_headings(headings)));
    let hidden = (!hidden_names.is_empty()).then(|| {
        format!(
            "{} ({})",
            counted(hidden_names.len(), "hidden row"),
            abbreviate_list(hidden_names.into_iter().collect())
        )
    });
    Some(Vec::from_iter(secrets.into_iter().chain(hidden)).join(" and ")).filter(|description| !description.is_empty())
}

/// A tent has room for stats and facts, and not for paragraphs.
pub fn describe_tent_omissions(entries: &[&Entry]) -> Option<String> {
    let paragraphs = entries.iter().flat_map(|entry| entry.view(Detail::Brief).paragraphs);
    let headings: IndexSet<String> = paragraphs.map(|paragraph| paragraph.name).collect();
    (!headings.is_empty()).then(|| {
        format!("Tents leave out the paragraphs ({}); every other layout prints them.", list_headings(headings))
    })
}

fn list_headings(headings: IndexSet<String>) -> String {
    let describe = |heading: String| if heading.is_empty() { "text with no heading".to_owned() } else { heading };
    listed(&Vec::from_iter(headings.into_iter().map(describe)))
}

fn abbreviate_list(mut items: Vec<String>) -> String {
    if items.len() > MAX_LISTED_COUNT {
        let omitted_count = items.split_off(MAX_LISTED_COUNT - 1).len();
        items.push(format!("{omitted_count} more"));
    }
    listed(&items)
}
