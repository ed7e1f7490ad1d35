//! The rules of play, for a block of games at once. This file has their course: the climb, then the Lich.
//!
//! Each step takes `who`, the games in which it happens. What nearly every card does is worked out in
//! vectors. What few games need at any one card, such as drawing an item, is done for those one by one.

mod apply;
mod choices;
mod items;
mod resolve;

use super::cards::Deck;
use super::columns::FaceUp;
use super::deal::{Step, Supply, Tower};
use super::events::{Event, Observer};
use super::pack::ReturnedItems;
use super::player::Player;
use super::rules::{MAX_FIGHT_CARDS, Rules};
use super::state::State;
use super::tally::Scorer;
use super::view::View;
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdBase, SimdMask, simd,
};

/// One character's games in progress.
pub(super) struct Play<'a, 'p> {
    pub(super) rules: &'a Rules,
    pub(super) player: &'a mut Player<'p>,
    pub(super) state: State,
    pub(super) supply: &'a mut Supply,
    pub(super) returned_items: &'a mut ReturnedItems,
    pub(super) scorer: Scorer<'a>,
    pub(super) observer: Option<&'a mut dyn Observer>,
}

impl Play<'_, '_> {
    /// Plays whole games, and leaves the state as they ended.
    #[simd]
    pub(super) fn game<S: Simd>(&mut self, mut who: Mask<S>, tower: &Tower) {
        for steps in &tower.floors {
            self.begin_floor(who);
            self.climb_floor(who, steps);
            who &= self.alive(who.token());
        }
        self.begin_floor(who);
        self.fight(who);
    }

    /// The fight counts as the floor above the top one.
    #[inline(always)]
    fn begin_floor<S: Simd>(&mut self, who: Mask<S>) {
        let state = &mut self.state;
        state.floor += 1;
        state.face_down = 0;
        state.stairs_to_come = LaneSet::EMPTY;
        state.floor_reached.assign(who, Bytes::splat(who.token(), state.floor as i8));
    }

    /// Each room is followed by an event. A shortcut ends the floor at once.
    #[inline(always)]
    fn climb_floor<S: Simd>(&mut self, mut who: Mask<S>, steps: &[Step]) {
        let simd = who.token();
        for (position, step) in steps.iter().enumerate() {
            if !who.any_true() {
                break;
            }
            self.state.face_down = (steps.len() - 1 - position) as u8;
            self.state.stairs_to_come = step.stairs_to_come;
            let room = self.resolve(who, &step.room, &step.room_dice);
            who &= self.alive(simd) & !room.took_shortcut;
            let meeting = who & !room.no_event;
            let took_shortcut = if self.rules.events_can_run_out() {
                self.draw_event(meeting, step)
            } else {
                self.resolve(meeting, &step.event, &step.event_dice).took_shortcut
            };
            who &= self.alive(simd) & !took_shortcut;
        }
    }

    /// Resolves the top card of each game's own event deck, if it has one. Returns who took a shortcut.
    #[simd]
    fn draw_event<S: Simd>(&mut self, who: Mask<S>, step: &Step) -> Mask<S> {
        if self.rules.deck(Deck::Event).is_empty() {
            return Mask::splat(who.token(), false);
        }
        let mut event = FaceUp::new(&self.rules.columns.events);
        for lane in who.lanes() {
            let nth = self.state.events_drawn[lane].into();
            event.places[lane] = self.supply.events.card(&self.supply.random, nth)[lane];
        }
        self.state.events_drawn.count(who);
        event.read_cards(who.token());
        self.resolve(who, &event, &step.event_dice).took_shortcut
    }

    /// The fight goes throw by throw, so that a game that re-rolls keeps no other waiting.
    #[simd]
    fn fight<S: Simd>(&mut self, mut who: Mask<S>) {
        let simd = who.token();
        let seen_on_climb = self.state.cards_seen;
        let mut card = FaceUp::new(&self.rules.columns.lich);
        let mut rerolling = Mask::splat(simd, false);
        let mut throws = 0;
        while who.any_true() {
            let draw = self.supply.fight_draw(simd, throws);
            let dice = draw.dice;
            card.places.assign(!rerolling, &draw.cards);
            card.read_cards(simd);

            let throwing = rerolling | self.turn_up(who & !rerolling, &card);
            let result = self.throw(throwing, rerolling, &card, &dice);
            self.apply(result.succeeded, result.failed, &card);
            self.damage_lich(result.succeeded & self.alive(simd), &card);

            rerolling = result.rerolling;
            who &= self.alive(simd) & self.state.lich_health.load(simd).above_zero();
            throws += 1;
            // No game has had more cards than throws.
            if throws >= MAX_FIGHT_CARDS {
                who &= rerolling | !self.out_of_cards(who.lanes(), &seen_on_climb).mask(simd);
            }
        }
    }

    /// A success deals 1 damage, unless the card's own effect has left the Lich with no health.
    #[inline(always)]
    fn damage_lich<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) {
        let health = self.state.lich_health.load(who.token());
        let damaged = who & health.above_zero();
        self.state.lich_health = Lanes::of(health - damaged.ones());
        self.tell_all(damaged, card, Event::LichDamaged);
    }

    /// The games that have turned up as many Lich cards as a fight may have.
    fn out_of_cards(&self, who: LaneSet, seen_on_climb: &Lanes<u16>) -> LaneSet {
        let mut out = LaneSet::EMPTY;
        for lane in who {
            let lich_cards = self.state.cards_seen[lane] - seen_on_climb[lane];
            out.insert_if(lane, usize::from(lich_cards) >= MAX_FIGHT_CARDS);
        }
        out
    }

    #[inline(always)]
    fn alive<S: Simd>(&self, simd: S) -> Mask<S> {
        self.state.meters.load(simd).alive()
    }

    #[inline(always)]
    fn in_fight(&self) -> bool {
        self.state.floor > self.rules.floors
    }

    /// Tells any observer of an event in one game.
    #[inline(always)]
    fn tell(&mut self, lane: usize, card: &FaceUp, event: Event) {
        if self.observer.is_some() {
            self.tell_observer(lane, card, event);
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_observer(&mut self, lane: usize, card: &FaceUp, event: Event) {
        if let Some(observer) = &mut self.observer {
            observer.see(event, &View::new(self.rules, &self.state, card, lane));
        }
    }

    /// Tells any observer of the same event in several games.
    #[inline(always)]
    fn tell_all<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp, event: Event) {
        if self.observer.is_some() {
            self.tell_each(who.lanes(), card, &|_| event);
        }
    }

    /// Tells any observer of an event that depends on the lane.
    #[cold]
    #[inline(never)]
    fn tell_each(&mut self, who: LaneSet, card: &FaceUp, event: &dyn Fn(usize) -> Event) {
        for lane in who {
            self.tell(lane, card, event(lane));
        }
    }
}
