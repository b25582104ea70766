//! Runs a form's calculate and format actions. `actions` finds the scripts, `engine` runs them for one copy against
//! the API in `acrobat.js`, and `supervisor` bounds what they cost a whole job.

mod actions;
mod engine;
mod supervisor;

use indexmap::{IndexMap, IndexSet};

use self::actions::Program;
use super::{FieldStates, Form};
use crate::problem::Problem;
use crate::wording::listed;

impl Form {
    /// Adds the results of the form's scripts to each of `copies`, and returns warnings. As in a viewer, scripts run
    /// only for a copy in which something was entered.
    pub fn run_scripts(&self, mut copies: Vec<&mut FieldStates>) -> Result<Vec<Problem>, Problem> {
        let program = Program::read(self);
        copies.retain(|states| !states.is_empty());
        if program.scripts.iter().all(|script| script.field_index.is_none()) || copies.is_empty() {
            return Ok(Vec::new());
        }
        let list_entries = |states: &FieldStates| states.iter().map(|(index, it)| (*index, it.value.clone())).collect();
        let results = supervisor::run_job(program, copies.iter().map(|states| list_entries(states)).collect())?;
        let mut failed_names: IndexMap<String, IndexSet<String>> = IndexMap::new();
        for (states, result) in copies.iter_mut().zip(results) {
            for change in result.changes {
                let state = states.entry(change.index).or_default();
                (state.value, state.formatted_text) = (change.value, change.formatted_text);
                state.is_printed = change.is_printed;
                state.text_color = super::text_style::convert_to_rgb(&change.text_color);
            }
            for failure in result.failures {
                failed_names.entry(failure.message).or_default().insert(format!("`{}`", failure.name));
            }
        }
        let warnings = failed_names.into_iter().map(|(message, names)| {
            Problem::new(format!("the script of {} failed: {message}", listed(&Vec::from_iter(names))))
                .hint("a field that could not be calculated is left blank; a column with its name fills it")
        });
        Ok(warnings.collect())
    }
}
