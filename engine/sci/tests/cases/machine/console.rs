//! The debug commands, on a game with two rooms.

use super::session;
use wayfarer_core::steps::Session;

const ROOMS: &str = "
    (script 1 (instance hall Rm (number 1)))
    (script 2 (variable seen 4) (instance cellar Rm (number 2)))
    (instance hero Actor (x 10)
      (method (doit) (++ x))
      (method (sum one two) (add one two))
      (method (linger) (pause 30) (= y 9)))
    (case rooms
      (= (at library 0) hero)
      (= (at library 13) 1)
      (while 1
        (= (at library 2) (ScriptID (at library 13) 0))
        (hero doit:)
        (Wait 6)))";

fn started() -> Session {
    let mut session = session(ROOMS);
    session.run("frames 1").unwrap();
    session
}

#[test]
fn rooms_objects_and_code_can_be_looked_at() {
    let mut session = started();
    let mut run = |steps| session.run(steps).unwrap();
    assert_eq!(run("listLocations"), "1 hall\n2 cellar\n");
    assert_eq!(run("location\nchangeLocation 2\nlocation"), "location: 1\nlocation: 2\n");
    run("expectvar room 2\nexpectvar ego.view 1\nexpectvar hero.view 1\nexpectvar global0 pointer");
    run("expect 'cellar of Rm of Obj\\n(?s:.*)local0 = 4' dumpLocation");
    run("expect 'global0 = .*\\(hero\\)' dumpGlobal\nexpect '(?m)^2: cellar$' listScripts");
    run("expect '  view = 1\\n(?s:.*)method sum' vo ego");
    run("expect '^kernel Wait\\n(?s:.*)Cases::play' bt\nexpect 'in Wait' waiting");
    run(
        "expect 'hero::sum:\\n.* lap 1\\n.* push\\n.* lap 2\\n.* add\\n.* ret' decompileScript 0 ::sum",
    );
}

#[test]
fn messages_can_be_sent_between_ticks() {
    let mut session = started();
    assert_eq!(
        session.run("send ego sum 3 -5\nsend hero y 8\nvar ego.y").unwrap().lines().next(),
        Some("-2")
    );
    assert!(session.run("send ego linger").unwrap().starts_with("no answer yet"));
    session.run("expectvar ego.y 8\nuntilvar ego.y 9\nuntilvar ego.x 20").unwrap();
}

#[test]
fn mistakes_are_explained() {
    let mut session = started();
    let mistakes = [
        ("vo heor", "hero"),
        ("send ego", "usage: send OBJECT SELECTOR"),
        ("send ego claimed", "ego has no `claimed`"),
        ("changeLocation 9", "no room 9"),
        ("trace on Wiat", "Wait"),
        ("var score", "is no variable"),
        ("break hero::play", "method `play` of its own"),
        ("continue", "has not stopped"),
    ];
    for (command, wanted) in mistakes {
        let error = session.run(command).unwrap_err().to_string();
        assert!(error.contains(wanted), "{command}: {error}");
    }
}

#[test]
fn stopping_and_watching_leave_the_games_course_alone() {
    let mut session = started();
    let text = session
        .run("trace on Wait\nbreak hero::doit\nwatch ego.x\nframes 9\nstep\nunbreak\ncontinue");
    let text = text.unwrap();
    let wanted = [
        "Breakpoint 1",
        "kWait: 6 = 6",
        ": ipToa",
        "ego.x: 11 -> 12 by script 0, hero::doit",
        ": ret",
    ];
    assert_eq!(text.lines().count(), wanted.len(), "{text}");
    assert!(text.lines().zip(wanted).all(|(line, part)| line.contains(part)), "{text}");

    let hashes = [session, started()].map(|mut session| {
        session.run("untilvar ego.x 20").unwrap();
        session.game().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
