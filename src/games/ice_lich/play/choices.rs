//! Getting the player's choices. The options answer for a whole block at once. Any other strategy is
//! asked about each game that must decide, and its answer is checked.

use super::Play;
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Select, Simd, SimdBase, SimdMask,
};
use crate::engine::own_rules::offer::RuleChoice;
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::options::{Options, Situation};
use crate::games::ice_lich::own_rules::Rule;
use crate::games::ice_lich::rule_state::{Alternatives, Offer};
use crate::games::ice_lich::strategy::{Question, Strategy};
use crate::games::ice_lich::view::{View, Views};

// These are functions, since a closure would be compiled once for each vector level.

fn ask_take_on(strategy: &dyn Strategy, view: &View) -> bool {
    strategy.take_on(view)
}

fn ask_reroll(strategy: &dyn Strategy, view: &View) -> bool {
    strategy.reroll(view)
}

fn ask_shortcut(strategy: &dyn Strategy, view: &View) -> bool {
    strategy.shortcut(view)
}

impl Play<'_, '_> {
    /// Which of these games take on their optional cards.
    #[inline(always)]
    pub(super) fn takes_on<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) -> Mask<S> {
        if self.player.follows_options(Question::TakeOn) {
            return who & self.player.options.takes_on(self.situation(who.token(), card));
        }
        self.who_agrees(who.lanes(), card, ask_take_on).mask(who.token())
    }

    /// Which of these games spend luck on their failed throws.
    #[inline(always)]
    pub(super) fn rerolls<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) -> Mask<S> {
        if self.player.follows_options(Question::Reroll) {
            return who & self.player.options.rerolls(self.situation(who.token(), card));
        }
        self.who_agrees(who.lanes(), card, ask_reroll).mask(who.token())
    }

    /// Which of these games take the shortcuts that they have found.
    #[inline(always)]
    pub(super) fn takes_shortcut<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) -> Mask<S> {
        if self.player.follows_options(Question::Shortcut) {
            return who & Mask::splat(who.token(), self.player.options.shortcuts);
        }
        self.who_agrees(who.lanes(), card, ask_shortcut).mask(who.token())
    }

    /// Which of these games use an optional rule. The options do where it is advised.
    #[inline(always)]
    pub(super) fn uses_rule<S: Simd>(
        &mut self,
        who: Mask<S>,
        advised: Mask<S>,
        rule: &Rule,
        card: &FaceUp,
    ) -> Mask<S> {
        if self.player.follows_options(Question::UseRule) {
            return advised;
        }
        let offer = Offer { rule: rule.index, advised: advised.lanes(), choice: None };
        self.who_accepts(who.lanes(), offer, card).mask(who.token())
    }

    #[inline(never)]
    fn who_accepts(&mut self, who: LaneSet, offer: Offer, card: &FaceUp) -> LaneSet {
        self.state.offer = Some(offer);
        let mut accepted = LaneSet::EMPTY;
        for view in (Views { rules: self.rules, state: &self.state, face_up: card, who }).each() {
            let answer =
                view.offer().and_then(|offer| self.player.ask(&view, |it, view| it.use_rule(view, offer)));
            accepted.insert_if(view.lane(), answer.unwrap_or(false));
        }
        self.state.offer = None;
        accepted
    }

    /// The place of what one game takes, where a rule gives a choice. After a mistake any will do.
    #[inline(never)]
    pub(super) fn choice_in(
        &mut self,
        lane: usize,
        rule: &Rule,
        among: Alternatives,
        card: &FaceUp,
    ) -> usize {
        if among.count < 2 || self.player.follows_options(Question::RuleChoice) {
            return 0;
        }
        self.state.offer = Some(Offer { rule: rule.index, advised: LaneSet::EMPTY, choice: Some(among) });
        let view = View::new(self.rules, &self.state, card, lane);
        let choice = RuleChoice::new(rule, among.branch, among.kind, among.count);
        let mut place =
            self.player.ask(&view, |strategy, view| strategy.rule_choice(view, choice)).unwrap_or(0);
        if place >= among.count {
            self.player.refuse(&view, "rule_choice", "chose a place past the last");
            place = 0;
        }
        self.state.offer = None;
        place
    }

    /// The slot of the potion that the options drink next in each game, or a negative number for none.
    #[inline(always)]
    pub(super) fn potions_by_options<S: Simd>(&self, simd: S, card: &FaceUp) -> Bytes<S> {
        let now = self.situation(simd, card);
        let mut chosen = Bytes::splat(simd, -1);
        // An older potion overrides a newer one.
        for slot in (0..self.state.pack.longest().min(self.rules.carry_limit)).rev() {
            let wanted = Options::drinks(now, self.state.pack.slots[slot].gain.load(simd));
            chosen = wanted.select(Bytes::splat(simd, slot as i8), chosen);
        }
        chosen
    }

    /// Asks each of these games which potion it drinks next. Returns those that drink, with their slots.
    #[inline(never)]
    pub(super) fn potions_as_asked(&mut self, who: LaneSet, card: &FaceUp, slots: &mut Lanes<i8>) -> LaneSet {
        let games = Views { rules: self.rules, state: &self.state, face_up: card, who };
        self.player.prepare_for(games);
        let mut drinkers = LaneSet::EMPTY;
        for view in games.each() {
            let Some(Some(slot)) = self.player.ask(&view, |strategy, view| strategy.drink(view)) else {
                continue;
            };
            if self.state.pack.has_potion_at(view.lane(), slot) {
                slots[view.lane()] = slot as i8;
                drinkers.insert_if(view.lane(), true);
            } else {
                self.player.refuse(&view, "drink", "chose a place that holds no potion");
            }
        }
        drinkers
    }

    /// The slot of the item that one game gives up, being over the limit. After a mistake any will do.
    pub(super) fn item_to_give_up(&mut self, lane: usize, card: &FaceUp) -> usize {
        let view = View::new(self.rules, &self.state, card, lane);
        let slot = self.player.ask(&view, |strategy, view| strategy.make_room(view)).unwrap_or(0);
        if slot >= self.state.pack.len(lane) {
            self.player.refuse(&view, "make_room", "chose a place that holds no item");
            return 0;
        }
        slot
    }

    /// Puts a yes-or-no question about each of these games.
    #[inline(never)]
    fn who_agrees(
        &mut self,
        who: LaneSet,
        card: &FaceUp,
        question: impl Fn(&dyn Strategy, &View) -> bool,
    ) -> LaneSet {
        let games = Views { rules: self.rules, state: &self.state, face_up: card, who };
        self.player.prepare_for(games);
        let mut agreed = LaneSet::EMPTY;
        for view in games.each() {
            agreed.insert_if(view.lane(), self.player.ask(&view, &question).unwrap_or(false));
        }
        agreed
    }

    #[inline(always)]
    fn situation<S: Simd>(&self, simd: S, card: &FaceUp) -> Situation<Bytes<S>> {
        Situation {
            meters: self.state.meters.load(simd),
            stake: card.columns.stake.load(simd),
            meter_cap: self.rules.meter_cap,
            in_fight: self.in_fight(),
        }
    }
}
