//! English as it is printed: signs, counts, lists, and the comparing of typed names.

/// A modifier with its sign, and a true minus.
pub fn signed(number: i32) -> String {
    if number < 0 { plain(number) } else { format!("+{number}") }
}

/// A number with a true minus.
pub fn plain(number: i32) -> String {
    number.to_string().replace('-', "−")
}

/// `1 page`, `2 pages`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed<S: AsRef<str>>(items: &[S]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `Maud`, of `Maud Baker`.
pub fn given_name(name: &str) -> &str {
    name.split_whitespace().next().unwrap_or("")
}

/// Replaces each old name in `renames` with its new one, as whole words and in one pass, so that names can be swapped.
/// Of two that match at one position, the longer applies.
pub fn replace_names(text: &str, renames: &[(&str, &str)]) -> String {
    let mut output = String::new();
    let mut remaining = text;
    while let Some(character) = remaining.chars().next() {
        let is_word_start = !text[..text.len() - remaining.len()].ends_with(char::is_alphanumeric);
        let is_match = |old: &str| {
            !old.is_empty() && remaining.strip_prefix(old).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let rename = renames.iter().filter(|(old, _)| is_word_start && is_match(old)).max_by_key(|(old, _)| old.len());
        let unchanged = &remaining[..character.len_utf8()];
        let (old, new) = rename.copied().unwrap_or((unchanged, unchanged));
        output.push_str(new);
        remaining = &remaining[old.len()..];
    }
    output
}

/// Replaces each `{name}` in a line of data.
pub fn filled(text: &str, blanks: &[(&str, String)]) -> String {
    blanks.iter().fold(text.to_owned(), |text, (name, value)| text.replace(&format!("{{{name}}}"), value))
}

/// Settles each `{singular|plural}` in a line of data.
pub fn agreeing(text: &str, count: usize) -> String {
    let settled = text.split_inclusive('}').map(|piece| {
        let choice = piece.strip_suffix('}').and_then(|piece| piece.split_once('{'));
        match choice.and_then(|(before, forms)| Some((before, forms.split_once('|')?))) {
            Some((before, (one, many))) => [before, if count == 1 { one } else { many }].concat(),
            None => piece.to_owned(),
        }
    });
    settled.collect()
}

pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// Whether two names differ only in case, spacing or punctuation.
pub fn alike(a: &str, b: &str) -> bool {
    a == b || letters(a).eq(letters(b))
}

/// Whether a word is one slip of the finger from another.
pub fn misspelt(word: &str, known: &str) -> bool {
    const SHORTEST: usize = 5;
    let (word, known): (String, String) = (letters(word).collect(), letters(known).collect());
    known.len() >= SHORTEST && word.len().abs_diff(known.len()) <= 2 && strsim::damerau_levenshtein(&word, &known) == 1
}

/// A name that is safe in any file system: `The Barrow!` gives `the-barrow`.
pub fn slug(text: &str) -> String {
    const LONGEST: usize = 48;
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase().chars().take(LONGEST).collect()
}

/// Lets serde read a type by its `FromStr`, from text or a bare number.
macro_rules! deserialize_from_text {
    ($type:ty) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = match <serde_json::Value as serde::Deserialize>::deserialize(deserializer)? {
                    serde_json::Value::String(text) => text,
                    other => other.to_string(),
                };
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use deserialize_from_text;

/// Lets serde write a type by its `Display`, and read it back.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        $crate::wording::deserialize_from_text!($type);
    };
}
pub(crate) use serde_as_text;
