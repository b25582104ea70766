//! Where a job's result goes, and in which format.

use std::path::{Path, PathBuf};

use super::{FileRole, Shop};
use crate::problem::{Error, Problem, Result};
use crate::terms::term;

term!(Format, "format": Pdf = "pdf", Png = "png", Svg = "svg", Json = "json", Csv = "csv", Typ = "typ");

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The file to write, whose extension picks the format, or `-` for standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
    /// The format, where no extension says
    #[arg(long)]
    pub format: Option<Format>,
    /// Replace an existing file that another program wrote, or that may hold hand edits
    #[arg(long)]
    pub force: bool,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// Whether somebody may have edited such a file by hand.
    pub fn is_editable(self) -> bool {
        !matches!(self, Self::Pdf | Self::Png | Self::Svg)
    }
}

impl Output {
    pub fn is_stdout(&self) -> bool {
        self.path.as_deref() == Some(Path::new("-"))
    }

    /// The format asked for, among those that the job offers. The first is the default.
    pub fn format_among(&self, offered: &[Format]) -> Result<Format> {
        // Whatever can be a PNG can be an SVG.
        let offered = &[offered, &[Format::Svg][..usize::from(offered.contains(&Format::Png))]].concat();
        let names: Vec<String> = offered.iter().map(|format| format!(".{format}")).collect();
        let refuse =
            |why: String| Err(Error::usage(Problem::new(why).hint(format!("choose from {}", names.join(", ")))));
        let file = self.path.as_deref().filter(|_| !self.is_stdout());
        let format = match (file, file.and_then(Format::of), self.format) {
            (Some(file), Some(implied), Some(given)) if implied != given => {
                return refuse(format!("`{}` and --format {given} disagree", file.display()));
            }
            (Some(file), None, None) => return refuse(format!("`{}` does not end in a known format", file.display())),
            (_, implied, given) => implied.or(given).unwrap_or(offered[0]),
        };
        if offered.contains(&format) { Ok(format) } else { refuse(format!("this command cannot write .{format}")) }
    }

    /// Returns the requested path, or else an unused one that starts with `stem`. Fails if it may not be written.
    pub fn prepare_path(&self, stem: &str, format: Format, inputs: &[PathBuf], shop: &Shop) -> Result<PathBuf> {
        let path = self.path.clone().unwrap_or_else(|| format!("{}.{format}", Self::free_name(stem)).into());
        (shop.check_output)(&path, FileRole::Requested, inputs)?;
        Ok(path)
    }

    /// No file nearby begins like it.
    pub fn free_name(stem: &str) -> String {
        let names: Vec<String> = (std::fs::read_dir(".").into_iter().flatten().flatten())
            .map(|entry| entry.file_name().to_string_lossy().to_lowercase())
            .collect();
        let is_taken = |rest: &str| rest.is_empty() || rest.starts_with(['.', '-']);
        let mut stems = (1..).map(|n| if n == 1 { stem.to_owned() } else { format!("{stem}_{n}") });
        stems.find(|stem| !names.iter().filter_map(|name| name.strip_prefix(stem)).any(is_taken)).unwrap_or_default()
    }
}

/// A name beside a path: `party.pdf` with `-2.png` gives `party-2.png`.
pub fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    path.with_file_name(name)
}
