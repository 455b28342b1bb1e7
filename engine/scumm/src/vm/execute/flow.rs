//! Starting, stopping and waiting; cutscenes and sentences.

use super::Operands;
use crate::actor::{Actor, motion};
use crate::context::Context;
use crate::resource::Version;
use crate::vm::opcodes::operations::Flow;
use crate::vm::scheduler::{self, OpenCutscenes};
use crate::vm::slots::{Flags, Kind, Name, Slot};
use crate::vm::variables::var;
use crate::vm::{cutscenes, sentences};

/// Before version 6, a sentence with this verb stops all.
const STOP_SENTENCE: i32 = 254;

pub fn run(cx: &mut Context, op: Flow, operands: &Operands) -> i32 {
    let Operands { values: [a, b, c, ..], ref list, .. } = *operands;
    match op {
        Flow::End => scheduler::end_running(cx),
        Flow::Yield => cx.end_slice(),
        Flow::Jump => {}
        Flow::StartScript => scheduler::start_script(cx, b, Flags::from_bits(a), list),
        Flow::StartObject => scheduler::start_object(cx, b, c, Flags::from_bits(a), list),
        Flow::ChainScript => chain(cx, a, list),
        Flow::JumpToScript => {
            scheduler::end_running(cx);
            scheduler::start_script(cx, b, Flags::from_bits(a), list);
        }
        Flow::StopScript if a == 0 => scheduler::end_running(cx),
        Flow::StopScript => scheduler::stop(cx, Name::Script(a)),
        Flow::StopObject => scheduler::stop(cx, Name::Object(a)),
        Flow::IsScriptRunning => {
            return cx.world.slots.named(Name::Script(a)).next().is_some().into();
        }
        Flow::IsObjectRunning => {
            let mut slots = cx.world.slots.named(Name::Object(a));
            return slots.any(|slot| slot.kind == Kind::RoomObject).into();
        }
        Flow::Freeze => freeze(cx, a),
        Flow::Sleep => sleep(cx, a),
        Flow::SleepUnits => sleep(cx, i32::from(a as u16) * b),
        Flow::SleepSeconds => sleep(cx, a.wrapping_mul(60)),
        Flow::SleepFrames => {
            if let Some((slot, more)) = cx.slot_mut().zip((a as u16).checked_sub(1)) {
                slot.frames_left = more;
                cx.end_slice();
            }
        }
        Flow::BeginCutscene => cutscenes::begin(cx, list),
        Flow::EndCutscene => cutscenes::end(cx),
        Flow::Override if a == 0 => cutscenes::clear_override(cx),
        Flow::Override => cutscenes::set_override(cx),
        Flow::Sentence if a == STOP_SENTENCE && cx.version() < Version::V6 => sentences::stop(cx),
        Flow::Sentence => cx.world.sentences.push(a, [b, c]),
        Flow::StopSentence => sentences::stop(cx),
        Flow::WaitForActor => return wait_for_actor(cx, a, |actor, _| actor.motion != 0),
        Flow::WaitForDrawing => return wait_for_actor(cx, a, |actor, here| here && actor.redraw),
        Flow::WaitForTurn => {
            return wait_for_actor(cx, a, |actor, here| {
                here && actor.motion & motion::TURNING != 0
            });
        }
        Flow::WaitForMessage => repeat_while(cx, cx.get(var::MESSAGE) != 0),
        Flow::WaitForCamera => repeat_while(cx, cx.world.camera.is_under_way()),
        Flow::WaitForSentence => repeat_while(cx, sentences::are_pending(cx.world)),
    }
    0
}

/// The new script takes over the flags and the open cutscenes.
fn chain(cx: &mut Context, script: i32, arguments: &[i32]) {
    let Some(running) = cx.running else { return };
    let Some(&mut Slot { flags, cutscenes, .. }) = cx.slot_mut() else { return };
    scheduler::free(cx, running.slot, OpenCutscenes::Stay);
    if let Some(slot) = scheduler::prepare_script(cx, script, flags, arguments) {
        scheduler::run_new(cx, Slot { cutscenes, ..slot });
    }
}

pub fn freeze(cx: &mut Context, strength: i32) {
    if strength == 0 {
        cx.world.slots.thaw();
        cx.world.sentences.thaw();
    } else {
        cx.world.slots.freeze(strength, cx.running.map_or(0, |running| running.slot));
        cx.world.sentences.freeze();
    }
}

fn sleep(cx: &mut Context, jiffies: i32) {
    if let Some(slot) = cx.slot_mut() {
        slot.delay = Some(jiffies);
    }
    cx.end_slice();
}

/// Yields, and runs this instruction again in the next frame.
fn repeat_while(cx: &mut Context, holds: bool) {
    if let Some(running) = cx.running.filter(|_| holds) {
        cx.set_position(running.start as usize);
        cx.end_slice();
    }
}

/// The test is told whether the actor is in this room. Version 6 jumps back on a result of 0.
fn wait_for_actor(cx: &mut Context, number: i32, test: fn(&Actor, bool) -> bool) -> i32 {
    let holds = cx.with_actor(number, |actor, stage| test(actor, actor.room == stage.room));
    let holds = holds.unwrap_or(false);
    repeat_while(cx, holds);
    (!holds).into()
}
