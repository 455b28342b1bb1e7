//! Turns a script's graph of commands back into `if`, `while` and `loop`.
//!
//! The forms, and the reasons for giving up, are those that ScummVM's console prints.

mod graph;
mod printer;
mod structure;
mod verify;

pub use printer::Printer;

use crate::tree::{Command, Script};
use graph::Graph;

/// Finding the structure takes time in the square of this.
const MOST_COMMANDS: usize = 2000;

pub struct Decompiled<'d> {
    commands: Vec<Command<'d>>,
    body: Vec<Statement>,
    /// Why `body` does not do what the commands do.
    pub failure: Option<String>,
}

/// Commands are named by their position in the script's file order.
enum Statement {
    Call(usize),
    If { test: usize, negated: bool, then: Vec<Statement>, otherwise: Option<Vec<Statement>> },
    While { test: usize, negated: bool, body: Vec<Statement> },
    Loop(Vec<Statement>),
}

pub fn decompile(script: Script<'_>) -> Decompiled<'_> {
    // Of commands with one index, links reach only the first.
    let counts =
        |it: &Command| script.child(it.index) == Some(*it) || script.entry_point() == Some(*it);
    let commands: Vec<Command> = script.children().filter(counts).collect();
    let structured = || -> Result<_, String> {
        if commands.len() > MOST_COMMANDS {
            return Err(format!("The script has more than {MOST_COMMANDS} commands"));
        }
        let graph = Graph::new(&commands)?;
        let body = structure::find(&graph)?;
        let failure = verify::first_discrepancy(&graph, &body, &commands);
        Ok((body, failure))
    };
    let found = if commands.is_empty() { Ok((Vec::new(), None)) } else { structured() };
    let (body, failure) = found.unwrap_or_else(|reason| (Vec::new(), Some(reason)));
    Decompiled { commands, body, failure }
}
