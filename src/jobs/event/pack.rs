//! One table's pages, in handing-out order, and its saved files.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::bonds::BondTemplates;
use super::directory::{EventDirectory, compute_checksum};
use super::plan::{Plan, Table};
use super::seating::{SeatInputs, Seating};
use crate::dice::Seed;
use crate::games::{Detail, GAMES, Game, Kind, Line, Listing};
use crate::jobs::edition::{Edition, Entry, Printing, describe_secrets, page};
use crate::jobs::opened::Opened;
use crate::jobs::request::{self, typed_out};
use crate::jobs::roster::{Reading, Roster};
use crate::jobs::saved::{EventRecord, Saved};
use crate::jobs::{Outcome, Shop, rolling, screen};
use crate::press::{Bookmark, Layout, Leaf};
use crate::problem::{Error, Problem, Result};

/// The names of the event's PDFs.
pub const PARTS: [&str; 4] = ["players", "tents", "gm", "screens"];

#[derive(Default)]
pub struct Pack {
    /// The pages for each of `PARTS`.
    pub parts: [Vec<Leaf>; 4],
    pub characters: usize,
    pub outcome: Outcome,
}

struct Packer<'a> {
    plan: &'a Plan,
    table: &'a Table,
    directory: &'a EventDirectory,
    bond_templates: &'a BondTemplates,
    printing: &'a Printing,
    shop: &'a Shop<'a>,
    seed: Seed,
    /// The event, the table and the slot.
    stamp: String,
    outcome: Outcome,
}

/// What all of an event's tables share.
pub struct EventContext<'a> {
    pub plan: &'a Plan,
    pub directory: &'a EventDirectory,
    /// Every game's rules by its id, read once for the whole event.
    pub games: BTreeMap<&'static str, Result<Box<dyn Game>>>,
    pub bond_templates: BondTemplates,
    /// Of the house's data files, from which characters are generated too.
    pub house_checksum: String,
    pub printing: Printing,
}

impl Pack {
    pub fn make(context: &EventContext, table: &Table, shop: &Shop) -> Result<Self> {
        let EventContext { plan, directory, bond_templates, printing, .. } = context;
        // A table's own seed goes beneath the event's, which settles the coats of arms.
        let seed = plan.seed.child(table.seed.as_ref().map_or(table.key(), Seed::to_string));
        let stamp = joined([&plan.title, &table.name, &table.slot]);
        let mut packer =
            Packer { plan, table, directory, bond_templates, printing, shop, seed, stamp, outcome: Outcome::default() };
        let reading = table.roster.as_ref().map(|reading| Reading {
            file: plan.folder.join(&reading.file),
            game: table.game.map(|game| game.id.into()),
            seed: Some(packer.seed.clone()),
            ..reading.clone()
        });
        packer.outcome.inputs.extend(reading.as_ref().map(|reading| reading.file.clone()));
        match reading {
            Some(reading) if Saved::is_saved_file(&reading.file) => packer.pack_saved_file(&reading.file),
            Some(reading) => packer.pack_roster(reading.read(shop, &GAMES[0])?, context),
            None => packer.pack_roster(Roster::empty(table.game.unwrap_or(&GAMES[0])), context),
        }
    }
}

impl<'a> Packer<'a> {
    fn get_file_stem(&self) -> String {
        Some(self.table.key()).filter(|key| !key.is_empty()).unwrap_or("table".into())
    }

