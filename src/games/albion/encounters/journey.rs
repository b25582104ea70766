//! A journey, day by day: miles, weather, checks against getting lost, and whoever is met.

use serde::Deserialize;

use super::{Dealer, Met, Terrain, Time};
use crate::games::Day;
use crate::problem::{Problem, Result};
use crate::tables::Chart;
use crate::terms::whole_number;

const LONGEST: i32 = 1_000;

#[derive(Deserialize)]
struct Pace {
    foot: u16,
    horse: u16,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Weather {
    name: String,
    effect: String,
    /// The percentage of the usual miles that are made.
    pace: u8,
    /// Added to the DC against getting lost, which is then checked.
    #[serde(default)]
    lost: i8,
}

pub fn length(text: &str) -> Result<usize, Problem> {
    whole_number(text, "a number of days", 1..=LONGEST).map(|days| days as usize)
}

/// The days are shared evenly among the terrains of the route, in order.
pub(super) fn roll(dealer: &mut Dealer, route: &[&Terrain], length: usize, on_horseback: bool) -> Result<Met> {
    let tables = &dealer.rules.tables;
    let (paces, weathers): (Chart<Pace>, Chart<Weather>) = (tables.chart("travel-on-land")?, tables.chart("weather")?);
    let (mut days, mut encounters, mut next_check) = (Vec::new(), Vec::new(), 0);
    for index in 0..length {
        let (terrain, name) = (route[index * route.len() / length], format!("Day {}", index + 1));
        let seed = dealer.seed.child(&name);
        let (pace, weather) = (paces.require("pace", &terrain.pace)?, weathers.roll(&mut seed.stream("weather")));
        let usual = if on_horseback { pace.horse } else { pace.foot };

        let check = terrain.lost_dc.filter(|_| index >= next_check || weather.lost > 0);
        if check.is_some() {
            next_check = index + seed.stream("bearings").die(6) as usize;
        }
        let bearings =
            check.map(|dc| format!("The guide rolls WIS + Wilderness lore, DC {}.", dc + i32::from(weather.lost)));

        for (time, chance) in [(Time::Day, terrain.by_day), (Time::Night, terrain.by_night)] {
            if seed.stream(time.id()).die(6) <= chance {
                encounters.push((name.clone(), dealer.deal(terrain, time)?));
            }
        }
        days.push(Day {
            name,
            terrain: terrain.name.clone(),
            miles: (f64::from(usual) * f64::from(weather.pace) / 100.0).round() as u16,
            travel: if on_horseback { "on horseback" } else { "on foot" }.into(),
            weather: format!("{}. {}", weather.name, weather.effect),
            bearings: bearings.unwrap_or_default(),
        });
    }
    Ok((days, encounters))
}
