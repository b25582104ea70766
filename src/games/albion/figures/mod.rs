//! Everything that follows from a character's choices. An override wins over the figure that it names.

mod attacks;
mod magic;
mod skills;

use std::ops::RangeInclusive;

use super::character::{Character, Overrides};
use super::gain::{Gain, Gains, Kind};
use super::rules::{Armour, Burden, ClassProfile, Offer, Rules, Shield};
use super::terms::{Ability, Figure, Level};

pub struct Figures<'a> {
    pub rules: &'a Rules,
    pub character: &'a Character,
    pub class: &'a ClassProfile,
    pub gains: Gains,
}

impl<'a> Figures<'a> {
    pub fn new(rules: &'a Rules, character: &'a Character) -> Self {
        let class = &rules.classes[&character.class];
        let mut gains = class.upbringing.clone();
        if !character.background.is_empty() {
            gains.push(Gain::new(Kind::Skill, &character.background, rules.figures.background_bonus));
        }
        for event in rules.birth.history(&character.event, character.event_detail.as_deref()) {
            gains.extend(event.gains.iter().chain(event.class_gains.get(&class.id).into_iter().flatten()).cloned());
        }
        if character.level >= Level(1) {
            gains.extend_from_slice(&class.training);
            gains.extend(character.miracle.iter().map(|name| Gain::new(Kind::Miracle, name, 0)));
        }
        let earned = character.benefits.iter().filter(|benefit| benefit.level <= character.level);
        gains.extend(earned.flat_map(|benefit| &benefit.gains).cloned());
        Self { rules, character, class, gains: Gains(gains) }
    }

    /// Every figure that can be overridden, as it stands.
    pub fn all(&self) -> Overrides {
        Overrides {
            hp: Some(Figure(self.hp())),
            ac: Some(Figure(self.ac())),
            save_dc: Some(Figure(self.save_dc())),
            initiative: Some(Figure(self.initiative())),
            move_ft: Some(Figure(self.move_ft())),
            load: Some(Figure(self.load())),
            languages: Some(self.languages().into_iter().map(String::from).collect()),
            saves: Some(self.saves()),
            skills: Some(self.skills()),
            attacks: Some(self.attacks()),
        }
    }

    pub fn level(&self) -> i32 {
        self.character.level.0
    }

    pub fn modifier(&self, ability: Ability) -> i32 {
        self.rules.modifier(self.character.abilities.get(ability))
    }

    pub fn hp(&self) -> i32 {
        given_or(self.character.overrides.hp, || {
            let first = self.character.hit_dice.iter().take(1 + self.level() as usize).map(|face| face.0);
            let faces = first.chain(self.gains.of(Kind::HitDie).map(|gain| gain.by.into()));
            hp_from(faces, self.class, self.character.level, self.modifier(Ability::Con))
                + self.gains.total(Kind::HitPoints)
        })
    }

    /// Hit points regained by a night's rest. Below 1, it takes two nights to regain 1.
    pub fn healing(&self) -> i32 {
        self.level() + self.modifier(Ability::Con)
    }

    pub fn armour(&self) -> &'a Armour {
        let equipment = &self.rules.equipment;
        self.character.armour.as_ref().and_then(|name| equipment.armour(name)).unwrap_or(&equipment.armours[0])
    }

    pub fn shield(&self) -> Option<&'a Shield> {
        self.character.shield.then(|| &self.rules.equipment.shields[0])
    }

    pub fn ac(&self) -> i32 {
        given_or(self.character.overrides.ac, || {
            let worn = if self.class.armour_trained { self.armour().trained } else { self.armour().others };
            i32::from(worn) + self.modifier(Ability::Dex) + self.shield().map_or(0, |shield| shield.armour.into())
        })
    }

    /// Before the floor, and whatever a GM set.
    pub fn earned_save_dc(&self) -> i32 {
        self.rules.figures.base_save_dc - self.modifier(Ability::Cha) + self.gains.total(Kind::SaveDc)
    }

    pub fn save_dc(&self) -> i32 {
        given_or(self.character.overrides.save_dc, || self.earned_save_dc().max(self.rules.figures.least_save_dc))
    }

    pub fn initiative(&self) -> i32 {
        given_or(self.character.overrides.initiative, || {
            let kit = i32::from(self.armour().initiative) + self.shield().map_or(0, |shield| shield.initiative.into());
            self.modifier(Ability::Dex) + kit + self.gains.total(Kind::Initiative)
        })
    }

    pub fn load(&self) -> i32 {
        given_or(self.character.overrides.load, || carried(self.rules, self.character))
    }

    pub fn load_limit(&self) -> i32 {
        self.rules.figures.load_limit + self.modifier(Ability::Str)
    }

    fn burden(&self) -> Burden {
        self.rules.equipment.encumbrance.at(self.load().into()).copied().unwrap_or_default()
    }

    pub fn move_ft(&self) -> i32 {
        given_or(self.character.overrides.move_ft, || self.rules.figures.base_move_ft + i32::from(self.burden().feet))
    }

    /// What armour, shield and load take from checks of agility.
    pub fn hindrance(&self) -> i32 {
        [self.armour().skills, self.shield().map_or(0, |shield| shield.skills), self.burden().skills]
            .map(i32::from)
            .iter()
            .sum()
    }
}

fn given_or(given: Option<Figure>, derive: impl FnOnce() -> i32) -> i32 {
    given.map_or_else(derive, |figure| figure.0)
}

/// The items that count towards load. Worn armour and a held shield do not.
pub fn carried(rules: &Rules, character: &Character) -> i32 {
    let coins = character.purse.coins().iter().sum::<u64>() / rules.figures.coins_per_item;
    let gear = character.gear.iter().map(|item| rules.equipment.load_of(item));
    gear.fold(character.weapons.len() as i32 + coins as i32, i32::saturating_add)
}

/// House rule: each die gives at least 1 after CON.
fn hp_from(faces: impl Iterator<Item = i32>, class: &ClassProfile, level: Level, con: i32) -> i32 {
    faces.map(|face| (face + con).max(1)).sum::<i32>() + i32::from(class.hp_per_level) * (level.0 - 1).max(0)
}

/// Hit points from the worst of luck to the best, before any prior event.
pub fn possible_hp(rules: &Rules, class: &ClassProfile, level: Level, con: i32) -> RangeInclusive<i32> {
    let dice = || [&rules.figures.first_hit_die, &class.hit_die].into_iter().take(1 + level.0 as usize);
    let offers = rules.benefits[&class.benefits].iter().flat_map(|row| &row.offers);
    let benefit_dice =
        offers.filter_map(|offer| if let Offer::HitDie { die } = offer { Some(die.highest()) } else { None });
    let rolls = usize::from(rules.figures.benefit_rolls) * level.0 as usize;
    let best = dice().map(|die| die.highest()).chain(benefit_dice.max().into_iter().cycle().take(rolls));
    let perk = Gains(class.upbringing.clone()).total(Kind::HitPoints);
    hp_from(dice().map(|_| 1), class, level, con) + perk
        ..=hp_from(best.map(|face| face as i32), class, level, con) + perk
}
