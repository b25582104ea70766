//! One run of the press: records in a layout, as PDF, PNG or Typst source.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::Value;

use super::manuscripts::{Audience, Manuscripts};
use super::{Edition, Entry, Printing};
use crate::assets::OWN_TEMPLATE;
use crate::games::{self, Detail};
use crate::jobs::render::{self, Destination, Printed};
use crate::jobs::{Format, MOST_RECORDS, Shop};
use crate::press::{Document, Galley, Layout, LayoutSpec, Leaf, Manuscript, Paper, Piece, Plan, Press, Viewing};
use crate::problem::{Error, Problem, Result};
use crate::wording::{capitalised, counted};

pub struct Run<'a> {
    edition: &'a Edition<'a>,
    copy: Manuscripts<'a>,
    printing: &'a Printing,
    shop: &'a Shop<'a>,
    paper: Paper,
    spec: LayoutSpec,
    plan: Plan,
    press: Press<'a>,
}

impl<'a> Run<'a> {
    pub fn new(
        edition: &'a Edition<'a>,
        entries: Vec<&'a Entry<'a>>,
        audience: Audience,
        printing: &'a Printing,
        shop: &'a Shop<'a>,
    ) -> Result<Self> {
        let (count, copies) = (entries.len(), printing.style.copies);
        if count * copies > MOST_RECORDS {
            let problem =
                Problem::new(format!("{copies} copies of {count} are past the limit of {MOST_RECORDS} in one job"));
            return Err(Error::usage(problem.hint("print in smaller batches, or set copies at the printer")));
        }
        let (paper, spec) = (printing.style.paper(shop), printing.layout().spec(shop.assets)?);
        let plan = Plan::new(&spec, paper, printing.trimming())?;
        if !plan.is_cut() {
            printing.refuse_cutting(&format!("`{}`", printing.layout()))?;
        }
        if printing.duplex && printing.layout() != Layout::Sheet {
            return Err(Error::usage(
                Problem::new("--duplex is for whole sheets").hint("for cards, add --backs duplex"),
            ));
        }
        let own =
            printing.template.as_ref().map(|path| shop.assets.clone().with_file(OWN_TEMPLATE, path)).transpose()?;
        let press = Press::new(
            own.as_ref().unwrap_or(shop.assets),
            printing.style.theme,
            &edition.gallery.pictures(),
            shop.report_warning,
        )?;
        let copy = Manuscripts::new(edition, entries, audience, printing, spec.brief);
        Ok(Self { edition, copy, printing, shop, paper, spec, plan, press })
    }

    fn typeset(&self) -> Result<(Document, Vec<Galley>)> {
        let (entries, document) = (&self.copy.entries, self.document(&self.copy.template()));
        // A subtitle gives a class or a kind, and records of one kind have most in common.
        let mut order: Vec<usize> = (0..entries.len()).collect();
        order.par_sort_by_cached_key(|index| entries[*index].record.view(Detail::Brief).subtitle);
        let (copy, progress) = (&self.copy, |done| (self.shop.progress)(done, entries.len()));
        let fronts = self.press.typeset(&document, order, &|index| copy.front(index), &progress)?;
        Ok((document, fronts))
    }

    /// The pages, and whether each record has the primer on its back.
    pub fn leaves(&self) -> Result<(Vec<Leaf>, bool)> {
        let fronts = self.typeset()?.1;
        let primer = self.primer()?;
        let has_room = |galley: &Galley| (galley.pages.len() + primer.len()).is_multiple_of(2);
        Ok((self.impose(&fronts)?, !primer.is_empty() && fronts.iter().all(has_room)))
    }

    /// What goes on a sheet's free back.
    fn primer(&self) -> Result<Vec<Leaf>> {
        let is_wanted =
            self.printing.duplex && self.copy.entries.iter().all(|entry| entry.kind == games::Kind::Character);
        let pages = if is_wanted { self.edition.primer(&self.printing.style, self.shop)? } else { Vec::new() };
        Ok(Some(pages).filter(|pages| pages.len() == 1).unwrap_or_default())
    }

