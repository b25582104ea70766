//! One run of the press for summaries, and for other pages that belong to no one record.

use serde_json::Value;

use super::manuscripts::stamp;
use super::markup::format_markup;
use super::{Edition, Summary};
use crate::games::json;
use crate::jobs::render::{self, Destination, Printed};
use crate::jobs::style::Style;
use crate::jobs::{Format, MOST_RECORDS, Shop};
use crate::press::{Document, Galley, Leaf, Manuscript, Press, TypeSizes, Viewing};
use crate::problem::{Error, Problem, Result};
use crate::wording::counted;

const MARGIN: f64 = 12.0;
/// A block with more text than this might not fit a page, and so may be split.
const LONG_BLOCK: usize = 2_500;

pub struct Digest<'a> {
    edition: &'a Edition<'a>,
    summaries: Vec<Summary>,
    document: Document,
    press: Press<'a>,
}

impl<'a> Digest<'a> {
    pub fn new(edition: &'a Edition<'a>, summaries: Vec<Summary>, style: &Style, shop: &Shop<'a>) -> Result<Self> {
        let title = edition.saved.title.as_ref().or(summaries.first().map(|summary| &summary.head.view.title));
        let document = document("summary", title.map_or("", |it| it), style, shop);
        Ok(Self {
            edition,
            summaries,
            document,
            press: Press::new(shop.assets, style.theme, &[], shop.report_warning)?,
        })
    }

    pub fn print(&self, destination: &Destination, style: &Style, shop: &Shop) -> Result<Printed> {
        if self.edition.entries.len() * style.copies > MOST_RECORDS {
            return Err(Error::usage(Problem::new(format!("that is past the limit of {MOST_RECORDS} in one job"))));
        }
        if destination.format == Format::Typ {
            let galleys = self.galleys()?;
            let records = galleys.iter().enumerate().map(|(index, galley)| (self.manuscript(index), galley));
            return Printed::source(&self.press, &self.document, records, style.copies, &destination.path);
        }
        let leaves: Vec<Leaf> = std::iter::repeat_n(self.leaves()?, style.copies).flatten().collect();
        let extent = format!(" on {} of {}", counted(leaves.len(), "page"), style.paper(shop).name());
        let files = render::pages(leaves, &self.document.title, Viewing::default(), destination, shop)?;
        Ok(Printed { files, extent, advice: "Print at actual size. These pages are for the GM.".into() })
    }

    pub fn leaves(&self) -> Result<Vec<Leaf>> {
        let galleys = self.galleys()?.into_iter().zip(&self.summaries);
        Ok(galleys.flat_map(|(galley, summary)| galley.bookmarked(&summary.head.view.title)).collect())
    }

    fn galleys(&self) -> Result<Vec<Galley>> {
        self.press.typeset(&self.document, 0..self.summaries.len(), &|index| self.manuscript(index), &|_| {})
    }

    fn manuscript(&self, index: usize) -> Manuscript {
        let summary = &self.summaries[index];
        let mut values = json(summary);
        values["is_long"] = summary.blocks.iter().any(|block| json(block).to_string().len() > LONG_BLOCK).into();
        format_markup(&mut values);
        let seed = self.edition.saved.seed.as_ref().map(|seed| format!("seed {seed}"));
        Manuscript {
            place: summary.head.view.title.clone(),
            stamp: stamp(self.edition, true),
            imprint: seed.unwrap_or_default(),
            values,
        }
    }
}

fn document(template: &str, title: &str, style: &Style, shop: &Shop) -> Document {
    Document {
        type_sizes: TypeSizes { sizes: vec![11.0, 10.4, 9.7, 9.0, 8.4, 7.9, 7.4, 7.0], runs_on: 9.0 },
        ..Document::whole(template, title, style.paper(shop).size(), MARGIN, style.theme)
    }
}

/// A page that stands by itself, such as a cover. It runs on if it must.
pub fn page(
    template: &str,
    title: &str,
    stamp: String,
    mut values: Value,
    style: &Style,
    shop: &Shop,
) -> Result<Vec<Leaf>> {
    format_markup(&mut values);
    let manuscript =
        |_| Manuscript { place: title.into(), stamp: stamp.clone(), imprint: String::new(), values: values.clone() };
    let galleys = Press::new(shop.assets, style.theme, &[], shop.report_warning)?.typeset(
        &document(template, title, style, shop),
        [0],
        &manuscript,
        &|_| {},
    )?;
    Ok(galleys.into_iter().flat_map(|galley| galley.bookmarked(title)).collect())
}
