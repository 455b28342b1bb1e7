//! A game seen as states and the moves between them, which is what `explore` searches.

use crate::Result;
use std::collections::{BTreeMap, BTreeSet};

/// What a search asks of a game.
#[derive(Clone, Debug)]
pub struct Quest {
    /// Conditions that must all hold to win. With none, any ending wins.
    pub goals: Vec<String>,
    /// For how many ticks the player may be kept waiting before that is a hang.
    pub patience: u32,
}

impl Default for Quest {
    /// Ten minutes of patience.
    fn default() -> Self {
        Self { goals: Vec::new(), patience: 18_182 }
    }
}

/// The moves of one game. Every result follows from the arguments alone.
pub trait Explorer: Sync {
    /// The snapshot from which the first steps begin, unless that is the main menu.
    fn origin(&self) -> Option<&[u8]>;

    /// Plays up to the moment when the player first has control.
    fn start(&self) -> Result<Expansion>;

    /// Makes every move that the player has in a state.
    fn expand(&self, snapshot: &[u8]) -> Result<Expansion>;

    /// All that play could reach. An [`Expansion`] names these by position.
    fn contents(&self) -> &[Content];

    /// Whether anything in the game's data could win it.
    fn has_ending(&self) -> bool;
}

#[derive(Clone, Debug)]
pub struct Content {
    pub kind: ContentKind,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ContentKind {
    Place,
    Item,
    Script,
    Line,
    Hotspot,
}

/// All that follows from one state.
#[derive(Default)]
pub struct Expansion {
    pub place: String,
    /// A move that chance or the player's position decides has several.
    pub outcomes: Vec<Outcome>,
    pub reached: BTreeSet<u32>,
    /// The hotspots that have actions and cannot be clicked, each with the cause.
    pub hidden: BTreeMap<u32, String>,
    /// Why the outcomes may be only a sample.
    pub sampled: BTreeSet<String>,
}

pub struct Outcome {
    /// The move, as a player would say it.
    pub name: String,
    /// The words of each step that repeats it to the tick.
    pub steps: Vec<Vec<String>>,
    pub end: End,
    /// The hash of the whole state at its end; none after a panic.
    pub hash: Option<u64>,
    pub faults: Vec<String>,
}

pub enum End {
    /// The game waits for the player. States with equal keys play alike.
    State {
        key: u64,
        snapshot: Vec<u8>,
        in_dialog: bool,
    },
    Won,
    /// The game is over, and the goal was not met.
    Lost,
    /// Control does not come back, for this cause.
    Hung(String),
    Panicked(String),
}
