//! Decides which existing files a job may replace, and which of its own earlier files are stale.

use std::fs;
use std::path::{Path, PathBuf};

use crate::jobs::{File, FileRole, Format, Outcome};
use crate::problem::Problem;

pub struct OverwritePolicy {
    /// If true, any file but an input is replaced.
    pub force: bool,
    /// The files of `--house`, which are inputs of every job.
    pub house_files: Vec<PathBuf>,
}

impl OverwritePolicy {
    /// Checks `path` before its content is rendered. A format that people edit is checked again with its content,
    /// because an identical file may be replaced.
    pub fn check_path(&self, path: &Path, role: FileRole, inputs: &[PathBuf]) -> Result<(), Problem> {
        if path == Path::new("-") {
            return Ok(());
        }
        let is_editable = Format::of(path).is_none_or(Format::is_editable);
        let may_replace = |existing: &[u8]| is_editable || is_replaceable_output(existing, role);
        self.check_existing_file(path, inputs, &may_replace)?;
        // All pages of a series go into one directory, which was checked with the requested name.
        if matches!(role, FileRole::Page(_) | FileRole::GmPage(_)) { Ok(()) } else { check_directory(path) }
    }

    pub fn check_file(&self, file: &File, outcome: &Outcome) -> Result<(), Problem> {
        let may_replace = |existing: &[u8]| {
            existing == file.bytes
                || outcome.merged_files.contains(&file.path)
                || !outcome.are_editable
                    && FileRole::identify(&file.bytes).is_some_and(|role| is_replaceable_output(existing, role))
        };
        self.check_existing_file(&file.path, &outcome.inputs, &may_replace)
    }

    fn check_existing_file(
        &self,
        path: &Path,
        inputs: &[PathBuf],
        may_replace: &dyn Fn(&[u8]) -> bool,
    ) -> Result<(), Problem> {
        let problem = if !path.exists() {
            return Ok(());
        } else if !path.is_file() {
            Problem::new("it is not a file").hint("choose another name, or `-o -` for standard output")
        } else if self.is_input(path, inputs) {
            Problem::new("it is an input, and is never replaced").hint("choose another name")
        } else if self.force || fs::read(path).is_ok_and(|existing| may_replace(&existing)) {
            return Ok(());
        } else if Format::of(path).is_some_and(|format| !format.is_editable()) {
            Problem::new("it exists, and is not an unedited earlier version of this output")
                .hint("choose another name, or add --force")
        } else {
            Problem::new("it exists, and may hold hand edits").hint("choose another name, or add --force")
        };
        Err(problem.at(path.display()))
    }

    fn is_input(&self, path: &Path, inputs: &[PathBuf]) -> bool {
        let Ok(canonical_path) = fs::canonicalize(path) else { return false };
        inputs
            .iter()
            .chain(&self.house_files)
            .any(|input| fs::canonicalize(input).is_ok_and(|input| input == canonical_path))
    }

    /// The files that an earlier run wrote for the same output, and that this run does not write.
    pub fn find_stale_files(&self, outcome: &Outcome) -> Vec<PathBuf> {
        let mut paths = outcome.obsolete_files.clone();
        if outcome.folder.is_none() {
            paths.extend(
                outcome.files.first().and_then(get_requested_path).into_iter().flat_map(|path| list_series(&path)),
            );
        }
        paths.retain(|path| {
            outcome.files.iter().all(|file| file.path != *path) && !self.is_input(path, &outcome.inputs)
        });
        paths.sort();
        paths
    }
}

fn is_replaceable_output(existing: &[u8], role: FileRole) -> bool {
    let is_named_by_user = [FileRole::Requested, FileRole::EventPart].contains(&role);
    FileRole::identify(existing).is_some_and(|existing_role| is_named_by_user || existing_role == role)
}

/// Fails unless a file can be created in the nearest existing directory above `path`.
fn check_directory(path: &Path) -> Result<(), Problem> {
    let directory = path.ancestors().skip(1).find(|directory| directory.exists()).unwrap_or(Path::new("."));
    let probe = tempfile::Builder::new().prefix(".sheetwright-").tempfile_in(directory);
    probe.map(drop).map_err(|error| Problem::new(format!("cannot be written: {}", error.kind())).at(path.display()))
}

/// The path that `--output` gave, of which `first_file` may be a numbered page.
fn get_requested_path(first_file: &File) -> Option<PathBuf> {
    let format = Format::of(&first_file.path).filter(|format| !format.is_editable())?;
    if format == Format::Pdf || FileRole::identify(&first_file.bytes) != Some(FileRole::Page(1)) {
        return Some(first_file.path.clone());
    }
    let (stem, _) = first_file.path.file_stem()?.to_str()?.rsplit_once('-')?;
    Some(first_file.path.with_file_name(format!("{stem}.{format}")))
}

/// Lists the existing files whose names derive from `requested_path`, and whose marks confirm it.
fn list_series(requested_path: &Path) -> Vec<PathBuf> {
    let stem = requested_path.file_stem().unwrap_or_default().to_string_lossy();
    let parse_page_number = |suffix: &str| suffix.strip_prefix('-')?.parse().ok();
    let get_expected_role = |path: &Path| match path.file_stem()?.to_str()?.strip_prefix(&*stem)? {
        _ if Format::of(path) != Format::of(requested_path) => None,
        "" => Some(FileRole::Requested),
        "-gm" => Some(FileRole::GmFile),
        suffix => match suffix.strip_prefix("-gm") {
            Some(suffix) => parse_page_number(suffix).map(FileRole::GmPage),
            None => parse_page_number(suffix).map(FileRole::Page),
        },
    };
    let is_in_series = |path: &PathBuf| {
        get_expected_role(path)
            .is_some_and(|role| fs::read(path).is_ok_and(|bytes| FileRole::identify(&bytes) == Some(role)))
    };
    let entries = fs::read_dir(Path::new(".").join(requested_path).with_file_name(".")).into_iter().flatten().flatten();
    entries.map(|entry| requested_path.with_file_name(entry.file_name())).filter(is_in_series).collect()
}
