//! TM texture sets: opaque textures of up to 256 colours, with their smaller levels.

use super::biff::{Biff, Chunk, Payload};
use super::fields::{ReadFields, WriteFields};
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::gfx::Picture;
use wayfarer_core::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TextureSet {
    pub palettes: Vec<Palette>,
}

/// Colours, and the textures that use them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Palette {
    /// Written as 256 entries; those that are missing are black.
    pub colours: Vec<[u8; 3]>,
    pub textures: Vec<Texture>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Texture {
    /// With its `.bmp` suffix; matched without regard to case.
    pub name: String,
    pub unknown: u8,
    pub width: u32,
    pub height: u32,
    /// Palette indices, at least one level. Each level halves both sides, which stay above 0.
    pub levels: Vec<Vec<u8>>,
}

impl TextureSet {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut palettes = Vec::new();
        for payload in Biff::read(bytes)?.into_payloads() {
            match (payload, palettes.last_mut()) {
                (Payload::Palette(colours), _) => palettes.push(Palette {
                    colours: colours.iter().map(|colour| colour.map(|part| part as u8)).collect(),
                    textures: Vec::new(),
                }),
                // An empty texture must not cost the figure all its others.
                (Payload::Texture(texture), _) if texture.levels.is_empty() => {}
                (Payload::Texture(texture), Some(palette)) => palette.textures.push(texture),
                (Payload::Texture(Texture { name, .. }), None) => {
                    return Err(Error::invalid(format!("texture {name:?} has no palette")));
                }
                _ => {}
            }
        }
        Ok(Self { palettes })
    }

    pub fn write(&self) -> Result<Vec<u8>> {
        let chunks = self.palettes.iter().map(|palette| {
            let colours =
                palette.table().iter().map(|&[r, g, b, _]| [r, g, b].map(u16::from)).collect();
            let textures = palette.textures.iter().cloned().map(Payload::Texture);
            let children = textures.map(|texture| Chunk::new(texture, Vec::new())).collect();
            Chunk::new(Payload::Palette(colours), children)
        });
        Biff::new(chunks.collect()).write()
    }

    /// Each texture's name and levels, the largest first.
    pub fn pictures(&self) -> impl Iterator<Item = (&str, Vec<Picture>)> {
        self.palettes.iter().flat_map(|palette| {
            palette.textures.iter().map(|texture| (&*texture.name, texture.pictures(palette)))
        })
    }
}

impl Palette {
    fn table(&self) -> [[u8; 4]; 256] {
        std::array::from_fn(|index| {
            let [r, g, b] = self.colours.get(index).copied().unwrap_or_default();
            [r, g, b, 255]
        })
    }
}

impl Texture {
    /// Every level, the largest first.
    pub fn pictures(&self, palette: &Palette) -> Vec<Picture> {
        let table = palette.table();
        let levels = level_sizes(self.width, self.height).zip(&self.levels);
        let pictures = levels.map(|((width, height), indices)| {
            let pixels = indices.iter().map(|&index| table[usize::from(index)]).collect();
            Picture::new(width, height, pixels)
        });
        pictures.collect()
    }

    pub(super) fn read(reader: &mut Reader) -> Result<Self> {
        let (name, unknown) = (reader.name16("texture name")?, reader.u8("texture")?);
        let [width, height, level_count] = reader.numbers("texture size")?;
        Picture::check_size(width, height)?;
        let levels = level_sizes(width, height)
            .take(level_count as usize)
            .map(|(width, height)| Ok(reader.bytes("texels", (width * height) as usize)?.to_vec()))
            .collect::<Result<_>>()?;
        Ok(Self { name, unknown, width, height, levels })
    }

    pub(super) fn write(&self, writer: &mut Writer) -> Result<()> {
        self.check()?;
        writer.name16(&self.name)?.u8(self.unknown);
        writer.u32(self.width).u32(self.height).list(&self.levels, |w, level| _ = w.bytes(level));
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let Self { name, width, height, levels, .. } = self;
        Picture::check_size(*width, *height)?;
        let sizes = level_sizes(*width, *height).map(|(width, height)| (width * height) as usize);
        if levels.is_empty() || !sizes.take(levels.len()).eq(levels.iter().map(Vec::len)) {
            return Err(Error::invalid(format!(
                "texture {name:?} is {width}x{height}, which its {} levels do not fit",
                levels.len()
            )));
        }
        Ok(())
    }
}

fn level_sizes(width: u32, height: u32) -> impl Iterator<Item = (u32, u32)> {
    std::iter::successors(Some((width, height)), |(width, height)| Some((width / 2, height / 2)))
        .take_while(|&(width, height)| width > 0 && height > 0)
}
