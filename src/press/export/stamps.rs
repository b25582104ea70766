//! Most of a batch repeats from page to page. A block that does becomes a stamp: it is lifted out of the pages and
//! drawn once, on a page of its own. Each gap that stamps leave is held by a marker, until `restamp` fills it.

use std::collections::HashMap;

use indexmap::IndexMap;
use rayon::prelude::*;
use typst::foundations::Bytes;
use typst::layout::{Abs, Frame, FrameItem, GroupItem, Point, Size};
use typst::syntax::Span;
use typst::utils::hash128;
use typst::visualize::{FixedStroke, Image, Paint, PixelEncoding, PixelFormat, RasterImage};
use typst_layout::Page;

use super::page;
use crate::press::share::is_plain;

/// A block drawn less often than this costs less where it stands.
const LEAST_USES: usize = 6;

/// Stamps that follow one another, each by its number and its place from the marker's corner.
pub type Gap = Vec<(usize, Point)>;

/// If anything repeats, adds a page for each stamp, and then one with the marker alone. Returns each page's gaps.
pub fn lift(pages: &mut Vec<Page>) -> Vec<Vec<Gap>> {
    let mut census = Census::default();
    pages.iter().for_each(|page| _ = census.count(&page.frame));
    if census.stamps.is_empty() {
        return Vec::new();
    }
    let pixel = PixelFormat { encoding: PixelEncoding::Luma8, width: 1, height: 1 };
    let marker = Image::plain(RasterImage::plain(Bytes::new([0]), pixel).expect("one byte is one grey pixel"));
    let lifter = || Lifter { census: &census, marker: &marker, items: Vec::new(), gaps: Vec::new(), open: None };

    // A PDF measures from the foot of the page, so that is where a stamp's corner goes.
    let (size, foot) = (Size::splat(Abs::pt(10.0)), Point::with_y(Abs::pt(10.0)));
    let count = pages.len();
    pages.extend(census.stamps.values().map(|stamp| page(stamp.clone(), Abs::zero())));
    let gaps = pages.par_iter_mut().enumerate().map(|(index, page)| {
        let (size, corner) = if index < count { (page.frame.size(), Point::zero()) } else { (size, foot) };
        let mut lifter = lifter();
        lifter.parts_of(&page.frame, corner);
        page.frame = lifter.rest(Frame::hard(size));
        lifter.gaps
    });
    let gaps = gaps.collect();
    let mut key = lifter();
    key.leave_gap(0, foot);
    pages.push(page(key.rest(Frame::hard(size)), Abs::zero()));
    gaps
}

/// Blocks by their hashes.
#[derive(Default)]
struct Census {
    /// None for a block that must stay as it is. It holds a link or a tag, which belongs to a page, or a gradient,
    /// which is measured from the block around it.
    uses: HashMap<u128, Option<usize>>,
    stamps: IndexMap<u128, Frame>,
}

impl Census {
    /// Counts the blocks within a frame, and returns whether it may be moved.
    fn count(&mut self, frame: &Frame) -> bool {
        let is_solid = |paint: &Paint| matches!(paint, Paint::Solid(_));
        let is_even = |stroke: &Option<FixedStroke>| stroke.iter().all(|stroke| is_solid(&stroke.paint));
        let fixed = frame.items().filter(|(_, item)| !match item {
            FrameItem::Group(group) => self.count_block(&group.frame),
            FrameItem::Text(text) => is_solid(&text.fill) && is_even(&text.stroke),
            FrameItem::Shape(shape, _) => shape.fill.iter().all(is_solid) && is_even(&shape.stroke),
            FrameItem::Image(..) => true,
            FrameItem::Link(..) | FrameItem::Tag(_) => false,
        });
        fixed.count() == 0
    }

    fn count_block(&mut self, block: &Frame) -> bool {
        let key = hash128(block);
        let uses = self.uses.get(&key).copied().flatten().unwrap_or(0) + 1;
        // However often a stamp is used, its parts are drawn just once more.
        if uses >= LEAST_USES {
            self.stamps.entry(key).or_insert_with(|| block.clone());
            return true;
        }
        let is_movable = self.count(block);
        self.uses.insert(key, is_movable.then_some(uses));
        is_movable
    }
}

/// Takes the stamps out of one page.
struct Lifter<'a> {
    census: &'a Census,
    marker: &'a Image,
    /// What is left.
    items: Vec<(Point, FrameItem)>,
    gaps: Vec<Gap>,
    /// Where the last marker is, as long as nothing has been drawn since.
    open: Option<Point>,
}

impl Lifter<'_> {
    fn block(&mut self, block: &Frame, at: Point) {
        match self.census.stamps.get_index_of(&hash128(block)) {
            Some(stamp) => self.leave_gap(stamp, at),
            None => self.parts_of(block, at),
        }
    }

    fn parts_of(&mut self, frame: &Frame, corner: Point) {
        for (at, item) in frame.items() {
            let kept = match item {
                FrameItem::Group(group) if is_plain(group) && self.census.uses[&hash128(&group.frame)].is_some() => {
                    self.block(&group.frame, corner + *at);
                    continue;
                }
                FrameItem::Group(group) => {
                    let mut inner = Self { items: Vec::new(), gaps: Vec::new(), open: None, ..*self };
                    inner.block(&group.frame, Point::zero());
                    let frame = inner.rest(Frame::new(group.frame.size(), group.frame.kind()));
                    self.gaps.extend(inner.gaps);
                    FrameItem::Group(GroupItem { frame, ..group.clone() })
                }
                item => item.clone(),
            };
            self.items.push((corner + *at, kept));
            self.open = None;
        }
    }

    fn leave_gap(&mut self, stamp: usize, at: Point) {
        if let Some((from, gap)) = self.open.zip(self.gaps.last_mut()) {
            return gap.push((stamp, at - from));
        }
        // A PDF draws a picture in a unit square, from its foot. One that is a point wide leaves points as the unit.
        let side = Abs::pt(1.0);
        let marker = FrameItem::Image(self.marker.clone(), Size::splat(side), Span::detached());
        self.items.push((at - Point::with_y(side), marker));
        self.gaps.push(vec![(stamp, Point::zero())]);
        self.open = Some(at);
    }

    fn rest(&mut self, mut blank: Frame) -> Frame {
        blank.push_multiple(self.items.drain(..));
        blank
    }
}
