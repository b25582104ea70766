//! Finds gaps, overlaps and dead references.

use std::collections::BTreeMap;

use super::reference::{TableReference, list_references};
use super::{Range, Table, Tables};
use crate::problem::Problem;
use crate::spreadsheet::{MAX_CELL_LENGTH, is_too_long};

/// Every total of the die must pick exactly one row, and every row must be within its reach.
pub fn coverage(table: &Table) -> Vec<Problem> {
    let Some(die) = &table.die else { return Vec::new() };
    let Some(odds) = die.odds() else {
        return vec![table.blame(Problem::new(format!("`{die}` has too many totals to check the rows against")))];
    };
    let totals: Vec<i64> = odds.iter().map(|(total, _)| total).collect();
    let (mut problems, mut owners) = (Vec::new(), vec![None; totals.len()]);
    for row in &table.rows {
        let Some(range) = row.roll else { continue };
        let reached = totals.partition_point(|total| range.lo > Some(*total))
            ..totals.partition_point(|total| range.hi.is_none_or(|hi| *total <= hi));
        // An open-ended row is there for modified rolls.
        if reached.is_empty() && range.lo.and(range.hi).is_some() {
            problems.push(table.blame_row(row, Problem::new(format!("{die} cannot roll {range}"))));
        }
        let mut shared: BTreeMap<usize, Vec<i64>> = BTreeMap::new();
        for at in reached {
            owners[at].replace(row.number).inspect(|earlier| shared.entry(*earlier).or_default().push(totals[at]));
        }
        let overlaps = shared.iter().map(|(earlier, totals)| {
            format!("{} also covers {}", table.row_unit.format_position(*earlier), runs(totals))
        });
        problems.extend(overlaps.map(|overlap| table.blame_row(row, Problem::new(overlap))));
    }
    // An exploding die has no highest total, so its table ends at the last row.
    if die.ways().is_infinite() {
        while owners.pop_if(|owner| owner.is_none()).is_some() {}
    }
    let gaps: Vec<i64> =
        totals.iter().zip(&owners).filter(|(_, owner)| owner.is_none()).map(|(total, _)| *total).collect();
    problems.extend(gaps.chunk_by(|a, b| a + 1 == *b).map(|gap| {
        let problem = Problem::new(format!("no row covers {} on {die}", runs(gap)));
        let before = table
            .rows
            .iter()
            .filter(|row| row.roll.is_some_and(|range| range.lo < Some(gap[0])))
            .max_by_key(|row| row.roll.map(|it| it.lo));
        match before {
            Some(row) => table.blame(problem.at(format!("after {}", table.row_unit.format_position(row.number)))),
            None => table.blame(problem),
        }
    }));
    problems
}

fn runs(totals: &[i64]) -> String {
    let runs = totals.chunk_by(|a, b| a + 1 == *b).map(|run| Range::between(run[0], run[run.len() - 1]).to_string());
    runs.collect::<Vec<_>>().join(", ")
}

/// A table needs rows, and its columns must show something.
pub fn form(table: &Table) -> Vec<Problem> {
    let fields = table.columns.iter().flat_map(|column| column.fields());
    let absent = fields.filter(|field| table.rows.iter().all(|row| row.field(field, false).is_none()));
    let unknown =
        table.brief.iter().flatten().filter(|heading| table.columns.iter().all(|column| column.heading != **heading));
    let columns = table.shown_columns();
    let long = table.rows.iter().filter(|row| columns.iter().any(|column| is_too_long(&column.cell(row))));
    let faults = (table.rows.is_empty().then(|| "it has no rows".to_owned()).into_iter())
        .chain(absent.map(|field| format!("a column shows `{field}`, which no row has")))
        .chain(long.map(|row| {
            format!(
                "{} is past the limit of {MAX_CELL_LENGTH} characters in a cell",
                table.row_unit.format_position(row.number)
            )
        }))
        .chain(unknown.map(|heading| format!("`brief` names `{heading}`, which is no column")));
    faults.map(|fault| table.blame(Problem::new(fault))).collect()
}

pub fn dead_references(tables: &Tables, table: &Table) -> Vec<Problem> {
    let check = |reference: &TableReference| tables.check_reference(reference).err();
    let in_note = table.note.iter().flat_map(|note| list_references(note));
    let mut problems: Vec<Problem> = in_note.filter_map(|reference| Some(table.blame(check(&reference)?))).collect();
    for (row, references) in table.list_calls() {
        problems.extend(references.iter().filter_map(check).map(|problem| table.blame_row(row, problem)));
    }
    problems
}
