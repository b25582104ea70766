//! The rich-text value that every layout and table prints.
//!
//! Cells are stored as they were typed, and parsed where they are shown. A template receives a string in which each
//! styled run stands between two Unicode noncharacters, and a Typst show rule applies the style. A value is therefore
//! still a string in a user's template, and no part of a cell is ever evaluated as Typst.

mod emphasis;
mod parser;

use std::borrow::Cow;

/// Ends a styled run in a template string. The start markers follow it in code point order.
pub const STYLE_END_MARKER: char = '\u{fdd0}';

#[derive(Debug, Clone, Default, PartialEq)]
pub struct RichText {
    pub runs: Vec<TextRun>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TextRun {
    /// May hold line breaks. A list item is a line that starts with its bullet or number.
    pub text: String,
    pub style: TextStyle,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct TextStyle {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck: bool,
}

impl TextStyle {
    /// The number of styles, the plain one included.
    pub const COUNT: u32 = 16;

    fn list_tags(self) -> impl DoubleEndedIterator<Item = (bool, &'static str)> {
        [(self.is_bold, "b"), (self.is_italic, "i"), (self.is_underlined, "u"), (self.is_struck, "s")].into_iter()
    }

    /// Encloses each line of `text` in markers. The start marker's offset from `STYLE_END_MARKER` has one bit for each
    /// attribute, in the order of the fields.
    pub fn mark_for_template(self, text: &str) -> String {
        let bits: u32 = self.list_tags().zip(0..).map(|((is_set, _), bit)| u32::from(is_set) << bit).sum();
        let start_marker = char::from_u32(u32::from(STYLE_END_MARKER) + bits).unwrap_or(STYLE_END_MARKER);
        let mark_line = |line: &str| match bits == 0 || line.trim().is_empty() {
            true => line.to_owned(),
            false => format!("{start_marker}{line}{STYLE_END_MARKER}"),
        };
        text.split('\n').map(mark_line).collect::<Vec<_>>().join("\n")
    }
}

impl RichText {
    /// Parses common HTML tags and entities, `**bold**`, `_italic_`, lists and `\n`. Anything else stays as typed.
    pub fn parse(text: &str) -> Self {
        let mut rich_text = Self::default();
        if contains_markup(text) {
            parser::parse_into(&mut rich_text, text);
        } else {
            rich_text.push(text, TextStyle::default());
        }
        rich_text
    }

    pub fn push(&mut self, text: &str, style: TextStyle) {
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last_run) if last_run.style == style => last_run.text.push_str(text),
            _ => self.runs.push(TextRun { text: text.to_owned(), style }),
        }
    }

    pub fn to_plain_text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }

    /// The string that a template receives.
    pub fn to_template_text(&self) -> String {
        self.runs.iter().map(|run| run.style.mark_for_template(&run.text)).collect()
    }

    /// Text that `parse` reads back as this value, with styles as HTML tags.
    pub fn to_markup(&self) -> String {
        let mut markup = String::new();
        for run in &self.runs {
            let tag_names = || run.style.list_tags().filter(|(is_set, _)| *is_set).map(|(_, name)| name);
            markup.extend(tag_names().map(|name| format!("<{name}>")));
            markup.push_str(&escape_markup(&run.text));
            markup.extend(tag_names().rev().map(|name| format!("</{name}>")));
        }
        markup
    }
}

/// A quick test that is true for all text that `RichText::parse` would change.
pub fn contains_markup(text: &str) -> bool {
    let has_marker = !text.is_ascii() && text.contains(is_style_marker);
    has_marker || text.bytes().any(|byte| b"<&*_\\\n".contains(&byte))
}

pub fn convert_to_plain_text(markup: &str) -> Cow<'_, str> {
    if contains_markup(markup) { RichText::parse(markup).to_plain_text().into() } else { markup.into() }
}

fn is_style_marker(character: char) -> bool {
    u32::from(character).checked_sub(STYLE_END_MARKER.into()).is_some_and(|offset| offset < TextStyle::COUNT)
}

/// Uses entities only where `text` would otherwise be read as markup.
fn escape_markup(text: &str) -> Cow<'_, str> {
    if convert_to_plain_text(text).trim() == text.trim() {
        return text.into();
    }
    let escape = |character: char| match character {
        '<' | '&' | '*' | '_' | '\\' => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_becomes_formatting() {
        let cases = [
            ("A<br>B<BR />C\\nD", "A\nB\nC\nD"),
            ("<i>Hit:</i> 2 &amp; <strong>3</strong>", "<i>Hit:</i> 2 & <b>3</b>"),
            ("**Twice** a _cold_ night", "<b>Twice</b> a <i>cold</i> night"),
            ("***Bite.*** and **_Claw._** it", "<b><i>Bite.</i></b> and <b><i>Claw.</i></b> it"),
            ("**Hit:**2 and **a <i>b</i>**", "<b>Hit:</b>2 and <b>a </b><b><i>b</i></b>"),
            ("<p>One</p>\n<p>Two</p>", "One\nTwo"),
            ("Has:<ul>\n<li>a</li>\n<li><p>b</p></li></ul>End", "Has:\n• a\n• b\nEnd"),
            ("<ol start=3><li>a<li>b</ol>", "3. a\n4. b"),
            ("Has:\n- a\n* b", "Has:\n• a\n• b"),
            (r#"<span style="x">a</span> <a href="y">b</a>"#, "a b"),
            ("<h2>Lair</h2>Damp", "<b>Lair</b>\nDamp"),
            ("<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>", "a · b\nc"),
        ];
        for (input, expected) in cases {
            assert_eq!(RichText::parse(input).to_markup(), expected, "{input}");
        }
    }

    #[test]
    fn other_text_stays_as_typed() {
        let inputs = [
            "2d6*10 and 1d4*5",
            "2**3 and 4**5",
            "a<b and c>d",
            "snake_case_name and _id",
            "*starred* **open",
            "<Bob> & <b> R&D; #read(x) $y$",
            "Sign here: ______ and here: ______",
            "C:\\notes\\new.txt",
            "- 5",
            "** two ** _ x _",
        ];
        for input in inputs {
            assert_eq!(RichText::parse(input).runs, [TextRun { text: input.into(), style: TextStyle::default() }]);
        }
    }

    #[test]
    fn escaped_markup_round_trips() {
        let rich_text = RichText::parse("&lt;br&gt; &#42;&#42;a&#42;&#42; <b>&amp;amp;</b>");
        assert_eq!(rich_text.to_plain_text(), "<br> **a** &amp;");
        assert_eq!(RichText::parse(&rich_text.to_markup()), rich_text);
    }

    #[test]
    fn input_cannot_forge_style_markers() {
        assert_eq!(RichText::parse("\u{fdd1}a&#xfdd0;").to_template_text(), "a");
    }
}
