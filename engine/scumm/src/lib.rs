//! LucasArts' SCUMM engine, for the DOS games of versions 4, 5 and 6.
//!
//! Data flows one way. `resource` reads a game's files. `actor`, `gfx` and `sound` are parts of the
//! state that know nothing of scripts. `world` ties them together, `vm` runs the scripts that act
//! on it, and `frame` gives both their turns. `game` and `console` face the host.

mod actor;
mod assist;
mod check;
mod console;
mod context;
mod controls;
mod corrections;
mod detection;
mod dialog;
pub mod export;
mod frame;
mod game;
mod gfx;
mod host;
mod resource;
mod shelf;
mod sound;
mod state;
#[cfg(test)]
mod tests;
mod texts;
mod vm;
mod world;

pub use detection::Recogniser;

/// Writes small games, for the tests of other crates.
#[cfg(feature = "testing")]
pub mod testing {
    pub use crate::resource::boxes::WalkBox;
    pub use crate::resource::build::*;
    pub use crate::resource::{ColourCycle, Point, Rect, Version};
}

/// Property tests that try the same cases in every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
