//! Uncompressed DDS textures, which mods use.

use super::fields::ReadFields;
use wayfarer_core::bytes::Reader;
use wayfarer_core::gfx::Picture;
use wayfarer_core::{Error, Result};

const HAS_LEVEL_COUNT: u32 = 0x2_0000;
const ALPHA: u32 = 0x01;
const FOUR_CC: u32 = 0x04;
const PALETTE: u32 = 0x20;
const RGB: u32 = 0x40;

#[derive(Clone, Debug)]
pub struct Dds {
    /// At least one, the largest first. They are opaque: models are never blended, so a texel
    /// shows its whole colour whatever its alpha.
    pub levels: Vec<Picture>,
}

impl Dds {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let reader = &mut Reader::new(bytes);
        if reader.bytes("signature", 4)? != b"DDS " {
            return Err(Error::invalid("not a DDS texture: it does not start with \"DDS \""));
        }
        reader.expect("header size", 124)?;
        let [flags, height, width, _pitch, _depth, level_count] = reader.numbers("header")?;
        Picture::check_size(width, height)?;
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!("a texture of {width}x{height} is empty")));
        }
        reader.seek("pixel format", 80)?;
        let texel_bytes = read_pixel_format(reader)?;
        reader.seek("pixels", 128)?;

        let stored = if flags & HAS_LEVEL_COUNT == 0 { 1 } else { level_count };
        let levels = (0..stored.clamp(1, width.max(height).ilog2() + 1)).map(|level| {
            let (width, height) = ((width >> level).max(1), (height >> level).max(1));
            let count = (width * height) as usize;
            let texels = reader.bytes("pixels", count * texel_bytes)?.chunks_exact(texel_bytes);
            Ok(Picture::new(width, height, texels.map(|it| [it[2], it[1], it[0], 255]).collect()))
        });
        Ok(Self { levels: levels.collect::<Result<_>>()? })
    }
}

/// Returns the bytes of one texel.
fn read_pixel_format(reader: &mut Reader) -> Result<usize> {
    let [flags, _four_cc, bits, red, green, blue, alpha] = reader.numbers("pixel format")?;
    let has_alpha = flags & ALPHA != 0;
    let layout_fits = if has_alpha { bits == 32 && alpha == 0xff00_0000 } else { bits == 24 };
    let masks_fit = [red, green, blue] == [0xff_0000, 0xff00, 0xff];
    if flags & (RGB | FOUR_CC | PALETTE) != RGB || !layout_fits || !masks_fit {
        return Err(Error::unsupported(
            "only uncompressed DDS textures are read; save it as R8G8B8 or A8R8G8B8",
        ));
    }
    Ok(bits as usize / 8)
}
