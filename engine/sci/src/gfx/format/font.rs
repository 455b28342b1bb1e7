//! Bitmap fonts.

use super::at;
use crate::gfx::rect::Point;
use wayfarer_core::Result;

/// A glyph for each byte of text.
#[derive(Clone, Debug, Default)]
pub struct Font {
    /// The height of a line. A glyph may be taller.
    pub line_height: u8,
    pub glyphs: Vec<Glyph>,
}

/// One character's shape. Its width is also how far the pen moves.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    pub width: u8,
    pub height: u8,
    rows: Vec<u8>,
}

impl Font {
    pub fn parse(data: &[u8]) -> Result<Self> {
        let mut header = at(data, "the glyph count", 2)?;
        let count = header.u16("the glyph count")?.min(256);
        let line_height = header.u16("the line height")? as u8;
        let mut glyphs = Vec::with_capacity(count.into());
        for _ in 0..count {
            let offset = header.u16("a glyph's offset")?;
            glyphs.push(Glyph::parse(data.get(offset.into()..).unwrap_or_default()));
        }
        Ok(Self { line_height, glyphs })
    }

    pub fn glyph(&self, code: u8) -> &Glyph {
        static NONE: Glyph = Glyph { width: 0, height: 0, rows: Vec::new() };
        self.glyphs.get(usize::from(code)).unwrap_or(&NONE)
    }
}

impl Glyph {
    /// Fan translations have glyphs that lie outside the font. Those are blank.
    fn parse(data: &[u8]) -> Self {
        let &[width, height, ref rows @ ..] = data else { return Self::default() };
        let size = usize::from(width.div_ceil(8)) * usize::from(height);
        Self { width, height, rows: rows[..size.min(rows.len())].to_vec() }
    }

    /// The inked pixels, from the top-left corner.
    pub fn ink(&self) -> impl Iterator<Item = Point> {
        let rows = self.rows.chunks(self.width.div_ceil(8).max(1).into());
        (0..).zip(rows).flat_map(|(y, row)| {
            let inked = |x: &u8| row.get(usize::from(x / 8)).is_some_and(|b| b << (x % 8) >= 0x80);
            (0..self.width).filter(inked).map(move |x| Point::new(x.into(), y))
        })
    }
}
