//! A request from keys and values, as an event file or a web form gives them. The keys are the names of its flags.

use clap::{Args, Command};
use serde_json::Value;

use crate::problem::{Error, Problem, Result};
use crate::wording::alike;

/// A value as it would be typed. A list is joined by commas.
pub fn typed_out(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(typed_out).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

/// The flags of a request, save those that are `barred`. A switch is given as `true` or `false`.
pub fn flags<T: Args>(
    pairs: impl IntoIterator<Item = (String, String)>,
    barred: &[&str],
) -> Result<Vec<String>, Problem> {
    let command = T::augment_args(Command::new(""));
    let open =
        || command.get_arguments().filter_map(|arg| Some((arg.get_long()?, arg))).filter(|it| !barred.contains(&it.0));
    let mut flags = Vec::new();
    for (key, value) in pairs {
        let known = open().find(|(long, _)| alike(long, &key));
        let (long, arg) = known.ok_or_else(|| Problem::unknown("key", &key, open().map(|(long, _)| long)))?;
        match arg.get_num_args().map_or(arg.get_action().takes_values(), |range| range.takes_values()) {
            true => flags.push(format!("--{long}={value}")),
            false => {
                flags.extend(crate::terms::yes_or_no(&value).map_err(|it| it.at(&key))?.then(|| format!("--{long}")))
            }
        }
    }
    Ok(flags)
}

pub fn parse<T: Args>(flags: &[String], files: &[std::path::PathBuf]) -> Result<T> {
    let files = files.iter().map(|file| file.as_os_str());
    let words = flags.iter().map(AsRef::as_ref).chain(["--".as_ref()]).chain(files);
    let matches = T::augment_args(Command::new("").no_binary_name(true)).try_get_matches_from(words);
    matches.and_then(|matches| T::from_arg_matches(&matches)).map_err(|error| {
        let said = error.to_string();
        Error::usage(Problem::relayed(said.split("\n\n").next().unwrap_or("")))
    })
}
