//! What the printed abilities do, and how they are offered at the times that `class.rs` declares.

use super::choices::{Moment, Transform};
use super::class::{Class, Classes, Need, Timing};
use super::events::{Cause, Event, Observer};
use super::pieces::{Seat, Seats};
use super::play::{Flow, Illegal, Play};
use super::strategy::Strategy;

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    /// Counts a use of a player's printed ability, and carries it out.
    #[cold]
    #[inline(never)]
    fn use_ability(&mut self, seat: Seat) -> Flow {
        let class = self.table.state[seat].class;
        self.table.state[seat].spend_use(self.rules);
        self.tell(Event::AbilityUsed(seat, class));
        let state = &mut self.table.state;
        match class {
            Class::Rogue => state.turn.pickpocket = true,
            Class::Barbarian => state[seat].tower.give_footing(),
            Class::Cleric => self.revive(seat, self.rules.cleric_revives)?,
            Class::Paladin => state.turn.loss = state.turn.loss.saturating_sub(self.rules.paladin_saves),
            Class::Berserker => self.rage()?,
            Class::Wizard => self.transform(seat)?,
            Class::Bard => state.turn.waived = true,
            // With no wildcard here, a printed class that lacks an effect does not compile.
            Class::New1
            | Class::New2
            | Class::New3
            | Class::New4
            | Class::New5
            | Class::New6
            | Class::New7
            | Class::New8 => {}
        }
        Ok(())
    }

    /// The challenge is overcome, every tower comes down, and every pool loses dice.
    fn rage(&mut self) -> Flow {
        self.table.state.turn.waived = true;
        self.table.state.turn.loss = 0;
        let players = self.table.state.still_in;
        for seat in players.iter() {
            self.topple(seat);
        }
        let mut losers = Seats::NONE;
        for seat in players.iter() {
            if self.lose(seat, self.rules.berserker_loss)? > 0 {
                losers = losers.with(seat);
            }
        }
        self.fall(losers, Cause::Berserker)
    }

    fn transform(&mut self, wizard: Seat) -> Flow {
        let change @ Transform { owner, from, to } = self.ask(wizard, S::transform);
        let rest = self.table.state[owner].hand.without(from).filter(|_| from != to);
        self.table.state[owner].hand = self.legal(rest, wizard, Illegal::Transform)?.with(to);
        self.tell(Event::Transformed(change));
        Ok(())
    }

    /// Up to this many lost dice come into a player's hand.
    pub(super) fn revive(&mut self, seat: Seat, count: u8) -> Flow {
        for _ in 0..count.min(self.table.state.lost.len()) {
            let Some(die) = self.ask(seat, S::revive) else { break };
            let lost = self.legal(self.table.state.lost.without(die), seat, Illegal::Revive)?;
            let state = &mut self.table.state;
            state.lost = lost;
            state[seat].hand = state[seat].hand.with(die);
            self.tell(Event::Revived(seat, die));
        }
        Ok(())
    }

    /// Returns whether the actor used their ability.
    #[inline(always)]
    pub(super) fn offer_before_attempt(&mut self, actor: Seat) -> Flow<bool> {
        let offered = const { Classes::offered(Timing::BeforeAttempt) };
        self.offer(actor, offered.less(self.rules.not_before_attempt), Moment::BeforeAttempt)
    }

    /// Returns whether the actor used their ability.
    #[inline(always)]
    pub(super) fn offer_at_empty_hand(&mut self, actor: Seat) -> Flow<bool> {
        self.offer(actor, const { Classes::offered(Timing::EmptyHand) }, Moment::EmptyHand)
    }

    #[inline(always)]
    pub(super) fn offer_at_failure(&mut self, actor: Seat) -> Flow {
        if !self.is_settled(actor) {
            let offered = const { Classes::offered(Timing::OwnFailure) };
            self.offer(actor, offered.less(self.rules.not_at_failure), Moment::Failure)?;
        }
        let offered = const { Classes::offered(Timing::AnyFailure) };
        let state = &self.table.state;
        let helpers = state.actors().keep(|seat| !state[seat].ability.among(offered).is_empty());
        for seat in helpers.starting_at(actor) {
            if !self.is_settled(actor) && self.table.state.still_in.contains(seat) {
                self.offer(seat, offered, Moment::Failure)?;
            }
        }
        Ok(())
    }

    pub(super) fn offer_at_falling(&mut self, actor: Seat) -> Flow {
        self.offer(actor, const { Classes::offered(Timing::Falling) }, Moment::Falling).map(drop)
    }

    /// Offers a player their ability if it is one of `offered` and can be used. Returns whether they used it.
    #[inline(always)]
    fn offer(&mut self, seat: Seat, offered: Classes, moment: Moment) -> Flow<bool> {
        let ability = self.table.state[seat].ability.among(offered);
        let used = !ability.is_empty()
            && self.has_what_it_needs(seat, ability)
            && self.strategy(seat).use_ability(&self.view(seat), moment);
        if used {
            self.use_ability(seat)?;
        }
        Ok(used)
    }

    /// `ability` holds one class. The cheap tests are made for all classes at once, which saves branches.
    #[inline(always)]
    fn has_what_it_needs(&self, seat: Seat, ability: Classes) -> bool {
        let (state, rules) = (&self.table.state, self.rules);
        let ability = ability
            .less_if(
                const { Classes::needing(Need::EvadableChallenge) },
                state.turn.difficulty > rules.bard_max_difficulty,
            )
            .less_if(const { Classes::needing(Need::LostDie) }, state.lost.is_empty())
            .less_if(const { Classes::needing(Need::FallenTower) }, !state[seat].may_rebuild());
        if ability.is_empty() {
            false
        } else if !ability.among(const { Classes::needing(Need::RobbableHand) }).is_empty() {
            !state.turn.pickpocket && !state.robbable_hands(rules).is_empty()
        } else if state[seat].hand.is_empty()
            && !ability.among(const { Classes::needing(Need::UnstackedDie) }).is_empty()
        {
            state.still_in.iter().any(|seat| !state[seat].hand.is_empty())
        } else {
            true
        }
    }
}
