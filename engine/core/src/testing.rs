//! Starts a game with one engine alone, so that an engine's tests need not build the others.

use crate::detection::{Engine, Folder, Launch};
use crate::game::{Game, Settings};
use crate::steps::{Event, Files, Runner, Script, Session};
use crate::vfs::Vfs;
use crate::{Error, Result, replay, typed};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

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

/// A program that takes `GAME STEPS OUT`, as `wayfarer console GAME --script STEPS --out OUT`.
pub fn play_steps(engine: &dyn Engine) -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(Into::into).collect();
    let played = match &arguments[..] {
        [game, steps, out] => play(engine, game, steps, out),
        _ => Err(Error::invalid("usage: steps GAME STEPS OUT")),
    };
    played
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn play(engine: &dyn Engine, game: &Path, steps: &Path, out: &Path) -> Result<()> {
    let script = Script::read(steps)?;
    let settings = script.header.apply(Settings::default())?;
    let seed = script.header.seed.unwrap_or(1);
    let mut session = Session::new(start(engine, Vfs::folder(game), seed, settings)?);
    let mut files = Files::in_folder(out)?;
    files.beside = Some(replay::folder_of(steps).into());
    session.set_files(files);
    let played = Runner::new(script).finish(&mut session, &mut |session| {
        for event in session.take_events() {
            match event {
                Event::Text(text) => print!("{}", typed::for_terminal(&text)),
                Event::Problem(text) => eprintln!("problem: {}", typed::for_terminal(&text)),
                _ => {}
            }
        }
    });
    for fault in session.game().faults() {
        println!("fault: {}", typed::for_terminal(&fault.to_string()));
    }
    played
}
