//! LucasArts' FM driver: nine voices, which the parts share by priority.

use super::envelope::{Envelope, Lifetime, Noise, WHOLE, scale};
use super::registers::*;
use super::{Driver, Parts};
use crate::resource::{Edition, Title, Version};
use crate::sound::imuse::{Cause, Instrument, Voicing};
use crate::sound::tables::{self, FREQUENCIES, LOUDNESS, Patch};
use wayfarer_core::audio::{FM_VOICES, Synths};

/// Where an instrument's fields are. Each operator has five bytes before these.
const CONNECTION_AT: usize = 10;
const ENVELOPES_AT: usize = 11;
const DURATION_AT: usize = 29;
const LEFT: u8 = 0x10;
const RIGHT: u8 = 0x20;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Version 4's, in which instruments have attenuations and nobody steals a voice.
    Old,
    Opl2,
    /// Sam & Max's, in which each note sounds in both banks.
    Opl3,
}

#[derive(Clone, Copy)]
struct Voice {
    part: usize,
    key: u8,
    /// When it was struck, in a count of notes.
    ordinal: u64,
    /// Its key is up, but the pedal is down.
    is_held: bool,
    /// For each bank, the level of either operator, and whether the modulator is heard.
    levels: [([u8; 2], bool); 2],
    /// What an envelope adds to the pitch, in 128ths of a semitone.
    offset: i32,
    lifetime: Lifetime,
    envelopes: [Option<Envelope>; 2],
}

/// What an envelope moves.
enum Target {
    Pitch { centre: i32 },
    Level(usize),
    Field(Field),
    OtherDepth,
    OtherTimeScale,
}

impl Target {
    /// With its greatest value.
    fn of(number: u8, voice: usize) -> (Self, i32) {
        let operator = if number < 8 { CARRIER } else { MODULATOR };
        let field = |register, mask: u8, is_inverted| {
            let greatest = mask >> mask.trailing_zeros();
            (Self::Field(Field { register, mask, is_inverted }), greatest.into())
        };
        let own = |register| of_operator(register, voice, operator);
        match number {
            0 => (Self::Pitch { centre: 383 }, 767),
            1 => (Self::Pitch { centre: 15 }, 31),
            2 => field(CONNECTION + voice as u16, 0x0E, false),
            3 | 8 => (Self::Level(operator), 63),
            4 | 9 => field(own(CHARACTER), 0x0F, false),
            5 | 10 => field(own(ATTACK_DECAY), 0xF0, true),
            6 | 11 => field(own(SUSTAIN_RELEASE), 0x0F, true),
            7 | 12 => field(own(WAVEFORM), 0x03, false),
            13 => (Self::OtherDepth, 62),
            14 => (Self::OtherTimeScale, 31),
            _ => (Self::Level(CARRIER), 0),
        }
    }
}

pub struct Fm {
    mode: Mode,
    registers: Registers,
    voices: [Option<Voice>; FM_VOICES],
    last_tried: usize,
    notes_struck: u64,
    /// Towards the next step of the envelopes.
    clock: u32,
    noise: Noise,
}

impl Driver for Fm {
    fn update(
        &mut self,
        parts: &Parts,
        part: usize,
        old: Option<Voicing>,
        cause: Cause,
        synths: &mut Synths,
    ) {
        for index in 0..FM_VOICES {
            let Some(voice) = self.voices[index].as_mut().filter(|it| it.part == part) else {
                continue;
            };
            let Some((old, new)) =
                old.zip(parts[part]).filter(|(_, new)| new.is_pedal_down || !voice.is_held)
            else {
                self.end(index, synths);
                continue;
            };
            if new.modulation != old.modulation {
                voice.envelopes.iter_mut().flatten().for_each(|it| it.follow_wheel(new.modulation));
            }
            if new.volume != old.volume || cause != Cause::Other {
                self.write_levels(index, Some(new.volume), synths);
            }
            if new.pitch != old.pitch {
                self.write_pitch(index, &new, synths);
            }
        }
    }

