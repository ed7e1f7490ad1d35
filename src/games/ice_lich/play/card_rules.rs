//! The steps of resolving a card at which own rules come in. They are taken only if some rule is tried at cards.

use super::Play;
use super::apply::Verdict;
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdBase, Wide, simd,
};
use crate::engine::own_rules::block::MAX_IN_A_LANE;
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::deal::Dice;
use crate::games::ice_lich::own_rules::Moment;
use crate::games::ice_lich::roll::{best_tested, tested_ability};
use crate::games::ice_lich::throw::{Challenge, is_success};

impl Play<'_, '_> {
    /// Fixes each game's target and bonus, and tries the rules of `card`. Returns who goes on with the card.
    #[simd]
    pub(super) fn rules_on_turning_up<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) -> Mask<S> {
        let simd = who.token();
        let ([str, dex, int], attempt) = (&self.state.geared_abilities, &mut self.state.attempt);
        let abilities = [str.load(simd), dex.load(simd), int.load(simd)];
        let roll = Wide::of_bytes(card.columns.roll.load(simd));
        attempt
            .bonus
            .assign(who, Wide::choose(roll.above_zero(), best_tested(roll, abilities), roll.constant(0)));
        attempt.target.assign(who, Wide::of_bytes(card.columns.target.load(simd)));
        if self.rules.own.reads_roll {
            attempt.tested.assign(who, tested_ability(roll, abilities));
        }
        attempt.rerolls.assign(who, Bytes::splat(simd, 0));
        (attempt.skip, attempt.shortcut, attempt.no_event) = (LaneSet::EMPTY, LaneSet::EMPTY, LaneSet::EMPTY);
        self.moment(Moment::Card, who, card) & !self.state.attempt.skip.mask(simd)
    }

    /// Works out each game's margin, and tries the rules of `throw`. A game that they lose is in neither result.
    #[simd]
    pub(super) fn rules_on_throw<S: Simd>(
        &mut self,
        who: Mask<S>,
        rerolled: Mask<S>,
        card: &FaceUp,
        [first, second]: &Dice,
    ) -> Verdict<S> {
        let (simd, attempt) = (who.token(), &mut self.state.attempt);
        let (first, second) = (first.load(simd), second.load(simd));
        let challenge = Challenge { bonus: attempt.bonus.load(simd), target: attempt.target.load(simd) };
        let margin = challenge.margin([Wide::of_bytes(first), Wide::of_bytes(second)]);
        attempt.margin.assign(who, margin.bounded(MAX_IN_A_LANE));
        attempt.dice[0].assign(who, first);
        attempt.dice[1].assign(who, second);
        attempt.rerolls = Lanes::of(attempt.rerolls.load(simd) + rerolled.ones());
        attempt.touched = LaneSet::EMPTY;

        let who = self.moment(Moment::Throw, who, card);
        let succeeded = who & is_success(self.state.attempt.margin.load(simd)).narrow();
        Verdict { succeeded, failed: who & !succeeded }
    }

    /// Tries the rules of `success` and `failure`. Returns who then has the effect, and who the penalty.
    #[simd]
    pub(super) fn rules_on_verdict<S: Simd>(
        &mut self,
        simd: S,
        verdict: Verdict<S>,
        card: &FaceUp,
    ) -> Verdict<S> {
        let has_roll = card.columns.roll.load(simd).above_zero();
        self.moment(Moment::Success, verdict.succeeded & has_roll & self.alive(simd), card);
        self.state.attempt.harm = Lanes::all(0);
        self.state.attempt.no_penalty = LaneSet::EMPTY;
        let failed = self.moment(Moment::Failure, verdict.failed, card);
        Verdict {
            succeeded: verdict.succeeded & self.alive(simd),
            failed: failed & !self.state.attempt.no_penalty.mask(simd),
        }
    }
}
