//! The course of a game: the climb, then the Lich.

use std::cell::RefCell;
use std::hint::select_unpredictable;

use super::cards::Deck;
use super::deal::{Deal, Supply, Tower};
use super::events::{Ending, Event, Observer};
use super::pack::Item;
use super::quick::{Habits, Stretch, Turn};
use super::resolve::{Sequel, Step};
use super::roll::TOTALS;
use super::rules::{MAX_FIGHT_CARDS, Rules};
use super::state::{Spot, State};
use super::strategy::Strategy;
use crate::engine::streams::{Stream, Streams};

/// A choice that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Illegal {
    Drink,
    MakeRoom,
}

impl Illegal {
    /// The method of [`Strategy`] at fault, and what it did.
    pub(super) fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Drink => ("drink", "chose a place that holds no potion"),
            Self::MakeRoom => ("make_room", "chose a place that holds no item"),
        }
    }
}

/// What stops the game in the middle of a card.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// Health or sanity is 0.
    Lost,
    Illegal(Illegal),
}

pub(super) type Flow<T = ()> = Result<T, Stop>;

/// A table at which games are played, one after another, without allocating.
pub(super) struct Board {
    pub(super) state: State,
    deal: Deal,
    /// The bottom of the item deck: what has been drunk or discarded, in order.
    returned: Vec<Item>,
}

impl Board {
    pub(super) fn new(rules: &Rules) -> Self {
        // Each room and each event gives at most one item.
        Self {
            state: State::empty(),
            deal: Deal::new(rules),
            returned: Vec::with_capacity(2 * rules.rooms()),
        }
    }

    /// Sets up one game number, for any character to play.
    #[inline]
    pub(super) fn deal(&mut self, rules: &Rules, streams: Streams) {
        self.deal.shuffle(rules, streams);
    }

    /// Plays the game that was dealt as one of the rules' characters, and leaves `state` as it ended.
    #[inline]
    pub(super) fn play<S: Strategy + ?Sized>(
        &mut self,
        rules: &Rules,
        character: usize,
        (strategy, habits): (&S, Habits),
        observer: &mut impl Observer,
    ) -> Result<Ending, Illegal> {
        let Self { state, deal: Deal { tower, supply, .. }, returned } = self;
        state.reset(rules, character);
        returned.clear();
        let (dice, fight, coin) =
            (supply.dice.clone(), supply.fight.clone(), RefCell::new(supply.coin.clone()));
        let mut play = Play { rules, strategy, habits, observer, state, supply, returned, dice, fight, coin };
        match play.climb(tower).and_then(|()| play.fight()) {
            Ok(ending) => Ok(ending),
            Err(Stop::Lost) => {
                Ok(if state.meters.meters().health == 0 { Ending::Death } else { Ending::Madness })
            }
            Err(Stop::Illegal(choice)) => Err(choice),
        }
    }
}

/// One game in progress. The rules for resolving a card are in `resolve.rs`.
pub(super) struct Play<'a, S: ?Sized, O> {
    pub(super) rules: &'a Rules,
    pub(super) strategy: &'a S,
    habits: Habits,
    pub(super) observer: &'a mut O,
    pub(super) state: &'a mut State,
    pub(super) supply: &'a mut Supply,
    pub(super) returned: &'a mut Vec<Item>,
    /// For re-rolls on the climb, and for d6 tables.
    pub(super) dice: Stream,
    /// A Lich card and two dice for each throw of the fight.
    pub(super) fight: Stream,
    pub(super) coin: RefCell<Stream>,
}

impl<S: Strategy + ?Sized, O: Observer> Play<'_, S, O> {
    #[inline(always)]
    fn climb(&mut self, tower: &Tower) -> Flow {
        let top = tower.spots.len();
        let last_card = if tower.has_events { tower.turns.len() } else { top };
        // The next room and the next event, as places in the tower's turns; whichever is due comes first.
        let (mut places, mut skipped) = ((0, top + 1), 0);
        let flow = loop {
            if !O::EVERY_MOVE {
                places = Stretch::on_climb(self.state, self.habits).climb(
                    &tower.turns,
                    places,
                    self.state,
                    self.observer,
                );
            }
            let (due, waiting) = places;
            if due == top {
                break Ok(());
            }
            places = (waiting, due + 1);
            if due > last_card {
                continue;
            }
            let (turn, room) = (&tower.turns[due], due.min(waiting - 1));
            self.state.spot = tower.spots[room];
            match self.resolve(turn.card, turn.dice, Step::TurnUp) {
                Ok(Sequel { shortcut: false, no_event: false, .. }) => {}
                Ok(Sequel { shortcut, .. }) => {
                    let passed = if shortcut { self.state.spot.face_down.into() } else { 0 };
                    places = (room + 1 + passed, places.0.max(places.1));
                    skipped += passed;
                }
                Err(stop) => break Err(stop),
            }
        };
        let (rooms, events) = (places.0.min(places.1) - skipped, places.0.max(places.1) - (top + 1));
        self.state.cards_seen = rooms + if tower.has_events { events } else { 0 };
        flow
    }

    /// The fight goes throw by throw, so that a re-roll is a step like any other.
    #[inline(always)]
    fn fight(&mut self) -> Flow<Ending> {
        self.state.spot = Spot { floor: self.rules.floors + 1, ..Spot::default() };
        let mut cards = 0;
        let ending = loop {
            let Some((turn, step)) = self.quick_throws(&mut cards) else {
                break Ok(if self.state.lich_health == 0 { Ending::Win } else { Ending::Stalemate });
            };
            match self.resolve(turn.card, turn.dice, step) {
                Ok(sequel) if sequel.succeeded && self.state.lich_health > 0 => {
                    self.state.lich_health -= 1;
                    self.tell(Event::LichDamaged);
                }
                Ok(_) => {}
                Err(stop) => break Err(stop),
            }
        };
        self.state.cards_seen += cards;
        ending
    }

    /// Throws until the fight is over, or else returns the first throw that needs the general rules.
    #[inline(always)]
    fn quick_throws(&mut self, cards: &mut usize) -> Option<(Turn, Step)> {
        let (deck, state) = (self.rules.deck(Deck::Lich), &mut *self.state);
        let (mut stretch, mut stream) = (Stretch::in_fight(state, self.habits), self.fight.clone());
        let (mut place, mut rerolling, mut lich_health) = (0, false, state.lich_health);
        let stopped_at = loop {
            if lich_health == 0 || *cards + usize::from(!rerolling) > MAX_FIGHT_CARDS {
                break None;
            }
            *cards += usize::from(!rerolling);
            let (drawn, throw) = stream.two_below(deck.len(), TOTALS.len());
            place = select_unpredictable(rerolling, place, drawn);
            let turn = deck[place].thrown(TOTALS[throw]);
            let throw = stretch.throw::<true>(&turn, &state.bonuses);
            if O::EVERY_MOVE || !stretch.bears(throw) {
                break Some((turn, if rerolling { Step::Throw } else { Step::TurnUp }));
            }
            rerolling = throw.rerolled;
            lich_health -= i8::from(!throw.failed);
            state.luck_spent += usize::from(rerolling);
            self.observer.harm(turn.harm_slot, stretch.pay(throw));
        };
        (state.meters, state.lich_health, self.fight) = (stretch.meters(), lich_health, stream);
        stopped_at
    }
}
