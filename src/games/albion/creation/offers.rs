//! Turning a row of a benefit table into gains that this character can use.

use super::birth::next_language;
use crate::dice::Stream;
use crate::games::albion::figures::Figures;
use crate::games::albion::gain::{Gain, Kind};
use crate::games::albion::rules::{Art, BenefitRow, Lore, Offer, Weapon};
use crate::games::albion::terms::SaveKind;

/// Chooses benefits one after another, each in the light of those before.
pub struct Chooser<'a>(pub Figures<'a>);

impl Chooser<'_> {
    /// Rolls on the class's table, and again while a row has nothing to give.
    pub fn roll(&mut self, stream: &mut Stream) -> Option<(i64, Vec<Gain>)> {
        let table = &self.0.rules.benefits[&self.0.class.benefits];
        let roll = |stream: &mut Stream| {
            let (total, row) = table.throw(stream);
            Some((total, self.row(row, stream)?))
        };
        stream.until(roll, Option::is_some).inspect(|(_, gains)| self.0.gains.0.extend_from_slice(gains))
    }

    /// Picks the magical skill, rolling again if it would give only a prerequisite lore.
    pub fn pick_magic(&mut self, stream: &mut Stream) -> Option<Vec<Gain>> {
        let is_magic = |gains: &Option<Vec<Gain>>| gains.iter().flatten().any(|gain| gain.kind == Kind::Art);
        let gains = stream.until(|stream| self.magical_skill(stream), is_magic);
        gains.inspect(|gains| self.0.gains.0.extend_from_slice(gains))
    }

    fn row(&self, row: &BenefitRow, stream: &mut Stream) -> Option<Vec<Gain>> {
        stream.shuffled(&row.offers).into_iter().chain(&row.otherwise).find_map(|offer| self.offer(offer, stream))
    }

    fn offer(&self, offer: &Offer, stream: &mut Stream) -> Option<Vec<Gain>> {
        let Figures { rules, gains, class, .. } = &self.0;
        let gain = match offer {
            Offer::Fixed(gain) => gain.clone(),
            Offer::HitDie { die } => Gain::plain(Kind::HitDie, die.roll(stream).try_into().ok()?),
            Offer::LowerSaveDc => {
                (self.0.earned_save_dc() > rules.figures.least_save_dc).then(|| Gain::plain(Kind::SaveDc, -1))?
            }
            Offer::Save { by, only, except } => {
                let open = |kind: &&SaveKind| only.is_none_or(|only| only == **kind) && Some(**kind) != *except;
                Gain::new(Kind::Save, stream.pick(&SaveKind::ALL.iter().filter(open).collect::<Vec<_>>())?.id(), *by)
            }
            Offer::Weapon => Gain::new(Kind::Weapon, self.weapon(|_| true, stream)?, 1),
            Offer::ExtraAttack => Gain::new(Kind::ExtraAttack, self.weapon(|it| !self.is_slow_to_load(it), stream)?, 1),
            Offer::MeleeDamage { by } => Gain::new(Kind::Damage, self.weapon(|it| it.melee.is_some(), stream)?, *by),
            Offer::BackstabMultiplier { most } => {
                (self.0.backstab_multiplier() < *most).then(|| Gain::plain(Kind::BackstabMultiplier, 1))?
            }
            Offer::Skill { by, among } => Gain::new(Kind::Skill, stream.pick(among)?, *by),
            Offer::ThiefSkills { count, by } => {
                let skills = stream.shuffled(rules.skills.thief.iter()).into_iter().take(*count);
                return Some(skills.map(|skill| Gain::new(Kind::Skill, &skill.name, *by)).collect());
            }
            Offer::Lore { by } => {
                let lore = rules.skills.lores.roll(stream);
                return self.lore(lore, stream.pick(lore.skills())?, *by, stream);
            }
            Offer::KnownLore => {
                let known =
                    gains.names(Kind::Skill).into_iter().filter_map(|name| Some((rules.skills.lore(name)?, name)));
                let (lore, skill) = *stream.pick(&known.collect::<Vec<_>>())?;
                return self.lore(lore, skill, 1, stream);
            }
            Offer::Language => self.language(stream)?,
            Offer::Miracle => {
                let is_new = |miracle: &&Art| !gains.has(Kind::Miracle, &miracle.name);
                rules.magic.miracles.iter().find(is_new)?;
                let miracle = stream.until(|stream| rules.magic.miracles.roll(stream), is_new);
                Gain::new(Kind::Miracle, &miracle.name, 0)
            }
            Offer::Prayer => Gain::new(Kind::Prayer, stream.pick(&gains.names(Kind::Miracle))?, 1),
            Offer::MagicalSkill => return self.magical_skill(stream),
            Offer::MagicCheck { summoning } => {
                let schools = rules.magic.schools.iter().filter(|school| !self.0.arts(school).is_empty());
                let names = schools.map(|school| &*school.name).chain(summoning.then(|| rules.magic.summoning_name()));
                Gain::new(Kind::Magic, stream.pick(&names.collect::<Vec<_>>())?, 1)
            }
            Offer::AnyRow { up_to } => {
                let mut rows: Vec<_> =
                    (1..=(*up_to).min(100)).filter_map(|face| rules.benefits[&class.benefits].at(face)).collect();
                rows.dedup_by(|a, b| std::ptr::eq(*a, *b));
                rows.retain(|row| {
                    !row.offers.iter().chain(&row.otherwise).any(|offer| matches!(offer, Offer::AnyRow { .. }))
                });
                return stream.shuffled(rows).into_iter().find_map(|row| self.row(row, stream));
            }
        };
        Some(vec![gain])
    }

    /// The kind of a weapon that is carried: the favourite half of the time, and otherwise any.
    fn weapon(&self, suits: impl Fn(&Weapon) -> bool, stream: &mut Stream) -> Option<&str> {
        let character = self.0.character;
        let named = character.named_weapon.iter().map(|named| &named.weapon);
        let carried = named.chain(&character.weapons).filter_map(|name| self.0.rules.equipment.weapon(name));
        let carried: Vec<&Weapon> = carried.filter(|weapon| suits(weapon)).collect();
        let weapon = if stream.die(2) == 1 { carried.first() } else { stream.pick(&carried) };
        weapon.map(|weapon| weapon.kind())
    }

    fn is_slow_to_load(&self, weapon: &Weapon) -> bool {
        self.0.rules.equipment.missile_of(weapon).is_some_and(|missile| missile.rounds_to_load > 0)
    }

    fn lore(&self, lore: &Lore, skill: &str, by: i8, stream: &mut Stream) -> Option<Vec<Gain>> {
        if lore.teaches_languages && self.0.gains.has(Kind::Skill, skill) {
            return Some(vec![self.language(stream)?, Gain::plain(Kind::Literacy, 0)]);
        }
        Some(vec![Gain::new(Kind::Skill, skill, by)])
    }

    fn language(&self, stream: &mut Stream) -> Option<Gain> {
        let Figures { rules, class, .. } = &self.0;
        let known = self.0.learned_languages();
        let language = next_language(rules, class, class.learned, |language| known.contains(&language), stream)?;
        Some(Gain::new(Kind::Language, &language, 0))
    }

    fn magical_skill(&self, stream: &mut Stream) -> Option<Vec<Gain>> {
        let Figures { rules, gains, .. } = &self.0;
        let knows = |name: &str| gains.has(Kind::Art, name);
        let school = rules.magic.open_school(&knows, stream)?;
        if let Some(lacking) = school.prerequisite.as_ref().filter(|needed| !gains.has(needed.kind, &needed.name)) {
            return Some(vec![lacking.clone()]);
        }
        Some(rules.magic.lesson(school, &knows, stream).iter().map(|art| Gain::new(Kind::Art, &art.name, 0)).collect())
    }
}
