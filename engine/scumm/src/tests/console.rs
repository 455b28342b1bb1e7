//! The console's commands, on a game that counts.

use super::code::{self, END, YIELD};
use super::{cases::CaseGame, session, start};
use crate::resource::Version;
use wayfarer_core::steps::{Session, completions};

/// In each frame script 1 counts in variable 100 and starts script 2, which counts in 101.
fn counting() -> Session {
    let first = code::repeated(&[&code::increment(100), &code::start(2), YIELD]);
    let first = [&code::set(19, 6), &[0x72, 1][..], &first].concat();
    session(Version::V5, &[&first, &[&code::increment(101), END].concat()])
}

#[test]
fn scripts_are_listed_and_searched() {
    let mut session = counting();
    let printed = session.run("frames 1\nlocation\nlistScripts global\ndecompileScript 1").unwrap();
    assert_eq!(
        printed,
        "location: 1\n1 (running)\n2\n0000  move var19, 6  // NEXT_FRAME_LENGTH\n0005  changeRoom 1\n\
         0007  increment var100\n000a  startScript 2, []\n000d  yield\n000e  jump @0007\n"
    );
    assert_eq!(session.run("waiting").unwrap(), "1: 1 awake; 000e  jump @0007\n");
    assert_eq!(session.run("find VAR101").unwrap(), "2 0000  increment var101\n");
    assert!(session.run("opcodes").unwrap().contains("\n0A startScript [Fixed(0), Byte, List]: "));
}

#[test]
fn variables_are_read_in_16_bits_and_can_be_set() {
    let mut session = counting();
    session.run("setVar var120 40000\nsetVar bit9 5\nsetVar object20.state 3").unwrap();
    session.run("expectvar var120 -25536\nexpectvar bit9 1\nexpectvar object20.state 3").unwrap();
    assert_eq!(session.run("bits\nglobals 1").unwrap(), "bit9 = 1\nvar0 = 0\n");
    for (step, cause) in [
        ("var var9999", "this game has no `var9999`"),
        ("var ego.height", "there is no variable `ego.height`"),
        ("setVar room 2", "can only be read"),
        ("changeLocation 77", "there is no room `77`"),
        ("decompileScript 9", "there is no script `9`"),
        ("break 2 1", "no instruction starts at 0001"),
        ("bt", "is not stopped"),
        ("forceScript 9", "there is no script 9"),
        ("enableInventoryItem 199", "has no object 199"),
        ("location 1", "usage: location"),
    ] {
        let error = session.run(step).unwrap_err().to_string();
        assert!(error.contains(cause), "{step}: {error}");
    }
}

#[test]
fn a_breakpoint_shows_the_middle_of_a_frame_and_changes_nothing() {
    let mut session = counting();
    session.run("frames 1\nbreak 2\nwait 5").unwrap();
    assert!(session.game().status().halted);
    assert_eq!(session.run("var var100\nvar var101").unwrap(), "2\n1\n");
    let calls = "2 0000 [46] increment var101\n1 000a [0A] startScript 2, []\n";
    assert_eq!(session.run("bt").unwrap(), calls);
    assert!(session.run("setVar var100 0").unwrap_err().to_string().contains("`continue` first"));
    assert!(session.run("step").unwrap().contains("Stopped before 2 0003 [A0] end"));
    assert_eq!(session.run("var var101").unwrap(), "2\n");
    assert!(session.run("step all").unwrap().contains("Stopped before 1 000d [80] yield"));
    session.run("unbreak\ncontinue\nframes 20").unwrap();

    let mut plain = counting();
    plain.run(&format!("frames {}", session.game().status().play_ticks)).unwrap();
    assert_eq!(session.game().hash(), plain.game().hash());
}

#[test]
fn a_script_that_a_command_starts_can_be_stopped_and_runs_once() {
    let mut session = counting();
    let printed = session.run("frames 1\nbreak 2\nforceScript 2\nstep").unwrap();
    assert_eq!(printed.matches("Stopped before 2 000").count(), 2, "{printed}");
    session.run("expectvar var101 2\nunbreak\ncontinue\nframes 20").unwrap();

    let mut plain = counting();
    plain.run("frames 1\nforceScript 2").unwrap();
    let behind = session.game().status().play_ticks - plain.game().status().play_ticks;
    plain.run(&format!("frames {behind}")).unwrap();
    assert_eq!(session.game().hash(), plain.game().hash());
}

#[test]
fn a_rewind_passes_breakpoints_that_were_set_later() {
    let mut session = counting();
    let earlier = session.run("wait 2\nhash").unwrap();
    assert!(session.run("wait 1\nbreak 2\nrewind 1\nhash").unwrap().ends_with(&earlier));
    assert!(session.run("wait 1").unwrap().starts_with("Stopped before 2 0000"));
}

#[test]
fn the_steps_of_every_engine_run_and_rooms_are_completed() {
    let game = CaseGame::new("monkey2", include_str!("../../../../tests/same-words/game.scu"));
    let mut session = Session::new(start(&game.source, game.title));
    session.run(include_str!("../../../../tests/same-words/play.steps")).unwrap();
    assert_eq!(completions(session.game(), "changeLocation c").1, ["cellar"]);
}

#[test]
fn traces_and_watches_say_what_ran() {
    let printed = counting().run("trace 2\nwatch var101\nframes 1").unwrap();
    assert_eq!(
        printed,
        "2 is started by 1\n2 0000 [46] increment var101\nvar101: 0 -> 1 after 2 0000\n\
         2 0003 [A0] end\n"
    );
}

#[test]
fn the_manual_lists_every_command() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scumm.md");
    let manual = std::fs::read_to_string(manual).unwrap().replace("\\|", "|");
    for command in crate::console::help() {
        let usage = format!("{} {}", command.name, command.arguments);
        let row = format!("| `{}` | {} |", usage.trim_end(), command.summary);
        assert!(manual.contains(&row), "{row}");
    }
}
