//! The states found so far and the moves between them.

use crate::game::{End, Expansion, Outcome};
use crate::hash::Table;
use crate::steps::quote;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

/// The node before the first state. Its one move is to start the game.
pub const ROOT: usize = 0;

#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    by_key: Table<u64, usize>,
    /// Most names and steps come up again and again.
    texts: BTreeSet<Arc<str>>,
    /// Positions among the game's contents.
    pub reached: BTreeSet<u32>,
    /// Of each hotspot that could not be clicked: the first node where that was so, and why.
    pub hidden: BTreeMap<u32, (usize, String)>,
    /// The first move that met each fault.
    pub faults: BTreeMap<String, Link>,
    pub sampled: BTreeSet<String>,
    /// How many nodes have had their moves made, the root included.
    pub expanded: usize,
    pub moves: u64,
    /// Roughly, the memory that all this takes.
    pub bytes: usize,
}

/// The state that stands for all with its key.
#[derive(Default)]
pub struct Node {
    pub key: u64,
    /// The move that led to exactly this state, so that steps along these links repeat to the tick.
    pub parent: Option<Link>,
    /// Kept until its moves have been made.
    pub snapshot: Option<Box<[u8]>>,
    pub place: Arc<str>,
    pub in_dialog: bool,
    /// Its moves may have outcomes that were not seen.
    pub is_sampled: bool,
    /// A move that changes nothing has no edge, unless it is the first to meet a fault.
    pub edges: Box<[Edge]>,
}

/// An edge, by its node and its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(pub usize, pub usize);

#[derive(Clone)]
pub struct Edge {
    pub name: Arc<str>,
    /// Whole lines.
    pub steps: Arc<str>,
    pub hash: Option<u64>,
    pub to: Target,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Target {
    State(usize),
    Won,
    Lost,
    Hung(Arc<str>),
    Panicked(Arc<str>),
}

impl Node {
    pub fn is_open(&self) -> bool {
        self.snapshot.is_some()
    }

    pub fn next(&self) -> impl Iterator<Item = usize> {
        self.edges.iter().filter_map(Edge::state)
    }

    pub fn wins(&self) -> bool {
        self.edges.iter().any(|edge| edge.to == Target::Won)
    }
}

impl Edge {
    pub fn state(&self) -> Option<usize> {
        if let Target::State(node) = self.to { Some(node) } else { None }
    }
}

/// The lines of a move's steps.
pub fn lines_of(outcome: &Outcome) -> String {
    let line = |words: &Vec<String>| {
        words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ") + "\n"
    };
    outcome.steps.iter().map(line).collect()
}

impl Graph {
    pub fn new(start: Expansion) -> Self {
        let mut graph = Self { nodes: vec![Node::default()], ..Self::default() };
        graph.add(ROOT, start);
        graph
    }

    /// Takes in all that follows from a node.
    pub fn add(&mut self, from: usize, expansion: Expansion) {
        let Expansion { place, outcomes, reached, hidden, mut sampled } = expansion;
        self.moves += outcomes.len() as u64;
        self.expanded += 1;
        self.reached.extend(reached);
        for (hotspot, cause) in hidden {
            self.hidden.entry(hotspot).or_insert((from, cause));
        }
        let mut edges = Vec::new();
        for outcome in outcomes {
            let link = Link(from, edges.len());
            edges.extend(self.edge_for(link, outcome));
        }
        let place = self.share(&place);
        let node = &mut self.nodes[from];
        self.bytes += size_of_val(&edges[..]);
        self.bytes -= node.snapshot.take().map_or(0, |snapshot| snapshot.len());
        (node.place, node.edges, node.is_sampled) = (place, edges.into(), !sampled.is_empty());
        self.sampled.append(&mut sampled);
    }

