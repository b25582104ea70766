//! Demons, by the book's eight ranks.

mod sigil;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::money::Money;
use super::rules::Rules;
use super::terms::Figure;
use crate::dice::{Dice, Seed, Stream};
use crate::games::{GameOption, Options};
use crate::problem::{Result, typed};
use crate::tables::Chart;
use crate::wording::alike;

pub const OPTIONS: &[GameOption] = &[GameOption {
    name: "rank",
    value: Some("A,B"),
    help: "commoner, knight, lord, count, marquis, duke, prince or king; several take turns [default: mostly the low]",
}];

const HIT_DIE: u32 = 8;
/// Every demon knows it, besides its picks.
const FIRST_TECHNIQUE: &str = "Puffery";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Demon {
    name: String,
    rank: String,
    hd: Figure,
    hp: Figure,
    ac: Figure,
    #[serde(default)]
    minor_powers: Vec<String>,
    #[serde(default)]
    major_powers: Vec<String>,
    #[serde(default)]
    techniques: Vec<String>,
    #[serde(default)]
    appearance: String,
    #[serde(default)]
    desire: String,
    seed: Option<Seed>,
}

#[derive(Deserialize)]
struct Rank {
    name: String,
    dc: i32,
    penalty: i32,
    hd: [u8; 2],
    ac: Figure,
    /// Its attacks that need a roll to hit, and those that need none.
    strikes: String,
    #[serde(default)]
    breath: String,
    morale: i32,
    minor: Dice,
    major: Dice,
    teaches: u8,
    talisman: Money,
    daily_talisman: Option<Money>,
    #[serde(default)]
    servants: String,
    #[serde(default)]
    allies: String,
}

#[derive(Deserialize)]
struct Power {
    name: String,
    effect: String,
}

#[derive(Deserialize)]
struct Trait {
    name: String,
    from_rank: usize,
    effect: String,
    /// Its wording on a demon's own page, by rank from the first that has it. Empty if it is shown elsewhere.
    own: Option<Vec<String>>,
}

struct Hierarchy {
    ranks: Chart<Rank>,
    traits: Vec<Trait>,
    minor: Chart<Power>,
    major: Chart<Power>,
}

pub struct DemonRecord {
    hierarchy: Arc<Hierarchy>,
    /// Its rank's place in the table, from 0.
    rung: usize,
    demon: Demon,
}

impl Hierarchy {
    fn load(rules: &Rules) -> Result<Arc<Self>> {
        let tables = &rules.tables;
        Ok(Arc::new(Self {
            ranks: tables.chart("demon-ranks")?,
            traits: tables.rows("demon-traits")?,
            minor: tables.chart("minor-powers")?,
            major: tables.chart("major-powers")?,
        }))
    }

    fn record(self: &Arc<Self>, demon: Demon) -> Result<DemonRecord> {
        let rank = self.ranks.require("rank", &demon.rank)?;
        let rung = self.ranks.iter().position(|other| other.name == rank.name).unwrap_or(0);
        Ok(DemonRecord { hierarchy: self.clone(), rung, demon })
    }
}

impl DemonRecord {
    /// The options that roll another of its rank.
    pub fn options(&self) -> Options {
        [("rank", self.demon.rank.clone())].into_iter().collect()
    }
}

pub fn open(rules: &Rules, saved: &Value) -> Result<DemonRecord> {
    Hierarchy::load(rules)?.record(typed(saved)?)
}

pub fn roll(rules: &Rules, count: usize, seed: &Seed, options: &Options) -> Result<Vec<DemonRecord>> {
    let (hierarchy, tables) = (Hierarchy::load(rules)?, &rules.tables);
    let rank_named =
        |name: &str| hierarchy.ranks.require("rank", if alike(name, "common") { "commoner" } else { name });
    let ranks: Vec<&Rank> = options.read("rank", |text| text.split(',').map(rank_named).collect())?.unwrap_or_default();
    // Each list is dealt like a pack of cards, so that a batch does not repeat itself.
    let pack = |table: &str| -> Result<Vec<&str>> {
        Ok(seed.stream(table).shuffled(tables.get(table)?.rows.iter().map(|row| &*row.text)))
    };
    let [names, shapes, oddities, voices, desires] =
        ["demon-names", "demon-shapes", "demon-oddities", "demon-voices", "demon-desires"].map(pack);
    let (names, shapes, oddities, voices, desires) = (names?, shapes?, oddities?, voices?, desires?);

    let demons = (0..count).map(|index| {
        let seed = seed.child(index + 1);
        let rank = match ranks.iter().cycle().nth(index) {
            Some(rank) => rank,
            None => rank_named(&tables.roll(tables.get("demons-met")?, &mut seed.stream("rank")))?,
        };
        // Each time round, a pack is cut somewhere else.
        let deal = |pack: &[&str], cut: usize| pack[(index + index / pack.len() * cut) % pack.len()].to_owned();
        let [least, most] = rank.hd.map(u32::from);
        let hd = least + seed.stream("hit dice").die(most.saturating_sub(least) + 1) - 1;
        let stream = &mut seed.stream("hit points");
        hierarchy.record(Demon {
            name: deal(&names, 0),
            rank: rank.name.to_lowercase(),
            hd: Figure(hd as i32),
            hp: Figure((0..hd).map(|_| stream.die(HIT_DIE) as i32).sum()),
            ac: rank.ac,
            minor_powers: powers(&hierarchy.minor, &rank.minor, &mut seed.stream("minor powers")),
            major_powers: powers(&hierarchy.major, &rank.major, &mut seed.stream("major powers")),
            techniques: techniques(rules, hd, &mut seed.stream("techniques")),
            appearance: format!(
                "It comes as {}. {} It speaks {}.",
                deal(&shapes, 1),
                deal(&oddities, 2),
                deal(&voices, 3)
            ),
            desire: format!("In a pact, it asks for {}.", deal(&desires, 4)),
            seed: Some(seed),
        })
    });
    demons.collect()
}

fn powers(chart: &Chart<Power>, count: &Dice, stream: &mut Stream) -> Vec<String> {
    let count = count.roll(stream).max(0) as usize;
    stream.shuffled(chart.iter()).into_iter().take(count).map(|power| power.name.clone()).collect()
}

/// One pick of the magical skills for each hit die, listed by skill.
fn techniques(rules: &Rules, hd: u32, stream: &mut Stream) -> Vec<String> {
    let (magic, mut known) = (&rules.magic, vec![FIRST_TECHNIQUE]);
    for _ in 0..hd {
        let knows = |name: &str| known.contains(&name);
        let Some(school) = magic.open_school(&knows, stream) else { break };
        match school.prerequisite.as_ref().filter(|needed| !knows(&needed.name)) {
            Some(needed) => known.push(&needed.name),
            None => known.extend(magic.lesson(school, &knows, stream).into_iter().map(|art| &*art.name)),
        }
    }
    let schools = magic.schools.iter().filter_map(|school| {
        let arts: Vec<&str> = magic.arts_of(school).map(|art| &*art.name).filter(|name| known.contains(name)).collect();
        let is_whole = arts == [&school.name];
        (!arts.is_empty())
            .then(|| if is_whole { school.name.clone() } else { format!("{} ({})", school.name, arts.join(", ")) })
    });
    [FIRST_TECHNIQUE.to_owned()].into_iter().chain(schools).collect()
}
