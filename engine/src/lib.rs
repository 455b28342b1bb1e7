//! A deterministic headless engine for classic story games.
//!
//! [`factory`] detects the game in a folder and creates it, and a [`steps::Session`] plays it:
//!
//! ```
//! use std::path::Path;
//! use wayfarer_engine::factory::{self, Hints};
//! use wayfarer_engine::steps::Session;
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
//!
//! let folder = Path::new("tests/probe/game"); // or your own copy of a game
//! let game = factory::create(folder, &Hints::default(), 1, Default::default())?;
//! let mut session = Session::new(game);
//! session.run("newGame \n wait 10")?;
//! assert_eq!(session.run("location")?, "location: 45 00\n");
//! let rgba = session.pixels();
//! assert_eq!(rgba.len(), 640 * 480 * 4);
//! # Ok::<(), wayfarer_engine::Error>(())
//! ```
//!
//! [`output`] draws a game at any size and makes its sound, and [`vfs`] supplies its files from
//! anywhere. The programs in `examples/` show both.
//!
//! What this documentation shows is stable, but for the wording of errors and the Serde
//! implementations. Items hidden from it, and the crates that this one is made of, may change in any
//! release.

pub mod factory;
pub mod output;
#[cfg(test)]
mod tests;
pub mod vfs;

#[doc(inline)]
pub use wayfarer_core::{Error, ErrorKind, Result, pathfinding};

/// What every game engine offers: inputs in, ticks forward, pictures and sound out.
pub mod game {
    #[doc(inline)]
    pub use wayfarer_core::game::{
        Button, Game, Input, Key, PadButton, SCREEN_HEIGHT, SCREEN_WIDTH, Settings, TICK_MS,
    };
}

/// Drives any game with steps, the one command language of the console, recordings and tests.
///
/// `docs/steps.md` lists the steps, and so does the step `help`.
pub mod steps {
    #[doc(inline)]
    pub use wayfarer_core::steps::Session;
}
