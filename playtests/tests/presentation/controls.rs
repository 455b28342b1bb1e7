//! Every shortcut, the gamepad, and the windows over the scene.

use super::*;

const MARK: u32 = 0xff_c000;

/// A room with twenty things to carry, an exit, a stone with three actions and twelve things to say.
pub fn game() -> Built {
    let items: String =
        (1..=20).map(|n| format!("item{n} = {{ owned = true, index = {} }}\n", n + 10)).collect();
    let topics: String = (1..=12)
        .map(|n| format!("{{ ask = 'Topic {n}', silent = true, then = 'did = {n}', end = true }},"))
        .collect();
    let game = format!(
        "script = '''on look item2 {{ did = 6 }}\non use item1 with item3 {{ did = 7 }}'''
        variables.did = 0\ndiary.one = {{ title = 'Monday', text = 'Rain.' }}
        [items]\n{items}diary = {{ index = 40 }}"
    );
    let place = format!(
        "actors.player.at = [320, 340]\nmarkers.far = [620, 340]\ndialogs.chat.topics = [{topics}]
        things.stone = {{ picture = {{ size = [60, 60], colour = '#0000ff' }}, at = [100, 100] }}
        things.unseen = {{ picture = {{ size = [60, 60], colour = '#0000ff' }}, at = [400, 100], enabled = false }}
        hotspots.door = {{ rect = [500, 40, 560, 140], exit = 'room' }}"
    );
    let script = "on use stone { did = 1 }\non look stone { did = 2 }\non talk stone { did = 3 }
        on use item1 with stone { did = 4 }\non look unseen { did = 5 }
        script chat { dialog chat }\nscript scene { cutscene { wait 60000 }; did = 9 }
        script speak { say \"A long line, that takes a good while to say.\"; did = 8 }
        script write { gain diary; diary one }";
    build(&sources(&game, &place, script))
}

impl Play {
    /// The numbers of the topics in view.
    fn topics(&self) -> Vec<u32> {
        self.texts().iter().filter_map(|text| text.strip_prefix("Topic ")?.parse().ok()).collect()
    }
}

#[test]
fn function_keys_open_and_close_their_screens() {
    use ScreenKind::*;
    let mut play = Play::open(&game());
    for (key, opened) in [(1, None), (2, None), (3, Some(Load)), (4, None), (7, Some(Settings))] {
        assert_eq!(play.after(&format!("key F{key}")).screens().get(1).copied(), opened);
        assert_eq!(play.after("key Escape").screens(), [Main]);
    }
    assert_eq!(play.after("newGame; frames 3; key F5").screens(), []);
    play.start("write");
    for (key, kind) in (1..).zip([Index, Save, Load, Log, Pages, Videos, Settings]) {
        assert_eq!(play.after(&format!("key F{key}")).screens(), [kind]);
        assert_eq!(play.after(&format!("key F{key}")).screens(), []);
    }
    assert_eq!(play.after("key F1; key F2; key F7").screens(), [Index, Save]);
    assert_eq!(play.after("key F3").screens(), [Index]);
    assert!(!play.after("key F10; key Escape").says("Yes"));
    assert_eq!(play.after("key F10; key Return").screens(), [Main]);
}

#[test]
fn alt_x_and_alt_q_ask_before_quitting() {
    for key in ["alt+x", "alt+q"] {
        let mut play = Play::new_game(&game());
        assert!(play.after(&format!("key {key}")).says("Yes") && !play.state().ui.marks_exits);
        assert!(!play.after("key Escape").0.has_ended());
        assert!(play.after(&format!("key {key}; key Return")).0.has_ended());
    }
}

#[test]
fn a_line_is_stopped_by_escape_or_a_right_click_and_f9_waits_for_its_end() {
    let mut play = Play::new_game(&game());
    for stop in ["key Escape", "rightclick 300 440", "pad back"] {
        assert_eq!(play.after("changeKnowledge did i 0").start("speak").texts().len(), 1);
        assert_eq!(play.after(stop).after("frames 1; expectvar did 8").texts().len(), 0);
    }
    assert_eq!(play.start("speak").after("key F9").texts().len(), 1);
    assert_eq!(play.after("key Escape; frames 2").start("speak").texts().len(), 0);
}

#[test]
fn escape_skips_ahead_only_if_that_is_allowed() {
    let mut play = Play::new_game(&game());
    let escapes = "key Escape;".repeat(19);
    play.start("scene").after(&escapes).run("expectvar did 0; set enable_time_skip true");
    play.after(&escapes).run("expectvar did 9");
}

#[test]
fn while_paused_only_p_is_heard() {
    for pause in ["key p", "pad leftstick"] {
        let mut play = Play::new_game(&game());
        let ticks = play.after(pause).state().story.ticks;
        let state = play.after("key F1; key i; key x; click 130 160; pad y").state();
        assert!(state.ui.screens.is_empty() && !state.ui.inventory.open && !state.ui.marks_exits);
        assert!(state.ui.action_menu.is_none() && state.story.ticks == ticks);
        assert!(play.after(pause).state().story.ticks > ticks);
    }
}

#[test]
fn items_are_cycled_and_the_inventory_is_paged_by_keys_and_pad() {
    for [previous, next, open, up, down] in [
        ["key a", "key s", "key i", "key Page_Up", "key Page_Down"],
        ["key a", "key s", "key i", "key Up", "key Down"],
        ["key a", "key s", "key i", "wheel 1", "wheel -1"],
        ["pad lefttrigger", "pad righttrigger", "pad y", "pad leftshoulder", "pad rightshoulder"],
    ] {
        let mut play = Play::new_game(&game());
        let held = [next, next, previous, previous, previous, next]
            .map(|it| play.after(it).state().story.held);
        assert_eq!(held, [Some(11), Some(12), Some(11), None, Some(30), None]);
        play.run(open);
        let first = [up, down, down, up].map(|it| play.after(it).state().ui.inventory.first);
        assert_eq!(first, [0, 15, 15, 0]);
        assert!(!play.after(open).state().ui.inventory.open);
        let state = play.start("scene").after(open).after(next).state();
        assert!(!state.ui.inventory.open && state.story.held.is_none());
    }
}

#[test]
fn options_are_paged_focused_and_chosen() {
    let mut play = Play::new_game(&game());
    assert_eq!(play.start("chat").topics(), [1, 2, 3, 4]);
    assert_eq!(play.after("key Page_Down").topics(), [4, 5, 6, 7]);
    assert_eq!(play.after("click 4 470; pad rightshoulder").topics(), [9, 10, 11, 12]);
    assert_eq!(play.after("key Page_Up").topics(), [6, 7, 8, 9]);
    assert_eq!(play.after("key Down").topics(), [7, 8, 9, 10]);
    play.run("key Return; settle; expectvar did 10");
    for (steps, topic) in [
        ("key Up; key Down; key Down; key Up; key Return", 2),
        ("key 9", 9),
        ("key KP_7", 7),
        ("pad down; pad down; pad down; pad down; pad right", 5),
        ("move 50 450; pad a", 3),
    ] {
        play.start("chat").after(steps).run(&format!("settle; expectvar did {topic}"));
    }
}

#[test]
fn the_action_menu_runs_each_action_and_closes_once_left() {
    let mut play = Play::new_game(&game());
    // It opens about the pointer, with its corner at 50, 105.
    for (button, did) in [("158 144", 1), ("78 198", 2), ("112 160", 3)] {
        assert!(play.after("click 130 160").says("Stone"));
        assert!(play.after("pointer 55 110; wait 0.5").voices().is_empty());
        assert_eq!(
            play.after(&format!("pointer {button}; frames 1")).voices().len(),
            1 + usize::from(did == 3)
        );
        play.run(&format!("click {button}; expectvar did {did}; wait 0.2"));
    }
    let is_open = |it: &Play| it.state().ui.action_menu.is_some();
    play.run("click 130 160; pointer 400 300; frames 6");
    assert_eq!(play.watch(2, is_open), [true, false]);
}

#[test]
fn a_held_item_pulses_where_it_can_be_used_and_a_right_click_puts_it_back() {
    let mut play = Play::new_game(&game());
    let cursor = |it: &Play| it.screen().cropped(120, 150, 20, 20);
    play.run("key s; key s; move 130 160");
    assert_eq!(cursor(&play), cursor(play.after("frames 4")));
    play.run("click 130 160; expectvar did 0; key a");
    assert_ne!(cursor(&play), cursor(play.after("frames 4")));
    let state = play.after("click 130 160; expectvar did 4; pad b").state();
    assert!(state.story.held.is_none() && !state.ui.inventory.open);
    assert!(play.after("rightclick 130 160").state().ui.inventory.open);
}

#[test]
fn a_tooltip_waits_for_the_pointer_to_rest() {
    let mut play = Play::new_game(&game());
    let shown = play.after("pointer 130 160; frames 1").watch(6, |it| it.says("Stone"));
    assert_eq!(shown, [false, false, false, false, true, true]);
    // Nor does it stay behind, or get into a save's thumbnail, when the pointer leaves.
    assert!(!play.after("pointer 400 300").says("Stone"));
}

#[test]
fn escape_closes_the_inventory() {
    let mut play = Play::new_game(&game());
    let open = ["key i", "key Escape"].map(|key| play.after(key).state().ui.inventory.open);
    assert_eq!(open, [true, false]);
}

#[test]
fn a_double_click_runs() {
    let reached = ["click", "doubleclick"].map(|click| {
        let mut play = Play::new_game(&game());
        let home = play.position();
        play.after(&format!("{click} 610 376; wait 0.8")).position().distance(home)
    });
    assert!(reached[1] > 1.8 * reached[0], "{reached:?}");
}

#[test]
fn h_marks_what_can_be_clicked_and_x_the_exits() {
    for [hotspots, exits] in [["key h", "key x"], ["pad left", "pad rightstick"]] {
        let mut play = Play::new_game(&game());
        let part = |it: &Play, x| it.scene().cropped(x, 30, 100, 140);
        let plain = [80, 380, 480].map(|x| part(&play, x));
        play.run(hotspots);
        let marks = [80, 380, 480]
            .map(|x| extent(&part(&play, x), MARK).map(|it| [it[0] + x + 1, it[1] + 31]));
        let is_at = |mark: Option<[i32; 2]>, at: IVec2| {
            mark.is_some_and(|it| (IVec2::from(it) - at).abs().max_element() <= 1)
        };
        assert!(is_at(marks[0], IVec2::new(130, 130)) && marks[1].is_none(), "{marks:?}");
        assert!(is_at(marks[2], IVec2::new(530, 90)), "{marks:?}");
        play.after(hotspots).run(exits);
        let changed = [0, 1, 2].map(|at| part(&play, [80, 380, 480][at]) != plain[at]);
        assert_eq!(changed, [false, false, true]);
        assert_ne!(part(play.after("changeLocation 45 00"), 480), plain[2]);
    }
}

#[test]
fn a_new_item_and_a_new_page_bring_the_top_menu_up_for_a_while() {
    let mut play = Play::new_game(&game());
    let strip = |it: &Play| it.screen().cropped(0, 0, 640, 36);
    let empty = strip(&play);
    assert_eq!(play.start("write").voices().len(), 1);
    assert_ne!(strip(play.after("wait 4.8")), empty);
    assert_eq!(strip(play.after("wait 0.3")), empty);
    assert_eq!(play.after("click 570 10").screens(), [ScreenKind::Index]);
    assert!(play.state().story.diary.unread);
    assert!(play.after("click 250 310").texts().iter().any(|it| it.contains("Rain.")));
    assert!(!play.after("pad back").state().story.diary.unread);
    assert_eq!(play.after("pad x").screens(), []);
}

#[test]
fn the_inventory_takes_in_hand_offers_actions_combines_and_closes_once_left() {
    let mut play = Play::new_game(&game());
    let slot_of = |index: i32| format!("click {} 140", 120 + 96 * (index - 11));
    let hand = |it: &Play| (it.state().story.held, it.state().ui.action_menu.is_some());
    assert_eq!(hand(play.after("key i").after(&slot_of(11))), (Some(11), false));
    play.after(&slot_of(14)).run("expectvar did 0");
    play.after(&slot_of(13)).run("expectvar did 7; rightclick 300 200");
    // The menu's corner is at 136, 85. Its eye runs the action, and its hand takes the item.
    assert_eq!(hand(play.after(&slot_of(12))), (None, true));
    assert_eq!(hand(play.after("click 160 180; expectvar did 6")), (None, false));
    assert_eq!(hand(play.after(&slot_of(12)).after("click 240 120")), (Some(12), false));
    play.run("pointer 5 200; frames 6");
    assert_eq!(play.watch(2, |it| it.state().ui.inventory.open), [true, false]);
}
