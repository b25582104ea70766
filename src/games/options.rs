//! The options that a game declares, in a form that any front end can offer.

use std::str::FromStr;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::problem::{Error, Problem, Result};

pub struct GameOption {
    pub name: &'static str,
    /// What to call its value in help. None for a switch.
    pub value: Option<&'static str>,
    pub help: &'static str,
}

/// The options that were given, as typed. A switch that is on holds `true`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Options(pub IndexMap<String, String>);

impl Options {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get<T: FromStr<Err = Problem>>(&self, name: &str) -> Result<Option<T>> {
        self.read(name, str::parse)
    }

    pub fn read<T>(&self, name: &str, parse: impl FnOnce(&str) -> Result<T, Problem>) -> Result<Option<T>> {
        let parsed = self.0.get(name).map(|text| parse(text)).transpose();
        parsed.map_err(|problem| Error::usage(problem.at(format!("--{name}"))))
    }

    /// Refuses any that a game does not declare.
    pub fn check(&self, declared: &[GameOption], game: &str) -> Result<()> {
        match self.0.keys().find(|name| declared.iter().all(|option| option.name != *name)) {
            Some(name) => {
                let known = declared.iter().map(|option| option.name);
                Err(Error::usage(Problem::unknown(&format!("option of {game}"), name, known)))
            }
            None => Ok(()),
        }
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|text| text == "true")
    }
}

/// An empty value is as good as none.
impl<'a> FromIterator<(&'a str, String)> for Options {
    fn from_iter<I: IntoIterator<Item = (&'a str, String)>>(given: I) -> Self {
        Self(
            given
                .into_iter()
                .filter(|(_, value)| !value.is_empty())
                .map(|(name, value)| (name.into(), value))
                .collect(),
        )
    }
}
