//! From a roster's file to its people, and from their records to an edition.

use std::path::{Path, PathBuf};

use super::columns::{ColumnOverrides, Columns, Rename, Role};
use super::people::{self, Person};
use super::sort_into_sections;
use super::source::{self, RosterGrid, RowSource, SourceOptions};
use crate::dice::Seed;
use crate::games::{Kind, Listing, Member, Record};
use crate::input;
use crate::jobs::decoding::Decoding;
use crate::jobs::edition::{Edition, Entry, Gallery, label_position};
use crate::jobs::reference::{Library, Sources};
use crate::jobs::saved::Saved;
use crate::jobs::{Outcome, Shop};
use crate::problem::{Error, Problem, Result, gather};
use crate::text::HeadingVocabulary;

/// Fixed, so that mending a typo rerolls nobody else.
const USUAL_SEED: &str = "roster";

/// How a roster is read.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Reading {
    #[arg(skip)]
    pub file: PathBuf,
    /// Roll whatever is blank by this game's rules [default: as a `game` column says, or `plain`, which rolls nothing]
    #[arg(long)]
    pub game: Option<String>,
    /// Any text, for different rolls
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<Seed>,
    /// A workbook's worksheet, by name or number [default: the first]
    #[arg(long, value_name = "NAME", alias = "sheet")]
    pub worksheet: Option<String>,
    /// Print only these columns, in this order
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// Give columns other headings
    #[arg(long, value_name = "OLD=NEW", value_delimiter = ',')]
    pub rename: Vec<Rename>,
    /// The column that holds the names [default: found by its heading]
    #[arg(long, value_name = "COLUMN", alias = "name")]
    pub name_column: Option<String>,
    /// Keep these columns from the players, whatever their headings
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub secret_columns: Vec<String>,
    /// Print these columns for the players, even if they are hidden or have a secret heading
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub public_columns: Vec<String>,
    #[command(flatten)]
    pub decoding: Decoding,
    /// The printed fields of a form that is being filled. Each is a known heading, and no secret
    #[arg(skip)]
    pub form_field_names: Vec<String>,
    /// Roll the [[dice]] and [[tables]] that cells name
    #[arg(long)]
    pub roll: bool,
    /// A file or folder of tables for --roll [default: the folder `tables` beside the roster]
    #[arg(long, value_name = "PATH", requires = "roll")]
    pub tables: Vec<PathBuf>,
}

pub struct Roster {
    pub listing: &'static Listing,
    /// The heading under which the names were found.
    pub name_heading: Option<String>,
    /// As messages name it.
    file: String,
    folder: PathBuf,
    people: Vec<Person>,
    noticed: Outcome,
}

impl Reading {
    /// `usual` is the game where neither a flag nor a column names one.
    pub fn read(&self, shop: &Shop, usual: &'static Listing) -> Result<Roster> {
        let file =
            if self.file == Path::new("-") { "standard input".to_owned() } else { self.file.display().to_string() };
        let vocabulary = HeadingVocabulary::load(shop.assets)?;
        let mut warnings = Vec::new();
        let grid = self.read_grid(&file, &vocabulary, &mut warnings)?;
        let mut roster = self.parse(&grid, usual, &vocabulary, &mut warnings).map_err(|error| error.at(&file))?;
        roster.noticed.warnings = warnings.into_iter().map(|warning| warning.at(&file)).collect();
        roster.noticed.inputs = grid.inputs;
        roster.noticed.inputs.push(self.file.clone());
        if self.roll {
            let beside = Some(roster.folder.join("tables")).filter(|it| self.tables.is_empty() && it.is_dir());
            let files = self.tables.iter().cloned().chain(beside).collect();
            let game = Some(roster.listing).filter(|it| it.has_rules());
            let library = Library::of(
                game,
                &Sources { files, game: None, decoding: Decoding { header_row: None, ..self.decoding } },
                shop,
            )?;
            people::roll(&mut roster.people, &library.tables);
            roster.noticed = library.report(roster.noticed);
        }
        Ok(Roster { file, ..roster })
    }

    /// The headings of the roster's columns, as they are read.
    pub fn list_headings(&self, shop: &Shop) -> Result<Vec<String>> {
        let grid =
            self.read_grid(&self.file.display().to_string(), &HeadingVocabulary::load(shop.assets)?, &mut Vec::new())?;
        Ok(grid.columns.into_iter().map(|column| column.heading).filter(|heading| !heading.is_empty()).collect())
    }

