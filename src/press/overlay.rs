//! Places pages of a PDF on typeset pages, without a template.

use typst::layout::{Abs, Frame, Point};

use super::Press;
use super::world::FOLDER;
use crate::problem::Result;

/// A page of a PDF, at a fixed size.
pub struct PdfPage(Frame);

impl Press<'_> {
    /// Loads a page of the first picture, which is a PDF. `width` and `height` are in points.
    pub fn load_pdf_page(&self, page_index: usize, width: f32, height: f32) -> Result<PdfPage> {
        let (size, page_number) = (format!("width: {width}pt, height: {height}pt"), page_index + 1);
        let image =
            format!(r#"image("{FOLDER}/pictures/0", format: "pdf", page: {page_number}, {size}, fit: "stretch")"#);
        let source = format!("#page({size}, margin: 0pt, fill: none, place({image}))");
        let mut compilation = self.typesetter.compile(source, "form.typ", self.typesetter.fonts.own())?;
        Ok(PdfPage(compilation.pages.swap_remove(0)))
    }
}

impl PdfPage {
    /// `x` and `y` are in points from the top left corner of `frame`.
    pub fn place_on(&self, frame: &mut Frame, x: f32, y: f32) {
        frame.push_frame(Point::new(Abs::pt(x.into()), Abs::pt(y.into())), self.0.clone());
    }
}
