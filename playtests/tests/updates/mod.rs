//! A save outlives an update of its game.

mod random;

use crate::{build, fixture, start};
use wayfarer_authoring::build::{Built, Sources, template};
use wayfarer_core::steps::Session;
use wayfarer_stark::state::{Snapshot, VERSION};

/// A game of one place, `room`, with more of the manifest and that place's script.
fn tiny(manifest: &str, script: &str) -> Sources {
    let manifest = format!("version = 1\nid = 'tiny'\n{manifest}");
    Sources::from_manifest(&manifest).with("places/room.script", script)
}

/// The game that `wayfarer new` writes, at the least detail for speed.
fn new_game() -> Sources {
    let add =
        |all: Sources, (path, text): (_, String)| all.with(path, text.replace("detail = 2", ""));
    template::files("my game").into_iter().fold(Sources::default(), add)
}

/// Continues a snapshot in another build.
#[track_caller]
fn resume(game: &Built, snapshot: &[u8]) -> Session {
    let mut game = start(game).game().fork();
    game.restore(VERSION, snapshot).unwrap();
    Session::new(game)
}

fn save_after(sources: &Sources, steps: &str) -> Vec<u8> {
    let mut session = start(&build(sources));
    session.run(&format!("newGame\n{steps}")).unwrap();
    session.game().snapshot()
}

/// A save as Wayfarer wrote it before games had an outline.
fn without_outline(snapshot: &[u8]) -> Vec<u8> {
    let (_, appendix) = Snapshot::split(VERSION, snapshot).unwrap();
    assert!(!appendix.is_empty());
    snapshot[..snapshot.len() - appendix.len()].into()
}

#[track_caller]
fn go_on(sources: &Sources, snapshot: &[u8], steps: &str) {
    let mut session = resume(&build(sources), snapshot);
    session.run(steps).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(session.game().faults(), []);
}

#[track_caller]
fn edited(sources: &Sources, path: &str, old: &str, new: &str) -> Sources {
    let text = sources.text(path).unwrap();
    assert!(text.contains(old), "{text}");
    sources.clone().with(path, text.replacen(old, new, 1))
}

const COUNTERS: &str = "variables = { a = 0, b = 0, c = 0 }";
const TWO_PLACES: &str = "variables = { a = 0, b = 0, c = 0 }\nstart = 'room'\n\
    [places.room.hotspots.out]\nrect = [0, 100, 100, 200]\nexit = 'hall'\n\
    [places.hall]\nvariables.own = 0\nhotspots.out = { rect = [0, 100, 100, 200], exit = 'room' }";

#[test]
fn a_cutscene_ends_whatever_is_cut_from_it() {
    let whole = "cutscene { a += 1; wait 100; say \"One.\"; b += 1; say \"Two.\"; c += 1 }";
    let game = |body: &str| tiny(COUNTERS, &format!("on enter {{ {body} }}"));
    let save = save_after(&game(whole), "wait 0.5");
    for body in [
        "cutscene { say \"One.\"; b += 1; c += 1 }",
        "cutscene { a += 1; a += 1; say \"One.\"; b += 1; c += 1 }",
        "a += 1; wait 100; say \"One.\"; b += 1; say \"Two.\"; c += 1",
        "cutscene { a += 1; wait 100; say \"First.\"; b += 1; c += 1 }",
    ] {
        for save in [save.clone(), without_outline(&save)] {
            go_on(
                &game(body),
                &save,
                "wait 9\nsettle\nexpectvar a 1\nexpectvar b 1\nexpectvar c 1",
            );
        }
    }
    for body in ["", "cutscene { a += 1 }"] {
        for save in [save.clone(), without_outline(&save)] {
            go_on(&game(body), &save, "settle\nexpectvar a 1");
        }
    }
}

#[test]
fn statements_that_change_sides_of_the_save_run_once_through_two_updates() {
    let game = |body: &str| tiny(COUNTERS, &format!("on enter {{ cutscene {{ {body} }} }}"));
    let save = save_after(&game("a += 1; say \"Wait.\"; b += 1"), "frames 5");
    let second = build(&game("b += 1; say \"Wait.\"; a += 1"));
    let save = resume(&second, &save).game().snapshot();
    let expected = "settle\nexpectvar a 1\nexpectvar b 1";
    resume(&second, &save).run(expected).unwrap();
    go_on(&game("b += 1; say \"Wait.\"; c += 1; a += 1"), &save, expected);
}

#[test]
fn a_block_is_known_among_others_of_its_heading() {
    let old = "on enter once=true { a += 100 }";
    let save = save_after(&tiny(TWO_PLACES, old), "settle\ngo out");
    for new in [
        "on enter once=true { b += 1 }\non enter once=true { a += 100 }",
        "on enter once=true { b += 1 }\non enter once=true { say \"Rich!\"; a += 50 }",
        "on enter once=true { b += 1 }\non enter id=gift once=true { a += 50 }",
        "on enter once=true { b += 1 }",
    ] {
        go_on(&tiny(TWO_PLACES, new), &save, "go out\nwait 1\nexpectvar a 100\nexpectvar b 1");
    }
}

