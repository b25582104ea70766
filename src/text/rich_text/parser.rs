//! Turns the HTML tags of a cell into styled runs and lines.

use std::collections::BTreeSet;

use super::{RichText, TextStyle, emphasis, is_style_marker};
use crate::text::html::{Tag, Token, tokenize};

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Bold,
    Italic,
    Underline,
    Strike,
    Superscript,
    /// Has no effect on paper, such as `<span>`.
    Inline,
    Block,
    Heading,
    LineBreak,
    List,
    ListItem,
    TableCell,
}

impl Element {
    fn from_name(name: &str) -> Option<Self> {
        Some(match name {
            "b" | "strong" => Self::Bold,
            "i" | "em" | "cite" => Self::Italic,
            "u" | "ins" => Self::Underline,
            "s" | "del" | "strike" => Self::Strike,
            "span" | "a" | "font" | "code" | "small" | "mark" | "sub" | "abbr" => Self::Inline,
            "sup" => Self::Superscript,
            "p" | "div" | "section" | "blockquote" | "hr" | "pre" | "dl" | "dt" | "dd" | "details" | "summary"
            | "table" | "caption" | "thead" | "tbody" | "tfoot" | "tr" | "figure" | "figcaption" => Self::Block,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading,
            "br" => Self::LineBreak,
            "ul" | "ol" => Self::List,
            "li" => Self::ListItem,
            "td" | "th" => Self::TableCell,
            _ => return None,
        })
    }

    /// If true, the tag is markup only when the text also has its closing tag.
    fn needs_closing_tag(self) -> bool {
        matches!(self, Self::Bold | Self::Italic | Self::Underline | Self::Strike | Self::Superscript | Self::Inline)
    }
}

struct Parser<'a> {
    output: &'a mut RichText,
    /// The nesting depth of bold, italic, underlined and struck text.
    style_depths: [usize; 4],
    is_superscript: bool,
    /// The next item number of each open list, or `None` for a list with bullets.
    lists: Vec<Option<u64>>,
    /// What to write before the next visible text.
    pending_separator: &'static str,
    pending_item_marker: String,
}

pub fn parse_into(output: &mut RichText, text: &str) {
    let html = emphasis::convert_to_html(text);
    let tokens = tokenize(&html);
    let closed_names: BTreeSet<&str> = (tokens.iter())
        .filter_map(|token| if let Token::Tag(tag) = token { tag.is_closing.then_some(&*tag.name) } else { None })
        .collect();
    let mut parser = Parser {
        output,
        style_depths: [0; 4],
        is_superscript: false,
        lists: Vec::new(),
        pending_separator: "",
        pending_item_marker: String::new(),
    };
    for token in &tokens {
        match token {
            Token::Text(text) => parser.push_text(&html_escape::decode_html_entities(text)),
            Token::Tag(tag) => match Element::from_name(&tag.name) {
                Some(element) if !element.needs_closing_tag() || closed_names.contains(&*tag.name) => {
                    parser.apply_tag(element, tag)
                }
                _ => parser.push_text(tag.source),
            },
        }
    }
}

impl Parser<'_> {
    fn apply_tag(&mut self, element: Element, tag: &Tag) {
        match element {
            Element::Bold => self.update_style_depth(0, tag),
            Element::Italic => self.update_style_depth(1, tag),
            Element::Underline => self.update_style_depth(2, tag),
            Element::Strike => self.update_style_depth(3, tag),
            Element::Superscript => self.is_superscript = !tag.is_closing,
            Element::Inline => {}
            Element::Block | Element::LineBreak => self.pending_separator = "\n",
            Element::Heading => {
                self.update_style_depth(0, tag);
                self.pending_separator = "\n";
            }
            Element::List if tag.is_closing => {
                self.lists.pop();
                self.pending_separator = "\n";
            }
            Element::List => {
                let start = tag.get_attribute("start").and_then(|start| start.parse::<u32>().ok()).unwrap_or(1);
                self.lists.push((tag.name == "ol").then_some(start.into()));
            }
            Element::ListItem | Element::TableCell if tag.is_closing => {}
            Element::ListItem => {
                self.pending_separator = "\n";
                self.pending_item_marker = match self.lists.last_mut() {
                    Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
                    _ => "• ".to_owned(),
                };
            }
            Element::TableCell if self.pending_separator.is_empty() => self.pending_separator = " · ",
            Element::TableCell => {}
        }
    }

    fn update_style_depth(&mut self, index: usize, tag: &Tag) {
        let depth = &mut self.style_depths[index];
        *depth = if tag.is_closing { depth.saturating_sub(1) } else { *depth + 1 };
    }

    fn push_text(&mut self, text: &str) {
        let mut text = text.replace(is_style_marker, "");
        if self.is_superscript {
            text = text.chars().map(raise_digit).collect();
        }
        let mut text = text.as_str();
        if !self.pending_separator.is_empty() {
            text = text.trim_start();
            if text.is_empty() {
                return;
            }
            self.flush_separator();
        }
        let [is_bold, is_italic, is_underlined, is_struck] = self.style_depths.map(|depth| depth > 0);
        self.output.push(text, TextStyle { is_bold, is_italic, is_underlined, is_struck });
    }

    fn flush_separator(&mut self) {
        while let Some(last_run) = self.output.runs.last_mut() {
            last_run.text.truncate(last_run.text.trim_end().len());
            if !last_run.text.is_empty() {
                self.output.push(self.pending_separator, TextStyle::default());
                break;
            }
            self.output.runs.pop();
        }
        self.pending_separator = "";
        self.output.push(&std::mem::take(&mut self.pending_item_marker), TextStyle::default());
    }
}

/// Keeps `10<sup>2</sup>` from reading as 102.
fn raise_digit(character: char) -> char {
    character.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or(character)
}
