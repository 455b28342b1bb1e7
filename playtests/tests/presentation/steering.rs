//! Walking by keys and stick, and the way back onto the floor.

use super::*;
use glam::{Vec2, vec2};

/// A square floor of 600 cm about the origin, seen from -x, so that the screen's up is +x and its
/// right is -y. She walks at 100 cm a second and runs at 300.
fn yard(script: &str) -> Play {
    let game =
        "variables.wet = 0\ncharacters.ada.animations = { walk.speed = 100, run.speed = 300 }";
    let place = "coordinates = 'world'\ncamera = { eye = [-1200, 0, 700], look_at = [0, 0, 0] }
        floor.outline = [[-300, -300], [300, -300], [300, 300], [-300, 300]]
        floor.holes = [[[-200, -40], [-150, -40], [-150, 40], [-200, 40]]]
        zones.puddle = [[-40, 100], [40, 100], [40, 150], [-40, 150]]
        markers.home = [0, 0]\nactors.ada.at = 'home'
        paths.away = { points = [[0, 0], [0, -500]], speed = 1000 }
        dialogs.chat.topics = [{ ask = 'One', end = true }, { ask = 'Two', end = true }]";
    Play::new_game(&build(&sources(
        game,
        place,
        &format!("on step puddle {{ wet += 1 }}\n{script}"),
    )))
}

impl Play {
    /// How far she gets in the next ten ticks, in cm a second.
    fn velocity(&mut self) -> Vec2 {
        let before = self.position();
        ((self.after("frames 10").position() - before) / 0.33).round()
    }
}

#[test]
fn arrows_keypad_and_stick_give_eight_directions_of_the_screen() {
    let home = yard("");
    for (keypad, arrows, stick, expected) in [
        (8, "Up", "0 -1", vec2(100.0, 0.0)),
        (2, "Down", "0 1", vec2(-100.0, 0.0)),
        (4, "Left", "-1 0", vec2(0.0, 100.0)),
        (6, "Right", "1 0", vec2(0.0, -100.0)),
        (7, "Up; keydown Left", "-1 -1", vec2(71.0, 71.0)),
        (9, "Up; keydown Right", "1 -1", vec2(71.0, -71.0)),
        (1, "Down; keydown Left", "-1 1", vec2(-71.0, 71.0)),
        (3, "Down; keydown Right", "1 1", vec2(-71.0, -71.0)),
    ] {
        for steps in
            [format!("keydown KP_{keypad}"), format!("keydown {arrows}"), format!("stick {stick}")]
        {
            let mut play = Play(Session::new(home.0.game().fork()));
            assert_eq!(play.after(&steps).after("frames 12").velocity(), expected, "{steps}");
        }
    }
}

#[test]
fn a_tap_walks_on_until_blocked_or_pressed_again() {
    let mut play = yard("");
    assert_eq!(play.after("key Up; wait 1").velocity(), vec2(100.0, 0.0));
    assert_eq!(play.after("key Up").velocity(), Vec2::ZERO);
    assert_eq!(play.after("key Up; key KP_5").velocity(), Vec2::ZERO);
    assert!(play.after("key Up; wait 5").position().abs_diff_eq(vec2(300.0, 0.0), 2.0));
    // She stops at the hole, and does not go round it.
    assert!(play.after("key Down; wait 9").position().abs_diff_eq(vec2(-150.0, 0.0), 2.0));
    assert_eq!(play.after("key Down").velocity(), Vec2::ZERO);
    assert_eq!(play.after("key Right; wait 0.5").velocity(), vec2(0.0, -100.0));
}

#[test]
fn a_held_key_or_stick_stops_on_release_and_shift_runs() {
    let mut play = yard("");
    assert_eq!(play.after("keydown Up; wait 0.5; keydown Shift; frames 2").velocity().x, 300.0);
    assert_eq!(play.after("keyup Shift; frames 2").velocity().x, 100.0);
    assert_eq!(
        play.after("keydown Right; wait 0.3; keyup Up; wait 0.3").velocity(),
        vec2(0.0, -100.0)
    );
    assert_eq!(play.after("keyup Right").velocity(), Vec2::ZERO);
    assert_eq!(play.after("stick 0 1; wait 0.6; stick 0 0").velocity(), Vec2::ZERO);
}

#[test]
fn a_runs_while_the_stick_is_pushed() {
    let mut play = yard("");
    play.run("stick 0 -1; wait 0.5");
    assert_eq!(play.after("paddown a; frames 2").velocity(), vec2(300.0, 0.0));
    assert_eq!(play.after("padup a; frames 2").velocity(), vec2(100.0, 0.0));
}

#[test]
fn a_key_that_comes_up_in_a_menu_still_stops_her() {
    for key in ["i", "F1", "p", "F10"] {
        let close = if key == "F10" { "Escape" } else { key };
        let steps = format!("keydown Up; wait 0.6; key {key}; keyup Up; frames 1; key {close}");
        assert_eq!(yard("").after(&steps).velocity(), Vec2::ZERO, "{key}");
    }
}

#[test]
fn floor_triggers_fire_and_a_click_takes_over() {
    let mut play = yard("");
    play.run("key Left; wait 2.2; expectvar wet 1; click 320 218; wait 5");
    assert!(play.position().abs_diff_eq(Vec2::ZERO, 5.0));
}

#[test]
fn keys_do_nothing_without_control_or_while_a_list_has_them() {
    let script = "script scene { cutscene { wait 2000 } }\nscript chat { dialog chat }";
    let mut play = yard(script);
    assert_eq!(play.after("key Up; wait 0.6").start("scene").velocity(), Vec2::ZERO);
    assert_eq!(play.after("key Left").velocity(), Vec2::ZERO);
    assert_eq!(play.after("wait 2; key i; key Up; wait 0.5").velocity(), Vec2::ZERO);
    assert_eq!(
        play.after("key i").start("chat").after("key Down; wait 0.5").velocity(),
        Vec2::ZERO
    );
    assert!(play.after("key KP_2").says("Two"));
    assert_eq!(play.velocity(), Vec2::ZERO);
}

#[test]
fn u_brings_her_back_only_from_off_the_floor() {
    let mut play = yard("script stray { follow ada away }");
    assert_eq!(play.after("key u").position(), Vec2::ZERO);
    assert!(play.start("stray").after("wait 1").position().y < -400.0);
    let back = play.after("key u").position();
    assert!(back.abs_diff_eq(vec2(0.0, -300.0), 30.0) && back.y >= -300.0, "{back}");
    assert!(play.after("click 320 218; wait 5").position().abs_diff_eq(Vec2::ZERO, 5.0));
}
