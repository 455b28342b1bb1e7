//! Smacker's Huffman trees, stored depth first: of bytes, and of words whose leaves may stand for
//! one of the three most recent words.

use crate::video::Damage;
use crate::video::bits::{BitWriter, Bits};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A node is a literal, or this plus the number of a recent word,
const RECENT: u32 = 0x1_0000;
/// or this plus the number of a branch.
const BRANCH: u32 = 0x2_0000;
const MOST_BRANCHES: usize = 1 << 18;
const MOST_DEPTH: u32 = 500;

/// A tree whose first `BITS` levels are looked up in one step.
pub struct Tree<const BITS: u32> {
    /// The node that some bits lead to, shifted above the count of bits that it takes.
    table: Vec<u32>,
    branches: Vec<[u32; 2]>,
}

pub type ByteTree = Tree<8>;

impl<const BITS: u32> Tree<BITS> {
    /// The tree of one leaf, 0, that an absent tree acts as.
    fn absent() -> Self {
        Self { table: vec![0; 1 << BITS], branches: Vec::new() }
    }

    fn read_shape(
        bits: &mut Bits,
        most_branches: usize,
        mut leaf: impl FnMut(&mut Bits) -> u32,
    ) -> Result<Self, Damage> {
        let mut tree = Self::absent();
        // Each node to come: its place in its parent, its depth and the start of its code.
        let mut pending = vec![(None::<(usize, usize)>, 0, 0)];
        while let Some((place, depth, code)) = pending.pop() {
            let branch = tree.branches.len();
            let node = if bits.bit() { BRANCH + branch as u32 } else { leaf(bits) };
            if node >= BRANCH {
                if branch == most_branches || depth == MOST_DEPTH {
                    return Err("a code tree is too large");
                }
                tree.branches.push([0; 2]);
                let child =
                    |side| (Some((branch, side)), depth + 1, code | side << depth.min(BITS));
                pending.extend([child(1), child(0)]);
            }
            if let Some((parent, side)) = place {
                tree.branches[parent][side] = node;
            }
            if depth == BITS || (depth < BITS && node < BRANCH) {
                let entries = tree.table[code..].iter_mut().step_by(1 << depth);
                entries.for_each(|entry| *entry = node << 8 | depth);
            }
        }
        bits.bit();
        bits.check().map(|()| tree)
    }

    #[inline(always)]
    pub fn decode(&self, bits: &mut Bits) -> u32 {
        let entry = self.table[bits.peek(BITS) as usize & ((1 << BITS) - 1)];
        bits.consume(entry & 0xff);
        let mut node = entry >> 8;
        while node >= BRANCH {
            node = self.branches[(node - BRANCH) as usize][bits.read(1) as usize];
        }
        node
    }
}

impl ByteTree {
    pub fn read(bits: &mut Bits) -> Result<Self, Damage> {
        if bits.bit() {
            Self::read_shape(bits, 255, |bits| bits.read(8))
        } else {
            Ok(Self::absent())
        }
    }
}

pub struct WordTree(Tree<13>);

impl WordTree {
    pub fn read(bits: &mut Bits) -> Result<Self, Damage> {
        if !bits.bit() {
            return Ok(Self(Tree::absent()));
        }
        let (low, high) = (ByteTree::read(bits)?, ByteTree::read(bits)?);
        let escapes = [(); 3].map(|()| bits.read(16));
        let tree = Tree::read_shape(bits, MOST_BRANCHES, |bits| {
            let word = low.decode(bits) | high.decode(bits) << 8;
            escapes.iter().position(|&escape| escape == word).map_or(word, |at| RECENT + at as u32)
        });
        tree.map(Self)
    }

    /// Starts a frame.
    pub fn words(&self) -> Words<'_> {
        Words { tree: self, recent: 0 }
    }
}

pub struct Words<'a> {
    tree: &'a WordTree,
    /// The latest word is the lowest 16 bits.
    recent: u64,
}

