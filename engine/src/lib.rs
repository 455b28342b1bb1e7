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
//! What this documentation shows is stable, but for the wording of errors and the Serde
//! implementations. Items hidden from it serve Wayfarer's other crates and may change in any release.

// Helpers for every layer.
#[doc(hidden)]
pub mod bytes;
mod error;
#[doc(hidden)]
pub mod hash;
#[doc(hidden)]
pub mod limits;
#[doc(hidden)]
pub mod typed;

// Parts that know no game engine.
#[doc(hidden)]
pub mod audio;
#[doc(hidden)]
pub mod detection;
#[doc(hidden)]
pub mod gfx;
pub mod pathfinding;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod vfs;
#[doc(hidden)]
pub mod video;

// What every game engine implements.
pub mod game;

// One folder per game engine.
#[doc(hidden)]
pub mod jack;
#[doc(hidden)]
pub mod sci;
#[doc(hidden)]
pub mod scumm;
#[doc(hidden)]
pub mod stark;

// Drivers of any game.
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod explore;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod saves;
pub mod steps;

pub mod factory;

pub use error::{Error, ErrorKind, Result};
