//! Enters a location without the story that leads there, and lets its scripts run.

use crate::Stark;
use crate::format::xrc::{self, subtype};
use crate::library::Library;
use crate::state::State;
use crate::tree::{Tree, TreeId};
use std::collections::BTreeSet;
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::gfx::Canvas;

/// Five seconds.
const TICKS: usize = 150;

/// More than the chapters in which The Longest Journey comes back to any one place.
const MOST_VISITS: usize = 16;

/// The first chapter, and each in which another of a location's scripts begins to start by itself.
fn chapters(location: &Tree) -> BTreeSet<i32> {
    let events = location.all::<xrc::Script>().filter(|it| it.subtype == subtype::SCRIPT_EVENT);
    events.map(|script| script.data.first_chapter.max(0)).chain([0]).collect()
}

/// The library records the faults that are met.
pub(super) fn check(mut library: Library, settings: &Settings, location: TreeId) -> Library {
    let chapters = library.loaded(location).map(chapters).unwrap_or_default();
    for chapter in chapters.into_iter().take(MOST_VISITS) {
        let mut game = Stark::with(library, State::new(1), settings.clone());
        game.change(|world| {
            world.load(TreeId::Static);
            world.begin_story(location);
            world.set_chapter(chapter);
        });
        for _ in 0..TICKS {
            game.tick();
            // A video would hold the world still for the whole visit.
            game.state.ui.video = None;
        }
        game.draw(&mut Canvas::new(), 1.0);
        library = game.library;
    }
    library
}
