//! iMUSE's own messages within a track.

use super::tune::{Change, Hooked, Kind, Place, SetUp, Variant};
use crate::resource::{Edition, Title};
use crate::sound::tables::{Patch, TIMBRES};

const IMUSE: u8 = 0x7D;
const ROLAND: u8 = 0x41;
const LONGEST: usize = 129;
const MARKERS: u8 = 64;

/// `message` lacks its opening and closing bytes. What is unknown or too short gives nothing.
pub fn read(message: &[u8], variant: Variant, edition: Edition) -> Vec<Kind> {
    match *message {
        [ROLAND, part, ..] if variant != Variant::Adlib => {
            let name = message.get(7..17);
            let known = TIMBRES.iter().find(|(own, _)| Some(&own[..]) == name);
            vec![Kind::Part(part & 0x0F, Change::Timbre(known.map(|&(_, program)| program)))]
        }
        _ if message.len() > LONGEST => Vec::new(),
        [IMUSE, code @ (0 | 1), ref body @ ..] if edition.is(Title::SamAndMax) => {
            Vec::from_iter(sam_and_max(code, body))
        }
        [IMUSE, MARKERS, _, ref markers @ ..] => {
            markers.iter().map(|&it| Kind::Marker(it)).collect()
        }
        [IMUSE, 2, ..] if edition.is(Title::Monkey2) || edition.is(Title::Atlantis) => {
            vec![Kind::FreeAll]
        }
        [IMUSE, 81, ..] => vec![Kind::EndLoop],
        [IMUSE, code, channel, ref body @ ..] => Vec::from_iter(usual(code, channel & 0x0F, body)),
        _ => Vec::new(),
    }
}

fn sam_and_max(code: u8, body: &[u8]) -> Option<Kind> {
    match (code, body) {
        (0, &[marker, ..]) => Some(Kind::Marker(marker)),
        (1, &[hook, track, high, low, beat, sixteenth, tick, ..]) => {
            let measure = u16::from_be_bytes([high, low]).into();
            let [track, beat, sixteenth, tick] = [track, beat, sixteenth, tick].map(u32::from);
            Some(Kind::Jump { hook, to: Place::in_measure(track, measure, beat, sixteenth, tick) })
        }
        _ => None,
    }
}

/// Fields are sent as two bytes for each, a nibble in either.
fn unpack(nibbles: &[u8]) -> Vec<u8> {
    nibbles.as_chunks().0.iter().map(|[high, low]| high << 4 | low & 0x0F).collect()
}

fn patch(nibbles: &[u8]) -> Option<Box<Patch>> {
    unpack(nibbles).try_into().ok()
}

fn words<const N: usize>(bytes: &[u8]) -> Option<[u16; N]> {
    Some(bytes.as_chunks().0.first_chunk()?.map(u16::from_be_bytes))
}

fn usual(code: u8, channel: u8, body: &[u8]) -> Option<Kind> {
    let change = match (code, &unpack(body)[..]) {
        (0, &[flags, priority, volume, pan, transposition, detune, bend_range, program, ..]) => {
            Change::SetUp(SetUp {
                is_on: flags & 1 != 0,
                has_reverb: flags & 2 != 0,
                priority: priority as i8,
                volume,
                pan: pan as i8,
                transposition: transposition as i8,
                detune: detune as i8,
                bend_range,
                program,
            })
        }
        (1, _) => return Some(Kind::Free(channel)),
        (16, _) => Change::Patch(patch(body.get(1..)?)),
        (17, _) => return Some(Kind::Shared(*body.get(1)?, patch(body.get(2..)?)?)),
        (33, _) => Change::Nothing,
        (48, &[hook, ref place @ ..]) => {
            let [track, beat, tick] = words(place)?.map(u32::from);
            return Some(Kind::Jump { hook, to: Place::new(track, beat, tick) });
        }
        (49, &[hook, relative, by, ..]) => {
            return Some(Kind::Transpose { hook, is_relative: relative != 0, by: by as i8 });
        }
        (50, &[hook, on, ..]) => Change::Hooked(hook, Hooked::Switch(on != 0)),
        (51, &[hook, volume, ..]) => Change::Hooked(hook, Hooked::Volume(volume)),
        (52, &[hook, program, ..]) => Change::Hooked(hook, Hooked::Program(program)),
        (53, &[hook, relative, by, ..]) => {
            Change::Hooked(hook, Hooked::Transpose { is_relative: relative != 0, by: by as i8 })
        }
        (80, fields) => return words(fields).map(Kind::Loop),
        (96, &[_bank, program, ..]) => Change::Program(program),
        _ => return None,
    };
    Some(Kind::Part(channel, change))
}
