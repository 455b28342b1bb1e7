//! Lets the engine play a game, to find its ending, its dead ends and its hangs.
//!
//! A game's [`Explorer`](crate::game::Explorer) says what follows from a state. `search` builds the
//! `graph` of states from that, `findings` reads the graph, and `dot` draws it. `raw` knows no
//! moves, and sends random input instead.

mod dot;
mod findings;
mod graph;
mod raw;
mod report;
mod script;
mod search;

pub use report::{Finding, Report, Route};
pub use script::MARK;

use crate::game::{Game, Quest};
use crate::steps::Header;
use crate::{ErrorKind, Result};
use script::Scribe;
use search::Search;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What counts as one random game, in an engine that has no moves to search.
const TICKS_A_GAME: u64 = 10_000;

/// How the game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Every move in every state, nearest states first.
    #[default]
    Exhaust,
    /// This many games of random moves that favour what is untried. In an engine without moves to
    /// search, they are sentences and verbs that the game knows, among random input.
    Random(u32),
    /// This many ticks of random mouse, keyboard and gamepad input.
    RawInput(u64),
}

#[derive(Clone, Debug)]
pub struct Options {
    pub quest: Quest,
    pub method: Method,
    /// How the game was started, for the head of each steps file. Its seed is the search's too.
    pub header: Header,
    pub threads: usize,
    pub most_states: usize,
    pub most_bytes: usize,
    /// Whether [`Report::dot`] is wanted.
    pub draws: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            quest: Quest::default(),
            method: Method::default(),
            header: Header::default(),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            most_states: usize::MAX,
            most_bytes: usize::MAX,
            draws: false,
        }
    }
}

/// The program that waits for a search. The engine has no clock, so the time limit is its job.
pub trait Supervisor: Sync {
    fn is_out_of_time(&self) -> bool {
        false
    }

    /// Of a search, `total` is the states found so far.
    fn progress(&self, _done: u64, _total: u64) {}
}

/// Waits for as long as it takes.
impl Supervisor for () {}

/// Plays on from where a game stands: a new game, if that is the main menu. Unless time runs out,
/// the report is the same at any number of threads.
pub fn explore(game: &dyn Game, options: &Options, supervisor: &dyn Supervisor) -> Result<Report> {
    if let Method::RawInput(ticks) = options.method {
        return raw::play(game, ticks, options, supervisor);
    }
    let explorer = match (game.explorer(&options.quest), options.method) {
        (Err(error), Method::Random(games))
            if error.kind() == ErrorKind::Unsupported
                && options.quest.goals.is_empty()
                && !game.coverage().is_empty() =>
        {
            return raw::play(game, u64::from(games) * TICKS_A_GAME, options, supervisor);
        }
        (explorer, _) => explorer?,
    };
    let search = Search::run(&*explorer, options, supervisor)?;
    let mut report = findings::report(&search, &Scribe::new(game, options, explorer.origin()))?;
    report.dot = options.draws.then(|| dot::draw(&search.graph, &game.identity().title));
    Ok(report)
}

/// Does numbered jobs on several threads, and gives the results up to the first that is `None`.
/// The threads are plain ones, since a game that waits on the shared pool must not pick up another.
fn in_parallel<T: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> Option<T> + Sync,
) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let numbers = numbers.take_while(|number| *number < count);
        numbers.map_while(|number| Some((number, job(number)?))).collect::<Vec<_>>()
    };
    let mut done = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads.min(count)).map(|_| scope.spawn(work)).collect();
        let mut done = work();
        for other in others {
            done.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_by_key(|(number, _)| *number);
    done.into_iter().zip(0..).map_while(|((number, it), at)| (number == at).then_some(it)).collect()
}

/// Seeded random numbers that no library's release can change.
struct Dice(u64);

impl Dice {
    fn new(options: &Options, stream: u64) -> Self {
        Self(crate::hash::mix(crate::hash::mix(options.header.seed.unwrap_or(1), 0), stream))
    }

    /// A number below `count`.
    fn below(&mut self, count: u64) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        crate::hash::mix(self.0, 0) % count.max(1)
    }

    fn pick<'a, T>(&mut self, all: &'a [T]) -> &'a T {
        &all[self.below(all.len() as u64) as usize]
    }
}
