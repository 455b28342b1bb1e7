//! One resource in a volume: its header, and the packed bytes after it.

use super::Id;
use super::map::{self, number};
use super::unpack::{self, Method, Numbering};
use wayfarer_core::vfs::File;
use wayfarer_core::{Error, Result, limits};

/// The form of the header before each resource in a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Eight bytes, with type and number in one word.
    Sci0,
    /// Nine bytes. As in SCI0, the packed size counts the four bytes that follow it.
    Sci1,
    Sci11,
    /// Thirteen bytes, with sizes of 32 bits.
    Sci32,
}

/// A resource whose header is valid.
#[derive(Clone)]
pub struct Packed {
    volume: File,
    start: u64,
    packed: u32,
    size: u32,
    /// What it means depends on the game's [`Numbering`].
    pub method: u16,
}

impl Packed {
    /// The error names the volume and the cause.
    pub fn locate(volume: &File, offset: u32, header: Header, id: Id) -> Result<Self> {
        let (id_bytes, size_bytes, excess) = match header {
            Header::Sci0 => (2, 2, 4),
            Header::Sci1 => (3, 2, 4),
            Header::Sci11 => (3, 2, 0),
            Header::Sci32 => (3, 4, 0),
        };
        let bytes = &mut [0; 13][..id_bytes + 2 * size_bytes + 2];
        volume.read_at(offset.into(), bytes)?;
        let start = u64::from(offset) + bytes.len() as u64;
        let (own, rest) = bytes.split_at(id_bytes);
        let (packed, rest) = rest.split_at(size_bytes);
        let (size, method) = rest.split_at(size_bytes);
        let (packed, size) = (number(packed).wrapping_sub(excess), number(size));
        // SCI3 leaves anything in this field, and SCI2 has only the one method.
        let method = match header {
            Header::Sci32 if packed == size => unpack::STORED,
            Header::Sci32 => unpack::LZS,
            _ => number(method) as u16,
        };
        let fault = |cause: &str| {
            let cause = format!("the header at byte {offset:#x} {cause}");
            Err(Error::invalid(cause).within(volume.name()))
        };
        if map::id(own) != Some(id) {
            return fault("is not that of this resource");
        }
        match Method::of(method, Numbering::New) {
            None => return fault("names no known way of packing"),
            Some(Method::Stored) if packed != size => return fault("gives two sizes"),
            Some(_) => {}
        }
        volume.slice(start, packed.into())?;
        Ok(Self { volume: volume.clone(), start, packed, size, method })
    }

    /// Where it ends in its volume.
    pub fn end(&self) -> u64 {
        self.start + u64::from(self.packed)
    }

    pub fn is_empty(&self) -> bool {
        self.size == 0
    }

    /// The error names the volume and the cause.
    pub fn unpack(&self, numbering: Numbering) -> Result<Vec<u8>> {
        let most = self.packed.max(self.size);
        limits::SCI_RESOURCE_BYTES.check(most).map_err(|error| error.within(self.volume.name()))?;
        let method = Method::of(self.method, numbering).expect("it was known when located");
        let packed = self.volume.read_range(self.start, self.packed.into())?;
        method.unpack(packed, self.size as usize).map_err(|error| {
            error.within(format_args!("{}: at byte {:#x}", self.volume.name(), self.start))
        })
    }
}
