//! Where the interface of a built game differs from that of The Longest Journey.

use super::*;

fn built(script: &str) -> Play {
    let game = build(&sources("variables.did = 0", "", script));
    let vfs = Vfs::memory("game", game.files).unwrap();
    let edition = Edition { funcom: false, ..Edition::guess(&vfs) };
    Play(Session::new(wayfarer_stark::create(vfs, edition, 1, Settings::default()).unwrap()))
}

const LINES: &str = "say \"A first line that takes a long while to read.\"; say \"Second.\"";

#[test]
fn a_click_or_space_skips_a_line_unless_the_play_was_recorded_without_that() {
    let script = format!("on enter {{ cutscene {{ {LINES} }} }}");
    let old = wayfarer_core::steps::Script::parse("old", "recording 1 1\nframes 1").unwrap();
    assert!(old.header.apply(Settings::default()).unwrap().classic_interface);
    for skip in ["click 300 200", "click 300 440", "key space"] {
        for is_classic in [false, true] {
            let mut play = built(&script);
            play.run(&format!("set classic_interface {is_classic}; newGame; wait 0.5; {skip}"));
            assert_eq!(play.after("frames 2").says("Second."), !is_classic, "{skip}");
        }
    }
}

#[test]
fn a_click_leaves_a_line_that_has_just_begun_or_that_the_player_walks_through() {
    let mut play = built(&format!("on enter {{ cutscene {{ {LINES} }} }}"));
    assert!(!play.after("newGame; click 300 200; frames 2").says("Second."));
    let mut play = built(&format!("on enter {{ {LINES} }}"));
    assert!(!play.after("newGame; wait 0.5; click 300 380; frames 2").says("Second."));
}

#[test]
fn continue_loads_the_newest_save() {
    let mut play = built("");
    assert!(!play.says("Continue"));
    play.run("newGame; settle; key F2; click 300 100; wait 0.3");
    play.run("changeKnowledge did i 2; wait 2; key F2; click 100 100; wait 0.3");
    assert!(play.after("changeKnowledge did i 3; key F10; key Return").says("Continue"));
    play.run("click 70 260; expectvar did 2");
    assert_eq!(play.screens(), []);
}

#[test]
fn a_pointed_slider_keeps_its_label_and_a_question_is_on_paper() {
    let mut play = built("");
    let screen = play.after("newGame; settle; key F7; move 373 365").screen();
    assert_eq!(extent(&screen, 0xff_ffff).filter(|[left, ..]| *left < 300), None);
    let screen = play.after("key Escape; key F10").screen();
    assert!(extent(&screen, 0xf2_e7cc).is_some());
}
