//! A form's fields. They are found from the widgets on its pages, and widgets with one name share one value.

use indexmap::{IndexMap, IndexSet};
use lopdf::{Document, Object, ObjectId};

use super::FieldState;
use super::layers::Layers;
use super::objects::*;
use super::page::Page;
use super::widget::{Widget, is_widget};
use crate::problem::Problem;
use crate::terms::yes_or_no;

/// The value and the appearance state of a button that is off.
pub const OFF_STATE: &str = "Off";

const MULTILINE_FLAG: i64 = 1 << 12;
const RADIO_FLAG: i64 = 1 << 15;
const PUSH_BUTTON_FLAG: i64 = 1 << 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    Text,
    #[serde(rename = "combobox")]
    Choice,
    CheckBox,
    RadioButton,
    /// A push button or a signature.
    #[serde(rename = "button")]
    Other,
}

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ChoiceOption {
    export_value: String,
    label: String,
}

pub struct Field {
    pub name: String,
    pub kind: FieldKind,
    pub is_multiline: bool,
    /// There is at least one.
    pub widgets: Vec<Widget>,
    pub(super) initial_value: String,
    pub(super) max_length: Option<usize>,
    pub(super) options: Vec<ChoiceOption>,
}

impl FieldKind {
    pub(super) fn read(document: &Document, widget_id: ObjectId) -> Self {
        let flags = get_inherited_integer(document, widget_id, "Ff");
        match get_inherited(document, widget_id, &["FT"]).and_then(|it| it.as_name().ok()) {
            Some(b"Tx") => Self::Text,
            Some(b"Ch") => Self::Choice,
            Some(b"Btn") if flags & PUSH_BUTTON_FLAG != 0 => Self::Other,
            Some(b"Btn") if flags & RADIO_FLAG != 0 => Self::RadioButton,
            Some(b"Btn") => Self::CheckBox,
            _ => Self::Other,
        }
    }

    pub fn is_toggle(self) -> bool {
        matches!(self, Self::CheckBox | Self::RadioButton)
    }

    pub fn is_textual(self) -> bool {
        matches!(self, Self::Text | Self::Choice)
    }
}

pub fn read_field_name(document: &Document, id: ObjectId) -> String {
    let parts = list_ancestors(document, id).filter_map(|(_, node)| decode_text(document, node.get(b"T").ok()?));
    let mut parts: Vec<String> = parts.filter(|part| !part.is_empty()).collect();
    parts.reverse();
    parts.join(".")
}

pub fn read_fields(document: &Document, pages: &[Page]) -> Vec<Field> {
    let (layers, mut widget_groups) = (Layers::read(document), IndexMap::<_, Vec<Widget>>::new());
    for (page_index, page) in pages.iter().enumerate() {
        for id in list_annotations(document, page.id).into_iter().filter(|id| is_widget(document, *id)) {
            if let Some(widget) = Widget::read(document, id, (page_index, page), &layers) {
                let key = (read_field_name(document, id), FieldKind::read(document, id));
                widget_groups.entry(key).or_default().push(widget);
            }
        }
    }
    let fields = widget_groups.into_iter().map(|((name, kind), widgets)| Field::new(document, name, kind, widgets));
    let mut fields: Vec<Field> = fields.collect();
    sort_in_reading_order(&mut fields);
    fields
}

/// Letters and digits in lower case, with the signs that give a number or a dice expression its meaning.
fn build_option_key(text: &str) -> String {
    let has_digit = text.contains(|character: char| character.is_ascii_digit());
    let text = text.to_lowercase().replace(['−', '–'], "-");
    text.chars().filter(|it| it.is_alphanumeric() || *it == '+' || (has_digit && !it.is_whitespace())).collect()
}

impl Field {
    fn new(document: &Document, name: String, kind: FieldKind, widgets: Vec<Widget>) -> Self {
        let first_id = widgets[0].id;
        let options = get_inherited(document, first_id, &["Opt"]).and_then(|it| it.as_array().ok());
        let options = options.into_iter().flatten().filter(|_| kind == FieldKind::Choice).filter_map(|option| {
            let (export_value, label) = match resolve_object(document, option)? {
                Object::Array(pair) => (pair.first()?, pair.last()?),
                text => (text, text),
            };
            let [export_value, label] = [export_value, label].map(|text| decode_text(document, text));
            Some(ChoiceOption { export_value: export_value?, label: label? })
        });
        let read_value = |widget: &Widget| match get_inherited(document, widget.id, &["V"]) {
            value if kind.is_toggle() => {
                let state = get_inherited(document, widget.id, &["AS"]).or(value)?.as_name().ok()?;
                (state == widget.on_state).then(|| widget.export_value.clone())
            }
            Some(Object::Array(items)) => {
                Some(Vec::from_iter(items.iter().filter_map(|item| decode_text(document, item))).join(", "))
            }
            value => Some(decode_text(document, value?)?.replace("\r\n", "\n").replace('\r', "\n")),
        };
        let initial_value = widgets.iter().filter_map(read_value).find(|value| !value.is_empty());
        let max_length = usize::try_from(get_inherited_integer(document, first_id, "MaxLen")).ok();
        Self {
            is_multiline: get_inherited_integer(document, first_id, "Ff") & MULTILINE_FLAG != 0,
            initial_value: initial_value.unwrap_or(if kind.is_toggle() { OFF_STATE.into() } else { String::new() }),
            max_length: max_length.filter(|length| *length > 0),
            options: options.collect(),
            name,
            kind,
            widgets,
        }
    }

