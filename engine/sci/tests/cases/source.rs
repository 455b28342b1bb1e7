//! A file of cases, and the file of its results beside it.
//!
//! A line of results is the dialects that agree on it, the case's name, a colon and the result.

use crate::assembler::{self, Assembly, Dialect};
use crate::transcript::{self, Sight};
use std::fs;
use std::path::{Path, PathBuf};

/// The source whose results are written by hand.
pub const SPECIFIED: &str = "specified";
/// In place of a case's name: the result is the checksum of the files that ScummVM played.
pub const GAME: &str = "(game)";

pub const LIBRARY: [&str; 2] = [include_str!("library/scripts.sc"), include_str!("library/art.sc")];

pub struct Source {
    pub games: Vec<(Dialect, Assembly)>,
    results: PathBuf,
}

impl Source {
    pub fn folder() -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/sources")
    }

    pub fn read(name: &str) -> Self {
        let text = fs::read_to_string(Self::folder().join(format!("{name}.sc"))).unwrap();
        let game =
            |dialect| (dialect, assembler::assemble(&[LIBRARY[0], LIBRARY[1], &text], dialect));
        let games = Dialect::of(&text).into_iter().map(game).collect();
        Self { games, results: Self::folder().join(format!("{name}.txt")) }
    }

    pub fn expected(&self, dialect: Dialect, case: &str) -> String {
        let text = fs::read_to_string(&self.results).unwrap_or_default();
        let mut lines = text.lines().filter_map(|line| line.split_once(':'));
        let is_wanted = |head: &str| {
            [dialect.name(), case].iter().all(|word| head.split(' ').any(|w| w == *word))
        };
        let line = lines.find(|(head, _)| is_wanted(head));
        let (_, result) =
            line.unwrap_or_else(|| panic!("{:?} has no {dialect:?} {case}", self.results));
        result.trim().to_owned()
    }

    pub fn write_results(&self, mut play: impl FnMut(Dialect, &Assembly) -> Vec<Sight>) {
        let mut lines: Vec<(String, String)> = Vec::new();
        for (dialect, assembly) in &self.games {
            let names = assembly.cases.iter().map(|case| case.name.as_str());
            let results = names.zip(transcript::results(&play(*dialect, assembly)));
            for (name, result) in [(GAME, checksum(assembly))].into_iter().chain(results) {
                let tail = format!("{name}: {result}").trim_end().to_owned();
                match lines.iter_mut().find(|(_, known)| *known == tail) {
                    Some((dialects, _)) => *dialects += &format!(" {}", dialect.name()),
                    None => lines.push((dialect.name().to_owned(), tail)),
                }
            }
        }
        let lines: String =
            lines.iter().map(|(dialects, tail)| format!("{dialects} {tail}\n")).collect();
        fs::write(&self.results, format!("# Recorded from ScummVM 2.7.0\n{lines}")).unwrap();
    }
}

pub fn checksum(assembly: &Assembly) -> String {
    let bytes: Vec<u8> = assembly.files.values().flatten().copied().collect();
    format!("{:016x}", wayfarer_core::hash::of_bytes(&bytes))
}
