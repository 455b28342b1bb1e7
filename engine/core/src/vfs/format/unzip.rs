//! ZIP's compression methods.

use crate::bytes::{Reader, Writer};
use crate::{Error, Result};
use lzma_rs::decompress::raw::{LzmaDecoder, LzmaParams, LzmaProperties};
use std::io::Read;

/// How a member is packed, and what it should unpack to.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub flags: u16,
    pub method: u16,
    pub crc: u32,
    pub size: u32,
}

/// It may give one byte more than the size, so that the caller can tell.
pub(super) type Unpack = fn(&[u8], Packing) -> Result<Vec<u8>>;

pub(super) fn method(number: u16) -> Result<Unpack> {
    let name = match number {
        8 => return Ok(inflate),
        14 => return Ok(unpack_lzma),
        // Shrink, the four reduces, implode, Deflate64 and bzip2.
        1..=6 | 9 | 12 => return Ok(unpack_rare),
        10 => "DCL implode".into(),
        20 | 93 => "Zstandard".into(),
        95 => "XZ".into(),
        98 => "PPMd".into(),
        _ => format!("method {number}"),
    };
    Err(Error::unsupported(format!(
        "it is compressed with {name}, which is not supported; unpack the ZIP first"
    )))
}

fn cannot_unpack(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("it cannot be unpacked: {cause}"))
}

fn read_all(decoder: impl Read, packed: &[u8], size: u32) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((size as usize).min(packed.len().saturating_mul(16)));
    decoder.take(u64::from(size) + 1).read_to_end(&mut bytes).map_err(cannot_unpack)?;
    Ok(bytes)
}

fn inflate(packed: &[u8], packing: Packing) -> Result<Vec<u8>> {
    read_all(flate2::bufread::DeflateDecoder::new(packed), packed, packing.size)
}

/// The `zip` crate lends its decoders only to a whole member, so this one gets a local record.
fn unpack_rare(packed: &[u8], packing: Packing) -> Result<Vec<u8>> {
    /// The size of implode's window, and whether it codes literals.
    const METHOD_FLAGS: u16 = 0b110;
    let Packing { flags, method, crc, size } = packing;
    let mut record = Writer::default();
    record.bytes(b"PK\x03\x04").u16(46).u16(flags & METHOD_FLAGS).u16(method).u32(0).u32(crc);
    record.u32(super::fit32(packed.len())?).u32(size).u16(1).u16(0).bytes(b"a");
    let mut stream = record.0.as_slice().chain(packed);
    match zip::read::read_zipfile_from_stream(&mut stream).map_err(cannot_unpack)? {
        Some(member) => read_all(member, packed, size),
        None => Err(cannot_unpack("it has no data")),
    }
}

/// Valve's streams have no end marker, so decoding stops at the size.
fn unpack_lzma(packed: &[u8], Packing { size, .. }: Packing) -> Result<Vec<u8>> {
    let mut reader = Reader::new(packed);
    reader.u16("LZMA version")?;
    let mut header = Reader::new(reader.str16("LZMA properties")?);
    let (model, dictionary) = (u32::from(header.u8("LZMA model")?), header.u32("LZMA dictionary")?);
    if model >= 9 * 5 * 5 {
        return Err(cannot_unpack("its LZMA properties are out of range"));
    }
    let properties = LzmaProperties { lc: model % 9, lp: model / 9 % 5, pb: model / 45 };
    let parameters = LzmaParams::new(properties, dictionary.min(size).max(4096), Some(size.into()));
    let mut bytes = Vec::new();
    LzmaDecoder::new(parameters, None)
        .and_then(|mut decoder| decoder.decompress(&mut reader.rest(), &mut bytes))
        .map_err(cannot_unpack)?;
    Ok(bytes)
}
