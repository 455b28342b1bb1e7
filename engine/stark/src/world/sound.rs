//! Which sounds are playing. Their positions come from the tick clock, since scripts wait on them.

use super::{View, World};
use crate::format::xrc::{self, Kind, subtype};
use crate::state::{Playing, SoundFade, SoundState};
use crate::tree::{Id, Sound, TreeId};
use wayfarer_core::game::TICK_MS;

impl<'d: 's, 's> View<'d, 's> {
    #[inline]
    pub fn is_playing(self, sound: Id) -> bool {
        self.state.sounds.iter().any(|playing| playing.sound == sound)
    }

    /// The footstep or other shared sound of a type, from the location, else its level, else the
    /// global level.
    pub fn stock_sound(self, stock_id: u32) -> Option<Sound<'d>> {
        [self.location(), self.level(), self.global()].into_iter().flatten().find_map(|tree| {
            let mut sounds = tree
                .root()
                .child_of(Kind::CONTAINER, subtype::CONTAINER_STOCK_SOUNDS)?
                .children::<xrc::Sound>();
            sounds.find(|sound| {
                sound.subtype == subtype::SOUND_STOCK && sound.data.stock_id == stock_id
            })
        })
    }

    /// From chapter 100 on, The Longest Journey's market would play ambience that is not wanted.
    fn forbids_background_sounds(self) -> bool {
        self.chapter() >= 100
            && self.location().is_some_and(|location| location.root().name == b"Amongst Stalls")
    }
}

impl<'d> World<'d> {
    /// A sound has one voice: playing it again does nothing. One without a file never plays.
    pub fn play(&mut self, sound: Sound<'d>) {
        let xrc::Sound { loops, loops_forever, loop_ms, .. } = *sound.data;
        // ScummVM never times a menu's loops, so their stored durations may be anything.
        let is_timed = !loops_forever && !matches!(sound.tree.id, TreeId::Menu(_));
        let looped_ms = is_timed.then(|| loop_ms.saturating_add(1));
        self.play_until(sound, |length| if loops { looped_ms } else { Some(length) });
    }

    /// Plays a sound to its end, even if it is marked to loop.
    pub fn play_once(&mut self, sound: Sound<'d>) {
        self.play_until(sound, Some);
    }

    fn play_until(&mut self, sound: Sound<'d>, end_ms: impl FnOnce(u32) -> Option<u32>) {
        if !self.view().is_playing(sound.id())
            && let Some(length) = self.library.sound_length(sound).filter(|&length| length > 0)
        {
            self.state.sounds.push(Playing {
                sound: sound.id(),
                elapsed_ms: 0,
                end_ms: end_ms(length),
            });
            self.wake(sound.node);
        }
    }

    pub fn restart(&mut self, sound: Sound<'d>) {
        self.stop(sound.id());
        self.play(sound);
    }

    pub fn stop(&mut self, sound: Id) {
        self.state.sounds.retain(|playing| playing.sound != sound);
    }

    pub(super) fn stop_sounds_of(&mut self, tree: TreeId) {
        self.state.sounds.retain(|playing| playing.sound.tree != tree);
    }

    /// Moves the sounds that were heard in the last tick on to the next.
    #[inline]
    pub fn advance_sounds(&mut self, heard: impl Fn(TreeId) -> bool) {
        self.state.sounds.retain_mut(|playing| {
            if heard(playing.sound.tree) {
                playing.elapsed_ms = playing.elapsed_ms.wrapping_add(TICK_MS);
            }
            playing.end_ms.is_none_or(|end| playing.elapsed_ms < end)
        });
    }

    pub(super) fn change_sound(&mut self, sound: Sound<'d>, change: SoundFade) {
        let is_playing = self.view().is_playing(sound.id());
        let state = self.edit(sound);
        if is_playing && change.left_ms > 0 {
            state.fade = Some(change);
        } else if is_playing || state.fade.is_none() {
            *state = SoundState { volume: change.volume, pan: change.pan, fade: None };
        }
    }

    pub(super) fn tick_sound(&mut self, sound: Sound<'d>) -> bool {
        let is_background = sound.subtype == subtype::SOUND_BACKGROUND;
        if is_background
            && !self.view().is_playing(sound.id())
            && !self.view().forbids_background_sounds()
        {
            self.play(sound);
        }
        let Some(fade) = self.get(sound).fade.filter(|_| self.view().is_playing(sound.id())) else {
            return is_background;
        };
        let state = self.edit(sound);
        let share = (TICK_MS as f32 / fade.left_ms as f32).min(1.0);
        state.volume += (fade.volume - state.volume) * share;
        state.pan += (fade.pan - state.pan) * share;
        state.fade =
            (fade.left_ms > TICK_MS).then(|| SoundFade { left_ms: fade.left_ms - TICK_MS, ..fade });
        true
    }
}
