//! Dice, classes, seats and challenges, and small sets of each.

/// The sides of each size of die.
pub(crate) const SIZES: [u8; 6] = [4, 6, 8, 10, 12, 20];

/// The most players, and so the most characters and challenges.
pub(super) const MAX_PLAYERS: usize = 7;

/// The most dice that a player starts with, and the hardest challenge.
pub(super) const MAX_DICE: usize = 12;

/// Every die in the game, in one tower.
pub(super) const MAX_HEIGHT: usize = MAX_PLAYERS * MAX_DICE;

/// A size of die. Under the rules being played, the steadier of two is the lesser.
///
/// [`View::sides`](super::View::sides) tells its sides, and [`View::die`](super::View::die) finds one by them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
// It holds eight times its rank: the place of its count in `Dice`, and of its factors in a table.
pub struct Die(u32);

impl Die {
    /// The steadiest of all six sizes.
    pub const STEADIEST: Self = Self(0);

    /// All six sizes, steadiest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..SIZES.len() as u32).map(|rank| Self(8 * rank))
    }

    /// The size that is counted at this bit.
    #[inline]
    fn at(bit: u32) -> Self {
        Self(bit & 0x38)
    }

    /// Its place from the steadiest, for tables of eight.
    #[inline]
    pub(super) fn rank(self) -> usize {
        (self.0 & 0x38) as usize / 8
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
        const ONE: [u64; 8] =
            [1 << 8 | 1, 1 << 16 | 1, 1 << 24 | 1, 1 << 32 | 1, 1 << 40 | 1, 1 << 48 | 1, 0, 0];
        ONE[die.rank()]
    }

    /// How many there are.
    #[inline]
    pub fn len(self) -> u8 {
        self.0 as u8
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 >> 8 == 0
    }

    /// How many there are of one size.
    #[inline]
    pub fn count(self, die: Die) -> u8 {
        (self.0 >> 8 >> die.0) as u8
    }

    /// The steadiest of them.
    #[inline]
    pub fn steadiest(self) -> Option<Die> {
        (!self.is_empty()).then(|| Die::at((self.0 >> 8).trailing_zeros()))
    }

    /// The shakiest of them.
    #[inline]
    pub fn shakiest(self) -> Option<Die> {
        (self.0 >> 8).checked_ilog2().map(Die::at)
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

    /// `None` if that die is not among them.
    #[inline]
    pub(super) fn without(self, die: Die) -> Option<Self> {
        // No count reaches 128, so a byte's top bit is set only if it has gone below 0.
        Some(self.less(die)).filter(|rest| rest.0 & 0x0080_8080_8080_8000 == 0)
    }

    #[inline]
    pub(super) fn and(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

/// A character's class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Class {
    /// Takes dice from other players' hands.
    Rogue,
    /// Rebuilds on two dice.
    Barbarian,
    /// Revives lost dice.
    Cleric,
    /// Reduces a loss.
    Paladin,
    /// Overcomes a challenge by bringing every tower down.
    Berserker,
    /// Changes the size of a die.
    Wizard,
    /// Evades a challenge.
    Bard,
}

impl Class {
    pub(super) const ALL: [Self; 7] = [
        Self::Rogue,
        Self::Barbarian,
        Self::Cleric,
        Self::Paladin,
        Self::Berserker,
        Self::Wizard,
        Self::Bard,
    ];
    pub(super) const IDS: [&str; 7] =
        ["rogue", "barbarian", "cleric", "paladin", "berserker", "wizard", "bard"];

    /// Its name in keys and results, such as `bard`.
    pub fn id(self) -> &'static str {
        Self::IDS[self as usize]
    }

    pub(super) fn named(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.id() == id)
    }
}

/// Each set of classes as a list, with its length last: quicker than counting bits.
static LISTS: [([Class; 7], u8); 128] = {
    let mut lists = [([Class::Rogue; 7], 0); 128];
    let mut next = 0;
    while next < 128 * 7 {
        let (set, class) = (next / 7, next % 7);
        if set >> class & 1 == 1 {
            lists[set].0[lists[set].1 as usize] = Class::ALL[class];
            lists[set].1 += 1;
        }
        next += 1;
    }
    lists
};

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes(u32);

