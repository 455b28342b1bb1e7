//! Stark, the engine of The Longest Journey.
//!
//! Data flows one way: `format` reads files, `tree` indexes them, `world` plays by the rules and
//! changes `state`, and `scene` and `ui` show it.

pub mod assets;
mod catalogue;
mod check;
pub mod console;
mod controls;
mod detection;
mod edition;
pub mod floor;
pub mod format;
mod game;
mod import;
pub mod install;
pub mod library;
mod main_loop;
mod mods;
mod moves;
mod outline;
pub mod scene;
pub mod source_map;
pub mod state;
pub mod texts;
pub mod tree;
pub mod ui;
pub mod update;
pub mod visual;
pub mod world;

pub use detection::Recogniser;
pub use edition::Edition;
pub use game::Stark;

use wayfarer_core::Result;
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::vfs::Vfs;

/// Opens a game at its main menu.
pub fn create(vfs: Vfs, edition: Edition, seed: u64, settings: Settings) -> Result<Box<dyn Game>> {
    Ok(Box::new(Stark::new(vfs, edition, seed, settings)?))
}
