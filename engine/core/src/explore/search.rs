//! Decides which states have their moves made, and when to stop.

use super::graph::{Edge, Graph, ROOT};
use super::{Dice, Method, Options, Supervisor, in_parallel};
use crate::Result;
use crate::game::Explorer;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// How many states are handed to the threads at once.
const BATCH: usize = 256;
/// How many random games go on side by side. It is fixed, so that threads change no result.
const TABLES: usize = 8;
/// A random game is given up after this many moves in a row that it has made before.
const STALE_MOVES: u32 = 300;

pub struct Search<'a> {
    pub explorer: &'a dyn Explorer,
    options: &'a Options,
    supervisor: &'a dyn Supervisor,
    pub graph: Graph,
    /// Why it ended with states left to search.
    pub stop: Option<&'static str>,
}

/// A move, by its place and its name.
type Move = (Arc<str>, Arc<str>);

/// One random game.
struct Player {
    dice: Dice,
    node: usize,
    tries: BTreeMap<Move, u64>,
    stale: u32,
}

impl<'a> Search<'a> {
    pub fn run(
        explorer: &'a dyn Explorer,
        options: &'a Options,
        supervisor: &'a dyn Supervisor,
    ) -> Result<Self> {
        let graph = Graph::new(explorer.start()?);
        let mut search = Self { explorer, options, supervisor, graph, stop: None };
        match options.method {
            Method::Random(games) => search.wander(games)?,
            _ => search.exhaust()?,
        }
        Ok(search)
    }

    fn goes_on(&self) -> bool {
        self.stop.is_none() && !self.graph.is_exhausted()
    }

    /// Nodes are numbered as they are found, so taking them in order is a breadth-first search.
    fn exhaust(&mut self) -> Result<()> {
        while self.goes_on() {
            self.expand((self.graph.expanded..self.graph.nodes.len()).take(BATCH).collect())?;
        }
        Ok(())
    }

    fn wander(&mut self, games: u32) -> Result<()> {
        let options = self.options;
        let mut waiting = (0..games).map(|game| Player {
            dice: Dice::new(options, game.into()),
            node: ROOT,
            tries: BTreeMap::new(),
            stale: 0,
        });
        let (mut players, mut tried) = (Vec::new(), BTreeSet::new());
        while self.goes_on() {
            players.extend(waiting.by_ref().take(TABLES - players.len()));
            if players.is_empty() {
                self.stop = Some("the random games have all been played");
            } else if self.supervisor.is_out_of_time() {
                self.stop = Some(OUT_OF_TIME);
            } else {
                players.retain_mut(|player| player.advance(&self.graph, &mut tried));
                let nodes: BTreeSet<_> = players.iter().map(|player| player.node).collect();
                self.expand(nodes.into_iter().collect())?;
            }
        }
        Ok(())
    }

    /// Makes the moves of some open nodes, as far as the budget goes.
    fn expand(&mut self, mut nodes: Vec<usize>) -> Result<()> {
        let Self { explorer, options, supervisor, graph, stop } = self;
        let room = options.most_states.saturating_sub(graph.expanded - 1);
        if room == 0 || graph.bytes > options.most_bytes {
            *stop =
                Some(if room == 0 { "the limit of states was reached" } else { "memory ran out" });
            return Ok(());
        }
        nodes.truncate(room);
        let expansions = in_parallel(nodes.len(), options.threads, |at| {
            supervisor.progress((graph.expanded - 1 + at) as u64, graph.nodes.len() as u64 - 1);
            let snapshot = graph.nodes[nodes[at]].snapshot.as_ref()?;
            (!supervisor.is_out_of_time()).then(|| explorer.expand(snapshot))
        });
        *stop = (expansions.len() < nodes.len()).then_some(OUT_OF_TIME);
        for (node, expansion) in nodes.into_iter().zip(expansions) {
            graph.add(node, expansion?);
        }
        Ok(())
    }
}

pub const OUT_OF_TIME: &str = "time ran out";

impl Player {
    /// Plays up to a node whose moves are not known yet. False if the game is over before that.
    fn advance(&mut self, graph: &Graph, tried: &mut BTreeSet<Move>) -> bool {
        while !graph.nodes[self.node].is_open() {
            let node = &graph.nodes[self.node];
            let move_of = |edge: &Edge| (node.place.clone(), edge.name.clone());
            let weight = |edge: &Edge| {
                let own = move_of(edge);
                let tries = self.tries.get(&own).map_or(0, |tries| (*tries).min(15));
                let is_open = edge.state().is_some_and(|to| graph.nodes[to].is_open());
                let favours = u32::from(is_open) + u32::from(!tried.contains(&own));
                (4096 / (1 + tries).pow(3)) << (2 * favours)
            };
            let weights: Vec<u64> = node.edges.iter().map(weight).collect();
            let mut lot = self.dice.below(weights.iter().sum());
            let mut is_drawn =
                |weight: u64| lot.checked_sub(weight).map(|rest| lot = rest).is_none();
            let drawn = node.edges.iter().zip(weights).find(|(_, weight)| is_drawn(*weight));
            let Some((edge, _)) = drawn else { return false };
            tried.insert(move_of(edge));
            let tries = self.tries.entry(move_of(edge)).or_default();
            self.stale = if *tries == 0 { 0 } else { self.stale + 1 };
            *tries += 1;
            match edge.state() {
                Some(to) if self.stale < STALE_MOVES => self.node = to,
                _ => return false,
            }
        }
        true
    }
}
