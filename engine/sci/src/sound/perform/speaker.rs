//! The PC speaker: one square wave.

use super::Driver;
use super::adlib::quarter_tones;
use super::arrangement::Style;
use wayfarer_core::audio::Synths;
use wayfarer_core::audio::midi::{self, Message, RHYTHM, control::*};

/// About as loud as AdLib music.
const AMPLITUDE: f64 = 3072.0;

#[derive(Default)]
pub struct Speaker {
    /// The channels of tracks for other devices, of whose notes the highest is played.
    foreign: [bool; 16],
    /// The notes that are down, as channel and key.
    notes: Vec<(u8, u8)>,
    bends: [Option<u16>; 16],
    master_volume: u8,
}

impl Driver for Speaker {
    fn assign(&mut self, channel: u8, style: Style) {
        self.foreign[usize::from(channel)] = style != Style::Native;
    }

    fn send(&mut self, message: Message, synths: &mut Synths) {
        let channel = message.channel();
        let is_foreign = self.foreign[usize::from(channel)];
        match (message.kind(), message.first) {
            _ if is_foreign && channel == RHYTHM => return,
            (midi::NOTE_ON, key) => {
                self.notes.retain(|&note| is_foreign && note != (channel, key));
                self.notes.extend((24..=119).contains(&key).then_some((channel, key)));
            }
            (midi::NOTE_OFF, key) => self.notes.retain(|&note| note != (channel, key)),
            (midi::CONTROL, ALL_NOTES_OFF | ALL_SOUND_OFF) => {
                self.notes.retain(|&(own, _)| own != channel);
            }
            (midi::BEND, _) => self.bends[usize::from(channel)] = Some(message.wide()),
            _ => return,
        }
        self.sound(synths);
    }

    fn set_master_volume(&mut self, volume: u8, synths: &mut Synths) {
        self.master_volume = volume;
        self.sound(synths);
    }
}

impl Speaker {
    fn sound(&self, synths: &mut Synths) {
        let highest = self.notes.iter().max_by_key(|&&(_, key)| key);
        let Some(&(channel, key)) = highest.filter(|_| self.master_volume > 0) else {
            return synths.set_square(0.0, 0);
        };
        let bend = self.bends[usize::from(channel)].unwrap_or(midi::NO_BEND);
        let hertz = 440.0 * libm::exp2(f64::from(quarter_tones(key, bend) - 4 * 69) / 48.0);
        // Each step of the master volume is 2 dB.
        let level = libm::exp10((f64::from(self.master_volume) - 15.0) / 10.0);
        synths.set_square(hertz, (AMPLITUDE * level) as i16);
    }
}
