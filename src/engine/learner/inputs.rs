//! A position, as the network reads it.

/// The most groups in one position.
const MAX_GROUPS: usize = 160;

pub(super) const KEY_BITS: u32 = 19;

/// 2^64 over the golden ratio, which spreads nearby numbers over the top bits.
const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;

/// A hash of one group of facts with its values. Each has its own row of weights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Key(u32);

impl Key {
    #[inline(always)]
    fn new(group: u8, facts: u64) -> Self {
        let hash = (facts.rotate_left(u8::BITS) ^ u64::from(group)).wrapping_mul(SPREAD);
        Self(((hash ^ hash >> 32).wrapping_mul(SPREAD) >> (u64::BITS - KEY_BITS)) as u32)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0 as usize % (1 << KEY_BITS)
    }
}

/// Up to eight small facts as one number.
#[inline(always)]
pub(crate) fn pack<const COUNT: usize>(facts: [u8; COUNT]) -> u64 {
    const { assert!(COUNT <= size_of::<u64>()) };
    facts.into_iter().fold(0, |packed, fact| packed << u8::BITS | u64::from(fact))
}

/// A combination of facts is learned apart from every other, so a group should have at most some thousands.
pub(crate) struct Inputs {
    keys: [Key; MAX_GROUPS],
    len: usize,
    /// Selects the output weights.
    pub(super) context: Key,
}

impl Inputs {
    /// Games number their groups below this.
    const CONTEXT_GROUP: u8 = u8::MAX;

    #[inline]
    pub(super) fn new() -> Self {
        Self { keys: [Key::default(); MAX_GROUPS], len: 0, context: Key::default() }
    }

    /// `group` tells these facts from others that may have the same values.
    #[inline(always)]
    pub(crate) fn add(&mut self, group: u8, facts: u64) {
        self.keys[self.len] = Key::new(group, facts);
        self.len += 1;
    }

    /// Says at what point of the game the position stands. Each point weighs the other inputs in its own way.
    #[inline(always)]
    pub(crate) fn set_context(&mut self, facts: u64) {
        self.context = Key::new(Self::CONTEXT_GROUP, facts);
    }

    #[inline(always)]
    pub(super) fn keys(&self) -> &[Key] {
        &self.keys[..self.len]
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, len: usize) {
        self.len = len;
    }
}
