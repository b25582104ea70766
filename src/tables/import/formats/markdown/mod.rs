//! Reads the tables and lists of a Markdown file, as Obsidian, Homebrewery and SRD sites write them.

mod cell;
mod html_table;
mod list;
mod pipe_table;
mod scanner;

use std::ops::RangeInclusive;

pub use self::pipe_table::has_markdown_table;
use self::scanner::{Element, ElementKind, scan_elements};
use crate::problem::Problem;
use crate::tables::import::FileContext;
use crate::tables::import::block::Block;
use crate::tables::title_of;
use crate::text::convert_to_plain_text;
use crate::wording::alike;

/// The prose of a section becomes its tables' notes if it has at most this many characters.
const MAX_NOTE_LENGTH: usize = 400;

pub fn read_markdown(text: &str, context: &mut FileContext) -> Vec<Block> {
    let mut elements = scan_elements(text, context.stem);
    // Beside real tables, a list with bullets is more likely a list of remarks, unless it has a block id.
    let has_tables = elements.iter().any(|element| matches!(element.kind, ElementKind::Table(_)));
    for element in &mut elements {
        if let ElementKind::List { block, is_numbered } = &mut element.kind {
            element.kind = match *is_numbered || !has_tables || element.label.is_some() {
                true => ElementKind::Table(std::mem::take(block)),
                false => ElementKind::Paragraph(
                    Vec::from_iter(block.rows.iter().map(|row| format!("• {}", row.join_cells()))).join(" "),
                ),
            };
        }
    }
    let mut assembler = Assembler { stem: context.stem, ..Assembler::default() };
    for section in elements.chunk_by_mut(|_, next| !matches!(next.kind, ElementKind::Heading { .. })) {
        assembler.add_section(section);
    }
    assembler.qualify_repeated_titles();
    if !assembler.blocks.is_empty() {
        context.warnings.extend(report_unread_lines(assembler.unread_lines));
    }
    assembler.blocks
}

#[derive(Default)]
struct Assembler<'a> {
    stem: &'a str,
    blocks: Vec<Block>,
    /// The enclosing headings of the current section: their levels, texts and line numbers.
    heading_path: Vec<(usize, String, usize)>,
    /// For each block, the heading above its own.
    parent_headings: Vec<Option<(String, usize)>>,
    unread_lines: Vec<RangeInclusive<usize>>,
}

