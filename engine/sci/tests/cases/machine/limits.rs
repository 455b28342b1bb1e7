//! No script and no damage hangs the host or panics it.

use super::{faults, files, game, in_memory, notes, open, session};
use crate::assembler::Dialect;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use wayfarer_core::steps::Event;

/// Uses most kinds of block and frame.
const BUSY: &str = r#"
    (script 5 (variable own 7) (instance far Actor () (method (doit) (++ own) (GetTime))))
    (case busy
      (= a (listOf (Clone Actor) (ScriptID 5 0)))
      (while 1
        (Format @buffer "%d %s" (++ i) "text")
        (= b (Clone Event))
        (GetEvent 4 b)
        (AddToEnd a (NewNode (Clone Actor) 3))
        (Animate a 1)
        (DeleteKey a 3)
        (Wait 1)))"#;

#[test]
fn ticks_go_on_in_an_endless_loop() {
    for body in ["(++ a)", "(Abs (++ a))", "(event x: (++ a))", "(GetTime) (++ a)"] {
        let mut session = session(&format!("(case spin (while 1 {body}))"));
        let counts = session.run("frames 3\nvar global502\nframes 1\nvar global502").unwrap();
        let counts: Vec<_> = counts.lines().collect();
        assert_ne!(counts[0], counts[1], "{body}");
    }
}

#[test]
fn a_full_stack_or_heap_stops_the_game_and_rewinding_revives_it() {
    let cases = [
        ("(procedure (deeper) (deeper))", "calls inside one another"),
        ("(procedure (deeper) (asm again: (push0) (jmp again)))", "values on the stack"),
        (
            "(procedure (deeper) (= a (NewList)) (while 1 (AddToEnd a (NewNode 1))))",
            "bytes that the scripts",
        ),
        (
            "(procedure (deeper) (while 1 (= a (NewNode a (Memory 1 60000)))))",
            "bytes that the scripts",
        ),
    ];
    for (source, cause) in cases {
        let mut session = session(&format!("{source} (case fill (pause 60) (deeper))"));
        (0..90).for_each(|_| session.tick());
        assert!(faults(&session).contains(cause), "{source}: {}", faults(&session));
        let is_told = |event: &Event| matches!(event, Event::Problem(text) if text.contains(cause));
        assert!(session.take_events().iter().any(is_told));
        session.run("expect ended waiting\nrewind 2.5\nexpect 'in Wait' waiting").unwrap();
    }
}

#[test]
fn each_mistake_is_one_fault_that_names_its_place() {
    let mut session = session(
        "(instance slip Obj () (method (doit) (div 1 0)))
         (case slips (while (lt? (++ i) 9) (slip doit:) (slip claimed:)) (note (ScriptID 77) i))",
    );
    assert_eq!(notes(&mut session), [0, 9]);
    let faults = faults(&session);
    let expected = ["script 0, slip::doit, before", "slip has no `claimed`", "ScriptID: "];
    assert_eq!(faults.lines().count(), expected.len(), "{faults}");
    assert!(faults.lines().zip(expected).all(|(line, part)| line.contains(part)), "{faults}");
}

#[test]
fn what_nothing_points_to_is_reclaimed_and_the_rest_is_kept() {
    let mut session = session(
        "(script 5 (variable own 7) (instance far Obj () (method (doit) (++ own))))
         (case churn
           (= a (listOf (Clone Event)))
           ((NodeValue (FirstNode a)) x: 41)
           (DisposeClone (NodeValue (FirstNode a)))
           (= b (ScriptID 5 0))
           (b doit:)
           (DisposeScript 5)
           (while (lt? (++ i) 30000) (Clone Actor) (NewNode 1) (NewList) (Memory 1 40))
           (note ((NodeValue (FirstNode a)) x:) (b doit:) ((ScriptID 5 0) doit:)))",
    );
    let before = session.game().snapshot().len();
    assert_eq!(notes(&mut session), [41, 9, 8]);
    assert!(session.game().snapshot().len() < before + 40_000);
}

#[test]
fn damaged_scripts_give_errors_or_faults() {
    let rng = &mut Rng::seed_from_u64(1);
    let mut faulty = 0;
    for dialect in [Dialect::Sci0, Dialect::Sci11] {
        let sound = files(BUSY, dialect);
        for _ in 0..60 {
            let mut files = sound.clone();
            let volume = files.get_mut("resource.000").unwrap();
            for _ in 0..volume.len() / 1000 {
                let at = rng.random_range(0..volume.len());
                volume[at] = rng.random();
            }
            let Ok(mut game) = open(in_memory(files)) else { continue };
            (0..4).for_each(|_| game.tick());
            faulty += usize::from(!game.faults().is_empty());
        }
    }
    assert!(faulty >= 10, "the damage reached only {faulty} running games");
}

#[test]
fn damaged_snapshots_are_refused_or_played() {
    let rng = &mut Rng::seed_from_u64(1);
    let mut game = game(BUSY, Dialect::Sci11);
    (0..5).for_each(|_| game.tick());
    let (sound, hash) = (game.snapshot(), game.hash());
    assert!(game.fork().restore(1, &[&sound[..], &[0]].concat()).is_err());
    let mut refused = 0;
    for _ in 0..300 {
        let mut bytes = sound.clone();
        // The machine comes first. Most of the rest is pixels, and most of either is zeros.
        let at = std::iter::repeat_with(|| rng.random_range(0..6000)).find(|&at| bytes[at] != 0);
        bytes[at.unwrap()] = rng.random_range(0..128) | bytes[at.unwrap()] & 128;
        let mut copy = game.fork();
        match copy.restore(1, &bytes) {
            Ok(()) => (0..2).for_each(|_| copy.tick()),
            Err(_) => {
                refused += 1;
                assert_eq!(copy.hash(), hash);
            }
        }
    }
    assert!((1..300).contains(&refused), "{refused}");
}
