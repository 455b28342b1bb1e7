//! The clocks of skeletal and video anims, and the scripts that step the others.

use super::{DT, View, World};
use crate::format::xrc::{self, Kind, subtype};
use crate::state::AnimScriptState;
use crate::tree::{Anim, AnimScript, AnimScriptItem, AnimSoundTrigger, Item};
use std::ops::Range;
use wayfarer_core::game::FaultKind;
use wayfarer_core::game::TICK_MS;

/// Steps without a duration could otherwise loop for ever within one tick.
const STEPS_PER_TICK: usize = 10;

impl<'d: 's, 's> View<'d, 's> {
    /// Whether a script that waits for this anim may go on.
    pub fn is_done(self, anim: Anim<'d>) -> bool {
        if anim.is_timed() {
            self.get(anim).done || self.get(anim).users == 0
        } else {
            anim.script()
                .is_none_or(|script| self.get(script).done || script.nodes().next().is_none())
        }
    }

    /// How far an anim has played. Its last tick counts as its end: ScummVM's shorter ticks come
    /// nearer to that than ours, and a script may be waiting for a time in between.
    pub(super) fn time_reached(self, anim: Anim<'d>) -> u32 {
        let (time, length) = (self.get(anim).time_ms, self.library.anim_length(anim));
        if time.saturating_add(TICK_MS) >= length { length.max(time) } else { time }
    }
}

impl<'d> World<'d> {
    pub(super) fn wake_anim(&mut self, anim: Anim<'d>) {
        self.wake(anim.node);
        anim.children_of(Kind::ANIM_SCRIPT).for_each(|script| self.wake(script));
    }

    pub(super) fn tick_anim(&mut self, anim: Anim<'d>) -> bool {
        let state = self.get(anim);
        if !anim.is_timed() || state.users == 0 {
            return false;
        }
        let (before, length) = (state.time_ms, self.library.anim_length(anim));
        let after = before.saturating_add(TICK_MS);
        let (loops, is_video) = (anim.data.loops, anim.subtype == subtype::ANIM_VIDEO);
        // A video shows its last frame for a whole period; a skeletal anim stops short of its end.
        let ended = after >= length;
        let state = self.edit(anim);
        state.done |= ended && (is_video || !loops);
        match (ended, loops) {
            (false, _) => state.time_ms = after,
            (true, true) => state.time_ms = after % length.max(1),
            (true, false) if is_video => state.time_ms = length,
            (true, false) => {}
        }
        let (held, now) = (state.held, state.time_ms);
        if !is_video && !self.fast_forward && (loops || !ended) {
            self.fire_triggers(anim, before..after, 0..if ended { now } else { 0 });
        }
        // An anim of no length is a pose, which stays.
        let is_pose = length == 0 && self.library.motion(anim).is_some();
        if ended && !held && !is_pose {
            self.end_action(anim);
        }
        true
    }

    /// Takes an anim that has played out off the item that shows it as its action anim.
    pub(super) fn end_action(&mut self, anim: Anim<'d>) {
        if !anim.is_timed() || anim.data.loops {
            return;
        }
        let actor = self.edit(anim).actor.take();
        if let Some(item) =
            self.find(actor).filter(|item: &Item| self.get(*item).action == Some(anim.id()))
        {
            self.drop_action(item);
        }
    }

    /// Plays the stock sounds whose time lies in the stretches that the anim has just passed.
    fn fire_triggers(&mut self, anim: Anim<'d>, passed: Range<u32>, after_wrap: Range<u32>) {
        for trigger in anim.children::<xrc::AnimSoundTrigger>() {
            let AnimSoundTrigger { data, .. } = trigger;
            let is_due = passed.contains(&data.time_ms) || after_wrap.contains(&data.time_ms);
            if is_due
                && trigger.subtype == subtype::TRIGGER_STOCK_SOUND
                && let Some(sound) = self.view().stock_sound(data.stock_id)
            {
                self.restart(sound);
            }
        }
    }

    /// A frame that the anim does not have is ignored, as the game's own executable does.
    pub(super) fn show_frame(&mut self, anim: Anim<'d>, frame: u32) {
        if anim.subtype == subtype::ANIM_IMAGES && anim.frame(frame).is_some() {
            self.edit(anim).frame = frame;
        }
    }

    pub(super) fn jump_anim_script(&mut self, script: AnimScript<'d>, ordinal: usize) {
        *self.edit(script) = AnimScriptState { next: ordinal as u32, countdown_ms: 0, done: false };
    }

    /// Continues an anim's script from one of its steps; a frame shows at once.
    pub fn jump_to_step(&mut self, step: AnimScriptItem<'d>) {
        let (Some(script), Some(anim)) = (step.ancestor(), step.ancestor()) else { return };
        self.jump_anim_script(script, step.ordinal());
        if step.data.op == xrc::AnimScriptItem::SHOW_FRAME {
            self.show_frame(anim, step.data.operand);
        }
    }

    pub(super) fn tick_anim_script(&mut self, script: AnimScript<'d>) -> bool {
        let Some(anim) = script.ancestor().filter(|anim: &Anim| self.get(*anim).users > 0) else {
            return false;
        };
        let mut state = self.get(script).clone();
        for _ in 0..STEPS_PER_TICK {
            if state.countdown_ms > DT {
                break;
            }
            let mut steps = script.children::<xrc::AnimScriptItem>().skip(state.next as usize);
            let Some(step) = steps.next() else {
                if state.next == 0 {
                    return false;
                }
                self.library.fault(script.node, "it jumps past its last step");
                (state.next, state.done) = (0, true);
                continue;
            };
            let extra_ms = self.perform_step(anim, step);
            let next = match step.data.op {
                xrc::AnimScriptItem::JUMP => step.data.operand,
                _ => steps.next().map_or(0, |_| state.next + 1),
            };
            state.done |= next <= state.next;
            state.next = next;
            state.countdown_ms = state
                .countdown_ms
                .saturating_add(step.data.duration_ms as i32)
                .saturating_add(extra_ms);
        }
        state.countdown_ms = state.countdown_ms.saturating_sub(DT);
        *self.edit(script) = state;
        true
    }

    /// Returns how much longer than its duration the step lasts.
    fn perform_step(&mut self, anim: Anim<'d>, step: AnimScriptItem<'d>) -> i32 {
        use xrc::AnimScriptItem as Step;
        let operand = step.data.operand;
        match step.data.op {
            Step::SHOW_FRAME => self.show_frame(anim, operand),
            Step::SHOW_RANDOM_FRAME => {
                let frame = self.state.random((operand >> 16).into(), (operand & 0xffff).into());
                self.show_frame(anim, frame as u32);
            }
            Step::PLAY_SOUND => match anim.sound(operand) {
                Some(sound) => self.play(sound),
                None => {
                    self.library.fault(step.node, format_args!("its anim has no sound {operand}"))
                }
            },
            Step::PLAY_STOCK_SOUND => {
                if let Some(sound) = self.view().stock_sound(operand) {
                    self.play(sound);
                }
            }
            Step::WAIT_RANDOM => return self.state.random(0, operand.into()) as i32,
            Step::JUMP => {}
            op => self.library.fault_of_kind(
                FaultKind::NotImplemented,
                step.node,
                format_args!("unknown animation opcode {op}"),
            ),
        }
        0
    }
}
