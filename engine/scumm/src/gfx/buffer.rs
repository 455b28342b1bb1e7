//! A fixed number of bytes that copies of the state share until one of them draws.

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::Deref;
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq)]
pub struct Buffer<const N: usize>(Arc<[u8; N]>);

impl<const N: usize> Buffer<N> {
    pub fn filled(value: u8) -> Self {
        [value; N].into()
    }

    #[inline]
    pub fn edit(&mut self) -> &mut [u8; N] {
        Arc::make_mut(&mut self.0)
    }
}

impl<const N: usize> From<[u8; N]> for Buffer<N> {
    fn from(bytes: [u8; N]) -> Self {
        Self(Arc::new(bytes))
    }
}

impl<const N: usize> Deref for Buffer<N> {
    type Target = [u8; N];

    #[inline]
    fn deref(&self) -> &[u8; N] {
        &self.0
    }
}

impl<const N: usize> std::fmt::Debug for Buffer<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{N} bytes with hash {:016x}", wayfarer_core::hash::of_bytes(&self[..]))
    }
}

impl<const N: usize> Serialize for Buffer<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(&self[..])
    }
}

impl<'de, const N: usize> Deserialize<'de> for Buffer<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_bytes(Exactly)
    }
}

struct Exactly<const N: usize>;

impl<const N: usize> Visitor<'_> for Exactly<N> {
    type Value = Buffer<N>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{N} bytes")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Buffer<N>, E> {
        <[u8; N]>::try_from(bytes)
            .map(Into::into)
            .map_err(|_| E::invalid_length(bytes.len(), &self))
    }
}
