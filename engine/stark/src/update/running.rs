//! Carries over what was going on: scripts that wait, a conversation, and who has control.

use super::likeness::pair_commands;
use super::matching::Matching;
use crate::format::opcode::{Flow, Op, Opcode};
use crate::format::xrc;
use crate::outline::Role;
use crate::state::{Caller, Parked, Position, ScriptState, Stage, State, Wait};
use crate::tree::{Command, Id, Script};
use crate::world::{View, World};
use std::collections::BTreeSet;

/// Where a script goes on in its new version.
struct Resumption {
    command: Id,
    /// That is the very command at which it stood.
    is_same: bool,
    /// Commands that have been run, and now come later.
    done: Vec<Id>,
    /// Commands that were about to be run, and now come earlier.
    owed: Vec<Id>,
}

/// `ahead` are the commands that an earlier update has marked as done.
fn resumption(matching: &Matching, command: Id, ahead: &[Id]) -> Option<Resumption> {
    let (old_script, stood) = matching.old.locate(command)?;
    let new_script = matching.entry(old_script)?;
    let old = &matching.old.entries[old_script].acts;
    let new = &matching.new.entries[new_script].acts;
    let partners = pair_commands(old, new);
    let onwards = std::iter::successors(Some(stood), |&at| Some(old.get(at)?.next?.into()));
    let mut onwards = onwards.take(old.len()).filter(|&at| at < old.len());
    let (from, to) = onwards.find_map(|at| Some((at, partners[at]?)))?;

    let is_done = |at: usize| at < stood || ahead.contains(&matching.old.command(old_script, at));
    let id = |at: usize| matching.new.command(new_script, at);
    // Past a test, nobody knows whether a command would have been reached.
    let certain_end = (from..old.len()).find(|&at| old[at].role == Role::Test).unwrap_or(old.len());
    let certain_start = (0..to).rfind(|&at| new[at].role == Role::Test).unwrap_or(0);
    let (mut done, mut owed) = (Vec::new(), Vec::new());
    for (at, partner) in partners.iter().enumerate() {
        let (Some(partner), role) = (*partner, old[at].role) else { continue };
        if is_done(at) {
            done.extend((partner >= to && role >= Role::Line).then(|| id(partner)));
        } else if role == Role::Deed
            && (from..certain_end).contains(&at)
            && (certain_start..to).contains(&partner)
        {
            owed.push(partner);
        }
    }
    owed.sort_unstable();
    let owed = owed.into_iter().map(id).collect();
    Some(Resumption { command: id(to), is_same: from == stood, done, owed })
}

/// What a command that had started goes on waiting for; `None` starts it again.
fn kept_wait(wait: Wait, old: &State) -> Option<Wait> {
    let talk = &old.story.talk;
    match wait {
        Wait::Speech(line) => {
            let is_heard = talk.speaking.iter().any(|it| it.speech == line)
                || talk.queued.is_some_and(|it| it.0 == line);
            // A line that starts would end the conversation.
            (!is_heard || talk.dialog.is_some()).then_some(wait)
        }
        Wait::Sound(_) | Wait::Scroll(_) | Wait::Anim(_) | Wait::Movement(_, None) => None,
        _ => Some(wait),
    }
}

