//! Whole small games of our own, assembled from `sources/`, against what ScummVM does with them.
//!
//! With `WAYFARER_RECORD` set, the results are first recorded afresh. See `README.md`.

mod assembler;
mod coverage;
mod machine;
mod oracle;
mod random;
mod source;
mod transcript;
mod wild;

use assembler::{Assembly, Dialect};
use md5::{Digest, Md5};
use source::Source;
use std::path::Path;
use transcript::{GLOBALS, Sight};
use wayfarer_core::game::{FaultKind, Game, Settings};
use wayfarer_core::steps::Session;
use wayfarer_core::vfs::Vfs;

macro_rules! sources {
    ($($name:ident)*) => {
        const RECORDED: &[&str] = &[$(stringify!($name)),*];
        $(#[test]
        fn $name() {
            check_recorded(stringify!($name));
        })*
    };
}

sources! {
    animate audio cursors drawing extensions files input maths menus movement objects opcodes
    palettes parser polygons saves sound0 sound1 strings windows
}

#[expect(clippy::disallowed_methods, reason = "the developer chooses when to record")]
fn check_recorded(name: &str) {
    let source = Source::read(name);
    let folder = |dialect: Dialect| {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{}", dialect.name()))
    };
    if std::env::var_os("WAYFARER_RECORD").is_some() {
        source.write_results(|dialect, game| oracle::play(game, &folder(dialect)));
    }
    let mut differences = Vec::new();
    for (dialect, assembly) in &source.games {
        // The assembler shares the interpreter's tables, so a mistake in them would cancel out.
        let checksum = source.expected(*dialect, source::GAME);
        assert_eq!(source::checksum(assembly), checksum, "ScummVM played another {name}.sc");
        let before = differences.len();
        let session = play(&source, *dialect, assembly, &mut differences);
        let faults =
            session.game().faults().iter().filter(|fault| fault.kind != FaultKind::Missing);
        differences.extend(faults.map(|fault| format!("{}: {fault}", dialect.name())));
        if differences.len() > before {
            oracle::lay_out(assembly, &folder(*dialect));
            differences.push(format!("game and steps are in {}", folder(*dialect).display()));
        }
    }
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}

#[test]
fn what_scummvm_cannot_show_is_as_specified() {
    let (source, mut differences) = (Source::read(source::SPECIFIED), Vec::new());
    for (dialect, assembly) in &source.games {
        assert_all_implemented(play(&source, *dialect, assembly, &mut differences).game());
    }
    assert!(differences.is_empty(), "\n{}", differences.join("\n"));
}

fn start(vfs: Vfs, seed: u64) -> Session {
    let game =
        wayfarer_core::testing::start(&wayfarer_sci::Recogniser, vfs, seed, Settings::default());
    Session::new(game.unwrap())
}

#[track_caller]
fn assert_all_implemented(game: &dyn Game) {
    let missing = game.faults().iter().find(|fault| fault.kind == FaultKind::NotImplemented);
    assert!(missing.is_none(), "{missing:?}");
}

/// Plays every case, and describes each result that is not the expected one.
fn play(
    source: &Source,
    dialect: Dialect,
    assembly: &Assembly,
    differences: &mut Vec<String>,
) -> Session {
    let mut session = start(Vfs::memory("cases", assembly.files.clone()).unwrap(), 1);
    let mut sights = Vec::new();
    for (index, case) in assembly.cases.iter().enumerate() {
        match session.run(&format!("{}globals {GLOBALS}", transcript::steps(index, case))) {
            Ok(variables) => sights.push(Sight::new(&variables, &screen_checksum(session.game()))),
            Err(error) => {
                differences.push(format!("{} {}: {error}", dialect.name(), case.name));
                break;
            }
        }
    }
    for (case, result) in assembly.cases.iter().zip(transcript::results(&sights)) {
        let expected = source.expected(dialect, &case.name);
        if result != expected {
            let name = format!("{} {}", dialect.name(), case.name);
            differences.push(format!("{name}\n  expected {expected}\n  but got  {result}"));
        }
    }
    session
}

fn screen_checksum(game: &dyn Game) -> String {
    let screen = game.screen().expect("an SCI game has a screen");
    let colours: Vec<u8> = screen.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    Md5::digest(colours).iter().map(|byte| format!("{byte:02x}")).collect()
}
