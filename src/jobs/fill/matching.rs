//! Which value goes in which field: by a column's heading, or as a map says.

use std::path::Path;

use indexmap::{IndexMap, IndexSet};
use serde_json::Value;
use tera::{Context, Kwargs, State, Tera};

use super::field_names::{Synonyms, describe_missing_field, find_field};
use super::rows::Row;
use crate::forms::{FieldState, FieldStates, Form};
use crate::input;
use crate::jobs::Outcome;
use crate::jobs::request::typed_out;
use crate::press::deadline;
use crate::problem::{Error, Problem, Result, gather};
use crate::wording::{alike, listed, slug};

/// One row's copy of the form.
pub struct Filling {
    pub name: String,
    pub place: String,
    pub states: FieldStates,
}

/// For each field that it names, a column's heading or a Tera template.
#[derive(Default)]
pub struct Map {
    file: String,
    sources: IndexMap<usize, String>,
}

/// A field, what the map or the roster says of it, and the heading of its column unless that is a template.
type Source<'a> = (usize, &'a str, Option<String>);

impl Map {
    pub fn read(path: &Path, form: &Form) -> Result<Self> {
        let (file, mut keys) = (path.display().to_string(), input::toml::<IndexMap<String, Value>>(path)?);
        if let Some(Value::Object(fields)) = keys.get("fields").cloned() {
            keys.shift_remove("fields");
            keys.extend(fields);
        }
        let sources = keys.iter().map(|(name, source)| {
            Ok::<_, Problem>((
                find_field(form, name)?.ok_or_else(|| describe_missing_field(form, "the key", name))?,
                typed_out(source),
            ))
        });
        Ok(Self { sources: gather(sources).map_err(|error| error.at(&file))?.into_iter().collect(), file })
    }

    /// A source that is no heading and no template is taken as the key of a saved character.
    fn templates(&self, headings: &IndexSet<&str>) -> Result<(Tera, Vec<Source<'_>>), Problem> {
        let mut tera = Tera::new();
        tera.register_filter("signed", |number: f64, _: Kwargs, _: &State| format!("{:+}", number + 0.0));
        let sources = self.sources.iter().map(|(field, source)| {
            let heading = headings
                .iter()
                .find(|it| *it == source)
                .or(headings.iter().find(|it| alike(it, source) && !source.contains('{')));
            if heading.is_none() {
                if !source.contains('{') && !source.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) {
                    return Err(Problem::unknown("column", source, headings)
                        .or_hint("put a sum in {{ braces }}")
                        .at(&self.file));
                }
                let template = if source.contains('{') { source.clone() } else { format!("{{{{ {source} }}}}") };
                tera.add_raw_template(source, &template).map_err(|error| Problem::relayed(error).at(&self.file))?;
            }
            Ok((*field, &**source, heading.map(|it| it.to_string())))
        });
        let sources = sources.collect::<Result<_, Problem>>()?;
        Ok((tera, sources))
    }
}

/// The names by which an expression knows a column: `Hit points` is `Hit_points` or `hit_points`.
fn variables(heading: &str) -> [String; 2] {
    [heading.replace(|c: char| !c.is_alphanumeric(), "_"), slug(heading).replace('-', "_")]
}

fn mentions(source: &str, heading: &str) -> bool {
    let mut words = source.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| variables(heading).iter().any(|name| name == word)) || source.contains(&format!("\"{heading}\""))
}

fn context(row: &Row, headings: &IndexSet<&str>) -> Result<Context, tera::Error> {
    let (mut values, mut by_heading) = (serde_json::Map::new(), serde_json::Map::new());
    for heading in headings {
        let text = row.cells.iter().find(|cell| cell.name == *heading).map_or("", |cell| &cell.text);
        let number = text.replace('−', "-").parse::<i64>().ok().filter(|_| text == "0" || !text.starts_with('0'));
        let value = number.map_or(Value::from(text), Value::from);
        values.extend(variables(heading).map(|name| (name, value.clone())));
        by_heading.insert((*heading).into(), value);
    }
    values.extend(
        row.data.iter().filter_map(Value::as_object).flatten().map(|(key, value)| (key.clone(), value.clone())),
    );
    values.insert("row".into(), by_heading.into());
    Context::from_serialize(&values)
}