#[test]
fn a_place_may_be_moved_removed_or_made_the_start() {
    let old = tiny(TWO_PLACES, "on enter once=true { a += 1 }")
        .with("places/hall.script", "on enter once=true { b += 1; own = 7 }");
    let (in_hall, back) =
        (save_after(&old, "settle\ngo out"), save_after(&old, "settle\ngo out\ngo out"));
    let round = "go out\ngo out\ngo out\nexpectvar a 1\nexpectvar b 1\nexpectvar own 7";
    let moved = edited(&old, "game.toml", "[places.hall]", "[places.hall]\nlevel = 'indoors'");
    go_on(&moved, &back, round);
    go_on(&moved, &without_outline(&back), round);
    go_on(&moved, &in_hall, &format!("go out\n{round}"));
    go_on(&edited(&old, "game.toml", "start = 'room'", "start = 'hall'"), &back, round);
    let removed = tiny(COUNTERS, "on enter once=true { a += 1 }");
    for save in [without_outline(&in_hall), without_outline(&back), in_hall, back] {
        go_on(&removed, &save, "settle\nexpect '45 00' location\nexpectvar a 1\nexpectvar b 1");
    }
}

#[test]
fn a_save_without_an_outline_loads_whole_into_the_same_game() {
    let game = build(&fixture());
    let mut session = start(&game);
    session.run("newGame").unwrap();
    for _ in 0..40 {
        session.run("frames 13").unwrap();
        let snapshot = session.game().snapshot();
        assert_eq!(resume(&game, &without_outline(&snapshot)).game().snapshot(), snapshot);
    }
}

#[test]
fn the_new_game_is_won_after_an_update_in_the_middle_of_a_talk() {
    let old = new_game();
    let save = save_after(&old, "settle\ntalk gardener\nchoose shed");
    let first = "[[topics]]\nask = 'Nice day?'\nonce = true\nlines = ['gardener: No.']\n[[topics]]";
    let new = edited(&old, "places/garden/dialogs/gardener.toml", "[[topics]]", first);
    let new = edited(&new, "places/garden/dialogs/gardener.toml", "What is in", "What's inside");
    let new = edited(&new, "places/garden.toml", "[20, 355], [620, 355]", "[20, 345], [620, 350]");
    let new = edited(&new, "places/garden.toml", "Flowerpot", "Flower\\npot");
    let mut session = resume(&build(&new), &save);
    let offered = session.run("choices").unwrap();
    assert!(offered.contains("Nice day?") && !offered.contains("shed"), "{offered}");
    let steps =
        "choose Goodbye\nlook 'Flower pot'\nuse pot\nuse key on door\nexpectvar shed_open 1";
    session.run(steps).unwrap();
    assert_eq!(session.game().faults(), []);
}

#[test]
fn a_closed_zone_stays_closed_on_a_new_floor() {
    let game = |right: i32| {
        let manifest = format!(
            "[places.room]\nfloor.outline = [[20, 355], [{right}, 355], [{right}, 250], [20, 250]]\n\
             zones.gap = [[200, 365], [300, 365], [300, 240], [200, 240]]\n\
             markers = {{ here = [100, 300], there = [400, 300] }}\n\
             hotspots.far = {{ rect = [400, 0, 500, 100], walk = 'there' }}"
        );
        tiny(
            &format!("{COUNTERS}\nstart = 'room.here'\n{manifest}"),
            "on enter once=true { close gap }\non use far { a += 1 }",
        )
    };
    let save = save_after(&game(600), "settle");
    let pointed = "things.sign = { text = 'Sign', base = [450, 320] }\nhotspots.far";
    let new = edited(&game(560), "game.toml", "hotspots.far", pointed);
    go_on(&new, &save, "use far\nexpectvar a 0");
    let open = edited(&game(600), "places/room.script", "close gap", "");
    go_on(&new, &save_after(&open, "settle"), "use far\nexpectvar a 1");
}

#[test]
fn the_player_stops_where_the_save_was_made_and_a_new_actor_stands_on_its_spot() {
    let old = new_game();
    let save = save_after(&old, "settle\nclick 500 380\nframes 20");
    let stood = resume(&build(&old), &save).run("position").unwrap();
    let new = edited(&old, "game.toml", "[items.key]", "[characters.cat]\n[items.key]");
    let new = edited(
        &new,
        "places/garden.toml",
        "[things.bush]",
        "[actors.cat]\nat = 'by_pot'\n[things.bush]",
    );
    let seen = "on tick { if near(cat, by_pot, 5) { shed_open = true } }\non talk";
    let mut session = resume(&build(&edited(&new, "places/garden.script", "on talk", seen)), &save);
    assert_eq!(session.run("wait 1\nexpectvar shed_open 1\nposition").unwrap(), stood);
}

#[test]
fn a_damaged_outline_is_refused_or_played_but_never_panics() {
    let save = save_after(&tiny(TWO_PLACES, "on enter { cutscene { say \"Hm.\" } }"), "frames 3");
    let session = start(&build(&tiny(TWO_PLACES, "on enter { say \"Ha.\" }")));
    for at in (without_outline(&save).len()..save.len()).step_by(3) {
        let (mut game, mut save) = (session.game().fork(), save.clone());
        save[at] ^= 1 << (at % 7);
        let before = game.hash();
        match game.restore(VERSION, &save) {
            Ok(()) => (0..3).for_each(|_| game.tick()),
            Err(_) => assert_eq!(game.hash(), before),
        }
    }
}
