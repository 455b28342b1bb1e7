//! Steam's old depots. A GCF is a small file system with chains of extents and clusters; an NCF
//! has the same manifest, and its files lie loose in a folder.

use super::{Contents, Source};
use crate::bytes::Reader;
use crate::vfs::archive::Names;
use crate::vfs::place::Place;
use crate::vfs::{File, name};
use crate::{Error, Result, limits};

const NODE_IS_FILE: u32 = 0x4000;
const NODE_ENCRYPTED: u32 = 0x0100;
const EXTENT_ENCRYPTED: u32 = 0x0006;
const MANIFEST_HEADER: usize = 56;

pub(super) struct Depot {
    file: File,
    manifest: Manifest,
    /// The node of each member.
    members: Vec<u32>,
    /// Where the checksum tables begin.
    checksums_at: u64,
    data: Data,
}

enum Data {
    Clusters(Clusters),
    /// The folder, if it exists, and its label.
    Loose(Option<Place>, String),
}

struct Clusters {
    /// Flags, offset in the file, length, first cluster, next, previous, node.
    extents: Vec<[u32; 7]>,
    successors: Vec<u32>,
    terminator: u32,
    first_extents: Vec<u32>,
    start: u64,
    size: u64,
}

struct Manifest {
    start: u64,
    header: [u32; 14],
    nodes: Vec<Node>,
    names: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Node {
    name_offset: u32,
    size: u32,
    file_id: u32,
    flags: u32,
    parent: u32,
}

/// Reads the sections, which follow one another and consist of 32-bit words.
struct Sections<'a> {
    file: &'a File,
    at: u64,
}

impl Sections<'_> {
    fn bytes(&mut self, field: &str, length: u64) -> Result<Vec<u8>> {
        let bytes = self.file.field(field, self.at, length)?;
        self.at += length;
        Ok(bytes)
    }

    fn rows<const N: usize>(&mut self, field: &str, count: u32) -> Result<Vec<[u32; N]>> {
        let bytes = self.bytes(field, u64::from(count) * 4 * N as u64)?;
        let rows = bytes.as_chunks().0.chunks_exact(N);
        Ok(rows.map(|row| std::array::from_fn(|at| u32::from_le_bytes(row[at]))).collect())
    }

    fn row<const N: usize>(&mut self, field: &str) -> Result<[u32; N]> {
        Ok(self.rows(field, 1)?[0])
    }

    fn column(&mut self, field: &str, count: u32) -> Result<Vec<u32>> {
        Ok(self.rows::<1>(field, count)?.into_flattened())
    }
}

/// The ID in a depot's header.
pub(in crate::vfs) fn depot_id(file: &File) -> Option<u32> {
    match (Sections { file, at: 0 }).row("header").ok()? {
        [1, 1 | 2, _, id] => Some(id),
        _ => None,
    }
}

pub(super) fn read(source: Source, names: &mut Names) -> Result<Depot> {
    let mut sections = Sections { file: &source.file, at: 0 };
    let [one, kind, format, ..] = sections.row::<11>("header")?;
    let tables = match (one, kind, format) {
        (1, 1, 3 | 5 | 6) => Some(read_chains(&mut sections, format)?),
        (1, 2, 1) => None,
        (1, 1 | 2, _) => {
            return Err(Error::unsupported(format!("depot format {format} is not supported")));
        }
        _ => return Err(Error::unsupported("not a GCF or NCF: its header is of another kind")),
    };
    let manifest = Manifest::read(&mut sections)?;
    let mut members = Vec::new();
    for (index, node) in manifest.nodes.iter().enumerate() {
        if node.flags & NODE_IS_FILE != 0 {
            names.push(&manifest.path(*node)?)?;
            members.push(index as u32);
        }
    }
    // Format 3 lacks the node map's header and the first word of the data header.
    let later = u64::from(format != 3);
    sections.at += 8 * later;
    let first_extents = sections.column("node map", manifest.nodes.len() as u32)?;
    let [_, checksum_bytes] = sections.row("checksum header")?;
    let checksums_at = sections.at;
    sections.at += u64::from(checksum_bytes) + 4 * later;
    let data = match tables {
        None => loose_data(&source),
        Some(chains) => {
            let [_, size, start, _, _] = sections.row("data header")?.map(u64::from);
            if size == 0 {
                return Err(Error::invalid("its clusters have no size"));
            }
            let is_stored = |&node: &usize| (first_extents[node] as usize) < chains.extents.len();
            let stored = members.iter().map(|&node| node as usize).filter(is_stored);
            super::check_sharing(&source.file, stored.map(|node| manifest.nodes[node].size))?;
            Data::Clusters(Clusters { first_extents, start, size, ..chains })
        }
    };
    Ok(Depot { file: source.file, manifest, members, checksums_at, data })
}