impl Words<'_> {
    #[inline(always)]
    pub fn next(&mut self, bits: &mut Bits) -> u16 {
        use std::hint::select_unpredictable as select;
        let node = self.tree.0.decode(bits);
        let word = select(node < RECENT, node as u16, (self.recent >> (16 * (node & 3))) as u16);
        let shifted = self.recent << 16 | u64::from(word);
        self.recent = select(word == self.recent as u16, self.recent, shifted);
        word
    }
}

/// The best code for some symbols, for writing.
pub struct Code {
    /// Depth first: `None` is a branch.
    shape: Vec<Option<u16>>,
    /// For each symbol, its bits and how many they are.
    codes: Vec<(u64, u32)>,
}

impl Code {
    /// From the count of each symbol. With no symbols, it is the single leaf 0.
    pub fn new(counts: &[u64]) -> Self {
        let used = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0);
        let mut heap = BinaryHeap::from_iter(used.map(Reverse));
        let mut branches = Vec::new();
        let root = loop {
            match (heap.pop(), heap.pop()) {
                (Some(Reverse(a)), Some(Reverse(b))) => {
                    heap.push(Reverse((a.0 + b.0, BRANCH + branches.len() as u32)));
                    branches.push([a.1, b.1]);
                }
                (last, _) => break last.map_or(0, |Reverse((_, node))| node),
            }
        };
        let mut code = Self { shape: Vec::new(), codes: vec![(0, 0); counts.len()] };
        let mut pending = vec![(root, 0, 0)];
        while let Some((node, bits, depth)) = pending.pop() {
            code.shape.push(u16::try_from(node).ok());
            match node.checked_sub(BRANCH).map(|branch| branches[branch as usize]) {
                Some([zero, one]) => {
                    pending.extend([(one, bits | 1 << depth, depth + 1), (zero, bits, depth + 1)]);
                }
                None => code.codes[node as usize] = (bits, depth),
            }
        }
        code
    }

    pub fn of_bytes(bytes: impl Iterator<Item = u8>) -> Self {
        let mut counts = [0; 256];
        bytes.for_each(|byte| counts[usize::from(byte)] += 1);
        Self::new(&counts)
    }

    pub fn write(&self, out: &mut BitWriter, symbol: u16) {
        let (bits, count) = self.codes[usize::from(symbol)];
        out.write(bits, count);
    }

    pub fn write_byte_tree(&self, out: &mut BitWriter) {
        out.write(1, 1);
        self.write_shape(out, |out, byte| out.write(byte.into(), 8));
    }

    /// Returns the size of table that other players allocate for the tree.
    pub fn write_word_tree(&self, out: &mut BitWriter) -> Result<u32, Damage> {
        let leaves = || self.shape.iter().flatten();
        let [low, high] = [0, 8].map(|at| Self::of_bytes(leaves().map(|word| (word >> at) as u8)));
        out.write(1, 1);
        low.write_byte_tree(out);
        high.write_byte_tree(out);
        // With escapes that no leaf has, the recent words never matter.
        let unused =
            |&word: &u16| self.codes[usize::from(word)].1 == 0 && self.shape != [Some(word)];
        let mut escapes = (0..=u16::MAX).filter(unused);
        for _ in 0..3 {
            let escape = escapes.next().ok_or("too many pairs of colours; use 255 colours at most");
            out.write(escape?.into(), 16);
        }
        self.write_shape(out, |out, word| {
            low.write(out, word & 0xff);
            high.write(out, word >> 8);
        });
        Ok(4 * self.shape.len() as u32 + 12)
    }

    fn write_shape(&self, out: &mut BitWriter, leaf: impl Fn(&mut BitWriter, u16)) {
        for node in &self.shape {
            out.write(node.is_none().into(), 1);
            node.iter().for_each(|&symbol| leaf(out, symbol));
        }
        out.write(0, 1);
    }
}
