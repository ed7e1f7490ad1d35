//! When a player is sure to use no ability before an attempt, and so need not be asked.
//!
//! Most attempts are far from risky, and one comparison shows it sooner than working out their risk.
//! A test holds games played this way to those in which every player is asked.

use super::class::{Classes, Need, Timing, Use};
use super::pieces::{ByRank, Die, MAX_DICE};
use super::rules::Rules;
use super::state::Player;

/// A power of two, so that a difficulty needs no bounds check.
const DIFFICULTY_SLOTS: usize = (MAX_DICE + 1).next_power_of_two();

/// Allows for rounding in the risk that a strategy works out.
const RISK_MARGIN: f64 = 1e-9;

/// The abilities that options use before an attempt however safe it is.
const EAGER: Classes = Classes::used(Use::AtFirstChance).among(Classes::offered(Timing::BeforeAttempt));

/// By difficulty: the product of a tower's `beneath` factors below which the attempt is not risky enough.
#[derive(Clone, Copy)]
pub(super) struct SafeAttemptBound([f64; DIFFICULTY_SLOTS]);

impl SafeAttemptBound {
    /// For a player who must always be asked.
    pub(super) const NEVER: Self = Self([0.0; _]);

    /// For a table that follows options alone, where no die is ever made shakier.
    pub(super) fn new(rules: &Rules, clumsiness: f64, ability_risk: f64) -> Self {
        let worst = |factors: &ByRank<f64>| {
            rules.dice.iter().chain([Die::STEADIEST]).map(|die| factors[die.rank()]).fold(0.0, f64::max)
        };
        let beneath = worst(&rules.collapse.beneath).max(1.0);
        let allowed = (ability_risk - RISK_MARGIN).max(0.0);
        // The risk of an attempt is less than the sum of its dice's odds.
        let mut odds = worst(&rules.collapse.placing) * clumsiness;
        let (mut bound, mut sum) = (Self::NEVER, 0.0);
        for limit in &mut bound.0[1..=MAX_DICE] {
            sum += odds;
            odds *= beneath;
            *limit = allowed / sum;
        }
        bound
    }

    /// The hand holds enough dice, the risk is low, and the player has no ability to use at the first chance.
    // Only `toppled` is tested: all of `may_rebuild` would cost a tenth more branch misses.
    #[inline(always)]
    pub(super) fn holds(&self, player: &Player, difficulty: u8) -> bool {
        let eager = EAGER.less_if(const { Classes::needing(Need::FallenTower) }, !player.toppled);
        player.hand.len() >= difficulty
            && player.tower.load().product() < self.0[usize::from(difficulty) % DIFFICULTY_SLOTS]
            && player.ability.among(eager).is_empty()
    }
}
