//! ZIP, on its own or as a map's pakfile: stored, deflated and LZMA members, names kept as bytes.

use super::{Contents, compare_crc, fit32, verify_crc};
use crate::bytes::{Reader, Writer};
use crate::vfs::archive::Names;
use crate::vfs::{File, name};
use crate::{Error, Result, limits};
use lzma_rs::decompress::raw::{LzmaDecoder, LzmaParams, LzmaProperties};
use std::io::Read;

const END: usize = 22;
const CENTRAL: usize = 46;
const LOCAL: u64 = 30;
const STORED: u16 = 0;
const DEFLATE: u16 = 8;
const LZMA: u16 = 14;
const ENCRYPTED: u16 = 1;

/// A member this small is harmless however well it packs; a blank 4096x4096 texture is one.
const ANY_RATIO_BYTES: u32 = 96 << 20;

pub(super) struct Zip {
    file: File,
    entries: Vec<Central>,
    /// The members are too large together to be harmless, even if each is small.
    swollen: bool,
}

struct Central {
    flags: u16,
    method: u16,
    crc: u32,
    packed_size: u32,
    size: u32,
    local_offset: u32,
}

struct End {
    position: u64,
    count: usize,
    directory_size: u64,
    directory_offset: u64,
    /// The Xbox 360 variant, whose central records declare extra bytes that are not there.
    is_xzp2: bool,
}

impl End {
    /// Most files have a short comment or none, so the last bytes are tried before the last 64 KiB.
    fn find(file: &File) -> Result<Self> {
        for reach in [128, END as u64 + 20 + 0xffff] {
            let start = file.len().saturating_sub(reach);
            let tail = file.field("end record", start, file.len() - start)?;
            let mut places = (0..(tail.len() + 1).saturating_sub(END)).rev();
            if let Some(at) = places.find(|&at| Self::is_at(&tail[at..])) {
                return Self::read(&tail[at..], start + at as u64);
            }
        }
        Err(Error::invalid("truncated, or not a ZIP: its end record is missing"))
    }

    fn is_at(bytes: &[u8]) -> bool {
        let comment = u16::from_le_bytes([bytes[20], bytes[21]]);
        bytes.starts_with(b"PK\x05\x06") && END + usize::from(comment) <= bytes.len()
    }

    fn read(bytes: &[u8], position: u64) -> Result<Self> {
        let mut reader = Reader::new(&bytes[4..]);
        let disk = reader.u16("disk")?;
        reader.bytes("disk counts", 4)?;
        let (count, size) = (reader.u16("entry count")?, reader.u32("directory size")?);
        let offset = reader.u32("directory offset")?;
        if size == u32::MAX || offset == u32::MAX {
            return Err(zip64());
        }
        if disk != 0 {
            return Err(Error::unsupported("a ZIP in several parts is not supported"));
        }
        Ok(Self {
            position,
            count: count.into(),
            directory_size: size.into(),
            directory_offset: offset.into(),
            is_xzp2: bytes[END..].starts_with(b"XZP2"),
        })
    }
}

fn zip64() -> Error {
    Error::unsupported("ZIP64 (over 4 GiB or 65,535 members) is not supported; unpack it first")
}

pub(super) fn read(mut file: File, names: &mut Names) -> Result<Zip> {
    let end = End::find(&file)?;
    let begins = |at, magic: &[u8]| file.field("", at, 4).is_ok_and(|bytes| bytes == magic);
    if end.count == 0xffff && begins(end.position.saturating_sub(20), b"PK\x06\x07") {
        return Err(zip64());
    }
    // Offsets count from the start of the ZIP, which a self-extracting one has after its program.
    let before = end.position.saturating_sub(end.directory_offset + end.directory_size);
    if before > 0 && !begins(end.directory_offset, b"PK\x01\x02") {
        file = file.part(before, file.len() - before)?;
    }
    let available = file.len().saturating_sub(end.directory_offset);
    let size = if end.is_xzp2 { end.directory_size.min(available) } else { end.directory_size };
    let directory = file.field("directory", end.directory_offset, size)?;
    let mut reader = Reader::new(&directory);
    reader.require("directory", end.count, CENTRAL)?;
    names.reserve(end.count)?;
    let mut entries = Vec::with_capacity(end.count);
    for _ in 0..end.count {
        let (entry, name) = Central::read(&mut reader, &end)?;
        if !name.last().is_some_and(name::is_slash) {
            names.push(name)?;
            entries.push(entry);
        }
    }
    let total =
        |size: fn(&Central) -> u32| entries.iter().map(|it| u64::from(size(it))).sum::<u64>();
    if total(|entry| entry.packed_size) > file.len() {
        return Err(Error::invalid("damaged, or a compression bomb: its members overlap"));
    }
    let swollen = total(|entry| entry.size) > super::most_unpacked(&file);
    Ok(Zip { file, entries, swollen })
}

