//! Lore, Linguist and Literatus.

use indexmap::IndexMap;

use super::{Panel, Worked, row};
use crate::games::Line;
use crate::games::myth::character::Attribute::{Awa, Crd};
use crate::games::myth::character::{Bundle, Skill};
use crate::games::myth::formulas::{handwriting_dv, over};
use crate::wording::{alike, capitalised, counted, plain};

impl Worked<'_> {
    pub(super) fn lore(&self) -> Option<Panel> {
        let lores = self.subjects(Bundle::Lore)?;
        let general = lores.iter().find(|(name, _)| alike(name, Bundle::Lore.usual_subject())).unwrap_or(&lores[0]).1;
        let shown = |levels: i32| plain(levels + self.modifier(Awa)) + self.mark(&[Awa]);
        let both = |sl: i32| [shown(sl.max(general) + over(sl.min(general), 4)), shown(sl + general)];

        let own = [Skill::Trade, Skill::Swimmer, Skill::Forager, Skill::Drover, Skill::Dancer].map(|skill| {
            Some((
                if skill == Skill::Trade { "Your trade".into() } else { capitalised(skill.id()) },
                self.level(skill)?,
            ))
        });
        let bundled = [Bundle::Horseman, Bundle::Crafts]
            .map(|bundle| Some((capitalised(bundle.id()), self.subjects(bundle)?.iter().map(|it| it.1).max()?)));
        let rows: Vec<_> = own.into_iter().chain(bundled).flatten().map(|(name, sl)| row(&name, both(sl))).collect();
        let gist = self
            .level(Skill::Trade)
            .map(both)
            .map(|[about, craft]| format!("about the trade {about}, its craft {craft}"));
        let heads = row("AV to recall", ["About it", "Its craft"]);
        Some(Panel {
            title: "Lore",
            basis: "AWA",
            values: self.each_av("Lore", &lores, Awa, 0),
            grids: (!rows.is_empty()).then(|| [heads].into_iter().chain(rows).collect()).into_iter().collect(),
            gist: gist.unwrap_or_default(),
            ..Panel::default()
        })
    }

    /// `Danish (Norse)` names its own. A language of no known family is a family by itself.
    fn family<'b>(&'b self, language: &'b str) -> &'b str {
        let named = language.strip_suffix(')').and_then(|rest| Some(rest.rsplit_once('(')?.1));
        named.or(self.rules.tongues.named(language).map(|tongue| &*tongue.family)).unwrap_or(language)
    }

    pub(super) fn linguist(&self) -> Option<Panel> {
        let (languages, each) = (self.subjects(Bundle::Linguist)?, self.per_slot());
        let mut families: IndexMap<String, usize> = IndexMap::new();
        languages.iter().for_each(|(name, _)| *families.entry(self.family(name).to_lowercase()).or_default() += 1);
        let slots = counted(families.values().map(|count| count.div_ceil(each)).sum::<usize>().div_ceil(each), "slot");
        let most = counted(each * each, "language");
        Some(Panel {
            title: "Linguist",
            basis: "AWA",
            values: self.each_av("Linguist", &languages, Awa, 0),
            lines: vec![Line::new(
                "Slots",
                format!("You use {slots}. One holds {most}: {each} each from up to {each} families."),
            )],
            ..Panel::default()
        })
    }

    /// Reading one language of a family is reading all of it that is spoken, at the spoken level.
    pub(super) fn literatus(&self) -> Option<Panel> {
        let read: indexmap::IndexSet<String> =
            self.character.literatus.iter().map(|name| self.family(name).to_lowercase()).collect();
        let spoken = self.subjects(Bundle::Linguist).unwrap_or_default();
        let languages: Vec<_> =
            spoken.into_iter().filter(|it| read.contains(&self.family(it.0).to_lowercase())).collect();
        let (slots, hand) = (counted(read.len().div_ceil(self.per_slot()), "slot"), handwriting_dv(self.score(Crd)));
        let unspoken = self
            .character
            .literatus
            .iter()
            .filter(|name| languages.iter().all(|(language, _)| !alike(self.family(language), self.family(name))));
        let lines = [
            Line::new("At no spoken SL", unspoken.cloned().collect::<Vec<_>>().join(", ")),
            Line::new("Slots", format!("You use {slots}. One holds {} of the families.", self.per_slot())),
            Line::new("Your handwriting", format!("DV {hand} to read.")),
        ];
        (!read.is_empty()).then(|| Panel {
            title: "Literatus",
            basis: "AWA, at the spoken SL",
            values: self.each_av("Literatus", &languages, Awa, 0),
            lines: Line::filled(lines),
            gist: format!("handwriting DV {hand}"),
            ..Panel::default()
        })
    }
}
