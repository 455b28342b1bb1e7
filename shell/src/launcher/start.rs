//! From the player's choice to a game that is ready for the window.

use super::library::Entry;
use crate::Play;
use crate::config::{Config, Overrides};
use crate::start::{Launch, SavedGame};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;
use wayfarer_core::steps::Header;

#[derive(Clone)]
pub struct Order {
    pub entry: Arc<Entry>,
    pub edition: usize,
    /// One of the entry's translations.
    pub language: Option<String>,
    pub save: Option<PathBuf>,
}

impl Order {
    /// The settings are read anew, since the game before may have changed them.
    pub fn prepare(self, settings: &Overrides) -> Result<(Play, Config)> {
        let config = settings.load()?;
        let Self { entry, edition, language, save } = self;
        let built = entry.build()?;
        let hints = entry.editions[edition].hints.clone();
        // A recording should name the game and not its build, but a path would win over an id.
        let is_hidden = entry.is_bundled() && entry.game.exists();
        let game = if is_hidden { built } else { entry.game.clone() };
        let hints = [
            ("game", hints.game),
            ("language", language.or(hints.language)),
            ("platform", hints.platform),
            ("variant", hints.variant),
        ];
        let hints = hints.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        let header = Header { hints: hints.collect(), ..Header::default() };
        let launch = Launch { game, header, save: save.map(SavedGame::File), ..Launch::default() };
        Ok((Play::prepare(launch, &config)?, config))
    }
}