/// The tables before the manifest. The caller fills in what comes after it.
fn read_chains(sections: &mut Sections, format: u32) -> Result<Clusters> {
    let [count, ..] = sections.row::<8>("extent header")?;
    let extents = sections.rows("extent table", count)?;
    let [count, _, long_terminator, _] = sections.row("cluster header")?;
    let successors = sections.column("cluster table", count)?;
    if format < 6 {
        let [count, ..] = sections.row::<5>("extent order header")?;
        sections.at += 8 * u64::from(count);
    }
    let terminator = if long_terminator == 0 { 0xffff } else { u32::MAX };
    Ok(Clusters { extents, successors, terminator, first_extents: Vec::new(), start: 0, size: 0 })
}

fn loose_data(source: &Source) -> Data {
    let stem = name::strip_suffix(source.name, ".ncf").unwrap_or(source.name);
    match (&source.content, &source.beside) {
        (Some(site), _) => Data::Loose(site.folder(), site.label()),
        (None, Some(beside)) => {
            Data::Loose(beside.child(&stem.to_ascii_lowercase()), beside.label_of(stem))
        }
        (None, None) => Data::Loose(None, "the depot's folder".into()),
    }
}

impl Manifest {
    fn read(sections: &mut Sections) -> Result<Self> {
        let start = sections.at;
        let header: [u32; 14] = sections.row("manifest header")?;
        let [_, _, _, count, _, _, _, name_bytes, buckets, copies, configs, ..] = header;
        let node = |[name_offset, size, file_id, flags, parent, _, _]: [u32; 7]| Node {
            name_offset,
            size,
            file_id,
            flags,
            parent,
        };
        let nodes = sections.rows("manifest", count)?.into_iter().map(node).collect();
        let names = sections.bytes("names", name_bytes.into())?;
        // The stored size of the manifest is not to be trusted in early files.
        sections.at += 4 * [buckets, count, copies, configs].map(u64::from).iter().sum::<u64>();
        Ok(Self { start, header, nodes, names })
    }

    fn path(&self, mut node: Node) -> Result<Vec<u8>> {
        let mut parts = Vec::new();
        while node.parent != u32::MAX {
            let mut names = Reader::new(&self.names);
            names.seek("name", node.name_offset as usize)?;
            parts.push(names.until_nul("name")?);
            limits::FOLDER_DEPTH
                .check(parts.len())
                .map_err(|e| e.within("its folders form a loop"))?;
            let parent = self.nodes.get(node.parent as usize);
            node =
                *parent.ok_or_else(|| Error::invalid("a node's folder is not in the manifest"))?;
        }
        parts.reverse();
        Ok(parts.join(&b'/'))
    }

    fn checksum_span(&self) -> u64 {
        self.header[5].into()
    }
}

fn incomplete(present: u64, size: u32) -> Error {
    Error::invalid(format!("incomplete: only the first {present} of its {size} bytes are present"))
}

fn encrypted() -> Error {
    Error::unsupported("it is encrypted")
}

impl Clusters {
    /// The offsets and lengths in the depot of a file's bytes, with neighbours joined.
    fn runs(&self, node: usize, size: u32) -> Result<Vec<(u64, u64)>> {
        let (mut runs, mut covered, mut steps) = (Vec::<(u64, u64)>::new(), 0, 0);
        for [flags, offset, length, mut cluster, ..] in self.extents_of(node)? {
            if flags & EXTENT_ENCRYPTED != 0 {
                return Err(encrypted());
            }
            if u64::from(offset) != covered {
                return Err(incomplete(covered, size));
            }
            let end = covered + u64::from(length);
            while covered < end {
                let next =
                    self.successors.get(cluster as usize).filter(|_| cluster != self.terminator);
                let next = *next.ok_or_else(|| incomplete(covered, size))?;
                steps += 1;
                if steps > self.successors.len() {
                    return Err(looping("clusters"));
                }
                let at = self.start + u64::from(cluster) * self.size;
                let taken = self.size.min(end - covered);
                match runs.last_mut() {
                    Some((start, length)) if *start + *length == at => *length += taken,
                    _ => runs.push((at, taken)),
                }
                (covered, cluster) = (covered + taken, next);
            }
        }
        let mut sorted = runs.clone();
        sorted.sort_unstable();
        if sorted.windows(2).any(|pair| pair[0].0 + pair[0].1 > pair[1].0) {
            return Err(looping("clusters"));
        }
        match covered.cmp(&size.into()) {
            std::cmp::Ordering::Less => Err(incomplete(covered, size)),
            std::cmp::Ordering::Equal => Ok(runs),
            std::cmp::Ordering::Greater => Err(Error::invalid("its extents are longer than it is")),
        }
    }

