//! A script's commands while their links are still labels.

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
    entries: Vec<Entry>,
    /// The entry before which each label stands.
    labels: Vec<usize>,
}

impl Code {
    pub fn new() -> Self {
        Self { entries: vec![Entry::Command(Opcode::Begin, None, Vec::new())], labels: Vec::new() }
    }

    pub fn label(&mut self) -> Label {
        self.labels.push(usize::MAX);
        Label(self.labels.len() - 1)
    }

    pub fn mark(&mut self, label: Label) {
        self.labels[label.0] = self.entries.len();
    }

    pub fn command(&mut self, opcode: Opcode, operands: Vec<Argument>) {
        self.entries.push(Entry::Command(opcode, None, operands));
    }

    pub fn branch(
        &mut self,
        opcode: Opcode,
        operands: Vec<Argument>,
        if_true: Label,
        if_false: Label,
    ) {
        self.entries.push(Entry::Command(opcode, Some([if_false, if_true]), operands));
    }

    pub fn jump(&mut self, to: Label) {
        self.entries.push(Entry::Jump(to));
    }

    /// Each command with all its arguments. Links count commands from 0.
    pub fn finish(mut self) -> Vec<(Opcode, Vec<Argument>)> {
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
            Some((*opcode, links.map(link).chain(operands.iter().cloned()).collect()))
        };
        self.entries.iter().enumerate().filter_map(command).collect()
    }
}
