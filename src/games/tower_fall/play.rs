//! The course of a game: its set-up, floors and turns.
//!
//! [`Play`] goes on in `attempt.rs`, `failure.rs`, `abilities.rs` and `own_rules/`.

use super::class::Classes;
use super::events::{Cause, Event, Observer};
use super::own_rules::others::Others;
use super::own_rules::vocabulary::When;
use super::pieces::{BySeat, Seat, Seats};
use super::rules::Rules;
use super::safe_attempt::SafeAttemptBound;
use super::state::{State, Turn};
use super::strategy::Strategy;
use super::view::View;
use crate::engine::script::{Script, blame};
use crate::engine::streams::{Draws, Stream, Streams};
use crate::error::Problem;

/// A player who fails this often at one challenge is out, so that every game ends.
pub(super) const MAX_FAILURES: u8 = 100;

/// A choice that the rules do not allow, by the method of [`Strategy`] that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Illegal {
    Character,
    Challenge,
    Stack,
    Steal,
    Lose,
    Revive,
    Transform,
    RuleChoice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct IllegalChoice {
    pub(super) seat: Seat,
    kind: Illegal,
}

impl IllegalChoice {
    /// `script` is that seat's.
    pub(super) fn problem(self, script: Option<&Script>) -> Problem {
        let (decision, mistake) = match self.kind {
            Illegal::Character => ("character", "picked a character that is not free"),
            Illegal::Challenge => ("challenge", "chose a difficulty that is not open"),
            Illegal::Stack => ("stack", "chose a die that is not in hand"),
            Illegal::Steal => ("steal", "chose a die that cannot be stolen"),
            Illegal::Lose => ("lose", "chose a die that is not in hand"),
            Illegal::Revive => ("revive", "chose a die that has not been lost"),
            Illegal::Transform => ("transform", "must change an unstacked die into another size"),
            Illegal::RuleChoice => ("rule_choice", "chose a place past the last"),
        };
        blame(script, decision, mistake)
    }
}

/// Why play stops before the last floor is cleared.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// At most one character is alive.
    Over,
    /// The seat is kept in the table's `culprit`, since a stop of one byte is quicker to pass on.
    Illegal(Illegal),
}

pub(super) type Flow<T = ()> = Result<T, Stop>;

/// The purposes of a game's streams.
mod purpose {
    pub(super) const SET_UP: u8 = 0;
    pub(super) const PICKS: u8 = 1;
    pub(super) const COIN: u8 = 2;
    /// The other seats follow.
    pub(super) const FIRST_SEAT: u8 = 3;
}

/// A table at which games are played, one after another, without allocating.
pub(super) struct Table {
    pub(super) state: State,
    pub(super) safe_bounds: BySeat<SafeAttemptBound>,
    /// Decides each seat's placements and lifts.
    pub(super) luck: BySeat<Draws>,
    /// For the party, the first narrator and random losses.
    pub(super) chance: Stream,
    /// The strategies' random numbers for picking characters.
    picks: Draws,
    /// Those for all their other choices.
    coin: Draws,
    /// Who made the last illegal choice.
    culprit: Seat,
}

impl Table {
    pub(super) fn new() -> Self {
        let stream = Streams::new(0, 0).open(0);
        Self {
            state: State::empty(),
            safe_bounds: [SafeAttemptBound::NEVER; _],
            luck: std::array::from_fn(|_| Draws::new(stream.clone())),
            picks: Draws::new(stream.clone()),
            coin: Draws::new(stream.clone()),
            chance: stream,
            culprit: Seat::at(0),
        }
    }

    /// Plays one game, and leaves `state` as it ended. `OWN_RULES` may be false for rules that have none.
    #[inline]
    pub(super) fn play<S: Strategy + ?Sized, const OWN_RULES: bool>(
        &mut self,
        rules: &Rules,
        strategies: &BySeat<&S>,
        streams: Streams,
        observer: &mut impl Observer,
    ) -> Result<(), IllegalChoice> {
        self.set_up(rules, streams);
        if OWN_RULES {
            self.state.own.start_game(&rules.own, streams);
            self.state.others = Others::NONE;
        }
        match (Play::<_, _, OWN_RULES> { rules, strategies, table: self, observer }).floors() {
            Ok(()) | Err(Stop::Over) => Ok(()),
            Err(Stop::Illegal(kind)) => Err(IllegalChoice { seat: self.culprit, kind }),
        }
    }

    fn set_up(&mut self, rules: &Rules, streams: Streams) {
        let players = usize::from(rules.players);
        self.chance = streams.open(purpose::SET_UP);
        self.picks.restart(streams.open(purpose::PICKS)).refill();
        self.coin.restart(streams.open(purpose::COIN));
        for (luck, purpose) in self.luck[..players].iter_mut().zip(purpose::FIRST_SEAT..) {
            luck.restart(streams.open(purpose)).refill();
        }
        let narrator = self.chance.below(if rules.random_narrator { players } else { 1 });
        let mut party = rules.classes;
        for _ in party.list().len()..players {
            let others = rules.roster.classes().less(party).list();
            party = party.with(others[self.chance.below(others.len())]);
        }
        self.state.reset(rules, party, Seat::at(narrator));
    }
}

/// One game in progress. Without `OWN_RULES`, all that concerns them is compiled away.
pub(super) struct Play<'a, S: ?Sized, O, const OWN_RULES: bool> {
    pub(super) rules: &'a Rules,
    strategies: &'a BySeat<&'a S>,
    pub(super) table: &'a mut Table,
    observer: &'a mut O,
}

