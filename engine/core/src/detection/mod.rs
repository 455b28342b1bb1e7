//! What the factory and the engines' recognisers share. It knows no game engine.

mod candidate;
mod folder;
pub mod mac;
pub mod table;
#[cfg(feature = "testing")]
pub mod testing;
pub mod title;
pub mod words;

pub use candidate::{Candidate, Fingerprint};
pub use folder::{Files, Folder, Item, Sample, md5};

use crate::Result;
use crate::game::{Game, Report, Settings};
use crate::text::CodePage;
use crate::vfs::Vfs;
use std::sync::Arc;

/// One game engine, as the factory sees it.
pub trait Engine: Sync {
    /// The part before the colon in `engine:gameid`.
    fn name(&self) -> &'static str;

    /// The id and title of every game that it can name.
    fn games(&self) -> Vec<(&'static str, &'static str)>;

    /// Whether a name in a folder, in lower case, is a reason to call [`Engine::detect`].
    /// A subfolder's name ends with a slash. It must not cost more than a look-up.
    fn knows(&self, name: &str) -> bool;

    /// Adds the games in a folder, and leaves a note there for each near miss.
    fn detect(&self, folder: &Folder, found: &mut Vec<Candidate>);

    /// Looks further in a folder that the user has named and in which no engine found a game.
    fn search(&self, _folder: &Folder, _found: &mut Vec<Candidate>) {}

    /// The game in a folder whose `wayfarer.toml` names this engine. `None` if it builds none.
    fn built(&self, _folder: &Folder) -> Option<Result<Arc<dyn Release>>> {
        None
    }

    /// The id that a game has now, if it once had this one.
    fn renamed(&self, _gameid: &str) -> Option<&'static str> {
        None
    }

    /// Names that end like a PAK's or a VPK's but are this engine's own files, in lower case.
    fn own_packs(&self) -> &'static [&'static str] {
        &[]
    }
}

/// What an engine has learnt about a candidate, so that nothing is searched for twice.
pub trait Release: Send + Sync {
    /// Starts the game. It is asked only of a candidate that has no refusal.
    fn start(&self, launch: Launch) -> Result<Box<dyn Game>> {
        Err(crate::Error::unsupported(format!("{} cannot be played", launch.candidate.title)))
    }

    /// Verifies what can be verified of a game that cannot be started.
    fn check(&self, _folder: &Folder, _report: &mut Report) {}
}

/// For a candidate about which there is nothing more to know.
impl Release for () {}

/// All that a game is started with.
pub struct Launch<'a> {
    /// With the hints filled in, and the title and language of any translation.
    pub candidate: &'a Candidate,
    /// With mods and any translation.
    pub vfs: Vfs,
    /// The code page that a `wayfarer.toml` declares for the text in `vfs`.
    pub code_page: Option<CodePage>,
    pub seed: u64,
    pub settings: Settings,
}
