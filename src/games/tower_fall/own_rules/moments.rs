//! Tries the rules of a moment, for one player or for all.

use super::owners::{Holder, OwnRule};
use super::vocabulary::{Effect, Fact, TowerFallWords, When};
use crate::engine::own_rules::interpreter::{Branch, RuleHost, RuleState};
use crate::engine::own_rules::offer::OfferedRule;
use crate::games::tower_fall::events::{Cause, Event, Observer};
use crate::games::tower_fall::pieces::{SEAT_SLOTS, Seat, Seats};
use crate::games::tower_fall::play::{Flow, Play};
use crate::games::tower_fall::strategy::Strategy;
use crate::schema::language::vocabulary::Form;

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    #[inline(always)]
    pub(in crate::games::tower_fall) fn has_rules(&self, moment: When) -> bool {
        OWN_RULES && self.rules.own.has(moment)
    }

    #[inline(always)]
    pub(in crate::games::tower_fall) fn moment_for(&mut self, moment: When, seat: Seat) -> Flow {
        if self.has_rules(moment) { self.try_rules(moment, seat) } else { Ok(()) }
    }

    /// A moment of the actor's turn that comes for each player still in.
    #[inline(always)]
    pub(in crate::games::tower_fall) fn moment_from_actor(&mut self, moment: When) -> Flow {
        if self.has_rules(moment) {
            for seat in self.table.state.still_in.starting_at(self.table.state.actor) {
                self.try_rules(moment, seat)?;
            }
        }
        Ok(())
    }

    /// A moment between turns that comes for each player still in.
    #[inline(always)]
    pub(in crate::games::tower_fall) fn moment_from_narrator(&mut self, moment: When) -> Flow {
        if self.has_rules(moment) {
            for seat in self.table.state.still_in.starting_at(self.table.state.narrator) {
                self.table.state.actor = seat;
                self.try_rules(moment, seat)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn try_rules(&mut self, moment: When, seat: Seat) -> Flow {
        if self.has_ended(moment, seat) {
            return Ok(());
        }
        let rules = self.rules;
        for rule in rules.own.at(moment) {
            if !self.applies(rule, seat) {
                continue;
            }
            let mut firing = Firing { play: self, lost_a_die: Ok(false) };
            if rule.try_for(seat.index(), &mut firing).is_none() {
                continue;
            }
            if firing.lost_a_die? && moment != When::Falling && self.table.state[seat].pool() == 0 {
                self.fall(Seats::NONE.with(seat), Cause::Rule)?;
            }
            if self.has_ended(moment, seat) {
                break;
            }
        }
        Ok(())
    }

    /// Whether no more of a moment's rules are tried for this player.
    #[inline]
    fn has_ended(&self, moment: When, seat: Seat) -> bool {
        let state = &self.table.state;
        match moment {
            When::FloorSetup => false,
            When::Challenge | When::Attempt => self.is_settled(seat),
            When::Falling => state[seat].pool() > 0,
            _ => !state.still_in.contains(seat),
        }
    }

    /// Whether the rule is this player's and, if it is an ability, one that they may use.
    #[inline]
    fn applies(&self, rule: &OwnRule, seat: Seat) -> bool {
        let state = &self.table.state;
        match rule.holder() {
            Holder::Everybody => true,
            Holder::Seat(owner) => seat == owner,
            Holder::Class(class) if state[seat].class != class || seat == state.narrator => false,
            Holder::Class(_) if !rule.optional => true,
            Holder::Class(class) if rule.limit.is_some() => self.rules.allowed[seat.index()].contains(class),
            Holder::Class(class) => state[seat].ready.contains(class),
        }
    }
}

/// The game while one rule is tried.
struct Firing<'p, P> {
    play: &'p mut P,
    /// So far; or the illegal choice that has stopped play.
    lost_a_die: Flow<bool>,
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> RuleHost<TowerFallWords, SEAT_SLOTS>
    for Firing<'_, Play<'_, S, O, OWN_RULES>>
{
    #[inline(always)]
    fn rule_state(&mut self) -> &mut RuleState<SEAT_SLOTS> {
        &mut self.play.table.state.own
    }

    #[inline]
    fn fact(&self, player: usize, fact: Fact) -> i32 {
        fact.read(Seat::at(player), &self.play.table.state, self.play.rules)
    }

    #[inline]
    fn accepts(&mut self, player: usize, rule: &OwnRule, advised: bool) -> bool {
        let seat = Seat::at(player);
        self.play.strategy(seat).use_rule(&self.play.view(seat), OfferedRule::new(rule, advised))
    }

    fn announce(&mut self, player: usize, rule: &OwnRule, branch: Branch) {
        let (seat, ability) = (Seat::at(player), rule.ability_of());
        if ability.is_some() && rule.limit.is_none() {
            self.play.table.state[seat].spend_use(self.play.rules);
        }
        self.play.tell(Event::RuleFired { seat, rule: rule.index, branch, ability });
    }

    fn apply(&mut self, player: usize, effect: Effect, form: Form, amount: i32) {
        if let Ok(earlier) = self.lost_a_die {
            self.lost_a_die =
                self.play.apply(Seat::at(player), effect, form, amount).map(|now| earlier || now);
        }
    }
}
