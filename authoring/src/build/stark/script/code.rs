//! A script's commands while their links are still labels.

use crate::build::Span;
use wayfarer_stark::format::opcode::Opcode;
use wayfarer_stark::format::xrc::Argument;

#[derive(Clone, Copy)]
pub struct Label(usize);

#[derive(Clone)]
enum Entry {
    /// A link that is not given leads to the next entry.
    Command(Opcode, Option<[Label; 2]>, Vec<Argument>),
    /// The format has no jump: links lead straight to its target.
    Jump(Label),
}

pub struct Code {
    /// Where the commands that are added now were written; nowhere for the compiler's own.
    pub span: Span,
    entries: Vec<Entry>,
    /// Of each entry.
    spans: Vec<Span>,
    /// The entry before which each label stands.
    labels: Vec<usize>,
}

impl Code {
    pub fn new() -> Self {
        let (span, entries, spans, labels) = Default::default();
        let mut code = Self { span, entries, spans, labels };
        code.command(Opcode::Begin, Vec::new());
        code
    }

    fn push(&mut self, entry: Entry) {
        // The game cannot be stopped at an end.
        let is_end = matches!(entry, Entry::Command(Opcode::End, ..));
        self.spans.push(if is_end { Span::default() } else { self.span });
        self.entries.push(entry);
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() - 1)
    }

    pub fn mark(&mut self, label: Label) {
        self.labels[label.0] = self.entries.len();
    }

    pub fn command(&mut self, opcode: Opcode, operands: Vec<Argument>) {
        self.push(Entry::Command(opcode, None, operands));
    }

    pub fn branch(
        &mut self,
        opcode: Opcode,
        operands: Vec<Argument>,
        if_true: Label,
        if_false: Label,
    ) {
        self.push(Entry::Command(opcode, Some([if_false, if_true]), operands));
    }

    pub fn jump(&mut self, to: Label) {
        self.push(Entry::Jump(to));
    }

    /// Each command with all its arguments and its span. Links count commands from 0.
    pub fn finish(mut self) -> Vec<(Opcode, Vec<Argument>, Span)> {
        self.command(Opcode::End, Vec::new());
        let last = self.entries.len() - 1;
        let position = |label: Label| self.labels[label.0].min(last);
        // Jumps that lead round in a circle need a command to spin on. Only loops jump backwards.
        for at in 0..last {
            let mut next = at;
            for _ in 0..64 {
                let Entry::Jump(label) = self.entries[next] else { break };
                next = position(label);
            }
            if let (&Entry::Jump(label), Entry::Jump(_)) = (&self.entries[at], &self.entries[next])
            {
                self.entries[at] = Entry::Command(Opcode::DoNothing, Some([label; 2]), Vec::new());
            }
        }
        let mut count = 0;
        let mut number =
            |entry: &Entry| (count, count += i32::from(matches!(entry, Entry::Command(..)))).0;
        let numbers: Vec<_> = self.entries.iter().map(&mut number).collect();
        let link = |mut at: usize| loop {
            match self.entries[at] {
                Entry::Jump(label) => at = position(label),
                Entry::Command(..) => break Argument::Integer(numbers[at]),
            }
        };
        let command = |(at, entry): (usize, &Entry)| {
            let Entry::Command(opcode, links, operands) = entry else { return None };
            let links = links
                .map_or([at + 1; 2], |it| it.map(position))
                .into_iter()
                .take(opcode.flow().link_count());
            Some((
                *opcode,
                links.map(link).chain(operands.iter().cloned()).collect(),
                self.spans[at],
            ))
        };
        self.entries.iter().enumerate().filter_map(command).collect()
    }
}
