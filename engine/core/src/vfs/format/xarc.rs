//! XARC, the archive of The Longest Journey: a directory, then the members back to back.

use super::{Ranges, fit32};
use crate::bytes::{Reader, Writer};
use crate::vfs::archive::Names;
use crate::vfs::{File, name};
use crate::{Error, Result, limits};

const HEADER: usize = 12;
/// An empty name's NUL, the size and the flag.
const LEAST_ENTRY: usize = 9;

/// A whole XARC in memory, to write or edit. To read members, open an [`crate::vfs::Archive`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Xarc {
    pub version: u32,
    pub members: Vec<XarcMember>,
    /// Bytes between the directory and the first member.
    pub gap: Vec<u8>,
    /// Bytes after the last member.
    pub trailing: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct XarcMember {
    pub name: Vec<u8>,
    /// Seems tied to localisation; the game ignores it.
    pub flag: u32,
    pub data: Vec<u8>,
}

impl Xarc {
    /// An archive of these members, in the order given.
    pub fn new<N: Into<Vec<u8>>>(members: impl IntoIterator<Item = (N, Vec<u8>)>) -> Self {
        let member = |(name, data): (N, _)| XarcMember { name: name.into(), flag: 0, data };
        let members = members.into_iter().map(member).collect();
        Self { version: 1, members, gap: Vec::new(), trailing: Vec::new() }
    }

    /// Keeps everything, so that [`Self::to_bytes`] gives the same bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut reader = Reader::new(bytes);
        let header = Header::read(&mut reader)?;
        let entries = header.entries(&mut reader)?;
        let gap = reader.bytes("gap", header.data_start as usize - reader.offset())?.into();
        let member = |Stored { name, size, flag }| {
            let data = reader.bytes(&name::display(name), size as usize)?.into();
            Ok(XarcMember { name: name.into(), flag, data })
        };
        let members = entries.into_iter().map(member).collect::<Result<_>>()?;
        Ok(Self { version: header.version, members, gap, trailing: reader.rest().into() })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let names: usize = self.members.iter().map(|member| member.name.len() + LEAST_ENTRY).sum();
        let mut out = Writer::default();
        out.u32(self.version).u32(fit32(self.members.len())?);
        out.u32(fit32(HEADER + names + self.gap.len())?);
        for XarcMember { name, flag, data } in &self.members {
            if name.contains(&0) {
                return Err(Error::invalid(format!(
                    "the name `{}` holds a NUL",
                    name::display(name)
                )));
            }
            out.bytes(name).u8(0).u32(fit32(data.len())?).u32(*flag);
        }
        out.bytes(&self.gap);
        self.members.iter().for_each(|member| _ = out.bytes(&member.data));
        out.bytes(&self.trailing);
        Ok(out.0)
    }
}

struct Header {
    version: u32,
    count: usize,
    data_start: u32,
}

struct Stored<'a> {
    name: &'a [u8],
    size: u32,
    flag: u32,
}

impl Header {
    fn read(reader: &mut Reader) -> Result<Self> {
        let (version, count) = (reader.u32("version")?, reader.u32("member count")? as usize);
        Ok(Self { version, count, data_start: reader.u32("data start")? })
    }

    fn of(file: &File) -> Result<Self> {
        Self::read(&mut Reader::new(&file.field("header", 0, HEADER as u64)?))
    }

    fn entries<'a>(&self, reader: &mut Reader<'a>) -> Result<Vec<Stored<'a>>> {
        reader.require("directory", self.count, LEAST_ENTRY)?;
        limits::ARCHIVE_MEMBERS.check(self.count)?;
        let entry = |_| {
            let name = reader.until_nul("member name")?;
            Ok(Stored { name, size: reader.u32("member size")?, flag: reader.u32("member flag")? })
        };
        let entries = (0..self.count).map(entry).collect::<Result<_>>()?;
        if reader.offset() > self.data_start as usize {
            return Err(Error::invalid("the members' bytes begin inside the directory"));
        }
        Ok(entries)
    }
}

pub(super) fn read(file: File, names: &mut Names) -> Result<Ranges> {
    let header = Header::of(&file)?;
    if header.version != 1 {
        log::warn!("{}: XARC version {} is read as version 1", file.name(), header.version);
    }
    let directory = file.field("directory", 0, header.data_start.into())?;
    let mut reader = Reader::new(&directory);
    reader.seek("directory", HEADER)?;
    let (mut ranges, mut offset) = (Vec::new(), u64::from(header.data_start));
    for Stored { name, size, .. } in header.entries(&mut reader)? {
        names.push(name)?;
        ranges.push((offset, size));
        offset += u64::from(size);
    }
    Ok(Ranges { file, ranges })
}

/// The format has no magic number, so under another name only a flawless one is taken for it.
pub(super) fn looks_like(file: &File) -> bool {
    let ends_well = |Ranges { ranges, .. }| {
        ranges.last().is_some_and(|&(offset, size)| offset + u64::from(size) == file.len())
    };
    Header::of(file).is_ok_and(|header| header.version == 1 && header.data_start < 1 << 20)
        && read(file.clone(), &mut Names::default()).is_ok_and(ends_well)
}
