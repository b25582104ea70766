//! Reads lists in plain text: typed with an entry on each line, or pasted from a PDF with wrapped lines.

use std::sync::LazyLock;

use regex::Regex;

use crate::spreadsheet::Row;
use crate::tables::import::block::{Block, FirstColumn, HeaderPosition};
use crate::tables::import::ranges::{is_sequence, parse_range};
use crate::tables::import::{FileContext, die};
use crate::tables::{Range, RowUnit};
use crate::text::HeadingKind;
use crate::wording::alike;

/// A range, the punctuation after it, and the entry. `1.5 miles` and `1,200 coins` do not start with a range.
static NUMBERED_LINE_PATTERN: LazyLock<Regex> = LazyLock::new(|| {
    let range = r"[-−]?\d+(?: ?[-–—] ?\d+| to [-−]?\d+|\+| or (?:more|less|higher|lower))?";
    Regex::new(&format!(r"^({range})(?:([.):,;]|\s+[-–—=])(?:\s+(.*)|(\D.*)|$)|\s+(.*)|$)")).expect("valid pattern")
});

/// A title has at most this many words, unless it is marked as one.
const MAX_TITLE_WORD_COUNT: usize = 8;

struct Line<'a> {
    number: usize,
    text: &'a str,
    follows_gap: bool,
    is_underlined: bool,
    entry: Option<NumberedEntry<'a>>,
}

/// A line that starts with what may be a roll number.
#[derive(Clone, Copy)]
pub struct NumberedEntry<'a> {
    pub range_text: &'a str,
    pub range: Range,
    /// Punctuation follows the number, so it is not a count.
    pub is_marked: bool,
    pub text: &'a str,
}

impl<'a> NumberedEntry<'a> {
    fn is_capitalized(&self) -> bool {
        !self.text.chars().find(|character| character.is_alphabetic()).is_some_and(char::is_lowercase)
    }

    pub fn parse(line: &'a str) -> Option<Self> {
        let captures = NUMBERED_LINE_PATTERN.captures(line)?;
        let range_text = captures.get(1)?.as_str();
        let range = parse_range(range_text)?.range;
        let text = (3..=5).find_map(|group| captures.get(group)).map_or("", |text| text.as_str().trim());
        Some(Self { range_text, range, is_marked: captures.get(2).is_some(), text })
    }
}

pub fn read_plain_text(text: &str, context: &mut FileContext) -> Vec<Block> {
    read_lines((1..).zip(text.lines()), false, context)
}

/// If `may_have_heading`, a first line such as `Result` is a column heading and not an entry.
pub fn read_lines<'a>(
    numbered_lines: impl Iterator<Item = (usize, &'a str)>,
    may_have_heading: bool,
    context: &FileContext,
) -> Vec<Block> {
    let mut lines: Vec<Line> = Vec::new();
    let mut previous_number = None;
    for (number, text) in
        numbered_lines.map(|(number, text)| (number, text.trim())).filter(|(_, text)| !text.is_empty())
    {
        let follows_gap = previous_number.is_none_or(|previous| previous + 1 < number);
        previous_number = Some(number);
        match lines.last_mut() {
            previous if text.len() > 2 && text.chars().all(|character| "=-_".contains(character)) => {
                previous.into_iter().for_each(|line| line.is_underlined |= !follows_gap);
            }
            _ => {
                lines.push(Line { number, text, follows_gap, is_underlined: false, entry: NumberedEntry::parse(text) })
            }
        }
    }
    let is_heading =
        |line: &Line| alike(line.text, context.stem) || context.vocabulary.matches(HeadingKind::Result, line.text);
    let has_heading = may_have_heading && lines.len() > 1 && is_heading(&lines[0]);

    let mut blocks = Vec::new();
    let mut remaining_lines = &lines[usize::from(has_heading)..];
    while !remaining_lines.is_empty() {
        let mut block = Block { header_position: HeaderPosition::ABSENT, row_unit: RowUnit::Line, ..Block::default() };
        remaining_lines = read_preamble(remaining_lines, &mut block, blocks.is_empty());
        let line_count = match is_numbered_list(remaining_lines, &block) {
            true => read_numbered_entries(remaining_lines, &mut block),
            false => read_unnumbered_entries(remaining_lines, &mut block),
        };
        block.line_number = block.rows.first().map(|row| row.number);
        remaining_lines = &remaining_lines[line_count..];
        blocks.push(block);
    }
    if let Some(block) =
        blocks.first_mut().filter(|block| has_heading && block.header_position == HeaderPosition::ABSENT)
    {
        let padding = (block.first_column == Some(FirstColumn::Ranges)).then(String::new);
        block
            .rows
            .insert(0, Row::new(lines[0].number, padding.into_iter().chain([lines[0].text.to_owned()]).collect()));
        block.header_position = HeaderPosition::FIRST_ROW;
    }
    blocks
}

