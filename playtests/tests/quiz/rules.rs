//! The rules, case by case, on Quiz Night's questions. OCT is worth 1,000 and its answer is 3.

use super::*;

#[test]
fn a_miss_costs_the_value_and_gives_the_others_a_fresh_countdown() {
    play(
        "newGame 3; changeQuestion OCT; untilvar phase open; wait 8; key q; key 4
        expectvar score1 -1000; untilvar phase open; key q; wait 9; expectvar phase open
        key b; key 4; expectvar phase answering; untilvar phase wrong; expectvar score2 -1000
        untilvar phase open; key p; key 3; expectvar score3 1000
        untilvar phase category; expectvar chooser 3",
    );
}

#[test]
fn silence_is_free_and_the_poorest_chooses_next() {
    play(
        "newGame 3; changeScore 2 -5; changeQuestion OCT; untilvar phase open; key 3
        untilvar phase reveal; expectvar score1 0; untilvar phase category; expectvar chooser 2
        wait 9.8; expectvar phase category; wait 0.4; expectvar phase picked",
    );
}

#[test]
fn an_early_buzz_hides_the_question_and_takes_a_typed_answer() {
    let mut session = play("newGame 2; changeQuestion PAN; untilvar phase reading; key q");
    assert!(!run(&mut session, "screen").contains("panda"));
    run(
        &mut session,
        "type salmon; key Return; expectvar score1 -1000; untilvar phase reading
        expect panda screen; key p; type bambu; key Return; expectvar score2 1000",
    );
}

#[test]
fn an_early_buzz_takes_the_listed_spellings_of_a_choice() {
    for (name, typed, score) in [("OCT", "3", 1000), ("OCT", "8", -1000), ("BUT", "feet", 3000)] {
        play(&format!(
            "newGame 1; changeQuestion {name}; untilvar phase reading; key b; type {typed}
            key Return; expectvar score1 {score}"
        ));
    }
}

#[test]
fn a_screw_makes_the_only_opponent_answer_and_can_backfire() {
    let start = "newGame 2; changeQuestion OCT; untilvar phase open; key q; key s
        expectvar player 2; expectvar screw1 0; key s; expectvar screw2 1";
    play(&format!("{start}; key 3; expectvar score1 -1000; expectvar score2 1000"));
    play(&format!(
        "{start}; key 1; expectvar score2 -1000; untilvar phase open
        key q; key 3; expectvar score1 1000"
    ));
}

#[test]
fn a_screw_with_no_target_in_six_seconds_turns_on_its_owner() {
    let start = "newGame 3; changeQuestion OCT; untilvar phase open; key b; key s; expectvar phase targeting";
    play(&format!("{start}; key p; expectvar player 3"));
    play(&format!("{start}; key 1; expectvar player 1"));
    play(&format!("{start}; wait 6; expectvar player 2; key 3; expectvar score2 1000"));
}

