//! A typeface at a size.

use super::typeface::Typeface;
use super::{Align, Layout};
use crate::{Result, hash};
use std::sync::{Arc, OnceLock};

/// The bundled typefaces. `Regular` covers Latin, Greek, Cyrillic and Hebrew, and supplies any
/// character that another font lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Regular,
    Bold,
    Serif,
    Mono,
}

impl Face {
    pub(super) fn typeface(self) -> &'static Arc<Typeface> {
        static PARSED: [OnceLock<Arc<Typeface>>; 4] = [const { OnceLock::new() }; 4];
        PARSED[self as usize].get_or_init(|| {
            let file = match self {
                Self::Regular => dejavu::sans::regular(),
                Self::Bold => dejavu::sans::bold(),
                Self::Serif => dejavu::serif::regular(),
                Self::Mono => dejavu::sans_mono::regular(),
            };
            Arc::new(Typeface::new(file.into(), self as u64).expect("a bundled font is valid"))
        })
    }
}

/// A typeface at a size on the 640x480 screen. Cloning one is cheap.
#[derive(Clone)]
pub struct Font {
    pub(super) typeface: Arc<Typeface>,
    height: f32,
    /// The height of the typeface's own cell, as a part of `height`.
    letters: f32,
    pub(super) stretch: f32,
    /// A font from a file has an em of whole pixels, which this is.
    whole_em: Option<f32>,
}

impl Font {
    /// `height` is that of the cell, ascent plus descent, and also the distance between lines.
    pub fn bundled(face: Face, height: f32) -> Self {
        let typeface = Arc::clone(face.typeface());
        Self { typeface, height, letters: 1.0, stretch: 1.0, whole_em: None }.sized(height)
    }

    /// Reads a TrueType or OpenType file. It is sized as on Windows, to an em of whole pixels, since
    /// that is what the boxes of a game were made for.
    pub fn from_bytes(file: impl Into<Vec<u8>>, height: f32) -> Result<Self> {
        let file = file.into();
        let id = hash::of_bytes(&file);
        let typeface = Arc::new(Typeface::new(file.into(), id)?);
        Ok(Self { typeface, height, letters: 1.0, stretch: 1.0, whole_em: Some(1.0) }.sized(height))
    }

    /// The same typeface with another cell height, which is held between 1 and 480.
    #[must_use]
    pub fn sized(&self, height: f32) -> Self {
        let height = if height >= 1.0 { height.min(480.0) } else { 1.0 };
        let whole_em = self.whole_em.map(|_| self.typeface.whole_em(height));
        Self { height, whole_em, ..self.clone() }
    }

    /// The same font with its letters `factor` times as wide as they were designed.
    #[must_use]
    pub fn stretched(&self, factor: f32) -> Self {
        Self { stretch: if factor >= 0.25 { factor.min(4.0) } else { 0.25 }, ..self.clone() }
    }

    /// The same font with its letters shrunk to `part` of their size, in lines as high as before.
    #[must_use]
    pub fn shrunk(&self, part: f32) -> Self {
        Self { letters: if part >= 0.25 { part.min(1.0) } else { 0.25 }, ..self.clone() }
    }

    pub fn height(&self) -> f32 {
        self.height
    }

    /// A number that is equal for fonts that draw alike.
    pub fn hash(&self) -> u64 {
        let size = u64::from(self.height.to_bits()) << 32 | u64::from(self.stretch.to_bits());
        hash::mix(hash::mix(self.typeface.id, size), self.letters.to_bits().into())
    }

    /// Breaks text at its line breaks, and at spaces to keep it within `width`. A word that is
    /// wider still is broken between letters.
    pub fn layout(&self, text: &str, width: f32, align: Align) -> Layout {
        Layout::new(self, text, width, align)
    }

    /// The [`Layout::hash`] of that layout, without the work of making it.
    pub fn layout_hash(&self, text: &str, width: f32, align: Align) -> u64 {
        let shape = u64::from(width.to_bits()) << 8 | align as u64;
        hash::mix(hash::mix(hash::of_bytes(text.as_bytes()), self.hash()), shape)
    }

    /// Whether it, or the typeface that it falls back on, has a glyph for a character.
    pub fn has(&self, character: char) -> bool {
        let faces = [&self.typeface, Face::Regular.typeface()];
        faces.iter().any(|face| face.measures().glyph(character).is_some())
    }

    /// Lays text out with no wrapping.
    pub fn line(&self, text: &str) -> Layout {
        self.layout(text, f32::INFINITY, Align::Left)
    }

    /// The width of text with no wrapping.
    pub fn width(&self, text: &str) -> f32 {
        self.line(text).width()
    }

    /// The height of an em in pixels. Glyphs of the fallback typeface take the same one.
    pub(super) fn em(&self) -> f32 {
        let exact = self.height / (self.typeface.ascent + self.typeface.descent);
        self.whole_em.unwrap_or(exact) * self.letters
    }

    /// From the top of a line.
    pub(super) fn baseline(&self) -> f32 {
        let exact = self.height * (1.0 - self.letters) / 2.0 + self.typeface.ascent * self.em();
        if self.whole_em.is_some() { exact.ceil() } else { exact }
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Font({:x}, {} high, {} wide)", self.typeface.id, self.height, self.stretch)
    }
}
