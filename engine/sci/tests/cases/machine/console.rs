//! The debug commands, on a game with two rooms.

use super::session;
use crate::assembler::Dialect;
use std::collections::BTreeSet;
use wayfarer_core::game::Output;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::steps::{Session, completions};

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
fn the_steps_of_every_engine_run() {
    let mut session = session(include_str!("../../../../../tests/same-words/game.sc"));
    session.run(include_str!("../../../../../tests/same-words/play.steps")).unwrap();
}

#[test]
fn names_are_completed() {
    let session = started();
    for (line, wanted) in [
        ("changeLocation c", "cellar"),
        ("break hero::s", "hero::sum"),
        ("watch ego.vi", "ego.view"),
        ("send ego ling", "linger"),
    ] {
        assert_eq!(completions(session.game(), line).1, [wanted], "{line}");
    }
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
        ("changeLocation 999", "script 999 is no room"),
        ("changeLocation celar", "cellar"),
        ("break 999", "script 999 is no room"),
        ("var global65535", "there is no global 65535; this game has "),
        ("var global70000", "there is no global 70000"),
        ("watch global9000.x", "there is no global 9000"),
        ("setGlobal 9000 1", "there is no global 9000"),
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

#[test]
fn the_maps_can_be_written() {
    let mut game = super::game("(case drawn (room 1))", Dialect::Sci0);
    (0..9).for_each(|_| game.tick());
    let mut output = Output::default();
    game.command(&["maps".into(), "a".into()], &mut output).unwrap();
    // The picture's pillar has priority 12, and its puddle has colour 3 and control value 3.
    let (black, cyan, red) = ([0, 0, 0, 255], [0, 170, 170, 255], [255, 85, 85, 255]);
    let wanted = [
        ("a-visual.png", (255, 140), cyan),
        ("a-priority.png", (160, 110), red),
        ("a-control.png", (160, 110), black),
    ];
    assert_eq!(output.files.len(), wanted.len());
    for ((path, png), (name, (x, y), colour)) in output.files.iter().zip(wanted) {
        assert_eq!(path, &[name]);
        assert_eq!(Picture::from_png(png, Alpha::Straight).unwrap().pixel(x, y), colour, "{name}");
    }
}

#[test]
fn the_manual_lists_exactly_the_commands() {
    let manual = include_str!("../../../../../docs/sci.md");
    let rows = manual.lines().skip_while(|line| *line != "| Command | Does |").skip(2);
    let cells = rows.map_while(|row| row.split(" | ").next().filter(|_| row.starts_with('|')));
    let listed = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
    let listed: BTreeSet<_> = listed.map(|usage| usage.replace("\\|", "|")).collect();
    let commands = started().game().commands().into_iter();
    let usages = commands.map(|it| format!("{} {}", it.name, it.arguments).trim().to_owned());
    assert_eq!(listed, usages.collect());
}
