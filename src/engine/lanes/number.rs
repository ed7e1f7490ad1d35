//! Arithmetic that reads the same for one game as for a block, so that a rule is written once for both.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::{ExtractToken, Select, Simd, SimdBase, SimdInt};

use super::vector::{Bytes, Mask};

/// One whole number, or one for each game. Sums stop at the ends of its range, and never wrap round.
pub(crate) trait Number: Copy {
    /// The result of a comparison: a `bool`, or a [`Mask`].
    type Truth: Copy + BitAnd<Output = Self::Truth> + BitOr<Output = Self::Truth> + Not<Output = Self::Truth>;

    /// `value` as this type. It takes `self` because a vector can be made only from another.
    fn constant(self, value: i8) -> Self;

    /// The lowest value of this type.
    fn lowest(self) -> Self;

    fn plus(self, other: Self) -> Self;

    fn minus(self, other: Self) -> Self;

    fn smaller(self, other: Self) -> Self;

    fn larger(self, other: Self) -> Self;

    fn above(self, other: Self) -> Self::Truth;

    /// Whether it has every bit of `flag` set.
    fn has(self, flag: i8) -> Self::Truth;

    fn choose(condition: Self::Truth, if_true: Self, if_false: Self) -> Self;

    #[inline(always)]
    fn at_least(self, other: Self) -> Self::Truth {
        !other.above(self)
    }

    #[inline(always)]
    fn above_zero(self) -> Self::Truth {
        self.above(self.constant(0))
    }

    #[inline(always)]
    fn within(self, least: i8, most: i8) -> Self {
        self.larger(self.constant(least)).smaller(self.constant(most))
    }
}

macro_rules! scalar_number {
    ($integer:ty) => {
        impl Number for $integer {
            type Truth = bool;

            #[inline(always)]
            fn constant(self, value: i8) -> Self {
                value.into()
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                Self::MIN
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.saturating_sub(other)
            }

            #[inline(always)]
            fn smaller(self, other: Self) -> Self {
                self.min(other)
            }

            #[inline(always)]
            fn larger(self, other: Self) -> Self {
                self.max(other)
            }

            #[inline(always)]
            fn above(self, other: Self) -> bool {
                self > other
            }

            #[inline(always)]
            fn has(self, flag: i8) -> bool {
                self & Self::from(flag) == Self::from(flag)
            }

            #[inline(always)]
            fn choose(condition: bool, if_true: Self, if_false: Self) -> Self {
                std::hint::select_unpredictable(condition, if_true, if_false)
            }
        }
    };
}

scalar_number!(i8);
scalar_number!(i16);

impl<S: Simd> Number for Bytes<S> {
    type Truth = Mask<S>;

    #[inline(always)]
    fn constant(self, value: i8) -> Self {
        Self::splat(self.token(), value)
    }

    #[inline(always)]
    fn lowest(self) -> Self {
        self.constant(i8::MIN)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.max(other)
    }

    #[inline(always)]
    fn above(self, other: Self) -> Mask<S> {
        self.simd_gt(other)
    }

    #[inline(always)]
    fn has(self, flag: i8) -> Mask<S> {
        (self & flag).simd_eq(flag)
    }

    #[inline(always)]
    fn choose(condition: Mask<S>, if_true: Self, if_false: Self) -> Self {
        condition.select(if_true, if_false)
    }
}
