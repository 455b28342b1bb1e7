//! Music as the sequencer reads it: tracks of events, each with its tick.

use crate::sound::tables::Patch;
use serde::{Deserialize, Serialize};
use wayfarer_core::audio::midi::Message;

pub const TICKS_PER_BEAT: u32 = 480;

/// The device that a tune was arranged for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    Adlib,
    Mt32,
    General,
    /// General MIDI that serves every device.
    Universal,
}

pub struct Tune {
    pub variant: Variant,
    pub header: Option<Header>,
    /// Alternatives, of which one plays at a time. There is at least one, and none is empty.
    pub tracks: Vec<Vec<Event>>,
    /// An AdLib effect of version 4.
    pub is_effect: bool,
    /// Roland music of version 4, which counts its own half beats.
    pub counts_beats: bool,
}

#[derive(Clone, Copy)]
pub struct Header {
    pub priority: u8,
    pub volume: u8,
    pub pan: i8,
    pub transposition: i8,
    pub detune: i8,
    pub speed: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub tick: u32,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Message(Message),
    /// Microseconds a beat.
    Tempo(u32),
    End,
    HalfBeat,
    Marker(u8),
    Loop(Loop),
    EndLoop,
    Jump {
        hook: u8,
        to: Place,
    },
    Transpose {
        hook: u8,
        is_relative: bool,
        by: i8,
    },
    Shared(u8, Box<Patch>),
    Free(u8),
    FreeAll,
    /// For the part of a channel, which it creates.
    Part(u8, Change),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Nothing,
    SetUp(SetUp),
    Patch(Option<Box<Patch>>),
    /// The General MIDI program nearest to a Roland timbre.
    Timbre(Option<u8>),
    Program(u8),
    Hooked(u8, Hooked),
}

/// What the hooks of classes 2 to 5 do to a part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hooked {
    Switch(bool),
    Volume(u8),
    Program(u8),
    Transpose { is_relative: bool, by: i8 },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SetUp {
    pub is_on: bool,
    pub has_reverb: bool,
    pub priority: i8,
    pub volume: u8,
    pub pan: i8,
    pub transposition: i8,
    pub detune: i8,
    pub bend_range: u8,
    pub program: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub track: usize,
    pub tick: u32,
}

impl Place {
    /// Beats count from 1.
    pub fn new(track: u32, beat: u32, tick: u32) -> Self {
        let tick = beat.wrapping_sub(1).wrapping_mul(TICKS_PER_BEAT).wrapping_add(tick);
        Self { track: track as usize, tick }
    }

    /// As Sam & Max names it, with tracks and measures from 1.
    pub fn in_measure(track: u32, measure: u32, beat: u32, sixteenth: u32, tick: u32) -> Self {
        let beat = measure.wrapping_sub(1).wrapping_mul(4).wrapping_add(beat);
        Self::new(track.wrapping_sub(1), beat, sixteenth.wrapping_mul(120).wrapping_add(tick))
    }
}

/// The count, then the beat and tick to go to, then those to go from.
pub type Loop = [u16; 5];

impl Tune {
    pub fn new(variant: Variant, tracks: Vec<Vec<Event>>) -> Self {
        Self { variant, header: None, tracks, is_effect: false, counts_beats: false }
    }
}

/// One track that plays them all at once, the earlier first on one tick.
pub fn merged(tracks: Vec<Vec<Event>>) -> Vec<Event> {
    let mut events = tracks.concat();
    let tick = events.iter().map(|event| event.tick).max().unwrap_or(0);
    events.retain(|event| event.kind != Kind::End);
    events.sort_by_key(|event| event.tick);
    events.push(Event { tick, kind: Kind::End });
    events
}
