//! How much game time scripts take. The expected figures follow from the rules in `clock.rs`.

use super::{notes, posing_as, session};

/// A case that notes the ticks that this many passes through a body take.
fn timed(passes: u16, body: &str) -> String {
    format!(
        "(procedure (timed)
           (pause 9) (GameIsRestarting 0) (Wait 0)
           (= a (GetTime))
           (while (le? (++ i) {passes}) {body})
           (note (sub (GetTime) a)))"
    )
}

#[test]
fn every_kind_of_loop_has_a_pace() {
    let loops = [
        (10, "(Wait 5)", 50),
        (10, "(Wait 0)", 0),
        (10, "(GameIsRestarting 0)", 20),
        (10, "(GameIsRestarting 0) (Wait 5)", 50),
        (10, "(GameIsRestarting 0) (GetEvent 4 event) (GetEvent 4 event)", 20),
        (10, "(GetEvent 4 event)", 8),
        (10, "(Animate 0 1)", 18),
        (10, "(Animate 0)", 12),
        (1000, "(GetTime)", 5),
        // Six instructions a pass.
        (7000, "", 5),
    ];
    for (passes, body, ticks) in loops {
        let source = timed(passes, body) + "(case loop (timed))";
        assert_eq!(notes(&mut session(&source)), [ticks], "{body}");
    }
}

#[test]
fn a_speed_test_gets_a_good_score() {
    let counting = |script: u16, object: &str| {
        format!(
            "(script {script} (instance {object} Obj ()
               (method (doit)
                 (= a (add (GetTime) 60))
                 (while (lt? (GetTime) a) (++ i) (GameIsRestarting 0))
                 i)))
             (case test (pause 9) (note ((ScriptID {script} 0) doit:)))"
        )
    };
    assert_eq!(notes(&mut session(&counting(99, "other"))), [31]);
    assert_eq!(notes(&mut session(&counting(99, "speedTest"))), [241]);
    assert_eq!(notes(&mut posing_as("pq2", "en", &counting(99, "other"))), [241]);
    assert_eq!(notes(&mut posing_as("kq6", "en", &counting(99, "other"))), [481]);
    assert_eq!(notes(&mut posing_as("lsl3", "en", &counting(290, "other"))), [41]);
}

#[test]
fn some_rooms_have_longer_cycles() {
    let source = timed(10, "(GameIsRestarting 0)") + "(case slow (= (at library 11) 27) (timed))";
    assert_eq!(notes(&mut posing_as("iceman", "en", &source)), [40]);
}

#[test]
fn a_second_of_the_hosts_is_sixty_ticks() {
    let mut session = session("(case clock (while 1 (= a (GetTime)) (= b (GetTime 1)) (Wait 1)))");
    // 12:00:33 is 12 << 12 | 33, as a signed word.
    session.run("frames 1000\nexpectvar global502 1980\nexpectvar global503 -16351").unwrap();
}
