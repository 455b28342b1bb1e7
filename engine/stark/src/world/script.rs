//! When scripts start, how far each runs in a tick, and what they wait for.

use super::commands::Outcome;
use super::{DT, Observer, View, World};
use crate::format::opcode::{Op, Opcode};
use crate::format::xrc::{self, subtype};
use crate::state::{Caller, Position, Wait};
use crate::tree::{Command, Script};

/// A script that runs this many commands without waiting goes on in the next tick. The game's
/// busy loops rely on it.
const COMMANDS_PER_SLICE: usize = 51;

/// Why a script is offered the chance to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    Tick,
    Exit,
    Enter,
    Action,
    /// A reply's follow-up or condition.
    Dialog,
}

impl<'d: 's, 's> View<'d, 's> {
    /// The command that a script runs next or waits on.
    #[inline]
    pub fn position(self, script: Script<'d>) -> Option<Command<'d>> {
        match self.get(script).position {
            Position::Entry => script.entry_point(),
            Position::At(command) => self.find(command),
            Position::Nowhere => None,
        }
    }

    #[inline]
    pub fn is_active(self, script: Script<'d>) -> bool {
        self.get(script).position != Position::Entry
            && self.position(script).is_none_or(|command| command.opcode() != Some(Opcode::Begin))
    }

    /// The scripts of the ticked trees that may run in the next tick. All active ones are among them.
    pub fn awake_scripts(self) -> impl Iterator<Item = Script<'d>> + use<'d, 's> {
        self.ticked_trees().flat_map(move |tree| {
            let turns = self.state.tree(tree.id).into_iter().flat_map(|state| state.awake());
            turns.filter_map(|turn| tree.at_turn(turn)?.typed())
        })
    }

    #[inline]
    pub fn is_enabled(self, script: Script<'d>) -> bool {
        self.get(script).enabled || !script.can_be_disabled()
    }

    #[inline]
    pub fn may_run(self, script: Script<'d>, occasion: Occasion) -> bool {
        let active = self.is_active(script);
        if active && occasion == Occasion::Tick {
            return true;
        }
        let is_event = script.subtype == subtype::SCRIPT_EVENT && !script.is_for_dialogs();
        suits(script, occasion)
            && (active || (self.is_enabled(script) && script.entry_point().is_some()))
            && script.data.chapters().contains(&self.chapter().cast_unsigned())
            && (!is_event
                || script.ancestor::<xrc::Item>().is_none_or(|owner| self.get(owner).enabled))
    }
}

pub fn suits(script: Script, occasion: Occasion) -> bool {
    match (script.subtype, script.data.trigger) {
        _ if script.is_for_dialogs() => occasion == Occasion::Dialog,
        (subtype::SCRIPT_EVENT, xrc::Script::ON_TICK) => occasion == Occasion::Tick,
        (subtype::SCRIPT_EVENT, xrc::Script::ON_ENTER) => occasion == Occasion::Enter,
        (subtype::SCRIPT_EVENT, xrc::Script::ON_EXIT) => occasion == Occasion::Exit,
        (subtype::SCRIPT_EVENT, _) => true,
        (subtype::SCRIPT_ACTION, _) => occasion == Occasion::Action,
        _ => false,
    }
}

impl<'d> World<'d> {
    /// Gives a script a slice if the occasion allows, and says whether it did.
    #[inline]
    pub fn offer(&mut self, script: Script<'d>, occasion: Occasion) -> bool {
        let runs = self.view().may_run(script, occasion);
        if runs {
            self.nested(script.node, |world| world.slice(script));
        }
        runs
    }

    pub(super) fn tick_script(&mut self, script: Script<'d>) -> bool {
        self.offer(script, Occasion::Tick)
            || (suits(script, Occasion::Tick) && self.get(script).enabled)
    }

    /// Puts a script back at its start. Its callers and its enabled flag stay.
    pub fn rewind(&mut self, script: Script<'d>) {
        let state = self.get(script);
        if state.position == Position::Entry && state.wait.is_none() {
            return;
        }
        self.state.done_ahead.retain(|(own, _)| *own != script.id());
        let state = self.edit(script);
        state.position = Position::Entry;
        if let Some(Wait::Movement(item, None)) = state.wait.take()
            && let Some(item) = self.find(item)
        {
            self.set_movement(item, None);
        }
    }

    pub fn abort(&mut self, script: Script<'d>) {
        if self.view().is_active(script) {
            self.rewind(script);
            self.edit(script).callers.clear();
        }
    }

    pub fn set_script_enabled(&mut self, script: Script<'d>, enabled: bool) {
        if script.can_be_disabled() {
            self.edit(script).enabled = enabled;
        }
    }

    /// Moves a script past its present command without running it, which starts an idle one.
    pub fn skip_command(&mut self, script: Script<'d>) {
        if let Some(command) = self.view().position(script) {
            self.move_to(script, command.successor(false));
        }
    }

    #[inline]
    fn move_to(&mut self, script: Script<'d>, command: Option<Command<'d>>) {
        self.edit(script).position = command.map_or(Position::Nowhere, |it| Position::At(it.id()));
    }

