//! Random encounters: the book's dice for distance, surprise and reaction, over tables of our own.

mod creatures;
mod dealer;
mod encounter;
mod journey;

use serde::Deserialize;

pub use creatures::{save_dc_of, to_hit_of};
pub use encounter::Encounter;

use self::dealer::Dealer;
use super::creation::level_option;
use super::rules::Rules;
use super::terms::Level;
use crate::dice::Seed;
use crate::games::{Day, GameOption, Options};
use crate::problem::{Error, Problem, Result};
use crate::terms::term;
use crate::wording::alike;

pub const OPTIONS: &[GameOption] = &[
    GameOption {
        name: "terrain",
        value: Some("A,B"),
        help: "road, forest, hills, mountains, marsh, coast, village, city or ruin; several take turns [default: road]",
    },
    GameOption { name: "night", value: None, help: "By night, and not by day" },
    GameOption { name: "level", value: Some("N"), help: "The level of the players' characters [default: 1]" },
    GameOption { name: "journey", value: Some("DAYS"), help: "Lay out a journey, day by day" },
    GameOption { name: "horse", value: None, help: "The journey is on horseback" },
];

const PAGEFUL: usize = 6;

term!(Time, "time": Day = "day", Night = "night");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Terrain {
    name: String,
    encounters: String,
    /// A row of the book's encounter distances.
    distance: String,
    /// A row of the book's speeds.
    pace: String,
    lost_dc: Option<i32>,
    /// The chances in 6 of meeting something on a journey.
    by_day: u32,
    by_night: u32,
}

/// The days of a journey, if it is one, and the encounters, each with the name of its day.
type Met = (Vec<Day>, Vec<(String, Encounter)>);

pub fn roll(rules: &Rules, count: Option<usize>, seed: &Seed, options: &Options) -> Result<Met> {
    let terrains: Vec<Terrain> = rules.tables.rows("terrains")?;
    let find = |name: &str| {
        let terrain = terrains.iter().find(|terrain| alike(&terrain.name, name));
        terrain
            .ok_or_else(|| Problem::unknown("terrain", name.trim(), terrains.iter().map(|it| it.name.to_lowercase())))
    };
    let route = options.read("terrain", |text| text.split(',').map(find).collect())?.unwrap_or(vec![&terrains[0]]);
    let mut dealer = Dealer::new(rules, level_option(options)?.unwrap_or(Level(1)), seed)?;
    let time = if options.is_on("night") { Time::Night } else { Time::Day };

    let refusal = |why: &str| Err(Error::usage(Problem::new(why)));
    match options.read("journey", journey::length)? {
        Some(_) if count.is_some() || time == Time::Night => {
            refusal("a journey rolls its own encounters, by day and night, so it takes neither -n nor --night")
        }
        Some(days) => journey::roll(&mut dealer, &route, days, options.is_on("horse")),
        None if options.is_on("horse") => refusal("--horse is for a journey: add --journey DAYS"),
        None => {
            let terrains = route.iter().cycle().take(count.unwrap_or(PAGEFUL));
            let dealt = terrains.map(|terrain| Ok((String::new(), dealer.deal(terrain, time)?)));
            Ok((Vec::new(), dealt.collect::<Result<_>>()?))
        }
    }
}
