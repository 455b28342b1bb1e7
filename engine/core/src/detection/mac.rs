//! The wrappers in which a Macintosh file's two forks travel on other systems.

use super::Folder;
use crate::bytes::Reader;
use crate::vfs::File;

const HEADER: u64 = 128;
const APPLE_DOUBLE: &[u8] = &[0, 5, 0x16, 7];

/// The forks of a MacBinary file.
pub struct Forks {
    pub data: File,
    /// `None` if the file ends too soon.
    pub resource: Option<File>,
}

/// `None` unless the file has a valid MacBinary header and all of its data fork.
pub fn mac_binary(file: &File) -> Option<Forks> {
    let header = file.read_range(0, HEADER).ok()?;
    let is_valid = [0, 74, 82].iter().all(|&at| header[at] == 0)
        && header[1] <= 63
        && header.iter().any(|&byte| byte != 0)
        && header[124..126] == crc16(&header[..124]).to_be_bytes();
    let mut lengths = Reader::new(&header[83..]);
    let mut length = || lengths.u32_be("fork length").ok().filter(|_| is_valid).map(u64::from);
    let (data, resource) = (length()?, length()?);
    Some(Forks {
        data: file.slice(HEADER, data).ok()?,
        resource: file.slice(HEADER + data.next_multiple_of(HEADER), resource).ok(),
    })
}

/// CRC-16/XMODEM.
pub fn crc16(bytes: &[u8]) -> u16 {
    let step = |crc: u16, _| (crc << 1) ^ if crc & 0x8000 == 0 { 0 } else { 0x1021 };
    bytes.iter().fold(0, |crc, &byte| (0..8).fold(crc ^ (u16::from(byte) << 8), step))
}

/// The resource fork of a file in the folder, in whichever way it was copied there.
pub fn resource_fork(folder: &Folder, name: &str) -> Option<File> {
    let open = |name: String| folder.open(&*folder.find(&name)?).cloned();
    let wrapped = |name| mac_binary(&open(name)?)?.resource.filter(|fork| !fork.is_empty());
    let raw = open(format!("{name}.rsrc")).map(|file| apple_double(&file).unwrap_or(file));
    raw.or_else(|| wrapped(format!("{name}.bin")))
        .or_else(|| wrapped(name.into()))
        .or_else(|| apple_double(&open(format!("._{name}"))?))
        .or_else(|| apple_double(&open(format!("__MACOSX/._{name}"))?))
}

fn apple_double(file: &File) -> Option<File> {
    const RESOURCE_FORK: u32 = 2;
    let head = file.head(1024).ok().filter(|head| head.starts_with(APPLE_DOUBLE))?;
    let mut entries = Reader::new(head.get(24..)?);
    for _ in 0..entries.u16_be("entry count").ok()? {
        let mut field = || entries.u32_be("entry").ok();
        if let (RESOURCE_FORK, offset, length) = (field()?, field()?, field()?) {
            return file.slice(offset.into(), length.into()).ok();
        }
    }
    None
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_crc_has_its_published_check_value() {
        assert_eq!(super::crc16(b"123456789"), 0x31c3);
    }
}
