//! The words and figures of a character's sheet, and of the neutral view.

use serde::Serialize;

use super::character::{ALLOWANCE, Attribute, Skill, WEIGHT};
use super::skills::{Panel, Worked};
use crate::games::{Detail, HOUSE, Line, View};
use crate::wording::{capitalised, signed};

#[derive(Default, Serialize)]
pub struct Sheet {
    name: String,
    subtitle: String,
    attributes: Vec<Line>,
    particulars: Vec<Line>,
    /// In two columns of about the same depth.
    columns: [Vec<Panel>; 2],
    notes: Vec<Line>,
}

const PARTICULARS: [&str; 4] = ["Player", "Body weight", "Action Allowance", "Trades"];

impl Sheet {
    pub fn blank() -> Self {
        Self {
            attributes: Attribute::ALL.iter().map(|it| Line::new(it.id().to_uppercase(), "")).collect(),
            particulars: PARTICULARS.map(|name| Line::new(name, "")).into(),
            ..Self::default()
        }
    }

    pub fn new(worked: &Worked) -> Self {
        let character = worked.character;
        let attribute = |it: &Attribute| {
            let name = it.id().to_uppercase() + worked.rolled(it.id());
            Line::new(name, worked.score(*it).to_string()).noted(signed(worked.modifier(*it)) + worked.mark(&[*it]))
        };
        let trades = character.skills.iter().filter(|(skill, _)| **skill > Skill::Trade);
        let particulars = [
            character.player.clone(),
            character.weight_lb.iter().map(|pounds| format!("{pounds} lb{}", worked.rolled(WEIGHT))).collect(),
            character.action_allowance.iter().map(|points| format!("{points}{}", worked.rolled(ALLOWANCE))).collect(),
            trades.map(|(skill, sl)| format!("{}\u{a0}{sl}", capitalised(skill.id()))).collect::<Vec<_>>().join(", "),
        ];
        let trade = worked.level(Skill::Trade).map(|sl| format!("trade SL {sl}"));
        let subtitle = Some(character.calling.clone()).filter(|it| !it.is_empty()).into_iter().chain(trade);
        Self {
            name: character.name.clone(),
            subtitle: capitalised(&subtitle.collect::<Vec<_>>().join(" · ")),
            attributes: Attribute::ALL.iter().map(attribute).collect(),
            particulars: PARTICULARS.into_iter().zip(particulars).map(|(name, text)| Line::new(name, text)).collect(),
            columns: halves(worked.panels()),
            notes: Line::filled(character.extras.iter().cloned().chain([Line::new("Notes", &character.notes)])),
        }
    }

    pub fn view(self, detail: Detail) -> View {
        let skills = self.columns.iter().flatten().map(|panel| panel.line(detail));
        let facts: Vec<Line> = skills.chain(Line::filled(self.particulars)).collect();
        let is_marked = |line: &Line| [&line.name, &line.text, &line.note].iter().any(|words| words.contains(HOUSE));
        View {
            has_house_rules: self.attributes.iter().chain(&facts).any(is_marked),
            title: self.name,
            subtitle: self.subtitle,
            stats: self.attributes.chunks(4).map(Vec::from).collect(),
            paragraphs: self.notes,
            facts,
            ..View::default()
        }
    }
}

fn halves(mut panels: Vec<Panel>) -> [Vec<Panel>; 2] {
    let depth = |panels: &[Panel]| -> usize {
        let lines =
            |panel: &Panel| panel.lines.iter().map(|line| 1 + (line.name.len() + line.text.len()) / 62).sum::<usize>();
        panels.iter().map(|it| 2 + it.values.len() + it.grids.iter().map(Vec::len).sum::<usize>() + lines(it)).sum()
    };
    let cut = (0..=panels.len()).rev().min_by_key(|cut| depth(&panels[..*cut]).max(depth(&panels[*cut..])));
    let right = panels.split_off(cut.unwrap_or(0));
    [panels, right]
}

impl Panel {
    fn line(&self, detail: Detail) -> Line {
        let values =
            self.values.iter().map(|av| format!("{} AV\u{a0}{}", av.subject, av.shown).trim_start().to_owned());
        let values = values.collect::<Vec<_>>().join(", ");
        let gist: Vec<&str> = [&*values, &self.gist].into_iter().filter(|words| !words.is_empty()).collect();
        let gist = capitalised(&gist.join("; ")) + ".";
        let more = self.lines.iter().filter(|line| detail == Detail::Full && IN_FULL.contains(&&*line.name));
        Line::new(self.title, more.fold(gist, |text, line| format!("{text} {}: {}", line.name, line.text)))
    }
}

/// The lines that a large card adds to the gist.
const IN_FULL: [&str; 5] = ["In the saddle", "Supplies", "Husbandry", "Smithing", "Figures"];
