//! Records on their way to a file: the last steps of every job that yields them.

mod digest;
mod entry;
mod gallery;
mod manuscripts;
mod markup;
mod omissions;
mod primer;
mod printing;
mod rows;
mod run;
mod summary;

use rayon::prelude::*;

pub use entry::{Entry, Particulars, label_position, place};
pub use gallery::Gallery;
pub use omissions::describe_secrets;
pub use printing::Printing;

use self::digest::Digest;
pub use self::digest::page;
use self::manuscripts::Audience;
use self::run::Run;
use self::summary::{Block, Summary};
use super::output::beside;
use super::render::{Destination, Printed};
use super::saved::Saved;
use super::{File, Format, Outcome, Output, Shop};
use crate::games::Listing;
use crate::jobs::style::Style;
use crate::press::{Layout, Leaf};
use crate::problem::{Problem, Result};
use crate::text::HeadingVocabulary;
use crate::wording::counted;

pub const FORMATS: &[Format] = &[Format::Pdf, Format::Png, Format::Json, Format::Csv, Format::Typ];

pub struct Edition<'a> {
    pub game: &'static Listing,
    /// All of the saved file but its records and pictures.
    pub saved: Saved,
    pub entries: Vec<Entry<'a>>,
    pub gallery: Gallery,
    /// What one record is called.
    pub noun: &'static str,
    /// A telling file name, for when none is given.
    pub stem: String,
    /// They hold rolls that no file has yet, so with no `-o` they are saved beside their pages.
    pub is_new: bool,
}

