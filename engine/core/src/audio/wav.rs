//! Reads WAV files as recorders and editors write them, finished or not.

use crate::bytes::Reader;
use crate::{Error, Result, limits};

const PCM: u16 = 1;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
/// The real format follows in an extension.
const EXTENSIBLE: u16 = 0xfffe;

pub struct Wav {
    pub rate: u32,
    pub channels: usize,
    /// Interleaved, in whole frames.
    pub samples: Vec<i16>,
}

pub fn is_wav(bytes: &[u8]) -> bool {
    [b"RIFF", b"RF64", b"BW64", b"RIFX"].iter().any(|it| bytes.starts_with(*it))
        && bytes.get(8..12) == Some(b"WAVE")
}

pub fn read(bytes: &[u8]) -> Result<Wav> {
    if bytes.starts_with(b"RIFX") {
        return Err(unsupported("big-endian samples"));
    }
    let missing = |id| Error::invalid(format!("the WAV file has no `{id}` chunk"));
    let format = Format::read(chunk(bytes, b"fmt ").ok_or_else(|| missing("fmt"))?)?;
    let data = chunk(bytes, b"data").ok_or_else(|| missing("data"))?;
    let frame = format.width * format.channels;
    let data = &data[..data.len() / frame * frame];
    if data.is_empty() {
        return Err(Error::invalid("the WAV file holds no samples"));
    }
    limits::SOUND_SAMPLES.check(data.len() / format.width)?;
    Ok(Wav { rate: format.rate, channels: format.channels, samples: format.decode(data)? })
}

fn unsupported(what: &str) -> Error {
    Error::unsupported(format!("the WAV file holds {what}; save it as plain PCM"))
}

/// The content of the first chunk with an id, or as much of it as is there.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(12..)?;
    loop {
        let (id, mut size, body) = header(rest)?;
        // RF64 keeps the size of the samples in a chunk of its own.
        if id == b"data" && size == u32::MAX as usize && wanted == b"data" {
            let long = chunk(file, b"ds64").and_then(|it| it.get(8..)?.first_chunk());
            size = long.map_or(size, |it| u64::from_le_bytes(*it) as usize);
        }
        if id == wanted {
            // A recorder that was stopped leaves a size of 0 before its samples.
            let is_chunk = |(id, size, body): (&[u8; 4], usize, &[u8])| {
                id.iter().all(|it| it.is_ascii_alphanumeric() || *it == b' ') && size <= body.len()
            };
            let is_unfinished = size == 0 && !header(body).is_some_and(is_chunk);
            return Some(if is_unfinished { body } else { &body[..size.min(body.len())] });
        }
        rest = body.get(size.saturating_add(size & 1)..)?;
    }
}

fn header(bytes: &[u8]) -> Option<(&[u8; 4], usize, &[u8])> {
    let (id, rest) = bytes.split_first_chunk()?;
    let (size, body) = rest.split_first_chunk()?;
    Some((id, u32::from_le_bytes(*size) as usize, body))
}

struct Format {
    tag: u16,
    channels: usize,
    rate: u32,
    /// The bytes that a sample takes up.
    width: usize,
    /// The bits of them that are used.
    bits: usize,
}

impl Format {
    fn read(chunk: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(chunk);
        let mut tag = u16::from_le_bytes(reader.array("the WAV format")?);
        let channels = usize::from(u16::from_le_bytes(reader.array("the WAV channels")?));
        let rate = u32::from_le_bytes(reader.array("the WAV rate")?);
        reader.bytes("the WAV bytes a second", 4)?;
        let frame = usize::from(u16::from_le_bytes(reader.array("the WAV frame size")?));
        let stated = usize::from(u16::from_le_bytes(reader.array("the WAV depth")?));
        let mut bits = stated;
        if tag == EXTENSIBLE {
            let extension: [u8; 10] = reader.array("the WAV format's extension")?;
            bits = usize::from(u16::from_le_bytes([extension[2], extension[3]]));
            tag = u16::from_le_bytes([extension[8], extension[9]]);
        }
        match tag {
            PCM | FLOAT | A_LAW | MU_LAW => {}
            0x02 => return Err(unsupported("Microsoft ADPCM")),
            0x11 => return Err(unsupported("IMA ADPCM")),
            0x31 => return Err(unsupported("GSM")),
            0x50 | 0x55 => return Err(unsupported("MPEG audio")),
            _ => return Err(unsupported(&format!("sound of the compressed format {tag:#06x}"))),
        }
        let width = frame.checked_div(channels).unwrap_or(0);
        let fits = width == stated.div_ceil(8) || (width, stated) == (4, 24);
        if width == 0 || width * channels != frame || !fits {
            return Err(Error::invalid(format!(
                "the WAV file is damaged: {channels} channels of {stated} bits do not make \
                 frames of {frame} bytes"
            )));
        }
        Ok(Self { tag, channels, rate, width, bits })
    }

    fn decode(&self, data: &[u8]) -> Result<Vec<i16>> {
        let whole = |sample: f64| (sample * 32768.0).round() as i16;
        Ok(match (self.tag, self.width) {
            (PCM, 1) => data.iter().map(|it| i16::from_le_bytes([0, it ^ 0x80])).collect(),
            (PCM, width) => {
                let top = width - usize::from(self.lies_low(data));
                let sample = |it: &[u8]| i16::from_le_bytes([it[top - 2], it[top - 1]]);
                data.chunks_exact(width).map(sample).collect()
            }
            (FLOAT, 4) => {
                data.as_chunks().0.iter().map(|it| whole(f32::from_le_bytes(*it).into())).collect()
            }
            (FLOAT, 8) => {
                data.as_chunks().0.iter().map(|it| whole(f64::from_le_bytes(*it))).collect()
            }
            (A_LAW, 1) => data.iter().map(|it| a_law(*it)).collect(),
            (MU_LAW, 1) => data.iter().map(|it| mu_law(*it)).collect(),
            (_, width) => return Err(unsupported(&format!("samples of {} bits", 8 * width))),
        })
    }

    /// 24 bits belong at the top of 32, with zeros below. ALSA's recorder puts them at the bottom.
    fn lies_low(&self, data: &[u8]) -> bool {
        let samples = || data.as_chunks::<4>().0.iter();
        (self.width, self.bits) == (4, 24)
            && samples().any(|it| it[0] != 0)
            && samples().all(|it| matches!(it[3], 0 | 0xff))
    }
}

/// The two expansions of ITU-T G.711.
fn a_law(code: u8) -> i16 {
    let code = code ^ 0x55;
    let step = i16::from(code & 15) * 16 + 8;
    let size = match (code >> 4) & 7 {
        0 => step,
        segment => (step + 256) << (segment - 1),
    };
    if code & 0x80 == 0 { -size } else { size }
}

fn mu_law(code: u8) -> i16 {
    const BIAS: i16 = 132;
    let code = !code;
    let size = ((i16::from(code & 15) * 8 + BIAS) << ((code >> 4) & 7)) - BIAS;
    if code & 0x80 == 0 { size } else { -size }
}
