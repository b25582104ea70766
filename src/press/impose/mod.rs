//! Imposition: placing typeset pages on sheets of paper. It moves frames, and so loses nothing.

mod columns;
mod fold;
mod grid;
mod marks;

use std::str::FromStr;

use typst::layout::{Abs, Angle, Frame, FrameItem, GroupItem, Point, Transform};

pub use fold::{Spread, fold, signature};

use self::columns::Columns;
use self::grid::Grid;
use self::marks::Marks;
use super::{Bookmark, LayoutSpec, Leaf, Paper, Shape, Size, Viewing};
use crate::problem::Problem;
use crate::terms::term;

/// In millimetres.
const BLEED: f64 = 3.0;

term!(
    /// Where the back of a card is printed.
    Backs, "kind of back": Duplex = "duplex", Fold = "fold" | "fold-over"
);

term!(
    /// The edge of the paper that a printer turns it over on.
    Flip, "edge": Long = "long" | "long edge", Short = "short" | "short edge"
);

impl Flip {
    pub(super) fn pdf_name(self) -> &'static str {
        if self == Self::Long { "DuplexFlipLongEdge" } else { "DuplexFlipShortEdge" }
    }

    /// Whether a page of this shape turns like a book's, and not like a calendar's.
    pub(super) fn is_sideways(self, page: Size) -> bool {
        (self == Self::Long) == (page.height >= page.width)
    }
}

/// Millimetres to the right and down.
#[derive(Debug, Clone, Copy, Default)]
pub struct Offset(f64, f64);

impl FromStr for Offset {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        const MOST: f64 = 10.0;
        let length =
            |text: &str| text.trim().trim_end_matches("mm").trim().parse().ok().filter(|mm: &f64| mm.abs() <= MOST);
        text.split_once(',').and_then(|(x, y)| Some(Self(length(x)?, length(y)?))).ok_or_else(|| {
            Problem::new(format!("`{text}` is not an offset"))
                .hint(format!("write 1.5,-2 in millimetres, {MOST} at most"))
        })
    }
}

/// The choices for layouts that are cut out.
#[derive(Debug, Clone, Copy)]
pub struct Trimming {
    pub bleed: bool,
    pub one_up: bool,
    pub backs: Option<Backs>,
    pub flip: Flip,
    pub offset: Offset,
}

/// One typeset page of a record, with its back if it has one.
#[derive(Clone)]
pub struct Piece {
    pub front: Frame,
    pub back: Option<Frame>,
    pub bookmarks: Vec<Bookmark>,
}

/// How one layout goes on one paper.
pub struct Plan {
    /// The size at which each record is typeset.
    pub face: Size,
    /// Within the face, in millimetres.
    pub margin: f64,
    arrangement: Arrangement,
}

enum Arrangement {
    Whole,
    Grid(Grid),
    Columns(Columns),
}

impl Plan {
    pub fn new(spec: &LayoutSpec, paper: Paper, trimming: Trimming) -> Result<Self, Problem> {
        match spec.shape {
            Shape::Sheet => Ok(Self { face: paper.size(), margin: spec.margin, arrangement: Arrangement::Whole }),
            Shape::Columns(count) => {
                let columns = Columns::new(paper.size(), spec.margin, count);
                Ok(Self { face: columns.column, margin: 0.0, arrangement: Arrangement::Columns(columns) })
            }
            _ => {
                let grid = Grid::new(spec, paper, trimming)?;
                Ok(Self {
                    face: grid.face,
                    margin: spec.margin.max(grid.least_margin()),
                    arrangement: Arrangement::Grid(grid),
                })
            }
        }
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.arrangement, Arrangement::Grid(_))
    }

    pub fn has_backs(&self) -> bool {
        matches!(&self.arrangement, Arrangement::Grid(grid) if grid.trimming.backs.is_some())
    }

    pub fn viewing(&self) -> Viewing {
        match &self.arrangement {
            Arrangement::Grid(grid) => Viewing { true_size: true, duplex: grid.duplex(), tagged: false },
            _ => Viewing::default(),
        }
    }

    /// How to print and finish it.
    pub fn advice(&self) -> String {
        match &self.arrangement {
            Arrangement::Grid(grid) => grid.advice(),
            _ => "Print on one side, at actual size.".into(),
        }
    }

    pub fn impose(&self, pieces: Vec<Piece>) -> Vec<Leaf> {
        match &self.arrangement {
            Arrangement::Whole => {
                pieces.into_iter().map(|it| Leaf { bookmarks: it.bookmarks, ..Leaf::new(it.front) }).collect()
            }
            Arrangement::Grid(grid) => grid.impose(&pieces),
            Arrangement::Columns(columns) => columns.impose(pieces),
        }
    }
}

impl Leaf {
    pub(super) fn new(frame: Frame) -> Self {
        Self { frame, bleed: Abs::zero(), bookmarks: Vec::new() }
    }

    pub fn blank(size: Size) -> Self {
        Self::new(Frame::hard(size.to_typst()))
    }

    /// On larger paper, with bleed, and perhaps with crop marks outside that.
    pub fn for_trimming(mut self, bleed: bool, crop_marks: bool) -> Self {
        const SLUG: f64 = 12.0;
        if crop_marks {
            let size = Size { width: self.frame.width().to_mm(), height: self.frame.height().to_mm() };
            Marks::around(size, BLEED, SLUG - BLEED).draw(&mut self);
        }
        Self { bleed: Abs::mm(if crop_marks { SLUG } else { BLEED * f64::from(u8::from(bleed)) }), ..self }
    }

    /// Puts a frame's top left corner so many millimetres from the leaf's own.
    pub fn place(&mut self, frame: &Frame, (x, y): (f64, f64), upside_down: bool) {
        let (mut at, mut group) = (point(x, y), GroupItem::new(frame.clone()));
        if upside_down {
            at += frame.size().to_point();
            group.transform = Transform::rotate(Angle::deg(180.0));
        }
        self.frame.push(at, FrameItem::Group(group));
    }
}

fn point(x: f64, y: f64) -> Point {
    Point::new(Abs::mm(x), Abs::mm(y))
}
