//! Starts a game with one engine alone, so that an engine's tests need not build the others.

use crate::detection::{Engine, Folder, Launch};
use crate::game::{Game, Settings};
use crate::vfs::Vfs;
use crate::{Error, Result};

/// Starts the first playable game that the engine finds.
pub fn start(
    engine: &dyn Engine,
    vfs: Vfs,
    seed: u64,
    settings: Settings,
) -> Result<Box<dyn Game>> {
    let (folder, mut found) = (Folder::new(&vfs), Vec::new());
    engine.detect(&folder, &mut found);
    let Some(candidate) = found.iter().find(|game| game.is_playable()) else {
        let refusals = found.iter().filter_map(|game| game.refusal.clone());
        let reasons: Vec<_> = refusals.chain(folder.into_notes()).collect();
        return Err(Error::not_found(format!("no playable game: {}", reasons.join("; "))));
    };
    candidate.release.start(Launch { candidate, vfs, code_page: None, seed, settings })
}