impl Classes {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(127);

    /// Whether this class is one of them.
    #[inline]
    pub fn contains(self, class: Class) -> bool {
        self.0 >> class as u32 & 1 == 1
    }

    /// Each of them, in the rulebook's order.
    #[inline]
    pub fn list(self) -> &'static [Class] {
        let (list, len) = &LISTS[(self.0 & 127) as usize];
        &list[..usize::from(*len)]
    }

    #[inline]
    pub(super) const fn with(self, class: Class) -> Self {
        self.with_if(class, true)
    }

    #[inline]
    pub(super) const fn with_if(self, class: Class, joins: bool) -> Self {
        Self(self.0 | (joins as u32) << class as u8)
    }

    #[inline]
    pub(super) const fn without(self, class: Class) -> Self {
        Self(self.0 & !(1 << class as u8))
    }

    #[inline]
    pub(super) fn among(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    #[inline]
    pub(super) fn less(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(super) fn of(classes: impl IntoIterator<Item = Class>) -> Self {
        classes.into_iter().fold(Self::NONE, Self::with)
    }
}

/// A player's place at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seat(u32);

impl Seat {
    #[inline]
    pub(super) fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its number, counted clockwise from 1.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// For tables of eight.
    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 & 7) as usize
    }
}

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
        usize::from(LISTS[(self.0 & 127) as usize].1)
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
            Some(Seat((seat.0 + 1 + steps) & 7))
        })
    }

    /// The first of them clockwise after `seat`. There must be one.
    #[inline]
    pub(super) fn next_after(self, seat: Seat) -> Seat {
        static NEXT: [[u8; 8]; 256] = {
            let (mut table, mut next) = ([[0; 8]; 256], 0);
            while next < 256 * 8 {
                let (seats, seat) = (next / 8, next as u32 % 8);
                let steps = (seats as u8).rotate_right(seat + 1).trailing_zeros();
                table[seats][seat as usize] = ((seat + 1 + steps) % 8) as u8;
                next += 1;
            }
            table
        };
        Seat(u32::from(NEXT[usize::from(self.0 as u8)][seat.index()]) & 7)
    }

    /// Each of them, from seat 1.
    #[inline]
    pub(super) fn iter(self) -> impl Iterator<Item = Seat> {
        self.after(Seat(7))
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
        Self(self.iter().fold(0, |kept, seat| kept | u32::from(test(seat)) << seat.index()))
    }
}

/// A floor's open challenges, by their difficulties.
// Four bits hold each difficulty, with the easiest in the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Challenges(u32);

impl Challenges {
    /// Whether none is open.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.easiest().is_none()
    }

    /// The lowest difficulty.
    #[inline]
    pub fn easiest(self) -> Option<u8> {
        Some(self.0 as u8 & 15).filter(|&difficulty| difficulty > 0)
    }

    /// The highest difficulty.
    #[inline]
    pub fn hardest(self) -> Option<u8> {
        self.0.checked_ilog2().map(|bit| (self.0 >> (bit & !3)) as u8)
    }

    /// The difficulty of each, easiest first.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || self.easiest().inspect(|_| self.0 >>= 4))
    }

    /// The bits of those that are easier than this.
    #[inline]
    fn easier(self, difficulty: u8) -> u32 {
        self.iter().take_while(|&open| open < difficulty).fold(0, |bits, _| bits << 4 | 15)
    }

    pub(super) fn with(self, difficulty: u8) -> Self {
        let easier = self.easier(difficulty);
        Self(self.0 & easier | (u32::from(difficulty) * (easier + 1)) | (self.0 & !easier) << 4)
    }

    /// `None` if no challenge of that difficulty is open.
    #[inline]
    pub(super) fn without(self, difficulty: u8) -> Option<Self> {
        if self.easiest() == Some(difficulty) {
            return Some(Self(self.0 >> 4));
        }
        let easier = self.easier(difficulty);
        let is_open = Self(self.0 >> easier.trailing_ones()).easiest() == Some(difficulty);
        is_open.then_some(Self(self.0 & easier | (self.0 >> 4) & !easier))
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
