//! Recorded effects and speech, and the lip marks that go with them.

use super::format::Resource;
use super::format::speech::Sample;
use super::library::{self, reported};
use crate::resource::{Resources, Title};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};
use wayfarer_core::audio::{Sound, Voice};
use wayfarer_core::game::TICK_MS;

/// A script that starts samples without end loses its oldest.
const MOST_PLAYING: usize = 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Samples {
    playing: Vec<Playing>,
    wanted_effect: Option<(Sample, i32)>,
    wanted_speech: Option<Sample>,
    /// From the start of speech until its message ends.
    is_following_speech: bool,
    marks: Vec<u16>,
    marks_ms: u32,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Source {
    Sound(i32),
    Effect(Sample, i32),
    Speech(Sample),
}

#[derive(Clone, Serialize, Deserialize)]
struct Playing {
    source: Source,
    played_ms: u32,
    duration_ms: u32,
    /// Looked up again after a load.
    #[serde(skip)]
    sound: OnceLock<Option<Arc<Sound>>>,
}

fn read(data: &Resources, sample: Sample) -> Option<(Arc<Sound>, Vec<u16>)> {
    let (sound, marks) = reported(library::speech(data)?.read(sample))?;
    Some((Arc::new(sound), marks))
}

impl Samples {
    /// False if there is no such sample.
    pub fn request_speech(&mut self, data: &Resources, sample: Sample) -> bool {
        self.wanted_speech = read(data, sample).map(|_| sample);
        self.wanted_speech.is_some()
    }

    pub fn request_effect(&mut self, sample: Sample, channel: i32) {
        self.wanted_effect = Some((sample, channel));
    }

    /// Returns whether anything has started.
    pub fn start_requested(&mut self, data: &Resources) -> bool {
        let effect =
            self.wanted_effect.take().map(|(it, channel)| (it, Source::Effect(it, channel)));
        let speech = self.wanted_speech.take().map(|sample| (sample, Source::Speech(sample)));
        let has_channels = data.edition.is(Title::Tentacle) || data.edition.is(Title::SamAndMax);
        let mut has_started = false;
        for (sample, source) in effect.into_iter().chain(speech) {
            let Some((sound, marks)) = read(data, sample) else { continue };
            self.playing.retain(|old| match (old.source, source) {
                (Source::Effect(_, old), Source::Effect(_, new)) => old != new || !has_channels,
                (Source::Speech(_), Source::Speech(_)) => false,
                _ => true,
            });
            self.is_following_speech |= matches!(source, Source::Speech(_));
            self.marks = marks;
            self.marks_ms = 0;
            self.add(source, sound);
            has_started = true;
        }
        has_started
    }

    pub fn start_sound(&mut self, number: i32, sound: Arc<Sound>) {
        self.add(Source::Sound(number), sound);
    }

    fn add(&mut self, source: Source, sound: Arc<Sound>) {
        if self.playing.len() >= MOST_PLAYING {
            self.playing.remove(0);
        }
        let duration_ms = sound.duration_ms();
        self.playing.push(Playing { source, played_ms: 0, duration_ms, sound: Some(sound).into() });
    }

    pub fn has_sound(&self, number: i32) -> bool {
        self.playing.iter().any(|playing| playing.is_sound(number))
    }

    pub fn stop_sound(&mut self, number: i32) {
        self.playing.retain(|playing| !playing.is_sound(number));
    }

    pub fn is_speech_heard(&self) -> bool {
        self.playing.iter().any(Playing::is_speech)
    }

    pub fn is_speaking(&self) -> bool {
        self.wanted_speech.is_some() || self.is_speech_heard()
    }

    pub fn stop_speech(&mut self) {
        self.playing.retain(|playing| !playing.is_speech());
        self.wanted_speech = None;
        self.is_following_speech = false;
    }

    pub fn stop_all(&mut self) {
        self.playing.clear();
    }

    /// Whether the talker's mouth should be open, while speech is followed. `clock` turns the
    /// milliseconds since the last sample began into the time of its marks.
    pub fn is_mouth_open(&self, clock: impl FnOnce(u32) -> u32) -> Option<bool> {
        let now = clock(self.marks_ms);
        let passed = self.marks.iter().take_while(|&&mark| u32::from(mark) < now).count();
        self.is_following_speech.then_some(passed % 2 == 0)
    }

    pub fn tick(&mut self) {
        self.marks_ms = self.marks_ms.saturating_add(TICK_MS);
        self.playing.retain_mut(|playing| {
            playing.played_ms = playing.played_ms.saturating_add(TICK_MS);
            playing.played_ms < playing.duration_ms
        });
    }

    pub fn voices(
        &self,
        data: &Resources,
        effects: f32,
        speech: f32,
    ) -> impl Iterator<Item = Voice> {
        self.playing.iter().filter_map(move |playing| {
            let sound = playing.sound.get_or_init(|| match playing.source {
                Source::Effect(sample, _) | Source::Speech(sample) => Some(read(data, sample)?.0),
                Source::Sound(number) => match library::resource(data, number)? {
                    Resource::Sample(sound) => Some(sound.clone()),
                    _ => None,
                },
            });
            let gain = if playing.is_speech() { speech } else { effects };
            Some(Voice { gain, ..Voice::new(sound.clone()?, playing.played_ms) })
        })
    }
}

impl Playing {
    fn is_speech(&self) -> bool {
        matches!(self.source, Source::Speech(_))
    }

    fn is_sound(&self, number: i32) -> bool {
        matches!(self.source, Source::Sound(own) if own == number)
    }
}
