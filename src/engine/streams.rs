//! Random numbers. A game depends only on the seed and its number, and each purpose in it has
//! its own stream, so that two variants stay in step.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The finaliser of SplitMix64: a bijection in which every bit depends on every other.
#[inline]
fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A seed whose games are unrelated to those of `seed`, and to those of any other `label`.
pub(crate) fn fresh_seed(seed: u64, label: u64) -> u64 {
    mix(mix(!seed).wrapping_add(label))
}

/// The source of one game's streams.
#[derive(Clone, Copy)]
pub(crate) struct Streams(u64);

impl Streams {
    #[inline]
    pub(crate) fn new(seed: u64, game: u64) -> Self {
        Self(mix(mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15)) ^ game))
    }

    /// Each purpose takes its own four steps of the game's SplitMix64 sequence.
    #[inline]
    pub(crate) fn open(self, purpose: u8) -> Stream {
        let mut state = [0; 32];
        for (step, bytes) in (4 * u64::from(purpose) + 1..).zip(state.chunks_exact_mut(8)) {
            let word = mix(self.0.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        Stream(Xoshiro256PlusPlus::from_seed(state))
    }
}

#[derive(Clone)]
pub(crate) struct Stream(Xoshiro256PlusPlus);

/// 32 random bits, as a fraction. The same fraction picks nearby places from lists of nearby
/// lengths, which keeps variants in step. Its bias is below one part in four million.
#[inline]
fn scale(bits: u32, count: usize) -> usize {
    ((u64::from(bits) * count as u64) >> 32) as usize
}

impl Stream {
    /// One of `0..count`.
    #[inline]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.two_below(count, 1).0
    }

    /// Two independent draws from one word.
    #[inline]
    pub(crate) fn two_below(&mut self, first: usize, second: usize) -> (usize, usize) {
        let word = self.0.next_u64();
        (scale((word >> 32) as u32, first), scale(word as u32, second))
    }

    /// Uniform above 0 and up to 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f64 {
        ((self.0.next_u64() >> 11) as i64 + 1) as f64 / (1u64 << 53) as f64
    }
}