fn strip_bullet(text: &str) -> Option<&str> {
    ["- ", "* ", "• ", "•", "◦ ", "· "].iter().find_map(|bullet| text.strip_prefix(bullet)).map(str::trim)
}

/// True for `d4 Thing` above numbered lines.
fn is_header(lines: &[Line]) -> bool {
    let [line, next_line, ..] = lines else { return false };
    let first_word = line.text.split_whitespace().next().unwrap_or("");
    let is_short = line.text.split_whitespace().count() <= MAX_TITLE_WORD_COUNT;
    let is_die = die::is_die(first_word) && !line.text[first_word.len()..].trim_start().starts_with(char::is_lowercase);
    is_short
        && (is_die || first_word.eq_ignore_ascii_case("roll") && line.text.split_whitespace().count() <= 3)
        && next_line.entry.is_some()
}

fn is_title(lines: &[Line], is_first_line: bool) -> bool {
    let line = &lines[0];
    let is_entry = |line: &Line| line.entry.is_some() || strip_bullet(line.text).is_some();
    let precedes_entries = lines.len() > 2 && lines[1..3].iter().all(is_entry);
    let starts_numbering = lines.get(1).and_then(|next| next.entry).is_some_and(|entry| entry.range.lo <= Some(1))
        && is_numbered_list(&lines[1..], &Block::default());
    // `d6 Weather` is a title, and `2d6 wolves` is an entry.
    let starts_with_die = line.text.starts_with(['d', 'D']) && die::is_die(line.text.split(' ').next().unwrap_or(""));
    let names_die = is_first_line && starts_with_die || line.text.ends_with(')') && die::find_die(line.text).is_some();
    let stands_alone = is_first_line && lines.len() > 2 && lines[1].follows_gap && !lines[2].follows_gap;
    let is_marked = line.text.starts_with("# ") || line.text.starts_with("##") || line.is_underlined;
    is_marked
        || line.follows_gap
            && lines.len() > 1
            && !is_entry(line)
            && (line.text.ends_with(':')
                || precedes_entries
                || starts_numbering
                || is_header(&lines[1..])
                || names_die
                || stands_alone)
}