/// Has a script go on from where it stood, through all its callers that are still there.
pub fn resume_script(
    world: &mut World,
    matching: &Matching,
    old: &State,
    (old_id, stood): (Id, &ScriptState),
) -> Option<()> {
    let script: Script = world.find(matching.id(old_id))?;
    world.state.story.ticked_trees().find(|tree| *tree == script.tree.id)?;
    let ahead = old.done_ahead.iter().filter(|(own, _)| *own == old_id).map(|(_, it)| *it);
    let ahead: Vec<_> = ahead.collect();
    let last = match stood.position {
        Position::At(command) => Some(Caller::Command(command)),
        Position::Entry | Position::Nowhere => None,
    };
    let mut state = ScriptState {
        enabled: world.get(script).enabled,
        position: if stood.position == Position::Entry {
            Position::Entry
        } else {
            Position::Nowhere
        },
        ..ScriptState::default()
    };
    let mut owed = Vec::new();
    for (depth, frame) in stood.callers.iter().copied().chain(last).enumerate() {
        let Caller::Command(command) = frame else {
            state.callers.push(frame);
            continue;
        };
        let found = resumption(matching, command, &ahead);
        let Some(found) = found.filter(|it| world.find::<xrc::Command>(it.command).is_some())
        else {
            state.position = Position::Nowhere;
            break;
        };
        world.state.done_ahead.extend(found.done.iter().map(|done| (script.id(), *done)));
        owed.extend(found.owed);
        if found.is_same && depth < stood.callers.len() {
            state.callers.push(Caller::Command(found.command));
        } else {
            state.position = Position::At(found.command);
            state.wait = stood.wait.filter(|_| found.is_same).and_then(|it| kept_wait(it, old));
            break;
        }
    }
    *world.edit(script) = state;
    for command in owed {
        world.find(command).into_iter().for_each(|command| world.run_aside(script, command));
    }
    Some(())
}

/// Has a conversation go on. If its reply is gone, its menu is offered again.
pub fn resume_talk(world: &mut World, matching: &Matching, old: &State) {
    let talk = &old.story.talk;
    let mut menu = None;
    if let Some(Parked { dialog, choice, script }) = talk.parked {
        let script: Option<Script> = world.find(matching.id(script));
        let script = script.filter(|it| world.get(*it).callers.contains(&Caller::Dialog));
        match matching.choice(dialog, choice).zip(script) {
            Some(((dialog, choice), script)) => {
                world.state.story.talk.parked =
                    Some(Parked { dialog, choice, script: script.id() });
            }
            // A line of the script would end the menu, and nothing would give control back.
            None if script.is_some() => {}
            None => menu = Some(dialog),
        }
    }
    if let Some((dialog, stage)) = &talk.dialog {
        menu = Some(*dialog);
        if let Stage::Replying(choice, line) = *stage
            && let Some((dialog, choice)) = matching.choice(*dialog, choice)
            && let Some(dialog) = world.find(dialog)
        {
            return world.repeat_line(dialog, choice, line);
        }
    }
    if let Some(menu) = world.find(matching.id(menu)) {
        world.start_dialog(menu);
    }
}

/// Whether a conversation or a running script is bound to give the player control.
pub fn will_give_control<'d: 's, 's>(view: View<'d, 's>) -> bool {
    let talk = &view.state.story.talk;
    let gives = |script: Script<'d>| {
        let calls = view.get(script).callers.iter().filter_map(|caller| match caller {
            Caller::Command(call) => view.find(*call),
            Caller::Dialog => None,
        });
        view.is_active(script) && calls.chain(view.position(script)).any(ends_cutscene)
    };
    talk.dialog.is_some() || talk.parked.is_some() || view.awake_scripts().any(gives)
}

/// Whether every way on from a command gives control before it ends or takes control itself.
fn ends_cutscene(start: Command) -> bool {
    let (mut open, mut seen, mut gives) = (vec![Some(start)], BTreeSet::new(), false);
    while let Some(command) = open.pop() {
        let Some((command, opcode)) = command.and_then(|it| Some((it, it.opcode()?))) else {
            return false;
        };
        if !seen.insert(command.index) {
            continue;
        }
        let next = command.successor(false);
        match (control_set_by(command), opcode) {
            (Some(true), _) => gives = true,
            (Some(false), _) => return false,
            // A cutscene takes control again after each of these.
            (_, Opcode::ScriptCall | Opcode::DialogCall)
                if next.and_then(control_set_by) == Some(false) =>
            {
                open.push(next.and_then(|it| it.successor(false)));
            }
            _ if opcode.flow() == Flow::Branch => open.extend([next, command.successor(true)]),
            _ => open.push(next),
        }
    }
    gives
}

fn control_set_by(command: Command) -> Option<bool> {
    match command.opcode()?.decode(command.data) {
        Op::SetInteractiveMode { on } => Some(on),
        Op::ScriptPauseSkippable { .. } => Some(true),
        _ => None,
    }
}
