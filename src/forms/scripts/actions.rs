//! Collects a form's JavaScript, in the order in which it runs.

use indexmap::{IndexMap, IndexSet};
use lopdf::{Document, Object};
use serde_json::json;

use crate::forms::field::read_field_name;
use crate::forms::objects::*;
use crate::forms::{Field, Form};

/// Bounds the walk through a name tree or a chain of actions that has a cycle.
const MAX_NODE_COUNT: usize = 10_000;

#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ScriptKind {
    Document,
    Calculate,
    Format,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Script {
    pub kind: ScriptKind,
    /// Of its field, or its key among the document-level scripts.
    pub name: String,
    pub field_index: Option<usize>,
    pub source: String,
}

pub struct Program {
    /// Document-level scripts, then calculate actions in `/CO` order, then format actions.
    pub scripts: Vec<Script>,
    /// The `FormData` of `acrobat.js`.
    pub form_json: String,
}

impl Program {
    pub fn read(form: &Form) -> Self {
        let document = &form.document;
        let order = get_acro_form(document).map_or(&[][..], |acro_form| get_array(document, acro_form, &["CO"]));
        let order = order.iter().flat_map(Object::as_reference).map(|id| read_field_name(document, id));
        let ordered_names: IndexSet<String> = order.collect();
        let list_field_scripts = |kind, key| {
            let scripts = form.list_fillable_fields().filter_map(|(index, field)| {
                let action = field.widgets.iter().find_map(|it| get_inherited(document, it.id, &["AA", key]))?;
                let source = read_source(document, action)?;
                Some(Script { kind, name: field.name.clone(), field_index: Some(index), source })
            });
            Vec::from_iter(scripts)
        };
        let mut calculations = list_field_scripts(ScriptKind::Calculate, "C");
        // A field that `/CO` omits is calculated last, so that its stored value does not print.
        calculations.sort_by_key(|script| ordered_names.get_index_of(&script.name).unwrap_or(usize::MAX));
        let groups = [list_document_scripts(document), calculations, list_field_scripts(ScriptKind::Format, "F")];
        let scripts: Vec<Script> = groups.into_iter().flatten().collect();
        let fields = Vec::from_iter(form.fields.iter().map(describe_field));
        let form_json = json!({ "fields": fields, "scripts": scripts, "pageCount": form.pages.len() }).to_string();
        Self { scripts, form_json }
    }
}

fn describe_field(field: &Field) -> serde_json::Value {
    let widgets = field.widgets.iter().filter(|_| field.kind.is_toggle());
    json!({
        "name": field.name,
        "type": field.kind,
        "initialValue": field.initial_value,
        "isPrinted": field.is_printed(),
        "options": field.options,
        "exportValues": Vec::from_iter(widgets.map(|widget| &widget.export_value)),
    })
}

/// The JavaScript of `action`, and of the actions that follow it.
fn read_source(document: &Document, action: &Object) -> Option<String> {
    let (mut pending, mut sources) = (vec![action], Vec::new());
    for _ in 0..MAX_NODE_COUNT {
        let Some(next) = pending.pop() else { break };
        match resolve_object(document, next) {
            Some(Object::Array(actions)) => pending.extend(actions.iter().rev()),
            Some(Object::Dictionary(action)) => {
                sources.extend(action.get(b"JS").ok().and_then(|source| decode_text(document, source)));
                pending.extend(action.get(b"Next"));
            }
            _ => {}
        }
    }
    Some(sources.join("\n;").replace('\0', "")).filter(|source| !source.trim().is_empty())
}

fn list_document_scripts(document: &Document) -> Vec<Script> {
    let root = document.catalog().ok().and_then(|catalog| get_entry(document, catalog, &["Names", "JavaScript"]));
    let (mut pending, mut sources) = (Vec::from_iter(root), IndexMap::new());
    for _ in 0..MAX_NODE_COUNT {
        let Some(next) = pending.pop() else { break };
        let Some(Object::Dictionary(node)) = resolve_object(document, next) else { continue };
        pending.extend(get_array(document, node, &["Kids"]).iter().rev());
        for [name, action] in get_array(document, node, &["Names"]).as_chunks().0 {
            sources.extend(decode_text(document, name).zip(read_source(document, action)));
        }
    }
    sources
        .into_iter()
        .map(|(name, source)| Script { kind: ScriptKind::Document, name, field_index: None, source })
        .collect()
}
