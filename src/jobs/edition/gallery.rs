//! The pictures that records name. One that cannot be had is a warning, and the record prints without it.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use indexmap::IndexMap;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::Entry;
use crate::input;
use crate::press::Picture;
use crate::problem::Problem;

#[derive(Default)]
pub struct Gallery {
    /// By the path that names each.
    pictures: IndexMap<String, Picture>,
    /// The files that records name, whether or not they could be read.
    pub paths: Vec<PathBuf>,
}

impl Gallery {
    /// Takes each picture from a saved file's own, or else from beneath a folder.
    pub fn load<'a>(
        entries: impl IntoIterator<Item = &'a Entry<'a>>,
        saved: &IndexMap<String, String>,
        folder: &Path,
    ) -> (Self, Vec<Problem>) {
        let mut wanted: IndexMap<&String, &String> = IndexMap::new();
        for entry in entries.into_iter().filter(|entry| !entry.particulars.portrait.is_empty()) {
            wanted.entry(&entry.particulars.portrait).or_insert(&entry.place);
        }
        let paths = wanted.keys().map(|name| folder.join(name.replace('\\', "/"))).collect();
        let wanted: Vec<_> = wanted.into_iter().collect();
        let loaded = wanted.into_par_iter().map(|(name, place)| {
            let bytes = saved.get(name).map_or_else(
                || input::bytes(&input::beneath(folder, name)?),
                |text| BASE64_STANDARD.decode(text).map_err(Problem::new),
            );
            let picture = bytes.and_then(Picture::new).map(|picture| (name.clone(), picture));
            picture.map_err(|problem| Problem::new(format!("no picture from `{name}`: {}", problem.message)).at(place))
        });
        let (found, lacking): (Vec<_>, Vec<_>) = loaded.partition(Result::is_ok);
        (
            Self { pictures: found.into_iter().flatten().collect(), paths },
            lacking.into_iter().filter_map(Result::err).collect(),
        )
    }

    pub fn extend(&mut self, other: Self) {
        self.pictures.extend(other.pictures);
        self.paths.extend(other.paths);
    }

    pub(super) fn pictures(&self) -> Vec<&Picture> {
        self.pictures.values().collect()
    }

    /// What a template needs to place a picture.
    pub(super) fn describe(&self, name: &str) -> Option<Value> {
        let (index, _, picture) = self.pictures.get_full(name)?;
        Some(json!({ "source": index.to_string(), "aspect": picture.aspect }))
    }

    /// A saved file holds its pictures, so that it opens whole wherever it goes.
    pub(super) fn saved(&self) -> IndexMap<String, String> {
        self.pictures.iter().map(|(name, picture)| (name.clone(), BASE64_STANDARD.encode(picture.bytes()))).collect()
    }
}
