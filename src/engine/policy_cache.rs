//! Prepared strategies, kept so that variants with the same needs share one.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// Few, since a plan can take tens of megabytes.
const KEPT: usize = 2;

#[derive(Default)]
pub(crate) struct PolicyCache {
    kept: Mutex<VecDeque<Box<dyn Any + Send>>>,
    made: AtomicUsize,
}

impl PolicyCache {
    /// What was prepared for `key`, or else what `make` prepares now.
    pub(crate) fn fetch<K, V>(&self, key: K, make: impl FnOnce(&K) -> V) -> Arc<V>
    where
        K: PartialEq + Send + 'static,
        V: Send + Sync + 'static,
    {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let mut alike = kept.iter().filter_map(|item| item.downcast_ref::<(K, Arc<V>)>());
        if let Some((_, found)) = alike.find(|(known, _)| *known == key) {
            return found.clone();
        }
        kept.truncate(KEPT - 1);
        let made = Arc::new(make(&key));
        self.made.fetch_add(1, Ordering::Relaxed);
        kept.push_front(Box::new((key, made.clone())));
        made
    }

    /// How many times something has been prepared.
    pub(crate) fn made(&self) -> usize {
        self.made.load(Ordering::Relaxed)
    }
}
