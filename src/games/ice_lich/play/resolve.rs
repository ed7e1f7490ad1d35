//! Resolving a card: potions, declining it, the roll, and luck.

use super::Play;
use super::apply::Sequel;
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdMask, simd,
};
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::deal::Dice;
use crate::games::ice_lich::events::Event;
use crate::games::ice_lich::roll::best_tested;
use crate::games::ice_lich::throw::Challenge;

/// How one throw went. Each game that threw is in one of these.
pub(super) struct ThrowResult<S: Simd> {
    pub(super) succeeded: Mask<S>,
    /// The failure stands.
    pub(super) failed: Mask<S>,
    /// Luck has been spent to throw again.
    pub(super) rerolling: Mask<S>,
}

impl Play<'_, '_> {
    /// Resolves a card of the climb, from turning it up to its effect or penalty.
    #[simd]
    pub(super) fn resolve<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp, first_dice: &Dice) -> Sequel<S> {
        let simd = who.token();
        let taken_on = self.turn_up(who, card);
        let mut throwing = taken_on & card.columns.roll.load(simd).above_zero();
        let mut failed = Mask::splat(simd, false);
        let mut rerolled = Mask::splat(simd, false);
        let mut dice = *first_dice;
        loop {
            let result = self.throw(throwing, rerolled, card, &dice);
            failed |= result.failed;
            if !result.rerolling.any_true() {
                break;
            }
            throwing = result.rerolling;
            rerolled = result.rerolling;
            self.throw_again(throwing.lanes(), &mut dice);
        }
        // A card with no roll has its effect, as after a success.
        self.apply(taken_on & !failed, failed, card)
    }

    /// The player may drink, and may then decline an optional card. Returns who takes it on.
    #[inline(always)]
    pub(super) fn turn_up<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) -> Mask<S> {
        self.state.cards_seen.count(who);
        self.tell_all(who, card, Event::TurnedUp);
        self.offer_potions(who, card);
        let optional = who & card.columns.optional.load(who.token()).above_zero();
        let declined = optional & !self.takes_on(optional, card);
        self.tell_all(declined, card, Event::Declined);
        who & !declined
    }

    /// One throw. After a failure the player may drink, and may then spend 1 luck to throw again.
    /// `rerolled` holds the games for which this is not the first throw at the card.
    #[inline(always)]
    pub(super) fn throw<S: Simd>(
        &mut self,
        who: Mask<S>,
        rerolled: Mask<S>,
        card: &FaceUp,
        [first, second]: &Dice,
    ) -> ThrowResult<S> {
        let simd = who.token();
        if self.observer.is_some() {
            self.tell_each(who.lanes(), card, &|lane| Event::Thrown([first[lane], second[lane]]));
        }
        let succeeded = who & self.challenge(simd, card).succeeds([first.load(simd), second.load(simd)]);
        let missed = who & !succeeded;

        self.state.failed = true;
        self.offer_potions_again(missed, rerolled, card);
        let luck = self.state.meters.luck.load(simd);
        let rerolling = self.rerolls(missed & luck.above_zero(), card);
        self.state.failed = false;

        if rerolling.any_true() {
            self.state.meters.luck = Lanes::of(luck - rerolling.ones());
            self.state.luck_spent.count(rerolling);
            self.tell_all(rerolling, card, Event::LuckSpent);
        }
        ThrowResult { succeeded, failed: missed & !rerolling, rerolling }
    }

    #[inline(always)]
    fn challenge<S: Simd>(&self, simd: S, card: &FaceUp) -> Challenge<Bytes<S>> {
        let [str, dex, int] = &self.state.geared_abilities;
        let abilities = [str.load_saturated(simd), dex.load_saturated(simd), int.load_saturated(simd)];
        let bonus = best_tested(card.columns.roll.load(simd), abilities);
        Challenge { bonus, target: card.columns.target.load(simd) }
    }

    /// Gives new dice to the games that re-roll on the climb.
    fn throw_again(&mut self, who: LaneSet, [first, second]: &mut Dice) {
        for lane in who {
            [first[lane], second[lane]] = self.supply.extra_throw(self.state.next_extra_roll(lane), lane);
        }
    }
}
