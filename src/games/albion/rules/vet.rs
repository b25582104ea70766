//! Checks that every name in the data, or in a draft, leads somewhere.

use super::{Offer, Rules};
use crate::games::albion::character::Draft;
use crate::games::albion::gain::{ALL, Gain, Kind};
use crate::games::albion::terms::SaveKind;
use crate::problem::{Error, Problem, Result};
use crate::wording::alike;

/// The tables that creation rolls by name.
const PERSONA_TABLES: &str = "[[looks]] [[manners]] [[motives]] [[weapon-names]]";

impl Rules {
    pub(super) fn vet_data(&self) -> Result<()> {
        let (birth, equipment, classes) = (&self.birth, &self.equipment, || self.classes.values());
        let (kits, lists) = (|| equipment.kits.iter(), || equipment.shopping.lists.values());
        let events = || birth.events.iter().chain(birth.event_details.values().flat_map(|details| details.iter()));
        let offers = self.benefits.values().flat_map(|rows| rows.iter()).flat_map(|row| &row.offers);

        let texts = (birth.peoples.values().flat_map(|people| [&people.men, &people.women, &people.hair]))
            .chain(birth.stations.values().map(|station| &station.background))
            .chain(classes().flat_map(|class| &class.outsider).map(|outsider| &outsider.background))
            .chain(birth.bynames.values().flat_map(|bynames| bynames.iter()).flat_map(|byname| &byname.female));
        let gains = (classes().flat_map(|class| class.upbringing.iter().chain(&class.training)))
            .chain(events().flat_map(|event| event.gains.iter().chain(event.class_gains.values().flatten())))
            .chain(self.magic.schools.iter().flat_map(|school| &school.prerequisite))
            .chain(offers.filter_map(|offer| if let Offer::Fixed(gain) = offer { Some(gain) } else { None }));
        let armours = (classes().flat_map(|class| &class.armours))
            .chain(classes().flat_map(|class| &class.casts_in).map(|limit| &limit.heaviest))
            .chain(kits().flat_map(|kit| &kit.armours));
        let weapons = (kits().flat_map(|kit| kit.weapons.iter().chain(&kit.one_of_weapons)))
            .chain(lists().flat_map(|list| list.weapons.iter().flatten()))
            .chain(equipment.signature.iter().flat_map(|signature| signature.kinds.iter().flatten()));
        let goods = (kits().flat_map(|kit| &kit.gear).map(|item| &item.name))
            .chain(lists().flat_map(|list| list.tools.iter().chain(&list.sundries)))
            .chain(classes().flat_map(|class| &class.emblem))
            .chain(equipment.weapons.iter().flat_map(|weapon| &weapon.ammunition))
            .chain(self.magic.all_arts().chain(self.magic.summoning.iter()).flat_map(|art| &art.needs));

        let mut problems: Vec<Problem> = Vec::new();
        problems
            .extend(texts.map(String::as_str).chain([PERSONA_TABLES]).filter_map(|text| self.tables.check(text).err()));
        problems.extend(gains.filter_map(|gain| self.vet_gain(&mut gain.clone()).err()));
        problems.extend(armours.filter_map(|name| listed("armour", name, &equipment.armours, |one| &one.name).err()));
        problems.extend(weapons.filter_map(|name| listed("weapon", name, &equipment.weapons, |one| &one.name).err()));
        problems.extend(goods.filter_map(|name| listed("item", name, &equipment.goods, |one| &one.name).err()));
        for weapon in &equipment.weapons {
            problems.extend(weapon.melee.iter().filter_map(|name| equipment.melee.require("size", name).err()));
            problems.extend(weapon.missile.iter().filter_map(|name| equipment.missiles.require("missile", name).err()));
        }
        Error::unless_empty(problems).map_err(|error| error.at("data/albion"))
    }

    /// Spells the names in a draft as the tables do, and refuses those whose effect could not be printed.
    pub fn vet(&self, mut draft: Draft) -> Result<Draft> {
        let mut problems = Vec::new();
        for benefit in &mut draft.benefits {
            let faults = benefit.gains.iter_mut().filter_map(|gain| self.vet_gain(gain).err());
            problems.extend(faults.map(|problem| problem.at(format!("the benefits of level {}", benefit.level))));
        }
        if let Some(name) = &mut draft.miracle {
            match self.magic.miracles.require("miracle", name) {
                Ok(miracle) => name.clone_from(&miracle.name),
                Err(problem) => problems.push(problem),
            }
        }
        let event = draft.event.as_ref().and_then(|name| self.birth.events.named(name));
        let details = event.and_then(|event| event.detail.as_ref()).map(|id| &self.birth.event_details[id]);
        // A detail that is left over from another event gives way to a fitting one.
        draft.event_detail.take_if(|name| event.is_some() && details.is_none_or(|rows| rows.named(name).is_none()));
        if draft.armour.as_ref().and_then(Option::as_ref).is_some_and(|name| self.is_no_armour(name)) {
            draft.armour = Some(None);
        }
        Error::unless_empty(problems).map(|()| draft)
    }

    fn is_no_armour(&self, name: &str) -> bool {
        ["", "none", "no", "unarmored", &self.equipment.armours[0].name].iter().any(|word| alike(word, name))
    }

    pub fn vet_gain(&self, gain: &mut Gain) -> Result<(), Problem> {
        let (magic, skills) = (&self.magic, &self.skills);
        let (what, names): (_, Vec<&str>) = match gain.kind {
            Kind::Save => ("kind of save", SaveKind::ALL.iter().map(|kind| kind.id()).chain([ALL]).collect()),
            Kind::Miracle | Kind::Prayer => ("miracle", magic.miracles.iter().map(|art| &*art.name).collect()),
            Kind::Art => ("magical art", magic.all_arts().map(|art| &*art.name).collect()),
            Kind::Magic => {
                let schools = magic.schools.iter().map(|school| &*school.name);
                ("magical skill", schools.chain([magic.summoning_name(), ALL]).collect())
            }
            Kind::Weapon | Kind::Damage | Kind::ExtraAttack => {
                gain.name = self.equipment.weapon(&gain.name).map_or(&*gain.name, |weapon| weapon.kind()).to_owned();
                return named(gain);
            }
            Kind::Skill | Kind::Knack => {
                let lores = skills.lores.iter().flat_map(|lore| lore.skills());
                let mut listed = lores.chain(skills.thief.iter().map(|skill| &skill.name));
                gain.name = listed.find(|name| alike(name, &gain.name)).unwrap_or(&gain.name).clone();
                return named(gain);
            }
            Kind::Language => return named(gain),
            _ if gain.name.is_empty() => return Ok(()),
            kind => return Err(Problem::new(format!("a gain of `{kind}` takes no name, but has `{}`", gain.name))),
        };
        gain.name = listed(what, &gain.name, &names, |name| name)?.to_owned();
        Ok(())
    }
}

fn named(gain: &Gain) -> Result<(), Problem> {
    if gain.name.is_empty() { Err(Problem::new(format!("a gain of `{}` needs a name", gain.kind))) } else { Ok(()) }
}

/// A name as its list spells it.
fn listed<'a, T>(
    what: &str,
    name: &str,
    list: &'a [T],
    name_of: impl Fn(&'a T) -> &'a str,
) -> Result<&'a str, Problem> {
    let names = || list.iter().map(&name_of);
    let found = names().find(|known| *known == name).or_else(|| names().find(|known| alike(known, name)));
    found.ok_or_else(|| Problem::unknown(what, name, names()))
}
