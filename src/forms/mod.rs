//! Other publishers' fillable PDFs. A form is opened and normalised once; its fields, scripts, artwork and editable
//! copies are all read from that document. Nothing here knows of any game.

mod appearance;
mod artwork;
mod document;
mod editable;
mod field;
mod helvetica;
mod layers;
mod normalize;
mod objects;
mod page;
mod scripts;
mod text_layout;
mod text_style;
mod widget;

use std::collections::BTreeMap;

use lopdf::Document;

pub use self::artwork::Artwork;
pub use self::field::{Field, FieldKind};
pub use self::page::{Page, Placement};
pub use self::widget::Widget;
use crate::problem::Problem;

pub struct Form {
    document: Document,
    pub pages: Vec<Page>,
    /// In reading order. Push buttons and signatures are included, because scripts refer to them.
    pub fields: Vec<Field>,
}

/// What one copy of a form has in a field.
#[derive(Debug, Clone, Default)]
pub struct FieldState {
    /// Text, or the export value of a button or a choice.
    pub value: String,
    /// True if a roster supplied `value`, and false if the form or one of its scripts did.
    pub is_entered: bool,
    /// What the field's format script displays instead of `value`.
    pub formatted_text: Option<String>,
    /// Overrides from scripts.
    pub is_printed: Option<bool>,
    pub text_color: Option<[f32; 3]>,
}

/// One copy's changes to a form, by field index.
pub type FieldStates = BTreeMap<usize, FieldState>;

impl Form {
    pub fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let mut document = document::open_document(bytes)?;
        let has_xfa = objects::get_acro_form(&document).is_some_and(|form| form.has(b"XFA"));
        normalize::normalize_document(&mut document)?;
        let pages = page::read_pages(&document);
        let fields = field::read_fields(&document, &pages);
        if !fields.iter().any(Field::is_fillable) {
            return Err(match has_xfa {
                true => Problem::new("it is an XFA form, which only Adobe's programs can fill"),
                false => Problem::new("it has no fields to fill"),
            }
            .hint("look for the publisher's form-fillable edition"));
        }
        Ok(Self { document, pages, fields })
    }

    /// The fields that take a value, each with its index.
    pub fn list_fillable_fields(&self) -> impl Iterator<Item = (usize, &Field)> {
        self.fields.iter().enumerate().filter(|(_, field)| field.is_fillable())
    }
}
