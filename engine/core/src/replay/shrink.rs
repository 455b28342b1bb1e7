//! Cuts a failing recording to a short one that fails in the same way.

use super::Create;
use super::recording::{Recording, frames_of, is_checkpoint, step_of, with_frames_joined};
use crate::catch_panic;
use crate::game::Game;
use crate::steps::{Session, quote, restore_line, words};
use crate::{Error, Result};
use std::collections::BTreeMap;
use std::path::Path;

/// The first line of the result begins with this.
pub const SHRUNK: &str = "# Shrunk by Wayfarer";
/// The ticks that one search may play: about four hours of game time.
const BUDGET: u64 = 400_000;
/// What setting up a try counts as.
const TICKS_A_TRY: u64 = 30;
/// A result longer than this, a minute, is made to start from a saved state.
const SHORT: u64 = 1800;
/// The ticks between the states that it can start from.
const STATE_EVERY: u64 = 300;

pub struct Shrunk {
    /// The text of the new recording.
    pub steps: String,
    /// The ticks up to the failure, before and after.
    pub ticks: [u64; 2],
}

pub fn shrink(path: &Path, create: Create) -> Result<Shrunk> {
    let recording = Recording::open(path, create)?;
    let Some((position, _)) = recording.failure() else {
        return Err(Error::invalid("it does not fail, so there is nothing to shrink")
            .within(path.display()));
    };
    let lines = &recording.script.body()[..=position];
    let plain: Vec<_> = (lines.iter())
        .filter(|line| !is_checkpoint(line) && !step_of(line).is_empty())
        .cloned()
        .collect();
    let (before, failure) = play(recording.session(), &plain);
    let short = match failure {
        Some((_, cause)) => Search { recording: &recording, cause, budget: BUDGET }.run(&plain),
        None => since_last_checkpoint(&recording, lines)?,
    };
    let timed: Vec<_> = short.iter().filter(|line| !is_checkpoint(line)).cloned().collect();
    let (after, _) = play(recording.session(), &timed);
    let head = recording.script.head().iter().filter(|line| !step_of(line).is_empty());
    let lines: String = head.chain(&short).map(|line| format!("{line}\n")).collect();
    Ok(Shrunk { steps: format!("{SHRUNK}. Its last step fails.\n{lines}"), ticks: [before, after] })
}

/// How many ticks the lines take, and the position and the cause of a failure.
fn play(mut session: Session, lines: &[String]) -> (u64, Option<(usize, String)>) {
    let mut ticks = 0;
    for (position, line) in lines.iter().enumerate() {
        // A rewind turns the session's own count back.
        let before = session.ticks();
        let result = catch_panic(|| session.run(line).map_err(|error| error.to_string()));
        ticks += session.ticks().saturating_sub(before);
        if let Err(cause) = result.flatten() {
            return (ticks, Some((position, cause)));
        }
    }
    (ticks, None)
}

/// The steps that bring a new game to where one stands after `played`.
fn continuing(game: &dyn Game, played: &[String]) -> Vec<String> {
    // What the host has told the game is no part of its state.
    let last = |step| played.iter().rev().find(|line| step_of(line) == step).cloned();
    let settings = played.iter().filter(|line| step_of(line) == "set").cloned();
    let restore = restore_line(game, &game.snapshot());
    settings.chain(last("slots")).chain([restore]).chain(last("files")).collect()
}

/// No input can be left out before a hash, but the game can start at the last one that held.
fn since_last_checkpoint(recording: &Recording, lines: &[String]) -> Result<Vec<String>> {
    let earlier = &lines[..lines.len() - 1];
    let Some(good) = earlier.iter().rposition(|line| step_of(line) == "checkpoint") else {
        return Ok(lines.into());
    };
    let (played, rest) = lines.split_at(good);
    let mut session = recording.session();
    let mut facts = BTreeMap::new();
    for line in played {
        match step_of(line).as_str() {
            "facts" => {
                let words = words(line)?;
                facts.extend(words[1..].chunks_exact(2).map(|it| (quote(&it[0]), quote(&it[1]))));
            }
            "checkpoint" => {}
            _ => _ = session.run(line)?,
        }
    }
    let mut short = continuing(session.game(), played);
    let noted: String = facts.iter().map(|(name, value)| format!(" {name} {value}")).collect();
    short.extend((!noted.is_empty()).then(|| format!("facts{noted}")));
    short.extend_from_slice(rest);
    Ok(short)
}

struct Search<'a> {
    recording: &'a Recording,
    cause: String,
    budget: u64,
}

impl Search<'_> {
    fn run(&mut self, lines: &[String]) -> Vec<String> {
        let short = self.reduce(lines.into());
        if play(self.recording.session(), &short).0 <= SHORT {
            return short;
        }
        self.budget = BUDGET;
        self.latest_start(lines).map_or(short, |late| self.reduce(late))
    }

    /// The lines up to the failure, if it is the same and the budget is not used up.
    fn failing(&mut self, mut lines: Vec<String>) -> Option<Vec<String>> {
        self.budget = self.budget.checked_sub(TICKS_A_TRY)?;
        let (ticks, failure) = play(self.recording.session(), &lines);
        self.budget = self.budget.saturating_sub(ticks);
        let (position, _) = failure.filter(|(_, cause)| *cause == self.cause)?;
        lines.truncate(position + 1);
        Some(lines)
    }

    /// Leaves out ever smaller runs of lines, and then shortens each wait.
    fn reduce(&mut self, mut lines: Vec<String>) -> Vec<String> {
        let mut size = lines.len();
        while size > 1 && self.budget >= TICKS_A_TRY {
            size = size.div_ceil(2);
            let mut start = 0;
            while start < lines.len() && self.budget >= TICKS_A_TRY {
                let end = (start + size).min(lines.len());
                match self.failing([&lines[..start], &lines[end..]].concat()) {
                    Some(fewer) => lines = fewer,
                    None => start = end,
                }
            }
        }
        lines = self.failing(with_frames_joined(lines.clone())).unwrap_or(lines);
        let mut position = 0;
        while position < lines.len() {
            let half =
                frames_of(&lines[position]).filter(|ticks| *ticks > 1).map(|ticks| ticks / 2);
            let shorter = half.and_then(|ticks| {
                let mut shorter = lines.clone();
                shorter[position] = format!("frames {ticks}");
                self.failing(shorter)
            });
            match shorter {
                Some(shorter) => lines = shorter,
                None => position += 1,
            }
        }
        lines
    }

    /// The lines from the latest state in which the failure is yet to come about.
    fn latest_start(&mut self, lines: &[String]) -> Option<Vec<String>> {
        let (last, earlier) = lines.split_last()?;
        let mut session = self.recording.session();
        let (mut states, mut next) = (Vec::new(), 0);
        for (position, line) in earlier.iter().enumerate() {
            if session.ticks() >= next {
                next = session.ticks() + STATE_EVERY;
                states.push((position, session.game().fork()));
            }
            session.run(line).ok()?;
        }
        states.into_iter().rev().find_map(|(position, game)| {
            let start = continuing(&*game, &lines[..position]);
            let is_too_late =
                self.failing([&start[..], std::slice::from_ref(last)].concat()).is_some();
            if is_too_late { None } else { self.failing([&start[..], &lines[position..]].concat()) }
        })
    }
}
