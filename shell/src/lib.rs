//! What surrounds a game for a player: the launcher, settings, shortcuts and autosaves.
//!
//! It knows no window system: a frontend implements [`Frontend`] and shows each [`Screen`].
//! This crate serves the `wayfarer` command, and may change in any release.

mod autosave;
mod bindings;
pub mod building;
pub mod config;
pub mod history;
mod job;
pub mod launcher;
pub mod locate;
mod notices;
pub mod out;
pub mod output;
mod pages;
mod play;
mod player;
mod recording;
mod screen;
pub mod start;
mod ui;
mod watcher;

pub use notices::Notices;
pub use play::Play;
pub use player::Leaving;
pub use screen::{Event, Exit, Frontend, Screen, Surroundings, Wishes, icon, screen_filling};
