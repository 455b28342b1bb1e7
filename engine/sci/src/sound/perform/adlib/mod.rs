//! Sierra's AdLib driver: nine voices, owned by channels.

use super::Driver;
use super::arrangement::Style;
use super::bank::Instrument;
use crate::resource::SoundFlavour;
use crate::sound::Library;
use crate::sound::format::stream::control::{MUTE, VOICES};
use chip::{Note, Sounding};
use std::cmp::Reverse;
use std::sync::Arc;
use wayfarer_core::audio::midi::{self, Message, RHYTHM, control::*};
use wayfarer_core::audio::{FM_VOICES, Synths};

mod chip;

pub use chip::quarter_tones;

/// What every channel plays until a song of SCI0 says otherwise.
const FIRST_PROGRAM: u8 = 13;

#[derive(Clone, Copy)]
struct Channel {
    style: Style,
    program: u8,
    volume: u8,
    pan: u8,
    bend: u16,
    is_pedal_down: bool,
    obeys_velocity: bool,
    /// Voices that it has asked for and not got.
    owed: usize,
    last_voice: usize,
}

const NEW_CHANNEL: Channel = Channel {
    style: Style::Native,
    program: FIRST_PROGRAM,
    volume: 127,
    pan: 64,
    bend: midi::NO_BEND,
    is_pedal_down: false,
    obeys_velocity: false,
    owed: 0,
    last_voice: 0,
};

#[derive(Clone, Copy, Default)]
struct Voice {
    owner: Option<u8>,
    /// The channel that last played on it.
    channel: u8,
    key: Option<u8>,
    note: u8,
    velocity: u8,
    /// Its key is up, but the pedal is down.
    is_held: bool,
    age: u32,
    /// When it was last keyed on or off, in a count of those.
    last_used: u64,
    sounding: Sounding,
}

pub struct Adlib {
    library: Arc<Library>,
    channels: [Channel; 16],
    voices: [Voice; FM_VOICES],
    master_volume: u8,
    uses: u64,
}

impl Driver for Adlib {
    fn restart(&mut self, synths: &mut Synths) {
        for voice in 0..FM_VOICES {
            self.key_off(voice, synths);
            self.voices[voice].owner = None;
        }
        self.channels = [NEW_CHANNEL; 16];
    }

    fn assign(&mut self, channel: u8, style: Style) {
        self.channels[usize::from(channel)].style = style;
    }

    fn send(&mut self, message: Message, synths: &mut Synths) {
        let number = message.channel();
        let channel = &mut self.channels[usize::from(number)];
        match (message.kind(), message.first) {
            (midi::NOTE_ON, _) => return self.note_on(message, synths),
            (midi::NOTE_OFF, key) => return self.note_off(number, key, synths),
            (midi::PROGRAM, program) => return channel.program = program,
            (midi::CONTROL, MUTE) => return channel.obeys_velocity = message.second != 0,
            (midi::CONTROL, VOICES) => return self.set_share(number, message.second, synths),
            (midi::CONTROL, ALL_NOTES_OFF) => return self.release(number, |_| true, synths),
            (midi::CONTROL, PEDAL) => {
                channel.is_pedal_down = message.second != 0;
                return self.release(number, |voice| voice.is_held && message.second == 0, synths);
            }
            (midi::CONTROL, VOLUME) => channel.volume = message.second,
            (midi::CONTROL, PAN) => channel.pan = message.second,
            (midi::BEND, _) => channel.bend = message.wide(),
            _ => return,
        }
        self.refresh(|voice| voice.channel == number, synths);
    }

    fn set_master_volume(&mut self, volume: u8, synths: &mut Synths) {
        self.master_volume = volume;
        self.refresh(|_| true, synths);
    }

    fn tick(&mut self) {
        self.voices.iter_mut().for_each(|voice| voice.age = voice.age.saturating_add(1));
    }
}

impl Adlib {
    pub fn new(library: Arc<Library>, synths: &mut Synths) -> Self {
        chip::start(synths);
        let voices = Default::default();
        Self { library, channels: [NEW_CHANNEL; 16], voices, master_volume: 15, uses: 0 }
    }

    fn note_on(&mut self, message: Message, synths: &mut Synths) {
        let (number, key) = (message.channel(), message.first);
        let Some((instrument, note)) = self.instrument(message) else { return };
        let is_unowned = self.channels[usize::from(number)].style != Style::Native;
        let again = self.find(|voice| voice.channel == number && voice.key == Some(key)).next();
        let voice =
            again.or_else(|| match is_unowned || self.library.instruments().bank.has_drums() {
                true => self.any_voice(number, instrument),
                false => self.own_voice(number),
            });
        let Some(voice) = voice else { return };
        self.key_off(voice, synths);
        self.uses += 1;
        let old = self.voices[voice];
        self.voices[voice] = Voice {
            channel: number,
            key: Some(key),
            note,
            velocity: message.second,
            age: 0,
            last_used: self.uses,
            ..old
        };
        self.voices[voice].sounding.prepare(voice, instrument, synths);
        self.write(voice, synths);
    }

    /// What a note-on sounds like, and at which note.
    fn instrument(&self, message: Message) -> Option<(Instrument, u8)> {
        let instruments = self.library.instruments();
        let (bank, key) = (&instruments.bank, message.first);
        let Channel { style, program, .. } = self.channels[usize::from(message.channel())];
        match style {
            _ if !(12..=107).contains(&key) => None,
            _ if message.channel() == RHYTHM && (bank.has_drums() || style != Style::Native) => {
                bank.drum(key)
            }
            Style::Midi(dialect) if !bank.has_drums() => {
                let table = instruments.table(dialect);
                let note = table.note(program, message).filter(|note| note.channel() != RHYTHM)?;
                Some((Instrument::built_in(table.program(program)?), note.first))
            }
            _ => Some((bank.instrument(program), key)),
        }
    }