impl Edition<'_> {
    pub fn publish(mut self, printing: &Printing, output: &Output, shop: &Shop) -> Result<Outcome> {
        let format = output.format_among(FORMATS)?;
        let path = output.prepare_path(&self.stem, format, &self.gallery.paths, shop)?;
        let destination = Destination::new(&path, format);
        let is_summary = printing.layout.is_none() && printing.template.is_none() && self.suits_a_summary();
        if let Some(enough) = shop.preview.filter(|_| !self.has_groups()) {
            self.entries.truncate(if is_summary { enough.next_multiple_of(summary::FACES) } else { enough });
        }
        self.saved.title = printing
            .style
            .title()
            .map(String::from)
            .or(self.saved.title.take())
            .filter(|title| !title.trim().is_empty());
        let mut outcome = Outcome { summary: counted(self.entries.len(), self.noun), ..Outcome::default() };
        outcome.warnings = self.breaches();
        outcome.inputs.extend(printing.template.iter().chain(&self.gallery.paths).cloned());
        match format {
            Format::Json => {}
            Format::Csv => {
                let bytes = rows::to_csv(&self, &HeadingVocabulary::load(shop.assets)?);
                outcome.files.push(File { path: path.clone(), bytes });
                outcome.advice.extend(rows::describe_omissions(&self));
            }
            _ if self.entries.is_empty() || is_summary => {
                if printing.layout.is_none() {
                    printing.refuse_cutting("a summary")?;
                }
                self.summarise(&destination, &printing.style, shop)?.report(&mut outcome)
            }
            _ => self.print(&destination, printing, shop, &mut outcome)?,
        }
        if format == Format::Json || (self.is_new && output.path.is_none()) {
            let path = if format == Format::Json { path } else { beside(&path, ".json") };
            outcome.files.push(File { path, bytes: self.into_json(shop)? });
        }
        Ok(outcome)
    }

    pub fn breaches(&self) -> Vec<Problem> {
        self.entries
            .iter()
            .flat_map(|entry| entry.record.breaches().into_iter().map(|it| it.at(&entry.place)))
            .collect()
    }

    pub fn into_json(self, shop: &Shop) -> Result<Vec<u8>> {
        Ok(self.into_saved(shop).to_bytes()?)
    }

    pub fn into_saved(mut self, shop: &Shop) -> Saved {
        let has_bonds = self.entries.iter().any(|entry| !entry.particulars.bonds.is_empty());
        for entry in &mut self.entries {
            let is_in_party = self.saved.parties.iter().any(|party| party.name == entry.particulars.group);
            // A file that is only saved again keeps the keys that it had.
            let is_generated = self.is_new || !entry.particulars.seat.is_empty();
            if !entry.particulars.known_as.is_empty() || is_generated && (has_bonds || is_in_party) {
                entry.particulars.known_as = entry.record.name().to_owned();
            }
        }
        let records: Vec<_> = self.entries.par_iter().map(|entry| (entry.kind, entry.saved())).collect();
        records.into_iter().for_each(|(kind, record)| self.saved.records(kind).push(record));
        self.saved.pictures = self.gallery.saved();
        self.saved.house = shop.assets.own().map(|(place, _)| place.to_owned()).collect();
        self.saved
    }

    /// Those that the players may see.
    pub fn list_visible_entries(&self) -> Vec<&Entry<'_>> {
        self.entries.iter().filter(|entry| !entry.particulars.is_hidden).collect()
    }

    /// The players' pages, and whether each has the primer on its back.
    pub fn leaves(&self, printing: &Printing, shop: &Shop) -> Result<(Vec<Leaf>, bool)> {
        Run::new(self, self.list_visible_entries(), Audience::Players, printing, shop)?.leaves()
    }

    /// All of them together, with their secrets.
    pub fn glance(&self, title: &str, subtitle: &str, style: &Style, shop: &Shop) -> Result<Vec<Leaf>> {
        let blocks = self.entries.iter().map(Block::of).collect();
        let summary = Summary { head: Block::titled(title.into(), subtitle.into()), blocks, in_pairs: true };
        Digest::new(self, vec![summary], style, shop)?.leaves()
    }

    /// A summary, or else a sheet for each.
    pub fn for_the_gm(&self, style: &Style, shop: &Shop) -> Result<Vec<Leaf>> {
        match self.suits_a_summary() {
            true => Digest::new(self, self.summaries(), style, shop)?.leaves(),
            false => {
                Ok(Run::new(self, self.entries.iter().collect(), Audience::Gm, &Printing::plain(style, false), shop)?
                    .leaves()?
                    .0)
            }
        }
    }

    fn summarise(&self, destination: &Destination, style: &Style, shop: &Shop) -> Result<Printed> {
        Digest::new(self, self.summaries(), style, shop)?.print(destination, style, shop)
    }

    fn print(&self, destination: &Destination, printing: &Printing, shop: &Shop, outcome: &mut Outcome) -> Result<()> {
        // The whole table sees a tent.
        let is_tent = printing.layout() == Layout::Tent;
        let shows_secrets = printing.gm && !is_tent;
        let (audience, entries) = match shows_secrets {
            true => (Audience::Gm, self.entries.iter().collect()),
            false => (Audience::Players, self.list_visible_entries()),
        };
        if entries.is_empty() {
            return Err(Problem::new("every row is hidden, so there is nothing for the players")
                .hint("add --gm")
                .into());
        }
        let secrets = describe_secrets(&self.entries);
        // What belongs to a party or a journey is on no member's own page.
        let gm_content = match &secrets {
            _ if self.has_groups() => Some(
                ["the GM's summary".to_owned()].into_iter().chain(secrets.clone()).collect::<Vec<_>>().join(" and "),
            ),
            secrets => secrets.clone().filter(|_| !shows_secrets),
        };
        let gm_destination = gm_content.as_ref().and(destination.to_gm_file());
        if let Some(Destination { path, role, .. }) = &gm_destination {
            (shop.check_output)(path, *role, &outcome.inputs)?;
        }

        let tent_omissions =
            (is_tent && printing.template.is_none()).then(|| omissions::describe_tent_omissions(&entries));
        outcome.summary = counted(entries.len(), self.noun);
        let run = Run::new(self, entries, audience, printing, shop)?;
        run.print(destination)?.report(outcome);
        outcome.inputs.extend(run.list_template_inputs());
        outcome.advice.extend(tent_omissions.flatten());
        outcome.advice.extend(secrets.filter(|_| shows_secrets).map(|secrets| format!("These pages show {secrets}.")));

        match (gm_content, gm_destination) {
            (Some(content), Some(destination)) => {
                let files = self.print_gm_file(&destination, &printing.as_list(), shop)?.files;
                let describe = |file: &File| format!("Keep {} to yourself: it holds {content}.", file.path.display());
                outcome.advice.extend(files.first().map(describe));
                outcome.files.extend(files);
            }
            (Some(content), None) => {
                let problem = Problem::new(format!("left out, since no file can go beside standard output: {content}"));
                outcome.warnings.push(problem.hint("name a file with -o"));
            }
            (None, _) => {}
        }
        Ok(())
    }

    fn print_gm_file(&self, destination: &Destination, printing: &Printing, shop: &Shop) -> Result<Printed> {
        if self.has_groups() {
            return self.summarise(destination, &printing.style, shop);
        }
        let entries =
            self.entries.iter().filter(|entry| entry.particulars.is_hidden || !entry.particulars.secrets.is_empty());
        Run::new(self, entries.collect(), Audience::SecretsOnly, printing, shop)?.print(destination)
    }
}
