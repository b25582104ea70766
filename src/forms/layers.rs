//! Optional content (ISO 32000-1, 8.11). Typst embeds a page without the document's layer settings, so whatever a
//! viewer would not print is removed first.

use std::collections::BTreeSet;

use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::objects::*;
use crate::problem::Problem;

const MAX_EXPRESSION_DEPTH: usize = 8;

/// The optional content groups that are off when the document is printed.
pub struct Layers {
    hidden_ids: BTreeSet<ObjectId>,
}

impl Layers {
    pub fn read(document: &Document) -> Self {
        let empty_dictionary = Dictionary::new();
        let catalog = document.catalog().unwrap_or(&empty_dictionary);
        let list_ids = |dictionary, path: &[&str]| -> BTreeSet<ObjectId> {
            get_array(document, dictionary, path).iter().flat_map(Object::as_reference).collect()
        };
        let [on_ids, off_ids] = ["ON", "OFF"].map(|key| list_ids(catalog, &["OCProperties", "D", key]));
        let is_off_by_default = get_name(document, catalog, &["OCProperties", "D", "BaseState"]) == Some(b"OFF");
        let usages = get_array(document, catalog, &["OCProperties", "D", "AS"]).iter();
        let usages = usages.filter_map(|usage| resolve_object(document, usage)?.as_dict().ok());
        let print_usages = usages.filter(|usage| get_name(document, usage, &["Event"]) == Some(b"Print"));
        let automatic_ids: BTreeSet<ObjectId> = print_usages.flat_map(|usage| list_ids(usage, &["OCGs"])).collect();

        let mut hidden_ids = list_ids(catalog, &["OCProperties", "OCGs"]);
        hidden_ids.retain(|id| {
            let group = document.get_dictionary(*id).ok().filter(|_| automatic_ids.contains(id));
            match group.and_then(|group| get_name(document, group, &["Usage", "Print", "PrintState"])) {
                Some(state) => state == b"OFF",
                None => off_ids.contains(id) || (is_off_by_default && !on_ids.contains(id)),
            }
        });
        Self { hidden_ids }
    }

    /// True if the `/OC` entry of an annotation or an XObject hides it.
    pub fn hides(&self, document: &Document, dictionary: &Dictionary) -> bool {
        dictionary.get(b"OC").is_ok_and(|condition| !self.evaluate_condition(document, condition, 0))
    }

    /// `condition` is a group, a membership dictionary or a visibility expression.
    fn evaluate_condition(&self, document: &Document, condition: &Object, depth: usize) -> bool {
        let evaluate = |operand: &Object| self.evaluate_condition(document, operand, depth + 1);
        match resolve_object(document, condition).filter(|_| depth < MAX_EXPRESSION_DEPTH) {
            Some(Object::Array(expression)) => match expression.split_first() {
                Some((Object::Name(operator), operands)) if operator == b"And" => operands.iter().all(evaluate),
                Some((Object::Name(operator), operands)) if operator == b"Or" => operands.iter().any(evaluate),
                Some((_, operands)) => !operands.iter().any(evaluate),
                None => true,
            },
            Some(Object::Dictionary(membership)) if membership.has_type(b"OCMD") => {
                let states: Vec<bool> = match get_entry(document, membership, &["OCGs"]) {
                    Some(Object::Array(groups)) => groups.iter().map(evaluate).collect(),
                    _ => membership.get(b"OCGs").into_iter().map(evaluate).collect(),
                };
                membership.get(b"VE").map(evaluate).unwrap_or_else(|_| match get_name(document, membership, &["P"]) {
                    _ if states.is_empty() => true,
                    Some(b"AllOn") => !states.contains(&false),
                    Some(b"AnyOff") => states.contains(&false),
                    Some(b"AllOff") => !states.contains(&true),
                    _ => states.contains(&true),
                })
            }
            _ => !condition.as_reference().is_ok_and(|id| self.hidden_ids.contains(&id)),
        }
    }

    /// Empties every hidden XObject, and removes the hidden sections of every form XObject.
    pub fn remove_hidden_content(&self, document: &mut Document) -> Result<(), Problem> {
        let mut replacements = Vec::new();
        for (id, stream) in document.objects.iter().filter_map(|(id, object)| Some((*id, object.as_stream().ok()?))) {
            let properties = get_entry(document, &stream.dict, &["Resources", "Properties"]);
            let properties = properties.and_then(|it| it.as_dict().ok()).into_iter().flatten();
            let hidden_properties = properties.filter(|(_, it)| !self.evaluate_condition(document, it, 0));
            let hidden_names: Vec<Object> = hidden_properties.map(|(name, _)| Object::Name(name.clone())).collect();
            if self.hides(document, &stream.dict) {
                let dictionary = create_form_dictionary([0.0, 0.0, 1.0, 1.0], Dictionary::new());
                replacements.push((id, create_stream(dictionary, Vec::new())));
            } else if !hidden_names.is_empty() {
                let operations = decode_operations(stream)
                    .ok_or_else(|| Problem::new("a content stream with a hidden layer cannot be parsed"))?;
                let mut replacement = stream.clone();
                let visible_operations = remove_hidden_sections(operations, &hidden_names);
                replacement.set_plain_content(create_stream(Dictionary::new(), visible_operations).content);
                replacement.compress().map_err(Problem::new)?;
                replacements.push((id, replacement));
            }
        }
        replacements.into_iter().for_each(|(id, stream)| document.set_object(id, stream));
        Ok(())
    }
}

/// Hidden content paints nothing, but its changes to the graphics state still apply.
fn remove_hidden_sections(operations: Vec<Operation>, hidden_names: &[Object]) -> Vec<Operation> {
    let mut hidden_depth = 0;
    let convert_operation = |operation: Operation| {
        match (&*operation.operator, &operation.operands[..]) {
            ("BDC" | "BMC", _) if hidden_depth > 0 => hidden_depth += 1,
            ("BDC", [tag, name]) if *tag == Object::from("OC") && hidden_names.contains(name) => hidden_depth = 1,
            _ if hidden_depth == 0 => return Some(operation),
            ("EMC", _) => hidden_depth -= 1,
            ("S" | "s" | "f" | "F" | "f*" | "B" | "B*" | "b" | "b*", _) => return Some(create_operation("n", &[])),
            ("'" | "\"", _) => return Some(create_operation("T*", &[])),
            ("Tj" | "TJ" | "Do" | "sh" | "BI", _) => {}
            _ => return Some(operation),
        }
        None
    };
    operations.into_iter().filter_map(convert_operation).collect()
}
