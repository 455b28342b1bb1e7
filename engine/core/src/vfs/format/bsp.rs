//! A Source map, as far as its pakfile: lump 40 is a ZIP.

use super::{Contents, zip};
use crate::vfs::File;
use crate::vfs::archive::Names;
use crate::{Error, Result};

const HEADER: u64 = 1036;
const PAKFILE_LUMP: usize = 40;

/// What a map's header says about its pakfile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapHeader {
    pub version: u32,
    /// Lump records begin with the lump's version, as in Left 4 Dead 2.
    pub swapped: bool,
    pub pakfile_offset: u32,
    pub pakfile_length: u32,
}

impl MapHeader {
    pub fn read(file: &File) -> Result<Self> {
        let decode = match &file.field("magic", 0, 4)?[..] {
            b"VBSP" => u32::from_le_bytes,
            b"PSBV" => u32::from_be_bytes,
            _ => return Err(Error::unsupported("not a Source map (`VBSP`), so it has no pakfile")),
        };
        let bytes = file.field("header", 0, HEADER)?;
        let words: Vec<u32> = bytes.as_chunks().0.iter().map(|word| decode(*word)).collect();
        let (version, lumps) = (words[1], words[2..].as_chunks::<4>().0);
        // Version 21 exists in both layouts; the right one makes sense of more records.
        let sensible = |first: usize| {
            let ranges = lumps.iter().map(|lump| [lump[first], lump[first + 1]].map(u64::from));
            ranges.filter(|&[at, len]| len > 0 && at >= HEADER && at + len <= file.len()).count()
        };
        let swapped = version == 21 && sensible(1) > sensible(0);
        let record = &lumps[PAKFILE_LUMP][usize::from(swapped)..];
        Ok(Self { version, swapped, pakfile_offset: record[0], pakfile_length: record[1] })
    }
}

pub(super) fn read(file: File, names: &mut Names) -> Result<Box<dyn Contents>> {
    let MapHeader { pakfile_offset, pakfile_length, .. } = MapHeader::read(&file)?;
    if pakfile_length == 0 {
        return Ok(Box::new(Vec::<File>::new()));
    }
    let pakfile = file.part(pakfile_offset.into(), pakfile_length.into());
    let zip = pakfile.and_then(|pakfile| zip::read(pakfile, names));
    Ok(Box::new(zip.map_err(|error| error.within("pakfile"))?))
}
