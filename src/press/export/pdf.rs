//! Pages as one PDF. Typst draws them, and lopdf adds what Typst does not write.

use std::fmt::Display;

use typst::foundations::{NativeElement, Smart};
use typst::introspection::{Location, Tag, TagFlags};
use typst::layout::{Frame, FrameItem, GroupItem, Point};
use typst::model::{DocumentInfo, HeadingElem};
use typst::text::TextElem;
use typst_layout::{Page, PagedDocument};
use typst_pdf::PdfOptions;

use super::{Bookmark, Leaf, page, restamp, stamps};
use crate::press::Flip;
use crate::problem::{Problem, Result};

/// Exporting more than this needs the memory that Typst's cache holds.
const MANY_PAGES: usize = 100;

/// What a PDF asks of the program that prints it.
#[derive(Clone, Copy, Default)]
pub struct Viewing {
    pub true_size: bool,
    pub duplex: Option<Flip>,
    /// Its pages are a whole document in order, whose structure a screen reader can follow.
    pub tagged: bool,
}

/// One export for the whole document, so that each font is embedded once.
pub fn pdf(leaves: Vec<Leaf>, title: &str, creator: String, viewing: Viewing) -> Result<Vec<u8>> {
    // On a thread that did the typesetting, since memory is reused by the thread that first asked for it.
    rayon::scope(|_| write(leaves, title, creator, viewing))
}

fn write(leaves: Vec<Leaf>, title: &str, creator: String, viewing: Viewing) -> Result<Vec<u8>> {
    let mut locations = (1..).map(Location::new);
    let mark = |leaf: Leaf| {
        let mut marked = Frame::hard(leaf.frame.size());
        marked.push_multiple(leaf.bookmarks.iter().zip(&mut locations).flat_map(|(mark, at)| mark.tags(at)));
        // As a block of its own, a page that is printed several times can be a stamp.
        marked.push(Point::zero(), FrameItem::Group(GroupItem::new(leaf.frame)));
        page(marked, leaf.bleed)
    };
    let mut pages: Vec<Page> = leaves.into_iter().map(mark).collect();
    let count = pages.len();
    if count > MANY_PAGES {
        comemo::evict(0);
    }
    // A screen reader needs each page to hold its own text.
    let gaps = if viewing.tagged || count == 1 { Vec::new() } else { stamps::lift(&mut pages) };
    let has_stamps = pages.len() > count;

    let info = DocumentInfo { title: Some(title.into()), date: Smart::Custom(None), ..DocumentInfo::default() };
    let creator = Smart::Custom(Some(creator));
    let options = PdfOptions { creator, tagged: viewing.tagged, ..PdfOptions::default() };
    let failed = |why: &dyn Display| Problem::new(format!("cannot make the PDF: {why}"));
    let bytes = typst_pdf::pdf(&PagedDocument::new(pages.into(), info), &options)
        .map_err(|errors| failed(&errors.iter().map(|error| error.message.as_str()).collect::<Vec<_>>().join("; ")))?;
    if !has_stamps && !viewing.true_size {
        return Ok(bytes);
    }
    let amend = || -> lopdf::Result<Vec<u8>> {
        let mut document = lopdf::Document::load_mem(&bytes)?;
        if has_stamps {
            restamp::restamp(&mut document, count, &gaps)?;
        }
        if viewing.true_size {
            document.catalog_mut()?.set("ViewerPreferences", viewing.preferences());
        }
        let mut amended = Vec::with_capacity(bytes.len());
        document.save_modern(&mut amended)?;
        Ok(amended)
    };
    Ok(amend().map_err(|error| failed(&error))?)
}

impl Viewing {
    fn preferences(self) -> lopdf::Dictionary {
        lopdf::dictionary! { "PrintScaling" => "None", "Duplex" => self.duplex.map_or("Simplex", Flip::pdf_name) }
    }
}

impl Bookmark {
    /// Typst makes bookmarks from the tags that headings leave on a page.
    fn tags(&self, location: Location) -> [(Point, FrameItem); 2] {
        let mut heading =
            HeadingElem::new(TextElem::packed(self.title.replace('\n', " "))).with_offset(self.depth).pack();
        heading.set_location(location);
        let flags = TagFlags { introspectable: true, tagged: false };
        [Tag::Start(heading, flags), Tag::End(location, 0, flags)].map(|tag| (Point::zero(), FrameItem::Tag(tag)))
    }
}
