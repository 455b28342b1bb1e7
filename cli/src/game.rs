//! The arguments that name a game, and starting it.

use crate::config::ConfigArgs;
use anyhow::Result;
use std::path::PathBuf;
use wayfarer_core::game::Game;
use wayfarer_core::steps::Header;
use wayfarer_shell::config::Config;
use wayfarer_shell::start::{SavedGame, create};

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
    pub fn saved_game(&self) -> Option<SavedGame> {
        self.load.clone().map(SavedGame::File).or(self.save_slot.map(SavedGame::Slot))
    }
}
