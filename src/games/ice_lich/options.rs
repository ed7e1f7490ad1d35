//! The strategy that the options describe. Each choice is written once, for one game and a block alike.

use super::meters::PerMeter;
use crate::engine::lanes::Number;
use crate::schema::values::Values;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Options {
    reroll: bool,
    keep_luck: i8,
    margin: i8,
    pub(super) shortcuts: bool,
}

/// All that the options choose by.
#[derive(Clone, Copy)]
pub(super) struct Situation<N> {
    pub(super) meters: PerMeter<N>,
    /// Of the card being resolved.
    pub(super) stake: PerMeter<N>,
    pub(super) meter_cap: i8,
    pub(super) in_fight: bool,
}

impl Options {
    /// The defaults of the `Strategy` trait. A test holds them to `steady.toml`.
    pub(super) const STEADY: Self = Self { reroll: true, keep_luck: 6, margin: 1, shortcuts: true };

    pub(super) fn new(options: &Values) -> Self {
        Self {
            reroll: options.flag("reroll"),
            keep_luck: options.int("keep_luck"),
            margin: options.int("margin"),
            shortcuts: options.flag("shortcuts"),
        }
    }

    /// Whether an item is a potion whose whole gain fits, or that restores what the stake would take to 0.
    /// The oldest such potion is drunk.
    #[inline(always)]
    pub(super) fn drinks<N: Number>(now: Situation<N>, gain: PerMeter<N>) -> N::Truth {
        let (meters, staked) = (now.meters, now.meters.plus(now.stake));
        let cap = meters.health.constant(now.meter_cap);
        let overflows = gain.health.above(cap.minus(meters.health))
            | gain.sanity.above(cap.minus(meters.sanity))
            | gain.luck.above(cap.minus(meters.luck));
        let (heals, calms) = (gain.health.above_zero(), gain.sanity.above_zero());
        let saves = (heals & !staked.health.above_zero()) | (calms & !staked.sanity.above_zero());
        ((heals | calms | gain.luck.above_zero()) & !overflows) | saves
    }

    /// Whether the stake would leave both health and sanity at the margin or more.
    #[inline(always)]
    pub(super) fn takes_on<N: Number>(&self, now: Situation<N>) -> N::Truth {
        let left = now.meters.after(now.stake, now.meter_cap);
        left.health.smaller(left.sanity).at_least(left.health.constant(self.margin))
    }

    /// Luck is spent against the Lich, to save the game, or when there is more than is kept.
    #[inline(always)]
    pub(super) fn rerolls<N: Number>(&self, now: Situation<N>) -> N::Truth {
        let luck = now.meters.luck;
        let allowed = luck.constant(self.reroll.into()).above_zero();
        let kept = if now.in_fight { 0 } else { self.keep_luck };
        allowed & (luck.above(luck.constant(kept)) | !now.meters.plus(now.stake).alive())
    }
}
