//! Rare cases that ScummVM plays, or that an incomplete copy brings about.

use super::*;
use wayfarer_core::steps::Event;
use wayfarer_stark::format::asset::biff::{self, Biff};
use wayfarer_stark::format::xrc::Argument;

const HALL: &str = "[places.hall]\nindex = 1\nvariables.far = 0";

#[test]
fn a_thing_that_is_hidden_on_its_path_stays_hidden() {
    let more =
        "things.bird.picture = GREEN\npaths.way = { screen = true, points = [[0, 9], [600, 9]] }";
    let game = game(more, "on enter { follow bird way wait=false; wait 200; hide bird; a = 1 }");
    assert!(green(&play(&game, "")).is_some());
    assert_eq!(green(&play(&game, "untilvar a 1\nframes 2")), None);
}

#[test]
fn a_hidden_figure_that_is_hidden_again_keeps_its_walk() {
    let more = "markers = { here = [99, 300], there = [500, 340] }\nactors.guard.at = [560, 340]\n[characters.guard]";
    for (first, arrives) in [("hide guard", 1), ("", 2)] {
        let script = format!(
            "on enter {{ put here; {first}\nitem3DWalkTo guard there false; hide guard; show guard; wait 5000
            if isItemOnPlace(guard, there) {{ a = 1 }} else {{ a = 2 }} }}"
        );
        play(&game(more, &script), &format!("untilvar a {arrives}"));
    }
}

#[test]
fn a_last_chapter_of_all_ones_is_no_limit() {
    let mut game = game(
        "dialogs.chat.topics = [{ ask = 'Hi.', then = 'b = 1', end = true }]",
        "on enter { a = 1; dialog chat }",
    );
    game.edit_tree(ROOM, |room| {
        room.visit_mut(&mut |resource| match &mut resource.payload {
            Payload::Script(script) => script.end_chapter = -1,
            Payload::Dialog(dialog) => dialog.topics[0].replies[0].end_chapter = -1,
            _ => {}
        })
    })
    .unwrap();
    play(&game, "expectvar a 1\nuntilvar b 1");
}

#[test]
fn the_end_of_any_line_ends_its_speaker_s_talking() {
    let script = "on enter {
        itemSetActivity april 3 false
        say \"Hm.\" talk=false
        if isItemActivity(april, 1) { a = 1 } else { a = 2 }
    }";
    play(&game("", script), "untilvar a 1");
}

#[test]
fn a_time_in_an_animation_s_last_tick_is_reached() {
    for (loops, time, reached) in [(false, 985, 1), (true, 985, 1), (false, 991, 0)] {
        let more = format!("[characters.april]\nanimations.idle.loop = {loops}");
        let script = format!("on tick {{ if isAnimAtTime(april.idle, {time}) {{ a = 1 }} }}");
        let mut game = game(&more, &script);
        edit_animation(&mut game, "idle", |idle| idle.length_ms = 990);
        play(&game, &format!("wait 0.8\nexpectvar a 0\nwait 1\nexpectvar a {reached}"));
    }
}

#[test]
fn an_animation_of_no_length_is_a_pose_that_stays() {
    for (length, stays) in [(0, 1), (1, 0)] {
        let script = "on enter { animate april.wave wait=false; wait 500; if playing(april.wave) { a = 1 } }";
        let mut game = game("", script);
        edit_animation(&mut game, "wave", |wave| wave.length_ms = length);
        play(&game, &format!("wait 1\nexpectvar a {stays}"));
    }
}

#[test]
fn a_place_that_is_loaded_but_not_entered_does_not_take_april_away() {
    for (stray, fault) in
        [("hall.far = 1", "not in memory"), ("locationGoTo hall none 0", "ignored")]
    {
        let script = format!(
            "on enter {{ {stray} }}\non enter {{ wait 99; animate april.wave wait=false; a = 1 }}"
        );
        let mut game = game(HALL, &script);
        edit_animation(&mut game, "idle", |_| ());
        edit_animation(&mut game, "wave", |wave| wave.tracks[0].keys[0].position.y += 40.0);
        let session = stumble(&game, "untilvar a 1\nwait 1");
        assert!(
            matches!(session.game().faults(), [only] if only.to_string().contains(fault)),
            "{stray}"
        );
        assert_ne!(screen(session), screen(stumble(&game, "")), "{stray}");
    }
}

#[test]
fn a_long_chain_of_dialogs_without_a_word_is_followed_to_its_end() {
    let menu = |number: u32| {
        let next =
            if number < 20 { format!("next = 'm{}'", number + 1) } else { "end = true".into() };
        let place = if number == 0 { String::new() } else { format!("menus.m{number}.") };
        format!(
            "dialogs.chat.{place}topics = [{{ ask = '.', silent = true, then = 'a += 1', {next} }}]\n"
        )
    };
    let game = game(&(0..=20).map(menu).collect::<String>(), "on enter { dialog chat; b = 1 }");
    play(&game, "untilvar b 1\nexpectvar a 21");
}

