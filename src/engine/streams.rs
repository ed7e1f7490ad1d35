//! Random numbers. A game depends only on the seed and its number, and each purpose in it has
//! its own stream, so that two variants stay in step.

use std::cell::{Cell, RefCell};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// The finaliser of SplitMix64: a bijection in which every bit depends on every other.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// A seed whose games are unrelated to those of `seed`, and to those of any other `label`.
pub(crate) fn fresh_seed(seed: u64, label: u64) -> u64 {
    mix(mix(!seed).wrapping_add(label))
}

/// Selects the dice that belong to a name; see [`Streams::named_die`].
pub(crate) fn named_stream(name: &str) -> u64 {
    name.bytes().fold(u64::MAX, |hash, byte| mix(hash ^ u64::from(byte)))
}

/// The source of one game's streams.
#[derive(Clone, Copy)]
pub(crate) struct Streams(u64);

impl Streams {
    #[inline]
    pub(crate) fn new(seed: u64, game: u64) -> Self {
        Self(mix(mix(seed.wrapping_add(0x9e37_79b9_7f4a_7c15)) ^ game))
    }

    /// One of `1..=sides`: the throw that follows `earlier` others in a [`named_stream`].
    #[inline]
    pub(crate) fn named_die(self, stream: u64, earlier: u32, sides: u8) -> u8 {
        let word =
            mix((self.0 ^ stream).wrapping_add(u64::from(earlier).wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        scale((word >> 32) as u32, sides.into()) as u8 + 1
    }

    /// Each purpose takes its own four steps of the game's SplitMix64 sequence.
    #[inline]
    pub(crate) fn open(self, purpose: u8) -> Stream {
        let mut state = [0; 32];
        for (step, bytes) in (4 * u64::from(purpose) + 1..).zip(state.chunks_exact_mut(8)) {
            let word = mix(self.0.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15)));
            bytes.copy_from_slice(&word.to_le_bytes());
        }
        // The state must not be all zeros. Making sure here spares the generator its own check.
        state[0] |= 1;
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
        scale((self.0.next_u64() >> 32) as u32, count)
    }

    /// From 0 up to 1.
    #[inline]
    pub(crate) fn fraction(&mut self) -> f32 {
        const STEPS: usize = 1 << f32::MANTISSA_DIGITS;
        self.below(STEPS) as f32 / STEPS as f32
    }
}

/// Draws made at a time: more than one player needs in most games.
const BATCH: usize = 40;

/// The values of one draw.
const FACES: usize = 256;

/// By draw: the highest odds at which it is sure that nothing happens.
static SAFE_ODDS: [f64; FACES] = {
    let (mut odds, mut draw) = ([0.0; FACES], 0);
    while draw < FACES {
        odds[draw] = draw as f64 / (FACES - draw) as f64;
        draw += 1;
    }
    odds
};

/// A stream that is drawn from in batches, eight draws to a word, which is quicker for one in constant use.
/// Where a byte cannot settle a question, a further word does, so nothing is biased by its few values.
/// It is drawn from through a shared reference, so that a strategy can.
pub(crate) struct Draws {
    stream: RefCell<Stream>,
    batch: Cell<[u8; BATCH]>,
    used: Cell<usize>,
}

impl Draws {
    pub(crate) fn new(stream: Stream) -> Self {
        Self { stream: stream.into(), batch: [0; BATCH].into(), used: BATCH.into() }
    }

    /// Starts again on another stream, whose first batch is drawn when it is needed.
    #[inline]
    pub(crate) fn restart(&mut self, stream: Stream) -> &Self {
        (self.stream, self.used) = (stream.into(), BATCH.into());
        self
    }

    #[inline(always)]
    pub(crate) fn refill(&self) {
        let (mut stream, mut batch) = (self.stream.borrow_mut(), [0; BATCH]);
        batch.as_chunks_mut().0.fill_with(|| stream.0.next_u64().to_le_bytes());
        self.batch.set(batch);
        self.used.set(0);
    }

    #[cold]
    #[inline(never)]
    fn refill_late(&self) {
        self.refill();
    }

    #[inline(always)]
    fn next(&self) -> usize {
        let mut used = self.used.get();
        if used >= BATCH {
            self.refill_late();
            used = 0;
        }
        self.used.set(used + 1);
        self.batch.as_array_of_cells()[used].get().into()
    }

    /// A draw as a fraction, with further digits.
    #[cold]
    #[inline(never)]
    fn finer(&self, draw: usize) -> f64 {
        let digits = self.stream.borrow_mut().0.next_u64() >> 20;
        (draw as f64 + digits as f64 / (1u64 << 44) as f64) / FACES as f64
    }

    /// One of `0..count`.
    #[inline(always)]
    pub(crate) fn below(&self, count: usize) -> usize {
        let draw = self.next();
        let scaled = draw.wrapping_mul(count);
        if count <= FACES && scaled % FACES + count <= FACES {
            return scaled / FACES;
        }
        ((self.finer(draw) * count as f64) as usize).min(count - 1)
    }

    /// Whether something with these odds happens. Its chance is `odds / (1 + odds)`, found with no division.
    #[inline(always)]
    pub(crate) fn happens(&self, odds: f64) -> bool {
        let draw = self.next();
        odds > SAFE_ODDS[draw] && self.may_happen(draw, odds)
    }

    #[cold]
    #[inline(never)]
    fn may_happen(&self, draw: usize, odds: f64) -> bool {
        SAFE_ODDS.get(draw + 1).is_some_and(|&sure| odds >= sure) || self.finer(draw) * (1.0 + odds) < odds
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_finer_than_one_draw_are_exact() {
        let (draws, trials) = (Draws::new(Streams::new(1, 1).open(0)), 20_000_000);
        for odds in [0.0, 4e-6, 0.01, 3.0, 1000.0] {
            let (count, chance) =
                ((0..trials).filter(|_| draws.happens(odds)).count() as f64, odds / (1.0 + odds));
            let expected = f64::from(trials) * chance;
            assert!((count - expected).abs() <= 4.5 * (expected * (1.0 - chance)).sqrt(), "{odds}: {count}");
        }
    }

    #[test]
    fn every_value_below_a_large_count_comes_up_evenly() {
        // With a byte alone, half of these values would come up twice as often as the rest.
        let (draws, count) = (Draws::new(Streams::new(1, 1).open(0)), 2 * FACES / 3);
        let mut seen = vec![0.0; count];
        (0..20 * count).for_each(|_| seen[draws.below(count)] += 1.0);
        let chi_square: f64 = seen.iter().map(|seen| (seen - 20.0) * (seen - 20.0) / 20.0).sum();
        assert!((chi_square - count as f64).abs() < 4.5 * (2.0 * count as f64).sqrt());
        assert_eq!(draws.below(0), 0);
    }
}
