//! Armour, weapons, goods, starting kits and shopping lists.

use indexmap::IndexMap;
use serde::Deserialize;

use crate::assets::Assets;
use crate::dice::Dice;
use crate::games::albion::character::{Item, one};
use crate::games::albion::money::{Money, Price};
use crate::games::albion::terms::{Class, SocialClass};
use crate::problem::{Result, gather};
use crate::tables::{Chart, Tables};
use crate::wording::alike;

const PRICE_LISTS: [&str; 6] = ["goods", "ammunition", "magical-goods", "clothing", "horses", "food"];

pub struct Equipment {
    /// From none to the heaviest.
    pub armours: Vec<Armour>,
    /// The first is the one that characters hold.
    pub shields: Vec<Shield>,
    pub weapons: Vec<Weapon>,
    pub goods: Vec<Good>,
    pub melee: Chart<Melee>,
    pub missiles: Chart<Missile>,
    pub signature: Chart<Signature>,
    pub encumbrance: Chart<Burden>,
    pub kits: Chart<Kit>,
    pub shopping: Shopping,
}

impl Equipment {
    pub fn load(tables: &Tables, assets: &Assets) -> Result<Self> {
        Ok(Self {
            armours: tables.rows("armour")?,
            shields: tables.rows("shields")?,
            weapons: tables.rows("weapons")?,
            goods: gather(PRICE_LISTS.map(|id| tables.rows(id)))?.into_iter().flatten().collect(),
            melee: tables.chart("melee-weapons")?,
            missiles: tables.chart("missile-weapons")?,
            signature: tables.chart("signature-weapons")?,
            encumbrance: tables.chart("encumbrance")?,
            kits: tables.chart("kits")?,
            shopping: assets.toml("data/albion/shopping.toml")?,
        })
    }

    pub fn armour(&self, name: &str) -> Option<&Armour> {
        find(&self.armours, name, |armour| (&armour.name, &armour.also))
    }

    /// Higher for heavier armour, and 0 for none.
    pub fn weight_of(&self, armour: &str) -> usize {
        let name = self.armour(armour).map(|armour| &armour.name);
        self.armours.iter().position(|armour| Some(&armour.name) == name).unwrap_or(0)
    }

    pub fn weapon(&self, name: &str) -> Option<&Weapon> {
        find(&self.weapons, name, |weapon| (&weapon.name, &weapon.also))
    }

    /// Every spelling of every weapon.
    pub fn weapon_names(&self) -> impl Iterator<Item = &str> {
        self.weapons.iter().flat_map(|weapon| weapon.also.iter().chain([&weapon.name])).map(String::as_str)
    }

    pub fn good(&self, name: &str) -> Option<&Good> {
        find(&self.goods, name, |good| (&good.name, &good.also))
    }

    pub fn melee_of(&self, weapon: &Weapon) -> Option<&Melee> {
        self.melee.named(weapon.melee.as_ref()?)
    }

    pub fn missile_of(&self, weapon: &Weapon) -> Option<&Missile> {
        self.missiles.named(weapon.missile.as_ref()?)
    }

    /// How many items something counts as. Whatever is not listed counts one each.
    pub fn load_of(&self, item: &Item) -> i32 {
        let (bundle, load) = match self.good(&item.name) {
            Some(good) => (good.bundle.max(1), good.load),
            None => (1, self.armour(&item.name).map_or(1, |armour| armour.stowed)),
        };
        i32::from(item.count.div_ceil(bundle).saturating_mul(load))
    }
}

/// By exact name, which is quick, or else by any spelling.
fn find<'a, T>(list: &'a [T], name: &str, names: impl Fn(&T) -> (&String, &Vec<String>)) -> Option<&'a T> {
    list.iter().find(|entry| names(entry).0 == name).or_else(|| {
        list.iter().find(|entry| {
            let (own, also) = names(entry);
            alike(own, name) || also.iter().any(|other| alike(other, name))
        })
    })
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Armour {
    pub name: String,
    pub price: Option<Price>,
    pub trained: i8,
    pub others: i8,
    pub against_missiles: i8,
    pub initiative: i8,
    pub skills: i8,
    stowed: u16,
    also: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Shield {
    pub name: String,
    pub price: Option<Price>,
    pub armour: i8,
    pub initiative: i8,
    pub skills: i8,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    kind: Option<String>,
    pub price: Option<Price>,
    pub melee: Option<String>,
    pub missile: Option<String>,
    pub ammunition: Option<String>,
    pub unfit_for: Vec<SocialClass>,
    also: Vec<String>,
}

impl Weapon {
    /// What a bonus with it is filed under.
    pub fn kind(&self) -> &str {
        self.kind.as_ref().unwrap_or(&self.name)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Melee {
    pub name: String,
    pub damage: Dice,
    pub heavy: Option<Dice>,
    #[serde(default)]
    pub initiative: i8,
    #[serde(default)]
    pub two_handed: bool,
    pub remark: Option<String>,
}

#[derive(Deserialize)]
pub struct Missile {
    pub damage: Dice,
    pub range: [u32; 3],
    #[serde(default)]
    pub to_hit: i8,
    #[serde(default)]
    pub rounds_to_load: usize,
    #[serde(default)]
    pub two_handed: bool,
    pub remark: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Good {
    pub name: String,
    pub price: Option<Price>,
    #[serde(default = "one")]
    pub lot: u16,
    #[serde(default = "one")]
    bundle: u16,
    #[serde(default = "one")]
    load: u16,
    #[serde(default)]
    also: Vec<String>,
}

#[derive(Deserialize)]
pub struct Signature {
    pub kinds: Option<Vec<String>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Burden {
    pub feet: i8,
    pub skills: i8,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Kit {
    pub stations: Option<Vec<SocialClass>>,
    pub classes: Option<Vec<Class>>,
    pub least_purse: Money,
    pub weapons: Vec<String>,
    pub one_of_weapons: Vec<String>,
    pub armours: Vec<String>,
    pub shield: bool,
    /// Better armour costs only the difference in price.
    pub trades_up: bool,
    pub gear: Vec<Item>,
}

#[derive(Deserialize)]
pub struct Shopping {
    pub kept_back: Money,
    #[serde(flatten)]
    pub lists: IndexMap<Class, ShoppingList>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ShoppingList {
    pub tools: Vec<String>,
    pub weapons: Vec<Vec<String>>,
    pub sundries: Vec<String>,
}
