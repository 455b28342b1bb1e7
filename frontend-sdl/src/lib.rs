//! Window, input devices and audio device for any Wayfarer game.
//!
//! This crate serves the `wayfarer` command, and may change in any release.

#![doc(hidden)]

mod devices;
mod display;
mod notices;
mod pads;
mod player;
mod screen;
mod speaker;
mod window;

pub use display::icon;
pub use notices::Notices;
pub use player::{Host, Player};
pub use screen::{Event, Screen, Surroundings, Wishes, screen_filling};
pub use window::{Exit, Options, Window};

/// SDL's errors are plain strings.
fn failure(doing: &str, cause: impl std::fmt::Display) -> wayfarer_core::Error {
    wayfarer_core::Error::new(wayfarer_core::ErrorKind::Io, format_args!("cannot {doing}: {cause}"))
}
