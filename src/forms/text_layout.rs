//! Lays out text in Helvetica for an appearance stream.

use lopdf::content::Operation;
use lopdf::{Dictionary, Document, Object, dictionary};

use super::helvetica::{encode_character, measure_text, wrap_text};
use super::objects::create_operation;
use super::text_style::TextStyle;

pub const FONT_NAME: &str = "Helv";

/// In points.
const MIN_FONT_SIZE: f32 = 7.0;
const DEFAULT_FONT_SIZE: f32 = 12.0;
const PADDING: f32 = 2.0;
/// In font sizes.
const LINE_HEIGHT: f32 = 1.15;

pub struct TextBox {
    pub size: [f32; 2],
    pub style: TextStyle,
    pub is_multiline: bool,
    pub comb_cell_count: Option<u32>,
}

pub struct TextLayout {
    pub font_size: f32,
    /// Each run of text, after the coordinates of its baseline's start.
    runs: Vec<(f32, f32, String)>,
}

pub fn create_font_resources(document: &mut Document) -> Dictionary {
    let font = dictionary! {
        "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Helvetica", "Encoding" => "WinAnsiEncoding",
    };
    dictionary! { "Font" => dictionary! { FONT_NAME => document.add_object(font) } }
}

pub fn find_unsupported_character(text: &str) -> Option<char> {
    text.chars().find(|character| encode_character(*character).is_none() && !"\r\n".contains(*character))
}

impl TextBox {
    /// At the largest font size that fits. `None` if none does, or if Helvetica lacks a character of `text`.
    pub fn lay_out(&self, text: &str) -> Option<TextLayout> {
        let requested_size = Some(self.style.font_size).filter(|size| *size > 0.0).unwrap_or(DEFAULT_FONT_SIZE);
        let max_size = requested_size.min(self.size[1] / 1.05);
        let min_size = MIN_FONT_SIZE.min(max_size);
        let sizes = (0..).map(|step| max_size - 0.25 * step as f32).take_while(|size| *size > min_size);
        let mut sizes = sizes.chain([min_size]).filter(|_| find_unsupported_character(text).is_none());
        sizes.find_map(|font_size| Some(TextLayout { font_size, runs: self.position_runs(text, font_size)? }))
    }

    fn position_runs(&self, text: &str, font_size: f32) -> Option<Vec<(f32, f32, String)>> {
        let [width, height] = self.size;
        let (line_width, middle) = (width - 2.0 * PADDING.min(width / 10.0), (height - 0.62 * font_size) / 2.0);
        if let Some(cell_count) = self.comb_cell_count {
            let runs = text.chars().map(String::from).enumerate().map(|(index, character)| {
                let center = (index as f32 + 0.5) * width / cell_count as f32;
                (center - font_size * measure_text(&character) / 2.0, middle, character)
            });
            return Some(runs.collect());
        }
        let (lines, top) = match self.is_multiline {
            true => (wrap_text(text, line_width / font_size), (height - 1.0 - 0.9 * font_size).max(middle)),
            false => (vec![Vec::from_iter(text.lines()).join(" ")], middle),
        };
        if lines.len() > 1 && lines.len() as f32 * font_size * LINE_HEIGHT > height - PADDING {
            return None;
        }
        let runs = lines.into_iter().enumerate().map(|(index, line)| {
            let spare_width = Some(line_width - font_size * measure_text(&line)).filter(|spare| *spare >= 0.0)?;
            let x = (width - line_width) / 2.0 + spare_width * f32::from(self.style.alignment) / 2.0;
            Some((x, top - index as f32 * font_size * LINE_HEIGHT, line))
        });
        runs.collect()
    }
}

impl TextLayout {
    pub fn draw(&self, color: [f32; 3]) -> Vec<Operation> {
        let mut operations = vec![
            Operation::new("BMC", vec!["Tx".into()]),
            create_operation("BT", &[]),
            Operation::new("Tf", vec![FONT_NAME.into(), self.font_size.into()]),
            create_operation("rg", &color),
        ];
        for (x, y, text) in &self.runs {
            let codes: Vec<u8> = text.chars().filter_map(encode_character).collect();
            operations.push(create_operation("Tm", &[1.0, 0.0, 0.0, 1.0, *x, *y]));
            operations.push(Operation::new("Tj", vec![Object::string_literal(codes)]));
        }
        operations.extend([create_operation("ET", &[]), create_operation("EMC", &[])]);
        operations
    }
}
