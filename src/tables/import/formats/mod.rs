//! Decodes each table format into blocks.

mod foundry;
mod markdown;
mod plain_text;
mod worksheet;

pub(super) use foundry::read_foundry;
pub(super) use markdown::{has_markdown_table, read_markdown};
pub(super) use plain_text::read_plain_text;
pub(super) use worksheet::read_worksheet;
