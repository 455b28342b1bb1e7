//! Bit streams that start with the least significant bit of each byte.

use super::Damage;

/// Reads zeros past the end, which [`Bits::check`] reports. Inner loops work on a copy, which the
/// compiler can keep in registers.
#[derive(Clone, Copy)]
pub struct Bits<'a> {
    bytes: &'a [u8],
    /// The first byte that `held` does not count.
    next: usize,
    buffer: u64,
    held: u32,
}

impl<'a> Bits<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, next: 0, buffer: 0, held: 0 }
    }

    /// Tops the buffer up to at least 56 bits. Reading does so when it must, but a call at the top
    /// of a loop saves it a mispredicted branch.
    #[inline(always)]
    pub fn refill(&mut self) {
        let word = match self.bytes.get(self.next..).and_then(|rest| rest.first_chunk()) {
            Some(word) => u64::from_le_bytes(*word),
            None => last_word(self.bytes, self.next),
        };
        self.buffer |= word << self.held;
        self.next += (63 - self.held as usize) >> 3;
        self.held |= 56;
    }

    /// The next bits, of which at least the low `count` (up to 56) are valid.
    #[inline(always)]
    pub fn peek(&mut self, count: u32) -> u64 {
        if self.held < count {
            self.refill();
        }
        self.buffer
    }

    /// Passes over bits that were peeked at.
    #[inline(always)]
    pub fn consume(&mut self, count: u32) {
        self.buffer >>= count;
        self.held -= count;
    }

    /// A number of up to 32 bits.
    #[inline(always)]
    pub fn read(&mut self, count: u32) -> u32 {
        let value = self.peek(count) & ((1 << count) - 1);
        self.consume(count);
        value as u32
    }

    #[inline(always)]
    pub fn bit(&mut self) -> bool {
        self.read(1) != 0
    }

    /// Gives a magnitude its sign, which is stored only if it is not 0.
    #[inline(always)]
    pub fn signed(&mut self, magnitude: u32) -> i32 {
        let negative = self.peek(1) as i32 & 1;
        self.consume((magnitude != 0).into());
        (magnitude as i32 ^ -negative) + negative
    }

    #[inline(always)]
    pub fn read_signed(&mut self, count: u32) -> i32 {
        let magnitude = self.read(count);
        self.signed(magnitude)
    }

    /// Moves to the next multiple of 32 bits.
    pub fn align(&mut self) {
        self.read(self.position().wrapping_neg() as u32 % 32);
    }

    pub fn is_empty(&self) -> bool {
        self.position() >= 8 * self.bytes.len() as u64
    }

    /// Fails if more was read than there is.
    pub fn check(&self) -> Result<(), Damage> {
        let overrun = self.position() > 8 * self.bytes.len() as u64;
        if overrun { Err("the bit stream ends too soon") } else { Ok(()) }
    }

    fn position(&self) -> u64 {
        8 * self.next as u64 - u64::from(self.held)
    }
}

#[cold]
fn last_word(bytes: &[u8], from: usize) -> u64 {
    let rest = bytes.get(from..).unwrap_or_default();
    rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[derive(Default)]
pub struct BitWriter {
    bytes: Vec<u8>,
    /// Unused bits in the last byte.
    free: u32,
}

impl BitWriter {
    pub fn write(&mut self, value: u64, count: u32) {
        let mut done = 0;
        while done < count {
            if self.free == 0 {
                self.bytes.push(0);
                self.free = 8;
            }
            let taken = self.free.min(count - done);
            let last = self.bytes.len() - 1;
            self.bytes[last] |= (((value >> done) & ((1 << taken) - 1)) << (8 - self.free)) as u8;
            (self.free, done) = (self.free - taken, done + taken);
        }
    }

    /// The bytes, padded with zeros to a multiple of 4 that is not 0.
    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.resize(self.bytes.len().max(1).next_multiple_of(4), 0);
        self.bytes
    }
}
