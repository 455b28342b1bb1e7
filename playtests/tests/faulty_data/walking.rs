//! What scripts and players can observe of walks, by mouse, keys and stick.

use super::*;

/// A square floor seen from its near side, with a strip across it and April in the middle.
const YARD: &str = "coordinates = 'world'
    camera = { eye = [0, -900, 600], look_at = [0, 0, 0] }
    floor.outline = [[-200, -200], [200, -200], [200, 200], [-200, 200]]
    zones.strip = [[100, -250], [140, -250], [140, 250], [100, 250]]
    markers = { here = [3, 7], beyond = [171.3, 53.7], corner = [-150, 150] }";

fn yard(more: &str, script: &str) -> Built {
    game(&format!("{YARD}\n{more}"), &format!("on enter once=true {{ put here }}\n{script}"))
}

/// Where April is after some steps, in whole centimetres.
#[track_caller]
fn spot(game: &Built, steps: &str) -> [i32; 2] {
    let [x, y, _] = position(&mut play(game, steps));
    [x, y].map(|coordinate| coordinate.round() as i32)
}

#[test]
fn a_scripted_walk_lands_exactly_or_takes_no_step() {
    let walk =
        "if walkTo(beyond) { a = 2 } else { a = 1 }; if isItemOnPlace(april, beyond) { b = 1 }
        if isItemOnPlace(april, here) { b = 2 }";
    for (first, outcome) in [("", 1), ("close strip", 2), ("close strip; open strip", 1)] {
        let game = yard("", &format!("on enter {{ {first}\n{walk} }}"));
        play(&game, &format!("untilvar a {outcome}\nexpectvar b {outcome}"));
    }
}

#[test]
fn a_tap_walks_straight_to_the_first_wall_in_eight_directions() {
    let game = yard("", "");
    for (key, end) in [
        ("Left", [-200, 7]),
        ("Right", [200, 7]),
        ("Up", [3, 200]),
        ("Down", [3, -200]),
        ("KP_4", [-200, 7]),
        ("KP_9", [196, 200]),
        ("KP_7", [-190, 200]),
        ("KP_3", [200, -190]),
        ("KP_1", [-200, -196]),
    ] {
        assert_eq!(spot(&game, &format!("key {key}\nsettle")), end, "{key}");
    }
    assert_eq!(spot(&game, "keydown Up\nkeydown Right\nframes 1\nsettle"), [196, 200]);
    assert_eq!(spot(&game, "stick -1 1\nframes 1\nsettle"), [-200, -196]);
    assert_eq!(spot(&yard("", "on enter { close strip }"), "key Right\nsettle"), [100, 7]);
}

#[test]
fn directions_are_those_of_the_screen() {
    let from_the_side = YARD.replace("eye = [0, -900", "eye = [900, 0");
    let game = game(&from_the_side, "on enter { put here }");
    assert_eq!(
        ["key Up\nsettle", "key Right\nsettle"].map(|it| spot(&game, it)),
        [[-200, 7], [3, 200]]
    );
}

#[test]
fn a_second_tap_or_the_release_of_a_held_key_stops_her() {
    let game = yard("", "");
    for steps in [
        "key Left\nwait 0.8\nkeydown Left",
        "keydown Left\nwait 0.8\nkeyup Left",
        "stick -1 0\nwait 0.8\nstick 0 0",
    ] {
        let stop = spot(&game, steps);
        assert!((-150..-10).contains(&stop[0]), "{stop:?}");
        assert_eq!(spot(&game, &format!("{steps}\nwait 3")), stop, "{steps}");
    }
}

#[test]
fn shift_runs() {
    let game = yard("", "on tick { if isItemActivity(april, 6) { a = 1 } }");
    let ticks =
        |steps: &str, ran| play(&game, &format!("{steps}\nsettle\nexpectvar a {ran}")).ticks();
    assert!(ticks("keydown Shift\nkey Left", 1) < ticks("key Left", 0));
}

#[test]
fn keys_walk_only_while_she_has_control_and_no_list_has_them() {
    let topics = "[{ ask = 'One.', end = true }, { ask = 'Two.', end = true }]";
    let dialog = format!("dialogs.chat.topics = {topics}");
    for script in ["setInteractiveMode false", "inventoryOpen true", "dialog chat"] {
        let game = yard(&dialog, &format!("on enter {{ {script} }}"));
        assert_eq!(spot(&game, "move 320 200\nkey Up\nwait 2"), [3, 7], "{script}");
    }
    let [x, _] = spot(&yard("", "on step strip { setInteractiveMode false }"), "key Right\nwait 5");
    assert!((100..110).contains(&x), "{x}");
}

#[test]
fn floor_triggers_fire_for_keys_as_for_the_mouse() {
    let game = yard("", "on step strip { a += 1 }");
    for (steps, fired) in [("key Right", 1), ("click 630 218", 1), ("key Left", 0)] {
        play(&game, &format!("{steps}\nsettle\nexpectvar a {fired}"));
    }
}

#[test]
fn a_walk_by_keys_does_not_outlast_a_jump_or_a_change_of_place() {
    assert_eq!(spot(&yard("", "on step strip { put corner }"), "key Right\nwait 5"), [-150, 150]);
    let board = "[places.board]\ncloseup = true\nscript = 'on enter { wait 99; back }'";
    let game = yard(board, "on step strip { if a == 0 { a = 1; closeup board } }");
    let [x, _] = spot(&game, "key Right\nwait 5\nexpect '45 00' location");
    assert!(x < 110, "{x}");
}

#[test]
fn keys_stop_her_before_another_figure_and_lead_away_again() {
    let game = yard("actors.guard.at = [120, 7]\n[characters.guard]", "");
    let [x, y] = spot(&game, "key Right\nsettle");
    assert!((80..90).contains(&x) && y == 7, "{x} {y}");
    assert_eq!(spot(&game, "key Right\nsettle\nkey Left\nsettle"), [-200, 7]);
}

#[test]
fn the_console_draws_the_floor_on_request() {
    let game = yard("", "");
    let shots = ["", "showFloor on", "showFloor on\nshowFloor off"];
    let [plain, drawn, again] = shots.map(|steps| screen(play(&game, steps)));
    assert!(plain != drawn && plain == again);
}
