//! From a terrain's table to one encounter, fully rolled.

use serde::Deserialize;

use super::creatures::{Beast, Creature, threat_of};
use super::{Encounter, Terrain, Time};
use crate::dice::{Dice, Seed};
use crate::games::albion::money::Money;
use crate::games::albion::parties::{self, Band};
use crate::games::albion::rules::Rules;
use crate::games::albion::terms::{Figure, Level};
use crate::problem::{Problem, Result, gather};
use crate::tables::Chart;
use crate::wording::{agreeing, alike, capitalised};

/// Each side is surprised on this or less, on a d6.
const SURPRISED: u32 = 2;
/// Danger is reckoned against so many characters.
const USUAL_PARTY: i64 = 4;

/// A row of a terrain's table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Meeting {
    name: String,
    party: Option<String>,
    creature: Option<String>,
    count: Dice,
    when: Option<Time>,
    mood: String,
    least_level: Option<Level>,
    loot: Option<Loot>,
    scenes: Vec<Scene>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Loot {
    dice: Dice,
    coin: Money,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Scene {
    doing: String,
    scene: String,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
struct Distance {
    dice: Dice,
}

#[derive(Deserialize)]
struct Mood {
    reaction: i8,
}

/// Deals each table like a pack of cards, so that nothing comes twice until everything has come once.
pub struct Dealer<'a> {
    pub rules: &'a Rules,
    level: Level,
    pub seed: &'a Seed,
    bands: Vec<Band>,
    bestiary: Vec<Beast>,
    distances: Chart<Distance>,
    moods: Chart<Mood>,
    reactions: Chart<Named>,
    dangers: Chart<Named>,
    /// By table: each row, and how often it has come up.
    packs: indexmap::IndexMap<String, Vec<(std::rc::Rc<Meeting>, usize)>>,
    dealt: usize,
}

impl<'a> Dealer<'a> {
    pub fn new(rules: &'a Rules, level: Level, seed: &'a Seed) -> Result<Self> {
        let tables = &rules.tables;
        let kinds = tables.iter().filter(|table| table.id.starts_with("bestiary-"));
        Ok(Self {
            bands: parties::bands(rules)?,
            bestiary: gather(kinds.map(|table| tables.rows(&table.id)))?.into_iter().flatten().collect(),
            distances: tables.chart("encounter-distance")?,
            moods: tables.chart("moods")?,
            reactions: tables.chart("reactions")?,
            dangers: tables.chart("danger")?,
            packs: Default::default(),
            dealt: 0,
            rules,
            level,
            seed,
        })
    }

    pub fn deal(&mut self, terrain: &Terrain, time: Time) -> Result<Encounter> {
        self.dealt += 1;
        let (seed, table) = (self.seed.child(self.dealt), self.rules.tables.get(&terrain.encounters)?);
        if !self.packs.contains_key(&table.id) {
            let rows: Vec<Meeting> = self.rules.tables.rows(&table.id)?;
            self.packs.insert(table.id.clone(), rows.into_iter().map(|row| (row.into(), 0)).collect());
        }
        let open = self.packs[&table.id].iter_mut().filter(|(meeting, _)| {
            meeting.when.is_none_or(|when| when == time) && meeting.least_level <= Some(self.level)
        });
        let (meeting, times) = (seed.stream("meeting").shuffled(open).into_iter().min_by_key(|(_, times)| *times))
            .ok_or_else(|| table.blame(Problem::new(format!("no row suits level {} by {time}", self.level))))?;
        *times += 1;
        let (meeting, turn) = (meeting.clone(), *times);
        self.stage(&meeting, turn, terrain, time, seed).map_err(|it| table.blame(it.at(&meeting.name)).into())
    }

    fn stage(
        &self,
        meeting: &Meeting,
        turn: usize,
        terrain: &Terrain,
        time: Time,
        seed: Seed,
    ) -> Result<Encounter, Problem> {
        let count = meeting.count.roll(&mut seed.stream("count")).clamp(1, 999) as usize;
        let (mut encounter, threat) = self.muster(meeting, count, &seed)?;
        // A row's scenes take turns, beginning anywhere.
        let scenes = self.seed.stream(&meeting.name).shuffled(&meeting.scenes);
        if let Some(scene) = scenes.iter().cycle().nth(turn) {
            let tell = |words: &str| agreeing(&self.rules.tables.resolve(words, &mut seed.stream(words)), count);
            (encounter.doing, encounter.scene) = (tell(&scene.doing), tell(&scene.scene));
        }
        if let Some(loot) = &meeting.loot {
            encounter.loot = loot.coin * loot.dice.roll(&mut seed.stream("loot"));
        }
        let distance = self.distances.require("distance", &terrain.distance)?.dice.roll(&mut seed.stream("distance"));
        let mood = self.moods.require("mood", &meeting.mood)?.reaction;
        let reaction = self.reactions.throw(&mut seed.stream("reaction")).0 + i64::from(mood);
        let name = |row: Option<&Named>| row.map(|row| row.name.clone()).unwrap_or_default();
        let strength = USUAL_PARTY * i64::from(threat_of(self.level.0));
        let surprise = match ["players", "others"].map(|side| seed.stream(side).die(6) <= SURPRISED) {
            [true, true] => "both",
            [true, false] => "the party",
            [false, true] => "the other side",
            [false, false] => "nobody",
        };
        Ok(Encounter {
            terrain: terrain.name.to_lowercase(),
            time: time.to_string(),
            distance_ft: Some(Figure(distance as i32)),
            surprised: surprise.into(),
            reaction: name(self.reactions.at(reaction)),
            danger: name(self.dangers.at(100 * threat / strength)),
            level: Some(self.level),
            seed: Some(seed),
            ..encounter
        })
    }

    /// Who is met, with what is in their purses, and the threat of them all.
    fn muster(&self, meeting: &Meeting, count: usize, seed: &Seed) -> Result<(Encounter, i64), Problem> {
        let title = |one: &str, many: &str| if count == 1 { capitalised(one) } else { format!("{count} {many}") };
        if let Some(kind) = &meeting.party {
            let band = parties::find(&self.bands, kind)?;
            // Those who live by their wits or arms keep some pace with the players.
            let usual = band.usual_level(seed);
            let level = if usual == Level(0) { usual } else { usual.max(Level(2 * self.level.0 / 3)) };
            let members = band.members(self.rules, count, Some(level), seed);
            let encounter = Encounter {
                title: title(&band.one, &band.many),
                morale: Some(Figure(band.morale)),
                loot: members.iter().map(|member| member.purse).sum(),
                creatures: members.iter().map(|member| Creature::of(self.rules, member)).collect(),
                ..Encounter::default()
            };
            return Ok((encounter, members.iter().map(|member| i64::from(threat_of(member.level.0))).sum()));
        }
        let name = meeting.creature.as_deref().unwrap_or(&meeting.name);
        let beast = (self.bestiary.iter().find(|beast| alike(&beast.name, name)))
            .ok_or_else(|| Problem::unknown("creature", name, self.bestiary.iter().map(|beast| &beast.name)))?;
        let stream = &mut seed.stream("hit points");
        let encounter = Encounter {
            title: title(&beast.one, &beast.many),
            morale: Some(beast.morale),
            look: beast.look.clone(),
            special: beast.special.clone(),
            creatures: (0..count).map(|_| beast.roll(stream)).collect(),
            ..Encounter::default()
        };
        Ok((encounter, count as i64 * i64::from(beast.threat())))
    }
}