    /// The next idle one of a channel's own voices, or else its oldest.
    fn own_voice(&mut self, number: u8) -> Option<usize> {
        let channel = &mut self.channels[usize::from(number)];
        let round = (1..=FM_VOICES).map(|step| (channel.last_voice + step) % FM_VOICES);
        let mut own = round.filter(|&voice| self.voices[voice].owner == Some(number));
        let idle = own.clone().find(|&voice| self.voices[voice].key.is_none());
        let age = |&voice: &usize| self.voices[voice].age;
        let voice = idle.or_else(|| own.by_ref().max_by_key(age).filter(|voice| age(voice) > 0))?;
        channel.last_voice = voice;
        Some(voice)
    }

    /// The voice that has been idle longest, or else one of the channel that most exceeds its share.
    fn any_voice(&self, number: u8, instrument: Instrument) -> Option<usize> {
        let is_other = |voice: &Voice| voice.sounding.instrument != Some(instrument);
        let idle = self.find(|voice| voice.key.is_none());
        idle.min_by_key(|&it| (is_other(&self.voices[it]), self.voices[it].last_used)).or_else(
            || {
                let sounding = |channel| self.find(move |voice| voice.channel == channel);
                let owned = |channel| self.find(|voice| voice.owner == Some(channel)).count();
                let excess = |channel| sounding(channel).count().saturating_sub(owned(channel));
                let greediest = (0..16).min_by_key(|&channel| Reverse(excess(channel)));
                let victim = greediest.filter(|&channel| excess(channel) > 0).unwrap_or(number);
                sounding(victim).min_by_key(|&voice| self.voices[voice].last_used)
            },
        )
    }

    fn note_off(&mut self, number: u8, key: u8, synths: &mut Synths) {
        let is_struck = |voice: &Voice| voice.channel == number && voice.key == Some(key);
        if !self.channels[usize::from(number)].is_pedal_down {
            return self.release(number, is_struck, synths);
        }
        self.voices.iter_mut().filter(|voice| is_struck(voice)).for_each(|it| it.is_held = true);
    }

    fn set_share(&mut self, number: u8, wanted: u8, synths: &mut Synths) {
        let channel = self.channels[usize::from(number)];
        let wanted = if channel.style == Style::Native { usize::from(wanted) } else { 0 };
        let mut own = Vec::from_iter(self.find(|voice| voice.owner == Some(number)));
        self.channels[usize::from(number)].owed = wanted.saturating_sub(own.len());
        own.sort_by_key(|&voice| self.voices[voice].key.is_some());
        for &voice in &own[..own.len().saturating_sub(wanted)] {
            self.key_off(voice, synths);
            self.voices[voice].owner = None;
        }
        for creditor in [number].into_iter().chain(0..16) {
            self.pay(creditor, synths);
        }
    }

    /// Gives a channel what it is owed, from the voices that nobody owns.
    fn pay(&mut self, number: u8, synths: &mut Synths) {
        let usable = FM_VOICES - usize::from(self.library.flavour() == SoundFlavour::Sci0Early);
        let owed = self.channels[usize::from(number)].owed;
        let free = self.find(|voice| voice.owner.is_none()).filter(|&voice| voice < usable);
        let taken = Vec::from_iter(free.take(owed));
        for &voice in &taken {
            self.key_off(voice, synths);
            self.voices[voice].owner = Some(number);
        }
        let remembers = !self.library.is_sci0();
        self.channels[usize::from(number)].owed = if remembers { owed - taken.len() } else { 0 };
    }

    fn find(&self, test: impl Fn(&Voice) -> bool) -> impl Iterator<Item = usize> {
        (0..FM_VOICES).filter(move |&voice| test(&self.voices[voice]))
    }

    fn release(&mut self, number: u8, test: impl Fn(&Voice) -> bool, synths: &mut Synths) {
        for voice in 0..FM_VOICES {
            if self.voices[voice].channel == number && test(&self.voices[voice]) {
                self.key_off(voice, synths);
            }
        }
    }

    fn refresh(&mut self, test: impl Fn(&Voice) -> bool, synths: &mut Synths) {
        for voice in 0..FM_VOICES {
            if self.voices[voice].key.is_some() && test(&self.voices[voice]) {
                self.write(voice, synths);
            }
        }
    }

    fn key_off(&mut self, voice: usize, synths: &mut Synths) {
        if self.voices[voice].key.take().is_some() {
            self.uses += 1;
            self.voices[voice].last_used = self.uses;
            self.voices[voice].is_held = false;
            self.write(voice, synths);
        }
    }

    fn write(&mut self, index: usize, synths: &mut Synths) {
        let voice = &mut self.voices[index];
        let channel = &self.channels[usize::from(voice.channel)];
        // Music for other devices is balanced by volume and velocity, which SCI0's driver ignores.
        let is_sci0 = self.library.is_sci0() && channel.style == Style::Native;
        let note = Note {
            note: voice.note,
            is_down: voice.key.is_some(),
            bend: channel.bend,
            pan: channel.pan,
            master_volume: self.master_volume,
            volume: (!is_sci0).then_some(channel.volume),
            velocity: (!is_sci0 || channel.obeys_velocity).then_some(voice.velocity),
        };
        voice.sounding.write(index, &note, synths);
    }
}
