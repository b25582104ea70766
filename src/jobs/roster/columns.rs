//! Decides what each column of a roster is for.

use std::str::FromStr;

use super::source::{RosterGrid, SECTION_SEPARATOR};
use crate::games::Listing;
use crate::problem::{Error, Problem, Result, gather};
use crate::spreadsheet::{Merge, Row, format_column_letter};
use crate::text::{HeadingKind, HeadingVocabulary};
use crate::wording::alike;

const MAX_NAME_LENGTH: usize = 60;
const PICTURE_EXTENSIONS: [&str; 6] = [".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"];

#[derive(Debug, Clone)]
pub struct Rename {
    pub old: String,
    new: String,
}

impl FromStr for Rename {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (old, new) = text.split_once('=').ok_or_else(|| Problem::new("expected OLD=NEW, such as pv=HP"))?;
        Ok(Self { old: old.trim().into(), new: new.trim().into() })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Name,
    Quantity,
    Group,
    Portrait,
    Game,
    Secret,
    /// Says whether the whole row is the GM's, as `Hidden` with `yes` and `no` does.
    HiddenFlag,
    /// Passed to the game.
    Other,
}

#[derive(Debug, Clone)]
pub struct Column {
    /// Its index in the grid.
    pub index: usize,
    /// The heading in the file.
    pub written: String,
    pub heading: String,
    pub role: Role,
}

/// The headings that flags name.
#[derive(Default)]
pub struct ColumnOverrides<'a> {
    pub renames: &'a [Rename],
    pub secret_columns: &'a [String],
    pub public_columns: &'a [String],
    /// These headings are not secret by their words, because the player's sheet has a box for each.
    pub form_field_names: &'a [String],
}

pub struct Columns<'a> {
    /// In the order in which they are printed.
    pub all: Vec<Column>,
    /// The indices of the secret columns, and of those that may hide a row, whether or not they are printed.
    secret_indices: Vec<usize>,
    flag_indices: Vec<usize>,
    grid: &'a RosterGrid,
    vocabulary: &'a HeadingVocabulary,
}

impl<'a> Columns<'a> {
    pub fn classify(
        grid: &'a RosterGrid,
        overrides: &ColumnOverrides,
        vocabulary: &'a HeadingVocabulary,
    ) -> Result<Self> {
        let all = grid.columns.iter().enumerate().map(|(index, source)| Column {
            index,
            written: source.heading.clone(),
            heading: source.heading.clone(),
            role: Role::Other,
        });
        let mut columns =
            Self { all: all.collect(), secret_indices: Vec::new(), flag_indices: Vec::new(), grid, vocabulary };
        for rename in overrides.renames {
            for index in columns.find_all([&rename.old], "--rename")? {
                columns.all[index].heading.clone_from(&rename.new);
            }
        }
        let secret_indices = columns.find_all(overrides.secret_columns, "--secret-columns")?;
        let public_indices = columns.find_all(overrides.public_columns, "--public-columns")?;
        if let Some(index) = secret_indices.iter().find(|index| public_indices.contains(index)) {
            let heading = &columns.all[*index].written;
            return Err(Error::usage(Problem::new(format!(
                "`{heading}` is in both --secret-columns and --public-columns"
            ))));
        }
        let mut previous_role = Role::Other;
        for index in 0..columns.all.len() {
            let Column { heading, written, .. } = &columns.all[index];
            // A heading that is merged over several columns leaves the later ones without their own.
            let continues_secret = written.is_empty() && previous_role == Role::Secret;
            let is_form_field = overrides.form_field_names.iter().any(|name| alike(name, heading));
            let is_secret = secret_indices.contains(&index)
                || grid.columns[index].is_secret
                || continues_secret
                || (!is_form_field && [heading, written].iter().any(|heading| vocabulary.is_secret(heading)));
            previous_role = match () {
                _ if public_indices.contains(&index) => columns.classify_public_column(index),
                _ if columns.is_hidden_flag(index) => Role::HiddenFlag,
                _ if is_secret => Role::Secret,
                _ => columns.classify_public_column(index),
            };
            columns.all[index].role = previous_role;
        }
        for column in columns.all.iter().filter(|column| !public_indices.contains(&column.index)) {
            if column.role == Role::Secret {
                columns.secret_indices.push(column.index);
            }
            if column.role == Role::HiddenFlag || vocabulary.matches(HeadingKind::Visibility, &column.written) {
                columns.flag_indices.push(column.index);
            }
        }
        Ok(columns)
    }

