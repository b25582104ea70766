//! A game's page of rules for new players.

use serde::{Deserialize, Serialize};

use super::manuscripts::stamp;
use super::{Edition, page};
use crate::games::{Line, json};
use crate::jobs::Shop;
use crate::jobs::style::Style;
use crate::press::Leaf;
use crate::problem::Result;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Primer {
    title: String,
    part: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    name: String,
    lines: Vec<Line>,
}

impl Edition<'_> {
    /// No pages, for a game that has none.
    pub fn primer(&self, style: &Style, shop: &Shop) -> Result<Vec<Leaf>> {
        let path = format!("data/{}/primer.toml", self.game.id);
        let Some(_) = shop.assets.get(&path) else { return Ok(Vec::new()) };
        let primer: Primer = shop.assets.toml(&path)?;
        page("event/primer", &primer.title, stamp(self, false), json(&primer), style, shop)
    }
}
