//! Crop marks and fold lines.

use typst::layout::{Abs, FrameItem, Point};
use typst::syntax::Span;
use typst::visualize::{Color, Curve, DashPattern, FixedStroke, Geometry};

use super::point;
use crate::press::{Leaf, Size};

/// The length of a crop mark, in millimetres.
const ARM: f64 = 2.5;
/// Printers leave about this much of the paper's edge white.
const OUT_OF_REACH: f64 = 4.0;

pub struct Marks {
    page: Size,
    cuts: Curve,
    folds: Curve,
}

impl Marks {
    pub fn new(page: Size) -> Self {
        Self { page, cuts: Curve::new(), folds: Curve::new() }
    }

    /// Marks beyond the corners of a whole page, from one distance to another.
    pub fn around(page: Size, near: f64, far: f64) -> Self {
        let mut marks = Self::new(page);
        for (x, across) in [(0.0, -1.0), (page.width, 1.0)] {
            for (y, down) in [(0.0, -1.0), (page.height, 1.0)] {
                line(&mut marks.cuts, (x + across * near, y), (x + across * far, y));
                line(&mut marks.cuts, (x, y + down * near), (x, y + down * far));
            }
        }
        marks
    }

    /// Marks the corners of a rectangle, on each line that must be cut.
    pub fn crop(&mut self, (left, top): (f64, f64), size: Size, bleed: f64) {
        let (right, bottom, page) = (left + size.width, top + size.height, self.page);
        for (from, to) in spans(top, bottom, page.height, bleed) {
            let cuts = [left, right].into_iter().filter(|x| is_within(*x, page.width));
            cuts.for_each(|x| line(&mut self.cuts, (x, from), (x, to)));
        }
        for (from, to) in spans(left, right, page.width, bleed) {
            let cuts = [top, bottom].into_iter().filter(|y| is_within(*y, page.height));
            cuts.for_each(|y| line(&mut self.cuts, (from, y), (to, y)));
        }
    }

    pub fn fold(&mut self, from: (f64, f64), to: (f64, f64)) {
        line(&mut self.folds, from, to);
    }

    pub fn draw(self, leaf: &mut Leaf) {
        let solid = FixedStroke::from_pair(Color::BLACK, Abs::pt(0.3));
        let dash = Some(DashPattern { array: vec![Abs::mm(1.0), Abs::mm(2.5)], phase: Abs::zero() });
        let dashed = FixedStroke { dash, ..solid.clone() };
        for (curve, stroke) in
            [(self.cuts, solid), (self.folds, dashed)].into_iter().filter(|(curve, _)| !curve.is_empty())
        {
            leaf.frame.push(Point::zero(), FrameItem::Shape(Geometry::Curve(curve).stroked(stroke), Span::detached()));
        }
    }
}

/// The edge of the paper needs no cutting.
fn is_within(at: f64, length: f64) -> bool {
    at > 0.1 && at < length - 0.1
}

/// Where along a cut its two marks lie: outside the card if it has bleed, and otherwise across its corners.
fn spans(start: f64, end: f64, length: f64, bleed: f64) -> [(f64, f64); 2] {
    let span = |corner: f64, outward: f64| match corner {
        _ if !is_within(corner, length) => {
            (corner - outward * OUT_OF_REACH, corner - outward * (OUT_OF_REACH + 2.0 * ARM))
        }
        _ if bleed > 0.0 => (corner + outward * bleed / 2.0, corner + outward * bleed * 1.5),
        _ => (corner - outward * ARM * 0.6, corner + outward * ARM),
    };
    [span(start, -1.0), span(end, 1.0)]
}

fn line(curve: &mut Curve, from: (f64, f64), to: (f64, f64)) {
    curve.move_(point(from.0, from.1));
    curve.line(point(to.0, to.1));
}
