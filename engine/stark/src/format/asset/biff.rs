//! BIFF, the tree of chunks that holds texture sets and prop meshes. It keeps all that a file
//! says; [`TextureSet`](super::TextureSet) and [`Prop`](super::Prop) keep what is drawn.

use super::fields::{ReadFields, WriteFields};
use super::prop::{Geometry, Material};
use super::tm::Texture;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result, limits};

const START: u32 = 0xf0f0_f0f0;
const END: u32 = 0x0f0f_0f0f;
const LEAST_CHUNK_BYTES: usize = 24;

const PALETTE: u32 = 0x02fa_f082;
const TEXTURE: u32 = 0x02fa_f080;
const SCENE: u32 = 0x05a4_aa94;
const NODE: u32 = 0x05a4_aa89;
const GEOMETRY: u32 = 0x05a4_aa8d;
const MATERIAL: u32 = 0x05a4_aa8e;

#[derive(Clone, Debug, PartialEq)]
pub struct Biff {
    /// 1 or 2 in known files. Chunks have a revision from version 2 on.
    pub version: u32,
    pub unknown: [u32; 2],
    pub chunks: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chunk {
    pub unknown: u32,
    pub revision: u32,
    pub payload: Payload,
    /// The payload as it was read, since a name may be stored with or without a final NUL. It is
    /// written back for as long as it says what `payload` says.
    pub stored: Vec<u8>,
    pub children: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Payload {
    /// Red, green and blue, each in the low byte.
    Palette(Vec<[u16; 3]>),
    Texture(Texture),
    Scene {
        start_time: u32,
        end_time: u32,
    },
    Node(String),
    Geometry(Geometry),
    Material(Material),
    Other {
        kind: u32,
        bytes: Vec<u8>,
    },
}

impl Biff {
    pub fn new(chunks: Vec<Chunk>) -> Self {
        Self { version: 2, unknown: [0; 2], chunks }
    }

    pub fn read(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        if reader.bytes("signature", 4)? != b"BIFF" {
            return Err(Error::invalid("not a texture set or prop: it does not start with BIFF"));
        }
        let version = reader.u32("version")?;
        let unknown = reader.numbers("header")?;
        Ok(Self { version, unknown, chunks: read_chunks(reader, version, 0)? })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let mut writer = Writer::default();
        writer.bytes(b"BIFF").u32(self.version).numbers(&self.unknown);
        write_chunks(&mut writer, self.version, &self.chunks)?;
        Ok(writer.0)
    }

    /// Every payload of the tree, in file order.
    pub fn into_payloads(self) -> impl Iterator<Item = Payload> {
        let mut pending = Vec::from_iter(self.chunks.into_iter().rev());
        std::iter::from_fn(move || {
            let chunk = pending.pop()?;
            pending.extend(chunk.children.into_iter().rev());
            Some(chunk.payload)
        })
    }
}

impl Chunk {
    pub fn new(payload: Payload, children: Vec<Chunk>) -> Self {
        Self { unknown: 0, revision: 0, payload, stored: Vec::new(), children }
    }
}

fn read_chunks(reader: &mut Reader, version: u32, depth: u32) -> Result<Vec<Chunk>> {
    limits::TREE_DEPTH.check(depth)?;
    reader.list("chunks", LEAST_CHUNK_BYTES, |reader| {
        reader.expect("chunk start marker", START)?;
        let [kind, unknown, size] = reader.numbers("chunk header")?;
        let revision = if version >= 2 { reader.u32("chunk revision")? } else { 0 };
        let (start, rest) = (reader.offset(), reader.rest());
        let payload = Payload::read(reader, kind, revision, size as usize)?;
        // Some files are right in their fields and others in their sizes.
        if !reader.rest().starts_with(&END.to_le_bytes()) {
            reader.seek("chunk end", start.saturating_add(size as usize))?;
        }
        let stored = rest[..reader.offset() - start].to_vec();
        reader.expect("chunk end marker", END)?;
        let children = read_chunks(reader, version, depth + 1)?;
        Ok(Chunk { unknown, revision, payload, stored, children })
    })
}

fn write_chunks(writer: &mut Writer, version: u32, chunks: &[Chunk]) -> Result<()> {
    writer.u32(chunks.len() as u32);
    for chunk in chunks {
        let revision = (version >= 2).then_some(chunk.revision);
        let mut payload = Writer::default();
        let kind = chunk.payload.write(&mut payload, revision.unwrap_or(0))?;
        let Chunk { stored, .. } = chunk;
        let was =
            Payload::read(&mut Reader::new(stored), kind, revision.unwrap_or(0), stored.len());
        let payload = if was.as_ref() == Ok(&chunk.payload) { stored } else { &payload.0 };
        writer.numbers(&[START, kind, chunk.unknown, payload.len() as u32]);
        writer.numbers(revision.as_slice()).bytes(payload).u32(END);
        write_chunks(writer, version, &chunk.children)?;
    }
    Ok(())
}

impl Payload {
    fn read(reader: &mut Reader, kind: u32, revision: u32, size: usize) -> Result<Self> {
        Ok(match kind {
            PALETTE => Self::Palette(reader.list("palette", 6, |reader| {
                Ok([reader.u16("red")?, reader.u16("green")?, reader.u16("blue")?])
            })?),
            TEXTURE => Self::Texture(Texture::read(reader)?),
            SCENE => {
                let [start_time, end_time] = reader.numbers("scene times")?;
                Self::Scene { start_time, end_time }
            }
            NODE => Self::Node(reader.name16("node name")?),
            GEOMETRY => Self::Geometry(Geometry::read(reader, revision)?),
            MATERIAL => Self::Material(Material::read(reader)?),
            _ => Self::Other { kind, bytes: reader.bytes("chunk", size)?.to_vec() },
        })
    }

    /// Returns the chunk's kind.
    fn write(&self, writer: &mut Writer, revision: u32) -> Result<u32> {
        match self {
            Self::Palette(colours) => {
                writer.list(colours, |writer, &[r, g, b]| _ = writer.u16(r).u16(g).u16(b));
                Ok(PALETTE)
            }
            Self::Texture(texture) => texture.write(writer).map(|()| TEXTURE),
            Self::Scene { start_time, end_time } => {
                writer.u32(*start_time).u32(*end_time);
                Ok(SCENE)
            }
            Self::Node(name) => writer.name16(name).map(|_| NODE),
            Self::Geometry(geometry) => geometry.write(writer, revision).map(|()| GEOMETRY),
            Self::Material(material) => material.write(writer).map(|()| MATERIAL),
            Self::Other { kind, bytes } => {
                writer.bytes(bytes);
                Ok(*kind)
            }
        }
    }
}
