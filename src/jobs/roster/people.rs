//! From rows to people: one for each of a row's quantity, each with a seed of its own.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::columns::{Columns, Role};
use super::source::RosterGrid;
use crate::dice::Seed;
use crate::games::{Line, Member};
use crate::jobs::MOST_RECORDS;
use crate::jobs::edition::Particulars;
use crate::problem::{Error, Problem, Result};
use crate::spreadsheet::{self, Row};
use crate::tables::Tables;
use crate::terms::whole_number;
use crate::text::convert_to_plain_text;
use crate::text::html::extract_secret_sections;

pub struct Person {
    /// Where it is in its file, such as `row 3`.
    pub position: String,
    pub member: Member,
    pub particulars: Particulars,
    /// Kept until the game has read the row too, so that all are reported at once.
    pub faults: Vec<Problem>,
}

pub fn read(
    columns: &Columns,
    grid: &RosterGrid,
    seed: &Seed,
    rolls: bool,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Person>> {
    let (mut people, mut occurrences) = (Vec::new(), BTreeMap::<String, usize>::new());
    let mut size = 0;
    Error::unless_empty(grid.rows.iter().flat_map(|row| list_cell_errors(columns, grid, row)).collect())?;
    for row in &grid.rows {
        let position = grid.format_position(row);
        let get_cell = |role| columns.find_role(role).map_or("", |column| row.get_cell(column.index));
        let name = convert_to_plain_text(get_cell(Role::Name));
        let name = name.trim();
        let (cells, secrets) = split_cells(columns, row);
        let particulars = Particulars {
            group: convert_to_plain_text(get_cell(Role::Group)).into(),
            portrait: get_cell(Role::Portrait).into(),
            secrets,
            is_hidden: row.is_hidden || columns.is_flagged_hidden(row),
            ..Particulars::default()
        };
        let other_cells = [name, &particulars.portrait, get_cell(Role::Quantity)];
        if cells.is_empty() && particulars.secrets.is_empty() && other_cells.iter().all(|cell| cell.is_empty()) {
            if !particulars.group.is_empty()
                && !row.continued_columns.iter().any(|column| row.get_cell(*column) == get_cell(Role::Group))
            {
                warnings.push(
                    Problem::new(format!("it has only the group `{}`, and is not printed", particulars.group))
                        .at(&position),
                );
            }
            continue;
        }

        let mut faults: Vec<Problem> = Vec::new();
        if grid.header_width.is_some_and(|width| row.cells.len() > width) {
            let problem = Problem::new(format!("`{}` lies past the last heading", row.get_cell(row.cells.len() - 1)));
            let problem =
                problem.hint("give its column a heading, or put quotation marks round a cell that holds the separator");
            // Cells that have slipped a column could take a secret onto the players' pages.
            if columns.has_secrets() { faults.push(problem) } else { warnings.push(problem.at(&position)) }
        }
        let quantity = read_quantity(columns, row).unwrap_or_else(|problem| {
            faults.push(problem);
            1
        });
        if people.len() + quantity > MOST_RECORDS {
            return Err(Problem::new(format!("it holds more than the limit of {MOST_RECORDS} characters")).into());
        }
        size += quantity * row.cells.iter().map(String::len).sum::<usize>();
        spreadsheet::MAX_TEXT_SIZE
            .check(size)
            .map_err(|problem| problem.hint("each copy that a quantity asks for counts"))?;

        let key = key(name, &cells);
        let occurrence = occurrences.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        people.extend((1..=quantity).map(|copy| {
            let name = (!name.is_empty()).then(|| {
                if quantity > 1 && !(rolls && name.contains("[[")) { format!("{name} {copy}") } else { name.to_owned() }
            });
            let member = Member { name, cells: cells.clone(), seed: seed.child(format!("{key}.{occurrence}.{copy}")) };
            Person { position: position.clone(), member, particulars: particulars.clone(), faults: faults.clone() }
        }));
    }
    if people.is_empty() { Err(Problem::new("there is nobody in it to print").into()) } else { Ok(people) }
}

/// Rolls whatever the cells name. A rolled name is rolled again while somebody else has it.
pub fn roll(people: &mut [Person], tables: &Tables) {
    let mut taken = std::collections::BTreeSet::new();
    for Person { member: Member { name, cells, seed }, particulars, faults, .. } in people {
        for cell in cells.iter_mut().chain(&mut particulars.secrets) {
            faults.extend(tables.check(&cell.text).err().map(|problem| problem.at(format!("column `{}`", cell.name))));
            cell.text = tables.resolve(&cell.text, &mut seed.stream(&cell.name.to_lowercase()));
        }
        if let Some(name) = name.as_mut().filter(|name| name.contains("[[")) {
            faults.extend(tables.check(name).err());
            // Past a point, a short list of names is spent, and trying again only costs time.
            let is_free = |rolled: &String| taken.len() > 200 || !taken.contains(rolled);
            *name = seed.stream("name").until(|stream| tables.resolve(name, stream), is_free);
            taken.insert(name.clone());
        }
    }
}

/// Returns the row's public cells and its secrets. A cell that is merged into a secret column is a secret.
fn split_cells(columns: &Columns, row: &Row) -> (Vec<Line>, Vec<Line>) {
    let mut cells = Vec::new();
    let mut secrets = Vec::new();
    for column in columns.all.iter().filter(|column| [Role::Other, Role::Secret].contains(&column.role)) {
        let mut text = row.get_cell(column.index).to_owned();
        if text.is_empty() {
            continue;
        }
        if column.role == Role::Secret || columns.merges_into_secret(row, column.index) {
            secrets.push(Line::new(&column.heading, text));
            continue;
        }
        secrets.extend(extract_secret_sections(&mut text).map(|secret| Line::new(&column.heading, secret)));
        cells.extend((!text.is_empty()).then(|| Line::new(&column.heading, text)));
    }
    (cells, secrets)
}

fn list_cell_errors<'a>(columns: &'a Columns, grid: &'a RosterGrid, row: &'a Row) -> impl Iterator<Item = Problem> {
    let first_index = grid.cell_errors.partition_point(|error| error.row_number < row.number);
    let errors = grid.cell_errors[first_index..].iter().take_while(|error| error.row_number == row.number);
    errors.filter_map(|error| {
        let column = columns.all.iter().find(|column| column.index == error.column)?;
        Some(error.problem.clone().at(format!("column `{}`", column.written)).at(grid.format_position(row)))
    })
}

fn read_quantity(columns: &Columns, row: &Row) -> Result<usize, Problem> {
    let Some(column) = columns.find_role(Role::Quantity).filter(|column| !row.get_cell(column.index).is_empty()) else {
        return Ok(1);
    };
    let quantity =
        whole_number(row.get_cell(column.index).trim_matches(['x', '×']), "a quantity", 0..=MOST_RECORDS as i32);
    quantity.map(|quantity| quantity as usize).map_err(|problem| problem.at(format!("column `{}`", column.written)))
}

/// A row is known by its name, or else by its cells in any order, and never by its position.
fn key(name: &str, cells: &[Line]) -> String {
    if !name.is_empty() {
        return name.to_lowercase().replace('/', " ");
    }
    let mut texts: Vec<String> = cells.iter().map(|cell| cell.text.to_lowercase()).collect();
    texts.sort();
    Sha256::digest(texts.join("\n")).iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}
