//! Finds the field that a heading names: by its own name, or by a synonym in `data/form-fields.toml`.

use serde::Deserialize;

use crate::assets::Assets;
use crate::forms::{Field, Form};
use crate::problem::Problem;
use crate::wording::{alike, letters, listed};

/// A name less similar than this to a heading is not offered as a hint.
const MIN_HINT_SIMILARITY: f64 = 0.7;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Synonyms {
    qualifiers: Vec<String>,
    synonyms: Vec<Vec<String>>,
}

type FieldTest<'a> = &'a dyn Fn(&Field) -> bool;

/// The one field that passes the first of `tests` that any field passes.
fn find_best_field(form: &Form, name: &str, tests: &[FieldTest]) -> Result<Option<usize>, Problem> {
    let candidates = tests.iter().map(|test| Vec::from_iter(form.list_fillable_fields().filter(|(_, it)| test(it))));
    match &candidates.into_iter().find(|fields| !fields.is_empty()).unwrap_or_default()[..] {
        fields @ [(_, first), ..] if fields.iter().any(|(_, field)| field.name != first.name) => {
            let names: Vec<String> = fields.iter().map(|(_, field)| format!("`{}`", field.name)).collect();
            Err(Problem::new(format!("`{name}` is like each of the fields {}", listed(&names)))
                .hint("name one exactly, in a --map"))
        }
        fields => Ok(fields.first().map(|(index, _)| *index)),
    }
}

/// The index of the field called `name`: exactly, or else whatever its case, spacing or punctuation.
pub fn find_field(form: &Form, name: &str) -> Result<Option<usize>, Problem> {
    let has_same_words = |field: &Field| field.name.split_whitespace().eq(name.split_whitespace());
    find_best_field(form, name, &[&|field| field.name == name, &has_same_words, &|field| alike(&field.name, name)])
}

pub fn describe_missing_field(form: &Form, subject: &str, name: &str) -> Problem {
    let key: String = letters(name).collect();
    let measure_similarity = |field: &Field| {
        let field_key: String = letters(&field.name).collect();
        let prefix_similarity = if !key.is_empty() && field_key.starts_with(&key) { MIN_HINT_SIMILARITY } else { 0.0 };
        strsim::normalized_damerau_levenshtein(&field_key, &key).max(prefix_similarity)
    };
    let candidates = form.list_fillable_fields().map(|(_, field)| (measure_similarity(field), &field.name));
    let nearest =
        candidates.filter(|(similarity, _)| *similarity >= MIN_HINT_SIMILARITY).min_by(|a, b| b.0.total_cmp(&a.0));
    Problem::new(format!("{subject} `{name}` matches no field")).hint(match nearest {
        Some((_, field_name)) => format!("the nearest is `{field_name}`"),
        None => "`sheetwright fill FORM.pdf -o names.pdf` shows each field's name".into(),
    })
}

/// `Page1[0].Dexterity[0]` gives `dexterity`, but `Weapon.Name` is not a name.
fn build_field_key(name: &str) -> String {
    let last_part = name.strip_suffix("[0]").filter(|path| path.matches("[0]").count() == path.matches('.').count());
    letters(last_part.and_then(|path| path.rsplit('.').next()).unwrap_or(name)).collect()
}

impl Synonyms {
    pub fn load(assets: &Assets) -> Result<Self, Problem> {
        let mut loaded: Self = assets.toml("data/form-fields.toml")?;
        let terms = loaded.synonyms.iter_mut().flatten().chain(&mut loaded.qualifiers);
        terms.for_each(|term| *term = letters(term).collect());
        Ok(loaded)
    }

    /// The printed text field whose name is a synonym of `heading`, or else a synonym with a qualifier.
    pub fn find_field(&self, form: &Form, heading: &str) -> Result<Option<usize>, Problem> {
        let key = [String::from_iter(letters(heading))];
        let terms = self.synonyms.iter().find(|group| group.contains(&key[0])).map_or(&key[..], Vec::as_slice);
        let is_term = |key: &str| !key.is_empty() && terms.iter().any(|term| term == key);
        let is_qualified_term = |key: &str| {
            let remainders = self.qualifiers.iter().flat_map(|word| [key.strip_prefix(word), key.strip_suffix(word)]);
            remainders.flatten().any(is_term)
        };
        let get_key =
            |field: &Field| (field.kind.is_textual() && field.is_printed()).then(|| build_field_key(&field.name));
        find_best_field(
            form,
            heading,
            &[&|it| get_key(it).is_some_and(|key| is_term(&key)), &|it| {
                get_key(it).is_some_and(|key| is_qualified_term(&key))
            }],
        )
    }
}
