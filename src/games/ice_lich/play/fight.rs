//! The fight against the Lich.

use super::Play;
use crate::engine::lanes::{ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdMask, simd};
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::events::Event;
use crate::games::ice_lich::own_rules::Moment;
use crate::games::ice_lich::rules::MAX_FIGHT_CARDS;

impl Play<'_, '_> {
    /// The fight goes throw by throw, so that a game that re-rolls keeps no other waiting.
    #[simd]
    pub(super) fn fight<S: Simd>(&mut self, mut who: Mask<S>) {
        let simd = who.token();
        let seen_on_climb = self.state.cards_seen;
        let mut card = FaceUp::new(&self.rules.columns.lich);
        let mut rerolling = Mask::splat(simd, false);
        let mut throws = 0;
        self.state.lich_card_seen = true;
        while who.any_true() {
            let draw = self.supply.fight_draw(simd, throws);
            let dice = draw.dice;
            if self.rules.lich_cards_run_out {
                self.draw_from_lich_deck((who & !rerolling).lanes(), &seen_on_climb, &mut card);
            } else {
                card.places.assign(!rerolling, &draw.cards);
            }
            card.read_cards(simd);

            let throwing = rerolling | self.turn_up(who & !rerolling, &card);
            let result = self.throw(throwing, rerolling, &card, &dice);
            let verdict = self.confirm(simd, result.verdict, &card);
            self.apply(verdict, &card);
            self.damage_lich(verdict.succeeded & self.alive(simd), &card);

            rerolling = result.rerolling;
            who &= self.alive(simd);
            self.moment(Moment::LichFalls, who & !rerolling & !self.lich_stands(simd), &card);
            who &= self.alive(simd) & (rerolling | self.lich_stands(simd));
            throws += 1;
            // No game has had more cards than throws.
            if throws >= MAX_FIGHT_CARDS {
                who &= rerolling | !self.out_of_cards(who.lanes(), &seen_on_climb).mask(simd);
            }
        }
    }

    /// Each of these games takes the top card of its own Lich deck, which is shuffled when it runs out.
    #[inline(never)]
    fn draw_from_lich_deck(&mut self, who: LaneSet, seen_on_climb: &Lanes<u16>, card: &mut FaceUp) {
        for lane in who {
            let nth = self.lich_cards_seen(lane, seen_on_climb);
            card.places[lane] = self.supply.lich.card(&self.supply.random, nth)[lane];
        }
    }

    #[inline(always)]
    fn lich_stands<S: Simd>(&self, simd: S) -> Mask<S> {
        self.state.lich_health.load(simd).above_zero()
    }

    /// A success deals 1 damage, unless the Lich already has no health.
    #[inline(always)]
    fn damage_lich<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) {
        let damaged = who & self.lich_stands(who.token());
        self.state.lich_health = Lanes::of(self.state.lich_health.load(who.token()) - damaged.ones());
        self.tell_all(damaged, card, Event::LichDamaged);
    }

    /// The games that have turned up as many Lich cards as a fight may have.
    fn out_of_cards(&self, who: LaneSet, seen_on_climb: &Lanes<u16>) -> LaneSet {
        let mut out = LaneSet::EMPTY;
        for lane in who {
            out.insert_if(lane, self.lich_cards_seen(lane, seen_on_climb) >= MAX_FIGHT_CARDS);
        }
        out
    }

    fn lich_cards_seen(&self, lane: usize, seen_on_climb: &Lanes<u16>) -> usize {
        (self.state.cards_seen[lane] - seen_on_climb[lane]).into()
    }
}
