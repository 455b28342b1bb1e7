//! Breakpoints, single steps and watches. None of them is part of the game's state.
//!
//! A breakpoint stops the machine between two instructions. The next tick after it is released
//! finishes the tick that was stopped, so the game's course is as it would have been.

use super::Trace;
use super::names::{self, Variable};
use crate::data::Data;
use crate::game::Sci;
use crate::kernel::Kernel;
use crate::resource::Kind;
use crate::vm::opcode::{Instruction, Opcode};
use crate::vm::{Budget, Heap, ScriptFrame, Value, disassemble};
use wayfarer_core::game::{After, Output, Request};
use wayfarer_core::{Error, Result};

#[derive(Default)]
pub struct Debugger {
    pub trace: Option<Trace>,
    pub halt: Option<Halt>,
    pub shows_floor: bool,
    pub reached: Option<super::coverage::Reached>,
    breakpoints: Vec<(Breakpoint, String)>,
    watches: Vec<Watch>,
    is_stepping: bool,
    /// The next instruction is the one at which the game stopped.
    is_released: bool,
    /// The instruction before this one, which has made any change that a watch sees.
    previous: Option<ScriptFrame>,
}

/// What was left of the tick in which the game has stopped.
#[derive(Clone, Copy)]
pub struct Halt {
    pub budget: Budget,
    pub sixtieths: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Breakpoint {
    Address { script: u16, address: u16 },
    Call(Kernel),
}

struct Watch {
    name: String,
    variable: Variable,
    value: Option<Value>,
}

impl Debugger {
    pub fn is_halted(&self) -> bool {
        self.halt.is_some() && !self.is_released
    }

    /// Whether it must see every instruction.
    pub fn observes(&self) -> bool {
        self.is_stepping
            || self.is_released
            || !self.breakpoints.is_empty()
            || !self.watches.is_empty()
    }

    pub fn watched(&self) -> Vec<String> {
        self.watches.iter().map(|watch| watch.name.clone()).collect()
    }

    /// Forgets a stopped tick, when the game goes on from another state.
    pub fn forget_halt(&mut self) {
        self.halt = None;
        self.is_stepping = false;
        self.is_released = false;
        self.previous = None;
    }

