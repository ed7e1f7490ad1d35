//! When a player is sure to use no ability before an attempt, and so need not be asked.
//!
//! Most attempts are far from risky, and one comparison shows it sooner than working out their risk.
//! A test holds games played this way to those in which every player is asked.

use super::options::Options;
use super::pieces::{Class, Die, MAX_DICE};
use super::rules::Rules;
use super::state::Player;

/// By difficulty: the product of a tower's `beneath` factors below which the attempt is not risky enough.
#[derive(Clone, Copy)]
pub(super) struct SafeAttemptBound([f64; 16]);

impl SafeAttemptBound {
    /// For a player who must always be asked.
    pub(super) const NEVER: Self = Self([0.0; 16]);

    /// For each seat of a table that follows options alone, where no die is ever made shakier.
    pub(super) fn of_seats(rules: &Rules, options: &[Options; 8]) -> [Self; 8] {
        let sizes = || rules.dice.iter().chain([Die::STEADIEST]);
        let worst = |factors: &[f64; 8]| sizes().map(|die| factors[die.rank()]).fold(0.0, f64::max);
        let (placing, beneath) = (worst(&rules.collapse.placing), worst(&rules.collapse.beneath).max(1.0));
        std::array::from_fn(|seat| {
            // Risk is less than the sum of the dice's odds. The margin is for rounding.
            let allowed = (options[seat].ability_risk - 1e-9).max(0.0);
            let (mut limits, mut odds, mut sum) =
                (Self::NEVER, placing * rules.collapse.clumsiness[seat], 0.0);
            for limit in &mut limits.0[1..=MAX_DICE] {
                (sum, odds) = (sum + odds, odds * beneath);
                *limit = allowed / sum;
            }
            limits
        })
    }

    /// The hand holds enough dice, the risk is low, and no Barbarian has a fallen tower to think of rebuilding.
    // Only `toppled` is tested: all of `may_rebuild` would cost a tenth more branch misses.
    #[inline(always)]
    pub(super) fn holds(&self, player: &Player, difficulty: u8) -> bool {
        player.hand.len() >= difficulty
            && player.tower.stance().product() < self.0[usize::from(difficulty & 15)]
            && !(player.toppled & player.ability.contains(Class::Barbarian))
    }
}
