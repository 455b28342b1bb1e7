//! Quizzes, compiled from their sources and then played.

mod installs;
mod robustness;
mod rules;
mod sources;

use std::path::Path;
use wayfarer_authoring::build::{self, Built, Sources};
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;

/// Quiz Night's questions and captions, without its speech and music.
fn silent_quiznight() -> Sources {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../games/quiznight");
    let all = Sources::from_folder(&folder).unwrap();
    let kept = all.paths().filter(|path| !path.starts_with("sound/") || path.ends_with("clip.ogg"));
    kept.fold(Sources::default(), |sources, path| sources.with(path, all.read(path).unwrap()))
}

/// The built game, or the compiler's messages.
fn compile(sources: &Sources) -> Result<Built, String> {
    build::compile(sources).map(|(built, _)| built).map_err(|report| report.render(false))
}

fn files(built: &Built) -> Vfs {
    Vfs::memory("quiz", built.files.clone()).unwrap()
}

fn create(built: &Built, seed: u64) -> Box<dyn Game> {
    let vfs = files(built);
    wayfarer_jack::create(
        &vfs,
        wayfarer_jack::detect(&vfs).unwrap(),
        "quiz",
        "Quiz",
        seed,
        Settings::default(),
    )
    .unwrap()
}

fn quiznight() -> &'static Built {
    static BUILT: std::sync::OnceLock<Built> = std::sync::OnceLock::new();
    BUILT.get_or_init(|| compile(&silent_quiznight()).unwrap())
}

/// Runs steps that are divided by `;`, and returns what they print.
#[track_caller]
fn run(session: &mut Session, steps: &str) -> String {
    session.run(&steps.replace(';', "\n")).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn play(steps: &str) -> Session {
    let mut session = Session::new(create(quiznight(), 1));
    run(&mut session, steps);
    session
}
