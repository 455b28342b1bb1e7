//! A small cache that keeps what was used last.

use std::sync::{Mutex, MutexGuard, PoisonError};
use wayfarer_core::Result;

pub struct Recent<K, V>(Mutex<Inner<K, V>>);

struct Inner<K, V> {
    most: usize,
    /// The one used last comes last.
    entries: Vec<(K, V)>,
}

impl<K: PartialEq, V: Clone> Recent<K, V> {
    pub fn new(most: usize) -> Self {
        Self(Mutex::new(Inner { most, entries: Vec::new() }))
    }

    /// Keeps more from now on, for a search that returns to the same places again and again.
    pub fn grow_to(&self, most: usize) {
        let mut inner = self.lock();
        inner.most = inner.most.max(most);
    }

    /// Failures are not kept. `load` runs with the cache unlocked, so it may use the cache too.
    pub fn get(&self, key: K, load: impl FnOnce() -> Result<V>) -> Result<V> {
        if let Some(value) = self.lock().touch(&key) {
            return Ok(value);
        }
        let value = load()?;
        let mut inner = self.lock();
        // Another thread may have loaded it meanwhile, and all must share one copy.
        Ok(inner.touch(&key).unwrap_or_else(|| {
            if inner.entries.len() >= inner.most {
                inner.entries.remove(0);
            }
            inner.entries.push((key, value.clone()));
            value
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Inner<K, V>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<K: PartialEq, V: Clone> Inner<K, V> {
    fn touch(&mut self, key: &K) -> Option<V> {
        let position = self.entries.iter().rposition(|(own, _)| own == key)?;
        self.entries[position..].rotate_left(1);
        self.entries.last().map(|(_, value)| value.clone())
    }
}
