//! The seven class abilities: when each is offered, and what it does.

use super::events::{Event, Observer};
use super::pieces::{Class, Classes, Seat};
use super::play::{Flow, Illegal, Play};
use super::strategy::{Moment, Strategy, Transform};

const BEFORE_ATTEMPT: Classes = Classes::ALL.without(Class::Rogue).without(Class::Paladin);

impl<S: Strategy + ?Sized, O: Observer> Play<'_, S, O> {
    /// Whether a player has a character of one of these classes, and a use of its ability left.
    #[inline(always)]
    fn has(&self, seat: Seat, classes: Classes) -> bool {
        self.table.state[seat].ability.among(classes) != Classes::NONE
    }

    /// Offers a player their ability, and counts the use if they take it.
    #[inline(always)]
    fn offer(&mut self, seat: Seat, moment: Moment) -> bool {
        if !self.ask(
            seat,
            #[inline(always)]
            |strategy, view| strategy.use_ability(view, moment),
        ) {
            return false;
        }
        let player = &mut self.table.state[seat];
        let class = player.class;
        let uses = &mut player.uses[if self.rules.uses_per_class { class as usize } else { 0 }];
        *uses += 1;
        if *uses == self.rules.ability_uses {
            player.ready =
                if self.rules.uses_per_class { player.ready.without(class) } else { Classes::NONE };
            player.ability = Classes::NONE;
        }
        self.tell(Event::AbilityUsed(seat, class));
        true
    }

    /// Returns whether an ability has overcome the challenge.
    #[inline(always)]
    pub(super) fn before_attempt(&mut self, actor: Seat) -> Flow<bool> {
        if !self.has(actor, BEFORE_ATTEMPT) {
            return Ok(false);
        }
        let (state, player) = (&self.table.state, &self.table.state[actor]);
        let barred = Classes::NONE
            .with_if(Class::Bard, state.difficulty > self.rules.bard_max_difficulty)
            .with_if(Class::Cleric, state.lost.is_empty())
            .with_if(Class::Barbarian, !player.may_rebuild());
        if !self.has(actor, BEFORE_ATTEMPT.less(barred)) {
            return Ok(false);
        }
        let no_die_to_change = player.hand.is_empty()
            && player.class == Class::Wizard
            && state.still_in.iter().all(|seat| state[seat].hand.is_empty());
        if no_die_to_change || !self.offer(actor, Moment::BeforeAttempt) {
            return Ok(false);
        }
        self.use_before_attempt(actor)
    }

    #[cold]
    #[inline(never)]
    fn use_before_attempt(&mut self, actor: Seat) -> Flow<bool> {
        let class = self.table.state[actor].class;
        match class {
            Class::Berserker => self.rage()?,
            Class::Wizard => self.transform(actor)?,
            Class::Cleric => self.revive(actor)?,
            Class::Barbarian => self.table.state[actor].tower.give_footing(),
            Class::Bard | Class::Rogue | Class::Paladin => {}
        }
        Ok(matches!(class, Class::Bard | Class::Berserker))
    }

    /// The Berserker brings every tower down, and every pool loses dice.
    fn rage(&mut self) -> Flow {
        let players = self.table.state.still_in;
        players.iter().for_each(|seat| self.table.state.topple(seat));
        players.iter().try_for_each(|seat| self.lose(seat, self.rules.berserker_loss))?;
        self.fall()
    }

    fn transform(&mut self, wizard: Seat) -> Flow {
        let change @ Transform { owner, from, to } = self.ask(wizard, S::transform);
        let rest = self.table.state[owner].hand.without(from).filter(|_| from != to);
        self.table.state[owner].hand = self.legal(rest, wizard, Illegal::Transform)?.with(to);
        self.tell(Event::Transformed(change));
        Ok(())
    }

    fn revive(&mut self, cleric: Seat) -> Flow {
        for _ in 0..self.rules.cleric_revives.min(self.table.state.lost.len()) {
            let Some(die) = self.ask(cleric, S::revive) else { break };
            let lost = self.legal(self.table.state.lost.without(die), cleric, Illegal::Revive)?;
            let state = &mut self.table.state;
            state.lost = lost;
            state[cleric].hand = state[cleric].hand.with(die);
            self.tell(Event::Revived(die));
        }
        Ok(())
    }

    /// The actor's failed attempt has just emptied their pool, so there is a lost die to revive.
    pub(super) fn offer_falling_cleric(&mut self, actor: Seat) -> Flow {
        if self.has(actor, Classes::NONE.with(Class::Cleric)) && self.offer(actor, Moment::Falling) {
            self.revive(actor)?;
        }
        Ok(())
    }

    /// The actor needs a die, and has an empty hand.
    #[inline(always)]
    pub(super) fn offer_rogue(&mut self, actor: Seat) {
        if self.has(actor, Classes::NONE.with(Class::Rogue)) {
            std::hint::cold_path();
            if !self.table.state.pickpocket && !self.table.state.robbable_hands(self.rules).is_empty() {
                self.table.state.pickpocket = self.offer(actor, Moment::EmptyHand);
            }
        }
    }

    /// An attempt has failed. Returns the dice saved.
    #[inline]
    pub(super) fn offer_paladin(&mut self) -> u8 {
        let paladin =
            self.table.state.actors().keep(|seat| self.has(seat, Classes::NONE.with(Class::Paladin)));
        let used = paladin.iter().any(|seat| self.offer(seat, Moment::Failure));
        if used { self.rules.paladin_saves } else { 0 }
    }
}
