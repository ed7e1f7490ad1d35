//! The rules of a game, from the first floor to the last. Abilities are in `abilities.rs`.

use std::ops::Range;

use super::events::{Event, Failure, Observer};
use super::pieces::{Classes, Dice, Die, Seat, Seats};
use super::rules::Rules;
use super::safe_attempt::SafeAttemptBound;
use super::state::State;
use super::strategy::{Steal, Strategy};
use super::view::View;
use crate::engine::streams::{Draws, Stream, Streams};

/// A choice that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Illegal {
    Character,
    Challenge,
    Stack,
    Steal,
    Lose,
    Revive,
    Transform,
}

impl Illegal {
    /// The method of [`Strategy`] at fault, and what it did.
    pub(super) fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Character => ("character", "picked a character that is not free"),
            Self::Challenge => ("challenge", "chose a difficulty that is not open"),
            Self::Stack => ("stack", "chose a die that is not in hand"),
            Self::Steal => ("steal", "chose a die that cannot be stolen"),
            Self::Lose => ("lose", "chose a die that is not in hand"),
            Self::Revive => ("revive", "chose a die that has not been lost"),
            Self::Transform => ("transform", "must change an unstacked die into another size"),
        }
    }
}

/// Why play stops before the last floor is cleared.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// At most one character is alive.
    Over,
    /// By the table's `culprit`. The seat is kept there since a stop of one byte is quicker to pass on.
    Illegal(Illegal),
}

pub(super) type Flow<T = ()> = Result<T, Stop>;

/// The purposes of a game's streams.
mod purpose {
    pub(super) const SET_UP: u8 = 0;
    pub(super) const PICKS: u8 = 1;
    pub(super) const COIN: u8 = 2;
    pub(super) const FIRST_SEAT: u8 = 3;
}

/// A table at which games are played, one after another, without allocating.
pub(super) struct Board {
    pub(super) state: State,
    pub(super) safe_bounds: [SafeAttemptBound; 8],
    /// The luck of each seat's hand.
    hands: [Draws; 8],
    /// For the party, the first narrator and random losses.
    chance: Stream,
    /// The strategies' coins: one for picking characters, and one for all else.
    picks: Draws,
    coin: Draws,
    /// Who made the last illegal choice.
    culprit: Seat,
}

impl Board {
    pub(super) fn new() -> Self {
        let stream = Streams::new(0, 0).open(0);
        Self {
            state: State::empty(),
            safe_bounds: [SafeAttemptBound::NEVER; 8],
            hands: std::array::from_fn(|_| Draws::new(stream.clone())),
            picks: Draws::new(stream.clone()),
            coin: Draws::new(stream.clone()),
            chance: stream,
            culprit: Seat::at(0),
        }
    }

    /// For work that rayon splits: a table in each of its nested frames could overflow a thread's stack.
    #[inline(never)]
    pub(super) fn boxed() -> Box<Self> {
        Box::new(Self::new())
    }

    /// Plays one game, and leaves `state` as it ended. `seats` holds each seat's strategy.
    #[inline]
    pub(super) fn play<S: Strategy + ?Sized>(
        &mut self,
        rules: &Rules,
        seats: &[&S; 8],
        streams: Streams,
        observer: &mut impl Observer,
    ) -> Result<(), (Seat, Illegal)> {
        self.set_up(rules, streams);
        match (Play { rules, seats, table: self, observer }).floors() {
            Ok(()) | Err(Stop::Over) => Ok(()),
            Err(Stop::Illegal(choice)) => Err((self.culprit, choice)),
        }
    }

    fn set_up(&mut self, rules: &Rules, streams: Streams) {
        let players = usize::from(rules.players);
        self.chance = streams.open(purpose::SET_UP);
        self.picks.restart(streams.open(purpose::PICKS)).refill();
        self.coin.restart(streams.open(purpose::COIN));
        for (hand, purpose) in self.hands[..players].iter_mut().zip(purpose::FIRST_SEAT..) {
            hand.restart(streams.open(purpose)).refill();
        }
        let narrator = self.chance.below(if rules.random_narrator { players } else { 1 });
        let mut party = rules.classes;
        for _ in party.list().len()..players {
            let others = Classes::ALL.less(party).list();
            party = party.with(others[self.chance.below(others.len())]);
        }
        self.state.reset(rules, party, Seat::at(narrator));
    }
}

/// One game in progress.
pub(super) struct Play<'a, S: ?Sized, O> {
    pub(super) rules: &'a Rules,
    seats: &'a [&'a S; 8],
    pub(super) table: &'a mut Board,
    observer: &'a mut O,
}

