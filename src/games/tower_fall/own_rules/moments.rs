//! Tries the rules of a moment, for one player or for all.

use super::owners::{Holder, OwnRule};
use super::vocabulary::{Effect, Fact, TowerFallWords, When, Whom};
use crate::engine::own_rules::interpreter::{RuleHost, RuleState};
use crate::engine::own_rules::offer::{Choosing, OfferedRule, RuleChoice};
use crate::engine::own_rules::rule::Branch;
use crate::games::tower_fall::events::{Cause, Event, Observer};
use crate::games::tower_fall::pieces::{Seat, Seats};
use crate::games::tower_fall::play::{Flow, Illegal, Play};
use crate::games::tower_fall::strategy::Strategy;
use crate::schema::language::vocabulary::{Form, Word};

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    #[inline(always)]
    pub(in crate::games::tower_fall) fn has_rules(&self, moment: When) -> bool {
        OWN_RULES && self.rules.own.has(moment)
    }

    /// Returns whether any rule has applied its effects.
    #[inline(always)]
    pub(in crate::games::tower_fall) fn moment_for(&mut self, moment: When, seat: Seat) -> Flow<bool> {
        if self.has_rules(moment) && !self.has_ended(moment, seat) {
            self.try_rules(moment, seat)
        } else {
            Ok(false)
        }
    }

    /// A moment of the actor's turn that comes for each player still in.
    #[inline(always)]
    pub(in crate::games::tower_fall) fn moment_from_actor(&mut self, moment: When) -> Flow {
        if self.has_rules(moment) {
            for seat in self.table.state.still_in.starting_at(self.table.state.actor) {
                self.moment_for(moment, seat)?;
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
                self.moment_for(moment, seat)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn try_rules(&mut self, moment: When, seat: Seat) -> Flow<bool> {
        let (rules, mut applied) = (self.rules, false);
        for rule in rules.own.at(moment) {
            if !self.applies(rule, seat) {
                continue;
            }
            let mut firing = Firing { play: self, losers: Ok(Seats::NONE) };
            let branch = match rule.whom {
                None => rule.try_for(seat.index(), &mut firing),
                Some(whom) => {
                    let branch = firing.try_with_other(rule, Whom::ALL[whom], seat);
                    firing.play.table.state.others.concerned = Seats::NONE;
                    branch
                }
            };
            if branch.is_none() {
                continue;
            }
            applied = true;
            let (losers, state) = (firing.losers?, &mut self.table.state);
            let emptied = losers.keep(|loser| state[loser].pool() == 0);
            if moment == When::Falling {
                state.others.dragged = emptied.iter().fold(state.others.dragged, Seats::with);
            } else if !emptied.is_empty() {
                self.fall(emptied, Cause::Rule)?;
            }
            if self.has_ended(moment, seat) {
                break;
            }
        }
        Ok(applied)
    }

    /// Whether no more of a moment's rules are tried for this player.
    #[inline(always)]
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
pub(super) struct Firing<'p, P> {
    pub(super) play: &'p mut P,
    /// Those who have lost a die to it so far; or the illegal choice that has stopped play.
    losers: Flow<Seats>,
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Firing<'_, Play<'_, S, O, OWN_RULES>> {
    /// The place of what the player takes. After an illegal choice any will do.
    pub(super) fn ask(&mut self, seat: Seat, choice: RuleChoice) -> usize {
        let place = self.play.strategy(seat).rule_choice(&self.play.view(seat), choice);
        let legal = self.play.legal((place < choice.count()).then_some(place), seat, Illegal::RuleChoice);
        self.losers = legal.and(self.losers);
        legal.unwrap_or(0)
    }
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> RuleHost<TowerFallWords>
    for Firing<'_, Play<'_, S, O, OWN_RULES>>
{
    #[inline(always)]
    fn rule_state(&mut self) -> &mut RuleState {
        &mut self.play.table.state.own
    }

    #[inline(always)]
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

    fn choose(&mut self, player: usize, rule: &OwnRule, branch: Branch) -> usize {
        let seat = Seat::at(player);
        let place =
            self.ask(seat, RuleChoice::new(rule, branch, Choosing::Effects, rule.lists(branch).len()));
        self.play.tell(Event::ListChosen { seat, rule: rule.index, branch, place });
        place
    }

    fn apply(&mut self, player: usize, effect: Effect, form: Form, amount: i32) {
        if let Ok(earlier) = self.losers {
            let losers = self.play.apply(Seat::at(player), effect, form, amount);
            self.losers = losers.map(|losers| losers.iter().fold(earlier, Seats::with));
        }
    }
}
