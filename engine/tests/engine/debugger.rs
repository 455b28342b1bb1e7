//! Wayfarer's own console commands, on the probe. Its script `Intro` is in ScummVM's
//! `dumpLocation-45-00.txt`: it adds 7 to `Total` five times, takes 5 off, and calls `Add bonus`.

use wayfarer_core::steps::Session;
use wayfarer_engine::factory::{self, Hints};

const INTRO: &str = "newGame\nuntilvar 'Intro done' 1";

fn probe() -> Session {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game");
    Session::new(
        factory::create(folder.as_ref(), &Hints::default(), 1, Default::default()).unwrap(),
    )
}

fn lines(session: &mut Session, steps: &str) -> Vec<String> {
    session.run(steps).unwrap().lines().map(String::from).collect()
}

#[test]
fn a_breakpoint_stops_before_its_command_and_a_step_runs_one() {
    let mut session = probe();
    let printed = lines(&mut session, "break Intro 5\nnewGame\nvar Counter\nvar Total");
    let place = "Courtyard/Intro #5: knowledgeAddInteger(KnowledgeTotal, 7)";
    assert_eq!(
        printed,
        ["Breakpoint 1: Courtyard/Intro #5", &format!("Stopped before {place}"), "1", "0"]
    );
    let printed = lines(&mut session, "step\nvar Total");
    assert!(printed[0].starts_with("Stopped before Courtyard/Intro #3:"), "{printed:?}");
    assert_eq!(printed[1], "7");
    assert_eq!(lines(&mut session, "continue\nvar Counter")[1], "2");
    session.run("unbreak\ncontinue\nuntilvar 'Intro done' 1\nexpectvar Total 130").unwrap();
}

#[test]
fn what_is_changed_at_a_breakpoint_counts() {
    let mut session = probe();
    session.run("break Intro 6\nnewGame\nchangeKnowledge Total i 1\nunbreak\ncontinue").unwrap();
    session.run("untilvar 'Intro done' 1\nexpectvar Copy -4\nexpectvar Total -1").unwrap();
}

#[test]
fn a_watch_names_each_command_that_changes_a_variable() {
    let printed = lines(&mut probe(), &format!("watch Total\n{INTRO}"));
    let changes = printed.iter().map(|line| line.split_once("Total: ").unwrap().1);
    let values: Vec<_> = changes.map(|change| change.split(' ').nth(2).unwrap()).collect();
    assert_eq!(values, ["7", "14", "21", "28", "35", "30", "130"]);
    assert!(printed[6].contains(" by Courtyard/Add bonus #1: "), "{printed:?}");
}

#[test]
fn debugging_leaves_the_course_of_the_game_alone() {
    let ending = |steps: &str| {
        let mut session = probe();
        session.run(&format!("{steps}\nuntilvar 'Intro done' 1")).unwrap();
        session.run("hash\npixels").unwrap()
    };
    let stepped = format!("break Intro\nnewGame\n{}unbreak\ncontinue", "step\n".repeat(27));
    assert_eq!(ending(&format!("trace on\nwatch Total\n{stepped}")), ending("newGame"));
}

#[test]
fn a_breakpoint_outlasts_a_rewind_and_does_not_bend_the_past() {
    let mut session = probe();
    session.run(&format!("frames 30\n{INTRO}\nbreak Intro 20\nrewind 2")).unwrap();
    assert!(session.run("wait 2").unwrap().starts_with("Stopped before Courtyard/Intro #20"));

    let mut session = probe();
    session.run("break Intro 14\nframes 1810\nnewGame\nwait 2\ncontinue\nframes 20").unwrap();
    let then = session.run("hash").unwrap();
    assert_eq!(session.run("frames 100\nrewind 3.3\nhash").unwrap(), then);
}

#[test]
fn a_trace_of_one_script_follows_its_calls() {
    let printed = lines(&mut probe(), &format!("trace Intro\n{INTRO}"));
    let count = |text| printed.iter().filter(|line| line.contains(text)).count();
    assert_eq!([count("Intro #3:"), count("Intro #5:"), count("Intro #11:")], [6, 5, 0]);
    assert_eq!(count("Add bonus #1:"), 1);
}

#[test]
fn waiting_says_what_holds_a_script_up() {
    let mut session = probe();
    session.run("newGame\nuntil 'Intro waits for the movement of .*Wren' waiting").unwrap();
    session.run("until 'Intro waits for the Speech' waiting").unwrap();
}

#[test]
fn a_search_gives_addresses_that_can_be_shown() {
    let mut session = probe();
    session.run(INTRO).unwrap();
    let found = lines(&mut session, "find dropped a key");
    let [line] = &found[..] else { panic!("{found:?}") };
    let shown = session.run(&format!("show {}", line.split(' ').next().unwrap())).unwrap();
    assert!(shown.contains("Somebody dropped a key."), "{shown}");

    let places = lines(&mut session, "find chart all");
    assert_eq!(places.iter().filter(|it| it.starts_with("Level:69/Location:2 ")).count(), 1);
    assert!(places.iter().any(|it| it.ends_with(": chart.xmg")), "{places:?}");
}

#[test]
fn a_typo_gets_the_nearest_name() {
    let error = probe().run(&format!("{INTRO}\nbreak Intr")).unwrap_err().to_string();
    assert!(error.contains("did you mean `Intro`?"), "{error}");
}

#[test]
fn the_probe_can_be_played_by_name() {
    let mut session = probe();
    session.run(INTRO).unwrap();
    session
        .run("use 'Brass key'\nexpectvar 'Key taken' 1\ntalk Keeper\nchoose 1\nchoose key")
        .unwrap();
    session.run("untilvar 'Talk finished' 1\ngo 'To the quay'\nuntilvar 'Quay shown' 1").unwrap();
    session.run("use 'Brass key' on Locker\nuntilvar 'Chart read' 1").unwrap();
    assert_eq!(lines(&mut session, "location"), ["location: 45 02"]);
}
