//! Rules that concern another player: who that is, and who chooses.

use std::cmp::Reverse;

use super::moments::Firing;
use super::owners::OwnRule;
use super::vocabulary::{Fact, Whom};
use crate::engine::own_rules::interpreter::RuleHost;
use crate::engine::own_rules::offer::{Choosing, RuleChoice};
use crate::engine::own_rules::rule::Branch;
use crate::games::tower_fall::events::Observer;
use crate::games::tower_fall::pieces::{Seat, Seats};
use crate::games::tower_fall::play::Play;
use crate::games::tower_fall::state::State;
use crate::games::tower_fall::strategy::Strategy;
use crate::schema::language::expression::Condition;

/// What own rules keep about the players whom they concern.
#[derive(Clone, Copy)]
pub(in crate::games::tower_fall) struct Others {
    /// While a rule with `whom` is tried: the players whom it may yet concern. Its facts and effects see one.
    pub(in crate::games::tower_fall) concerned: Seats,
    /// Those from whom the actor has taken, or reached for, a die in this attempt; and the latest of them.
    pub(in crate::games::tower_fall) victims: Seats,
    pub(in crate::games::tower_fall) last_victim: Option<Seat>,
    /// Those who have lost dice to the rules of a falling player.
    pub(in crate::games::tower_fall) dragged: Seats,
}

impl Others {
    pub(in crate::games::tower_fall) const NONE: Self =
        Self { concerned: Seats::NONE, victims: Seats::NONE, last_victim: None, dragged: Seats::NONE };

    /// The player whom the rule at hand concerns, if it has a `whom`.
    pub(in crate::games::tower_fall) fn one(&self) -> Option<Seat> {
        self.concerned.iter().next()
    }
}

impl Whom {
    /// Among the other players still in. Play passes to the left, and a tie goes to the first on that side.
    pub(in crate::games::tower_fall) fn seats(self, seat: Seat, state: &State) -> Seats {
        let others = state.still_in.without(seat);
        let one = match self {
            Self::Chosen => return others,
            Self::Richest => others.least(seat, |other| Reverse(state[other].pool())),
            Self::Poorest => others.least(seat, |other| state[other].pool()),
            Self::Left => others.after(seat).next(),
            Self::Right => others.after(seat).last(),
            Self::Robbed => state.others.last_victim.filter(|&victim| others.contains(victim)),
        };
        one.map_or(Seats::NONE, |other| Seats::NONE.with(other))
    }
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Firing<'_, Play<'_, S, O, OWN_RULES>> {
    /// Tries a rule that has a `whom`, and returns the list that was applied. With nobody to concern, it is not tried.
    #[inline(never)]
    pub(super) fn try_with_other(&mut self, rule: &OwnRule, whom: Whom, seat: Seat) -> Option<Branch> {
        let everybody = whom.seats(seat, &self.play.table.state);
        if everybody.is_empty() || self.rule_state().uses_left(rule, seat.index()) == Some(0) {
            return None;
        }
        let (mut branch, mut allowed) = (Branch::Do, self.meeting(rule, &rule.condition, seat, everybody));
        let mut advised = Seats::NONE;
        if !allowed.is_empty() {
            advised = self.meeting(rule, &rule.use_if, seat, allowed);
        } else if rule.else_lists.is_empty() {
            return None;
        } else {
            (branch, allowed) = (Branch::Else, everybody);
        }
        self.play.table.state.others.concerned = allowed;
        if rule.optional && !self.accepts(seat.index(), rule, !advised.is_empty()) {
            return None;
        }
        if allowed.len() > 1 {
            let mut choice = RuleChoice::new(rule, branch, Choosing::Player, allowed.len());
            choice.advised = allowed.after(seat).position(|other| advised.contains(other)).unwrap_or(0);
            let chosen = allowed.after(seat).nth(self.ask(seat, choice));
            self.play.table.state.others.concerned = allowed.keep(|other| Some(other) == chosen);
        }
        rule.perform(branch, seat.index(), self);
        Some(branch)
    }

    /// Those of these players for whom a condition holds. Its dice are thrown once, for all of them.
    fn meeting(&mut self, rule: &OwnRule, condition: &Condition<Fact>, seat: Seat, others: Seats) -> Seats {
        let before = *self.rule_state().dice_thrown(rule.index);
        let (mut meeting, mut after) = (Seats::NONE, before);
        for other in others.iter() {
            *self.rule_state().dice_thrown(rule.index) = before;
            self.play.table.state.others.concerned = Seats::NONE.with(other);
            if rule.holds(condition, seat.index(), self) {
                meeting = meeting.with(other);
            }
            after = after.max(*self.rule_state().dice_thrown(rule.index));
        }
        *self.rule_state().dice_thrown(rule.index) = after;
        meeting
    }
}