    fn read_seating(&self, inputs: SeatInputs, listing: &'static Listing) -> Result<Seating<'a>> {
        let earlier_file = self.directory.read_earlier_file(&format!("{}.json", self.get_file_stem()))?;
        Seating::new(earlier_file, inputs, listing, self.bond_templates)
    }

    fn pack_saved_file(mut self, path: &Path) -> Result<Pack> {
        let opened = Opened::read(path, self.shop)?;
        let (mut edition, warnings) = opened.edition(&Vec::from_iter(0..opened.count()))?;
        self.outcome.warnings.extend(warnings);
        self.outcome.inputs.extend(edition.gallery.paths.iter().cloned());
        let mut inputs = SeatInputs::new();
        for entry in &mut edition.entries {
            let seats = (1..).map(|occurrence| format!("{}.{occurrence}", entry.record.name().to_lowercase()));
            entry.particulars.seat = seats.into_iter().find(|seat| !inputs.contains_key(seat)).unwrap_or_default();
            inputs.insert(
                entry.particulars.seat.clone(),
                compute_checksum((entry.record.saved(), &entry.particulars.bonds)),
            );
        }
        let seating = self.read_seating(inputs, opened.listing)?;
        self.pack(edition, &*opened.game, &seating)
    }

    fn pack_roster(mut self, mut roster: Roster, context: &EventContext) -> Result<Pack> {
        let (listing, options) = (roster.listing, &self.table.options);
        let game = context.games[listing.id].as_deref().map_err(Error::clone)?;
        options.check((listing.options)(Kind::Character), listing.title)?;
        let members = roster.members();
        // A hidden row takes no player's seat.
        let hidden_count = roster.count_hidden_members();
        let seat_count = self.table.seats(members.len() - hidden_count) + hidden_count;
        let table_inputs = compute_checksum((&self.seed, options, &context.house_checksum));
        let member_seats = members.iter().map(|member| {
            let seat = member.seed.to_string().rsplit('/').next().unwrap_or("").to_owned();
            (seat, compute_checksum((&table_inputs, &member.name, &member.cells)))
        });
        let spare_seats =
            (1..=seat_count - members.len()).map(|number| (format!("spare {number}"), table_inputs.clone()));
        let inputs: SeatInputs = member_seats.chain(spare_seats).collect();
        let seats: Vec<String> = inputs.keys().cloned().collect();
        let seating = self.read_seating(inputs, listing)?;

        let records = game.company(&members, seat_count, &seating.list_kept_characters(), &self.seed, options)?;
        roster.assign_seats(&seats);
        let mut edition = roster.edition(records, &mut self.outcome)?;
        let spares = edition.entries.iter_mut().filter(|entry| entry.particulars.seat.is_empty());
        for (entry, seat) in spares.zip(&seats[members.len()..]) {
            entry.particulars.seat.clone_from(seat);
        }
        edition.saved.seed = Some(self.seed.clone());
        edition.saved.options = options.clone();
        self.pack(edition, game, &seating)
    }

    fn pack<'g>(mut self, mut company: Edition<'g>, game: &'g dyn Game, seating: &Seating) -> Result<Pack> {
        let (table, style, shop) = (self.table, &self.printing.style, self.shop);
        company.saved.title = Some(self.stamp.clone());
        let (record, has_edits) = seating.merge(&mut company, game, &self.seed, &mut self.outcome)?;
        seating.save_unseated_characters(&self.get_file_stem(), self.directory, &mut self.outcome)?;
        let withheld = describe_secrets(&company.entries);
        self.outcome
            .advice
            .extend(withheld.map(|secrets| format!("Withheld from the players of `{}`: {secrets}.", table.name)));
        self.outcome.warnings.extend(company.breaches());

        let mut players =
            page("event/cover", "Pick a character", self.plan.title.clone(), self.cover(&company), style, shop)?;
        self.end_sheet(&mut players);
        let (sheets, all_have_primers) = company.leaves(self.printing, shop)?;
        players.extend(sheets);
        if !all_have_primers {
            players.extend(company.primer(style, shop)?);
            self.end_sheet(&mut players);
        }
        let tents =
            company.leaves(&Printing { layout: Some(Layout::Tent), duplex: false, ..self.printing.clone() }, shop)?.0;

        let mut gm = company.glance(&table.name, &joined([&table.slot, &table.gm]), style, shop)?;
        let stamp = format!("For the GM only · {}", self.stamp);
        gm.extend(page("event/tracker", "Initiative and wounds", stamp, tracker(&company.entries), style, shop)?);
        let (listing, characters) = (company.game, company.list_visible_entries().len());
        let file_name = format!("{}.json", self.get_file_stem());
        self.directory.add_saved_file(&file_name, company.into_saved(shop), record, has_edits, &mut self.outcome)?;
        gm.extend(self.opposition(listing, game)?);

        let parts = [players, tents, gm, self.screen(listing)?].map(|leaves| self.under_its_name(leaves));
        Ok(Pack { parts, characters, outcome: self.outcome })
    }

