//! Text as users write it: inline markup, HTML fragments and column headings.

mod headings;
pub mod html;
mod markdown;
mod rich_text;

pub use headings::{HeadingKind, HeadingVocabulary};
pub use markdown::{convert_inline_markdown, mark_comments_as_secret, split_front_matter};
pub use rich_text::{RichText, STYLE_END_MARKER, TextStyle, contains_markup, convert_to_plain_text};
