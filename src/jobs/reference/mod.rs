//! What the jobs that deal in tables share: gathering them, and putting one into printable form.

mod printed;

use std::path::{Path, PathBuf};

pub use printed::{Printed, Setting};

use super::decoding::Decoding;
use super::{Outcome, Shop};
use crate::games::{GAMES, Listing};
use crate::input;
use crate::problem::{Error, Problem, Result, gather};
use crate::tables::import::{self, ImportOptions, Importer};
use crate::tables::{Contents, Section, Table, Tables};

/// Where tables come from.
#[derive(Debug, Clone, clap::Args)]
pub struct Sources {
    /// Your own tables, in files or folders: CSV, TSV, XLSX, ODS, TOML, Markdown, plain lists or Foundry VTT's JSON and YAML
    #[arg(value_name = "TABLE_FILE")]
    pub files: Vec<PathBuf>,
    /// A game's tables too [default: albion's, unless files are given]
    #[arg(long)]
    pub game: Option<String>,
    #[command(flatten)]
    pub decoding: Decoding,
}

/// The tables at a job's disposal.
pub struct Library {
    pub game: Option<&'static Listing>,
    pub tables: Tables,
    /// Empty without a game.
    pub contents: Contents,
    /// The ids of the user's tables, in the order given.
    pub own: Vec<String>,
    warnings: Vec<Problem>,
    inputs: Vec<PathBuf>,
}

impl Library {
    pub fn gather(sources: &Sources, shop: &Shop) -> Result<Self> {
        let named = sources.game.as_deref().map(Listing::find).transpose().map_err(Error::usage)?;
        Self::of(named.or(sources.files.is_empty().then_some(&GAMES[0])), sources, shop)
    }

    pub fn of(game: Option<&'static Listing>, sources: &Sources, shop: &Shop) -> Result<Self> {
        let (mut tables, mut contents): (Tables, Contents) = match game {
            Some(listing) => {
                (listing.load)(shop.assets)?.reference().map(|(tables, contents)| (tables.clone(), contents.clone()))?
            }
            None => Default::default(),
        };
        let is_placed = |table: &&Table| contents.chapters.iter().any(|chapter| chapter.tables.contains(&table.id));
        let added: Vec<String> =
            tables.iter().filter(|table| table.house && !is_placed(table)).map(|it| it.id.clone()).collect();
        let chapter = Section { id: "house".into(), title: "House tables".into(), tables: added };
        contents.chapters.extend(Some(chapter).filter(|chapter| !chapter.tables.is_empty()));
        let Decoding { header_row, encoding } = sources.decoding;
        let mut importer = Importer::new(shop.assets, ImportOptions { header_row, encoding });
        let mut inputs = Vec::new();
        let imported = sources.files.iter().map(|path| import_path(path, &mut importer, &mut inputs));
        let mut own: Vec<Table> = gather(imported)?.into_iter().flatten().collect();
        let mut warnings = importer.warnings;
        if game.is_none() && sources.files.is_empty() {
            own = Tables::of_house(shop.assets)?;
        }
        let own = tables.adopt(own, &mut warnings)?;
        Ok(Self { game, tables, contents, own, warnings, inputs })
    }

    pub fn find_all(&self, names: &[String]) -> Result<Vec<&Table>> {
        gather(
            names.iter().map(|name| {
                self.tables.get(name).map_err(|problem| problem.or_hint("`sheetwright tables` lists them"))
            }),
        )
    }

    /// The start of a telling file name.
    pub fn stem(&self) -> &str {
        self.game.map_or("tables", |game| game.id)
    }

    /// Adds what was noticed while reading.
    pub fn report(self, mut outcome: Outcome) -> Outcome {
        outcome.warnings.splice(0..0, self.warnings);
        outcome.inputs.extend(self.inputs);
        outcome
    }
}

/// Imports a file, or the table files under a directory, and adds them to `inputs`. A directory may also hold files
/// without a table.
fn import_path(path: &Path, importer: &mut Importer, inputs: &mut Vec<PathBuf>) -> Result<Vec<Table>> {
    let files = match path.is_dir() {
        true => input::list_files(path, &import::EXTENSIONS).map_err(|problem| problem.at(path.display()))?,
        false => vec![path.to_owned()],
    };
    let report_no_table = |path: &Path| Problem::new("no table was found in it").at(path.display());
    let first_warning_index = importer.warnings.len();
    let import_file = |file: &PathBuf| {
        let tables = importer.read_file(file, &input::bytes(file)?)?;
        importer.warnings.extend((tables.is_empty() && file != path).then(|| report_no_table(file)));
        Ok::<_, Error>(tables)
    };
    let tables: Vec<Table> = gather(files.iter().map(import_file))?.into_iter().flatten().collect();
    inputs.extend(files);
    if tables.is_empty() && !importer.is_past_row_limit() {
        let causes = importer.warnings.drain(first_warning_index..);
        return Err(Error { problems: causes.chain([report_no_table(path)]).collect(), is_usage: false });
    }
    Ok(tables)
}
