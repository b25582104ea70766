//! The GM's summary: a party on a page, a journey by days, or encounters as die tables.

use serde::Serialize;

use super::{Edition, Entry};
use crate::games::{Day, Detail, Kind, Line, View};
use crate::wording::{capitalised, counted, listed};

pub const FACES: usize = 6;

/// It takes one page if it can.
#[derive(Default, Serialize)]
pub struct Summary {
    pub head: Block,
    pub blocks: Vec<Block>,
    /// The blocks stand two abreast.
    pub in_pairs: bool,
}

#[derive(Default, Serialize)]
pub struct Block {
    /// The faces of the die that pick it.
    mark: String,
    /// It heads the blocks that follow.
    is_heading: bool,
    #[serde(flatten)]
    pub view: View,
    secrets: Vec<Line>,
}

impl Block {
    pub fn new(view: View) -> Self {
        Self { view, ..Self::default() }
    }

    pub fn of(entry: &Entry) -> Self {
        Self { secrets: entry.secrets(), ..Self::new(entry.view(Detail::Terse)) }
    }

    pub fn titled(title: String, subtitle: String) -> Self {
        Self::new(View { title, subtitle, ..View::default() })
    }
}

impl Edition<'_> {
    /// Whether a summary holds something that no record does.
    pub(super) fn has_groups(&self) -> bool {
        !self.saved.parties.is_empty() || !self.saved.days.is_empty()
    }

    pub fn suits_a_summary(&self) -> bool {
        self.has_groups() || self.entries.iter().any(|entry| entry.kind == Kind::Encounter)
    }

    /// Every entry is in one of them.
    pub fn summaries(&self) -> Vec<Summary> {
        let mut groups: indexmap::IndexMap<(bool, &str), Vec<&Entry>> = indexmap::IndexMap::new();
        for entry in &self.entries {
            groups.entry((entry.kind == Kind::Encounter, &entry.particulars.group)).or_default().push(entry);
        }
        let mut blocks_of = |are_encounters: bool, name| -> Vec<Block> {
            let group = groups.get_mut(&(are_encounters, name)).map(std::mem::take);
            group.into_iter().flatten().map(Block::of).collect()
        };

        let mut summaries = Vec::new();
        for party in &self.saved.parties {
            let head = Block { secrets: party.secrets(), ..Block::new(party.view()) };
            summaries.push(Summary { head, blocks: blocks_of(false, &party.name), in_pairs: true });
        }
        let (mut blocks, mut miles) = (Vec::new(), 0);
        for day in &self.saved.days {
            blocks.push(Block { is_heading: true, ..Block::new(day.view(miles)) });
            blocks.extend(blocks_of(true, &day.name));
            miles += usize::from(day.miles);
        }
        summaries.extend((!blocks.is_empty()).then(|| journey(&self.saved.days, miles, blocks)));

        for ((are_encounters, name), entries) in groups.into_iter().filter(|(_, entries)| !entries.is_empty()) {
            if are_encounters {
                summaries.extend(entries.chunks(FACES).map(die_table));
            } else {
                let title = if name.is_empty() { capitalised(&format!("{}s", entries[0].kind)) } else { name.into() };
                let blocks = entries.into_iter().map(Block::of).collect();
                summaries.push(Summary { head: Block::titled(title, String::new()), blocks, in_pairs: true });
            }
        }
        summaries
    }
}

fn journey(days: &[Day], miles: usize, blocks: Vec<Block>) -> Summary {
    let terrains: indexmap::IndexSet<String> = days.iter().map(|day| day.terrain.to_lowercase()).collect();
    let subtitle = format!("{} by {}", counted(miles, "mile"), listed(&Vec::from_iter(terrains)));
    let head = Block::titled(format!("A journey of {}", counted(days.len(), "day")), subtitle);
    Summary { head, blocks, in_pairs: false }
}

/// The smallest common die whose faces share out evenly.
fn die_table(entries: &[&Entry]) -> Summary {
    let sides = [6, 4, 10].into_iter().find(|sides| sides % entries.len() == 0).unwrap_or(FACES);
    let each = sides / entries.len();
    let mut blocks: Vec<Block> = entries.iter().copied().map(Block::of).collect();
    let shared = Some(blocks[0].view.setting.clone()).filter(|first| blocks.iter().all(|it| it.view.setting == *first));
    for (block, last) in blocks.iter_mut().zip((each..).step_by(each)) {
        block.mark = if each == 1 { last.to_string() } else { format!("{}–{last}", last + 1 - each) };
        block.view.setting.retain(|_| shared.is_none());
    }
    let title = shared.filter(|it| !it.is_empty()).map_or("Encounters".into(), |setting| capitalised(&setting));
    Summary { head: Block::titled(title, format!("Roll 1d{sides} for an encounter")), blocks, in_pairs: false }
}
