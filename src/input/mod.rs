//! Reading a user's files, whatever they hold.

mod encoding;
mod structured;

use std::io::Read;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

pub use encoding::{TextEncoding, decode_text};
pub use structured::{StructuredFormat, StructuredItem, format_scalar};

use crate::problem::{Problem, from_toml};

/// The most that one kind of input may hold.
#[derive(Clone, Copy)]
pub struct Megabytes(pub u64);

const ANY_FILE: Megabytes = Megabytes(100);
const SETTINGS: Megabytes = Megabytes(1);
const MAX_DIRECTORY_FILE_COUNT: usize = 2_000;

impl Megabytes {
    pub fn check(self, bytes: impl TryInto<u64>) -> Result<(), Problem> {
        match bytes.try_into().is_ok_and(|bytes| bytes <= self.0 << 20) {
            true => Ok(()),
            false => Err(Problem::new(format!("it is past the limit of {} MB", self.0))),
        }
    }

    /// A file, or standard input for `-`.
    pub fn read(self, path: &Path) -> Result<Vec<u8>, Problem> {
        let unreadable = |error| Problem::new(format!("cannot be read: {error}"));
        let read = || {
            let input: Box<dyn Read> = if path == Path::new("-") {
                Box::new(std::io::stdin())
            } else {
                self.check(path.metadata().map_err(unreadable)?.len())?;
                Box::new(std::fs::File::open(path).map_err(unreadable)?)
            };
            let mut bytes = Vec::new();
            self.check(input.take((self.0 << 20) + 1).read_to_end(&mut bytes).map_err(unreadable)?).map(|()| bytes)
        };
        read().map_err(|problem| problem.at(path.display()))
    }
}

pub fn bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    ANY_FILE.read(path)
}

pub fn toml<T: serde::de::DeserializeOwned>(path: &Path) -> Result<T, Problem> {
    let bytes = SETTINGS.read(path)?;
    decode_text(&bytes, None)
        .and_then(|text| from_toml(&normalised(&text)))
        .map_err(|problem| problem.at(path.display()))
}

/// Without the differences that a typist cannot see: no-break spaces and decomposed accents.
pub fn normalised(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.replace('\u{a0}', " ").nfc().collect() }
}

/// A file from a stranger must not be able to print other files of the user's.
pub fn beneath(folder: &Path, name: &str) -> Result<PathBuf, Problem> {
    if name.contains("://") {
        return Err(Problem::new("nothing is ever fetched from the web"));
    }
    let folder = Path::new(".").join(folder).canonicalize().map_err(Problem::new)?;
    let path =
        folder.join(name.replace('\\', "/")).canonicalize().map_err(|_| Problem::new("there is no such file"))?;
    let is_beneath = path.starts_with(&folder) && path.is_file();
    is_beneath
        .then_some(path)
        .ok_or_else(|| Problem::new("it is not a file beneath the folder of the one that names it"))
}

/// Lists the files under `directory` that have one of `extensions`, in order of path. Skips README files, hidden
/// files and the `~$` lock files of office programs.
pub fn list_files(directory: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>, Problem> {
    let is_visible =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~']);
    let mut paths = Vec::new();
    for entry in walkdir::WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let path = entry.map_err(|error| Problem::new(format!("cannot be read: {error}")))?.into_path();
        let is_readme = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("readme"));
        if !is_readme && extensions.contains(&get_extension(&path).as_str()) && path.is_file() {
            paths.push(path);
        }
        if paths.len() > MAX_DIRECTORY_FILE_COUNT {
            return Err(Problem::new(format!("the directory exceeds the limit of {MAX_DIRECTORY_FILE_COUNT} files")));
        }
    }
    Ok(paths)
}

/// In lower case, and empty if `path` has none.
pub fn get_extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
