//! What each record's template is told, which depends on who will read the page.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::markup::format_markup;
use super::{Edition, Entry, Printing};
use crate::games::{self, Detail, Emblem, View};
use crate::press::{Bookmark, Layout, Manuscript, Theme};
use crate::wording::capitalised;

#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Players,
    /// Everything, secrets included.
    Gm,
    SecretsOnly,
}

pub struct Manuscripts<'a> {
    edition: &'a Edition<'a>,
    pub entries: Vec<&'a Entry<'a>>,
    pub audience: Audience,
    printing: &'a Printing,
    is_brief: bool,
    /// They are printed on their game's own sheet, and not as the neutral view.
    has_own_sheet: bool,
    /// Of every cell that any of them has, for a user's template.
    headings: IndexSet<String>,
}

impl<'a> Manuscripts<'a> {
    pub fn new(
        edition: &'a Edition<'a>,
        entries: Vec<&'a Entry<'a>>,
        audience: Audience,
        printing: &'a Printing,
        is_brief: bool,
    ) -> Self {
        let has_own_sheet = printing.layout() == Layout::Sheet
            && printing.template.is_none()
            && entries.chunk_by(|a, b| a.kind == b.kind).all(|kind| kind[0].record.sheet().is_some());
        let for_template = entries.iter().filter(|_| printing.template.is_some());
        let headings = for_template.flat_map(|entry| entry.record.cells()).map(|cell| cell.name).collect();
        Self { edition, entries, audience, printing, is_brief, has_own_sheet, headings }
    }

    pub fn template(&self) -> String {
        match &self.printing.template {
            Some(_) => "own".into(),
            None if self.has_own_sheet => format!("{}/sheet", self.edition.game.id),
            None => "view".into(),
        }
    }

    pub fn stamp(&self) -> String {
        stamp(self.edition, self.audience != Audience::Players)
    }

    /// The group that begins with this record, if one does.
    fn section(&self, index: usize) -> &str {
        let group = &self.entries[index].particulars.group;
        if index > 0 && self.entries[index - 1].particulars.group == *group { "" } else { group }
    }

    pub fn bookmarks(&self, index: usize) -> Vec<Bookmark> {
        let entry = self.entries[index];
        let depth = usize::from(!entry.particulars.group.is_empty());
        let marks =
            [(self.section(index), 0), (entry.record.name(), depth)].into_iter().filter(|(title, _)| !title.is_empty());
        marks.map(|(title, depth)| Bookmark { title: title.to_owned(), depth }).collect()
    }

    fn view(&self, entry: &Entry) -> View {
        let view = entry.view(if self.is_brief { Detail::Brief } else { Detail::Full });
        match self.audience {
            _ if entry.particulars.is_hidden => view,
            Audience::SecretsOnly if view.title.is_empty() => {
                View { title: capitalised(&entry.place), ..View::default() }
            }
            Audience::SecretsOnly => View { title: view.title, subtitle: view.subtitle, ..View::default() },
            _ => view,
        }
    }

    pub fn front(&self, index: usize) -> Manuscript {
        let entry = self.entries[index];
        let own_sheet = self.has_own_sheet.then(|| entry.record.sheet()).flatten();
        let mut values = own_sheet.unwrap_or_else(|| games::json(self.view(entry)));
        values["bonds"] = json!(entry.particulars.bonds);
        if self.printing.template.is_some() {
            values["data"] = entry.record.saved();
            // A cell that one row leaves blank is still there to be asked for.
            let blanks = self.headings.iter().map(|heading| (heading.clone(), String::new()));
            values["cells"] =
                blanks.chain(entry.record.cells().into_iter().map(|cell| (cell.name, cell.text))).collect();
        }
        values["secrets"] = json!(if self.audience == Audience::Players { Vec::new() } else { entry.secrets() });
        self.with_particulars(index, values)
    }

    /// A back is seen by everyone, so it has no more than a name and a face.
    pub fn back(&self, index: usize) -> Manuscript {
        let view = self.entries[index].record.view(Detail::Brief);
        self.with_particulars(index, json!({ "title": view.title, "subtitle": view.subtitle, "player": view.player() }))
    }

    fn with_particulars(&self, index: usize, mut values: Value) -> Manuscript {
        let Entry { record, particulars, place, number, .. } = self.entries[index];
        // A small card has no room for the game's name, but does show what the user asked for.
        values["is_stamped"] = json!(self.edition.saved.title.is_some() || self.audience != Audience::Players);
        values["group"] = json!(particulars.group);
        values["section"] = json!(self.section(index));
        let emblem = || {
            let is_large = [Layout::Sheet, Layout::Tent].contains(&self.printing.layout());
            let Emblem { colour, line, aspect, .. } = record.emblem().filter(|it| it.on_cards || is_large)?;
            let source = if self.printing.style.theme == Theme::Ink { line } else { colour };
            Some(json!({ "source": source, "aspect": aspect }))
        };
        let portrait = self.edition.gallery.describe(&particulars.portrait).or_else(emblem);
        values["portrait"] =
            portrait.filter(|_| self.audience != Audience::SecretsOnly || particulars.is_hidden).into();
        format_markup(&mut values);
        let imprint = self.edition.saved.seed.as_ref().map(|seed| format!("seed {seed} · no. {number}"));
        Manuscript { place: place.clone(), stamp: self.stamp(), imprint: imprint.unwrap_or_default(), values }
    }
}

/// The occasion or the game, as the foot of a page names it.
pub fn stamp(edition: &Edition, is_for_gm: bool) -> String {
    let title = edition.saved.title.as_deref().unwrap_or(edition.game.title);
    let warning = if is_for_gm { "For the GM only" } else { "" };
    [warning, title].into_iter().filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" · ")
}
