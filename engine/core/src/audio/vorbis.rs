//! Ogg Vorbis, through Symphonia.

use super::ogg::{self, Link};
use super::sound::{Decoder, Sound};
use crate::{Error, Result};
use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use std::sync::Arc;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

/// No packet yields more frames than this.
const LONGEST_PACKET: usize = 4096;
/// FFmpeg writes positions that run ahead by part of a packet. So many frames are no late start.
const POSITION_LEEWAY: u32 = 1024;
const NOT_VORBIS: &str = "truncated, or not an Ogg Vorbis file";

impl Sound {
    /// From an Ogg Vorbis file, with all of its chained streams. Nothing is decoded yet. More
    /// than two channels are mixed to one.
    pub fn vorbis(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let links = ogg::links(&bytes);
        let mut rate = None;
        let mut channels = 1;
        let mut frames = 0_u64;
        for link in &links {
            let packets = Packets::open(&bytes, link)?;
            let own = packets.parameters.sample_rate.unwrap_or(0);
            let first = *rate.get_or_insert(own);
            if own != first {
                return Err(Error::unsupported(format!(
                    "the Ogg file chains sounds of {first} Hz and {own} Hz; encode it as one"
                )));
            }
            if packets.channels() == 2 {
                channels = 2;
            }
            frames = frames.saturating_add(packets.length());
        }
        let rate = rate.ok_or_else(|| Error::invalid(NOT_VORBIS))?;
        let decoder = Vorbis { bytes, links, channels, next_link: 0, open: None };
        Self::compressed(rate, channels as u32, frames, decoder)
    }
}

fn describe(fault: Fault) -> Error {
    match fault {
        Fault::IoError(_) => Error::invalid(NOT_VORBIS),
        _ => Error::invalid(format!("bad Ogg Vorbis data: {fault}")),
    }
}

struct Part(Arc<[u8]>, Range<usize>);

impl AsRef<[u8]> for Part {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1.clone()]
    }
}

/// The packets of a link's first audio track.
struct Packets {
    reader: OggReader<'static>,
    track: u32,
    parameters: AudioCodecParameters,
    has_end: bool,
    /// The position at its end.
    end: Option<u64>,
    /// A stream that was cut from a longer one starts later. With one page, nothing tells.
    starts_at_zero: bool,
}

impl Packets {
    fn open(bytes: &Arc<[u8]>, link: &Link) -> Result<Self> {
        let part = Cursor::new(Part(bytes.clone(), link.bytes.clone()));
        let source = MediaSourceStream::new(Box::new(part), Default::default());
        let reader = OggReader::try_new(source, Default::default()).map_err(describe)?;
        let vorbis = symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
        let found = reader.first_track(TrackType::Audio).and_then(|track| {
            let parameters = track.codec_params.as_ref()?.audio()?;
            let start = track.start_ts.get().saturating_add(track.delay.unwrap_or(0).into());
            let found = (track.id, start, track.num_frames, parameters.clone());
            (parameters.codec == vorbis).then_some(found)
        });
        let (track, start, end, parameters) =
            found.ok_or_else(|| Error::unsupported("the Ogg file holds no Vorbis sound"))?;
        Ok(Self {
            reader,
            track,
            parameters,
            has_end: link.has_end,
            end: end.filter(|_| link.has_end),
            starts_at_zero: start <= i64::from(POSITION_LEEWAY) && link.timed_pages > 1,
        })
    }

    fn channels(&self) -> usize {
        self.parameters.channels.as_ref().map_or(1, |channels| channels.count()).max(1)
    }

    /// In frames. The packets are counted only if the last page does not tell.
    fn length(mut self) -> u64 {
        let end = self.end;
        end.filter(|_| self.starts_at_zero).unwrap_or_else(|| {
            let packets = std::iter::from_fn(|| self.next().ok()?);
            let counted: u64 = packets.map(|packet| packet.dur.get()).sum();
            end.filter(|&end| end <= counted + u64::from(POSITION_LEEWAY)).unwrap_or(counted)
        })
    }

    fn next(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                // Symphonia trims away all of a last page that gives no position.
                Ok(Some(mut packet)) if !self.has_end => {
                    packet.dur = packet.dur.saturating_add(packet.trim_end);
                    packet.trim_end = Duration::ZERO;
                    return Ok(Some(packet));
                }
                Err(Fault::ResetRequired) => return Ok(None),
                // A recording that was stopped has no page marked as its last.
                Err(Fault::IoError(cause)) if cause.kind() == ErrorKind::UnexpectedEof => {
                    return Ok(None);
                }
                other => return other.map_err(describe),
            }
        }
    }
}

struct Vorbis {
    bytes: Arc<[u8]>,
    links: Vec<Link>,
    channels: usize,
    next_link: usize,
    /// Made on first use, since the code books take a while to unpack.
    open: Option<(Packets, VorbisDecoder)>,
}

impl Vorbis {
    /// The next packet of the file, whose link is then open.
    fn packet(&mut self) -> Result<Option<Packet>> {
        loop {
            if let Some((packets, _)) = &mut self.open
                && let Some(packet) = packets.next()?
            {
                return Ok(Some(packet));
            }
            let Some(link) = self.links.get(self.next_link) else { return Ok(None) };
            let packets = Packets::open(&self.bytes, link)?;
            let decoder = VorbisDecoder::try_new(&packets.parameters, &Default::default());
            self.open = Some((packets, decoder.map_err(describe)?));
            self.next_link += 1;
        }
    }
}

impl Decoder for Vorbis {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let packet = self.packet()?;
        let Some((packet, (packets, decoder))) = packet.zip(self.open.as_mut()) else {
            return Ok(false);
        };
        let decoded = decoder.decode(&packet).map_err(describe)?;
        let start = samples.len();
        samples.resize(start + decoded.samples_interleaved(), 0);
        decoded.copy_to_slice_interleaved(&mut samples[start..]);
        let own = packets.channels();
        if own != self.channels {
            for frame in samples.split_off(start).chunks_exact(own) {
                let mean = frame.iter().map(|&it| i32::from(it)).sum::<i32>() / own as i32;
                samples.extend(std::iter::repeat_n(mean as i16, self.channels));
            }
        }
        Ok(true)
    }

    fn seek(&mut self, current: usize, wanted: usize) -> Result<usize> {
        let mut position = current;
        if wanted < current {
            self.open = None;
            self.next_link = 0;
            position = 0;
        }
        // A packet overlaps only the one before it, so of those passed over, one is decoded.
        let mut last = None;
        while position + LONGEST_PACKET * self.channels <= wanted {
            let Some(packet) = self.packet()? else { break };
            position += packet.dur.get() as usize * self.channels;
            last = Some(packet);
        }
        if let Some((packet, (_, decoder))) = last.zip(self.open.as_mut()) {
            decoder.reset();
            decoder.decode(&packet).map_err(describe)?;
        }
        Ok(position)
    }
}
