//! A 16-bit number for each game, for values that do not fit a byte.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::{
    ExtractToken, Select, Simd, SimdBase, SimdInt, SimdMask, SimdNarrow, SimdWiden,
};
use fearless_simd::{i16x32, mask16x32, u16x32};

use super::number::Number;
use super::vector::{Bytes, HALF, Lanes, Mask};

/// The first half of the lanes, and the second.
#[derive(Clone, Copy)]
pub(crate) struct Wide<S: Simd> {
    low: i16x32<S>,
    high: i16x32<S>,
}

/// The result of comparing two [`Wide`] values.
#[derive(Clone, Copy)]
pub(crate) struct WideMask<S: Simd> {
    low: mask16x32<S>,
    high: mask16x32<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(crate) fn all(simd: S, value: i16) -> Self {
        Self { low: i16x32::splat(simd, value), high: i16x32::splat(simd, value) }
    }

    #[inline(always)]
    pub(crate) fn of_bytes(bytes: Bytes<S>) -> Self {
        let (low, high) = bytes.widen();
        Self { low, high }
    }

    /// Each value, or the nearest that fits a byte.
    #[inline(always)]
    pub(crate) fn saturated(self) -> Bytes<S> {
        self.low.saturating_narrow(self.high)
    }

    #[inline(always)]
    pub(crate) fn lanes(self) -> Lanes<i16> {
        let mut lanes = Lanes::all(0);
        self.low.store_slice(&mut lanes[..HALF]);
        self.high.store_slice(&mut lanes[HALF..]);
        lanes
    }

    #[inline(always)]
    pub(crate) fn equals(self, other: Self) -> WideMask<S> {
        WideMask { low: self.low.simd_eq(other.low), high: self.high.simd_eq(other.high) }
    }

    /// Kept within `bound` and its negative.
    #[inline(always)]
    pub(crate) fn bounded(self, bound: i16) -> Self {
        Self { low: self.low.min(bound).max(-bound), high: self.high.min(bound).max(-bound) }
    }

    /// The values with these low and high bytes.
    #[inline(always)]
    pub(crate) fn from_parts(low_bytes: Bytes<S>, high_bytes: Bytes<S>) -> Self {
        let (first, second) = low_bytes.cast_unsigned().widen();
        let Self { low, high } = Self::of_bytes(high_bytes);
        Self { low: low << u8::BITS | first.cast_signed(), high: high << u8::BITS | second.cast_signed() }
    }
}

impl<S: Simd> WideMask<S> {
    #[inline(always)]
    pub(crate) fn of(mask: Mask<S>) -> Self {
        let (low, high) = mask.token().widen_mask8x64(mask);
        Self { low, high }
    }

    #[inline(always)]
    pub(crate) fn narrow(self) -> Mask<S> {
        self.low.token().narrow_mask16x32(self.low, self.high)
    }

    /// 1 in these lanes, and 0 in the others.
    #[inline(always)]
    pub(crate) fn ones(self) -> Wide<S> {
        Wide { low: -self.low.to_vector(), high: -self.high.to_vector() }
    }
}

impl Lanes<i16> {
    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> Wide<S> {
        let (low, high) = self.split_at(HALF);
        Wide { low: i16x32::from_slice(simd, low), high: i16x32::from_slice(simd, high) }
    }

    /// Takes the other's values in some lanes.
    #[inline(always)]
    pub(crate) fn assign<S: Simd>(&mut self, who: Mask<S>, other: Wide<S>) {
        *self = Wide::choose(WideMask::of(who), other, self.load(who.token())).lanes();
    }
}

impl Lanes<u16> {
    /// The same bits, so a value above `i16::MAX` comes out negative.
    #[inline(always)]
    pub(crate) fn load_signed<S: Simd>(&self, simd: S) -> Wide<S> {
        let (low, high) = self.split_at(HALF);
        let (low, high) = (u16x32::from_slice(simd, low), u16x32::from_slice(simd, high));
        Wide { low: low.cast_signed(), high: high.cast_signed() }
    }
}

impl<S: Simd> BitAnd for WideMask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self { low: self.low & other.low, high: self.high & other.high }
    }
}

impl<S: Simd> BitOr for WideMask<S> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { low: self.low | other.low, high: self.high | other.high }
    }
}

impl<S: Simd> Not for WideMask<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl<S: Simd> Number for Wide<S> {
    type Truth = WideMask<S>;

    #[inline(always)]
    fn constant(self, value: i8) -> Self {
        Self::all(self.low.token(), value.into())
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        Self::all(self.low.token(), i16::MIN)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self { low: self.low.saturating_add(other.low), high: self.high.saturating_add(other.high) }
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Self { low: self.low.saturating_sub(other.low), high: self.high.saturating_sub(other.high) }
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.min(other.high) }
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.max(other.high) }
    }

    #[inline(always)]
    fn above(self, other: Self) -> WideMask<S> {
        WideMask { low: self.low.simd_gt(other.low), high: self.high.simd_gt(other.high) }
    }

    #[inline(always)]
    fn has(self, flag: i8) -> WideMask<S> {
        let flag = i16::from(flag);
        WideMask { low: (self.low & flag).simd_eq(flag), high: (self.high & flag).simd_eq(flag) }
    }

    #[inline(always)]
    fn choose(condition: WideMask<S>, if_true: Self, if_false: Self) -> Self {
        Self {
            low: condition.low.select(if_true.low, if_false.low),
            high: condition.high.select(if_true.high, if_false.high),
        }
    }
}
