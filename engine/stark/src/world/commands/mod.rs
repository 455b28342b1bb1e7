//! What each opcode does.

mod actors;
mod questions;

use super::{DT, World};
use crate::format::opcode::Op;
use crate::format::xrc::{self, Reference};
use crate::state::{Caller, KnowledgeState, SoundFade, Wait, Wave};
use crate::tree::*;
use glam::Vec3;
use wayfarer_core::game::FaultKind;
use wayfarer_core::game::Request;
use wayfarer_core::limits;

/// Where a script goes after a command.
pub(super) enum Outcome<'d> {
    Next,
    Answer(bool),
    Jump(Option<Command<'d>>),
    Wait(Wait),
}

impl Outcome<'_> {
    fn wait_if(wait: bool, what: Wait) -> Self {
        if wait { Self::Wait(what) } else { Self::Next }
    }
}

fn timer(ms: i32) -> Wait {
    Wait::Timer(ms.max(0))
}

/// The new value of a flag: 0 is off, 1 on, 2 the opposite, and anything else no change.
fn switched(now: bool, mode: i32) -> bool {
    match mode {
        0 | 1 => mode == 1,
        2 => !now,
        _ => now,
    }
}

impl<'d> World<'d> {
    /// A command whose operands lead nowhere is recorded and passed over; a branch is then false.
    pub(super) fn execute(&mut self, script: Script<'d>, command: Command<'d>) -> Outcome<'d> {
        let Some(opcode) = command.opcode() else {
            self.library.fault_of_kind(
                FaultKind::NotImplemented,
                command.node,
                format_args!("unknown opcode {}", command.subtype),
            );
            return Outcome::Next;
        };
        self.perform(script, command.node, opcode.decode(command.data)).unwrap_or(Outcome::Next)
    }

    fn perform(&mut self, running: Script<'d>, at: Node<'d>, op: Op<'d>) -> Option<Outcome<'d>> {
        use Op::*;
        match op {
            Begin {} | End {} | DoNothing {} => {}

            // Scripts and time.
            ScriptCall { script, inline } => return self.call(running, at, script, inline),
            ScriptAbort { script, disable } => {
                let script = self.resolve(at, script)?;
                self.abort(script);
                self.set_script_enabled(script, !disable);
            }
            ScriptEnable { script, mode } => {
                let script: Script = self.resolve(at, script)?;
                self.set_script_enabled(script, switched(self.get(script).enabled, mode));
            }
            GameLoop { count } => return Some(Outcome::Wait(timer(count.saturating_mul(DT)))),
            ScriptPause { ms } => return Some(Outcome::Wait(timer(self.read(at, ms)?.integer))),
            ScriptPauseRandom { ms } => {
                let ms =
                    i64::from(self.read(at, ms)?.integer) * self.state.random(0, 10_000) / 10_000;
                return Some(Outcome::Wait(timer(ms as i32)));
            }
            ScriptPauseSkippable { ms } => {
                let ms = self.read(at, ms)?.integer;
                self.set_interactive(false);
                return Some(Outcome::Wait(Wait::TimerOrClick(ms.max(0))));
            }

            // Variables.
            KnowledgeSetBoolean { variable, mode } => {
                let variable = self.write(at, variable)?;
                variable.boolean = switched(variable.boolean, mode);
            }
            KnowledgeSetInteger { variable, value } => self.write(at, variable)?.integer = value,
            KnowledgeAddInteger { variable, value } => {
                let variable = self.write(at, variable)?;
                variable.integer = variable.integer.wrapping_add(value);
            }
            KnowledgeSubValue { target, amount } => {
                let amount = self.read(at, amount)?.integer;
                let target = self.write(at, target)?;
                target.integer = target.integer.wrapping_sub(amount);
            }
            KnowledgeSetIntRandom { variable, min, max } => {
                self.write(at, variable)?.integer =
                    self.state.random(min.into(), max.into()) as i32;
            }
            KnowledgeAssignBool { source, target } => {
                self.write(at, target)?.boolean = self.read(at, source)?.boolean
            }
            KnowledgeAssignNegatedBool { source, target } => {
                self.write(at, target)?.boolean = !self.read(at, source)?.boolean;
            }
            KnowledgeAssignInteger { source, target } => {
                self.write(at, target)?.integer = self.read(at, source)?.integer
            }

            // Going elsewhere.
            LocationGoTo { level, location, entry, direction }
            | LocationGoToNewCd { level, location, entry, direction } => {
                self.go_to(self.location_named(at, level, location)?, entry, direction);
            }
            Goto2DLocation { level, location } => {
                self.open_close_up(self.location_named(at, level, location)?)
            }
            Exit2DLocation {} => self.leave_close_up(at),
            GameEnd {} => self.state.story.ending = true,

            // The interface.
            SetInteractiveMode { on } => self.set_interactive(on),
            InventoryOpen { open } => self.open_inventory(open),
            ItemSelectInInventory { item } => {
                let index = self.resolve::<xrc::Item>(at, item)?.index;
                self.state.story.held =
                    (i32::from(index) >= xrc::action::FIRST_ITEM).then_some(index);
            }
            BookOfSecretsOpen {} => {
                if !std::mem::replace(&mut self.host.settings.book_of_secrets, true) {
                    self.host.requests.push(Request::StoreSettings);
                }
            }
            DiaryEnableEntry { page } => {
                let page = self.resolve(at, page)?;
                self.add_diary_page(page);
            }
            PatChangeTooltip { hotspot, label } => {
                let (hotspot, label): (PatTable, Label) =
                    (self.resolve(at, hotspot)?, self.resolve(at, label)?);
                self.edit(hotspot).label = Some(label.id());
            }

            // Speech, sound and video.
            DialogCall { dialog, wait } => {
                let dialog: Dialog = self.resolve(at, dialog)?;
                self.start_dialog(dialog);
                return Some(Outcome::wait_if(wait, Wait::Dialog(dialog.id())));
            }
            ShowPlay { speech, wait } | SpeakWithoutTalking { speech, wait } => {
                let speech: Speech = self.resolve(at, speech)?;
                self.abandon_dialog();
                self.state.story.talk.queued = Some((speech.id(), matches!(op, ShowPlay { .. })));
                return Some(Outcome::wait_if(wait, Wait::Speech(speech.id())));
            }
            SoundPlay { sound, wait } => {
                let sound: Sound = self.resolve(at, sound)?;
                self.play(sound);
                return Some(Outcome::wait_if(wait, Wait::Sound(sound.id())));
            }
            StopPlayingSound { sound } => {
                let sound: Sound = self.resolve(at, sound)?;
                self.stop(sound.id());
            }
            SoundChange { sound, volume, pan, ms, wait } => {
                let sound = self.resolve(at, sound)?;
                let (volume, pan) = (volume as f32 / 100.0, pan as f32 / 100.0);
                self.change_sound(sound, SoundFade { volume, pan, left_ms: ms.max(0) as u32 });
                return Some(Outcome::wait_if(wait, timer(ms)));
            }
            FullMotionVideoPlay { film: video, .. } => {
                let video: Fmv = self.resolve(at, video)?;
                self.show_video(video);
                return Some(Outcome::Wait(Wait::Video(video.id())));
            }

            // The scene as a whole.
            RumbleScene { ms, wait } => {
                self.location_mut()?.rumble_ms = ms;
                return Some(Outcome::wait_if(wait, timer(ms)));
            }
            FadeScene { out, ms, wait } => {
                self.location_mut()?.fade(out, ms);
                return Some(Outcome::wait_if(wait, timer(ms)));
            }
            SwayScene { period, angle, amplitude, phase } => {
                let amplitude = (angle.unsigned_abs() % 360) as f32 * amplitude as f32 / 100.0;
                // ScummVM counts the phase twice, and the game is known to work so.
                let phase = phase as f32 / 100.0;
                self.location_mut()?.sway = Some(Wave::new(period, amplitude, phase, phase));
            }
            FloatScene { period, amplitude, phase } => {
                self.location_mut()?.float =
                    Some(Wave::new(period, amplitude as f32 / 10.0, 0.0, phase as f32 / 100.0));
            }
            LayerEnable { layer, mode } => {
                let layer: Layer = self.resolve(at, layer)?;
                self.edit(layer).enabled = switched(self.get(layer).enabled, mode);
            }
            LayerGoTo { layer } => {
                let layer = self.resolve(at, layer)?;
                self.go_to_layer(layer);
            }
            LocationScrollTo { scroll, wait } => {
                let scroll: Scroll = self.resolve(at, scroll)?;
                self.tree_state(scroll.node.tree).location.scrolling_to = Some(scroll.id());
                self.wake(scroll.node);
                return Some(Outcome::wait_if(wait, Wait::Scroll(scroll.id())));
            }
            LocationScrollSet { scroll } => {
                let scroll = self.resolve(at, scroll)?;
                self.jump_to_scroll(scroll);
            }
            EnableFloorField { field, on } => {
                let field = self.resolve(at, field)?;
                self.open_floor_field(field, on);
            }
            LightSetColor { light, red, green, blue } => {
                let light: Light = self.resolve(at, light)?;
                self.edit(light).colour = Vec3::new(red as f32, green as f32, blue as f32) / 255.0;
            }

            ItemEnable { .. }
            | ItemSetActivity { .. }
            | UseAnimHierarchy { .. }
            | PlayAnimation { .. }
            | PlayAnimScriptItem { .. }
            | AnimSetFrame { .. }
            | ActivateTexture { .. }
            | ActivateMesh { .. } => {
                return self.change_item(at, op);
            }
            WalkTo { .. }
            | Item3DPlaceOn { .. }
            | Item3DWalkTo { .. }
            | Item3DRunTo { .. }
            | Item3DSetWalkTarget { .. }
            | ItemLookAt { .. }
            | ItemLookDirection { .. }
            | ItemPlaceDirection { .. }
            | ItemRotateDirection { .. }
            | Item3DFollowPath { .. }
            | Item2DFollowPath { .. }
            | ItemAnimFollowPath { .. }
            | LightFollowPath { .. } => {
                return self.move_item(running, at, op);
            }
            IsOnFloorField { .. }
            | IsItemEnabled { .. }
            | IsScriptEnabled { .. }
            | IsKnowledgeBooleanSet { .. }
            | IsKnowledgeIntegerInRange { .. }
            | IsKnowledgeIntegerAbove { .. }
            | IsKnowledgeIntegerEqual { .. }
            | IsKnowledgeIntegerLower { .. }
            | IsScriptActive { .. }
            | IsRandom { .. }
            | IsAnimScriptItemReached { .. }
            | IsItemOnPlace { .. }
            | IsAnimPlaying { .. }
            | IsItemActivity { .. }
            | IsItemNearPlace { .. }
            | IsAnimAtTime { .. }
            | IsLocation2D {}
            | IsInventoryOpen {} => return self.answer(at, op).map(Outcome::Answer),
        }
        Some(Outcome::Next)
    }

    fn call(
        &mut self,
        running: Script<'d>,
        at: Node<'d>,
        callee: &Reference,
        inline: bool,
    ) -> Option<Outcome<'d>> {
        let callee: Script = self.resolve(at, callee)?;
        if !inline {
            self.skip_command(callee);
            return Some(Outcome::Next);
        }
        if let Err(error) = limits::SCRIPT_CALLS.check(self.get(running).callers.len() + 1) {
            // Scripts that call one another in a ring never return, and must not stop.
            self.library.fault(at, format_args!("{error}; forgot the oldest"));
            self.edit(running).callers.remove(0);
        }
        self.edit(running).callers.push(Caller::Command(at.id()));
        Some(Outcome::Jump(callee.entry_point()))
    }

    #[inline]
    fn read(&mut self, at: Node<'d>, variable: &Reference) -> Option<KnowledgeState> {
        let variable: Knowledge = self.resolve(at, variable)?;
        Some(*self.get(variable))
    }

    #[inline]
    fn write(&mut self, at: Node<'d>, variable: &Reference) -> Option<&mut KnowledgeState> {
        let variable: Knowledge = self.resolve(at, variable)?;
        Some(self.edit(variable))
    }

    fn location_named(&self, at: Node, level: &[u8], location: &[u8]) -> Option<TreeId> {
        let id = TreeId::from_hex(level, location);
        if id.is_none() {
            self.library.fault(at, "its level or location is not a hexadecimal number");
        }
        id
    }
}
