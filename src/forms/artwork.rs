//! Flattens a form into the pages that printed copies share. An annotation that looks the same on every copy is drawn
//! on its page. One that differs, such as a check box, gets an extra page for each look, to be placed copy by copy.

use indexmap::{IndexMap, IndexSet};
use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::appearance::{Frame, remove_variable_text};
use super::document::save_document;
use super::field::OFF_STATE;
use super::layers::Layers;
use super::objects::*;
use super::text_layout::{TextBox, create_font_resources};
use super::text_style::TextStyle;
use super::widget::{find_appearance, has_print_flag, read_flags};
use super::{Field, FieldState, FieldStates, Form, Page, Placement, Widget};
use crate::problem::Problem;

/// The latest version that Typst embeds. PDF 2.0 adds nothing to page content that it cannot copy.
const PDF_VERSION: &str = "1.7";

pub struct Artwork {
    /// A PDF of the form's pages, followed by the overlays.
    pub bytes: Vec<u8>,
    /// For each copy, the overlays to place on it.
    pub overlays: Vec<Vec<Overlay>>,
    pub warnings: Vec<Problem>,
    /// The widgets whose text is part of the artwork.
    complete_widget_ids: IndexSet<ObjectId>,
}

#[derive(Clone, Copy)]
pub struct Overlay {
    pub artwork_page_index: usize,
    pub placement: Placement,
}

/// An appearance stream, and the rectangle that it is fitted to.
type Stamp = (ObjectId, Rectangle);

impl Artwork {
    pub fn includes_text(&self, widget: &Widget) -> bool {
        self.complete_widget_ids.contains(&widget.id)
    }
}

impl Form {
    pub fn build_artwork(&self, copies: &[&FieldStates]) -> Result<Artwork, Problem> {
        let (mut document, layers) = (self.document.clone(), Layers::read(&self.document));
        let (mut overlays, mut warnings) = (vec![Vec::new(); copies.len()], Vec::new());
        let (mut complete_widget_ids, mut overlay_page_ids) = (IndexSet::new(), Vec::new());
        // Each widget's appearance on its page, if it has one that all copies share.
        let mut widget_appearances: IndexMap<ObjectId, Option<ObjectId>> = IndexMap::new();
        for (field_index, field) in self.fields.iter().enumerate() {
            let states: Vec<Option<&FieldState>> = copies.iter().map(|states| states.get(&field_index)).collect();
            for widget in &field.widgets {
                let is_complete = widget.has_current_appearance && states.iter().all(Option::is_none);
                complete_widget_ids.extend(is_complete.then_some(widget.id));
                let appearance_ids = list_appearances(&mut document, field, widget, &states, is_complete);
                let distinct_ids: IndexSet<Option<ObjectId>> = appearance_ids.iter().copied().collect();
                widget_appearances
                    .insert(widget.id, distinct_ids.first().filter(|_| distinct_ids.len() == 1).and_then(|id| *id));
                for id in distinct_ids.iter().flatten().filter(|_| distinct_ids.len() > 1) {
                    let artwork_page_index = self.pages.len() + overlay_page_ids.len();
                    let page = Page { crop_box: widget.rectangle, ..self.pages[widget.placement.page_index] };
                    overlay_page_ids.push(add_page(&mut document, &page, &[(*id, widget.rectangle)], None));
                    for (copy, _) in overlays.iter_mut().zip(&appearance_ids).filter(|(_, it)| **it == Some(*id)) {
                        copy.push(Overlay { artwork_page_index, placement: widget.placement });
                    }
                }
            }
        }
        let mut page_ids = Vec::new();
        for (page_index, page) in self.pages.iter().enumerate() {
            let mut stamps = Vec::from_iter(wrap_page_content(&mut document, page).map(|id| (id, page.crop_box)));
            for id in list_annotations(&self.document, page.id) {
                let Ok(annotation) = self.document.get_dictionary(id) else { continue };
                let is_printed = has_print_flag(read_flags(&document, id)) && !layers.hides(&document, annotation);
                let appearance_id = match widget_appearances.get(&id) {
                    Some(appearance_id) => *appearance_id,
                    None if !is_printed => None,
                    None => prepare_annotation(&mut document, id).unwrap_or_else(|problem| {
                        warnings.push(problem.at(format!("page {}", page_index + 1)));
                        None
                    }),
                };
                stamps.extend(appearance_id.zip(get_rectangle(&self.document, annotation, "Rect")));
            }
            page_ids.push(add_page(&mut document, page, &stamps, get_inherited(&self.document, page.id, &["Group"])));
        }
        layers.remove_hidden_content(&mut document)?;
        replace_catalog(&mut document, &[page_ids, overlay_page_ids].concat());
        Ok(Artwork { bytes: save_document(document)?, overlays, warnings, complete_widget_ids })
    }
}

