//! Questions about the order in which one script's commands can run.

use crate::format::opcode::Opcode;
use crate::format::xrc;
use crate::tree::{Command, Id, Script};
use std::collections::{BTreeMap, BTreeSet};

pub fn successors(command: Command<'_>) -> impl Iterator<Item = Command<'_>> {
    [false, true].into_iter().filter_map(move |answer| command.successor(answer))
}

/// Every command that `next` leads to from these, which are included. `next` says where to stop.
pub fn closure<'d, I: IntoIterator<Item = Command<'d>>>(
    from: impl IntoIterator<Item = Command<'d>>,
    next: impl Fn(Command<'d>) -> I,
) -> BTreeMap<Id, Command<'d>> {
    let (mut seen, mut pending) = (BTreeMap::new(), Vec::from_iter(from));
    while let Some(command) = pending.pop() {
        if seen.insert(command.id(), command).is_none() {
            pending.extend(next(command));
        }
    }
    seen
}

/// Where a script first stops from a command on; `None` stands for its end.
pub fn first_stops(from: Option<Command>, stops: impl Fn(Command) -> bool) -> BTreeSet<Option<Id>> {
    let passed =
        closure(from, |command| successors(command).take(if stops(command) { 0 } else { 2 }));
    let stop = |command: &Command| match stops(*command) {
        true => Some(Some(command.id())),
        false => is_last(*command).then_some(None),
    };
    passed.values().filter_map(stop).chain(from.is_none().then_some(None)).collect()
}

fn is_last(command: Command) -> bool {
    successors(command).next().is_none()
}

/// One script's commands, with the links turned round.
pub struct Flow<'d> {
    pub script: Script<'d>,
    pub commands: Vec<Command<'d>>,
    before: BTreeMap<Id, Vec<Command<'d>>>,
}

impl<'d> Flow<'d> {
    pub fn new(script: Script<'d>) -> Self {
        let commands: Vec<_> = script.children::<xrc::Command>().collect();
        let mut before = BTreeMap::<_, Vec<_>>::new();
        for &command in &commands {
            successors(command).for_each(|next| before.entry(next.id()).or_default().push(command));
        }
        Self { script, commands, before }
    }

    pub fn before(&self, command: Command) -> Vec<Command<'d>> {
        self.before.get(&command.id()).cloned().unwrap_or_default()
    }

    pub fn ends(&self) -> Vec<Command<'d>> {
        self.commands.iter().copied().filter(|command| is_last(*command)).collect()
    }

    /// The commands after which one of the chosen ones can still run.
    pub fn leading_to(&self, chosen: impl Fn(Command<'d>) -> bool) -> BTreeMap<Id, Command<'d>> {
        let chosen = self.commands.iter().filter(|command| chosen(**command));
        closure(chosen.flat_map(|command| self.before(*command)), |command| self.before(command))
    }

    /// Whether every way to these commands passes one that `is_source` accepts, and from there on
    /// only ones that `is_instant` does.
    pub fn is_fed(
        &self,
        commands: Vec<Command<'d>>,
        is_source: impl Fn(Command<'d>) -> bool,
        is_instant: impl Fn(Command<'d>) -> bool,
    ) -> bool {
        let back = |command| if is_source(command) { Vec::new() } else { self.before(command) };
        closure(commands, back).into_values().all(|command| {
            is_source(command) || (is_instant(command) && command.opcode() != Some(Opcode::Begin))
        })
    }

    /// Whether the script runs again and again by itself.
    pub fn repeats(&self) -> bool {
        // What is left after taking away, over and over, the commands that nothing leads to.
        let mut waiting: BTreeMap<_, _> =
            self.before.iter().map(|(id, before)| (*id, before.len())).collect();
        let mut free = self.commands.clone();
        free.retain(|command| !waiting.contains_key(&command.id()));
        while let Some(command) = free.pop() {
            for next in successors(command) {
                let left = waiting.entry(next.id()).or_insert(1);
                *left -= 1;
                free.extend((*left == 0).then_some(next));
            }
        }
        self.script.starts_by_itself() || waiting.values().any(|left| *left > 0)
    }
}

impl Script<'_> {
    /// Whether it starts in every tick in which it is idle and enabled.
    pub(super) fn starts_by_itself(self) -> bool {
        crate::world::suits(self, crate::world::Occasion::Tick)
    }
}
