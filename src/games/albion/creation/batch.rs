//! A batch of characters: its options, and dealing out the classes.

use std::str::FromStr;

use super::{Method, complete, scores};
use crate::dice::Seed;
use crate::games::albion::character::{Character, Draft};
use crate::games::albion::figures::Figures;
use crate::games::albion::rules::Rules;
use crate::games::albion::terms::{Ability, Class, Level, Sex};
use crate::games::{GameOption, Options, ROLE};
use crate::problem::{Problem, Result};
use crate::terms::whole_number;
use crate::wording::alike;

pub const OPTIONS: &[GameOption] = &[
    GameOption { name: "level", value: Some("N"), help: "Level, from 0 to 17 [default: 1]" },
    GameOption {
        name: "class",
        value: Some("A,B"),
        help: "Classes to deal in turn (fighter, cleric, thief, magister, scot, cymri), \
               or `random` to let the scores decide [default: all six]",
    },
    GameOption { name: "sex", value: Some("SEX"), help: "`male` or `female` [default: either]" },
    GameOption {
        name: "scores",
        value: Some("DICE"),
        help: "`3d6` in order, or `4d6` dropping the lowest [default: 3d6]",
    },
    GameOption { name: "min-modifier", value: Some("N"), help: "Reroll until the six modifiers total at least this" },
    GameOption { name: "full-hp", value: None, help: "Full hit points at levels 0 and 1" },
    GameOption { name: "no-shopping", value: None, help: "The bare starting kit, with the purse unspent" },
];

/// No name or line repeats within this many characters.
const TABLEFUL: usize = 12;

/// The places in a batch that may share a table with this one.
pub fn neighbours(index: usize, count: usize) -> impl Iterator<Item = usize> {
    (index.saturating_sub(TABLEFUL - 1)..count.min(index + TABLEFUL)).filter(move |other| *other != index)
}

pub fn level_option(options: &Options) -> Result<Option<Level>> {
    options.read("level", |text| whole_number(text, "a level", 0..=Level::HIGHEST.0).map(Level))
}

pub struct Batch<'a> {
    rules: &'a Rules,
    /// Dealt in turn. Empty if the scores decide.
    classes: Vec<Class>,
    sex: Option<Sex>,
    method: Method,
}

impl<'a> Batch<'a> {
    pub fn new(rules: &'a Rules, options: &Options) -> Result<Self> {
        let methods = &rules.figures.score_methods;
        let score_dice = options.read("scores", |text| {
            let method = methods.iter().find(|(name, dice)| alike(name, text) || alike(&dice.to_string(), text));
            method.map(|(_, dice)| dice.clone()).ok_or_else(|| Problem::unknown("method", text, methods.keys()))
        })?;
        let least_modifier = options.read("min-modifier", |text| {
            let least = whole_number(text, "a total modifier", -99..=99)?;
            scores::check_within_reach(rules, score_dice.as_ref(), least).map(|()| least)
        })?;
        let classes = options.read("class", |text| match text {
            _ if alike(text, "random") => Ok(Vec::new()),
            _ => text.split(',').map(str::trim).map(Class::from_str).collect(),
        })?;
        let method = Method {
            level: level_option(options)?,
            score_dice,
            least_modifier,
            full_hp: options.is_on("full-hp"),
            no_shopping: options.is_on("no-shopping"),
        };
        let classes = classes.unwrap_or_else(|| rules.classes.keys().copied().collect());
        Ok(Self { rules, classes, sex: options.get("sex")?, method })
    }

    pub fn roll(&self, count: usize, seed: &Seed) -> Vec<Character> {
        let mut characters: Vec<Character> = Vec::with_capacity(count);
        let mut classes = self.classes.iter().copied().cycle();
        for index in 0..count {
            let draft = Draft { class: classes.next(), sex: self.sex, ..Draft::default() };
            let company = &characters[index.saturating_sub(TABLEFUL - 1)..];
            characters.push(complete(self.rules, draft, seed.child(index + 1), &self.method, company));
        }
        characters
    }

