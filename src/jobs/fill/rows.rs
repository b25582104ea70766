//! A roster or a saved file, as rows to fill a form from.

use std::path::Path;

use serde_json::Value;

use super::Request;
use crate::forms::Form;
use crate::games::{Detail, Line, plain};
use crate::jobs::edition::{Edition, describe_secrets};
use crate::jobs::opened::Opened;
use crate::jobs::roster::Reading;
use crate::jobs::saved::Saved;
use crate::jobs::{Outcome, Shop};
use crate::problem::{Problem, Result};
use crate::text::convert_to_plain_text;

pub struct Row {
    pub name: String,
    /// How messages refer to it.
    pub place: String,
    /// The filled ones.
    pub cells: Vec<Line>,
    /// The headings of the secrets that are left out.
    pub withheld: Vec<String>,
    /// Its saved form, if its game has rules. Then its cells are ours, and few of them are expected to match.
    pub data: Option<Value>,
}

pub fn read(file: &Path, form: &Form, request: &Request, shop: &Shop, outcome: &mut Outcome) -> Result<Vec<Row>> {
    if Saved::is_saved_file(file) {
        let opened = Opened::read(file, shop)?;
        return Ok(rows(&opened.edition(&Vec::from_iter(0..opened.count()))?.0, None, request.gm, outcome));
    }
    let printed_fields = form.list_fillable_fields().filter(|(_, field)| field.is_printed());
    let form_field_names = printed_fields.map(|(_, field)| field.name.clone()).collect();
    let mut roster =
        Reading { file: file.into(), form_field_names, ..request.reading.clone() }.read(shop, &plain::LISTING)?;
    let game = (roster.listing.load)(shop.assets)?;
    let edition = roster.edition(game.roster(&roster.members()), outcome)?;
    Ok(rows(&edition, roster.name_heading.as_deref(), request.gm, outcome))
}

fn rows(edition: &Edition, name_heading: Option<&str>, with_secrets: bool, outcome: &mut Outcome) -> Vec<Row> {
    let withheld = describe_secrets(&edition.entries).filter(|_| !with_secrets);
    outcome
        .warnings
        .extend(withheld.map(|secrets| Problem::new(format!("left out: {secrets}")).hint("--gm fills them in")));

    let rows = edition.entries.iter().filter(|entry| with_secrets || !entry.particulars.is_hidden).map(|entry| {
        let (record, particulars, has_rules) = (&entry.record, &entry.particulars, edition.game.has_rules());
        let mut cells = record.cells();
        cells.iter_mut().zip(name_heading).for_each(|(name, heading)| name.name = heading.into());
        cells.push(Line::new("Group", &particulars.group));
        cells.extend(particulars.secrets.iter().filter(|_| with_secrets).cloned());
        let mut cells =
            Line::filled(cells.into_iter().map(|cell| Line::new(cell.name, convert_to_plain_text(&cell.text))));
        // A row leaves derived figures blank, but a form wants them.
        let figures = record.view(Detail::Full).stats.concat().into_iter().filter(|_| has_rules);
        cells.extend(Vec::from_iter(figures.filter(|figure| cells.iter().all(|cell| cell.name != figure.name))));
        let withheld = particulars.secrets.iter().filter(|_| !with_secrets).map(|it| it.name.clone()).collect();
        Row {
            withheld,
            name: record.name().into(),
            place: entry.place.clone(),
            cells,
            data: has_rules.then(|| record.saved()),
        }
    });
    rows.collect()
}
