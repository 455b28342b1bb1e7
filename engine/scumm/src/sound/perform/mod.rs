//! The performer: it follows iMUSE's report for a listener, and plays it on the synthesisers.

mod envelope;
mod fm;
mod general_midi;
mod registers;

use super::format::tune::Variant;
use super::imuse::{Cause, Cue, Imuse, Instrument, PARTS, STEP_US, Spot, Voicing};
use super::tables::{LOW_DRUMS, MT32_PROGRAMS};
use crate::resource::{Edition, Resources, Title};
use fm::Fm;
use general_midi::GeneralMidi;
use wayfarer_core::audio::midi::{self, Message};
use wayfarer_core::audio::{self, MusicDriver, RATE, Score, Synths};

const MOST_LINGERING: usize = 32;

/// The settings of the parts that a device plays.
type Parts = [Option<Voicing>; PARTS];

/// Turns parts and their notes into sound.
trait Driver: Send {
    /// A part is new, has changed from `old`, or is gone.
    fn update(
        &mut self,
        parts: &Parts,
        part: usize,
        old: Option<Voicing>,
        cause: Cause,
        synths: &mut Synths,
    );
    fn note_on(&mut self, parts: &Parts, part: usize, key: u8, velocity: u8, synths: &mut Synths);
    fn note_off(&mut self, parts: &Parts, part: usize, key: u8, synths: &mut Synths);
    fn step(&mut self, _parts: &Parts, _synths: &mut Synths) {}
}

/// One tick of iMUSE, and where that has left it.
pub struct Page {
    edition: Edition,
    wants_font: bool,
    report: Vec<Cue>,
    voicings: Vec<(usize, Voicing)>,
    spots: Vec<Spot>,
}

impl Page {
    pub fn new(imuse: &Imuse, data: &Resources, driver: MusicDriver) -> Self {
        Self {
            edition: data.edition,
            wants_font: driver == MusicDriver::Midi,
            report: imuse.report.clone(),
            voicings: imuse.voicings(data.edition).collect(),
            spots: imuse.spots(data).collect(),
        }
    }
}

impl Score for Page {
    fn perform(&self, performer: &mut audio::Performer, synths: &mut Synths) {
        let mut joins = false;
        let performer = performer.get_or_start(|| {
            joins = true;
            Performer::new(self, synths)
        });
        if joins {
            performer.catch_up(self, synths);
        }
        for cue in self.report.iter().filter(|cue| !joins || matches!(cue, Cue::Step)) {
            performer.follow(cue, synths);
        }
    }
}

struct Device {
    driver: Box<dyn Driver>,
    parts: Parts,
}

/// A key that is down.
struct Note {
    part: usize,
    /// As the tune has it, and as it was struck.
    key: u8,
    struck: u8,
    /// The time that it has left, if its player has jumped away from its end.
    lingers_us: Option<u32>,
}

struct Performer {
    /// The FM chip, and perhaps the SoundFont.
    devices: Vec<Device>,
    notes: Vec<Note>,
    replaces_low_drums: bool,
    /// Time that has passed and is less than a frame, in millionths of one.
    unspent: u64,
}

impl Performer {
    fn new(page: &Page, synths: &mut Synths) -> Self {
        let mut drivers: Vec<Box<dyn Driver>> = vec![Box::new(Fm::new(page.edition, synths))];
        if page.wants_font && synths.has_font() {
            drivers.push(Box::new(GeneralMidi::new(page.edition, synths)));
        }
        Self {
            devices: drivers
                .into_iter()
                .map(|driver| Device { driver, parts: [None; PARTS] })
                .collect(),
            notes: Vec::new(),
            replaces_low_drums: !page.edition.is(Title::SamAndMax),
            unspent: 0,
        }
    }

    /// Takes up the parts as they stand, and strikes the notes that are down.
    fn catch_up(&mut self, page: &Page, synths: &mut Synths) {
        for &(part, voicing) in &page.voicings {
            self.update(part, Some(voicing), Cause::Other, synths);
        }
        for (part, note) in page.spots.iter().flat_map(Spot::notes_down) {
            if self.voicing(part).is_some_and(|voicing| !voicing.is_drums) {
                self.play(part, note, synths);
            }
        }
    }

