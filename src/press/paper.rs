//! Paper sizes and themes.

use serde::{Deserialize, Serialize};
use typst::layout::Abs;

use crate::terms::term;

pub const MM_PER_POINT: f64 = 25.4 / 72.0;

term!(Paper, "paper": A4 = "a4", Letter = "letter" | "us letter");

term!(Theme, "theme": Colour = "colour" | "color", Ink = "ink", Large = "large");

/// In millimetres.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

impl Paper {
    /// The paper of a locale such as `en-US` or `es_MX.UTF-8`.
    pub fn of_locale(locale: &str) -> Self {
        const LETTER_COUNTRIES: [&str; 14] =
            ["US", "CA", "MX", "BZ", "CL", "CO", "CR", "GT", "NI", "PA", "PH", "PR", "SV", "VE"];
        let uses_letter = locale.split(['-', '_', '.', '@']).skip(1).any(|part| LETTER_COUNTRIES.contains(&part));
        if uses_letter { Self::Letter } else { Self::A4 }
    }

    pub fn size(self) -> Size {
        match self {
            Self::A4 => Size { width: 210.0, height: 297.0 },
            Self::Letter => Size { width: 215.9, height: 279.4 },
        }
    }

    /// A booklet's page.
    pub fn half(self) -> Size {
        match self {
            Self::A4 => Size { width: 148.0, height: 210.0 },
            Self::Letter => Size { width: 139.7, height: 215.9 },
        }
    }

    pub fn half_name(self) -> &'static str {
        if self == Self::A4 { "A5" } else { "half Letter" }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }
}

impl Theme {
    /// The smallest type allowed, in points.
    pub fn floor(self) -> f64 {
        if self == Self::Large { 12.0 } else { 7.0 }
    }
}

impl Size {
    pub fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    pub(super) fn to_typst(self) -> typst::layout::Size {
        typst::layout::Size::new(Abs::mm(self.width), Abs::mm(self.height))
    }
}
