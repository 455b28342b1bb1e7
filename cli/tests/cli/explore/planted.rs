//! Small games with a planted fault, each beside its sound twin.

use super::*;
use serde_json::json;

#[test]
fn the_plain_game_has_four_states_and_one_shortest_way() {
    let desk = Desk::new();
    let report = desk.explore(&[]);
    assert_sound(&report);
    assert_eq!(report["states"], 4);
    assert_eq!(report["walkthrough"]["moves"], json!(["use Hook", "go Door", "use Key on Gate"]));
    assert_eq!(report["coverage"]["places"], json!({"reached": 2, "never_reached": []}));
}

#[test]
fn an_item_used_up_too_early() {
    let desk = Desk::new().yard(&format!("{YARD}on use key with well {{ lose key }}"));
    let report = desk.explore(&[]);
    let dead_end = only(&report, "dead_ends");
    assert_eq!(dead_end["moves"], json!(["use Hook", "go Door", "use Key on Well"]));
    assert_eq!((&dead_end["move"], &dead_end["proven"]), (&json!("use Key on Well"), &json!(true)));
    assert_eq!((&report["winnable"], &report["complete"]), (&json!(true), &json!(true)));

    let fished_out = "on use key with well { lose key; lit = true }
        on use well { if lit { gain key; lit = false } }";
    desk.yard(&format!("{YARD}{fished_out}")).passes();
}

#[test]
fn a_one_way_exit_before_a_needed_pickup() {
    let desk = Desk::new().edit(r#"exit = "hall""#, r#"look = "It has fallen shut.""#);
    let report = desk.explore(&[]);
    assert_eq!(only(&report, "dead_ends")["moves"], json!(["go Door"]));

    let guarded = r#"on use door { if has(key) { go yard } else { say "Not yet." } }"#;
    desk.edit(r#", exit = "yard""#, "").hall(&format!("{HALL}{guarded}")).passes();
}

fn with_echo(topics: &str) -> Desk {
    let dialog = format!("[places.yard.dialogs.echo]\ntopics = [{topics}]\n");
    Desk::new().edit("", &dialog).yard(&format!("{YARD}on talk well {{ dialog echo }}"))
}

#[test]
fn a_dialog_whose_way_out_is_used_up() {
    let topics = r#"{ ask = "Hello?" }, { ask = "Anyone?" }, { ask = "Bye.", end = true }"#;
    let report = with_echo(&topics.replace("end =", "once = true, end =")).explore(&[]);
    let hang = only(&report, "hangs");
    assert_mentions(&hang["cause"], "no choice leads out");
    assert_eq!(hang["moves"], json!(["go Door", "talk Well", "say \"Bye.\"", "talk Well"]));
    with_echo(topics).passes();
}

#[test]
fn a_dialog_that_loops_by_itself() {
    let report = with_echo(r#"{ ask = "Hello?" }"#).explore(&[]);
    assert_mentions(&only(&report, "hangs")["cause"], "goes on for ever");
    with_echo(r#"{ ask = "Hello?", end = true }"#).passes();
}

#[test]
fn a_script_that_never_gives_back_control() {
    let explore = |body: &str| Desk::new().yard(&format!("{YARD}on use well {{ {body} }}"));
    for (body, cause) in [
        ("cutscene { while not lit { wait 100 } }", "does not end"),
        ("setInteractiveMode false", "no script is left"),
    ] {
        let report = explore(body).explore(&[]);
        let hang = only(&report, "hangs");
        assert_mentions(&hang["cause"], cause);
        assert_eq!(hang["moves"], json!(["go Door", "use Well"]));
    }
    explore("cutscene { while not lit { wait 45000; lit = true } }").passes();
}

#[test]
fn a_hotspot_hidden_behind_another() {
    let poster = |rect| format!("poster = {{ rect = {rect}, look = 'A ship.' }}\ndoor =");
    // The second lets clicks through on the diagonal from its corner, and the third at its side.
    for cover in ["[30, 30, 110, 110]", "[20, 30, 130, 140]", "[30, 30, 99, 110]"] {
        let report = Desk::new().edit("door =", &poster(cover)).explore(&[]);
        assert_eq!(report["winnable"], false, "{cover}");
        let hidden = only(&report, "hidden_hotspots");
        assert_eq!(hidden["cause"], "Hook can never be clicked: it is behind Poster");
        assert_eq!(report["coverage"]["items"]["never_reached"], json!(["Key"]));
    }
    Desk::new().edit("door =", &poster("[30, 30, 94, 110]")).passes();
    Desk::new().edit("[40, 40, 100, 100]", "[40, 50, 42, 52]").passes();
}

#[test]
fn a_trap_in_the_floor() {
    let pit = "[places.hall.zones]\npit = [[40, 300], [140, 300], [140, 360], [40, 360]]\n";
    let desk = Desk::new().edit("", pit).hall(&format!("{HALL}on step pit {{ lose key }}"));
    let report = desk.explore(&[]);
    assert_eq!(report["dead_ends"][0]["moves"], json!(["use Hook", "walk to pit"]));
    desk.hall(&format!("{HALL}on step pit {{ say \"Careful.\" }}")).passes();
}

#[test]
fn a_hotspot_that_only_scrolling_brings_into_view() {
    let wide = "[places.hall]\nbackdrop = { size = [1500, 365], colour = '#406080' }\n";
    let desk = Desk::new().edit("[places.hall.hotspots]", &format!("{wide}[places.hall.hotspots]"));
    desk.edit("[500, 40, 560, 160]", "[1400, 40, 1460, 160]").passes();
}

#[test]
fn an_engine_fault_comes_with_its_steps() {
    let desk = Desk::new().yard(&format!("{YARD}on use well {{ back }}"));
    let report = desk.explore(&[]);
    assert_mentions(&only(&report, "faults")["cause"], "no close-up");
    let (_, text) = desk.run(&["console", "game", "--script", "out/fault-1.steps", "-c", "faults"]);
    assert!(text.contains("no close-up"), "{text}");
}

#[test]
fn what_no_script_can_test_makes_no_state() {
    let states = |body: &str| {
        let report = Desk::new().yard(&format!("{YARD}on use well {{ {body} }}")).explore(&[]);
        assert_sound(&report);
        report["states"].clone()
    };
    assert_eq!(states("count += 1"), 4);
    // All counts from 3 up are alike.
    assert_eq!(states("count += 1; if count == 2 { say \"Twice.\" }"), 4 * 4);
}

#[test]
fn what_is_never_reached_is_listed() {
    let unused = "script spare { say \"Nobody hears this.\" }";
    let report =
        Desk::new().edit("", "[places.attic]").hall(&format!("{HALL}{unused}")).explore(&[]);
    assert_sound(&report);
    let never = |kind: &str| only(&report["coverage"][kind], "never_reached");
    assert_eq!(never("places"), "attic");
    assert_mentions(never("scripts"), "pare");
    assert_mentions(never("lines"), "Nobody hears this.");
}
