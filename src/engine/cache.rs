//! Things that are slow to make, kept for every thread and every later request.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What it holds must follow from the key alone, so that no figure depends on what was asked before.
pub(crate) struct Cache<K, V: ?Sized> {
    /// The one used last is at the end.
    entries: Mutex<Vec<Entry<K, V>>>,
    max_bytes: usize,
}

struct Entry<K, V: ?Sized> {
    key: K,
    value: Arc<V>,
    bytes: usize,
}

impl<K: PartialEq, V: ?Sized> Cache<K, V> {
    pub(crate) const fn new(max_bytes: usize) -> Self {
        Self { entries: Mutex::new(Vec::new()), max_bytes }
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry<K, V>>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn get(&self, key: &K) -> Option<Arc<V>> {
        let mut entries = self.entries();
        let place = entries.iter().position(|entry| entry.key == *key)?;
        entries[place..].rotate_left(1);
        entries.last().map(|entry| entry.value.clone())
    }

    #[cfg(test)]
    pub(crate) fn clear(&self) {
        self.entries().clear();
    }

    /// Makes room by dropping what has gone unused for longest.
    pub(crate) fn insert(&self, key: K, value: Arc<V>, bytes: usize) {
        let mut entries = self.entries();
        entries.retain(|entry| entry.key != key);
        entries.push(Entry { key, value, bytes });
        while entries.iter().map(|entry| entry.bytes).sum::<usize>() > self.max_bytes {
            entries.remove(0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_first() {
        let cache = Cache::new(20);
        cache.insert('a', Arc::new(1), 10);
        cache.insert('b', Arc::new(2), 10);
        cache.get(&'a');
        cache.insert('c', Arc::new(3), 10);
        assert_eq!(['a', 'b', 'c'].map(|key| cache.get(&key).map(|it| *it)), [Some(1), None, Some(3)]);
    }
}
