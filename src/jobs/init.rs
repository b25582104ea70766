//! `init`: a starter folder, which also serves as a `--house`.

use std::path::{Path, PathBuf};

use super::{File, Outcome, Shop};
use crate::problem::{Error, Problem, Result, gather};
use crate::wording::counted;

const STARTER: &str = "data/starter/";

#[derive(Debug, Clone, clap::Args)]
pub struct Request {
    /// The folder to write in. Nothing in it is replaced
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Copy built-in files to edit, by name, such as look.typ or albion/sheet.typ.tera, or by a table's id
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    pub copy: Vec<String>,
    /// List the files that can be copied
    #[arg(long)]
    pub list: bool,
}

pub fn run(request: &Request, shop: &Shop) -> Result<Outcome> {
    let assets = shop.assets;
    let editable =
        || assets.find("data/", "").chain(assets.find("templates/", "")).filter(|it| !it.0.starts_with(STARTER));
    if request.list {
        return Ok(Outcome { text: editable().map(|(path, _)| format!("{path}\n")).collect(), ..Outcome::default() });
    }
    let copies = request.copy.iter().map(|name| {
        let file =
            assets.locate(name)?.or_else(|| assets.holder_of(name)).and_then(|path| Some((path, assets.get(path)?)));
        let names = editable().filter_map(|(path, _)| path.rsplit('/').next());
        file.ok_or_else(|| Problem::unknown("file", name, names).or_hint("--list names them"))
    });
    let copies = gather(copies).map_err(|error| Error { is_usage: true, ..error })?;
    let starter = assets.find(STARTER, "").map(|(path, bytes)| (&path[STARTER.len()..], bytes));
    let files = starter
        .chain(copies)
        .map(|(path, bytes)| File { path: request.folder.join(Path::new(path)), bytes: bytes.into() });
    let (kept, files): (Vec<File>, Vec<File>) = files.partition(|file| file.path.exists());
    if files.is_empty() {
        return Err(Problem::new("it has all of these files already, and none is replaced")
            .at(request.folder.display())
            .into());
    }
    let folder = request.folder.display();
    let kept = (!kept.is_empty()).then(|| format!("Left {} as they were.", counted(kept.len(), "other file")));
    let next = format!("Try `sheetwright event {} --house {folder}`.", request.folder.join("event.toml").display());
    Ok(Outcome {
        summary: "yours to edit".into(),
        advice: kept.into_iter().chain([next]).collect(),
        files,
        ..Outcome::default()
    })
}
