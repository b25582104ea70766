//! Swimmer: speeds, breath, depth and loads.

use super::{Panel, Worked, row};
use crate::games::Line;
use crate::games::myth::character::Attribute::{Agl, Cnd, Sta, Str};
use crate::games::myth::character::{ALLOWANCE, Skill, WEIGHT};
use crate::games::myth::formulas::{over, pulse_move, swim_speed};
use crate::wording::{counted, plain};

/// Anybody's air lasts to this depth, and is halved again at each such step, in feet.
const ATMOSPHERE: i32 = 33;

impl Worked<'_> {
    pub(super) fn swim_speed(&self) -> Option<i32> {
        let agl = self.score(Agl);
        let worked = self.level(Skill::Swimmer).map(|sl| swim_speed(self.rules.base_speed(agl), agl, sl));
        self.character.overrides.swim_speed.map(|given| given.0).or(worked)
    }

    pub(super) fn swimmer(&self) -> Option<Panel> {
        let (speed, sl) = (self.swim_speed()?, self.level(Skill::Swimmer).unwrap_or(0));
        let surface = [4, 3, 2, 1].map(|quarters| over(speed * quarters, 4));
        let under = surface.map(|speed| over(speed, 2));
        let speeds = vec![
            row("Yards a minute", ["Full", "¾", "½", "¼"]),
            row("Surface", surface),
            row("Pulse move", surface.map(pulse_move)),
            row("Under water", under),
            row("Pulse move", under.map(pulse_move)),
        ];

        let weight = self.character.weight_lb.map_or(0, |weight| weight.0);
        let limits = |tenths: i32| {
            self.rules.loads.iter().map(move |load| over(weight * i32::from(load.percent) * tenths, 1000))
        };
        let loads = vec![
            row(&format!("Pounds{}", self.rolled(WEIGHT)), self.rules.loads.iter().map(|load| &load.name)),
            row("Carried", limits(10)),
            row("Towed", limits(self.score(Sta).max(10))),
        ];

        let allowance = self.character.action_allowance.map_or(0, |allowance| allowance.0) + 1;
        let (easy, deep, mark) = (over(allowance, 4) + over(sl, 4), over(allowance, 4) + sl, self.rolled(ALLOWANCE));
        let pulses = counted(2 * (deep - easy) as usize, "Pulse");
        let depth = (self.score(Str) + over(self.score(Cnd), 4) * sl).max(ATMOSPHERE);
        let rescue = plain(self.modifier(Agl) + self.modifier(Str)) + self.mark(&[Agl, Str]);
        Some(Panel {
            title: "Swimmer",
            basis: "STR and AGL",
            values: vec![self.av("Swimmer", "", sl, &[Str, Agl], 0)],
            grids: vec![speeds, loads],
            lines: vec![
                Line::new("Allowance", format!("{allowance}{mark}, with 1 for this skill.")),
                Line::new("Breath", format!("{easy}{mark} points, or {deep}{mark} after {pulses} of deep breathing.")),
                Line::new("Depth", format!("Air halves at {depth} ft, and every {ATMOSPHERE} ft below.")),
                Line::new("Rescuing you", format!("DV {rescue}, + {} − the rescuer’s STA.", self.score(Sta))),
            ],
            gist: format!("{speed} yd a minute, {} under water; breath {easy}{mark}; depth {depth} ft", under[0]),
        })
    }
}
