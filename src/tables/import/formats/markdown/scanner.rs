//! Splits a Markdown file into headings, paragraphs, tables and lists, each with its line numbers.
//!
//! A CommonMark parser is not used for the blocks. It drops the cells past a table's header, reads a block id as a
//! row, discards a list's own numbers, and rejects Homebrewery's spanning cells.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::cell::convert_cell;
use super::{html_table, list, pipe_table};
use crate::tables::import::block::Block;
use crate::text::{convert_to_plain_text, split_front_matter};

/// Horizontal rules, and Homebrewery's page breaks, spacers and block delimiters.
static LAYOUT_LINE_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let homebrewery = r"\\(?:page|column)\S*|:+|\{\{\S*|\}\}|\{\{pageNumber.*\}\}";
    Regex::new(&format!(r"^(?:(?:[-*_] *){{3,}}|{homebrewery}|</?(?:div|center|br)\b[^>]*>|\[![\w-]+\][-+]?)$"))
        .expect("valid pattern")
});

/// An ATX heading, or the title of an Obsidian callout.
static HEADING_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:(#{1,6})|\[![\w-]+\][-+]?) +(.*?)(?: +#+| *\{#[^}]*\})?$").expect("valid pattern")
});

static BLOCK_ID_PATTERN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"^\^([\w-]+)$").expect("valid pattern"));

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub indent: usize,
    /// Trimmed, and without the marks of a block quote.
    pub text: &'a str,
}

pub struct Element {
    pub kind: ElementKind,
    pub lines: RangeInclusive<usize>,
    /// Its Obsidian block id.
    pub label: Option<String>,
}

pub enum ElementKind {
    Heading {
        level: usize,
        text: String,
    },
    Paragraph(String),
    Table(Box<Block>),
    List {
        block: Box<Block>,
        is_numbered: bool,
    },
    /// Code, a comment or an image.
    Other,
}

impl Line<'_> {
    /// True if the line ends a paragraph, a table or a list item that it follows directly.
    pub fn is_boundary(&self) -> bool {
        self.text.is_empty()
            || [&LAYOUT_LINE_PATTERN, &HEADING_PATTERN, &BLOCK_ID_PATTERN]
                .iter()
                .any(|pattern| pattern.is_match(self.text))
            || find_closing_delimiter(self.text).is_some()
            || self.text.starts_with("<table")
    }
}

/// `stem` is the file's name, to which a link without a note name refers.
pub fn scan_elements(text: &str, stem: &str) -> Vec<Element> {
    let front_matter_line_count = text[..split_front_matter(text).1].lines().count();
    let lines: Vec<Line> = ((1..).zip(text.lines()).skip(front_matter_line_count))
        .map(|(number, source)| (number, strip_quote_marks(source)))
        .map(|(number, source)| Line { number, indent: source.len() - source.trim_start().len(), text: source.trim() })
        .collect();
    let mut elements: Vec<Element> = Vec::new();
    let mut remaining_lines = &lines[..];
    while let Some(line) = remaining_lines.first() {
        let mut line_count = 1;
        if let Some(block_id) = BLOCK_ID_PATTERN.captures(line.text) {
            elements.last_mut().into_iter().for_each(|element| element.label = Some(block_id[1].to_owned()));
        } else if !line.text.is_empty() && !LAYOUT_LINE_PATTERN.is_match(line.text) {
            let kind;
            (kind, line_count) = read_element(remaining_lines, stem);
            elements.push(Element { kind, lines: line.number..=remaining_lines[line_count - 1].number, label: None });
        }
        remaining_lines = &remaining_lines[line_count..];
    }
    elements
}

fn strip_quote_marks(mut line: &str) -> &str {
    while let Some(rest) = line.trim_start().strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// Returns the delimiter that ends the code block, comment or style sheet that `line` opens.
fn find_closing_delimiter(line: &str) -> Option<&'static str> {
    let delimiters = [("```", "```"), ("~~~", "~~~"), ("%%", "%%"), ("<!--", "-->"), ("<style", "</style>")];
    delimiters.into_iter().find(|(opening, _)| line.starts_with(opening)).map(|(_, closing)| closing)
}

/// Returns the element at the start of `lines`, and the number of lines that it takes.
fn read_element(lines: &[Line], stem: &str) -> (ElementKind, usize) {
    let first_line = lines[0].text;
    let to_heading =
        |level, text| ElementKind::Heading { level, text: convert_to_plain_text(&convert_cell(text, stem)).into() };
    let count_lines_through = |delimiter: &str| {
        let is_closed_at_once = first_line[2..].trim_start_matches(['`', '~']).contains(delimiter);
        let closing_index = lines[1..].iter().position(|line| line.text.contains(delimiter));
        if is_closed_at_once { 1 } else { closing_index.map_or(lines.len(), |index| index + 2) }
    };
    if let Some(captures) = HEADING_PATTERN.captures(first_line) {
        let level = captures.get(1).map_or(6, |marks| marks.len());
        return (to_heading(level, captures.get(2).map_or("", |text| text.as_str())), 1);
    }
    if let Some(delimiter) = find_closing_delimiter(first_line) {
        return (ElementKind::Other, count_lines_through(delimiter));
    }
    if first_line.starts_with("<table") {
        let line_count = count_lines_through("</table>");
        return (ElementKind::Table(html_table::read_table(&lines[..line_count]).into()), line_count);
    }
    if let Some((block, line_count)) = pipe_table::read_table(lines, stem) {
        return (ElementKind::Table(block.into()), line_count);
    }
    if let Some(list) = list::read_list(lines, stem) {
        return list;
    }
    let underline = lines.get(1).map_or("", |line| line.text);
    if let Some(index) =
        ['=', '-'].iter().position(|mark| underline.len() > 1 && underline.chars().all(|character| character == *mark))
    {
        return (to_heading(index + 1, first_line), 2);
    }
    let starts_element = |index: &usize| {
        lines[*index].is_boundary()
            || pipe_table::count_header_rows(&lines[*index..]).is_some()
            || list::is_item(lines[*index].text)
    };
    let line_count = (1..lines.len()).find(starts_element).unwrap_or(lines.len());
    let text = Vec::from_iter(lines[..line_count].iter().map(|line| line.text)).join(" ");
    let is_image = text.starts_with("![") && text.ends_with([')', ']', '}']);
    (if is_image { ElementKind::Other } else { ElementKind::Paragraph(convert_cell(&text, stem)) }, line_count)
}
