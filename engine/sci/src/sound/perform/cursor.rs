//! A song as the performer reads it: its place among the events, and its channels' settings.

use super::arrangement::Arrangement;
use crate::resource::SoundFlavour;
use crate::sound::entry::Entry;
use crate::sound::format::song::{Channel, Song};
use crate::sound::format::stream::{Event, control::*};
use std::sync::Arc;
use wayfarer_core::audio::midi::{self, Message, RHYTHM, control::*};

/// A note that is nearly over is not worth striking late.
const SHORTEST_REST_OF_A_NOTE: u32 = 6;

/// What a song has set on one of its channels, heard or not.
#[derive(Clone)]
pub struct Settings {
    /// Its wishes, with the voices that it wants now.
    pub channel: Channel,
    pub is_muted: bool,
    pub is_muted_by_script: bool,
    program: Option<u8>,
    pub volume: u8,
    bend: u16,
    /// The last value of each other controller, in the order in which they were set.
    controls: Vec<(u8, u8)>,
    /// A bit for each key that is down.
    keys: u128,
}

impl Settings {
    fn new(channel: Channel) -> Self {
        Self {
            channel,
            is_muted: channel.starts_muted,
            is_muted_by_script: false,
            program: None,
            volume: 127,
            bend: midi::NO_BEND,
            controls: vec![(PAN, 64), (MODULATION, 0), (PEDAL, 0)],
            keys: 0,
        }
    }

    /// What brings a device's channel to these settings.
    pub fn messages(&self, flavour: SoundFlavour) -> impl Iterator<Item = Message> {
        let number = self.channel.number;
        let control = move |(controller, value)| Message::control(number, controller, value);
        let program = self.program.or((flavour > SoundFlavour::Sci0Late).then_some(0));
        let opening = [(PEDAL, 0), (VOICES, self.channel.voices)].map(control).into_iter();
        opening
            .chain(program.map(|program| Message::new(midi::PROGRAM, number, program, 0)))
            .chain([control((VOLUME, self.volume))])
            .chain(self.controls.iter().copied().map(control))
            .chain([Message::bend(number, self.bend)])
    }

    /// What ends its notes.
    fn release(&self) -> impl Iterator<Item = Message> {
        let number = self.channel.number;
        let keys = (0..128).filter(|key| self.keys >> key & 1 != 0);
        keys.map(move |key| Message::new(midi::NOTE_OFF, number, key, 0))
            .chain([ALL_NOTES_OFF, PEDAL].map(|it| Message::control(number, it, 0)))
    }
}

pub struct Cursor {
    song: Arc<Song>,
    flavour: SoundFlavour,
    pub arrangement: Arrangement,
    pub serial: u32,
    pub channels: Vec<Settings>,
    pub is_heard: bool,
    pub is_bed: bool,
    pub volume: u8,
    position: u32,
    played: u32,
    /// The ordinal of the last message from a script that was passed on.
    last_sent: u32,
    /// Notes that were down when the performer joined.
    late_notes: Vec<Message>,
}

impl Cursor {
    /// Starts at the beginning if the song has only just done so, and otherwise catches up.
    pub fn new(
        song: Arc<Song>,
        arrangement: Arrangement,
        flavour: SoundFlavour,
        entry: &Entry,
        steps: u8,
    ) -> Self {
        let mut cursor = Self {
            channels: arrangement.channels(&song).map(Settings::new).collect(),
            song,
            flavour,
            arrangement,
            serial: entry.progress.serial,
            is_heard: false,
            is_bed: entry.is_bed,
            volume: entry.volume,
            position: 0,
            played: 0,
            last_sent: 0,
            late_notes: Vec::new(),
        };
        if entry.progress.played > steps.into() {
            cursor.chase(entry);
        }
        cursor
    }

    pub fn is_of(&self, entry: &Entry) -> bool {
        self.serial == entry.progress.serial
    }

    /// How many ticks of the entry's it has yet to play.
    pub fn behind(&self, entry: &Entry) -> u32 {
        entry.progress.played.wrapping_sub(self.played)
    }

    pub fn can_follow(&self, entry: &Entry, steps: u8) -> bool {
        self.is_of(entry) && self.behind(entry) <= steps.into()
    }

    pub fn take_settings(&mut self, entry: &Entry) {
        self.volume = entry.volume;
        for settings in &mut self.channels {
            settings.is_muted_by_script = entry.mutes[usize::from(settings.channel.number)] > 0;
        }
    }

