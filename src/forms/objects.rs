//! Typed access to PDF objects. Every function follows indirect references.

use lopdf::content::{Content, Operation};
use lopdf::{Dictionary, Document, Object, ObjectId, Stream, dictionary};

/// Left, bottom, right and top.
pub type Rectangle = [f32; 4];

/// Bounds the walk up a tree whose `/Parent` entries form a cycle.
const MAX_TREE_DEPTH: usize = 32;

pub fn resolve_object<'a>(document: &'a Document, object: &'a Object) -> Option<&'a Object> {
    document.dereference(object).ok().map(|(_, object)| object).filter(|object| !object.is_null())
}

/// The object at a path of keys through nested dictionaries.
pub fn get_entry<'a>(document: &'a Document, dictionary: &'a Dictionary, path: &[&str]) -> Option<&'a Object> {
    let (key, remaining_path) = path.split_first()?;
    let entry = resolve_object(document, dictionary.get(key.as_bytes()).ok()?)?;
    if remaining_path.is_empty() { Some(entry) } else { get_entry(document, entry.as_dict().ok()?, remaining_path) }
}

pub fn get_name<'a>(document: &'a Document, dictionary: &'a Dictionary, path: &[&str]) -> Option<&'a [u8]> {
    get_entry(document, dictionary, path)?.as_name().ok()
}

/// Empty if there is no array at `path`.
pub fn get_array<'a>(document: &'a Document, dictionary: &'a Dictionary, path: &[&str]) -> &'a [Object] {
    get_entry(document, dictionary, path).and_then(|entry| entry.as_array().ok()).map_or(&[], Vec::as_slice)
}

pub fn get_numbers(document: &Document, dictionary: &Dictionary, path: &[&str]) -> Vec<f32> {
    get_array(document, dictionary, path)
        .iter()
        .filter_map(|it| resolve_object(document, it)?.as_float().ok())
        .collect()
}

pub fn get_rectangle(document: &Document, dictionary: &Dictionary, key: &str) -> Option<Rectangle> {
    let [x1, y1, x2, y2] = get_numbers(document, dictionary, &[key]).try_into().ok()?;
    Some([x1.min(x2), y1.min(y2), x1.max(x2), y1.max(y2)])
}

/// An angle rounded to 0, 90, 180 or 270 degrees.
pub fn read_rotation(angle: Option<&Object>) -> i64 {
    ((angle.and_then(|it| it.as_float().ok()).unwrap_or(0.0) / 90.0).round() as i64).rem_euclid(4) * 90
}

/// `id`, and then its ancestors in a page tree or a field tree.
pub fn list_ancestors(document: &Document, id: ObjectId) -> impl Iterator<Item = (ObjectId, &Dictionary)> {
    let get_node = |id| Some((id, document.get_dictionary(id).ok()?));
    std::iter::successors(get_node(id), move |(_, node)| get_node(node.get(b"Parent").ok()?.as_reference().ok()?))
        .take(MAX_TREE_DEPTH)
}

pub fn get_inherited<'a>(document: &'a Document, id: ObjectId, path: &[&str]) -> Option<&'a Object> {
    list_ancestors(document, id).find_map(|(_, node)| get_entry(document, node, path))
}

pub fn get_inherited_integer(document: &Document, id: ObjectId, key: &str) -> i64 {
    get_inherited(document, id, &[key]).and_then(|it| it.as_i64().ok()).unwrap_or(0)
}

pub fn get_acro_form(document: &Document) -> Option<&Dictionary> {
    get_entry(document, document.catalog().ok()?, &["AcroForm"])?.as_dict().ok()
}

pub fn list_annotations(document: &Document, page_id: ObjectId) -> Vec<ObjectId> {
    let annotations = document.get_dictionary(page_id).map_or(&[][..], |page| get_array(document, page, &["Annots"]));
    annotations.iter().flat_map(Object::as_reference).collect()
}

pub fn set_entry(document: &mut Document, id: ObjectId, key: &str, value: impl Into<Object>) {
    if let Ok(dictionary) = document.get_dictionary_mut(id) {
        dictionary.set(key, value);
    }
}

pub fn remove_entries(document: &mut Document, id: ObjectId, keys: &[&str]) {
    if let Ok(dictionary) = document.get_dictionary_mut(id) {
        keys.iter().for_each(|key| drop(dictionary.remove(key.as_bytes())));
    }
}

/// Decodes a text string, a text stream or a name. A name is UTF-8 if it can be, and otherwise PDFDocEncoding.
pub fn decode_text(document: &Document, object: &Object) -> Option<String> {
    let decode_bytes = |bytes: Vec<u8>| lopdf::decode_text_string(&Object::string_literal(bytes)).ok();
    match resolve_object(document, object)? {
        Object::Name(bytes) => String::from_utf8(bytes.clone()).ok().or_else(|| decode_bytes(bytes.clone())),
        Object::Stream(stream) => decode_bytes(stream.get_plain_content().ok()?),
        other => lopdf::decode_text_string(other).ok(),
    }
}

pub fn create_array(numbers: &[f32]) -> Object {
    Object::Array(numbers.iter().map(|number| (*number).into()).collect())
}

pub fn create_operation(operator: &str, operands: &[f32]) -> Operation {
    Operation::new(operator, operands.iter().map(|number| (*number).into()).collect())
}

pub fn create_stream(dictionary: Dictionary, operations: Vec<Operation>) -> Stream {
    Stream::new(dictionary, Content { operations }.encode().unwrap_or_default())
}

pub fn create_form_dictionary(bounds: Rectangle, resources: impl Into<Object>) -> Dictionary {
    dictionary! { "Type" => "XObject", "Subtype" => "Form", "BBox" => create_array(&bounds), "Resources" => resources }
}

/// `None` unless the whole of `stream` parses.
pub fn decode_operations(stream: &Stream) -> Option<Vec<Operation>> {
    Some(Content::decode_strict(&stream.get_plain_content().ok()?).ok()?.operations)
}

pub fn is_text_showing(operation: &Operation) -> bool {
    ["Tj", "TJ", "'", "\""].contains(&&*operation.operator)
}
