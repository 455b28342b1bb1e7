//! Small games of our own, assembled from `sources/`, against what ScummVM does with them.
//!
//! With `WAYFARER_RECORD` set, the results are first recorded afresh. See `README.md`.

mod assembler;
mod assets;
mod coverage;
mod macros;
mod play;
mod results;
mod source;
mod syntax;

use crate::vm::disassemble::disassemble;
use assembler::Assembler;
use results::{GAME, Results};
pub use source::CaseGame;
use source::SPECIFIED;
use std::path::{Path, PathBuf};

#[expect(clippy::disallowed_methods, reason = "the developer chooses what is recorded")]
fn setting(name: &str) -> Option<String> {
    std::env::var(name).ok()
}

fn folder(name: &str, game: &CaseGame) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    root.join(format!("target/tmp/scumm-{name}-{}", game.name))
}

fn record(name: &str, games: &[CaseGame]) {
    let mut results = Results::default();
    for game in games {
        results.add(GAME, &game.name, play::checksum(game));
        let shown = play::in_scummvm(game, &folder(name, game));
        for (case, result) in game.cases.iter().zip(shown) {
            results.add(&case.name, &game.name, result);
        }
    }
    results.write(name);
}

fn differences(name: &str, game: &CaseGame, expected: &Results) -> Vec<String> {
    let (mut results, mut differences) = play::in_wayfarer(game, None);
    if name == SPECIFIED {
        // Nobody can write a screen's checksum by hand, and its scripts make mistakes on purpose.
        results.iter_mut().for_each(|it| *it = it.split("screen=").next().unwrap().trim().into());
        differences.retain(|_| results.len() < game.cases.len());
    } else if expected.get(GAME, &game.name) != Some(&play::checksum(game)) {
        // The assembler shares the interpreter's tables, so a mistake in them would cancel out.
        differences.push("ScummVM played another game".into());
    }
    for (case, result) in game.cases.iter().zip(results) {
        let expected = expected.get(&case.name, &game.name).unwrap_or("(no result)");
        if result != expected {
            differences.push(format!("{}\n  expected {expected}\n  but got  {result}", case.name));
        }
    }
    if !differences.is_empty() {
        let folder = folder(name, game);
        play::lay_out(game, &folder);
        play::in_wayfarer(game, Some(&folder));
        differences.push(format!("see {}", folder.display()));
    }
    differences.iter().map(|text| format!("{name} {}: {text}", game.name)).collect()
}

#[test]
fn each_case_gives_its_results() {
    let chosen = setting("WAYFARER_SCUMM_CASES").map(|it| it.split(',').map(Into::into).collect());
    let mut all = Vec::new();
    for name in chosen.unwrap_or_else(source::names) {
        let games = source::games(&name);
        if setting("WAYFARER_RECORD").is_some() && name != SPECIFIED {
            record(&name, &games);
        }
        let expected = Results::read(&name);
        all.extend(games.iter().flat_map(|game| differences(&name, game, &expected)));
    }
    assert!(all.is_empty(), "\n{}", all.join("\n"));
}

#[test]
fn a_listing_assembles_to_code_with_the_same_listing() {
    for game in source::names().iter().flat_map(|name| source::games(name)) {
        let version = game.source.version;
        for script in game.scripts.values() {
            let (listing, flaw) = disassemble(version, &script.bytes, 0);
            assert_eq!(flaw, None);
            let lines = listing.lines().map(syntax::head);
            let statements = lines.flat_map(|(offset, text)| [format!("{offset}:"), text.into()]);
            let again = Assembler::new(version, false).assemble(&Vec::from_iter(statements));
            assert_eq!(disassemble(version, &again.bytes, 0).0, listing);
        }
    }
}
