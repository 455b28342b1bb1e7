//! A recording with its game, for the tools that rewrite recordings.

use super::{Create, folder_of};
use crate::catch_panic;
use crate::game::Game;
use crate::steps::{Runner, Script, Session, words};
use crate::{Error, Result};
use std::path::Path;

pub struct Recording {
    pub script: Script,
    /// The game before the first step.
    start: Box<dyn Game>,
}

impl Recording {
    pub fn open(path: &Path, create: Create) -> Result<Self> {
        let refuse = |why| Error::invalid(format!("not a recording: {why}")).within(path.display());
        if path.is_dir() {
            return Err(refuse("it is a folder"));
        }
        let script = Script::read(path)?;
        if script.header.game.is_none() {
            return Err(refuse("no line `game GAME` is at its head"));
        }
        let start = create(&script.header, folder_of(path))?;
        Ok(Self { script, start })
    }

    pub fn session(&self) -> Session {
        Session::new(self.start.fork())
    }

    /// Plays it as it is. A failure comes with the position of its step in the script's body.
    pub fn failure(&self) -> Option<(usize, Error)> {
        let mut session = self.session();
        let mut runner = Runner::new(self.script.clone());
        let played = catch_panic(|| runner.finish(&mut session, &mut |it| drop(it.take_events())));
        let error = played.unwrap_or_else(|it| Err(runner.locate(&session, Error::invalid(it))));
        Some((runner.position(), error.err()?))
    }
}

/// The name of a line's step in small letters; empty for a comment.
pub fn step_of(line: &str) -> String {
    let first = words(line).ok().and_then(|words| words.into_iter().next());
    first.unwrap_or_default().to_lowercase()
}

/// The N of `frames N`.
pub fn frames_of(line: &str) -> Option<u64> {
    match &words(line).ok()?[..] {
        [step, count] if step.eq_ignore_ascii_case("frames") => count.parse().ok(),
        _ => None,
    }
}

/// Whether a line holds only for the very state that was recorded.
pub fn is_checkpoint(line: &str) -> bool {
    matches!(step_of(line).as_str(), "facts" | "checkpoint")
}

/// The same steps with each run of `frames` as one.
pub fn with_frames_joined(lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for line in lines {
        match joined.last().and_then(|last| frames_of(last)).zip(frames_of(&line)) {
            Some((before, more)) => {
                joined.pop();
                joined.push(format!("frames {}", before + more));
            }
            None => joined.push(line),
        }
    }
    joined
}
