//! The 64 numbers of a DCT or residue block, which are sent largest first in passes that each
//! halve the magnitude. A quad is four positions in a row.

use super::tables::SCAN;
use crate::video::bits::Bits;

/// Positions that are not yet found.
#[derive(Clone, Copy)]
enum Entry {
    /// Five quads, starting at this position.
    Five(u8),
    Four(u8),
    Quad(u8),
    One(u8),
}

/// The state of a block's search. It is kept between blocks only to save clearing it.
///
/// Whether a position is found is close to a coin toss, so the loops over positions write both
/// outcomes and advance by the bit, in place of branching on it.
pub struct Search {
    /// The list's front, `ones[first..end]`: positions that were put off, the latest first.
    ones: [u8; 256],
    first: u8,
    end: u8,
    /// The rest of the list.
    entries: [Entry; 32],
    entry_count: usize,
    /// Positions and values, in the order found.
    found: [(u8, i16); 128],
    found_count: usize,
}

impl Search {
    pub fn new() -> Self {
        let (entries, found) = ([Entry::One(0); _], [(0, 0); _]);
        Self { ones: [0; _], first: 0, end: 0, entries, entry_count: 0, found, found_count: 0 }
    }

    /// Reads a DCT block and scales it by one of `quantisers`.
    #[inline(always)]
    pub fn coefficients(
        &mut self,
        stream: &mut Bits,
        dc: i16,
        quantisers: &[[i32; 64]; 16],
    ) -> [i32; 64] {
        use Entry::{Five, One};
        let mut bits = *stream;
        self.start([Five(4), Five(24), Five(44), One(1), One(2), One(3)]);
        for exponent in (0..bits.read(4)).rev() {
            self.sweep(&mut bits, exponent, 1 << exponent, usize::MAX);
        }
        let factors = &quantisers[bits.read(4) as usize];
        *stream = bits;
        let mut cells = [0; 64];
        cells[0] = i32::from(dc).wrapping_mul(factors[0]) >> 11;
        for &(position, value) in &self.found[..self.found_count] {
            let position = usize::from(position) % 64;
            cells[usize::from(SCAN[position]) % 64] =
                i32::from(value).wrapping_mul(factors[position]) >> 11;
        }
        cells
    }

    /// Reads a residue block: what to add to each cell, modulo 256.
    #[inline(always)]
    pub fn residue(&mut self, stream: &mut Bits) -> [u8; 64] {
        use Entry::{Five, Quad};
        let mut bits = *stream;
        self.start([Five(4), Five(24), Five(44), Quad(0)]);
        // The block ends at once when so many values have been found or have grown.
        let mut events = bits.read(7) as usize + 1;
        'passes: for exponent in (0..=bits.read(3)).rev() {
            let known = self.found_count;
            for (_, value) in &mut self.found[..known] {
                let grows = bits.read(1);
                *value += ((*value >> 15) | 1) * (grows << exponent) as i16;
                events -= grows as usize;
                if events == 0 {
                    break 'passes;
                }
            }
            self.sweep(&mut bits, 0, 1 << exponent, known + events);
            events -= self.found_count - known;
            if events == 0 {
                break;
            }
        }
        *stream = bits;
        let mut cells = [0; 64];
        for &(position, value) in &self.found[..self.found_count] {
            cells[usize::from(SCAN[usize::from(position) % 64]) % 64] = value as u8;
        }
        cells
    }

    #[inline(always)]
    fn start<const N: usize>(&mut self, entries: [Entry; N]) {
        self.entries[..N].copy_from_slice(&entries);
        (self.first, self.end, self.entry_count, self.found_count) = (64, 64, N, 0);
    }

    /// Goes through the list once, or until `most` positions are found. A found value is `base`
    /// plus a number of `size` bits, and a sign.
    #[inline(always)]
    fn sweep(&mut self, bits: &mut Bits, size: u32, base: i16, most: usize) {
        let (found, mut count) = (&mut self.found, self.found_count);
        // Reads a bit and, if it is `hit`, a value. Returns whether it was, and the count found.
        let mut test = |bits: &mut Bits, position: u8, hit: u64| {
            let word = bits.peek(size + 2);
            let is_found = word & 1 == hit;
            let magnitude = base | (word >> 1) as i16 & ((1 << size) - 1);
            let negative = (word >> 1 >> size) as i16 & 1;
            found[count % 128] = (position, (magnitude ^ -negative) + negative);
            count += usize::from(is_found);
            bits.consume(std::hint::select_unpredictable(is_found, size + 2, 1));
            (is_found, count)
        };
        'list: {
            let mut kept = self.first;
            bits.refill();
            for at in self.first..self.end {
                let position = self.ones[usize::from(at)];
                let (is_found, count) = test(bits, position, 1);
                self.ones[usize::from(kept)] = position;
                kept += u8::from(!is_found);
                if count == most {
                    break 'list;
                }
            }
            self.end = kept;

            let (mut at, mut kept, mut total, mut first) = (0, 0, self.entry_count, self.first);
            while at < total {
                let entry = self.entries[at % 32];
                if bits.peek(1) & 1 == 0 {
                    bits.consume(1);
                    self.entries[kept % 32] = entry;
                    (at, kept) = (at + 1, kept + 1);
                    continue;
                }
                bits.refill();
                let quad = match entry {
                    Entry::One(position) => {
                        test(bits, position, 1);
                        at += 1;
                        continue;
                    }
                    Entry::Four(start) => {
                        bits.consume(1);
                        self.entries[at % 32] = Entry::Quad(start);
                        for later in 1..4 {
                            self.entries[total % 32] = Entry::Quad(start + 4 * later);
                            total += 1;
                        }
                        continue;
                    }
                    Entry::Five(start) => {
                        self.entries[at % 32] = Entry::Four(start + 4);
                        start
                    }
                    Entry::Quad(start) => {
                        at += 1;
                        start
                    }
                };
                bits.consume(1);
                for offset in 0..4 {
                    let (is_found, count) = test(bits, quad + offset, 0);
                    self.ones[usize::from(first.wrapping_sub(1))] = quad + offset;
                    first -= u8::from(!is_found);
                    if count == most {
                        break 'list;
                    }
                }
            }
            (self.entry_count, self.first) = (kept, first);
        }
        self.found_count = count;
    }
}
