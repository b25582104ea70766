//! Printed copies of a form: its artwork, stored once, with text set over it in our own type.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde::Serialize;
use serde_json::{Value, json};

use super::matching::Filling;
use crate::forms::{Artwork, Field, FieldKind, FieldState, FieldStates, Form, Placement, Widget};
use crate::jobs::Shop;
use crate::press::{Document, Leaf, MM_PER_POINT, Manuscript, Picture, Press, Size, Theme};
use crate::problem::Result;

/// In points. A field's name is for the screen, and may be smaller than any value.
const MIN_FONT_SIZE: f32 = 7.0;
const MIN_NAME_FONT_SIZE: f32 = 3.5;

/// Text to set in one widget, under the keys that `form.typ.tera` uses.
#[derive(Serialize)]
struct Mark<'a> {
    #[serde(flatten)]
    placement: Placement,
    field: &'a str,
    style: &'static str,
    text: String,
    size: f32,
    #[serde(rename = "least")]
    min_size: f32,
    alignment: u8,
    colour: [f32; 3],
    #[serde(rename = "cells")]
    cell_count: u32,
}

impl<'a> Mark<'a> {
    fn for_value(field: &'a Field, widget: &Widget, state: Option<&FieldState>) -> Option<Self> {
        let (text, style) = (field.get_displayed_text(state), widget.text_style);
        let is_printed = widget.is_printed(state.and_then(|state| state.is_printed));
        (is_printed && !text.trim().is_empty()).then(|| Self {
            placement: widget.placement,
            field: &field.name,
            style: if field.is_multiline { "lines" } else { "line" },
            text: text.into(),
            size: style.font_size,
            min_size: MIN_FONT_SIZE,
            alignment: style.alignment,
            colour: state.and_then(|state| state.text_color).unwrap_or(style.color),
            cell_count: widget.comb_cell_count.filter(|count| text.chars().count() <= *count as usize).unwrap_or(0),
        })
    }
}

/// A field that a row leaves blank keeps what the form has in it.
pub fn typeset_copies(form: &Form, page_indices: &[usize], fillings: &[Filling], shop: &Shop) -> Result<Vec<Leaf>> {
    let artwork = form.build_artwork(&Vec::from_iter(fillings.iter().map(|filling| &filling.states)))?;
    let build_values = |index: usize| {
        let filling = &fillings[index];
        let text_fields = form.fields.iter().enumerate().filter(|(_, field)| field.kind.is_textual());
        let marks = text_fields.flat_map(|(field_index, field)| {
            let widgets = field.widgets.iter().filter(|widget| !artwork.includes_text(widget));
            widgets.filter_map(move |widget| Mark::for_value(field, widget, filling.states.get(&field_index)))
        });
        (filling.place.clone(), build_template_values(form, page_indices, &filling.name, &Vec::from_iter(marks), &[]))
    };
    let titles = fillings
        .iter()
        .zip(1..)
        .map(|(it, number)| if it.name.is_empty() { format!("No. {number}") } else { it.name.clone() });
    typeset_pages(form, &artwork, page_indices, &Vec::from_iter(titles), &build_values, shop)
}

/// A widget that is too small for its field's name gets a number, and the numbers a key.
pub fn typeset_field_names(form: &Form, page_indices: &[usize], shop: &Shop) -> Result<Vec<Leaf>> {
    let (mut marks, mut key) = (Vec::new(), Vec::new());
    for (_, field) in form.list_fillable_fields() {
        for widget in field.list_printed_widgets().filter(|it| page_indices.contains(&it.placement.page_index)) {
            let (placement, is_radio_button) = (widget.placement, field.kind == FieldKind::RadioButton);
            let mut text =
                if is_radio_button { format!("{} = {}", field.name, widget.export_value) } else { field.name.clone() };
            if placement.width.max(placement.height) < 2.6 * text.chars().count() as f32 + 3.0 {
                key.push(std::mem::replace(&mut text, (key.len() + 1).to_string()));
            }
            marks.push(Mark {
                placement,
                field: &field.name,
                style: "name",
                text,
                size: 8.0,
                min_size: MIN_NAME_FONT_SIZE,
                alignment: 1,
                colour: [0.0; 3],
                cell_count: 0,
            });
        }
    }
    let blank_states: FieldStates =
        form.list_fillable_fields().map(|(index, _)| (index, FieldState::default())).collect();
    let (artwork, title) = (form.build_artwork(&[&blank_states])?, "The fields");
    let values = build_template_values(form, page_indices, title, &marks, &key);
    typeset_pages(form, &artwork, page_indices, &[title.into()], &|_| ("the form".into(), values.clone()), shop)
}

fn build_template_values(form: &Form, page_indices: &[usize], name: &str, marks: &[Mark], key: &[String]) -> Value {
    let pages = page_indices.iter().map(|index| {
        let marks: Vec<&Mark> = marks.iter().filter(|mark| mark.placement.page_index == *index).collect();
        json!({ "number": index + 1, "size": form.pages[*index], "marks": marks })
    });
    json!({ "name": name, "pages": Vec::from_iter(pages), "key": key })
}

/// `build_values` gives a copy's location in messages, and its template values.
fn typeset_pages(
    form: &Form,
    artwork: &Artwork,
    page_indices: &[usize],
    titles: &[String],
    build_values: &(dyn Fn(usize) -> (String, Value) + Sync),
    shop: &Shop,
) -> Result<Vec<Leaf>> {
    artwork.warnings.iter().cloned().for_each(shop.report_warning);
    let [width, height] =
        [form.pages[0].width, form.pages[0].height].map(|points| (f64::from(points) * MM_PER_POINT).max(100.0));
    let document = Document::whole("form", "", Size { width, height }, 15.0, Theme::Colour);
    let picture = Picture::of_pdf(artwork.bytes.clone());
    let press = Press::new(shop.assets, Theme::Colour, &[&picture], shop.report_warning)?;
    let build_manuscript = |index| {
        let (place, values) = build_values(index);
        Manuscript { place, stamp: String::new(), imprint: String::new(), values }
    };
    let mut galleys =
        press.typeset(&document, 0..titles.len(), &build_manuscript, &|done| (shop.progress)(done, titles.len()))?;
    let mut overlay_pages = BTreeMap::new();
    for (galley, overlays) in galleys.iter_mut().zip(&artwork.overlays) {
        for (frame, page_index) in galley.pages.iter_mut().zip(page_indices) {
            for overlay in overlays.iter().filter(|overlay| overlay.placement.page_index == *page_index) {
                let Placement { x, y, width, height, .. } = overlay.placement;
                let page = match overlay_pages.entry(overlay.artwork_page_index) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => {
                        entry.insert(press.load_pdf_page(overlay.artwork_page_index, width, height)?)
                    }
                };
                page.place_on(frame, x, y);
            }
        }
    }
    Ok(galleys.into_iter().zip(titles).flat_map(|(galley, title)| galley.bookmarked(title)).collect())
}
