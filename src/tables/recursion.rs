//! Checks that rolling a table ends, and stays within the limits on nested rolls.

use std::collections::BTreeSet;

use super::{Table, Tables};
use crate::problem::Problem;

pub(super) const MAX_CALL_DEPTH: usize = 20;
/// How many rolls one roll may lead to.
pub(super) const MAX_ROLL_COUNT: usize = 1_000;

/// For each table, for each of its rows, the indices of the tables that the row calls.
type CallGraph = Vec<Vec<Vec<usize>>>;

/// A table may call itself if some row ends the recursion. Such a table is held to the limits as it is rolled.
pub fn check_calls(tables: &Tables) -> Vec<Problem> {
    let get_index = |table: &Table| tables.by_id.get_index_of(&table.id);
    let list_callees = |table: &Table| {
        let rows = table.list_calls().map(|(_, references)| {
            references.iter().filter_map(|reference| get_index(tables.find_target(reference).ok()?)).collect()
        });
        rows.collect()
    };
    let graph: CallGraph = tables.iter().map(list_callees).collect();
    let mut problems = report_cycles(tables, &graph, &sort_by_dependency(&graph, |_| 1));

    // `then` replaces a row with another table's, which a game's rules read in full.
    let list_replacements = |table: &Table| {
        table
            .rows
            .iter()
            .map(|row| row.then.iter().filter_map(|name| get_index(tables.get(name).ok()?)).collect())
            .collect()
    };
    if problems.is_empty() {
        let replacements: CallGraph = tables.iter().map(list_replacements).collect();
        problems = report_cycles(tables, &replacements, &sort_by_dependency(&replacements, |row_count| row_count));
    }
    problems.extend(check_limits(tables, &graph));
    problems
}

/// Returns the tables that resolve, callees first. A row resolves when all of its callees have, and a table when
/// `count_required_rows(row_count)` of its rows have.
fn sort_by_dependency(graph: &CallGraph, count_required_rows: impl Fn(usize) -> usize) -> Vec<usize> {
    let mut callers: Vec<Vec<(usize, usize)>> = vec![Vec::new(); graph.len()];
    let mut pending_calls: Vec<Vec<usize>> = graph.iter().map(|rows| rows.iter().map(Vec::len).collect()).collect();
    let mut pending_rows = Vec::new();
    for (table_index, rows) in graph.iter().enumerate() {
        for (row_index, callees) in rows.iter().enumerate() {
            for callee in callees {
                callers[*callee].push((table_index, row_index));
            }
        }
        let resolved_row_count = rows.iter().filter(|callees| callees.is_empty()).count();
        pending_rows.push(count_required_rows(rows.len()).min(rows.len()).saturating_sub(resolved_row_count));
    }
    let mut order: Vec<usize> = (0..graph.len()).filter(|index| pending_rows[*index] == 0).collect();
    let mut next_index = 0;
    while let Some(&resolved) = order.get(next_index) {
        for &(table_index, row_index) in &callers[resolved] {
            pending_calls[table_index][row_index] -= 1;
            if pending_calls[table_index][row_index] == 0 && pending_rows[table_index] > 0 {
                pending_rows[table_index] -= 1;
                order.extend((pending_rows[table_index] == 0).then_some(table_index));
            }
        }
        next_index += 1;
    }
    order
}

/// Reports one cycle for each group of tables that are not among the `resolved_tables`.
fn report_cycles(tables: &Tables, graph: &CallGraph, resolved_tables: &[usize]) -> Vec<Problem> {
    let resolved: BTreeSet<usize> = resolved_tables.iter().copied().collect();
    let mut visited = resolved.clone();
    let mut problems = Vec::new();
    for start in 0..graph.len() {
        let mut path = Vec::new();
        let mut current = start;
        while visited.insert(current) {
            path.push(current);
            current =
                graph[current].iter().flatten().copied().find(|callee| !resolved.contains(callee)).unwrap_or(current);
        }
        if let Some(cycle_start) = path.iter().position(|index| *index == current) {
            let ids: Vec<&str> =
                path[cycle_start..].iter().chain([&current]).map(|index| &*tables.by_id[*index].id).collect();
            let problem = Problem::new(format!("it calls itself without end: {}", ids.join(" → ")));
            problems.push(
                tables.by_id[current]
                    .blame(problem.hint("give it a row that calls no table, or write `roll again` in words")),
            );
        }
    }
    problems
}

/// Applies the limits to the tables that lead to no cycle, whose worst case is known.
fn check_limits(tables: &Tables, graph: &CallGraph) -> Option<Problem> {
    let mut depths = vec![1; graph.len()];
    let mut roll_counts = vec![1; graph.len()];
    for index in sort_by_dependency(graph, |row_count| row_count) {
        let table = &tables.by_id[index];
        for (row, callees) in table.rows.iter().zip(&graph[index]) {
            let depth = 1 + callees.iter().map(|callee| depths[*callee]).max().unwrap_or(0);
            let roll_count = 1 + callees.iter().map(|callee| roll_counts[*callee]).sum::<usize>();
            if depth > MAX_CALL_DEPTH {
                return Some(
                    table.blame(Problem::new(format!("tables may call on one another {MAX_CALL_DEPTH} deep at most"))),
                );
            }
            if roll_count > MAX_ROLL_COUNT {
                let problem = Problem::new(format!("it can lead to more than the limit of {MAX_ROLL_COUNT} rolls"));
                return Some(table.blame_row(row, problem));
            }
            depths[index] = depths[index].max(depth);
            roll_counts[index] = roll_counts[index].max(roll_count);
        }
    }
    None
}
