//! The pictures and views of other people's games, against what ScummVM 2.7.0 drew.

use crate::gfx::Assets;
use crate::gfx::format::picture;
use crate::resource::Kind;
use crate::resource::tests::real::{open, recorded};
use std::sync::Arc;
use wayfarer_core::detection::md5;

#[test]
#[cfg_attr(not(all(test_games, test_data)), ignore = "needs the free games and the test data")]
fn every_view_is_what_scummvm_decodes() {
    let mut compared = 0;
    for (name, expected) in recorded() {
        let assets = Assets::new(&Arc::new(open(name)));
        for (number, facts) in expected["views"].as_object().unwrap() {
            let view = assets.view(number.parse().unwrap());
            let counts: Vec<_> = view.loops.iter().map(|one| one.cels.len()).collect();
            assert_eq!(serde_json::json!(counts), facts["cels"], "{name} view {number}");
            let mut bytes = Vec::new();
            for cel in view.loops.iter().flat_map(|one| &one.cels) {
                bytes.extend(
                    [cel.width, cel.height].map(|side| (side as u16).to_le_bytes()).concat(),
                );
                bytes.push(cel.key);
                bytes.extend(&cel.pixels);
            }
            assert_eq!(md5(&bytes), facts["md5"], "{name} view {number}");
            compared += 1;
        }
    }
    assert!(compared > 400, "{compared}");
}

/// Later versions of ScummVM corrected one colour pair and the pens at the right edge.
const DRAWN_WRONGLY_BY_SCUMMVM: &[(&str, u16)] = &[
    ("betrayed-alliance", 7),
    ("betrayed-alliance", 12),
    ("betrayed-alliance", 24),
    ("betrayed-alliance", 26),
    ("betrayed-alliance", 50),
    ("betrayed-alliance", 51),
    ("betrayed-alliance", 68),
    ("betrayed-alliance", 142),
];

#[test]
#[cfg_attr(not(all(test_games, test_data)), ignore = "needs the free games and the test data")]
fn every_picture_is_what_scummvm_draws() {
    let mut compared = 0;
    let mut different = Vec::new();
    for (name, expected) in recorded() {
        let game = Arc::new(open(name));
        let assets = Assets::new(&game);
        for (number, facts) in expected["pictures"].as_object().unwrap() {
            let number = number.parse().unwrap();
            let data = game.get(Kind::Pic, number).unwrap();
            let still = picture::render(&data, &assets.rules, assets.palette(999).as_ref());
            let rgb: Vec<_> =
                still.maps.visual.iter().flat_map(|&it| still.palette.rgb(it)).collect();
            let maps = [
                ("visual", &rgb[..]),
                ("index", &still.maps.visual[..]),
                ("priority", &still.maps.priority[..]),
                ("control", &still.maps.control[..]),
            ];
            if maps.iter().any(|(map, pixels)| md5(pixels) != facts[map]) {
                different.push((name, number));
            }
            compared += 1;
        }
    }
    different.sort_unstable();
    assert_eq!(different, DRAWN_WRONGLY_BY_SCUMMVM);
    assert!(compared > 100, "{compared}");
}
