//! An open file: a range of bytes on disk, in memory or scattered through a container.

use crate::{Error, ErrorKind, Result, limits};
use std::io;
use std::path::Path;
use std::sync::Arc;

/// An open file. It has no cursor, so clones can be read from any thread, and it stays valid when
/// its layer is gone.
#[derive(Clone)]
pub struct File {
    source: Arc<Source>,
    start: u64,
    len: u64,
    name: Arc<str>,
    /// How many archives it lies within.
    depth: u8,
}

enum Source {
    Memory(Vec<u8>),
    Disk(std::fs::File),
    /// Files end to end, each with the offset at which it ends.
    Joined(Vec<(u64, File)>),
}

impl File {
    /// Opens a file of the host.
    pub fn open(path: &Path) -> Result<Self> {
        // Asked first, because opening a pipe would wait for a writer.
        let metadata = std::fs::metadata(path).map_err(|cause| Error::io(path, &cause))?;
        if !metadata.is_file() {
            return Err(Error::invalid("not a plain file").within(path.display()));
        }
        Self::open_plain(path)
    }

    /// Opens what is known to be a plain file.
    pub(super) fn open_plain(path: &Path) -> Result<Self> {
        let open = || std::fs::File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (len, file) = open().map_err(|cause| Error::io(path, &cause))?;
        Ok(Self::new(&path.to_string_lossy(), Source::Disk(file), len))
    }

    /// A file held in memory. `name` stands for it in messages.
    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        let len = bytes.len() as u64;
        Self::new(name, Source::Memory(bytes), len)
    }

    /// The pieces, end to end.
    pub(super) fn joined(pieces: Vec<Self>) -> Self {
        let mut len = 0;
        let ends = pieces.into_iter().map(|piece| {
            len += piece.len;
            (len, piece)
        });
        let source = Source::Joined(ends.collect());
        Self::new("", source, len)
    }

    fn new(name: &str, source: Source, len: u64) -> Self {
        Self { source: Arc::new(source), start: 0, len, name: name.into(), depth: 0 }
    }

    /// The same bytes, known as a member of `container`.
    pub(super) fn member_of(self, container: &Self, member: &str) -> Self {
        let name = [&container.name, ":", member].concat().into();
        Self { name, depth: container.depth.saturating_add(1), ..self }
    }

    pub(super) fn depth(&self) -> u8 {
        self.depth
    }

    /// The name for messages, with its containers: `game.pak:45/00/00.xarc:00.xrc`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Fills `buffer` from `offset`. A file that ends sooner is an error.
    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        self.check_range(offset, buffer.len() as u64)
            .and_then(|()| self.fill(offset, buffer).map_err(|e| Error::new(ErrorKind::Io, e)))
            .map_err(|error| error.within(&self.name))
    }

    /// Reads exactly `len` bytes from `offset`.
    pub fn read_range(&self, offset: u64, len: u64) -> Result<Vec<u8>> {
        self.field("data", offset, len).map_err(|error| error.within(&self.name))
    }

    pub fn read_all(&self) -> Result<Vec<u8>> {
        self.read_range(0, self.len)
    }

    /// The first `most` bytes, or all of a shorter file.
    pub fn head(&self, most: u64) -> Result<Vec<u8>> {
        self.read_range(0, most.min(self.len))
    }

    /// `len` bytes from `offset`, as a file of the same name. Nothing is read.
    pub fn slice(&self, offset: u64, len: u64) -> Result<Self> {
        self.part(offset, len).map_err(|error| error.within(&self.name))
    }

    /// A cursor at the start, for code that wants [`io::Read`] and [`io::Seek`].
    pub fn reader(&self) -> FileReader {
        FileReader { file: self.clone(), position: 0 }
    }

    /// Passes the whole file to `each` in blocks of `size` bytes, the last perhaps shorter.
    pub fn for_blocks(&self, size: u64, mut each: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut offset = 0;
        while offset < self.len {
            let block = self.read_range(offset, size.clamp(1, self.len - offset))?;
            each(&block)?;
            offset += block.len() as u64;
        }
        Ok(())
    }

    /// As [`Self::slice`], for a caller that names the file itself.
    pub(super) fn part(&self, offset: u64, len: u64) -> Result<Self> {
        self.check_range(offset, len)?;
        Ok(Self { start: self.start + offset, len, ..self.clone() })
    }

    /// As [`Self::read_range`], for a caller that names the file itself.
    pub(super) fn field(&self, field: &str, offset: u64, len: u64) -> Result<Vec<u8>> {
        self.check_field(field, offset, len)?;
        limits::FILE_BYTES.check(len)?;
        let mut bytes = vec![0; len as usize];
        self.fill(offset, &mut bytes).map_err(|cause| Error::new(ErrorKind::Io, cause))?;
        Ok(bytes)
    }

    fn check_range(&self, offset: u64, len: u64) -> Result<()> {
        self.check_field("data", offset, len)
    }

    pub(super) fn check_field(&self, field: &str, offset: u64, len: u64) -> Result<()> {
        if offset <= self.len && len <= self.len - offset {
            return Ok(());
        }
        let left = self.len.saturating_sub(offset);
        Err(Error::invalid(format!(
            "truncated: {field} at byte {offset:#x} needs {len} bytes, but only {left} remain"
        )))
    }

    /// Reads a range that is known to lie within the file.
    fn fill(&self, offset: u64, mut buffer: &mut [u8]) -> io::Result<()> {
        let mut at = self.start + offset;
        match &*self.source {
            Source::Memory(bytes) => buffer.copy_from_slice(&bytes[at as usize..][..buffer.len()]),
            Source::Disk(file) => read_exact_at(file, buffer, at)?,
            Source::Joined(pieces) => {
                for (end, piece) in &pieces[pieces.partition_point(|(end, _)| *end <= at)..] {
                    if buffer.is_empty() {
                        break;
                    }
                    let (now, later) =
                        buffer.split_at_mut((end - at).min(buffer.len() as u64) as usize);
                    piece.fill(at - (end - piece.len), now)?;
                    (at, buffer) = (*end, later);
                }
            }
        }
        Ok(())
    }
}

