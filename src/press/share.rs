//! Keeps finished pages small. Most of a batch repeats from page to page, so each distinct block is stored once.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use typst::layout::{Frame, FrameItem, GroupItem, Point, Transform};
use typst::model::Destination;
use typst::utils::hash128;

/// Frames by the hash of their originals, which Typst has mostly worked out already.
#[derive(Default)]
pub struct Shared(Mutex<HashMap<u128, Frame>>);

impl Shared {
    /// The same drawing without its tags, made of frames that other pages hold too.
    pub fn share(&self, frame: &Frame) -> Frame {
        let key = hash128(frame);
        if let Some(known) = self.known().get(&key) {
            return known.clone();
        }
        let mut items = Vec::with_capacity(frame.items().len());
        self.gather(frame, Point::zero(), &mut items);
        items.shrink_to_fit();
        let mut shared = Frame::new(frame.size(), frame.kind());
        shared.push_multiple(items);
        // Blocks that differed only in their tags are now the same.
        let (alike, mut known) = (hash128(&shared), self.known());
        let shared = known.entry(alike).or_insert(shared).clone();
        known.insert(key, shared.clone());
        shared
    }

    fn gather(&self, frame: &Frame, corner: Point, items: &mut Vec<(Point, FrameItem)>) {
        for (at, item) in frame.items() {
            match item {
                // A link within the document leads to a tag.
                FrameItem::Tag(_) | FrameItem::Link(Destination::Location(_) | Destination::Position(_), _) => {}
                FrameItem::Group(group) if is_plain(group) && is_wrapping(&group.frame) => {
                    self.gather(&group.frame, corner + *at, items)
                }
                FrameItem::Group(group) => {
                    let group = GroupItem { frame: self.share(&group.frame), parent: None, ..group.clone() };
                    items.extend((!group.frame.is_empty()).then_some((corner + *at, FrameItem::Group(group))));
                }
                item => items.push((corner + *at, item.clone())),
            }
        }
    }

    fn known(&self) -> MutexGuard<'_, HashMap<u128, Frame>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Neither turned nor clipped.
pub fn is_plain(group: &GroupItem) -> bool {
    group.transform == Transform::identity() && group.clip.is_none()
}

/// It is no block of its own, or only a block around another.
fn is_wrapping(frame: &Frame) -> bool {
    match frame.items().as_slice() {
        [(_, FrameItem::Group(only))] if only.frame.kind().is_hard() => true,
        _ => frame.kind().is_soft(),
    }
}
