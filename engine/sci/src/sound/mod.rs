//! Music, effects and speech. [`Sound`] holds what scripts can observe, and is part of the game's
//! state. The performer in `perform` follows it for a listener, and nothing flows back.

mod conductor;
mod disc;
mod entry;
pub mod export;
mod format;
mod library;
mod perform;
mod playlist;
mod speech;
mod timeline;

pub use disc::Excerpt;
pub use entry::{COUNT_BASE, ENDED, Entry, FOR_EVER, FULL_VOLUME, Fade, Source, Status};
pub use format::stream::control::MUTE;
pub use library::Library;
pub use speech::LipSync;

use crate::resource::{AudioId, Version};
use crate::vm::Heap;
use conductor::Conductor;
use entry::Setting;
use format::digital;
use playlist::Playlist;
use serde::{Deserialize, Serialize};
use speech::Speech;
use std::sync::Arc;
use wayfarer_core::audio::{self, Audio, Music, MusicDriver, Voice};
use wayfarer_core::game::{Settings, TICK_MS};

pub const MOST_MASTER_VOLUME: u8 = 15;
const ROOM_GLOBAL: u16 = 11;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sound {
    pub playlist: Playlist,
    pub speech: Speech,
    pub lip_sync: LipSync,
    pub disc: Option<Excerpt>,
    pub conductor: Conductor,
    pub master_volume: u8,
    pub is_on: bool,
    pub reverb: u8,
    /// The device that scripts believe in. It follows the player's choice until they first use it.
    profile: MusicDriver,
    pub profile_is_fixed: bool,
    is_menu_open: bool,
    host_ticks: u64,
    /// The sixtieths that have run in this tick of the host's.
    steps: u8,
}

/// The milliseconds of a recording that have been heard. Scripts count sixtieths, but the mixer
/// needs a position that moves with the host's ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Playback(u32);

impl Playback {
    fn advance(&mut self) {
        self.0 = self.0.saturating_add(TICK_MS);
    }
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            playlist: Playlist::default(),
            speech: Speech::default(),
            lip_sync: LipSync::default(),
            disc: None,
            conductor: Conductor::default(),
            master_volume: MOST_MASTER_VOLUME,
            is_on: true,
            reverb: 0,
            profile: MusicDriver::default(),
            profile_is_fixed: false,
            is_menu_open: false,
            host_ticks: 0,
            steps: 0,
        }
    }
}

impl Sound {
    pub fn begin_host_tick(&mut self, settings: &Settings) {
        if !self.profile_is_fixed {
            self.profile = settings.music_driver;
        }
        self.host_ticks = self.host_ticks.wrapping_add(1);
        self.steps = 0;
        for entry in self.playlist.entries_mut() {
            if entry.is_sample() && is_moving(entry, self.is_menu_open) {
                entry.progress.playback.advance();
            }
        }
        if let Some(line) = self.speech.line.as_mut().filter(|line| !line.is_paused) {
            line.playback.advance();
        }
        if let Some(excerpt) = &mut self.disc {
            excerpt.playback.advance();
        }
        self.conductor.begin_host_tick();
    }

    /// Runs a sixtieth of a second.
    pub fn tick(&mut self, library: &Library, heap: &Heap, is_menu_open: bool) {
        self.is_menu_open = is_menu_open;
        self.steps = self.steps.saturating_add(1);
        // The dancer of EcoQuest 2 waits for a cue that Sierra's player should have passed over.
        let obeys_opening_cues =
            library.is_game("ecoquest2") && heap.global(ROOM_GLOBAL).unsigned() == 530;
        let setting = Setting { library, device: library.device(self.profile), obeys_opening_cues };
        self.playlist.tick(setting, is_menu_open);
        self.speech.tick();
        self.disc.take_if(Excerpt::tick);
    }

    /// Ends all sound, as a game that restarts does.
    pub fn restart(&mut self) {
        self.playlist = Playlist::default();
        self.conductor = Conductor::default();
        self.stop_recordings();
    }

