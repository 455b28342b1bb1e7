//! Whole games, interrupted at random ticks, end as they do without a break.

use assert_cmd::Command;
use std::fs;
use std::path::Path;
use tempfile::TempDir;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::hash;
use wayfarer_core::steps::{Header, Recorder, Session};
use wayfarer_engine::factory::{self, Hints};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// A play-through as raw input, so that it can be cut anywhere.
struct Playthrough {
    folder: TempDir,
    game: String,
    /// What comes before each tick.
    ticks: Vec<String>,
    ending: String,
}

impl Playthrough {
    /// Records a replay test of a game that is in the checkout, or at an absolute path.
    fn of(test: &str, game: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut play = Self {
            folder,
            game: Path::new(CHECKOUT).join(game).display().to_string(),
            ticks: Vec::new(),
            ending: String::new(),
        };
        if Path::new(&play.game).join("game.toml").exists() {
            let built = play.folder.path().join("game").display().to_string();
            play.command().args(["build", &play.game, "-o", &built]).assert().success();
            play.game = built;
        }
        let game = factory::create(Path::new(&play.game), &Hints::default(), 1, Default::default());
        let mut session = Session::new(game.unwrap());
        let file = play.folder.path().join("recording");
        let writer = Box::new(fs::File::create(&file).unwrap());
        session.record(Recorder::new(writer, &Header::default(), session.game()));
        session
            .run(&fs::read_to_string(format!("{CHECKOUT}/tests/{test}/play.steps")).unwrap())
            .unwrap();
        session.stop_recording();
        play.ending = session.run("hash\npixels").unwrap();

        let mut pending = String::new();
        for line in fs::read_to_string(file).unwrap().lines() {
            match line.split_once(' ').unwrap_or((line, "")) {
                ("frames", count) => {
                    play.ticks.extend(
                        (0..count.parse().unwrap()).map(|_: u32| std::mem::take(&mut pending)),
                    );
                }
                // The session that plays it back gives its own answers.
                ("recording" | "set" | "slots" | "done" | "facts" | "checkpoint", _) => {}
                _ => pending += &format!("{line}\n"),
            }
        }
        play
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfarer"));
        command.current_dir(self.folder.path());
        command
    }

    fn console(&self, options: &[&str], steps: String) -> String {
        let run = self
            .command()
            .args(["console", &self.game])
            .args(options)
            .write_stdin(steps)
            .assert()
            .success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    fn steps(&self, from: usize, to: usize) -> String {
        self.ticks[from..to].iter().map(|inputs| format!("{inputs}frames 1\n")).collect()
    }

    /// From the first tick to the last, in stretches of random length.
    fn stretches(&self, breaks: u64) -> Vec<(usize, usize)> {
        let random = (0..breaks).map(|number| hash::mix(1, number) as usize % self.ticks.len());
        let mut cuts = Vec::from_iter(random.chain([0, self.ticks.len()]));
        cuts.sort();
        cuts.dedup();
        cuts.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    fn check(&self, breaks: u64) {
        for (from, to) in self.stretches(breaks) {
            let options =
                if from == 0 { &[][..] } else { &["--load", "break.wsav", "--seed", "9"] };
            self.console(options, self.steps(from, to) + "save break");
        }
        assert_eq!(self.console(&["--load", "break.wsav"], "hash\npixels".into()), self.ending);

        let twice = self.stretches(breaks).into_iter().map(|(from, to)| {
            let seconds = (to - from) as f64 * f64::from(TICK_MS) / 1000.0;
            format!("{0}rewind {seconds}\n{0}", self.steps(from, to))
        });
        let printed = self.console(&[], twice.collect::<String>() + "hash\npixels");
        assert!(printed.ends_with(&self.ending), "{printed}");
    }
}

#[test]
fn the_probe_survives_saving_and_rewinding() {
    Playthrough::of("probe", "tests/probe/game").check(40);
}

#[test]
fn the_adventure_survives_saving_and_rewinding() {
    Playthrough::of("lighthouse", "tests/lighthouse/game").check(40);
}

#[test]
fn the_quiz_survives_saving_and_rewinding() {
    Playthrough::of("quiznight-three", "games/quiznight").check(40);
}

#[test]
#[cfg_attr(not(test_games), ignore = "needs the free games")]
fn betrayed_alliance_survives_saving_and_rewinding() {
    Playthrough::of("betrayed-alliance", &free_game("betrayed-alliance")).check(100);
}

fn free_game(name: &str) -> String {
    let games = std::env::var("WAYFARER_TEST_GAMES").unwrap();
    std::path::absolute(games).unwrap().join(name).display().to_string()
}
