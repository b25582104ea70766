//! What went wrong, where, and how to mend it. Errors and warnings share one shape.

use std::fmt::{self, Display};

/// One fault, with its place and its mend where they are known.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Problem {
    /// From the outside in: a file, a row, a column.
    pub place: Vec<String>,
    pub message: String,
    pub hint: Option<String>,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self { place: Vec::new(), message: message.to_string(), hint: None }
    }

    /// A library's message, which may bring its own label.
    pub fn relayed(said: impl Display) -> Self {
        Self::new(said.to_string().trim_start_matches("error: "))
    }

    /// A word that is none of the known ones, with the nearest as a hint.
    pub fn unknown<S: AsRef<str>>(what: &str, word: &str, known: impl IntoIterator<Item = S>) -> Self {
        const FEW: usize = 12;
        let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
        let problem = Self::new(format!("unknown {what} `{word}`"));
        match nearest(word, &known) {
            Some(name) => problem.hint(format!("did you mean `{name}`?")),
            None if (1..=FEW).contains(&known.len()) => problem.hint(format!("choose from {}", known.join(", "))),
            None => problem,
        }
    }

    /// Adds a place that encloses the ones already named.
    pub fn at(mut self, place: impl Display) -> Self {
        self.place.insert(0, place.to_string());
        self
    }

    pub fn hint(mut self, hint: impl Display) -> Self {
        self.hint = Some(hint.to_string());
        self
    }

    /// Adds a hint unless there is a better one already.
    pub fn or_hint(self, hint: impl Display) -> Self {
        if self.hint.is_some() { self } else { self.hint(hint) }
    }
}

fn nearest<'a>(word: &str, known: &'a [String]) -> Option<&'a String> {
    const LONGEST_WORD: usize = 60;
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let likeness = |name: &String| strsim::normalized_damerau_levenshtein(&word, &name.to_lowercase());
    known.iter().filter(|name| likeness(name) >= 0.6).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place.join(", "))?;
        }
        f.write_str(&self.message)?;
        self.hint.iter().try_for_each(|hint| write!(f, "\n  hint: {hint}"))
    }
}

impl std::error::Error for Problem {}

/// Every problem that stopped a job.
#[derive(Debug, Clone)]
pub struct Error {
    pub problems: Vec<Problem>,
    /// The request itself was wrong, not a file or the machine.
    pub is_usage: bool,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn usage(problem: Problem) -> Self {
        Self { problems: vec![problem], is_usage: true }
    }

    /// Adds an enclosing place to every problem.
    pub fn at(mut self, place: impl Display) -> Self {
        self.problems = self.problems.into_iter().map(|problem| problem.at(&place)).collect();
        self
    }

    /// Reports each fault at its first place alone, with a count of the others.
    pub fn without_repeats(self) -> Self {
        let mut firsts: indexmap::IndexMap<String, (Problem, usize)> = indexmap::IndexMap::new();
        for problem in self.problems {
            firsts.entry(problem.message.clone()).and_modify(|(_, others)| *others += 1).or_insert((problem, 0));
        }
        let problems = firsts.into_values().map(|(mut problem, others)| {
            problem.place.extend((others > 0).then(|| format!("and {others} more")));
            problem
        });
        Self { problems: problems.collect(), ..self }
    }

    /// Fails if there is any problem.
    pub fn unless_empty(problems: Vec<Problem>) -> Result<()> {
        if problems.is_empty() { Ok(()) } else { Err(Self { problems, is_usage: false }) }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem], is_usage: false }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.problems.iter().try_for_each(|problem| writeln!(f, "{problem}"))
    }
}

impl std::error::Error for Error {}

/// All of the values, or all of the problems, so that a file is mended in one go.
pub fn gather<T, E: Into<Error>>(results: impl IntoIterator<Item = Result<T, E>>) -> Result<Vec<T>> {
    let (mut values, mut problems) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => problems.extend(error.into().problems),
        }
    }
    Error::unless_empty(problems).map(|()| values)
}

/// Reads loose data as a type, naming the key at fault.
pub fn typed<'de, T: serde::Deserialize<'de>>(data: impl serde::Deserializer<'de>) -> Result<T, Problem> {
    serde_path_to_error::deserialize(data).map_err(|error| {
        let problem = Problem::new(error.inner());
        match error.path().iter().next() {
            Some(_) => problem.at(format!("`{}`", error.path())),
            None => problem,
        }
    })
}

pub fn from_toml<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Problem> {
    toml::from_str(text).map_err(|error| Problem::new(error.to_string().trim_end()))
}

/// Collects warnings from several threads, each once and in an order that does not depend on the threads.
#[derive(Default)]
pub struct WarningSet(std::sync::Mutex<std::collections::BTreeMap<String, Problem>>);

impl WarningSet {
    pub fn insert(&self, warning: Problem) {
        if let Ok(mut warnings) = self.0.lock() {
            warnings.insert(warning.to_string(), warning);
        }
    }

    pub fn list_warnings(&self) -> Vec<Problem> {
        self.0.lock().map(|warnings| warnings.values().cloned().collect()).unwrap_or_default()
    }
}
