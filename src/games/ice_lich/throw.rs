//! A throw of two dice: whether it succeeds, and how likely that is.

use std::sync::LazyLock;

use crate::engine::lanes::Number;

/// The faces of a die.
pub(super) const FACES: u16 = 6;

/// The equally likely throws of two dice.
pub(super) const THROWS: u16 = FACES * FACES;

pub(super) const LOWEST_TOTAL: i8 = 2;
pub(super) const HIGHEST_TOTAL: i8 = 2 * FACES as i8;

/// The two dice of one of the [`THROWS`].
#[inline(always)]
pub(super) fn dice_of(throw: u16) -> [i8; 2] {
    [(throw / FACES + 1) as i8, (throw % FACES + 1) as i8]
}

/// What a throw is made with, and against.
///
/// In a vector, a bonus too large for a byte is the nearest that fits. Targets are far from either end
/// of a byte, so the result is the same.
#[derive(Clone, Copy)]
pub(super) struct Challenge<N> {
    /// The ability tested, with gear.
    pub(super) bonus: N,
    pub(super) target: N,
}

/// A throw succeeds if the dice and the bonus reach the target.
#[inline(always)]
pub(super) fn is_success<N: Number>(margin: N) -> N::Truth {
    margin.at_least(margin.constant(0))
}

impl<N: Number> Challenge<N> {
    /// By how much the dice and the bonus pass the target.
    #[inline(always)]
    pub(super) fn margin(self, [first, second]: [N; 2]) -> N {
        first.plus(second).plus(self.bonus).minus(self.target)
    }

    #[inline(always)]
    pub(super) fn succeeds(self, dice: [N; 2]) -> N::Truth {
        is_success(self.margin(dice))
    }
}

impl Challenge<i16> {
    /// The chance that one throw succeeds.
    #[inline]
    pub(super) fn chance(self) -> f64 {
        CHANCES[self.target.minus(self.bonus).clamp(0, OUT_OF_REACH) as usize]
    }
}

/// The least total that two dice cannot reach.
const OUT_OF_REACH: i16 = HIGHEST_TOTAL as i16 + 1;

/// By the total that the dice need: the share of throws that succeed.
static CHANCES: LazyLock<[f64; OUT_OF_REACH as usize + 1]> = LazyLock::new(|| {
    std::array::from_fn(|need| {
        let challenge = Challenge { bonus: 0, target: need as i8 };
        let successes = (0..THROWS).filter(|&throw| challenge.succeeds(dice_of(throw))).count();
        successes as f64 / f64::from(THROWS)
    })
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_are_those_of_two_dice() {
        let chance = |target| Challenge { bonus: 0, target }.chance();
        assert_eq!([2, 7, 12, 13].map(chance), [1.0, 21.0 / 36.0, 1.0 / 36.0, 0.0]);
    }

    #[test]
    fn a_bonus_that_is_cut_to_a_byte_gives_the_same_result() {
        for bonus in -400..=400i16 {
            let cut = bonus.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
            for target in [2i8, 9, 30] {
                for dice in (0..THROWS).map(dice_of) {
                    let exact = i16::from(dice[0] + dice[1]) + bonus >= target.into();
                    assert_eq!(Challenge { bonus: cut, target }.succeeds(dice), exact);
                }
            }
        }
    }
}
