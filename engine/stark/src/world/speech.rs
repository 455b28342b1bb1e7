//! Spoken lines: their sound, the speaker's anim and lips, and the pause after them.

use super::{DT, View, World};
use crate::format::xrc::{self, activity, subtype};
use crate::state::Speaking;
use crate::tree::{Anim, Id, Item, Sound, Speech};
use wayfarer_core::game::TICK_MS;

const MS_PER_LIP_SHAPE: u32 = 100;

impl View<'_, '_> {
    pub fn is_speaking(self, speech: Id) -> bool {
        self.state.story.talk.speaking.iter().any(|speaking| speaking.speech == speech)
    }
}

fn sound_of(speech: Speech<'_>) -> Option<Sound<'_>> {
    speech.children().next()
}

fn closing_pause_ms(text: &[u8]) -> i32 {
    match text {
        [.., b'.', b'.', b'.'] => 1400,
        [.., b'-', b'-'] => 0,
        _ => 1000,
    }
}

impl<'d> World<'d> {
    /// Starts the line that a script or dialog has queued.
    pub(super) fn start_queued_speech(&mut self) {
        let Some((id, moves_speaker)) = self.state.story.talk.queued.take() else { return };
        let Some(speech) = self.find::<xrc::Speech>(id) else { return };
        self.fast_forward = false;
        let character = speech.data.character;
        let mut lips_of = None;
        if let Some(speaker) = self.view().character(character).filter(|_| moves_speaker) {
            self.set_activity(speaker, activity::TALK);
            lips_of = self.lip_synced_anim(speaker).map(|anim| anim.id());
        }
        // Cutting off the same speaker's last line returns them to idle, as in ScummVM.
        self.stop_speeches(|speaking| speaking.character == character);
        match sound_of(speech) {
            Some(sound) => self.play(sound),
            None => self.library.fault(speech.node, "it has no sound"),
        }
        let talk = &mut self.state.story.talk;
        talk.speaking.push(Speaking {
            speech: id,
            character,
            elapsed_ms: 0,
            lips_of,
            pause_ms: None,
        });
        talk.subtitle = Some(id);
        self.wake(speech.node);
    }

    fn lip_synced_anim(&self, speaker: Item<'d>) -> Option<Anim<'d>> {
        self.get(speaker).figure.as_ref()?.worn.face?;
        self.view().shown_anim(speaker).filter(|anim| anim.subtype == subtype::ANIM_SKELETAL)
    }

    /// Stops the chosen lines, and says whether there were any.
    pub fn stop_speeches(&mut self, chosen: impl Fn(&Speaking) -> bool) -> bool {
        let talk = &mut self.state.story.talk;
        let stopped: Vec<_> = talk.speaking.extract_if(.., |speaking| chosen(speaking)).collect();
        talk.subtitle
            .take_if(|subtitle| stopped.iter().any(|speaking| speaking.speech == *subtitle));
        for speaking in &stopped {
            if let Some(sound) = self.find(speaking.speech).and_then(sound_of) {
                self.stop(sound.id());
            }
            let speaker = self.view().character(speaking.character);
            if let Some(speaker) =
                speaker.filter(|speaker| self.get(*speaker).activity == activity::TALK)
            {
                self.set_activity(speaker, activity::IDLE);
            }
        }
        !stopped.is_empty()
    }

    pub(super) fn tick_speech(&mut self, speech: Speech<'d>) -> bool {
        let is_heard = sound_of(speech).is_some_and(|sound| self.view().is_playing(sound.id()));
        let mut lines = self.state.story.talk.speaking.iter_mut();
        let Some(speaking) = lines.find(|speaking| speaking.speech == speech.id()) else {
            return false;
        };
        let (elapsed_ms, lips_of) = (speaking.elapsed_ms, speaking.lips_of);
        speaking.elapsed_ms = elapsed_ms.saturating_add(TICK_MS);
        if !is_heard {
            let left = speaking
                .pause_ms
                .unwrap_or_else(|| closing_pause_ms(&speech.data.text))
                .saturating_sub(DT);
            speaking.pause_ms = Some(left);
            if left <= 0 || self.fast_forward {
                self.stop_speeches(|speaking| speaking.speech == speech.id());
                return false;
            }
        }
        if let (Some(anim), Some(lips)) =
            (self.find::<xrc::Anim>(lips_of), speech.children::<xrc::LipSync>().next())
            && let Some((shape, _)) =
                lips.data.shapes.get((elapsed_ms / MS_PER_LIP_SHAPE) as usize + 1)
        {
            self.edit(anim).lips = Some(*shape as u8);
        }
        true
    }
}
