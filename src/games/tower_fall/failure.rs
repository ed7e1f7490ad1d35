//! What follows a failed attempt: towers come down, dice are lost and players go out.

use super::collapse::OwnedDie;
use super::events::{Cause, Event, Failure, Observer};
use super::own_rules::vocabulary::When;
use super::pieces::{Die, Seat, Seats};
use super::play::{Flow, Illegal, Play, Stop};
use super::strategy::Strategy;

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    #[inline(never)]
    pub(super) fn fail(&mut self, actor: Seat, failure: Failure) -> Flow {
        let turn = &mut self.table.state.turn;
        turn.failures += 1;
        turn.needed = turn.difficulty;
        turn.loss = turn.difficulty;
        self.tell(Event::Failed(failure));
        self.topple(actor);
        if let Failure::Lift(victim) = failure {
            self.topple(victim);
        }
        if OWN_RULES {
            self.table.state.robbed = self.table.state.others.victims;
        }
        self.moment_from_actor(When::Failure)?;
        self.offer_at_failure(actor)?;
        if !self.is_settled(actor) {
            self.pay(actor, failure.cause())?;
        }
        self.table.state.turn.loss = 0;
        if OWN_RULES {
            self.table.state.robbed = Seats::NONE;
        }
        Ok(())
    }

    /// The actor loses dice for a failure, and is out if none are left.
    #[inline(always)]
    fn pay(&mut self, actor: Seat, cause: Cause) -> Flow {
        self.table.state.turn.loss = self.lose(actor, self.table.state.turn.loss)?;
        self.moment_from_actor(When::Loss)?;
        self.table.state.turn.loss = 0;
        if self.table.state[actor].pool() == 0 && !self.is_settled(actor) {
            self.offer_at_falling(actor)?;
            self.fall(Seats::NONE.with(actor), cause)?;
        }
        Ok(())
    }

    /// Takes a tower down, and notes that it was brought down.
    #[inline]
    pub(super) fn topple(&mut self, seat: Seat) {
        self.take_down(seat);
        self.table.state[seat].toppled = true;
    }

    /// Returns a tower to hand.
    #[inline]
    pub(super) fn take_down(&mut self, seat: Seat) {
        if self.rules.stolen_dice_return {
            self.return_dice(seat);
        }
        let state = &mut self.table.state;
        state[seat].hand = state[seat].hand.and(state[seat].tower.clear());
        state.standing = state.standing.without(seat);
    }

    /// Each die of a tower goes to its owner's hand, or is lost if they are out.
    #[cold]
    fn return_dice(&mut self, seat: Seat) {
        while self.table.state[seat].tower.height() > 0 {
            let state = &mut self.table.state;
            let OwnedDie { die, owner } = state.lift(seat);
            let home = if state.still_in.contains(owner) { &mut state[owner].hand } else { &mut state.lost };
            *home = home.with(die);
            if owner != seat {
                self.tell(Event::Returned { owner, die });
            }
        }
    }

    /// A player loses this many dice from their hand and the game, or all that it holds. Returns how many.
    #[inline]
    pub(super) fn lose(&mut self, seat: Seat, count: u8) -> Flow<u8> {
        let count = count.min(self.table.state[seat].hand.len());
        for _ in 0..count {
            let hand = self.table.state[seat].hand;
            let die = if self.rules.random_losses {
                hand.iter().nth(self.table.chance.below(hand.len().into())).unwrap_or(Die::STEADIEST)
            } else {
                self.strategy(seat).lose(&self.view(seat))
            };
            self.table.state[seat].hand = self.legal(hand.without(die), seat, Illegal::Lose)?;
            self.table.state.lost = self.table.state.lost.with(die);
            self.tell(Event::Lost(seat, die));
        }
        Ok(count)
    }

    /// The actor has failed too often at one challenge. Their dice are lost, and nothing can save them.
    #[cold]
    #[inline(never)]
    pub(super) fn give_up(&mut self, actor: Seat) -> Flow {
        self.take_down(actor);
        let state = &mut self.table.state;
        state.lost = state.lost.and(std::mem::take(&mut state[actor].hand));
        self.put_out(Seats::NONE.with(actor), Cause::Stalemate)
    }

    /// Those of these players whose pool is empty go out together, unless a rule saves them.
    #[cold]
    #[inline(never)]
    pub(super) fn fall(&mut self, seats: Seats, cause: Cause) -> Flow {
        for seat in seats.starting_at(self.table.state.actor) {
            self.moment_for(When::Falling, seat)?;
        }
        if OWN_RULES {
            // They get no `falling` of their own. Whether the game is over is known only once all are out.
            let dragged = std::mem::replace(&mut self.table.state.others.dragged, Seats::NONE);
            let dragged = dragged.keep(|seat| !seats.contains(seat) && self.table.state[seat].pool() == 0);
            let _ = self.put_out(dragged, Cause::Rule);
        }
        self.put_out(seats.keep(|seat| self.table.state[seat].pool() == 0), cause)
    }

    #[inline]
    fn put_out(&mut self, seats: Seats, cause: Cause) -> Flow {
        let state = &mut self.table.state;
        for seat in seats.iter() {
            state.still_in = state.still_in.without(seat);
            state.living = state.living.without(state[seat].class);
        }
        for seat in seats.iter() {
            self.tell(Event::Fell(seat, cause));
        }
        if self.table.state.still_in.len() > 1 { Ok(()) } else { Err(Stop::Over) }
    }
}
