//! Typst as a library. It sees our templates, fonts and pictures, the folder of a user's template, and no clock or
//! network.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use indexmap::IndexMap;
use typst::diag::{FileError, FileResult, SourceDiagnostic, Warned};
use typst::foundations::{Bytes, Datetime, Duration};
use typst::layout::{Frame, FrameItem, Point};
use typst::syntax::{FileId, RootedPath, Source, Span, VirtualPath, VirtualRoot};
use typst::text::{Font, FontBook};
use typst::utils::LazyHash;
use typst::visualize::Geometry;
use typst::{Library, LibraryExt, World, WorldExt};
use typst_kit::fonts::FontStore;
use typst_layout::{Page, PagedDocument};

use super::fonts::Fonts;
use super::picture::strip_metadata;
use super::{Picture, Theme};
use crate::assets::{Assets, LOGO, OWN_TEMPLATE};
use crate::input::{self, beneath};
use crate::problem::{Error, Problem, Result};

/// The folder that rendered source imports from.
pub const FOLDER: &str = "sheetwright";

pub struct Typesetter {
    library: LazyHash<Library>,
    pub fonts: Fonts,
    sources: IndexMap<FileId, Source>,
    pictures: IndexMap<FileId, Bytes>,
    main: FileId,
    assets: Assets,
    /// What has been read from beside a user's template.
    borrowed: Mutex<BTreeMap<String, Bytes>>,
}

pub struct Compilation {
    pub pages: Vec<Frame>,
    /// Set if the source names a font that the compilation did not have.
    pub unknown_font: Option<Problem>,
    /// Typst's other warnings.
    pub warnings: Vec<Problem>,
}

impl Typesetter {
    pub fn new(assets: &Assets, theme: Theme, pictures: &[&Picture]) -> Result<Self> {
        let chosen = format!("templates/themes/{theme}.typ");
        let parts = assets.find("templates/", ".typ").filter(|(path, _)| !path.starts_with("templates/themes/"));
        let parts = parts.map(|(path, _)| (&path["templates/".len()..], path)).chain([("theme.typ", chosen.as_str())]);
        let sources = parts.map(|(name, path)| {
            let id = file_id(&format!("{FOLDER}/{name}"))?;
            Ok((id, parsed(id, assets.text(path)?)))
        });
        let logo = assets
            .get(LOGO)
            .map(|bytes| Picture::new(bytes.into()).map_err(|it| it.at(assets.origin(LOGO))))
            .transpose()?;
        let house = file_id(&format!("{FOLDER}/house.typ"))?;
        let house = (
            house,
            Source::new(
                house,
                format!(
                    "#let logo = {}\n",
                    logo.as_ref().map_or("none", |_| "read(\"pictures/logo\", encoding: none)")
                ),
            ),
        );
        let sources = sources.chain([Ok(house)]);
        let pictures = pictures
            .iter()
            .enumerate()
            .map(|(index, picture)| (index.to_string(), *picture))
            .chain(logo.iter().map(|it| (LOGO.into(), it)));
        let pictures =
            pictures.map(|(name, picture)| Ok((file_id(&format!("{FOLDER}/pictures/{name}"))?, picture.bytes.clone())));
        Ok(Self {
            library: LazyHash::new(Library::default()),
            fonts: Fonts::new(assets),
            sources: sources.collect::<Result<_>>()?,
            pictures: pictures.collect::<Result<_>>()?,
            main: file_id("main.typ")?,
            assets: assets.clone(),
            borrowed: Mutex::default(),
        })
    }

    /// Every file that rendered source can use, by its path within `FOLDER`.
    pub fn imports(&self) -> Vec<(String, Vec<u8>)> {
        let sources = self.sources.iter().map(|(id, source)| (id, source.text().as_bytes()));
        let files = sources.chain(self.pictures.iter().map(|(id, bytes)| (id, bytes.as_slice())));
        let own =
            files.map(|(id, bytes)| (id.vpath().get_without_slash()[FOLDER.len() + 1..].to_owned(), bytes.to_vec()));
        let borrowed = self.borrowed.lock().map(|it| it.clone()).unwrap_or_default();
        own.chain(borrowed.into_iter().map(|(name, bytes)| (name, bytes.to_vec()))).collect()
    }

    fn find_beside_template(&self, name: &str) -> Option<PathBuf> {
        let (_, template) = self.assets.own().find(|(place, _)| *place == OWN_TEMPLATE)?;
        beneath(template.parent()?, name).ok()
    }

    /// The files that a user's template has read from its own directory.
    pub fn list_template_inputs(&self) -> Vec<PathBuf> {
        let names = self.borrowed.lock().map(|borrowed| Vec::from_iter(borrowed.keys().cloned())).unwrap_or_default();
        names.iter().filter_map(|name| self.find_beside_template(name)).collect()
    }

