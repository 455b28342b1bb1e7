//! One plane of a Bink frame, and its ten kinds of 8x8 block.

use super::bundles::Bundles;
use super::coefficients::Search;
use super::tables::{INTER_QUANT, INTRA_QUANT, RUN_ORDERS};
use super::transform::inverse_dct;
use crate::video::Damage;
use crate::video::bits::Bits;
use fearless_simd::Level;

const SKIP: u8 = 0;
const BIG: u8 = 1;
const MOTION: u8 = 2;
const RUN: u8 = 3;
const RESIDUE: u8 = 4;
const INTRA: u8 = 5;
const FILL: u8 = 6;
const INTER: u8 = 7;
const PATTERN: u8 = 8;
const RAW: u8 = 9;

type Block = [u8; 64];

pub struct Plane {
    /// The size of the part that is shown.
    pub width: usize,
    pub height: usize,
    /// The size in blocks, all of whose pixels are decoded.
    columns: usize,
    rows: usize,
    /// The number of columns that some count fields are sized for.
    counted: usize,
    stride: usize,
    /// With a spare column and row of blocks, for big blocks that overhang.
    pixels: Vec<u8>,
}

impl Plane {
    /// A plane of a frame of the given size, with one pixel for `shrink` of the frame's each way.
    pub fn new(frame_width: usize, frame_height: usize, shrink: usize, value: u8) -> Self {
        let (width, height) = (frame_width.div_ceil(shrink), frame_height.div_ceil(shrink));
        let (columns, rows) = (width.div_ceil(8), height.div_ceil(8));
        let counted = (frame_width / shrink).div_ceil(8).max(1);
        let stride = 8 * (columns + 1);
        let pixels = vec![value; stride * 8 * (rows + 1)];
        Self { width, height, columns, rows, counted, stride, pixels }
    }

    pub fn fill(&mut self, value: u8) {
        self.pixels.fill(value);
    }

    /// A whole line, of which the first `width` pixels are shown.
    pub fn line(&self, y: usize) -> &[u8] {
        &self.pixels[y * self.stride..][..self.stride]
    }

    pub fn visible_rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height).map(|y| &self.line(y)[..self.width])
    }

    pub fn decode(
        &mut self,
        before: &Self,
        bundles: &mut Bundles,
        bits: &mut Bits,
    ) -> Result<(), Damage> {
        bundles.start(bits, self.columns, self.counted)?;
        let mut blocks =
            Blocks { bundles, bits: *bits, search: Search::new(), level: Level::new() };
        for row in 0..self.rows {
            blocks.bundles.refill(&mut blocks.bits)?;
            self.decode_row(before, &mut blocks, row)?;
        }
        *bits = blocks.bits;
        bits.check()
    }

    fn decode_row(&mut self, before: &Self, blocks: &mut Blocks, row: usize) -> Result<(), Damage> {
        let mut column = 0;
        while column < self.columns {
            let (x, y) = (8 * column, 8 * row);
            let corner = y * self.stride + x;
            column += 1;
            match blocks.bundles.types.take()? {
                SKIP => {
                    let next = blocks.bundles.types.pending().iter().take(self.columns - column);
                    let more = next.take_while(|&&kind| kind == SKIP).count();
                    blocks.bundles.types.take_many(more)?;
                    column += more;
                    self.copy(before, corner, 1 + more);
                }
                BIG => {
                    column += 1;
                    // The second row of a big block was drawn with the first.
                    if row.is_multiple_of(2) {
                        let kind = blocks.bundles.big_types.take()?;
                        self.store_doubled(corner, &blocks.fresh(kind)?);
                    }
                }
                MOTION => self.store(corner, &blocks.moved(before, x, y)?),
                RESIDUE => {
                    let moved = blocks.moved(before, x, y)?;
                    self.store(corner, &add(moved, blocks.residue()));
                }
                INTER => {
                    let (moved, dc) =
                        (blocks.moved(before, x, y)?, blocks.bundles.inter_dc.take()?);
                    self.store(corner, &add(moved, blocks.transformed(dc, &INTER_QUANT)));
                }
                kind => self.store(corner, &blocks.fresh(kind)?),
            }
        }
        Ok(())
    }

    /// Copies some blocks in a row from the same place in the frame before.
    #[inline(always)]
    fn copy(&mut self, before: &Self, corner: usize, count: usize) {
        if count < 4 {
            for corner in (0..count).map(|block| corner + 8 * block) {
                self.store(corner, &before.load(corner));
            }
        } else {
            for start in (0..8).map(|y| corner + y * self.stride) {
                self.pixels[start..][..8 * count]
                    .copy_from_slice(&before.pixels[start..][..8 * count]);
            }
        }
    }

    #[inline(always)]
    fn load(&self, corner: usize) -> Block {
        let (mut block, area) = ([0; 64], &self.pixels[corner..][..7 * self.stride + 8]);
        for (y, row) in block.chunks_exact_mut(8).enumerate() {
            row.copy_from_slice(&area[y * self.stride..][..8]);
        }
        block
    }

    #[inline(always)]
    fn store(&mut self, corner: usize, block: &Block) {
        let area = &mut self.pixels[corner..][..7 * self.stride + 8];
        for (y, row) in block.chunks_exact(8).enumerate() {
            area[y * self.stride..][..8].copy_from_slice(row);
        }
    }

    fn store_doubled(&mut self, corner: usize, block: &Block) {
        let area = &mut self.pixels[corner..][..15 * self.stride + 16];
        for (y, row) in block.as_chunks::<8>().0.iter().enumerate() {
            let wide: [u8; 16] = bytemuck::cast(row.map(|pixel| u16::from(pixel) * 0x0101));
            for y in [2 * y, 2 * y + 1] {
                area[y * self.stride..][..16].copy_from_slice(&wide);
            }
        }
    }

    /// The block at a place that may reach outside the plane, whose edges then repeat.
    #[cold]
    fn load_clamped(&self, x: isize, y: isize) -> Block {
        let clamp = |at: isize, blocks: usize| at.clamp(0, 8 * blocks as isize - 1) as usize;
        std::array::from_fn(|cell| {
            let (x, y) = (x + cell as isize % 8, y + cell as isize / 8);
            self.line(clamp(y, self.rows))[clamp(x, self.columns)]
        })
    }
}