    fn opposition(&mut self, listing: &'static Listing, game: &dyn Game) -> Result<Vec<Leaf>> {
        let mut leaves = Vec::new();
        for (at, order) in self.table.opposition.iter().enumerate() {
            let number = self.table.opposition[..=at].iter().filter(|it| it.kind == order.kind).count();
            let (name, mut options) = (format!("{}-{number}", order.kind.command()), order.options.clone());
            let file_name = format!("{}-{name}.json", self.get_file_stem());
            if let Some(file) = self.directory.read_earlier_file(&file_name)?.filter(|file| file.is_edited) {
                let opened = Opened::new(file.saved, &file.path, self.shop)?;
                let (edition, warnings) = opened.edition(&Vec::from_iter(0..opened.count()))?;
                leaves.extend(edition.for_the_gm(&self.printing.style, self.shop)?);
                self.outcome.warnings.extend(warnings);
                self.outcome.advice.push(format!("Kept and printed your edited {}.", file.path.display()));
                self.outcome.inputs.push(file.path);
                continue;
            }
            // They are matched to the table's level, unless they have their own.
            let has_levels = (listing.options)(order.kind).iter().any(|option| option.name == "level");
            if let Some(level) = self.table.options.0.get("level").filter(|_| has_levels) {
                options.0.entry("level".into()).or_insert(level.clone());
            }
            let edition = rolling::edition(listing, game, order.kind, order.count, &self.seed.child(&name), &options);
            let mut edition = edition.map_err(|error| error.at(format!("`{}`", order.kind.command())))?;
            edition.saved.title = Some(self.stamp.clone());
            leaves.extend(edition.for_the_gm(&self.printing.style, self.shop)?);
            self.directory.add_saved_file(
                &file_name,
                edition.into_saved(self.shop),
                EventRecord::default(),
                false,
                &mut self.outcome,
            )?;
        }
        Ok(leaves)
    }

    fn screen(&mut self, listing: &Listing) -> Result<Vec<Leaf>> {
        let Some(keys) = &self.table.screen else { return Ok(Vec::new()) };
        let (files, keys): (Vec<_>, Vec<_>) = keys.iter().partition(|(key, _)| *key == "files");
        let files = files.into_iter().flat_map(|(_, it)| it.as_array().cloned().unwrap_or(vec![it.clone()]));
        let files: Vec<_> = files.map(|file| self.plan.folder.join(typed_out(&file))).collect();
        let barred = ["output", "format", "force", "paper", "theme", "title", "copies", "game"];
        let flags =
            request::flags::<screen::Request>(keys.into_iter().map(|(key, it)| (key.clone(), typed_out(it))), &barred);
        let mut request: screen::Request = request::parse(&flags.map_err(|it: Problem| it.at("`screen`"))?, &files)?;
        request.plan = request.plan.map(|plan| self.plan.folder.join(plan));
        request.sources.game = listing.has_rules().then(|| listing.id.into());
        request.style = self.printing.style.clone();
        screen::leaves(&request, self.shop, &mut self.outcome).map_err(|error| error.at("`screen`"))
    }

    fn cover(&self, company: &Edition) -> Value {
        let picks = company.list_visible_entries().into_iter().map(|entry| {
            let (view, brief) = (entry.record.view(Detail::Terse), entry.record.view(Detail::Brief));
            let stats = view.stats.first().into_iter().flatten().take(2);
            json!({
                "name": view.title, "subtitle": brief.subtitle, "player": view.player(),
                "figures": stats.map(|it| format!("{} {}", it.name, it.text)).collect::<Vec<_>>().join(" · "),
                "sketch": view.paragraphs.iter().find(|line| line.name.is_empty()).map_or("", |line| &line.text),
            })
        });
        let Table { name, slot, gm, blurb, .. } = self.table;
        let details = Line::filled([
            Line::new("When", slot),
            Line::new("Game", company.game.title),
            Line::new("Game master", gm),
        ]);
        json!({ "event": self.plan.title, "name": name, "details": details, "blurb": blurb, "picks": Value::from_iter(picks) })
    }

    /// In two-sided printing, whatever follows begins on a fresh sheet.
    fn end_sheet(&self, leaves: &mut Vec<Leaf>) {
        if self.printing.duplex && leaves.len() % 2 == 1 {
            leaves.push(Leaf::blank(self.printing.style.paper(self.shop).size()));
        }
    }

    fn under_its_name(&self, mut leaves: Vec<Leaf>) -> Vec<Leaf> {
        leaves.iter_mut().flat_map(|leaf| &mut leaf.bookmarks).for_each(|mark| mark.depth += 1);
        let title = joined([&self.table.name, &self.table.slot]);
        leaves
            .iter_mut()
            .take(1)
            .for_each(|first| first.bookmarks.insert(0, Bookmark { title: title.clone(), depth: 0 }));
        leaves
    }
}

fn tracker(entries: &[Entry]) -> Value {
    let rows = entries.iter().map(|entry| {
        let view = entry.record.view(Detail::Terse);
        let stats: Vec<&Line> = view.stats.first().into_iter().flatten().take(5).collect();
        json!({ "name": view.title, "player": view.player(), "stats": stats, "hp": view.boxes.unwrap_or(0) })
    });
    json!({ "rows": Value::from_iter(rows) })
}

fn joined<const N: usize>(parts: [&String; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join(" · ")
}