/// The appearance of `widget` in each of `states`, without any text that is to be typeset over it.
fn list_appearances(
    document: &mut Document,
    field: &Field,
    widget: &Widget,
    states: &[Option<&FieldState>],
    is_complete: bool,
) -> Vec<Option<ObjectId>> {
    let is_printed = |state: &Option<&FieldState>| widget.is_printed(state.and_then(|state| state.is_printed));
    if field.kind.is_toggle() {
        let [on_id, off_id] =
            [&widget.on_state, OFF_STATE.as_bytes()].map(|it| find_appearance(document, widget.id, Some(it)));
        let is_on =
            |state: &Option<&FieldState>| *state.map_or(&field.initial_value, |it| &it.value) == widget.export_value;
        return states
            .iter()
            .map(|state| if is_on(state) { on_id } else { off_id }.filter(|_| is_printed(state)))
            .collect();
    }
    let own_id = find_appearance(document, widget.id, None);
    let appearance_id = own_id.filter(|_| is_complete || !field.kind.is_textual()).unwrap_or_else(|| {
        let own_stream = own_id.and_then(|id| remove_variable_text(document.get_object(id).ok()?.as_stream().ok()?));
        let create_frame = || widget.frame.create_appearance(Vec::new(), Dictionary::new());
        document.add_object(own_stream.map_or_else(create_frame, |(stream, _)| stream))
    });
    // An overlay would cover the typeset text, so a text field's frame is on every copy or on none.
    let has_frame = states.iter().all(is_printed) || (widget.is_printed(None) && states.iter().any(is_printed));
    let is_drawn = |state| if field.kind.is_textual() { has_frame } else { is_printed(state) };
    states.iter().map(|state| is_drawn(state).then_some(appearance_id)).collect()
}

/// The appearance of a printable annotation that is not a widget.
fn prepare_annotation(document: &mut Document, id: ObjectId) -> Result<Option<ObjectId>, Problem> {
    let annotation = document.get_dictionary(id).map_err(Problem::new)?;
    let subtype = get_entry(document, annotation, &["Subtype"]).and_then(|it| decode_text(document, it));
    match (find_appearance(document, id, None), subtype.as_deref().unwrap_or("")) {
        (Some(appearance_id), _) => Ok(Some(appearance_id)),
        (None, "Link" | "Popup" | "Widget") => Ok(None),
        (None, subtype) => {
            let text = get_entry(document, annotation, &["Contents"]).and_then(|it| decode_text(document, it));
            let (frame, style) = (Frame::read(document, id), TextStyle::read(document, id));
            let text_box = TextBox { size: frame.size, style, is_multiline: true, comb_cell_count: None };
            let layout =
                text.filter(|_| subtype == "FreeText").and_then(|it| text_box.lay_out(&it.replace('\r', "\n")));
            let layout = layout.ok_or_else(|| {
                Problem::new(format!("a {subtype} annotation has no appearance stream, and is not printed"))
                    .hint("save the form again from a PDF viewer")
            })?;
            let resources = create_font_resources(document);
            Ok(Some(document.add_object(frame.create_appearance(layout.draw(style.color), resources))))
        }
    }
}