impl<S: Strategy + ?Sized, O: Observer, const OWN_RULES: bool> Play<'_, S, O, OWN_RULES> {
    #[inline(always)]
    pub(super) fn tell(&mut self, event: Event) {
        self.observer.see(event, &self.table.state);
    }

    /// Whether a tower falls as the actor places or lifts a die, at these odds.
    ///
    /// It draws for each die. One draw for each collapse is 5% faster, but nearly doubles a paired difference's variance.
    #[inline(always)]
    pub(super) fn collapses(&mut self, actor: Seat, odds: f64, cause: Cause) -> bool {
        let falls = self.table.luck[actor.index()].happens(odds);
        self.observer.see_risk(cause, odds, falls, &self.table.state);
        falls
    }

    #[inline(always)]
    pub(super) fn view(&self, seat: Seat) -> View<'_> {
        View { rules: self.rules, state: &self.table.state, seat, coin: &self.table.coin }
    }

    #[inline(always)]
    pub(super) fn strategy(&self, seat: Seat) -> &S {
        self.strategies[seat.index()]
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
        self.moment_from_narrator(When::GameStart)?;
        for floor in 1..self.rules.floors + 1 {
            let before_first = self.before_first_actor();
            self.begin_floor(floor, before_first)?;
            let mut actor = before_first;
            while !self.table.state.open.is_empty() {
                actor = self.table.state.actors().next_after(actor);
                self.take_turn(actor)?;
            }
            self.end_floor()?;
        }
        Ok(())
    }

    /// The seat after which a floor's picks and turns go clockwise.
    #[inline(always)]
    fn before_first_actor(&self) -> Seat {
        let state = &self.table.state;
        if !self.rules.poorest_first {
            return state.narrator;
        }
        std::hint::cold_path();
        state.actors().least(state.narrator, |seat| state[seat].pool()).map_or(state.narrator, Seat::previous)
    }

    #[inline(always)]
    fn begin_floor(&mut self, floor: u8, before_first: Seat) -> Flow {
        let state = &mut self.table.state;
        state.floor = floor;
        if OWN_RULES {
            state.renew_own_rules(self.rules);
        }
        let challenged = if self.rules.challenge_per_actor { state.actors() } else { state.still_in };
        state.open = self.rules.challenges[challenged.len()];
        let mut free = state.living;
        for seat in state.actors().after(before_first) {
            self.table.state.actor = seat;
            let class =
                self.strategy(seat).character(&View { coin: &self.table.picks, ..self.view(seat) }, free);
            free = self.legal(free.contains(class).then(|| free.without(class)), seat, Illegal::Character)?;
            self.table.state[seat].play_as(class, self.rules);
        }
        if free != Classes::NONE {
            let narrator = self.table.state.narrator;
            self.table.state[narrator].play_as(free.earliest(), self.rules);
        }
        self.tell(Event::FloorBegun);
        self.moment_for(When::FloorSetup, Seat::at(0))?;
        self.moment_from_narrator(When::FloorStart)
    }

    #[inline(always)]
    fn end_floor(&mut self) -> Flow {
        self.moment_from_narrator(When::FloorEnd)?;
        self.tell(Event::FloorCleared);
        if !self.rules.towers_persist {
            for seat in self.table.state.still_in.iter() {
                self.take_down(seat);
            }
        }
        let state = &mut self.table.state;
        let narrators =
            if self.rules.fallen_narrate { Seats::first(self.rules.players) } else { state.still_in };
        state.narrator = narrators.next_after(state.narrator);
        Ok(())
    }

    /// The actor picks a challenge, and attempts it until it is overcome or they are out.
    #[inline(always)]
    fn take_turn(&mut self, actor: Seat) -> Flow {
        self.table.state.actor = actor;
        let difficulty = self.strategy(actor).challenge(&self.view(actor));
        self.table.state.open =
            self.legal(self.table.state.open.without(difficulty), actor, Illegal::Challenge)?;
        self.table.state.turn.difficulty = difficulty;
        self.table.state.turn.needed = difficulty;
        self.tell(Event::ChallengeTaken);
        // The usual turn is one attempt, which is quicker for standing apart from the loop.
        let changed = self.moment_for(When::Challenge, actor)?;
        if (!changed && self.attempt(actor, difficulty)?) || self.attempt_until_settled(actor)? {
            self.tell(Event::Overcome);
            self.moment_for(When::Overcome, actor)?;
        } else {
            self.table.state.open = self.table.state.open.with(difficulty);
        }
        self.table.state.turn = Turn::NONE;
        Ok(())
    }

    /// Returns whether the challenge is overcome. If not, the actor is out.
    #[cold]
    #[inline(never)]
    fn attempt_until_settled(&mut self, actor: Seat) -> Flow<bool> {
        while !self.is_settled(actor) {
            let Turn { difficulty, failures, .. } = self.table.state.turn;
            if failures == MAX_FAILURES {
                self.give_up(actor)?;
            } else if self.attempt(actor, difficulty)? {
                break;
            }
        }
        let state = &mut self.table.state;
        state.turn.needed = 0;
        state.note_if_bare(actor);
        Ok(state.turn.waived || state.still_in.contains(actor))
    }

    /// Whether the actor is to stack no more: the challenge is waived, or they are out.
    #[inline(always)]
    pub(super) fn is_settled(&self, actor: Seat) -> bool {
        self.table.state.turn.waived || !self.table.state.still_in.contains(actor)
    }
}
