//! Runs each replay test in `tests/` as a cargo test of that name.

use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("tests");
    let tests = wayfarer_core::replay::find(&root).unwrap();
    let trials = tests.into_iter().map(|test| {
        let name = test.path.strip_prefix(&root).unwrap().display().to_string();
        let is_absent = needs_absent_game(&test.path);
        Trial::test(name, move || {
            let run = Command::new(env!("CARGO_BIN_EXE_wayfarer"))
                .arg("replay")
                .arg(test.path)
                .output()?;
            let text = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
            if run.status.success() { Ok(()) } else { Err(text.into()) }
        })
        .with_ignored_flag(is_absent)
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// Whether a test plays one of the free games, and `scripts/get-games` has not brought it.
fn needs_absent_game(test: &Path) -> bool {
    let options = std::fs::read_to_string(test.join("test.toml")).unwrap_or_default();
    let options: toml::Table = options.parse().unwrap_or_default();
    let game = options.get("game").and_then(toml::Value::as_str);
    game.is_some_and(|game| game.contains("../games/") && !test.join(game).exists())
}
