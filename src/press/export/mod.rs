//! Finished pages as PDF, PNG or SVG.

mod pdf;
mod restamp;
mod stamps;

use typst::foundations::{Content, Smart};
use typst::layout::{Abs, Frame, Sides};
use typst_layout::Page;
use typst_render::RenderOptions;

pub use pdf::{Viewing, pdf};

use crate::problem::Problem;

const DOTS_PER_INCH: f64 = 150.0;

/// One side of a sheet of paper.
#[derive(Clone)]
pub struct Leaf {
    pub frame: Frame,
    /// How far the paper runs past the frame, to be trimmed off.
    pub bleed: Abs,
    /// What begins on it.
    pub bookmarks: Vec<Bookmark>,
}

#[derive(Clone)]
pub struct Bookmark {
    pub title: String,
    /// 0 for the outermost.
    pub depth: usize,
}

pub fn png(leaf: &Leaf) -> Result<Vec<u8>, Problem> {
    let options = RenderOptions { pixel_per_pt: (DOTS_PER_INCH / 72.0).into(), render_bleed: true };
    typst_render::render(&page(leaf.frame.clone(), leaf.bleed), &options).encode_png().map_err(Problem::new)
}

pub fn svg(leaf: &Leaf) -> Vec<u8> {
    let options = typst_svg::SvgOptions { render_bleed: true, ..Default::default() };
    typst_svg::svg(&page(leaf.frame.clone(), leaf.bleed), &options).into_bytes()
}

fn page(frame: Frame, bleed: Abs) -> Page {
    Page {
        frame,
        bleed: Sides::splat(bleed),
        fill: Smart::Auto,
        numbering: None,
        supplement: Content::empty(),
        number: 1,
    }
}
