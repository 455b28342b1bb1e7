//! From the player's choice to a game that is ready for the window.

use super::library::Entry;
use crate::Play;
use crate::config::Overrides;
use crate::pages::{Page, Pages};
use crate::start::{self, Launch, SavedGame};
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
    pub fn prepare(self, settings: Overrides) -> Result<Play> {
        Play::prepare(self.launch()?, settings)
    }

    /// A page for the game, which is started only to be asked for its saves, keys and options.
    pub fn open(self, page: Page, settings: Overrides) -> Result<Pages> {
        let Launch { game, header, .. } = self.launch()?;
        Pages::open(page, start::create(&game, &header, settings.load()?.game)?, settings)
    }

    fn launch(self) -> Result<Launch> {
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
        Ok(Launch { game, header, save: save.map(SavedGame::File), ..Launch::default() })
    }
}
