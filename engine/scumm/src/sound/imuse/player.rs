//! A player: one sound that is playing, with its place, its fades and its hooks.

use super::Spot;
use crate::resource::{Edition, Resources, Title};
use crate::sound::format::tune::{Loop, TICKS_PER_BEAT, Tune, Variant};
use crate::sound::library;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const USUAL_PRIORITY: u8 = 128;
const NO_LOOP: Loop = [0, 1, 0, 1, 0];

#[derive(Clone, Serialize, Deserialize)]
pub struct Player {
    pub sound: i32,
    pub variant: Variant,
    pub track: usize,
    /// The index of the next event.
    pub next: usize,
    /// The tick of the last event, and the microseconds since.
    pub last_tick: u32,
    pub time_us: u32,
    pub tick_us: u32,
    /// Counted by the music itself, where it does so.
    pub counted_half_beats: Option<u32>,
    pub priority: u8,
    pub volume: u8,
    /// Until then the volume of the tune's header is not applied.
    pub has_set_volume: bool,
    pub pan: i8,
    pub transposition: i8,
    pub detune: i8,
    pub speed: u8,
    pub group: Option<usize>,
    pub repeat: Loop,
    pub hooks: Hooks,
    pub fades: Vec<Fade>,
    pub parts: [Option<u8>; 16],
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Faded {
    Volume,
    Detune,
    Speed,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Fade {
    pub what: Faded,
    pub start: i16,
    pub target: i16,
    pub steps: u16,
    pub done: u16,
}

impl Fade {
    pub fn value(&self) -> i32 {
        let distance = i64::from(self.target) - i64::from(self.start);
        let moved = distance * i64::from(self.done) / i64::from(self.steps.max(1));
        i32::from(self.start) + moved as i32
    }
}

/// The speed at which a tune keeps its own tempo.
pub fn usual_speed(edition: Edition) -> u8 {
    if edition.is(Title::SamAndMax) { 64 } else { 128 }
}

/// Adds or takes off octaves until a transposition is within a limit.
pub fn fold(mut semitones: i32, limit: i32) -> i32 {
    while semitones.abs() > limit {
        semitones -= 12 * semitones.signum();
    }
    semitones
}

/// None if the change is refused.
pub fn transposed(old: i8, is_relative: bool, by: i32) -> Option<i8> {
    let new = if is_relative { fold(i32::from(old) + by, 7) } else { by };
    (by.abs() <= 24).then_some(new as i8)
}

impl Player {
    pub fn new(sound: i32, tune: &Tune, edition: Edition) -> Self {
        let mut player = Self {
            sound,
            variant: tune.variant,
            track: 0,
            next: 0,
            last_tick: 0,
            time_us: 0,
            tick_us: 0,
            counted_half_beats: tune.counts_beats.then_some(0),
            priority: if edition.is(Title::SamAndMax) { 64 } else { USUAL_PRIORITY },
            volume: 127,
            has_set_volume: false,
            pan: 0,
            transposition: 0,
            detune: 0,
            speed: usual_speed(edition),
            group: None,
            repeat: NO_LOOP,
            hooks: Hooks::default(),
            fades: Vec::new(),
            parts: [None; 16],
        };
        player.set_tempo(500_000);
        if let Some(header) = tune.header {
            player.priority = header.priority;
            player.volume = header.volume;
            player.pan = header.pan;
            player.transposition = header.transposition;
            player.detune = header.detune;
            if header.speed != 0 {
                player.set_speed(header.speed, edition);
            }
        }
        player
    }

    pub fn tune<'a>(&self, data: &'a Resources) -> Option<&'a Arc<Tune>> {
        library::tune(data, self.sound, &[self.variant])
    }

    pub fn spot(&self, data: &Resources) -> Option<Spot> {
        let tune = self.tune(data)?.clone();
        Some(Spot { tune, track: self.track, next: self.next, parts: self.parts })
    }

    pub fn set_tempo(&mut self, microseconds_per_beat: u32) {
        self.tick_us = (microseconds_per_beat + TICKS_PER_BEAT / 4) / TICKS_PER_BEAT;
    }

    pub fn set_speed(&mut self, speed: u8, edition: Edition) {
        let is_refused = match edition.title {
            Title::SamAndMax => speed > 127,
            // The script would stall this music for good.
            Title::Monkey2 => (self.sound, speed) == (183, 0),
            _ => false,
        };
        if !is_refused {
            self.speed = speed;
        }
    }

    /// Returns whether the loop is long enough to be taken.
    pub fn set_loop(&mut self, [count, to_beat, to_tick, from_beat, from_tick]: Loop) -> bool {
        let is_possible = to_beat.saturating_add(1) < from_beat;
        if is_possible {
            self.repeat = [count, to_beat.max(1), to_tick, from_beat, from_tick];
        }
        is_possible
    }

    /// In ticks.
    pub fn position(&self) -> u32 {
        self.last_tick.saturating_add(self.time_us / self.tick_us.max(1))
    }

    pub fn beat(&self) -> u32 {
        self.position() / TICKS_PER_BEAT + 1
    }

    pub fn half_beats(&self) -> u32 {
        self.counted_half_beats.unwrap_or(self.position() / (TICKS_PER_BEAT / 2))
    }

    pub fn is_fading_out(&self) -> bool {
        self.fades.iter().any(|fade| fade.what == Faded::Volume && fade.target == 0)
    }

    pub fn faded(&self, what: Faded) -> i16 {
        match what {
            Faded::Volume => self.volume.into(),
            Faded::Detune => self.detune.into(),
            Faded::Speed => self.speed.into(),
        }
    }
}

/// The values with which scripts choose among a tune's conditional events.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hooks {
    /// By class and channel. The first two classes have only channel 0.
    values: [[u8; 16]; 6],
    /// The value of class 0 that comes back when the present one is used up.
    earlier_jump: u8,
}

impl Hooks {
    pub const JUMP: usize = 0;
    pub const TRANSPOSITION: usize = 1;
    const ALL_CHANNELS: usize = 16;

    pub fn get(&self, class: usize, channel: usize) -> Option<u8> {
        let channel = if class <= Self::TRANSPOSITION { 0 } else { channel };
        self.values.get(class)?.get(channel).copied()
    }

    /// Returns whether there is such a class.
    pub fn set(&mut self, class: usize, value: u8, channel: usize) -> bool {
        let Some(values) = self.values.get_mut(class) else { return false };
        if class == Self::JUMP && values[0] != value {
            self.earlier_jump = values[0];
        }
        if class <= Self::TRANSPOSITION || channel == Self::ALL_CHANNELS {
            values.fill(value);
        } else if let Some(own) = values.get_mut(channel) {
            *own = value;
        }
        true
    }

    /// Whether an event with this hook acts. A value below 128 is then used up.
    pub fn take(&mut self, class: usize, channel: u8, hook: u8) -> bool {
        let value = &mut self.values[class][usize::from(channel)];
        let acts = hook == 0 || hook == *value;
        if acts && (1..128).contains(&hook) {
            *value = if class == Self::JUMP { std::mem::take(&mut self.earlier_jump) } else { 0 };
        }
        acts
    }
}
