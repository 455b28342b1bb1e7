//! Music, effects, speech and CD audio. [`Sound`] holds what scripts can observe, and is part of
//! the game's state. The performer in `perform` plays it for a listener, and nothing flows back.

mod disc;
pub mod export;
mod format;
mod imuse;
mod library;
mod perform;
mod samples;
mod tables;

pub use format::speech::Sample;
pub use library::Library;

use crate::resource::{Edition, Kind, Resources, Title, Version};
use disc::Disc;
use format::Resource;
use format::tune::Variant;
use imuse::{Command, Imuse};
use samples::Samples;
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::{self, Audio, Music, MusicDriver};
use wayfarer_core::game::Settings;

/// The sound cards that scripts know.
const ADLIB: i32 = 3;
const ROLAND: i32 = 4;
/// A script that asks without end, and never lets a frame pass, is not remembered beyond this.
const MOST_QUEUED: usize = 1024;
/// In version 6 mouths move this many jiffies before their marks.
const LIP_LEAD: u32 = 10;
/// By how many 128ths Sam & Max lowers its music under speech.
const DEEPEST_DUCKING: u8 = 38;

/// Where speech stands, from its start until its message ends.
#[derive(Clone, Copy)]
pub struct Lips {
    pub is_over: bool,
    pub is_open: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sound {
    imuse: Imuse,
    samples: Samples,
    disc: Disc,
    queued: Vec<i32>,
    commands: Vec<Command>,
    ducking: u8,
    ticks: u64,
}

/// The rate of the original's timer, in thousandths of a hertz. A jiffy is four of its beats.
fn timer_rate(edition: Edition) -> u64 {
    match (edition.version, edition.title) {
        (Version::V4, _) => 236_695,
        (Version::V5, _) | (_, Title::SamAndMax) => 239_992,
        (Version::V6, _) => 236_027,
    }
}

fn jiffies(edition: Edition, milliseconds: u32) -> u32 {
    (u64::from(milliseconds) * timer_rate(edition) / 4_000_000) as u32
}

fn is_floppy_monkey(edition: Edition) -> bool {
    edition.is(Title::Monkey) && edition.version == Version::V4
}

impl Sound {
    /// The sound card that scripts are told of.
    pub fn card(&self, data: &Resources) -> i32 {
        let is_roland = |number| library::tune(data, number, &[Variant::Mt32]).is_some();
        let has_roland = || data.numbers(Kind::Sound).into_iter().any(is_roland);
        if self.imuse.prefers_midi && is_floppy_monkey(data.edition) && has_roland() {
            ROLAND
        } else {
            ADLIB
        }
    }

    /// Once in each tick that the game is not paused, before its frames.
    pub fn tick(&mut self, data: &Resources, settings: &Settings) {
        self.ticks = self.ticks.wrapping_add(1);
        self.imuse.prefers_midi = settings.music_driver == MusicDriver::Midi;
        self.imuse.with(data).tick();
        self.samples.tick();
        self.disc.tick();
        self.ducking = match data.edition.is(Title::SamAndMax) && self.samples.is_speech_heard() {
            true => DEEPEST_DUCKING.min(self.ducking.saturating_add(2)),
            false => self.ducking.saturating_sub(2),
        };
    }

    pub fn audio(&self, data: &Resources, settings: &Settings) -> Audio {
        let [music, effects, speech] =
            [settings.music_volume, settings.sfx_volume, settings.speech_volume].map(audio::gain);
        let voices = self.samples.voices(data, effects, speech).chain(self.disc.voice(data, music));
        Audio {
            voices: voices.collect(),
            music: Some(Music {
                moment: self.ticks,
                driver: settings.music_driver,
                gain: music * (1.0 - f32::from(self.ducking) / 128.0),
                score: Box::new(perform::Page::new(&self.imuse, data, settings.music_driver)),
            }),
        }
    }

    pub fn start(&mut self, sound: i32) {
        if self.queued.len() < MOST_QUEUED {
            self.queued.push(sound);
        }
    }

    pub fn stop(&mut self, data: &Resources, sound: i32) {
        if self.disc.cue == Some(sound) {
            self.disc.stop();
        }
        self.samples.stop_sound(sound);
        self.imuse.with(data).stop_sound(sound);
        self.queued.retain(|&queued| queued != sound);
    }

