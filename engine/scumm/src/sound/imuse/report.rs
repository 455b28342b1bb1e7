//! What the sequencer tells the performer.

use super::Voicing;
use crate::sound::format::tune::{Event, Kind, Tune};
use std::sync::Arc;
use wayfarer_core::audio::midi::{self, Message};

/// Parts are named by their index.
#[derive(Clone)]
pub enum Cue {
    /// A step is over.
    Step,
    Part(usize, Voicing, Cause),
    Freed(usize),
    Note(usize, Message),
    AllNotesOff(usize),
    /// A player has jumped from here. Its notes linger until they would have ended.
    Left {
        spot: Spot,
        tick_us: u32,
    },
}

/// Why a part's settings are sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    SetUp,
    Volume,
    Other,
}

/// Where a player stands.
#[derive(Clone)]
pub struct Spot {
    pub tune: Arc<Tune>,
    pub track: usize,
    /// The index of the event that is next to play.
    pub next: usize,
    /// The part of each channel.
    pub parts: [Option<u8>; 16],
}

impl Spot {
    /// The notes that the track has struck and not yet ended, each with its part.
    pub fn notes_down(&self) -> impl Iterator<Item = (usize, Message)> + use<> {
        let mut down: Vec<Message> = Vec::new();
        for (_, note) in notes(self.events().0) {
            down.retain(|old| (old.channel(), old.first) != (note.channel(), note.first));
            down.extend(Some(note).filter(|note| note.kind() == midi::NOTE_ON));
        }
        let parts = self.parts;
        down.into_iter().filter_map(move |it| Some((parts[usize::from(it.channel())]?.into(), it)))
    }

    /// The ticks from the next event until a part's key is let go.
    pub fn ticks_until_end(&self, part: usize, key: u8) -> Option<u32> {
        let (next, later) = self.events().1.split_first()?;
        let ends = |note: Message| {
            let is_of_part = self.parts[usize::from(note.channel())] == Some(part as u8);
            is_of_part && (note.kind(), note.first) == (midi::NOTE_OFF, key)
        };
        notes(later).find(|&(_, note)| ends(note)).map(|(tick, _)| tick - next.tick)
    }

    /// Those played, and those to come.
    fn events(&self) -> (&[Event], &[Event]) {
        let track = self.tune.tracks.get(self.track);
        track.and_then(|events| events.split_at_checked(self.next)).unwrap_or_default()
    }
}

fn notes(events: &[Event]) -> impl Iterator<Item = (u32, Message)> {
    events.iter().filter_map(|event| match event.kind {
        Kind::Message(message) if message.is_note() => Some((event.tick, message)),
        _ => None,
    })
}
