//! Finds what Typst does not warn of: text outside its box, and characters that no font has.

use std::collections::BTreeSet;

use typst::layout::{Abs, Frame, FrameItem, Point, Transform};
use typst::text::TextItem;

#[derive(Debug, Default)]
pub struct Faults {
    /// The first text that passes the side of its box.
    pub too_wide: Option<String>,
    /// The first text that passes the top or bottom of its box.
    pub too_tall: Option<String>,
    /// How far down its page the lowest text lies, where 1 is the foot of the page.
    pub depth: f64,
    pub missing: BTreeSet<String>,
}

/// The room that every enclosing box leaves, measured from the corner of the current frame.
#[derive(Clone, Copy)]
struct Room {
    min: Point,
    max: Point,
    /// The top and the height of the page.
    page: (Abs, Abs),
}

pub fn inspect(pages: &[Frame]) -> Faults {
    let mut faults = Faults::default();
    for page in pages {
        faults.walk(page, Room::of(page));
    }
    faults
}

impl Room {
    fn of(frame: &Frame) -> Self {
        Self { min: Point::zero(), max: frame.size().to_point(), page: (Abs::zero(), frame.height()) }
    }
}

impl Faults {
    fn walk(&mut self, frame: &Frame, mut room: Room) {
        // Blocks and boxes make hard frames; lines and paragraphs make soft ones.
        if frame.kind().is_hard() {
            room = Room { min: room.min.max(Point::zero()), max: room.max.min(frame.size().to_point()), ..room };
        }
        for (at, item) in frame.items() {
            match item {
                FrameItem::Group(group) if group.transform == Transform::identity() => {
                    let page = (room.page.0 - at.y, room.page.1);
                    self.walk(&group.frame, Room { min: room.min - *at, max: room.max - *at, page });
                }
                FrameItem::Group(group) => self.walk(&group.frame, Room::of(&group.frame)),
                FrameItem::Text(text) => self.check(text, *at, room),
                _ => {}
            }
        }
    }

    fn check(&mut self, text: &TextItem, at: Point, room: Room) {
        let slack = Abs::pt(0.5);
        if text.text.trim().is_empty() {
            return;
        }
        if at.x < room.min.x - slack || at.x + text.width() > room.max.x + slack {
            self.too_wide.get_or_insert_with(|| text.text.to_string());
        }
        if at.y < room.min.y - slack || at.y > room.max.y + slack {
            self.too_tall.get_or_insert_with(|| text.text.to_string());
            self.depth = self.depth.max((at.y - room.page.0) / room.page.1);
        }
        let missing = text.glyphs.iter().filter(|glyph| glyph.id == 0).filter_map(|glyph| text.text.get(glyph.range()));
        self.missing.extend(missing.map(String::from));
    }
}
