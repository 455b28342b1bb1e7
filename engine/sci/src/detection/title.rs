//! A name for a game that no table knows.

use super::guess::settings;
use wayfarer_core::detection::{Folder, title};

/// The name that its author gave the project, else that of its folder, else that of its object.
pub fn of(folder: &Folder, object: Option<&str>) -> Option<String> {
    title::of(folder, project(folder), object)
}

/// SCI Studio and SCI Companion leave their project's file beside the game.
fn project(folder: &Folder) -> Option<String> {
    settings(folder, "game.ini").into_iter().find(|(key, _)| key == "name").map(|(_, name)| name)
}
