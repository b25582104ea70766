//! The games: typed rules that yield records. They know nothing of pages or of the command line.

pub mod albion;
mod cells;
mod derived;
mod groups;
pub mod myth;
mod options;
pub mod plain;
mod view;

use serde_json::Value;

pub use groups::{Day, Party, Tale};
pub use options::{GameOption, Options};
pub use view::{Detail, Emblem, Foe, Line, View};

use crate::assets::Assets;
use crate::dice::Seed;
use crate::problem::{Error, Problem, Result};
use crate::tables::{Contents, Tables};
use crate::terms::term;
use crate::wording::given_name;

/// Every game that the program knows. The first is the default.
pub const GAMES: &[Listing] = &[albion::LISTING, myth::LISTING, plain::LISTING];

/// Marks what comes of a house rule, and not of a game's book.
pub const HOUSE: &str = "†";

/// Joins the heading of a group of columns to a column's own, as in `stats: str`.
pub const SECTION_SEPARATOR: &str = ": ";

/// The heading of a member's part in a party.
pub const ROLE: &str = "Role";

term!(
    /// What a game can be asked to roll.
    Kind, "kind": Character = "character", Party = "party", Encounter = "encounter", Demon = "demon"
);

impl Kind {
    pub fn command(self) -> &'static str {
        ["characters", "party", "encounters", "demons"][self as usize]
    }

    fn is_lacking<T>(self) -> Result<T> {
        lacks(&format!("rules for `{}`", self.command()))
    }

    /// A party's records are its members.
    pub fn of_records(self) -> Self {
        if self == Self::Party { Self::Character } else { self }
    }
}

/// What is known of a game before its data is loaded.
pub struct Listing {
    pub id: &'static str,
    pub title: &'static str,
    /// The options for rolling each kind.
    pub options: fn(Kind) -> &'static [GameOption],
    /// Whether a roster looks like one of its own. None for a game without rules.
    pub recognises: Option<fn(&[Member]) -> bool>,
    pub load: fn(&Assets) -> Result<Box<dyn Game>>,
}

impl Listing {
    pub fn find(id: &str) -> Result<&'static Self, Problem> {
        let is_named =
            |game: &&Self| [game.id, game.title].iter().any(|name| !name.is_empty() && crate::wording::alike(name, id));
        GAMES.iter().find(is_named).ok_or_else(|| Problem::unknown("game", id, GAMES.iter().map(|game| game.id)))
    }

    pub fn has_rules(&self) -> bool {
        self.recognises.is_some()
    }
}

/// Somebody in a roster.
#[derive(Debug, Clone)]
pub struct Member {
    pub name: Option<String>,
    /// The other filled cells, under their headings.
    pub cells: Vec<Line>,
    /// For whatever is rolled. It does not depend on the row's position.
    pub seed: Seed,
}

/// What was rolled.
#[derive(Default)]
pub struct Lot<'a> {
    /// Each with the name of its group, which may be empty.
    pub records: Vec<(String, Box<dyn Record + 'a>)>,
    pub parties: Vec<Party>,
    pub days: Vec<Day>,
}

impl<'a> Lot<'a> {
    pub fn loose(records: impl IntoIterator<Item = Box<dyn Record + 'a>>) -> Self {
        Self { records: records.into_iter().map(|record| (String::new(), record)).collect(), ..Self::default() }
    }

    pub fn party(party: Party, members: impl IntoIterator<Item = Box<dyn Record + 'a>>) -> Self {
        let records = members.into_iter().map(|member| (party.name.clone(), member)).collect();
        Self { records, parties: vec![party], ..Self::default() }
    }
}

/// A game does what it can. The rest says plainly that it is lacking.
pub trait Game: Sync {
    /// A record for each member. What a row leaves blank is rolled to fit the rest.
    fn roster(&self, members: &[Member]) -> Vec<Result<Box<dyn Record + '_>>>;

    /// Reads a saved record. Whatever a character leaves out is rolled, from `seed` if it has none of its own.
    fn open(&self, kind: Kind, saved: &Value, seed: Seed) -> Result<Box<dyn Record + '_>>;

    /// Its tables, and how they are arranged in print.
    fn reference(&self) -> Result<(&Tables, &Contents)> {
        lacks("tables")
    }

    /// Rolls so many, or as many as is usual. A larger batch begins with the same records.
    fn roll(&self, kind: Kind, _count: Option<usize>, _seed: &Seed, _options: &Options) -> Result<Lot<'_>> {
        kind.is_lacking()
    }

    /// A new saved record to take the place of one in a batch.
    fn reroll(&self, kind: Kind, _batch: &[Value], _index: usize, _seed: Seed, _options: &Options) -> Result<Value> {
        kind.is_lacking()
    }

    /// The usual values of an option, for a front end to offer.
    fn choices(&self, _option: &str) -> Vec<String> {
        Vec::new()
    }

    /// So many characters who belong at one table, beginning with a roster's members. `kept` has, for each of
    /// them, any saved character that the caller will put in its place, and that the others should fit.
    fn company(
        &self,
        members: &[Member],
        count: usize,
        _kept: &[Option<&Value>],
        seed: &Seed,
        options: &Options,
    ) -> Result<Vec<Result<Box<dyn Record + '_>>>> {
        let mut company = self.roster(members);
        if count > members.len() {
            let rolled = self.roll(Kind::Character, Some(count + members.len()), seed, options)?.records;
            let taken: Vec<String> = company.iter().flatten().map(|it| given_name(it.name()).to_owned()).collect();
            let free = rolled.into_iter().filter(|(_, it)| !taken.iter().any(|name| name == given_name(it.name())));
            company.extend(free.take(count - members.len()).map(|(_, record)| Ok(record)));
        }
        Ok(company)
    }

    /// A saved character, raised to a level.
    fn advance(&self, _saved: &Value, _seed: Seed, _level: i32) -> Result<Value> {
        lacks("levels")
    }

    /// The values for a sheet with nothing filled in.
    fn blank_sheet(&self) -> Result<Value> {
        lacks("sheet of its own")
    }
}

fn lacks<T>(what: &str) -> Result<T> {
    Err(Error::usage(Problem::new(format!("this game has no {what}"))))
}

/// One thing to print.
pub trait Record: Send + Sync {
    fn name(&self) -> &str;

    fn view(&self, detail: Detail) -> View;

    /// Its form in a saved file.
    fn saved(&self) -> Value;

    /// Its row in a spreadsheet, which its game's roster reads back.
    fn cells(&self) -> Vec<Line>;

    /// The values for its game's own sheet template. Without them, a sheet shows the view.
    fn sheet(&self) -> Option<Value> {
        None
    }

    /// A drawing that stands for it, where it has no portrait.
    fn emblem(&self) -> Option<Emblem> {
        None
    }

    /// What it was rolled from.
    fn seed(&self) -> Option<&Seed> {
        None
    }

    /// Where it departs from the rules. It is printed all the same: the GM outranks the book.
    fn breaches(&self) -> Vec<Problem> {
        Vec::new()
    }
}

/// Our own types hold nothing that JSON cannot.
pub fn json(value: impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}
