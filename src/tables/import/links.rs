//! Recognises the dice and the other tables that a user's results mention, and marks them as references.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::dice::Dice;
use crate::tables::{Table, TableReference, Tables};
use crate::wording::{letters, slug};

static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"\[\[(?<marked>[^\]]+)\]\]",
        r"(?<joined>\b +)?/roll ?on ?\((?<marked2>[^)]+)\)",
        r"[\[{](?<bracketed>[^\[\]{}]+)[\]}]",
        r"\b(?<lead>roll on (?:the )?)(?<named>[^.,;:()]+?)(?<tail> table\b|[.,;:()]|$)",
        // Without a count, only dice that count something: `d6 rats`, but not `down to a d4`.
        r"(?<dice>\b\d+d(?:\d+\b|%|\d+[x×*]\d+\b)(?: ?[x×*] ?\d+\b|[+-](?:\d*d)?\d+\b| [+-] \d+\b)*)",
        r"(?<dice2>\bd\d+(?:[x×*]\d+|[+-]\d+)*)(?<counted> \p{L})",
    ];
    Regex::new(&format!("(?i){}", forms.join("|"))).expect("a fixed pattern")
});

/// The user's own tables, which begin at `first_own`. They are looked among before the game's.
pub fn mark_references(all: &Tables, first_own: usize) -> Vec<Table> {
    let own: Vec<&Table> = all.iter().skip(first_own).collect();
    // Of two with one name, the later entry stands.
    let named: BTreeMap<String, &Table> = (all.iter().take(first_own).chain(own.iter().rev().copied()))
        .flat_map(|table| [&table.title, &table.id].map(|name| (letters(name).collect(), table)))
        .collect();
    let find = |name: &str| {
        let ending = format!("-{}", slug(name));
        let exact = named.get(&String::from_iter(letters(name)));
        exact.or_else(|| own.iter().find(|table| table.id.ends_with(&ending))).map(|table| table.id.clone())
    };
    own.iter().map(|table| with_links(table, &find)).collect()
}

fn with_links(table: &Table, find: &impl Fn(&str) -> Option<String>) -> Table {
    let mark = |mention: &Captures| {
        let part = |name| mention.name(name).map(|part| part.as_str());
        let reference = |name: &str| {
            if name.parse::<Dice>().is_ok_and(|dice| dice.count() > 0) { Some(name.to_owned()) } else { find(name) }
        };
        let marked = if let Some(name) = part("marked").or(part("marked2")) {
            let mut target = TableReference::parse(name);
            if target.key.is_none() {
                target.name = reference(&target.name).unwrap_or(target.name);
            }
            Some(format!("{}{target}", part("joined").map_or("", |_| ": ")))
        } else if let Some(name) = part("named") {
            // `Roll on this table again` is advice to the reader.
            let tail = part("tail").filter(|tail| tail.len() == 1).unwrap_or("");
            find(name).filter(|id| *id != table.id).map(|id| format!("{}[[{id}]]{tail}", part("lead").unwrap_or("")))
        } else {
            let name = part("bracketed").or(part("dice")).or(part("dice2")).and_then(reference);
            name.map(|name| format!("[[{name}]]{}", part("counted").unwrap_or("")))
        };
        marked.unwrap_or_else(|| mention[0].to_owned())
    };
    let mut table = table.clone();
    for row in &mut table.rows {
        row.texts_mut().for_each(|text| *text = MENTION.replace_all(text, mark).into_owned());
    }
    table
}
