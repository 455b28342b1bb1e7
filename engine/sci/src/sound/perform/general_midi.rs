//! Sierra's MIDI driver, for the SoundFont synthesiser.

use super::Driver;
use super::arrangement::{Dialect, Style};
use super::table::Table;
use crate::sound::Library;
use crate::sound::format::stream::control::{MUTE, VOICES};
use std::sync::Arc;
use wayfarer_core::audio::Synths;
use wayfarer_core::audio::midi::{self, Message, RHYTHM, control::*};

pub struct GeneralMidi {
    library: Arc<Library>,
    dialects: [Dialect; 16],
    channels: [Channel; 16],
    master_volume: u8,
}

impl GeneralMidi {
    pub fn new(library: Arc<Library>, synths: &mut Synths) -> Self {
        for dialect in [Dialect::Mt32, Dialect::General] {
            let setup = &library.instruments().table(dialect).setup;
            setup.iter().for_each(|&message| synths.send_midi(message));
        }
        let channels = [Channel::default(); 16];
        Self { library, dialects: [Dialect::Mt32; 16], channels, master_volume: 15 }
    }
}

impl Driver for GeneralMidi {
    fn assign(&mut self, channel: u8, style: Style) {
        if let Style::Midi(dialect) = style {
            self.dialects[usize::from(channel)] = dialect;
            // A fan's sequencer relies on the piano that General MIDI starts with.
            let program = (dialect == Dialect::Unchanged).then_some(0);
            self.channels[usize::from(channel)] = Channel { program, ..Channel::default() };
        }
    }

    fn send(&mut self, message: Message, synths: &mut Synths) {
        let number = usize::from(message.channel());
        let table = self.library.instruments().table(self.dialects[number]);
        let out = &mut |message| synths.send_midi(message);
        self.channels[number].translate(message, table, self.master_volume, out);
    }

    fn set_master_volume(&mut self, volume: u8, synths: &mut Synths) {
        self.master_volume = volume;
        for (number, channel) in (0..).zip(self.channels) {
            self.send(Message::control(number, VOLUME, channel.volume), synths);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Channel {
    /// A channel is silent until it has one.
    program: Option<u8>,
    volume: u8,
}

impl Default for Channel {
    fn default() -> Self {
        Self { program: None, volume: 127 }
    }
}

impl Channel {
    pub fn translate(
        &mut self,
        message: Message,
        table: &Table,
        master_volume: u8,
        out: &mut dyn FnMut(Message),
    ) {
        let number = message.channel();
        match (message.kind(), message.first) {
            (midi::NOTE_ON | midi::NOTE_OFF, _) => {
                let program = self.program.or((number == RHYTHM).then_some(0));
                program.and_then(|program| table.note(program, message)).into_iter().for_each(out);
            }
            (midi::PROGRAM, program) if number == RHYTHM => {
                out(Message::new(midi::PROGRAM, number, drum_kit(program), 0));
            }
            (midi::PROGRAM, program) => {
                self.change_program(number, program, table, out);
                out(self.volume_message(number, table, master_volume));
            }
            (midi::CONTROL, VOLUME) => {
                self.volume = message.second;
                out(self.volume_message(number, table, master_volume));
            }
            (midi::CONTROL, PAN) if table.reverses_pan => {
                out(Message::control(number, PAN, 127 - message.second));
            }
            (midi::CONTROL, VOICES | MUTE) => {}
            _ => out(message),
        }
    }

    fn change_program(
        &mut self,
        number: u8,
        program: u8,
        table: &Table,
        out: &mut dyn FnMut(Message),
    ) {
        let old = self.program.replace(program).map(|old| table.entry(old).transposition);
        let entry = table.entry(program);
        // The note-offs of what sounds now would no longer find their notes.
        if table.program(program).is_none() || old.is_some_and(|old| old != entry.transposition) {
            out(Message::control(number, ALL_NOTES_OFF, 0));
            out(Message::control(number, PEDAL, 0));
        }
        if let Some(program) = table.program(program) {
            out(Message::new(midi::PROGRAM, number, program, 0));
            let range = entry.bend_range.map(|range| Message::bend_range(number, range));
            range.into_iter().flatten().for_each(out);
        }
    }

    fn volume_message(&self, number: u8, table: &Table, master_volume: u8) -> Message {
        let adjustment = match self.program {
            _ if number == RHYTHM => table.rhythm_volume,
            Some(program) => table.entry(program).volume,
            None => 0,
        };
        let adjusted = match i16::from(self.volume) + i16::from(adjustment) {
            ..0 => 1,
            volume => volume.min(127),
        };
        let full = adjusted * i16::from(master_volume);
        Message::control(number, VOLUME, (full / 15).max(full.min(1)) as u8)
    }
}

fn drum_kit(program: u8) -> u8 {
    match program {
        25 | 127 => program,
        0..64 => program / 8 * 8,
        _ => 0,
    }
}
