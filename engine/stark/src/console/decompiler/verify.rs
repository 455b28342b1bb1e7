//! Checks that the statements lead from command to command as the script does.

use super::Statement;
use super::graph::{Exits, Graph};
use crate::tree::Command;

/// Where the statements go on.
#[derive(Clone, Copy, Default)]
enum Lead {
    #[default]
    Nowhere,
    /// Into a block with no statement.
    Empty,
    To(usize),
}

/// How often a command is printed, and where its first printing leads.
#[derive(Clone, Copy, Default)]
struct Printing {
    count: usize,
    follower: Lead,
    yes: Lead,
    no: Lead,
}

fn start_of(block: &[Statement]) -> Lead {
    match block.first() {
        None => Lead::Empty,
        Some(Statement::Loop(body)) => start_of(body),
        Some(
            Statement::Call(command)
            | Statement::If { test: command, .. }
            | Statement::While { test: command, .. },
        ) => Lead::To(*command),
    }
}

fn trace(block: &[Statement], after: Lead, printings: &mut [Printing]) {
    for (position, statement) in block.iter().enumerate() {
        let follower =
            if position + 1 < block.len() { start_of(&block[position + 1..]) } else { after };
        let mut note = |command: usize, negated: bool, taken: Lead, not_taken: Lead| {
            let (yes, no) = if negated { (not_taken, taken) } else { (taken, not_taken) };
            match &mut printings[command] {
                first @ Printing { count: 0, .. } => {
                    *first = Printing { count: 1, follower, yes, no }
                }
                again => again.count += 1,
            }
        };
        match statement {
            Statement::Call(command) => note(*command, false, Lead::Nowhere, Lead::Nowhere),
            Statement::If { test, negated, then, otherwise } => {
                note(
                    *test,
                    *negated,
                    start_of(then),
                    otherwise.as_deref().map_or(follower, start_of),
                );
                [Some(then), otherwise.as_ref()]
                    .into_iter()
                    .flatten()
                    .for_each(|side| trace(side, follower, printings));
            }
            Statement::While { test, negated, body } => {
                note(*test, *negated, start_of(body), follower);
                trace(body, Lead::To(*test), printings);
            }
            Statement::Loop(body) => trace(body, start_of(body), printings),
        }
    }
}

pub(super) fn first_discrepancy(
    graph: &Graph,
    body: &[Statement],
    commands: &[Command],
) -> Option<String> {
    let mut printings = vec![Printing::default(); commands.len()];
    trace(body, Lead::Nowhere, &mut printings);
    let shared = graph.shared_endings();
    printings.iter().enumerate().find_map(|(command, printing)| {
        let compare = |edge: &str, lead: Lead, expected: usize| match lead {
            Lead::Nowhere => Some(format!("does not have a {edge} in the AST")),
            Lead::Empty => Some(format!("has an empty {edge} in the AST")),
            Lead::To(found) if found == expected => None,
            Lead::To(found) => Some(format!(
                "has an unexpected {edge} {} in the AST, should be {}",
                commands[found].index, commands[expected].index
            )),
        };
        let discrepancy = match (printing.count, graph.exits[command]) {
            (0, _) => Some("not found in the AST".into()),
            (count @ 2.., _) if !shared[command] => Some(format!("found {count} times in the AST")),
            (_, Exits::None) => None,
            (_, Exits::Next(next)) => compare("follower", printing.follower, next),
            (_, Exits::Branch { yes, no }) => compare("trueBranch", printing.yes, yes)
                .or_else(|| compare("falseBranch", printing.no, no)),
        };
        discrepancy.map(|what| format!("Command {} {what}", commands[command].index))
    })
}
