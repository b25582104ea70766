//! From values to pages: Tera writes Typst source, Typst lays it out, and the pages are exported.
//! The press knows nothing of any game.

pub mod deadline;
mod export;
mod fit;
mod fonts;
mod impose;
mod inspect;
mod layout;
mod overlay;
mod paper;
mod picture;
mod share;
mod source;
mod world;

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use typst::layout::Frame;

pub use export::{Bookmark, Leaf, Viewing, pdf, png, svg};
pub use impose::{Backs, Flip, Offset, Piece, Plan, Spread, Trimming, fold, signature};
pub use layout::{Layout, LayoutSpec, Shape};
pub use paper::{MM_PER_POINT, Paper, Size, Theme};
pub use picture::Picture;

use self::fit::Fit;
use self::share::Shared;
use self::source::Templates;
use self::world::Typesetter;
use crate::assets::Assets;
use crate::problem::{Error, Problem, Result, gather};

/// Typst's cache is swept after this many records on each core, which keeps memory level however long the batch.
const CHUNK: usize = 8;
/// What was not used in this many chunks is forgotten.
const CACHED_CHUNKS: usize = 3;

/// Sweeps Typst's cache, for a program that goes on to other jobs.
pub fn forget() {
    comemo::evict(CACHED_CHUNKS);
}

/// What is the same for every record of a document.
#[derive(Serialize)]
pub struct Document {
    /// Within `templates/`.
    #[serde(skip)]
    pub template: String,
    pub title: String,
    /// None for a document that is not made of records.
    pub layout: Option<Layout>,
    pub page: Size,
    /// Between the text and the edge of the page, in millimetres.
    pub margin: f64,
    pub theme: Theme,
    #[serde(skip)]
    pub type_sizes: TypeSizes,
}

impl Document {
    /// A screen, a booklet or the like, whose template sets its own type.
    pub fn whole(template: &str, title: &str, page: Size, margin: f64, theme: Theme) -> Self {
        let (template, title) = (format!("{template}.typ.tera"), title.to_owned());
        Self { template, title, layout: None, page, margin, theme, type_sizes: TypeSizes::default() }
    }
}

/// In points.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct TypeSizes {
    /// Tried in turn until a record fits one page.
    pub sizes: Vec<f64>,
    /// For a record that does not.
    pub runs_on: f64,
}

/// One record's text, as handed to the typesetter.
pub struct Manuscript {
    /// How messages refer to it.
    pub place: String,
    /// The occasion, or the game.
    pub stamp: String,
    /// Its seed and number.
    pub imprint: String,
    pub values: Value,
}

/// One record, set in type.
pub struct Galley {
    pub pages: Vec<Frame>,
    fit: Fit,
}

impl Galley {
    /// A whole document's pages. Only the first copy keeps the tags that bookmarks and links rest on.
    pub fn leaves(&self, copies: usize) -> Vec<Leaf> {
        let further = if copies > 1 { self.untagged() } else { Vec::new() };
        self.pages.iter().cloned().map(Leaf::new).chain((1..copies).flat_map(|_| further.clone())).collect()
    }

    /// A record's pages, under one bookmark.
    pub fn bookmarked(self, title: &str) -> Vec<Leaf> {
        let mut leaves: Vec<Leaf> = self.pages.into_iter().map(Leaf::new).collect();
        leaves.iter_mut().take(1).for_each(|first| first.bookmarks.push(Bookmark { title: title.into(), depth: 0 }));
        leaves
    }

    /// Pages that can go in any order.
    pub fn untagged(&self) -> Vec<Leaf> {
        let shared = Shared::default();
        self.pages.iter().map(|page| Leaf::new(shared.share(page))).collect()
    }
}

/// A document as Typst source, with the files that it imports.
pub struct Source {
    pub main: String,
    /// By their paths beneath the folder that `main` imports from.
    pub imports: Vec<(String, Vec<u8>)>,
}

/// Receives each of Typst's warnings, once for every record that causes it.
pub type WarningHandler<'a> = dyn Fn(Problem) + Sync + 'a;

pub struct Press<'a> {
    templates: Templates,
    typesetter: Typesetter,
    /// The user's own templates, if there are any, as a message names them.
    own: Option<String>,
    report_warning: &'a WarningHandler<'a>,
}

impl<'a> Press<'a> {
    /// Templates find each picture by its position in the list.
    pub fn new(
        assets: &Assets,
        theme: Theme,
        pictures: &[&Picture],
        report_warning: &'a WarningHandler<'a>,
    ) -> Result<Self> {
        let own = assets
            .own()
            .filter(|(place, _)| place.starts_with("templates/"))
            .map(|(_, path)| path.display().to_string());
        let own = own.reduce(|names, name| format!("{names} or {name}"));
        Ok(Self {
            templates: Templates::new(assets)?,
            typesetter: Typesetter::new(assets, theme, pictures)?,
            own,
            report_warning,
        })
    }

    /// Sets records independently, on all cores, and returns them by number. Each manuscript is asked for only when
    /// it is needed. Records that are alike are set faster if they are together in `order`.
    pub fn typeset(
        &self,
        document: &Document,
        order: impl IntoIterator<Item = usize>,
        manuscript: &(dyn Fn(usize) -> Manuscript + Sync),
        progress: &dyn Fn(usize),
    ) -> Result<Vec<Galley>> {
        let (shared, mut galleys) = (Shared::default(), BTreeMap::new());
        let set = |manuscript: Manuscript| -> Result<Galley> {
            let (fit, pages) = self.fit(document, &manuscript).map_err(|error| error.at(&manuscript.place))?;
            Ok(Galley { pages: pages.iter().map(|page| shared.share(page)).collect(), fit })
        };
        for chunk in Vec::from_iter(order).chunks(CHUNK * rayon::current_num_threads().max(2)) {
            // Sweeping the cache locks it, so the other cores meanwhile do what does not need it.
            let prepare = || chunk.par_iter().map(|index| (*index, manuscript(*index))).collect::<Vec<_>>();
            let sweep = || (!galleys.is_empty()).then(forget);
            let (_, manuscripts) = rayon::join(sweep, prepare);
            galleys.par_extend(manuscripts.into_par_iter().with_max_len(1).map(|(index, it)| (index, set(it))));
            progress(galleys.len());
        }
        // A fault in a template is a fault in every record.
        gather(galleys.into_values()).map_err(Error::without_repeats)
    }

    /// The files that a user's template has read from its own directory.
    pub fn list_template_inputs(&self) -> Vec<std::path::PathBuf> {
        self.typesetter.list_template_inputs()
    }

    /// The same records as one Typst file, which imports from `folder`.
    pub fn source(
        &self,
        document: &Document,
        records: &[(Manuscript, &Galley)],
        copies: usize,
        folder: &str,
    ) -> Result<Source> {
        let records: Vec<_> = records.iter().map(|(manuscript, galley)| (manuscript, galley.fit)).collect();
        let main = self.templates.render(document, &records.repeat(copies), folder)?;
        Ok(Source { main, imports: self.typesetter.imports() })
    }
}
