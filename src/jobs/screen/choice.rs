//! Which tables go on a screen: the game's usual ones, the user's files, or those that flags or a plan name.

use super::Request;
use crate::input;
use crate::jobs::reference::Library;
use crate::problem::{Error, Problem, Result, gather};
use crate::tables::{Screen, Section, Table};
use crate::wording::listed;

/// One side of a screen.
pub struct Side<'a> {
    /// Each has a panel of its own, if there are as many panels.
    pub themes: Vec<Theme<'a>>,
    /// Tables that go wherever they fit, after those.
    pub loose: Vec<&'a Table>,
    /// The user chose the order, so it must be kept.
    pub is_ordered: bool,
}

pub struct Theme<'a> {
    pub title: String,
    pub tables: Vec<&'a Table>,
}

impl<'a> Side<'a> {
    /// Replaces each table with the one of `replacements` that has its id, and leaves it out if there is none.
    pub fn substitute_tables<'b>(self, replacements: &'b [Table]) -> Side<'b> {
        let substitute = |tables: Vec<&Table>| -> Vec<&'b Table> {
            tables
                .iter()
                .filter_map(|table| replacements.iter().find(|replacement| replacement.id == table.id))
                .collect()
        };
        let themes =
            self.themes.into_iter().map(|theme| Theme { title: theme.title, tables: substitute(theme.tables) });
        Side { themes: themes.collect(), loose: substitute(self.loose), is_ordered: self.is_ordered }
    }
}

/// Returns the tables of `side` as the players may see them, and a sentence that names what they lack.
pub fn remove_secrets(side: &Side) -> (Vec<Table>, Option<String>) {
    let mut public_tables = Vec::new();
    let mut descriptions = Vec::new();
    for table in side.themes.iter().flat_map(|theme| &theme.tables).chain(&side.loose) {
        let (public_table, withheld) = table.remove_secrets();
        descriptions.extend((!withheld.is_empty()).then(|| format!("{} of `{}`", listed(&withheld), table.title)));
        public_tables.extend((!public_table.rows.is_empty()).then_some(public_table));
    }
    let sentence =
        (!descriptions.is_empty()).then(|| format!("Withheld from the players' panels: {}.", descriptions.join("; ")));
    (public_tables, sentence)
}

/// The GM's side, and the players' if it was asked for.
pub fn choose<'a>(request: &Request, library: &'a Library) -> Result<(Side<'a>, Option<Side<'a>>)> {
    let named = |names: &[String], flag: &str| {
        library.find_all(names).map_err(|error| Error { is_usage: true, ..error }.at(flag))
    };
    let (screens, left_out) = (&library.contents.screens, named(&request.without, "--without")?);
    let usual = screens
        .iter()
        .find(|screen| Some(screen.panels.len()) == request.panels)
        .or(screens.first())
        .cloned()
        .unwrap_or_default();
    let plan = request
        .plan
        .as_ref()
        .map(|path| input::toml::<Screen>(path).map(|plan| (plan, path.display().to_string())))
        .transpose()?;

    let side = |sections: &[Section], loose: Vec<&'a Table>, is_ordered: bool| {
        let keep = |mut tables: Vec<&'a Table>| {
            tables.extract_if(.., |table| left_out.iter().all(|out| out.id != table.id)).collect::<Vec<_>>()
        };
        let themes = sections.iter().map(|it| {
            library.find_all(&it.tables).map(|tables| Theme { title: it.title.clone(), tables: keep(tables) })
        });
        Ok::<_, Error>(Side { themes: gather(themes)?, loose: keep(loose), is_ordered })
    };
    let inward = match &plan {
        Some((plan, file)) => side(&plan.panels, Vec::new(), true).map_err(|error| error.at(file))?,
        None if request.tables.is_empty() => side(&usual.panels, library.find_all(&library.own)?, false)?,
        None => side(&[], named(&request.tables, "--tables")?, true)?,
    };
    if inward.loose.is_empty() && inward.themes.iter().all(|theme| theme.tables.is_empty()) {
        return Err(Error::usage(Problem::new("no table is left to print")));
    }
    let outward = match plan.as_ref().filter(|(plan, _)| !plan.players.is_empty()) {
        _ if !request.player_tables.is_empty() => {
            Some(side(&[], named(&request.player_tables, "--player-tables")?, true)?)
        }
        Some((plan, file)) => Some(side(&plan.players, Vec::new(), true).map_err(|error| error.at(file))?),
        None if !request.players => None,
        // A user's table may be a secret, so it faces the players only when it is named.
        None if usual.players.is_empty() => {
            let problem = Problem::new("nothing says which of these tables the players may see");
            return Err(Error::usage(problem.hint("name them with --player-tables")));
        }
        None => Some(side(&usual.players, Vec::new(), false)?),
    };
    Ok((inward, outward))
}
