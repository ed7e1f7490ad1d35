//! Set-up: the tower and the shuffled decks of one game number, which every character then plays.

use super::cards::Deck;
use super::keys::MAX_IN_A_DECK;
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

/// The places of an unshuffled deck.
static IN_ORDER: [u16; 2 * MAX_IN_A_DECK] = {
    let (mut places, mut place) = ([0; 2 * MAX_IN_A_DECK], 0);
    while place < places.len() {
        places[place] = place as u16;
        place += 1;
    }
    places
};

/// Brings a random one of the cards that are `left` to their top. Returns it, and a total of two dice.
#[inline(always)]
fn draw(left: &mut [u16], stream: &mut Stream) -> (usize, i16) {
    let (pick, throw) = stream.two_below(left.len(), TOTALS.len());
    left.swap(pick, 0);
    (left[0].into(), TOTALS[throw])
}

impl Pile {
    #[inline(always)]
    fn reset(&mut self, streams: Streams, purpose: u8) {
        let size = self.order.len();
        if size > 0 {
            self.order.copy_from_slice(&IN_ORDER[..size]);
            self.drawn = 0;
            self.stream = streams.open(purpose);
        }
    }

    /// Turns up a card for each of `turns`. When none is left, all are reshuffled.
    #[inline]
    fn deal(&mut self, deck: &[Turn], turns: &mut [Turn]) {
        let (mut stream, mut drawn, order) = (self.stream.clone(), self.drawn, &mut self.order[..]);
        for turn in turns {
            drawn = if drawn < order.len() { drawn } else { 0 };
            let (place, dice) = draw(&mut order[drawn..], &mut stream);
            *turn = deck[place].thrown(dice);
            drawn += 1;
        }
        (self.stream, self.drawn) = (stream, drawn);
    }

    /// The place in its deck of the card at this depth, if there is one.
    #[inline]
    pub(super) fn at(&mut self, depth: usize) -> Option<usize> {
        if self.drawn <= depth {
            self.shuffle_to(depth + 1);
        }
        self.order.get(depth).map(|&place| place.into())
    }

    #[inline(never)]
    fn shuffle_to(&mut self, depth: usize) {
        let (mut stream, depth) = (self.stream.clone(), depth.min(self.order.len()));
        (self.drawn..depth).for_each(|drawn| _ = draw(&mut self.order[drawn..], &mut stream));
        (self.stream, self.drawn) = (stream, depth);
    }
}

/// The cards of a climb, in the order in which they would be turned up.
pub(super) struct Tower {
    /// The rooms, a [`Turn::STOP`], then as many events; those are blank if there is no event card.
    pub(super) turns: Vec<Turn>,
    /// Beside the rooms.
    pub(super) spots: Vec<Spot>,
    pub(super) has_events: bool,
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
        let blanks = vec![Turn::BLANK; rules.rooms()];
        let turns = [&blanks[..], &[Turn::STOP], &blanks].concat();
        Self {
            tower: Tower { turns, spots: spots.collect(), has_events: !rules.deck(Deck::Event).is_empty() },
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
        self.supply.items.shuffle_to(LIKELY_ITEMS);

        let Tower { turns, spots, has_events } = &mut self.tower;
        let (rooms, events) = turns.split_at_mut(spots.len());
        let width = usize::from(rules.rooms_per_floor) + 1;
        let (lower, upper) = rooms.split_at_mut(width * usize::from(rules.floors_with_stairs));
        for (floor, spots) in lower.chunks_mut(width).zip(spots.chunks_mut(width)) {
            let stairs = self.stairs.stream.below(width);
            spots.iter_mut().enumerate().for_each(|(place, spot)| spot.stairs_to_come = place < stairs);
            self.rooms.deal(rules.deck(Deck::Room), &mut floor[..stairs]);
            self.stairs.deal(rules.deck(Deck::Stairs), &mut floor[stairs..=stairs]);
            self.rooms.deal(rules.deck(Deck::Room), &mut floor[stairs + 1..]);
        }
        self.rooms.deal(rules.deck(Deck::Room), upper);
        if *has_events {
            self.events.deal(rules.deck(Deck::Event), &mut events[1..]);
        }
    }
}
