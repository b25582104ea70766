//! Cards and tents: as many as fit on the paper, with their backs behind or beside them.

use typst::layout::Abs;

use super::marks::Marks;
use super::{BLEED, Backs, Flip, Piece, Trimming};
use crate::press::{LayoutSpec, Leaf, Paper, Shape, Size};
use crate::problem::Problem;

/// The least between the cards and the edge of the paper, in millimetres.
const EDGE: f64 = 5.0;
/// The least between text and the edge of the paper.
const UNPRINTABLE: f64 = 6.35;

#[derive(Clone, Copy, PartialEq)]
enum Fold {
    /// The back is to the left of the front.
    Beside,
    /// The back is above the front, upside down.
    Above,
}

pub struct Grid {
    pub face: Size,
    pub trimming: Trimming,
    page: Size,
    fold: Option<Fold>,
    across: usize,
    down: usize,
}

impl Grid {
    pub fn new(spec: &LayoutSpec, paper: Paper, mut trimming: Trimming) -> Result<Self, Problem> {
        let bleed = if trimming.bleed { BLEED } else { 0.0 };
        let (face, edge) = match spec.shape {
            Shape::Card(face) | Shape::Tent(face) => (face, (EDGE - bleed).max(0.0)),
            Shape::Share([across, down]) => {
                let paper = if spec.turned { paper.size().turned() } else { paper.size() };
                // Shares run to the edge of the paper, unless they must leave room for bleed and its marks.
                let spare = if trimming.bleed && !trimming.one_up { EDGE } else { 0.0 };
                let share =
                    |length: f64, count: u8| (length - 2.0 * spare) / f64::from(count.max(1)) - 2.0 * bleed.min(spare);
                (Size { width: share(paper.width, across), height: share(paper.height, down) }, 0.0)
            }
            _ => (paper.size(), 0.0),
        };
        let folds: &[Option<Fold>] = match (spec.shape, trimming.backs) {
            (Shape::Tent(_), _) => &[Some(Fold::Above)],
            (_, Some(Backs::Fold)) => &[Some(Fold::Beside), Some(Fold::Above)],
            _ => &[None],
        };
        if matches!(spec.shape, Shape::Tent(_)) {
            trimming.backs = Some(Backs::Fold);
        }
        let grids = [paper.size(), paper.size().turned()].into_iter().flat_map(|page| {
            folds.iter().map(move |&fold| {
                let grid = Self { face, trimming, page, fold, across: 1, down: 1 };
                let fit = |room: f64, length: f64| ((room - 2.0 * edge + 1e-6) / (length + 2.0 * bleed)) as usize;
                match grid.unit() {
                    page if trimming.one_up => Self { page, ..grid },
                    unit => Self { across: fit(page.width, unit.width), down: fit(page.height, unit.height), ..grid },
                }
            })
        });
        // The first of the fullest, so that a tie goes to upright paper.
        let best = grids.min_by_key(|grid| std::cmp::Reverse(grid.across * grid.down));
        best.filter(|grid| grid.across * grid.down > 0)
            .ok_or_else(|| Problem::new(format!("a {} does not fit on {}", spec.noun, paper.name())))
    }

    /// What is cut out in one piece: a face, or a face and its back.
    fn unit(&self) -> Size {
        match self.fold {
            None => self.face,
            Some(Fold::Beside) => Size { width: 2.0 * self.face.width, ..self.face },
            Some(Fold::Above) => Size { height: 2.0 * self.face.height, ..self.face },
        }
    }

    fn bleed(&self) -> f64 {
        if self.trimming.bleed { BLEED } else { 0.0 }
    }

    /// The top left corner of a unit. The grid is centred, so that it is the same from behind.
    fn corner(&self, column: usize, row: usize) -> (f64, f64) {
        let (unit, gap) = (self.unit(), 2.0 * self.bleed());
        let start = |room: f64, length: f64, count: usize, index: usize| {
            (room - count as f64 * (length + gap) + gap) / 2.0 + index as f64 * (length + gap)
        };
        (start(self.page.width, unit.width, self.across, column), start(self.page.height, unit.height, self.down, row))
    }

    /// The margin that keeps a face's text out of the paper's unprintable edge.
    pub fn least_margin(&self) -> f64 {
        let (x, y) = self.corner(0, 0);
        UNPRINTABLE - x.min(y) - if self.trimming.one_up { self.bleed() } else { 0.0 }
    }

    pub fn duplex(&self) -> Option<Flip> {
        (self.trimming.backs == Some(Backs::Duplex)).then_some(self.trimming.flip)
    }

    pub fn advice(&self) -> String {
        let sides =
            self.duplex().map_or("one side".to_owned(), |flip| format!("both sides, flipped on the {flip} edge"));
        let cut = if self.trimming.one_up { "" } else { ", and cut at the marks" };
        let fold = if self.fold.is_some() { " Fold on the dashes." } else { "" };
        format!("Print on {sides}, at actual size{cut}.{fold}")
    }

    pub fn impose(&self, pieces: &[Piece]) -> Vec<Leaf> {
        let sheets = pieces.chunks(self.across * self.down);
        sheets
            .flat_map(|sheet| [Some(self.fronts(sheet)), self.duplex().map(|flip| self.backs(sheet, flip))])
            .flatten()
            .collect()
    }

    fn blank(&self) -> Leaf {
        Leaf { bleed: Abs::mm(if self.trimming.one_up { self.bleed() } else { 0.0 }), ..Leaf::blank(self.page) }
    }

    fn fronts(&self, pieces: &[Piece]) -> Leaf {
        let (mut leaf, mut marks) = (self.blank(), Marks::new(self.page));
        let Size { width, height } = self.face;
        for (index, piece) in pieces.iter().enumerate() {
            let (x, y) = self.corner(index % self.across, index / self.across);
            let front = match self.fold {
                None => (x, y),
                Some(Fold::Beside) => (x + width, y),
                Some(Fold::Above) => (x, y + height),
            };
            leaf.place(&piece.front, front, false);
            if let Some((fold, back)) = self.fold.zip(piece.back.as_ref()) {
                leaf.place(back, (x, y), fold == Fold::Above);
                marks.fold(front, if fold == Fold::Above { (x + width, front.1) } else { (front.0, y + height) });
            }
            if !self.trimming.one_up {
                marks.crop((x, y), self.unit(), self.bleed());
            }
            leaf.bookmarks.extend_from_slice(&piece.bookmarks);
        }
        marks.draw(&mut leaf);
        leaf
    }

    /// Backs bear no marks, since the two sides never register exactly.
    fn backs(&self, pieces: &[Piece], flip: Flip) -> Leaf {
        let (mut leaf, sideways) = (self.blank(), flip.is_sideways(self.page));
        for (index, back) in pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.back.as_ref()?)))
        {
            let (column, row) = (index % self.across, index / self.across);
            let (x, y) = if sideways {
                self.corner(self.across - 1 - column, row)
            } else {
                self.corner(column, self.down - 1 - row)
            };
            leaf.place(back, (x + self.trimming.offset.0, y + self.trimming.offset.1), !sideways);
        }
        leaf
    }
}
