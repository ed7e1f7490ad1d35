//! Resolving a card: potions, declining it, the roll, luck, and a shortcut.

use super::Play;
use super::apply::Verdict;
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdBase, SimdMask, simd,
};
use crate::games::ice_lich::columns::{FaceUp, flag};
use crate::games::ice_lich::deal::Dice;
use crate::games::ice_lich::events::Event;
use crate::games::ice_lich::own_rules::{MAX_REROLLS, Moment};
use crate::games::ice_lich::roll::best_tested;
use crate::games::ice_lich::throw::Challenge;

/// What a card's resolution means for the cards after it.
pub(super) struct Sequel<S: Simd> {
    pub(super) took_shortcut: Mask<S>,
    pub(super) no_event: Mask<S>,
}

/// How one throw went.
pub(super) struct ThrowResult<S: Simd> {
    /// For the games in which the throw stands.
    pub(super) verdict: Verdict<S>,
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
            failed |= result.verdict.failed;
            if !result.rerolling.any_true() {
                break;
            }
            throwing = result.rerolling;
            rerolled = result.rerolling;
            self.throw_again(throwing.lanes(), &mut dice);
        }
        // A card with no roll has its effect, as after a success.
        let verdict = self.confirm(simd, Verdict { succeeded: taken_on & !failed, failed }, card);
        let flags = self.apply(verdict, card);
        self.sequel(flags, card)
    }

    /// The player may drink, and may then decline an optional card. Returns who takes it on.
    #[inline(always)]
    pub(super) fn turn_up<S: Simd>(&mut self, mut who: Mask<S>, card: &FaceUp) -> Mask<S> {
        self.state.cards_seen.count(who);
        self.tell_all(who, card, Event::TurnedUp);
        if self.rules.own.at_cards {
            who = self.rules_on_turning_up(who, card);
        }
        self.offer_potions(who, card);
        let optional = who & card.columns.optional.load(who.token()).above_zero();
        let declined = optional & !self.takes_on(optional, card);
        self.tell_all(declined, card, Event::Declined);
        self.moment(Moment::Decline, declined, card);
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
        dice: &Dice,
    ) -> ThrowResult<S> {
        let (simd, [first, second]) = (who.token(), dice);
        self.state.throws.count(who);
        if self.observer.is_some() {
            self.tell_each(who.lanes(), card, &|lane| Event::Thrown([first[lane], second[lane]]));
        }
        let (thrown, changed, may_reroll);
        if self.rules.own.at_cards {
            thrown = self.rules_on_throw(who, rerolled, card, dice);
            changed = rerolled | self.state.attempt.touched.mask(simd);
            may_reroll = thrown.failed & self.state.attempt.rerolls.load(simd).simd_lt(MAX_REROLLS);
        } else {
            let succeeded = who & self.challenge(simd, card).succeeds([first.load(simd), second.load(simd)]);
            thrown = Verdict { succeeded, failed: who & !succeeded };
            changed = rerolled;
            may_reroll = thrown.failed;
        }

        self.state.failed = true;
        self.offer_potions_again(thrown.failed, changed, card);
        let luck = self.state.meters.luck.load(simd);
        let rerolling = self.rerolls(may_reroll & luck.above_zero(), card);
        self.state.failed = false;

        if rerolling.any_true() {
            self.state.meters.luck = Lanes::of(luck - rerolling.ones());
            self.state.luck_spent.count(rerolling);
            self.tell_all(rerolling, card, Event::LuckSpent);
        }
        ThrowResult { verdict: Verdict { failed: thrown.failed & !rerolling, ..thrown }, rerolling }
    }

    /// Own rules have their say between a verdict and its effect or penalty.
    #[inline(always)]
    pub(super) fn confirm<S: Simd>(&mut self, simd: S, verdict: Verdict<S>, card: &FaceUp) -> Verdict<S> {
        if self.rules.own.at_cards { self.rules_on_verdict(simd, verdict, card) } else { verdict }
    }

    /// Offers any shortcut that a list or an own rule has given.
    #[inline(always)]
    fn sequel<S: Simd>(&mut self, flags: Bytes<S>, card: &FaceUp) -> Sequel<S> {
        let simd = flags.token();
        let (mut offered, mut no_event) = (flags.has(flag::SHORTCUT), flags.has(flag::NO_EVENT));
        if self.rules.own.at_cards {
            offered |= self.state.attempt.shortcut.mask(simd) & self.alive(simd);
            no_event |= self.state.attempt.no_event.mask(simd);
        }
        let took_shortcut = self.takes_shortcut(offered, card);
        self.tell_all(took_shortcut, card, Event::Shortcut { taken: true });
        self.tell_all(offered & !took_shortcut, card, Event::Shortcut { taken: false });
        self.moment(Moment::Shortcut, took_shortcut, card);
        Sequel { took_shortcut, no_event }
    }

    #[inline(always)]
    fn challenge<S: Simd>(&self, simd: S, card: &FaceUp) -> Challenge<Bytes<S>> {
        let [str, dex, int] = &self.state.geared_abilities;
        let abilities = [str.load(simd).saturated(), dex.load(simd).saturated(), int.load(simd).saturated()];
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
