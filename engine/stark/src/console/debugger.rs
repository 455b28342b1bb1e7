//! Breakpoints, single steps, the trace and watches.
//!
//! Stopping must not change what the game does, yet a breakpoint lies in the middle of a tick. So
//! the tick runs to its end and is thrown away, and the game shows a copy of the state taken at the
//! breakpoint. To go on, the same tick runs again from its start; at the same command that copy,
//! with whatever was done to it meanwhile, takes the state's place.

use super::breakpoints::Breakpoint;
use super::names::{self, describe_command, owner_of};
use super::say;
use crate::Stark;
use crate::format::xrc;
use crate::moves::Reached;
use crate::state::{KnowledgeState, State};
use crate::tree::{Command, Id, Script};
use crate::world::{Observer, View, World};
use std::slice::from_ref;
use wayfarer_core::game::{After, Output, Request};
use wayfarer_core::{Error, Result};

/// None of this is part of the game's state.
#[derive(Clone, Default)]
pub struct Debugger {
    pub shows_floor: bool,
    pub reached: Option<Reached>,
    breakpoints: Vec<Breakpoint>,
    /// These two with the name that finds each again in another build.
    watched: Vec<(Id, String)>,
    trace: Option<(Scope, String)>,
    /// Where `step` stops next.
    stepping: Option<Scope>,
    halt: Option<Halt>,
    /// `continue` or `step` was given, and the next tick takes the halted one up again.
    released: bool,
    /// The present tick, while it is one that may be stopped.
    run: Option<Run>,
    values_before: Vec<Option<KnowledgeState>>,
}

#[derive(Clone, Copy)]
enum Scope {
    All,
    Script(Id),
}

impl Scope {
    /// Whether a step or a trace shows a command. Where there are sources, they go by lines.
    fn shows(self, view: View, script: Script, command: Command) -> bool {
        let sources = view.library.install.sources();
        self.covers(script, command) && !sources.is_some_and(|map| map.is_inside_line(command))
    }

    fn covers(self, script: Script, command: Command) -> bool {
        match self {
            Self::All => true,
            Self::Script(id) => {
                script.id() == id || owner_of(command).is_some_and(|owner| owner.id() == id)
            }
        }
    }
}

#[derive(Clone)]
struct Halt {
    tick_start: State,
    /// How many commands the tick had run.
    commands: usize,
    script: Id,
    command: Id,
}

#[derive(Clone, Default)]
struct Run {
    commands: usize,
    /// Where the earlier run of this tick stopped, and the state to go on with there.
    resume: Option<(usize, State)>,
    stop: Option<Stop>,
}

#[derive(Clone)]
struct Stop {
    state: State,
    commands: usize,
    script: Id,
    command: Id,
    requests: usize,
}

impl Debugger {
    pub(crate) fn observer(&mut self) -> Option<&mut dyn Observer> {
        let is_watching =
            self.trace.is_some() || !self.watched.is_empty() || self.reached.is_some();
        (self.run.is_some() || is_watching).then_some(self)
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.halt.is_some() && !self.released
    }

    #[inline]
    pub(crate) fn may_stop(&self) -> bool {
        !self.breakpoints.is_empty() || self.stepping.is_some() || self.halt.is_some()
    }

    /// Forgets a stopped tick, when the game goes on from another state.
    pub(crate) fn forget_halt(&mut self) {
        (self.halt, self.stepping, self.released) = (None, None, false);
    }

