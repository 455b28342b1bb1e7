//! Writes the steps files that repeat what was found.

use super::Options;
use crate::game::{Game, TICK_MS};
use crate::steps::{header_lines, restore_line};

/// How each of these files begins, by which a later run knows that it may replace one.
pub const MARK: &str = "# Written by `wayfarer explore`.\n";

pub struct Scribe {
    header: String,
    /// The steps from the main menu to where play begins.
    pub opening: String,
}

impl Scribe {
    /// `origin` is the snapshot at which play begins, unless that is the main menu.
    pub fn new(game: &dyn Game, options: &Options, origin: Option<&[u8]>) -> Self {
        // No step of a move waits longer than this.
        let seconds = 2 * u64::from(options.quest.patience) * u64::from(TICK_MS) / 1000 + 60;
        let restore = origin.map(|snapshot| restore_line(game, snapshot) + "\n");
        Self {
            header: header_lines(&options.header, game).join("\n"),
            opening: format!("timeout {seconds}\n{}", restore.unwrap_or_default()),
        }
    }

    /// A whole file. With a hash, it ends by checking that the game has come to that state.
    pub fn file(&self, about: &str, steps: &str, hash: Option<u64>) -> String {
        let Self { header, opening } = self;
        let about = about.replace(char::is_control, " ");
        let check = hash.map(|hash| format!("checkpoint {hash:016x}\n")).unwrap_or_default();
        format!("{MARK}# {about}\n{header}\n\n{opening}{steps}{check}")
    }
}
