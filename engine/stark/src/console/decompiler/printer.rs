//! Prints commands and statements, with an alias for each resource that is in memory.

use super::{Decompiled, Statement};
use crate::format::opcode::{Flow, Opcode};
use crate::format::xrc::{self, Argument, Reference};
use crate::tree::{Command, Node, Script, split};
use crate::world::View;
use std::collections::BTreeSet;
use wayfarer_core::text::CodePage;

pub struct Printer<'d, 's> {
    code_page: CodePage,
    /// Without it every reference prints as its address.
    view: Option<View<'d, 's>>,
    definitions: BTreeSet<String>,
}

impl<'d: 's, 's> Printer<'d, 's> {
    pub fn live(view: View<'d, 's>) -> Self {
        Self { view: Some(view), ..Self::plain(view.library.install.reading.code_page) }
    }

    pub fn plain(code_page: CodePage) -> Self {
        Self { code_page, view: None, definitions: BTreeSet::new() }
    }

    /// A command and its operands, without its links.
    pub fn call(&mut self, command: Command<'d>) -> String {
        let links = command.opcode().map_or(Flow::Next, Opcode::flow).link_count();
        let operands: Vec<_> = command
            .data
            .arguments
            .iter()
            .skip(links)
            .map(|argument| match argument {
                Argument::Zero => "0".into(),
                Argument::Integer(value) | Argument::OtherInteger(value) => value.to_string(),
                Argument::Reference(reference) => {
                    self.alias(command.node, reference).unwrap_or_else(|| reference.to_string())
                }
                Argument::Text(text) => self.code_page.decode(text),
            })
            .collect();
        let name = command
            .opcode()
            .map_or_else(|| format!("opcode{}", command.subtype), |opcode| opcode.name().into());
        format!("{name}({})", operands.join(", "))
    }

    fn alias(&mut self, from: Node<'d>, reference: &Reference) -> Option<String> {
        let view = self.view?;
        let (tree, steps) = split(from.tree.id, reference)?;
        let node = view.resident(tree)?.follow(steps)?;
        let name = node.typed().map_or(&node.entry.name[..], |table| view.table_name(table));
        let mut alias = node.kind.to_string();
        for word in name.split(|byte| !byte.is_ascii_alphanumeric()) {
            let letters = word
                .iter()
                .enumerate()
                .map(|(at, byte)| if at == 0 { byte.to_ascii_uppercase() } else { *byte });
            alias.extend(letters.map(char::from));
        }
        self.definitions.insert(format!("let {alias} = {reference}\n"));
        Some(alias)
    }

    /// The aliases, a line with one space, and the statements. Nothing for a script with no commands.
    pub fn listing(&mut self, decompiled: &Decompiled<'d>) -> String {
        let mut body = String::new();
        self.block(&decompiled.commands, &decompiled.body, 0, &mut body);
        self.with_definitions(&body)
    }

    /// Every command in file order with its index, and a jump wherever it does not lead to the next.
    pub fn flat_listing(&mut self, script: Script<'d>) -> String {
        let commands: Vec<_> = script.children::<xrc::Command>().collect();
        let mut body = String::new();
        for (position, &command) in commands.iter().enumerate() {
            let call = self.call(command);
            let jump = |answer: bool| match command.successor(answer) {
                Some(next) => format!("goto {}", next.index),
                None => "return".into(),
            };
            let line = match command.opcode().map_or(Flow::Next, Opcode::flow) {
                Flow::Branch => format!("if ({call}) {} else {}", jump(true), jump(false)),
                Flow::Next if command.successor(false) != commands.get(position + 1).copied() => {
                    format!("{call}; {}", jump(false))
                }
                _ => call,
            };
            body += &format!("{}: {line}\n", command.index);
        }
        self.with_definitions(&body)
    }

    fn with_definitions(&mut self, body: &str) -> String {
        let definitions: String = std::mem::take(&mut self.definitions).into_iter().collect();
        if body.is_empty() { String::new() } else { format!("{definitions} \n{body}") }
    }

    fn block(
        &mut self,
        commands: &[Command<'d>],
        block: &[Statement],
        depth: usize,
        text: &mut String,
    ) {
        let indent = "\t".repeat(depth);
        for statement in block {
            let mut test = |keyword: &str, command: usize, negated: bool| {
                format!(
                    "{keyword} ({}{})",
                    if negated { "!" } else { "" },
                    self.call(commands[command])
                )
            };
            let (head, body, otherwise) = match statement {
                Statement::Call(command) => {
                    *text += &format!("{indent}{}\n", self.call(commands[*command]));
                    continue;
                }
                Statement::If { test: command, negated, then, otherwise } => {
                    (test("if", *command, *negated), then, otherwise.as_ref())
                }
                Statement::While { test: command, negated, body } => {
                    (test("while", *command, *negated), body, None)
                }
                Statement::Loop(body) => ("loop".into(), body, None),
            };
            *text += &format!("{indent}{head} {{\n");
            self.block(commands, body, depth + 1, text);
            if let Some(otherwise) = otherwise {
                *text += &format!("{indent}}} else {{\n");
                self.block(commands, otherwise, depth + 1, text);
            }
            *text += &format!("{indent}}}\n");
        }
    }
}
