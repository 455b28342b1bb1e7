//! Images of Commodore 64 and Apple II disks.

use crate::resource::block::decoded;
use wayfarer_core::vfs::File;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Image {
    is_apple: bool,
    index_bytes: u64,
    /// The name of disk 2.
    pub second: Option<&'static str>,
}

impl Image {
    pub fn named(name: &str) -> Option<Self> {
        let (index_bytes, second) = match name {
            "maniacdemo.d64" => (783, None),
            "maniac1.d64" => (1188, Some("maniac2.d64")),
            "maniac1.dsk" => (1188, Some("maniac2.dsk")),
            "zak1.d64" => (1914, Some("zak2.d64")),
            _ => return None,
        };
        Some(Self { is_apple: name.ends_with(".dsk"), index_bytes, second })
    }

    /// The `00.LFL` that extracting disk 1 would give. The tables list its checksum.
    pub fn index(self, first: &File) -> Option<Vec<u8>> {
        let (offset, mark) = if self.is_apple { (142_080, 0xff) } else { (0, 0xfe) };
        let stored = first.read_range(offset, self.index_bytes).ok()?;
        Some([&[0xcd, mark], &decoded(stored.strip_prefix(&[0x31, 0x0a])?, 0xff)[..]].concat())
    }

    pub fn is_second(self, file: &File) -> bool {
        let (offset, mark) = if self.is_apple { (143_104, 0) } else { (0, 1) };
        file.read_range(offset, 2).is_ok_and(|bytes| bytes == [0x32, mark])
    }
}
