//! Sources to a game folder. `docs/authoring.md` describes the sources.

pub mod art;
pub mod document;
mod folder;
mod header;
mod inputs;
mod output;
mod progress;
pub mod recording;
mod report;
mod sources;
pub mod stark;
pub mod template;

pub use art::Art;
pub use header::{Engine, Header, code_page};
pub use inputs::Inputs;
pub use output::{Built, DESCRIPTION};
pub use progress::{Progress, Watcher};
pub use recording::Recording;
pub use report::{Report, SourceLine, Span};
pub use sources::{MANIFEST, Sources};

use document::Value;
use wayfarer_core::gfx::Alpha;
use wayfarer_core::vfs::Language;

/// The built game's picture for the launcher.
pub const COVER: &str = "cover.png";

/// Changes whenever the compiler or a writer that it uses does.
pub const COMPILER_FINGERPRINT: &str = env!("COMPILER_FINGERPRINT");

/// What a command made of some sources, and its warnings; or else every mistake.
pub type Outcome<T> = Result<(T, Report), Report>;

/// Builds a game.
///
/// ```
/// use wayfarer_authoring::build::{Sources, compile};
///
/// let sources = Sources::from_manifest("version = 1\nid = 'tiny'\nvariables.x = 0\n[places.room]")
///     .with("places/room.script", "on enter { x += 2 }");
/// let (mut game, _warnings) = compile(&sources).unwrap();
/// game.edit_tree("45/00/00.xarc", |room| room.children.reverse()).unwrap();
/// let vfs = wayfarer_core::vfs::Vfs::memory("tiny", game.files).unwrap();
/// assert!(vfs.exists("x.xarc"));
/// ```
pub fn compile(sources: &Sources) -> Outcome<Built> {
    compile_watched(sources, &|_| ())
}

/// Builds a game, and tells `watcher` how far the work is.
pub fn compile_watched(sources: &Sources, watcher: Watcher) -> Outcome<Built> {
    with_manifest(sources, |header, manifest, report| {
        let mut built = match header.engine {
            Engine::Stark => {
                stark::Project::open(sources, header, manifest, report)?.build(watcher)
            }
            Engine::Jack => {
                let built = crate::quiz::build(sources, manifest.field(report), report);
                manifest.report_unknown_keys(report);
                built?
            }
        };
        built.add(DESCRIPTION, header.description());
        if let Some(cover) = header.cover(sources) {
            let png = cover.and_then(|it| it.draw(1)?.to_png(Alpha::Straight));
            built.add(COVER, report.check(Span::default(), png)?);
        }
        Some(built)
    })
}

/// What the manifest says of a game, without building it.
pub fn header(sources: &Sources) -> Outcome<Header> {
    with_manifest(sources, |header, _, _| Some(header.clone()))
}

/// Every line that a Stark game speaks.
pub fn lines(sources: &Sources) -> Outcome<Vec<stark::Line>> {
    with_project(sources, |project| project.lines().into_iter().collect())
}

/// The translation file of a Stark game for a language, with every text in it.
pub fn texts(sources: &Sources, language: Language) -> Outcome<stark::Texts> {
    with_project(sources, |project| project.texts(language))
}

fn with_project<T>(sources: &Sources, work: impl FnOnce(stark::Project) -> T) -> Outcome<T> {
    with_manifest(sources, |header, manifest, report| match header.engine {
        Engine::Stark => stark::Project::open(sources, header, manifest, report).map(work),
        Engine::Jack => manifest.field(report).error("only a Stark game has this list"),
    })
}

fn with_manifest<T>(
    sources: &Sources,
    work: impl FnOnce(&Header, Value, &Report) -> Option<T>,
) -> Outcome<T> {
    let report = Report::default();
    let made = Value::read(sources, sources.find(MANIFEST).unwrap_or(MANIFEST), &report).and_then(
        |manifest| work(&Header::read(manifest.field(&report), sources)?, manifest, &report),
    );
    match made {
        Some(made) if report.error_count() == 0 => Ok((made, report)),
        _ => Err(report),
    }
}
