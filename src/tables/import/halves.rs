//! Undoes page layout: tables that stand side by side, and one table that is split in two.

use super::block::Block;
use super::header::is_roll_heading;
use super::ranges::{RangeColumn, is_sequence};
use crate::spreadsheet::Row;
use crate::tables::Range;
use crate::text::HeadingVocabulary;
use crate::wording::alike;

/// Returns one block if the column groups are parts of one table, and a block for each if they are separate tables.
/// `remarks` are the rows above the header.
pub fn split_side_by_side(mut block: Block, remarks: &[Row], vocabulary: &HeadingVocabulary) -> Vec<Block> {
    let starts = find_group_starts(&block, vocabulary);
    let ends = starts.iter().skip(1).copied().chain([block.count_columns()]);
    let groups: Vec<std::ops::Range<usize>> = starts.iter().zip(ends).map(|(start, end)| *start..end).collect();
    if groups.len() > 1 {
        let mut parts: Vec<Block> = groups.iter().map(|columns| block.slice_columns(columns.clone())).collect();
        if let Some(rows) = merge_parts(&parts) {
            block = Block { rows, ..parts.swap_remove(0) };
        } else if starts.iter().all(|start| is_roll_heading(block.get_heading(*start), vocabulary)) {
            for (index, (part, columns)) in parts.iter_mut().zip(groups).enumerate() {
                let own_remarks = Block { rows: remarks.to_vec(), ..Block::default() }.slice_columns(columns);
                if index > 0 {
                    part.aliases.clear();
                    part.notes.clear();
                    part.title = None;
                    part.fallback_title = None;
                }
                add_remarks(part, &own_remarks.rows);
            }
            return parts;
        }
    }
    add_remarks(&mut block, remarks);
    vec![block]
}

fn add_remarks(block: &mut Block, remarks: &[Row]) {
    for remark in remarks {
        match (&block.title, remark.count_filled_cells()) {
            (None, 1) => block.title = Some(remark.join_cells()),
            _ => block.notes.push(remark.join_cells()),
        }
    }
}

/// A group is a range column and the result columns after it.
fn find_group_starts(block: &Block, vocabulary: &HeadingVocabulary) -> Vec<usize> {
    if block.first_column.is_some() {
        return Vec::new();
    }
    let column_count = block.count_columns();
    let is_start = |column: usize| {
        let heading = block.get_heading(column);
        (alike(heading, block.get_heading(0)) || is_roll_heading(heading, vocabulary))
            && is_sequence(&RangeColumn::parse(block, column).list_ranges(), 1)
    };
    if column_count < 4 || !is_start(0) {
        return Vec::new();
    }
    let mut starts = vec![0];
    for column in 2..column_count - 1 {
        let has_results = |columns: std::ops::Range<usize>| {
            columns.into_iter().any(|column| block.has_cells(column) && !is_start(column))
        };
        if is_start(column) && has_results(starts[starts.len() - 1] + 1..column) && has_results(column + 1..column + 2)
        {
            starts.push(column);
        }
    }
    starts
}

/// Returns the rows in order if the parts have the same headings and their ranges form one sequence.
fn merge_parts(parts: &[Block]) -> Option<Vec<Row>> {
    let has_same_columns =
        |part: &Block| have_same_headings(part, &parts[0]) && part.hidden_columns == parts[0].hidden_columns;
    if !parts.iter().all(has_same_columns) {
        return None;
    }
    let mut numbered_rows: Vec<(Option<Range>, Row)> = Vec::new();
    for part in parts {
        // A row without a range continues the one above, and must stay with it.
        let mut last_range = None;
        for (cell, row) in RangeColumn::parse(part, 0).cells.iter().zip(&part.rows) {
            last_range = cell.get_range().or(last_range);
            numbered_rows.push((last_range, row.clone()));
        }
    }
    let get_first_range = |part: &Block| RangeColumn::parse(part, 0).list_ranges().first().map(|range| range.lo);
    let first_ranges: Vec<_> = parts.iter().map(get_first_range).collect();
    numbered_rows.sort_by_key(|(range, _)| range.map(|range| range.lo));
    let mut ranges: Vec<Range> = numbered_rows.iter().filter_map(|(range, _)| *range).collect();
    ranges.dedup();
    let is_one_table = first_ranges.is_sorted_by(|first, second| first < second) && is_sequence(&ranges, 2);
    is_one_table.then(|| numbered_rows.into_iter().map(|(_, row)| row).collect())
}

/// Joins each block to the one before it if it continues that block's rows under the same header.
pub fn join_consecutive_blocks(blocks: Vec<Block>) -> Vec<Block> {
    let mut joined_blocks: Vec<Block> = Vec::new();
    for mut block in blocks {
        match joined_blocks.last_mut() {
            Some(previous) if continues_block(previous, &block) => {
                previous.rows.append(&mut block.rows);
                previous.notes.append(&mut block.notes);
                previous.aliases.append(&mut block.aliases);
                previous.hidden_columns.append(&mut block.hidden_columns);
            }
            _ => joined_blocks.push(block),
        }
    }
    joined_blocks
}

fn continues_block(previous: &Block, next: &Block) -> bool {
    let has_same_title = next.title.as_deref().is_none_or(|title| {
        let title = title.to_lowercase();
        let without_suffix = title.rsplit_once("cont").map_or(&*title, |(start, _)| start);
        previous
            .title
            .as_deref()
            .is_some_and(|previous_title| alike(previous_title, &title) || alike(previous_title, without_suffix))
    });
    let has_same_header = next.headings.is_empty() || have_same_headings(previous, next);
    if !has_same_title || !has_same_header || previous.first_column != next.first_column || next.die.is_some() {
        return false;
    }
    let last_range = previous.rows.iter().rev().find_map(|row| super::ranges::parse_range(row.get_cell(0)));
    let first_range = next.rows.first().and_then(|row| super::ranges::parse_range(row.get_cell(0)));
    match (last_range, first_range) {
        (Some(last), Some(first)) => last.range.precedes(first.range),
        (None, None) => {
            next.headings.len() > 1 && previous.aliases.is_empty() && next.fallback_title == previous.fallback_title
        }
        _ => false,
    }
}

fn have_same_headings(first: &Block, second: &Block) -> bool {
    (0..first.headings.len().max(second.headings.len()))
        .all(|column| alike(first.get_heading(column), second.get_heading(column)))
}
