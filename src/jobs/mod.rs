//! One request for each thing that the program makes, and the function that carries it out.
//! A job returns files and words; it neither writes nor prints them.

pub mod booklet;
pub mod characters;
mod decoding;
mod edition;
pub mod event;
pub mod fill;
mod game_options;
pub mod init;
mod opened;
mod output;
pub mod print;
mod provenance;
mod reference;
mod render;
pub mod request;
pub mod roll;
pub mod rolling;
pub mod roster;
mod saved;
pub mod screen;
mod style;
pub mod tables;

use std::path::{Path, PathBuf};

pub use output::{Format, Output};
pub use provenance::FileRole;

use crate::assets::Assets;
use crate::press::Paper;
use crate::problem::Problem;

/// The most records that one job makes or prints, copies included.
pub const MOST_RECORDS: usize = 10_000;

/// What a front end provides for every job.
pub struct Shop<'a> {
    pub assets: &'a Assets,
    /// For a request that names none.
    pub paper: Paper,
    /// Told how many records are set, and out of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
    /// Only the first pages are wanted, so no more records than this need be set.
    pub preview: Option<usize>,
    pub check_output: &'a OutputCheck<'a>,
    /// For warnings that arise while pages are rendered. It may be called many times with the same one.
    pub report_warning: &'a crate::press::WarningHandler<'a>,
}

/// Fails if a file may not be written at a path, given its role and the job's inputs. Jobs call it before they render.
pub type OutputCheck<'a> = dyn Fn(&Path, FileRole, &[PathBuf]) -> Result<(), Problem> + Sync + 'a;

/// What a job made.
#[derive(Default)]
pub struct Outcome {
    /// The first is the one that was asked for.
    pub files: Vec<File>,
    /// The folder that holds them all, if that is what was asked for.
    pub folder: Option<PathBuf>,
    /// They are made to be edited, whatever their format, so they replace nothing unasked.
    pub are_editable: bool,
    /// An answer to be read on the spot.
    pub text: String,
    /// What the files hold, such as `6 characters on 6 pages of A4`.
    pub summary: String,
    /// How to print them, or make them again.
    pub advice: Vec<String>,
    pub warnings: Vec<Problem>,
    /// Files that were read, and so must never be replaced.
    pub inputs: Vec<PathBuf>,
    /// Existing files whose edits the new ones keep, and which are therefore replaced without `--force`.
    pub merged_files: Vec<PathBuf>,
    /// Unedited files of an earlier run that are to be removed.
    pub obsolete_files: Vec<PathBuf>,
}

pub struct File {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// Reads a count of records from a flag.
fn count(text: &str) -> Result<usize, Problem> {
    crate::terms::whole_number(text, "a count", 1..=MOST_RECORDS as i32).map(|count| count as usize)
}

/// An input's name, as the start of an output's.
fn stem_of(input: &Path) -> Option<String> {
    Some(crate::wording::slug(&input.file_stem()?.to_string_lossy())).filter(|stem| !stem.is_empty())
}
