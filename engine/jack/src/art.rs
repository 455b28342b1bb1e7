//! An animation's pictures, decoded and coloured when they are first drawn.

use super::cache::Cache;
use super::format::Tag;
use super::format::animation::{Animation, Casts, FRAME_MS};
use super::format::palette::{self, Palette};
use super::format::rlep::Rlep;
use super::library::parse;
use std::sync::Arc;
use wayfarer_core::gfx::Picture;
use wayfarer_core::vfs::Srf;
use wayfarer_core::{Error, Result};

/// An animation with all that its pictures need.
pub struct Art {
    pub animation: Animation,
    palette: Palette,
    /// The `RLEP` of each strip of an off3.
    strips: Vec<Rlep>,
    pictures: Cache<(u16, [bool; 2]), Result<Arc<Picture>>, 96>,
}

impl Art {
    /// Without a palette, an off4 gets that of generation 2.
    pub fn new(animation: Animation, strips: Vec<Rlep>, palette: Option<Palette>) -> Self {
        let palette = palette.unwrap_or_else(palette::generation_2);
        Self { animation, palette, strips, pictures: Cache::default() }
    }

    pub fn read(srf: &Srf, tag: Tag, id: i32, palette: Option<Palette>) -> Result<Self> {
        let read = if tag == Tag::OFF3 { Animation::read_off3 } else { Animation::read_off4 };
        let animation = parse(srf, tag, id, read)?;
        let mut rleps = Vec::new();
        if let Casts::Strips(strips) = &animation.casts {
            wayfarer_core::limits::QUIZ_STRIPS.check(strips.len())?;
            for strip in strips {
                if strip.kind != 1 {
                    let message =
                        format!("{}:{tag}/{id}: a strip of kind {}", srf.name(), strip.kind);
                    return Err(Error::unsupported(message));
                }
                rleps.push(parse(srf, Tag::RLEP, strip.rlep.into(), Rlep::read)?);
            }
        }
        Ok(Self::new(animation, rleps, palette))
    }

    /// How long the sequence from this frame lasts; 0 if there is no such frame.
    pub fn ms(&self, first: u16) -> u32 {
        self.animation.played_from(first).map_or(0, |frames| frames.len() as u32 * FRAME_MS)
    }

    /// The numbers of all casts that have a picture.
    pub fn casts(&self) -> Vec<u16> {
        match &self.animation.casts {
            Casts::Packed(casts) => (1..=casts.len() as u16).collect(),
            Casts::Strips(strips) => {
                let pictures = strips.iter().zip(&self.strips).flat_map(|(strip, rlep)| {
                    let casts =
                        rlep.numbers().map(|number| i32::from(strip.first) + i32::from(number));
                    casts.filter(|&cast| cast <= strip.last.into())
                });
                pictures.filter_map(|cast| u16::try_from(cast).ok()).collect()
            }
        }
    }

    pub fn picture(&self, cast: u16, mirrors: [bool; 2]) -> Result<Arc<Picture>> {
        self.pictures.get((cast, mirrors), || {
            let missing = || Error::not_found("there is no such picture");
            let decoded = match &self.animation.casts {
                Casts::Packed(casts) => (casts.get(usize::from(cast).wrapping_sub(1)))
                    .map(|packed| (packed.decode(), &self.palette[..])),
                Casts::Strips(strips) => (strips.iter().zip(&self.strips))
                    .find(|(strip, _)| (strip.first..=strip.last).contains(&(cast as i16)))
                    .map(|(strip, rlep)| {
                        (rlep.picture(cast.wrapping_sub(strip.first as u16)), &rlep.colours[..])
                    }),
            };
            let (indexed, colours) = decoded.unwrap_or_else(|| (Err(missing()), &[]));
            let indexed = indexed.map_err(|error| error.within(format_args!("cast {cast}")))?;
            Ok(Arc::new(indexed.mirrored(mirrors).picture(colours)))
        })
    }
}
