//! iMUSE on the SoundFont synthesiser, whose fifteen melodic channels the parts share.

use super::{Driver, Parts};
use crate::resource::{Edition, Title};
use crate::sound::imuse::{Cause, Instrument, PARTS, Voicing};
use std::cmp::Reverse;
use wayfarer_core::audio::Synths;
use wayfarer_core::audio::midi::{self, Message, RHYTHM, control::*};

/// Keys are never transposed: all changes of pitch go through the wheel.
const BEND_RANGE: u8 = 16;

pub struct GeneralMidi {
    /// The part that has each channel.
    holders: [Option<usize>; 16],
    /// Only a part that its tune has set up gets a channel, and it keeps it while switched off.
    is_fixed: bool,
    drum_volume: u8,
}

impl GeneralMidi {
    pub fn new(edition: Edition, synths: &mut Synths) -> Self {
        for channel in 0..16 {
            Message::bend_range(channel, BEND_RANGE)
                .into_iter()
                .for_each(|it| synths.send_midi(it));
        }
        synths.send_midi(Message::control(RHYTHM, VOLUME, 127));
        let is_fixed = edition.is(Title::Monkey2) || edition.is(Title::Atlantis);
        Self { holders: [None; 16], is_fixed, drum_volume: 127 }
    }

    fn channel_of(&self, part: usize) -> Option<u8> {
        self.holders.iter().position(|&holder| holder == Some(part)).map(|channel| channel as u8)
    }

    fn wants_channel(&self, voicing: Voicing) -> bool {
        !voicing.is_drums && if self.is_fixed { voicing.is_set_up } else { voicing.is_on }
    }

    fn vacate(&mut self, channel: u8, synths: &mut Synths) {
        if self.holders[usize::from(channel)].take().is_some() {
            synths.send_midi(Message::control(channel, PEDAL, 0));
            synths.send_midi(Message::control(channel, ALL_NOTES_OFF, 0));
        }
    }

    /// Gives a part a free channel, or that of the weakest holder whose priority is below `limit`.
    fn seat(&mut self, parts: &Parts, part: usize, limit: u16, synths: &mut Synths) -> Option<()> {
        let priority = |channel: u8| Some(parts[self.holders[usize::from(channel)]?]?.priority);
        let mut melodic = (0..16).filter(|&channel| channel != RHYTHM);
        let weakest = melodic.clone().rev().min_by_key(|&channel| priority(channel));
        let weaker = weakest.filter(|&channel| priority(channel).map(u16::from) < Some(limit));
        let channel = melodic.find(|&channel| priority(channel).is_none()).or(weaker)?;
        self.vacate(channel, synths);
        self.holders[usize::from(channel)] = Some(part);
        settings(channel, parts[part]?).into_iter().flatten().for_each(|it| synths.send_midi(it));
        Some(())
    }

    fn seat_next(&mut self, parts: &Parts, synths: &mut Synths) -> Option<()> {
        let all = (0..PARTS).rev().filter_map(|part| Some((part, parts[part]?)));
        let waiting =
            all.filter(|&(part, it)| self.wants_channel(it) && self.channel_of(part).is_none());
        let (part, voicing) = waiting.min_by_key(|(_, voicing)| Reverse(voicing.priority))?;
        self.seat(parts, part, if self.is_fixed { 0 } else { voicing.priority.into() }, synths)
    }
}

impl Driver for GeneralMidi {
    fn update(
        &mut self,
        parts: &Parts,
        part: usize,
        old: Option<Voicing>,
        cause: Cause,
        synths: &mut Synths,
    ) {
        let new = parts[part].filter(|&voicing| self.wants_channel(voicing));
        match (self.channel_of(part), new) {
            (Some(channel), None) => self.vacate(channel, synths),
            (Some(channel), Some(new)) => {
                let old = old.map(|old| settings(channel, old)).unwrap_or_default();
                let changed = settings(channel, new).into_iter().filter(|new| !old.contains(new));
                changed.flatten().for_each(|message| synths.send_midi(message));
            }
            (None, Some(new)) if cause == Cause::SetUp => {
                self.seat(parts, part, u16::from(new.priority) + 1, synths);
            }
            (None, _) => {}
        }
        while self.seat_next(parts, synths).is_some() {}
    }

    fn note_on(&mut self, parts: &Parts, part: usize, key: u8, velocity: u8, synths: &mut Synths) {
        let Some(voicing) = parts[part] else { return };
        if voicing.is_drums
            && std::mem::replace(&mut self.drum_volume, voicing.volume) != voicing.volume
        {
            synths.send_midi(Message::control(RHYTHM, VOLUME, voicing.volume));
        }
        let melodic = self.channel_of(part).filter(|_| program(voicing).is_some());
        if let Some(channel) = melodic.or(voicing.is_drums.then_some(RHYTHM)) {
            synths.send_midi(Message::new(midi::NOTE_ON, channel, key, velocity));
        }
    }

    fn note_off(&mut self, parts: &Parts, part: usize, key: u8, synths: &mut Synths) {
        let drums = parts[part].filter(|voicing| voicing.is_drums).map(|_| RHYTHM);
        if let Some(channel) = self.channel_of(part).or(drums) {
            synths.send_midi(Message::new(midi::NOTE_OFF, channel, key, 0));
        }
    }
}

fn program(voicing: Voicing) -> Option<u8> {
    match voicing.instrument {
        Instrument::Program(program) => Some(program),
        _ => None,
    }
}

/// The messages that bring a channel to a part's settings.
fn settings(channel: u8, voicing: Voicing) -> [Option<Message>; 8] {
    let control = |controller, value| Some(Message::control(channel, controller, value));
    let bend = i32::from(midi::NO_BEND) + 2 * voicing.pitch;
    [
        program(voicing).map(|program| Message::new(midi::PROGRAM, channel, program, 0)),
        Some(Message::bend(channel, bend.clamp(0, 16383) as u16)),
        control(VOLUME, voicing.volume),
        control(PAN, (voicing.pan + 64) as u8),
        control(MODULATION, voicing.modulation),
        control(PEDAL, if voicing.is_pedal_down { 127 } else { 0 }),
        control(REVERB, voicing.reverb),
        control(CHORUS, voicing.chorus),
    ]
}
