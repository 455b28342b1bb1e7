//! Sound that is read from its file as it plays: plain samples, WAV, FLAC and MP3.

use super::sound::{Decoder, Sound};
use crate::vfs::{File, FileReader, Vfs};
use crate::{Error, Result};
use std::io::{Cursor, Read, Seek, SeekFrom};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};

/// How many samples are read at a time.
const PIECE: usize = 8192;
/// An MP3 frame may keep its bits in earlier ones, so decoding starts this many frames early.
const RUN_UP: u64 = 10 * 1152;
const TRACK_ENDINGS: [&str; 5] = ["flac", "fla", "ogg", "mp3", "wav"];

/// How uncompressed samples are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Unsigned8,
    Signed8,
    /// Little-endian.
    Unsigned16,
    /// Little-endian.
    Signed16,
    Signed16BigEndian,
}

impl Encoding {
    fn size(self) -> usize {
        if matches!(self, Self::Unsigned8 | Self::Signed8) { 1 } else { 2 }
    }

    fn sample(self, bytes: &[u8]) -> i16 {
        i16::from_le_bytes(match self {
            Self::Unsigned8 => [0, bytes[0] ^ 0x80],
            Self::Signed8 => [0, bytes[0]],
            Self::Unsigned16 => [bytes[0], bytes[1] ^ 0x80],
            Self::Signed16 => [bytes[0], bytes[1]],
            Self::Signed16BigEndian => [bytes[1], bytes[0]],
        })
    }
}

impl Sound {
    /// From a file that holds nothing but interleaved samples.
    pub fn plain(file: File, rate: u32, channels: u32, encoding: Encoding) -> Result<Self> {
        let frames = file.len() / encoding.size() as u64 / u64::from(channels.max(1));
        Self::streamed(rate, channels, frames, Plain { file, encoding, position: 0 })
    }

    /// From a WAV, FLAC, MP3 or Ogg Vorbis file, whatever it is called. Nothing is decoded yet.
    pub fn open(file: File) -> Result<Self> {
        let name = file.name().to_owned();
        let open = || match &file.head(4)?[..] {
            b"RIFF" => wav(&file),
            b"OggS" => Self::vorbis(file.read_all()?),
            _ => packed(&file),
        };
        open().map_err(|error| error.within(name))
    }

