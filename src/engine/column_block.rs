//! One block's columns of counts, and the exact sums of their products.

use fearless_simd::prelude::SimdInt;
use fearless_simd::u16x32;

use super::lanes::{Level, Simd, SimdBase, chosen_level, dispatch, simd};
use super::scores::{BLOCK, Column};

/// A column that is worked out from earlier ones.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Derived {
    Above(usize, u16),
    Is(usize, u16),
    Sum(Vec<usize>),
}

/// A column of one block, and a column of the same or another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ColumnPair {
    pub(super) left: u32,
    pub(super) right: u32,
}

/// Where no count is above this, a block's products of two counts add up within an `i32`.
const MAX_SMALL_COUNT: u32 = (i32::MAX as u32 / BLOCK as u32).isqrt();

/// Columns start on a cache line, so that no vector is loaded from two.
const CACHE_LINE: usize = 64;

pub(crate) struct ColumnBlock {
    level: Level,
    /// The columns, after `padding` unused counts.
    counts: Vec<u16>,
    padding: usize,
    /// Whether no count in any column is above [`MAX_SMALL_COUNT`].
    all_small: bool,
    /// If not: whether each column has such a count.
    is_large: Vec<bool>,
    /// The true counts of those that do, since a sum of columns may pass 16 bits. It is one flat list of
    /// zeros, which takes no memory until it is written.
    wide: Vec<u32>,
}

impl ColumnBlock {
    pub(crate) fn new(width: usize) -> Self {
        let spare = CACHE_LINE / size_of::<u16>();
        let counts = vec![0; width * BLOCK + spare];
        let padding = counts.as_ptr().align_offset(CACHE_LINE).min(spare);
        Self {
            level: chosen_level(),
            counts,
            padding,
            all_small: true,
            is_large: vec![false; width],
            wide: vec![0; width * BLOCK],
        }
    }

    #[inline(always)]
    pub(super) fn columns(&self) -> &[Column] {
        self.counts[self.padding..].as_chunks().0
    }

    #[inline(always)]
    pub(super) fn columns_mut(&mut self) -> &mut [Column] {
        self.counts[self.padding..].as_chunks_mut().0
    }

    /// Fills the columns that follow the first `given`.
    pub(super) fn derive(&mut self, given: usize, derived: &[Derived]) {
        let largest = dispatch!(self.level, simd => derive_narrow(simd, self.columns_mut(), given, derived));
        self.all_small = u32::from(largest) <= MAX_SMALL_COUNT;
        if self.all_small {
            return;
        }
        for place in 0..given + derived.len() {
            let column = self.columns()[place];
            self.is_large[place] = u32::from(column.into_iter().fold(0, u16::max)) > MAX_SMALL_COUNT;
            if !self.is_large[place] {
                continue;
            }
            self.wide.as_chunks_mut::<BLOCK>().0[place] = column.map(u32::from);
            if let Some(Derived::Sum(parts)) = place.checked_sub(given).map(|nth| &derived[nth]) {
                let mut sums = [0; BLOCK];
                for &part in parts {
                    for (sum, count) in sums.iter_mut().zip(self.true_counts(part)) {
                        *sum += count;
                    }
                }
                self.wide.as_chunks_mut().0[place] = sums;
            }
        }
    }

    /// Adds to each total the sum over games of a column of this block times one of `right`.
    pub(super) fn add_products(&self, right: &Self, pairs: &[ColumnPair], totals: &mut [u128]) {
        let mut small_from = 0;
        if !(self.all_small && right.all_small) {
            for (nth, pair) in pairs.iter().enumerate() {
                let (left_column, right_column) = (pair.left as usize, pair.right as usize);
                if self.is_large(left_column) || right.is_large(right_column) {
                    self.add_small(right, &pairs[small_from..nth], &mut totals[small_from..nth]);
                    small_from = nth + 1;
                    let (a, b) = (self.true_counts(left_column), right.true_counts(right_column));
                    let sum: u64 = (0..BLOCK).map(|lane| u64::from(a[lane]) * u64::from(b[lane])).sum();
                    totals[nth] += u128::from(sum);
                }
            }
        }
        self.add_small(right, &pairs[small_from..], &mut totals[small_from..]);
    }

    fn add_small(&self, right: &Self, pairs: &[ColumnPair], totals: &mut [u128]) {
        dispatch!(self.level, simd => add_small(simd, self.columns(), right.columns(), pairs, totals));
    }

    fn is_large(&self, column: usize) -> bool {
        !self.all_small && self.is_large[column]
    }