    fn note_on(&mut self, parts: &Parts, part: usize, key: u8, velocity: u8, synths: &mut Synths) {
        let Some(voicing) = parts[part] else { return };
        let Some(patches) = self.patches(&voicing, key) else { return };
        let Some(index) = self.choose_voice(parts, priority(&voicing)) else { return };
        self.end(index, synths);
        self.notes_struck += 1;
        self.voices[index] = Some(Voice {
            part,
            key,
            ordinal: self.notes_struck,
            is_held: false,
            levels: patches
                .map(|patch| (self.levels(&patch, velocity), patch[CONNECTION_AT] & 1 != 0)),
            offset: 0,
            lifetime: Lifetime::new(patches[0][DURATION_AT]),
            envelopes: [None; 2],
        });
        let outputs = match self.mode {
            Mode::Opl3 => [LEFT | RIGHT, if voicing.pan > 0 { RIGHT } else { LEFT }],
            _ => [0; 2],
        };
        for ((&bank, patch), output) in self.banks().iter().zip(&patches).zip(outputs) {
            self.load(bank, index, patch, synths);
            let connection = patch[CONNECTION_AT] & 0x0F | output;
            self.registers.set(bank + CONNECTION + index as u16, connection, synths);
        }
        self.write_levels(index, (self.mode != Mode::Old).then_some(voicing.volume), synths);
        self.write_pitch(index, &voicing, synths);
        self.start_envelopes(index, &patches[0], voicing.modulation);
    }

    fn note_off(&mut self, parts: &Parts, part: usize, key: u8, synths: &mut Synths) {
        let is_pedal_down = parts[part].is_some_and(|it| it.is_pedal_down && !it.is_drums);
        for index in 0..FM_VOICES {
            match self.voices[index].as_mut().filter(|voice| (voice.part, voice.key) == (part, key))
            {
                Some(voice) if is_pedal_down => voice.is_held = true,
                Some(_) => self.end(index, synths),
                None => {}
            }
        }
    }

    fn step(&mut self, parts: &Parts, synths: &mut Synths) {
        let (gain, period) = if self.mode == Mode::Old { (473, 1000) } else { (3433, 16_667) };
        self.clock = self.clock % period + gain;
        if self.clock < period {
            return;
        }
        for index in 0..FM_VOICES {
            let Some(voice) = &mut self.voices[index] else { continue };
            // The later voices miss this step, as they do in the original.
            if voice.lifetime.step() {
                return self.end(index, synths);
            }
            if let Some(voicing) = parts[voice.part] {
                (0..2).for_each(|which| self.step_envelope(index, which, &voicing, synths));
            }
        }
    }
}

fn priority(voicing: &Voicing) -> u8 {
    if voicing.is_drums { 0 } else { voicing.priority }
}

impl Fm {
    pub fn new(edition: Edition, synths: &mut Synths) -> Self {
        let mode = match edition.version {
            Version::V4 => Mode::Old,
            _ if edition.is(Title::SamAndMax) => Mode::Opl3,
            _ => Mode::Opl2,
        };
        let enabling = if mode == Mode::Opl3 { (0x105, 0x01) } else { (0x01, 0x20) };
        for (register, value) in [(0x08, 0x40), (0xBD, 0x00), enabling] {
            synths.write_fm(register, value);
        }
        Self {
            mode,
            registers: Registers::default(),
            voices: [None; FM_VOICES],
            last_tried: FM_VOICES - 1,
            notes_struck: 0,
            clock: 0,
            noise: Noise(1),
        }
    }

