//! Word lists, suffixes, languages and alternative inputs.

use super::super::alternatives::Alternatives;
use super::super::report::readings_text;
use super::super::translation::Translation;
use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The readings of a text, or `?` and the unknown word.
fn read(vocabulary: &Vocabulary, text: &[u8]) -> String {
    match vocabulary.words.read(text) {
        Ok(words) => words.iter().map(|word| readings_text(word)).collect::<Vec<_>>().join(" "),
        Err(word) => format!("?{}", word.escape_ascii()),
    }
}

fn with_words(dialect: Dialect, words: &[(&[u8], u16, u16)]) -> Vocabulary {
    let suffixes = usual_resources().remove(2).1;
    let resources = [(900, word_list(vec![0; 510], words)), (902, suffixes)];
    load(dialect, &resources).unwrap().for_language(1).clone()
}

#[test]
fn only_spaces_separate_words() {
    let vocabulary = usual();
    for (text, expected) in [
        ("  LOOK,  t'ree! ", "800:009 100:0ff"),
        ("look,tree", "?looktree"),
        ("--tr-ee - ", "100:0ff"),
        ("berries keys looks", "100:002 100:008 800:009"),
        ("bigs", "?bigs"),
        ("keyss", "?keyss"),
        ("k-eys", "?k-eys"),
        ("19-93", "100:ffd"),
        ("!?", ""),
    ] {
        assert_eq!(read(&vocabulary, text.as_bytes()), expected, "{text}");
    }
    assert_eq!(read(&vocabulary, &[b'x'; 300]).len(), 1 + 255);
    assert_eq!(read(&with_words(Dialect { numbers: false, ..SCI0 }, WORDS), b"7"), "?7");
}

#[test]
fn a_word_has_several_readings_from_sci01_on() {
    let words: &[(&[u8], _, _)] = &[(b"b\x84r", 0x900, 1), (b"run", 0x100, 2), (b"run", 0x800, 3)];
    assert_eq!(read(&with_words(SCI0, words), b"run B\x8ers"), "800:003 100:001");
    assert_eq!(read(&with_words(SCI01, words), b"run B\x8ers"), "100:002|800:003 100:001|800:001");
}

#[test]
fn a_list_that_is_cut_short_keeps_its_earlier_words_and_is_reported() {
    let mut resources = usual_resources();
    resources[0].1.pop();
    let loaded = load(SCI0, &resources).unwrap();
    assert_eq!(read(loaded.for_language(1), b"tree up"), "?up");
    assert!(matches!(&loaded.problems[..], [it] if it.starts_with("vocab 0: truncated")));
    assert!(load(SCI0, &[]).is_none());
}

#[test]
fn the_foreign_set_borrows_what_it_lacks() {
    let mut resources = usual_resources();
    resources.push((10, word_list(vec![0; 510], &[(b"schau", 0x800, 0x009)])));
    let loaded = load(SCI0, &resources).unwrap();
    assert_eq!(read(loaded.for_language(1), b"schau"), "?schau");
    assert!(says(&Parser::default(), loaded.for_language(49), "schaus", "schau"));
    assert!(loaded.to_text().contains("\nschau\t800:009\n"));
}

#[test]
fn russian_words_come_from_a_list_of_their_own() {
    let mut resources = usual_resources();
    resources.push((1, word_list(vec![], &[(b"\xa4\xe3\xa1", 0x100, 0x0FF)])));
    let russian = load(Dialect { translation: Translation::Russian, ..SCI0 }, &resources).unwrap();
    assert_eq!(read(russian.for_language(1), b"look \x84\x93\x81"), "800:009 100:0ff");
}

#[test]
fn hebrew_prefixes_and_future_forms_are_understood() {
    let words: &[(&[u8], _, _)] =
        &[(b"the", 0x020, 1), (b"\xe4\xe1\xe8", 0x800, 2), (b"\xf2\xf5", 0x100, 3)];
    let hebrew = with_words(Dialect { translation: Translation::Hebrew, ..SCI0 }, words);
    assert_eq!(read(&hebrew, b"\xfa\xe1\xe9\xe8 \xe4\xf2\xf5"), "800:002 020:001 100:003");
    assert_eq!(read(&hebrew, b"\xec\xf2\xf5"), "100:003");
    assert_eq!(read(&hebrew, b"\xfa\xf2\xf5"), "?\\xfa\\xf2\\xf5");
}

#[test]
fn alternatives_wait_for_the_player_to_finish() {
    let alternatives = Alternatives::read(b"ka\0K\0n\0N\0na\0A\0x\0xx\0\0");
    for (text, caret, expected, expected_caret) in [
        ("kaka.", 5, "KK.", 3),
        ("ka", 1, "K", 1),
        ("ka", 0, "K", 0),
        ("n", 1, "n", 1),
        ("n.", 2, "N.", 2),
        ("na", 2, "A", 1),
        ("x", 0, "xxxxxxxxxxxx", 0),
    ] {
        let mut line = (text.as_bytes().to_vec(), caret);
        alternatives.apply(&mut line.0, &mut line.1);
        assert_eq!(line, (expected.into(), expected_caret), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_vocabulary_still_loads_and_gives_trees_of_all_the_words(
        damage in prop::collection::vec((0..3usize, any::<prop::sample::Index>(), any::<u8>()), 1..9),
    ) {
        let mut resources = usual_resources();
        for (resource, place, byte) in damage {
            *place.get_mut(&mut resources[resource].1) = byte;
        }
        let loaded = load(SCI0, &resources).unwrap();
        let mut parser = Parser::default();
        if parser.parse(loaded.for_language(1), b"put any big keys in box").is_ok() {
            let nodes = &parser.tree.unwrap().0;
            prop_assert_eq!(nodes.iter().filter(|node| !node.groups.is_empty()).count(), 6);
        }
    }
}