    pub fn is_fillable(&self) -> bool {
        self.kind != FieldKind::Other && !self.name.is_empty()
    }

    pub fn list_printed_widgets(&self) -> impl Iterator<Item = &Widget> {
        self.widgets.iter().filter(|widget| widget.is_printed(None))
    }

    pub fn is_printed(&self) -> bool {
        self.list_printed_widgets().next().is_some()
    }

    /// The text that the field shows in `state`, or else initially.
    pub fn get_displayed_text<'a>(&'a self, state: Option<&'a FieldState>) -> &'a str {
        let value = state.map_or(&self.initial_value, |state| &state.value);
        let label = self.options.iter().find(|option| option.export_value == *value).map(|option| &option.label);
        state.and_then(|state| state.formatted_text.as_ref()).or(label).unwrap_or(value)
    }

    /// The value that `cell` means: the export value of a button or an option, or the text itself.
    pub fn parse_cell(&self, cell: &str) -> Result<String, Problem> {
        if !self.kind.is_toggle() {
            let labels = self.options.iter().map(|option| (&option.label, &option.export_value));
            let values = self.options.iter().map(|option| (&option.export_value, &option.export_value));
            return Ok(find_option(&Vec::from_iter(labels.chain(values)), cell).unwrap_or(cell).to_owned());
        }
        let values: IndexSet<&String> = self.widgets.iter().map(|widget| &widget.export_value).collect();
        let option = find_option(&Vec::from_iter(values.iter().map(|value| (*value, *value))), cell);
        // For a single box `0` means no, even if its on-state has that name.
        match (yes_or_no(cell), option, values.len() == 1) {
            (Ok(true), _, true) => Ok(values[0].clone()),
            (Ok(false), _, true) | (Ok(false), None, _) => Ok(OFF_STATE.into()),
            (_, Some(value), _) => Ok(value.into()),
            (Err(problem), None, true) => Err(problem.hint("tick a box with x, yes, true or 1")),
            _ => Err(Problem::unknown("choice", cell, values)),
        }
    }
}

/// `options` pairs a spelling with its value. An inexact spelling must identify one value.
fn find_option<'a>(options: &[(&String, &'a String)], cell: &str) -> Option<&'a str> {
    let key = build_option_key(cell);
    let find_inexact = || {
        let mut matches = options.iter().filter(|(spelling, _)| !key.is_empty() && build_option_key(spelling) == key);
        matches.next().filter(|(_, first_value)| matches.all(|(_, value)| value == first_value))
    };
    options.iter().find(|(spelling, _)| *spelling == cell).or_else(find_inexact).map(|(_, value)| value.as_str())
}

/// By page, then by line, then from the left. Fields whose tops are nearly level share a line.
fn sort_in_reading_order(fields: &mut [Field]) {
    const LINE_TOLERANCE: f32 = 5.0;
    let get_corner = |field: &Field| {
        let placement = field.widgets.iter().find(|widget| widget.is_visible()).map(|widget| widget.placement);
        placement.map_or((usize::MAX, 0.0, 0.0), |it| (it.page_index, it.y, it.x))
    };
    fields.sort_by(|a, b| get_corner(a).0.cmp(&get_corner(b).0).then(get_corner(a).1.total_cmp(&get_corner(b).1)));
    let mut remaining_fields = fields;
    while let Some((page_index, top, _)) = remaining_fields.first().map(get_corner) {
        let is_on_line = |it: &&Field| get_corner(it).0 == page_index && get_corner(it).1 <= top + LINE_TOLERANCE;
        let field_count = remaining_fields.iter().take_while(is_on_line).count();
        let (line, later_fields) = remaining_fields.split_at_mut(field_count.max(1));
        line.sort_by(|a, b| get_corner(a).2.total_cmp(&get_corner(b).2));
        remaining_fields = later_fields;
    }
}
