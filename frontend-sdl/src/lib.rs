//! Window, input devices and audio device for any Wayfarer game.
//!
//! This crate serves the `wayfarer` command, and may change in any release.

mod devices;
mod display;
mod keys;
mod pads;
mod speaker;
mod window;

pub use window::Window;

/// SDL's errors are plain strings.
fn failure(doing: &str, cause: impl std::fmt::Display) -> wayfarer_core::Error {
    wayfarer_core::Error::new(wayfarer_core::ErrorKind::Io, format_args!("cannot {doing}: {cause}"))
}
