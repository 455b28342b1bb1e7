//! Starting a game, with or without a window.

use crate::config::Config;
use anyhow::{Result, anyhow};
use chrono::{Datelike, Timelike};
use std::path::{Path, PathBuf};
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::replay::folder_of;
use wayfarer_core::saves::Date;
use wayfarer_core::steps::{Files, Header, SaveFolder, Script, Session};
use wayfarer_engine::factory::{self, Hints};

/// The seed of a headless run that names none.
pub const SEED: u64 = 1;

/// What to play in a window, as the command line or the launcher says it.
#[derive(Clone, Default)]
pub struct Launch {
    /// A folder, an archive or the id of a bundled game.
    pub game: PathBuf,
    /// The hints, seed and settings.
    pub header: Header,
    pub save: Option<SavedGame>,
    /// Steps to play before the player takes over, and their file.
    pub script: Option<(Script, PathBuf)>,
    /// Where the files of steps go.
    pub out: Option<PathBuf>,
    pub record: Option<PathBuf>,
}

/// A save to start from.
#[derive(Clone)]
pub enum SavedGame {
    Slot(u32),
    File(PathBuf),
}

impl SavedGame {
    pub fn load(&self, session: &mut Session) -> Result<()> {
        Ok(match self {
            Self::Slot(number) => session.load_slot(*number),
            Self::File(path) => session.load_file(path),
        }?)
    }
}

/// Starts a game with a header's seed, hints and settings.
pub fn create(name: &Path, header: &Header, settings: Settings) -> Result<Box<dyn Game>> {
    open(name, &crate::locate::locate(name)?, header, settings)
}

/// The same, for a game that has been located at `path`.
pub(crate) fn open(
    name: &Path,
    path: &Path,
    header: &Header,
    settings: Settings,
) -> Result<Box<dyn Game>> {
    let seed = header.seed.unwrap_or(SEED);
    factory::create(path, &hints(header), seed, header.apply(settings)?).map_err(|error| {
        // The folder of a build means nothing to the player.
        anyhow!(error.to_string().replace(&*path.to_string_lossy(), &name.to_string_lossy()))
    })
}

/// Of two equal hints the later counts.
pub fn hints(header: &Header) -> Hints {
    let hint =
        |wanted| header.hints.iter().rfind(|(name, _)| name == wanted).map(|(_, to)| to.clone());
    let mut hints = Hints::default();
    (hints.game, hints.language) = (hint("game"), hint("language"));
    (hints.platform, hints.variant) = (hint("platform"), hint("variant"));
    hints
}

/// Where the files of steps go: with no `--out`, into the working folder and without `console.txt`.
pub fn files(out: Option<&Path>, script: Option<&Path>) -> Result<Files> {
    let mut files = out.map_or_else(|| Ok(Files::on_request(Path::new("."))), Files::in_folder)?;
    files.beside = script.map(|script| folder_of(script).into());
    Ok(files)
}

pub fn save_folder(config: &Config, in_menus: bool) -> Result<SaveFolder> {
    Ok(SaveFolder { path: config.save_folder()?, in_menus, clock: now })
}

/// The player's local time.
pub fn now() -> Date {
    let now = chrono::Local::now();
    [now.year() as u32, now.month(), now.day(), now.hour(), now.minute(), now.second()]
        .map(|n| n as u16)
}
