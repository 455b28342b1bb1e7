//! A script's commands as a graph, and the questions that finding its structure asks.

use crate::format::opcode::{Flow, Opcode};
use crate::tree::Command;

/// A run that ends the script may be printed more than once if it is no longer than this.
const LONGEST_SHARED_ENDING: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Exits {
    None,
    Next(usize),
    Branch { yes: usize, no: usize },
}

impl Exits {
    /// The true side comes first.
    pub fn targets(self) -> impl DoubleEndedIterator<Item = usize> {
        match self {
            Self::None => [None, None],
            Self::Next(next) => [Some(next), None],
            Self::Branch { yes, no } => [Some(yes), Some(no)],
        }
        .into_iter()
        .flatten()
    }
}

pub(super) struct Graph {
    pub entry: usize,
    pub exits: Vec<Exits>,
    /// Whether more than one command leads to each.
    is_join: Vec<bool>,
}

impl Graph {
    pub fn new(commands: &[Command]) -> Result<Self, String> {
        if let Some(unknown) = commands.iter().find(|command| command.opcode().is_none()) {
            return Err(format!("Command subtype {} is not described", unknown.subtype));
        }
        let exits = |command: &Command| {
            let successor = |answer| {
                let next = command
                    .successor(answer)
                    .and_then(|next| commands.iter().position(|it| *it == next));
                next.ok_or_else(|| {
                    format!("Command {} leads to a command that does not exist", command.index)
                })
            };
            Ok(match command.opcode().map(Opcode::flow) {
                Some(Flow::Branch) if successor(true)? != successor(false)? => {
                    Exits::Branch { yes: successor(true)?, no: successor(false)? }
                }
                Some(Flow::Stop) => Exits::None,
                _ => Exits::Next(successor(false)?),
            })
        };
        let exits = commands.iter().map(exits).collect::<Result<Vec<_>, String>>()?;
        let entry = commands.iter().position(|command| command.opcode() == Some(Opcode::Begin));
        let mut arrivals = vec![0; commands.len()];
        exits.iter().flat_map(|exits| exits.targets()).for_each(|target| arrivals[target] += 1);
        let is_join = arrivals.into_iter().map(|count: usize| count > 1).collect();
        Ok(Self { entry: entry.ok_or("The script has no entry point")?, exits, is_join })
    }

    /// The commands that can be reached from one, depth first, by the steps that `takes` allows.
    pub fn walk(&self, from: usize, takes: impl Fn(usize, usize) -> bool) -> Vec<usize> {
        let (mut seen, mut order) = (vec![false; self.exits.len()], Vec::new());
        let mut pending = vec![from];
        while let Some(command) = pending.pop() {
            if !std::mem::replace(&mut seen[command], true) {
                order.push(command);
                pending.extend(
                    self.exits[command].targets().rev().filter(|&next| takes(command, next)),
                );
            }
        }
        order
    }

    /// The first command of each straight run that can be reached, false sides first.
    pub fn run_starts(&self) -> Vec<usize> {
        let (mut seen, mut starts, mut pending) =
            (vec![false; self.exits.len()], Vec::new(), vec![self.entry]);
        while let Some(start) = pending.pop() {
            if !std::mem::replace(&mut seen[start], true) {
                starts.push(start);
                pending.extend(
                    self.run(start).last().into_iter().flat_map(|&last| self.exits[last].targets()),
                );
            }
        }
        starts
    }

    /// The commands from one up to a branch, an end, or a command that others lead to as well.
    pub fn run(&self, start: usize) -> Vec<usize> {
        let next = |&command: &usize| match self.exits[command] {
            Exits::Next(next) if !self.is_join[next] && next != self.entry => Some(next),
            _ => None,
        };
        std::iter::successors(Some(start), next).take(self.exits.len()).collect()
    }

    /// Which commands belong to a short ending, which the game's compiler shares between paths.
    pub fn shared_endings(&self) -> Vec<bool> {
        let mut shared = vec![false; self.exits.len()];
        for run in self.run_starts().into_iter().map(|start| self.run(start)) {
            let ends = run.last().is_some_and(|&last| matches!(self.exits[last], Exits::None));
            run.iter()
                .for_each(|&command| shared[command] = ends && run.len() <= LONGEST_SHARED_ENDING);
        }
        shared
    }
}
