//! Applying a card's effect or penalty.

use super::Play;
use crate::engine::lanes::{
    Bytes, ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, SimdBase, SimdMask, simd,
};
use crate::games::ice_lich::cards::Deck;
use crate::games::ice_lich::columns::{FaceUp, ListColumns, flag, flags_of};
use crate::games::ice_lich::effect::{Ability, Effect, EffectList};
use crate::games::ice_lich::events::Event;
use crate::games::ice_lich::meters::PerMeter;
use crate::games::ice_lich::own_rules::Moment;
use crate::games::ice_lich::rules::lich_after;

/// The games that get a card's effect, and those that get its penalty.
#[derive(Clone, Copy)]
pub(super) struct Verdict<S: Simd> {
    pub(super) succeeded: Mask<S>,
    pub(super) failed: Mask<S>,
}

/// Which of its card's lists each game applies.
struct ListChoice {
    /// The games that apply the penalty, not the effect.
    failed: LaneSet,
    /// The face of a d6 table; 0 for a single list.
    faces: Lanes<u8>,
}

/// Each game's value from the effect or from the penalty, or 0 if it applies neither.
#[inline(always)]
fn either<S: Simd>(succeeded: Mask<S>, effect: &Lanes<i8>, failed: Mask<S>, penalty: &Lanes<i8>) -> Bytes<S> {
    succeeded.keep(effect.load(succeeded.token())) | failed.keep(penalty.load(failed.token()))
}

impl<'a> Play<'a, '_> {
    /// Applies the effect in some games and the penalty in others. Unless that loses the game, an item and
    /// then lore follow. Returns the list's flags, in the games that go on.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(&mut self, verdict: Verdict<S>, card: &FaceUp) -> Bytes<S> {
        let simd = verdict.failed.token();
        let mut flags = self.apply_changes(verdict, card);
        let finding_items = flags.has(flag::ITEM).lanes();
        if !finding_items.is_empty() {
            self.draw_items(finding_items, card);
        }
        if flags.has(flag::LORE).any_true() {
            self.draw_lore(flags.has(flag::LORE), card);
            flags = self.alive(simd).keep(flags);
        }
        flags
    }

    /// The part of a list that any card can have: meters, abilities, the Lich and a lost item.
    /// Returns the list's flags, in the games that go on.
    #[inline(always)]
    fn apply_changes<S: Simd>(
        &mut self,
        Verdict { succeeded, failed }: Verdict<S>,
        card: &FaceUp,
    ) -> Bytes<S> {
        let simd = succeeded.token();
        let (effect, penalty) = (&card.columns.effect, &card.columns.penalty);
        let mut flags = either(succeeded, &effect.flags, failed, &penalty.flags);
        let mut change = PerMeter {
            health: either(succeeded, &effect.meters.health, failed, &penalty.meters.health),
            sanity: either(succeeded, &effect.meters.sanity, failed, &penalty.meters.sanity),
            luck: either(succeeded, &effect.meters.luck, failed, &penalty.meters.luck),
        };
        let mut choice = ListChoice { failed: failed.lanes(), faces: Lanes::all(0) };
        let unusual = (flags & (flag::DIE | flag::LASTING)).simd_gt(0);
        if unusual.any_true() {
            let mut lists = ListColumns { meters: PerMeter::of(change), flags: Lanes::of(flags) };
            self.roll_tables(flags.has(flag::DIE).lanes(), card, &mut choice, &mut lists);
            change = lists.meters.load(simd);
            flags = lists.flags.load(simd);
            self.change_for_good(flags.has(flag::LASTING).lanes(), card, &choice);
        }
        if !self.state.attempt.touched.is_empty() {
            change = change.worsened(failed.keep(self.state.attempt.harm.load(simd).saturated()));
        }

        let before = self.state.meters.load(simd);
        let after = before.after(change, self.rules.meter_cap);
        self.state.meters = PerMeter::of(after);
        let harm = before.harm(after);
        self.scorer.harm(harm.above_zero().lanes(), &Lanes::of(harm), card);
        if self.observer.is_some() {
            self.tell_changes((succeeded | failed).lanes(), card, &choice, &PerMeter::of(change));
        }
        self.moment(Moment::Losing, (succeeded | failed) & !after.alive(), card);

        let flags = self.alive(simd).keep(flags);
        if flags.has(flag::LOSE_ITEM).any_true() {
            self.lose_items(flags.has(flag::LOSE_ITEM).lanes(), card);
        }
        flags
    }

    /// The effect or the penalty that one game applies.
    fn effect_in(&self, lane: usize, card: &FaceUp, choice: &ListChoice) -> &'a Effect {
        let face = &self.rules.card(card.card(lane)).face;
        if choice.failed.contains(lane) { &face.penalty } else { &face.effect }
    }

    fn list_in(&self, lane: usize, card: &FaceUp, choice: &ListChoice) -> &'a EffectList {
        &self.effect_in(lane, card, choice).faces()[usize::from(choice.faces[lane])]
    }

    /// Rolls a d6 in each of these games, and writes that face's list to `lists`.
    #[inline(never)]
    fn roll_tables(
        &mut self,
        who: LaneSet,
        card: &FaceUp,
        choice: &mut ListChoice,
        lists: &mut ListColumns<Lanes<i8>>,
    ) {
        for lane in who {
            let face = self.supply.extra_die(self.state.next_extra_roll(lane), lane);
            self.tell(lane, card, Event::DieRolled(face));
            choice.faces[lane] = face as u8;
            let list = self.list_in(lane, card, choice);
            lists.meters.set(lane, list.meters);
            lists.flags[lane] = flags_of(list);
        }
    }

    /// Changes abilities and the Lich.
    #[inline(never)]
    fn change_for_good(&mut self, who: LaneSet, card: &FaceUp, choice: &ListChoice) {
        let least_health = self.least_lich_health();
        for lane in who {
            let list = self.list_in(lane, card, choice);
            let lich_health = &mut self.state.lich_health[lane];
            *lich_health = lich_after(*lich_health, list.lich, least_health);
            for (ability, amount) in Ability::ALL.into_iter().zip(list.abilities) {
                self.state.change_ability_in(lane, ability, amount.into());
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_changes(
        &mut self,
        who: LaneSet,
        card: &FaceUp,
        choice: &ListChoice,
        change: &PerMeter<Lanes<i8>>,
    ) {
        for lane in who {
            let list = EffectList { meters: change.get(lane), ..*self.list_in(lane, card, choice) };
            self.tell(lane, card, Event::Changed(list));
        }
    }

    /// Draws a lore card, if any is left, and applies it. It takes the blame for any harm that it does.
    #[simd]
    fn draw_lore<S: Simd>(&mut self, who: Mask<S>, giver: &FaceUp) {
        let simd = who.token();
        let mut lore = FaceUp::new(&self.rules.columns.lore);
        let mut finders = LaneSet::EMPTY;
        for lane in who.lanes() {
            let nth = usize::from(self.state.lore_found[lane]);
            if nth < self.rules.deck(Deck::Lore).len() {
                lore.places[lane] = self.supply.lore.card(&self.supply.random, nth)[lane];
                self.state.lore_found[lane] += 1;
                finders.insert_if(lane, true);
                self.tell(lane, giver, Event::Found(lore.card(lane)));
            }
        }
        lore.read_cards(simd);
        self.apply_changes(
            Verdict { succeeded: finders.mask(simd), failed: Mask::splat(simd, false) },
            &lore,
        );
    }
}
