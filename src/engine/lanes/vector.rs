//! Vectors and masks, and the plain arrays and sets in which they are kept.

use std::ops::{BitOrAssign, Deref, DerefMut, Range};

use fearless_simd::prelude::{ExtractToken, Simd, SimdBase, SimdInt, SimdMask, SimdNarrow, SimdWiden};
use fearless_simd::{i8x64, mask8x64, u16x32};

use crate::engine::scores::BLOCK;

/// A signed byte for each game, in vector registers.
pub(crate) type Bytes<S> = i8x64<S>;

/// A yes or no for each game, in vector registers.
pub(crate) type Mask<S> = mask8x64<S>;

/// The 16-bit values that fit one vector.
pub(super) const HALF: usize = BLOCK / 2;

pub(crate) trait MaskExt<S: Simd> {
    /// `value` in these lanes, and 0 in the others.
    fn keep(self, value: Bytes<S>) -> Bytes<S>;

    /// 1 in these lanes, and 0 in the others.
    fn ones(self) -> Bytes<S>;

    fn lanes(self) -> LaneSet;
}

impl<S: Simd> MaskExt<S> for Mask<S> {
    #[inline(always)]
    fn keep(self, value: Bytes<S>) -> Bytes<S> {
        self.to_vector() & value
    }

    #[inline(always)]
    fn ones(self) -> Bytes<S> {
        -self.to_vector()
    }

    #[inline(always)]
    fn lanes(self) -> LaneSet {
        LaneSet(self.to_bitmask())
    }
}

/// Some of a block's lanes, for work that is done one game at a time. It iterates from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LaneSet(u64);

impl LaneSet {
    pub(crate) const EMPTY: Self = Self(0);

    pub(crate) fn of(lanes: Range<usize>) -> Self {
        Self(((1u128 << lanes.end) - (1u128 << lanes.start)) as u64)
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn contains(self, lane: usize) -> bool {
        self.0 >> lane & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn insert_if(&mut self, lane: usize, condition: bool) {
        self.0 |= u64::from(condition) << lane;
    }

    #[inline(always)]
    pub(crate) fn mask<S: Simd>(self, simd: S) -> Mask<S> {
        Mask::from_bitmask(simd, self.0)
    }
}

impl BitOrAssign for LaneSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl IntoIterator for LaneSet {
    type Item = usize;
    type IntoIter = LaneIter;

    #[inline(always)]
    fn into_iter(self) -> LaneIter {
        LaneIter(self.0)
    }
}

pub(crate) struct LaneIter(u64);

impl Iterator for LaneIter {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let lane = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        // The remainder changes nothing, but spares callers a bounds check.
        Some(lane % BLOCK)
    }
}

/// A value for each game, in memory, where single lanes can be read and written too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(crate) struct Lanes<T>(pub(crate) [T; BLOCK]);

impl<T: Copy> Lanes<T> {
    #[inline(always)]
    pub(crate) const fn all(value: T) -> Self {
        Self([value; BLOCK])
    }
}

impl<T: Copy + Default> Default for Lanes<T> {
    #[inline(always)]
    fn default() -> Self {
        Self::all(T::default())
    }
}

impl<T> Deref for Lanes<T> {
    type Target = [T; BLOCK];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Lanes<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl Lanes<i8> {
    #[inline(always)]
    pub(crate) fn of<S: Simd>(bytes: Bytes<S>) -> Self {
        Self(bytes.to_array())
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Bytes<S> {
        Bytes::load_array_ref(simd, &self.0)
    }

    /// Takes the other's values in some lanes.
    #[inline(always)]
    pub(crate) fn assign<S: Simd>(&mut self, who: Mask<S>, other: Bytes<S>) {
        let simd = who.token();
        *self = Self::of(simd.select_i8x64(who, other, self.load(simd)));
    }
}

impl Lanes<u16> {
    /// The low byte of each value.
    #[inline(always)]
    pub(crate) fn load_truncated<S: Simd>(&self, simd: S) -> Bytes<S> {
        let (low, high) = self.split_at(HALF);
        u16x32::from_slice(simd, low).narrow(u16x32::from_slice(simd, high)).cast_signed()
    }

    /// Adds 1 in some lanes. A count stops at the largest that fits.
    #[inline(always)]
    pub(crate) fn count<S: Simd>(&mut self, who: Mask<S>) {
        let simd = who.token();
        let (low_ones, high_ones) = who.ones().cast_unsigned().widen();
        let (low, high) = self.split_at_mut(HALF);
        u16x32::from_slice(simd, low).saturating_add(low_ones).store_slice(low);
        u16x32::from_slice(simd, high).saturating_add(high_ones).store_slice(high);
    }

    /// Takes the other's values in some lanes.
    #[inline(always)]
    pub(crate) fn assign<S: Simd>(&mut self, who: Mask<S>, other: &Self) {
        let simd = who.token();
        let (low_mask, high_mask) = simd.widen_mask8x64(who);
        let (low, high) = self.split_at_mut(HALF);
        let new_low = u16x32::from_slice(simd, &other[..HALF]);
        let new_high = u16x32::from_slice(simd, &other[HALF..]);
        simd.select_u16x32(low_mask, new_low, u16x32::from_slice(simd, low)).store_slice(low);
        simd.select_u16x32(high_mask, new_high, u16x32::from_slice(simd, high)).store_slice(high);
    }
}
