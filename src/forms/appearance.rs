//! Builds appearance streams from a widget's `/MK` and `/BS` entries (ISO 32000-1, 12.5.4 and 12.5.6.19).

use std::f32::consts::{FRAC_1_SQRT_2, PI};

use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object, ObjectId, Stream};

use super::field::FieldKind;
use super::objects::*;
use super::page::measure_rectangle;
use super::text_style::{TextStyle, convert_to_rgb};

/// The distance of a Bézier control point from its end point, for a quarter of a unit circle.
const CIRCLE_CONTROL_DISTANCE: f32 = 0.5523;

/// An annotation's background and border, in the coordinates of its text.
#[derive(Clone)]
pub struct Frame {
    pub size: [f32; 2],
    /// Anticlockwise from the page, in degrees.
    pub rotation: i64,
    operations: Vec<Operation>,
}

fn draw_polyline(points: &[[f32; 2]]) -> Vec<Operation> {
    points.iter().enumerate().map(|(index, it)| create_operation(if index == 0 { "m" } else { "l" }, it)).collect()
}

fn draw_circle([x, y]: [f32; 2], radius: f32) -> Vec<Operation> {
    let offset = radius * CIRCLE_CONTROL_DISTANCE;
    let arcs = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].map(|(cos, sin)| {
        let points = [[radius, offset], [offset, radius], [0.0, radius]];
        create_operation("c", points.map(|[u, v]| [x + u * cos - v * sin, y + u * sin + v * cos]).as_flattened())
    });
    [vec![create_operation("m", &[x + radius, y])], arcs.to_vec()].concat()
}

fn set_color(components: &[f32], is_stroke: bool) -> Option<Operation> {
    let operator = ["", "g", "", "rg", "k"].get(components.len()).filter(|operator| !operator.is_empty())?;
    Some(create_operation(&if is_stroke { operator.to_uppercase() } else { operator.to_string() }, components))
}

fn paint_path(settings: Vec<Operation>, path: Vec<Operation>, operator: &str) -> Vec<Operation> {
    let [save, paint, restore] = ["q", operator, "Q"].map(|operator| vec![create_operation(operator, &[])]);
    [save, settings, path, paint, restore].concat()
}

impl Frame {
    pub fn read(document: &Document, annotation_id: ObjectId) -> Self {
        let empty_dictionary = Dictionary::new();
        let widget = document.get_dictionary(annotation_id).unwrap_or(&empty_dictionary);
        let rotation = read_rotation(get_entry(document, widget, &["MK", "R"]));
        let size @ [width, height] =
            measure_rectangle(get_rectangle(document, widget, "Rect").unwrap_or_default(), rotation);
        let border_width = get_entry(document, widget, &["BS", "W"]).and_then(|it| it.as_float().ok());
        let line = border_width.or(get_numbers(document, widget, &["Border"]).get(2).copied()).unwrap_or(1.0);
        let style = get_name(document, widget, &["BS", "S"]).unwrap_or(b"S");
        let is_round = FieldKind::read(document, annotation_id) == FieldKind::RadioButton
            && read_mark_character(document, widget).is_none_or(|character| character == 'l');
        let draw_outline = |inset: f32| match is_round {
            true => draw_circle([width / 2.0, height / 2.0], width.min(height) / 2.0 - inset),
            false => vec![create_operation("re", &[inset, inset, width - 2.0 * inset, height - 2.0 * inset])],
        };

        let background = get_numbers(document, widget, &["MK", "BG"]);
        let mut operations =
            set_color(&background, false).map_or(Vec::new(), |color| paint_path(vec![color], draw_outline(0.0), "f"));
        let border_color = set_color(&get_numbers(document, widget, &["MK", "BC"]), true);
        let Some(border_color) = border_color.filter(|_| line > 0.0) else {
            return Self { size, rotation, operations };
        };
        let mut settings = vec![border_color, create_operation("w", &[line])];
        if style == b"D" {
            let dashes = Some(get_numbers(document, widget, &["BS", "D"])).filter(|it| !it.is_empty());
            settings.push(Operation::new("d", vec![create_array(&dashes.unwrap_or(vec![3.0])), 0.into()]));
        }
        let mut path = match style {
            b"U" => draw_polyline(&[[0.0, line / 2.0], [width, line / 2.0]]),
            _ => draw_outline(line / 2.0),
        };
        let cell_count = read_comb_cell_count(document, annotation_id).filter(|_| style != b"U").unwrap_or(1);
        let dividers = (1..cell_count).map(|index| width * index as f32 / cell_count as f32);
        path.extend(dividers.flat_map(|x| draw_polyline(&[[x, 0.0], [x, height]])));
        operations.extend(paint_path(settings, path, "S"));

        let shadow = convert_to_rgb(&background).unwrap_or([1.0; 3]).map(|component| component / 2.0);
        let bevel_colors = match style {
            b"B" if !is_round => vec![[1.0; 3], shadow],
            b"I" if !is_round => vec![[0.5; 3], [0.75; 3]],
            _ => Vec::new(),
        };
        for (color, is_top_left) in bevel_colors.iter().zip([true, false]) {
            let list_corners = |inset: f32| {
                let middle = if is_top_left { [inset, height - inset] } else { [width - inset, inset] };
                [[inset, inset], middle, [width - inset, height - inset]]
            };
            let points =
                Vec::from_iter(list_corners(line).into_iter().chain(list_corners(2.0 * line).into_iter().rev()));
            operations.extend(paint_path(vec![create_operation("rg", color)], draw_polyline(&points), "f"));
        }
        Self { size, rotation, operations }
    }

