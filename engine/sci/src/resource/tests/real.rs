//! Other people's games, against what ScummVM made of them.

use crate::resource::{Kind, Lofs, Resources, Selectors, SoundFlavour, Version, ViewFormat};
use std::path::PathBuf;
use wayfarer_core::vfs::Vfs;

#[allow(clippy::disallowed_methods)]
pub fn folder(variable: &str) -> PathBuf {
    std::env::var(variable).unwrap().into()
}

pub fn open(name: &str) -> Resources {
    Resources::open(&Vfs::folder(&folder("WAYFARER_TEST_GAMES").join(name))).unwrap()
}

/// Each game for which ScummVM's checksums have been recorded, with those.
pub fn recorded() -> impl Iterator<Item = (&'static str, serde_json::Value)> {
    GAMES.into_iter().filter_map(|(name, ..)| {
        let path = folder("WAYFARER_TEST_DATA").join("games").join(name).join("static.json");
        Some((name, serde_json::from_slice(&std::fs::read(path).ok()?).unwrap()))
    })
}

const GAMES: [(&str, Version, ViewFormat, Lofs, SoundFlavour); 13] = {
    use {Lofs::*, SoundFlavour as Sound, Version::*, ViewFormat::*};
    [
        ("betrayed-alliance", Sci0Late, Ega, Relative, Sound::Sci0Late),
        ("betrayed-alliance-2", Sci0Late, Ega, Relative, Sound::Sci0Late),
        ("blackjack", Sci0Late, Ega, Relative, Sound::Sci0Late),
        ("companion2-template", Sci0Late, Ega, Relative, Sound::Sci0Late),
        ("companion3-sci0", Sci0Late, Ega, Relative, Sound::Sci0Late),
        ("sci0-template", Sci0Late, Ega, Relative, Sound::Sci0Late),
        ("sci01-template", Sci1Ega, Ega, Relative, Sound::Sci1Early),
        ("sci01-vga-template", Sci1Ega, Ega, Relative, Sound::Sci1Early),
        ("sci1-ega-template", Sci1Late, Ega, Absolute, Sound::Sci1Late),
        ("sci1-vga-template", Sci1Late, Vga, Absolute, Sound::Sci1Late),
        ("companion3-sci11", Sci11, Vga11, Heap, Sound::Sci1Late),
        ("sci11-template-redux", Sci11, Vga11, Heap, Sound::Sci1Late),
        ("squiggy", Sci11, Vga11, Heap, Sound::Sci1Late),
    ]
};

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn each_game_has_its_version_and_no_damage() {
    for (name, version, views, lofs, sound) in GAMES {
        let game = open(name);
        let found = game.features();
        assert_eq!((found.version, found.views), (version, views), "{name}");
        assert_eq!((found.lofs, found.sound), (lofs, sound), "{name}");
        assert_eq!((game.require_start(), game.damage()), (Ok(()), vec![]), "{name}");
    }
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn the_usual_selectors_are_those_that_the_games_list() {
    for name in ["sci0-template", "sci01-template", "sci1-vga-template", "sci11-template-redux"] {
        let game = open(name);
        let usual = Selectors::usual(&game.store, game.version());
        let differs = |&(number, name): &(u16, &str)| game.selectors().name(number) != Some(name);
        let differing = usual.iter().filter(differs).map(|(_, name)| name);
        // The fans' libraries do not have these where Sierra's do.
        let own: &[_] = match name {
            "sci0-template" => &["moveDone", "points", "flags"],
            "sci11-template-redux" => &["startText", "say"],
            _ => &[],
        };
        assert_eq!(Vec::from_iter(differing), own, "{name}");
        let found = ["doit", "init", "changeState", "xLast"].map(|it| usual.number(it).is_some());
        assert_eq!(found, [true; 4], "{name}");
    }
}

#[test]
#[cfg_attr(not(all(test_games, test_data)), ignore = "needs the free games and the test data")]
fn every_resource_is_what_scummvm_reads() {
    let mut compared = 0;
    for (name, expected) in recorded() {
        let game = open(name);
        for (id, facts) in expected["resources"].as_object().unwrap() {
            let (kind, number) = id.split_once('.').unwrap();
            let &kind = Kind::ALL.iter().find(|it| it.name() == kind).unwrap();
            let bytes = game.get(kind, number.parse().unwrap()).unwrap();
            assert_eq!(wayfarer_core::detection::md5(&bytes), facts[1], "{name} {id}");
            compared += 1;
        }
    }
    assert!(compared > 2000, "{compared}");
}
