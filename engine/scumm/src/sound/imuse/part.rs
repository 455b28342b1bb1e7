//! A part: one MIDI channel of one player.

use super::player::{Player, fold, transposed};
use crate::resource::{Edition, Title};
use crate::sound::format::tune::Variant;
use crate::sound::tables::Patch;
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::midi::RHYTHM;

/// The transposition of a part that its player's does not reach.
const UNTRANSPOSED: i8 = i8::MIN;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Instrument {
    None,
    Fm(Patch),
    /// Of the MT-32 in its variants, and else of General MIDI.
    Program(u8),
    /// A General MIDI program that stands for a Roland timbre.
    Timbre(u8),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub player: usize,
    pub is_on: bool,
    pub is_drums: bool,
    /// The tune has set it up, which in two games is the only way to get a device's channel.
    pub is_set_up: bool,
    pub priority: i8,
    pub volume: u8,
    pub pan: i8,
    pub transposition: i8,
    pub detune: i8,
    pub bend: i16,
    pub bend_range: u8,
    pub modulation: u8,
    pub is_pedal_down: bool,
    pub reverb: u8,
    pub chorus: u8,
    pub instrument: Instrument,
    /// Sam & Max's factor of the volume.
    pub sensitivity: u8,
    /// What a bend adds to the volume in Sam & Max, where the bend range is 0.
    pub swell: i8,
}

/// A part's settings with those of its player applied: all that a device needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voicing {
    pub variant: Variant,
    pub is_on: bool,
    pub is_drums: bool,
    pub is_set_up: bool,
    pub priority: u8,
    pub volume: u8,
    pub pan: i8,
    /// In 256ths of a semitone: the bend, the detune and the transposition.
    pub pitch: i32,
    pub modulation: u8,
    pub is_pedal_down: bool,
    pub reverb: u8,
    pub chorus: u8,
    pub instrument: Instrument,
}

impl Part {
    pub fn new(slot: usize, player: &Player, channel: u8) -> Self {
        Self {
            player: slot,
            is_on: true,
            is_drums: channel == RHYTHM && player.variant != Variant::Adlib,
            is_set_up: false,
            priority: 0,
            volume: 127,
            pan: player.pan,
            transposition: 0,
            detune: 0,
            bend: 0,
            bend_range: 2,
            modulation: 0,
            is_pedal_down: false,
            reverb: 64,
            chorus: 0,
            instrument: Instrument::None,
            sensitivity: 127,
            swell: 0,
        }
    }

    pub fn set_volume(&mut self, volume: u8) {
        self.volume = volume.min(127);
        self.swell = 0;
    }

    pub fn set_bend(&mut self, bend: i16, edition: Edition) {
        self.bend = bend;
        if edition.is(Title::SamAndMax) && self.bend_range == 0 {
            let room = if bend < 0 { self.volume } else { 127u8.saturating_sub(self.volume) };
            self.swell = (((i32::from(room) + 1) * i32::from(bend)) >> 7) as i8;
        }
    }

    pub fn transpose(&mut self, is_relative: bool, by: i8) {
        self.transposition =
            transposed(self.transposition, is_relative, by.into()).unwrap_or(self.transposition);
    }

    pub fn voicing(&self, player: &Player, player_volume: u32, edition: Edition) -> Voicing {
        let is_sam_and_max = edition.is(Title::SamAndMax);
        let own = (i32::from(self.volume) + i32::from(self.swell)).clamp(0, 127) as u32;
        let volume = ((own + 1) * player_volume * (u32::from(self.sensitivity) + 1)) >> 14;
        let limit = if edition.is(Title::Tentacle) { 12 } else { 24 };
        let transposition = match self.transposition {
            UNTRANSPOSED => 0,
            own => fold(i32::from(own) + i32::from(player.transposition), limit),
        };
        let bend = i32::from(self.bend) * i32::from(self.bend_range);
        let fine = match is_sam_and_max {
            true => (bend >> 5) + i32::from(player.detune),
            false => 2 * ((bend >> 6) + i32::from(self.detune.saturating_add(player.detune))),
        };
        Voicing {
            variant: player.variant,
            is_on: self.is_on,
            is_drums: self.is_drums,
            is_set_up: self.is_set_up,
            priority: player.priority.saturating_add_signed(self.priority),
            volume: volume.min(127) as u8,
            pan: self.pan.saturating_add(player.pan).clamp(-64, 63),
            pitch: 256 * transposition + fine,
            modulation: self.modulation,
            is_pedal_down: self.is_pedal_down,
            reverb: self.reverb,
            chorus: self.chorus,
            instrument: self.instrument,
        }
    }
}
