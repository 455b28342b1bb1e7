//! The sound of one script object: where it stands, and what it has to tell the script.

use super::format::song::Device;
use super::timeline::{Mark, Timeline};
use super::{Library, Playback};
use crate::vm::Value;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use wayfarer_core::audio::midi::{self, Message};

pub const FULL_VOLUME: u8 = 127;
/// The number of loops that is never counted down.
pub const FOR_EVER: u16 = u16::MAX;
/// The signal of a sound that has ended.
pub const ENDED: i16 = -1;
/// A counted cue signals this much more than the count.
pub const COUNT_BASE: u16 = 127;
const MOST_QUEUED_CUES: usize = 32;
const MOST_SENT: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Empty,
    Song,
    /// An audio resource if `is_recording`, or else the sound resource's own sample.
    Sample {
        is_recording: bool,
        ticks: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Stopped,
    Paused,
    Playing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fade {
    pub target: u8,
    pub step: u16,
    pub period: u16,
    pub stops: bool,
    /// Ticks until the next step.
    pub wait: u16,
    pub is_done: bool,
}

impl Fade {
    pub fn new(target: u8, period: u16, step: u16, stops: bool) -> Self {
        Self { target, step, period, stops, wait: 0, is_done: false }
    }
}

/// The last time that a song went back to its loop point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jump {
    pub from: u32,
    pub to: u32,
    /// How many ticks the song had played.
    pub after: u32,
    /// It came from a hold mark, across which notes go on sounding.
    pub is_hold: bool,
}

/// A message from a script, kept so that a performer who comes later can catch up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent {
    /// Counts the entry's messages from 1.
    pub ordinal: u32,
    pub position: u32,
    pub message: Message,
}

/// How far a sound has come since it began.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// New at every start from the beginning.
    pub serial: u32,
    pub position: u32,
    /// The ticks that a song has played, loops and all.
    pub played: u32,
    /// A song has passed its end, or a sample has run out or been cut.
    pub is_over: bool,
    pub jump: Option<Jump>,
    pub playback: Playback,
    pub loop_point: u32,
    /// Until this position there is no need to look at the timeline.
    pub next_stop: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub owner: Value,
    pub number: u16,
    pub source: Source,
    pub status: Status,
    pub priority: i16,
    pub priority_is_fixed: bool,
    pub volume: u8,
    /// For a song those left; for a sample all its passes.
    pub loops: u16,
    pub hold: i16,
    pub progress: Progress,
    pub signal: Option<i16>,
    /// SCI0's cues that wait behind the signal.
    pub queued: VecDeque<i16>,
    pub count: u16,
    pub pauses: u16,
    pub is_bed: bool,
    pub fade: Option<Fade>,
    pub mutes: [u8; 16],
    pub sent: Vec<Sent>,
}

/// What a tick needs to know besides the entry.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub library: &'a Library,
    pub device: Device,
    pub obeys_opening_cues: bool,
}

impl Entry {
    pub fn new(owner: Value, number: u16, source: Source) -> Self {
        Self {
            owner,
            number,
            source,
            status: Status::Stopped,
            priority: 0,
            priority_is_fixed: false,
            volume: FULL_VOLUME,
            loops: 1,
            hold: -1,
            progress: Progress::default(),
            signal: None,
            queued: VecDeque::new(),
            count: 0,
            pauses: 0,
            is_bed: false,
            fade: None,
            mutes: [0; 16],
            sent: Vec::new(),
        }
    }

    pub fn is_sample(&self) -> bool {
        matches!(self.source, Source::Sample { .. })
    }

    pub fn is_playing(&self) -> bool {
        self.status == Status::Playing
    }

    pub fn is_playing_song(&self) -> bool {
        self.source == Source::Song && self.is_playing()
    }

    pub fn is_sounding_sample(&self) -> bool {
        self.is_sample() && self.is_playing() && !self.progress.is_over
    }

    /// A sample of one pass cannot be paused, even by a menu.
    pub fn ignores_pauses(&self) -> bool {
        self.is_sample() && self.loops <= 1
    }

    pub fn pause(&mut self) {
        if self.ignores_pauses() {
            return;
        }
        self.pauses = self.pauses.saturating_add(1);
        if self.is_playing() {
            self.status = Status::Paused;
        }
    }

    /// Returns whether it plays again.
    pub fn resume(&mut self) -> bool {
        self.pauses = self.pauses.saturating_sub(1);
        let goes_on = self.pauses == 0 && self.status == Status::Paused;
        if goes_on {
            self.status = Status::Playing;
        }
        goes_on
    }