    /// Whether this part of the tick has been seen already, or will be thrown away.
    fn is_silent(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.resume.is_some() || run.stop.is_some())
    }

    fn stops_at(&self, view: View, script: Script, command: Command) -> bool {
        self.stepping.is_some_and(|scope| scope.shows(view, script, command))
            || self.breakpoints.iter().any(|breakpoint| breakpoint.is_at(command))
    }

    /// The commands that would set it up so again.
    pub(crate) fn setup(&self) -> Vec<Vec<String>> {
        let command = |name: &str, arguments: &[String]| [&[name.to_owned()], arguments].concat();
        let breaks = self.breakpoints.iter().map(|it| command("break", &it.arguments));
        let watches = self.watched.iter().map(|(_, name)| command("watch", from_ref(name)));
        let trace = self.trace.iter().map(|(_, name)| command("trace", from_ref(name)));
        let floor = self.shows_floor.then(|| command("showFloor", &["on".into()]));
        breaks.chain(watches).chain(trace).chain(floor).collect()
    }

    /// The script that has stopped, and the command before which it has.
    pub(super) fn stopped_at(&self) -> Option<(Id, Id)> {
        self.halt.as_ref().map(|halt| (halt.script, halt.command))
    }

    fn watched_values(&self, world: &World) -> Vec<Option<KnowledgeState>> {
        self.watched
            .iter()
            .map(|(id, _)| world.find::<xrc::Knowledge>(*id).map(|variable| *world.get(variable)))
            .collect()
    }
}

fn print(world: &mut World, line: String) {
    world.host.requests.push(Request::Print(line));
}

impl Observer for Debugger {
    fn before<'d>(&mut self, world: &mut World<'d>, script: Script<'d>, command: Command<'d>) {
        if let Some(reached) = &mut self.reached {
            reached.scripts.extend(owner_of(command).map(|owner| owner.id()));
        }
        let stops =
            self.run.is_some() && !self.is_silent() && self.stops_at(world.view(), script, command);
        if let Some(run) = &mut self.run {
            if let Some((_, state)) = run.resume.take_if(|(at, _)| *at == run.commands) {
                *world.state = state;
                world.host.requests.clear();
            } else if stops {
                print(world, format!("Stopped before {}", describe_command(world.view(), command)));
                let (state, requests) = (world.state.clone(), world.host.requests.len());
                let (script, command) = (script.id(), command.id());
                run.stop = Some(Stop { state, commands: run.commands, script, command, requests });
            }
            run.commands += 1;
        }
        self.values_before = self.watched_values(world);
        let is_traced = |(scope, _): &(Scope, String)| scope.shows(world.view(), script, command);
        if !self.is_silent() && self.trace.as_ref().is_some_and(is_traced) {
            print(
                world,
                format!(
                    "[{}] {}",
                    world.state.story.ticks,
                    describe_command(world.view(), command)
                ),
            );
        }
    }

    fn after<'d>(&mut self, world: &mut World<'d>, _: Script<'d>, command: Command<'d>) {
        let after = self.watched_values(world);
        for (((id, _), before), now) in
            self.watched.iter().zip(&self.values_before).zip(&after).filter(|_| !self.is_silent())
        {
            let (Some(before), Some(now), Some(variable)) =
                (before, now, world.find::<xrc::Knowledge>(*id))
            else {
                continue;
            };
            let slots =
                [(before.boolean.into(), now.boolean.into()), (before.integer, now.integer)];
            for (from, to) in slots.into_iter().filter(|(from, to): &(i32, i32)| from != to) {
                let view = world.view();
                let (name, by) =
                    (names::name_of(view, variable.node), describe_command(view, command));
                print(
                    world,
                    format!("[{}] {name}: {from} -> {to} by {by}", world.state.story.ticks),
                );
            }
        }
        self.values_before = after;
    }
}