    /// Track `number` of a compact disc, counted from its first audio track, if the folder has it.
    pub fn disc_track(folder: &Vfs, number: u32) -> Result<Option<Self>> {
        let stems = [
            format!("track{number}"),
            format!("track{number:02}"),
            format!("track_{number}"),
            format!("track_{number:02}"),
        ];
        for stem in stems {
            for ending in TRACK_ENDINGS {
                if let Some(file) = folder.open(format!("{stem}.{ending}"))? {
                    return Self::open(file).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// The whole sound as a WAV file.
    pub fn to_wav(&self) -> Result<Vec<u8>> {
        let format = hound::WavSpec {
            channels: self.channels() as u16,
            sample_rate: self.rate(),
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, format).map_err(Error::invalid)?;
        for sample in self.samples()? {
            writer.write_sample(sample).map_err(Error::invalid)?;
        }
        writer.finalize().map_err(Error::invalid)?;
        Ok(bytes.into_inner())
    }
}

fn wav(file: &File) -> Result<Sound> {
    let reader = hound::WavReader::new(file.reader())
        .map_err(|cause| Error::invalid(format!("bad WAV data: {cause}")))?;
    let format = reader.spec();
    let encoding = match format.bits_per_sample {
        8 => Encoding::Unsigned8,
        16 => Encoding::Signed16,
        bits => return Err(Error::unsupported(format!("a WAV file of {bits} bits"))),
    };
    let claimed = u64::from(reader.len()) * encoding.size() as u64;
    let start = reader.into_inner().stream_position().map_err(Error::invalid)?.min(file.len());
    let samples = file.slice(start, claimed.min(file.len() - start))?;
    Sound::plain(samples, format.sample_rate, format.channels.into(), encoding)
}

struct Plain {
    file: File,
    encoding: Encoding,
    position: usize,
}

impl Decoder for Plain {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let size = self.encoding.size();
        let count = (self.file.len() as usize / size).saturating_sub(self.position).min(PIECE);
        if count == 0 {
            return Ok(false);
        }
        let bytes = self.file.read_range((self.position * size) as u64, (count * size) as u64)?;
        samples.extend(bytes.chunks_exact(size).map(|bytes| self.encoding.sample(bytes)));
        self.position += count;
        Ok(true)
    }

    fn seek(&mut self, _current: usize, wanted: usize) -> Result<usize> {
        self.position = wanted;
        Ok(wanted)
    }
}

fn describe(fault: Fault) -> Error {
    Error::invalid(format!("not a usable WAV, FLAC, MP3 or Ogg Vorbis file: {fault}"))
}

fn packed(file: &File) -> Result<Sound> {
    let (mut packed, frames) = Packed::open(file)?;
    let rate = packed.parameters.sample_rate.unwrap_or(0);
    let channels = packed.channels();
    // Without a table of contents an MP3 file's length is a guess, or unknown.
    let frames = match frames {
        Some(frames) => frames,
        None => {
            let packets = std::iter::from_fn(|| packed.reader.next_packet().ok()?);
            let frames = packets.map(|packet| packet.dur.get()).sum();
            packed = Packed::open(file)?.0;
            frames
        }
    };
    Sound::streamed(rate, channels as u32, frames, packed)
}

/// FLAC or MP3, through Symphonia.
struct Packed {
    file: File,
    reader: Box<dyn FormatReader>,
    track: u32,
    parameters: AudioCodecParameters,
    decoder: Option<Box<dyn AudioDecoder>>,
}

impl Packed {
    fn open(file: &File) -> Result<(Self, Option<u64>)> {
        let source = Box::new(Source { reader: file.reader(), length: file.len() });
        let stream = MediaSourceStream::new(source, Default::default());
        let reader = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(describe)?;
        let found = reader.first_track(TrackType::Audio).and_then(|track| {
            Some((track.id, track.num_frames, track.codec_params.as_ref()?.audio()?.clone()))
        });
        let (track, frames, parameters) = found.ok_or_else(|| Error::invalid("it has no sound"))?;
        Ok((Self { file: file.clone(), reader, track, parameters, decoder: None }, frames))
    }

    fn channels(&self) -> usize {
        self.parameters.channels.as_ref().map_or(0, |channels| channels.count())
    }
}

impl Decoder for Packed {
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let Some(packet) = self.reader.next_packet().map_err(describe)? else { return Ok(false) };
        let channels = self.channels();
        let decoder = match &mut self.decoder {
            Some(decoder) => decoder,
            empty => empty.insert(
                symphonia::default::get_codecs()
                    .make_audio_decoder(&self.parameters, &Default::default())
                    .map_err(describe)?,
            ),
        };
        let start = samples.len();
        match decoder.decode(&packet) {
            Ok(decoded) => {
                samples.resize(start + decoded.samples_interleaved(), 0);
                decoded.copy_to_slice_interleaved(&mut samples[start..]);
            }
            // One bad frame is a gap, and not the end.
            Err(Fault::DecodeError(_)) => {
                samples.resize(start + packet.dur.get() as usize * channels, 0);
            }
            Err(fault) => return Err(describe(fault)),
        }
        Ok(true)
    }

    fn seek(&mut self, _current: usize, wanted: usize) -> Result<usize> {
        let channels = self.channels();
        let frame = ((wanted / channels) as u64).saturating_sub(RUN_UP);
        self.decoder = None;
        if frame < RUN_UP {
            *self = Self::open(&self.file)?.0;
            return Ok(0);
        }
        let to = SeekTo::Timestamp { ts: (frame as i64).into(), track_id: self.track };
        let reached = self.reader.seek(SeekMode::Accurate, to).map_err(describe)?;
        Ok((reached.actual_ts.get().max(0) as usize).saturating_mul(channels).min(wanted))
    }
}

struct Source {
    reader: FileReader,
    length: u64,
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.reader.read(buffer)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        self.reader.seek(to)
    }
}

impl MediaSource for Source {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.length)
    }
}
