//! Converts Foundry's text enrichers (`@UUID[…]`, `@Damage[…]`, `[[/r 1d6]]`) and its dice formulas.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::dice::Dice;
use crate::tables::TableReference;
use crate::tables::import::die;
use crate::text::convert_to_plain_text;

/// The start of a link or an inline roll, up to its first bracket, and tags that have nothing to print.
static ENRICHER_START_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:@|&amp;|&)(?<kind>[A-Z]\w*)\[|\[\[|(?<ignored><(?:img|/?colgroup|col|/?o:p|meta)\b[^>]*>)")
        .expect("valid pattern")
});

/// In Foundry `x` after a die explodes it, and only `*` multiplies. Only explosion on the highest face is supported.
static EXPLOSION_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)d(\d+)x(?:(?:>=|=)?(\d+))?").expect("valid pattern"));

static FLAVOR_PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\[([^\[\]]*)\]").expect("valid pattern"));

const ROLL_COMMANDS: [&str; 11] =
    ["r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll", "pr", "publicroll"];

/// A longer enricher is not searched for its end, which keeps text with many open brackets quick to read.
const MAX_ENRICHER_LENGTH: usize = 2_000;

pub fn parse_formula(formula: &str) -> Option<Dice> {
    let formula = FLAVOR_PATTERN.replace_all(formula, "");
    let formula = EXPLOSION_PATTERN.replace_all(&formula, |captures: &Captures| {
        let is_highest_face = captures.get(2).is_none_or(|face| *face.as_str() == captures[1]);
        format!("d{}{}", &captures[1], if is_highest_face { "!" } else { "?" })
    });
    formula.parse().ok()
}

/// Returns `html` with its enrichers as text and references.
pub fn convert_enrichers(html: &str) -> String {
    let mut output = String::new();
    let mut remaining = html;
    while let Some(captures) = ENRICHER_START_PATTERN.captures(remaining) {
        let start = captures.get_match();
        output.push_str(&remaining[..start.start()]);
        let kind = captures.name("kind").map(|kind| kind.as_str());
        let bracket_index = if kind.is_some() { start.end() - 1 } else { start.start() };
        let enricher =
            split_brackets(&remaining[bracket_index..]).filter(|(content, _)| kind.is_some() || content.ends_with(']'));
        remaining = match enricher {
            _ if captures.name("ignored").is_some() => &remaining[start.end()..],
            Some((content, after)) => {
                let labeled = after.strip_prefix('{').and_then(|rest| rest.split_once('}'));
                let label = labeled.map(|(label, _)| label.trim()).filter(|label| !label.is_empty());
                let content = html_escape::decode_html_entities(content);
                output.push_str(&match kind {
                    Some(kind) => convert_link(kind, &content, label),
                    None => convert_inline_roll(&content[1..content.len() - 1], label),
                });
                labeled.map_or(after, |(_, rest)| rest)
            }
            None => {
                output.push_str(start.as_str());
                &remaining[start.end()..]
            }
        };
    }
    output + remaining
}

/// `text` starts with a bracket. Returns what it encloses, nested brackets included, and the text after it.
fn split_brackets(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    for (index, byte) in text.bytes().enumerate().take(MAX_ENRICHER_LENGTH) {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        if depth == 0 {
            return (index > 0).then(|| (&text[1..index], &text[index + 1..]));
        }
    }
    None
}

fn convert_link(kind: &str, content: &str, label: Option<&str>) -> String {
    match kind {
        "UUID" | "Embed" => {
            format_document_link(content.split([' ', '#']).next().filter(|_| kind == "Embed").unwrap_or(content), label)
        }
        "Compendium" | "RollTable" | "Actor" | "Item" | "JournalEntry" | "Scene" | "Macro" => {
            format_document_link(&format!("{kind}.{content}"), label)
        }
        "Damage" => add_label(format_roll(content.split('|').next().unwrap_or("")), label),
        _ => {
            let format_part =
                |part: &str| part.trim_start_matches("type:").replace("dc:", "DC ").replace([':', '[', ']'], " ");
            label.map_or_else(|| Vec::from_iter(content.split('|').map(format_part)).join(" "), str::to_owned)
        }
    }
}

