//! Closed lists of words and bounded numbers, read as people type them.

use std::ops::RangeInclusive;

use crate::problem::Problem;
use crate::wording::plain;

/// An enum whose members each have an id and any number of other spellings.
macro_rules! term {
    ($(#[$doc:meta])* $name:ident, $what:literal: $($member:ident = $id:literal $(| $also:literal)*),+ $(,)?) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($member),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$member),+];

            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$member => $id),+
                }
            }

            pub fn from_word(text: &str) -> Option<Self> {
                $(if [$id $(, $also)*].iter().any(|word| $crate::wording::alike(word, text)) {
                    return Some(Self::$member);
                })+
                None
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::problem::Problem;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let ids = Self::ALL.iter().map(|member| member.id());
                Self::from_word(text).ok_or_else(|| $crate::problem::Problem::unknown($what, text, ids))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.id())
            }
        }

        $crate::wording::serde_as_text!($name);
    };
}
pub(crate) use term;

/// A whole number within bounds, as a type of its own.
macro_rules! bounded {
    ($(#[$doc:meta])* $name:ident, $what:literal, $bounds:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
        pub struct $name(pub i32);

        impl std::str::FromStr for $name {
            type Err = $crate::problem::Problem;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::terms::whole_number(text, $what, $bounds).map(Self)
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(&$crate::wording::plain(self.0))
            }
        }

        $crate::wording::deserialize_from_text!($name);
    };
}
pub(crate) use bounded;

/// Reads `3`, `+3`, `−3`, `1,200`, and the `3.0`, `3,0` or `1.40E+01` of a spreadsheet.
pub fn whole_number(text: &str, what: &str, bounds: RangeInclusive<i32>) -> Result<i32, Problem> {
    let tidy = remove_thousands_separators(text.trim()).replace(['−', '–'], "-");
    let whole = match tidy.split_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => &tidy,
    };
    let scientific =
        || tidy.replace(',', ".").parse::<f64>().ok().filter(|it| tidy.contains("E+") && it.fract() == 0.0);
    whole
        .parse()
        .ok()
        .or_else(|| scientific().map(|number| number as i32))
        .filter(|number| bounds.contains(number))
        .ok_or_else(|| {
            let (least, most) = (plain(*bounds.start()), plain(*bounds.end()));
            Problem::new(format!("`{text}` is not {what}")).hint(format!("write a whole number from {least} to {most}"))
        })
}

/// Reads a cell that is ticked or not.
pub fn yes_or_no(text: &str) -> Result<bool, Problem> {
    match &*text.trim().to_lowercase() {
        "yes" | "y" | "x" | "true" | "1" | "on" | "✓" | "✔" | "☑" | "ja" | "wahr" | "oui" | "vrai" | "sí" | "sì"
        | "verdadero" | "vero" | "sim" | "verdadeiro" | "tak" | "prawda" => Ok(true),
        "no" | "n" | "false" | "0" | "off" | "none" | "-" | "" | "☐" | "nein" | "falsch" | "non" | "faux" | "falso"
        | "não" | "nie" | "fałsz" => Ok(false),
        _ => Err(Problem::new(format!("`{text}` is neither yes nor no"))),
    }
}

/// Joins digits in groups of three. `1.000` is left alone, because it is also a way to write 1.
pub fn remove_thousands_separators(text: &str) -> std::borrow::Cow<'_, str> {
    static GROUPED_NUMBER_PATTERN: std::sync::LazyLock<regex::Regex> = std::sync::LazyLock::new(|| {
        regex::Regex::new(r"(?-u:\b)[1-9][0-9]{0,2}(?:[,.'’ \u{a0}\u{202f}][0-9]{3})+(?:[.,]00?)?[0-9]*")
            .expect("valid pattern")
    });
    if !text.contains([',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}']) || text.len() < 5 {
        return text.into();
    }
    GROUPED_NUMBER_PATTERN.replace_all(text, |number: &regex::Captures| {
        let groups: Vec<&str> = number[0].split(|character: char| !character.is_ascii_digit()).collect();
        match groups[..] {
            [_, .., last] if last.len() > 3 || last.len() < 3 && !last.trim_matches('0').is_empty() => {
                number[0].to_owned()
            }
            [_, "000"] if number[0].contains('.') => number[0].to_owned(),
            [.., "0" | "00"] => groups[..groups.len() - 1].concat(),
            _ => groups.concat(),
        }
    })
}
