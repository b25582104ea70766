//! The parts of Markdown that table files and roster notes share: inline formatting and front matter.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use regex::{Captures, Regex};

use super::{RichText, contains_markup};

/// Code spans and wiki links, which are copied unchanged, and an asterisk that multiplies.
static LITERAL_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"`[^`]*`|\[\[[^\[\]]*\]\]|[\d%)]\*[\d(]|\d\*d\d").expect("valid pattern"));

static FRONT_MATTER_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)\A\s*---[ \t]*\n(.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|\z)").expect("valid pattern"));

/// Obsidian's and HTML's comments. An unclosed one runs to the end of the text.
static COMMENT_PATTERN: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)%%(.*?)(?:%%|\z)|<!--(.*?)(?:-->|\z)").expect("valid pattern"));

/// Rewrites comments, which a reader of the note does not see, as secret sections.
pub fn mark_comments_as_secret(markdown: &str) -> std::borrow::Cow<'_, str> {
    COMMENT_PATTERN.replace_all(markdown, "<section class=\"secret\">$1$2</section>")
}

/// Converts one paragraph or table cell to the markup that `RichText::parse` reads.
pub fn convert_inline_markdown(markdown: &str) -> String {
    if !contains_markup(markdown) && !markdown.contains(['`', '[', '~', '%']) {
        return markdown.trim().to_owned();
    }
    let markdown = mark_comments_as_secret(markdown.trim());
    let escaped = LITERAL_PATTERN.replace_all(&markdown, |literal: &Captures| match &literal[0] {
        code if code.starts_with('`') => code.to_owned(),
        text => text.replace('*', "\\*").replace('[', "\\[").replace('_', "\\_"),
    });
    // The prefix keeps text such as `1. a` or `# b` from starting a block.
    let paragraph = format!("x {}", escaped.replace('\n', " "));
    let mut html = String::new();
    for event in Parser::new_ext(&paragraph, Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Text(text) | Event::Code(text) => html.push_str(&escape_html(&text)),
            Event::InlineHtml(tag) => html.push_str(&tag),
            Event::Start(Tag::Strong) => html.push_str("<b>"),
            Event::End(TagEnd::Strong) => html.push_str("</b>"),
            Event::Start(Tag::Emphasis) => html.push_str("<i>"),
            Event::End(TagEnd::Emphasis) => html.push_str("</i>"),
            Event::Start(Tag::Strikethrough) => html.push_str("<s>"),
            Event::End(TagEnd::Strikethrough) => html.push_str("</s>"),
            _ => {}
        }
    }
    let mut html = html.get(2..).unwrap_or("").to_owned();
    let secret = super::html::extract_secret_sections(&mut html);
    let secret = secret.map(|secret| format!("<section class=\"secret\">{secret}</section>"));
    RichText::parse(&html).to_markup() + &secret.unwrap_or_default()
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('*', "&#42;").replace('_', "&#95;")
}

/// Returns the YAML front matter at the top of `text`, if there is any, and the byte offset of the body.
pub fn split_front_matter(text: &str) -> (Option<&str>, usize) {
    let Some(captures) = FRONT_MATTER_PATTERN.captures(text) else { return (None, 0) };
    let yaml = captures.get(1).map_or("", |yaml| yaml.as_str());
    // A file may also begin with a horizontal rule, which a table or a list follows.
    let first_line = yaml.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let is_mapping = first_line.is_none_or(|line| line.contains(':') && !line.starts_with(['|', '-', '*']));
    if is_mapping { (Some(yaml), captures.get_match().end()) } else { (None, 0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inline_markdown_is_converted() {
        let cases = [
            ("*a* __b__ ~~c~~", "<i>a</i> <b>b</b> <s>c</s>"),
            ("2d6*10 gp and 1d4*5 sp", "2d6*10 gp and 1d4*5 sp"),
            ("[label](page.md) [[_a_]] `x`", "label [[&#95;a&#95;]] x"),
            ("1. one<br>two", "1. one\ntwo"),
            (r"\*\*a\*\*", "&#42;&#42;a&#42;&#42;"),
        ];
        for (input, expected) in cases {
            assert_eq!(convert_inline_markdown(input), expected);
        }
    }

    #[test]
    fn only_a_mapping_at_the_top_is_front_matter() {
        assert_eq!(split_front_matter("---\na: 1\n---\nBody"), (Some("a: 1\n"), 13));
        assert_eq!(split_front_matter("---\n# Day\n| a |\n---\n"), (None, 0));
        assert_eq!(split_front_matter("Body\n---\na: 1\n---\n"), (None, 0));
    }
}
