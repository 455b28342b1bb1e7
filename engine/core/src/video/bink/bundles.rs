//! Bundles: the nine queues of values that are filled before a row of blocks and drained by it.

use super::tables::{CODE_LENGTHS, CODE_VALUES, TYPE_REPEATS};
use crate::video::Damage;
use crate::video::bits::Bits;

const LONGEST_CODE: u32 = 7;
const EMPTY: Damage = "a block needs more values than its row was given";

#[derive(Default)]
pub struct Bundles {
    pub types: Bundle<u8>,
    pub big_types: Bundle<u8>,
    pub colours: Bundle<u8>,
    pub patterns: Bundle<u8>,
    pub motion: [Bundle<i8>; 2],
    pub intra_dc: Bundle<i16>,
    pub inter_dc: Bundle<i16>,
    pub runs: Bundle<u8>,
    /// The high half of each colour chooses the tree for the high half of the next.
    high_trees: [Tree; 16],
    last_high: u8,
    /// Older revisions store a colour as sign and distance from 128.
    signed_colours: bool,
}

impl Bundles {
    pub fn new(signed_colours: bool) -> Self {
        Self { signed_colours, ..Self::default() }
    }

    /// Empties the bundles and reads their trees. The plane has `columns` blocks to a row, but
    /// some count fields are sized for `counted` blocks.
    pub fn start(&mut self, bits: &mut Bits, columns: usize, counted: usize) -> Result<(), Damage> {
        self.types.start(counted).tree.read(bits)?;
        self.big_types.start(counted / 2).tree.read(bits)?;
        self.high_trees.iter_mut().try_for_each(|tree| tree.read(bits))?;
        self.last_high = 0;
        self.colours.start(64 * columns).tree.read(bits)?;
        self.patterns.start(8 * columns).tree.read(bits)?;
        self.motion.iter_mut().try_for_each(|axis| axis.start(counted).tree.read(bits))?;
        self.intra_dc.start(counted);
        self.inter_dc.start(counted);
        self.runs.start(48 * columns).tree.read(bits)
    }

    pub fn refill(&mut self, stream: &mut Bits) -> Result<(), Damage> {
        let mut copy = *stream;
        let bits = &mut copy;
        for bundle in [&mut self.types, &mut self.big_types] {
            if let Some((tree, values)) = bundle.batch(bits) {
                read_types(bits, tree, values)?;
            }
        }
        if let Some((low_tree, values)) = self.colours.batch(bits) {
            let (same, mut high) = (bits.bit(), self.last_high);
            let count = if same { 1 } else { values.len() };
            for group in values[..count].chunks_mut(4) {
                bits.refill();
                for value in group {
                    high = self.high_trees[usize::from(high & 15)].symbol(bits);
                    *value = high << 4 | low_tree.symbol(bits);
                }
            }
            self.last_high = high;
            if same {
                values.fill(values[0]);
            }
            if self.signed_colours {
                values
                    .iter_mut()
                    .for_each(|c| *c = if *c < 128 { 128 + *c } else { c.wrapping_neg() });
            }
        }
        if let Some((tree, values)) = self.patterns.batch(bits) {
            read_each(bits, values, |bits| tree.symbol(bits) | tree.symbol(bits) << 4);
        }
        for axis in &mut self.motion {
            match axis.batch(bits) {
                Some((_, values)) if bits.bit() => values.fill(bits.read_signed(4) as i8),
                Some((tree, values)) => read_each(bits, values, |bits| {
                    let magnitude = tree.symbol(bits);
                    bits.signed(magnitude.into()) as i8
                }),
                None => {}
            }
        }
        if let Some((_, values)) = self.intra_dc.batch(bits) {
            read_dc(bits.read(11) as i32, bits, values)?;
        }
        if let Some((_, values)) = self.inter_dc.batch(bits) {
            read_dc(bits.read_signed(10), bits, values)?;
        }
        match self.runs.batch(bits) {
            Some((_, values)) if bits.bit() => values.fill(bits.read(4) as u8),
            Some((tree, values)) => read_each(bits, values, |bits| tree.symbol(bits)),
            None => {}
        }
        *stream = copy;
        stream.check()
    }
}

#[inline(always)]
fn read_each<T>(bits: &mut Bits, values: &mut [T], mut read: impl FnMut(&mut Bits) -> T) {
    for value in values {
        bits.refill();
        *value = read(bits);
    }
}

#[inline(always)]
fn read_types(bits: &mut Bits, tree: &Tree, values: &mut [u8]) -> Result<(), Damage> {
    if bits.bit() {
        values.fill(bits.read(4) as u8);
        return Ok(());
    }
    let (mut done, mut last) = (0, 0);
    while done < values.len() {
        bits.refill();
        let symbol = tree.symbol(bits);
        if let Some(&repeats) = symbol.checked_sub(12).map(|at| &TYPE_REPEATS[usize::from(at)]) {
            let end = done + usize::from(repeats);
            values.get_mut(done..end).ok_or("block types repeat past their count")?.fill(last);
            done = end;
        } else {
            (values[done], last) = (symbol, symbol);
            done += 1;
        }
    }
    Ok(())
}

