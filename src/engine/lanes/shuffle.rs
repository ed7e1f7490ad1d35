//! A deck in a different order for each game of a block.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::random::BlockRandom;
use super::vector::Lanes;
use crate::engine::scores::BLOCK;

/// It is shuffled only as deep as some game draws, and afresh each time that it runs out.
pub(crate) struct Shuffle {
    purpose: u8,
    size: usize,
    /// By draw: the card's rank among those that were left.
    ranks: Vec<Lanes<u16>>,
    /// By draw: the card's place in the unshuffled deck.
    places: Vec<Lanes<u16>>,
}

impl Shuffle {
    /// Up to `most_draws` cards are drawn without allocating.
    pub(crate) fn new(purpose: u8, size: usize, most_draws: usize) -> Self {
        Self { purpose, size, ranks: Vec::with_capacity(most_draws), places: Vec::with_capacity(most_draws) }
    }

    /// Forgets the order, for a new block.
    pub(crate) fn reset(&mut self) {
        self.ranks.clear();
        self.places.clear();
    }

    /// The place in the unshuffled deck of each game's `nth` card. The deck must not be empty.
    #[inline(always)]
    pub(crate) fn card(&mut self, random: &BlockRandom, nth: usize) -> &Lanes<u16> {
        while self.places.len() <= nth {
            self.draw(random);
        }
        &self.places[nth]
    }

    #[inline(never)]
    fn draw(&mut self, random: &BlockRandom) {
        let drawn = self.ranks.len();
        let gone = drawn % self.size;
        let rank = random.each_below((self.size - gone) as u16, self.purpose, drawn);
        let earlier = &self.ranks[drawn - gone..];
        self.places.push(dispatch!(random.level, simd => place_of(simd, &rank, earlier)));
        self.ranks.push(rank);
    }
}

/// Puts the earlier cards back, the latest first. Each that lay at or before this card moves it on by one.
#[simd]
fn place_of<S: Simd>(_: S, rank: &Lanes<u16>, earlier_ranks: &[Lanes<u16>]) -> Lanes<u16> {
    let mut place = *rank;
    for earlier in earlier_ranks.iter().rev() {
        for lane in 0..BLOCK {
            place[lane] = place[lane].wrapping_add(u16::from(earlier[lane] <= place[lane]));
        }
    }
    place
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use fearless_simd::Level;

    use super::*;

    #[test]
    fn every_order_is_as_likely_and_a_deck_that_runs_out_is_shuffled_afresh() {
        const SIZE: usize = 3;
        const PAIRS_OF_ORDERS: f64 = 36.0;
        let (blocks, mut seen) = (200, HashMap::new());
        let mut shuffle = Shuffle::new(0, SIZE, 2 * SIZE);
        for block in 0..blocks {
            let random = BlockRandom::new(1, block, Level::new());
            shuffle.reset();
            for lane in 0..BLOCK {
                let cards: [u16; 2 * SIZE] = std::array::from_fn(|nth| shuffle.card(&random, nth)[lane]);
                assert!(cards.chunks(SIZE).all(|pass| (0..SIZE as u16).all(|card| pass.contains(&card))));
                *seen.entry(cards).or_insert(0.0) += 1.0;
            }
        }
        let expected = blocks as f64 * BLOCK as f64 / PAIRS_OF_ORDERS;
        assert_eq!(seen.len() as f64, PAIRS_OF_ORDERS);
        assert!(seen.values().all(|count: &f64| (count - expected).abs() < 4.5 * expected.sqrt()));
    }
}
