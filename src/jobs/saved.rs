//! The saved file: what lasts from one version to the next.

use std::path::Path;

use indexmap::IndexMap;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::MOST_RECORDS;
use crate::dice::Seed;
use crate::games::{Day, Kind, Options, Party};
use crate::input::{self, Megabytes};
use crate::problem::{Problem, Result, typed};

const FORMAT: u64 = 1;
/// It holds its pictures.
const LARGEST: Megabytes = Megabytes(500);
/// The longest character has about 300.
const MOST_VALUES: usize = 500 * MOST_RECORDS;

/// Counts the records without reading them. Any fault is left for the reading to report.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Outline {
    characters: Vec<IgnoredAny>,
    encounters: Vec<IgnoredAny>,
    demons: Vec<IgnoredAny>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    format: u64,
    pub game: String,
    #[serde(default)]
    pub seed: Option<Seed>,
    #[serde(default)]
    pub title: Option<String>,
    /// The house files that it was made with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house: Vec<String>,
    /// How the records were rolled, so that one can be rolled again likewise.
    #[serde(default, skip_serializing_if = "Options::is_empty")]
    pub options: Options,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parties: Vec<Party>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub days: Vec<Day>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub characters: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub demons: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<Value>,
    /// In a file that `event` wrote, what tells its edits from what was generated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<EventRecord>,
    /// In Base64, by the paths that records name them by.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub pictures: IndexMap<String, String>,
}

/// Checksums that were taken when `event` wrote a file.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct EventRecord {
    /// The names of the event file and of this one. A copy under another name is the user's own.
    pub source: String,
    pub file: String,
    /// The title that was generated.
    pub title: String,
    /// Of the whole file without `event`. Empty if it already held edits.
    pub checksum: String,
    /// By the `seat` of each character.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub seats: IndexMap<String, SeatRecord>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatRecord {
    /// The name that others' bonds use, in case the character is deleted.
    pub name: String,
    /// Of the roster row and the options that the character was generated from.
    pub inputs: String,
    /// Of the character's parts as they were generated.
    pub character: String,
    pub particulars: String,
    pub bonds: String,
}

impl Saved {
    /// False for a JSON file that is a roster. One that cannot be parsed counts as a saved file if it mentions a format.
    pub fn is_saved_file(path: &Path) -> bool {
        #[derive(Deserialize)]
        struct Header {
            format: Option<IgnoredAny>,
            game: Option<IgnoredAny>,
        }
        let is_saved = |text: String| match serde_json::from_str::<Header>(&text) {
            Ok(header) => header.format.is_some() && header.game.is_some(),
            Err(_) => text.trim_start().starts_with('{') && text.contains("\"format\""),
        };
        input::get_extension(path) == "json"
            && LARGEST.read(path).and_then(|bytes| input::decode_text(&bytes, None)).map_or(true, is_saved)
    }

    pub fn new(game: &str, seed: Option<Seed>, title: Option<String>) -> Self {
        Self { format: FORMAT, game: game.to_owned(), seed, title, ..Self::default() }
    }

    pub fn records(&mut self, kind: Kind) -> &mut Vec<Value> {
        match kind {
            Kind::Character | Kind::Party => &mut self.characters,
            Kind::Encounter => &mut self.encounters,
            Kind::Demon => &mut self.demons,
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let bytes = LARGEST.read(path)?;
        input::decode_text(&bytes, None)
            .and_then(|text| Self::parse(&text))
            .map_err(|problem| problem.at(path.display()).into())
    }

    fn parse(text: &str) -> Result<Self, Problem> {
        const ORIGIN: &str = "`sheetwright characters -o party.json` writes one";
        let outline: Outline = serde_json::from_str(text).unwrap_or_default();
        if outline.characters.len() + outline.encounters.len() + outline.demons.len() > MOST_RECORDS {
            return Err(Problem::new(format!("it holds more than the limit of {MOST_RECORDS} records")));
        }
        check_size(text.as_bytes())?;
        let json: Value = serde_json::from_str(text).map_err(|error| {
            Problem::new(format!("it is not valid JSON: {error}"))
                .hint("look there for a missing comma, quote or bracket")
        })?;
        match json.get("format").and_then(Value::as_u64) {
            Some(FORMAT) => {}
            Some(other) => {
                let problem = Problem::new(format!("it is in format {other}, and this version reads format {FORMAT}"));
                return Err(problem.hint("open it with a newer Sheetwright"));
            }
            None => return Err(Problem::new("it is not a saved file: it has no `format` number").hint(ORIGIN)),
        }
        typed(json)
    }

    /// Nothing is saved that would not open again.
    pub fn to_bytes(&self) -> Result<Vec<u8>, Problem> {
        let mut bytes = serde_json::to_vec_pretty(self).map_err(Problem::new)?;
        bytes.push(b'\n');
        check_size(&bytes).map_err(|problem| problem.hint("save smaller batches").at("the saved file"))?;
        Ok(bytes)
    }
}

fn check_size(json: &[u8]) -> Result<(), Problem> {
    if memchr::memchr_iter(b',', json).count() > MOST_VALUES {
        return Err(Problem::new(format!("it holds more than the limit of {MOST_VALUES} values")));
    }
    LARGEST.check(json.len())
}
