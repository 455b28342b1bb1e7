//! A file of steps, and the lines at its head that say how to start the game.

use super::parse::{self, Op};
use super::setting::with_setting;
use crate::game::{Resolution, Settings};
use crate::{Error, Result, typed};
use std::path::Path;

/// The version of the steps language that recordings state.
pub const VERSION: u32 = 1;
pub const HINTS: [&str; 4] = ["game", "language", "platform", "variant"];

/// Steps that are ready to run. A faulty line fails when its turn comes.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// What errors call the file; empty for a line that was typed.
    pub(super) name: String,
    pub(super) lines: Vec<String>,
    /// How many lines the header takes.
    pub(super) start: usize,
    pub header: Header,
}

/// What must be known before the game is created.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub game: Option<String>,
    pub seed: Option<u64>,
    /// The version of the game's state that a recording's hashes were made from.
    pub state_version: Option<u64>,
    /// Pairs of `game`, `language`, `platform` or `variant`, and a value.
    pub hints: Vec<(String, String)>,
    /// The `set` steps before the first of any other kind.
    pub settings: Vec<(String, String)>,
}

impl Script {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&path.display().to_string(), &typed::read(path)?)
    }

    pub fn parse(name: &str, text: &str) -> Result<Self> {
        if text.contains('\0') {
            return Err(Error::invalid("not a text file of steps").within(name));
        }
        let mut script = Self::named(name, text);
        for (index, line) in script.lines.iter().enumerate() {
            let Ok(words) = parse::words(line) else { break };
            match script.header.take(&words) {
                Ok(true) => script.start = index + 1,
                Ok(false) => break,
                Err(error) => return Err(error.within(format_args!("{name}:{}", index + 1))),
            }
        }
        Ok(script)
    }

    /// Steps for a game that already runs, so they have no header.
    pub fn typed(text: &str) -> Self {
        Self::named("", text)
    }

    /// The same, with a name for errors to give.
    pub fn named(name: &str, text: &str) -> Self {
        Self {
            name: name.into(),
            lines: text.lines().map(String::from).collect(),
            ..Self::default()
        }
    }

    /// The lines of the header.
    pub(crate) fn head(&self) -> &[String] {
        &self.lines[..self.start]
    }

    pub(crate) fn body(&self) -> &[String] {
        &self.lines[self.start..]
    }

    /// The index of the header's `recording` line.
    pub(super) fn version_line(&self) -> Option<usize> {
        let first_word = |line: &String| parse::words(line).ok()?.into_iter().next();
        let is_it = |line| first_word(line).is_some_and(|it| it.eq_ignore_ascii_case("recording"));
        self.lines[..self.start].iter().rposition(is_it)
    }

    /// Whether any step can fail because the game did something else than it should.
    pub fn checks_anything(&self) -> bool {
        let ops = |line: &String| {
            parse::words(line).and_then(|words| parse::step(&words, Resolution::HOST))
        };
        self.lines[self.start..].iter().flat_map(ops).flatten().any(|op| match op {
            Op::Until(condition) => !matches!(condition, parse::Condition::Settled),
            op => matches!(op, Op::Expect(_) | Op::Checkpoint(..)),
        })
    }
}

impl Header {
    /// Takes in a line if it belongs to a header.
    fn take(&mut self, words: &[String]) -> Result<bool> {
        let Some((first, rest)) = words.split_first() else { return Ok(true) };
        let number = |word: &String| {
            word.parse::<u64>().map_err(|_| Error::invalid(format!("`{word}` is not a number")))
        };
        match (first.to_lowercase().as_str(), rest) {
            ("recording", [version, ..]) if number(version)? > VERSION.into() => {
                return Err(Error::unsupported(format!(
                    "the recording is from a newer Wayfarer (version {version}; this one reads {VERSION})"
                )));
            }
            ("recording", [_] | [_, _]) => {
                self.state_version = rest.get(1).map(number).transpose()?;
                // A recording that does not set this was made when there was no other interface.
                self.settings.insert(0, ("classic_interface".into(), "true".into()));
            }
            ("game", [game]) => self.game = Some(game.clone()),
            ("seed", [seed]) => self.seed = Some(number(seed)?),
            ("hint", [name, value]) if HINTS.contains(&name.as_str()) => {
                self.hints.push((name.clone(), value.clone()));
            }
            ("set", [key, value]) => {
                with_setting(&Settings::default(), key, value)?;
                self.settings.push((key.clone(), value.clone()));
            }
            (name @ ("recording" | "game" | "seed" | "hint"), _) => {
                let usage = super::table::find(super::table::rows(), name);
                let usage =
                    usage.map(|row| format!("{} ({})", super::table::usage(row), row.summary));
                return Err(Error::invalid(format!("usage: {}", usage.unwrap_or_default())));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn apply(&self, settings: Settings) -> Result<Settings> {
        self.settings.iter().try_fold(settings, |all, (key, value)| with_setting(&all, key, value))
    }
}
