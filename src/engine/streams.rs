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
}

/// Draws made at a time: about what one player needs in a game.
const BATCH: usize = 32;

/// A stream that is drawn from in batches, two draws to a word, which is quicker for one in constant use.
#[derive(Clone)]
pub(crate) struct Draws {
    stream: Stream,
    batch: [u32; BATCH],
    used: usize,
}

impl Draws {
    pub(crate) fn new(stream: Stream) -> Self {
        Self { stream, batch: [0; BATCH], used: BATCH }
    }

    /// Starts again on another stream, whose first batch is drawn when it is needed.
    #[inline]
    pub(crate) fn restart(&mut self, stream: Stream) -> &mut Self {
        (self.stream, self.used) = (stream, BATCH);
        self
    }

    #[inline(never)]
    pub(crate) fn refill(&mut self) {
        let mut stream = self.stream.0.clone();
        for pair in self.batch.chunks_exact_mut(2) {
            let word = stream.next_u64();
            pair.copy_from_slice(&[word as u32, (word >> 32) as u32]);
        }
        (self.stream.0, self.used) = (stream, 0);
    }

    #[inline(always)]
    fn bits(&mut self) -> u32 {
        if self.used >= BATCH {
            std::hint::cold_path();
            self.refill();
        }
        self.used += 1;
        self.batch[(self.used - 1) % BATCH]
    }

    /// One of `0..count`.
    #[inline]
    pub(crate) fn below(&mut self, count: usize) -> usize {
        scale(self.bits(), count)
    }

    /// Whether something with these odds happens: its chance is `odds / (1 + odds)`, found with no division.
    #[inline(always)]
    pub(crate) fn happens(&mut self, odds: f64) -> bool {
        f64::from(self.bits()) * (1.0 + odds) >= (1u64 << 32) as f64
    }
}