    /// A file of the house's `templates`, or one beneath the folder of a user's template.
    fn borrow(&self, id: FileId) -> FileResult<Bytes> {
        let path = id.vpath().get_without_slash();
        let name = path.strip_prefix(FOLDER).and_then(|name| name.strip_prefix('/')).unwrap_or(path);
        let known_bytes = self.borrowed.lock().ok().and_then(|borrowed| borrowed.get(name).cloned());
        let read = || {
            let house_bytes = self.assets.get(&format!("templates/{name}")).map(<[u8]>::to_vec);
            let bytes = house_bytes.or_else(|| input::bytes(&self.find_beside_template(name)?).ok())?;
            strip_metadata(bytes).ok().map(Bytes::new)
        };
        let bytes = known_bytes.or_else(read);
        let bytes = bytes.filter(|_| *id.root() == VirtualRoot::Project).ok_or_else(|| not_found(id))?;
        self.borrowed.lock().into_iter().for_each(|mut it| drop(it.insert(name.into(), bytes.clone())));
        Ok(bytes)
    }

    pub fn compile(&self, source: String, template: &str, fonts: &FontStore) -> Result<Compilation> {
        let job = Job { typesetter: self, template, fonts, main: Source::new(self.main, source) };
        let Warned { output, warnings } = typst::compile::<PagedDocument>(&job);
        let explain = |errors: &[SourceDiagnostic]| errors.iter().map(|error| job.explain(error)).collect();
        let document = output.map_err(|errors| Error { problems: explain(&errors), is_usage: false })?;
        let (font_warnings, warnings): (Vec<_>, Vec<_>) =
            warnings.into_iter().partition(|warning| warning.message.starts_with("unknown font family"));
        Ok(Compilation {
            pages: document.pages().iter().map(painted).collect(),
            unknown_font: font_warnings.first().map(|warning| job.explain(warning)),
            warnings: explain(&warnings),
        })
    }
}

/// An event or the studio sets up many presses with the same parts.
#[comemo::memoize]
fn parsed(id: FileId, text: &str) -> Source {
    Source::new(id, text.to_owned())
}

/// A page's colour is not part of its frame, but must go wherever the frame is imposed.
fn painted(page: &Page) -> Frame {
    let mut frame = page.frame.clone();
    if let Some(paint) = page.fill_or_transparent() {
        frame.prepend(Point::zero(), FrameItem::Shape(Geometry::Rect(frame.size()).filled(paint), Span::detached()));
    }
    frame
}

fn file_id(path: &str) -> Result<FileId, Problem> {
    let path = VirtualPath::new(path).map_err(|error| Problem::new(error).at(path))?;
    Ok(RootedPath::new(VirtualRoot::Project, path).intern())
}

struct Job<'a> {
    typesetter: &'a Typesetter,
    template: &'a str,
    fonts: &'a FontStore,
    main: Source,
}

impl Job<'_> {
    /// Quotes the line at fault, since nothing maps rendered source back to its template.
    fn explain(&self, error: &SourceDiagnostic) -> Problem {
        // A fault in a built-in part comes of the call to it.
        let spans = [error.span].into_iter().chain(error.trace.iter().map(|step| step.span.into()));
        let lines: Vec<(bool, String, String)> = spans.filter_map(|span| self.line(span)).collect();
        let line = lines.iter().find(|(is_own, ..)| *is_own).or(lines.first());
        let hints = line.map(|it| it.2.clone()).into_iter().chain(error.hints.iter().map(|hint| hint.v.to_string()));
        let hints = hints.collect::<Vec<_>>().join("; ");
        let problem = Problem { hint: Some(hints).filter(|hints| !hints.is_empty()), ..Problem::new(&error.message) };
        problem
            .at(line.map_or(self.typesetter.assets.origin(&format!("templates/{}", self.template)), |it| it.1.clone()))
    }

    /// Whether its file is the user's, that file's name, and the line itself.
    fn line(&self, span: typst::syntax::DiagSpan) -> Option<(bool, String, String)> {
        let source = self.source(span.id()?).ok()?;
        let number = source.lines().byte_to_line(self.range(span)?.start)?;
        let quoted: String = source.text().lines().nth(number)?.trim().chars().take(160).collect();
        let name = source.id().vpath().get_without_slash().trim_start_matches(&format!("{FOLDER}/")).to_owned();
        let (name, said) = match source.id() == self.main.id() {
            true => (self.template.to_owned(), format!("it rendered this line: {quoted}")),
            false => (name, format!("in line {}: {quoted}", number + 1)),
        };
        let (path, assets) = (format!("templates/{name}"), &self.typesetter.assets);
        let file = assets.get(&path).map_or(name, |_| assets.origin(&path));
        Some((file != path, file, said))
    }
}

impl World for Job<'_> {
    fn library(&self) -> &LazyHash<Library> {
        &self.typesetter.library
    }

    fn book(&self) -> &LazyHash<FontBook> {
        self.fonts.book()
    }

    fn main(&self) -> FileId {
        self.main.id()
    }

    fn source(&self, id: FileId) -> FileResult<Source> {
        let source = if id == self.main.id() { Some(&self.main) } else { self.typesetter.sources.get(&id) };
        source.cloned().map_or_else(|| Ok(Source::new(id, self.typesetter.borrow(id)?.as_str()?.to_owned())), Ok)
    }

    fn file(&self, id: FileId) -> FileResult<Bytes> {
        self.typesetter.pictures.get(&id).cloned().map_or_else(|| self.typesetter.borrow(id), Ok)
    }

    fn font(&self, index: usize) -> Option<Font> {
        self.fonts.font(index)
    }

    fn today(&self, _: Option<Duration>) -> Option<Datetime> {
        None
    }
}

fn not_found(id: FileId) -> FileError {
    FileError::NotFound(id.vpath().get_without_slash().into())
}