#[test]
fn the_leader_is_made_to_answer_once_in_round_two() {
    let start = "newGame 2; changeRound 2; changeQuestion OCT";
    play(&format!("{start}; changeScore 2 9999; untilvar phase reveal; expectvar score2 9999"));
    play(&format!("{start}; changeScore 2 10000; untilvar phase answering; key s; expectvar player 2
        key 3; expectvar score2 12000; changeQuestion OCT; untilvar phase reveal; expectvar score2 12000"));
}

#[test]
fn typing_has_its_own_responses_and_two_time_limits() {
    let start = "newGame; changeQuestion HEL; untilvar phase reading; key b";
    play(&format!(
        "{start}; type hydrogen; key Return; expect candles screen; expectvar score1 -2000"
    ));
    play(&format!("{start}; wait 9.5; expectvar phase typing; wait 0.6; expectvar score1 -2000"));
    play(&format!(
        "{start}; wait 9; key a; wait 9; key a; wait 9; key a; wait 2; expectvar phase typing
        wait 1; expectvar phase wrong"
    ));
}

#[test]
fn a_whatshisname_goes_on_with_its_clues_after_a_miss() {
    play(
        "newGame 2; changeQuestion NEW; until Mint screen; key q; type Darwin; key Return
        until apple screen; key p; type newton; key Return; expectvar score2 2000",
    );
}

#[test]
fn gibberish_money_falls_while_nobody_has_buzzed() {
    let mut session =
        play("newGame 2; changeQuestion GST; untilvar phase open; expectvar value 5000; wait 4.6");
    assert!(!run(&mut session, "screen").contains("song"));
    run(&mut session, "key q; wait 5; expectvar value 4250; type twinkle twinkle little; key Return
        expect close screen; expectvar score1 -4250; untilvar phase open; wait 1.6; expect song screen
        key p; type twinkel twinkel littel star; key Return; expectvar score2 4000");
}

#[test]
fn the_secret_response_is_fined_then_ignored_then_ends_the_show() {
    let phrase: String = b"P_MU*cY_".iter().map(|byte| char::from(byte - 10)).collect();
    let swear =
        format!("changeQuestion GST; untilvar phase open; key b; type {phrase}; key Return");
    for (before, fined) in [(19_000, -31_000), (20_000, 0)] {
        let mut outcomes = std::collections::BTreeSet::new();
        for seed in 0..24 {
            let mut session = Session::new(create(quiznight(), seed));
            run(&mut session, &format!("newGame; changeScore 1 {before}; {swear}"));
            let scores = run(&mut session, "scores");
            let score: i32 = scores.split_whitespace().last().unwrap().parse().unwrap();
            outcomes.insert((score, scores.contains("Player 1")));
        }
        let expected = [fined - 100_000, fined].map(|score| [(score, false), (score, true)]);
        assert_eq!(Vec::from_iter(outcomes), expected.concat());
    }
    let mut session = play(&format!(
        "newGame; {swear}; newGame; {swear}; expectvar score1 0; {swear}; expectvar phase gone"
    ));
    assert!(!session.has_ended());
    (0..400).for_each(|_| session.tick());
    assert!(session.has_ended());
}

#[test]
fn dis_or_dat_brings_skipped_items_back_and_charges_for_those_left() {
    let start = "newGame; changeQuestion DPA; untilvar phase sorting";
    // There is no "both" here. Then one skipped, five right, one wrong, and the last cannot be skipped.
    play(&format!(
        "{start}; key 3; expectvar item Farfalle; key 4; key 2; key 2; key 1; key 2; key 1; key 1
        expectvar item Farfalle; key 4; expectvar score1 0; key 1; expectvar score1 2500"
    ));
    play(&format!(
        "{start}; key 1; wait 29; expectvar phase sorting; wait 1; expectvar score1 -2500"
    ));
}

#[test]
fn an_unplayed_attack_shows_each_root_twice_and_its_match_every_time() {
    let mut session = play("newGame; changeQuestion JBA; untilvar phase attack");
    let pairs = [
        "Kangaroo / Joey",
        "Swan / Cygnet",
        "Goat / Kid",
        "Deer / Fawn",
        "Horse / Foal",
        "Goose / Gosling",
        "Hare / Leveret",
    ];
    run(&mut session, "timeout 25");
    for pair in pairs.iter().cycle().take(14) {
        run(&mut session, &format!("untilvar pair '{pair}'"));
    }
    run(&mut session, "untilvar phase category");
}

#[test]
fn gamepads_sign_in_and_only_the_one_who_buzzed_answers() {
    play("pad down; pad a; pad down; pad down; pad right; pad a; pad a 1; expectvar name1 BA; pad a
        changeQuestion OCT; untilvar phase open; pad rightshoulder 1; pad a 0; expectvar phase answering
        pad down 1; expectvar player 1; pad x 0; expectvar score1 1000; expectvar score2 -1000");
}

#[test]
fn the_mouse_plays_and_a_pause_stops_the_clock() {
    play(
        "click 320 254; click 320 200; click 320 210; changeQuestion OCT; untilvar phase open
        key Escape; wait 20; expect Paused screen; key Return; expectvar phase open
        click 100 280; expectvar score1 1000",
    );
}

#[test]
fn every_long_game_has_the_same_shape_and_repeats_nothing() {
    for seed in 0..8 {
        let mut session = Session::new(create(quiznight(), seed));
        run(&mut session, "newGame 1 21; timeout 200");
        let (mut names, mut specials) = (std::collections::BTreeSet::new(), Vec::new());
        for number in 1..=21 {
            let round = 1 + u8::from(number > 10);
            run(
                &mut session,
                &format!(
                    "untilvar phase category; expectvar number {number}; expectvar round {round}; untilvar phase title"
                ),
            );
            assert!(names.insert(run(&mut session, "var question")));
            let kind = run(&mut session, "var kind");
            specials.extend(
                ["gibberish", "disordat", "attack"]
                    .map(|it| kind.contains(it).then_some((number, it)))
                    .into_iter()
                    .flatten(),
            );
        }
        assert!(
            matches!(specials[..], [(5..=7, a), (14..=15, b), (21, "attack")] if a != b),
            "{specials:?}"
        );
        run(&mut session, "untilvar phase highscores");
        assert_eq!(session.game().faults(), []);
    }
}

#[test]
fn a_pause_does_not_disturb_the_category_just_picked() {
    let start = "newGame; untilvar phase category; key 3";
    let mut sessions = ["", "key Escape; key Down; key Escape"]
        .map(|pause| play(&format!("{start}; {pause}; untilvar phase title")));
    assert_eq!(run(&mut sessions[0], "var question"), run(&mut sessions[1], "var question"));
}

#[test]
fn the_console_says_where_a_file_comes_from() {
    assert!(run(&mut play("frames 1"), "which qheaders.srf").contains("quiz:QHeaders.srf"));
}
