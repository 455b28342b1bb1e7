//! The arguments that name a game, and starting it.

use crate::config::{Config, ConfigArgs};
use anyhow::{Result, anyhow};
use chrono::{Datelike, Timelike};
use std::path::{Path, PathBuf};
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::saves::Date;
use wayfarer_core::steps::{Header, SaveFolder, Session};
use wayfarer_engine::factory::{self, Hints};

/// The seed of a headless run that names none.
pub const SEED: u64 = 1;

#[derive(clap::Args, Clone, Default)]
pub struct GameArgs {
    /// A game's folder or archive, the id of a bundled game, or a folder of game sources
    #[arg(value_name = "GAME", id = "game_path")]
    pub name: PathBuf,
    /// Take the folder for the game with this id
    #[arg(long, value_name = "ID", help_heading = "Hints")]
    pub game: Option<String>,
    /// Play in this language: a code or a name, such as de or german
    #[arg(long, short = 'q', value_name = "CODE", help_heading = "Hints")]
    pub language: Option<String>,
    /// Take the folder for this platform's edition
    #[arg(long, value_name = "NAME", help_heading = "Hints")]
    pub platform: Option<String>,
    /// Take the folder for this variant
    #[arg(long, value_name = "NAME", help_heading = "Hints")]
    pub variant: Option<String>,
    /// The seed of the game's random numbers [default: 1, or a random one for free play]
    #[arg(long, value_name = "N", help_heading = "Settings")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub config: ConfigArgs,
}

impl GameArgs {
    /// Starts the game for a command that has no window and no script.
    pub fn open(&self) -> Result<(Box<dyn Game>, Config)> {
        let config = self.config.load_headless()?;
        Ok((create(&self.name, &self.over(&Header::default()), config.game.clone())?, config))
    }

    /// A script's header, with what the command line says taking precedence.
    pub fn over(&self, header: &Header) -> Header {
        let mut header = header.clone();
        header.seed = self.seed.or(header.seed);
        let hints = [&self.game, &self.language, &self.platform, &self.variant];
        for (name, value) in ["game", "language", "platform", "variant"].into_iter().zip(hints) {
            header.hints.extend(value.clone().map(|value| (name.into(), value)));
        }
        header
    }
}

/// Starts a game with a header's seed, hints and settings.
pub fn create(name: &Path, header: &Header, settings: Settings) -> Result<Box<dyn Game>> {
    let (path, seed) = (crate::locate::locate(name)?, header.seed.unwrap_or(SEED));
    factory::create(&path, &hints(header), seed, header.apply(settings)?).map_err(|error| {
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

/// A save to start from.
#[derive(clap::Args, Clone, Default)]
pub struct LoadArgs {
    /// Start from the save in this slot
    #[arg(long, short = 'x', value_name = "N", conflicts_with = "load")]
    pub save_slot: Option<u32>,
    /// Start from this save, Wayfarer's or ScummVM's
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl LoadArgs {
    /// Loads the save, and says whether there was one to load.
    pub fn apply(&self, session: &mut Session) -> Result<bool> {
        match (&self.load, self.save_slot) {
            (Some(path), _) => session.load_file(path)?,
            (None, Some(number)) => session.load_slot(number)?,
            (None, None) => return Ok(false),
        }
        Ok(true)
    }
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
