//! Disc images: ISO 9660, with Joliet's long names where the disc has them.

use super::{Ranges, check_sharing};
use crate::bytes::Reader;
use crate::vfs::File;
use crate::vfs::archive::Names;
use crate::{Error, Result, limits};
use std::collections::BTreeSet;

const SECTOR: u64 = 2048;
const FIRST_DESCRIPTOR: u64 = 16;
const MOST_DESCRIPTORS: u64 = 64;
const PRIMARY: u8 = 1;
const SUPPLEMENTARY: u8 = 2;
const TERMINATOR: u8 = 255;
const ROOT_RECORD: std::ops::Range<usize> = 156..190;
const JOLIET_ESCAPES: [&[u8]; 3] = [b"%/@", b"%/C", b"%/E"];

const FOLDER: u8 = 0x02;
/// The resource fork of a Macintosh file, under the same name.
const ASSOCIATED: u8 = 0x04;
const CONTINUED: u8 = 0x80;

pub(super) fn looks_like(file: &File) -> bool {
    file.field("", FIRST_DESCRIPTOR * SECTOR + 1, 5).is_ok_and(|magic| magic == b"CD001")
}

pub(super) fn read(file: File, names: &mut Names) -> Result<Ranges> {
    let (root, is_joliet) = root(&file)?;
    let mut ranges = Vec::new();
    let mut folders = vec![(Vec::new(), root, 0)];
    // Folders that share sectors could multiply without end, or form a loop.
    let mut sectors = BTreeSet::new();
    while let Some((prefix, folder, depth)) = folders.pop() {
        limits::FOLDER_DEPTH.check(depth)?;
        let listing = file.field("directory", folder.offset, folder.size.into())?;
        // No record crosses a sector, and zeros fill what is left of one.
        for (number, mut rest) in listing.chunks(SECTOR as usize).enumerate() {
            if !sectors.insert(folder.offset / SECTOR + number as u64) {
                return Err(Error::invalid("damaged: two of its folders overlap"));
            }
            while rest.first().is_some_and(|length| *length > 0) {
                let (record, name) = Record::read(&mut rest)?;
                if matches!(name, [0 | 1]) || record.flags & ASSOCIATED != 0 {
                    continue;
                }
                let path = [&prefix[..], &plain_name(name, is_joliet)].concat();
                limits::NAME_BYTES.check(path.len())?;
                if record.flags & FOLDER != 0 {
                    folders.push(([&path[..], b"/"].concat(), record, depth + 1));
                } else if record.flags & CONTINUED != 0 {
                    return Err(Error::unsupported("it holds a file of over 4 GiB"));
                } else {
                    names.push(&path)?;
                    ranges.push((record.offset, record.size));
                }
            }
        }
    }
    check_sharing(&file, ranges.iter().map(|(_, size)| *size))?;
    Ok(Ranges { file, ranges })
}

/// The top folder, and whether its names are Joliet's.
fn root(file: &File) -> Result<(Record, bool)> {
    if !looks_like(file) {
        return Err(Error::unsupported(
            "not an ISO 9660 image with sectors of 2,048 bytes; convert it, or copy its files out",
        ));
    }
    let mut primary = None;
    for sector in FIRST_DESCRIPTOR..FIRST_DESCRIPTOR + MOST_DESCRIPTORS {
        let descriptor = file.field("volume descriptor", sector * SECTOR, SECTOR)?;
        let root = || Ok::<_, Error>(Record::read(&mut &descriptor[ROOT_RECORD])?.0);
        match descriptor[0] {
            PRIMARY => primary = Some(root()?),
            SUPPLEMENTARY if JOLIET_ESCAPES.contains(&&descriptor[88..91]) => {
                return Ok((root()?, true));
            }
            TERMINATOR => break,
            _ => {}
        }
    }
    Ok((primary.ok_or_else(|| Error::invalid("it has no primary volume descriptor"))?, false))
}

/// One file or folder in a directory.
struct Record {
    offset: u64,
    size: u32,
    flags: u8,
}

impl Record {
    /// Takes one record, with its name, off the front of `rest`.
    fn read<'a>(rest: &mut &'a [u8]) -> Result<(Self, &'a [u8])> {
        let whole = Reader::new(rest).bytes("directory record", rest[0].into())?;
        *rest = &rest[whole.len()..];
        let mut reader = Reader::new(whole);
        reader.u8("record length")?;
        let attribute_sectors = reader.u8("attribute length")?;
        // Each number is there twice, once in each byte order.
        let sector = reader.u64("extent")? as u32;
        let size = reader.u64("size")? as u32;
        reader.bytes("date", 7)?;
        let flags = reader.u8("flags")?;
        reader.bytes("interleaving and volume", 6)?;
        let length = reader.u8("name length")?;
        let offset = (u64::from(sector) + u64::from(attribute_sectors)) * SECTOR;
        Ok((Self { offset, size, flags }, reader.bytes("name", length.into())?))
    }
}

/// A name without its version, `;1`, and without the dot of an empty extension.
fn plain_name(stored: &[u8], is_joliet: bool) -> Vec<u8> {
    let mut name = match is_joliet {
        true => encoding_rs::UTF_16BE.decode_without_bom_handling(stored).0.as_bytes().to_vec(),
        false => stored.to_vec(),
    };
    name.truncate(name.iter().rposition(|byte| *byte == b';').unwrap_or(name.len()));
    name.pop_if(|last| *last == b'.');
    name
}
