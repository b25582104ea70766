//! The event file.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde_json::Value;

use crate::dice::Seed;
use crate::games::{GAMES, Kind, Listing, Options};
use crate::input;
use crate::jobs::decoding::Decoding;
use crate::jobs::request::typed_out;
use crate::jobs::roster::Reading;
use crate::jobs::{MOST_RECORDS, count};
use crate::problem::{Error, Problem, Result, gather};
use crate::terms::whole_number;
use crate::wording::{alike, slug};

const USUAL_SEED: &str = "event";
const USUAL_PLAYERS: usize = 6;
const MOST_SEATS: i32 = 100;
const MOST_TABLES: usize = 500;

pub struct Plan {
    pub title: String,
    pub seed: Seed,
    pub tables: Vec<Table>,
    /// What its paths are relative to.
    pub folder: PathBuf,
}

pub struct Table {
    pub name: String,
    pub slot: String,
    pub gm: String,
    pub blurb: String,
    /// None leaves it to the roster.
    pub game: Option<&'static Listing>,
    pub seed: Option<Seed>,
    players: Option<usize>,
    spares: usize,
    /// With a path that is relative to the event file.
    pub roster: Option<Reading>,
    pub options: Options,
    pub opposition: Vec<Order>,
    /// The options of `screen`.
    pub screen: Option<IndexMap<String, Value>>,
}

/// One party, or one batch of encounters or demons.
pub struct Order {
    pub kind: Kind,
    pub count: Option<usize>,
    pub options: Options,
}

/// The keys of a TOML table, taken one by one, so that what is left over can be reported.
struct Keys {
    left: IndexMap<String, Value>,
    known: Vec<&'static str>,
    problems: Vec<Problem>,
}

impl Keys {
    fn of(table: Value) -> Result<Self, Problem> {
        let Value::Object(left) = table else {
            return Err(Problem::new(format!("expected keys and values, not {table}")));
        };
        Ok(Self { left: left.into_iter().collect(), known: Vec::new(), problems: Vec::new() })
    }

