//! The measures in a TrueType file, in ems.

use crate::{Error, Result};
use std::borrow::Cow;
use std::ops::Range;
use swash::{CacheKey, Charmap, FontRef};

/// A TrueType file at no particular size.
pub(super) struct Typeface {
    file: Cow<'static, [u8]>,
    offset: u32,
    key: CacheKey,
    /// Equal for equal files.
    pub id: u64,
    /// The two parts of the cell.
    pub ascent: f32,
    pub descent: f32,
}

/// A typeface with its tables found, ready to measure a run of text.
pub(super) struct Measures<'a> {
    characters: Charmap<'a>,
    /// Each glyph's advance and bearing. The last serves all later glyphs.
    advances: &'a [[u8; 4]],
    /// Sorted pairs of glyphs, each with its adjustment.
    kerning: &'a [[u8; 6]],
    font: FontRef<'a>,
    em: f32,
}

impl Typeface {
    pub fn new(file: Cow<'static, [u8]>, id: u64) -> Result<Self> {
        let font = FontRef::from_index(&file, 0).ok_or(Error::invalid("not a TrueType font"))?;
        let units = f32::from(word(table(&font, b"head"), 18));
        // Windows sizes a cell by the OS/2 table, and the games were made for Windows.
        let (windows, mac) = (table(&font, b"OS/2"), table(&font, b"hhea"));
        let cell = match [word(windows, 74), word(windows, 76)] {
            [0, 0] => [word(mac, 4), word(mac, 6)],
            cell => cell,
        };
        let [ascent, descent] = cell.map(|side| f32::from((side as i16).unsigned_abs()) / units);
        let whole = word(mac, 34) > 0 && !table(&font, b"hmtx").is_empty();
        if !(whole && (0.25..8.0).contains(&(ascent + descent))) {
            return Err(Error::invalid("the font's metrics are missing or damaged"));
        }
        let (offset, key) = (font.offset, font.key);
        Ok(Self { file, offset, key, id, ascent, descent })
    }

    pub fn font(&self) -> FontRef<'_> {
        FontRef { data: &self.file, offset: self.offset, key: self.key }
    }

    /// The em, in whole pixels, that gives a cell this high. The font may list it.
    pub fn whole_em(&self, height: f32) -> f32 {
        let nearest = (height / (self.ascent + self.descent)).round().max(1.0);
        // A damaged list must not make the letters huge.
        let is_likely = |em: &f32| (nearest / 2.0..nearest * 2.0).contains(em);
        let listed = listed_em(table(&self.font(), b"VDMX"), height.round() as i32);
        listed.map(f32::from).filter(is_likely).unwrap_or(nearest)
    }

    pub fn measures(&self) -> Measures<'_> {
        let font = self.font();
        let kern = table(&font, b"kern");
        let plain_pairs = word(kern, 0) == 0 && word(kern, 8) == 1;
        let pairs = kern.get(18..).filter(|_| plain_pairs).unwrap_or(&[]).as_chunks().0;
        let advances = table(&font, b"hmtx").as_chunks().0;
        Measures {
            characters: font.charmap(),
            advances: &advances[..advances.len().min(word(table(&font, b"hhea"), 34).into())],
            kerning: &pairs[..pairs.len().min(word(kern, 10).into())],
            font,
            em: f32::from(word(table(&font, b"head"), 18)),
        }
    }
}

impl Measures<'_> {
    pub fn glyph(&self, c: char) -> Option<u16> {
        Some(self.characters.map(c)).filter(|&glyph| glyph != 0)
    }

    pub fn advance(&self, glyph: u16) -> f32 {
        let entry = self.advances.get(usize::from(glyph)).or(self.advances.last());
        entry.map_or(0.0, |entry| f32::from(word(entry, 0)) / self.em)
    }

    pub fn kerning(&self, left: u16, right: u16) -> f32 {
        let pair = u32::from(left) << 16 | u32::from(right);
        let key = |&[a, b, c, d, ..]: &[u8; 6]| u32::from_be_bytes([a, b, c, d]);
        let found = self.kerning.binary_search_by_key(&pair, key);
        found.map_or(0.0, |index| f32::from(word(&self.kerning[index], 4) as i16) / self.em)
    }

    /// From the pen to the left and right edges of the glyph's ink. For outlines that are not
    /// TrueType's own, the advance stands in.
    pub fn ink(&self, glyph: u16) -> Range<f32> {
        let (places, index) = (table(&self.font, b"loca"), usize::from(glyph));
        let start = match word(table(&self.font, b"head"), 50) {
            0 => usize::from(word(places, 2 * index)) * 2,
            _ => {
                usize::from(word(places, 4 * index)) << 16
                    | usize::from(word(places, 4 * index + 2))
            }
        };
        match table(&self.font, b"glyf").get(start..) {
            Some(header) if header.len() >= 10 => {
                let edge = |at| f32::from(word(header, at) as i16) / self.em;
                edge(2)..edge(6)
            }
            _ => 0.0..self.advance(glyph),
        }
    }
}

/// The least em to which a table of vertical device metrics gives this height, for square pixels.
fn listed_em(vdmx: &[u8], height: i32) -> Option<u16> {
    let count = usize::from(word(vdmx, 4));
    let ratios: &[[u8; 4]] = vdmx.get(6..6 + 4 * count)?.as_chunks().0;
    let square =
        ratios.iter().position(|ratio| matches!(ratio, [_, 0, 0, 0] | [_, 1, 0 | 1, 1..=255]))?;
    let group = vdmx.get(usize::from(word(vdmx, 6 + 4 * count + 2 * square))..)?;
    let records: &[[u8; 6]] = group.get(4..)?.as_chunks().0;
    let edge = |record: &[u8], at| i32::from(word(record, at) as i16);
    let mut records = records.iter().take(word(group, 0).into());
    records.find(|it| edge(*it, 2) - edge(*it, 4) == height).map(|it| word(it, 0))
}

fn table<'a>(font: &FontRef<'a>, tag: &[u8; 4]) -> &'a [u8] {
    font.table(u32::from_be_bytes(*tag)).unwrap_or(&[])
}

/// The big-endian 16 bits at an offset; 0 past the end.
fn word(table: &[u8], at: usize) -> u16 {
    table.get(at..).and_then(|rest| rest.first_chunk()).map_or(0, |&pair| u16::from_be_bytes(pair))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_listed_em_for_square_pixels_is_taken() {
        // Two ratios, 2:1 and 1:1, the places of their groups, and the groups.
        let header = [1, 2, 2, 0x0102, 0x0101, 0x0101, 0x0101, 18, 28];
        let (wide, square) = ([1, 0, 9, 11, -3], [3, 0, 11, 11, -3, 12, 11, -3, 13, 13, -3]);
        let words = header.into_iter().chain(wide).chain(square);
        let vdmx: Vec<_> = words.flat_map(i16::to_be_bytes).collect();
        assert_eq!([14, 15, 16].map(|it| listed_em(&vdmx, it)), [Some(11), None, Some(13)]);
        assert!((0..vdmx.len()).all(|end| listed_em(&vdmx[..end], 16).is_none()));
    }
}
