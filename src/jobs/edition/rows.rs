//! Records as a spreadsheet that `roster` reads back.

use indexmap::IndexMap;

use super::{Edition, Entry};
use crate::games::{Line, Listing};
use crate::spreadsheet;
use crate::text::HeadingVocabulary;

pub fn to_csv(edition: &Edition, vocabulary: &HeadingVocabulary) -> Vec<u8> {
    let mut records: Vec<Vec<Line>> =
        edition.entries.iter().map(|entry| cells(edition.game, entry, vocabulary)).collect();
    // What belongs to a party or a day is for the GM, and stands in the first row of its group.
    for (group, lines) in list_group_lines(edition) {
        if let Some(index) = edition.entries.iter().position(|entry| entry.particulars.group == group) {
            records[index].extend(lines);
        }
    }
    // A heading that comes twice in a record has two columns.
    let mut columns: IndexMap<(&str, usize), Vec<&str>> = IndexMap::new();
    for (row, cells) in records.iter().enumerate() {
        for (index, cell) in cells.iter().enumerate() {
            let earlier = cells[..index].iter().filter(|other| other.name == cell.name).count();
            columns.entry((&cell.name, earlier)).or_insert_with(|| vec![""; records.len()])[row] = &cell.text;
        }
    }
    let header = columns.keys().map(|(heading, _)| *heading).collect();
    let rows = (0..records.len()).map(|row| columns.values().map(|column| column[row]).collect());
    spreadsheet::to_csv(&[header].into_iter().chain(rows).collect::<Vec<_>>())
}

/// The name of each party and day, with its own figures and story under secret headings.
fn list_group_lines<'a>(edition: &'a Edition) -> impl Iterator<Item = (&'a str, Vec<Line>)> {
    let label_lines = |noun: &str, view: crate::games::View, secrets: Vec<Line>| -> Vec<Line> {
        let lines = [Line::new("Description", view.subtitle)].into_iter().chain(view.facts).chain(secrets);
        Line::filled(lines.map(|line| Line::new(format!("GM {noun} {}", line.name.to_lowercase()), line.text)))
    };
    let parties = edition
        .saved
        .parties
        .iter()
        .map(move |party| (&*party.name, label_lines("party", party.view(), party.secrets())));
    let days = edition.saved.days.iter().scan(0, move |miles_before, day| {
        let view = day.view(*miles_before);
        *miles_before += usize::from(day.miles);
        Some((&*day.name, label_lines("day", view, Vec::new())))
    });
    parties.chain(days)
}

/// A party or a day that has no record has no row to stand in.
pub fn describe_omissions(edition: &Edition) -> Option<String> {
    let groups: std::collections::BTreeSet<&str> =
        edition.entries.iter().map(|entry| &*entry.particulars.group).collect();
    let names: Vec<&str> =
        list_group_lines(edition).map(|(name, _)| name).filter(|name| !groups.contains(name)).collect();
    (!names.is_empty())
        .then(|| format!("A CSV file has no row for {}; a .json file holds them.", crate::wording::listed(&names)))
}

fn cells(game: &Listing, entry: &Entry, vocabulary: &HeadingVocabulary) -> Vec<Line> {
    let particulars = &entry.particulars;
    let game = if game.has_rules() { game.id } else { "" };
    let common = [
        Line::new("Group", &particulars.group),
        Line::new("Portrait", &particulars.portrait),
        Line::new("Game", game),
        Line::new("Bond", particulars.bonds.join(" ")),
        Line::new("Hidden row", if particulars.is_hidden { "yes" } else { "" }),
    ];
    // A secret must still be one when the file is read again.
    let secrets = particulars.secrets.iter().map(|secret| match vocabulary.is_secret(&secret.name) {
        true => secret.clone(),
        false => Line::new(format!("Secret {}", secret.name).trim_end(), &secret.text),
    });
    entry
        .record
        .cells()
        .into_iter()
        .chain(common.into_iter().filter(|cell| !cell.text.is_empty()))
        .chain(secrets)
        .collect()
}
