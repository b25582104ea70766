//! The starting purse and kit, the named weapon, and savings.

use std::cmp::Reverse;

use super::Creation;
use crate::games::albion::character::{Character, Item, NamedWeapon};
use crate::games::albion::money::Money;
use crate::games::albion::rules::{Fortune, Kit, Station, Weapon};
use crate::wording::alike;

impl<'a> Creation<'a> {
    /// Gives the purse and kit. True if the kit's armour can be traded up.
    pub(super) fn outfit(&self, character: &mut Character) -> bool {
        let (draft, equipment) = (self.draft, &self.rules.equipment);
        let class = &self.rules.classes[&character.class];
        let (station, rolled) = self.wealth(character);
        let purse = draft.starting_purse.unwrap_or(rolled);
        let fits = |kit: &&Kit| {
            kit.stations.as_ref().is_none_or(|stations| stations.contains(&station.id))
                && kit.classes.as_ref().is_none_or(|classes| classes.contains(&class.id))
                && purse >= kit.least_purse
        };
        let kits: Vec<&Kit> = equipment.kits.iter().filter(fits).collect();

        (character.starting_purse, character.purse) = (purse, purse);
        let best_armour = class.armours.iter().find(|armour| kits.iter().any(|kit| kit.armours.contains(armour)));
        character.armour = draft.armour.clone().unwrap_or(best_armour.cloned());
        character.weapons = self.given_or(&draft.weapons, "kit", |stream| {
            kits.iter().flat_map(|kit| kit.weapons.iter().chain(stream.pick(&kit.one_of_weapons))).cloned().collect()
        });
        let has_shield = kits.iter().any(|kit| kit.shield);
        character.shield =
            draft.shield.unwrap_or(has_shield && class.holds_shield && !self.needs_both_hands(character));
        character.gear = draft.gear.clone().unwrap_or_else(|| {
            let slung = (has_shield && !character.shield && draft.shield.is_none()).then(|| &equipment.shields[0].name);
            let extras = class.emblem.iter().chain(slung).map(|name| Item { name: name.clone(), count: 1 });
            let kit = kits.iter().flat_map(|kit| &kit.gear).filter(|item| !self.is_idle_ammunition(item, character));
            kit.cloned().chain(extras).collect()
        });
        kits.iter().any(|kit| kit.trades_up)
    }

    /// The station whose kit a character has, and the purse, as the prior event left them.
    fn wealth(&self, character: &Character) -> (&'a Station, Money) {
        let (birth, class) = (&self.rules.birth, &self.rules.classes[&character.class]);
        let own = self.station(class, character.social_class);
        if class.vow_of_poverty {
            return (class.equipped_as.map_or(own, |rank| self.station(class, rank)), Money::NONE);
        }
        let mut stream = self.stream("purse");
        let mut purse_of = |station: &Station| station.coin * station.purse.roll(&mut stream);
        let on_rung = |rung: i32| birth.stations.values().rfind(|station| station.rung == rung);
        let lordly = self.station(class, self.rules.figures.bequest);
        let history = birth.history(&character.event, character.event_detail.as_deref());
        match history.iter().find_map(|event| event.fortune) {
            None => (own, purse_of(own)),
            Some(Fortune::Fallen) => {
                let lower = on_rung(own.rung - 1).unwrap_or(own);
                (lower, purse_of(lower))
            }
            Some(Fortune::Prosperous) => match on_rung(own.rung + 1) {
                Some(higher) => (own, purse_of(higher)),
                None => (own, purse_of(own) * 2),
            },
            Some(Fortune::Bequest) if own.rung < lordly.rung => (lordly, purse_of(lordly)),
            Some(Fortune::Bequest) => (own, purse_of(own) + purse_of(lordly)),
        }
    }

    fn is_idle_ammunition(&self, item: &Item, character: &Character) -> bool {
        let equipment = &self.rules.equipment;
        let shoots = |weapon: &Weapon| weapon.ammunition.as_ref() == Some(&item.name);
        equipment.weapons.iter().any(shoots)
            && !character.weapons.iter().filter_map(|name| equipment.weapon(name)).any(shoots)
    }

    /// Whether the hardest-hitting melee weapon leaves no hand for a shield.
    pub(super) fn needs_both_hands(&self, character: &Character) -> bool {
        let equipment = &self.rules.equipment;
        let melee = character.weapons.iter().filter_map(|name| equipment.melee_of(equipment.weapon(name)?));
        melee.max_by_key(|melee| (melee.damage.highest(), !melee.two_handed)).is_some_and(|melee| melee.two_handed)
    }

    /// Puts the hardest-hitting melee weapon first, and missiles last.
    pub(super) fn sort_weapons(&self, character: &mut Character) {
        let equipment = &self.rules.equipment;
        character.weapons.sort_by_cached_key(|name| {
            let melee = equipment.weapon(name).and_then(|weapon| equipment.melee_of(weapon));
            Reverse(melee.map(|melee| (melee.damage.highest(), melee.initiative)))
        });
    }

    /// The first weapon that the class may name.
    pub(super) fn named_weapon(&self, character: &Character) -> Option<NamedWeapon> {
        let equipment = &self.rules.equipment;
        self.draft.named_weapon.clone().unwrap_or_else(|| {
            let kinds = &equipment.signature.named(&self.rules.classes[&character.class].name)?.kinds;
            let may_name =
                |kind: &str| kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|listed| alike(listed, kind)));
            let weapon =
                character.weapons.iter().find(|name| equipment.weapon(name).is_some_and(|it| may_name(it.kind())))?;
            let name = self.line(&None, "weapon-names", |other| other.named_weapon.as_ref().map_or("", |it| &it.name));
            Some(NamedWeapon { weapon: weapon.clone(), name })
        })
    }

    /// House rule: something is put by at each level above the first.
    pub(super) fn savings(&self, character: &Character) -> Money {
        let savings = &self.rules.figures.savings;
        let saves = !self.rules.classes[&character.class].vow_of_poverty && self.draft.purse.is_none();
        self.given_or(&self.draft.savings, "savings", |stream| {
            savings.coin * (1..character.level.0).filter(|_| saves).map(|_| savings.dice.roll(stream)).sum()
        })
    }
}