    fn edge_for(&mut self, link: Link, mut outcome: Outcome) -> Option<Edge> {
        let known_faults = self.faults.len();
        for fault in outcome.faults.drain(..) {
            self.faults.entry(fault).or_insert(link);
        }
        let steps = lines_of(&outcome);
        let to = match outcome.end {
            End::State { key, snapshot, in_dialog } => {
                let node = *self.by_key.entry(key).or_insert(self.nodes.len());
                if node == self.nodes.len() {
                    // The vector of nodes and the table of keys are half empty after they grow.
                    self.bytes += 2 * (size_of::<Node>() + 16) + snapshot.len();
                    let (parent, snapshot) = (Some(link), Some(snapshot.into()));
                    self.nodes.push(Node { key, parent, snapshot, in_dialog, ..Node::default() });
                }
                Target::State(node)
            }
            End::Won => Target::Won,
            End::Lost => Target::Lost,
            End::Hung(cause) => Target::Hung(self.share(&cause)),
            End::Panicked(message) => Target::Panicked(self.share(&message)),
        };
        (to != Target::State(link.0) || self.faults.len() > known_faults).then(|| Edge {
            name: self.share(&outcome.name),
            steps: self.share(&steps),
            hash: outcome.hash,
            to,
        })
    }

    fn share(&mut self, text: &str) -> Arc<str> {
        self.texts.get(text).cloned().unwrap_or_else(|| {
            let shared: Arc<str> = text.into();
            self.bytes += text.len() + 64;
            self.texts.insert(shared.clone());
            shared
        })
    }

    pub fn is_exhausted(&self) -> bool {
        self.expanded == self.nodes.len()
    }

    pub fn edge(&self, Link(node, position): Link) -> &Edge {
        &self.nodes[node].edges[position]
    }

    /// Every edge, in the order in which their nodes were found.
    pub fn links(&self) -> impl Iterator<Item = (Link, &Edge)> {
        self.nodes.iter().enumerate().flat_map(|(from, node)| {
            node.edges.iter().enumerate().map(move |(position, edge)| (Link(from, position), edge))
        })
    }

    /// The moves that were played up to this one, which is the last.
    pub fn history(&self, last: Link) -> Vec<Link> {
        path(last, |node| self.nodes[node].parent)
    }

    /// The fewest moves that win.
    pub fn shortest_win(&self) -> Option<Vec<Link>> {
        let mut parents = vec![None; self.nodes.len()];
        let mut queue = VecDeque::from([ROOT]);
        while let Some(from) = queue.pop_front() {
            for (position, edge) in self.nodes[from].edges.iter().enumerate() {
                match edge.to {
                    Target::Won => return Some(path(Link(from, position), |node| parents[node])),
                    Target::State(to) if parents[to].is_none() => {
                        parents[to] = Some(Link(from, position));
                        queue.push_back(to);
                    }
                    _ => {}
                }
            }
        }
        None
    }

    /// For each node, the nodes with an edge to it.
    pub fn sources(&self) -> Vec<Vec<usize>> {
        let mut sources = vec![Vec::new(); self.nodes.len()];
        for (Link(from, _), edge) in self.links() {
            edge.state().into_iter().for_each(|to| sources[to].push(from));
        }
        sources
    }

    /// For each node, whether it is or can lead to one of the chosen.
    pub fn leading_to(&self, chosen: impl Fn(&Node) -> bool) -> Vec<bool> {
        let sources = self.sources();
        let mut leads: Vec<_> = self.nodes.iter().map(chosen).collect();
        let mut pending: Vec<_> = (0..leads.len()).filter(|node| leads[*node]).collect();
        while let Some(node) = pending.pop() {
            pending.extend(
                sources[node].iter().filter(|it| !std::mem::replace(&mut leads[**it], true)),
            );
        }
        leads
    }

    /// For each node, whether it can win, or might through one that was not searched.
    pub fn hopeful(&self) -> Vec<bool> {
        self.leading_to(|node| node.is_open() || node.wins())
    }
}

fn path(last: Link, parent: impl Fn(usize) -> Option<Link>) -> Vec<Link> {
    let mut links: Vec<_> = std::iter::successors(Some(last), |link| parent(link.0)).collect();
    links.reverse();
    links
}