    pub fn has_secrets(&self) -> bool {
        !self.secret_indices.is_empty()
    }

    pub fn is_flagged_hidden(&self, row: &Row) -> bool {
        self.flag_indices
            .iter()
            .any(|index| self.vocabulary.marks_as_hidden(&self.grid.columns[*index].heading, row.get_cell(*index)))
    }

    pub fn merges_into_secret(&self, row: &Row, index: usize) -> bool {
        let covers_secret =
            |merge: &&Merge| self.secret_indices.iter().any(|secret_index| merge.columns.contains(secret_index));
        let mut merges = self.grid.merges.iter().filter(|merge| merge.columns.start == index).filter(covers_secret);
        merges.any(|merge| merge.row_numbers.contains(&row.number))
    }

    fn list_cells(&self, index: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        self.grid.rows.iter().map(move |row| row.get_cell(index)).filter(|cell| !cell.is_empty())
    }

    fn is_hidden_flag(&self, index: usize) -> bool {
        let heading = &self.all[index].written;
        let is_switch = |cell: &str| crate::terms::yes_or_no(cell).is_ok();
        self.vocabulary.is_secrecy_label(heading)
            && self.list_cells(index).next().is_some()
            && self.list_cells(index).all(is_switch)
    }

    fn classify_public_column(&self, index: usize) -> Role {
        let heading = &self.all[index].heading;
        let is_first = |kind, role| self.vocabulary.matches(kind, heading) && self.find_role(role).is_none();
        let has_cell =
            |test: &dyn Fn(&str) -> bool| self.list_cells(index).next().is_none() || self.list_cells(index).any(test);
        let is_picture = |cell: &str| {
            PICTURE_EXTENSIONS.iter().any(|extension| cell.to_lowercase().contains(extension))
                || !cell.contains(' ') && cell.contains(['.', '/'])
        };
        match () {
            _ if is_first(HeadingKind::Quantity, Role::Quantity) => Role::Quantity,
            _ if is_first(HeadingKind::Group, Role::Group) => Role::Group,
            _ if is_first(HeadingKind::Portrait, Role::Portrait) && has_cell(&is_picture) => Role::Portrait,
            _ => Role::Other,
        }
    }

    pub fn find_role(&self, role: Role) -> Option<&Column> {
        self.all.iter().find(|column| column.role == role)
    }

