//! Each kind of exception, in a script that has the names of the game that needs it.

use super::{notes, posing_as};

/// A script with one object that has one method.
fn method(script: u16, object: &str, method: &str, body: &str) -> String {
    format!("(script {script} (instance {object} Actor () (method ({method} &tmp t u) {body})))")
}

/// What a case notes in another game, and in the one named.
#[track_caller]
fn outcomes(gameid: &str, language: &str, script: &str, case: &str) -> [Vec<i16>; 2] {
    let source = format!("{script} (case only {case})");
    ["pepper", gameid].map(|gameid| notes(&mut posing_as(gameid, language, &source)))
}

#[test]
fn temporaries_start_with_other_values_or_survive() {
    let script = method(21, "dropCluesCode", "doit", "(note t u)");
    let case = "((ScriptID 21 0) doit:)";
    assert_eq!(outcomes("laurabow2", "en", &script, case), [[0, 0], [0, 32767]]);

    let script = method(510, "awardPrize", "changeState", "(note (++ u))");
    let case = "((ScriptID 510 0) changeState: changeState:)";
    assert_eq!(outcomes("qfg3", "en", &script, case), [[1, 1], [1, 2]]);
}

#[test]
fn instructions_have_other_results() {
    let script = method(124, "snakeScript", "changeState", "(note (asm (lag 87)))");
    let case = "(= (at library 87) 3) ((ScriptID 124 0) changeState:) (note (asm (lag 87)))";
    assert_eq!(outcomes("kq5", "de", &script, case), [[3, 3], [0, 3]]);
    assert_eq!(outcomes("kq5", "en", &script, case), [[3, 3], [3, 3]]);

    let script = method(298, "nest", "doit", "(note (asm (pToa 400)) view)");
    assert_eq!(outcomes("sq4", "en", &script, "((ScriptID 298 0) doit:)"), [[0, 1], [3, 1]]);

    let script = method(58, "egoShowsCard", "changeState", "(note (lt? self 3) (ge? 3 self))");
    let case = "((ScriptID 58 0) changeState:)";
    assert_eq!(outcomes("sq1sci", "en", &script, case), [[0, 0], [1, 1]]);

    let script = method(700, "anything", "doit", "(note (add self self))");
    assert_eq!(outcomes("hoyle4", "en", &script, "((ScriptID 700 0) doit:)"), [[0], [1]]);
}

#[test]
fn no_narrator_waits_for_ever() {
    let script = method(928, "narrator", "say", "(= x (add -3 2)) (note x (add -3 2))");
    assert_eq!(outcomes("sq5", "en", &script, "((ScriptID 928 0) say:)"), [[0, -1], [0, -1]]);
}

#[test]
fn a_state_is_skipped_only_where_it_has_no_case() {
    let script = |state: u16| {
        let body = format!("(asm (lsp 1) (dup) (ldi {state}) (eq?) (toss)) (note (asm (lap 1)))");
        method(117, "endScript", "changeState", &body)
    };
    let case = "((ScriptID 117 0) changeState: 16)";
    assert_eq!(outcomes("sq3", "en", &script(15), case), [[16], [17]]);
    assert_eq!(outcomes("sq3", "en", &script(16), case), [[16], [16]]);
}

#[test]
fn test_code_is_dropped() {
    let script = "(procedure (setFlag flag) (note flag))
        (script 226
          (instance rm226 Obj ()
            (method (init) (setFlag 52) (setFlag 53) (self setScript: usePump) (self setScript: 0))
            (method (setScript) (note 1)))
          (instance usePump Obj ()))";
    let found = outcomes("ecoquest", "es", script, "((ScriptID 226 0) init:)");
    assert_eq!(found, [vec![52, 53, 1, 1], vec![52, 1]]);
}

#[test]
fn objects_and_files_are_supplied() {
    let script = "(script 200 (class Cage Obj (top 0 left 0 bottom 0 right 0)) (instance witchCage Cage ()))";
    let case = "(note ((ScriptID 200 0) left:) ((ScriptID 200 0) bottom:))";
    assert_eq!(outcomes("kq5", "en", script, case), [[0, 0], [122, 200]]);

    let case = r#"(note (FileIO 2 (FileIO 0 "MEMORY.DRV" 1) @buffer 99))"#;
    assert_eq!(outcomes("lsl5", "de", "", case), [[0], [10]]);
}

#[test]
fn a_method_that_polls_in_every_cycle_leaves_the_input() {
    let script = "(procedure (poll) (GetEvent 4 event))".to_owned()
        + &method(320, "lowerLadder", "doit", "(poll)");
    let case = "(case only (while (not ((ScriptID 320 0) doit:))) (note (poll)))";
    for (gameid, left) in [("pepper", 0), ("freddypharkas", 1)] {
        let mut session = posing_as(gameid, "en", &format!("{script} {case}"));
        session.run("key a").unwrap();
        assert_eq!(notes(&mut session), [left]);
    }
}