/// As a form XObject, a page's content cannot leave its graphics state to the annotations.
fn wrap_page_content(document: &mut Document, page: &Page) -> Option<ObjectId> {
    let contents = get_entry(document, document.get_dictionary(page.id).ok()?, &["Contents"])?;
    let mut stream: Stream = contents.as_stream().ok()?.clone();
    let resources = get_inherited(document, page.id, &["Resources"]).cloned().unwrap_or(Dictionary::new().into());
    create_form_dictionary(page.crop_box, resources).into_iter().for_each(|(key, value)| stream.dict.set(key, value));
    Some(document.add_object(stream))
}

/// The matrix that fits an appearance's transformed bounding box to `rectangle` (ISO 32000-1, 12.5.5).
fn compute_stamp_matrix(document: &Document, (appearance_id, rectangle): Stamp) -> Option<[f32; 6]> {
    let dictionary = &document.get_object(appearance_id).ok()?.as_stream().ok()?.dict;
    let [left, bottom, right, top] = get_rectangle(document, dictionary, "BBox")?;
    let matrix = get_numbers(document, dictionary, &["Matrix"]).try_into().unwrap_or([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
    let fit_axis = |axis: usize| {
        let corners = [[left, bottom], [left, top], [right, bottom], [right, top]];
        let coordinates = corners.map(|[x, y]| matrix[axis] * x + matrix[axis + 2] * y + matrix[axis + 4]);
        let (min, max) = (coordinates.into_iter().reduce(f32::min)?, coordinates.into_iter().reduce(f32::max)?);
        let scale = Some((rectangle[axis + 2] - rectangle[axis]) / (max - min)).filter(|scale| scale.is_normal())?;
        Some((scale, rectangle[axis] - min * scale))
    };
    let ((x_scale, x_offset), (y_scale, y_offset)) = (fit_axis(0)?, fit_axis(1)?);
    Some([x_scale, 0.0, 0.0, y_scale, x_offset, y_offset])
}

fn add_page(document: &mut Document, page: &Page, stamps: &[Stamp], group: Option<&Object>) -> ObjectId {
    let (mut operations, mut x_objects) = (Vec::new(), Dictionary::new());
    for stamp in stamps {
        let is_empty = document.get_object(stamp.0).and_then(Object::as_stream).is_ok_and(|it| it.content.is_empty());
        let Some(matrix) = compute_stamp_matrix(document, *stamp).filter(|_| !is_empty) else { continue };
        let name = format!("X{}", x_objects.len());
        let [save, restore] = ["q", "Q"].map(|operator| create_operation(operator, &[]));
        operations.extend([
            save,
            create_operation("cm", &matrix),
            Operation::new("Do", vec![name.as_str().into()]),
            restore,
        ]);
        x_objects.set(name, stamp.0);
    }
    let mut dictionary = dictionary! {
        "Type" => "Page", "MediaBox" => create_array(&page.crop_box), "Rotate" => page.rotation,
        "Contents" => document.add_object(create_stream(Dictionary::new(), operations)),
        "Resources" => dictionary! { "XObject" => x_objects },
    };
    group.into_iter().for_each(|group| dictionary.set("Group", group.clone()));
    document.add_object(dictionary)
}

/// Leaves a document that consists of `page_ids` alone.
fn replace_catalog(document: &mut Document, page_ids: &[ObjectId]) {
    let kids: Vec<Object> = page_ids.iter().copied().map(Object::from).collect();
    let tree_id = document.add_object(dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids });
    page_ids.iter().for_each(|id| set_entry(document, *id, "Parent", tree_id));
    let catalog_id = document.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree_id });
    document.trailer = dictionary! { "Root" => catalog_id };
    document.version = PDF_VERSION.into();
}
