//! An event's output directory, and what an earlier run left in it.

use std::path::{Path, PathBuf};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::games::json;
use crate::jobs::saved::{EventRecord, Saved};
use crate::jobs::{File, FileRole, Outcome, Output, stem_of};
use crate::problem::{Problem, Result};

pub struct EventDirectory {
    pub path: PathBuf,
    /// The name of the event file.
    source_name: String,
    /// If true, earlier files are replaced without being read.
    force: bool,
}

/// A saved file that an earlier run wrote.
pub struct EarlierFile {
    pub path: PathBuf,
    pub saved: Saved,
    pub record: EventRecord,
    pub is_edited: bool,
}

/// Ignores the order of keys, which an editor may change.
pub fn compute_checksum(value: impl serde::Serialize) -> String {
    let mut value: Value = json(value);
    value.sort_all_objects();
    Sha256::digest(value.to_string()).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

impl EarlierFile {
    /// Returns `None` for a saved file that `event` did not write under this name.
    fn read(path: &Path) -> Result<Option<Self>> {
        let mut saved = Saved::read(path)?;
        let record = saved.event.take().filter(|record| path.file_name().is_some_and(|name| name == &*record.file));
        Ok(record.map(|record| Self {
            path: path.into(),
            is_edited: compute_checksum(&saved) != record.checksum,
            saved,
            record,
        }))
    }
}

impl EventDirectory {
    /// The default is `NAME-pack`, unless that exists and is not an event's.
    pub fn new(event_file: &Path, requested_path: Option<&Path>, force: bool) -> Self {
        let choose_default = || {
            let name = format!("{}-pack", stem_of(event_file).unwrap_or("event".into()));
            let is_event_directory = is_event_part(&Path::new(&name).join("gm.pdf"));
            PathBuf::from(if is_event_directory { name } else { Output::free_name(&name) })
        };
        let source_name = event_file.file_name().unwrap_or_default().to_string_lossy().into();
        Self { path: requested_path.map_or_else(choose_default, Path::to_owned), source_name, force }
    }

    /// Fails if the file exists and its edits could not be told from what was generated.
    pub fn read_earlier_file(&self, name: &str) -> Result<Option<EarlierFile>> {
        let path = self.path.join(name);
        if self.force || !path.exists() {
            return Ok(None);
        }
        let problem = Problem::new("it exists, and has no `event` record that tells its edits from what was generated")
            .hint("add --force to replace it; to keep its characters, move it elsewhere and name it as the table's `roster`");
        Ok(Some(EarlierFile::read(&path)?.ok_or_else(|| problem.at(path.display()))?))
    }

    /// Adds `saved` to `outcome`, with `record` completed. A file that `has_edits` is never removed as obsolete.
    pub fn add_saved_file(
        &self,
        name: &str,
        mut saved: Saved,
        record: EventRecord,
        has_edits: bool,
        outcome: &mut Outcome,
    ) -> Result<()> {
        let checksum = if has_edits { String::new() } else { compute_checksum(&saved) };
        saved.event = Some(EventRecord { source: self.source_name.clone(), file: name.to_owned(), checksum, ..record });
        outcome.files.push(File { path: self.path.join(name), bytes: saved.to_bytes()? });
        outcome.merged_files.push(self.path.join(name));
        Ok(())
    }

    /// Returns `STEM.json`, or `STEM-2.json` and so on if that exists.
    pub fn find_unused_path(&self, stem: &str) -> PathBuf {
        let names =
            (1..).map(|number| if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") });
        names.map(|name| self.path.join(name)).find(|path| !path.exists()).unwrap_or_default()
    }

    /// Lists in `outcome` the unedited files of this event that it neither writes nor reads, and warns of edited ones.
    pub fn find_obsolete_files(&self, outcome: &mut Outcome) {
        let entries = std::fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> = entries.map(|entry| self.path.join(entry.file_name())).collect();
        paths.sort();
        paths.retain(|path| outcome.files.iter().all(|file| file.path != *path) && !outcome.inputs.contains(path));
        for path in paths {
            let is_part = super::pack::PARTS.iter().any(|part| path == self.path.join(format!("{part}.pdf")));
            let earlier_file = (crate::input::get_extension(&path) == "json")
                .then(|| EarlierFile::read(&path).ok())
                .flatten()
                .flatten();
            match earlier_file.filter(|file| file.record.source == self.source_name) {
                Some(file) if file.is_edited => {
                    let problem = Problem::new("it is no longer part of the event, and is kept because it holds edits");
                    outcome.warnings.push(problem.at(path.display()));
                }
                Some(_) => outcome.obsolete_files.push(path),
                None => outcome.obsolete_files.extend((is_part && is_event_part(&path)).then_some(path)),
            }
        }
    }
}

fn is_event_part(path: &Path) -> bool {
    std::fs::read(path).is_ok_and(|bytes| FileRole::identify(&bytes) == Some(FileRole::EventPart))
}
