//! The names in an archive or folder: one block of bytes and one hash table over it.

use super::name;
use crate::hash::{self, Table};
use crate::{Error, Result, limits};
use std::borrow::Cow;

/// Names in the order given, each with a number that means something to the owner.
#[derive(Default)]
pub(super) struct Directory {
    text: Vec<u8>,
    records: Vec<Record>,
    /// Open addressing, at most half full. A slot holds 0, or a record's index plus one under the
    /// top bits of its hash, so that a miss seldom touches more than the table.
    slots: Vec<u32>,
    /// Spellings that lost their key to an earlier one, where the format tells cases apart.
    variants: Table<Box<[u8]>, u32>,
}

/// The stored spelling lies at `start`; the key follows it unless the two are the same.
#[derive(Clone, Copy)]
struct Record {
    start: u32,
    name_len: u16,
    own_key_len: u16,
    value: u32,
}

const INDEX_MASK: u32 = (1 << 23) - 1;
const _: () = assert!(limits::ARCHIVE_MEMBERS.most < INDEX_MASK as u64);

/// What becomes of a name that differs from an earlier one only in spelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variants {
    Dropped,
    /// It is found by its exact spelling.
    Kept,
}

impl Directory {
    /// Makes room for `count` more names.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        limits::ARCHIVE_MEMBERS.check(count)?;
        self.records.reserve(count);
        self.text.reserve(count * 32);
        Ok(())
    }

    /// Adds a name with its key. It can be found after [`Self::index`].
    #[inline]
    pub fn push(&mut self, spelled: &[u8], key: Cow<'_, [u8]>, value: u32) -> Result<()> {
        limits::ARCHIVE_MEMBERS.check(self.records.len() + 1)?;
        limits::FILE_BYTES.check(self.text.len()).map_err(|e| e.within("names"))?;
        if key.is_empty() {
            return Err(Error::invalid(format!("the name `{}` is empty", name::display(spelled))));
        }
        let own_key: &[u8] = if let Cow::Owned(key) = &key { key } else { &[] };
        let (name_len, own_key_len) = (spelled.len() as u16, own_key.len() as u16);
        self.records.push(Record { start: self.text.len() as u32, name_len, own_key_len, value });
        self.text.extend_from_slice(spelled);
        self.text.extend_from_slice(own_key);
        Ok(())
    }

    /// Builds the table. Of equal names the first stays.
    pub fn index(&mut self, variants: Variants) {
        self.slots = vec![0; (self.records.len() * 2).next_power_of_two()];
        let mut kept = 0;
        for index in 0..self.records.len() {
            let hash = hash::of_bytes(self.key(index));
            match self.probe(self.key(index), hash) {
                Err(free) => self.slots[free] = tag(hash) | (kept + 1),
                Ok(first) => {
                    let spelled = self.name(index);
                    let known = self.name(first) == spelled || self.variants.contains_key(spelled);
                    if known || variants == Variants::Dropped {
                        continue;
                    }
                    self.variants.insert(spelled.into(), kept);
                }
            }
            self.records[kept as usize] = self.records[index];
            kept += 1;
        }
        self.records.truncate(kept as usize);
        self.records.shrink_to_fit();
        self.text.shrink_to_fit();
    }

    /// The index of the key's record, or else the free slot where it would go.
    #[inline]
    fn probe(&self, key: &[u8], hash: u64) -> Result<usize, usize> {
        let mask = self.slots.len().wrapping_sub(1);
        let mut at = hash as usize & mask;
        while let Some(&slot @ 1..) = self.slots.get(at) {
            let index = (slot & INDEX_MASK) as usize - 1;
            if slot & !INDEX_MASK == tag(hash) && self.key(index) == key {
                return Ok(index);
            }
            at = (at + 1) & mask;
        }
        Err(at)
    }

    #[inline]
    pub fn find(&self, key: &[u8]) -> Option<usize> {
        self.probe(key, hash::of_bytes(key)).ok()
    }

    #[inline]
    pub fn find_request(&self, request: &name::Key) -> Option<usize> {
        let first = self.probe(&request.bytes, request.hash).ok()?;
        Some(self.variants.get(request.spelled).map_or(first, |&index| index as usize))
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn name(&self, index: usize) -> &[u8] {
        let record = self.records[index];
        &self.text[record.start as usize..][..record.name_len.into()]
    }

    #[inline]
    pub fn key(&self, index: usize) -> &[u8] {
        let Record { start, name_len, own_key_len, .. } = self.records[index];
        match own_key_len {
            0 => self.name(index),
            len => &self.text[start as usize + name_len as usize..][..len.into()],
        }
    }

    #[inline]
    pub fn value(&self, index: usize) -> usize {
        self.records[index].value as usize
    }
}

#[inline]
fn tag(hash: u64) -> u32 {
    (hash >> 32) as u32 & !INDEX_MASK
}
