//! How a game's tables are arranged in its booklet and on its screen.

use serde::Deserialize;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Contents {
    /// Whose game it is, for a cover.
    pub credit: String,
    pub chapters: Vec<Section>,
    /// One for each number of panels that has an arrangement of its own. The first is the default.
    pub screens: Vec<Screen>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Screen {
    #[serde(rename = "panel")]
    pub panels: Vec<Section>,
    /// The outward side.
    pub players: Vec<Section>,
}

/// A chapter or a panel.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    pub id: String,
    pub title: String,
    pub tables: Vec<String>,
}
