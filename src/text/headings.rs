//! Classifies column headings by the word lists in `data/headings.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::assets::Assets;
use crate::problem::Problem;
use crate::wording::{letters, misspelt};

/// A list in `data/headings.toml`, which describes each one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HeadingKind {
    Secret,
    GameMaster,
    GameMasterAlone,
    SecretQualifier,
    NotSecret,
    Name,
    FallbackName,
    Identifier,
    Portrait,
    Quantity,
    Group,
    Visibility,
    Description,
    RecordList,
    Total,
    Roll,
    RangeStart,
    RangeEnd,
    Weight,
    Price,
    Result,
    Common,
}

/// The terms of each kind, by language code.
type TermsByKind = BTreeMap<HeadingKind, indexmap::IndexMap<String, String>>;

/// A word or phrase of the vocabulary, as lower-case words.
type Term = Vec<String>;

pub struct HeadingVocabulary {
    terms: BTreeMap<HeadingKind, Vec<Term>>,
    /// The index of each term in its list, by its kind and its letters.
    ranks: BTreeMap<(String, HeadingKind), usize>,
}

impl HeadingVocabulary {
    pub fn load(assets: &Assets) -> Result<Self, Problem> {
        let mut vocabulary = Self { terms: BTreeMap::new(), ranks: BTreeMap::new() };
        for (kind, languages) in assets.toml::<TermsByKind>("data/headings.toml")? {
            let phrases = languages.values().flat_map(|list| list.split(',')).filter(|term| !term.trim().is_empty());
            for (rank, phrase) in phrases.enumerate() {
                vocabulary.ranks.entry((build_lookup_key(phrase), kind)).or_insert(rank);
                let words = phrase.split_whitespace().map(str::to_lowercase).collect();
                vocabulary.terms.entry(kind).or_default().push(words);
            }
        }
        Ok(vocabulary)
    }

    /// The index of `heading` in the list of `kind`, ignoring case, spacing and punctuation.
    pub fn get_rank(&self, kind: HeadingKind, heading: &str) -> Option<usize> {
        self.ranks.get(&(build_lookup_key(heading), kind)).copied()
    }

    /// True if the whole of `heading` is a term of `kind`.
    pub fn matches(&self, kind: HeadingKind, heading: &str) -> bool {
        self.get_rank(kind, heading).is_some()
    }

    /// True if a term of `kind` occurs in `heading` as whole words.
    pub fn contains(&self, kind: HeadingKind, heading: &str) -> bool {
        self.find_term(kind, &split_words(heading)).is_some()
    }

    /// True if `heading` is in any list of headings.
    pub fn is_known(&self, heading: &str) -> bool {
        let key = build_lookup_key(heading);
        let mut entries = self.ranks.range((key.clone(), HeadingKind::Name)..=(key, HeadingKind::Common));
        entries.any(|((_, kind), _)| *kind != HeadingKind::Total)
    }

    /// True if `heading` marks its column as the GM's alone.
    pub fn is_secret(&self, heading: &str) -> bool {
        let mut words = split_words(heading);
        while let Some(range) = self.find_term(HeadingKind::NotSecret, &words) {
            words.drain(range);
        }
        let has_term = |kind| self.find_term(kind, &words).is_some();
        has_term(HeadingKind::Secret)
            || self.matches(HeadingKind::GameMasterAlone, heading)
            || (has_term(HeadingKind::GameMaster) && has_term(HeadingKind::SecretQualifier))
            || words.iter().any(|word| self.is_secret_compound(word) || misspelt(word, "secret"))
    }

    /// True if `heading` says that something is secret and nothing else, as `Hidden` and `GM only` do.
    pub fn is_secrecy_label(&self, heading: &str) -> bool {
        let mut words = split_words(heading);
        for kind in [HeadingKind::Secret, HeadingKind::GameMaster, HeadingKind::SecretQualifier] {
            while let Some(range) = self.find_term(kind, &words) {
                words.drain(range);
            }
        }
        words.is_empty() && self.is_secret(heading)
    }

    /// True if the `cell` under `heading` hides its whole record, as `Hidden: yes` and `Visibility: GM only` do.
    pub fn marks_as_hidden(&self, heading: &str, cell: &str) -> bool {
        match crate::terms::yes_or_no(cell) {
            Ok(is_set) => is_set && self.is_secrecy_label(heading),
            Err(_) => self.matches(HeadingKind::Visibility, heading) && self.is_secret(cell),
        }
    }