    /// Sees the instruction that a frame is about to run, and says whether to stop before it.
    #[cold]
    pub fn stops_before(
        &mut self,
        data: &Data,
        heap: &Heap,
        frame: &ScriptFrame,
        instruction: Instruction,
        requests: &mut Vec<Request>,
    ) -> bool {
        let previous = self.previous.replace(*frame);
        for watch in &mut self.watches {
            let new = watch.variable.read(heap);
            let old = std::mem::replace(&mut watch.value, new);
            if old != new {
                let [old, new] = [old, new].map(|it| it.map_or("none".into(), |it| it.to_string()));
                let by = previous.map(|it| format!(" by {}", describe(data, heap, &it)));
                let line = format!("{}: {old} -> {new}{}", watch.name, by.unwrap_or_default());
                requests.push(Request::Print(line));
            }
        }
        let is_here = |(breakpoint, _): &(Breakpoint, String)| match *breakpoint {
            Breakpoint::Address { script, address } => {
                script == frame.script_number && address == frame.pc
            }
            Breakpoint::Call(call) => {
                instruction.opcode == Opcode::Callk
                    && data.numbering.get(instruction.operand) == Some(call)
            }
        };
        let stops = !std::mem::take(&mut self.is_released)
            && (std::mem::take(&mut self.is_stepping) || self.breakpoints.iter().any(is_here));
        if stops {
            requests
                .push(Request::Print(format!("Stopped before {}", describe(data, heap, frame))));
        }
        stops
    }
}

/// The instruction that a frame is about to run.
fn describe(data: &Data, heap: &Heap, frame: &ScriptFrame) -> String {
    let text = data.library.script(frame.script_number).ok().and_then(|file| {
        let instruction = Instruction::decode(&file.code, frame.pc)?;
        Some(disassemble::line(data, file, frame.pc, instruction))
    });
    let routine = data.routine_name(heap, frame);
    let ScriptFrame { script_number, pc, .. } = frame;
    format!("script {script_number}, {routine}, {pc:04x}: {}", text.unwrap_or_default())
}

pub fn add_breakpoint(game: &mut Sci, words: &[String], output: &mut Output) -> Result<After> {
    let breakpoints = &mut game.debugger.breakpoints;
    for (added, name) in named_breakpoints(&game.data, words)? {
        if breakpoints.iter().all(|(known, _)| *known != added) {
            breakpoints.push((added, name));
        }
    }
    for (number, (_, name)) in (1..).zip(breakpoints) {
        output.line(format_args!("Breakpoint {number}: {name}"));
    }
    Ok(After::Nothing)
}

fn named_breakpoints(data: &Data, words: &[String]) -> Result<Vec<(Breakpoint, String)>> {
    let name = match words {
        [] => return Ok(Vec::new()),
        [name] => name,
        [script, address, ..] => {
            let script = names::number(script)?;
            let size = data.library.script(script)?.code.len();
            let address =
                u16::from_str_radix(address, 16).ok().filter(|&at| usize::from(at) < size);
            let address = address.ok_or_else(|| {
                Error::invalid(format!(
                    "script {script} has the addresses 0000 to {:04x}",
                    size - 1
                ))
            })?;
            let name = format!("script {script}, {address:04x}");
            return Ok(vec![(Breakpoint::Address { script, address }, name)]);
        }
    };
    let Some((object, method)) = name.split_once("::") else {
        return Ok(vec![match (names::kernel_call(name), names::room(data, name)) {
            (Ok(call), _) => (Breakpoint::Call(call), name.clone()),
            (_, Ok((script, room))) => on_entering(data, script, room)?,
            (_, Err(error)) if names::number(name).is_ok() => return Err(error),
            (Err(error), _) => return Err(error),
        }]);
    };
    let selector = names::selector(data, method)?;
    let mut found = Vec::new();
    for script in data.resources.list(Kind::Script) {
        let objects = data.library.script(script).into_iter().flat_map(|file| &file.objects);
        let methods = objects.filter(|it| it.name == object).flat_map(|it| &it.methods);
        for &(_, address) in methods.filter(|(own, _)| *own == selector) {
            found.push((
                Breakpoint::Address { script, address },
                format!("script {script}, {name}"),
            ));
        }
    }
    if found.is_empty() {
        return Err(Error::not_found(format!("no `{object}` has a method `{method}` of its own")));
    }
    Ok(found)
}

fn on_entering(data: &Data, script: u16, room: &str) -> Result<(Breakpoint, String)> {
    let (file, init) = (data.library.script(script)?, names::selector(data, "init")?);
    let objects = file.objects.iter().filter(|object| object.name == room);
    let &(_, address) = (objects.flat_map(|object| &object.methods))
        .find(|(selector, _)| *selector == init)
        .ok_or_else(|| Error::not_found(format!("`{room}` has no method `init` of its own")))?;
    Ok((Breakpoint::Address { script, address }, format!("on entering {room}")))
}

pub fn remove_breakpoint(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    let breakpoints = &mut game.debugger.breakpoints;
    match words.first().map(|word| names::number(word)).transpose()?.map(usize::from) {
        None => breakpoints.clear(),
        Some(number) if (1..=breakpoints.len()).contains(&number) => {
            breakpoints.remove(number - 1);
        }
        Some(number) => return Err(Error::not_found(format!("there is no breakpoint {number}"))),
    }
    Ok(After::Nothing)
}

pub fn step(game: &mut Sci, _: &[String], _: &mut Output) -> Result<After> {
    game.debugger.is_stepping = true;
    game.debugger.is_released = game.debugger.halt.is_some();
    Ok(After::Ticks(1))
}

pub fn resume(game: &mut Sci, _: &[String], _: &mut Output) -> Result<After> {
    if game.debugger.halt.is_none() {
        return Err(Error::invalid("the game has not stopped"));
    }
    game.debugger.is_released = true;
    Ok(After::Ticks(1))
}

pub fn watch(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    let heap = &game.state.machine.heap;
    let variable = Variable::named(&game.data, heap, &words[0])?;
    let watch = Watch { name: words[0].clone(), value: variable.read(heap), variable };
    game.debugger.watches.retain(|known| known.name != watch.name);
    game.debugger.watches.push(watch);
    Ok(After::Nothing)
}

pub fn unwatch(game: &mut Sci, words: &[String], _: &mut Output) -> Result<After> {
    let watches = &mut game.debugger.watches;
    match words.first() {
        None => watches.clear(),
        Some(name) if watches.iter().any(|watch| watch.name == *name) => {
            watches.retain(|watch| watch.name != *name);
        }
        Some(name) => return Err(Error::not_found(format!("`{name}` is not being watched"))),
    }
    Ok(After::Nothing)
}
