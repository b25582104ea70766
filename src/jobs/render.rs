//! Finished pages, or their source, as the files that were asked for.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::output::beside;
use super::{File, FileRole, Format, Outcome, Shop};
use crate::press::{self, Document, Galley, Leaf, Manuscript, Press, Viewing};
use crate::problem::{Error, Problem, Result, gather};

const MOST_PICTURES: usize = 500;

/// Where a document's pages go.
pub struct Destination {
    pub path: PathBuf,
    pub format: Format,
    pub role: FileRole,
}

impl Destination {
    pub fn new(path: &Path, format: Format) -> Self {
        Self { path: path.into(), format, role: FileRole::Requested }
    }

    /// `NAME-gm.pdf`, beside `NAME.pdf`. Returns `None` for standard output.
    pub fn to_gm_file(&self) -> Option<Self> {
        let path = beside(&self.path, &format!("-gm.{}", self.format));
        (self.path != Path::new("-")).then_some(Self { path, format: self.format, role: FileRole::GmFile })
    }
}

/// Files, with what to say of them.
pub struct Printed {
    pub files: Vec<File>,
    /// Such as ` on 6 pages of A4`.
    pub extent: String,
    pub advice: String,
}

impl Printed {
    /// The main file, and beside it a folder of what it imports.
    pub fn source<'a>(
        press: &Press,
        document: &Document,
        records: impl IntoIterator<Item = (Manuscript, &'a Galley)>,
        copies: usize,
        path: &Path,
    ) -> Result<Self> {
        let folder = beside(if path == Path::new("-") { Path::new("sheetwright") } else { path }, "-files");
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let source = press.source(document, &Vec::from_iter(records), copies, &name)?;
        let imports = source.imports.into_iter().map(|(name, bytes)| File { path: folder.join(name), bytes });
        Ok(Self {
            files: [File { path: path.into(), bytes: source.main.into_bytes() }].into_iter().chain(imports).collect(),
            extent: " as Typst source".into(),
            advice: "Build it with `typst compile --font-path`, given Sheetwright's fonts folder.".into(),
        })
    }

    pub fn report(self, outcome: &mut Outcome) {
        outcome.summary += &self.extent;
        outcome.advice.push(self.advice);
        outcome.files = self.files;
    }
}

pub fn pages(
    leaves: Vec<Leaf>,
    title: &str,
    viewing: Viewing,
    destination: &Destination,
    shop: &Shop,
) -> Result<Vec<File>> {
    if [Format::Png, Format::Svg].contains(&destination.format) {
        return pictures(&leaves, destination, shop);
    }
    let bytes = press::pdf(leaves, title, destination.role.format_creator(), viewing)?;
    Ok(vec![File { path: destination.path.clone(), bytes }])
}

/// One page takes the name given; several are numbered.
fn pictures(leaves: &[Leaf], destination: &Destination, shop: &Shop) -> Result<Vec<File>> {
    let Destination { path, format, .. } = destination;
    let most = if path == Path::new("-") { 1 } else { MOST_PICTURES };
    if leaves.len() > most {
        let problem =
            Problem::new(format!("{} pages are too many for pictures here; the limit is {most}", leaves.len()));
        return Err(Error::usage(problem.hint("write a PDF, or print fewer")));
    }
    let digits = leaves.len().to_string().len();
    let get_page_path = |number: usize| beside(path, &format!("-{number:0digits$}.{format}"));
    let outputs: Vec<(PathBuf, FileRole)> = match leaves.len() {
        1 => vec![(path.clone(), destination.role)],
        count => (1..=count).map(|number| (get_page_path(number), destination.role.to_page_role(number))).collect(),
    };
    gather(outputs.iter().map(|(path, role)| (shop.check_output)(path, *role, &[])))?;
    let files = leaves.par_iter().zip(outputs).map(|(leaf, (path, role))| {
        let bytes =
            if *format == Format::Svg { role.mark_svg(press::svg(leaf)) } else { role.mark_png(press::png(leaf)?) };
        Ok::<_, Problem>(File { path, bytes })
    });
    gather(files.collect::<Vec<_>>())
}
