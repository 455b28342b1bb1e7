//! The AdLib music, AdLib effects and Roland music of version 4, turned into tunes.

use super::track;
use super::tune::{self, Change, Event, Kind, Place, SetUp, TICKS_PER_BEAT, Tune, Variant};
use crate::resource::{Edition, Title, Version};
use crate::sound::tables::{EFFECT_NOTES, Patch, STAGE_STEPS};
use wayfarer_core::audio::midi::{self, Message, control};
use wayfarer_core::{Error, Result};

const HEADER: usize = 6;
const MUSIC: u8 = 0x80;
const MUSIC_HEADER: usize = 147;
const FIRST_TICK: u32 = 160;
const EFFECT_TICK_US: u32 = 8456;
const ROLAND_TICK_US: u32 = 4166;
const EDITION: Edition = Edition { version: Version::V4, title: Title::Fan };

/// Register values: the frequency, the connection, five for each operator, and one unused.
type OldInstrument = [u8; 14];

/// None if the sound is only for the PC speaker.
pub fn tune(block: &[u8]) -> Result<Option<Tune>> {
    let mut rest = block;
    while let Some((&[length @ .., a, b], after)) = rest.split_first_chunk::<HEADER>() {
        let size = (u32::from_le_bytes(length) as usize).saturating_sub(HEADER);
        let (body, next) = after.split_at(size.min(after.len()));
        match &[a, b] {
            b"SO" => rest = after,
            b"RO" => return Ok(Some(roland(body))),
            b"AD" if body.get(2) == Some(&MUSIC) => return music(body).map(Some),
            b"AD" => return Ok(Some(effect(body.get(2..).unwrap_or_default()))),
            _ => rest = next,
        }
    }
    Ok(None)
}

fn patch(old: &OldInstrument) -> Patch {
    let mut patch = Patch::default();
    patch[..10].copy_from_slice(&old[3..13]);
    patch[10] = old[2];
    for envelope_rates in [2, 3, 7, 8] {
        patch[envelope_rates] ^= 0xFF;
    }
    patch
}

fn load(tick: u32, channel: u8, patch: Patch) -> [Event; 3] {
    let set_up = SetUp { is_on: true, volume: 127, bend_range: 2, ..SetUp::default() };
    [
        Kind::Part(channel, Change::SetUp(set_up)),
        Kind::Part(channel, Change::Patch(Some(Box::new(patch)))),
        Kind::Message(Message::control(channel, control::VOLUME, 100)),
    ]
    .map(|kind| Event { tick, kind })
}

fn tempo(microseconds_per_beat: u32) -> Event {
    Event { tick: 0, kind: Kind::Tempo(microseconds_per_beat) }
}

fn music(body: &[u8]) -> Result<Tune> {
    let cut_short = || Error::invalid("its music is cut short");
    let (header, notes) = body.split_at_checked(MUSIC_HEADER).ok_or_else(cut_short)?;
    let mut events = vec![tempo(128_000_000 / u32::from(header[3].max(1)))];
    let instruments = header[19..].chunks(16).filter_map(<[u8]>::first_chunk);
    for (&channel, old) in header[11..19].iter().zip(instruments).take(header[10].into()) {
        if (1..=16).contains(&channel) {
            events.extend(load(0, channel - 1, patch(old)));
        }
    }
    // The track lacks its first delay.
    events.extend(track::read(&[&[0], notes].concat(), FIRST_TICK, Variant::Adlib, EDITION));
    if header[4] == 0 {
        let tick = events.last().map_or(0, |end| end.tick);
        let kind = Kind::Jump { hook: 0, to: Place { track: 0, tick: FIRST_TICK } };
        events.insert(events.len() - 1, Event { tick, kind });
    }
    Ok(Tune::new(Variant::Adlib, vec![events]))
}

