//! What Sierra's AdLib driver writes to the chip. The first bank of an OPL3 plays each note; the
//! second joins it, as the right side, only for a note that is off centre.

use crate::sound::perform::bank::Instrument;
use wayfarer_core::audio::midi::NO_BEND;
use wayfarer_core::audio::{Synths, operator_offset};

const BANKS: [u16; 2] = [0x000, 0x100];
const LEFT: u8 = 0x10;
const RIGHT: u8 = 0x20;
const KEY_DOWN: u8 = 0x20;
const CENTRE: u8 = 64;

/// The frequency number of each quarter of a semitone in an octave.
const FREQUENCIES: [u16; 48] = [
    343, 348, 353, 358, 363, 369, 374, 379, 385, 390, 396, 402, 408, 414, 420, 426, 432, 438, 445,
    451, 458, 464, 471, 478, 485, 492, 499, 506, 514, 521, 529, 536, 544, 552, 560, 568, 577, 585,
    594, 602, 611, 620, 629, 638, 647, 656, 666, 676,
];
const VELOCITY_CURVE: [u8; 64] = [
    0, 12, 13, 14, 15, 17, 18, 19, 20, 22, 23, 24, 26, 27, 28, 29, 31, 32, 33, 34, 35, 36, 37, 38,
    39, 40, 41, 42, 43, 45, 45, 46, 47, 48, 49, 50, 50, 51, 52, 52, 53, 54, 54, 55, 56, 56, 57, 58,
    59, 59, 59, 60, 60, 60, 61, 61, 61, 62, 62, 62, 62, 63, 63, 63,
];
const LOUDNESS_CURVE: [u8; 64] = [
    0, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 33, 34, 35, 36, 37, 38, 39, 40, 41,
    42, 43, 44, 45, 46, 47, 47, 48, 49, 50, 50, 51, 52, 52, 53, 54, 54, 55, 56, 56, 57, 57, 58, 58,
    59, 59, 59, 60, 60, 60, 61, 61, 61, 62, 62, 62, 62, 63, 63, 63,
];

pub fn start(synths: &mut Synths) {
    for (register, value) in [(0x105, 0x01), (0xBD, 0x00), (0x08, 0x00), (0x01, 0x20)] {
        synths.write_fm(register, value);
    }
}

/// A note's pitch in quarters of a semitone. A full bend is just under an octave.
pub fn quarter_tones(note: u8, bend: u16) -> i32 {
    (4 * i32::from(note) + (i32::from(bend) - i32::from(NO_BEND)) / 171).clamp(0, 508)
}

pub struct Note {
    pub note: u8,
    pub is_down: bool,
    pub bend: u16,
    pub pan: u8,
    pub master_volume: u8,
    /// None in SCI0.
    pub volume: Option<u8>,
    /// None unless the channel obeys it.
    pub velocity: Option<u8>,
}

impl Note {
    /// From 0 to 63, for an operator of this attenuation.
    fn loudness(&self, attenuation: u8) -> usize {
        let own = usize::from(63 - attenuation);
        let master = usize::from(self.master_volume);
        let velocity = self.velocity.map(|velocity| usize::from(velocity / 2));
        match self.volume {
            _ if master == 0 => 0,
            None => (master + 3).min(15) * velocity.unwrap_or(own) / 15,
            Some(volume) => {
                let struck = usize::from(VELOCITY_CURVE[velocity.unwrap_or(63)]);
                let level = (usize::from(volume / 2) + 1) * (struck + 1) / 64 * (master + 1) / 16;
                usize::from(LOUDNESS_CURVE[level.saturating_sub(1)]) * own / 63
            }
        }
    }

    fn on_each_side(&self, loudness: usize) -> [u8; 2] {
        let pan = usize::from(self.pan);
        [(loudness * (127 - pan) / 63).min(loudness), (loudness * pan / 64).min(loudness)]
            .map(|side| side as u8)
    }
}

/// What a voice of the chip holds.
#[derive(Clone, Copy, Default)]
pub struct Sounding {
    pub instrument: Option<Instrument>,
    uses_both_banks: bool,
}

impl Sounding {
    /// Before each note.
    pub fn prepare(&mut self, voice: usize, instrument: Instrument, synths: &mut Synths) {
        self.uses_both_banks = false;
        if self.instrument.replace(instrument) == Some(instrument) {
            return;
        }
        for bank in BANKS {
            for (operator, offset) in instrument.operators.iter().zip([0, 3]) {
                let at = bank + operator_offset(voice) + offset;
                synths.write_fm(0x20 + at, operator.character);
                synths.write_fm(0x40 + at, operator.level);
                synths.write_fm(0x60 + at, operator.attack_decay);
                synths.write_fm(0x80 + at, operator.sustain_release);
                synths.write_fm(0xE0 + at, operator.waveform);
            }
        }
    }

    pub fn write(&mut self, voice: usize, note: &Note, synths: &mut Synths) {
        let Some(instrument) = self.instrument else { return };
        self.uses_both_banks |= note.pan != CENTRE;
        let outputs = if self.uses_both_banks { [LEFT, RIGHT] } else { [LEFT | RIGHT, 0] };
        let pitch = quarter_tones(note.note, note.bend) as usize;
        let block = (pitch / 48).saturating_sub(1).min(7) as u8;
        let [low, high] = FREQUENCIES[pitch % 48].to_le_bytes();
        let first_heard = usize::from(!instrument.is_additive());
        for (side, bank) in BANKS.into_iter().enumerate() {
            for (operator, offset) in instrument.operators.iter().zip([0, 3]).skip(first_heard) {
                let loudness = note.on_each_side(note.loudness(operator.level & 63))[side];
                let at = bank + operator_offset(voice) + offset;
                synths.write_fm(0x40 + at, operator.level & 0xC0 | (63 - loudness));
            }
            let key = if note.is_down && outputs[side] != 0 { KEY_DOWN } else { 0 };
            let at = bank + voice as u16;
            synths.write_fm(0xC0 + at, outputs[side] | instrument.connection);
            synths.write_fm(0xA0 + at, low);
            synths.write_fm(0xB0 + at, key | block << 2 | high);
        }
    }
}
