//! The choices that every printed document has.

use super::{Shop, count};
use crate::press::{Paper, Theme};

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Printing")]
pub struct Style {
    /// `a4` or `letter` [default: your locale's]
    #[arg(long)]
    paper: Option<Paper>,
    /// `colour`, `ink` (black line only) or `large` (12 pt or more)
    #[arg(long, default_value = "colour")]
    pub theme: Theme,
    /// A title for the document, printed on its pages
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Print the whole set this many times
    #[arg(long, value_name = "N", default_value = "1", value_parser = count)]
    pub copies: usize,
}

impl Style {
    pub fn paper(&self, shop: &Shop) -> Paper {
        self.paper.unwrap_or(shop.paper)
    }

    pub fn title(&self) -> Option<&str> {
        self.title.as_deref().filter(|title| !title.trim().is_empty())
    }
}
