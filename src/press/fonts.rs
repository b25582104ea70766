//! Our own fonts, and the system's for characters that ours lack.

use std::sync::OnceLock;

use typst::foundations::Bytes;
use typst::text::Font;
use typst_kit::fonts::FontStore;

use crate::assets::Assets;

pub struct Fonts {
    faces: Vec<Font>,
    own: FontStore,
    all: OnceLock<FontStore>,
}

impl Fonts {
    pub fn new(assets: &Assets) -> Self {
        let faces: Vec<Font> =
            assets.find("fonts/", ".ttf").flat_map(|(_, bytes)| Font::iter(Bytes::new(bytes))).collect();
        Self { own: store(&faces), faces, all: OnceLock::new() }
    }

    pub fn own(&self) -> &FontStore {
        &self.own
    }

    /// Scans the system on first use, which is slow and differs between machines.
    pub fn with_system(&self) -> &FontStore {
        self.all.get_or_init(|| {
            let mut all = store(&self.faces);
            let is_ours = |family: &str| self.faces.iter().any(|face| face.info().family == family);
            // A last-resort font draws a box for everything, which would hide that a character is missing.
            let is_box = |family: &str| family.replace(' ', "").to_lowercase().contains("lastresort");
            let mut system: Vec<_> = typst_kit::fonts::system()
                .filter(|(_, info)| !is_ours(&info.family) && !is_box(&info.family))
                .collect();
            system.sort_by(|(a, _), (b, _)| (&a.path, a.index).cmp(&(&b.path, b.index)));
            all.extend(system);
            all
        })
    }
}

fn store(faces: &[Font]) -> FontStore {
    let mut store = FontStore::new();
    store.extend(faces.iter().map(|face| (face.clone(), face.info().clone())));
    store
}
