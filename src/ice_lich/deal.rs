//! Set-up: the tower and the shuffled decks of one game number, which every character then plays.

use super::cards::Deck;
use super::quick::Turn;
use super::roll::TOTALS;
use super::rules::Rules;
use super::state::Spot;
use crate::engine::streams::{Stream, Streams};

/// The purposes of a game's streams. Each deck's stream also gives each of its cards' first throw,
/// so that one variant's extra re-roll does not shift the dice of the cards that follow.
mod purpose {
    pub(super) const ROOMS: u8 = 0;
    pub(super) const EVENTS: u8 = 1;
    pub(super) const STAIRS: u8 = 2;
    pub(super) const ITEMS: u8 = 3;
    pub(super) const LORE: u8 = 4;
    pub(super) const FIGHT: u8 = 5;
    pub(super) const DICE: u8 = 6;
    pub(super) const COIN: u8 = 7;
}

/// Items shuffled at set-up: more than most games find. The rest are shuffled when they are reached.
const LIKELY_ITEMS: usize = 6;

/// A deck that is shuffled only as far as it is drawn.
pub(super) struct Pile {
    /// Places in the rules' deck; the first `drawn` are in their shuffled order.
    order: Vec<u16>,
    drawn: usize,
    stream: Stream,
}

impl Pile {
    #[inline]
    fn reset(&mut self, streams: Streams, purpose: u8) {
        if !self.order.is_empty() {
            self.order.iter_mut().zip(0u16..=u16::MAX).for_each(|(slot, place)| *slot = place);
            self.drawn = 0;
            self.stream = streams.open(purpose);
        }
    }

    /// The next card's place in its deck, and a total of two dice. When none is left, all are reshuffled.
    #[inline]
    fn draw(&mut self) -> (usize, i8) {
        if self.drawn == self.order.len() {
            self.drawn = 0;
        }
        let left = &mut self.order[self.drawn..];
        let (pick, throw) = self.stream.two_below(left.len(), TOTALS.len());
        left.swap(0, pick);
        self.drawn += 1;
        (left[0].into(), TOTALS[throw])
    }

    #[inline]
    fn turn(&mut self, deck: &[Turn]) -> Turn {
        let (place, total) = self.draw();
        deck[place].thrown(total)
    }

    /// The place in its deck of the card at this depth, if there is one.
    #[inline]
    pub(super) fn at(&mut self, depth: usize) -> Option<usize> {
        while self.drawn <= depth && self.drawn < self.order.len() {
            self.draw();
        }
        self.order.get(depth).map(|&place| place.into())
    }
}

/// The cards of a climb, in the order in which they would be turned up.
pub(super) struct Tower {
    pub(super) rooms: Vec<Turn>,
    /// Beside `rooms`.
    pub(super) spots: Vec<Spot>,
    /// As many as `rooms`, or none if there is no event card.
    pub(super) events: Vec<Turn>,
}

/// What a game draws from as it goes.
pub(super) struct Supply {
    pub(super) items: Pile,
    pub(super) lore: Pile,
    /// Each character starts from a copy of these.
    pub(super) fight: Stream,
    pub(super) dice: Stream,
    pub(super) coin: Stream,
}

pub(super) struct Deal {
    pub(super) tower: Tower,
    pub(super) supply: Supply,
    rooms: Pile,
    events: Pile,
    stairs: Pile,
}

impl Deal {
    pub(super) fn new(rules: &Rules) -> Self {
        let stream = Streams::new(0, 0).open(0);
        let pile = |deck| Pile { order: vec![0; rules.deck(deck).len()], drawn: 0, stream: stream.clone() };
        let spots = (1..=rules.floors).flat_map(|floor| {
            let cards = rules.rooms_per_floor + u8::from(floor <= rules.floors_with_stairs);
            (0..cards).rev().map(move |face_down| Spot { floor, face_down, stairs_to_come: false })
        });
        let events = if rules.deck(Deck::Event).is_empty() { 0 } else { rules.rooms() };
        let blanks = |count| vec![rules.deck(Deck::Lich)[0]; count];
        Self {
            tower: Tower { rooms: blanks(rules.rooms()), spots: spots.collect(), events: blanks(events) },
            rooms: pile(Deck::Room),
            events: pile(Deck::Event),
            stairs: pile(Deck::Stairs),
            supply: Supply {
                items: pile(Deck::Item),
                lore: pile(Deck::Lore),
                fight: stream.clone(),
                dice: stream.clone(),
                coin: stream.clone(),
            },
        }
    }

    pub(super) fn shuffle(&mut self, rules: &Rules, streams: Streams) {
        self.rooms.reset(streams, purpose::ROOMS);
        self.events.reset(streams, purpose::EVENTS);
        self.stairs.reset(streams, purpose::STAIRS);
        self.supply.items.reset(streams, purpose::ITEMS);
        self.supply.lore.reset(streams, purpose::LORE);
        self.supply.fight = streams.open(purpose::FIGHT);
        self.supply.dice = streams.open(purpose::DICE);
        self.supply.coin = streams.open(purpose::COIN);
        self.supply.items.at(LIKELY_ITEMS - 1);

        let Tower { rooms, spots, events } = &mut self.tower;
        let width = usize::from(rules.rooms_per_floor) + 1;
        let (lower, upper) = rooms.split_at_mut(width * usize::from(rules.floors_with_stairs));
        for (floor, spots) in lower.chunks_mut(width).zip(spots.chunks_mut(width)) {
            let stairs = self.stairs.stream.below(width);
            for (place, (turn, spot)) in floor.iter_mut().zip(spots).enumerate() {
                spot.stairs_to_come = place < stairs;
                *turn = match place == stairs {
                    true => self.stairs.turn(rules.deck(Deck::Stairs)),
                    false => self.rooms.turn(rules.deck(Deck::Room)),
                };
            }
        }
        upper.fill_with(|| self.rooms.turn(rules.deck(Deck::Room)));
        events.fill_with(|| self.events.turn(rules.deck(Deck::Event)));
    }
}
