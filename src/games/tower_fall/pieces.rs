//! Dice, seats and challenges, and small sets of each.

/// The sides of each size of die.
pub(crate) const SIZES: [u8; 6] = [4, 6, 8, 10, 12, 20];

/// The most players, and so the most characters and challenges.
pub(super) const MAX_PLAYERS: usize = 7;

/// The most dice that a player starts with, and the hardest challenge.
pub(super) const MAX_DICE: usize = 12;

/// Every die in the game, in one tower.
pub(super) const MAX_HEIGHT: usize = MAX_PLAYERS * MAX_DICE;

/// Seats are the bits of a byte, and a table by seat has a slot for each bit, so that it needs no bounds check.
pub(super) const SEAT_SLOTS: usize = u8::BITS as usize;

pub(super) type BySeat<T> = [T; SEAT_SLOTS];

/// Likewise, a table by [`Die::rank`] has a slot for each byte of [`Dice`].
pub(super) type ByRank<T> = [T; RANK_SLOTS];

const RANK_SLOTS: usize = size_of::<Dice>();

const _: () =
    assert!(MAX_PLAYERS <= SEAT_SLOTS && SIZES.len() < RANK_SLOTS && MAX_HEIGHT <= i8::MAX as usize);

/// A size of die. Under the rules being played, the steadier of two is the lesser.
///
/// [`View::sides`](super::View::sides) tells its sides, and [`View::die`](super::View::die) finds one by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// It holds the first bit of its count among the counts of `Dice`, which is eight times its rank.
pub struct Die(u32);

impl Die {
    /// The steadiest of all six sizes.
    pub const STEADIEST: Self = Self(0);

    const RANK_BITS: u32 = (RANK_SLOTS as u32 - 1) * u8::BITS;

    /// All six sizes, steadiest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..SIZES.len() as u32).map(|rank| Self(u8::BITS * rank))
    }

    /// The size that is counted at this bit.
    #[inline]
    fn at(bit: u32) -> Self {
        Self(bit & Self::RANK_BITS)
    }

    /// Its place from the steadiest.
    #[inline]
    pub(super) fn rank(self) -> usize {
        ((self.0 & Self::RANK_BITS) / u8::BITS) as usize
    }
}

/// Some dice, in no order.
// The low byte counts them all, and a byte above it counts each size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dice(u64);

impl Dice {
    pub(super) const NONE: Self = Self(0);

    #[inline]
    fn one(die: Die) -> u64 {
        const ONE: ByRank<u64> = {
            let (mut ones, mut rank) = ([0; RANK_SLOTS], 0);
            while rank < SIZES.len() {
                ones[rank] = 1 << (u8::BITS * (rank as u32 + 1)) | 1;
                rank += 1;
            }
            ones
        };
        ONE[die.rank()]
    }

    /// The count of each size, a byte each, with the steadiest in the lowest.
    #[inline]
    pub(super) fn counts(self) -> u64 {
        self.0 >> u8::BITS
    }

    /// How many there are.
    #[inline]
    pub fn len(self) -> u8 {
        self.0 as u8
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.counts() == 0
    }

    /// How many there are of one size.
    #[inline]
    pub fn count(self, die: Die) -> u8 {
        (self.counts() >> die.0) as u8
    }

    /// The steadiest of them.
    #[inline]
    pub fn steadiest(self) -> Option<Die> {
        (!self.is_empty()).then(|| Die::at(self.counts().trailing_zeros()))
    }

    /// The shakiest of them.
    #[inline]
    pub fn shakiest(self) -> Option<Die> {
        self.counts().checked_ilog2().map(Die::at)
    }

    /// Each of them, steadiest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Die> {
        std::iter::from_fn(move || self.steadiest().inspect(|&die| self = self.less(die)))
    }

    #[inline]
    pub(super) fn with(self, die: Die) -> Self {
        Self(self.0 + Self::one(die))
    }

    /// Less a die that is known to be among them.
    #[inline]
    pub(super) fn less(self, die: Die) -> Self {
        Self(self.0.wrapping_sub(Self::one(die)))
    }

    /// Less every die of this size.
    #[inline]
    pub(super) fn less_all(self, die: Die) -> Self {
        Self(self.0 - Self::one(die) * u64::from(self.count(die)))
    }

    /// `None` if that die is not among them.
    #[inline]
    pub(super) fn without(self, die: Die) -> Option<Self> {
        // Every count fits a signed byte, so a sign bit is set only if a count has gone below 0.
        const SIGN_BITS: u64 = u64::from_le_bytes([i8::MIN as u8; RANK_SLOTS]);
        Some(self.less(die)).filter(|rest| rest.0 & SIGN_BITS == 0)
    }

    #[inline]
    pub(super) fn and(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

/// A player's place at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seat(u32);

impl Seat {
    #[inline]
    pub(super) const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its number, counted clockwise from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// Its place in a [`BySeat`].
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize % SEAT_SLOTS
    }

    /// Its name in keys and results.
    pub(super) fn id(self) -> String {
        format!("seat-{}", self.number())
    }

    /// The slot before it, which may be nobody's. [`Seats::after`] that slot begins with this seat.
    #[inline]
    pub(super) fn previous(self) -> Self {
        Self::at((self.index() + SEAT_SLOTS - 1) % SEAT_SLOTS)
    }
}

/// The number of sets of seats.
const SEAT_SETS: usize = 1 << SEAT_SLOTS;

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u32);

