//! The stack of cutscenes, and the overrides that let a player skip them.

use super::scheduler;
use super::variables::var;
use crate::context::Context;
use crate::resource::Version;
use serde::{Deserialize, Serialize};

const MOST_LEVELS: usize = 256;
/// The size of the jump that follows an override.
const JUMP_SIZE: u32 = 3;

/// Where a skip leads.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Override {
    slot: usize,
    position: u32,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Level {
    argument: i32,
    skip: Option<Override>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cutscenes {
    /// What holds outside any cutscene.
    base: Level,
    levels: Vec<Level>,
    /// How many of the levels have lost their script.
    abandoned: u8,
}

impl Cutscenes {
    pub fn depth(&self) -> usize {
        self.levels.len()
    }

    fn top(&mut self) -> &mut Level {
        self.levels.last_mut().unwrap_or(&mut self.base)
    }

    pub fn drop_overrides_of(&mut self, slot: usize) {
        for level in self.levels.iter_mut().chain([&mut self.base]) {
            level.skip.take_if(|skip| skip.slot == slot);
        }
    }

    pub fn abandon(&mut self, levels: u8) {
        self.abandoned = self.abandoned.saturating_add(levels);
    }
}

pub fn begin(cx: &mut Context, arguments: &[i32]) {
    let levels = &mut cx.world.cutscenes.levels;
    if levels.len() >= MOST_LEVELS {
        // Scripts of version 4 may leave levels behind for good, so the oldest makes room.
        levels.remove(0);
    }
    levels.push(Level { argument: arguments.first().copied().unwrap_or(0), skip: None });
    if let Some(slot) = cx.slot_mut() {
        slot.cutscenes = slot.cutscenes.saturating_add(1);
        slot.begins_cutscene = true;
    }
    scheduler::run_hook(cx, var::CUTSCENE_START_SCRIPT, arguments);
    if let Some(slot) = cx.slot_mut() {
        slot.begins_cutscene = false;
    }
}

pub fn end(cx: &mut Context) {
    cx.set(var::SKIPPED, 0);
    let Some(level) = cx.world.cutscenes.levels.pop() else {
        return cx.invalid(format_args!("a cutscene ends that never began"));
    };
    if let Some(slot) = cx.slot_mut() {
        slot.cutscenes = slot.cutscenes.saturating_sub(1 + u8::from(level.skip.is_some()));
    }
    scheduler::run_hook(cx, var::CUTSCENE_END_SCRIPT, &[level.argument]);
}

/// Ends the cutscenes of scripts that were stopped in them, so that the player gets control back.
pub fn end_abandoned(cx: &mut Context) {
    for _ in 0..std::mem::take(&mut cx.world.cutscenes.abandoned) {
        if cx.world.cutscenes.depth() > 0 {
            end(cx);
        }
    }
}

/// Makes the jump at the running script's position the target of a skip, and steps over it.
pub fn set_override(cx: &mut Context) {
    let Some(running) = cx.running else { return };
    let Some(slot) = cx.slot_mut() else { return };
    let skip = Override { slot: running.slot, position: slot.position };
    slot.position = slot.position.saturating_add(JUMP_SIZE);
    cx.world.cutscenes.top().skip = Some(skip);
    if cx.version() > Version::V4 {
        cx.set(var::SKIPPED, 0);
    }
}

pub fn clear_override(cx: &mut Context) {
    cx.world.cutscenes.top().skip = None;
    cx.set(var::SKIPPED, 0);
}

/// What the skip key does.
pub fn skip(cx: &mut Context) {
    let Some(skip) = cx.world.cutscenes.top().skip.take() else { return };
    if let Some(slot) = cx.world.slots.get_mut(skip.slot) {
        slot.position = skip.position;
        slot.delay = None;
        slot.frames_left = 0;
        slot.freezes = 0;
        slot.cutscenes = slot.cutscenes.saturating_sub(1);
    }
    cx.set(var::SKIPPED, 1);
}
