//! One attempt at a challenge: stacking dice, and stealing those that the hand lacks.
//!
//! Each step returns whether all its dice stand. If not, the attempt has failed or the turn is settled.

use std::ops::Range;

use super::choices::Steal;
use super::collapse::OwnedDie;
use super::events::{Cause, Event, Failure, Observer};
use super::own_rules::others::Others;
use super::own_rules::vocabulary::When;
use super::pieces::{Dice, Seat, Seats};
use super::play::{Flow, Illegal, Play};
use super::state::USUAL_ODDS;
use super::strategy::Strategy;

struct Theft {
    victim: Seat,
    stolen: OwnedDie,
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    #[inline(always)]
    pub(super) fn attempt(&mut self, actor: Seat, difficulty: u8) -> Flow<bool> {
        if OWN_RULES {
            self.table.state.others = Others::NONE;
        }
        let player = &self.table.state[actor];
        let is_safe = self.table.safe_bounds[actor.index()].holds(player, difficulty)
            && (!OWN_RULES || player.odds_percent <= USUAL_ODDS);
        if is_safe {
            return if self.moment_for(When::Attempt, actor)? {
                self.resume(actor)
            } else {
                self.stack_own(actor, 0..difficulty)
            };
        }
        let used_ability = self.offer_before_attempt(actor)?;
        if self.moment_for(When::Attempt, actor)? {
            return self.resume(actor);
        }
        if used_ability && self.is_settled(actor) {
            return Ok(false);
        }
        self.stack(actor, difficulty)
    }

    /// Goes on with an attempt after something that may have changed the table.
    #[cold]
    #[inline(never)]
    fn resume(&mut self, actor: Seat) -> Flow<bool> {
        let stands = !self.is_settled(actor) && self.stack(actor, self.table.state.turn.needed)?;
        self.table.state.note_if_bare(actor);
        Ok(stands)
    }

    #[inline(always)]
    fn stack(&mut self, actor: Seat, needed: u8) -> Flow<bool> {
        let short = needed.saturating_sub(self.table.state[actor].hand.len());
        Ok(self.stack_own(actor, short..needed)? && self.stack_stolen(actor, short)?)
    }

    /// Stacks dice from the hand, counting the dice needed down through `needed`.
    #[inline(always)]
    fn stack_own(&mut self, actor: Seat, needed: Range<u8>) -> Flow<bool> {
        self.table.state.standing = self.table.state.standing.with(actor);
        for needed in needed.rev() {
            let die = self.strategy(actor).stack(&self.view(actor));
            let rest = self.legal(self.table.state[actor].hand.without(die), actor, Illegal::Stack)?;
            if !self.place(actor, OwnedDie { die, owner: actor }, rest)? {
                return Ok(false);
            }
            self.table.state.turn.needed = needed;
        }
        Ok(true)
    }

    /// With an empty hand, steals and stacks the last dice that are needed.
    #[inline(always)]
    fn stack_stolen(&mut self, actor: Seat, count: u8) -> Flow<bool> {
        for needed in (0..count).rev() {
            if self.offer_at_empty_hand(actor)? {
                return self.resume(actor);
            }
            let Some(Theft { victim, stolen }) = self.steal(actor)? else { return Ok(false) };
            // A falling victim's rules may have changed the thief's tower, or put more dice in their hand.
            if OWN_RULES {
                self.table.state.standing = self.table.state.standing.with(actor);
            }
            let rest = if OWN_RULES { self.table.state[actor].hand.less(stolen.die) } else { Dice::NONE };
            if !self.place(actor, stolen, rest)? {
                return Ok(false);
            }
            self.table.state.turn.needed = needed;
            if self.has_rules(When::Theft) || !rest.is_empty() {
                self.table.state.robbed = Seats::NONE.with(victim);
                self.moment_from_actor(When::Theft)?;
                self.table.state.robbed = Seats::NONE;
                return self.resume(actor);
            }
        }
        Ok(true)
    }

    /// Puts a die on the actor's tower, leaving `rest` in hand.
    #[inline(always)]
    fn place(&mut self, actor: Seat, placed: OwnedDie, rest: Dice) -> Flow<bool> {
        let player = &mut self.table.state[actor];
        player.hand = rest;
        let odds = player.clumsiness * player.tower.push(placed, &self.rules.collapse);
        let height = player.tower.height();
        let collapses = self.collapses(actor, odds, Cause::Collapse);
        self.tell(Event::Placed { die: placed.die, height, odds });
        if collapses {
            std::hint::cold_path();
            self.fail(actor, Failure::Collapse { height })?;
        }
        Ok(!collapses)
    }

    /// Brings one die into the actor's empty hand, or else ends the attempt.
    #[inline(always)]
    fn steal(&mut self, actor: Seat) -> Flow<Option<Theft>> {
        let view = self.view(actor);
        let (towers, hands) = (view.robbable_towers(), view.robbable_hands());
        if towers.is_empty() && hands.is_empty() {
            self.find_no_die(actor)?;
            return Ok(None);
        }
        let (victim, stolen, from_hand) = match self.strategy(actor).steal(&self.view(actor)) {
            Steal::Tower(victim) if towers.contains(victim) => {
                let odds = view.lifting_odds(victim);
                self.note_victim(victim);
                if self.collapses(actor, odds, Cause::Lift) {
                    std::hint::cold_path();
                    self.fail(actor, Failure::Lift(victim))?;
                    return Ok(None);
                }
                (victim, self.table.state.lift(victim), false)
            }
            Steal::Hand(victim, die) if hands.contains(victim) => {
                self.note_victim(victim);
                let rest = self.table.state[victim].hand.without(die);
                self.table.state[victim].hand = self.legal(rest, actor, Illegal::Steal)?;
                (victim, OwnedDie { die, owner: victim }, true)
            }
            _ => return self.legal(None, actor, Illegal::Steal),
        };
        self.table.state[actor].hand = Dice::NONE.with(stolen.die);
        self.tell(Event::Stolen { victim, die: stolen.die, from_hand });
        if self.table.state[victim].pool() == 0 && self.rules.theft_kills {
            self.table.state.carried = Some(stolen.die);
            self.fall(Seats::NONE.with(victim), Cause::Theft)?;
            self.table.state.carried = None;
        }
        Ok(Some(Theft { victim, stolen }))
    }

    #[inline(always)]
    fn note_victim(&mut self, victim: Seat) {
        if OWN_RULES {
            let others = &mut self.table.state.others;
            (others.victims, others.last_victim) = (others.victims.with(victim), Some(victim));
        }
    }

    #[cold]
    fn find_no_die(&mut self, actor: Seat) -> Flow {
        if !self.rules.no_die_overcomes {
            return self.fail(actor, Failure::NoDie);
        }
        self.table.state.turn.waived = true;
        self.tell(Event::NoDieNeeded);
        Ok(())
    }
}
