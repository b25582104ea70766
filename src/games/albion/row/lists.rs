//! The cells that hold several things, as they are written and read.

use indexmap::IndexMap;

use crate::games::albion::character::{Attack, Benefit};
use crate::games::albion::gain::Gain;
use crate::games::albion::terms::Figure;
use crate::games::cells::{NONE, is_none, joined, split};
use crate::problem::Problem;
use crate::terms::whole_number;

/// `Sneak +3; Climb +1`
pub fn write_bonuses(bonuses: &IndexMap<String, Figure>) -> String {
    joined(bonuses.iter().map(|(name, bonus)| format!("{name} {:+}", bonus.0)))
}

pub fn read_bonuses(cell: &str) -> Option<IndexMap<String, Figure>> {
    let bonus =
        |item: &str| item.rsplit_once(' ').and_then(|(name, bonus)| Some((name.to_owned(), bonus.parse().ok()?)));
    split(cell).into_iter().map(bonus).collect()
}

/// `Long sword | +5 | 1d8+2 | +0 | notes`, with a line for each.
pub fn write_attacks(attacks: &[Attack]) -> String {
    let line = |Attack { weapon, to_hit, damage, initiative, notes }: &Attack| {
        let initiative = initiative.map(|by| format!("{:+}", by.0)).unwrap_or_default();
        format!("{weapon} | {:+} | {damage} | {initiative} | {notes}", to_hit.0)
    };
    if attacks.is_empty() { NONE.to_owned() } else { attacks.iter().map(line).collect::<Vec<_>>().join("\n") }
}

pub fn read_attacks(cell: &str) -> Option<Vec<Attack>> {
    let attack = |line: &str| {
        let mut parts = line.splitn(5, '|').map(str::trim);
        let (weapon, to_hit, damage) = (parts.next()?.into(), parts.next()?.parse().ok()?, parts.next()?.into());
        let initiative = parts.next().and_then(|by| by.parse().ok());
        Some(Attack { weapon, to_hit, damage, initiative, notes: parts.next().unwrap_or("").into() })
    };
    cell.lines().filter(|line| !is_none(line)).map(attack).collect()
}

/// `level 1 roll 3: skill Sneak +1, skill Climb +1; level 1 roll 2: save-dc -1`
pub fn write_benefits(benefits: &[Benefit]) -> String {
    let gain = |Gain { kind, name, by }: &Gain| {
        let by = if *by == 0 { String::new() } else { format!("{by:+}") };
        [kind.id(), name, &by].into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    let benefits = benefits.iter().map(|benefit| {
        let how = benefit.roll.map_or("pick".to_owned(), |roll| format!("roll {roll}"));
        format!("level {} {how}: {}", benefit.level, benefit.gains.iter().map(gain).collect::<Vec<_>>().join(", "))
    });
    benefits.collect::<Vec<_>>().join("; ")
}

pub fn read_benefits(cell: &str) -> Result<Vec<Benefit>, Problem> {
    let benefits = cell.split([';', '\n']).map(str::trim).filter(|item| !is_none(item)).map(|item| {
        let form = || Problem::new(format!("`{item}` is not a benefit")).hint("write `level 2 pick: skill Sneak +1`");
        let (head, gains) = item.split_once(':').ok_or_else(form)?;
        let (level, roll) = match head.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["level", level] | ["level", level, "pick"] => (level.parse()?, None),
            ["level", level, "roll", roll] => (level.parse()?, Some(roll.parse().map_err(|_| form())?)),
            _ => return Err(form()),
        };
        Ok(Benefit { level, roll, gains: split(gains).into_iter().map(read_gain).collect::<Result<_, _>>()? })
    });
    benefits.collect()
}

fn read_gain(text: &str) -> Result<Gain, Problem> {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    let by = words.pop_if(|word| word.ends_with(|c: char| c.is_ascii_digit()));
    let by = by.map_or(Ok(0), |by| whole_number(by, "an amount", -99..=99))?;
    let (kind, name) = words.split_first().map_or((text, &[][..]), |(kind, name)| (kind, name));
    Ok(Gain::new(kind.parse()?, &name.join(" "), by as i8))
}