/// Pairs fields with their sources: first the map's, then columns of the same name, then columns with a synonym.
fn match_sources<'a>(
    form: &Form,
    rows: &[Row],
    headings: &IndexSet<&'a str>,
    map: &'a Map,
    synonyms: &Synonyms,
    outcome: &mut Outcome,
) -> Result<(Tera, Vec<Source<'a>>)> {
    let is_mapped =
        |heading: &str| map.sources.values().any(|source| alike(source, heading) || mentions(source, heading));
    if let Some(secret) = rows.iter().flat_map(|row| &row.withheld).find(|heading| is_mapped(heading)) {
        return Err(Problem::new(format!("`{secret}` is a secret column"))
            .hint("--gm fills it in")
            .at(&map.file)
            .into());
    }
    let (tera, mut sources) = map.templates(headings)?;
    let (mut unmatched, mut remaining_headings) = (Vec::new(), Vec::new());
    let mut add_column = |heading: &'a str, field_index: usize| {
        let is_free = sources.iter().all(|(taken_index, ..)| *taken_index != field_index);
        sources.extend(is_free.then(|| (field_index, heading, Some(heading.into()))));
        let name = &form.fields[field_index].name;
        let describe =
            || Problem::new(format!("the column `{heading}` is left out: `{name}` is filled from elsewhere"));
        is_free.then_some(name).ok_or_else(describe)
    };
    for heading in headings {
        match find_field(form, heading) {
            Ok(Some(index)) => unmatched.extend(add_column(heading, index).err().filter(|_| !is_mapped(heading))),
            _ if is_mapped(heading) => {}
            Ok(None) => remaining_headings.push(*heading),
            Err(problem) => return Err(problem.into()),
        }
    }
    let mut synonym_matches = Vec::new();
    for heading in remaining_headings {
        let field_index = synonyms.find_field(form, heading);
        let field_index =
            field_index.and_then(|it| it.ok_or_else(|| describe_missing_field(form, "the column", heading)));
        match field_index.and_then(|index| add_column(heading, index)) {
            Ok(field_name) => synonym_matches.push(format!("`{heading}` to `{field_name}`")),
            Err(problem) => unmatched.push(problem),
        }
    }
    outcome.advice.extend((!synonym_matches.is_empty()).then(|| format!("Matched {}.", listed(&synonym_matches))));
    // A saved character's cells are ours, and few of them are expected to match.
    unmatched.retain(|_| rows.iter().all(|row| row.data.is_none()));
    if sources.is_empty() {
        let problem = Problem::new("no column matches a field of the form")
            .hint("`sheetwright fill FORM.pdf -o roster.csv` writes its headings");
        return Err(Error { problems: [problem].into_iter().chain(unmatched).collect(), is_usage: false });
    }
    outcome.warnings.extend(unmatched);
    Ok((tera, sources))
}

pub fn fill_rows(
    form: &Form,
    rows: &[Row],
    map: &Map,
    synonyms: &Synonyms,
    is_editable: bool,
    outcome: &mut Outcome,
) -> Result<Vec<Filling>> {
    let headings: IndexSet<&str> = rows.iter().flat_map(|row| &row.cells).map(|cell| &*cell.name).collect();
    let (tera, sources) = match_sources(form, rows, &headings, map, synonyms, outcome)?;

    let fill_row = |row: &Row| {
        let context =
            if map.sources.is_empty() { Ok(Context::new()) } else { context(row, &headings).map_err(Problem::new) }?;
        let cell = |heading: &str| row.cells.iter().find(|cell| cell.name == heading).map(|cell| cell.text.clone());
        let values = sources.iter().map(|(at, source, heading)| {
            let field = &form.fields[*at];
            let text =
                match heading.as_deref().map_or_else(|| tera.render(source, &context).map(Some), |it| Ok(cell(it))) {
                    // A sum with a blank in it is blank.
                    Err(_) if headings.iter().any(|it| cell(it).is_none() && mentions(source, it)) => None,
                    other => other.map_err(|error| {
                        let used = row.cells.iter().filter(|cell| mentions(source, &cell.name));
                        let problem = Problem::relayed(error).at(&map.file);
                        let used: Vec<String> =
                            used.map(|cell| format!("`{}` under `{}`", cell.text, cell.name)).collect();
                        if used.is_empty() { problem } else { problem.hint(format!("this row has {}", listed(&used))) }
                    })?,
                };
            let Some(text) = text.filter(|text| !text.trim().is_empty()) else { return Ok(None) };
            let state = field.parse_cell(text.trim()).and_then(|value| {
                let state = FieldState { value, is_entered: true, ..FieldState::default() };
                if is_editable { field.check_editable(&state).map(|()| state) } else { Ok(state) }
            });
            state.map(|state| Some((*at, state))).map_err(|problem| problem.at(format!("column `{source}`")))
        });
        let states = gather(values).map_err(|error| error.at(&row.place))?.into_iter().flatten().collect();
        Ok::<_, Error>(Filling { name: row.name.clone(), place: row.place.clone(), states })
    };
    let fill_all = || gather(rows.iter().map(fill_row));
    if map.sources.is_empty() { fill_all() } else { deadline::within(&map.file, fill_all) }
}
