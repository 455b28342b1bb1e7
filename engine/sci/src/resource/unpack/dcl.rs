//! The "implode" of PKWARE's Data Compression Library.

use super::repeat;
use std::sync::LazyLock;

/// A canonical Huffman code.
pub struct Code {
    /// How many symbols have each number of bits, from 1.
    pub counts: [usize; 13],
    /// The shortest first.
    pub symbols: Vec<usize>,
}

// For each symbol, its number of bits as a hexadecimal digit.
pub static LENGTHS: LazyLock<Code> = LazyLock::new(|| Code::new("3233444555566677"));
pub static DISTANCES: LazyLock<Code> =
    LazyLock::new(|| Code::new("2445555666666666666666777777777777777777777777778888888888888888"));
pub static LITERALS: LazyLock<Code> = LazyLock::new(|| {
    Code::new(
        "BCCCCCCCC87CC7CCCCCCCCCCCCDCCCCC4A8CACA87789767876777787788CB79B\
         C676657886B967667B66679899B8B9C8C566656665B756556A55558788ABBCCC\
         DDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDDCCCCCCCCCCCCCCCC\
         CCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCCDCDDDCDDDCDDDDCDDDCCCDDDDDDDDDDD",
    )
});

/// A copy of this length ends the stream.
const END: usize = 519;

impl Code {
    fn new(digits: &str) -> Self {
        let widths: Vec<_> = digits.chars().filter_map(|digit| digit.to_digit(16)).collect();
        let mut code = Self { counts: [0; 13], symbols: (0..widths.len()).collect() };
        code.symbols.sort_by_key(|&symbol| widths[symbol]);
        widths.iter().for_each(|&width| code.counts[width as usize - 1] += 1);
        code
    }

    /// Its bits are stored inverted.
    fn read(&self, bits: &mut Bits) -> Option<usize> {
        let (mut rank, mut shorter) = (0, 0);
        for count in self.counts {
            rank = 2 * rank + (bits.take(1)? ^ 1);
            if rank < count {
                return Some(self.symbols[shorter + rank]);
            }
            rank -= count;
            shorter += count;
        }
        None
    }
}

/// Reads each byte from its low bit.
struct Bits<'a> {
    bytes: std::slice::Iter<'a, u8>,
    held: usize,
    count: usize,
}

impl Bits<'_> {
    #[inline]
    fn take(&mut self, count: usize) -> Option<usize> {
        if self.count < count {
            self.held |= usize::from(*self.bytes.next()?) << self.count;
            self.count += 8;
        }
        let value = self.held & ((1 << count) - 1);
        self.held >>= count;
        self.count -= count;
        Some(value)
    }
}

pub fn unpack(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let [coded @ 0..=1, window @ 4..=6, rest @ ..] = packed else { return None };
    let mut bits = Bits { bytes: rest.iter(), held: 0, count: 0 };
    let mut out = Vec::with_capacity(size);
    while out.len() < size {
        if bits.take(1)? == 0 {
            out.push(if *coded == 1 { LITERALS.read(&mut bits)? } else { bits.take(8)? } as u8);
            continue;
        }
        let length = match LENGTHS.read(&mut bits)? {
            symbol @ ..8 => symbol + 2,
            symbol => 8 + (1 << (symbol - 7)) + bits.take(symbol - 7)?,
        };
        if length == END {
            return None;
        }
        let low = if length == 2 { 2 } else { usize::from(*window) };
        let distance = (DISTANCES.read(&mut bits)? << low) + bits.take(low)? + 1;
        repeat(&mut out, distance, length)?;
    }
    Some(out)
}

#[test]
fn each_code_is_complete() {
    for (code, symbols) in [(&LENGTHS, 16), (&DISTANCES, 64), (&LITERALS, 256)] {
        let unused = code.counts.iter().fold(1, |unused, count| 2 * unused - count);
        assert_eq!((code.symbols.len(), unused), (symbols, 0));
    }
}
