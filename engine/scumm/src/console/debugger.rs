//! Traces, watches and breakpoints. None of them changes the game's course.
//!
//! A tick cannot be suspended. So a breakpoint keeps a copy of the world to be looked at and
//! abandons the tick; going on plays that tick again, silently up to where it stopped. A console
//! command that starts scripts is abandoned in the same way, and becomes part of the next tick.

use super::variables::{self, Variable};
use super::{Changer, Outcome, change, scripts};
use crate::context::{Context, Ending, Running};
use crate::frame;
use crate::game::Scumm;
use crate::resource::Version;
use crate::vm::disassemble::instruction_at;
use crate::vm::slots::Code;
use crate::world::World;
use std::sync::Arc;
use wayfarer_core::game::{After, Output};
use wayfarer_core::{Error, Result};

/// Of one tick.
const MOST_LINES: usize = 100_000;
/// How long `step` waits for a script that has yielded or sleeps: about a minute.
const STEP_TICKS: u32 = 1800;

/// Which scripts a trace or a step is about.
#[derive(Clone, Copy)]
enum Scope {
    All,
    Only(Code),
}

impl Scope {
    fn covers(scope: Option<Self>, code: Code) -> bool {
        matches!(scope, Some(Self::All)) || matches!(scope, Some(Self::Only(only)) if only == code)
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Breakpoint {
    code: Code,
    /// With none, wherever the script starts.
    offset: Option<u32>,
}

#[derive(Clone)]
struct Watch {
    name: String,
    variable: Variable,
    value: Option<i32>,
}

/// How far into the next tick the game has been seen to get.
#[derive(Clone, Copy)]
struct Stop {
    instructions: u32,
    inputs: usize,
    code: Code,
}

#[derive(Clone, Default)]
pub struct Debugger {
    trace: Option<Scope>,
    step: Option<Scope>,
    /// Each with where it is, for a person.
    breakpoints: Vec<(Breakpoint, String)>,
    watches: Vec<Watch>,
    stop: Option<Stop>,
    halted_world: Option<Arc<World>>,
    /// A tick is being played under [`tick`], and has met so many instructions.
    instructions: Option<u32>,
    previous: Option<Running>,
    /// The last instruction of each slice that is under way, outermost first.
    calls: Vec<Running>,
    /// The abandoned command with which the next tick starts, and its arguments.
    command: Option<(Changer, Vec<String>)>,
    has_just_started: bool,
    lines: Vec<String>,
}

impl Debugger {
    #[inline]
    pub fn is_armed(&self) -> bool {
        self.trace.is_some() || self.can_stop() || self.stop.is_some() || !self.watches.is_empty()
    }

    #[inline]
    fn can_stop(&self) -> bool {
        self.step.is_some() || !self.breakpoints.is_empty()
    }

    pub fn is_in_tick(&self) -> bool {
        self.stop.is_some()
    }

    pub fn halted_world(&self) -> Option<&World> {
        self.halted_world.as_deref()
    }

    /// After a load or a rewind.
    pub fn forget_place(&mut self) {
        self.stop = None;
        self.step = None;
        self.halted_world = None;
        self.command = None;
    }

    /// For a copy of the game, which shows where this one is held but must not stop anywhere else.
    pub fn disarm(&mut self) {
        (self.trace, self.step) = (None, None);
        self.breakpoints.clear();
        self.watches.clear();
        self.lines.clear();
    }

    pub fn watched(&self) -> Vec<String> {
        self.watches.iter().map(|watch| watch.name.clone()).collect()
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        std::mem::take(&mut self.lines)
    }

    /// Whether the coming instruction has been met before, in a tick that was abandoned.
    fn is_repeating(&self) -> bool {
        self.stop.zip(self.instructions).is_some_and(|(stop, met)| met < stop.instructions)
    }

    fn print(&mut self, line: String) {
        if !self.is_repeating() && self.lines.len() < MOST_LINES {
            self.lines.push(line);
        }
    }

    pub fn script_starts(&mut self, code: Code, caller: Option<Running>) {
        self.has_just_started = true;
        if Scope::covers(self.trace, code) {
            let caller = caller.map_or("the engine".into(), |it| scripts::word(it.code));
            self.print(format!("{} is started by {caller}", scripts::word(code)));
        }
    }

    fn check_watches(&mut self, world: &World) {
        for index in 0..self.watches.len() {
            let watch = &mut self.watches[index];
            let value = watch.variable.read(world);
            if let (Some(old), Some(new)) = (std::mem::replace(&mut watch.value, value), value)
                && old != new
            {
                let cause = self.previous.map_or("by the engine".into(), |it| {
                    format!("after {} {:04x}", scripts::word(it.code), it.start)
                });
                let line = format!("{}: {old} -> {new} {cause}", watch.name);
                self.print(line);
            }
        }
    }
}

/// Plays a tick with the debugger looking on.
pub fn tick(game: &mut Scumm) {
    let debugger = &mut game.host.debugger;
    if debugger.halted_world.is_some() {
        return;
    }
    debugger.instructions = Some(0);
    debugger.previous = None;
    // Inputs that came during a stop belong to the next tick.
    let queued = game.state.inputs.len();
    let count = debugger.stop.map_or(queued, |stop| stop.inputs.min(queued));
    let before = debugger.can_stop().then(|| (game.state.clone(), game.host.wishes.len()));
    if let Some((command, arguments)) = debugger.command.clone() {
        command(game, &Vec::from_iter(arguments.iter().map(String::as_str)));
    }
    if game.host.debugger.halted_world.is_none() {
        let inputs: Vec<_> = game.state.inputs.drain(..count).collect();
        frame::tick(&mut game.context(), &inputs);
    }
    let debugger = &mut game.host.debugger;
    match (before, &mut debugger.stop) {
        (Some((state, wishes)), Some(stop)) if debugger.halted_world.is_some() => {
            stop.inputs = count;
            game.state = state;
            game.host.wishes.truncate(wishes);
        }
        _ => {
            (debugger.stop, debugger.command) = (None, None);
            debugger.check_watches(&game.state.world);
        }
    }
    debugger.instructions = None;
}

/// Runs a command that changes the game, so that the scripts which it starts can be stopped.
pub fn run_change(game: &mut Scumm, command: Changer, arguments: &[&str]) -> Outcome<After> {
    if !game.host.debugger.can_stop() {
        return command(game, arguments);
    }
    let (state, wishes) = (game.state.clone(), game.host.wishes.len());
    game.host.debugger.instructions = Some(0);
    let outcome = command(game, arguments);
    let debugger = &mut game.host.debugger;
    debugger.instructions = None;
    if let Some(stop) = &mut debugger.stop {
        stop.inputs = state.inputs.len();
        debugger.command = Some((command, arguments.iter().map(|it| it.to_string()).collect()));
        game.state = state;
        game.host.wishes.truncate(wishes);
    }
    outcome
}

/// As in `entry@5 001c [2A] startScript 200, []`.
fn describe(version: Version, bytes: &[u8], Running { code, start, .. }: Running) -> String {
    let opcode = bytes.get(start as usize).unwrap_or(&0);
    let text = instruction_at(version, bytes, start as usize);
    format!("{} {start:04x} [{opcode:02X}] {text}", scripts::word(code))
}

#[cold]
pub fn before_instruction(cx: &mut Context, bytes: &[u8]) {
    let Some(running) = cx.running.filter(|_| cx.allowance > 0) else { return };
    let Running { code, start, .. } = running;
    let version = cx.version();
    let debugger = &mut cx.host.debugger;
    debugger.check_watches(cx.world);
    debugger.previous = Some(running);
    debugger.calls.truncate(usize::from(cx.depth).saturating_sub(1));
    debugger.calls.push(running);
    let is_first = std::mem::take(&mut debugger.has_just_started);
    let is_new = !debugger.is_repeating();
    let line = || describe(version, bytes, running);
    if is_new && Scope::covers(debugger.trace, code) {
        debugger.print(line());
    }
    let Some(met) = debugger.instructions else { return };
    let is_hit = |(it, _): &(Breakpoint, String)| {
        it.code == code && it.offset.map_or(is_first, |at| at == start)
    };
    if is_new && (Scope::covers(debugger.step, code) || debugger.breakpoints.iter().any(is_hit)) {
        debugger.print(format!("Stopped before {}", line()));
        debugger.step = None;
        debugger.stop = Some(Stop { instructions: met + 1, inputs: 0, code });
        debugger.halted_world = Some(Arc::new(cx.world.clone()));
        return cx.end_tick(Ending::Breakpoint);
    }
    debugger.instructions = Some(met + 1);
}

const DONE: Outcome<After> = Some(Ok(After::Nothing));

pub fn trace(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    let scope = match arguments {
        ["on"] => Ok(Some(Scope::All)),
        ["off"] => Ok(None),
        [name] => scripts::named(game, name).map(|code| Some(Scope::Only(code))),
        _ => return None,
    };
    Some(scope.map(|scope| {
        game.host.debugger.trace = scope;
        After::Nothing
    }))
}

pub fn watch(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    let [name] = arguments else { return None };
    Some(Variable::named(name).and_then(|variable| {
        let value = Some(variables::value(game.world(), name)?);
        let watches = &mut game.host.debugger.watches;
        watches.retain(|watch| watch.variable != variable);
        watches.push(Watch { name: name.to_string(), variable, value });
        Ok(After::Nothing)
    }))
}

pub fn unwatch(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    let watches = &mut game.host.debugger.watches;
    match arguments {
        [] => watches.clear(),
        [name] => match watches.iter().position(|it| Variable::named(name) == Ok(it.variable)) {
            Some(index) => _ = watches.remove(index),
            None => return Some(Err(Error::not_found(format!("`{name}` is not being watched")))),
        },
        _ => return None,
    }
    DONE
}

pub fn add_breakpoint(game: &mut Scumm, arguments: &[&str], output: &mut Output) -> Outcome<After> {
    let added = match *arguments {
        [] => Ok(None),
        [name] => at_start(game, name).map(Some),
        [name, offset] => at_offset(game, name, u32::from_str_radix(offset, 16).ok()?).map(Some),
        _ => return None,
    };
    Some(added.map(|added| {
        let breakpoints = &mut game.host.debugger.breakpoints;
        let added = added.filter(|(new, _)| breakpoints.iter().all(|(known, _)| known != new));
        breakpoints.extend(added);
        for (number, (_, place)) in (1..).zip(breakpoints) {
            output.line(format_args!("Breakpoint {number}: {place}"));
        }
        After::Nothing
    }))
}

/// Of a script, or of the entry script of the room with this name.
fn at_start(game: &Scumm, name: &str) -> Result<(Breakpoint, String)> {
    let (code, place) = match (scripts::named(game, name), change::room_called(game, name)) {
        (Err(_), Some(room)) => {
            (scripts::named(game, &format!("entry@{room}"))?, format!("on entering {name}"))
        }
        (code, _) => code.map(|code| (code, scripts::word(code)))?,
    };
    Ok((Breakpoint { code, offset: None }, place))
}

fn at_offset(game: &Scumm, name: &str, offset: u32) -> Result<(Breakpoint, String)> {
    let code = scripts::named(game, name)?;
    if !scripts::has_instruction(game, code, offset) {
        return Err(Error::not_found(format!(
            "no instruction starts at {offset:04x}; see `decompileScript {name}`"
        )));
    }
    Ok((Breakpoint { code, offset: Some(offset) }, format!("{} {offset:04x}", scripts::word(code))))
}

pub fn backtrace(game: &Scumm, arguments: &[&str], output: &mut Output) -> Outcome {
    let ([], debugger) = (arguments, &game.host.debugger) else { return None };
    if debugger.halted_world.is_none() {
        return Some(Err(Error::invalid("the game is not stopped; `waiting` lists its scripts")));
    }
    for &running in debugger.calls.iter().rev() {
        let bytes = running.code.bytes(&game.data).unwrap_or_default();
        output.line(describe(game.data.edition.version, bytes, running));
    }
    Some(Ok(()))
}

pub fn remove_breakpoint(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    let breakpoints = &mut game.host.debugger.breakpoints;
    match arguments {
        [] => breakpoints.clear(),
        [word] => match word.parse::<usize>().ok()? {
            number @ 1.. if number <= breakpoints.len() => _ = breakpoints.remove(number - 1),
            _ => return Some(Err(Error::not_found(format!("there is no breakpoint {word}")))),
        },
        _ => return None,
    }
    DONE
}

pub fn step(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    let debugger = &mut game.host.debugger;
    debugger.step = Some(match (arguments, debugger.stop) {
        ([], Some(stop)) => Scope::Only(stop.code),
        ([] | ["all"], _) => Scope::All,
        _ => return None,
    });
    debugger.halted_world = None;
    Some(Ok(After::Ticks(STEP_TICKS)))
}

pub fn go_on(game: &mut Scumm, arguments: &[&str], _: &mut Output) -> Outcome<After> {
    let [] = arguments else { return None };
    let was_halted = game.host.debugger.halted_world.take().is_some();
    Some(Ok(After::Ticks(was_halted.into())))
}
