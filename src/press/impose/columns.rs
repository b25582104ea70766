//! Blocks one after another down the columns of a page.

use typst::layout::{Abs, Frame, FrameItem};

use super::Piece;
use crate::press::{Leaf, Size};

/// In millimetres.
const GUTTER: f64 = 7.0;
const GAP: f64 = 5.0;
/// Kept clear for the page's footer.
const FOOT: f64 = 6.0;

pub struct Columns {
    pub column: Size,
    page: Size,
    margin: f64,
    count: usize,
}

impl Columns {
    pub fn new(page: Size, margin: f64, count: u8) -> Self {
        let width = (page.width - 2.0 * margin + GUTTER) / f64::from(count.max(1)) - GUTTER;
        Self {
            column: Size { width, height: page.height - 2.0 * margin - FOOT },
            page,
            margin,
            count: count.max(1).into(),
        }
    }

    /// A block that does not fit beneath the last begins the next column.
    pub fn impose(&self, pieces: Vec<Piece>) -> Vec<Leaf> {
        let (mut leaves, mut column, mut filled) = (Vec::new(), 0, 0.0);
        for piece in pieces {
            let height = depth(&piece.front).to_mm();
            if filled > 0.0 && filled + height > self.column.height {
                (column, filled) = (column + 1, 0.0);
            }
            leaves.resize_with(column / self.count + 1, || Leaf::blank(self.page));
            let (leaf, across) = (&mut leaves[column / self.count], (column % self.count) as f64);
            leaf.place(
                &piece.front,
                (self.margin + across * (self.column.width + GUTTER), self.margin + filled),
                false,
            );
            leaf.bookmarks.extend(piece.bookmarks);
            filled += height + GAP;
        }
        leaves
    }
}

/// How far down a frame its ink reaches.
fn depth(frame: &Frame) -> Abs {
    let bottoms = frame.items().map(|(at, item)| match item {
        FrameItem::Group(group) => at.y + depth(&group.frame),
        FrameItem::Text(text) => at.y + text.size * 0.25,
        FrameItem::Shape(shape, _) => at.y + shape.bbox(false).max.y,
        FrameItem::Image(_, size, _) => at.y + size.y,
        FrameItem::Link(..) | FrameItem::Tag(_) => Abs::zero(),
    });
    bottoms.max().unwrap_or_default()
}