    /// Takes over the sounds of a game that a script has saved.
    pub fn restore(&mut self, saved: Self) {
        let language = self.speech.language;
        *self = Self { is_menu_open: false, host_ticks: self.host_ticks, ..saved };
        self.speech.language = self.speech.language.or(language);
        self.playlist.limit_pauses();
        self.stop_recordings();
    }

    fn stop_recordings(&mut self) {
        self.speech.stop();
        self.speech.is_preloaded = false;
        self.lip_sync = LipSync::default();
        self.disc = None;
        // The gap makes a listener start afresh.
        self.host_ticks = self.host_ticks.wrapping_add(1);
    }

    /// How many notes scripts are told can sound at once.
    pub fn voices(&self) -> u8 {
        perform::voices(self.profile)
    }

    /// What a sound's number stands for.
    pub fn source(&self, library: &Library, number: u16) -> Source {
        let sample = |is_recording| {
            let sound = self.sample(library, number, is_recording)?;
            Some(Source::Sample { is_recording, ticks: digital::duration(&sound) })
        };
        let recording = || sample(true).filter(|_| library.resources.version() == Version::Sci11);
        let song = || library.song(number).map(|_| Source::Song);
        let found = || recording().or_else(|| sample(false)).or_else(song);
        if number == 0 { Source::Empty } else { found().unwrap_or(Source::Empty) }
    }

    fn sample(
        &self,
        library: &Library,
        number: u16,
        is_recording: bool,
    ) -> Option<Arc<audio::Sound>> {
        if is_recording {
            return Some(library.recording(AudioId::Number(number), None)?.0);
        }
        library.song(number)?.sample(library.device(self.profile)).cloned()
    }

    /// The priority that a sound resource gives itself.
    pub fn own_priority(library: &Library, number: u16) -> Option<u8> {
        library.song(number)?.priority
    }

    /// Whether a song has this channel on the track that scripts believe is playing.
    pub fn uses_channel(&self, library: &Library, number: u16, channel: u8) -> bool {
        let device = library.device(self.profile);
        library.song(number).is_some_and(|song| song.tracks[song.nearest(device)].plays(channel))
    }

    /// What is heard during the host's tick that was just run.
    pub fn audio(&self, library: &Arc<Library>, settings: &Settings) -> Audio {
        let [music, effects, speech] =
            [settings.music_volume, settings.sfx_volume, settings.speech_volume].map(audio::gain);
        let is_sci11 = library.resources.version() == Version::Sci11;
        let voice =
            |sound, playback: Playback, gain| Voice { gain, ..Voice::new(sound, playback.0) };
        let share = |volume: u8| f32::from(volume) / f32::from(FULL_VOLUME);

        let samples = self.playlist.entries().iter().filter_map(|entry| {
            let Source::Sample { is_recording, .. } = entry.source else { return None };
            if !self.is_on || entry.progress.is_over || !is_moving(entry, self.is_menu_open) {
                return None;
            }
            let sound = self.sample(library, entry.number, is_recording)?;
            let once = voice(sound, entry.progress.playback, effects * share(entry.volume));
            Some(Voice { looping: entry.loops > 1, ..once })
        });
        let line = self.speech.line.as_ref().filter(|line| !line.is_paused).and_then(|line| {
            let is_effect = is_sci11 && matches!(line.id, AudioId::Number(_));
            let gain = share(self.speech.volume) * if is_effect { effects } else { speech };
            Some(voice(library.recording(line.id, line.language)?.0, line.playback, gain))
        });
        let excerpt = self.disc.as_ref().and_then(|excerpt| {
            let gain = if is_sci11 { music } else { speech };
            Some(voice(library.disc_track(excerpt.track)?, excerpt.playback, gain))
        });
        let pieces = self.conductor.voices(library, music);
        Audio {
            voices: samples.chain(line).chain(excerpt).chain(pieces).collect(),
            music: Some(Music {
                moment: self.host_ticks,
                driver: settings.music_driver,
                gain: music,
                score: Box::new(perform::Page::new(self, library, settings.music_driver)),
            }),
        }
    }
}

fn is_moving(entry: &Entry, is_menu_open: bool) -> bool {
    entry.is_playing() && (!is_menu_open || entry.ignores_pauses())
}

#[cfg(test)]
mod tests;
