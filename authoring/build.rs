//! Fingerprints the code that decides a built game's bytes, so that a game in the cache is never
//! one that another version of the compiler built.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// In a published crate only its own files exist, and the version stands for the rest.
const INPUTS: [&str; 6] = [
    "src",
    "stock",
    "../Cargo.lock",
    "../engine/core/src",
    "../engine/jack/src",
    "../engine/stark/src/format",
];

/// The parts that only read games. The writers never use them.
const READERS: [&str; 6] = ["console", "explore", "replay", "saves", "steps", "pathfinding"];

fn main() {
    let mut hasher = DefaultHasher::new();
    env!("CARGO_PKG_VERSION").hash(&mut hasher);
    cfg!(feature = "vorbis").hash(&mut hasher);
    for input in INPUTS.map(Path::new).into_iter().filter(|it| it.exists()) {
        println!("cargo::rerun-if-changed={}", input.display());
        add(input, &mut hasher);
    }
    println!("cargo::rustc-env=COMPILER_FINGERPRINT={:016x}", hasher.finish());
}

fn add(path: &Path, hasher: &mut DefaultHasher) {
    let Ok(entries) = path.read_dir() else {
        return (path, std::fs::read(path).ok()).hash(hasher);
    };
    let mut paths: Vec<_> = entries.flatten().map(|it| it.path()).collect();
    paths.retain(|it| {
        !READERS.iter().any(|reader| *it == Path::new("../engine/core/src").join(reader))
    });
    paths.sort();
    paths.iter().for_each(|it| add(it, hasher));
}
