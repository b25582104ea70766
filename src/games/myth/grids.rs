//! Tables that are worked out from the formulas, so that a GM looks a figure up and does no sums.

use serde::Deserialize;

use super::formulas::{foraging_time, handwriting_dv, leap_dv, news_dv, progressive, pulse_move, swim_speed};
use super::rules::Rules;
use crate::assets::Assets;
use crate::problem::Result;
use crate::tables::{Column, Row, Table};
use crate::wording::{plain, signed};

const FILE: &str = "data/myth/grids.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Grid {
    title: String,
    aside: Option<String>,
    note: Option<String>,
    #[serde(default)]
    house: bool,
    /// The heading of the first column.
    corner: String,
    #[serde(default)]
    rows: Vec<Step>,
    #[serde(default)]
    columns: Vec<Step>,
}

/// A place on an axis: a number, or a number and what to call it.
#[derive(Deserialize)]
#[serde(untagged)]
enum Step {
    Bare(i16),
    Called(String, i32),
}

crate::terms::term!(Formula, "grid":
    Swimming = "swimming-with-skill",
    Pulse = "pulse-moves",
    Rescue = "rescue",
    News = "news",
    Handwriting = "handwriting",
    Education = "education-gaps",
    Riding = "riding",
    Jumps = "jumps",
    Leaps = "leaps",
    Driving = "driving",
    Foraging = "foraging",
    Grazing = "grazing",
    Towns = "town-penalties",
    Returns = "return-visits",
    Time = "gathering-times",
);

pub fn work_out(rules: &Rules, assets: &Assets) -> Result<Vec<Table>> {
    let grids: indexmap::IndexMap<Formula, Grid> = assets.toml(FILE)?;
    Ok(grids.into_iter().map(|(formula, grid)| table(rules, formula, grid)).collect())
}

/// Seasons and portions are given by their places in their tables.
fn cell(rules: &Rules, formula: Formula, row: i32, column: i32) -> String {
    let (season, portion) = (|| &rules.seasons[row as usize], || &rules.portions[column as usize]);
    let (row, column) = if formula == Formula::Towns { (row, column) } else { (row % 10_000, column % 10_000) };
    match formula {
        Formula::Swimming => plain(swim_speed(rules.base_speed(row), row, column)),
        Formula::Pulse => pulse_move(row),
        Formula::Rescue | Formula::Riding => plain(row + column),
        Formula::News => signed(news_dv(row, column)),
        Formula::Handwriting => plain(handwriting_dv(row)),
        Formula::Education => signed((row - column).abs()),
        Formula::Jumps => plain(progressive(row)),
        Formula::Leaps => plain(leap_dv(row)),
        Formula::Driving => plain(progressive(row) + column),
        Formula::Foraging => plain(portion().dv(season().people)),
        Formula::Grazing => plain(portion().dv(season().herbivores)),
        Formula::Towns => Some(rules.town_penalty(row, column)).filter(|dv| *dv > 0).map_or("0".into(), signed),
        Formula::Returns => signed(progressive(row)),
        Formula::Time => foraging_time(row, portion().quarters.into()),
    }
}

fn table(rules: &Rules, formula: Formula, grid: Grid) -> Table {
    let axis = |steps: Vec<Step>| {
        let steps = steps.into_iter().map(|step| match step {
            Step::Bare(number) => (plain(number.into()), number.into()),
            Step::Called(name, number) => (name, number),
        });
        steps.collect::<Vec<(String, i32)>>()
    };
    let seasons = || rules.seasons.iter().map(|season| season.name.clone()).zip(0..).collect();
    let portions = || rules.portions.iter().map(|portion| portion.name.clone()).zip(0..).collect();
    let (rows, columns) = match formula {
        Formula::Foraging | Formula::Grazing => (seasons(), portions()),
        Formula::Time => (axis(grid.rows), portions()),
        _ => (axis(grid.rows), axis(grid.columns)),
    };
    let rows = rows.into_iter().zip(1..).map(|((text, row), number)| {
        let cells = columns.iter().map(|(name, column)| (name.clone(), cell(rules, formula, row, *column).into()));
        Row { text, number, fields: cells.collect(), ..Row::default() }
    });
    let headed = columns.iter().map(|(name, _)| Column::new(name, &format!("{{{name}}}")));
    Table {
        id: formula.to_string(),
        file: FILE.into(),
        columns: [Column::new(&grid.corner, "{text}")].into_iter().chain(headed).collect(),
        rows: rows.collect(),
        title: grid.title,
        aside: grid.aside,
        note: grid.note,
        house: grid.house,
        ..Table::default()
    }
}
