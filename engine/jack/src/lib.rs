//! You Don't Know Jack: the quiz engine of 1995 to 1998, played from its SRF archives.
//!
//! `format` reads and writes resources; [`Library`] is an install's immutable data; `rules`
//! advances the one `State`; `screen` draws it.

mod art;
mod cache;
mod check;
mod commands;
mod controls;
mod cues;
mod detection;
mod edition;
pub mod format;
mod game;
mod layout;
mod library;
pub mod matcher;
mod question;
mod rules;
mod screen;
mod state;

pub use art::Art;
pub use cues::{archive_of_art, archive_of_slot};
pub use detection::Recogniser;
pub use edition::{Edition, Generation, detect};
pub use game::{ENGINE, create};
pub use library::Library;
pub use question::Question;