impl<S: Strategy + ?Sized, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) {
        self.observer.see(event, &self.table.state);
    }

    #[inline(always)]
    pub(super) fn ask<T>(&self, seat: Seat, question: impl FnOnce(&S, &View) -> T) -> T {
        let view = View { rules: self.rules, state: &self.table.state, seat, coin: &self.table.coin };
        question(self.seats[seat.index()], &view)
    }

    /// What a choice leads to, or a stop if it leads to nothing because it is illegal.
    #[inline(always)]
    pub(super) fn legal<T>(&mut self, outcome: Option<T>, seat: Seat, choice: Illegal) -> Flow<T> {
        outcome.ok_or_else(|| {
            std::hint::cold_path();
            self.table.culprit = seat;
            Stop::Illegal(choice)
        })
    }

    #[inline(always)]
    fn floors(&mut self) -> Flow {
        self.tell(Event::Begun);
        for floor in 1..self.rules.floors + 1 {
            self.begin_floor(floor)?;
            let mut actor = self.table.state.narrator;
            while !self.table.state.open.is_empty() {
                actor = self.table.state.actors().next_after(actor);
                self.take_turn(actor)?;
            }
            self.tell(Event::FloorCleared);
            self.end_floor();
        }
        Ok(())
    }

    #[inline(always)]
    fn begin_floor(&mut self, floor: u8) -> Flow {
        let state = &mut self.table.state;
        state.floor = floor;
        let challenged = if self.rules.challenge_per_actor { state.actors() } else { state.still_in };
        state.open = self.rules.challenges[challenged.len() & 7];
        let mut free = state.living;
        for seat in state.actors().after(state.narrator) {
            let view = View { rules: self.rules, state: &self.table.state, seat, coin: &self.table.picks };
            let class = self.seats[seat.index()].character(&view, free);
            free = self.legal(free.contains(class).then(|| free.without(class)), seat, Illegal::Character)?;
            self.table.state[seat].play_as(class);
        }
        let state = &mut self.table.state;
        if let Some(&unpicked) = free.list().first() {
            let narrator = state.narrator;
            state[narrator].play_as(unpicked);
        }
        self.tell(Event::FloorBegun);
        Ok(())
    }

    #[inline(always)]
    fn end_floor(&mut self) {
        let state = &mut self.table.state;
        if !self.rules.towers_persist {
            state.still_in.iter().for_each(|seat| state[seat].take_tower_down());
            state.standing = Seats::NONE;
        }
        let narrators =
            if self.rules.fallen_narrate { Seats::first(self.rules.players) } else { state.still_in };
        state.narrator = narrators.next_after(state.narrator);
    }

    /// The actor picks a challenge, and attempts it until it is overcome or they are out.
    #[inline(always)]
    fn take_turn(&mut self, actor: Seat) -> Flow {
        self.table.state.actor = actor;
        let difficulty = self.ask(actor, S::challenge);
        let open = self.legal(self.table.state.open.without(difficulty), actor, Illegal::Challenge)?;
        let state = &mut self.table.state;
        (state.open, state.difficulty, state.needed) = (open, difficulty, difficulty);
        state.pickpocket = false;
        self.tell(Event::ChallengeTaken);
        if self.overcome(actor, difficulty)? { Ok(()) } else { self.retry(actor, difficulty) }
    }

    /// Apart from the first attempt, which then needs no loop and is the quicker for it.
    #[cold]
    #[inline(never)]
    fn retry(&mut self, actor: Seat, difficulty: u8) -> Flow {
        while self.table.state.still_in.contains(actor) {
            if self.overcome(actor, difficulty)? {
                return Ok(());
            }
        }
        self.table.state.open = self.table.state.open.with(difficulty);
        Ok(())
    }

    /// Whether an ability, or else one attempt, overcomes the challenge.
    #[inline(always)]
    fn overcome(&mut self, actor: Seat, difficulty: u8) -> Flow<bool> {
        let overcome = if self.table.safe_bounds[actor.index()].holds(&self.table.state[actor], difficulty) {
            self.stack_own(actor, 0..difficulty)?
        } else {
            self.before_attempt(actor)? || self.attempt(actor, difficulty)?
        };
        if overcome {
            self.tell(Event::Overcome);
        }
        Ok(overcome)
    }

    /// Stacks as many dice as the difficulty, or else fails. Returns whether the challenge is overcome.
    #[inline(always)]
    fn attempt(&mut self, actor: Seat, difficulty: u8) -> Flow<bool> {
        let short = difficulty.saturating_sub(self.table.state[actor].hand.len());
        Ok(self.stack_own(actor, short..difficulty)? && self.stack_stolen(actor, 0..short)?)
    }

    /// Stacks dice from the hand, counting the dice needed down through `needed`. Returns whether all stand.
    #[inline(always)]
    fn stack_own(&mut self, actor: Seat, needed: Range<u8>) -> Flow<bool> {
        // The attempt ends with a die on this tower, or with the tower brought down.
        self.table.state.standing = self.table.state.standing.with(actor);
        for needed in needed.rev() {
            let die = self.ask(actor, S::stack);
            let rest = self.legal(self.table.state[actor].hand.without(die), actor, Illegal::Stack)?;
            if !self.place(actor, die, rest)? {
                return Ok(false);
            }
            self.table.state.needed = needed;
        }
        Ok(true)
    }

    /// The same with an empty hand, stealing each die.
    #[inline(always)]
    fn stack_stolen(&mut self, actor: Seat, needed: Range<u8>) -> Flow<bool> {
        for needed in needed.rev() {
            let Some(die) = self.steal(actor)? else { return Ok(false) };
            if !self.place(actor, die, Dice::NONE)? {
                return Ok(false);
            }
            self.table.state.needed = needed;
        }
        Ok(true)
    }

    /// Puts a die on the actor's tower, leaving `rest` in hand. Returns whether it stands; if not, the attempt fails.
    #[inline(always)]
    fn place(&mut self, actor: Seat, die: Die, rest: Dice) -> Flow<bool> {
        let (Board { state, hands, .. }, model) = (&mut *self.table, &self.rules.collapse);
        state[actor].hand = rest;
        let odds = model.clumsiness[actor.index()] * state[actor].tower.push(die, model);
        let (height, collapses) = (state[actor].tower.height(), hands[actor.index()].happens(odds));
        self.tell(Event::Placed { die, height, odds });
        if collapses { self.fail(actor, Failure::Collapse { height }).map(|()| false) } else { Ok(true) }
    }

    /// Brings one die into the actor's empty hand, or else fails the attempt.
    #[inline(always)]
    fn steal(&mut self, actor: Seat) -> Flow<Option<Die>> {
        self.offer_rogue(actor);
        let (towers, hands) = self.ask(actor, |_, view| (view.robbable_towers(), view.robbable_hands()));
        if towers.is_empty() && hands.is_empty() {
            return self.fail(actor, Failure::NoDie).map(|()| None);
        }
        let (victim, die, from_hand) = match self.ask(actor, S::steal) {
            Steal::Tower(victim) if towers.contains(victim) => {
                let odds = self.ask(actor, |_, view| view.lifting_odds(victim));
                if self.table.hands[actor.index()].happens(odds) {
                    return self.fail(actor, Failure::Lift(victim)).map(|()| None);
                }
                (victim, self.table.state.lift(victim), false)
            }
            Steal::Hand(victim, die) if hands.contains(victim) => {
                let rest = self.table.state[victim].hand.without(die);
                self.table.state[victim].hand = self.legal(rest, actor, Illegal::Steal)?;
                (victim, die, true)
            }
            _ => return self.legal(None, actor, Illegal::Steal),
        };
        self.table.state[actor].hand = Dice::NONE.with(die);
        self.tell(Event::Stolen { victim, die, from_hand });
        if self.table.state[victim].pool() == 0 {
            self.fall()?;
        }
        Ok(Some(die))
    }

    #[cold]
    #[inline(never)]
    fn fail(&mut self, actor: Seat, failure: Failure) -> Flow {
        self.table.state.topple(actor);
        if let Failure::Lift(victim) = failure {
            self.table.state.topple(victim);
        }
        self.table.state.needed = self.table.state.difficulty;
        self.tell(Event::Failed(failure));
        let saved = self.offer_paladin();
        self.lose(actor, self.table.state.difficulty.saturating_sub(saved))?;
        if self.table.state[actor].hand.is_empty() {
            self.offer_falling_cleric(actor)?;
            self.fall()?;
        }
        Ok(())
    }

    /// A player whose tower is down loses this many dice from the game, or all that they have.
    #[inline]
    pub(super) fn lose(&mut self, seat: Seat, count: u8) -> Flow {
        for _ in 0..count.min(self.table.state[seat].hand.len()) {
            let hand = self.table.state[seat].hand;
            let die = if self.rules.random_losses {
                hand.iter().nth(self.table.chance.below(hand.len().into())).unwrap_or(Die::STEADIEST)
            } else {
                self.ask(seat, S::lose)
            };
            self.table.state[seat].hand = self.legal(hand.without(die), seat, Illegal::Lose)?;
            self.table.state.lost = self.table.state.lost.with(die);
            self.tell(Event::Lost(seat, die));
        }
        Ok(())
    }

    /// Every player whose pool is empty is out, and their characters fall together.
    #[cold]
    #[inline(never)]
    pub(super) fn fall(&mut self) -> Flow {
        let state = &mut self.table.state;
        let emptied = state.still_in.keep(|seat| state[seat].pool() == 0);
        for seat in emptied.iter() {
            let class = state[seat].class;
            state.still_in = state.still_in.without(seat);
            state.living = state.living.without(class);
        }
        emptied.iter().for_each(|seat| self.tell(Event::Fell(seat)));
        if self.table.state.still_in.len() > 1 { Ok(()) } else { Err(Stop::Over) }
    }
}
