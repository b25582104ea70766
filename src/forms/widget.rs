//! A widget: one box on a page in which a field appears.

use lopdf::{Document, Object, ObjectId};

use super::appearance::{Frame, read_comb_cell_count, remove_variable_text};
use super::field::{FieldKind, OFF_STATE};
use super::layers::Layers;
use super::objects::*;
use super::page::{Page, Placement};
use super::text_style::TextStyle;

pub const HIDDEN_FLAG: i64 = 1 << 1;
pub const PRINT_FLAG: i64 = 1 << 2;
pub const NO_VIEW_FLAG: i64 = 1 << 5;

pub struct Widget {
    pub(super) id: ObjectId,
    /// The dictionary that holds its field's value.
    pub(super) field_id: ObjectId,
    pub(super) rectangle: Rectangle,
    pub(super) flags: i64,
    pub(super) frame: Frame,
    /// A button's appearance state when it is on, as the bytes of a PDF name.
    pub(super) on_state: Vec<u8>,
    /// True if its appearance stream can stand for its field's initial value.
    pub(super) has_current_appearance: bool,
    /// False if it has no area, or is in a hidden layer.
    is_drawable: bool,
    /// The value that turns a button on.
    pub export_value: String,
    pub placement: Placement,
    pub text_style: TextStyle,
    pub comb_cell_count: Option<u32>,
}

pub fn is_widget(document: &Document, annotation_id: ObjectId) -> bool {
    let Ok(annotation) = document.get_dictionary(annotation_id) else { return false };
    get_name(document, annotation, &["Subtype"])
        .map_or_else(|| get_inherited(document, annotation_id, &["FT"]).is_some(), |subtype| subtype == b"Widget")
}

pub fn read_flags(document: &Document, annotation_id: ObjectId) -> i64 {
    let annotation = document.get_dictionary(annotation_id).ok();
    annotation.and_then(|it| get_entry(document, it, &["F"])?.as_i64().ok()).unwrap_or(0)
}

pub fn has_print_flag(flags: i64) -> bool {
    flags & (PRINT_FLAG | HIDDEN_FLAG) == PRINT_FLAG
}

/// The stream of an annotation's normal appearance in `state`, or else in its current state.
pub fn find_appearance(document: &Document, annotation_id: ObjectId, state: Option<&[u8]>) -> Option<ObjectId> {
    let annotation = document.get_dictionary(annotation_id).ok()?;
    let normal = get_entry(document, annotation, &["AP"])?.as_dict().ok()?.get(b"N").ok()?;
    let reference = match resolve_object(document, normal)? {
        Object::Dictionary(states) => states.get(state.or(get_name(document, annotation, &["AS"]))?).ok()?,
        _ => normal,
    };
    document.dereference(reference).ok().filter(|(_, object)| object.as_stream().is_ok())?.0
}

impl Widget {
    pub(super) fn read(document: &Document, id: ObjectId, page: (usize, &Page), layers: &Layers) -> Option<Self> {
        let dictionary = document.get_dictionary(id).ok()?;
        let (rectangle, frame) = (get_rectangle(document, dictionary, "Rect")?, Frame::read(document, id));
        let field_id = list_ancestors(document, id).find(|(_, node)| node.has(b"T")).map_or(id, |(id, _)| id);
        let states = get_entry(document, dictionary, &["AP", "N"]).and_then(|it| it.as_dict().ok());
        let on_state = states.into_iter().flatten().map(|(name, _)| name).find(|name| *name != OFF_STATE.as_bytes());
        let on_state = on_state.cloned().unwrap_or_default();
        Some(Self {
            flags: read_flags(document, id),
            export_value: read_export_value(document, id, field_id, &on_state),
            has_current_appearance: has_current_appearance(document, id),
            is_drawable: frame.size.iter().all(|side| *side > 1.0) && !layers.hides(document, dictionary),
            placement: page.1.locate_rectangle(page.0, rectangle, frame.rotation),
            text_style: TextStyle::read(document, id),
            comb_cell_count: read_comb_cell_count(document, id),
            id,
            field_id,
            rectangle,
            frame,
            on_state,
        })
    }

    /// `script_setting` overrides the widget's own flags.
    pub fn is_printed(&self, script_setting: Option<bool>) -> bool {
        self.is_drawable && script_setting.unwrap_or(has_print_flag(self.flags))
    }

    /// True if it appears on the screen or on paper.
    pub fn is_visible(&self) -> bool {
        self.is_printed(None) || (self.is_drawable && self.flags & (HIDDEN_FLAG | NO_VIEW_FLAG) == 0)
    }
}

/// With `/Opt`, a button's export value is the entry at its index among the field's widgets (ISO 32000-1, 12.7.4.2.3).
fn read_export_value(document: &Document, id: ObjectId, field_id: ObjectId, on_state: &[u8]) -> String {
    let state_name = decode_text(document, &Object::Name(on_state.to_vec())).unwrap_or_default();
    let read_option = || {
        let options = get_inherited(document, id, &["Opt"])?.as_array().ok()?;
        let kids = get_array(document, document.get_dictionary(field_id).ok()?, &["Kids"]);
        let index = state_name.parse().ok().or_else(|| kids.iter().position(|kid| *kid == Object::Reference(id)));
        decode_text(document, options.get(index.unwrap_or(0))?)
    };
    FieldKind::read(document, id).is_toggle().then(read_option).flatten().unwrap_or(state_name)
}

fn has_current_appearance(document: &Document, id: ObjectId) -> bool {
    let needs_appearances = get_acro_form(document).and_then(|form| get_entry(document, form, &["NeedAppearances"]));
    let shows_text = || {
        let appearance = document.get_object(find_appearance(document, id, None)?).ok()?.as_stream().ok()?;
        Some(remove_variable_text(appearance)?.1)
    };
    needs_appearances != Some(&Object::Boolean(true)) && shows_text() == Some(true)
}