#[inline(always)]
fn add(mut block: Block, other: Block) -> Block {
    block.iter_mut().zip(other).for_each(|(pixel, other)| *pixel = pixel.wrapping_add(other));
    block
}

/// All that blocks are made from.
struct Blocks<'a, 'b> {
    bundles: &'a mut Bundles,
    bits: Bits<'b>,
    search: Search,
    level: Level,
}

impl Blocks<'_, '_> {
    #[inline(always)]
    fn moved(&mut self, before: &Plane, x: usize, y: usize) -> Result<Block, Damage> {
        let x = x as isize + isize::from(self.bundles.motion[0].take()?);
        let y = y as isize + isize::from(self.bundles.motion[1].take()?);
        let inside = |at: isize, blocks: usize| at.cast_unsigned() <= 8 * (blocks - 1);
        Ok(if inside(x, before.columns) && inside(y, before.rows) {
            before.load(y as usize * before.stride + x as usize)
        } else {
            before.load_clamped(x, y)
        })
    }

    /// A block that owes nothing to the frame before.
    #[inline(always)]
    fn fresh(&mut self, kind: u8) -> Result<Block, Damage> {
        let mut block = [0; 64];
        match kind {
            RUN => self.paint_runs(&mut block)?,
            INTRA => {
                let dc = self.bundles.intra_dc.take()?;
                block = self.transformed(dc, &INTRA_QUANT);
            }
            FILL => block.fill(self.bundles.colours.take()?),
            PATTERN => {
                const EACH_BYTE: u64 = u64::MAX / 255;
                let colours = self.bundles.colours.take_many(2)?;
                let [clear, set] = [colours[0], colours[1]].map(|c| u64::from(c) * EACH_BYTE);
                for (row, &mask) in
                    block.chunks_exact_mut(8).zip(self.bundles.patterns.take_many(8)?)
                {
                    // Byte n keeps bit n of the mask, and then becomes 0 or 255.
                    let own = (u64::from(mask) * EACH_BYTE) & 0x8040_2010_0804_0201;
                    let chosen = (((own + 127 * EACH_BYTE) >> 7) & EACH_BYTE) * 255;
                    row.copy_from_slice(&(clear ^ ((clear ^ set) & chosen)).to_le_bytes());
                }
            }
            RAW => block.copy_from_slice(self.bundles.colours.take_many(64)?),
            _ => return Err("a block has an unknown type"),
        }
        Ok(block)
    }

    #[inline(never)]
    fn transformed(&mut self, dc: i16, quantisers: &[[i32; 64]; 16]) -> Block {
        inverse_dct(self.level, &self.search.coefficients(&mut self.bits, dc, quantisers))
    }

    #[inline(never)]
    fn residue(&mut self) -> Block {
        self.search.residue(&mut self.bits)
    }

    /// Lays the runs out in a line first, where each is one copy of fixed size.
    fn paint_runs(&mut self, block: &mut Block) -> Result<(), Damage> {
        const LONGEST: usize = 16;
        let (mut bits, Bundles { colours, runs, .. }) = (self.bits, &mut *self.bundles);
        let order = &RUN_ORDERS[bits.read(4) as usize];
        let (mut line, mut painted) = ([0; 64 + LONGEST], 0);
        while painted < 63 {
            let (length, same) = (usize::from(runs.take()?) + 1, bits.bit());
            let pending = colours.pending();
            let own: [u8; LONGEST] = match pending.first_chunk() {
                Some(own) => *own,
                None => std::array::from_fn(|at| pending.get(at).copied().unwrap_or(0)),
            };
            let run = std::hint::select_unpredictable(same, [own[0]; LONGEST], own);
            line[painted..][..LONGEST].copy_from_slice(&run);
            colours.take_many(std::hint::select_unpredictable(same, 1, length))?;
            painted += length;
        }
        match painted {
            63 => line[63] = colours.take()?,
            64 => {}
            _ => return Err("a run passes the end of its block"),
        }
        order.iter().zip(line).for_each(|(&cell, pixel)| block[usize::from(cell) % 64] = pixel);
        self.bits = bits;
        Ok(())
    }
}
