//! What scripts can ask of the sound system. So far no sound plays: each ends as it starts.

use crate::resource::Resources;
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::Audio;
use wayfarer_core::game::Settings;

const ADLIB: i32 = 3;

/// A sample in the speech file.
#[derive(Clone, Copy)]
pub struct Sample {
    pub offset: u32,
    /// Of the block of lip marks, with its header.
    pub marks_length: u32,
}

/// Where speech stands, from its start until its message ends.
#[derive(Clone, Copy)]
pub struct Lips {
    pub is_over: bool,
    pub is_open: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sound {
    queued: Vec<i32>,
}

#[allow(unused_variables)]
impl Sound {
    pub fn new(data: &Resources) -> Self {
        Self::default()
    }

    /// The sound card that scripts are told of.
    pub fn card(&self) -> i32 {
        ADLIB
    }

    /// Once in each tick that the game is not paused, before its frames.
    pub fn tick(&mut self, data: &Resources) {}

    pub fn audio(&self, data: &Resources, settings: &Settings) -> Audio {
        Vec::new().into()
    }

    pub fn start(&mut self, sound: i32) {
        self.queued.push(sound);
    }

    pub fn stop(&mut self, sound: i32) {
        self.queued.retain(|&queued| queued != sound);
    }

    pub fn stop_all(&mut self) {
        self.queued.clear();
    }

    pub fn is_running(&self, data: &Resources, sound: i32) -> i32 {
        self.queued.contains(&sound).into()
    }

    pub fn queue_command(&mut self, values: &[i32]) {}

    pub fn run_command(&mut self, data: &Resources, values: &[i32]) -> i32 {
        0
    }

    pub fn music_timer(&self, data: &Resources) -> i32 {
        0
    }

    /// Loom's CD. A position and length of 0 stop it.
    pub fn play_cd(&mut self, data: &Resources, position: u16, length: u16) {}

    /// False if there is no such sample to hear.
    pub fn request_speech(&mut self, data: &Resources, sample: Sample) -> bool {
        false
    }

    /// Only Sam & Max has a channel other than 0.
    pub fn request_effect(&mut self, data: &Resources, sample: Sample, channel: i32) {}

    /// Whether speech plays or has been requested.
    pub fn is_speaking(&self) -> bool {
        false
    }

    /// Whether speech or Loom's CD stands in for subtitles.
    pub fn has_voice(&self) -> bool {
        false
    }

    pub fn stop_speech(&mut self) {}

    /// The first part of the sound step. True if a sample has started.
    pub fn start_samples(&mut self, data: &Resources) -> bool {
        false
    }

    pub fn lips(&self, data: &Resources) -> Option<Lips> {
        None
    }

    /// The last part of the sound step: sounds, then commands. Returns the last command's result.
    pub fn start_queued(&mut self, data: &Resources) -> Option<i32> {
        self.queued.clear();
        None
    }

    /// A scripted load that includes sound.
    pub fn go_back_to(&mut self, stored: &Self) {
        self.clone_from(stored);
    }
}
