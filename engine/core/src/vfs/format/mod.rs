//! The container formats, and how to tell them apart.

pub(super) mod bsp;
pub(super) mod gcf;
mod iso;
pub(super) mod pak;
pub(super) mod srf;
mod unzip;
pub(super) mod vpk;
pub(super) mod xarc;
pub(super) mod zip;

use super::archive::Names;
use super::place::Place;
use super::site::Site;
use super::{File, name};
use crate::{Error, Result, limits};

/// The format of an archive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pak,
    Vpk,
    Zip,
    /// The pakfile of a Source map.
    Bsp,
    /// GCF or NCF.
    Depot,
    Xarc,
    Srf,
    /// A disc image.
    Iso,
    /// No container: files held in memory.
    Memory,
}

/// A file to be opened as an archive, and where the rest of that archive may lie.
pub(super) struct Source<'a> {
    pub file: File,
    /// Its name in `beside`.
    pub name: &'a [u8],
    pub beside: Option<Place>,
    /// The files of an NCF, if not in the folder named after it.
    pub content: Option<Site>,
}

/// Where an archive's members lie, by their index in its stored directory. The caller puts the
/// member's name before an error of `open`.
pub(super) trait Contents: Send + Sync {
    fn size(&self, index: usize) -> u64;

    fn open(&self, index: usize) -> Result<File>;

    /// Reads an open member through. Says whether there was a checksum to compare.
    fn verify(&self, _index: usize, member: &File) -> Result<bool> {
        read_through(member)
    }

    fn verify_directory(&self) -> Result<()> {
        Ok(())
    }
}

impl Format {
    /// The format that a file's first bytes show, or else its name. It may still be damaged.
    pub fn of(file: &File) -> Option<Self> {
        let magic = file.head(12).ok()?;
        Self::by_magic(&magic).or_else(|| Self::by_name(file.name().as_bytes()))
    }

    fn by_magic(magic: &[u8]) -> Option<Self> {
        // An XARC can begin like a depot, but its third word is never so small.
        if matches!(magic, [1, 0, 0, 0, 1 | 2, 0, 0, 0, 1..=6, 0, 0, 0]) {
            return Some(Self::Depot);
        }
        Some(match magic.get(..4)? {
            vpk::MAGIC => Self::Vpk,
            b"VBSP" | b"PSBV" => Self::Bsp,
            b"PACK" => Self::Pak,
            b"PK\x03\x04" | b"PK\x05\x06" => Self::Zip,
            b"srf1" | b"srf2" => Self::Srf,
            _ => return None,
        })
    }

    /// The format that a name's extension stands for.
    pub fn by_name(file: &[u8]) -> Option<Self> {
        [
            (".pak", Self::Pak),
            (".vpk", Self::Vpk),
            (".bsp", Self::Bsp),
            (".gcf", Self::Depot),
            (".ncf", Self::Depot),
            (".zip", Self::Zip),
            (".xarc", Self::Xarc),
            (".srf", Self::Srf),
            (".iso", Self::Iso),
        ]
        .into_iter()
        .find_map(|(ending, format)| name::ends_with(file, ending).then_some(format))
    }

    pub(super) fn read(self, source: Source, names: &mut Names) -> Result<Box<dyn Contents>> {
        Ok(match self {
            Self::Pak => Box::new(pak::read(source.file, names)?),
            Self::Vpk => Box::new(vpk::read(source, names)?),
            Self::Bsp => bsp::read(source.file, names)?,
            Self::Depot => Box::new(gcf::read(source, names)?),
            Self::Zip => Box::new(zip::read(source.file, names)?),
            Self::Xarc => Box::new(xarc::read(source.file, names)?),
            Self::Srf => Box::new(srf::read(source.file, names)?),
            Self::Iso => Box::new(iso::read(source.file, names)?),
            Self::Memory => return Err(Error::unsupported("files in memory have no container")),
        })
    }
}

pub(super) fn identify(source: &Source) -> Result<Format> {
    // A chunk begins with whatever its first member does, so its name is asked first.
    if let Some(index) =
        vpk::index_of_chunk(source.name, source.beside.as_ref(), || Ok(source.file.clone()))
    {
        let index = name::display(&index);
        return Err(Error::unsupported(format!(
            "this is one chunk of a VPK; open its index, {index}"
        )));
    }
    Format::of(&source.file)
        .or_else(|| xarc::looks_like(&source.file).then_some(Format::Xarc))
        .or_else(|| iso::looks_like(&source.file).then_some(Format::Iso))
        .ok_or_else(|| {
            Error::unsupported("not a PAK, VPK, ZIP, ISO, BSP, GCF, NCF, XARC or SRF archive")
        })
}

/// Members that lie whole and unpacked in the archive's file: the offset and size of each.
pub(super) struct Ranges {
    file: File,
    ranges: Vec<(u64, u32)>,
}

impl Contents for Ranges {
    fn size(&self, index: usize) -> u64 {
        self.ranges[index].1.into()
    }

    fn open(&self, index: usize) -> Result<File> {
        match self.ranges[index] {
            (_, 0) => self.file.part(0, 0),
            (offset, size) => self.file.part(offset, size.into()),
        }
    }
}

impl Contents for Vec<File> {
    fn size(&self, index: usize) -> u64 {
        self[index].len()
    }

    fn open(&self, index: usize) -> Result<File> {
        Ok(self[index].clone())
    }
}

/// How many bytes all the members of this archive may come to.
fn most_unpacked(file: &File) -> u64 {
    limits::FILE_BYTES.most.max(file.len().saturating_mul(limits::PACKING_RATIO.most))
}

/// Members may share their bytes, but not so often that they multiply them as a bomb does. One
/// that is larger than the file is only damaged, and says so when it is opened.
fn check_sharing(file: &File, sizes: impl Iterator<Item = u32>) -> Result<()> {
    let total: u64 = sizes.map(u64::from).filter(|&size| size <= file.len()).sum();
    if total > most_unpacked(file) {
        return Err(Error::limit(format!(
            "a compression bomb: its members overlap, and come to {total} bytes"
        )));
    }
    Ok(())
}

const BLOCK: u64 = 1 << 20;

/// Shows that a file with no checksum can be read.
pub(super) fn read_through(file: &File) -> Result<bool> {
    file.for_blocks(BLOCK, |_| Ok(())).map(|()| false)
}

fn verify_crc(file: &File, stored: u32) -> Result<bool> {
    let mut crc = crc32fast::Hasher::new();
    file.for_blocks(BLOCK, |block| {
        crc.update(block);
        Ok(())
    })?;
    compare_crc(crc.finalize(), stored).map(|()| true).map_err(|error| error.within(file.name()))
}

fn compare_crc(actual: u32, stored: u32) -> Result<()> {
    if actual == stored {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "damaged: its checksum is {actual:08x}, but should be {stored:08x}"
    )))
}

/// A size or offset for a 32-bit field.
fn fit32(value: usize) -> Result<u32> {
    u32::try_from(value).map_err(|_| Error::limit("the archive would be larger than 4 GiB"))
}
