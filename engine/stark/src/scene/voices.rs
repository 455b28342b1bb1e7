//! Lists what is heard for the mixer.

use crate::format::xrc;
use crate::state::Playing;
use crate::tree::{Anim, Sound};
use crate::world::View;
use wayfarer_core::audio::Voice;
use wayfarer_core::game::TICK_MS;
use wayfarer_core::video::Video;

impl<'d: 's, 's> View<'d, 's> {
    pub fn voices(self) -> Vec<Voice> {
        if self.state.ui.paused {
            return Vec::new();
        }
        let is_heard =
            |playing: &&Playing| self.state.world_ran || playing.sound.tree.is_interface();
        let mut voices: Vec<_> =
            self.state.sounds.iter().filter(is_heard).filter_map(|it| self.voice(it)).collect();
        if let Some((video, time_ms)) = self.video() {
            voices.extend(self.track(&video, time_ms));
        } else if let Some(location) = self.location().filter(|_| self.state.world_ran) {
            let anims = location.all().filter_map(|item| self.shown_anim(item));
            voices.extend(anims.filter_map(|anim| self.clip_voice(anim)));
        }
        voices
    }

    /// The sound of a video anim. One that holds its last frame is silent.
    fn clip_voice(self, anim: Anim<'d>) -> Option<Voice> {
        let (clip, state) = (self.library.clip(anim)?, self.get(anim));
        // Its clock has already moved on to the end of this tick, and may have wrapped.
        let end_ms = match state.time_ms {
            ms if ms >= clip.length_ms() => return None,
            ms @ ..TICK_MS if state.done => ms.saturating_add(clip.length_ms()),
            ms => ms,
        };
        self.track(&clip.original, end_ms.checked_sub(TICK_MS)?)
    }

    fn voice(self, playing: &Playing) -> Option<Voice> {
        let sound: Sound = self.library.find(playing.sound)?;
        let (state, samples) = (self.get(sound), self.library.samples(sound).ok()?);
        Some(Voice {
            looping: sound.data.loops && playing.end_ms != Some(samples.duration_ms()),
            gain: state.volume.clamp(0.0, 1.0) * self.bus_gain(sound.data.bus),
            pan: state.pan.clamp(-1.0, 1.0),
            ..Voice::new(samples, playing.elapsed_ms)
        })
    }

    fn track(self, video: &Video, position_ms: u32) -> Option<Voice> {
        let sound = video.sound().map_err(|error| self.library.record(error)).ok()??;
        Some(Voice { gain: self.bus_gain(xrc::Sound::EFFECT), ..Voice::new(sound, position_ms) })
    }

    fn bus_gain(self, bus: u32) -> f32 {
        self.volume(bus) as f32 / 256.0
    }

    /// The player's volume for a bus, from 0 to 256.
    pub fn volume(self, bus: u32) -> u32 {
        let volume = match bus {
            xrc::Sound::VOICE => self.settings.speech_volume,
            xrc::Sound::MUSIC => self.settings.music_volume,
            _ => self.settings.sfx_volume,
        };
        volume.min(256)
    }
}
