//! Rewrites the Markdown that is recognized in a cell as HTML, so that one parser reads both.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::html::{Token, tokenize};

static BULLET_PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?m)^ *[-*] +(\S)").expect("valid pattern"));

/// A run of `*` or `_` that may open emphasis, and the index of its fragment in the output.
struct Opener {
    delimiter: &'static str,
    fragment_index: usize,
}

/// A single `*` is not listed: in game text it is a multiplication sign or a footnote mark.
const DELIMITERS: [(&str, &str, &str); 4] =
    [("***", "<b><i>", "</i></b>"), ("**", "<b>", "</b>"), ("__", "<b>", "</b>"), ("_", "<i>", "</i>")];

pub fn convert_to_html(text: &str) -> String {
    let mut text = replace_line_break_escapes(text);
    if text.contains('\n') {
        text = BULLET_PATTERN.replace_all(&text, "• $1").into_owned();
    }
    if text.contains(['*', '_']) { replace_emphasis(&text) } else { text }
}

/// The `\n` of a Windows path is not a line break.
fn replace_line_break_escapes(text: &str) -> String {
    let is_path = |word: &str| word.get(1..3) == Some(":\\") || word.starts_with("\\\\");
    let replace = |word: &str| match is_path(word) {
        true => word.to_owned(),
        false => word.replace("\\r\\n", "\n").replace("\\n", "\n"),
    };
    if text.contains("\\n") { text.split_inclusive(' ').map(replace).collect() } else { text.to_owned() }
}

fn replace_emphasis(text: &str) -> String {
    let mut fragments: Vec<&str> = Vec::new();
    let mut openers: Vec<Opener> = Vec::new();
    let mut offset = 0;
    for token in tokenize(text) {
        let token_end = offset + token.get_source().len();
        while matches!(token, Token::Text(_))
            && let Some(distance) = text[offset..token_end].find(['*', '_', '\n'])
        {
            let start = offset + distance;
            let symbol = char::from(text.as_bytes()[start]);
            let end = token_end - text[start..token_end].trim_start_matches(symbol).len();
            fragments.push(&text[offset..start]);
            push_delimiter(&mut fragments, &mut openers, text, start..end);
            offset = end;
        }
        fragments.push(&text[offset..token_end]);
        offset = token_end;
    }
    fragments.concat()
}

fn push_delimiter<'a>(
    fragments: &mut Vec<&'a str>,
    openers: &mut Vec<Opener>,
    text: &'a str,
    range: std::ops::Range<usize>,
) {
    let source = &text[range.clone()];
    let Some((delimiter, opening_tags, closing_tags)) = DELIMITERS.into_iter().find(|entry| entry.0 == source) else {
        if source.starts_with('\n') {
            openers.clear();
        }
        return fragments.push(source);
    };
    let before = text[..range.start].chars().next_back().unwrap_or(' ');
    let after = text[range.end..].chars().next().unwrap_or(' ');
    let can_close = !before.is_whitespace() && (delimiter.starts_with('*') || !after.is_alphanumeric());
    let can_open = !after.is_whitespace() && !before.is_alphanumeric();
    match openers.iter().position(|opener| opener.delimiter == delimiter) {
        Some(index) if can_close => {
            fragments[openers.remove(index).fragment_index] = opening_tags;
            fragments.push(closing_tags);
        }
        _ => {
            if can_open {
                openers.retain(|opener| opener.delimiter != delimiter);
                openers.push(Opener { delimiter, fragment_index: fragments.len() });
            }
            fragments.push(source);
        }
    }
}
