//! Trying own rules at a moment, in every game of a block at once.

mod effects;
mod facts;

use self::facts::RuleInputs;
use super::Play;
use crate::engine::lanes::{
    ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdBase, SimdMask, Wide, simd,
};
use crate::engine::own_rules::block::is_true;
use crate::engine::own_rules::offer::Choosing;
use crate::engine::own_rules::rule::Branch;
use crate::games::ice_lich::cards::Deck;
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::events::Event;
use crate::games::ice_lich::own_rules::{Fact, Moment, Owner, Rule};
use crate::games::ice_lich::rule_state::Alternatives;
use crate::schema::language::expression::Expression;
use crate::schema::language::table::MAX_CHOICES;

impl Play<'_, '_> {
    /// Tries a moment's rules in these games. Returns those that have not been lost to them.
    #[inline(always)]
    pub(super) fn moment<S: Simd>(&mut self, moment: Moment, who: Mask<S>, card: &FaceUp) -> Mask<S> {
        if !self.rules.own.set.has(moment) || !who.any_true() {
            return who;
        }
        self.try_rules(who, moment, card);
        who & self.alive(who.token())
    }

    /// Renews the limits that are counted by floor.
    pub(super) fn renew_limits(&mut self) {
        for rule in &self.rules.own.set.rules {
            if rule.renews_each_round() {
                self.state.rule_logs[rule.index].uses = Lanes::all(0);
            }
        }
    }

    /// Each rule is tried once, in order, in the games for which the moment has not ended.
    #[simd]
    fn try_rules<S: Simd>(&mut self, mut who: Mask<S>, moment: Moment, card: &FaceUp) {
        let (simd, rules) = (who.token(), self.rules);
        for rule in rules.own.set.at(moment) {
            let mut tried = who;
            if rule.owner.is_some() {
                tried &= self.owners(simd, rule, card);
            }
            if let Some(limit) = rule.limit {
                tried &= self.state.rule_logs[rule.index].uses.load(simd).simd_lt(limit.times as i8);
            }
            if !tried.any_true() {
                continue;
            }
            let holding = rule.condition.holds_in(tried, &mut RuleInputs { play: self, rule, card });
            if holding.any_true() || !rule.else_lists.is_empty() {
                self.follow(holding, tried & !holding, rule, card);
                who &= moment.goes_on(self.alive(simd), self.state.attempt.skip.mask(simd));
            }
        }
    }

    /// The games in which a rule's owner is present.
    #[simd]
    fn owners<S: Simd>(&mut self, simd: S, rule: &Rule, card: &FaceUp) -> Mask<S> {
        match self.rules.own.owner(rule) {
            Owner::Everybody => Mask::splat(simd, true),
            Owner::NotPlayed => Mask::splat(simd, false),
            Owner::Character(character) => Mask::splat(simd, character == self.state.character),
            Owner::Card(owner) => card.cards(simd).equals(Wide::all(simd, owner as i16)).narrow(),
            Owner::Item(item) => self.state.pack.holders(simd, item),
            Owner::Lore(lore) => self.finders_of(lore).mask(simd),
        }
    }

    fn finders_of(&mut self, lore: u16) -> LaneSet {
        let (deck, mut finders) = (self.rules.deck(Deck::Lore), LaneSet::EMPTY);
        let most_found = self.state.lore_found.iter().copied().max().unwrap_or(0);
        for nth in 0..most_found {
            let places = self.supply.lore.card(&self.supply.random, nth.into());
            for (lane, &place) in places.iter().enumerate() {
                finders
                    .insert_if(lane, nth < self.state.lore_found[lane] && deck[usize::from(place)] == lore);
            }
        }
        finders
    }

    /// Fires a rule in the games where its condition holds and the player agrees. The rest get its `else`.
    #[simd]
    fn follow<S: Simd>(&mut self, holding: Mask<S>, failing: Mask<S>, rule: &Rule, card: &FaceUp) {
        let mut firing = holding;
        if rule.optional {
            let mut advised = holding;
            for clause in &rule.use_if.clauses {
                advised &= is_true(self.evaluate(advised, clause, rule, card)).narrow();
            }
            firing = self.uses_rule(holding, advised, rule, card);
        }
        let log = &mut self.state.rule_logs[rule.index];
        log.firings.count(firing);
        if rule.limit.is_some() {
            log.uses = Lanes::of(log.uses.load(firing.token()) + firing.ones());
        }
        if firing.any_true() {
            self.apply_branch(firing, rule, Branch::Do, card);
        }
        if !rule.else_lists.is_empty() && failing.any_true() {
            self.apply_branch(failing, rule, Branch::Else, card);
        }
    }

    /// Each game applies the list that its player chooses.
    #[inline(always)]
    fn apply_branch<S: Simd>(&mut self, who: Mask<S>, rule: &Rule, branch: Branch, card: &FaceUp) {
        if rule.lists(branch).len() == 1 {
            return self.apply_list(who, rule, branch, 0, card);
        }
        for (place, choosers) in self.choosers(who.lanes(), rule, branch, card).into_iter().enumerate() {
            if !choosers.is_empty() {
                self.apply_list(choosers.mask(who.token()), rule, branch, place, card);
            }
        }
    }

    /// By list: those of these games that choose it.
    #[inline(never)]
    fn choosers(
        &mut self,
        who: LaneSet,
        rule: &Rule,
        branch: Branch,
        card: &FaceUp,
    ) -> [LaneSet; MAX_CHOICES] {
        let lists = Alternatives::new(Choosing::Effects, branch, rule.lists(branch).len());
        let mut choosers = [LaneSet::EMPTY; MAX_CHOICES];
        for lane in who {
            choosers[self.choice_in(lane, rule, lists, card)].insert_if(lane, true);
        }
        choosers
    }

    /// A list is always finished. Only then can it lose a game, or set off `losing`.
    #[simd]
    fn apply_list<S: Simd>(
        &mut self,
        who: Mask<S>,
        rule: &Rule,
        branch: Branch,
        place: usize,
        card: &FaceUp,
    ) {
        let simd = who.token();
        let before = self.state.meters.load(simd);
        self.state.attempt.touched |= who.lanes();
        self.tell_all(who, card, Event::RuleBegun(rule.index, branch));
        if rule.lists(branch).len() > 1 {
            self.tell_all(who, card, Event::ListChosen { rule: rule.index, branch, place });
        }
        for action in &rule.lists(branch)[place].actions {
            let amount = self.evaluate(who, &action.amount, rule, card);
            self.apply_action(who, action, amount, rule, card);
        }
        self.tell_all(who, card, Event::RuleDone);

        let after = self.state.meters.load(simd);
        let lost = who & !after.alive();
        if lost.any_true() {
            // At `losing`, the blame stays where it was while the same meter is still at 0.
            let blamed = lost
                & before.health.larger(after.health).above_zero()
                & before.sanity.larger(after.sanity).above_zero();
            self.scorer.blame_rule(blamed.lanes(), self.rules, rule);
            self.tell_all(blamed, card, Event::LosingToRule(rule.index));
            if rule.moment != Moment::Losing {
                self.moment(Moment::Losing, lost, card);
            }
        }
    }

    #[simd]
    fn evaluate<S: Simd>(
        &mut self,
        who: Mask<S>,
        amount: &Expression<Fact>,
        rule: &Rule,
        card: &FaceUp,
    ) -> Wide<S> {
        amount.evaluate_in(who, &mut RuleInputs { play: self, rule, card })
    }
}