    pub fn stop_all(&mut self, data: &Resources) {
        self.disc.stop();
        self.samples.stop_all();
        self.imuse.with(data).stop_all();
        self.queued.clear();
    }

    pub fn is_running(&self, data: &Resources, sound: i32) -> i32 {
        if self.disc.cue == Some(sound) {
            return self.disc.is_playing().into();
        }
        let is_coming = self.queued.contains(&sound)
            || self.commands.iter().any(|command| imuse::queues_start(command, sound));
        if is_coming || self.samples.has_sound(sound) {
            1
        } else {
            self.imuse.status(data.edition, sound)
        }
    }

    pub fn queue_command(&mut self, values: &[i32]) {
        if self.commands.len() < MOST_QUEUED {
            self.commands.push(imuse::command(values));
        }
    }

    pub fn run_command(&mut self, data: &Resources, values: &[i32]) -> i32 {
        imuse::run(&mut self.imuse.with(data), &imuse::command(values))
    }

    pub fn music_timer(&self, data: &Resources) -> i32 {
        let edition = data.edition;
        if edition.is(Title::Loom) || edition.is(Title::Monkey) && edition.version == Version::V5 {
            return self.disc.timer(|time| jiffies(edition, time)) as i32;
        }
        (u64::from(self.imuse.half_beats()) * timer_rate(edition) / 240_000) as i32
    }

    /// Loom's CD. A position and length of 0 stop it.
    pub fn play_cd(&mut self, data: &Resources, position: u16, length: u16) {
        self.disc.play_stretch(data, position, length);
    }

    /// False if there is no such sample to hear.
    pub fn request_speech(&mut self, data: &Resources, sample: Sample) -> bool {
        self.samples.request_speech(data, sample)
    }

    /// Only Sam & Max has a channel other than 0.
    pub fn request_effect(&mut self, sample: Sample, channel: i32) {
        self.samples.request_effect(sample, channel);
    }

    /// Whether speech plays or has been requested.
    pub fn is_speaking(&self) -> bool {
        self.samples.is_speaking()
    }

    /// Whether speech or Loom's CD stands in for subtitles.
    pub fn has_voice(&self, data: &Resources) -> bool {
        let has_disc = || self.disc.is_playing() && library::track(data, 1).is_some();
        self.is_speaking() || data.edition.is(Title::Loom) && has_disc()
    }

    pub fn stop_speech(&mut self) {
        self.samples.stop_speech();
    }

    /// The first part of the sound step. True if a sample has started.
    pub fn start_samples(&mut self, data: &Resources) -> bool {
        self.samples.start_requested(data)
    }

    pub fn lips(&self, data: &Resources) -> Option<Lips> {
        let lead = if data.edition.version == Version::V6 { LIP_LEAD } else { 0 };
        let is_open = self.samples.is_mouth_open(|time| jiffies(data.edition, time) + lead)?;
        Some(Lips { is_over: !self.samples.is_speech_heard(), is_open })
    }

    /// The last part of the sound step: sounds, then commands. Returns the last command's result.
    pub fn start_queued(&mut self, data: &Resources) -> Option<i32> {
        while let Some(number) = self.queued.pop() {
            self.start_now(data, number);
        }
        let mut result = None;
        for command in self.commands.drain(..) {
            result = Some(imuse::run(&mut self.imuse.with(data), &command));
        }
        result
    }

    fn start_now(&mut self, data: &Resources, number: i32) {
        match library::resource(data, number).filter(|_| number != 0) {
            Some(Resource::Sample(sound)) => self.samples.start_sound(number, sound.clone()),
            Some(Resource::Cue(_)) if self.disc.cue == Some(number) && self.disc.is_playing() => {}
            Some(&Resource::Cue(cue)) => {
                self.disc.start(data, cue);
                self.disc.cue = Some(number);
            }
            Some(Resource::Tunes(tunes)) => {
                let mut sequencer = self.imuse.with(data);
                if is_floppy_monkey(data.edition) && tunes.iter().any(|tune| !tune.is_effect) {
                    sequencer.stop_all();
                }
                sequencer.start(number);
            }
            None => {}
        }
    }

    /// A scripted load that includes sound.
    pub fn go_back_to(&mut self, stored: &Self) {
        // The gap makes a listener start afresh.
        *self = Self { ticks: self.ticks.wrapping_add(1), ..stored.clone() };
    }
}

#[cfg(test)]
mod tests;