#[inline(always)]
fn read_dc(mut last: i32, bits: &mut Bits, values: &mut [i16]) -> Result<(), Damage> {
    values[0] = last as i16;
    for group in values[1..].chunks_mut(8) {
        let size = bits.read(4);
        for value in group {
            bits.refill();
            last += bits.read_signed(size);
            *value = last.try_into().map_err(|_| "a block's mean is out of range")?;
        }
    }
    Ok(())
}

#[derive(Default)]
pub struct Bundle<T> {
    values: Vec<T>,
    taken: usize,
    /// The size of the count field; 0 once the bundle is closed for the plane.
    count_bits: u32,
    tree: Tree,
}

impl<T: Copy + Default> Bundle<T> {
    #[inline(always)]
    pub fn take(&mut self) -> Result<T, Damage> {
        let value = *self.values.get(self.taken).ok_or(EMPTY)?;
        self.taken += 1;
        Ok(value)
    }

    #[inline(always)]
    pub fn take_many(&mut self, count: usize) -> Result<&[T], Damage> {
        let values = self.values.get(self.taken..self.taken + count).ok_or(EMPTY)?;
        self.taken += count;
        Ok(values)
    }

    /// The values that are yet to be taken.
    #[inline(always)]
    pub fn pending(&self) -> &[T] {
        &self.values[self.taken..]
    }

    fn start(&mut self, most_in_a_row: usize) -> &mut Self {
        self.taken = self.values.len();
        self.count_bits = (most_in_a_row + 511).ilog2() + 1;
        self
    }

    /// If a batch comes next in the stream, the room for it.
    #[inline(always)]
    fn batch(&mut self, bits: &mut Bits) -> Option<(&Tree, &mut [T])> {
        if self.taken < self.values.len() {
            return None;
        }
        let count = bits.read(self.count_bits) as usize;
        if count == 0 {
            self.count_bits = 0;
            return None;
        }
        self.values.resize(count, T::default());
        self.taken = 0;
        Some((&self.tree, &mut self.values))
    }
}

/// For any next bits, the length of their code and, in the high half, its symbol.
struct Tree([u8; 1 << LONGEST_CODE]);

/// The sixteen fixed codebooks, with ranks for symbols.
static CODEBOOKS: [Tree; 16] = {
    let mut books = [const { Tree([0; _]) }; 16];
    let mut code = 0;
    while code < 16 * 16 {
        let (book, rank) = (code / 16, code % 16);
        let (mut at, length) = (CODE_VALUES[book][rank] as usize, CODE_LENGTHS[book][rank]);
        while at < 1 << LONGEST_CODE {
            books[book].0[at] = (rank as u8) << 4 | length;
            at += 1 << length;
        }
        code += 1;
    }
    books
};

impl Default for Tree {
    fn default() -> Self {
        Self(CODEBOOKS[0].0)
    }
}

impl Tree {
    #[inline(always)]
    fn symbol(&self, bits: &mut Bits) -> u8 {
        let entry = self.0[bits.peek(LONGEST_CODE) as usize % self.0.len()];
        bits.consume((entry & 15).into());
        entry >> 4
    }

    fn read(&mut self, bits: &mut Bits) -> Result<(), Damage> {
        let book = bits.read(4) as usize;
        self.0 = CODEBOOKS[book].0;
        if book != 0 {
            let order = if bits.bit() { listed_order(bits)? } else { merged_order(bits) };
            for entry in &mut self.0 {
                *entry = order[usize::from(*entry >> 4)] << 4 | *entry & 15;
            }
        }
        Ok(())
    }
}

/// A few symbols by name, then the others in ascending order.
fn listed_order(bits: &mut Bits) -> Result<[u8; 16], Damage> {
    let (mut order, mut unused) = ([0; 16], u16::MAX);
    let listed = bits.read(3) as usize + 1;
    for (rank, place) in order.iter_mut().enumerate() {
        let symbol = if rank < listed { bits.read(4) } else { unused.trailing_zeros() };
        if unused >> symbol & 1 == 0 {
            return Err("a code tree lists a symbol twice");
        }
        unused ^= 1 << symbol;
        *place = symbol as u8;
    }
    Ok(order)
}

/// The choices of a merge sort, replayed.
fn merged_order(bits: &mut Bits) -> [u8; 16] {
    let mut order = std::array::from_fn(|symbol| symbol as u8);
    for round in 0..=bits.read(2) {
        let (before, size) = (order, 1 << round);
        for (pair, merged) in before.chunks(2 * size).zip(order.chunks_mut(2 * size)) {
            let mut taken = [0, 0];
            for place in merged {
                let right = taken[0] == size || (taken[1] < size && bits.bit());
                *place = pair[usize::from(right) * size + taken[usize::from(right)]];
                taken[usize::from(right)] += 1;
            }
        }
    }
    order
}
