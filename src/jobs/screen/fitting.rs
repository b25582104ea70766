//! Finds the largest type at which tables fit their panels, by setting them and measuring.

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::choice::Side;
use super::{MOST_PANELS, packing};
use crate::jobs::reference::{Printed, Setting};
use crate::press::{Document, MM_PER_POINT, Manuscript, Press, Size, Theme};
use crate::problem::{Error, Problem, Result, gather};
use crate::tables::{Table, Tables};
use crate::wording::{counted, listed};

/// In millimetres.
const MARGIN: f64 = 10.5;
const HEAD: f64 = 11.5;
const GUTTER: f64 = 5.0;
/// In points. The least can be read at arm's length.
const LEAST_SIZE: f64 = 9.0;
const MOST_SIZE: f64 = 16.0;
const STEP: f64 = 0.25;
const WORTH_REORDERING: f64 = 0.75;
/// In ems: the gap between tables, the most that a row grows to fill its column, and the width of a letter.
const GAP: f64 = 0.9;
const MOST_STRETCH: f64 = 0.6;
const LETTER: f64 = 0.43;

#[derive(Serialize)]
pub struct Panel {
    title: String,
    has_house_rules: bool,
    pub size: f64,
    columns: Vec<Column>,
}

#[derive(Serialize)]
struct Column {
    tables: Vec<Printed>,
    /// Added to each row, in millimetres, so that the column reaches the foot of the panel.
    stretch: f64,
    /// What is left over even so.
    spare: f64,
}

impl Panel {
    pub fn table_count(&self) -> usize {
        self.columns.iter().map(|column| column.tables.len()).sum()
    }
}

/// A table, with the title of the panel that it belongs on.
type Placed<'a> = (&'a str, &'a Table);

pub struct Fitter<'a> {
    press: &'a Press<'a>,
    tables: &'a Tables,
    pub document: Document,
    /// What the columns have of a panel.
    room: Size,
    floor: f64,
}

impl<'a> Fitter<'a> {
    pub fn new(press: &'a Press<'a>, tables: &'a Tables, page: Size, theme: Theme, title: &str) -> Self {
        let room = Size { width: page.width - 2.0 * MARGIN, height: page.height - 2.0 * MARGIN - HEAD };
        let document = Document::whole("screen", title, page, MARGIN, theme);
        Self { press, tables, document, room, floor: LEAST_SIZE.max(theme.floor()) }
    }

    /// A side on so many panels, or else on as many as it calls for.
    pub fn arrange(&self, side: &Side, count: Option<usize>) -> Result<Vec<Panel>> {
        let themes: Vec<Vec<Placed>> =
            side.themes.iter().map(|it| it.tables.iter().map(|table| (&*it.title, *table)).collect()).collect();
        let loose: Vec<Placed> = side.loose.iter().map(|table| ("", *table)).collect();
        let spare = count.map(|count| count.checked_sub(themes.len()));
        if !themes.is_empty() && spare.is_none_or(|spare| spare.is_some_and(|spare| (spare == 0) == loose.is_empty())) {
            let own_panels = themes.par_iter().map(|theme| self.flow(theme, Some(1), side.is_ordered));
            match gather(own_panels.collect::<Vec<_>>()) {
                Ok(panels) if loose.is_empty() => return Ok(panels.into_iter().flatten().collect()),
                Ok(panels) => {
                    return Ok(panels.into_iter().flatten().chain(self.flow(&loose, spare.flatten(), true)?).collect());
                }
                Err(error) if side.is_ordered => return Err(error),
                // A game's usual panels are too full for large type, and may run into one another.
                Err(_) => {}
            }
        }
        self.flow(&[themes.concat(), loose].concat(), count, true)
    }

