//! Valve's VPK, versions 1 and 2: an index whose members lie in it, in chunk files, or in both.

use super::{BLOCK, Contents, Source, verify_crc};
use crate::bytes::Reader;
use crate::hash::Table;
use crate::vfs::archive::Names;
use crate::vfs::place::Place;
use crate::vfs::{File, name};
use crate::{Error, Result};
use md5::{Digest, Md5};
use std::sync::OnceLock;

pub(super) const MAGIC: &[u8] = &[0x34, 0x12, 0xaa, 0x55];
/// The chunk number that stands for the index file itself.
const EMBEDDED: u16 = 0x7fff;

pub(super) struct Vpk {
    file: File,
    header: Header,
    entries: Vec<Stored>,
    stem: Vec<u8>,
    beside: Option<Place>,
    /// Each is opened when first needed.
    chunks: Table<u16, OnceLock<Result<File>>>,
}

/// The sizes of the file's sections, in order. Version 1 has only the first two.
#[derive(Default)]
struct Header {
    own: u64,
    tree: u64,
    embedded: u64,
    chunk_hashes: u64,
    digests: u64,
}

struct Stored {
    crc: u32,
    /// The first bytes lie in the tree, at this offset from its start.
    preload_offset: u32,
    preload: u16,
    chunk: u16,
    offset: u32,
    length: u32,
}

impl Header {
    fn read(file: &File) -> Result<Self> {
        let bytes = file.field("header", 0, file.len().min(28))?;
        let mut reader = Reader::new(&bytes);
        if reader.bytes("magic", 4)? != MAGIC {
            return Err(Error::unsupported(
                "not a VPK of version 1 or 2: it lacks the magic number",
            ));
        }
        let version = reader.u32("version")?;
        let mut size = |field| reader.u32(field).map(u64::from);
        match version {
            1 => Ok(Self { own: 12, tree: size("tree size")?, ..Self::default() }),
            2 => Ok(Self {
                own: 28,
                tree: size("tree size")?,
                embedded: size("embedded size")?,
                chunk_hashes: size("chunk hash size")?,
                digests: size("digest size")?,
            }),
            0x0003_0002 => Err(Error::unsupported("Respawn's variant of VPK is not supported")),
            other => Err(Error::unsupported(format!("VPK version {other} is not supported"))),
        }
    }
}

pub(super) fn read(source: Source, names: &mut Names) -> Result<Vpk> {
    let Source { file, name, beside, .. } = source;
    let header = Header::read(&file)?;
    let tree = file.field("tree", header.own, header.tree)?;
    let mut reader = Reader::new(&tree);
    let (mut entries, mut chunks, mut path) = (Vec::new(), Table::default(), Vec::new());
    while !reader.is_empty()
        && let Some(extension) = next_word(&mut reader, "extension")?
    {
        while let Some(folder) = next_word(&mut reader, "folder")? {
            while let Some(base) = next_word(&mut reader, "name")? {
                let slash = &b"/"[..usize::from(!folder.is_empty())];
                let dot = &b"."[..usize::from(!extension.is_empty())];
                path.clear();
                [folder, slash, base, dot, extension]
                    .iter()
                    .for_each(|p| path.extend_from_slice(p));
                names.push(&path)?;
                let entry = Stored::read(&mut reader)?;
                chunks.entry(entry.chunk).or_default();
                entries.push(entry);
            }
        }
    }
    check_sharing(&file, &entries, EMBEDDED)?;
    entries.shrink_to_fit();
    Ok(Vpk { file, header, entries, stem: stem(name).into(), beside, chunks })
}

fn check_sharing(file: &File, entries: &[Stored], chunk: u16) -> Result<()> {
    super::check_sharing(file, entries.iter().filter(|it| it.chunk == chunk).map(|it| it.length))
}

/// `None` ends a list; a single space stands for an empty word.
fn next_word<'a>(reader: &mut Reader<'a>, field: &str) -> Result<Option<&'a [u8]>> {
    Ok(match reader.until_nul(field)? {
        b"" => None,
        b" " => Some(b""),
        word => Some(word),
    })
}

impl Stored {
    fn read(reader: &mut Reader) -> Result<Self> {
        let (crc, preload) = (reader.u32("checksum")?, reader.u16("preload length")?);
        let chunk = reader.u16("chunk number")?;
        let (offset, length) = (reader.u32("offset")?, reader.u32("length")?);
        if reader.u16("end of entry")? != 0xffff {
            let at = reader.offset();
            return Err(Error::invalid(format!(
                "the entry before byte {at:#x} of the tree is damaged"
            )));
        }
        let preload_offset = reader.offset() as u32;
        reader.bytes("preload", preload.into())?;
        Ok(Self { crc, preload_offset, preload, chunk, offset, length })
    }
}

/// An index file's name without `_dir.vpk` or `.vpk`.
pub(in crate::vfs) fn stem(file: &[u8]) -> &[u8] {
    name::strip_suffix(file, "_dir.vpk")
        .or_else(|| name::strip_suffix(file, ".vpk"))
        .unwrap_or(file)
}

