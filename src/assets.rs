//! The data, templates and fonts that are built into the program, with any of a user's own laid over them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use serde::de::DeserializeOwned;

use crate::input;
use crate::problem::{Problem, Result, from_toml};

/// Where a house's tables are filed, whatever game they are for.
pub const HOUSE_TABLES: &str = "tables/";
/// Where a `--template` is filed.
pub const OWN_TEMPLATE: &str = "templates/own.typ.tera";
pub const LOGO: &str = "logo";

const MOST_FILES: usize = 2_000;

/// Files by their path in the project, such as `data/albion/figures.toml`.
#[derive(Clone)]
pub struct Assets {
    files: BTreeMap<String, &'static [u8]>,
    /// Where each of the user's came from.
    origins: BTreeMap<String, PathBuf>,
}

impl Assets {
    pub fn built_in() -> Self {
        let mut assets = Self { files: BTreeMap::new(), origins: BTreeMap::new() };
        assets.add("data", &include_dir!("$CARGO_MANIFEST_DIR/data"));
        assets.add("fonts", &include_dir!("$CARGO_MANIFEST_DIR/fonts"));
        assets.add("templates", &include_dir!("$CARGO_MANIFEST_DIR/templates"));
        assets
    }

    fn add(&mut self, root: &str, dir: &Dir<'static>) {
        for file in dir.files() {
            self.files.insert(format!("{root}/{}", with_slashes(file.path())), file.contents());
        }
        dir.dirs().for_each(|dir| self.add(root, dir));
    }

    /// Lays a folder's files over these. A file that has no place among them, such as a roster, is passed over.
    pub fn with_house(mut self, folder: &Path) -> Result<Self, Problem> {
        let refusal = |why: String| Problem::new(why).at(folder.display());
        if !folder.is_dir() {
            return Err(refusal("it is not a folder".into()).hint("`sheetwright init DIR` starts one"));
        }
        let is_shown =
            |it: &walkdir::DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with(['.', '~']);
        let (built_in, entries) = (self.clone(), walkdir::WalkDir::new(folder).sort_by_file_name().into_iter());
        for (count, entry) in entries.filter_entry(is_shown).enumerate() {
            let path = entry.map_err(|error| refusal(format!("cannot be read: {error}")))?.into_path();
            if count > MOST_FILES {
                return Err(refusal(format!("it holds more than the limit of {MOST_FILES} files")));
            }
            let name = with_slashes(path.strip_prefix(folder).unwrap_or(&path));
            if let Some(place) =
                built_in.place_for(&name).map_err(|it| it.at(path.display()))?.filter(|_| path.is_file())
            {
                self = self.with_file(&place, &path)?;
            }
        }
        Ok(self)
    }

    fn place_for(&self, name: &str) -> Result<Option<String>, Problem> {
        let lower = name.to_lowercase();
        let (stem, extension) = lower.rsplit('/').next().and_then(|it| it.rsplit_once('.')).unwrap_or_default();
        Ok(match extension {
            "ttf" | "otf" => Some(format!("fonts/{}.ttf", lower.trim_start_matches("fonts/").trim_end_matches(".ttf"))),
            "png" | "jpg" | "jpeg" | "svg" | "webp" if stem == LOGO => Some(LOGO.into()),
            _ if ["data/", "templates/"].iter().any(|folder| name.starts_with(folder)) => Some(name.into()),
            _ => match self.locate(name)? {
                Some(path) => Some(path.into()),
                None if stem != "readme" && name.starts_with(HOUSE_TABLES) => Some(name.into()),
                None => (!name.contains('/') && self.holder_of(stem).is_some()).then(|| [HOUSE_TABLES, name].concat()),
            },
        })
    }

    /// The data file that holds the table with this id.
    pub fn holder_of(&self, table: &str) -> Option<&str> {
        let heading = format!("[{table}]");
        let mut files = self.find("data/", ".toml");
        files.find(|(_, toml)| String::from_utf8_lossy(toml).lines().any(|line| line == heading)).map(|(path, _)| path)
    }

    /// The built-in file whose path ends with this name.
    pub fn locate(&self, name: &str) -> Result<Option<&str>, Problem> {
        let is_named =
            |path: &&str| format!("/{path}").ends_with(&format!("/{name}")) && !path.starts_with("data/starter/");
        match &self.files.keys().map(String::as_str).filter(is_named).collect::<Vec<_>>()[..] {
            found @ [_, _, ..] => {
                Err(Problem::new(format!("`{name}` might be {}", found.join(" or "))).hint("use the whole path"))
            }
            found => Ok(found.first().copied()),
        }
    }

    /// Files one of the user's under a path. It is kept for as long as the program runs.
    pub fn with_file(mut self, place: &str, path: &Path) -> Result<Self, Problem> {
        let mut bytes = input::bytes(path)?;
        if [".toml", ".typ", ".tera"].iter().any(|ending| place.ends_with(ending)) {
            bytes = input::decode_text(&bytes, None).map_err(|problem| problem.at(path.display()))?.into_bytes();
        }
        self.files.insert(place.into(), bytes.leak());
        self.origins.insert(place.into(), path.into());
        Ok(self)
    }

    /// The user's own files, by the paths that they are filed under.
    pub fn own(&self) -> impl Iterator<Item = (&str, &Path)> {
        self.origins.iter().map(|(place, path)| (place.as_str(), path.as_path()))
    }

    /// What a message calls a file: the user's own path, if it is theirs.
    pub fn origin(&self, path: &str) -> String {
        self.origins.get(path).map_or(path.to_owned(), |own| own.display().to_string())
    }

    /// The files beneath a folder whose names end a certain way, in order of path.
    pub fn find<'a>(&'a self, folder: &'a str, ending: &'a str) -> impl Iterator<Item = (&'a str, &'static [u8])> {
        self.files
            .iter()
            .filter(move |(path, _)| path.starts_with(folder) && path.ends_with(ending))
            .map(|(path, bytes)| (path.as_str(), *bytes))
    }

    pub fn get(&self, path: &str) -> Option<&'static [u8]> {
        self.files.get(path).copied()
    }

    pub fn text(&self, path: &str) -> Result<&'static str, Problem> {
        let bytes = self.get(path).ok_or_else(|| Problem::new("no such file").at(path))?;
        std::str::from_utf8(bytes).map_err(|error| Problem::new(error).at(self.origin(path)))
    }

    pub fn toml<T: DeserializeOwned>(&self, path: &str) -> Result<T, Problem> {
        from_toml(self.text(path)?).map_err(|problem| problem.at(self.origin(path)))
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}
