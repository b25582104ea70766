//! From a row's filled cells to a draft.

use std::collections::BTreeMap;

use super::Column;
use super::lists::{read_attacks, read_benefits, read_bonuses};
use crate::games::albion::character::{Draft, Item, NamedWeapon};
use crate::games::albion::rules::Rules;
use crate::games::cells::{NONE, SEED_PREFIX, is_none, split};
use crate::games::{Line, Member};
use crate::problem::{Problem, Result, gather};
use crate::terms::yes_or_no;
use crate::wording::{alike, misspelt};

pub fn read(rules: &Rules, member: &Member) -> Result<Draft> {
    let mut reader = Reader { rules, draft: Draft { name: member.name.clone(), ..Draft::default() } };
    let mut seen: BTreeMap<Column, &Line> = BTreeMap::new();
    gather(member.cells.iter().map(|cell| {
        let read = match Column::named(&cell.name) {
            None => reader.keep_as_note(cell),
            Some(column) => match seen.insert(column, cell) {
                Some(earlier) if !column.adds_up() && !alike(&earlier.text, &cell.text) => Err(Problem::new(format!(
                    "`{}` disagrees with `{}` under `{}`",
                    cell.text, earlier.text, earlier.name
                ))),
                _ => reader.read(column, cell),
            },
        };
        read.map_err(|problem| problem.at(format!("column `{}`", cell.name)))
    }))?;
    rules.vet(reader.draft)
}

impl Column {
    /// `Weapon 1` and `Weapon 2` are both weapons.
    fn named(heading: &str) -> Option<Self> {
        let unnumbered =
            || Self::from_word(heading.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|it| it.adds_up());
        Self::from_word(heading).or_else(unnumbered)
    }

    fn adds_up(self) -> bool {
        matches!(self, Self::Weapons | Self::Gear | Self::Notes)
    }
}

struct Reader<'a> {
    rules: &'a Rules,
    draft: Draft,
}

