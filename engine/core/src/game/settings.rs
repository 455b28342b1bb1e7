//! The settings that reach a game. Where ScummVM has the same setting, the name is its key.

use crate::audio::MusicDriver;
use serde::{Deserialize, Serialize};

/// What the player has chosen. The step `set` reaches all that `config.toml` lists for a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    /// Show what is spoken.
    pub subtitles: bool,
    /// In percent of the game's own size.
    pub subtitle_size: u32,
    /// From 0 to 256.
    pub speech_volume: u32,
    /// From 0 to 256.
    pub music_volume: u32,
    /// From 0 to 256.
    pub sfx_volume: u32,
    /// What the music of SCI and SCUMM games is played on.
    #[doc(hidden)]
    pub music_driver: MusicDriver,
    /// Show each dithered pair of EGA colours in SCI games as its blend.
    #[doc(hidden)]
    pub disable_dithering: bool,
    /// Use the more detailed figure of the player.
    pub enable_high_resolution_models: bool,
    /// Draw particle effects.
    pub enable_special_effects: bool,
    /// Draw the shadows of figures.
    pub enable_shadows: bool,
    /// Play the larger version of each video, where there are two.
    pub play_high_resolution_videos: bool,
    /// Let Esc fast-forward a scene.
    pub enable_time_skip: bool,
    /// Give a Stark game that was built from sources the controls and menus of The Longest Journey.
    #[doc(hidden)]
    pub classic_interface: bool,
    /// Use the replacement files in the game's `mods` folder.
    pub enable_assets_mod: bool,
    #[doc(hidden)]
    pub replacement_png_premultiply_alpha: bool,
    /// Smooth pictures when they are enlarged.
    pub use_linear_filtering: bool,
    /// Convert pictures' colours with ScummVM's formula, for comparing screenshots.
    #[doc(hidden)]
    pub scummvm_colours: bool,
    /// Obey `gui.ini` in English editions too.
    #[doc(hidden)]
    pub use_font_settings: bool,
    /// A Windows code page for the game's text; 0 leaves it to the edition.
    pub code_page: u32,
    /// How fast a SCUMM game goes through its lines, in percent of its own pace.
    #[doc(hidden)]
    pub text_speed: u32,
    #[doc(hidden)]
    pub book_of_secrets: bool,
    /// The page of the save and load menus that was last viewed.
    #[doc(hidden)]
    pub save_page: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            subtitles: true,
            subtitle_size: 100,
            speech_volume: 192,
            music_volume: 192,
            sfx_volume: 192,
            music_driver: MusicDriver::default(),
            disable_dithering: false,
            enable_high_resolution_models: true,
            enable_special_effects: true,
            enable_shadows: true,
            play_high_resolution_videos: true,
            enable_time_skip: false,
            classic_interface: false,
            enable_assets_mod: true,
            replacement_png_premultiply_alpha: false,
            use_linear_filtering: true,
            scummvm_colours: false,
            use_font_settings: false,
            code_page: 0,
            text_speed: 100,
            book_of_secrets: false,
            save_page: 0,
        }
    }
}