    /// The first spelling is the one that is suggested.
    fn take(&mut self, spellings: &[&'static str]) -> Option<Value> {
        self.known.push(spellings[0]);
        let at = self.left.keys().position(|key| spellings.iter().any(|it| alike(it, key)))?;
        self.left.shift_remove_index(at).map(|(_, value)| value)
    }

    fn text(&mut self, spellings: &[&'static str]) -> Option<String> {
        self.take(spellings).as_ref().map(typed_out)
    }

    fn read<T>(&mut self, spellings: &[&'static str], parse: impl FnOnce(&str) -> Result<T, Problem>) -> Option<T> {
        parse(&self.text(spellings)?)
            .map_err(|problem| self.problems.push(problem.at(format!("`{}`", spellings[0]))))
            .ok()
    }

    /// One, or a list of them.
    fn each(&mut self, spellings: &[&'static str]) -> Vec<Value> {
        match self.take(spellings) {
            Some(Value::Array(items)) => items,
            other => other.into_iter().filter(|it| *it != false).collect(),
        }
    }

    /// Those of any game. The table's own game refuses the rest when it rolls.
    fn options(&mut self, kind: Kind) -> Options {
        let names: indexmap::IndexSet<_> =
            GAMES.iter().flat_map(|game| (game.options)(kind)).map(|it| it.name).collect();
        let spellings = |name| if name == "class" { vec![name, "classes"] } else { vec![name] };
        names.into_iter().filter_map(|name| Some((name, self.text(&spellings(name))?))).collect()
    }

    /// `roster`, with the keys that say how to read it.
    fn take_roster(&mut self) -> Option<Reading> {
        let mut take_list = |key| {
            self.each(&[key])
                .iter()
                .flat_map(|item| Vec::from_iter(typed_out(item).split(',').map(String::from)))
                .collect()
        };
        let secret_columns = take_list("secret-columns");
        let public_columns = take_list("public-columns");
        let decoding = Decoding {
            header_row: self.read(&["header-row"], str::parse),
            encoding: self.read(&["encoding"], str::parse),
        };
        let worksheet = self.text(&["worksheet"]);
        let file = self.text(&["roster"])?.into();
        Some(Reading { file, worksheet, secret_columns, public_columns, decoding, ..Reading::default() })
    }

    fn finish<T>(mut self, made: T) -> Result<T> {
        self.problems.extend(self.left.keys().map(|key| Problem::unknown("key", key, &self.known)));
        Error::unless_empty(self.problems).map(|()| made)
    }
}

impl Plan {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(input::toml(path)?, path).map_err(|error| error.at(path.display()))
    }

    fn parse(toml: toml::Value, path: &Path) -> Result<Self> {
        let mut keys = Keys::of(loose(toml))?;
        let title = keys
            .text(&["title", "name"])
            .unwrap_or_else(|| crate::tables::title_of(&crate::jobs::stem_of(path).unwrap_or_default()));
        let seed = keys.text(&["seed"]).as_deref().unwrap_or(USUAL_SEED).into();
        let game = keys.read(&["game"], Listing::find);
        let tables = keys.each(&["table", "tables"]).into_iter().zip(1..).map(|(table, number)| {
            let place = table["name"].as_str().map_or(format!("table {number}"), |name| format!("table `{name}`"));
            Table::new(table, game).map_err(|error| error.at(place))
        });
        let tables = gather(tables).map_err(|error| keys.problems.extend(error.problems)).unwrap_or_default();
        let plan = keys.finish(Self { title, seed, tables, folder: path.parent().unwrap_or(Path::new("")).into() })?;
        plan.check().map(|()| plan).map_err(Error::from)
    }

    fn check(&self) -> Result<(), Problem> {
        let opposed = |table: &Table| table.opposition.iter().filter_map(|order| order.count).sum::<usize>();
        if self.tables.len() > MOST_TABLES
            || self.tables.iter().map(|it| it.seats(0) + opposed(it)).sum::<usize>() > MOST_RECORDS
        {
            return Err(Problem::new(format!(
                "it is past the limit of {MOST_TABLES} tables or {MOST_RECORDS} records"
            )));
        }
        let mut keys = std::collections::BTreeSet::new();
        match self.tables.iter().find(|table| !keys.insert(table.key())) {
            Some(twin) => Err(Problem::new(format!("two tables are called `{}` in the same slot", twin.name))
                .hint("give one another name or slot")),
            None if keys.is_empty() => {
                Err(Problem::new("it has no tables").hint("add a line `[[table]]`, and beneath it `name = \"…\"`"))
            }
            None => Ok(()),
        }
    }
}

impl Table {
    fn new(table: Value, game: Option<&'static Listing>) -> Result<Self> {
        let mut keys = Keys::of(table)?;
        let seats =
            |least| move |text: &str| whole_number(text, "a number of seats", least..=MOST_SEATS).map(|it| it as usize);
        let mut opposition = Vec::new();
        let spellings = [
            (Kind::Party, ["party", "parties"]),
            (Kind::Encounter, ["encounters", "encounter"]),
            (Kind::Demon, ["demons", "demon"]),
        ];
        for (kind, spellings) in spellings {
            let orders = gather(
                keys.each(&spellings)
                    .into_iter()
                    .map(|it| Order::new(kind, it).map_err(|it| it.at(format!("`{}`", spellings[0])))),
            );
            opposition.extend(orders.map_err(|error| keys.problems.extend(error.problems)).unwrap_or_default());
        }
        let screen = keys
            .each(&["screen"])
            .pop()
            .map(|it| if it == true { Ok(IndexMap::new()) } else { Keys::of(it).map(|it| it.left) });
        let table = Self {
            name: keys.text(&["name", "title"]).unwrap_or_default(),
            slot: keys.text(&["slot"]).unwrap_or_default(),
            gm: keys.text(&["gm"]).unwrap_or_default(),
            blurb: keys.text(&["blurb", "description"]).unwrap_or_default(),
            game: keys.read(&["game"], Listing::find).or(game),
            seed: keys.text(&["seed"]).map(|seed| Seed::from(&*seed)),
            players: keys.read(&["players"], seats(1)),
            spares: keys.read(&["spares"], seats(0)).unwrap_or(0),
            roster: keys.take_roster(),
            options: keys.options(Kind::Character),
            screen: screen.transpose().map_err(|problem| problem.at("`screen`"))?,
            opposition,
        };
        keys.problems.extend(table.name.trim().is_empty().then(|| Problem::new("it has no `name`")));
        keys.finish(table)
    }

    /// It is known by its name and slot, and never by its position.
    pub fn key(&self) -> String {
        [slug(&self.name), slug(&self.slot)].join("-").trim_matches('-').to_owned()
    }

    /// How many characters it needs, where a roster lists so many. Everybody who is listed gets one.
    pub fn seats(&self, listed: usize) -> usize {
        (self.players.unwrap_or(if listed > 0 { listed } else { USUAL_PLAYERS }) + self.spares).max(listed)
    }
}

impl Order {
    /// A bare number is how many, and a bare word is the first option: a kind, a terrain or a rank.
    fn new(kind: Kind, order: Value) -> Result<Self> {
        let first = GAMES.iter().flat_map(|game| (game.options)(kind)).next().map_or("", |option| option.name);
        let mut keys = Keys::of(match order {
            Value::Number(_) => serde_json::json!({ "count": order }),
            Value::String(_) => serde_json::json!({ first: order }),
            Value::Bool(_) => serde_json::json!({}),
            other => other,
        })?;
        let order = Self { kind, count: keys.read(&["count", "n"], count), options: keys.options(kind) };
        keys.finish(order)
    }
}

/// A date or time that was typed without quotes is text like any other.
fn loose(toml: toml::Value) -> Value {
    match toml {
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, loose(value))).collect(),
        toml::Value::Array(items) => items.into_iter().map(loose).collect(),
        toml::Value::Datetime(when) => when.to_string().into(),
        other => crate::games::json(other),
    }
}
