//! Rewrites a form into the one shape that later stages expect, and repairs what viewers tolerate:
//! - a page has at most one content stream;
//! - annotations are indirect objects, and `/P` names the page that lists them;
//! - `/AcroForm` is an indirect object, and its `/Fields` reaches every widget;
//! - appearance streams are form XObjects with their own resources;
//! - every check box and radio button has an appearance for on and for off.

use indexmap::IndexSet;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

use super::appearance::Frame;
use super::document::describe_damage;
use super::field::{FieldKind, OFF_STATE};
use super::objects::*;
use super::page::measure_rectangle;
use super::widget::is_widget;
use crate::problem::Problem;

pub fn normalize_document(document: &mut Document) -> Result<(), Problem> {
    let mut acro_form = get_acro_form(document).cloned().unwrap_or_default();
    let default_resources = acro_form.get(b"DR").cloned().unwrap_or_else(|_| Dictionary::new().into());
    let mut root_fields: IndexSet<ObjectId> =
        get_array(document, &acro_form, &["Fields"]).iter().flat_map(Object::as_reference).collect();
    for page_id in Vec::from_iter(document.page_iter()) {
        merge_contents(document, page_id)?;
        for annotation_id in normalize_annotation_list(document, page_id) {
            repair_appearances(document, annotation_id, &default_resources);
            if is_widget(document, annotation_id) {
                root_fields.insert(link_to_ancestors(document, annotation_id));
                add_button_appearances(document, annotation_id);
            }
        }
    }
    acro_form.set("Fields", Vec::from_iter(root_fields.into_iter().map(Object::from)));
    // Adobe's programs would show an XFA form instead of the fields, and any change breaks a usage-rights signature.
    acro_form.remove(b"XFA");
    let acro_form_id = document.add_object(acro_form);
    let catalog = document.catalog_mut().map_err(describe_damage)?;
    catalog.set("AcroForm", acro_form_id);
    catalog.remove(b"Perms");
    catalog.remove(b"NeedsRendering");
    Ok(())
}

fn merge_contents(document: &mut Document, page_id: ObjectId) -> Result<(), Problem> {
    let page = document.get_dictionary(page_id).map_err(describe_damage)?;
    let Some(Object::Array(parts)) = get_entry(document, page, &["Contents"]) else { return Ok(()) };
    let streams = parts.iter().filter_map(|part| resolve_object(document, part)?.as_stream().ok());
    let contents = streams.map(Stream::get_plain_content).collect::<Result<Vec<_>, _>>().map_err(describe_damage)?;
    let mut stream = Stream::new(Dictionary::new(), contents.join(&b'\n'));
    stream.compress().map_err(Problem::new)?;
    let stream_id = document.add_object(stream);
    set_entry(document, page_id, "Contents", stream_id);
    Ok(())
}

fn normalize_annotation_list(document: &mut Document, page_id: ObjectId) -> IndexSet<ObjectId> {
    let entries = document.get_dictionary(page_id).map(|page| get_array(document, page, &["Annots"]).to_vec());
    let ids = entries.into_iter().flatten().filter_map(|entry| match entry {
        Object::Dictionary(annotation) => Some(document.add_object(annotation)),
        other => other.as_reference().ok().filter(|id| document.get_dictionary(*id).is_ok()),
    });
    let ids: IndexSet<ObjectId> = ids.collect();
    ids.iter().for_each(|id| set_entry(document, *id, "P", page_id));
    set_entry(document, page_id, "Annots", Vec::from_iter(ids.iter().copied().map(Object::from)));
    ids
}

/// Adds a widget and each of its ancestors to its parent's `/Kids`, and returns the root of that tree.
fn link_to_ancestors(document: &mut Document, widget_id: ObjectId) -> ObjectId {
    let ids: Vec<ObjectId> = list_ancestors(document, widget_id).map(|(id, _)| id).collect();
    for (child_id, parent_id) in ids.iter().zip(&ids[1..]) {
        let kids = document.get_dictionary(*parent_id).map_or(&[][..], |it| get_array(document, it, &["Kids"]));
        if !kids.contains(&Object::Reference(*child_id)) {
            let kids = [kids, &[Object::Reference(*child_id)]].concat();
            set_entry(document, *parent_id, "Kids", kids);
        }
    }
    ids.last().copied().unwrap_or(widget_id)
}

fn repair_appearances(document: &mut Document, annotation_id: ObjectId, default_resources: &Object) {
    let Ok(annotation) = document.get_dictionary(annotation_id) else { return };
    let [width, height] = measure_rectangle(get_rectangle(document, annotation, "Rect").unwrap_or_default(), 0);
    let appearances = get_entry(document, annotation, &["AP"]).and_then(|it| it.as_dict().ok());
    let entries = appearances.into_iter().flatten().flat_map(|(_, entry)| match resolve_object(document, entry) {
        Some(Object::Dictionary(states)) => states.iter().map(|(_, state)| state).collect(),
        _ => vec![entry],
    });
    for stream_id in Vec::from_iter(entries.flat_map(Object::as_reference)) {
        let Ok(stream) = document.get_object_mut(stream_id).and_then(Object::as_stream_mut) else { continue };
        for (key, value) in create_form_dictionary([0.0, 0.0, width, height], default_resources.clone()) {
            if !stream.dict.has(&key) {
                stream.dict.set(key, value);
            }
        }
    }
}

/// A button with no on-state is drawn from its `/MK` entry, as a viewer draws it.
fn add_button_appearances(document: &mut Document, widget_id: ObjectId) {
    let kind = FieldKind::read(document, widget_id);
    let Some(widget) = document.get_dictionary(widget_id).ok().filter(|_| kind.is_toggle()) else { return };
    let states = get_entry(document, widget, &["AP", "N"]).and_then(|it| it.as_dict().ok());
    let mut states = states.cloned().unwrap_or_default();
    let is_drawn = |state: &Object| resolve_object(document, state).is_some_and(|it| it.as_stream().is_ok());
    let on_state = states.iter().find(|(name, _)| *name != OFF_STATE.as_bytes());
    if on_state.is_some_and(|(_, appearance)| is_drawn(appearance)) {
        return;
    }
    let current_state = get_name(document, widget, &["AS"]).filter(|name| *name != OFF_STATE.as_bytes());
    let on_name = on_state.map(|(name, _)| &name[..]).or(current_state).unwrap_or(b"Yes").to_vec();
    let frame = Frame::read(document, widget_id);
    let on_appearance = frame.create_appearance(frame.draw_check_mark(document, widget_id, kind), Dictionary::new());
    if !states.get(OFF_STATE.as_bytes()).is_ok_and(is_drawn) {
        states.set(OFF_STATE, document.add_object(frame.create_appearance(Vec::new(), Dictionary::new())));
    }
    states.set(on_name, document.add_object(on_appearance));
    set_entry(document, widget_id, "AP", dictionary! { "N" => states });
}