impl Seats {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn first(count: u8) -> Self {
        Self((1 << count) - 1)
    }

    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        // Not every processor counts bits in one step.
        static COUNTS: [u8; SEAT_SETS] = {
            let (mut counts, mut seats) = ([0; SEAT_SETS], 0);
            while seats < SEAT_SETS {
                counts[seats] = seats.count_ones() as u8;
                seats += 1;
            }
            counts
        };
        usize::from(COUNTS[self.0 as usize % SEAT_SETS])
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether this seat is one of them.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// Each of them clockwise, beginning after `seat`.
    #[inline]
    pub fn after(self, seat: Seat) -> impl Iterator<Item = Seat> {
        let mut left = (self.0 as u8).rotate_right(seat.0 + 1);
        std::iter::from_fn(move || {
            let steps = std::num::NonZero::new(left)?.trailing_zeros();
            left &= left - 1;
            Some(Seat((seat.0 + 1 + steps) % SEAT_SLOTS as u32))
        })
    }

    /// The first of them clockwise after `seat`. There must be one.
    #[inline]
    pub(super) fn next_after(self, seat: Seat) -> Seat {
        static NEXT: [BySeat<u8>; SEAT_SETS] = {
            let (mut table, mut entry) = ([[0; SEAT_SLOTS]; SEAT_SETS], 0);
            while entry < SEAT_SETS * SEAT_SLOTS {
                let (seats, seat) = (entry / SEAT_SLOTS, entry % SEAT_SLOTS);
                let steps = (seats as u8).rotate_right(seat as u32 + 1).trailing_zeros() as usize;
                table[seats][seat] = ((seat + 1 + steps) % SEAT_SLOTS) as u8;
                entry += 1;
            }
            table
        };
        Seat::at(usize::from(NEXT[self.0 as usize % SEAT_SETS][seat.index()]) % SEAT_SLOTS)
    }

    /// Each of them clockwise, beginning with `seat` if it is one of them.
    #[inline]
    pub(super) fn starting_at(self, seat: Seat) -> impl Iterator<Item = Seat> {
        self.after(seat.previous())
    }

    /// Each of them, from seat 1.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Seat> {
        self.starting_at(Seat(0))
    }

    #[inline]
    pub(super) fn with(self, seat: Seat) -> Self {
        Self(self.0 | 1 << seat.index())
    }

    #[inline]
    pub(super) fn without(self, seat: Seat) -> Self {
        self.without_if(seat, true)
    }

    #[inline]
    pub(super) fn without_if(self, seat: Seat, leaves: bool) -> Self {
        Self(self.0 & !(u32::from(leaves) << seat.index()))
    }

    /// Those of them that pass a test.
    #[inline]
    pub(super) fn keep(self, test: impl Fn(Seat) -> bool) -> Self {
        let mut kept = 0;
        for seat in self.iter() {
            kept |= u32::from(test(seat)) << seat.index();
        }
        Self(kept)
    }

    /// The first of them clockwise after `seat` among those with the least `cost`.
    pub(super) fn least<T: Ord>(self, seat: Seat, cost: impl Fn(Seat) -> T) -> Option<Seat> {
        self.after(seat).min_by_key(|&seat| cost(seat))
    }
}

/// A floor's open challenges, by their difficulties.
// The difficulties are packed in order, with the easiest in the lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Challenges(u32);

impl Challenges {
    /// The bits of one difficulty.
    const WIDTH: u32 = usize::BITS - MAX_DICE.leading_zeros();
    const MASK: u32 = (1 << Self::WIDTH) - 1;

    /// Whether none is open.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.easiest().is_none()
    }

    /// The lowest difficulty.
    #[inline]
    pub fn easiest(self) -> Option<u8> {
        Some((self.0 & Self::MASK) as u8).filter(|&difficulty| difficulty > 0)
    }

    /// The highest difficulty.
    #[inline]
    pub fn hardest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|bit| (self.0 >> (bit - bit % Self::WIDTH)) as u8)
    }

    /// The difficulty of each, easiest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.easiest().inspect(|_| self.0 >>= Self::WIDTH))
    }

    /// A number that tells them from every other list.
    pub(super) fn bits(self) -> u32 {
        self.0
    }

    /// The bits of those that are easier than this.
    #[inline]
    fn easier(self, difficulty: u8) -> u32 {
        self.iter().take_while(|&open| open < difficulty).fold(0, |bits, _| bits << Self::WIDTH | Self::MASK)
    }

    pub(super) fn with(self, difficulty: u8) -> Self {
        let easier = self.easier(difficulty);
        Self(self.0 & easier | (u32::from(difficulty) * (easier + 1)) | (self.0 & !easier) << Self::WIDTH)
    }

    /// `None` if no challenge of that difficulty is open.
    #[inline]
    pub(super) fn without(self, difficulty: u8) -> Option<Self> {
        if self.easiest() == Some(difficulty) {
            return Some(Self(self.0 >> Self::WIDTH));
        }
        let easier = self.easier(difficulty);
        let is_open = Self(self.0 >> easier.trailing_ones()).easiest() == Some(difficulty);
        is_open.then_some(Self(self.0 & easier | (self.0 >> Self::WIDTH) & !easier))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn challenges_behave_as_a_sorted_list(
            mut list in prop::collection::vec(1..=12u8, 0..=7),
            taken in prop_oneof![0..=16u8, any::<u8>()],
        ) {
            let open = list.iter().copied().fold(Challenges::default(), Challenges::with);
            list.sort_unstable();
            prop_assert_eq!(&open.iter().collect::<Vec<_>>(), &list);
            prop_assert_eq!((open.easiest(), open.hardest()), (list.first().copied(), list.last().copied()));
            let rest = list.binary_search(&taken).ok().map(|at| [&list[..at], &list[at + 1..]].concat());
            prop_assert_eq!(open.without(taken).map(|rest| rest.iter().collect()), rest);
        }
    }
}
