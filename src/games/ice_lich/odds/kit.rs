//! All of a position but its meters.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::games::ice_lich::keys::MAX_CARRIED;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::games::ice_lich) struct Kit {
    /// First, so that in sorted order a kit comes after those with one potion drunk.
    held: u8,
    /// Kinds of item, oldest first; 0 past `held`.
    items: [u16; MAX_CARRIED + 1],
    pub(super) abilities: [i8; 3],
    pub(super) lich: i8,
}

impl Kit {
    #[inline]
    pub(in crate::games::ice_lich) fn new(
        items: impl IntoIterator<Item = u16>,
        abilities: [i8; 3],
        lich: i8,
    ) -> Self {
        let mut kit = Self { held: 0, items: [0; MAX_CARRIED + 1], abilities, lich };
        for item in items {
            kit.add(item);
        }
        kit
    }

    #[inline]
    pub(super) fn items(&self) -> &[u16] {
        &self.items[..self.held.into()]
    }

    #[inline]
    pub(super) fn add(&mut self, item: u16) {
        self.items[usize::from(self.held)] = item;
        self.held += 1;
    }

    pub(in crate::games::ice_lich) fn without(mut self, slot: usize) -> Self {
        self.items.copy_within(slot + 1.., slot);
        self.items[MAX_CARRIED] = 0;
        self.held -= 1;
        self
    }

    #[inline]
    pub(super) fn sort_items(&mut self) {
        self.items[..self.held.into()].sort_unstable();
    }
}

/// A table by [`Phase::fingerprint`](super::phase::Phase::fingerprint).
pub(super) type KitMap<T> = HashMap<u64, T, BuildHasherDefault<Unhashed>>;

/// Passes on a key that is a hash already.
#[derive(Default)]
pub(super) struct Unhashed(u64);

impl Hasher for Unhashed {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = word;
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0.rotate_left(u8::BITS) ^ u64::from(byte);
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