    pub fn list_template_inputs(&self) -> Vec<PathBuf> {
        self.press.list_template_inputs()
    }

    pub fn print(&self, destination: &Destination) -> Result<Printed> {
        let (document, fronts) = self.typeset()?;
        if destination.format == Format::Typ {
            let records = fronts.iter().enumerate().map(|(index, galley)| (self.copy.front(index), galley));
            return Printed::source(&self.press, &document, records, self.printing.style.copies, &destination.path);
        }
        let leaves = self.impose(&fronts)?;

        let pieces: usize = fronts.into_iter().map(|galley| galley.pages.len()).sum();
        let mut extent =
            if self.plan.is_cut() { format!(" as {}", counted(pieces, &self.spec.noun)) } else { String::new() };
        extent
            .extend((self.printing.style.copies > 1).then(|| format!(", {} times over,", self.printing.style.copies)));
        let paper = if self.printing.one_up { "the trimmed size" } else { self.paper.name() };
        extent += &format!(" on {} of {paper}", counted(leaves.len(), "page"));
        let (viewing, advice) = match self.printing.duplex {
            true => (
                Viewing { true_size: true, duplex: Some(self.printing.flip), tagged: false },
                "Print on both sides, at actual size.".into(),
            ),
            false => (self.plan.viewing(), self.plan.advice()),
        };
        Ok(Printed { files: render::pages(leaves, &document.title, viewing, destination, self.shop)?, extent, advice })
    }

    fn impose(&self, fronts: &[Galley]) -> Result<Vec<Leaf>> {
        let backed = (0..fronts.len()).filter(|_| self.plan.has_backs());
        let backs = self.press.typeset(&self.document("back"), backed, &|index| self.copy.back(index), &|_| {})?;
        let free_back = self.primer()?.pop().unwrap_or(Leaf::blank(self.paper.size())).frame;
        let pieces = fronts.iter().enumerate().flat_map(|(index, galley)| {
            let (back, mut bookmarks) =
                (backs.get(index).and_then(|back| back.pages.first()), self.copy.bookmarks(index));
            let filler = (self.printing.duplex && galley.pages.len() % 2 == 1).then_some(&free_back);
            galley.pages.iter().chain(filler).map(move |page| Piece {
                front: page.clone(),
                back: back.cloned(),
                bookmarks: std::mem::take(&mut bookmarks),
            })
        });
        let pieces: Vec<Piece> = pieces.collect();
        if self.printing.layout() != Layout::List {
            return Ok(self.plan.impose((0..self.printing.style.copies).flat_map(|_| pieces.clone()).collect()));
        }
        // Each copy of a list is a booklet of its own, with numbered pages.
        let mut leaves = self.plan.impose(pieces);
        let (document, count) = (Document { page: self.paper.size(), ..self.document("list-page") }, leaves.len());
        let footer = |index: usize| Manuscript {
            place: "the title".into(),
            stamp: self.copy.stamp(),
            imprint: self.edition.saved.seed.iter().map(|seed| format!("seed {seed} · ")).collect::<String>()
                + &format!("page {} of {count}", index + 1),
            values: Value::Null,
        };
        for (leaf, footer) in leaves.iter_mut().zip(self.press.typeset(&document, 0..count, &footer, &|_| {})?) {
            footer.pages.iter().for_each(|page| leaf.place(page, (0.0, 0.0), false));
        }
        Ok((0..self.printing.style.copies).flat_map(|_| leaves.clone()).collect())
    }

    fn document(&self, template: &str) -> Document {
        let Edition { game, noun, saved, .. } = self.edition;
        let title = saved.title.clone().unwrap_or_else(|| capitalised(format!("{} {noun}s", game.title).trim()));
        Document {
            template: format!("{template}.typ.tera"),
            title: if self.copy.audience == Audience::Players { title } else { format!("{title}, for the GM") },
            layout: Some(self.printing.layout()),
            page: self.plan.face,
            margin: self.plan.margin,
            theme: self.printing.style.theme,
            type_sizes: self.spec.type_sizes.clone(),
        }
    }
}
