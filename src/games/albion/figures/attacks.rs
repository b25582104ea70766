//! Each weapon's totals.

use super::Figures;
use crate::dice::Dice;
use crate::games::HOUSE;
use crate::games::albion::character::Attack;
use crate::games::albion::gain::Kind;
use crate::games::albion::rules::{Melee, Missile, TalentId};
use crate::games::albion::terms::{Ability, Figure};
use crate::wording::{alike, counted, signed};

impl Figures<'_> {
    pub fn attacks(&self) -> Vec<Attack> {
        if let Some(attacks) = &self.character.overrides.attacks {
            return attacks.clone();
        }
        let equipment = &self.rules.equipment;
        let mut attacks = Vec::new();
        let names: indexmap::IndexSet<&String> = self.character.weapons.iter().collect();
        for name in names {
            let Some(weapon) = equipment.weapon(name) else {
                attacks.push(Attack { damage: String::new(), ..self.melee(name, name, None) });
                continue;
            };
            let melee = equipment.melee_of(weapon);
            attacks.extend(melee.map(|melee| self.melee(name, weapon.kind(), Some(melee))));
            attacks.extend(equipment.missile_of(weapon).map(|missile| {
                let weapon_name = if melee.is_some() { format!("{name}, thrown") } else { name.clone() };
                Attack { weapon: weapon_name, ..self.missile(name, weapon.kind(), missile) }
            }));
        }
        attacks.extend(equipment.melee.iter().next().map(|fists| self.melee(&fists.name, &fists.name, Some(fists))));
        attacks
    }

    pub fn combat_bonus(&self) -> i32 {
        self.gains.total(Kind::Combat)
    }

    /// Half the level, rounded up, for a class with that talent.
    pub fn hard_blows(&self) -> i32 {
        if self.class.talents.contains(&TalentId::HardBlows) { (self.level() + 1) / 2 } else { 0 }
    }

    pub fn backstab_multiplier(&self) -> i32 {
        1 + self.gains.total(Kind::BackstabMultiplier)
    }

    fn melee(&self, name: &str, kind: &str, melee: Option<&Melee>) -> Attack {
        let strength = self.modifier(Ability::Str);
        let bonus = strength + self.hard_blows() + self.gains.total_for(Kind::Damage, kind);
        let die = melee.map(|melee| melee.heavy.as_ref().filter(|_| self.class.heavy_fists).unwrap_or(&melee.damage));
        let mut notes = self.notes(name, kind, melee.is_some_and(|melee| melee.two_handed));
        notes.extend(melee.and_then(|melee| melee.remark.clone()));
        notes.extend((bonus < 0).then(|| format!("deals at least 1{HOUSE}")));
        Attack {
            weapon: name.to_owned(),
            to_hit: Figure(strength + self.skill_with(name, kind)),
            damage: die.map(|die| damage(die, bonus)).unwrap_or_default(),
            initiative: Some(Figure(melee.map_or(0, |melee| melee.initiative.into()))),
            notes: notes.join("; "),
        }
    }

    fn missile(&self, name: &str, kind: &str, missile: &Missile) -> Attack {
        let [short, medium, long] = missile.range;
        let mut notes = vec![format!("{short} / {medium} / {long} ft")];
        notes.extend(missile.remark.clone());
        notes.extend(
            (missile.rounds_to_load > 0).then(|| format!("{} to load", counted(missile.rounds_to_load, "round"))),
        );
        notes.extend(self.notes(name, kind, missile.two_handed));
        Attack {
            weapon: name.to_owned(),
            to_hit: Figure(self.modifier(Ability::Dex) + i32::from(missile.to_hit) + self.skill_with(name, kind)),
            damage: damage(&missile.damage, self.hard_blows()),
            initiative: None,
            notes: notes.join("; "),
        }
    }

    fn skill_with(&self, name: &str, kind: &str) -> i32 {
        let named = if self.name_of(name).is_some() { self.rules.figures.named_weapon_bonus } else { 0 };
        self.combat_bonus() + self.gains.total_for(Kind::Weapon, kind) + named
    }

    fn name_of(&self, weapon: &str) -> Option<&str> {
        self.character.named_weapon.as_ref().filter(|named| alike(&named.weapon, weapon)).map(|named| &*named.name)
    }

    fn notes(&self, name: &str, kind: &str, two_handed: bool) -> Vec<String> {
        let attacks = 1 + self.gains.total_for(Kind::ExtraAttack, kind);
        let bonus = signed(self.rules.figures.named_weapon_bonus);
        let notes = [
            self.name_of(name).map(|name| format!("named “{name}” ({bonus} counted)")),
            (attacks > 1).then(|| format!("{attacks} attacks if you stand still")),
            two_handed.then(|| if self.character.shield { "two hands, so no shield" } else { "two hands" }.to_owned()),
        ];
        notes.into_iter().flatten().collect()
    }
}

fn damage(die: &Dice, bonus: i32) -> String {
    if bonus == 0 { die.to_string() } else { format!("{die}{bonus:+}") }
}