    fn banks(&self) -> &'static [u16] {
        if self.mode == Mode::Opl3 { &[0, SECOND_BANK] } else { &[0] }
    }

    /// The instrument for each bank.
    fn patches(&self, voicing: &Voicing, key: u8) -> Option<[Patch; 2]> {
        let patches = match voicing.instrument {
            _ if voicing.is_drums => tables::drum(key)?,
            Instrument::Program(program) => tables::program(program)?,
            Instrument::Fm(patch) if self.mode != Mode::Opl3 => return Some([patch; 2]),
            _ => return None,
        };
        let mut opl2 = patches.opl2;
        // Roland music with no SoundFont: the old mode takes attenuations.
        if self.mode == Mode::Old {
            opl2[1] ^= 63;
            opl2[6] ^= 63;
        }
        Some(if self.mode == Mode::Opl3 { patches.opl3 } else { [opl2; 2] })
    }

    fn choose_voice(&mut self, parts: &Parts, own: u8) -> Option<usize> {
        let mut weakest = None;
        for _ in 0..FM_VOICES {
            self.last_tried = (self.last_tried + 1) % FM_VOICES;
            let Some(voice) = &self.voices[self.last_tried] else { return Some(self.last_tried) };
            let of_part = self.voices.iter().flatten().filter(|other| other.part == voice.part);
            let is_oldest = of_part.map(|other| other.ordinal).min() == Some(voice.ordinal);
            let its = parts[voice.part].as_ref().map_or(0, priority);
            if is_oldest && its <= weakest.map_or(own, |(_, lowest)| lowest) {
                weakest = Some((self.last_tried, its));
            }
        }
        weakest.map(|(index, _)| index).filter(|_| self.mode != Mode::Old)
    }

    fn end(&mut self, index: usize, synths: &mut Synths) {
        if self.voices[index].take().is_some() {
            self.set_key(index, 0, synths);
        }
    }

    fn set_key(&mut self, index: usize, key: u8, synths: &mut Synths) {
        for bank in self.banks() {
            let register = bank + KEY_AND_BLOCK + index as u16;
            self.registers.set(register, self.registers.get(register) & !KEY_DOWN | key, synths);
        }
    }

    fn levels(&self, patch: &Patch, velocity: u8) -> [u8; 2] {
        [MODULATOR, CARRIER].map(|operator| {
            let loudness = i32::from(patch[5 * operator + 1] & 63);
            let sensitivity = i32::from(patch[5 * operator + 4] >> 2);
            let velocity = i32::from(velocity);
            let level = match self.mode {
                Mode::Old => 63 - loudness,
                Mode::Opl2 => loudness + scale(velocity / 2 + sensitivity / 32, sensitivity % 32),
                Mode::Opl3 => loudness + velocity * (sensitivity / 2 + 1) / 64,
            };
            level.min(63) as u8
        })
    }

    fn load(&mut self, bank: u16, index: usize, patch: &Patch, synths: &mut Synths) {
        let Some(voice) = self.voices[index] else { return };
        let (levels, _) = voice.levels[usize::from(bank == SECOND_BANK)];
        for (operator, fields) in patch.chunks(5).take(2).enumerate() {
            for (register, value) in [
                (CHARACTER, fields[0]),
                (LEVEL, fields[1] & 0xC0 | (63 - levels[operator])),
                (ATTACK_DECAY, !fields[2]),
                (SUSTAIN_RELEASE, !fields[3]),
                (WAVEFORM, fields[4]),
            ] {
                self.registers.set(bank + of_operator(register, index, operator), value, synths);
            }
        }
    }

    /// With no volume, the levels sound as they are.
    fn write_levels(&mut self, index: usize, volume: Option<u8>, synths: &mut Synths) {
        let Some(voice) = self.voices[index] else { return };
        for (&bank, (levels, is_additive)) in self.banks().iter().zip(voice.levels) {
            for (operator, level) in levels.into_iter().enumerate() {
                let scaled = |volume: u8| match self.mode {
                    Mode::Opl3 => ((i32::from(level) + 1) * i32::from(volume)) >> 7,
                    _ => scale(level.into(), (volume / 4).into()),
                };
                let heard = volume.filter(|_| operator == CARRIER || is_additive);
                let loudness = heard.map_or(level, |volume| LOUDNESS[scaled(volume) as usize]);
                let register = bank + of_operator(LEVEL, index, operator);
                let field = Field { register, mask: 63, is_inverted: true };
                self.registers.set_field(field, loudness, synths);
            }
        }
    }

    fn write_pitch(&mut self, index: usize, voicing: &Voicing, synths: &mut Synths) {
        let Some(voice) = self.voices[index] else { return };
        let bent = if voicing.is_drums { 0 } else { voicing.pitch };
        let pitch = 256 * i32::from(voice.key) + bent + 2 * voice.offset;
        let old = self.registers.get(KEY_AND_BLOCK + index as u16);
        let (block, semitone) = match self.mode {
            Mode::Opl3 => {
                let note = (pitch >> 8) - 7;
                ((note / 12).clamp(0, 7), note.rem_euclid(12) + 6)
            }
            _ => {
                let note = Some((pitch >> 8) - 4).filter(|it| (0..128).contains(it)).unwrap_or(0);
                let (block, semitone) = ((note / 12).min(7), note % 12 + 3);
                // A sounding note stays nearer its block, since a change of block is heard.
                match i32::from(old >> 2 & 7) {
                    _ if old & KEY_DOWN == 0 => (block, semitone),
                    present if block > present && semitone < 6 => (block - 1, semitone + 12),
                    present if block < present && semitone > 11 => (block + 1, semitone - 12),
                    _ => (block, semitone),
                }
            }
        };
        let frequency = FREQUENCIES[(8 * semitone + (pitch >> 5 & 7)) as usize];
        for bank in self.banks().iter().map(|bank| bank + index as u16) {
            self.registers.set(bank + FREQUENCY, frequency, synths);
            self.registers.set(bank + KEY_AND_BLOCK, KEY_DOWN | (block as u8) << 2, synths);
        }
    }

    fn start_envelopes(&mut self, index: usize, patch: &Patch, wheel: u8) {
        let Some(voice) = &mut self.voices[index] else { return };
        for (which, fields) in patch[ENVELOPES_AT..].chunks_exact(9).enumerate() {
            let Some(mut envelope) = Envelope::new(fields, wheel) else { continue };
            let (target, greatest) = Target::of(envelope.target(), index);
            let other = voice.envelopes[1 - which].iter_mut();
            let base = match target {
                Target::Pitch { centre } => centre,
                Target::Level(operator) => voice.levels[0].0[operator].into(),
                Target::Field(field) => self.registers.field(field).into(),
                Target::OtherDepth => {
                    other.for_each(|other| other.depth = 0);
                    WHOLE
                }
                Target::OtherTimeScale => {
                    other.for_each(|other| other.time_scale = 0);
                    0
                }
            };
            match self.mode {
                Mode::Old => envelope.start(greatest, 0, base, &mut self.noise),
                _ => envelope.start(greatest, base, 0, &mut self.noise),
            }
            voice.envelopes[which] = Some(envelope);
        }
    }

    fn step_envelope(
        &mut self,
        index: usize,
        which: usize,
        voicing: &Voicing,
        synths: &mut Synths,
    ) {
        let Some(voice) = &mut self.voices[index] else { return };
        let Some(envelope) = &mut voice.envelopes[which] else { return };
        let outcome = envelope.step(&mut self.noise);
        if let Some(change) = outcome.change {
            let value = envelope.base + change;
            let target = Target::of(envelope.target(), index).0;
            let other = voice.envelopes[1 - which].iter_mut();
            match target {
                Target::Pitch { centre } => {
                    voice.offset = 16 * (value - centre);
                    self.write_pitch(index, voicing, synths);
                }
                Target::Level(operator) => {
                    voice.levels[0].0[operator] = value.clamp(0, 63) as u8;
                    self.write_levels(
                        index,
                        (self.mode != Mode::Old).then_some(voicing.volume),
                        synths,
                    );
                }
                Target::Field(field) => self.registers.set_field(field, value as u8, synths),
                Target::OtherDepth => other.for_each(|other| other.depth = change),
                Target::OtherTimeScale => other.for_each(|other| other.time_scale = change),
            }
        }
        if outcome.restrikes {
            self.set_key(index, 0, synths);
            self.set_key(index, KEY_DOWN, synths);
        }
    }
}