    /// `gmnotes` and `Meisterinfo` join two words without a separator.
    fn is_secret_compound(&self, word: &str) -> bool {
        let is_owner = |part| self.matches(HeadingKind::Secret, part) || self.matches(HeadingKind::GameMaster, part);
        let is_qualifier = |part: &str| part.len() > 3 && self.matches(HeadingKind::SecretQualifier, part);
        const MAX_COMPOUND_LENGTH: usize = 40;
        let mut splits = word.char_indices().skip(2).take(MAX_COMPOUND_LENGTH).map(|(index, _)| word.split_at(index));
        splits.any(|(start, end)| is_owner(start) && is_qualifier(end))
    }

    fn find_term(&self, kind: HeadingKind, words: &[String]) -> Option<std::ops::Range<usize>> {
        self.terms.get(&kind)?.iter().find_map(|term| {
            let is_match = |window: &[String]| term.iter().zip(window).all(|(pattern, word)| match_word(pattern, word));
            words.windows(term.len()).position(is_match).map(|start| start..start + term.len())
        })
    }
}

/// A heading with no letters, such as `#`, is its own key.
fn build_lookup_key(heading: &str) -> String {
    let key: String = letters(heading).collect();
    if key.is_empty() { heading.trim().to_owned() } else { key }
}

/// A `*` at either end of `pattern` matches any letters.
fn match_word(pattern: &str, word: &str) -> bool {
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(_), Some(_)) => word.contains(pattern.trim_matches('*')),
        (Some(suffix), None) => word.ends_with(suffix),
        (None, Some(prefix)) => word.starts_with(prefix),
        (None, None) => word == pattern,
    }
}

/// Splits at anything but letters, and at a change of case: `GMNotes_2` gives `gm` and `notes`. `G.M.` is one word.
fn split_words(heading: &str) -> Vec<String> {
    let characters: Vec<char> = heading.chars().collect();
    let get_character = |index: usize| characters.get(index).copied().unwrap_or(' ');
    let mut words = vec![String::new()];
    for (index, &character) in characters.iter().enumerate() {
        let previous = get_character(index.wrapping_sub(1));
        let next = get_character(index + 1);
        let follows_initial = previous.is_uppercase() && !get_character(index.wrapping_sub(2)).is_alphabetic();
        if character == '.' && follows_initial && next.is_uppercase() {
            continue;
        }
        // The `s` of `GMs` does not start a word.
        let starts_capitalized_word = next.is_lowercase() && get_character(index + 2).is_lowercase();
        let is_case_boundary = character.is_uppercase()
            && (previous.is_lowercase() || (previous.is_uppercase() && starts_capitalized_word && !follows_initial));
        if is_case_boundary || !character.is_alphabetic() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| character.is_alphabetic()) {
            word.extend(character.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET_HEADINGS: &str = "Notes (DM only), DM's notes, DM’s notes, Keeper notes, Referee, Private, \
        Private motive, Hidden agenda, Spoilers, GM, GMs notes, G.M. notes, GMNotes, GMnotes, gmnotes, dm_info, \
        Secret2, Dark secret, darksecret, secretplan, gmplan, Secert, Judge's notes, Not for players, Geheimnis, Geheimnisse, SL-Notizen, \
        Spielleiternotizen, Meisterinformationen, Nur für den Meister, Familiengeheimnis, Notes MJ, Objectif caché, \
        Notas del DJ, Secreto, Solo para el máster, Segreti, Note del master, Segredo, Notas do mestre, Tajemnica, \
        Notatki MG, SL, Tylko dla mistrza gry";

    const PUBLIC_HEADINGS: &str = "Secretary, Secretive, Private eye, Innkeeper, Bee keeper, Master, Notes, Gmail, Dmg, Admin, \
        Swimmer SL, STR DM, Cache, Secretaría, Privateer, Warden, Sekretär, Slot, Segretario, Weapon mastery notes";

    #[test]
    fn secret_headings_match_whole_words() {
        let vocabulary = HeadingVocabulary::load(&Assets::built_in()).unwrap();
        for heading in SECRET_HEADINGS.split(", ") {
            assert!(vocabulary.is_secret(heading), "{heading}");
        }
        for heading in PUBLIC_HEADINGS.split(", ") {
            assert!(!vocabulary.is_secret(heading), "{heading}");
        }
    }
}
