//! The games that come with Wayfarer, and the probe.

use super::*;

const PROBE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game");

#[test]
fn the_adventure_can_be_won_from_every_state() {
    let report = Desk::new().explore_game("lighthouse", &[]);
    assert_sound(&report);
    for kind in ["places", "items"] {
        assert_eq!(report["coverage"][kind]["never_reached"], serde_json::json!([]));
    }
}

#[test]
fn random_input_breaks_nothing() {
    for game in ["lighthouse", "quiznight", PROBE] {
        let report = Desk::new().explore_game(game, &["--raw-input", "16000"]);
        assert!(findings(&report).is_empty() && report["ticks"] == 16000, "{game}: {report:#}");
    }
}

#[test]
fn a_quiz_has_no_moves_to_search() {
    let (status, text) = Desk::new().run(&["explore", "quiznight"]);
    assert!(status == 1 && text.contains("--raw-input"), "{text}");
}