    /// Fills out a table around the `kept` characters, by seat. Those without a class take whichever is scarcest, and
    /// all share a language.
    pub fn company(
        &self,
        mut given: Vec<(Draft, Seed)>,
        count: usize,
        kept: Vec<Option<Character>>,
        seed: &Seed,
    ) -> Vec<Character> {
        given.extend((1..=count.saturating_sub(given.len())).map(|number| (Draft::default(), seed.child(number))));
        let (mut seats, mut company): (Vec<usize>, Vec<Character>) =
            kept.into_iter().enumerate().filter_map(|(seat, character)| Some((seat, character?))).unzip();
        let kept_count = company.len();
        for (seat, character) in seats.iter().zip(&company) {
            given[*seat].0.class = Some(character.class);
        }
        for seat in 0..given.len() {
            let count_class = |class: &&Class| given.iter().filter(|(draft, _)| draft.class == Some(**class)).count();
            let has_scores = Ability::ALL.iter().any(|ability| given[seat].0.abilities.get(*ability).is_some());
            let scarcest = self.classes.iter().min_by_key(count_class).copied().filter(|_| !has_scores);
            let draft = &mut given[seat].0;
            draft.class = draft.class.or(scarcest);
            draft.sex = draft.sex.or(self.sex);
        }
        // The named come first, so that no rolled name repeats one of theirs.
        let mut drafts: Vec<(usize, (Draft, Seed))> =
            given.into_iter().enumerate().filter(|(seat, _)| !seats.contains(seat)).collect();
        drafts.sort_by_key(|(_, (draft, _))| draft.name.is_none());
        for (seat, (draft, seed)) in drafts {
            company.push(complete(self.rules, draft, seed, &self.method, &company));
            seats.push(seat);
        }
        self.share_language(&mut company, kept_count);
        let mut seated: Vec<_> = seats.into_iter().zip(company).collect();
        seated.sort_by_key(|(seat, _)| *seat);
        seated.into_iter().map(|(_, character)| character).collect()
    }

    /// Teaches a language that the first `kept_count` of `company` all speak to whoever else lacks it, unless everybody
    /// shares one already.
    fn share_language(&self, company: &mut [Character], kept_count: usize) {
        let list_languages = |character: &Character| {
            Figures::new(self.rules, character).languages().into_iter().map(String::from).collect()
        };
        let languages: Vec<Vec<String>> = company.iter().map(list_languages).collect();
        let is_shared = |language: &String, count: usize| languages[..count].iter().all(|own| own.contains(language));
        if languages.iter().flatten().any(|language| is_shared(language, languages.len())) {
            return;
        }
        let common_tongue = &self.rules.figures.common_tongue;
        let mut candidates = [common_tongue].into_iter().chain(languages.iter().flatten());
        let language = candidates.find(|language| is_shared(language, kept_count)).unwrap_or(common_tongue);
        for (character, own_languages) in company.iter_mut().zip(&languages).skip(kept_count) {
            if !own_languages.contains(language) {
                character.birth_languages.push(language.clone());
            }
        }
    }

    /// Somebody new, of the same class and level, for the same player.
    pub fn replace(&self, old: Character, seed: Seed, company: &[Character]) -> Character {
        // A level that only the old character's prior event raised is not passed on.
        let raised =
            self.rules.birth.history(&old.event, None).iter().any(|event| event.least_level == Some(old.level));
        let level = self.method.level.filter(|level| raised && *level < old.level).unwrap_or(old.level);
        // A part in a party comes with its station and gear.
        let kept = match old.extras.iter().any(|line| line.name == ROLE) {
            true => Draft {
                social_class: Some(old.social_class),
                alignment: Some(old.alignment),
                sex: Some(old.sex),
                level: Some(old.level),
                armour: Some(old.armour),
                shield: Some(old.shield),
                weapons: Some(old.weapons),
                gear: Some(old.gear),
                ..Draft::default()
            },
            false => Draft { sex: self.sex, ..Draft::default() },
        };
        let draft = Draft {
            class: Some(old.class),
            player: Some(old.player),
            notes: Some(old.notes),
            extras: old.extras,
            ..kept
        };
        complete(self.rules, draft, seed, &Method { level: Some(level), ..self.method.clone() }, company)
    }
}
