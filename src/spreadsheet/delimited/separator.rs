//! Detects the separator of a CSV file. General sniffers go by even row widths, and are misled by a title or by prose
//! that has a comma in every row.

use std::cmp::Reverse;

use super::split_at_closing_quote;
use crate::problem::Problem;

const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];
const SAMPLE_LINE_COUNT: usize = 200;

/// The evidence for a separator. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// The most consecutive lines that contain it. Only the true separator is in the header too.
    longest_run: usize,
    /// Prose has no tabs or pipes.
    is_rare_in_prose: bool,
    /// In prose a space follows a comma or semicolon, and in a number a digit does.
    lines_with_bare_separator: usize,
    /// A quote may start only a cell.
    lines_with_adjacent_quote: usize,
    distinct_width_count: Reverse<usize>,
}

/// Returns `None` for a list with one column.
pub fn detect_separator(text: &str) -> Result<Option<char>, Problem> {
    let lines = sample_lines(text);
    let mut candidates = SEPARATORS.map(|separator| (score_separator(&lines, separator), separator));
    candidates.sort_by(|first, second| second.0.cmp(&first.0));
    let [(best_score, separator), (second_score, second_separator), ..] = &candidates;
    let line_count = lines.iter().filter(|line| line.contains(*separator)).count();
    let is_prose = best_score.lines_with_bare_separator == 0 && !best_score.is_rare_in_prose;
    if line_count == 0 || (is_prose && line_count * 2 < lines.len()) {
        return Ok(None);
    }
    if best_score == second_score {
        return Err(Problem::new(format!(
            "the separator is ambiguous: `{separator}` and `{second_separator}` fit equally"
        ))
        .hint(format!("add a first line `sep={separator}` or `sep={second_separator}`")));
    }
    Ok(Some(*separator))
}

/// Counts the occurrences of `separator` that are neither punctuation in prose nor part of a number.
pub fn count_bare_separators(text: &str, separator: char) -> usize {
    let is_digit = |character: char| character.is_ascii_digit();
    let is_bare = |index: usize| {
        let after = &text[index + 1..];
        let is_in_number = separator == ',' && text[..index].ends_with(is_digit) && after.starts_with(is_digit);
        separator == '\t' || !(after.starts_with(' ') || is_in_number)
    };
    text.match_indices(separator).filter(|(index, _)| is_bare(*index)).count()
}

fn score_separator(lines: &[String], separator: char) -> Score {
    let runs = lines.split(|line| !line.contains(separator));
    let run = runs.max_by_key(|run| run.len()).unwrap_or_default();
    let count_lines = |test: &dyn Fn(&str) -> bool| run.iter().filter(|line| test(line)).count();
    let widths: std::collections::BTreeSet<usize> = run.iter().map(|line| line.matches(separator).count()).collect();
    Score {
        longest_run: run.len(),
        is_rare_in_prose: !run.is_empty() && ['|', '\t'].contains(&separator),
        lines_with_bare_separator: count_lines(&|line| count_bare_separators(line, separator) > 0),
        lines_with_adjacent_quote: count_lines(&|line| line.split(separator).any(|cell| cell.trim() == "\"")),
        distinct_width_count: Reverse(widths.len()),
    }
}

/// The first non-empty lines of `text`, with each quoted cell replaced by one quote.
fn sample_lines(mut text: &str) -> Vec<String> {
    let is_boundary = |character: char| character == '\n' || SEPARATORS.contains(&character);
    let mut lines = Vec::new();
    let mut line = String::new();
    while !text.is_empty() && lines.len() < SAMPLE_LINE_COUNT {
        let quoted = text.trim_start_matches(' ').strip_prefix('"').and_then(split_at_closing_quote);
        if let Some((_, after)) = quoted.filter(|(_, after)| after.is_empty() || after.starts_with(is_boundary)) {
            line.push('"');
            text = after;
        }
        let end = text.find(is_boundary).map_or(text.len(), |index| index + 1);
        line.push_str(&text[..end]);
        text = &text[end..];
        if line.ends_with('\n') || text.is_empty() {
            lines.extend(Some(std::mem::take(&mut line)).filter(|line| !line.trim_matches([' ', '\n']).is_empty()));
        }
    }
    lines
}