/// Moves the title, the remarks and the header into `block`, and returns the lines after them.
fn read_preamble<'a>(mut lines: &'a [Line<'a>], block: &mut Block, is_first_block: bool) -> &'a [Line<'a>] {
    let preamble_length =
        find_first_entry(lines, block).unwrap_or_else(|| usize::from(is_title(lines, is_first_block)));
    for _ in 0..preamble_length {
        let line = &lines[0];
        if is_header(lines) {
            let (roll_heading, result_heading) = line.text.split_once(char::is_whitespace).unwrap_or((line.text, ""));
            block.rows.push(Row::new(line.number, vec![roll_heading.into(), result_heading.trim().into()]));
            block.header_position = HeaderPosition::FIRST_ROW;
        } else if block.title.is_none()
            && block.notes.is_empty()
            && (line.text.split_whitespace().count() <= MAX_TITLE_WORD_COUNT || preamble_length == 1)
        {
            block.title = Some(line.text.to_owned());
        } else {
            block.notes.push(line.text.to_owned());
        }
        lines = &lines[1..];
    }
    lines
}

/// Returns the index of the first numbered line, if the lines above it introduce its list and are not a list themselves.
fn find_first_entry(lines: &[Line], block: &Block) -> Option<usize> {
    const MAX_PREAMBLE_LINE_COUNT: usize = 8;
    let index = lines.iter().take(MAX_PREAMBLE_LINE_COUNT).position(|line| line.entry.is_some())?;
    let has_bullets = lines[..index].iter().any(|line| strip_bullet(line.text).is_some());
    let has_later_title = (2..index).any(|start| {
        is_title(&lines[start..], false) && !is_header(&lines[start..]) && !lines[start].text.ends_with('.')
    });
    let has_header = index > 0 && is_header(&lines[index - 1..]);
    (!has_bullets && !has_later_title && (has_header || is_numbered_list(&lines[index..], block))).then_some(index)
}

/// `3 wolves` is an entry. Leading numbers are rolls if they have punctuation, or if they count up as a die does.
fn is_numbered_list(lines: &[Line], block: &Block) -> bool {
    const SAMPLE_LINE_COUNT: usize = 40;
    let Some(first_entry) = lines.first().and_then(|line| line.entry) else { return false };
    let sample = lines.iter().take(SAMPLE_LINE_COUNT);
    let ranges: Vec<Range> = sample
        .filter_map(|line| line.entry)
        .filter(|entry| entry.is_marked == first_entry.is_marked)
        .filter(|entry| entry.is_marked || entry.is_capitalized() || !first_entry.is_capitalized())
        .map(|entry| entry.range)
        .collect();
    let names_die =
        !block.rows.is_empty() || block.title.as_deref().is_some_and(|title| die::find_die(title).is_some());
    let has_span = ranges.iter().any(|range| range.count_totals() != Some(1));
    let starts_as_die =
        first_entry.range.lo <= Some(1) || has_span || die::spans_standard_die(&ranges) && ranges.len() > 4;
    let counts_up = ranges.windows(2).filter(|pair| pair[0].precedes(pair[1])).count() * 2 >= ranges.len().max(2) - 1;
    !block.rows.is_empty()
        || first_entry.is_marked && (ranges.len() > 1 || lines.len() == 1)
        || (names_die || starts_as_die) && counts_up && is_sequence(&ranges, 2)
}

/// Returns the number of lines that belong to the list.
fn read_unnumbered_entries(lines: &[Line], block: &mut Block) -> usize {
    block.first_column = Some(FirstColumn::Results);
    let has_bullets = lines.first().is_some_and(|line| strip_bullet(line.text).is_some());
    for (index, line) in lines.iter().enumerate() {
        if index > 0 && is_title(&lines[index..], false) {
            return index;
        }
        match (strip_bullet(line.text), block.rows.last_mut()) {
            (None, Some(row)) if has_bullets && !line.follows_gap => append_wrapped_line(&mut row.cells[0], line.text),
            (entry, _) => block.rows.push(Row::new(line.number, vec![entry.unwrap_or(line.text).to_owned()])),
        }
    }
    lines.len()
}

/// Returns the number of lines that belong to the list.
fn read_numbered_entries(lines: &[Line], block: &mut Block) -> usize {
    block.first_column = Some(FirstColumn::Ranges);
    let Some(first_entry) = lines[0].entry else { return 0 };
    let mut previous_range = first_entry.range;
    let mut is_in_note = false;
    block.rows.push(Row::new(lines[0].number, vec![first_entry.range_text.into(), first_entry.text.into()]));
    for (index, line) in lines.iter().enumerate().skip(1) {
        let has_text = block.rows.last().is_some_and(|row| !row.get_cell(1).is_empty());
        let entry =
            line.entry.filter(|entry| starts_entry(entry, &lines[index + 1..], previous_range, &first_entry, has_text));
        let is_margin_text = is_page_margin_text(line, &lines[0]);
        let list_continues = lines[index..]
            .iter()
            .take(4)
            .filter_map(|line| line.entry)
            .any(|entry| previous_range.precedes(entry.range));
        if let Some(entry) = entry {
            if line.follows_gap
                && restarts_numbering(&entry, previous_range)
                && is_numbered_list(&lines[index..], &Block::default())
            {
                return index;
            }
            block.rows.push(Row::new(line.number, vec![entry.range_text.into(), entry.text.into()]));
            previous_range = entry.range;
            is_in_note = false;
        } else if has_text && !(is_margin_text && list_continues) && starts_next_list(&lines[index..], previous_range) {
            return index;
        } else if has_text && is_margin_text {
            block.skipped_rows.push(Row::new(line.number, vec![line.text.to_owned()]));
        } else if is_in_note || has_text && line.follows_gap && !line.text.starts_with(char::is_lowercase) {
            block.notes.push(line.text.to_owned());
            is_in_note = true;
        } else if let Some(row) = block.rows.last_mut() {
            append_wrapped_line(&mut row.cells[1], line.text);
        }
    }
    lines.len()
}

/// Tells a roll number, even a mistyped one, from a wrapped line that happens to start with a number.
fn starts_entry(
    entry: &NumberedEntry,
    lines_below: &[Line],
    previous_range: Range,
    first_entry: &NumberedEntry,
    previous_has_text: bool,
) -> bool {
    let is_expected = |entry: &NumberedEntry| previous_range.precedes(entry.range);
    let next_entry = lines_below.iter().take(MAX_TITLE_WORD_COUNT).find_map(|line| line.entry);
    if first_entry.is_marked {
        return entry.is_marked && (is_expected(entry) || !entry.text.is_empty())
            || is_expected(entry) && !next_entry.is_some_and(|next| is_expected(&next)) && entry.is_capitalized();
    }
    let looks_like_entry = entry.is_capitalized() == first_entry.is_capitalized()
        && !entry.is_marked
        && entry.text.is_empty() == first_entry.text.is_empty();
    match next_entry {
        _ if !previous_has_text && !is_expected(entry) => false,
        _ if is_expected(entry) => looks_like_entry || !next_entry.is_some_and(|next| is_expected(&next)),
        Some(next) if is_expected(&next) => {
            looks_like_entry && first_entry.is_capitalized() && entry.range.lo <= previous_range.hi
        }
        Some(next) => looks_like_entry || entry.range.precedes(next.range),
        None => looks_like_entry,
    }
}

/// True for a page number, or for a running head in capitals.
fn is_page_margin_text(line: &Line, first_line: &Line) -> bool {
    let has_lower_case = |line: &Line| line.text.contains(char::is_lowercase);
    let is_running_head = line.text.chars().filter(|character| character.is_uppercase()).count() > 7
        && !has_lower_case(line)
        && has_lower_case(first_line);
    is_running_head || line.text.parse::<u16>().is_ok()
}

/// True if `entry` goes back to a number at which a die starts. A `0` after `9` is a d10's highest face.
fn restarts_numbering(entry: &NumberedEntry, previous_range: Range) -> bool {
    entry.range.lo <= Some(3) && entry.range.lo <= previous_range.lo && entry.range_text != "0"
}

/// True at the title or header of another list, or at a header that is repeated after a page break.
fn starts_next_list(lines: &[Line], previous_range: Range) -> bool {
    let line = &lines[0];
    let looks_like_title = !line.text.starts_with(char::is_lowercase)
        && !line.text.ends_with(['.', ','])
        && line.text.split_whitespace().count() <= MAX_TITLE_WORD_COUNT;
    let next_entry = lines.get(1).and_then(|line| line.entry);
    let restarts = next_entry.is_some_and(|entry| restarts_numbering(&entry, previous_range))
        && is_numbered_list(&lines[1..], &Block::default());
    let is_followed_by_own_entry = next_entry.is_some_and(|entry| previous_range.precedes(entry.range));
    is_header(lines)
        || looks_like_title && (restarts || is_header(&lines[1..]))
        || !is_followed_by_own_entry && is_title(lines, false)
}

/// A hyphen at the end of a line is kept, since it may be part of the word.
fn append_wrapped_line(cell: &mut String, line: &str) {
    let ends_in_hyphen = cell.strip_suffix('-').is_some_and(|start| start.ends_with(char::is_alphabetic));
    if cell.ends_with('\u{ad}') {
        cell.pop();
    } else if !cell.is_empty() && !ends_in_hyphen {
        cell.push(' ');
    }
    cell.push_str(line);
}
