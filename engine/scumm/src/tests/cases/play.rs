//! Takes a game through its cases, in Wayfarer or in ScummVM, and gives a line for each.

use super::source::{Case, CaseGame};
use crate::tests::start;
use std::fs;
use std::path::Path;
use std::process::Command;
use wayfarer_core::detection::md5;
use wayfarer_core::steps::{Files, Session};

const DRIVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tools/oracles/scumm.py");
/// Where `library.scu` keeps the number of finished cases and the count of notes, which follow it.
const FINISHED: usize = 398;
const NOTED: usize = 399;
const GLOBALS: usize = 520;
/// Of a checksum.
const DIGITS: usize = 8;

/// What a game shows when a case has ended.
struct Sight {
    /// Lines such as `var3 = 1`.
    globals: String,
    /// The MD5 of the screen's red, green and blue bytes.
    screen: String,
}

impl Sight {
    fn notes(&self) -> Vec<&str> {
        let mut values = self.globals.lines().filter_map(|it| it.split(" = ").nth(1)).skip(NOTED);
        let count = values.next().and_then(|count| count.parse().ok()).unwrap_or(0);
        assert!(NOTED + count < GLOBALS, "a case has too many notes");
        values.take(count).collect()
    }
}

/// Each case's notes, and the screen's checksum if the case changed it.
fn results(sights: &[Sight]) -> Vec<String> {
    let result = |(index, sight): (usize, &Sight)| {
        let screen = format!("screen={}", &sight.screen[..DIGITS]);
        let mut words = sight.notes();
        if index == 0 || sights[index - 1].screen != sight.screen {
            words.push(&screen);
        }
        words.join(" ")
    };
    sights.iter().enumerate().map(result).collect()
}

/// Of a game's files and steps.
pub fn checksum(game: &CaseGame) -> String {
    let files = game.files().into_iter().flat_map(|(_, bytes)| bytes);
    let steps = (1..).zip(&game.cases).flat_map(|(number, case)| steps(number, case).into_bytes());
    md5(&Vec::from_iter(files.chain(steps)))[..DIGITS].into()
}

/// A case begins when the pointer is at its number in the last row.
fn steps(number: usize, case: &Case) -> String {
    let input: String = case.steps.iter().map(|step| format!("{step}\n")).collect();
    format!("pointer {number} 199\n{input}untilvar var{FINISHED} {number}\n")
}

pub fn session(game: &CaseGame) -> Session {
    Session::new(start(&game.source, game.title))
}

/// What the steps of each case print.
pub fn transcript(session: &mut Session, game: &CaseGame) -> String {
    let all: String = (1..).zip(&game.cases).map(|(number, case)| steps(number, case)).collect();
    session.run(&all).unwrap_or_else(|error| panic!("{}: {error}", game.name))
}

/// The results up to the first case that does not end, and the faults. Screenshots go to `folder`.
pub fn in_wayfarer(game: &CaseGame, folder: Option<&Path>) -> (Vec<String>, Vec<String>) {
    let mut session = session(game);
    if let Some(folder) = folder {
        session.set_files(Files::in_folder(&folder.join("wayfarer")).unwrap());
    }
    let (mut sights, mut faults) = (Vec::new(), Vec::new());
    for (number, case) in (1..).zip(&game.cases) {
        let shot = folder.map(|_| format!("screenshot {}\n", case.name)).unwrap_or_default();
        if let Err(error) = session.run(&(steps(number, case) + &shot)) {
            faults.push(format!("{}: {error}", case.name));
            break;
        }
        let screen = session.game().screen().expect("no dialog is open");
        let colours: Vec<_> = screen.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        let globals = session.run(&format!("globals {GLOBALS}")).unwrap();
        sights.push(Sight { globals, screen: md5(&colours) });
    }
    faults.extend(session.game().faults().iter().map(ToString::to_string));
    (results(&sights), faults)
}

/// Writes `game` and `play.steps` into a folder.
pub fn lay_out(game: &CaseGame, folder: &Path) {
    fs::create_dir_all(folder.join("game")).unwrap();
    for (name, bytes) in game.files() {
        fs::write(folder.join("game").join(name), bytes).unwrap();
    }
    let all = (1..).zip(&game.cases).map(|(number, case)| {
        let name = &case.name;
        let dumps = format!("dump {name} globals {GLOBALS}\ndump {name}-pixels pixels\n");
        format!("{}{dumps}screenshot {name}\n", steps(number, case))
    });
    fs::write(folder.join("play.steps"), all.collect::<String>()).unwrap();
}

/// The results up to the first case that does not end.
pub fn in_scummvm(game: &CaseGame, folder: &Path) -> Vec<String> {
    _ = fs::remove_dir_all(folder);
    lay_out(game, folder);
    let paths = ["game", "play.steps", "scummvm"].map(|name| folder.join(name));
    let status = Command::new(DRIVER).args(["--game-id", game.id]).args(&paths).status().unwrap();
    assert_ne!(status.code(), Some(2), "the driver could not start ScummVM");
    let read = |name: String| fs::read_to_string(paths[2].join(name)).ok();
    let sights = game.cases.iter().map_while(|Case { name, .. }| {
        let globals = read(format!("{name}.txt"))?;
        Some(Sight { globals, screen: read(format!("{name}-pixels.txt"))? })
    });
    results(&Vec::from_iter(sights))
}
