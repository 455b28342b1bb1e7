//! `RLEP`: the run-length coded pictures of generation 1, with their own colours.

use super::Indexed;
use std::collections::BTreeMap;
use wayfarer_core::bytes::{Reader, Writer};
use wayfarer_core::{Error, Result};

const CHUNK_HEADER: usize = 16;

/// A strip of pictures, each decoded when it is asked for.
#[derive(Clone, Debug, Default)]
pub struct Rlep {
    pub colours: Vec<[u8; 3]>,
    opcodes: BTreeMap<u16, Vec<u8>>,
    sizes: BTreeMap<u16, (u16, u16)>,
}

impl Rlep {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let mut r = Reader::new(bytes);
        if &r.array("signature")? != b"RLID" {
            return Err(Error::invalid("the signature is not RLID"));
        }
        r.seek("first chunk's offset", 12)?;
        let first = r.u32_be("first chunk's offset")?;
        r.seek("first chunk", first as usize)?;
        let mut rlep = Self::default();
        while r.rest().len() >= CHUNK_HEADER {
            let (tag, _, number) = (r.array("tag")?, r.u16_be("chunk")?, r.u16_be("chunk")?);
            r.u32_be("chunk")?;
            let length = r.u32_be("chunk length")? as usize;
            let length = length.checked_sub(CHUNK_HEADER).ok_or_else(|| {
                Error::invalid(format!("a chunk before byte {:#x} is too short", r.offset()))
            })?;
            let body = r.bytes("chunk", length)?;
            r.bytes("padding", (length.wrapping_neg() % 4).min(r.rest().len()))?;
            match &tag {
                b"CSTM" => drop(rlep.opcodes.insert(number, body.to_vec())),
                b"CTAB" => {
                    // The count is one byte, so a full table says 0.
                    let count = usize::from(((number >> 8) as u8).wrapping_sub(1)) + 1;
                    let entries = body.as_chunks().0.iter().take(count);
                    rlep.colours = entries.map(|&[_, r, g, b]| [r, g, b]).collect();
                }
                b"IHDR" => {
                    let mut body = Reader::new(body);
                    body.bytes("picture header", 8)?;
                    let height = body.u16_be("height")?;
                    rlep.sizes.insert(number, (body.u16_be("width")?, height));
                }
                _ => {}
            }
        }
        Ok(rlep)
    }

    /// The numbers of the pictures, from 0.
    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        self.opcodes.keys().copied()
    }

    pub fn picture(&self, number: u16) -> Result<Indexed> {
        let (Some(opcodes), Some(&(width, height))) =
            (self.opcodes.get(&number), self.sizes.get(&number))
        else {
            return Err(Error::not_found(format!("there is no picture {number}")));
        };
        decode(opcodes, width, height).map_err(|error| error.within(format!("picture {number}")))
    }

    pub fn write(colours: &[[u8; 3]], pictures: &[Indexed]) -> Vec<u8> {
        let mut w = Writer::default();
        w.bytes(b"RLID").bytes(&[0; 8]).u32_be(32).u32_be(pictures.len() as u32).bytes(&[0; 12]);
        let mut chunk = |tag: &[u8; 4], a: u16, b: u16, body: &[u8]| {
            w.bytes(tag).u16_be(a).u16_be(b).u32_be(0).u32_be((CHUNK_HEADER + body.len()) as u32);
            w.bytes(body).bytes(&[0; 3][..body.len().wrapping_neg() % 4]);
        };
        for (picture, number) in pictures.iter().zip(0..) {
            chunk(b"CSTM", 0xff01, number, &encode(picture));
        }
        let table: Vec<u8> = colours.iter().flat_map(|&[r, g, b]| [0, r, g, b]).collect();
        chunk(b"CTAB", 0, (colours.len() << 8 | 1) as u16, &table);
        for (picture, number) in pictures.iter().zip(0..) {
            let size = [picture.height, picture.width].map(u16::to_be_bytes);
            chunk(b"IHDR", 0, number, &[&[0, 0, 0, 2, 0, 0, 0, 0], size.as_flattened()].concat());
        }
        w.0
    }
}

fn decode(opcodes: &[u8], width: u16, height: u16) -> Result<Indexed> {
    let mut picture = Indexed::transparent(width, height)?;
    let width = usize::from(width);
    let mut r = Reader::new(opcodes);
    let (mut y, mut row) = (0, Vec::new());
    while y < usize::from(height) {
        let opcode = r.u8("opcode")?;
        let (high, operation) = (opcode >> 4, opcode & 15);
        let count = |r: &mut Reader| if high == 0 { r.u8("count") } else { Ok(high) };
        let (count, pair) = match operation {
            0 => {
                if high == 3 {
                    let earlier = usize::from(r.u16_be("row number")?);
                    if earlier >= y {
                        return Err(Error::invalid(format!("row {y} repeats row {earlier}")));
                    }
                    row = picture.pixels[earlier * width..][..width].to_vec();
                }
                row.resize(width, None);
                picture.pixels[y * width..][..width].copy_from_slice(&row);
                row.clear();
                y = if high == 0 { height.into() } else { y + 1 };
                continue;
            }
            1 => (count(&mut r)?, [None; 2]),
            2 => (r.u8("count")?, [Some(high); 2]),
            3..=5 => (operation - 2, [Some(high); 2]),
            6 => {
                let colour = r.u8("colour")?;
                (count(&mut r)?, [Some(colour); 2])
            }
            7 => {
                let count = usize::from(r.u8("count")?);
                if high == 0 {
                    let packed = r.bytes("literals", count.div_ceil(2))?;
                    row.extend(packed.iter().flat_map(|&byte| nibbles(byte)).take(count));
                } else {
                    row.extend(r.bytes("literals", count)?.iter().copied().map(Some));
                }
                (0, [None; 2])
            }
            8 => (count(&mut r)?, nibbles(r.u8("colours")?)),
            9 => (count(&mut r)?, r.array("colours")?.map(Some)),
            _ => continue,
        };
        row.extend(pair.iter().cycle().take(count.into()));
        row.truncate(width);
    }
    Ok(picture)
}

fn nibbles(byte: u8) -> [Option<u8>; 2] {
    [Some(byte >> 4), Some(byte & 15)]
}

fn encode(picture: &Indexed) -> Vec<u8> {
    let mut out = Vec::new();
    for row in picture.pixels.chunks(usize::from(picture.width).max(1)) {
        for run in row.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255)) {
            match run[0] {
                None => out.extend([0x01, run.len() as u8]),
                Some(colour) => out.extend([0x06, colour, run.len() as u8]),
            }
        }
        out.push(0x10);
    }
    out.pop();
    out.push(0x00);
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_that_the_real_sample_lacks() {
        let opcodes = [
            0x01, 1, 0x06, 40, 2, 0x0f, 0x10, // skip 1, colour 40 twice, nothing
            0x08, 3, 0x12, 0x10, // three from the nibbles 1 and 2
            0x30, 0, 0, // row 0 again
            0x09, 9, 50, 60, 0x00, // nine from two bytes, clipped
        ];
        let flat: Vec<u8> =
            decode(&opcodes, 4, 5).unwrap().pixels.iter().map(|p| p.unwrap_or(0)).collect();
        assert_eq!(flat, [0, 40, 40, 0, 1, 2, 1, 0, 0, 40, 40, 0, 50, 60, 50, 60, 0, 0, 0, 0]);
    }
}