    fn read_grid(
        &self,
        file_label: &str,
        vocabulary: &HeadingVocabulary,
        warnings: &mut Vec<Problem>,
    ) -> Result<RosterGrid> {
        let bytes = (!self.file.is_dir()).then(|| input::bytes(&self.file)).transpose()?;
        let named_headings =
            [&self.form_field_names, &self.columns, &self.secret_columns, &self.public_columns].into_iter().flatten();
        let named_headings =
            named_headings.chain(&self.name_column).chain(self.rename.iter().map(|rename| &rename.old));
        let options = SourceOptions {
            worksheet: self.worksheet.as_deref(),
            header_row: self.decoding.header_row,
            encoding: self.decoding.encoding,
            expected_headings: named_headings.map(String::as_str).collect(),
            vocabulary,
        };
        source::read_grid(&self.file, bytes.as_deref(), &options, warnings).map_err(|error| error.at(file_label))
    }

    fn parse(
        &self,
        grid: &RosterGrid,
        usual: &'static Listing,
        vocabulary: &HeadingVocabulary,
        warnings: &mut Vec<Problem>,
    ) -> Result<Roster> {
        let overrides = ColumnOverrides {
            renames: &self.rename,
            secret_columns: &self.secret_columns,
            public_columns: &self.public_columns,
            form_field_names: &self.form_field_names,
        };
        let mut columns = Columns::classify(grid, &overrides, vocabulary)?;
        let named = columns.take_game()?;
        let listing =
            self.game.as_deref().map(Listing::find).transpose().map_err(Error::usage)?.or(named).unwrap_or(usual);
        // A game with rules can roll a name, so only a plain roster must find one.
        columns.assign_name(self.name_column.as_deref(), !listing.has_rules())?;
        if listing.has_rules() && matches!(grid.row_source, RowSource::Records(_)) {
            columns.remove_sections();
        }
        columns.choose(&self.columns)?;
        let seed = self.seed.clone().unwrap_or(USUAL_SEED.into());
        Ok(Roster {
            people: people::read(&columns, grid, &seed, self.roll, warnings)?,
            name_heading: columns.find_role(Role::Name).map(|column| column.heading.clone()),
            folder: if self.file.is_dir() { &self.file } else { self.file.parent().unwrap_or(Path::new("")) }.into(),
            ..Roster::empty(listing)
        })
    }
}

impl Roster {
    pub fn empty(listing: &'static Listing) -> Self {
        let (name_heading, file, folder, people, noticed) = Default::default();
        Self { listing, name_heading, file, folder, people, noticed }
    }

    pub fn members(&self) -> Vec<Member> {
        self.people.iter().map(|person| person.member.clone()).collect()
    }

    pub fn count_hidden_members(&self) -> usize {
        self.people.iter().filter(|person| person.particulars.is_hidden).count()
    }

    /// Gives the members the first of `seats`, in order.
    pub fn assign_seats<'a>(&mut self, seats: impl IntoIterator<Item = &'a String>) {
        for (person, seat) in self.people.iter_mut().zip(seats) {
            person.particulars.seat.clone_from(seat);
        }
    }

    /// The records are its members', and perhaps some more. What was noticed on the way goes into `outcome`.
    pub fn edition<'a>(
        &mut self,
        records: Vec<Result<Box<dyn Record + 'a>>>,
        outcome: &mut Outcome,
    ) -> Result<Edition<'a>> {
        let (file, mut people) = (&self.file, std::mem::take(&mut self.people).into_iter());
        let mut entries = gather(records.into_iter().zip(1..).map(|(record, number)| {
            let Some(Person { position, particulars, faults, .. }) = people.next() else {
                return record.map(|record| Entry::new(record, Kind::Character, number));
            };
            let faults = faults.into_iter().chain(record.as_ref().err().into_iter().flat_map(|it| it.problems.clone()));
            Error::unless_empty(faults.map(|fault| fault.at(&position).at(file)).collect())?;
            let entry = Entry::new(record?, Kind::Character, number);
            Ok(Entry {
                place: format!("{file}, {}", label_position(&position, entry.record.name())),
                particulars,
                ..entry
            })
        }))?;
        sort_into_sections(&mut entries);

        let (gallery, lacking) = Gallery::load(&entries, &Default::default(), &self.folder);
        outcome.warnings.splice(0..0, self.noticed.warnings.drain(..).chain(lacking));
        outcome.inputs.append(&mut self.noticed.inputs);
        outcome.inputs.extend(gallery.paths.iter().cloned());
        let saved =
            Saved::new(self.listing.id, Seed::common(entries.iter().filter_map(|entry| entry.record.seed())), None);
        Ok(Edition {
            game: self.listing,
            saved,
            entries,
            gallery,
            noun: "character",
            stem: String::new(),
            is_new: true,
        })
    }
}