impl Stark {
    /// A tick that a breakpoint may stop. While it is stopped, ticks do nothing.
    pub(crate) fn tick_under_debugger(&mut self) {
        if self.debugger.is_halted() {
            return;
        }
        let (earlier, later_inputs) = (
            std::mem::take(&mut self.host.requests),
            self.debugger.halt.as_ref().map(|_| std::mem::take(&mut self.state.inputs)),
        );
        let resume = self
            .debugger
            .halt
            .take()
            .map(|halt| (halt.commands, std::mem::replace(&mut self.state, halt.tick_start)));
        let tick_start = self.state.clone();
        for tree in
            tick_start.resident.iter().chain(resume.iter().flat_map(|(_, state)| &state.resident))
        {
            self.library.tree(tree.id);
        }
        (self.debugger.released, self.debugger.run) =
            (false, Some(Run { resume, ..Run::default() }));
        self.change(|world| world.tick());
        if let Some(Stop { state, commands, script, command, requests }) =
            self.debugger.run.take().and_then(|run| run.stop)
        {
            state.resident.iter().for_each(|tree| _ = self.library.tree(tree.id));
            self.host.requests.truncate(requests);
            self.host.saves.clear();
            (self.state, self.debugger.stepping) = (state, None);
            self.debugger.halt = Some(Halt { tick_start, commands, script, command });
        }
        self.state.inputs.extend(later_inputs.into_iter().flatten());
        self.host.requests.splice(..0, earlier);
    }
}

pub(super) fn add_breakpoint(
    game: &mut Stark,
    arguments: &[&str],
    output: &mut Output,
) -> Result<After> {
    if !arguments.is_empty() {
        let added = Breakpoint::named(game.view(), arguments)?;
        if game.debugger.breakpoints.iter().all(|known| known.target != added.target) {
            game.debugger.breakpoints.push(added);
        }
    }
    let numbered = (1..).zip(&game.debugger.breakpoints);
    say(output, numbered.map(|(number, it)| format!("Breakpoint {number}: {}", it.place)))
}

pub(super) fn remove_breakpoint(
    game: &mut Stark,
    arguments: &[&str],
    _: &mut Output,
) -> Result<After> {
    let breakpoints = &mut game.debugger.breakpoints;
    match arguments
        .first()
        .map(|number| number.parse().ok().filter(|number| (1..=breakpoints.len()).contains(number)))
    {
        None => breakpoints.clear(),
        Some(Some(number)) => _ = breakpoints.remove(number - 1),
        Some(None) => {
            return Err(Error::not_found("there is no such breakpoint; `break` lists them"));
        }
    }
    Ok(After::Nothing)
}

pub(super) fn step(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let debugger = &mut game.debugger;
    let stopped = debugger
        .halt
        .as_ref()
        .filter(|_| arguments != ["all"])
        .map(|halt| Scope::Script(halt.script));
    (debugger.stepping, debugger.released) = (Some(stopped.unwrap_or(Scope::All)), true);
    // A wait may lie before the next command. The ticks end early at the stop.
    const LONGEST_WAIT_TICKS: u32 = 1818;
    Ok(After::Ticks(LONGEST_WAIT_TICKS))
}

pub(super) fn resume(game: &mut Stark, _: &[&str], _: &mut Output) -> Result<After> {
    if game.debugger.halt.is_none() {
        return Err(Error::invalid("the game is not stopped"));
    }
    game.debugger.released = true;
    Ok(After::Ticks(1))
}

pub(super) fn trace(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    game.debugger.trace = match arguments {
        [] | ["on"] => Some((Scope::All, "on".into())),
        ["off"] => None,
        script => {
            let script = names::anywhere::<xrc::Script>(game.view(), &script.join(" "))?;
            Some((Scope::Script(script.id()), names::lasting(game.view(), script.node)))
        }
    };
    Ok(After::Nothing)
}

pub(super) fn watch(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let variable = names::anywhere::<xrc::Knowledge>(game.view(), &arguments.join(" "))?;
    let watch = (variable.id(), names::lasting(game.view(), variable.node));
    if !game.debugger.watched.contains(&watch) {
        game.debugger.watched.push(watch);
    }
    Ok(After::Nothing)
}

pub(super) fn unwatch(game: &mut Stark, arguments: &[&str], _: &mut Output) -> Result<After> {
    let named = (!arguments.is_empty()).then(|| {
        names::anywhere::<xrc::Knowledge>(game.view(), &arguments.join(" ")).map(|it| it.id())
    });
    let named = named.transpose()?;
    game.debugger.watched.retain(|(id, _)| named.is_some_and(|named| named != *id));
    Ok(After::Nothing)
}
