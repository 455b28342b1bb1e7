//! The games of `tests/opcodes`, whose expected files were recorded from ScummVM.

mod coverage;
mod irregular;

use super::{build, start};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use wayfarer_authoring::build::{Built, Sources};
use wayfarer_core::steps::Files;

#[derive(Clone)]
struct Case {
    game: Built,
    steps: String,
    expected: BTreeMap<String, String>,
}

impl Case {
    fn read(name: &str, steps: &str) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/opcodes").join(name);
        let text = |path: &Path| fs::read_to_string(path).unwrap().replace('\r', "");
        let files = fs::read_dir(folder.join("expected")).unwrap().map(|entry| entry.unwrap());
        let expected: BTreeMap<_, _> = files
            .map(|file| (file.file_name().into_string().unwrap(), text(&file.path())))
            .collect();
        assert!(expected.contains_key("results.txt"), "{name} has no results");
        let game = build(&Sources::from_folder(&folder.join("game")).unwrap());
        Self { game, steps: text(&folder.join(steps)), expected }
    }

    /// Plays the steps, and says where the result first parts from ScummVM's.
    fn play(&self) -> Result<(), String> {
        let mut session = start(&self.game);
        session.set_files(Files::in_memory());
        session.run(&self.steps).map_err(|error| error.to_string())?;
        self.expected.iter().try_for_each(|(name, expected)| {
            let written = session.files().written().get(name).ok_or(format!("no {name}"))?;
            let actual = String::from_utf8_lossy(written);
            if actual == *expected {
                return Ok(());
            }
            let same = actual.lines().zip(expected.lines()).take_while(|(a, b)| a == b).count();
            let [actual, expected] = [&*actual, expected].map(|text| text.lines().nth(same));
            Err(format!("{name}:{}: expected {expected:?}, actual {actual:?}", same + 1))
        })
    }
}
