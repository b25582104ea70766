//! Horseman and Drover.

use super::{Panel, Worked, row};
use crate::games::Line;
use crate::games::myth::character::Attribute::{Agl, Chm, Hrt};
use crate::games::myth::character::{Bundle, Skill};
use crate::games::myth::formulas::{leap_dv, over, progressive};
use crate::wording::counted;

impl Worked<'_> {
    pub(super) fn horseman(&self) -> Option<Panel> {
        let mounts = self.subjects(Bundle::Horseman)?;
        let by_mount = |unit: &str| {
            let each = mounts.iter().map(|(mount, sl)| match mounts.len() {
                1 => format!("{sl}{unit}"),
                _ => format!("{sl}{unit} on {}", mount.to_lowercase()),
            });
            each.collect::<Vec<_>>().join(", ")
        };
        let (jumps, leaps) = ([1, 2, 3, 4, 5, 6], [5, 7, 9, 11, 13, 15]);
        let slots = counted(mounts.len().div_ceil(self.per_slot()), "slot");
        Some(Panel {
            title: "Horseman",
            basis: "AGL, and Beastmaster",
            values: self.each_av("Horseman", &mounts, Agl, self.bonus(Skill::Beastmaster)),
            grids: vec![
                vec![row("Jump, ft high", jumps), row("DV", jumps.map(progressive))],
                vec![row("Leap, ft wide", leaps), row("DV", leaps.map(leap_dv))],
            ],
            lines: vec![
                Line::new("Safe speed", format!("{}, and under the beast’s half rate.", by_mount(" mph"))),
                Line::new("Checks", "DV is the beast’s HRT, + each mph over, + any jump or leap."),
                Line::new("In the saddle", format!("Weapon SL is at most {}.", by_mount(""))),
                Line::new("Slots", format!("{slots}, at {} of mount each.", counted(self.per_slot(), "kind"))),
            ],
            gist: format!("safe to {}", by_mount(" mph")),
        })
    }

    pub(super) fn drover(&self) -> Option<Panel> {
        let sl = self.level(Skill::Drover)?;
        let handling = self.bonus(Skill::Husbandman) * if self.level(Skill::Beastmaster).is_some() { 2 } else { 1 };
        let (mph, team) = (f64::from(over(sl, 4)) / 4.0, [1, 2, 3, 4, 6, 8]);
        let as_good = |trade: Skill| self.level(trade).filter(|level| *level >= sl);
        let (husbandman, smith) = (as_good(Skill::Husbandman), as_good(Skill::Smith));
        let pace = husbandman.or(smith).map(|_| format!("+{mph} mph on the road")).unwrap_or_default();
        let lines = [
            Line::new("Checks", "Add the mph, and the best HRT modifier in the team."),
            Line::new(
                "Pace",
                if pace.is_empty() {
                    "No bonus: it takes a Husbandman or smith of this SL.".into()
                } else {
                    format!("{pace}.")
                },
            ),
            Line::new(
                "Husbandry",
                husbandman.map(|level| format!("The beasts spend {level} fewer Actions a day.")).unwrap_or_default(),
            ),
            Line::new(
                "Smithing",
                smith
                    .map(|_| format!("You keep {} sound at that pace.", counted(self.per_slot(), "cart")))
                    .unwrap_or_default(),
            ),
        ];
        Some(Panel {
            title: "Drover",
            basis: "CHM and HRT, and Husbandman",
            values: vec![self.av("Drover", "", sl, &[Chm, Hrt], handling)],
            grids: vec![vec![row("Beasts", team), row("DV", team.map(progressive))]],
            lines: Line::filled(lines),
            gist: pace,
        })
    }
}
