//! Macintosh sound resources: `snd ` and the cue slots `Ma00` to `Mz99`.

use wayfarer_core::audio::{Sound, adpcm};
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result};

const STANDARD: u8 = 0x00;
const COMPRESSED: u8 = 0xfe;
const EXTENDED: u8 = 0xff;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Codec {
    Pcm8,
    Pcm16,
    Ima4,
    /// `ima4` under the id `YDKJ`, as generation 1 has it.
    Disguised,
}

/// A sound resource whose header has been read.
#[derive(Clone, Copy, Debug)]
pub struct Stored<'a> {
    pub codec: Codec,
    pub rate: u32,
    pub channels: u32,
    pub data: &'a [u8],
}

impl<'a> Stored<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let mut r = Reader::new(bytes);
        let header = find_header(&mut r)?;
        r.seek("sound header", header)?;
        r.u32_be("sample pointer")?;
        let (count, rate) = (r.u32_be("length")?, r.u32_be("rate")? >> 16);
        let [.., encoding, _] = r.array::<10>("loop and encoding")?;
        if encoding == STANDARD {
            let data = r.bytes("samples", count as usize)?;
            return Ok(Self { codec: Codec::Pcm8, rate, channels: 1, data });
        }
        let units = r.u32_be("frame count")?;
        let rest: [u8; 38] = r.array("sound header")?;
        let word = |at: usize| i16::from_be_bytes([rest[at - 26], rest[at - 25]]);
        let pcm = |bits| match bits {
            8 => Ok((Codec::Pcm8, 1)),
            16 => Ok((Codec::Pcm16, 2)),
            _ => Err(Error::unsupported(format!("samples of {bits} bits"))),
        };
        let (codec, unit) = match (encoding, word(56), &rest[14..18]) {
            (EXTENDED, ..) => pcm(word(48))?,
            (COMPRESSED, 3 | 4, _) => return Err(Error::unsupported("the codec MACE")),
            (COMPRESSED, _, b"ima4") => (Codec::Ima4, 34),
            (COMPRESSED, _, b"YDKJ") => (Codec::Disguised, 34),
            (COMPRESSED, 0, _) => pcm(word(62))?,
            (COMPRESSED, _, id) => {
                return Err(Error::unsupported(format!("the codec `{}`", id.escape_ascii())));
            }
            _ => return Err(Error::unsupported(format!("sound encoding {encoding:#04x}"))),
        };
        let size = (units as usize).saturating_mul(count as usize).saturating_mul(unit);
        Ok(Self { codec, rate, channels: count, data: r.bytes("samples", size)? })
    }

    pub fn sound(&self) -> Result<Sound> {
        let samples = match self.codec {
            Codec::Pcm8 => self.data.iter().map(|&byte| (i16::from(byte) - 128) * 256).collect(),
            Codec::Pcm16 => {
                self.data.as_chunks().0.iter().map(|&b| i16::from_be_bytes(b)).collect()
            }
            _ => return Sound::ima4(self.rate, self.channels, self.data.to_vec()),
        };
        Sound::pcm(self.rate, self.channels, samples)
    }
}

/// The offset that the resource's sound or buffer command gives.
fn find_header(r: &mut Reader) -> Result<usize> {
    let (format, modifiers) = (r.u16_be("sound format")?, r.u16_be("modifier count")?);
    if format != 1 {
        return Err(Error::unsupported(format!("a sound resource of format {format}")));
    }
    r.bytes("modifiers", 6 * usize::from(modifiers))?;
    for _ in 0..r.u16_be("command count")? {
        let (command, _, offset) =
            (r.u16_be("command")?, r.u16_be("command")?, r.u32_be("offset")?);
        if matches!(command, 0x8050 | 0x8051) {
            return Ok(offset as usize);
        }
    }
    Err(Error::invalid("the sound has no command that plays it"))
}

/// Writes mono samples. The `ima4` codecs pad them with silence to whole packets.
pub fn write(codec: Codec, rate: u16, samples: &[i16]) -> Vec<u8> {
    let mut w = Writer::default();
    w.u16_be(1).u16_be(1).u16_be(5).u32_be(0x80).u16_be(1).u16_be(0x8051).u16_be(0).u32_be(20);
    let frames = samples.len() as u32;
    let (count, encoding) = match codec {
        Codec::Pcm8 => (frames, STANDARD),
        Codec::Pcm16 => (1, EXTENDED),
        Codec::Ima4 | Codec::Disguised => (1, COMPRESSED),
    };
    w.u32_be(0).u32_be(count).u32_be(u32::from(rate) << 16).bytes(&[0; 8]).u8(encoding).u8(60);
    if codec == Codec::Pcm8 {
        w.0.extend(samples.iter().map(|sample| ((sample >> 8) + 128) as u8));
        return w.0;
    }
    w.u32_be(if codec == Codec::Pcm16 { frames } else { frames.div_ceil(64) });
    // The rate again, as an 80-bit float.
    let shift = rate.max(1).leading_zeros();
    w.u16_be(16383 + 15 - shift as u16).u16_be(rate << shift).bytes(&[0; 10]);
    if codec == Codec::Pcm16 {
        w.bytes(&[0; 8]).u16_be(16).bytes(&[0; 14]);
        w.0.extend(samples.iter().flat_map(|sample| sample.to_be_bytes()));
        return w.0;
    }
    w.bytes(if codec == Codec::Ima4 { b"ima4" } else { b"YDKJ" }).bytes(&[0; 12]);
    w.i16_be(-1).bytes(&[0; 4]).u16_be(16).bytes(&adpcm::encode_packets(samples));
    w.0
}
