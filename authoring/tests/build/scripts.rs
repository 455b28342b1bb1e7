//! Scripts and dialogs do what they say.

use super::*;
use proptest::prelude::*;

const NAMES: [&str; 3] = ["a", "b", "c"];

/// Terms, each a sign and either one of the variables or a number.
fn sum() -> impl Strategy<Value = Vec<(bool, usize)>> {
    prop::collection::vec((any::<bool>(), 0..5_usize), 1..5)
}

fn written(terms: &[(bool, usize)]) -> String {
    let term = |&(minus, at): &(bool, usize)| {
        format!(
            "{} {} ",
            if minus { '-' } else { '+' },
            NAMES.get(at).map_or(at.to_string(), |it| it.to_string())
        )
    };
    terms.iter().map(term).collect::<String>().trim_start_matches('+').into()
}

fn value(terms: &[(bool, usize)], variables: [i32; 3]) -> i32 {
    let term = |&(minus, at): &(bool, usize)| {
        variables.get(at).copied().unwrap_or(at as i32) * if minus { -1 } else { 1 }
    };
    terms.iter().map(term).sum()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sums_and_comparisons_agree_with_rust(rounds in prop::collection::vec((0..3_usize, sum(), sum(), 0..6_usize), 40)) {
        let (mut manifest, mut script, mut steps) = (String::new(), String::new(), String::new());
        for (round, (target, left, right, comparison)) in rounds.iter().enumerate() {
            let (name, mark) = (NAMES[*target], ["<", "<=", "==", "!=", ">=", ">"][*comparison]);
            let (one, other) = (value(left, [2, -3, 1]), value(right, [2, -3, 1]));
            let holds = [one < other, one <= other, one == other, one != other, one >= other, one > other][*comparison];
            let (left, right) = (written(left), written(right));
            manifest += &format!("variables.sum{round} = 0\nvariables.holds{round} = {}\n", !holds);
            script += &format!("a = 2; b = -3; c = 1\nholds{round} = {left} {mark} {right}\n{name} = {left}\nsum{round} = {name}\n");
            steps += &format!("expectvar sum{round} {one}\nexpectvar holds{round} {}\n", i32::from(holds));
        }
        manifest += "variables.a = 0\nvariables.b = 0\nvariables.c = 0";
        play(&build(&tiny(&manifest, &format!("on enter {{ {script} }}"))), &format!("frames 60\n{steps}"));
    }
}

#[test]
fn loops_branches_and_calls() {
    let script = "
        on enter {
            while n < 10 {
                n += 1
                if n == 3 { continue } else if n > 5 and not stop or false { break }
                else { call add }
            }
            loop { }
        }
        script add { if n == 2 { return }; total += n }";
    let game = build(&tiny("variables = { n = 0, total = 0, stop = false }", script));
    play(&game, "frames 30\nexpectvar n 6\nexpectvar total 10");
}

#[test]
fn a_cutscene_gives_control_back_however_it_is_left() {
    let hall = "[places.hall.hotspots.bell]\nrect = [0, 0, 99, 99]\n[places.room.hotspots.bell]\nrect = [0, 0, 99, 99]";
    for way in ["wait 50", "return", "loop { cutscene { break } }", "go hall", "call leave"] {
        let script = format!(
            "on enter {{ cutscene {{ {way} }} }}\nscript leave {{ go hall }}\non use bell {{ rung = 1 }}"
        );
        let sources = tiny(&format!("start = 'room'\nvariables.rung = 0\n{hall}"), &script)
            .with("places/hall.script", "on use bell { rung = 2 }");
        let rung = if way.contains("hall") || way.contains("leave") { 2 } else { 1 };
        play(&build(&sources), &format!("frames 10\nclick 50 80\nexpectvar rung {rung}"));
    }
}

#[test]
fn a_floor_trigger_fires_once_for_each_entry() {
    let room = "variables.count = 0\n[places.room]\nmarkers = { dry = [100, 300], wet = [500, 300] }\n\
                zones.puddle = [[400, 200], [640, 200], [640, 365], [400, 365]]";
    let game = build(&tiny(room, "on step puddle { count += 1; return }"));
    play(
        &game,
        "walk wet\nwait 2\nexpectvar count 1\nwalk dry\nwalk wet\nwait 1\nexpectvar count 2",
    );
}