/// Returns a reference if `uuid` is or may be a table, and the label otherwise.
pub fn format_document_link(uuid: &str, label: Option<&str>) -> String {
    let segments: Vec<&str> = uuid.split('.').collect();
    let id = segments[segments.len() - 1];
    // Before version 11, a compendium link names its pack but not the type of the document.
    let (is_table, may_be_table) = match segments[..] {
        [.., "RollTable", _] => (true, true),
        ["Compendium", _, pack, _] => (pack.to_lowercase().contains("table"), true),
        _ => (false, false),
    };
    let label = label.unwrap_or(id);
    let name = convert_to_plain_text(label).replace('[', "(").replace(']', ")").replace(['|', '^'], "/");
    let reference = TableReference {
        is_optional: !is_table,
        key: Some(id.replace(['|', '^'], "")),
        name,
        ..TableReference::default()
    };
    if may_be_table { reference.to_string() } else { label.to_owned() }
}

/// `/r 2d6[fire]` with the label `burns` gives `[[2d6]] fire (burns)`, and `/save dex 14` gives `save dex 14`.
fn convert_inline_roll(content: &str, label: Option<&str>) -> String {
    let (content, comment) =
        content.split_once('#').map_or((content, None), |(content, comment)| (content, Some(comment.trim())));
    let content = content.trim();
    let command = content.strip_prefix('/').map(|rest| rest.split_once(' ').unwrap_or((rest, "")));
    let text = match command {
        Some((command, formula)) if ROLL_COMMANDS.contains(&command) => format_roll(formula),
        Some(("damage", arguments)) => arguments.replace("type=", "").replace("average=true", "").trim().to_owned(),
        Some((command, arguments)) => format!("{command} {}", arguments.replace(['[', '='], " ").replace(']', "")),
        // In a result that was typed for this program, the brackets hold a table's name.
        None if !content.contains(|character: char| character.is_ascii_digit() || character == '@') => {
            format!("[[{content}]]")
        }
        None if die::find_die(content).is_none()
            && content.starts_with(char::is_alphabetic)
            && !content.contains(['(', '@']) =>
        {
            format!("[[{content}]]")
        }
        None => format_roll(content),
    };
    add_label(text, label.or(comment).filter(|label| !label.is_empty()))
}

/// A formula that is not supported is kept as text.
fn format_roll(formula: &str) -> String {
    let flavors: Vec<String> =
        FLAVOR_PATTERN.captures_iter(formula).map(|flavor| flavor[1].replace(',', " ")).collect();
    let bare_formula = FLAVOR_PATTERN.replace_all(formula, "");
    let bare_formula = bare_formula.trim();
    let unwrapped = bare_formula.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).and_then(parse_formula);
    match (unwrapped.or_else(|| parse_formula(bare_formula)), &flavors[..]) {
        (Some(dice), []) => format!("[[{}]]", dice.to_string().replace('x', "×")),
        (Some(dice), [flavor]) => format!("[[{}]] {flavor}", dice.to_string().replace('x', "×")),
        _ => FLAVOR_PATTERN.replace_all(formula.trim(), " $1").into_owned(),
    }
}

/// A label that names the dice replaces the roll, as it does in Foundry.
fn add_label(text: String, label: Option<&str>) -> String {
    match label {
        Some(label) if die::find_die(label).is_some() => label.to_owned(),
        Some(label) => format!("{text} ({label})"),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enrichers_become_text_and_references() {
        let cases = [
            ("[[2*1d4]] and [[/r (1d4+1)*10]]", "[[2×1d4]] and [[(1d4+1)×10]]"),
            ("[[1d6x]] [[1d6x6]] [[1d6x5]]", "[[1d6!]] [[1d6!]] 1d6x5"),
            ("@Damage[(2d6+4)[persistent,fire]] damage", "[[2d6+4]] persistent fire damage"),
            ("@Damage[1d6[fire],2d4[cold]|options:x]", "1d6 fire,2d4 cold"),
            ("@Check[type:reflex|dc:20] &amp;Reference[prone]", "reflex DC 20 prone"),
            ("@UUID[RollTable.abc]{Loot [low]}", "[[abc^Loot (low)]]"),
            ("@Compendium[world.tables.abc]{Loot} @Compendium[dnd5e.items.def]{Rope}", "[[abc^Loot]] [[?def^Rope]]"),
            ("@UUID[Compendium.pf2e.conditions.Item.Frightened]<img src=\"x\">", "Frightened"),
            ("[[ and @Open[", "[[ and @Open["),
        ];
        for (input, expected) in cases {
            assert_eq!(convert_enrichers(input), expected);
        }
    }
}