    fn slice(&mut self, script: Script<'d>) {
        if let Position::At(id) = self.get(script).position
            && self.state.tree(id.tree).is_none()
        {
            self.library
                .out_of_context(script.node, "it runs a script that is not in memory; loaded it");
            self.load_aside(id.tree);
        }
        let mut next = self.view().position(script);
        if let Some(wait) = self.get(script).wait {
            let Some(answer) = self.test_wait(script, wait) else { return };
            self.edit(script).wait = None;
            self.fast_forward &= !script.data.ends_fast_forward;
            next = next.and_then(|command| self.resume(command, answer));
        }
        let goes_on = |command: &Command| command.opcode() != Some(Opcode::End);
        for _ in 0..COMMANDS_PER_SLICE {
            let Some(command) = next.filter(goes_on) else { break };
            if self.was_done_ahead(script, command) {
                next = command.successor(false);
                continue;
            }
            self.move_to(script, next);
            self.observe(|observer, world| observer.before(world, script, command));
            let outcome = self.execute(script, command);
            self.observe(|observer, world| observer.after(world, script, command));
            match outcome {
                Outcome::Next => next = command.successor(false),
                Outcome::Answer(answer) => next = command.successor(answer),
                Outcome::Jump(command) => next = command,
                Outcome::Wait(wait) => {
                    self.move_to(script, next);
                    return self.edit(script).wait = Some(wait);
                }
            }
        }
        match next.filter(goes_on) {
            Some(_) => self.move_to(script, next),
            None => self.finish(script),
        }
    }

    #[inline]
    fn was_done_ahead(&mut self, script: Script<'d>, command: Command<'d>) -> bool {
        let done = &mut self.state.done_ahead;
        let position = done.iter().position(|it| *it == (script.id(), command.id()));
        position.map(|at| done.remove(at)).is_some()
    }

    /// Runs one command outside its script's course, and does not wait for it.
    pub fn run_aside(&mut self, script: Script<'d>, command: Command<'d>) {
        match command.opcode().map(|opcode| opcode.decode(command.data)) {
            Some(Op::ScriptCall { script: callee, .. }) => {
                self.resolve(command.node, callee).into_iter().for_each(|it| self.skip_command(it));
            }
            _ => _ = self.execute(script, command),
        }
    }

    #[inline]
    fn observe(&mut self, call: impl FnOnce(&mut dyn Observer, &mut Self)) {
        if let Some(observer) = self.observer.take() {
            call(observer, self);
            self.observer = Some(observer);
        }
    }

    fn finish(&mut self, script: Script<'d>) {
        if self.get(script).callers.iter().all(|caller| *caller == Caller::Dialog) {
            self.state.done_ahead.retain(|(own, _)| *own != script.id());
        }
        let state = self.edit(script);
        state.position = Position::Entry;
        match state.callers.pop() {
            Some(Caller::Command(call)) => {
                self.load_aside(call.tree);
                let call: Option<Command> = self.find(call);
                self.move_to(script, call.and_then(|call| call.successor(false)));
            }
            Some(Caller::Dialog) => self.resume_dialog(),
            None => {}
        }
    }

    /// `None` while the wait lasts; then whether it was for a movement that did not arrive.
    fn test_wait(&mut self, script: Script<'d>, wait: Wait) -> Option<bool> {
        let view = self.view();
        let talk = &view.state.story.talk;
        let over = match wait {
            Wait::Timer(left) => {
                self.edit(script).wait = Some(Wait::Timer(left.saturating_sub(DT)));
                left < DT
            }
            Wait::TimerOrClick(left) => {
                self.edit(script).wait = Some(Wait::TimerOrClick(left.saturating_sub(DT)));
                let over = left < DT || self.state.story.click_refused;
                if over {
                    self.set_interactive(true);
                }
                over
            }
            Wait::Dialog(_) => talk.dialog.is_none() && talk.parked.is_none(),
            Wait::Speech(speech) => {
                !view.is_speaking(speech) && talk.queued.is_none_or(|it| it.0 != speech)
            }
            Wait::Sound(sound) => !view.is_playing(sound),
            Wait::Scroll(scroll) => view
                .state
                .tree(scroll.tree)
                .is_none_or(|tree| tree.location.scrolling_to != Some(scroll)),
            Wait::Video(_) => true,
            Wait::Anim(anim) => {
                let anim = view.find(anim);
                let over = anim.is_none_or(|anim| view.is_done(anim));
                if let Some(anim) = anim.filter(|_| over) {
                    self.end_action(anim);
                }
                over
            }
            Wait::Movement(_, Some(arrived)) => return Some(!arrived),
            Wait::Movement(item, None) => {
                // The movement is gone for good if its item was unloaded meanwhile.
                let waiter = view.find::<xrc::Item>(item).and_then(|item| view.get(item).waiter);
                return (waiter != Some(script.id())).then_some(true);
            }
        };
        over.then_some(false)
    }

    /// Completes the command whose wait is over, and returns the one to run next.
    fn resume(&mut self, command: Command<'d>, abandoned: bool) -> Option<Command<'d>> {
        match command.opcode().map(|opcode| opcode.decode(command.data)) {
            Some(Op::WalkTo { .. }) => return command.successor(abandoned),
            Some(Op::ItemSetActivity { item, activity, .. }) => {
                if let Some(item) = self.instance_at(command.node, item) {
                    self.stop_and_set_activity(item, activity);
                }
            }
            _ => {}
        }
        command.successor(false)
    }
}
