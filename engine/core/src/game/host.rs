//! What passes between a game and the program that runs it, apart from input.

use super::{Game, Resolution, Settings};
use crate::gfx::Picture;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Which game this is, and what its host must know of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub engine: &'static str,
    pub gameid: String,
    pub title: String,
    /// The version of the layout that [`Game::snapshot`] writes.
    pub state_version: u32,
    /// Names its save files, which open only in a game with the same engine and name. Many fan
    /// games share one id. Only its first 64 characters reach a file's name.
    pub save_name: String,
    /// Names the folder of the files that it writes, where games share one. Else `save_name` does.
    pub shared_files: Option<&'static str>,
    /// The extension of another program's saves that [`Game::import`] reads.
    pub import_extension: Option<&'static str>,
    /// The pixels in which steps and recordings give points.
    pub screen: Resolution,
    /// Whether it is sent [`Message::Files`] and [`Message::Done`].
    pub wants_replies: bool,
}

impl Identity {
    /// Of a game that lays itself out on the host's screen and has an id of its own.
    pub fn new(engine: &'static str, gameid: &str, title: &str, state_version: u32) -> Self {
        Self {
            engine,
            gameid: gameid.into(),
            title: title.into(),
            state_version,
            save_name: gameid.into(),
            shared_files: None,
            import_extension: None,
            screen: Resolution::HOST,
            wants_replies: false,
        }
    }
}

/// The files that a game has written, by names in lower case.
pub type WrittenFiles = BTreeMap<String, Arc<[u8]>>;

/// What the host tells a game, apart from input. Each is recorded, and replayed by a rewind.
#[derive(Clone, Debug)]
pub enum Message {
    Settings(Settings),
    /// What the save slots hold, for the game's own menus.
    Slots(Arc<[Slot]>),
    /// The game's files as the player's save folder has them: at the start, and after a load or
    /// a rewind. A run without such a folder is told nothing.
    Files(Arc<WrittenFiles>),
    /// The outcome of a [`Request::Save`], a [`Request::DeleteSave`] or a [`Request::Load`] that
    /// failed. It comes before the next tick.
    Done {
        ok: bool,
    },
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
    /// The game wants a held key to be sent again, as [`super::Input::Repeat`].
    pub repeats_keys: bool,
    /// The part of the 640x480 screen that a save's thumbnail shows: left, top, width, height.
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
    DeleteSave {
        slot: u32,
    },
    /// Make a change to the game's own files outlast this run.
    WriteFile {
        name: String,
        bytes: Vec<u8>,
    },
    DeleteFile {
        name: String,
    },
    /// Move the player's pointer to this pixel of the game's screen.
    WarpPointer(i32, i32),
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