    /// Tables one after another over panels. One too long for a column has a panel to itself, at the end.
    fn flow(&self, placed: &[Placed], count: Option<usize>, is_ordered: bool) -> Result<Vec<Panel>> {
        let heights = self.measure(
            &self.set(placed, self.floor, self.column_counts()[0], None),
            self.floor,
            self.column_counts()[0],
        )?;
        let (short, long): (Vec<_>, Vec<_>) =
            placed.iter().copied().zip(heights).partition(|(_, height)| *height <= self.depth(self.floor));
        let wide = gather(long.iter().map(|(placed, _)| self.wide_panel(*placed)))?;
        let (short, heights): (Vec<Placed>, Vec<f64>) = short.into_iter().unzip();

        let fits =
            |panels: &usize| self.pack(&heights, panels * self.column_counts()[0], self.floor, is_ordered).is_some();
        let needed =
            (0..=MOST_PANELS).find(fits).map(|panels| panels + wide.len()).filter(|panels| *panels <= MOST_PANELS);
        let count = count.or(needed).unwrap_or(MOST_PANELS);
        let panels = match count.checked_sub(wide.len()) {
            Some(0) if short.is_empty() => Some(Vec::new()),
            Some(left @ 1..) => self.best(&short, left, is_ordered)?,
            _ => None,
        };
        let long = long.iter().map(|(placed, _)| *placed).collect::<Vec<_>>();
        panels
            .map(|panels| panels.into_iter().chain(wide).collect())
            .ok_or_else(|| self.refusal(&short, &heights, &long, count, needed))
    }

    /// Names what does not fit, and what would.
    fn refusal(
        &self,
        short: &[Placed],
        heights: &[f64],
        long: &[Placed],
        count: usize,
        needed: Option<usize>,
    ) -> Error {
        let columns = count.saturating_sub(long.len()) * self.column_counts()[0];
        let fitting = (0..=short.len())
            .rfind(|end| self.pack(&heights[..*end], columns, self.floor, true).is_some())
            .unwrap_or(0);
        let over: Vec<&str> =
            short[fitting..].iter().chain(long.iter().skip(count)).map(|(_, table)| &*table.id).collect();
        let names = listed(&over.iter().map(|id| format!("`{id}`")).collect::<Vec<_>>());
        let problem = Problem::new(format!("at {} pt, {} cannot hold {names}", self.floor, counted(count, "panel")));
        let more = needed.map(|needed| format!("everything fits on {needed} panels, or ")).unwrap_or_default();
        let problem = problem.hint(format!("{more}the rest fit with --without {}", over.join(",")));
        let theme = short.first().map(|(title, _)| *title).filter(|title| count == 1 && !title.is_empty());
        theme.into_iter().fold(problem, |problem, title| problem.at(format!("panel `{title}`"))).into()
    }

    /// The usual number first.
    fn column_counts(&self) -> [usize; 3] {
        let usual = if self.room.width > self.room.height { 3 } else { 2 };
        if self.floor > LEAST_SIZE { [usual - 1, usual, 1] } else { [usual, usual - 1, 1] }
    }

    /// Few tables may be larger in fewer columns.
    fn best(&self, placed: &[Placed], panels: usize, is_ordered: bool) -> Result<Option<Vec<Panel>>> {
        let [usual, fewer, _] = self.column_counts();
        let columns = placed.len().div_ceil(panels).clamp(1, usual);
        let mut best = self.largest(self.floor, |size| self.attempt(placed, panels, columns, None, size, true))?;
        if !is_ordered {
            // Like tables stay together, unless parting them makes the type clearly larger.
            let beaten = best.as_ref().map_or(self.floor, |best| best[0].size + WORTH_REORDERING);
            best = self.largest(beaten, |size| self.attempt(placed, panels, columns, None, size, false))?.or(best);
        }
        if placed.len() < 2 * panels * usual || best.is_none() {
            let beaten = best.as_ref().map_or(self.floor, |best| best[0].size + STEP);
            best = self.largest(beaten, |size| self.attempt(placed, panels, fewer, None, size, is_ordered))?.or(best);
        }
        Ok(best)
    }

    fn wide_panel(&self, placed: Placed) -> Result<Panel> {
        let mut best: Option<Panel> = None;
        for lanes in 1..=2 * self.column_counts()[0] {
            let beaten = best.as_ref().map_or(self.floor, |best| best.size + STEP);
            let found = self.largest(beaten, |size| self.attempt(&[placed], 1, 1, Some(lanes), size, true))?;
            best = found.and_then(|mut panels| panels.pop()).or(best);
        }
        best.ok_or_else(|| {
            let problem = Problem::new(format!("it is too long for even a whole panel at {} pt", self.floor));
            placed
                .1
                .blame(problem.hint(format!("print it in a booklet, and the rest with --without {}", placed.1.id)))
                .into()
        })
    }

