//! Forager: known ground, and the difficulty and time of a meal.

use super::{Panel, Worked, row};
use crate::games::myth::character::Attribute::{Awa, Sta};
use crate::games::myth::character::Skill;
use crate::games::myth::formulas::{foraging_time, over};
use crate::games::myth::rules::Season;
use crate::games::{HOUSE, Line};
use crate::wording::counted;

impl Worked<'_> {
    pub(super) fn forager(&self) -> Option<Panel> {
        let (sl, awa) = (self.level(Skill::Forager)?, self.score(Awa));
        let (search, appetite) = (self.bonus(Skill::Search), over(self.score(Sta), 3));
        let speed = sl + self.modifier(Awa) + search;
        let grid = |corner: &str, cell: &dyn Fn(&Season, usize) -> String| {
            let portions = &self.rules.portions;
            let seasons = self.rules.seasons.iter().map(|it| row(&it.name, (0..portions.len()).map(|at| cell(it, at))));
            [row(corner, portions.iter().map(|portion| &portion.name))].into_iter().chain(seasons).collect()
        };
        let meal = |season: &Season, at: usize| {
            let portion = &self.rules.portions[at];
            let dv = portion.dv(season.people);
            format!("{dv} · {}", foraging_time(dv + appetite - speed, portion.quarters.into()))
        };
        let fodder = |season: &Season, at: usize| self.rules.portions[at].dv(season.herbivores).to_string();

        let mut grids = vec![grid(&format!("DV · hours{HOUSE}"), &meal)];
        grids.extend(self.level(Skill::Husbandman).map(|_| grid("Fodder DV", &fodder)));
        let growth = counted(over(awa, 4) as usize, "mile");
        let lines = [
            Line::new(
                "Time",
                "For a meal of your own. Each further eater or point of DV adds 20 minutes, times the portion.",
            ),
            Line::new(
                "Known ground",
                format!(
                    "Main places within {awa} miles, and every path within {awa} furlongs. Each trade SL gained adds {growth}, or {awa} furlongs."
                ),
            ),
            Line::new("Supplies", self.savings()),
        ];
        Some(Panel {
            title: "Forager",
            basis: "AWA, and Search",
            values: vec![self.av("Forager", "", sl, &[Awa], search)],
            lines: Line::filled(lines),
            gist: format!("knows {awa} miles around"),
            grids,
        })
    }

    fn savings(&self) -> String {
        let ritual = match [Skill::Herbal, Skill::Apothecary].map(|trade| self.level(trade).is_some()) {
            [true, true] => "Ritual supplies cost you ×0.27. ",
            [false, false] => "",
            _ => "Ritual supplies cost you ×0.63. ",
        };
        let alchemy = self.level(Skill::Alchemist).map_or("", |_| "Alchemical substances cost you nothing.");
        [ritual, alchemy].concat().trim().to_owned()
    }
}
