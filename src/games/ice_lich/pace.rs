//! How long play takes at a real table.

use crate::schema::values::Values;

/// A game's length is tallied in tenths of a minute, which keeps the counts small.
pub(super) const TICKS_IN_A_MINUTE: usize = 10;
const SECONDS_IN_A_TICK: f64 = 60.0 / TICKS_IN_A_MINUTE as f64;

/// The ticks that each step takes. It bears on no game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pace {
    card: f32,
    throw: f32,
}

impl Pace {
    pub(super) fn new(values: &Values) -> Self {
        let ticks = |key| (values.number(key) / SECONDS_IN_A_TICK) as f32;
        Self { card: ticks("seconds.card"), throw: ticks("seconds.throw") }
    }

    /// To the nearest tick, and at most the largest count that fits.
    #[inline]
    pub(super) fn ticks(self, cards: u16, throws: u16) -> u16 {
        (self.card * f32::from(cards) + self.throw * f32::from(throws) + 0.5) as u16
    }
}