    /// The result at the largest size, from `least` up, that has one.
    fn largest<T>(&self, least: f64, attempt: impl Fn(f64) -> Result<Option<T>>) -> Result<Option<T>> {
        let Some(mut best) = (least <= MOST_SIZE).then(|| attempt(least)).transpose()?.flatten() else {
            return Ok(None);
        };
        let (mut fits, mut fails) = (least, MOST_SIZE + STEP);
        while fails - fits > STEP {
            let size = fits + ((fails - fits) / 2.0 / STEP).floor() * STEP;
            match attempt(size)? {
                Some(found) => (best, fits) = (found, size),
                None => fails = size,
            }
        }
        Ok(Some(best))
    }

    fn attempt(
        &self,
        placed: &[Placed],
        panels: usize,
        columns: usize,
        lanes: Option<usize>,
        size: f64,
        is_ordered: bool,
    ) -> Result<Option<Vec<Panel>>> {
        let printed = self.set(placed, size, columns, lanes);
        let heights = self.measure(&printed, size, columns)?;
        let Some(mut packing) = self.pack(&heights, panels * columns, size, is_ordered) else { return Ok(None) };
        // With too few tables for every column, each panel still gets its share.
        let filled = packing.iter().filter(|column| !column.is_empty()).count();
        let mut filled_columns = packing.drain(..filled).collect::<Vec<_>>().into_iter();
        let panel = |index: usize| {
            let mut own: Vec<Vec<usize>> =
                filled_columns.by_ref().take((filled + panels - 1 - index) / panels).collect();
            own.resize(columns, Vec::new());
            let mut titles: Vec<&str> =
                own.iter().flatten().map(|table| placed[*table].0).filter(|title| !title.is_empty()).collect();
            titles.dedup();
            let columns = own.iter().map(|tables| {
                let spare = self.depth(size) - tables.iter().map(|table| heights[*table]).sum::<f64>();
                let lines: usize =
                    tables.iter().map(|table| printed[*table].rows.len().div_ceil(printed[*table].lanes)).sum();
                let stretch = (spare / lines.max(1) as f64).min(MOST_STRETCH * size * MM_PER_POINT);
                Column {
                    tables: tables.iter().map(|table| printed[*table].clone()).collect(),
                    stretch,
                    spare: spare - stretch * lines as f64,
                }
            });
            let has_house_rules = own.iter().flatten().any(|table| placed[*table].1.house);
            Panel { title: titles.join(" · "), has_house_rules, size, columns: columns.collect() }
        };
        Ok(Some((0..panels).map(panel).collect()))
    }

    /// Each height includes the gap beneath, so a column has room for one gap more.
    fn depth(&self, size: f64) -> f64 {
        const SLACK: f64 = 0.3;
        self.room.height + GAP * size * MM_PER_POINT - SLACK
    }

    fn pack(&self, heights: &[f64], columns: usize, size: f64, is_ordered: bool) -> Option<packing::Packing> {
        let in_order = packing::in_order(heights, columns, self.depth(size));
        if is_ordered { in_order } else { packing::freely(heights, columns, self.depth(size)).or(in_order) }
    }

    fn width(&self, columns: usize) -> f64 {
        (self.room.width + GUTTER) / columns as f64 - GUTTER
    }

    /// Short rows stand side by side, in as many lanes as fit without wrapping.
    fn set(&self, placed: &[Placed], size: f64, columns: usize, lanes: Option<usize>) -> Vec<Printed> {
        let letters = (self.width(columns) / (LETTER * size * MM_PER_POINT)) as usize;
        let setting = Setting { tables: self.tables, anchor: &|_| None, is_brief: true, odds: false };
        let printed = placed.iter().map(|(_, table)| Printed::new(table, &setting));
        printed.map(|table| table.fitted(lanes.unwrap_or(table.lanes_within(letters)), letters)).collect()
    }

    /// A table with a word too wide for its column is endlessly tall.
    fn measure(&self, printed: &[Printed], size: f64, columns: usize) -> Result<Vec<f64>> {
        let page = Size { width: self.width(columns), ..self.room };
        let document = Document::whole("screen-trial", "", page, 0.0, self.document.theme);
        let values = json!({ "size": size, "tables": printed });
        let manuscript =
            Manuscript { place: "the screen".into(), stamp: String::new(), imprint: String::new(), values };
        let heights = self.press.measure(&document, &manuscript)?.into_iter().take(printed.len());
        Ok(heights.map(|height| height.map_or(f64::INFINITY, |height| height + GAP * size * MM_PER_POINT)).collect())
    }
}
