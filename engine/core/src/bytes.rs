//! Reading and writing binary fields. A length from a file is checked against the bytes present
//! before anything is allocated, and every error names the field and its offset.

use crate::{Error, Result};
use byteorder::{BigEndian, ByteOrder, LittleEndian};

/// A cursor over bytes. The caller adds the file's name with [`Error::within`].
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    all: &'a [u8],
    offset: usize,
}

macro_rules! numbers {
    ($($name:ident $type:ident $order:ident $read:ident $write:ident;)*) => {
        impl Reader<'_> {$(
            #[inline]
            pub fn $name(&mut self, field: &str) -> Result<$type> {
                Ok($order::$read(self.bytes(field, size_of::<$type>())?))
            }
        )*}
        impl Writer {$(
            pub fn $name(&mut self, value: $type) -> &mut Self {
                let mut bytes = [0; size_of::<$type>()];
                $order::$write(&mut bytes, value);
                self.bytes(&bytes)
            }
        )*}
    };
}

numbers! {
    u16 u16 LittleEndian read_u16 write_u16;
    i16 i16 LittleEndian read_i16 write_i16;
    u32 u32 LittleEndian read_u32 write_u32;
    i32 i32 LittleEndian read_i32 write_i32;
    u64 u64 LittleEndian read_u64 write_u64;
    f32 f32 LittleEndian read_f32 write_f32;
    u16_be u16 BigEndian read_u16 write_u16;
    i16_be i16 BigEndian read_i16 write_i16;
    u32_be u32 BigEndian read_u32 write_u32;
    i32_be i32 BigEndian read_i32 write_i32;
}

impl<'a> Reader<'a> {
    pub fn new(all: &'a [u8]) -> Self {
        Self { all, offset: 0 }
    }

    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The bytes not yet read.
    pub fn rest(&self) -> &'a [u8] {
        &self.all[self.offset..]
    }

    pub fn is_empty(&self) -> bool {
        self.offset == self.all.len()
    }

    pub fn seek(&mut self, field: &str, offset: usize) -> Result<()> {
        if offset > self.all.len() {
            let size = self.all.len();
            return Err(Error::invalid(format!(
                "{field} is at byte {offset:#x}, past the end of the {size} bytes"
            )));
        }
        self.offset = offset;
        Ok(())
    }

    #[inline]
    pub fn bytes(&mut self, field: &str, needed: usize) -> Result<&'a [u8]> {
        let taken = self.rest().get(..needed).ok_or_else(|| self.truncated(field, needed))?;
        self.offset += needed;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self, field: &str) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(field, N)?);
        Ok(array)
    }

    #[inline]
    pub fn u8(&mut self, field: &str) -> Result<u8> {
        Ok(self.bytes(field, 1)?[0])
    }

    /// A 16-bit length, then that many bytes.
    pub fn str16(&mut self, field: &str) -> Result<&'a [u8]> {
        let length = self.u16(field)?;
        self.bytes(field, length.into())
    }

    /// A 32-bit length, then that many bytes.
    pub fn str32(&mut self, field: &str) -> Result<&'a [u8]> {
        let length = self.u32(field)?;
        self.bytes(field, length as usize)
    }

    /// The bytes before the next NUL, which is passed over.
    pub fn until_nul(&mut self, field: &str) -> Result<&'a [u8]> {
        let length = self.rest().iter().position(|&byte| byte == 0).unwrap_or(self.rest().len());
        Ok(&self.bytes(field, length + 1)?[..length])
    }

    /// A 32-bit count, then that many entries of at least `least_size` bytes each.
    pub fn list<T>(
        &mut self,
        field: &str,
        least_size: usize,
        mut entry: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let count = self.u32(field)? as usize;
        self.require(field, count, least_size)?;
        (0..count).map(|_| entry(self)).collect()
    }

    /// Fails unless `count` entries of `size` bytes remain.
    pub fn require(&self, field: &str, count: usize, size: usize) -> Result<()> {
        let needed = count.saturating_mul(size.max(1));
        if needed > self.rest().len() { Err(self.truncated(field, needed)) } else { Ok(()) }
    }

    #[cold]
    fn truncated(&self, field: &str, needed: usize) -> Error {
        let (offset, left) = (self.offset, self.rest().len());
        Error::invalid(format!(
            "truncated: {field} at byte {offset:#x} needs {needed} bytes, but only {left} remain"
        ))
    }
}

/// Appends fields in the encodings that [`Reader`] reads.
#[derive(Clone, Debug, Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn u8(&mut self, value: u8) -> &mut Self {
        self.bytes(&[value])
    }

    pub fn str16(&mut self, text: &[u8]) -> Result<&mut Self> {
        let length = u16::try_from(text.len()).map_err(|_| {
            Error::limit(format!("a text of {} bytes does not fit in 65,535", text.len()))
        })?;
        Ok(self.u16(length).bytes(text))
    }

    pub fn str32(&mut self, text: &[u8]) -> &mut Self {
        self.u32(text.len() as u32).bytes(text)
    }

    pub fn list<T>(&mut self, entries: &[T], mut entry: impl FnMut(&mut Self, &T)) -> &mut Self {
        self.u32(entries.len() as u32);
        entries.iter().for_each(|value| entry(self, value));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absurd_count_is_refused_before_any_entry_is_read() {
        let error = Reader::new(&[0xff, 0xff, 0xff, 0xff, 1]).list("faces", 2, |r| r.u16("face"));
        assert_eq!(
            error.unwrap_err().to_string(),
            "truncated: faces at byte 0x4 needs 8589934590 bytes, but only 1 remain"
        );
    }

    #[test]
    fn a_name_without_its_terminator_is_truncated() {
        assert_eq!(Reader::new(b"ab\0c").until_nul("name"), Ok(&b"ab"[..]));
        assert!(Reader::new(b"ab").until_nul("name").is_err());
    }
}