    pub fn settings(&self, channel: u8) -> Option<&Settings> {
        self.channels.iter().find(|settings| settings.channel.number == channel)
    }

    /// Appends the messages of the next tick.
    pub fn step(&mut self, entry: &Entry, out: &mut Vec<Message>) {
        out.append(&mut self.late_notes);
        let unheard = entry.sent.iter().filter(|sent| sent.ordinal > self.last_sent);
        out.extend(unheard.map(|sent| sent.message));
        self.last_sent = entry.sent.last().map_or(0, |sent| sent.ordinal);
        if let Some(jump) = entry.progress.jump.filter(|jump| jump.after == self.played) {
            // A note struck where the song leaves would never be ended.
            let last = self.events(self.position, self.position + 1).iter();
            out.extend(last.map(|event| event.message).filter(|it| it.kind() != midi::NOTE_ON));
            if !jump.is_hold {
                out.extend(self.channels.iter().flat_map(Settings::release));
            }
            self.position = jump.to;
        }
        let next = self.position.saturating_add(1);
        out.extend(self.events(self.position, next).iter().map(|event| event.message));
        self.played = self.played.wrapping_add(1);
        self.position = if self.behind(entry) == 0 { entry.progress.position } else { next };
    }

    /// Notes what a message sets. Returns whether it is for a device to hear.
    pub fn apply(&mut self, message: Message) -> bool {
        let number = message.channel();
        let Some(settings) = self.channels.iter_mut().find(|it| it.channel.number == number) else {
            return false;
        };
        let is_sci0 = self.flavour <= SoundFlavour::Sci0Late;
        match (message.kind(), message.first) {
            (midi::NOTE_ON, key) => settings.keys |= 1 << key,
            (midi::NOTE_OFF, key) => settings.keys &= !(1 << key),
            (midi::PROGRAM, program) => settings.program = Some(program),
            (midi::BEND, _) => settings.bend = message.wide(),
            (midi::CONTROL, VOLUME) => settings.volume = message.second,
            (midi::CONTROL, VOICES) => settings.channel.voices = message.second,
            (midi::CONTROL, ALL_NOTES_OFF | ALL_SOUND_OFF) => settings.keys = 0,
            (midi::CONTROL, MUTE) if !is_sci0 => {
                if self.flavour == SoundFlavour::Sci1Late {
                    settings.is_muted = message.second & 1 != 0;
                }
                return false;
            }
            (midi::CONTROL, controller) => {
                settings.controls.retain(|&(other, _)| other != controller);
                settings.controls.push((controller, message.second));
            }
            _ => return false,
        }
        true
    }

    fn events(&self, from: u32, to: u32) -> &[Event] {
        let list = &self.song.events(self.arrangement.track).list;
        let index = |tick| list.partition_point(|event| event.tick < tick);
        &list[index(from)..index(to.max(from))]
    }

    /// Runs silently to where the entry stands, and finds the notes that are down there.
    fn chase(&mut self, entry: &Entry) {
        let progress = &entry.progress;
        let earlier_pass = progress.jump.map_or(&[][..], |jump| self.events(0, jump.from + 1));
        let this_pass = self.events(progress.jump.map_or(0, |jump| jump.to), progress.position);
        let mut events = this_pass.to_vec();
        let settings = entry.sent.iter().filter(|sent| !sent.message.is_note());
        events.extend(settings.map(|sent| Event { tick: sent.position, message: sent.message }));
        events.sort_by_key(|event| event.tick);
        let earlier = earlier_pass.iter().filter(|event| !event.message.is_note()).copied();
        let events = Vec::from_iter(earlier.chain(events));

        let same_key = |a: Message, b: Message| (a.channel(), a.first) == (b.channel(), b.first);
        let mut down: Vec<Message> = Vec::new();
        for Event { message, .. } in events {
            if message.is_note() {
                down.retain(|&note| !same_key(note, message));
                down.extend(Some(message).filter(|note| note.kind() == midi::NOTE_ON));
            } else {
                self.apply(message);
            }
        }
        let soon = self.events(progress.position, progress.position + SHORTEST_REST_OF_A_NOTE);
        let ends = |note| soon.iter().any(|it| it.message.is_note() && same_key(it.message, note));
        down.retain(|&note| note.channel() != RHYTHM && !ends(note) && entry.is_playing());
        self.late_notes = down;
        self.position = progress.position;
        self.played = progress.played;
        self.last_sent = entry.sent.last().map_or(0, |sent| sent.ordinal);
    }
}
