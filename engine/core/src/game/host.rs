//! What passes between a game and the program that runs it, apart from input.

use super::Game;
use crate::gfx::Picture;
use std::sync::Arc;

/// Which game this is. A save opens only in the game with the same engine and id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub engine: &'static str,
    pub gameid: String,
    pub title: String,
    /// The version of the layout that [`Game::snapshot`] writes.
    pub state_version: u32,
}

/// Where a game stands. Cheap enough to ask after every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Ticks of play since the game was started; a save keeps the count.
    pub play_ticks: u64,
    /// A game is under way, so there is something to save.
    pub started: bool,
    /// Nothing is left to do but wait for the player: a good moment for an autosave.
    pub settled: bool,
    /// Nothing moves or sounds until the next input.
    pub paused: bool,
    /// A breakpoint or watch has stopped the game; the console should open.
    pub halted: bool,
    /// The game draws its own pointer.
    pub draws_pointer: bool,
    /// The part of the screen that a save's thumbnail shows: left, top, width, height.
    pub thumbnail_area: [i32; 4],
}

/// Something that only the host can do.
pub enum Request {
    /// Store this copy of the game, which has its menus closed, under this name.
    Save {
        slot: u32,
        name: String,
        game: Box<dyn Game>,
    },
    Load {
        slot: u32,
    },
    /// The player changed a setting in the game's own menu.
    StoreSettings,
    Screenshot,
    /// A line for the debug console, from a trace, watch or breakpoint.
    Print(String),
    /// Something that the player must be told went wrong; the game goes on.
    Problem(String),
    Quit,
}

/// One occupied save slot, as a menu shows it.
#[derive(Clone, Debug, Default)]
pub struct Slot {
    pub number: u32,
    pub name: String,
    /// Year, month, day, hour, minute, second; all 0 if unknown.
    pub saved_at: [u16; 6],
    pub play_ms: u64,
    pub thumbnail: Option<Arc<Picture>>,
}