    /// A file's extents, in the order of their offsets.
    fn extents_of(&self, node: usize) -> Result<Vec<[u32; 7]>> {
        let (mut chain, mut next) = (Vec::new(), self.first_extents[node]);
        while let Some(extent) = self.extents.get(next as usize) {
            if chain.len() == self.extents.len() {
                return Err(looping("extents"));
            }
            chain.push(*extent);
            next = extent[4];
        }
        chain.sort_by_key(|extent| extent[1]);
        Ok(chain)
    }
}

fn looping(links: &str) -> Error {
    Error::invalid(format!("damaged: its chain of {links} forms a loop"))
}

impl Depot {
    fn node(&self, index: usize) -> Node {
        self.manifest.nodes[self.members[index] as usize]
    }

    fn checksums(&self, file_id: u32) -> Result<Vec<u32>> {
        let mut sections = Sections { file: &self.file, at: self.checksums_at };
        let [_, _, ids, _] = sections.row("checksum table")?;
        if file_id >= ids {
            return Ok(Vec::new());
        }
        let table = sections.at;
        sections.at += 8 * u64::from(file_id);
        let [count, first] = sections.row("checksum index")?;
        sections.at = table + 8 * u64::from(ids) + 4 * u64::from(first);
        sections.column("checksums", count)
    }
}

impl Contents for Depot {
    fn size(&self, index: usize) -> u64 {
        self.node(index).size.into()
    }

    fn open(&self, index: usize) -> Result<File> {
        let node = self.node(index);
        if node.flags & NODE_ENCRYPTED != 0 {
            return Err(encrypted());
        }
        match &self.data {
            Data::Clusters(_) if node.size == 0 => self.file.part(0, 0),
            Data::Clusters(clusters) => {
                let runs = clusters.runs(self.members[index] as usize, node.size)?;
                let pieces = runs.into_iter().map(|(at, length)| self.file.part(at, length));
                Ok(File::joined(pieces.collect::<Result<_>>()?))
            }
            Data::Loose(folder, label) => {
                let path = self.manifest.path(node)?;
                let missing = || Error::invalid(format!("incomplete: it is missing from {label}"));
                let file =
                    folder.as_ref().and_then(|it| it.file(&path)).ok_or_else(missing)?.open()?;
                file.part(0, node.size.into()).map_err(|_| incomplete(file.len(), node.size))
            }
        }
    }

    fn verify(&self, index: usize, member: &File) -> Result<bool> {
        let blame = |error: Error| error.within(member.name());
        let stored = self.checksums(self.node(index).file_id).map_err(blame)?;
        if stored.is_empty() {
            return super::read_through(member);
        }
        let mut stored = stored.into_iter();
        member.for_blocks(self.manifest.checksum_span(), |span| {
            let expected = stored.next().ok_or_else(|| Error::invalid("it has too few checksums"));
            let actual = adler_from_zero(span) ^ crc32fast::hash(span);
            expected.and_then(|expected| super::compare_crc(actual, expected)).map_err(blame)
        })?;
        Ok(true)
    }

    fn verify_directory(&self) -> Result<()> {
        let Manifest { start, header, .. } = self.manifest;
        let length = u64::from(header[6]).max(MANIFEST_HEADER as u64);
        let mut bytes = self.file.field("manifest", start, length)?;
        bytes[MANIFEST_HEADER - 8..MANIFEST_HEADER].fill(0);
        super::compare_crc(adler_from_zero(&bytes), header[13]).map_err(|e| e.within("manifest"))
    }
}

/// Adler-32, but from 0 where the standard starts from 1.
fn adler_from_zero(bytes: &[u8]) -> u32 {
    const MODULUS: u32 = 65521;
    /// The most bytes whose sums cannot overflow.
    const RUN: usize = 5552;
    let (mut low, mut high) = (0, 0);
    for run in bytes.chunks(RUN) {
        for &byte in run {
            low += u32::from(byte);
            high += low;
        }
        (low, high) = (low % MODULUS, high % MODULUS);
    }
    high << 16 | low
}
