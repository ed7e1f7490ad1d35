//! Random numbers for a block of games.
//!
//! Each draw is a hash of the seed, the block, a purpose, a step and the lane. No generator carries
//! state from one draw to the next, so a game depends neither on its neighbours nor on the order of draws.

use fearless_simd::prelude::{SimdBase, SimdNarrow};
use fearless_simd::{Level, Simd, dispatch, u32x16};
use fearless_simd_macros::simd;

use super::vector::Lanes;
use crate::engine::scores::BLOCK;
use crate::engine::streams::{fresh_seed, mix};

/// 2^64 and 2^32 over the golden ratio: the increments of counters that are then hashed.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
const GAMMA_32: u32 = (GAMMA >> u32::BITS) as u32;

/// Each 32-bit word serves two lanes.
const WORDS: usize = BLOCK / 2;

#[derive(Clone, Copy)]
pub(crate) struct BlockRandom {
    key: u64,
    pub(super) level: Level,
}

impl BlockRandom {
    pub(crate) fn new(seed: u64, block: u64, level: Level) -> Self {
        Self { key: fresh_seed(seed, block), level }
    }

    /// Numbers that are unrelated to these, and to those of any other stream.
    #[inline]
    pub(crate) fn stream(self, stream: u64) -> Self {
        Self { key: mix(self.key ^ stream), ..self }
    }

    /// A word of SplitMix64. A step has one for each lane, and one more for all lanes together.
    #[inline(always)]
    fn word(self, purpose: u8, step: usize, nth: usize) -> u64 {
        let place = ((step as u64) << u8::BITS | u64::from(purpose)) << u8::BITS | nth as u64;
        mix(self.key.wrapping_add(GAMMA.wrapping_mul(place)))
    }

    /// One of `0..count` for one lane, or 0 if there are none. Its bias is below `count` in 2^64.
    #[inline]
    pub(crate) fn one_below(self, count: usize, purpose: u8, step: usize, lane: usize) -> usize {
        ((u128::from(self.word(purpose, step, lane)) * count as u128) >> u64::BITS) as usize
    }

    /// One of `0..count` for each lane. A draw is a fraction of `count`, so lists of nearby lengths give
    /// nearby places, which keeps variants in step.
    pub(crate) fn each_below(self, count: u16, purpose: u8, step: usize) -> Lanes<u16> {
        dispatch!(self.level, simd => self.each_below_in(simd, count, purpose, step))
    }

    #[simd]
    fn each_below_in<S: Simd>(self, simd: S, count: u16, purpose: u8, step: usize) -> Lanes<u16> {
        let fractions = fractions(simd, self.word(purpose, step, BLOCK));
        let (mut picks, mut least_remainder) = (Lanes::all(0), u16::MAX);
        for lane in 0..BLOCK {
            picks[lane] = (u32::from(fractions[lane]).wrapping_mul(count.into()) >> u16::BITS) as u16;
            least_remainder = least_remainder.min(fractions[lane].wrapping_mul(count));
        }
        if least_remainder < count {
            self.remove_bias(&fractions, &mut picks, count, purpose, step);
        }
        picks
    }

    /// Lemire's method: a draw whose remainder is below 2^16 mod `count` would add bias, and is made afresh.
    #[cold]
    fn remove_bias(
        self,
        fractions: &Lanes<u16>,
        picks: &mut Lanes<u16>,
        count: u16,
        purpose: u8,
        step: usize,
    ) {
        let biased = count.wrapping_neg() % count;
        for lane in 0..BLOCK {
            if fractions[lane].wrapping_mul(count) < biased {
                picks[lane] = self.one_below(count.into(), purpose, step, lane) as u16;
            }
        }
    }
}

/// 16 random bits for each lane. Each half of the key goes through a round of hashing of its own.
#[inline(always)]
fn fractions<S: Simd>(simd: S, key: u64) -> Lanes<u16> {
    let counters: [u32; WORDS] = std::array::from_fn(|nth| GAMMA_32.wrapping_mul(nth as u32));
    let (first, second) = counters.split_at(WORDS / 2);
    let (low_key, high_key) = (key as u32, (key >> u32::BITS) as u32);
    let first = mix_32(mix_32(u32x16::from_slice(simd, first) + low_key) ^ high_key);
    let second = mix_32(mix_32(u32x16::from_slice(simd, second) + low_key) ^ high_key);
    let mut fractions = Lanes::all(0);
    first.narrow(second).store_slice(&mut fractions[..WORDS]);
    (first >> u16::BITS).narrow(second >> u16::BITS).store_slice(&mut fractions[WORDS..]);
    fractions
}

/// The finaliser of MurmurHash3.
#[inline(always)]
fn mix_32<S: Simd>(word: u32x16<S>) -> u32x16<S> {
    let word = (word ^ (word >> 16)) * 0x85eb_ca6b;
    let word = (word ^ (word >> 13)) * 0xc2b2_ae35;
    word ^ (word >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_value_below_a_large_count_comes_up_evenly() {
        // With 16 bits alone, half of these values would come up twice as often as the rest.
        let count = u16::MAX / 3 * 2;
        let (steps, mut seen) = (10_000, vec![0.0; count.into()]);
        for step in 0..steps {
            for pick in BlockRandom::new(1, 0, Level::new()).each_below(count, 0, step).0 {
                seen[usize::from(pick)] += 1.0;
            }
        }
        let expected = (steps * BLOCK) as f64 / f64::from(count);
        let chi_square: f64 = seen.iter().map(|seen| (seen - expected) * (seen - expected) / expected).sum();
        assert!((chi_square - f64::from(count)).abs() < 4.5 * (2.0 * f64::from(count)).sqrt());
    }
}
