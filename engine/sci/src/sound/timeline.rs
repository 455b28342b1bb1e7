//! All that scripts can learn of a song: its length and its control events.

use super::Library;
use super::format::song::{Device, Song};
use super::format::stream::{CONTROL_CHANNEL, control};
use crate::resource::SoundFlavour;
use wayfarer_core::audio::midi::{self, Message};

const LOOP_MARK: u8 = 127;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cue(u8),
    /// A cue among the settings that open a song of SCI1, which Sierra's player starts after.
    OpeningCue(u8),
    Loop,
    Count(u8),
    Hold(u8),
}

impl Mark {
    pub fn of(message: Message) -> Option<Self> {
        match (message.kind(), message.first) {
            _ if message.channel() != CONTROL_CHANNEL => None,
            (midi::PROGRAM, LOOP_MARK) => Some(Self::Loop),
            (midi::PROGRAM, signal) => Some(Self::Cue(signal)),
            (midi::CONTROL, control::COUNTED_CUE) => Some(Self::Count(message.second)),
            (midi::CONTROL, control::HOLD) => Some(Self::Hold(message.second)),
            _ => None,
        }
    }
}

pub struct Timeline {
    pub length: u32,
    marks: Vec<(u32, Mark)>,
}

impl Timeline {
    pub fn new(library: &Library, number: u16, song: &Song, device: Device) -> Self {
        let events = song.events(song.nearest(device));
        // The introduction of King's Quest IV waits for its song's loop mark.
        let loop_mark_cues = library.flavour() == SoundFlavour::Sci0Early
            || number == 106 && library.is_game("kq4sci");
        let mut marks = Vec::new();
        for event in &events.list {
            let mut add = |mark| marks.push((event.tick, mark));
            match Mark::of(event.message) {
                Some(Mark::Cue(signal)) if event.tick == 0 && !library.is_sci0() => {
                    add(Mark::OpeningCue(signal));
                }
                Some(Mark::Loop) if loop_mark_cues => {
                    add(Mark::Loop);
                    add(Mark::Cue(LOOP_MARK));
                }
                Some(mark) => add(mark),
                None => {}
            }
        }
        Self { length: events.length, marks }
    }

    pub fn marks_at(&self, tick: u32) -> impl Iterator<Item = Mark> {
        let marks = self.from(tick).iter().take_while(move |(at, _)| *at == tick);
        marks.map(|&(_, mark)| mark)
    }

    /// The first tick from this one on at which something happens.
    pub fn next_stop(&self, tick: u32) -> u32 {
        self.from(tick).first().map_or(self.length, |&(at, _)| at)
    }

    fn from(&self, tick: u32) -> &[(u32, Mark)] {
        &self.marks[self.marks.partition_point(|&(at, _)| at < tick)..]
    }
}
