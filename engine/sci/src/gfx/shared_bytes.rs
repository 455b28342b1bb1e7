//! A block of bytes that copies of a game share until one of them writes to it.

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

/// `N` bytes, copied on write.
#[derive(Clone, PartialEq, Eq)]
pub struct SharedBytes<const N: usize>(Arc<[u8; N]>);

impl<const N: usize> SharedBytes<N> {
    pub fn filled(byte: u8) -> Self {
        Self(Arc::new([byte; N]))
    }

    pub fn from_fn(byte: impl FnMut(usize) -> u8) -> Self {
        Self(Arc::new(std::array::from_fn(byte)))
    }

    /// The bytes to write to. This costs an atomic operation, so take them once for many writes.
    pub fn edit(&mut self) -> &mut [u8; N] {
        Arc::make_mut(&mut self.0)
    }
}

impl<const N: usize> Default for SharedBytes<N> {
    fn default() -> Self {
        Self::filled(0)
    }
}

impl<const N: usize> Deref for SharedBytes<N> {
    type Target = [u8; N];
    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> fmt::Debug for SharedBytes<N> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{N} bytes with hash {:016x}", wayfarer_core::hash::of_bytes(&self[..]))
    }
}

impl<const N: usize> Serialize for SharedBytes<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self[..])
    }
}

impl<'de, const N: usize> Deserialize<'de> for SharedBytes<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(Exactly)
    }
}

struct Exactly<const N: usize>;

impl<'de, const N: usize> Visitor<'de> for Exactly<N> {
    type Value = SharedBytes<N>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{N} bytes")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        let bytes = bytes.try_into().map_err(|_| E::invalid_length(bytes.len(), &self))?;
        Ok(SharedBytes(Arc::new(bytes)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let bytes = std::iter::from_fn(|| items.next_element().transpose());
        self.visit_bytes(&bytes.collect::<Result<Vec<u8>, _>>()?)
    }
}