impl Reader<'_> {
    fn read(&mut self, column: Column, cell: &Line) -> Result<(), Problem> {
        let (draft, text) = (&mut self.draft, cell.text.as_str());
        let prose = || Some(if text == NONE { String::new() } else { text.to_owned() });
        let names = || Some(split(text).into_iter().map(String::from).collect());
        match column {
            Column::Player => draft.player = Some(text.into()),
            Column::Class => draft.class = Some(text.parse()?),
            Column::Level => {
                draft.level =
                    Some(text.trim_end_matches(['s', 't', 'n', 'd', 'r', 'h']).parse().or_else(|_| text.parse())?)
            }
            Column::AdvancedFrom => draft.advanced_from = Some(text.parse()?),
            Column::Sex => draft.sex = Some(text.parse()?),
            Column::Alignment => draft.alignment = Some(text.parse()?),
            Column::SocialClass => draft.social_class = Some(text.parse()?),
            Column::Str => draft.abilities.str = Some(text.parse()?),
            Column::Dex => draft.abilities.dex = Some(text.parse()?),
            Column::Con => draft.abilities.con = Some(text.parse()?),
            Column::Int => draft.abilities.int = Some(text.parse()?),
            Column::Wis => draft.abilities.wis = Some(text.parse()?),
            Column::Cha => draft.abilities.cha = Some(text.parse()?),
            Column::Hp => draft.overrides.hp = Some(text.parse()?),
            Column::Ac => draft.overrides.ac = Some(text.parse()?),
            Column::SaveDc => draft.overrides.save_dc = Some(text.parse()?),
            Column::Initiative => draft.overrides.initiative = Some(text.parse()?),
            Column::Move => {
                draft.overrides.move_ft = Some(text.trim_end_matches(['f', 'e', 't', '.', '\'', '’', '′']).parse()?)
            }
            Column::Load => draft.overrides.load = Some(text.parse()?),
            Column::Armour => self.armour(text)?,
            Column::Shield => draft.shield = Some(alike(text, "shield") || alike(text, "buckler") || yes_or_no(text)?),
            Column::Weapons => self.weapons(text)?,
            Column::NamedWeapon => draft.named_weapon = Some(named_weapon(text)?),
            Column::Gear => self.gear(text),
            Column::Purse => draft.purse = Some(if is_none(text) { Default::default() } else { text.parse()? }),
            Column::StartingPurse => draft.starting_purse = Some(text.parse()?),
            Column::Savings => draft.savings = Some(text.parse()?),
            Column::Notes => {
                draft.notes = Some(draft.notes.take().map_or(text.into(), |notes| format!("{notes}\n{text}")))
            }
            Column::Age => draft.age = Some(text.parse()?),
            Column::Looks => draft.looks = prose(),
            Column::Manner => draft.manner = prose(),
            Column::Motive => draft.motive = prose(),
            Column::Family => draft.family = prose(),
            Column::Background => draft.background = prose(),
            Column::Event => draft.event = prose(),
            Column::EventDetail => draft.event_detail = Some(text.into()),
            Column::Lineage => draft.lineage = Some(text.into()),
            Column::Ethnicity => draft.ethnicity = Some(text.parse()?),
            Column::BirthLanguages => draft.birth_languages = names(),
            Column::Miracle => draft.miracle = Some(self.rules.magic.miracles.require("miracle", text)?.name.clone()),
            Column::Benefits => {
                draft.benefits = read_benefits(text)?;
                draft
                    .benefits
                    .iter_mut()
                    .flat_map(|it| &mut it.gains)
                    .try_for_each(|gain| self.rules.vet_gain(gain))?;
            }
            Column::Languages => draft.overrides.languages = names(),
            Column::Seed => draft.seed = Some(text.strip_prefix(SEED_PREFIX).unwrap_or(text).into()),
            // Under these headings, a GM may as well have written prose.
            Column::HitDice => {
                self.or_note(cell, text.split(" and ").map(|face| face.parse().ok()).collect(), |it, faces| {
                    it.hit_dice = faces
                })?
            }
            Column::Saves => self.or_note(cell, read_bonuses(text), |it, saves| it.overrides.saves = Some(saves))?,
            Column::Skills => {
                self.or_note(cell, read_bonuses(text), |it, skills| it.overrides.skills = Some(skills))?
            }
            Column::Attacks => {
                self.or_note(cell, read_attacks(text), |it, attacks| it.overrides.attacks = Some(attacks))?
            }
        }
        Ok(())
    }

    fn keep_as_note(&mut self, cell: &Line) -> Result<(), Problem> {
        self.draft.extras.push(cell.clone());
        Ok(())
    }

    fn or_note<T>(&mut self, cell: &Line, read: Option<T>, set: impl FnOnce(&mut Draft, T)) -> Result<(), Problem> {
        read.map(|value| set(&mut self.draft, value)).map_or_else(|| self.keep_as_note(cell), Ok)
    }

    /// A name, perhaps with a shield, or else a bare armour class.
    fn armour(&mut self, text: &str) -> Result<(), Problem> {
        if let Ok(ac) = text.parse() {
            self.draft.overrides.ac = Some(ac);
            return Ok(());
        }
        let mut words: Vec<&str> = text.split([' ', ',', ';', '+']).filter(|word| !word.is_empty()).collect();
        let name = if words.pop_if(|word| is_shield(word)).is_some() {
            let denied = words.pop_if(|word| alike(word, "no") || alike(word, "without")).is_some();
            self.draft.shield = Some(!denied);
            while words.pop_if(|word| ["and", "with", "a", "&"].contains(&&*word.to_lowercase())).is_some() {}
            words.join(" ")
        } else {
            text.to_owned()
        };
        let equipment = &self.rules.equipment;
        self.draft.armour = Some(match equipment.armour(&name) {
            _ if is_none(&name) => None,
            Some(armour) => Some(armour.name.clone()),
            None => Some(unless_misspelt("armour", &name, equipment.armours.iter().map(|it| &*it.name))?),
        });
        Ok(())
    }

    fn weapons(&mut self, text: &str) -> Result<(), Problem> {
        const MOST_ALIKE: u16 = 99;
        let equipment = &self.rules.equipment;
        let known = |name: &str| equipment.weapon(name).map(|weapon| weapon.name.clone());
        let mut weapons = self.draft.weapons.take().unwrap_or_default();
        for part in split(text).into_iter().flat_map(|item| item.split(" and ").flat_map(|item| item.split(" & "))) {
            let item = counted_item(part, known);
            if is_shield(&item.name) {
                self.draft.shield = Some(true);
                continue;
            }
            let name = known(&item.name)
                .map_or_else(|| unless_misspelt("weapon", &item.name, equipment.weapon_names()), Ok)?;
            weapons.extend(std::iter::repeat_n(name, item.count.min(MOST_ALIKE).into()));
        }
        self.draft.weapons = Some(weapons);
        Ok(())
    }

    fn gear(&mut self, text: &str) {
        let known = |name: &str| self.rules.equipment.good(name).map(|good| good.name.clone());
        let gear = self.draft.gear.get_or_insert_default();
        let mut parts = split(text).into_iter().peekable();
        while let Some(part) = parts.next() {
            // The comma of `Rope, 50 ft` parts nothing.
            let whole =
                parts.next_if(|next| known(&format!("{part}, {next}")).is_some()).map(|next| format!("{part}, {next}"));
            gear.push(counted_item(whole.as_deref().unwrap_or(part), known));
        }
    }
}

fn is_shield(word: &str) -> bool {
    alike(word, "shield") || alike(word, "buckler")
}

/// Something that the book lacks is the GM's own, unless it is a letter away from something that the book has.
fn unless_misspelt<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Result<String, Problem> {
    match known.into_iter().find(|known| misspelt(name, known)) {
        Some(known) => Err(Problem::unknown(what, name, [known])),
        None => Ok(name.to_owned()),
    }
}

/// Reads `Torch ×3`, `torch x3`, `torches (3)`, and `3 torches` where that is something known.
fn counted_item(text: &str, known: impl Fn(&str) -> Option<String>) -> Item {
    let singular = |name: &str| known(name).or_else(|| known(name.strip_suffix('s')?));
    let count = |word: &str| word.parse::<u16>().ok();
    let after = text.rsplit_once(' ').and_then(|(name, word)| {
        let times = word.strip_prefix(['×', 'x', 'X']).and_then(count);
        let bracketed = || singular(name).and(count(word.strip_prefix('(')?.strip_suffix(')')?));
        Some((name, times.or_else(bracketed)?))
    });
    let before = || text.split_once(' ').and_then(|(word, name)| singular(name).and(Some((name, count(word)?))));
    match after.or_else(before) {
        Some((name, count)) => Item { name: singular(name).unwrap_or(name.into()), count },
        None => Item { name: text.into(), count: 1 },
    }
}

fn named_weapon(text: &str) -> Result<Option<NamedWeapon>, Problem> {
    match text.split_once(':') {
        _ if is_none(text) => Ok(None),
        Some((weapon, name)) => Ok(Some(NamedWeapon { weapon: weapon.trim().into(), name: name.trim().into() })),
        None => Err(Problem::new(format!("`{text}` does not say which weapon")).hint("write `Long sword: Tithe`")),
    }
}