impl Central {
    #[inline]
    fn read<'a>(reader: &mut Reader<'a>, end: &End) -> Result<(Self, &'a [u8])> {
        let record: [u8; CENTRAL] = reader.array("directory entry")?;
        if !record.starts_with(b"PK\x01\x02") {
            return Err(Error::invalid("a directory entry lacks its signature"));
        }
        let short = |at: usize| u16::from_le_bytes([record[at], record[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let name = reader.bytes("member name", short(28).into())?;
        if !end.is_xzp2 {
            reader.bytes("extra field", usize::from(short(30)) + usize::from(short(32)))?;
        }
        if [20, 24, 42].map(long).contains(&u32::MAX) {
            return Err(zip64());
        }
        let (flags, method, crc) = (short(8), short(10), long(16));
        let (packed_size, size, local_offset) = (long(20), long(24), long(42));
        Ok((Self { flags, method, crc, packed_size, size, local_offset }, name))
    }
}

impl Zip {
    /// Where the member's bytes begin: only its local record says how long that record is.
    fn data_offset(&self, entry: &Central) -> Result<u64> {
        let local = self.file.field("local record", entry.local_offset.into(), LOCAL)?;
        if !local.starts_with(b"PK\x03\x04") {
            return Err(Error::invalid("its local record lacks its signature"));
        }
        let mut lengths = Reader::new(&local[26..]);
        let skipped =
            u64::from(lengths.u16("name length")?) + u64::from(lengths.u16("extra length")?);
        Ok(u64::from(entry.local_offset) + LOCAL + skipped)
    }
}

impl Contents for Zip {
    fn size(&self, index: usize) -> u64 {
        self.entries[index].size.into()
    }

    fn open(&self, index: usize) -> Result<File> {
        let entry = &self.entries[index];
        if entry.flags & ENCRYPTED != 0 {
            return Err(Error::unsupported("it is encrypted"));
        }
        let offset = self.data_offset(entry)?;
        let unpack = match entry.method {
            STORED if entry.packed_size == entry.size => {
                return self.file.part(offset, entry.size.into());
            }
            STORED => return Err(Error::invalid("it is stored, yet its two sizes differ")),
            DEFLATE => inflate,
            LZMA => unpack_lzma,
            other => {
                return Err(Error::unsupported(format!(
                    "compression method {other} is not supported"
                )));
            }
        };
        limits::FILE_BYTES.check(entry.size)?;
        if entry.size > ANY_RATIO_BYTES || self.swollen {
            let ratio = entry.size / entry.packed_size.max(1);
            limits::PACKING_RATIO.check(ratio).map_err(|e| e.within("a compression bomb"))?;
        }
        let packed = self.file.field("packed data", offset, entry.packed_size.into())?;
        let bytes = unpack(&packed, entry.size)?;
        if bytes.len() != entry.size as usize {
            let (size, side) =
                (entry.size, if bytes.len() > entry.size as usize { "more" } else { "fewer" });
            return Err(Error::invalid(format!("it unpacks to {side} than its {size} bytes")));
        }
        compare_crc(crc32fast::hash(&bytes), entry.crc)?;
        Ok(File::from_bytes("", bytes))
    }

    fn verify(&self, index: usize, member: &File) -> Result<bool> {
        verify_crc(member, self.entries[index].crc)
    }
}

fn cannot_unpack(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("it cannot be unpacked: {cause}"))
}

fn inflate(packed: &[u8], size: u32) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity((size as usize).min(packed.len().saturating_mul(16)));
    let mut decoder = flate2::bufread::DeflateDecoder::new(packed).take(u64::from(size) + 1);
    decoder.read_to_end(&mut bytes).map_err(cannot_unpack)?;
    Ok(bytes)
}

/// Valve's streams have no end marker, so decoding stops at the size.
fn unpack_lzma(packed: &[u8], size: u32) -> Result<Vec<u8>> {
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

/// A ZIP of these files, stored uncompressed in the order given.
pub fn write_zip<N: AsRef<[u8]>, D: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, D)>,
) -> Result<Vec<u8>> {
    const VERSION: u16 = 10;
    /// 1 January 1980, the earliest there is.
    const DATE: u16 = 0x21;
    let (mut zip, mut directory, mut count) = (Writer::default(), Writer::default(), 0u16);
    for (name, data) in files {
        let (name, data) = (name.as_ref(), data.as_ref());
        limits::NAME_BYTES.check(name.len())?;
        count = count.checked_add(1).ok_or_else(|| Error::limit("a ZIP holds 65,535 members"))?;
        let (mut shared, size) = (Writer::default(), fit32(data.len())?);
        shared.u16(VERSION).u16(0).u16(STORED).u16(0).u16(DATE).u32(crc32fast::hash(data));
        shared.u32(size).u32(size).u16(name.len() as u16).u16(0);
        directory.bytes(b"PK\x01\x02").u16(VERSION).bytes(&shared.0).bytes(&[0; 10]);
        directory.u32(fit32(zip.0.len())?).bytes(name);
        zip.bytes(b"PK\x03\x04").bytes(&shared.0).bytes(name).bytes(data);
    }
    let offset = fit32(zip.0.len())?;
    zip.bytes(&directory.0).bytes(b"PK\x05\x06").u32(0).u16(count).u16(count);
    zip.u32(fit32(directory.0.len())?).u32(offset).u16(0);
    Ok(zip.0)
}
