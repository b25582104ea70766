//! Converts a Markdown cell to table markup, with Obsidian's links and Dice Roller's code spans as references.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::dice::Dice;
use crate::tables::TableReference;
use crate::text::convert_inline_markdown;

static ROLLER_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"`dice(?:[-+]|-mod)?: *([^`]*)`|!?\[\[[^\[\]]*[|^#][^\[\]]*\]\]|!\[\[[^\[\]]*\]\]")
        .expect("valid pattern")
});

/// An optional count, a wiki link or Markdown link, and Dice Roller's `|column` and `|flag` suffixes.
static LINK_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^!?(?<count>[^\[]*)(?:\[\[(?<wiki>[^\]]*)\]\]|\[[^\]]*\]\((?<path>[^)]*)\))(?<suffix>.*)$")
        .expect("valid pattern")
});

const DISPLAY_FLAGS: [&str; 13] = [
    "nodice", "render", "norender", "form", "noform", "avg", "none", "text", "paren", "noparen", "round", "floor",
    "ceil",
];

/// `stem` is the name of the note that holds the cell.
pub fn convert_cell(markdown: &str, stem: &str) -> String {
    let converted = ROLLER_PATTERN.replace_all(markdown, |captures: &Captures| match captures.get(1) {
        Some(formula) => convert_formula(formula.as_str().trim(), stem),
        None => convert_wiki_link(&captures[0], stem),
    });
    convert_inline_markdown(&converted)
}

/// A link to a block may be to a table. Any other link is shown as Obsidian shows it.
fn convert_wiki_link(link: &str, stem: &str) -> String {
    match link.trim_end_matches(']').split_once('|') {
        Some((_, alias)) => alias.to_owned(),
        None if link.contains('^') => convert_formula(link, stem),
        None => link
            .trim_start_matches(['!', '['])
            .trim_end_matches(']')
            .rsplit('/')
            .next()
            .unwrap_or("")
            .trim_start_matches('#')
            .replace('#', " > "),
    }
}

fn convert_formula(formula: &str, stem: &str) -> String {
    let Some(link) = LINK_PATTERN.captures(formula) else {
        let dice = formula.split('|').next().unwrap_or("").trim();
        return if dice.parse::<Dice>().is_ok() { format!("[[{dice}]]") } else { format!("`{dice}`") };
    };
    let target = link
        .name("wiki")
        .or(link.name("path"))
        .map_or("", |target| target.as_str())
        .replace("%20", " ")
        .replace("%5E", "^");
    let target = target.split('|').next().unwrap_or("");
    let (path, block_id) = target.split_once(['#', '^']).unwrap_or((target, ""));
    let note = path.rsplit('/').next().unwrap_or("").trim_end_matches(".md");
    let note = if note.is_empty() { stem } else { note };
    let is_column =
        |suffix: &&str| !suffix.is_empty() && !DISPLAY_FLAGS.contains(&suffix.split('(').next().unwrap_or(""));
    let reference = TableReference {
        // `3d` is an older spelling of three rolls.
        count: link["count"]
            .trim()
            .trim_end_matches(['d', 'D'])
            .parse()
            .ok()
            .filter(|count: &Dice| count.to_string() != "1"),
        is_optional: false,
        key: (!block_id.is_empty()).then(|| note.to_owned()),
        name: if block_id.is_empty() { note } else { block_id.trim_start_matches('^') }.to_owned(),
        column: link["suffix"].split('|').map(str::trim).find(is_column).map(str::to_owned),
    };
    reference.to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dice_roller_spans_become_references() {
        let cases = [
            ("`dice: 2d6|nodice` eels", "[[2d6]] eels"),
            ("`dice: [[Loot/Fen.md#^finds]]`", "[[Fen^finds]]"),
            ("`dice+: 1d4+1[[^finds]]|Metal|form`", "[[1d4+1 rolls on note^finds|Metal]]"),
            ("`dice: [finds](My%20Fen.md#^finds)`", "[[My Fen^finds]]"),
            ("[[Goblin|two goblins]] and [[loot]]", "two goblins and [[loot]]"),
            ("[[Bestiary/Orc#Stats]] ![[map.png]]", "Orc > Stats map.png"),
            ("`dice: 1d6 + level`", "1d6 + level"),
        ];
        for (input, expected) in cases {
            assert_eq!(convert_cell(input, "note"), expected);
        }
    }
}
