//! House rule: spending the purse. Nothing is bought for a part of the kit that the draft gives.

use super::Creation;
use crate::games::albion::character::{Character, Item};
use crate::games::albion::figures::{Figures, carried};
use crate::games::albion::money::{Money, Price};
use crate::games::albion::rules::{ShoppingList, Weapon};

impl<'a> Creation<'a> {
    pub(super) fn buy_arms(&self, character: &mut Character) {
        if self.draft.weapons.is_some() {
            return;
        }
        if let Some(list) = self.list(character) {
            list.tools.iter().for_each(|tool| self.buy_good(character, tool, Money::NONE));
            list.weapons.iter().for_each(|choices| self.buy_weapon(character, choices, Money::NONE));
        }
        self.sort_weapons(character);
    }

    pub(super) fn buy_the_rest(&self, character: &mut Character, trades_up: bool) {
        let Some(list) = self.list(character) else { return };
        let kept_back = self.rules.equipment.shopping.kept_back;
        list.tools.iter().for_each(|tool| self.buy_good(character, tool, Money::NONE));
        let ammunition =
            character.weapons.iter().filter_map(|name| self.rules.equipment.weapon(name)?.ammunition.as_ref());
        ammunition.collect::<Vec<_>>().into_iter().for_each(|name| self.buy_good(character, name, Money::NONE));
        // Goods for an art are of no use singly, so they are bought all together or not at all.
        for needs in Figures::new(self.rules, character).magical_needs(self.rules) {
            let lacking = needs.iter().filter(|name| !self.owns(character, name));
            if character.purse.less(lacking.fold(kept_back, |sum, name| sum + self.cost_of(name))).is_some() {
                needs.iter().for_each(|name| self.buy_good(character, name, kept_back));
            }
        }
        self.buy_armour(character, trades_up, kept_back);
        self.buy_shield(character, kept_back);
        list.weapons.iter().for_each(|choices| self.buy_weapon(character, choices, kept_back));
        list.sundries.iter().for_each(|name| self.buy_good(character, name, Money::NONE));
    }

    fn list(&self, character: &Character) -> Option<&'a ShoppingList> {
        self.rules.equipment.shopping.lists.get(&character.class).filter(|_| !self.method.no_shopping)
    }

    fn buy_weapon(&self, character: &mut Character, choices: &[String], kept_back: Money) {
        let equipment = &self.rules.equipment;
        let owned = |choice: &String| {
            character.weapons.iter().any(|name| equipment.weapon(name).is_some_and(|it| it.kind() == choice))
        };
        if self.draft.weapons.is_some() || choices.iter().any(owned) {
            return;
        }
        let cost = |weapon: &Weapon| {
            Some(weapon.price?.0 + weapon.ammunition.as_ref().map_or(Money::NONE, |name| self.cost_of(name)))
        };
        let suitable = |weapon: &&Weapon| {
            !weapon.unfit_for.contains(&character.social_class)
                && cost(weapon).is_some_and(|cost| character.purse >= cost + kept_back)
                && self.can_carry(character, 1 + i32::from(weapon.ammunition.is_some()))
        };
        let suitable: Vec<&Weapon> =
            choices.iter().filter_map(|name| equipment.weapon(name)).filter(suitable).collect();
        if let Some(weapon) = self.stream(&format!("buying {choices:?}")).pick(&suitable)
            && pay(character, weapon.price, kept_back)
        {
            character.weapons.push(weapon.name.clone());
            weapon.ammunition.iter().for_each(|name| self.buy_good(character, name, kept_back));
        }
    }

    /// The best that the class would wear, if it beats what is worn.
    fn buy_armour(&self, character: &mut Character, trades_up: bool, kept_back: Money) {
        if self.draft.armour.is_some() {
            return;
        }
        let (equipment, worn) = (&self.rules.equipment, character.armour.clone());
        let price_of = |name: &String| equipment.armour(name)?.price;
        let part_exchange = worn.as_ref().filter(|_| trades_up).and_then(price_of).map_or(Money::NONE, |price| price.0);
        for better in
            self.rules.classes[&character.class].armours.iter().take_while(|name| Some(*name) != worn.as_ref())
        {
            if pay(character, price_of(better).and_then(|price| price.0.less(part_exchange)).map(Price), kept_back) {
                character.armour = Some(better.clone());
                return;
            }
        }
    }

    fn buy_shield(&self, character: &mut Character, kept_back: Money) {
        let shield = &self.rules.equipment.shields[0];
        let wants = self.rules.classes[&character.class].holds_shield && !self.needs_both_hands(character);
        if wants && self.draft.shield.is_none() && !character.shield && !self.owns(character, &shield.name) {
            character.shield = pay(character, shield.price, kept_back);
        }
    }

    fn buy_good(&self, character: &mut Character, name: &str, kept_back: Money) {
        let Some(good) = self.rules.equipment.good(name).filter(|_| self.draft.gear.is_none()) else { return };
        let item = Item { name: good.name.clone(), count: good.lot };
        if !self.owns(character, name)
            && self.can_carry(character, self.rules.equipment.load_of(&item))
            && pay(character, good.price, kept_back)
        {
            character.gear.push(item);
        }
    }

    fn owns(&self, character: &Character, name: &str) -> bool {
        character.gear.iter().any(|item| item.name == name)
    }

    fn cost_of(&self, name: &str) -> Money {
        self.rules.equipment.good(name).and_then(|good| good.price).map_or(Money::NONE, |price| price.0)
    }

    /// Whether so many more items would bring no penalty.
    fn can_carry(&self, character: &Character, more: i32) -> bool {
        let load = || carried(self.rules, character) + more;
        more == 0
            || self.rules.equipment.encumbrance.at(load().into()).is_some_and(|burden| *burden == Default::default())
    }
}

/// Takes the price from the purse, if that leaves what is kept back.
fn pay(character: &mut Character, price: Option<Price>, kept_back: Money) -> bool {
    let left = price.and_then(|price| character.purse.less(price.0)).filter(|left| *left >= kept_back);
    character.purse = left.unwrap_or(character.purse);
    left.is_some()
}
