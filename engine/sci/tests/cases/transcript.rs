//! The steps that take a game through its cases, and what they show as one line for each.

use crate::assembler::Case;
use std::fmt::Write;

/// Where `library/scripts.sc` keeps the number of finished cases, the count of notes and the notes.
const FINISHED: usize = 100;
const NOTED: usize = 101;
pub const GLOBALS: usize = 502;

/// The note that comes before the characters of a string.
const STRING_MARK: &str = "31420";

/// What a game shows when a case has ended.
pub struct Sight {
    /// The globals from `NOTED` on, each a number or `pointer`.
    pub values: Vec<String>,
    /// The MD5 of the screen's red, green and blue bytes.
    pub screen: String,
}

impl Sight {
    /// From lines such as `global101 = 3`.
    pub fn new(variables: &str, screen: &str) -> Self {
        let lines =
            variables.lines().skip_while(|line| !line.starts_with(&format!("global{NOTED} ")));
        let values = lines.filter_map(|line| Some(line.split_once(" = ")?.1.to_owned())).collect();
        Self { values, screen: screen.trim().to_owned() }
    }

    fn notes(&self) -> String {
        let count = self.values[0].parse().unwrap();
        let (mut notes, mut line) = (self.values[1..][..count].iter(), String::new());
        while let Some(note) = notes.next() {
            if note == STRING_MARK {
                let text =
                    notes.by_ref().map(|code| code.parse().unwrap()).take_while(|&code| code != 0);
                write!(line, " \"{}\"", text.collect::<Vec<u8>>().escape_ascii()).unwrap();
            } else {
                write!(line, " {note}").unwrap();
            }
        }
        line
    }
}

/// Steps from the end of the case before to the end of this one.
pub fn steps(index: usize, case: &Case) -> String {
    let start = if index == 0 { "wait 0.3\n" } else { "keydown F9\nkeyup F9\nwait 0.3\n" };
    let input: String = case.steps.iter().map(|step| format!("{step}\n")).collect();
    format!("{start}{input}untilvar global{FINISHED} {}\n", index + 1)
}

/// Each case's notes, and the start of the screen's checksum if the case changed the screen.
pub fn results(sights: &[Sight]) -> Vec<String> {
    let result = |(index, sight): (usize, &Sight)| {
        let is_new = index == 0 || sights[index - 1].screen != sight.screen;
        let screen = if is_new { format!(" screen={}", &sight.screen[..8]) } else { String::new() };
        (sight.notes() + &screen).trim().to_owned()
    };
    sights.iter().enumerate().map(result).collect()
}