    pub fn stop(&mut self) {
        self.status = Status::Stopped;
        self.count = 0;
        self.fade = None;
        self.signal = Some(ENDED);
        self.queued.clear();
    }

    /// Remembers a script's message. It replaces the last one that set the same thing.
    pub fn send(&mut self, message: Message) {
        let ordinal = self.sent.last().map_or(1, |last| last.ordinal.wrapping_add(1));
        let subject = |it: Message| (it.status, (it.kind() == midi::CONTROL).then_some(it.first));
        self.sent.retain(|old| message.is_note() || subject(old.message) != subject(message));
        if self.sent.len() >= MOST_SENT {
            let oldest_note = self.sent.iter().position(|old| old.message.is_note());
            self.sent.remove(oldest_note.unwrap_or(0));
        }
        self.sent.push(Sent { ordinal, position: self.progress.position, message });
    }

    /// Runs a tick of a sound that plays.
    pub fn advance(&mut self, setting: Setting) {
        self.advance_fade();
        if self.progress.is_over {
            return;
        }
        match self.source {
            Source::Empty => {}
            Source::Song if self.loops == 0 => {}
            Source::Song => self.advance_song(setting),
            Source::Sample { ticks, .. } => {
                self.progress.position = self.progress.position.saturating_add(1);
                let all_passes = ticks.saturating_mul(self.loops.max(1).into());
                self.progress.is_over =
                    self.loops != FOR_EVER && self.progress.position >= all_passes;
            }
        }
    }

    fn advance_fade(&mut self) {
        let Some(fade) = self.fade.as_mut().filter(|fade| !fade.is_done) else { return };
        fade.wait = fade.wait.saturating_sub(1);
        if fade.wait > 0 || fade.step == 0 {
            return;
        }
        fade.wait = fade.period;
        let step = fade.step.min(self.volume.abs_diff(fade.target).into()) as u8;
        self.volume =
            if fade.target < self.volume { self.volume - step } else { self.volume + step };
        fade.is_done = self.volume == fade.target;
    }

    fn advance_song(&mut self, setting: Setting) {
        if self.progress.position < self.progress.next_stop {
            self.progress.position += 1;
        } else if let Some(timeline) = setting.library.timeline(self.number, setting.device) {
            self.pass_stop(&timeline, setting);
            self.progress.next_stop = timeline.next_stop(self.progress.position);
        } else {
            self.end();
        }
        self.progress.played = self.progress.played.wrapping_add(1);
    }

    fn pass_stop(&mut self, timeline: &Timeline, setting: Setting) {
        for may_jump in [true, false] {
            let from = self.progress.position;
            let is_hold = self.take_marks(timeline, setting);
            if !is_hold && from < timeline.length {
                self.progress.position += 1;
                return;
            }
            if !may_jump {
                return;
            }
            if !is_hold && !self.count_loop() {
                return self.end();
            }
            let to = self.progress.loop_point;
            self.progress.jump = Some(Jump { from, to, after: self.progress.played, is_hold });
            self.progress.position = to;
        }
    }

    /// Handles the marks at the position, up to a hold mark that applies. Returns whether one did.
    fn take_marks(&mut self, timeline: &Timeline, setting: Setting) -> bool {
        let is_sci0 = setting.library.is_sci0();
        for mark in timeline.marks_at(self.progress.position) {
            match mark {
                Mark::OpeningCue(_) if !setting.obeys_opening_cues => {}
                Mark::Cue(signal) | Mark::OpeningCue(signal) => self.raise(signal.into(), is_sci0),
                Mark::Loop => self.progress.loop_point = self.progress.position,
                Mark::Count(step) if is_sci0 => {
                    self.count = self.count.wrapping_add(step.into());
                    self.raise(self.count.wrapping_add(COUNT_BASE) as i16, true);
                }
                Mark::Count(_) => self.count = self.count.wrapping_add(1),
                Mark::Hold(hold) if i16::from(hold) == self.hold => return true,
                Mark::Hold(_) => {}
            }
        }
        false
    }

    /// Returns whether the song goes round again.
    fn count_loop(&mut self) -> bool {
        let is_held = self.hold > 0 && self.loops == 1;
        if self.loops != FOR_EVER && !is_held {
            self.loops -= 1;
        }
        self.loops > 0
    }

    fn end(&mut self) {
        self.progress.is_over = true;
        self.signal = Some(ENDED);
    }

    fn raise(&mut self, signal: i16, queues: bool) {
        if !queues || self.signal.is_none() {
            self.signal = Some(signal);
        } else if self.queued.len() < MOST_QUEUED_CUES {
            self.queued.push_back(signal);
        }
    }
}
