//! Sound resources: a track for each device, and perhaps a sample that stands in for them.

use super::stream::{self, CONTROL_CHANNEL, Event};
use crate::resource::SoundFlavour;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use wayfarer_core::audio::midi::{self, RHYTHM};
use wayfarer_core::audio::{Encoding, Sound};
use wayfarer_core::bytes::Reader;
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result};

const PRIORITY_TRACK: u8 = 0xF0;
const LIST_END: u8 = 0xFF;
const SAMPLE_CHANNEL: u8 = 0xFE;
const SCI0_HAS_SAMPLE: u8 = 2;
const SCI0_SAMPLE_HEADER: usize = 44;
/// Sierra's songs have a dozen tracks of at most sixteen channels and a sample.
const MOST_TRACKS: usize = 32;
const MOST_CHANNELS: usize = 32;

/// What a track was arranged for, by its number in SCI1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Device(pub u8);

impl Device {
    pub const ADLIB: Self = Self(0x00);
    pub const GENERAL_MIDI: Self = Self(0x07);
    pub const MT32: Self = Self(0x0C);
    pub const SPEAKER: Self = Self(0x12);
    pub const PCJR: Self = Self(0x13);
    /// The devices that we know, in the order in which one stands in for another.
    pub const NAMED: [(Self, &str); 5] = [
        (Self::ADLIB, "adlib"),
        (Self::MT32, "mt32"),
        (Self::GENERAL_MIDI, "gm"),
        (Self::PCJR, "pcjr"),
        (Self::SPEAKER, "speaker"),
    ];
}

/// How a channel asks to be placed on a device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Channel {
    pub number: u8,
    pub voices: u8,
    /// 0 is essential; of the others, the higher is kept longer.
    pub rank: u8,
    /// It plays on its own number, whoever else does.
    pub is_direct: bool,
    /// It must have its own number.
    pub is_fixed: bool,
    pub starts_muted: bool,
}

pub struct Song {
    bytes: Arc<[u8]>,
    pub priority: Option<u8>,
    pub tracks: Vec<Track>,
}

pub struct Track {
    pub device: Device,
    pub channels: Vec<Channel>,
    pub sample: Option<Arc<Sound>>,
    streams: Vec<Range<usize>>,
    /// Merged when first wanted, since most tracks are never played.
    events: OnceLock<Events>,
}

#[derive(Default)]
pub struct Events {
    pub list: Vec<Event>,
    pub length: u32,
}

impl Song {
    pub fn parse(bytes: Arc<[u8]>, flavour: SoundFlavour) -> Result<Self> {
        let mut song = Self { bytes: bytes.clone(), priority: None, tracks: Vec::new() };
        match flavour {
            SoundFlavour::Sci0Early => song.read_sci0(&bytes, 1)?,
            SoundFlavour::Sci0Late => song.read_sci0(&bytes, 2)?,
            _ => song.read_sci1(&bytes)?,
        }
        Ok(song)
    }

    /// The index of a device's track.
    pub fn find(&self, device: Device) -> Option<usize> {
        self.tracks.iter().position(|track| track.device == device)
    }

    /// The index of the track whose length and cues count for a device.
    pub fn nearest(&self, device: Device) -> usize {
        let others = || Device::NAMED.iter().find_map(|&(other, _)| self.find(other));
        self.find(device).or_else(others).unwrap_or(0)
    }

    pub fn sample(&self, device: Device) -> Option<&Arc<Sound>> {
        let own = self.find(device).and_then(|track| self.tracks[track].sample.as_ref());
        own.or_else(|| self.tracks.iter().find_map(|track| track.sample.as_ref()))
    }

    /// A track's events in order. SCI0's tracks all have those of every channel.
    pub fn events(&self, track: usize) -> &Events {
        let track = &self.tracks[track];
        track.events.get_or_init(|| {
            let mut events = Events::default();
            for range in &track.streams {
                let length = stream::read(&self.bytes[range.clone()], &mut events.list);
                events.length = events.length.max(length);
            }
            events.list.sort_by_key(|event| event.tick);
            events
        })
    }

    /// The notes that a track's own channels strike.
    pub fn notes(&self, track: usize) -> impl Iterator<Item = midi::Message> {
        let messages = self.events(track).list.iter().map(|event| event.message);
        messages.filter(move |message| {
            message.kind() == midi::NOTE_ON && self.tracks[track].plays(message.channel())
        })
    }

    fn read_sci0(&mut self, bytes: &[u8], entry_size: usize) -> Result<()> {
        let mut reader = Reader::new(bytes);
        let has_sample = reader.u8("the sample flag")? == SCI0_HAS_SAMPLE;
        let header = reader.bytes("the channels", 16 * entry_size)?;
        let sample = if has_sample { sci0_sample(reader.rest()) } else { None };
        for device in [Device::ADLIB, Device::MT32, Device::PCJR, Device::SPEAKER] {
            let entries = (0..CONTROL_CHANNEL).zip(header.chunks(entry_size));
            let channels = entries.filter_map(|(number, entry)| {
                let voices = sci0_voices(device, number, entry)?;
                Some(Channel { number, voices, ..Channel::default() })
            });
            self.tracks.push(Track {
                device,
                channels: channels.collect(),
                sample: sample.clone(),
                streams: Vec::from([reader.offset()..bytes.len(); 1]),
                events: OnceLock::new(),
            });
        }
        Ok(())
    }

