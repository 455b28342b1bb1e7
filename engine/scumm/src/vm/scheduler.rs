//! Starting and stopping scripts, and giving each its turn.

use super::slots::{Code, Flags, Kind, Name, Slot};
use super::variables::var;
use super::{cutscenes, interpreter};
use crate::context::Context;
use crate::resource::Version;

const DEEPEST_NESTING: u8 = 15;

/// What becomes of the cutscenes that a stopped script has left open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OpenCutscenes {
    Stay,
    End,
}

/// Starts the script whose number is in one of the engine's variables.
pub fn run_hook(cx: &mut Context, variable: u16, arguments: &[i32]) {
    start_script(cx, cx.get(variable), Flags::default(), arguments);
}

pub fn start_script(cx: &mut Context, number: i32, flags: Flags, arguments: &[i32]) {
    if let Some(slot) = prepare_script(cx, number, flags, arguments) {
        run_new(cx, slot);
    }
}

/// Stops a script's other slots if need be, and makes its new one.
pub fn prepare_script(
    cx: &mut Context,
    number: i32,
    flags: Flags,
    arguments: &[i32],
) -> Option<Slot> {
    if number == 0 {
        return None;
    }
    if !flags.recursive {
        stop(cx, Name::Script(number));
    }
    let code = Code::of_script(number, cx.world.room.data);
    let Some(code) = code.filter(|code| code.bytes(cx.data).is_some()) else {
        cx.missing(format_args!("there is no script {number}"));
        return None;
    };
    let kind = if matches!(code, Code::Global(_)) { Kind::Global } else { Kind::Local };
    Some(Slot::new(code, kind, flags, arguments))
}

pub fn start_object(cx: &mut Context, object: i32, verb: i32, flags: Flags, arguments: &[i32]) {
    if object == 0 {
        return;
    }
    if !flags.recursive {
        stop(cx, Name::Object(object));
    }
    let Some((home, kind)) = cx.world.objects.whereabouts(object) else { return };
    let Some(entry) = home.object(cx.data).and_then(|object| object.entry(verb)) else { return };
    let code = Code::Object { room: home.room, number: home.number };
    run_new(cx, Slot { position: entry.into(), ..Slot::new(code, kind, flags, arguments) });
}

/// Runs a room's entry or exit script, if it has one.
pub fn start_room_script(cx: &mut Context, code: Code) {
    if code.bytes(cx.data).is_some_and(|bytes| !bytes.is_empty()) {
        run_new(cx, Slot::new(code, Kind::RoomObject, Flags::default(), &[]));
    }
}

/// Gives a script a slot and its first slice.
pub fn run_new(cx: &mut Context, slot: Slot) {
    let code = slot.code;
    if cx.depth >= DEEPEST_NESTING {
        return cx.invalid(format_args!("{code} is not started: scripts are nested too deeply"));
    }
    let Some(index) = cx.world.slots.add(slot) else {
        return cx.invalid(format_args!("{code} is not started: every slot is taken"));
    };
    if let Some(reached) = &mut cx.host.reached {
        reached.scripts.insert(code);
    }
    cx.host.debugger.script_starts(code, cx.running);
    run_slice(cx, index);
    if cx.slot_mut().is_some_and(|caller| caller.freezes > 0) {
        cx.end_slice();
    }
}

fn run_slice(cx: &mut Context, index: usize) {
    let caller = cx.running;
    cx.depth += 1;
    interpreter::run(cx, index);
    cx.depth -= 1;
    cx.running = caller;
}

/// Gives one slice to each script that is awake and has not had one in this pass.
pub fn run_all(cx: &mut Context) {
    cx.world.slots.iter_mut().for_each(|slot| slot.has_run = false);
    let mut index = 0;
    while index < cx.world.slots.end() {
        let is_due = |slot: &&mut Slot| slot.delay.is_none() && slot.freezes == 0 && !slot.has_run;
        match cx.world.slots.get_mut(index).filter(is_due) {
            Some(slot) if slot.frames_left > 0 => slot.frames_left -= 1,
            Some(slot) => {
                if let Some(key) = slot.key.take() {
                    cx.set(var::RESULT, key);
                }
                run_slice(cx, index);
            }
            None => {}
        }
        index += 1;
    }
    cutscenes::end_abandoned(cx);
}

pub fn stop(cx: &mut Context, name: Name) {
    stop_where(cx, OpenCutscenes::End, |_, slot| slot.code.name() == name);
}

pub fn stop_where(cx: &mut Context, open: OpenCutscenes, chosen: impl Fn(usize, &Slot) -> bool) {
    for index in 0..cx.world.slots.end() {
        if cx.world.slots.get(index).is_some_and(|slot| chosen(index, slot)) {
            free(cx, index, open);
        }
    }
}

/// Ends the running script. Before version 6, an object's takes that object's others with it.
pub fn end_running(cx: &mut Context) {
    let Some(running) = cx.running else { return };
    match running.code.name() {
        name @ Name::Object(_) if cx.version() < Version::V6 => stop(cx, name),
        _ => free(cx, running.slot, OpenCutscenes::End),
    }
}

pub fn free(cx: &mut Context, index: usize, open: OpenCutscenes) {
    let Some(slot) = cx.world.slots.remove(index) else { return };
    cx.world.cutscenes.drop_overrides_of(index);
    if slot.cutscenes > 0 && open == OpenCutscenes::End && cx.version() > Version::V4 {
        cx.invalid(format_args!("{} stopped inside its own cutscene", slot.code));
        cx.world.cutscenes.abandon(slot.cutscenes);
    }
}
