//! A booklet's pages on sheets that are stacked, folded once and stapled.

use super::Flip;
use crate::press::{Leaf, Size};

/// One side of a sheet, as it lies in the PDF. Pages count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spread {
    pub left: usize,
    pub right: usize,
    pub upside_down: bool,
}

/// Each sheet's front and then its back, outermost first. The pages are made up to a multiple of four.
pub fn signature(pages: usize, flip: Flip) -> Vec<Spread> {
    let last = pages.next_multiple_of(4).saturating_sub(1);
    let sides = (0..pages.div_ceil(4)).flat_map(|sheet| {
        let (near, far) = (2 * sheet, last - 2 * sheet);
        let back = match flip {
            Flip::Short => Spread { left: near + 1, right: far - 1, upside_down: false },
            // The paper lies on its side, so its long edge turns the back over from top to bottom.
            Flip::Long => Spread { left: far - 1, right: near + 1, upside_down: true },
        };
        [Spread { left: far, right: near, upside_down: false }, back]
    });
    sides.collect()
}

pub fn fold(pages: &[Leaf], paper: Size, flip: Flip) -> Vec<Leaf> {
    let sheet = paper.turned();
    let sides = signature(pages.len(), flip).into_iter().map(|Spread { left, right, upside_down }| {
        let mut side = Leaf::blank(sheet);
        for (page, shift) in
            [(left, 1.0), (right, 0.0)].into_iter().filter_map(|(index, shift)| Some((pages.get(index)?, shift)))
        {
            // Both pages touch the fold.
            side.place(&page.frame, (sheet.width / 2.0 - shift * page.frame.width().to_mm(), 0.0), upside_down);
        }
        side
    });
    sides.collect()
}