    fn read_sci1(&mut self, bytes: &[u8]) -> Result<()> {
        let mut reader = Reader::new(bytes);
        loop {
            let kind = reader.u8("a track's type")?;
            if kind == LIST_END {
                break;
            }
            let mut track = Track {
                device: Device(kind),
                channels: Vec::new(),
                sample: None,
                streams: Vec::new(),
                events: OnceLock::new(),
            };
            while reader.rest().first() != Some(&LIST_END) {
                let entry: [u8; 6] = reader.array("a track's channel")?;
                if kind == PRIORITY_TRACK {
                    self.priority = Some(entry[0]);
                    continue;
                }
                let [start, size] = [2, 4].map(|at| word(&entry, at).unwrap_or(0));
                track.add(bytes, start..bytes.len().min(start + size));
            }
            // A priority of FF is no priority, and not the end of its list.
            if kind == PRIORITY_TRACK && self.priority.is_none() && lacks_priority(reader.rest()) {
                reader.array::<6>("the priority")?;
            }
            reader.u8("a track's end")?;
            if kind != PRIORITY_TRACK && self.tracks.len() < MOST_TRACKS {
                self.tracks.push(track);
            }
        }
        if self.tracks.is_empty() {
            return Err(Error::invalid("it has no track"));
        }
        Ok(())
    }
}

fn lacks_priority(entry: &[u8]) -> bool {
    entry.get(6) == Some(&LIST_END)
}

impl Track {
    pub fn plays(&self, channel: u8) -> bool {
        channel != CONTROL_CHANNEL && self.channels.iter().any(|own| own.number == channel)
    }

    fn add(&mut self, bytes: &[u8], range: Range<usize>) {
        let Some([flags, wishes, rest @ ..]) = bytes.get(range.clone()) else { return };
        if *flags == SAMPLE_CHANNEL {
            self.sample = self.sample.take().or_else(|| sci1_sample(rest));
        } else if self.streams.len() < MOST_CHANNELS {
            self.streams.push(range.start + 2..range.end);
            if self.channels.iter().all(|channel| channel.number != flags & 0x0F) {
                self.channels.push(Channel {
                    number: flags & 0x0F,
                    voices: wishes & 0x0F,
                    rank: wishes >> 4,
                    is_direct: flags & 0x10 != 0,
                    is_fixed: flags & 0x20 != 0,
                    starts_muted: flags & 0x40 != 0,
                });
            }
        }
    }
}

/// The voices of a channel of SCI0, if the device plays it.
fn sci0_voices(device: Device, number: u8, entry: &[u8]) -> Option<u8> {
    let is_midi_rhythm = device == Device::MT32 && number == RHYTHM;
    let (early_bit, late_bit) = match device {
        Device::ADLIB => (1, 0x04),
        Device::MT32 => (1, 0x01),
        Device::PCJR => (2, 0x10),
        _ => (4, 0x20),
    };
    match *entry {
        [voices, mask] => (mask & late_bit != 0 || is_midi_rhythm).then_some(voices & 0x7F),
        [_] if device == Device::MT32 && !(1..=RHYTHM).contains(&number) => None,
        [both] => {
            let is_voiceless = both & 8 != 0 || both >> 4 == 15;
            let voices = if is_voiceless { 0 } else { both >> 4 };
            (both & early_bit != 0 || is_midi_rhythm).then_some(voices)
        }
        _ => None,
    }
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn sci0_sample(stream: &[u8]) -> Option<Arc<Sound>> {
    let end = stream.iter().position(|&byte| byte == stream::END)?;
    let header = end + stream[end..].iter().position(|&byte| byte != stream::END)?;
    let (header, samples) = stream[header..].split_at_checked(SCI0_SAMPLE_HEADER)?;
    sample(word(header, 14)?, samples, 0..word(header, 32)?)
}

fn sci1_sample(bytes: &[u8]) -> Option<Arc<Sound>> {
    let (header, samples) = bytes.split_at_checked(8)?;
    let [rate, size, start, end] = [0, 2, 4, 6].map(|at| word(header, at).unwrap_or(0));
    sample(rate, samples, start..if end == 0 { size } else { end })
}

fn sample(rate: usize, samples: &[u8], range: Range<usize>) -> Option<Arc<Sound>> {
    let samples = samples.get(range.start..range.end.min(samples.len()))?;
    let file = File::from_bytes("a sample", samples.to_vec());
    Sound::plain(file, rate as u32, 1, Encoding::Unsigned8).ok().map(Arc::new)
}
