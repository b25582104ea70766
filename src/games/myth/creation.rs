//! Rolling characters and parties. The text has no rules for it, so all of this is a stand-in.

use super::character::{ALLOWANCE, Attribute, Bundle, Character, Figure, Score, Skill, Sl, WEIGHT};
use super::rules::{Calling, Rules};
use crate::dice::{Dice, Seed};
use crate::games::{GameOption, Options, Party};
use crate::problem::{Problem, Result};
use crate::wording::{alike, given_name};

pub const OPTIONS: &[GameOption] = &[GameOption {
    name: "calling",
    value: Some("A,B"),
    help: "Callings to deal in turn: fisher, carter, scholar, herbalist, courtier, cottager, huntsman or merchant \
           [default: all]",
}];

pub const PARTY_OPTIONS: &[GameOption] =
    &[GameOption { name: "kind", value: Some("KIND"), help: "carters, fishers, foragers or household" }];

const USUAL_BATCH: usize = 6;
/// No given name repeats within this many characters.
const TABLEFUL: usize = 12;

impl Rules {
    pub fn batch(&self, count: Option<usize>, seed: &Seed, options: &Options) -> Result<Vec<Character>> {
        let chosen = options.read("calling", |text| text.split(',').map(|name| self.calling(name)).collect())?;
        let callings: Vec<&Calling> = chosen.unwrap_or_else(|| self.stand_in.callings.iter().collect());
        Ok(self.company(callings.into_iter().cycle().take(count.unwrap_or(USUAL_BATCH)), seed))
    }

    pub fn party(&self, count: Option<usize>, seed: &Seed, options: &Options) -> Result<(Party, Vec<Character>)> {
        let bands = &self.stand_in.parties;
        let find = |name: &str| {
            let band = bands.iter().find(|band| alike(&band.id, name) || alike(&band.name, name));
            band.ok_or_else(|| Problem::unknown("kind", name, bands.iter().map(|band| &band.id)))
        };
        let band = options.read("kind", find)?.or_else(|| seed.stream("kind").pick(bands));
        let band = band.ok_or_else(|| Problem::new("the stand-in rules have no parties"))?;
        let callings = band.callings.iter().map(|name| self.calling(name)).collect::<Result<Vec<_>, _>>()?;
        let count = count.unwrap_or_else(|| band.size.roll(&mut seed.stream("size")).max(1) as usize);
        let in_turn = callings.iter().take(1).chain(callings.iter().skip(1).cycle());
        let members = self.company(in_turn.copied().take(count), seed);
        let names: Vec<&str> = members.iter().map(|member| &*member.name).collect();
        let party =
            Party { description: band.description.clone(), ..band.tale.tell(&band.name, &names, &self.tables, seed) };
        Ok((party, members))
    }

    fn company<'a>(&self, callings: impl Iterator<Item = &'a Calling>, seed: &Seed) -> Vec<Character> {
        let mut company: Vec<Character> = Vec::new();
        for (calling, number) in callings.zip(1..) {
            let names: Vec<&str> = company.iter().rev().take(TABLEFUL - 1).map(|other| &*other.name).collect();
            let draft = Character { calling: calling.name.clone(), ..Character::default() };
            company.push(self.complete(draft, &seed.child(number), &names));
        }
        company
    }

    fn calling(&self, name: &str) -> Result<&Calling, Problem> {
        let callings = &self.stand_in.callings;
        let calling = callings.iter().find(|calling| alike(&calling.name, name));
        calling
            .ok_or_else(|| Problem::unknown("calling", name.trim(), callings.iter().map(|it| it.name.to_lowercase())))
    }

    /// Rolls what is missing. Skills are rolled only for somebody who has neither skills nor scores.
    pub fn complete(&self, mut character: Character, seed: &Seed, taken: &[&str]) -> Character {
        let (stand_in, seed) = (&self.stand_in, character.seed.get_or_insert_with(|| seed.clone()).clone());
        let roll = |dice: &Dice, step: &str| dice.roll(&mut seed.stream(step)).clamp(-9999, 9999) as i32;
        if character.name.is_empty() {
            let is_free = |name: &String| taken.iter().all(|other| given_name(other) != given_name(name));
            character.name = seed.stream("name").until(|stream| self.tables.resolve(&stand_in.name, stream), is_free);
        }
        if character.attributes.is_empty() && character.skills.is_empty() && character.subjects.is_empty() {
            let calling =
                self.calling(&character.calling).ok().or_else(|| seed.stream("calling").pick(&stand_in.callings));
            calling.inspect(|calling| self.train(&mut character, calling, &seed));
        }
        for attribute in Attribute::ALL {
            character.attributes.entry(*attribute).or_insert_with(|| {
                character.stand_ins.insert(attribute.to_string());
                Score(roll(&stand_in.attribute, attribute.id()).clamp(1, 35))
            });
        }
        let [sta, cnd] = [Attribute::Sta, Attribute::Cnd].map(|attribute| character.attributes[&attribute].0);
        character.weight_lb.get_or_insert_with(|| {
            character.stand_ins.insert(WEIGHT.into());
            Figure((roll(&stand_in.weight_lb, WEIGHT) + i32::from(stand_in.pounds_per_sta) * sta).clamp(1, 9999))
        });
        character.action_allowance.get_or_insert_with(|| {
            character.stand_ins.insert(ALLOWANCE.into());
            Figure(i32::from(stand_in.allowance_per_cnd) * cnd)
        });
        character
    }

    fn train(&self, character: &mut Character, calling: &Calling, seed: &Seed) {
        let stand_in = &self.stand_in;
        let level = |dice: &Dice, step: &str| Sl(dice.roll(&mut seed.stream(step)).clamp(1, 200) as i32);
        let dice = |id: &str| {
            if calling.main.iter().any(|it| alike(it, id)) { &stand_in.main_skill } else { &stand_in.other_skill }
        };
        if character.calling.is_empty() {
            character.calling = calling.name.clone();
        }
        character.skills.insert(Skill::Trade, level(&stand_in.main_skill, "trade"));
        character.skills.extend(calling.skills.iter().map(|skill| (*skill, level(dice(skill.id()), skill.id()))));

        let mut learn = |bundle: Bundle, subject: String, dice: &Dice| {
            let level = level(dice, &format!("{bundle} {subject}"));
            character.subjects.entry(bundle).or_default().entry(subject).or_insert(level);
        };
        learn(Bundle::Lore, Bundle::Lore.usual_subject().into(), &stand_in.other_skill);
        learn(Bundle::Linguist, stand_in.native_tongue.clone(), &stand_in.native_skill);
        for (bundle, subjects) in &calling.subjects {
            let stream = &mut seed.stream(bundle.id());
            for (place, subject) in subjects.iter().enumerate() {
                let dice = if place == 0 { dice(bundle.id()) } else { &stand_in.other_skill };
                learn(*bundle, self.tables.resolve(subject, stream), dice);
            }
        }
        if calling.reads && character.literatus.is_empty() {
            character.literatus = character.subjects[&Bundle::Linguist].keys().cloned().collect();
        }
        // Only the first craft, the speciality, may pass CRD.
        let crd = stand_in.attribute.roll(&mut seed.stream(Attribute::Crd.id())).clamp(1, 35) as i32;
        let crafts = character.subjects.get_mut(&Bundle::Crafts).into_iter().flat_map(|crafts| crafts.values_mut());
        crafts.skip(1).for_each(|level| level.0 = level.0.min(crd));
    }
}