impl Assembler<'_> {
    /// `section` is a heading and the elements up to the next one.
    fn add_section(&mut self, section: &mut [Element]) {
        let first_block_index = self.blocks.len();
        let measure_prose =
            |element: &Element| if let ElementKind::Paragraph(text) = &element.kind { text.chars().count() } else { 0 };
        let has_table = section.iter().any(|element| matches!(element.kind, ElementKind::Table(_)));
        let has_notes = has_table && section.iter().map(measure_prose).sum::<usize>() <= MAX_NOTE_LENGTH;
        let mut heading = None;
        let mut caption = None;
        let mut leading_notes = Vec::new();
        for index in 0..section.len() {
            let precedes_table = section.get(index + 1).is_some_and(|next| matches!(next.kind, ElementKind::Table(_)));
            let Element { kind, lines, label } = &mut section[index];
            match kind {
                ElementKind::Heading { level, text } => {
                    self.heading_path.retain(|(outer_level, ..)| outer_level < level);
                    self.heading_path.push((*level, text.clone(), *lines.start()));
                    heading = Some((text.clone(), lines.clone()));
                }
                ElementKind::Paragraph(text) if precedes_table && parse_caption(text).is_some() => {
                    caption = parse_caption(text)
                }
                ElementKind::Paragraph(text) if has_notes => match self.blocks[first_block_index..].last_mut() {
                    Some(block) if !(precedes_table && text.ends_with(':')) => block.notes.push(text.clone()),
                    _ => leading_notes.push(text.clone()),
                },
                ElementKind::Table(block) => {
                    let mut block = std::mem::take(&mut **block);
                    block.title = block.title.or(caption.take());
                    // The section's heading is the title of its first table, or another name for one with a caption.
                    match (&block.title, heading.take()) {
                        (None, Some((text, _))) => block.title = Some(text),
                        (Some(title), Some((text, lines))) if !alike(title, &text) => {
                            block.aliases.push(text);
                            self.unread_lines.push(lines);
                        }
                        _ => {}
                    }
                    if let Some(label) = label.take() {
                        block.fallback_title = Some(title_of(&label));
                        block.aliases.extend([format!("{}^{label}", self.stem), label]);
                    }
                    block.notes.splice(0..0, leading_notes.drain(..));
                    let parent = self.heading_path.iter().rev().nth(1);
                    self.parent_headings.push(parent.map(|(_, text, line_number)| (text.clone(), *line_number)));
                    self.blocks.push(block);
                }
                _ => self.unread_lines.push(lines.clone()),
            }
        }
        // A heading that repeats the file's name tells nothing more.
        self.unread_lines.extend(heading.filter(|(text, _)| !alike(text, self.stem)).map(|(_, lines)| lines));
    }

    /// `Day` under `Forest` and `Day` under `Marsh` become `Forest: Day` and `Marsh: Day`.
    fn qualify_repeated_titles(&mut self) {
        let mut parents_by_title = std::collections::BTreeMap::<String, std::collections::BTreeSet<_>>::new();
        for (block, parent) in self.blocks.iter().zip(&self.parent_headings) {
            parents_by_title.entry(block.title.clone().unwrap_or_default()).or_default().insert(parent);
        }
        let mut used_line_numbers = std::collections::BTreeSet::new();
        for (block, parent) in self.blocks.iter_mut().zip(&self.parent_headings) {
            if let (Some(title), Some((parent, line_number))) = (&mut block.title, parent)
                && parents_by_title[title].len() > 1
            {
                *title = format!("{parent}: {title}");
                used_line_numbers.insert(*line_number);
            }
        }
        self.unread_lines.retain(|lines| !used_line_numbers.contains(lines.start()));
    }
}

/// A caption is a short paragraph that is all bold, or that starts with `Table:`.
fn parse_caption(paragraph: &str) -> Option<String> {
    const MAX_CAPTION_LENGTH: usize = 80;
    let text = convert_to_plain_text(paragraph);
    let is_bold = paragraph.starts_with("<b>") && paragraph.ends_with("</b>") && paragraph.matches("<b>").count() == 1;
    let labeled_text = ["Table:", "Table-", "Table –"].iter().find_map(|label| text.strip_prefix(label));
    labeled_text
        .or(is_bold.then_some(&text))
        .filter(|text| text.chars().count() <= MAX_CAPTION_LENGTH)
        .map(|text| text.trim().to_owned())
}

fn report_unread_lines(mut line_ranges: Vec<RangeInclusive<usize>>) -> Option<Problem> {
    line_ranges.sort_by_key(|lines| *lines.start());
    let mut merged_ranges: Vec<(usize, usize)> = Vec::new();
    for lines in line_ranges {
        match merged_ranges.last_mut() {
            // No table fits in the one line between two such ranges.
            Some((_, end)) if *lines.start() <= *end + 2 => *end = *lines.end(),
            _ => merged_ranges.push(lines.into_inner()),
        }
    }
    let is_one_line = matches!(merged_ranges[..], [(start, end)] if start == end);
    let format_range =
        |(start, end): &(usize, usize)| if start == end { start.to_string() } else { format!("{start}–{end}") };
    let position = format!(
        "{} {}",
        if is_one_line { "line" } else { "lines" },
        Vec::from_iter(merged_ranges.iter().map(format_range)).join(", ")
    );
    (!merged_ranges.is_empty())
        .then(|| Problem::new("this text is not part of a table, and is not printed").at(position))
}
