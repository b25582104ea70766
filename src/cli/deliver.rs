//! Writes a job's files, whole or not at all, and removes the stale files of an earlier run.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, TempPath};

use super::overwrite::OverwritePolicy;
use super::signals::Hold;
use crate::jobs::{File, Outcome};
use crate::problem::{Problem, Result, gather};
use crate::wording::listed;

/// Returns the closing line, if there is anything to say.
pub fn deliver(outcome: &Outcome, policy: &OverwritePolicy) -> Result<Option<String>> {
    let (piped, files): (Vec<&File>, Vec<&File>) = outcome.files.iter().partition(|file| file.path == Path::new("-"));
    gather(files.iter().map(|file| policy.check_file(file, outcome)))?;
    let stale_files = policy.find_stale_files(outcome);
    write(&files)?;
    gather(stale_files.iter().map(|path| {
        fs::remove_file(path)
            .map_err(|error| Problem::new(format!("it is stale, and cannot be removed: {error}")).at(path.display()))
    }))?;
    pipe(piped.first().map_or(outcome.text.as_bytes(), |file| &file.bytes))?;

    let wrote = format!(
        "Wrote {}: {}.",
        outcome.folder.as_ref().map_or_else(|| names(outcome), |it| it.display().to_string()),
        outcome.summary
    );
    let stale_names = format_file_names(stale_files.iter().map(|path| path.display().to_string()).collect());
    let removed = (!stale_files.is_empty()).then(|| format!("Removed {stale_names}, left by an earlier run."));
    let sentences = [wrote].into_iter().chain(outcome.advice.iter().cloned()).chain(removed);
    Ok((!outcome.files.is_empty()).then(|| Vec::from_iter(sentences).join(" ")))
}

/// Every file is written under another name first, so that a full disk or Ctrl-C spoils nothing and leaves nothing.
fn write(files: &[&File]) -> Result<(), Problem> {
    let folders = files.iter().flat_map(|file| file.path.ancestors().skip(1));
    let new_folders: BTreeSet<&Path> = folders.filter(|folder| !folder.exists()).collect();
    let hold = Hold::new().map_err(Problem::new)?;
    let staged = files.iter().map(|file| {
        let staged = stage(file).map_err(|error| cannot_write(&file.path, &error))?;
        if hold.is_interrupted() { Err(Problem::new("interrupted, and nothing was written")) } else { Ok(staged) }
    });
    let staged = staged.collect::<Result<Vec<_>, _>>();
    let staged = staged.inspect_err(|_| new_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder))))?;
    staged.into_iter().zip(files).try_for_each(|(staged, file)| {
        staged.persist(&file.path).map_err(|error| cannot_write(&file.path, &error.error))
    })
}

fn stage(file: &File) -> io::Result<TempPath> {
    let folder = file.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // Made as any new file is, and not with a temporary file's private permissions.
    let mut staged = Builder::new().prefix(".sheetwright-").make_in(folder, |path| fs::File::create_new(path))?;
    staged.write_all(&file.bytes)?;
    staged.as_file().sync_data()?;
    Ok(staged.into_temp_path())
}

fn pipe(bytes: &[u8]) -> Result<(), Problem> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        // Whoever was reading has all that they want.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(cannot_write(Path::new("standard output"), &error))
        }
        _ => Ok(()),
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot be written: {error}")).at(path.display())
}

/// Files in a folder of their own go by the folder's name.
fn names(outcome: &Outcome) -> String {
    let home = outcome.files.first().and_then(|file| file.path.parent());
    let mut names: Vec<String> = (outcome.files.iter())
        .map(|file| file.path.ancestors().find(|path| path.parent() == home).unwrap_or(&file.path))
        .map(|path| if path == Path::new("-") { "standard output".into() } else { path.display().to_string() })
        .collect();
    names.dedup();
    format_file_names(names)
}

/// A long run is named by its ends.
fn format_file_names(names: Vec<String>) -> String {
    match &names[..] {
        [first, _, _, .., last] => format!("{} files, from {first} to {last}", names.len()),
        _ => listed(&names),
    }
}