    fn true_counts(&self, column: usize) -> [u32; BLOCK] {
        if self.is_large(column) {
            self.wide.as_chunks().0[column]
        } else {
            self.columns()[column].map(u32::from)
        }
    }
}

/// A column, as two vectors.
#[derive(Clone, Copy)]
struct Halves<S: Simd> {
    low: u16x32<S>,
    high: u16x32<S>,
}

impl<S: Simd> Halves<S> {
    #[inline(always)]
    fn load(simd: S, column: &Column) -> Self {
        let (low, high) = column.split_at(BLOCK / 2);
        Self { low: u16x32::from_slice(simd, low), high: u16x32::from_slice(simd, high) }
    }

    #[inline(always)]
    fn store(self, column: &mut Column) {
        let (low, high) = column.split_at_mut(BLOCK / 2);
        self.low.store_slice(low);
        self.high.store_slice(high);
    }
}

/// Derives columns in 16 bits, where a sum stops at the largest that fits. Returns the largest count of all.
#[simd]
fn derive_narrow<S: Simd>(simd: S, columns: &mut [Column], given: usize, derived: &[Derived]) -> u16 {
    let (zeros, ones) = (u16x32::splat(simd, 0), u16x32::splat(simd, 1));
    let mut largest = ones;
    for column in &columns[..given] {
        let counts = Halves::load(simd, column);
        largest = largest.max(counts.low.max(counts.high));
    }
    for (nth, formula) in derived.iter().enumerate() {
        let counts = match *formula {
            Derived::Above(cell, bar) => {
                let Halves { low, high } = Halves::load(simd, &columns[cell]);
                Halves { low: low.saturating_sub(bar).min(ones), high: high.saturating_sub(bar).min(ones) }
            }
            Derived::Is(cell, wanted) => {
                let Halves { low, high } = Halves::load(simd, &columns[cell]);
                Halves { low: ones.saturating_sub(low ^ wanted), high: ones.saturating_sub(high ^ wanted) }
            }
            Derived::Sum(ref parts) => {
                let mut sum = Halves { low: zeros, high: zeros };
                for &part in parts {
                    let Halves { low, high } = Halves::load(simd, &columns[part]);
                    sum = Halves { low: sum.low.saturating_add(low), high: sum.high.saturating_add(high) };
                }
                largest = largest.max(sum.low.max(sum.high));
                sum
            }
        };
        counts.store(&mut columns[given + nth]);
    }
    largest.reduce_max()
}

/// For columns with no count above [`MAX_SMALL_COUNT`].
#[simd]
fn add_small<S: Simd>(simd: S, left: &[Column], right: &[Column], pairs: &[ColumnPair], totals: &mut [u128]) {
    for (total, pair) in totals.iter_mut().zip(pairs) {
        let a = Halves::load(simd, &left[pair.left as usize]);
        let b = Halves::load(simd, &right[pair.right as usize]);
        let products = simd.pairwise_dot_product_i16x32(a.low.cast_signed(), b.low.cast_signed())
            + simd.pairwise_dot_product_i16x32(a.high.cast_signed(), b.high.cast_signed());
        *total += u128::from(products.reduce_sum() as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::super::lanes::available_levels;
    use super::*;

    #[test]
    fn every_vector_level_gives_exact_totals_of_small_and_large_counts() {
        let derived = [Derived::Above(0, 3), Derived::Is(1, 2), Derived::Sum(vec![0, 1])];
        let pairs: Vec<_> =
            (0..5).flat_map(|left| (0..5).map(move |right| ColumnPair { left, right })).collect();
        for largest in [9, MAX_SMALL_COUNT as u16 / 2, MAX_SMALL_COUNT as u16, u16::MAX] {
            let given: [Column; 2] =
                [1, 7].map(|step| std::array::from_fn(|lane| largest - (lane * step % 9) as u16));
            let count = |column: u32, lane: usize| {
                let (a, b) = (u128::from(given[0][lane]), u128::from(given[1][lane]));
                [a, b, (a > 3).into(), (b == 2).into(), a + b][column as usize]
            };
            let exact =
                |pair: &ColumnPair| (0..BLOCK).map(|at| count(pair.left, at) * count(pair.right, at)).sum();
            let expected: Vec<u128> = pairs.iter().map(exact).collect();
            for named in available_levels() {
                let mut block = ColumnBlock { level: named.level, ..ColumnBlock::new(5) };
                block.columns_mut()[..2].copy_from_slice(&given);
                block.derive(given.len(), &derived);
                let mut totals = vec![0; pairs.len()];
                block.add_products(&block, &pairs, &mut totals);
                assert_eq!(totals, expected, "{}", named.name);
            }
        }
    }
}
