//! Makes a record fit: smaller type down to a floor, then further pages. Nothing is ever cut off.

use serde::Serialize;
use typst::layout::Frame;

use super::inspect::{Faults, inspect};
use super::world::{Compilation, FOLDER};
use super::{Document, Galley, Manuscript, Press, deadline};
use crate::problem::{Problem, Result};
use crate::wording::listed;

/// Longer words are all broken at once, to spare an attempt for each.
const LONGEST_WORD: usize = 24;

/// How a record is set. Its template obeys these.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Fit {
    /// In points.
    pub size: f64,
    /// It may take further pages.
    runs_on: bool,
    /// A word of this many letters was too long for its line, so such words may be broken anywhere.
    #[serde(skip)]
    pub break_from: Option<usize>,
}

/// Successive attempts at one record, and what they have shown it to need.
struct Trials<'a> {
    press: &'a Press<'a>,
    document: &'a Document,
    manuscript: &'a Manuscript,
    break_from: Option<usize>,
    may_break_more: bool,
    system_fonts: bool,
}

struct Trial {
    fit: Fit,
    pages: Vec<Frame>,
    faults: Faults,
    warnings: Vec<Problem>,
}

impl Press<'_> {
    pub(super) fn fit(&self, document: &Document, manuscript: &Manuscript) -> Result<(Fit, Vec<Frame>)> {
        let mut trials = Trials::new(self, document, manuscript);
        let floor = document.theme.floor();
        let mut sizes: Vec<f64> = document.type_sizes.sizes.iter().map(|size| size.max(floor)).collect();
        sizes.dedup();

        let runs_on = document.type_sizes.runs_on.max(floor);
        let mut last = None;
        for size in sizes {
            // Type a tenth smaller saves a fifth of the room at best, so a size that cannot fit is not tried.
            if last.is_some_and(|(tried, depth): (f64, f64)| depth * (size / tried).powi(2) > 1.0) {
                continue;
            }
            let trial = trials.set(size, false)?;
            match (trial.overflow(), trial.pages.len()) {
                (None, 1) => return self.accept_trial(trial),
                // The template would rather run on than use this size.
                (None, _) if size == runs_on => return self.accept_trial(trial),
                (None, _) => break,
                (Some(_), _) => last = Some((size, trial.faults.depth)),
            }
        }
        self.accept_trial(trials.set(runs_on, true)?)
    }

    /// Sets a document whole, keeping its tags.
    pub fn compose(&self, document: &Document, manuscript: &Manuscript) -> Result<Galley> {
        let mut trials = Trials { break_from: Some(LONGEST_WORD), ..Trials::new(self, document, manuscript) };
        let (fit, pages) = trials
            .set(0.0, true)
            .and_then(|trial| self.accept_trial(trial))
            .map_err(|error| error.at(&manuscript.place))?;
        Ok(Galley { pages, fit })
    }

    /// The height of each page in millimetres, or None for one that is too narrow for a word on it.
    pub fn measure(&self, document: &Document, manuscript: &Manuscript) -> Result<Vec<Option<f64>>> {
        let mut trials =
            Trials { break_from: Some(LONGEST_WORD), may_break_more: false, ..Trials::new(self, document, manuscript) };
        let pages = trials.set(0.0, true).map_err(|error| error.at(&manuscript.place))?.pages;
        Ok(pages.chunks(1).map(|page| inspect(page).too_wide.is_none().then(|| page[0].height().to_mm())).collect())
    }

    fn accept_trial(&self, trial: Trial) -> Result<(Fit, Vec<Frame>)> {
        if let Some(text) = trial.overflow() {
            return Err(Problem::new(format!("`{text}` cannot be made to fit")).hint("shorten it").into());
        }
        trial.warnings.into_iter().for_each(self.report_warning);
        Ok((trial.fit, trial.pages))
    }
}

impl Trial {
    fn overflow(&self) -> Option<&String> {
        self.faults.too_wide.as_ref().or(self.faults.too_tall.as_ref())
    }
}

impl<'a> Trials<'a> {
    fn new(press: &'a Press, document: &'a Document, manuscript: &'a Manuscript) -> Self {
        Self { press, document, manuscript, break_from: None, may_break_more: true, system_fonts: false }
    }

    fn set(&mut self, size: f64, runs_on: bool) -> Result<Trial> {
        let Press { templates, typesetter, own, .. } = self.press;
        let fit = Fit { size, runs_on, break_from: self.break_from };
        let fonts = if self.system_fonts { typesetter.fonts.with_system() } else { typesetter.fonts.own() };
        let work = || {
            let source = templates.render(self.document, &[(self.manuscript, fit)], FOLDER)?;
            typesetter.compile(source, &self.document.template, fonts)
        };
        let Compilation { pages, unknown_font, warnings } =
            own.as_ref().map_or_else(work, |own| deadline::within(own, work))?;
        let faults = inspect(&pages);

        let unknown_font = unknown_font.map(|problem| problem.hint("install it, or put its .ttf in a --house folder"));
        if let Some(lack) = unknown_font.or_else(|| (!faults.missing.is_empty()).then(|| no_font_has(&faults))) {
            if self.system_fonts {
                return Err(lack.into());
            }
            self.system_fonts = true;
        } else if let Some(letters) = self.shorter_word(&faults).filter(|_| self.may_break_more) {
            self.break_from = Some(letters);
        } else {
            return Ok(Trial { fit, pages, faults, warnings });
        }
        self.set(size, runs_on)
    }

    /// The length from which words must be broken, if that is less than has been tried.
    fn shorter_word(&self, faults: &Faults) -> Option<usize> {
        const SHORTEST: usize = 4;
        let letters = faults.too_wide.as_ref()?.split(' ').map(|word| word.chars().count()).max()?;
        // A template may have added a mark of punctuation to the word.
        Some(letters.saturating_sub(1).clamp(SHORTEST, LONGEST_WORD))
            .filter(|letters| self.break_from.is_none_or(|tried| *letters < tried))
    }
}

fn no_font_has(faults: &Faults) -> Problem {
    let named = faults.missing.iter().take(8).map(|text| {
        let codes: Vec<String> = text.chars().map(|c| format!("U+{:04X}", u32::from(c))).collect();
        format!("`{text}` ({})", codes.join(" "))
    });
    Problem::new(format!("no font on this computer has {}", listed(&named.collect::<Vec<_>>())))
        .hint("install a font that does, such as one of the Noto family, or change the text")
}
