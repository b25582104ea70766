//! House rules: bands of people who belong together. Their members come from the one character generator.

use serde::Deserialize;

use super::character::{Character, Draft, Item};
use super::creation::{Method, complete, level_option, neighbours};
use super::money::Money;
use super::rules::Rules;
use super::terms::{Alignment, Class, Level, Sex, SocialClass};
use crate::dice::{Dice, Seed, Stream};
use crate::games::{GameOption, Line, Options, Party, ROLE, Tale};
use crate::problem::{Problem, Result};
use crate::wording::alike;

pub const OPTIONS: &[GameOption] = &[
    GameOption {
        name: "kind",
        value: Some("KIND"),
        help: "Such as adventurers, outlaws, retinue, watch, pilgrims, merchants, mercenaries, inquisition, cult, \
               reivers, caravan or mob [default: any]",
    },
    GameOption { name: "level", value: Some("N"), help: "The leader's level, from 0 to 17 [default: the kind's own]" },
];

/// A kind of party.
#[derive(Deserialize)]
pub struct Band {
    pub id: String,
    name: String,
    pub one: String,
    pub many: String,
    size: Dice,
    level: Dice,
    pub morale: i32,
    #[serde(flatten)]
    tale: Tale,
    /// The leader's comes first.
    roles: Vec<Role>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Role {
    title: String,
    classes: Vec<Class>,
    stations: Vec<SocialClass>,
    /// How many levels beneath the leader.
    below: i32,
    commoner: bool,
    once: bool,
    wage: Option<Money>,
    sex: Option<Sex>,
    alignment: Option<Alignment>,
    armours: Vec<String>,
    weapons: Vec<Vec<String>>,
    shield: Option<bool>,
    gear: Option<Vec<String>>,
}

pub fn bands(rules: &Rules) -> Result<Vec<Band>> {
    let bands: Vec<Band> = rules.tables.rows("parties")?;
    match bands.iter().find(|band| band.roles.is_empty()) {
        Some(band) => {
            Err(rules.tables.get("parties")?.blame(Problem::new(format!("`{}` has no roles", band.id))).into())
        }
        None => Ok(bands),
    }
}

pub fn find<'a>(bands: &'a [Band], name: &str) -> Result<&'a Band, Problem> {
    let band = bands.iter().find(|band| [&band.id, &band.name].iter().any(|known| alike(known, name)));
    band.ok_or_else(|| Problem::unknown("kind", name, bands.iter().map(|band| &band.id)))
}

pub fn roll(rules: &Rules, count: Option<usize>, seed: &Seed, options: &Options) -> Result<(Party, Vec<Character>)> {
    let bands = bands(rules)?;
    let band = options.read("kind", |name| find(&bands, name))?.unwrap_or_else(|| seed.stream("kind").one_of(&bands));
    let count = count.unwrap_or_else(|| band.size.roll(&mut seed.stream("size")).max(1) as usize);
    let members = band.members(rules, count, level_option(options)?, seed);

    let names: Vec<&str> = members.iter().map(|member| &*member.name).collect();
    let wages: Option<Money> = (0..count).map(|place| band.role(place).wage).sum();
    let party = Party {
        description: rules.tables.get("parties")?.note_on(&band.name).to_owned(),
        morale: Some(band.morale),
        wage: wages.map_or("Not for hire".into(), |wages| format!("{wages} a day for all")),
        ..band.tale.tell(&band.name, &names, &rules.tables, seed)
    };
    Ok((party, members))
}

impl Band {
    /// `level` is the leader's.
    pub fn members(&self, rules: &Rules, count: usize, level: Option<Level>, seed: &Seed) -> Vec<Character> {
        let leaders = level.unwrap_or_else(|| self.usual_level(seed));
        let mut members: Vec<Character> = Vec::with_capacity(count);
        for place in 0..count {
            let (role, seed) = (self.role(place), seed.child(place + 1));
            let level = match place {
                0 => leaders,
                _ if role.commoner => Level(0),
                _ => Level((leaders.0 - role.below).max(1)).min(leaders),
            };
            let company = &members[neighbours(place, count).next().unwrap_or(0).min(place)..];
            let draft = role.draft(rules, level, company, &mut seed.stream("role"));
            members.push(complete(rules, draft, seed, &Method::default(), company));
        }
        members
    }

    pub fn usual_level(&self, seed: &Seed) -> Level {
        let rolled = self.level.roll(&mut seed.stream("level")).clamp(0, Level::HIGHEST.0.into());
        Level(if self.roles[0].commoner { 0 } else { rolled as i32 })
    }

    /// Every role is filled in order, and then those that may be repeated, in turn.
    fn role(&self, place: usize) -> &Role {
        let repeated = || self.roles[1..].iter().filter(|role| !role.once).cycle().nth(place - self.roles.len());
        self.roles.get(place).or_else(repeated).unwrap_or(&self.roles[self.roles.len() - 1])
    }
}

impl Role {
    fn draft(&self, rules: &Rules, level: Level, company: &[Character], stream: &mut Stream) -> Draft {
        let rarest = |class: &&Class| company.iter().filter(|other| other.class == **class).count();
        let weapons = stream.pick(&self.weapons).cloned();
        let ammunition = weapons.iter().flatten().filter_map(|name| rules.equipment.weapon(name)?.ammunition.as_ref());
        let names: indexmap::IndexSet<&String> = ammunition.chain(self.gear.iter().flatten()).collect();
        let item =
            |name: &String| Item { name: name.clone(), count: rules.equipment.good(name).map_or(1, |it| it.lot) };
        Draft {
            class: stream.shuffled(&self.classes).into_iter().min_by_key(rarest).copied(),
            level: Some(level),
            social_class: stream.pick(&self.stations).copied(),
            sex: self.sex,
            alignment: self.alignment,
            armour: stream.pick(&self.armours).map(|name| Some(name.clone()).filter(|name| name != "none")),
            shield: self.shield.or(weapons.as_ref().map(|_| false)),
            gear: (self.gear.is_some() || weapons.is_some()).then(|| names.into_iter().map(item).collect()),
            weapons,
            extras: vec![Line::new(ROLE, &self.title)],
            ..Draft::default()
        }
    }
}