    /// An appearance stream that draws the frame, and then `content`.
    pub fn create_appearance(&self, content: Vec<Operation>, resources: Dictionary) -> Stream {
        let (cos, sin) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][self.rotation as usize / 90];
        let mut dictionary = create_form_dictionary([0.0, 0.0, self.size[0], self.size[1]], resources);
        dictionary.set("Matrix", create_array(&[cos, sin, -sin, cos, 0.0, 0.0]));
        create_stream(dictionary, [self.operations.clone(), content].concat())
    }

    /// The mark that `/MK /CA` selects from ZapfDingbats, drawn as a path so that it needs no font.
    pub fn draw_check_mark(&self, document: &Document, widget_id: ObjectId, kind: FieldKind) -> Vec<Operation> {
        let (style, center) = (TextStyle::read(document, widget_id), self.size.map(|side| side / 2.0));
        let max_radius = 0.32 * self.size[0].min(self.size[1]);
        let radius = if style.font_size > 0.0 { max_radius.min(0.38 * style.font_size) } else { max_radius };
        let draw_scaled = |points: &[[f32; 2]]| {
            draw_polyline(&Vec::from_iter(points.iter().map(|[x, y]| [center[0] + x * radius, center[1] + y * radius])))
        };
        let get_star_point = |index: usize| {
            let (angle, length) = (index as f32 * PI / 5.0, [1.15, 0.45][index % 2]);
            [length * angle.sin(), length * angle.cos()]
        };
        let character = document.get_dictionary(widget_id).ok().and_then(|it| read_mark_character(document, it));
        let side = FRAC_1_SQRT_2 * 1.2;
        let (path, operator) = match character.unwrap_or(if kind == FieldKind::RadioButton { 'l' } else { '4' }) {
            'l' => (draw_circle(center, 0.85 * radius), "f"),
            'n' => (draw_scaled(&[[-side, -side], [side, -side], [side, side], [-side, side]]), "f"),
            'u' => (draw_scaled(&[[-1.0, 0.0], [0.0, -1.0], [1.0, 0.0], [0.0, 1.0]]), "f"),
            'H' => (draw_scaled(&Vec::from_iter((0..10).map(get_star_point))), "f"),
            '5'..='8' => ([-side, side].map(|y| draw_scaled(&[[-side, y], [side, -y]])).concat(), "S"),
            _ => (draw_scaled(&[[-0.9, -0.1], [-0.25, -0.8], [0.9, 0.85]]), "S"),
        };
        let colors = ["rg", "RG"].map(|operator| create_operation(operator, &style.color));
        paint_path([&colors[..], &[create_operation("w", &[0.42 * radius])]].concat(), path, operator)
    }
}

fn read_mark_character(document: &Document, widget: &Dictionary) -> Option<char> {
    decode_text(document, get_entry(document, widget, &["MK", "CA"])?)?.chars().next()
}

/// The number of cells of a field that has one for each character.
pub fn read_comb_cell_count(document: &Document, widget_id: ObjectId) -> Option<u32> {
    const COMB_FLAG: i64 = 1 << 24;
    const MAX_CELL_COUNT: u32 = 1_000;
    let is_comb = get_inherited_integer(document, widget_id, "Ff") & COMB_FLAG != 0;
    let max_length = u32::try_from(get_inherited_integer(document, widget_id, "MaxLen")).ok();
    max_length.filter(|length| is_comb && (1..=MAX_CELL_COUNT).contains(length))
}

/// Splits a text field's appearance at its variable text: a `/Tx` marked-content section, and any other text.
/// Returns the appearance without that text, and whether it showed any.
pub fn remove_variable_text(appearance: &Stream) -> Option<(Stream, bool)> {
    let (mut kept_operations, mut section_depth, mut has_text) = (Vec::new(), 0, false);
    for operation in decode_operations(appearance)? {
        let starts_section = ["BMC", "BDC"].contains(&&*operation.operator);
        let is_variable = operation.operands.first().is_some_and(|tag| *tag == Object::from("Tx"));
        section_depth += usize::from(starts_section && (is_variable || section_depth > 0));
        has_text |= is_text_showing(&operation) || (section_depth > 0 && operation.operator == "Do");
        // Some writers save the graphics state inside the section, and restore it outside.
        let is_state_change = ["q", "Q"].contains(&&*operation.operator);
        let ends_section = section_depth > 0 && operation.operator == "EMC";
        if is_state_change || (section_depth == 0 && !is_text_showing(&operation)) {
            kept_operations.push(operation);
        }
        section_depth -= usize::from(ends_section);
    }
    let mut stream = appearance.clone();
    stream.set_plain_content(create_stream(Dictionary::new(), kept_operations).content);
    Some((stream, has_text))
}
