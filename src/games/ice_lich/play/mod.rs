//! The rules of play, for a block of games at once. This file has their course, and the climb.
//!
//! Each step takes `who`, the games in which it happens. What nearly every card does is worked out in
//! vectors. What few games need at any one card, such as drawing an item, is done for those one by one.

mod apply;
mod card_rules;
mod choices;
mod fight;
mod items;
mod own_rules;
mod resolve;

use super::cards::Deck;
use super::columns::FaceUp;
use super::deal::{Step, Supply, Tower};
use super::events::{Event, Observer};
use super::own_rules::Moment;
use super::pack::ReturnedItems;
use super::player::Player;
use super::rules::Rules;
use super::state::State;
use super::tally::Scorer;
use super::view::{View, Views};
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Simd, SimdBase, SimdMask, simd,
};
use crate::schema::language::expression::REGISTERS;

/// One character's games in progress.
pub(super) struct Play<'a, 'p> {
    pub(super) rules: &'a Rules,
    pub(super) player: &'a mut Player<'p>,
    pub(super) state: State,
    pub(super) supply: &'a mut Supply,
    pub(super) returned_items: &'a mut ReturnedItems,
    /// For the expressions of own rules.
    pub(super) registers: [Lanes<i16>; REGISTERS],
    pub(super) scorer: Scorer<'a>,
    pub(super) observer: Option<&'a mut dyn Observer>,
}

impl Play<'_, '_> {
    /// Plays whole games, and leaves the state as they ended.
    #[simd]
    pub(super) fn game<S: Simd>(&mut self, mut who: Mask<S>, tower: &Tower) {
        let no_card = &tower.no_card;
        self.scorer.meters(who, &self.state);
        who = self.moment(Moment::GameStart, who, no_card);
        for steps in &tower.floors {
            self.begin_floor(who);
            self.state.face_down = steps.len() as u8;
            who = self.moment(Moment::FloorStart, who, no_card);
            self.climb_floor(who, steps);
            self.state.face_down = 0;
            self.state.stairs_to_come = LaneSet::EMPTY;
            who = self.moment(Moment::FloorEnd, who & self.alive(who.token()), no_card);
            self.scorer.meters(who, &self.state);
        }
        self.begin_floor(who);
        let arrivals = Views { rules: self.rules, state: &self.state, face_up: no_card, who: who.lanes() };
        self.scorer.doomed(self.player.doomed(arrivals));
        who = self.moment(Moment::FightStart, who, no_card);
        self.fight(who);
    }

    /// The fight counts as the floor above the top one.
    #[inline(always)]
    fn begin_floor<S: Simd>(&mut self, who: Mask<S>) {
        self.state.floor += 1;
        self.state.floor_reached.assign(who, Bytes::splat(who.token(), self.state.floor as i8));
        self.renew_limits();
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
            self.state.rooms_seen.count(who);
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

    #[inline(always)]
    fn alive<S: Simd>(&self, simd: S) -> Mask<S> {
        self.state.meters.load(simd).alive()
    }

    #[inline(always)]
    fn in_fight(&self) -> bool {
        self.state.floor > self.rules.floors
    }

    /// Until the first Lich card, the Lich keeps at least 1 health.
    #[inline(always)]
    fn least_lich_health(&self) -> i8 {
        if self.state.lich_card_seen { 0 } else { 1 }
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
