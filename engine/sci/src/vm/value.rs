//! What a variable holds: a 16-bit number, or a pointer into a block of the heap.

use serde::{Deserialize, Serialize};
use std::fmt;

/// The number that a pointer stands for where only a number will do.
const STAND_IN: u16 = 10_000;

/// A block's place in the heap. It is used again only when nothing points to the block.
pub type BlockId = u16;

/// A number or a pointer. The number 0 is false and null; every pointer is true.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Value(u32);

impl Value {
    pub const NULL: Self = Self(0);

    pub(super) const fn pointer(block: BlockId, offset: u16) -> Self {
        Self((block as u32) << 16 | offset as u32)
    }

    /// The block that a pointer points into; 0 for a number.
    pub(super) const fn block(self) -> BlockId {
        (self.0 >> 16) as u16
    }

    /// A pointer's distance in bytes from the start of its block, or a number's bits.
    pub const fn offset(self) -> u16 {
        self.0 as u16
    }

    pub const fn is_null(self) -> bool {
        self.0 == 0
    }

    pub const fn is_pointer(self) -> bool {
        self.block() != 0
    }

    pub const fn unsigned(self) -> u16 {
        if self.is_pointer() { STAND_IN } else { self.offset() }
    }

    pub const fn signed(self) -> i16 {
        self.unsigned() as i16
    }

    /// The pointer this many bytes on, or the sum if this is a number. Both wrap.
    #[must_use]
    pub const fn moved(self, bytes: i32) -> Self {
        Self::pointer(self.block(), self.offset().wrapping_add(bytes as u16))
    }
}

impl From<u16> for Value {
    fn from(number: u16) -> Self {
        Self(number.into())
    }
}

impl From<u8> for Value {
    fn from(number: u8) -> Self {
        Self(number.into())
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self(truth.into())
    }
}

macro_rules! from_low_bits {
    ($($number:ty),*) => {$(
        impl From<$number> for Value {
            /// Keeps the low 16 bits.
            fn from(number: $number) -> Self {
                Self::from(number as u16)
            }
        }
    )*};
}

from_low_bits!(i16, i32, u32, i64, u64, usize);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_pointer() {
            write!(f, "{:04x}:{:04x}", self.block(), self.offset())
        } else {
            write!(f, "{}", self.signed())
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
