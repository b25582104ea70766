//! The size, alignment and colour of an annotation's text (ISO 32000-1, 12.7.3.3).

use lopdf::content::Content;
use lopdf::{Document, Object, ObjectId};

use super::objects::{get_acro_form, get_entry, get_inherited};

const MAX_FONT_SIZE: f32 = 300.0;

#[derive(Clone, Copy, Default)]
pub struct TextStyle {
    /// In points, or 0 for automatic.
    pub font_size: f32,
    /// 0 for left, 1 for centre and 2 for right.
    pub alignment: u8,
    /// Red, green and blue, from 0 to 1.
    pub color: [f32; 3],
}

/// Converts grey, RGB or CMYK components. Any other number of components means transparent.
pub fn convert_to_rgb(components: &[f32]) -> Option<[f32; 3]> {
    let color = match *components {
        [grey] => [grey; 3],
        [red, green, blue] => [red, green, blue],
        [cyan, magenta, yellow, black] => [cyan, magenta, yellow].map(|ink| 1.0 - ink - black),
        _ => return None,
    };
    Some(color.map(|component| component.clamp(0.0, 1.0)))
}

impl TextStyle {
    pub(super) fn read(document: &Document, annotation_id: ObjectId) -> Self {
        let get_setting = |key| {
            get_inherited(document, annotation_id, &[key])
                .or_else(|| get_entry(document, get_acro_form(document)?, &[key]))
        };
        let alignment = get_setting("Q").and_then(|it| it.as_i64().ok()).unwrap_or(0).clamp(0, 2) as u8;
        let mut style = Self { alignment, ..Self::default() };
        let default_appearance = get_setting("DA").and_then(|it| Content::decode(it.as_str().ok()?).ok());
        for operation in default_appearance.into_iter().flat_map(|content| content.operations) {
            let numbers: Vec<f32> = operation.operands.iter().flat_map(Object::as_float).collect();
            match (&*operation.operator, &numbers[..]) {
                ("Tf", &[size]) => style.font_size = size.clamp(0.0, MAX_FONT_SIZE),
                ("g" | "rg" | "k", _) => style.color = convert_to_rgb(&numbers).unwrap_or(style.color),
                _ => {}
            }
        }
        style
    }
}
