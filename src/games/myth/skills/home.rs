//! Dancer and Cottage Crafts.

use super::{Panel, Worked};
use crate::games::Line;
use crate::games::myth::character::Attribute::{Awa, Crd};
use crate::games::myth::character::{Bundle, Skill};
use crate::games::myth::formulas::over;
use crate::problem::Problem;
use crate::wording::{counted, listed};

impl Worked<'_> {
    pub(super) fn dancer(&self) -> Option<Panel> {
        let (sl, awa) = (self.level(Skill::Dancer)?, self.score(Awa));
        let practice = format!("{} in {}", counted(sl as usize, "hour"), counted((over(awa, 4) + sl) as usize, "day"));
        Some(Panel {
            title: "Dancer",
            basis: "CRD",
            values: vec![self.av("Dancer", "", sl, &[Crd], 0)],
            lines: vec![
                Line::new("Practice", format!("{practice}. AV is −1 for each 4 hours owed.")),
                Line::new("Figures", format!("DV is +1 for each dancer beyond {}.", awa + sl)),
            ],
            gist: format!("practises {practice}"),
            ..Panel::default()
        })
    }

    pub(super) fn crafts(&self) -> Option<Panel> {
        let (crafts, cap) = (self.subjects(Bundle::Crafts)?, self.score(Crd));
        let speciality = match self.crafts_past_cap()[..] {
            [only] => format!("your speciality, {}", only.to_lowercase()),
            _ => "one speciality".into(),
        };
        Some(Panel {
            title: "Cottage Crafts",
            basis: "CRD",
            values: self.each_av("Cottage Crafts", &crafts, Crd, 0),
            lines: vec![Line::new("Limit", format!("SL {cap}, save in {speciality}, or under a master."))],
            gist: format!("SL limit {cap}"),
            ..Panel::default()
        })
    }

    fn crafts_past_cap(&self) -> Vec<&str> {
        let crafts = self.subjects(Bundle::Crafts).into_iter().flatten();
        crafts.filter(|(_, sl)| *sl > self.score(Crd)).map(|(name, _)| name).collect()
    }

    pub fn breaches(&self) -> Vec<Problem> {
        let past = Some(self.crafts_past_cap()).filter(|past| past.len() > 1);
        let breach = |past: Vec<&str>| {
            format!("{} are all above CRD {}, which takes a master's training", listed(&past), self.score(Crd))
        };
        past.map(breach).map(Problem::new).into_iter().collect()
    }
}
