//! `wayfarer path`, as it is run from a shell.

use assert_cmd::Command;
use std::process::Output;

const HALL: &str = r#"{"name": "../<hall>", "width": 320, "height": 190, "polygons": [{"type": "barred", "points": [[100,60],[200,60],[200,120],[100,120]]}], "queries": [{"start": [110,85], "end": [250,80]}, {"start": [50,80], "end": [10050,80], "optimization": 0}]}"#;

fn path(args: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wayfarer"));
    command.arg("path").args(args).write_stdin(input).output().unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_scene_gives_one_line_by_the_start_policy() {
    let answer = |first: &str| {
        format!(
            r#"{{"paths":[{first},[[50,80],[100,80]]],"outcomes":["arrived","stopped-short"]}}"#
        ) + "\n"
    };
    let twice = path(&["-"], &format!("\u{feff}{HALL}\r\n\r\n{HALL}"));
    assert_eq!(
        text(twice.stdout),
        answer("[[110,85],[100,85],[100,60],[200,60],[250,80]]").repeat(2)
    );
    let ignoring = path(&["-", "--start-policy", "ignore"], HALL);
    assert_eq!(text(ignoring.stdout), answer("[[110,85],[250,80]]"));
}

#[test]
fn rescue_turns_at_a_corner_on_the_border() {
    let door = r#"{"width": 320, "height": 190, "polygons": [{"type": "barred", "points": [[0,150],[140,165],[200,189],[0,189]]}], "queries": [{"start": [150,235], "end": [150,155]}]}"#;
    assert!(text(path(&["-"], door).stdout).contains("unreachable"));
    let rescued = r#"{"paths":[[[150,235],[200,189],[150,155]]],"outcomes":["arrived"]}"#;
    assert_eq!(text(path(&["-", "--rescue"], door).stdout).trim_end(), rescued);
}

#[test]
fn a_malformed_file_gives_its_line_and_cause_and_no_results() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("rooms.jsonl");
    std::fs::write(&file, format!("{HALL}\n\n{}", HALL.replace("[200,120]", "[200]"))).unwrap();
    let output = path(&[file.to_str().unwrap()], "");
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    let cause = "rooms.jsonl: line 3: polygons[0].points[2] is [200], but must be [x, y]\n";
    assert!(text(output.stderr).ends_with(cause));
}

#[test]
fn a_picture_stays_in_its_folder_and_shows_the_name_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let pictures = folder.path().join("new");
    assert!(path(&["-", "--svg", pictures.to_str().unwrap()], HALL).status.success());
    let svg = std::fs::read_to_string(pictures.join("0001-hall.svg")).unwrap();
    assert!(svg.contains("<title>../&lt;hall&gt;</title>"), "{svg}");
    // Three pixels to one, and a margin of 24.
    assert!(svg.contains(r#"<polygon points="324,204 624,204 624,384 324,384""#), "{svg}");
    assert!(svg.contains(r#"<polyline points="174,264 324,264""#), "{svg}");
}