fn effect(mut records: &[u8]) -> Tune {
    const INSTRUMENT: u8 = 0x01;
    const NOTE: u8 = 0x02;
    const LAST: u8 = 0xFF;
    let mut tracks = vec![vec![tempo(EFFECT_TICK_US * TICKS_PER_BEAT)]];
    for channel in 0..3 {
        let (mut events, mut tick, mut old) = (Vec::new(), 0u32, OldInstrument::default());
        while let Some(&record) = records.split_off_first() {
            match record {
                INSTRUMENT if let Some((new, rest)) = records.split_first_chunk() => {
                    old = *new;
                    records = rest;
                }
                NOTE if let Some(envelopes) = records.split_off(..10) => {
                    let (patch, length) = with_envelopes(patch(&old), envelopes);
                    let note = |kind| Kind::Message(Message::new(kind, channel, key(&old), 63));
                    events.extend(load(tick, channel, patch));
                    events.push(Event { tick, kind: note(midi::NOTE_ON) });
                    tick = tick.saturating_add(length);
                    events.push(Event { tick, kind: note(midi::NOTE_OFF) });
                }
                INSTRUMENT | NOTE | LAST => records = &[],
                _ => break,
            }
        }
        tracks.push(events);
    }
    Tune { is_effect: true, ..Tune::new(Variant::Adlib, vec![tune::merged(tracks)]) }
}

fn key(old: &OldInstrument) -> u8 {
    let number = u32::from(u16::from_le_bytes([old[0], old[1]]) & 0x3FF);
    let block = old[1] >> 2 & 7;
    let frequency = if number == 0 { 128 } else { number } << ((block + 1) % 8);
    let Some(octaves) = frequency.ilog2().checked_sub(7) else { return 1 };
    let semitone = EFFECT_NOTES[(frequency >> octaves) as usize - 128];
    (12 * octaves + u32::from(semitone)).saturating_sub(11).clamp(1, 127) as u8
}

/// Also gives the ticks that the note lasts.
fn with_envelopes(mut patch: Patch, both: &[u8]) -> (Patch, u32) {
    let [first, second] = [0, 1].map(|index| {
        let (fields, length) = envelope(both[5 * index..].first_chunk()?)?;
        patch[11 + 9 * index..][..9].copy_from_slice(&fields);
        Some(length)
    });
    (patch, first.unwrap_or(0).min(second.unwrap_or(u32::MAX)))
}

fn envelope(&[flags, nibbles @ ..]: &[u8; 5]) -> Option<([u8; 9], u32)> {
    const PRESENT: u8 = 0x80;
    const RANDOM_HOLD: u8 = 0x40;
    const REPEATS: u8 = 0x20;
    const TARGETS: [u8; 6] = [0, 2, 3, 4, 8, 9];
    if flags & PRESENT == 0 {
        return None;
    }
    let [[a, b], [c, d], [e, f], [g, h]] = nibbles.map(|byte| [byte >> 4, byte & 15]);
    let times = [a, c, e, f].map(|time| 2 * time);
    let level = |nibble| if flags & 7 == 0 { nibble + 39 } else { 2 * nibble + 31 };
    let new_flags = TARGETS.get(usize::from(flags & 7)).map_or(0, |target| flags & 0xB0 | target);
    let hold = times[2] | (flags & RANDOM_HOLD) << 1;
    let stages = times.iter().map(|&time| u32::from(STAGE_STEPS[usize::from(time)])).sum::<u32>();
    let least = if flags & REPEATS == 0 { 0 } else { 118 * u32::from(g) + 8 * u32::from(h) };
    let fields = [new_flags, 0, times[0], level(b), times[1], level(d), hold, times[3], 31];
    Some((fields, stages.max(least)))
}

fn roland(mut stream: &[u8]) -> Tune {
    let mut events = vec![tempo(ROLAND_TICK_US * TICKS_PER_BEAT)];
    let mut tick = 0u32;
    let mut next = || {
        let status = *stream.split_off_first()?;
        let kind = match status {
            0xF0 | 0xF1 => {
                let wait = u32::from(status & 1) << 8 | u32::from(*stream.split_off_first()?);
                tick = tick.saturating_add(wait);
                return Some(());
            }
            0xA0..=0xAF => Kind::HalfBeat,
            0x80..=0xCF => {
                let data = stream.split_off(..midi::data_bytes(status))?;
                Kind::Message(Message::new(status, status, data[0], *data.get(1).unwrap_or(&0)))
            }
            0xFF => {
                stream = &[];
                Kind::Jump { hook: 0, to: Place { track: 0, tick: 0 } }
            }
            _ => return None,
        };
        events.push(Event { tick, kind });
        Some(())
    };
    while next().is_some() {}
    events.push(Event { tick, kind: Kind::End });
    Tune { counts_beats: true, ..Tune::new(Variant::Mt32, vec![events]) }
}