    /// Returns the game that a `game` column names. One that names none of ours is a column like any other.
    pub fn take_game(&mut self) -> Result<Option<&'static Listing>> {
        let grid = self.grid;
        let Some(column) =
            self.all.iter_mut().find(|column| column.role == Role::Other && alike(&column.heading, "game"))
        else {
            return Ok(None);
        };
        let cells = grid.rows.iter().map(|row| (row, row.get_cell(column.index))).filter(|(_, cell)| !cell.is_empty());
        let Some(game) = cells.clone().find_map(|(_, cell)| Listing::find(cell).ok()) else { return Ok(None) };
        gather(cells.map(|(row, cell)| {
            match Listing::find(cell) {
                Ok(named) if named.id == game.id => Ok(()),
                _ => Err(Problem::new(format!("`{cell}` is not `{}`, which other rows name", game.id))
                    .hint("keep each game in a file of its own")
                    .at(format!("{}, column `{}`", grid.format_position(row), column.written))),
            }
        }))?;
        column.role = Role::Game;
        Ok(Some(game))
    }

    /// If `must_guess`, a column is chosen even where no heading says that it holds names.
    pub fn assign_name(&mut self, requested: Option<&str>, must_guess: bool) -> Result<()> {
        let index = match requested {
            Some(heading) => self.find_all([heading], "--name-column")?.first().copied(),
            None => {
                self.find_by_kind(HeadingKind::Name).or_else(|| must_guess.then(|| self.guess_name_column()).flatten())
            }
        };
        if let Some(column) = index.map(|index| &mut self.all[index]) {
            if column.role == Role::Secret {
                let problem =
                    Problem::new(format!("`{}` is secret, and a name is printed for all to see", column.written));
                return Err(Error::usage(problem.hint("add it to --public-columns")));
            }
            column.role = Role::Name;
        }
        Ok(())
    }

    fn list_unassigned(&self) -> impl Iterator<Item = &Column> {
        self.all.iter().filter(|column| column.role == Role::Other)
    }

    fn find_by_kind(&self, kind: HeadingKind) -> Option<usize> {
        let ranked = self
            .list_unassigned()
            .filter_map(|column| Some((self.vocabulary.get_rank(kind, &column.heading)?, column.index)));
        ranked.min().map(|(_, index)| index)
    }

    fn guess_name_column(&self) -> Option<usize> {
        let is_usual = |column: &Column, test: fn(&str) -> bool| {
            self.list_cells(column.index).filter(|cell| test(cell)).count() * 2 > self.grid.rows.len()
        };
        let is_identifier = |column: &Column| {
            self.vocabulary.contains(HeadingKind::Identifier, &column.heading)
                || is_usual(column, looks_like_identifier)
        };
        let candidates = || self.list_unassigned().filter(|column| !is_identifier(column));
        let ends_in_name = |column: &&Column| {
            let heading = column.heading.to_lowercase();
            heading.ends_with("name") && !heading.contains("player")
        };
        let has_names = |column: &&Column| is_usual(column, looks_like_name);
        let by_content = || candidates().find(ends_in_name).or(candidates().find(has_names)).map(|column| column.index);
        self.find_by_kind(HeadingKind::FallbackName).or_else(by_content)
    }

    /// A game with rules knows its columns by their own headings: `str`, and not `stats: str`.
    pub fn remove_sections(&mut self) {
        let get_bare_heading =
            |column: &Column| column.heading.rsplit(SECTION_SEPARATOR).next().unwrap_or("").to_owned();
        let bare_headings: Vec<String> = self.all.iter().map(get_bare_heading).collect();
        for (column, bare_heading) in self.all.iter_mut().zip(&bare_headings) {
            if column.role == Role::Other
                && bare_headings.iter().filter(|other| alike(other, bare_heading)).count() == 1
            {
                column.heading.clone_from(bare_heading);
            }
        }
    }

    /// Keeps only these, in this order, and those that say how to print: name, quantity, group and portrait.
    pub fn choose(&mut self, headings: &[String]) -> Result<()> {
        if !headings.is_empty() {
            let mut chosen: indexmap::IndexSet<usize> = self.find_all(headings, "--columns")?.into_iter().collect();
            chosen.extend(
                self.all
                    .iter()
                    .filter(|column| ![Role::Other, Role::Secret].contains(&column.role))
                    .map(|column| column.index),
            );
            self.all = chosen.into_iter().map(|index| self.all[index].clone()).collect();
        }
        Ok(())
    }

    /// Returns the indices of the columns that `selectors` name: by old or new heading, by the key that they are nested
    /// under, or by letter if they have no heading.
    fn find_all(&self, selectors: impl IntoIterator<Item = impl AsRef<str>>, flag: &str) -> Result<Vec<usize>> {
        let find = |selector: &str| {
            let selector = selector.trim();
            let tests: [&dyn Fn(&Column) -> bool; 4] = [
                &|column| column.written == selector,
                &|column| {
                    [&column.written, &column.heading]
                        .iter()
                        .any(|heading| !heading.is_empty() && alike(heading, selector))
                },
                &|column| {
                    column.written.split_once(SECTION_SEPARATOR).is_some_and(|(section, _)| alike(section, selector))
                },
                &|column| column.written.is_empty() && alike(&format_column_letter(column.index), selector),
            ];
            let mut matches = tests
                .iter()
                .map(|test| Vec::from_iter(self.all.iter().filter(|column| test(column)).map(|column| column.index)));
            let headings = self.all.iter().map(|column| &column.written).filter(|heading| !heading.is_empty());
            matches
                .find(|indices| !indices.is_empty())
                .ok_or_else(|| Problem::unknown("column", selector, headings).at(flag))
        };
        let indices = gather(selectors.into_iter().map(|selector| find(selector.as_ref())));
        Ok(indices.map_err(|error| Error { is_usage: true, ..error })?.concat())
    }
}

fn looks_like_name(cell: &str) -> bool {
    cell.chars().count() <= MAX_NAME_LENGTH && cell.chars().filter(|character| character.is_alphabetic()).count() > 1
}

/// True for `mire_rat`, `mire-rat` and `NPC014`.
fn looks_like_identifier(cell: &str) -> bool {
    let is_kebab_case = cell.contains('-') && !cell.contains(char::is_uppercase);
    !cell.contains(' ')
        && (cell.contains(['_', '/']) || is_kebab_case || cell.contains(|character: char| character.is_ascii_digit()))
}
