//! Decoding Smacker's palettes and blocks.

use super::tree::{WordTree, Words};
use super::{FULL, HAS_PALETTE, SKIP, Smacker, TWO_COLOUR, run_length, widen};
use crate::gfx::Picture;
use crate::video::bits::Bits;
use crate::video::{CHUNK_TOO_LONG, Damage, Frames, split_word};

/// Four rows of four indices, the leftmost in the lowest byte.
type Block = [u32; 4];

pub struct Decoder {
    format: Smacker,
    /// For masks, colour pairs, pixel pairs and runs.
    trees: [WordTree; 4],
    palette: [[u8; 3]; 256],
    indices: Vec<u8>,
}

impl Decoder {
    pub fn new(format: Smacker, trees: &[u8]) -> Result<Self, Damage> {
        let bits = &mut Bits::new(trees);
        let mut tree = || WordTree::read(bits);
        let trees = [tree()?, tree()?, tree()?, tree()?];
        let indices = vec![0; format.width * format.height];
        Ok(Self { format, trees, palette: [[0; 3]; 256], indices })
    }

    fn update_palette(&mut self, chunk: &[u8]) -> Result<(), Damage> {
        let mut bytes = chunk.iter().copied();
        let mut byte = || bytes.next().ok_or("the palette ends too soon");
        let mut new = Vec::with_capacity(256);
        while new.len() < 256 {
            let (source, count) = match byte()? {
                first @ 0x80.. => (new.len(), first - 0x7f),
                first @ 0x40.. => (byte()?.into(), first - 0x3f),
                red => {
                    new.push([red, byte()?, byte()?].map(widen));
                    continue;
                }
            };
            let kept = self.palette.get(source..source + usize::from(count).min(256 - new.len()));
            new.extend(kept.ok_or("the palette copies an entry past the last")?);
        }
        self.palette.copy_from_slice(&new);
        Ok(())
    }

    fn update_blocks(&mut self, data: &[u8]) -> Result<(), Damage> {
        let mut stream = Bits::new(data);
        let bits = &mut stream;
        let [mut masks, mut colours, mut pairs, mut runs] =
            self.trees.each_ref().map(WordTree::words);
        let mut grid = Grid::new(&mut self.indices, self.format.width, self.format.height);
        while grid.remaining > 0 {
            bits.refill();
            let run = runs.next(bits);
            let count = run_length(run >> 2 & 63).min(grid.remaining);
            match run & 3 {
                TWO_COLOUR => grid.draw(count, || {
                    bits.refill();
                    let colours = colours.next(bits);
                    two_colour_block(colours, masks.next(bits))
                }),
                FULL if self.format.version_4 && bits.bit() => grid.draw(count, || {
                    let (top, bottom) = (wide_row(pairs.next(bits)), wide_row(pairs.next(bits)));
                    [top, top, bottom, bottom]
                }),
                FULL if self.format.version_4 && bits.bit() => grid.draw(count, || {
                    let (top, bottom) = (row(&mut pairs, bits), row(&mut pairs, bits));
                    [top, top, bottom, bottom]
                }),
                FULL => grid.draw(count, || {
                    let pairs = &mut pairs;
                    [row(pairs, bits), row(pairs, bits), row(pairs, bits), row(pairs, bits)]
                }),
                SKIP => grid.skip(count),
                _ => grid.draw(count, || [repeated((run >> 8) as u8); 4]),
            }
            bits.check()?;
        }
        Ok(())
    }
}

impl Frames for Decoder {
    fn rewind(&mut self) {
        self.palette = [[0; 3]; 256];
        self.indices.fill(0);
    }

    fn decode(&mut self, frame: usize, mut packet: &[u8]) -> Result<(), Damage> {
        let contents = self.format.contents[frame];
        if contents & HAS_PALETTE != 0 {
            let length = 4 * usize::from(*packet.first().ok_or(CHUNK_TOO_LONG)?);
            self.update_palette(packet.get(1..length).ok_or(CHUNK_TOO_LONG)?)?;
            packet = &packet[length..];
        }
        for _ in 0..(contents & !HAS_PALETTE).count_ones() {
            let length = split_word(packet)?.0;
            packet = packet.get(length..).filter(|_| length >= 4).ok_or(CHUNK_TOO_LONG)?;
        }
        if packet.is_empty() { Ok(()) } else { self.update_blocks(packet) }
    }

    fn picture(&self) -> Picture {
        let Smacker { width, height, row_repeats, key, .. } = self.format;
        let table = self.palette.map(|[r, g, b]| {
            u32::from_ne_bytes(if key == Some([r, g, b]) { [0; 4] } else { [r, g, b, 255] })
        });
        let mut pixels = Vec::with_capacity(width * height * row_repeats);
        for row in self.indices.chunks(width).flat_map(|row| std::iter::repeat_n(row, row_repeats))
        {
            pixels.extend(row.iter().map(|&index| table[usize::from(index)].to_ne_bytes()));
        }
        Picture::new(width as u32, (height * row_repeats) as u32, pixels)
    }

    fn planes(&self) -> Vec<u8> {
        [&self.indices, self.palette.map(|[r, g, b]| [b, g, r, 255]).as_flattened()].concat()
    }
}

/// A cursor over the picture's whole blocks.
struct Grid<'a> {
    indices: &'a mut [u8],
    width: usize,
    row: usize,
    column: usize,
    remaining: usize,
}

impl<'a> Grid<'a> {
    fn new(indices: &'a mut [u8], width: usize, height: usize) -> Self {
        Self { indices, width, row: 0, column: 0, remaining: (width / 4) * (height / 4) }
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.remaining -= count;
        self.column += count;
        while self.column >= self.width / 4 {
            self.column -= self.width / 4;
            self.row += 1;
        }
    }

    #[inline(always)]
    fn draw(&mut self, count: usize, mut block: impl FnMut() -> Block) {
        for _ in 0..count {
            let corner = 4 * (self.row * self.width + self.column);
            let place = &mut self.indices[corner..][..3 * self.width + 4];
            for (y, row) in block().into_iter().enumerate() {
                place[y * self.width..][..4].copy_from_slice(&row.to_le_bytes());
            }
            self.skip(1);
        }
    }
}

fn repeated(index: u8) -> u32 {
    u32::from(index) * 0x0101_0101
}

#[inline(always)]
fn two_colour_block(colours: u16, mask: u16) -> Block {
    let [low, high] = colours.to_le_bytes().map(repeated);
    [0, 4, 8, 12].map(|shift| {
        // The product moves each of the four bits to the bottom of a byte.
        let chosen = ((u32::from(mask >> shift & 15) * 0x0020_4081) & 0x0101_0101) * 0xff;
        low ^ ((low ^ high) & chosen)
    })
}

/// The right half comes first.
#[inline(always)]
fn row(pairs: &mut Words, bits: &mut Bits) -> u32 {
    bits.refill();
    u32::from(pairs.next(bits)) << 16 | u32::from(pairs.next(bits))
}

fn wide_row(pair: u16) -> u32 {
    let [left, right] = pair.to_le_bytes();
    u32::from_le_bytes([left, left, right, right])
}
