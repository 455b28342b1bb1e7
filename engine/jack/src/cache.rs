//! A bounded store of decoded resources, shared by every copy of a game.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// Remembers up to `MOST` values, and starts afresh when it is full.
pub struct Cache<K, V, const MOST: usize>(Mutex<BTreeMap<K, V>>);

impl<K, V, const MOST: usize> Default for Cache<K, V, MOST> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Ord, V: Clone, const MOST: usize> Cache<K, V, MOST> {
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut values = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if values.len() >= MOST && !values.contains_key(&key) {
            values.clear();
        }
        values.entry(key).or_insert_with(make).clone()
    }
}
