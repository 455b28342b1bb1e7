//! `console`, `list-saves`, `check` and `replay` as a user runs them, on the probe.

use crate::folder::{Folder, folder};
use assert_cmd::Command;
use std::fs;
use std::path::Path;
use std::process::Stdio;

const PROBE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/probe/game");
const PLAY: &str = include_str!("../../../tests/probe/play.steps");

folder! {
    /// A working folder that is the user's home too.
    struct Home
}

impl Home {
    fn new() -> Self {
        Self(Folder::new())
    }

    fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_wayfarer"));
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "APPDATA"] {
            command.env(name, self.root());
        }
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER", "RUST_LOG"]
        {
            command.env_remove(name);
        }
        command.current_dir(self.root()).args(arguments);
        command
    }

    /// The exit status, standard output and standard error.
    fn run(&self, arguments: &[&str], input: &str) -> (i32, String, String) {
        let output =
            Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn prints(&self, arguments: &[&str], input: &str) -> String {
        let (status, out, errors) = self.run(arguments, input);
        assert_eq!((status, errors.as_str()), (0, ""), "{arguments:?}\n{out}");
        out
    }

    fn refuses(&self, arguments: &[&str], cause: &str) {
        let (status, out, errors) = self.run(arguments, "");
        assert!(status == 1 && format!("{out}{errors}").contains(cause), "{status}: {out}{errors}");
    }

    fn copy_probe(&self, from: &Path, to: &str) {
        for entry in from.read_dir().unwrap().map(Result::unwrap) {
            let to = format!("{to}/{}", entry.file_name().display());
            match entry.path() {
                path if path.is_dir() => self.copy_probe(&path, &to),
                path => self.write(&to, fs::read(path).unwrap()),
            }
        }
    }
}

