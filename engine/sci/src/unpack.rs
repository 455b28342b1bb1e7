//! The ways in which scripts and texts are packed.

pub const STORED: u32 = 0;
pub const LZS: u32 = 32;

/// Every way of unpacking that gives `size` bytes. SCI1 gave methods 1 and 2 new meanings.
pub fn readings(method: u32, packed: &[u8], size: usize) -> Vec<Vec<u8>> {
    let readings = match method {
        STORED => [Some(packed.into()), None],
        1 => [lzw(Bits::new(packed, Order::LowFirst), size), huffman(packed, size)],
        2 => [lzw(Bits::new(packed, Order::HighFirst), size), huffman(packed, size)],
        18..=20 => [implode(packed, size), None],
        LZS => [lzs(packed, size), None],
        _ => [None, None],
    };
    readings.into_iter().flatten().filter(|bytes: &Vec<u8>| bytes.len() == size).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    LowFirst,
    HighFirst,
}

struct Bits<'a> {
    bytes: &'a [u8],
    order: Order,
    at: usize,
}

impl<'a> Bits<'a> {
    fn new(bytes: &'a [u8], order: Order) -> Self {
        Self { bytes, order, at: 0 }
    }

    fn take(&mut self, count: usize) -> Option<usize> {
        let mut value = 0;
        for index in 0..count {
            let (byte, bit) = (usize::from(*self.bytes.get(self.at / 8)?), self.at % 8);
            self.at += 1;
            value = match self.order {
                Order::LowFirst => value | (((byte >> bit) & 1) << index),
                Order::HighFirst => (value << 1) | ((byte >> (7 - bit)) & 1),
            };
        }
        Some(value)
    }
}

/// Repeats earlier output, which may run into what it adds.
fn repeat(out: &mut Vec<u8>, distance: usize, length: usize) -> Option<()> {
    let start = out.len().checked_sub(distance).filter(|_| distance > 0)?;
    (start..start + length).for_each(|at| out.push(out[at]));
    Some(())
}

/// Codes of 9 to 12 bits. With the high bit first, they widen one code early.
fn lzw(mut bits: Bits, size: usize) -> Option<Vec<u8>> {
    const RESET: usize = 256;
    const FIRST_ENTRY: usize = 258;
    let early = usize::from(bits.order == Order::HighFirst);
    // Where the text of each code since the reset begins. An entry is one text and the next byte.
    let (mut out, mut starts) = (Vec::new(), Vec::<usize>::new());
    while out.len() < size {
        let width = (FIRST_ENTRY - 1 + starts.len() + early).ilog2() as usize + 1;
        let code = bits.take(width.min(12))?;
        starts.push(out.len());
        match code {
            ..RESET => out.push(code as u8),
            RESET => starts.clear(),
            _ => {
                let &[start, end] = starts.get(code.checked_sub(FIRST_ENTRY)?..)?.first_chunk()?;
                let distance = out.len() - start;
                repeat(&mut out, distance, end - start + 1)?;
            }
        }
    }
    Some(out)
}

/// A tree of (value, links) pairs. A right link of 0 is followed by a byte that is not in the tree.
fn huffman(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let (&[count, end], rest) = packed.split_first_chunk()?;
    let (nodes, rest) = rest.split_at_checked(2 * usize::from(count))?;
    let mut bits = Bits::new(rest, Order::HighFirst);
    let mut next = || {
        let mut node = 0;
        loop {
            let &[value, links] = nodes.get(2 * node..)?.first_chunk()?;
            if links == 0 {
                return Some(value);
            }
            node += usize::from(match (bits.take(1)?, links & 15) {
                (0, _) => links >> 4,
                (_, 0) => return Some(bits.take(8)? as u8).filter(|&byte| byte != end),
                (_, right) => right,
            });
        }
    };
    (0..size).map(|_| next()).collect()
}

/// PKWARE's Data Compression Library, in its mode for binary data.
fn implode(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    // How many codes have 1, 2, 3… bits.
    const LENGTH_CODES: [usize; 7] = [0, 1, 3, 3, 4, 3, 2];
    const DISTANCE_CODES: [usize; 8] = [0, 1, 0, 2, 4, 15, 26, 16];
    let [0, window @ 4..=6, rest @ ..] = packed else { return None };
    let (mut bits, mut out) = (Bits::new(rest, Order::LowFirst), Vec::new());
    while out.len() < size {
        if bits.take(1)? == 0 {
            out.push(bits.take(8)? as u8);
            continue;
        }
        let length = match inverted_code(&mut bits, &LENGTH_CODES)? {
            0 => 3,
            1 => 2,
            code @ ..8 => code + 2,
            code => 8 + (1 << (code - 7)) + bits.take(code - 7)?,
        };
        let low = if length == 2 { 2 } else { usize::from(*window) };
        let distance = (inverted_code(&mut bits, &DISTANCE_CODES)? << low) + bits.take(low)? + 1;
        repeat(&mut out, distance, length)?;
    }
    Some(out)
}

/// The rank of a canonical Huffman code whose bits are stored inverted.
fn inverted_code(bits: &mut Bits, counts: &[usize]) -> Option<usize> {
    let (mut code, mut shorter) = (0, 0);
    for &count in counts {
        code = 2 * code + (bits.take(1)? ^ 1);
        if code < count {
            return Some(shorter + code);
        }
        (code, shorter) = (code - count, shorter + count);
    }
    None
}

/// Stac LZS, as in RFC 1974.
fn lzs(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let (mut bits, mut out) = (Bits::new(packed, Order::HighFirst), Vec::new());
    while out.len() < size {
        if bits.take(1)? == 0 {
            out.push(bits.take(8)? as u8);
            continue;
        }
        let width = if bits.take(1)? == 1 { 7 } else { 11 };
        let (distance, mut length) = (bits.take(width)?, 2);
        // A field that is all ones is followed by another.
        for width in [2, 2].into_iter().chain(std::iter::repeat(4)) {
            let field = bits.take(width)?;
            length += field;
            if field + 1 < 1 << width {
                break;
            }
        }
        repeat(&mut out, distance, length.min(size))?;
    }
    Some(out)
}
