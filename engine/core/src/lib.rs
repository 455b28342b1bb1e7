//! What Wayfarer's game engines and frontends share.
//!
//! Any release may change this crate. `wayfarer-engine` re-exports the part that is stable.

// Helpers for every layer.
pub mod bytes;
pub mod causes;
mod error;
pub mod hash;
pub mod limits;
pub mod typed;

// Parts that know no game engine.
pub mod audio;
pub mod detection;
pub mod export;
pub mod gfx;
pub mod pathfinding;
pub mod text;
pub mod vfs;
pub mod video;

// What every game engine implements.
pub mod game;
pub mod translation;

// Drivers of any game.
pub mod console;
pub mod explore;
pub mod replay;
pub mod saves;
pub mod steps;
#[cfg(feature = "testing")]
pub mod testing;

pub use error::{Error, ErrorKind, Result, catch_panic};