/// If the file is a chunk, the name of its index, which may be missing.
pub(in crate::vfs) fn index_of_chunk(
    file: &[u8],
    beside: Option<&Place>,
    open: impl FnOnce() -> Result<File>,
) -> Option<Vec<u8>> {
    let numbered = name::strip_suffix(file, ".vpk")?;
    let digits = numbered.iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    let stem = numbered[..numbered.len() - digits].strip_suffix(b"_").filter(|_| digits >= 3)?;
    let indexes = [[stem, b"_dir.vpk"].concat(), [stem, b".vpk"].concat()];
    if let Some(index) = indexes.iter().find_map(|index| beside?.file(index)) {
        return Some(index.name);
    }
    let [usual, _] = indexes;
    open().and_then(|file| file.head(4)).is_ok_and(|magic| magic != MAGIC).then_some(usual)
}

impl Vpk {
    /// Bytes of a chunk file, or of the data that follows the tree.
    fn range(&self, chunk: u16, offset: u32, length: u32) -> Result<File> {
        if chunk == EMBEDDED {
            let start = self.header.own + self.header.tree + u64::from(offset);
            return self.file.part(start, length.into());
        }
        let open = || {
            let wanted = [&self.stem, format!("_{chunk:03}.vpk").as_bytes()].concat();
            let missing =
                || Error::invalid(format!("its chunk {} is missing", name::display(&wanted)));
            let found = self.beside.as_ref().and_then(|folder| folder.file(&wanted));
            let file = found.ok_or_else(missing)?.open()?;
            check_sharing(&file, &self.entries, chunk).map_err(|e| e.within(file.name()))?;
            Ok(file)
        };
        let file = self.chunks.get(&chunk).map_or_else(open, |it| it.get_or_init(open).clone())?;
        file.slice(offset.into(), length.into())
    }

    /// A missing chunk is left for its members to report, and BLAKE3 hashes are passed over.
    fn verify_chunk_hashes(&self, table: &[u8]) -> Result<()> {
        // A sound table hashes each byte once. This many bytes of overlap are let pass.
        let mut spare: u64 = 16 << 20;
        let mut reached = Table::<u16, u64>::default();
        for record in table.chunks_exact(28) {
            let mut reader = Reader::new(record);
            let chunk = match (reader.u16("chunk number")?, reader.u16("hash type")?) {
                (0, 0x8000) => EMBEDDED,
                (chunk, 0) => chunk,
                _ => continue,
            };
            let (offset, length) = (reader.u32("offset")?, reader.u32("length")?);
            if let Ok(range) = self.range(chunk, offset, length) {
                let (reached, end) =
                    (reached.entry(chunk).or_default(), u64::from(offset) + range.len());
                spare = (spare + end.saturating_sub(*reached))
                    .checked_sub(range.len())
                    .ok_or_else(|| Error::limit("a compression bomb: its chunk hashes overlap"))?;
                *reached = end.max(*reached);
                compare_md5(&range, reader.rest(), &format!("byte {offset:#x} of chunk {chunk}"))?;
            }
        }
        Ok(())
    }
}

fn compare_md5(range: &File, stored: &[u8], what: &str) -> Result<()> {
    let mut md5 = Md5::new();
    range.for_blocks(BLOCK, |block| {
        md5.update(block);
        Ok(())
    })?;
    if md5.finalize()[..] == *stored {
        return Ok(());
    }
    Err(Error::invalid(format!("damaged: the MD5 stored for {what} does not match")))
}

impl Contents for Vpk {
    fn size(&self, index: usize) -> u64 {
        u64::from(self.entries[index].preload) + u64::from(self.entries[index].length)
    }

    fn open(&self, index: usize) -> Result<File> {
        let Stored { preload_offset, preload, chunk, offset, length, .. } = self.entries[index];
        let first = || self.file.part(self.header.own + u64::from(preload_offset), preload.into());
        match (preload, length) {
            (_, 0) => first(),
            (0, _) => self.range(chunk, offset, length),
            _ => Ok(File::joined(vec![first()?, self.range(chunk, offset, length)?])),
        }
    }

    fn verify(&self, index: usize, member: &File) -> Result<bool> {
        verify_crc(member, self.entries[index].crc)
    }

    fn verify_directory(&self) -> Result<()> {
        let Header { own, tree, embedded, chunk_hashes, digests } = self.header;
        if digests != 48 {
            return Ok(());
        }
        let hashes_at = own + tree + embedded;
        let stored = self.file.field("digests", hashes_at + chunk_hashes, digests)?;
        let covered = [
            ("the tree", own, tree),
            ("the chunk hashes", hashes_at, chunk_hashes),
            ("the whole index", 0, hashes_at + chunk_hashes + 32),
        ];
        for ((what, start, length), digest) in covered.into_iter().zip(stored.chunks(16)) {
            compare_md5(&self.file.part(start, length)?, digest, what)?;
        }
        self.verify_chunk_hashes(&self.file.field("chunk hashes", hashes_at, chunk_hashes)?)
    }
}
