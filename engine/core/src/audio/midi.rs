//! MIDI channel messages, and a writer of Standard MIDI Files.

use serde::{Deserialize, Serialize};

pub const NOTE_OFF: u8 = 0x80;
pub const NOTE_ON: u8 = 0x90;
pub const CONTROL: u8 = 0xB0;
pub const PROGRAM: u8 = 0xC0;
pub const PRESSURE: u8 = 0xD0;
pub const BEND: u8 = 0xE0;

/// The channel on which keys are drums.
pub const RHYTHM: u8 = 9;
/// The bend that leaves the pitch alone.
pub const NO_BEND: u16 = 8192;

/// The numbers of controllers.
pub mod control {
    pub const BANK: u8 = 0;
    pub const MODULATION: u8 = 1;
    pub const DATA: u8 = 6;
    pub const VOLUME: u8 = 7;
    pub const PAN: u8 = 10;
    pub const PEDAL: u8 = 64;
    pub const REVERB: u8 = 91;
    pub const CHORUS: u8 = 93;
    pub const PARAMETER_LOW: u8 = 100;
    pub const PARAMETER_HIGH: u8 = 101;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const ALL_NOTES_OFF: u8 = 123;
}

/// A message to one channel. `second` is 0 where there is one data byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub status: u8,
    pub first: u8,
    pub second: u8,
}

impl Message {
    /// Keeps seven bits of each data byte, and turns a note of no velocity into a note-off.
    pub fn new(kind: u8, channel: u8, first: u8, second: u8) -> Self {
        let second = second & 0x7F;
        let kind = if kind & 0xF0 == NOTE_ON && second == 0 { NOTE_OFF } else { kind & 0xF0 };
        Self { status: kind | channel & 0x0F, first: first & 0x7F, second }
    }

    pub fn control(channel: u8, controller: u8, value: u8) -> Self {
        Self::new(CONTROL, channel, controller, value)
    }

    /// From 0 to 16383.
    pub fn bend(channel: u8, bend: u16) -> Self {
        Self::new(BEND, channel, bend as u8, (bend >> 7) as u8)
    }

    /// The messages that set how far a full bend goes.
    pub fn bend_range(channel: u8, semitones: u8) -> [Self; 3] {
        [(control::PARAMETER_LOW, 0), (control::PARAMETER_HIGH, 0), (control::DATA, semitones)]
            .map(|(controller, value)| Self::control(channel, controller, value))
    }

    pub fn kind(self) -> u8 {
        self.status & 0xF0
    }

    pub fn channel(self) -> u8 {
        self.status & 0x0F
    }

    /// The same message for another channel.
    pub fn on(self, channel: u8) -> Self {
        Self { status: self.kind() | channel & 0x0F, ..self }
    }

    /// Both data bytes as one number, as a bend has them.
    pub fn wide(self) -> u16 {
        u16::from(self.second) << 7 | u16::from(self.first)
    }

    pub fn is_note(self) -> bool {
        matches!(self.kind(), NOTE_ON | NOTE_OFF)
    }
}

/// How many data bytes follow a channel message's status.
pub fn data_bytes(status: u8) -> usize {
    if matches!(status & 0xF0, PROGRAM | PRESSURE) { 1 } else { 2 }
}

/// Writes a file of one track. Events must come in order of their ticks.
pub struct FileWriter {
    ticks_per_beat: u16,
    tick: u32,
    track: Vec<u8>,
}

impl FileWriter {
    pub fn new(ticks_per_beat: u16) -> Self {
        Self { ticks_per_beat, tick: 0, track: Vec::new() }
    }

    pub fn message(&mut self, tick: u32, message: Message) {
        let bytes = [message.status, message.first, message.second];
        self.event(tick, &bytes[..=data_bytes(message.status)]);
    }

    pub fn tempo(&mut self, tick: u32, microseconds_per_beat: u32) {
        let [_, high, middle, low] = microseconds_per_beat.min(0xFF_FFFF).to_be_bytes();
        self.event(tick, &[0xFF, 0x51, 3, high, middle, low]);
    }

    /// A text that sequencers show at this place.
    pub fn marker(&mut self, tick: u32, text: &str) {
        self.event(tick, &[0xFF, 0x06]);
        self.number(text.len() as u32);
        self.track.extend(text.as_bytes());
    }

    pub fn finish(mut self, tick: u32) -> Vec<u8> {
        self.event(tick, &[0xFF, 0x2F, 0]);
        let length = (self.track.len() as u32).to_be_bytes();
        let division = self.ticks_per_beat.to_be_bytes();
        [&b"MThd\0\0\0\x06\0\0\0\x01"[..], &division, b"MTrk", &length, &self.track].concat()
    }

    fn event(&mut self, tick: u32, bytes: &[u8]) {
        self.number(tick.saturating_sub(self.tick).min(0x0FFF_FFFF));
        self.tick = self.tick.max(tick);
        self.track.extend(bytes);
    }

    fn number(&mut self, number: u32) {
        for shift in [21, 14, 7].into_iter().filter(|shift| number >> shift != 0) {
            self.track.push(0x80 | (number >> shift) as u8);
        }
        self.track.push(number as u8 & 0x7F);
    }
}