#[test]
fn two_items_combine_either_way_and_any_is_the_last_resort() {
    let items =
        "variables.result = 0\nitems = { oil.owned = true, lamp.owned = true, fish.owned = true }";
    let game = build(&tiny(items, "").with(
        "game.script",
        "on use any with lamp { result += 100 }\non use oil with lamp { result += 1 }",
    ));
    play(
        &game,
        "use oil on lamp\nuse lamp on oil\nexpectvar result 2\nuse fish on lamp\nexpectvar result 102",
    );
}

#[test]
fn a_catch_all_answers_whatever_has_no_answer_of_its_own() {
    let room = "variables.result = 0
        items = { oil.owned = true, lamp.owned = true, fish.owned = true }
        characters.cat = {}
        [places.room]
        markers.mat = [400, 300]
        actors.cat = { at = 'mat' }
        hotspots.well = { rect = [0, 0, 60, 60], look = 'Deep.' }
        hotspots.tree = { rect = [100, 0, 160, 60], look = 'Tall.' }";
    let everywhere = "on use any with any { result += 1 }
        on use fish with any { result += 10 }
        on use fish with cat { result += 100 }";
    let game =
        tiny(room, "on use any with tree { result += 1000 }").with("game.script", everywhere);
    play(
        &build(&game),
        "use oil on well\nuse oil on lamp\nuse lamp on cat\nexpectvar result 3
         use fish on well\nexpectvar result 13
         use fish on cat\nexpectvar result 113
         use fish on tree\nexpectvar result 1113",
    );
}

#[test]
fn the_figure_passes_behind_a_thing_exactly_at_its_base() {
    let room = "[places.room]\nmarkers = { behind = [320, 297], before = [320, 303] }\n\
                things.wall = { picture = { size = [200, 200], colour = '#00ff00' }, at = [220, 100], base = [250, 300] }";
    let game = build(&tiny(room, ""));
    let wall_is_seen = |marker: &str| {
        let mut session = start(&game);
        session.run(&format!("newGame\nwalk {marker}\nwait 1")).unwrap();
        session.pixels().as_chunks::<4>().0[(36 + 225) * 640 + 320] == [0, 255, 0, 255]
    };
    assert_eq!((wall_is_seen("behind"), wall_is_seen("before")), (true, false));
}

#[test]
fn topics_come_and_go() {
    let mut session = start(&build(&fixture()));
    let mut choices = |steps: &str| {
        session.run(steps).unwrap();
        let listed = session.run("choices").unwrap();
        let topics = ["Who are you?", "Who, again?", "The key.", "Coins.", "Later.", "Goodbye."];
        topics.into_iter().filter(|it| listed.contains(it)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        choices("newGame\nuntilvar done 1\ntalk bob"),
        "Who are you? The key. Coins. Goodbye."
    );
    assert_eq!(choices("choose 1"), "Who, again? The key. Coins. Goodbye.");
    assert_eq!(choices("choose 1\nexpectvar a 115"), "The key. Coins. Goodbye.");
    let changes = "changeChapter 10\nchangeKnowledge 'Coins in the purse' i 0\nchoose 1";
    assert_eq!(choices(changes), "The key. Later. Goodbye.");
}

#[test]
fn a_cutscene_begun_on_the_way_out_does_not_keep_control() {
    let places = "start = 'room.here'\n[places.hall]\n[places.room]\n\
        markers = { here = [300, 300], there = { at = [360, 300], facing = 'away' } }\n\
        hotspots.door = { rect = [500, 20, 600, 120], walk = 'there', exit = 'hall' }\n\
        hotspots.clock = { rect = [20, 30, 120, 100] }";
    let game = build(&tiny(places, "on look clock { cutscene { wait 9000 } }"));
    // The click comes at each tick of the walk, the turn and the change of place.
    for ticks in 1..60 {
        let click = "pointer 70 90\npress left\nrelease left\nframes 1";
        play(&game, &format!("settle\ncommand go door\nframes {ticks}\n{click}\nsettle"));
    }
}

#[test]
fn the_console_takes_ids_and_names_with_line_breaks() {
    let manifest = "variables.did = { value = 0, name = 'Done' }\n\
        items.key = { name = \"Brass\\nkey\", owned = true }\n\
        places.room.things.pot = { text = 'Pot', name = \"Flower\\npot\" }\n\
        places.room.hotspots.door = { name = 'Way out', rect = [300, 0, 400, 99], look = 'Shut.' }";
    let game = build(&tiny(manifest, "on use key with pot { did += 1 }"));
    let steps =
        "look door\nuse key on pot\nuse 'Brass key' on 'Flower pot'\nexpectvar did 2\nhotspots";
    assert!(play(&game, steps).contains("Flower pot: use Brass key on"));
}
