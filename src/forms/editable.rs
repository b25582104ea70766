//! Writes a copy of a form whose fields stay live.

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary, text_string};

use super::document::save_document;
use super::field::OFF_STATE;
use super::objects::*;
use super::text_layout::{FONT_NAME, TextBox, TextLayout, create_font_resources, find_unsupported_character};
use super::widget::{HIDDEN_FLAG, PRINT_FLAG};
use super::{Field, FieldState, FieldStates, Form, Widget};
use crate::problem::Problem;

impl Field {
    /// Fails if a live field cannot show the whole of `state`.
    pub fn check_editable(&self, state: &FieldState) -> Result<(), Problem> {
        let (text, name) = (self.get_displayed_text(Some(state)), &self.name);
        let widgets = Vec::from_iter(self.widgets.iter().filter(|it| it.is_visible() && self.kind.is_textual()));
        let message = match (find_unsupported_character(text), self.max_length) {
            _ if widgets.is_empty() => return Ok(()),
            (Some(character), _) => format!("a live field cannot show `{character}`"),
            (_, Some(max)) if text.chars().count() > max => format!("`{name}` takes only {max} characters"),
            _ if widgets.iter().any(|it| self.lay_out(it, text).is_none()) => format!("it does not fit `{name}`"),
            _ => return Ok(()),
        };
        Err(Problem::new(message).hint("leave out --editable: printed copies take any text"))
    }

    fn lay_out(&self, widget: &Widget, text: &str) -> Option<TextLayout> {
        let (size, style, comb_cell_count) = (widget.frame.size, widget.text_style, widget.comb_cell_count);
        TextBox { size, style, is_multiline: self.is_multiline, comb_cell_count }.lay_out(text)
    }
}

impl Form {
    pub fn write_editable_copy(&self, states: &FieldStates) -> Result<Vec<u8>, Problem> {
        let mut document = self.document.clone();
        let (resources, mut entered_ids) = (create_font_resources(&mut document), Vec::new());
        for (field_index, field) in self.fields.iter().enumerate() {
            let state = states.get(&field_index);
            for widget in &field.widgets {
                state.into_iter().for_each(|state| write_state(&mut document, field, widget, state));
                entered_ids.extend(state.filter(|state| state.is_entered).map(|_| widget.field_id));
                let is_outdated =
                    state.is_some() || (!widget.has_current_appearance && !field.initial_value.is_empty());
                if field.kind.is_textual() && is_outdated {
                    draw_text(&mut document, field, widget, state, &resources);
                }
            }
        }
        entered_ids.iter().for_each(|id| remove_calculate_action(&mut document, *id));
        let acro_form_id =
            document.catalog().and_then(|it| it.get(b"AcroForm")?.as_reference()).map_err(Problem::new)?;
        let order = get_acro_form(&document).map_or(&[][..], |form| get_array(&document, form, &["CO"]));
        let order = order.iter().filter(|entry| entry.as_reference().is_ok_and(|id| !entered_ids.contains(&id)));
        let order: Vec<Object> = order.cloned().collect();
        set_entry(&mut document, acro_form_id, "CO", order);
        // With this entry a viewer would lay the text out again, without shrinking it to fit.
        remove_entries(&mut document, acro_form_id, &["NeedAppearances"]);
        save_document(document)
    }
}

fn write_state(document: &mut Document, field: &Field, widget: &Widget, state: &FieldState) {
    if field.kind.is_toggle() {
        let get_state_name = |on_widget: Option<&Widget>| {
            let on_widget = on_widget.filter(|widget| widget.export_value == state.value);
            on_widget.map_or(OFF_STATE.into(), |widget| Object::Name(widget.on_state.clone()))
        };
        let on_widget = field.widgets.iter().find(|widget| widget.export_value == state.value);
        set_entry(document, widget.field_id, "V", get_state_name(on_widget));
        set_entry(document, widget.id, "AS", get_state_name(Some(widget)));
    } else if field.kind.is_textual() {
        // Viewers prefer the selected indices and the rich value to `/V`.
        remove_entries(document, widget.id, &["V", "I", "RV"]);
        remove_entries(document, widget.field_id, &["I", "RV"]);
        set_entry(document, widget.field_id, "V", text_string(&state.value));
    }
    match state.is_printed {
        Some(true) => set_entry(document, widget.id, "F", widget.flags & !HIDDEN_FLAG | PRINT_FLAG),
        Some(false) => set_entry(document, widget.id, "F", widget.flags | HIDDEN_FLAG),
        None => {}
    }
}

fn draw_text(document: &mut Document, field: &Field, widget: &Widget, state: Option<&FieldState>, fonts: &Dictionary) {
    // The form's own text, and a script's, may not fit. With no appearance, the viewer draws it.
    let Some(layout) = field.lay_out(widget, field.get_displayed_text(state)) else {
        return remove_entries(document, widget.id, &["AP"]);
    };
    let color @ [red, green, blue] = state.and_then(|state| state.text_color).unwrap_or(widget.text_style.color);
    let appearance_id = document.add_object(widget.frame.create_appearance(layout.draw(color), fonts.clone()));
    set_entry(document, widget.id, "AP", dictionary! { "N" => appearance_id });
    let default_appearance = format!("/{FONT_NAME} {} Tf {red} {green} {blue} rg", layout.font_size);
    set_entry(document, widget.id, "DA", Object::string_literal(default_appearance));
}

/// Otherwise the first edit in a viewer would replace the entered value.
fn remove_calculate_action(document: &mut Document, field_id: ObjectId) {
    let actions = document.get_dictionary(field_id).ok().and_then(|field| get_entry(document, field, &["AA"]));
    if let Some(mut actions) = actions.and_then(|actions| actions.as_dict().ok()).cloned() {
        actions.remove(b"C");
        set_entry(document, field_id, "AA", actions);
    }
}