#[test]
fn each_mistake_is_refused_with_its_cause() {
    let home = Home::new();
    home.refuses(&["console", "nowhere"], "nowhere");
    fs::create_dir(home.path("bare")).unwrap();
    home.refuses(&["console", "bare"], "empty");
    home.refuses(
        &["console", PROBE, "-c", "loaction"],
        "unknown command `loaction`; did you mean `location`?",
    );
    home.write("typo.toml", "version = 1\nsubtitels = false");
    let typo = "typo.toml:2: there is no setting `subtitels`; did you mean `subtitles`?";
    home.refuses(&["console", PROBE, "--config", "typo.toml"], typo);
    home.copy_probe(Path::new(PROBE), "cut");
    home.write(
        "cut/static/static.xarc",
        &fs::read(format!("{PROBE}/static/static.xarc")).unwrap()[..40],
    );
    home.refuses(&["console", "cut"], "static.xarc");
    home.refuses(&["replay", "bare"], "no test found in bare");
    assert_eq!(home.run(&["replay", ".", "--shard", "3/2"], "").0, 2);
    assert_eq!(home.run(&["console"], "").0, 2);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_headless_commands_are_named_and_nothing_is_overwritten() {
    let home = Home::new();
    home.write("old.steps", "recording 1\nhash");
    home.refuses(
        &["play", PROBE, "--record", "old.steps"],
        "`wayfarer console`, `wayfarer replay`",
    );
    assert_eq!(fs::read(home.path("old.steps")).unwrap(), b"recording 1\nhash");
}

#[test]
fn only_the_command_line_changes_a_headless_game() {
    let home = Home::new();
    home.write("config.toml", "subtitles = false\nsavepath = 'kept'");
    assert_eq!(home.prints(&["console", PROBE], "get subtitles\nsave 4"), "true\n");
    assert!(home.path("kept").is_dir());
    let arguments = ["console", PROBE, "--config", "config.toml", "--set", "sfx_volume=9"];
    assert_eq!(home.prints(&arguments, "get subtitles\nget sfx_volume"), "false\n9\n");
}

#[test]
fn a_pipe_stops_at_quit_or_at_the_first_failure() {
    let home = Home::new();
    assert_eq!(home.prints(&["console", PROBE], "\u{feff}ticks\r\nquit\r\nticks"), "0\n");
    let (status, out, errors) =
        home.run(&["console", PROBE], "frames 2\nticks\nexpect ^3 ticks\nticks");
    assert_eq!((status, out.as_str()), (1, "2\n"));
    assert!(
        errors.starts_with("error: stdin:3: tick 2: expect ^3 ticks: not as expected"),
        "{errors}"
    );
}

#[test]
fn a_closed_pipe_is_quiet_and_hides_no_failure() {
    let home = Home::new();
    for (arguments, status) in [
        (&["completions", "bash"][..], 0),
        (&["console", PROBE, "-c", "help", "-c", "expect 1 ticks"], 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            home.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(!String::from_utf8_lossy(&output.stderr).contains("pipe"));
    }
}

#[test]
fn a_slot_is_listed_and_continues_in_a_new_process() {
    let home = Home::new();
    let first = home.prints(
        &["console", PROBE],
        "click 300 168\nwait 3\nsave 12 In the intro\nwait 9\nhash\npixels",
    );
    assert_eq!(
        home.prints(
            &["console", PROBE, "--save-slot", "12", "--seed", "5"],
            "wait 9\nhash\npixels"
        ),
        first
    );
    let listed = home.prints(&["list-saves", PROBE], "");
    assert!(listed.contains("\n  12  20") && listed.ends_with("  In the intro\n"), "{listed}");
}

/// Saves a few ticks into each step of the whole game that follows a click, and goes on from each.
#[test]
fn saving_or_rewinding_anywhere_leaves_the_ending_the_same() {
    let home = Home::new();
    let acts = |line: &&str| {
        ["click", "rightclick", "key", "until", "wait"].iter().any(|it| line.starts_with(it))
    };
    let blind = |line: &'static str| if line.starts_with("untilpixel") { "wait 9" } else { line };
    let steps: Vec<_> = PLAY.lines().filter(acts).map(blind).collect();
    let pause = |at: usize| if steps[at].starts_with("click") { at * 7 % 13 } else { 0 };
    let from = |start: usize, after: &dyn Fn(usize) -> String| {
        let lines = (start..steps.len())
            .map(|at| format!("{}\nframes {}\n{}\n", steps[at], pause(at), after(at)));
        lines.collect::<String>() + "hash\npixels"
    };
    let ending = home.prints(&["console", PROBE], &from(0, &|at| format!("save at{at}")));
    assert_eq!(
        home.prints(
            &["console", PROBE],
            &from(0, &|_| "click 440 215\nwait 11\nrewind 11.19".into())
        ),
        ending
    );
    for at in (0..steps.len()).step_by(2) {
        let arguments = ["console", PROBE, "--load", &format!("at{at}.wsav")];
        assert_eq!(
            home.prints(&arguments, &from(at + 1, &|_| String::new())),
            ending,
            "{}",
            steps[at]
        );
    }
}

#[test]
fn check_passes_the_probe_and_names_a_missing_file() {
    let home = Home::new();
    let report = home.prints(&["check", PROBE], "");
    assert!(
        report.starts_with(concat!("Wayfarer ", env!("CARGO_PKG_VERSION")))
            && report.ends_with("No faults.\n")
    );
    home.copy_probe(Path::new(PROBE), "holed");
    fs::remove_file(home.path("holed/45/02/02.xarc")).unwrap();
    home.refuses(&["check", "holed"], "02.xarc");
}

#[test]
fn check_counts_what_it_would_only_repeat() {
    let home = Home::new();
    home.copy_probe(Path::new(PROBE), "mute");
    fs::remove_dir_all(home.path("mute/45/00/xarc")).unwrap();
    let [short, all] =
        [&["check", "mute"][..], &["check", "mute", "--all"]].map(|it| home.prints(it, ""));
    assert_eq!([&short, &all].map(|report| report.matches(".iss is missing").count()), [5, 8]);
    assert!(short.contains("3 more (--all lists them): the sound is missing"), "{short}");
}

#[test]
fn check_names_a_damaged_archive_but_not_the_folder_that_holds_the_game() {
    let home = Home::new();
    home.copy_probe(Path::new(PROBE), "cut");
    let game = home.path("cut");
    fs::write(game.join("45/01/01.xarc"), "cut").unwrap();
    let arguments = ["check", game.to_str().unwrap()];
    home.refuses(&arguments, "\n  cut");
    home.refuses(&arguments, "is in an archive that cannot be read");
}

#[test]
fn shards_share_out_the_tests_and_a_failure_reaches_the_report() {
    let home = Home::new();
    for (name, ticks) in [("a", 0), ("b", 1), ("c", 0)] {
        home.write(&format!("t/{name}/test.toml"), format!("game = {PROBE:?}"));
        home.write(&format!("t/{name}/play.steps"), format!("expect ^{ticks}$ ticks"));
    }
    let out = home.prints(&["replay", "t", "--shard", "1/2", "--jobs", "1"], "");
    assert!(
        out.contains("test t/a ... ok\ntest t/c ... ok\n\ntest result: ok. 2 passed; 0 failed"),
        "{out}"
    );
    home.refuses(&["replay", "t", "--shard", "2/2", "--junit", "r.xml"], "test t/b ... FAILED");
    let report = fs::read_to_string(home.path("r.xml")).unwrap();
    assert!(
        report.contains(r#"tests="1" failures="1""#) && report.contains("play.steps:1: tick 0")
    );
}

#[test]
fn the_cache_of_builds_is_neither_searched_nor_named() {
    let home = Home::new();
    home.write("g/game.toml", "version = 1\nid = 'tiny'\n[places.room]");
    home.refuses(&["console", "g", "-q", "fr", "-c", "hash"], "error: g: no game here meets");
    assert_eq!(home.run(&["detect", "--recursive", "--json"], "").1, "[]\n");
    home.prints(&["build", "g", "-o", "built"], "");
    assert!(home.prints(&["detect", "--recursive"], "").contains("stark:tiny"));
}

#[test]
fn a_mistake_in_the_sources_reaches_the_report() {
    let home = Home::new();
    home.write("g/game.toml", "version = 1\nid = 'tiny'\n[places.room]");
    home.write("g/places/room.script", "on enter { coins = 1 }");
    home.write("a.steps", "game g\nexpect 0 ticks");
    home.refuses(&["replay", "a.steps", "--junit", "r.xml"], "its game does not build");
    let report = fs::read_to_string(home.path("r.xml")).unwrap();
    assert!(report.contains("room.script:1") && report.contains("coins"), "{report}");
}

#[test]
#[cfg(feature = "sdl")]
fn a_changed_script_is_named_by_the_recording_that_it_breaks() {
    let home = Home::new();
    home.copy_probe(Path::new(PROBE), "game");
    home.write("start.steps", "newGame\nframes 10\nquit");
    let mut play = home.command(&[
        "play",
        "game",
        "--script",
        "start.steps",
        "--record",
        "a.steps",
        "--set",
        "mute=on",
    ]);
    assert!(play.env("SDL_VIDEODRIVER", "dummy").status().unwrap().success());
    home.prints(&["replay", "a.steps"], "");

    let mut archive = fs::read(format!("{PROBE}/45/00/00.xarc")).unwrap();
    let find =
        |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).position(|it| it == part).unwrap();
    let script = find(&archive, b"Add bonus");
    let bonus = script + find(&archive[script..], &100_u32.to_le_bytes());
    archive[bonus] = 101;
    home.write("game/45/00/00.xarc", archive);
    let (status, out, _) = home.run(&["replay", "a.steps"], "");
    let says = |start: &str, part: &str| {
        out.lines().any(|line| line.starts_with(start) && line.contains(part))
    };
    assert!(
        status == 1
            && says("  script ", "Add bonus")
            && says("  variable ", "recorded 130, now -1"),
        "{out}"
    );
}

#[test]
fn a_wrong_kind_of_path_is_explained() {
    let home = Home::new();
    home.write("plain", "");
    home.refuses(&["console", PROBE, "--out", "plain"], "plain: not a folder");
    home.refuses(&["console", PROBE, "--savepath", "plain", "-c", "save 1"], "plain: not a folder");
    home.refuses(&["console", "plain"], "name the folder that holds the game");
    home.refuses(&["console", PROBE, "-c", "exit"], "`quit` ends the run");
    home.write("lost.steps", "game gone\nexpect 0 ticks");
    home.refuses(&["replay", "lost.steps"], "its game does not start: gone");
}

#[test]
fn names_may_have_their_extension_and_a_save_loads_by_path() {
    let home = Home::new();
    let steps = "newGame\nwait 1\nscreenshot a.png\ndump b.TXT hash\nsave c.wsav\nhash";
    let hash = home.prints(&["console", PROBE, "--out", "my out"], steps);
    for name in ["a.png", "b.txt", "c.wsav"] {
        assert!(home.path("my out").join(name).is_file(), "{name}");
    }
    assert_eq!(home.prints(&["console", PROBE], "load 'my out/c.wsav'\nhash"), hash);
}

#[test]
fn the_list_says_why_a_save_will_not_load_and_no_quick_save_replaces_it() {
    let home = Home::new();
    home.prints(&["console", PROBE, "--savepath", "s"], "newGame\nquicksave");
    let path = home.path("s/tlj-000.wsav");
    let mut save = wayfarer_core::saves::Save::from_bytes(&fs::read(&path).unwrap()).unwrap();
    save.save_name = "other".into();
    home.write("s/tlj-000.wsav", save.to_bytes());
    home.write("s/tlj-001.wsav", "");
    let listed = home.prints(&["console", PROBE, "--savepath", "s"], "newGame\nquicksave\nsaves");
    let ends = [
        "Name",
        "tlj-000.wsav: the save is of another game: stark:other, not stark:tlj",
        "tlj-001.wsav: the save is damaged: it has only 0 bytes",
        "Quick save",
    ];
    assert_eq!(listed.lines().count(), ends.len(), "{listed}");
    assert!(listed.lines().zip(ends).all(|(line, end)| line.ends_with(end)), "{listed}");
    assert_eq!(fs::read(path).unwrap(), save.to_bytes());
}

#[test]
fn a_test_named_twice_runs_once_and_says_why_it_is_not_blessed() {
    let home = Home::new();
    home.write("t/test.toml", format!("game = {PROBE:?}\nbless = false"));
    home.write("t/play.steps", "dump ticks ticks");
    home.write("t/expected/ticks.txt", "1");
    home.refuses(&["replay", "t", "./t/"], "running 1 test\n");
    home.refuses(&["replay", "t", "--bless"], "test.toml says `bless = false`");
}

#[test]
#[cfg(unix)]
fn a_report_is_written_through_a_link() {
    let home = Home::new();
    home.write("a.steps", format!("game {PROBE:?}\nexpect 0 ticks"));
    let link = home.path("link.xml");
    std::os::unix::fs::symlink("real.xml", &link).unwrap();
    home.prints(&["replay", "a.steps", "--junit", "link.xml"], "");
    assert!(link.is_symlink());
    assert!(fs::read_to_string(link).unwrap().contains(r#"tests="1" failures="0""#));
}

#[cfg(unix)]
impl Home {
    /// Standard error of a run in which no file can grow beyond 2 KB.
    fn on_a_full_disk(&self, arguments: &[&str]) -> String {
        let inner = self.command(arguments);
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 4; exec \"$@\"", "sh"]);
        shell.arg(inner.get_program()).args(inner.get_args()).current_dir(self.root());
        shell.envs(inner.get_envs().filter_map(|(name, value)| Some((name, value?))));
        String::from_utf8(shell.env("SDL_VIDEODRIVER", "dummy").output().unwrap().stderr).unwrap()
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_the_earlier_save_and_no_litter() {
    let home = Home::new();
    let arguments = ["console", PROBE, "--savepath", "s", "-c", "newGame", "-c", "save 1"];
    home.prints(&arguments, "");
    let folder = home.path("s");
    let before = fs::read(folder.join("tlj-001.wsav")).unwrap();
    let errors = home.on_a_full_disk(&arguments);
    assert!(errors.contains("tlj-001.wsav: File too large"), "{errors}");
    assert_eq!(fs::read(folder.join("tlj-001.wsav")).unwrap(), before);
    assert_eq!(folder.read_dir().unwrap().count(), 1);
}

#[test]
#[cfg(all(unix, feature = "sdl"))]
fn a_recording_that_fills_the_disk_ends_with_a_whole_line() {
    let home = Home::new();
    // Of two lengths of line, at most one fits the limit exactly.
    for line in ["pointer 100 100\n", "pointer 1000 100\n"] {
        home.write("many.steps", line.repeat(400) + "quit");
        let arguments =
            ["play", PROBE, "--script", "many.steps", "--record", "a.steps", "--set", "mute=on"];
        let errors = home.on_a_full_disk(&arguments);
        assert!(errors.contains("The recording has stopped"), "{errors}");
        assert!(fs::read_to_string(home.path("a.steps")).unwrap().ends_with(line));
        home.prints(&["console", PROBE, "--script", "a.steps"], "");
    }
}