#[cfg(unix)]
fn read_exact_at(file: &std::fs::File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(windows)]
fn read_exact_at(file: &std::fs::File, mut buffer: &mut [u8], mut offset: u64) -> io::Result<()> {
    while !buffer.is_empty() {
        match std::os::windows::fs::FileExt::seek_read(file, buffer, offset)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => (buffer, offset) = (&mut buffer[count..], offset + count as u64),
        }
    }
    Ok(())
}

impl std::fmt::Debug for File {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} bytes)", self.name, self.len)
    }
}

/// An unbuffered cursor over a [`File`].
#[derive(Clone, Debug)]
pub struct FileReader {
    file: File,
    position: u64,
}

impl io::Read for FileReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.len.saturating_sub(self.position).min(buffer.len() as u64);
        if count > 0 {
            let wanted = &mut buffer[..count as usize];
            self.file.read_at(self.position, wanted).map_err(io::Error::other)?;
        }
        self.position += count;
        Ok(count as usize)
    }
}

impl io::Seek for FileReader {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        let position = match to {
            io::SeekFrom::Start(offset) => Some(offset),
            io::SeekFrom::End(delta) => self.file.len.checked_add_signed(delta),
            io::SeekFrom::Current(delta) => self.position.checked_add_signed(delta),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_range_of_a_joined_file_reads_like_the_whole() {
        let piece = |text: &str| File::from_bytes("piece", text.into());
        let pieces = vec![piece("ab"), piece(""), piece("xcdex").slice(1, 3).unwrap(), piece("f")];
        let file = File::joined(pieces);
        for start in 0..=6 {
            for end in start..=6 {
                let bytes = file.read_range(start as u64, (end - start) as u64).unwrap();
                assert_eq!(bytes, b"abcdef"[start..end]);
            }
        }
    }

    #[test]
    fn a_range_past_the_end_names_the_file() {
        let file = File::from_bytes("a.bin", vec![0; 4]);
        assert_eq!(
            file.read_range(3, u64::MAX).unwrap_err().to_string(),
            "a.bin: truncated: data at byte 0x3 needs 18446744073709551615 bytes, but only 1 remain"
        );
    }
}
