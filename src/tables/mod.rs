//! Rollable and reference tables: load, check, roll.

mod chart;
mod check;
mod columns;
mod contents;
pub mod import;
mod range;
mod recursion;
mod reference;
mod roll;
mod table;
mod written;

use std::collections::BTreeMap;

use indexmap::IndexMap;

pub use chart::Chart;
pub use columns::Column;
pub use contents::{Contents, Screen, Section};
pub use range::Range;
pub use reference::{Piece, TableReference, pieces};
pub use table::{Region, Row, RowUnit, Table};

use crate::assets::{Assets, HOUSE_TABLES};
use crate::problem::{Error, Problem, Result, gather};
use crate::wording::{alike, capitalised, letters, misspelt};

/// A set of tables that may refer to one another.
#[derive(Debug, Clone, Default)]
pub struct Tables {
    by_id: IndexMap<String, Table>,
    /// By the letters of the alias.
    ids_by_alias: BTreeMap<String, String>,
}

impl Tables {
    /// Reads and checks every TOML file in a folder. A house's table replaces the one with its id, or joins them.
    pub fn load(assets: &Assets, folder: &str) -> Result<Self> {
        let files = assets
            .find(folder, ".toml")
            .map(|(path, _)| Table::from_toml(&assets.origin(path), "", assets.text(path)?));
        let mut tables: Vec<Table> = gather(files)?.into_iter().flatten().collect();
        let mut added = Vec::new();
        for own in Self::of_house(assets)? {
            let near =
                tables.iter().find(|it| misspelt(&own.id, &it.id)).filter(|_| tables.iter().all(|it| it.id != own.id));
            if let Some(near) = near {
                let problem = Problem::new(format!("its id is one letter from the built-in `{}`", near.id));
                return Err(own
                    .blame(problem.hint("use that id to replace it, or a less like one to add a table"))
                    .into());
            }
            match tables.iter_mut().find(|table| table.id == own.id) {
                Some(table) => *table = Table { house: true, ..own },
                None => added.push(Table { house: true, ..own }),
            }
        }
        // A built-in table may call for an added one. An added one may be meant for another game, so it is not checked.
        let mut house_tables = Self::default();
        for table in added {
            house_tables.insert(table);
        }
        house_tables.with(tables)
    }

    pub fn of_house(assets: &Assets) -> Result<Vec<Table>> {
        let files = assets
            .find(HOUSE_TABLES, "")
            .filter(|(path, _)| import::EXTENSIONS.iter().any(|it| path.to_lowercase().ends_with(it)));
        let mut importer = import::Importer::new(assets, import::ImportOptions::default());
        let imported = files.map(|(path, bytes)| importer.read_file(assets.origin(path).as_ref(), bytes));
        let tables: Vec<Table> = gather(imported)?.into_iter().flatten().collect();
        Error::unless_empty(tables.iter().flat_map(check::form).collect()).map(|()| tables)
    }

    /// Adds a game's own tables, which may have no gap, overlap, dead reference or endless cycle.
    pub fn with(mut self, tables: Vec<Table>) -> Result<Self> {
        let (first, mut problems) = (self.by_id.len(), Vec::new());
        for table in tables {
            problems.extend(check::form(&table).into_iter().chain(check::coverage(&table)));
            if let Some(earlier) = self.insert(table) {
                problems.push(earlier.blame(Problem::new("another table has the same id")));
            }
        }
        let dead = self.by_id[first..].values().flat_map(|table| check::dead_references(&self, table));
        problems.extend(dead.chain(recursion::check_calls(&self)));
        Error::unless_empty(problems).map(|()| self)
    }

    /// Adds a user's tables, and returns their ids, which are made unique. Gaps, overlaps and dead references in
    /// them are only warnings.
    pub fn adopt(&mut self, tables: Vec<Table>, warnings: &mut Vec<Problem>) -> Result<Vec<String>> {
        Error::unless_empty(tables.iter().flat_map(check::form).collect())?;
        let first = self.by_id.len();
        for mut table in tables {
            let ids = (1..).map(|n| if n == 1 { table.id.clone() } else { format!("{}-{n}", table.id) });
            table.id = ids.into_iter().find(|id| !self.by_id.contains_key(id)).unwrap_or_default();
            self.insert(table);
        }
        let linked = import::mark_references(self, first);
        self.by_id.extend(linked.into_iter().map(|table| (table.id.clone(), table)));
        Error::unless_empty(recursion::check_calls(self))?;
        for table in self.by_id[first..].values() {
            let dead =
                check::dead_references(self, table).into_iter().map(|it| it.or_hint("give that table's file too"));
            warnings.extend(check::coverage(table).into_iter().chain(dead));
        }
        Ok(self.by_id[first..].keys().cloned().collect())
    }

    /// Returns the table that had the same id.
    fn insert(&mut self, table: Table) -> Option<Table> {
        for alias in &table.aliases {
            self.ids_by_alias.entry(letters(alias).collect()).or_insert_with(|| table.id.clone());
        }
        self.by_id.insert(table.id.clone(), table)
    }

    fn get_by_alias(&self, alias: &str) -> Option<&Table> {
        self.by_id.get(self.ids_by_alias.get(&String::from_iter(letters(alias)))?)
    }

    /// Finds a table by its id, its title or an alias.
    pub fn get(&self, name: &str) -> Result<&Table, Problem> {
        self.by_id
            .get(name)
            .or_else(|| self.iter().rfind(|table| alike(&table.id, name) || alike(&table.title, name)))
            .or_else(|| self.get_by_alias(name))
            .ok_or_else(|| Problem::unknown("table", name, self.by_id.keys()))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Table> {
        self.by_id.values()
    }

    /// For a game to put its rows' figures into words.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut Row> {
        self.by_id.values_mut().flat_map(|table| &mut table.rows)
    }
}

/// `forest_encounters` gives `Forest encounters`.
pub fn title_of(name: &str) -> String {
    capitalised(name.replace(['-', '_'], " ").trim())
}
