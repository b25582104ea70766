//! The layouts, whose sizes are data in `templates/layouts.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Size, TypeSizes};
use crate::assets::Assets;
use crate::problem::Problem;
use crate::terms::term;

const FILE: &str = "templates/layouts.toml";

term!(Layout, "layout":
    Sheet = "sheet" | "sheets",
    Half = "half",
    Card = "card" | "cards",
    Index = "index",
    Poker = "poker",
    Tarot = "tarot",
    Tent = "tent" | "tents",
    List = "list",
);

#[derive(Debug, Clone, Deserialize)]
pub struct LayoutSpec {
    /// What one piece of it is called.
    pub noun: String,
    pub shape: Shape,
    #[serde(default)]
    pub turned: bool,
    pub margin: f64,
    #[serde(default)]
    pub brief: bool,
    #[serde(flatten)]
    pub type_sizes: TypeSizes,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Sheet,
    Share([u8; 2]),
    Card(Size),
    Tent(Size),
    Columns(u8),
}

impl Layout {
    pub fn spec(self, assets: &Assets) -> Result<LayoutSpec, Problem> {
        let mut specs: BTreeMap<Self, LayoutSpec> = assets.toml(FILE)?;
        specs.remove(&self).ok_or_else(|| Problem::new(format!("it has no `{self}` layout")).at(FILE))
    }
}
