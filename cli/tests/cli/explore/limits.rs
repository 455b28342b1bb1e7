//! Goals, saves, budgets, chance and timing, and the files that a search writes.

use super::*;
use serde_json::json;

fn with_a_dead_end() -> Desk {
    Desk::new().yard(&format!("{YARD}on use key with well {{ lose key }}"))
}

#[test]
fn a_spent_budget_gives_unknown() {
    let desk = Desk::new();
    for (limit, amount, cause) in
        [("--states", "2", "limit of states"), ("--time", "0", "time"), ("--memory", "0", "memory")]
    {
        let report = desk.explore(&[limit, amount]);
        assert_eq!((&report["winnable"], &report["complete"]), (&json!(null), &json!(false)));
        assert_mentions(only(&report, "limits"), cause);
    }
    let (status, text) = desk.run(&["explore", "game", "--states", "2"]);
    assert!(status == 0 && text.contains("Dead ends  unknown"), "{text}");
    assert_sound(&desk.explore(&["--states", "4"]));
}

#[test]
fn chance_is_sampled_and_said_to_be() {
    let desk = Desk::new().hall("on use hook { if chance(30) { gain key }; disable hook }");
    let report = desk.explore(&[]);
    assert_eq!((&report["winnable"], &report["complete"]), (&json!(true), &json!(false)));
    assert_mentions(&report["limits"], "chance");
    assert_eq!(only(&report, "dead_ends")["move"], "use Hook");

    // Chance that only picks a line decides nothing.
    let chat = "on look hook { if chance(50) { say \"Brass.\" } else { say \"Iron.\" } }";
    desk.hall(&format!("{HALL}{chat}")).passes();
}

#[test]
fn waiting_is_a_move() {
    let desk = Desk::new().hall("on enter { wait 20000; gain key }");
    let report = desk.explore(&[]);
    assert_eq!(report["walkthrough"]["moves"], json!(["wait", "go Door", "use Key on Gate"]));
    assert_eq!(report["complete"], false);
    assert_mentions(&report["limits"], "timing");
}

#[test]
fn a_goal_stands_in_for_the_ending() {
    let desk = Desk::new().yard(&format!("{YARD}on use well {{ count += 1 }}"));
    let moves = |goal| desk.explore(&["--goal", goal])["walkthrough"]["moves"].clone();
    assert_eq!(moves("place=yard"), json!(["go Door"]));
    assert_eq!(moves("count >= 2"), json!(["go Door", "use Well", "use Well"]));
    assert_eq!(desk.explore(&["--goal", "lit"])["winnable"], false);
    let report = desk.explore(&["--goal", "count = 1"]);
    assert_mentions(&only(&report, "dead_ends")["cause"], "short of the goal");
    let (status, text) = desk.run(&["explore", "game", "--goal", "cuont > 1"]);
    assert!(status == 1 && text.contains("did you mean `count`"), "{text}");
}

#[test]
fn a_game_without_an_ending_is_told_so() {
    let report = Desk::new().yard("").explore(&[]);
    assert_eq!(report["winnable"], false);
    assert_mentions(&only(&report, "dead_ends")["cause"], "no script ends the game");
}

#[test]
fn a_save_is_told_whether_it_can_still_win() {
    let desk = with_a_dead_end();
    let play = "newGame\nsettle\nuse hook\nsave good\ngo door\nuse key on well\nsave bad";
    assert_eq!(desk.run(&["console", "game", "-c", play]).0, 0);
    let report = desk.explore(&["--load", "good.wsav"]);
    assert_eq!((&report["winnable"], &report["hint"]), (&json!(true), &json!("go Door")));
    let report = desk.explore(&["--load", "bad.wsav"]);
    assert_eq!((&report["winnable"], &report["hint"]), (&json!(false), &json!(null)));
    assert_eq!(only(&report, "dead_ends")["moves"], json!([]));
}

#[test]
fn random_games_win_where_no_search_could_end() {
    // The count can fall as well as rise, so it has no end of values that matter.
    let endless =
        "on use well { count += 1 } on talk well { count -= 1; if count == 9 { lit = true } }";
    let desk = Desk::new().yard(&format!("{YARD}{endless}"));
    let report = desk.explore(&["--random", "6", "--jobs", "1"]);
    assert_eq!((&report["winnable"], &report["complete"]), (&json!(true), &json!(false)));
    assert_eq!(report, desk.explore(&["--random", "6", "--jobs", "3"]));
}

#[test]
fn threads_change_nothing() {
    let desk = with_a_dead_end();
    assert_eq!(desk.explore(&["--jobs", "1"]), desk.explore(&["--jobs", "4"]));
}

#[test]
fn the_graph_has_the_moves_that_cannot_be_undone() {
    let desk = with_a_dead_end().edit("look = \"Deep.\"", r#"name = 'The "well" \ &'"#);
    desk.explore(&["--dot", "puzzles.dot"]);
    let dot = desk.read("puzzles.dot");
    let arrows = dot.lines().filter(|line| line.contains("->"));
    let mut labels: Vec<_> =
        arrows.filter_map(|line| line.split_once("label=")).map(|it| it.1).collect();
    labels.sort_unstable();
    let well = r#""use Key on The \"well\" \\ &amp;"]"#;
    assert_eq!(labels, [r#""start"]"#, r#""use Hook"]"#, r#""use Key on Gate"]"#, well]);
    assert_eq!(dot.matches("lightpink").count(), 1, "{dot}");
}

#[test]
fn a_search_replaces_only_its_own_files() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["explore", "game"]).0, 0);
    assert!(!desk.path("wayfarer-findings").exists());

    let desk = with_a_dead_end();
    let (status, text) = desk.run(&["explore", "game"]);
    assert!(status == 1 && text.contains("dead-end-1.steps"), "{text}");
    desk.write("wayfarer-findings/kept.steps", desk.read("wayfarer-findings/dead-end-1.steps"));
    let desk = desk.yard(YARD);
    assert_eq!(desk.run(&["explore", "game"]).0, 0);
    assert!(!desk.path("wayfarer-findings/dead-end-1.steps").exists());
    assert!(desk.path("wayfarer-findings/kept.steps").exists());

    desk.write("wayfarer-findings/walkthrough.steps", "mine");
    assert_eq!(desk.run(&["explore", "game"]).0, 1);
    assert_eq!(desk.read("wayfarer-findings/walkthrough.steps"), "mine");
}

#[test]
fn random_input_meets_a_hang() {
    let everywhere = "[0, 0, 640, 365]";
    let desk = Desk::new().edit("[500, 40, 560, 160], exit = \"yard\"", everywhere);
    let desk = desk.hall("on use door { setInteractiveMode false }");
    assert_mentions(only(&desk.explore(&["--raw-input", "4000"]), "hangs"), "control does not");
}
