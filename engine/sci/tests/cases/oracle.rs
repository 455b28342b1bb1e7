//! Plays a game of cases in ScummVM.

use crate::assembler::Assembly;
use crate::transcript::{self, GLOBALS, Sight};
use std::fs;
use std::path::Path;
use std::process::Command;

const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools/oracles/sci.py");

/// Writes `game` and `play.steps` into a folder, for either interpreter.
pub fn lay_out(assembly: &Assembly, folder: &Path) {
    let game = folder.join("game");
    fs::create_dir_all(&game).unwrap();
    for (name, bytes) in &assembly.files {
        fs::write(game.join(name), bytes).unwrap();
    }
    let steps = assembly.cases.iter().enumerate().map(|(index, case)| {
        let name = &case.name;
        transcript::steps(index, case)
            + &format!(
                "dump {name} globals {GLOBALS}\ndump {name}-pixels pixels\nscreenshot {name}\n"
            )
    });
    fs::write(folder.join("play.steps"), steps.collect::<String>()).unwrap();
}

/// What ScummVM shows at the end of each case.
pub fn play(assembly: &Assembly, folder: &Path) -> Vec<Sight> {
    lay_out(assembly, folder);
    let [game, steps, out] = ["game", "play.steps", "scummvm"].map(|name| folder.join(name));
    let status = Command::new(DRIVER).args([&game, &steps, &out]).status().unwrap();
    assert!(status.success(), "ScummVM did not finish {}", steps.display());
    let read = |name: &str| fs::read_to_string(out.join(name)).unwrap();
    // ScummVM skips such a call, and its case would show nothing.
    let log = String::from_utf8_lossy(&fs::read(out.join("scummvm.log")).unwrap()).into_owned();
    assert!(!log.contains("signature mismatch"), "a call has wrong arguments:\n{log}");
    let sight =
        |name| Sight::new(&read(&format!("{name}.txt")), &read(&format!("{name}-pixels.txt")));
    assembly.cases.iter().map(|case| sight(&case.name)).collect()
}
