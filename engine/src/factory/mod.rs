//! Detects a game and then creates it.
//!
//! ```no_run
//! use wayfarer_engine::factory::{self, Hints};
//!
//! let folder = std::path::Path::new("games/tlj");
//! for candidate in factory::detect(folder)? {
//!     println!("{}", candidate.description());
//! }
//! let mut hints = Hints::default();
//! hints.language = Some("de".into());
//! let game = factory::create(folder, &hints, 1, Default::default())?;
//! # Ok::<(), wayfarer_engine::Error>(())
//! ```

#[doc(hidden)]
pub mod built;
mod choose;
mod examine;
mod nearby;
mod scan;
#[cfg(test)]
mod tests;

pub(crate) use examine::mount;
pub use wayfarer_core::detection::Candidate;
#[doc(hidden)]
pub use {choose::one_for_all, examine::Findings, scan::Scan};

use std::path::Path;
use wayfarer_core::detection::{Engine, Folder, Launch};
use wayfarer_core::game::{Game, Report, Settings};
use wayfarer_core::vfs::{GameLayers, Role, State, Vfs};
use wayfarer_core::{Error, Result, translation};

/// Every engine. A line here brings a new one to all commands and to the launcher.
#[doc(hidden)]
pub const ENGINES: &[&dyn Engine] = &[
    &wayfarer_jack::Recogniser,
    &wayfarer_sci::Recogniser,
    &wayfarer_scumm::Recogniser,
    &wayfarer_stark::Recogniser,
];

/// What the caller knows about a game. Each hint narrows down what a folder is taken for, and is
/// met by a candidate whose own platform or language is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// The game's id, such as `tlj` or `stark:tlj`.
    pub game: Option<String>,
    /// A code or a name, such as `de` or `german`. A game that has an overlay for it meets it.
    pub language: Option<String>,
    /// Such as `windows`.
    pub platform: Option<String>,
    /// A candidate's variant or its extra, such as `demo`.
    pub variant: Option<String>,
}

/// All that the folder or archive at `path` may be, exact matches first. No game is not an error.
pub fn detect(path: &Path) -> Result<Vec<Candidate>> {
    let found = Scan { recursive: false, translations: false, visit: &|_| true }.run(path)?;
    Ok(found.into_values().flat_map(|findings| findings.candidates).collect())
}

/// Starts the game at `path`, at its main menu. `seed` fixes its random numbers.
///
/// `path` may also be one of the game's files, or a folder or archive with one game somewhere inside.
/// Exactly one candidate must meet the hints, and be playable. The error says what to do if not.
pub fn create(path: &Path, hints: &Hints, seed: u64, settings: Settings) -> Result<Box<dyn Game>> {
    let (game, language) = identify(path, hints)?;
    require_engine(&game, path)?;
    let overlay = language.filter(|code| choose::has_translation(&game, code));
    let mods = settings.enable_assets_mod;
    let layers = GameLayers { language: overlay.clone(), mods, ..examine::layers() };
    let vfs = Vfs::game(&game.path, &layers)?;
    start(game, vfs, overlay, seed, settings)
}

/// Like [`create`], for the game at the top of these layers. No others are added to them.
pub fn create_from(
    files: &crate::vfs::Vfs,
    hints: &Hints,
    seed: u64,
    settings: Settings,
) -> Result<Box<dyn Game>> {
    let vfs = &files.0;
    // The lowest layer is the game itself, and names it in messages.
    let lowest = vfs.plan().iter().rfind(|step| step.state == State::Mounted);
    let label = Path::new(lowest.map_or("", |step| &step.label));
    let findings = examine::examine(label, Folder::new(vfs), examine::Occasion::Passing);
    if findings.candidates.is_empty() {
        return Err(choose::nothing_here(label, &findings, vfs.list("").is_empty()));
    }
    let game = choose::choose(label, &findings, &hints.normalised(&findings.candidates)?)?;
    require_engine(&game, label)?;
    start(game, vfs.clone(), None, seed, settings)
}

fn require_engine(game: &Candidate, path: &Path) -> Result<()> {
    let Some(refusal) = &game.refusal else { return Ok(()) };
    let what = if game.exact { "this is" } else { "this looks like" };
    let text = format!("{what} {}, which cannot be played.\n{refusal}", game.description());
    Err(Error::unsupported(text).within(path.display()))
}

/// `overlay` is the language whose layer is among those of `vfs`.
fn start(
    mut game: Candidate,
    vfs: Vfs,
    overlay: Option<String>,
    seed: u64,
    settings: Settings,
) -> Result<Box<dyn Game>> {
    let find = |name, role| vfs.which(name).into_iter().find(|found| found.role == role);
    // A PO file alone leaves the game's data in its own language and code page.
    let is_po_alone = find(translation::FILE, Role::Language).is_some()
        && find(built::NAME, Role::Language).is_none();
    let overlay = overlay.filter(|_| !is_po_alone);
    // A translation describes its own text, and a mod describes nothing.
    let file = find(built::NAME, if overlay.is_some() { Role::Language } else { Role::Game });
    let description = file.map(|file| built::Description::read(&file.open()?)).transpose()?;
    let description = description.unwrap_or_default();
    game.title = description.title().unwrap_or(game.title);
    game.language = overlay.or(game.language);
    let code_page = description.code_page();
    game.release.start(Launch { candidate: &game, vfs, code_page, seed, settings })
}

/// The description of a game that [`create`] refuses for want of an engine, and a report on its
/// files. `None` for a game that can be played, which checks itself.
#[doc(hidden)]
pub fn check_unplayable(path: &Path, hints: &Hints) -> Result<Option<(String, Report)>> {
    let (game, _) = identify(path, hints)?;
    let Some(refusal) = &game.refusal else { return Ok(None) };
    let mut report = Report { notes: vec![refusal.clone()], ..Report::default() };
    if !game.exact {
        report.notes.push("This is a guess: no table lists this version".into());
    }
    report.notes.extend(game.notes.iter().cloned());
    let vfs = examine::mount(&game.path)?;
    let folder = Folder::new(&vfs);
    game.release.check(&folder, &mut report);
    report.faults.extend(folder.into_notes());
    report.notes.retain(|note| !report.faults.contains(note));
    Ok(Some((format!("{} ({})", game.description(), game.qualified_id()), report)))
}

/// The one candidate that meets the hints, and the code of the language that they ask for.
fn identify(path: &Path, hints: &Hints) -> Result<(Candidate, Option<String>)> {
    let findings = nearby::findings(path, hints)?;
    if findings.candidates.is_empty() {
        let is_empty = std::fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
        return Err(choose::nothing_here(path, &findings, is_empty));
    }
    let hints = hints.normalised(&findings.candidates)?;
    Ok((choose::choose(path, &findings, &hints)?, hints.language))
}
