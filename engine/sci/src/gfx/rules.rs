//! What differs between games in how they are drawn.

use crate::resource::{Resources, Version, ViewFormat};

/// Games with no menu bar, whose picture starts at the top of the screen.
const FULL_SCREEN: [&str; 7] =
    ["jones", "hoyle3", "hoyle4", "slater", "mothergoose256", "cnick-kq", "cnick-laurabow"];

/// One game's dialect of graphics.
#[derive(Clone, Debug)]
pub struct Rules {
    pub version: Version,
    pub views: ViewFormat,
    pub old_graphics: bool,
    pub early_wrap: bool,
    pub merges_palettes: bool,
    /// The row at which the picture window starts.
    pub picture_top: i32,
    gameid: String,
    is_demo: bool,
}

impl Rules {
    pub fn new(resources: &Resources) -> Self {
        let (features, edition) = (resources.features(), resources.edition());
        Self {
            version: features.version,
            views: features.views,
            old_graphics: features.old_graphics,
            early_wrap: features.early_wrap,
            merges_palettes: features.palettes_merge,
            picture_top: match edition.gameid.as_str() {
                "fairytales" => 26,
                gameid if FULL_SCREEN.contains(&gameid) => 0,
                _ => 10,
            },
            gameid: edition.gameid.clone(),
            is_demo: edition.is_demo,
        }
    }

    /// The rules of an ordinary game of that version.
    #[cfg(test)]
    pub fn usual(version: Version, views: ViewFormat) -> Self {
        Self {
            version,
            views,
            old_graphics: version == Version::Sci0Early,
            early_wrap: version <= Version::Sci0Late,
            merges_palettes: version < Version::Sci11,
            picture_top: 10,
            gameid: String::new(),
            is_demo: false,
        }
    }

    pub fn is_vga(&self) -> bool {
        self.views != ViewFormat::Ega
    }

    pub fn white(&self) -> u8 {
        if self.is_vga() { 255 } else { 15 }
    }

    /// A script's colour where an EGA game keeps only four bits of it.
    pub fn cut(&self, colour: i16) -> u8 {
        colour as u8 & self.white()
    }

    pub fn is_game(&self, gameid: &str) -> bool {
        self.gameid == gameid
    }

    /// Whether a window can ask to be behind the others.
    pub fn has_back_windows(&self) -> bool {
        self.version >= Version::Sci1Early && !(self.is_game("hoyle3") && self.is_demo)
    }
}