    fn follow(&mut self, cue: &Cue, synths: &mut Synths) {
        match *cue {
            Cue::Step => self.step(synths),
            Cue::Part(part, voicing, cause) => self.update(part, Some(voicing), cause, synths),
            Cue::Freed(part) => self.update(part, None, Cause::Other, synths),
            Cue::Note(part, note) => self.play(part, note, synths),
            Cue::AllNotesOff(part) => self.release(|note| note.part == part, synths),
            Cue::Left { ref spot, tick_us } => {
                let mut room = MOST_LINGERING;
                for note in &mut self.notes {
                    if note.lingers_us.is_none() && spot.parts.contains(&Some(note.part as u8)) {
                        let ticks = spot.ticks_until_end(note.part, note.key).filter(|_| room > 0);
                        note.lingers_us = Some(ticks.unwrap_or(0).saturating_mul(tick_us));
                    }
                    room = room.saturating_sub(note.lingers_us.is_some().into());
                }
                self.release(|note| note.lingers_us == Some(0), synths);
            }
        }
    }

    fn step(&mut self, synths: &mut Synths) {
        for left in self.notes.iter_mut().filter_map(|note| note.lingers_us.as_mut()) {
            *left = left.saturating_sub(STEP_US);
        }
        self.release(|note| note.lingers_us == Some(0), synths);
        for device in &mut self.devices {
            device.driver.step(&device.parts, synths);
        }
        self.unspent += u64::from(STEP_US) * u64::from(RATE);
        synths.advance((self.unspent / 1_000_000) as usize);
        self.unspent %= 1_000_000;
    }

    fn voicing(&self, part: usize) -> Option<Voicing> {
        self.devices.iter().find_map(|device| *device.parts.get(part)?)
    }

    fn update(&mut self, part: usize, voicing: Option<Voicing>, cause: Cause, synths: &mut Synths) {
        if voicing.is_none_or(|voicing| !voicing.is_on) {
            self.release(|note| note.part == part, synths);
        }
        let is_adlib = voicing.is_some_and(|voicing| voicing.variant == Variant::Adlib);
        let chosen = if is_adlib { 0 } else { self.devices.len() - 1 };
        for (index, device) in self.devices.iter_mut().enumerate() {
            let new = voicing.filter(|_| index == chosen).map(in_general_midi);
            let Some(place) = device.parts.get_mut(part) else { return };
            let old = std::mem::replace(place, new);
            if old.is_some() || new.is_some() {
                device.driver.update(&device.parts, part, old, cause, synths);
            }
        }
    }

    fn play(&mut self, part: usize, note: Message, synths: &mut Synths) {
        let is_same = |old: &Note| (old.part, old.key) == (part, note.first);
        if note.kind() == midi::NOTE_OFF {
            return self.release(is_same, synths);
        }
        self.release(|old| is_same(old) && old.lingers_us.is_some(), synths);
        let Some(voicing) = self.voicing(part).filter(|voicing| voicing.is_on) else { return };
        let struck = match note.first {
            key @ 24..=34 if voicing.is_drums && self.replaces_low_drums => {
                LOW_DRUMS[usize::from(key - 24)]
            }
            key => key,
        };
        let velocity = match voicing.variant {
            Variant::Mt32 => (u16::from(note.second) * 3 / 4 + 32) as u8,
            _ => note.second,
        };
        if !self.notes.iter().any(is_same) {
            self.notes.push(Note { part, key: note.first, struck, lingers_us: None });
        }
        for device in self.devices.iter_mut().filter(|device| device.parts[part].is_some()) {
            device.driver.note_on(&device.parts, part, struck, velocity, synths);
        }
    }

    fn release(&mut self, ends: impl Fn(&Note) -> bool, synths: &mut Synths) {
        for note in self.notes.extract_if(.., |note| ends(note)) {
            for device in self.devices.iter_mut().filter(|it| it.parts[note.part].is_some()) {
                device.driver.note_off(&device.parts, note.part, note.struck, synths);
            }
        }
    }
}

/// Leaves a part with an FM instrument, a General MIDI program, or none.
fn in_general_midi(voicing: Voicing) -> Voicing {
    let program = match voicing.instrument {
        Instrument::Program(program) if voicing.variant == Variant::Mt32 => {
            MT32_PROGRAMS[usize::from(program & 0x7F)]
        }
        Instrument::Program(program) | Instrument::Timbre(program) => program,
        _ => return voicing,
    };
    let instrument = if program < 128 { Instrument::Program(program) } else { Instrument::None };
    Voicing { instrument, ..voicing }
}
