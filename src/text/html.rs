//! Tokenizes the HTML fragments that occur in cells. Text that is not a well-formed tag stays text.

use std::sync::LazyLock;

use regex::Regex;

/// Every attribute needs a value, so that `a<b and c>d` is not a tag.
static TAG_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let attribute = r#"\s+(?:[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+)|hidden|open|nowrap)"#;
    Regex::new(&format!(r"<(/?)([A-Za-z][A-Za-z0-9]*)((?:{attribute})*)\s*/?>")).expect("valid pattern")
});

static ATTRIBUTE_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"([\w:-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'<>]+)))?"#).expect("valid pattern")
});

pub enum Token<'a> {
    Text(&'a str),
    Tag(Tag<'a>),
}

pub struct Tag<'a> {
    /// The element name, in lower case.
    pub name: String,
    pub is_closing: bool,
    /// The whole tag as it was written.
    pub source: &'a str,
    attributes: &'a str,
}

impl<'a> Token<'a> {
    pub fn get_source(&self) -> &'a str {
        match self {
            Self::Text(text) => text,
            Self::Tag(tag) => tag.source,
        }
    }
}

impl<'a> Tag<'a> {
    /// Returns the value of the attribute `name`, which is empty for a Boolean attribute.
    pub fn get_attribute(&self, name: &str) -> Option<&'a str> {
        let mut attributes = ATTRIBUTE_PATTERN.captures_iter(self.attributes);
        let attribute = attributes.find(|attribute| attribute[1].eq_ignore_ascii_case(name))?;
        Some((2..=4).find_map(|group| attribute.get(group)).map_or("", |value| value.as_str()))
    }

    /// True for Foundry VTT's secret sections until they are revealed, and for hidden or collapsed elements.
    fn starts_secret(&self) -> bool {
        let has_class = |name| self.get_attribute("class").is_some_and(|list| list.split(' ').any(|item| item == name));
        let is_secret = has_class("secret") && !has_class("revealed");
        let is_restricted = self.get_attribute("data-visibility").is_some_and(|audience| audience != "all");
        let is_collapsed = self.name == "details" && self.get_attribute("open").is_none();
        let is_hidden = self.get_attribute("hidden").is_some() || has_class("spoiler") || has_class("gm-only");
        !self.is_closing && (is_secret || is_restricted || is_collapsed || is_hidden)
    }
}

pub fn tokenize(text: &str) -> Vec<Token<'_>> {
    if !text.contains('<') {
        return vec![Token::Text(text)];
    }
    let mut tokens = Vec::new();
    let mut offset = 0;
    for captures in TAG_PATTERN.captures_iter(text) {
        let (source, [slash, name, attributes]) = captures.extract();
        let range = captures.get_match().range();
        if offset < range.start {
            tokens.push(Token::Text(&text[offset..range.start]));
        }
        tokens.push(Token::Tag(Tag { name: name.to_ascii_lowercase(), is_closing: slash == "/", source, attributes }));
        offset = range.end;
    }
    if offset < text.len() {
        tokens.push(Token::Text(&text[offset..]));
    }
    tokens
}

/// Removes the secret elements from `text` and returns their content. An unclosed one runs to the end of `text`.
pub fn extract_secret_sections(text: &mut String) -> Option<String> {
    if !text.contains('<') {
        return None;
    }
    let mut public_text = String::new();
    let mut secret_text = String::new();
    let mut secret_element = String::new();
    let mut depth = 0;
    for token in tokenize(text) {
        match &token {
            Token::Tag(tag) if depth == 0 && tag.starts_secret() => {
                secret_element.clone_from(&tag.name);
                depth = 1;
            }
            Token::Tag(tag) if depth > 0 && tag.name == secret_element => {
                depth += if tag.is_closing { -1 } else { 1 };
                secret_text.push('\n');
            }
            _ if depth > 0 => secret_text.push_str(token.get_source()),
            _ => public_text.push_str(token.get_source()),
        }
    }
    if secret_element.is_empty() {
        return None;
    }
    *text = public_text.trim().to_owned();
    Some(secret_text.trim().to_owned()).filter(|secret| !secret.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secret_sections_are_extracted_with_nested_elements() {
        let mut text = r#"A<section class="secret" id="x">B<section>C</section>D</section>E"#.to_owned();
        assert_eq!(extract_secret_sections(&mut text).as_deref(), Some("B\nC\nD"));
        assert_eq!(text, "AE");
    }

    #[test]
    fn unclosed_secret_section_runs_to_the_end() {
        let mut text = "A<div class='note secret'>B<p>C".to_owned();
        assert_eq!(extract_secret_sections(&mut text).as_deref(), Some("B<p>C"));
        assert_eq!(text, "A");
    }

    #[test]
    fn revealed_section_is_public() {
        let mut text = r#"<section class="secret revealed">B</section>"#.to_owned();
        assert_eq!(extract_secret_sections(&mut text), None);
    }
}
