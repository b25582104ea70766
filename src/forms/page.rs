//! The geometry of a form's pages.

use lopdf::{Document, ObjectId};
use serde::Serialize;

use super::objects::{Rectangle, get_inherited, get_rectangle, list_ancestors, read_rotation};

const LETTER: Rectangle = [0.0, 0.0, 612.0, 792.0];

/// A page as it is displayed: cropped and rotated. Lengths are in points.
#[derive(Clone, Copy, Serialize)]
pub struct Page {
    pub width: f32,
    pub height: f32,
    #[serde(skip)]
    pub(super) id: ObjectId,
    #[serde(skip)]
    pub(super) crop_box: Rectangle,
    /// Clockwise, in degrees.
    #[serde(skip)]
    pub(super) rotation: i64,
}

/// A rectangle in points from the top left corner of a page as it is displayed.
#[derive(Clone, Copy, Serialize)]
pub struct Placement {
    #[serde(rename = "page")]
    pub page_index: usize,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    /// Of its text: clockwise, in degrees.
    #[serde(rename = "turn")]
    pub rotation: i64,
}

pub fn read_pages(document: &Document) -> Vec<Page> {
    let read_page = |id| {
        let get_box = |key| list_ancestors(document, id).find_map(|(_, node)| get_rectangle(document, node, key));
        let media = get_box("MediaBox").unwrap_or(LETTER);
        let crop = get_box("CropBox").unwrap_or(media);
        let crop_box = [crop[0].max(media[0]), crop[1].max(media[1]), crop[2].min(media[2]), crop[3].min(media[3])];
        let rotation = read_rotation(get_inherited(document, id, &["Rotate"]));
        let [width, height] = measure_rectangle(crop_box, rotation);
        Page { width, height, id, crop_box, rotation }
    };
    document.page_iter().map(read_page).collect()
}

/// The width and height of `rectangle` after `rotation`.
pub fn measure_rectangle([left, bottom, right, top]: Rectangle, rotation: i64) -> [f32; 2] {
    if rotation % 180 == 0 { [right - left, top - bottom] } else { [top - bottom, right - left] }
}

impl Page {
    /// `text_rotation` is anticlockwise from the unrotated page.
    pub(super) fn locate_rectangle(&self, page_index: usize, rectangle: Rectangle, text_rotation: i64) -> Placement {
        let [first, second] = [[rectangle[0], rectangle[1]], [rectangle[2], rectangle[3]]].map(|[x, y]| {
            let (x, y) = (x - self.crop_box[0], self.crop_box[3] - y);
            match self.rotation {
                90 => [self.width - y, x],
                180 => [self.width - x, self.height - y],
                270 => [y, self.height - x],
                _ => [x, y],
            }
        });
        let [width, height] = measure_rectangle(rectangle, self.rotation);
        let rotation = (self.rotation - text_rotation).rem_euclid(360);
        Placement { page_index, x: first[0].min(second[0]), y: first[1].min(second[1]), width, height, rotation }
    }
}
