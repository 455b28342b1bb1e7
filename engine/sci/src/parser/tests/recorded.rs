//! 600 sentences and specs, with the readings, trees and results that ScummVM gave.

use super::super::Spec;
use super::super::grammar::Grammar;
use super::super::words::Reading;
use super::*;
use crate::resource::Resources;
use wayfarer_core::vfs::Vfs;

#[allow(clippy::disallowed_methods)]
fn folder(variable: &str) -> std::path::PathBuf {
    std::env::var(variable).unwrap().into()
}

/// Game, sentence, readings, tree, spec, its bytes, result.
fn cases() -> Vec<[String; 7]> {
    let path = folder("WAYFARER_TEST_DATA").join("sci/said-cases.tsv");
    let table = std::fs::read_to_string(path).unwrap();
    let row = |line: &str| line.split('\t').map(String::from).collect::<Vec<_>>().try_into();
    let cases: Vec<_> = table.lines().skip(1).map(|line| row(line).unwrap()).collect();
    assert_eq!(cases.len(), 600);
    cases
}

#[test]
#[cfg_attr(not(test_data), ignore = "needs the recorded cases")]
fn trees_and_results_are_as_recorded() {
    let [sci0, sci01] =
        [SCI0, SCI01].map(|dialect| Grammar::read(&grammar_resource(RULES, dialect), &mut vec![]));
    let reading = |text: &str| Reading { class: hex(&text[..3]), group: hex(&text[4..]) };
    for [game, sentence, readings, tree, spec, bytes, result] in cases() {
        if readings == "-" {
            continue;
        }
        let words: Vec<Vec<_>> =
            readings.split(' ').map(|word| word.split('|').map(reading).collect()).collect();
        let found = if game == "betrayed-alliance" { &sci0 } else { &sci01 }.parse(&words);
        assert_eq!(found.as_ref().map_or("-".to_owned(), ToString::to_string), tree, "{sentence}");
        let bytes = (0..bytes.len()).step_by(2).map(|at| hex(&bytes[at..at + 2]) as u8);
        let matches = found.zip(Spec::read(bytes)).is_some_and(|(tree, spec)| spec.matches(&tree));
        assert_eq!(matches, result == "match", "{sentence} against {spec}");
    }
}

#[test]
#[cfg_attr(not(all(test_data, test_games)), ignore = "needs the recorded cases and the free games")]
fn the_games_own_vocabularies_give_the_recorded_readings_and_trees() {
    let cases = cases();
    for name in ["betrayed-alliance", "sci01-vga-template"] {
        let resources =
            Resources::open(&Vfs::folder(&folder("WAYFARER_TEST_GAMES").join(name))).unwrap();
        let loaded = Vocabularies::load(&resources).unwrap();
        assert_eq!(loaded.problems, [""; 0]);
        for [_, sentence, readings, tree, .., result] in cases.iter().filter(|it| it[0] == name) {
            let expected = match result.strip_prefix("unknown:") {
                Some(word) => format!("unknown word: {word}"),
                None if tree == "-" => format!("readings: {readings}\nsyntax error"),
                None => format!("readings: {readings}\ntree: {tree}"),
            };
            let found = Parser::default().explain(loaded.for_language(1), sentence.as_bytes());
            assert_eq!(found, expected, "{sentence}");
        }
    }
}
