//! Health, sanity and luck.

use crate::engine::lanes::{Bytes, Lanes, Number, Simd};

/// Amounts of health, sanity and luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(C, align(4))]
pub struct Meters {
    /// At 0 the character dies.
    pub health: i8,
    /// At 0 the character goes mad.
    pub sanity: i8,
    /// Each point buys a re-roll.
    pub luck: i8,
}

impl Meters {
    pub(super) const NONE: Self = Self::of([0; 3]);

    #[inline]
    pub(super) const fn of([health, sanity, luck]: [i8; 3]) -> Self {
        Self { health, sanity, luck }
    }

    #[inline]
    pub(super) fn each(self) -> [i8; 3] {
        [self.health, self.sanity, self.luck]
    }

    /// Whether any amount is not 0.
    #[inline(always)]
    pub(super) fn is_some(self) -> bool {
        self.health | self.sanity | self.luck != 0
    }

    #[inline(always)]
    pub(super) fn numbers(self) -> PerMeter<i8> {
        PerMeter { health: self.health, sanity: self.sanity, luck: self.luck }
    }

    /// See [`PerMeter::worsened`].
    pub(super) fn worsened(self, harm: i8) -> Self {
        let PerMeter { health, sanity, luck } = self.numbers().worsened(harm);
        Self { health, sanity, luck }
    }

    /// See [`PerMeter::after`].
    #[inline(always)]
    pub(super) fn after(self, change: Self, cap: i8) -> Self {
        let PerMeter { health, sanity, luck } = self.numbers().after(change.numbers(), cap);
        Self { health, sanity, luck }
    }
}

/// One value for each meter. The rules of meters are written on this, for one game and a block alike.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PerMeter<T> {
    pub(super) health: T,
    pub(super) sanity: T,
    pub(super) luck: T,
}

impl<N: Number> PerMeter<N> {
    /// After a change, with no floor or ceiling.
    #[inline(always)]
    pub(super) fn plus(self, change: Self) -> Self {
        Self {
            health: self.health.plus(change.health),
            sanity: self.sanity.plus(change.sanity),
            luck: self.luck.plus(change.luck),
        }
    }

    /// After a change, kept within 0 and `cap`.
    #[inline(always)]
    pub(super) fn after(self, change: Self, cap: i8) -> Self {
        let Self { health, sanity, luck } = self.plus(change);
        Self { health: health.within(0, cap), sanity: sanity.within(0, cap), luck: luck.within(0, cap) }
    }

    /// A penalty under an own rule's `harm`. Each of health and sanity that it lowers is lowered by that
    /// much more, and never raised.
    #[inline(always)]
    pub(super) fn worsened(self, harm: N) -> Self {
        let none = harm.constant(0);
        Self {
            health: N::choose(none.above(self.health), self.health.minus(harm).smaller(none), self.health),
            sanity: N::choose(none.above(self.sanity), self.sanity.minus(harm).smaller(none), self.sanity),
            luck: self.luck,
        }
    }

    /// The game is lost when health or sanity reaches 0.
    #[inline(always)]
    pub(super) fn alive(self) -> N::Truth {
        self.health.smaller(self.sanity).above_zero()
    }

    /// The health and sanity lost between these meters and `after`.
    #[inline(always)]
    pub(super) fn harm(self, after: Self) -> N {
        let none = self.health.constant(0);
        self.health.minus(after.health).larger(none).plus(self.sanity.minus(after.sanity).larger(none))
    }
}

impl PerMeter<Lanes<i8>> {
    /// The same meters in every game.
    #[inline(always)]
    pub(super) const fn all(Meters { health, sanity, luck }: Meters) -> Self {
        Self { health: Lanes::all(health), sanity: Lanes::all(sanity), luck: Lanes::all(luck) }
    }

    #[inline(always)]
    pub(super) fn of<S: Simd>(PerMeter { health, sanity, luck }: PerMeter<Bytes<S>>) -> Self {
        Self { health: Lanes::of(health), sanity: Lanes::of(sanity), luck: Lanes::of(luck) }
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> PerMeter<Bytes<S>> {
        PerMeter {
            health: self.health.load(simd),
            sanity: self.sanity.load(simd),
            luck: self.luck.load(simd),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Meters {
        Meters { health: self.health[lane], sanity: self.sanity[lane], luck: self.luck[lane] }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, meters: Meters) {
        self.health[lane] = meters.health;
        self.sanity[lane] = meters.sanity;
        self.luck[lane] = meters.luck;
    }
}
