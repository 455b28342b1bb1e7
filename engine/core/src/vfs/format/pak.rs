//! Quake PAK: a header, the members' bytes, and a directory of 64-byte entries.

use super::{Ranges, fit32};
use crate::bytes::{Reader, Writer};
use crate::vfs::archive::Names;
use crate::vfs::{File, name};
use crate::{Error, Result};

const HEADER: usize = 12;
const ENTRY: usize = 64;
const NAME: usize = 56;

pub(super) fn read(file: File, names: &mut Names) -> Result<Ranges> {
    let header = file.field("header", 0, HEADER as u64)?;
    let mut header = Reader::new(&header);
    if header.bytes("magic", 4)? != b"PACK" {
        return Err(Error::unsupported("not a Quake PAK: it does not begin with `PACK`"));
    }
    let (offset, length) = (header.u32("directory offset")?, header.u32("directory length")?);
    if !(length as usize).is_multiple_of(ENTRY) {
        return Err(Error::invalid(format!("a directory of {length} bytes is not whole entries")));
    }
    file.check_field("directory", offset.into(), length.into())?;
    names.reserve(length as usize / ENTRY)?;
    let directory = file.field("directory", offset.into(), length.into())?;
    let mut ranges = Vec::with_capacity(directory.len() / ENTRY);
    let mut entries = Reader::new(&directory);
    while !entries.is_empty() {
        let name = entries.bytes("name", NAME)?;
        names.push(&name[..name.iter().position(|&byte| byte == 0).unwrap_or(NAME)])?;
        ranges.push((entries.u32("offset")?.into(), entries.u32("size")?));
    }
    super::check_sharing(&file, ranges.iter().map(|&(_, size)| size))?;
    Ok(Ranges { file, ranges })
}

/// A PAK of these files, in the order given. A name may have 55 bytes; a longer one is an error.
pub fn write_pak<N: AsRef<[u8]>, D: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, D)>,
) -> Result<Vec<u8>> {
    let (mut pak, mut directory) = (Writer(vec![0; HEADER]), Writer::default());
    for (name, data) in files {
        let (name, data) = (name.as_ref(), data.as_ref());
        name::key(name)?;
        if name.len() >= NAME {
            let (shown, length) = (name::display(name), name.len());
            return Err(Error::limit(format!(
                "the name `{shown}` has {length} bytes, but a PAK holds no more than {}",
                NAME - 1
            )));
        }
        directory.bytes(name).bytes(&[0; NAME][name.len()..]);
        directory.u32(fit32(pak.0.len())?).u32(fit32(data.len())?);
        pak.bytes(data);
    }
    let mut header = Writer::default();
    header.bytes(b"PACK").u32(fit32(pak.0.len())?).u32(fit32(directory.0.len())?);
    pak.0[..HEADER].copy_from_slice(&header.0);
    pak.bytes(&directory.0);
    Ok(pak.0)
}
