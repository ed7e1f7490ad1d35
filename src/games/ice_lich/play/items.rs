//! Finding, drinking and discarding items.

use super::Play;
use crate::engine::lanes::{ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdMask, simd};
use crate::engine::own_rules::offer::Choosing;
use crate::engine::own_rules::rule::Branch;
use crate::games::ice_lich::cards::Deck;
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::events::Event;
use crate::games::ice_lich::own_rules::Rule;
use crate::games::ice_lich::rule_state::Alternatives;
use crate::games::ice_lich::strategy::Question;
use crate::schema::language::table::MAX_CHOICES;

impl Play<'_, '_> {
    /// The player may drink potions, one after another.
    #[inline(always)]
    pub(super) fn offer_potions<S: Simd>(&mut self, who: Mask<S>, card: &FaceUp) {
        let holders = who & self.state.pack.potions.load(who.token()).above_zero();
        if holders.any_true() {
            self.drink(holders, card);
        }
    }

    /// The same after a failure. `changed` holds the games whose meters or items may have changed since
    /// the last offer. In the others the options would again drink nothing.
    #[inline(always)]
    pub(super) fn offer_potions_again<S: Simd>(&mut self, who: Mask<S>, changed: Mask<S>, card: &FaceUp) {
        let who = if self.player.follows_options(Question::Drink) { who & changed } else { who };
        self.offer_potions(who, card);
    }

    #[simd]
    fn drink<S: Simd>(&mut self, mut who: Mask<S>, card: &FaceUp) {
        let simd = who.token();
        loop {
            let mut slots = Lanes::all(0);
            if self.player.follows_options(Question::Drink) {
                let chosen = self.potions_by_options(simd, card);
                who &= chosen.at_least(chosen.constant(0));
                slots = Lanes::of(chosen);
            } else {
                who = self.potions_as_asked(who.lanes(), card, &mut slots).mask(simd);
            }
            if !who.any_true() {
                break;
            }
            self.drink_from(who.lanes(), &slots, card);
            who &= self.state.pack.potions.load(simd).above_zero();
            if !who.any_true() {
                break;
            }
        }
    }

    #[inline(never)]
    fn drink_from(&mut self, who: LaneSet, slots: &Lanes<i8>, card: &FaceUp) {
        for lane in who {
            self.drink_one(lane, slots[lane] as usize, card);
        }
    }

    /// Each game draws its top item, if there is one. Over the limit, one item is drunk or discarded.
    #[inline(never)]
    pub(super) fn draw_items(&mut self, who: LaneSet, card: &FaceUp) {
        for lane in who {
            if let Some(found) = self.take_top_item(lane) {
                self.keep_item(lane, found, card);
            }
        }
    }

    /// Each game draws its number of items, keeps one, and puts the others under the deck in their order.
    #[inline(never)]
    pub(super) fn pick_items(&mut self, who: LaneSet, counts: &Lanes<i16>, rule: &Rule, card: &FaceUp) {
        for lane in who {
            let mut drawn = Alternatives::new(Choosing::Item, Branch::Do, 0);
            while drawn.count < counts[lane].clamp(0, MAX_CHOICES as i16) as usize
                && let Some(item) = self.take_top_item(lane)
            {
                drawn.items[drawn.count] = item;
                drawn.count += 1;
            }
            let kept = self.choice_in(lane, rule, drawn, card);
            for (place, &item) in drawn.items[..drawn.count].iter().enumerate() {
                if place != kept {
                    self.returned_items.push(lane, item);
                    self.state.items_passed[lane] = self.state.items_passed[lane].saturating_add(1);
                    self.tell(lane, card, Event::PassedOver(item));
                }
            }
            if drawn.count > 0 {
                self.keep_item(lane, drawn.items[kept], card);
            }
        }
    }

    #[inline(always)]
    fn keep_item(&mut self, lane: usize, found: u16, card: &FaceUp) {
        let item = self.rules.card(found);
        self.state.pack.add(lane, found, item.stake());
        for (ability, bonus) in self.state.geared_abilities.iter_mut().zip(item.gear) {
            ability[lane] += i16::from(bonus);
        }
        self.tell(lane, card, Event::Found(found));
        if self.state.pack.len(lane) > self.rules.carry_limit {
            let slot = self.item_to_give_up(lane, card);
            if self.state.pack.has_potion_at(lane, slot) {
                self.drink_one(lane, slot, card);
            } else {
                self.discard(lane, slot, card);
            }
        }
    }

    /// The shuffled items come first, and then those that have been put under them.
    #[inline(always)]
    fn take_top_item(&mut self, lane: usize) -> Option<u16> {
        let (deck, nth) = (self.rules.deck(Deck::Item), self.state.items_drawn[lane]);
        let item = match usize::from(nth) < deck.len() {
            true => deck[usize::from(self.supply.items.card(&self.supply.random, nth.into())[lane])],
            false => self.returned_items.pop(lane)?,
        };
        self.state.items_drawn[lane] = nth.saturating_add(1);
        Some(item)
    }

    /// Each game that holds this item discards its oldest copy. A potion is not drunk.
    #[inline(never)]
    pub(super) fn discard_copies(&mut self, who: LaneSet, item: u16, card: &FaceUp) {
        for lane in who {
            if let Some(slot) = self.state.pack.filled(lane).iter().position(|slot| slot.card[lane] == item) {
                self.discard(lane, slot, card);
            }
        }
    }

    /// Each game loses its newest item, if it holds any. A potion is not drunk.
    #[inline(never)]
    pub(super) fn lose_items(&mut self, who: LaneSet, card: &FaceUp) {
        for lane in who {
            if let Some(newest) = self.state.pack.len(lane).checked_sub(1) {
                self.discard(lane, newest, card);
            }
        }
    }

    #[inline(always)]
    fn drink_one(&mut self, lane: usize, slot: usize, card: &FaceUp) {
        let gain = self.state.pack.slots[slot].gain.get(lane);
        let meters = self.state.meters.get(lane).after(gain, self.rules.meter_cap);
        self.state.meters.set(lane, meters);
        let potion = self.return_item(lane, slot);
        self.tell(lane, card, Event::Drank(potion));
    }

    #[inline(never)]
    fn discard(&mut self, lane: usize, slot: usize, card: &FaceUp) {
        let item = self.return_item(lane, slot);
        for (ability, bonus) in self.state.geared_abilities.iter_mut().zip(self.rules.card(item).gear) {
            ability[lane] -= i16::from(bonus);
        }
        self.tell(lane, card, Event::Discarded(item));
    }

    /// Moves an item from the pack to the bottom of its deck, and returns its card.
    #[inline(always)]
    fn return_item(&mut self, lane: usize, slot: usize) -> u16 {
        let item = self.state.pack.remove(lane, slot);
        self.returned_items.push(lane, item);
        item
    }
}
