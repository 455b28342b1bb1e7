//! ZIP, on its own or as a map's pakfile, with ZIP64. Names are kept as bytes.

use super::unzip::{self, Packing};
use super::{Contents, compare_crc, fit32, verify_crc};
use crate::bytes::{Reader, Writer};
use crate::vfs::archive::Names;
use crate::vfs::{File, name};
use crate::{Error, Result, limits};

const END: usize = 22;
const CENTRAL: usize = 46;
const LOCAL: u64 = 30;
const STORED: u16 = 0;
const LOCATOR_64: u64 = 20;
const END_64: u64 = 56;
const EXTRA_64: u16 = 1;
const ENCRYPTED: u16 = 1;

/// A member this small is harmless however well it packs; a blank 4096x4096 texture is one.
const ANY_RATIO_BYTES: u64 = 96 << 20;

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
    packed_size: u64,
    size: u64,
    local_offset: u64,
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
                return Self::read(&tail[at..], start + at as u64)?.widened(file);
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
        if disk != 0 && disk != u16::MAX {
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

    /// With the figures of the ZIP64 record that stands before it, if there is one.
    fn widened(self, file: &File) -> Result<Self> {
        let Some(locator) = self.position.checked_sub(LOCATOR_64) else { return Ok(self) };
        let bytes = file.field("ZIP64 locator", locator, LOCATOR_64)?;
        let Some(rest) = bytes.strip_prefix(b"PK\x06\x07") else { return Ok(self) };
        // The stated place is wrong in a self-extracting ZIP.
        let stated = Reader::new(&rest[4..]).u64("ZIP64 record's offset")?;
        let record_at = |position| {
            let record = file.field("", position, END_64).ok()?;
            record.starts_with(b"PK\x06\x06").then_some((position, record))
        };
        let (position, record) = (record_at(stated).or(record_at(locator.saturating_sub(END_64))))
            .ok_or_else(|| Error::invalid("its ZIP64 end record is missing"))?;
        let mut reader = Reader::new(&record[32..]);
        let count = reader.u64("entry count")?;
        limits::ARCHIVE_MEMBERS.check(count)?;
        Ok(Self {
            position,
            count: count as usize,
            directory_size: reader.u64("directory size")?,
            directory_offset: reader.u64("directory offset")?,
            is_xzp2: false,
        })
    }
}

/// The content of a member's ZIP64 extra field; empty if it has none.
fn wide_fields(extra: &[u8]) -> &[u8] {
    let mut reader = Reader::new(extra);
    while let (Ok(kind), Ok(content)) = (reader.u16("kind"), reader.str16("extra field")) {
        if kind == EXTRA_64 {
            return content;
        }
    }
    &[]
}

pub(super) fn read(mut file: File, names: &mut Names) -> Result<Zip> {
    let end = End::find(&file)?;
    let begins = |at, magic: &[u8]| file.field("", at, 4).is_ok_and(|bytes| bytes == magic);
    // Offsets count from the start of the ZIP, which a self-extracting one has after its program.
    let before =
        end.position.saturating_sub(end.directory_offset.saturating_add(end.directory_size));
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
    let total = |size: fn(&Central) -> u64| entries.iter().map(size).fold(0, u64::saturating_add);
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
        let mut extra: &[u8] = &[];
        if !end.is_xzp2 {
            extra = reader.bytes("extra field", short(30).into())?;
            reader.bytes("comment", short(32).into())?;
        }
        // Each field that is full has its value in the extra field, in this order.
        let mut wide = None;
        let mut field = |at| match long(at) {
            u32::MAX => {
                wide.get_or_insert_with(|| Reader::new(wide_fields(extra))).u64("ZIP64 field")
            }
            value => Ok(value.into()),
        };
        let (size, packed_size, local_offset) = (field(24)?, field(20)?, field(42)?);
        let (flags, method, crc) = (short(8), short(10), long(16));
        Ok((Self { flags, method, crc, packed_size, size, local_offset }, name))
    }
}

impl Zip {
    /// Where the member's bytes begin: only its local record says how long that record is.
    fn data_offset(&self, entry: &Central) -> Result<u64> {
        let local = self.file.field("local record", entry.local_offset, LOCAL)?;
        if !local.starts_with(b"PK\x03\x04") {
            return Err(Error::invalid("its local record lacks its signature"));
        }
        let mut lengths = Reader::new(&local[26..]);
        let skipped =
            u64::from(lengths.u16("name length")?) + u64::from(lengths.u16("extra length")?);
        Ok(entry.local_offset + LOCAL + skipped)
    }
}

impl Contents for Zip {
    fn size(&self, index: usize) -> u64 {
        self.entries[index].size
    }

    fn open(&self, index: usize) -> Result<File> {
        let entry = &self.entries[index];
        if entry.flags & ENCRYPTED != 0 {
            return Err(Error::unsupported("it is encrypted"));
        }
        let offset = self.data_offset(entry)?;
        let unpack = match entry.method {
            STORED if entry.packed_size == entry.size => {
                return self.file.part(offset, entry.size);
            }
            STORED => return Err(Error::invalid("it is stored, yet its two sizes differ")),
            other => unzip::method(other)?,
        };
        limits::FILE_BYTES.check(entry.size)?;
        if entry.size > ANY_RATIO_BYTES || self.swollen {
            let ratio = entry.size / entry.packed_size.max(1);
            limits::PACKING_RATIO.check(ratio).map_err(|e| e.within("a compression bomb"))?;
        }
        let packed = self.file.field("packed data", offset, entry.packed_size)?;
        let Central { flags, method, crc, .. } = *entry;
        let bytes = unpack(&packed, Packing { flags, method, crc, size: entry.size as u32 })?;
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