#[test]
fn a_script_that_a_dialog_starts_from_within_itself_does_not_hang() {
    let topics = "[{ ask = '.', silent = true, then = 'loop { dialog chat wait=false }' }]";
    let game = game(&format!("dialogs.chat.topics = {topics}"), "on enter { dialog chat }");
    assert!(stumble(&game, "frames 3").game().faults()[0].text.contains("without end"));
}

#[test]
fn a_place_from_a_disc_that_was_not_copied_is_named_and_play_goes_on() {
    let more = format!("things.door = {{ picture = GREEN, at = [50, 50] }}\n{HALL}");
    let script = "on use door { a += 1; setInteractiveMode false; fade out 99; go hall }";
    let mut game = game(&more, script);
    game.files.remove("45/01/01.xarc").unwrap();
    let mut session = stumble(&game, "");
    run(&mut session, "move 53 88\npress left\nrelease left");
    (0..30).for_each(|_| session.tick());
    let events = session.take_events();
    assert!(
        matches!(&events[..], [Event::Problem(text)] if text.contains("45/01/01.xarc")),
        "{events:?}"
    );
    run(&mut session, "move 300 300\nuntilpixel 53 88 00ff00\nclick 53 88\nexpectvar a 2");
}

#[test]
fn a_template_in_a_missing_archive_is_a_fault() {
    let mut game = game("", "on enter { a = 1 }");
    edit(&mut game, ROOM, Kind::ITEM, |item| match &mut item.payload {
        Payload::Item(item) if !item.reference.is_none() => item.reference.0[0].index = 0x99,
        _ => {}
    });
    let session = stumble(&game, "expectvar a 1");
    assert!(session.game().faults().iter().any(|fault| fault.text.contains("99/99.xarc")));
}

#[test]
fn the_player_can_walk_where_face_0_is_a_placeholder() {
    let more = "floor.vertices = [[200, 200], [440, 200], [440, 340]]\nfloor.faces = [[0, 1, 2], [0, 1, 2]]
        markers.there = [430, 300]";
    let mut game = game(more, "on enter { walk there; a = 1 }");
    edit(&mut game, ROOM, Kind::FLOOR, |floor| {
        floor.children[0].payload = Payload::empty(Kind::FLOOR_FACE, 0)
    });
    play(&game, "untilvar a 1");
}

#[test]
fn a_location_s_number_is_read_as_c_reads_it() {
    let text = |text: &str| Argument::Text(text.into());
    let mut game = game(HALL, "on enter { a += 1; wait 0; if a == 1 { go hall } }");
    for (written, reached) in
        [(text("0x01"), "45 01"), (text(" 1 "), "45 01"), (Argument::Zero, "45 00")]
    {
        edit(&mut game, ROOM, Kind::COMMAND, |resource| match &mut resource.payload {
            Payload::Command(go) if resource.subtype == 5 => {
                go.arguments[1..3].clone_from_slice(&[written.clone(), Argument::Zero]);
            }
            _ => {}
        });
        let session = play(&game, &format!("frames 9\nexpect '{reached}' location"));
        assert_eq!(session.game().check(&|_, _| ()).faults, [""; 0]);
    }
}

#[test]
fn a_variable_of_any_subtype_holds_values() {
    let mut game = game("variables.odd = 0", "on enter { odd += 7; a = odd }");
    edit(&mut game, ROOM, Kind::KNOWLEDGE, |it| (it.subtype, it.payload) = (1, Payload::None));
    play(&game, "expectvar a 7");
}

#[test]
fn an_empty_texture_or_a_later_version_does_not_spoil_a_texture_set() {
    let mut game = game("", "");
    let before = screen(play(&game, ""));
    edit_members(
        &mut game,
        |name| name.ends_with(b".tm"),
        |bytes| {
            let mut file = Biff { version: 3, ..Biff::read(bytes).unwrap() };
            // No name, and no width, height or levels.
            let empty = biff::Payload::Other { kind: 0x02fa_f080, bytes: vec![0; 15] };
            file.chunks[0].children.insert(0, biff::Chunk::new(empty, Vec::new()));
            file.write().unwrap()
        },
    );
    let mut session = play(&game, "");
    assert_eq!(run(&mut session, "pixels\nframes 1\nfaults").lines().next(), before.lines().next());
    assert_eq!(session.game().faults(), []);
}

#[test]
fn a_demo_starts_in_its_own_level() {
    let mut game =
        game("[levels.island]\nindex = 0x4f\n[places.beach]\nlevel = 'island'\nindex = 0", "");
    play(&game, "expect '45 00' location");
    game.files.retain(|path, _| !path.starts_with("45/"));
    play(&game, "expect '4f 00' location");
}

#[test]
fn scripts_that_call_each_other_in_a_ring_never_stop() {
    let script = "on enter { call ring }\nscript ring { a += 1; call ring; b = 1 }";
    let mut session = stumble(&game("", script), "frames 300\nexpectvar b 0");
    assert!(variable(&mut session, "a") > 5000);
    assert!(
        matches!(session.game().faults(), [only] if only.to_string().contains("forgot the oldest"))
    );
}
