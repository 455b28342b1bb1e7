//! Ogg Vorbis, through Symphonia.

use super::sound::{Decoder, Sound};
use crate::{Error, Result};
use std::io::Cursor;
use std::sync::Arc;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;
use symphonia::default::codecs::VorbisDecoder;
use symphonia::default::formats::OggReader;

/// No packet yields more frames than this.
const LONGEST_PACKET: usize = 4096;

impl Sound {
    /// From an Ogg Vorbis file. Only its headers and last page are read now.
    pub fn vorbis(bytes: impl Into<Arc<[u8]>>) -> Result<Self> {
        let bytes = bytes.into();
        let mut packets = Packets::open(&bytes)?;
        let rate = packets.parameters.sample_rate.unwrap_or(0);
        let channels = packets.parameters.channels.as_ref().map_or(0, |channels| channels.count());
        let frames = packets.frames.unwrap_or_else(|| {
            std::iter::from_fn(|| packets.next().ok()?).map(|packet| packet.dur.get()).sum()
        });
        Self::compressed(rate, channels as u32, frames, Vorbis { bytes, channels, open: None })
    }
}

fn describe(fault: Fault) -> Error {
    match fault {
        Fault::IoError(_) => Error::invalid("truncated, or not an Ogg Vorbis file"),
        _ => Error::invalid(format!("bad Ogg Vorbis data: {fault}")),
    }
}

/// The packets of a file's first audio track.
struct Packets {
    reader: OggReader<'static>,
    track: u32,
    frames: Option<u64>,
    parameters: AudioCodecParameters,
}

impl Packets {
    fn open(bytes: &Arc<[u8]>) -> Result<Self> {
        let source =
            MediaSourceStream::new(Box::new(Cursor::new(bytes.clone())), Default::default());
        let reader = OggReader::try_new(source, Default::default()).map_err(describe)?;
        let vorbis = symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;
        let found = reader.first_track(TrackType::Audio).and_then(|track| {
            let parameters = track.codec_params.as_ref()?.audio()?;
            (parameters.codec == vorbis).then(|| (track.id, track.num_frames, parameters.clone()))
        });
        let (track, frames, parameters) =
            found.ok_or_else(|| Error::unsupported("the Ogg file holds no Vorbis sound"))?;
        Ok(Self { reader, track, frames, parameters })
    }

    fn next(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                // Another stream is chained after ours.
                Err(Fault::ResetRequired) => return Ok(None),
                other => return other.map_err(describe),
            }
        }
    }
}

struct Vorbis {
    bytes: Arc<[u8]>,
    channels: usize,
    /// Made on first use, since the code books take a while to unpack.
    open: Option<(Packets, VorbisDecoder)>,
}

impl Vorbis {
    fn open(&mut self) -> Result<&mut (Packets, VorbisDecoder)> {
        let open = match self.open.take() {
            Some(open) => open,
            None => {
                let packets = Packets::open(&self.bytes)?;
                let decoder = VorbisDecoder::try_new(&packets.parameters, &Default::default());
                (packets, decoder.map_err(describe)?)
            }
        };
        Ok(self.open.insert(open))
    }
}

impl Decoder for Vorbis {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let (packets, decoder) = self.open()?;
        let Some(packet) = packets.next()? else { return Ok(false) };
        let decoded = decoder.decode(&packet).map_err(describe)?;
        let start = samples.len();
        samples.resize(start + decoded.samples_interleaved(), 0);
        decoded.copy_to_slice_interleaved(&mut samples[start..]);
        Ok(true)
    }

    fn seek(&mut self, current: usize, wanted: usize) -> Result<usize> {
        let mut position = current;
        if wanted < current {
            (self.open, position) = (None, 0);
        }
        let channels = self.channels;
        let (packets, decoder) = self.open()?;
        // A packet overlaps only the one before it, so of those passed over, one is decoded.
        let mut last = None;
        while position + LONGEST_PACKET * channels <= wanted {
            let Some(packet) = packets.next()? else { break };
            position += packet.dur.get() as usize * channels;
            last = Some(packet);
        }
        if let Some(packet) = last {
            decoder.reset();
            decoder.decode(&packet).map_err(describe)?;
        }
        Ok(position)
    }
}
