//! What own rules do.

use crate::engine::lanes::{ExtractToken, LaneSet, Lanes, Mask, MaskExt, Number, Simd, Wide};
use crate::engine::own_rules::block::MAX_IN_A_LANE;
use crate::games::ice_lich::columns::FaceUp;
use crate::games::ice_lich::effect::Ability;
use crate::games::ice_lich::own_rules::{Effect, IceLichRules, Owner, Rule};
use crate::games::ice_lich::play::Play;
use crate::games::ice_lich::rule_state::Attempt;
use crate::games::ice_lich::rules::MAX_LICH_HEALTH;
use crate::games::ice_lich::throw::FACES;
use crate::schema::language::check::{Action, Target};
use crate::schema::language::table::COUNTER_BOUND;
use crate::schema::language::vocabulary::Form;

/// An amount to add, or to set a quantity to, in some games.
#[derive(Clone, Copy)]
struct Change<S: Simd> {
    who: Mask<S>,
    form: Form,
    amount: Wide<S>,
}

impl<S: Simd> Change<S> {
    #[inline(always)]
    fn applied_to(self, present: Wide<S>) -> Wide<S> {
        if self.form == Form::Set { self.amount } else { present.plus(self.amount) }
    }

    #[inline(always)]
    fn make_within(self, quantity: &mut Lanes<i8>, least: i8, most: i8) {
        let present = Wide::of_bytes(quantity.load(self.who.token()));
        quantity.assign(self.who, self.applied_to(present).saturated().within(least, most));
    }

    #[inline(always)]
    fn make(self, quantity: &mut Lanes<i16>) {
        quantity.assign(self.who, self.applied_to(quantity.load(self.who.token())).bounded(MAX_IN_A_LANE));
    }
}

impl Play<'_, '_> {
    #[inline(always)]
    pub(super) fn apply_action<S: Simd>(
        &mut self,
        who: Mask<S>,
        action: &Action<IceLichRules>,
        amount: Wide<S>,
        rule: &Rule,
        card: &FaceUp,
    ) {
        let change = Change { who, form: action.form, amount };
        let (cap, least_lich_health, state) =
            (self.rules.meter_cap, self.least_lich_health(), &mut self.state);
        let effect = match action.target {
            Target::Effect(effect) => effect,
            Target::Counter(counter) => {
                let counter = &mut state.counters[usize::from(counter)];
                return change.make_within(counter, -COUNTER_BOUND, COUNTER_BOUND);
            }
        };
        match effect {
            Effect::Health => change.make_within(&mut state.meters.health, 0, cap),
            Effect::Sanity => change.make_within(&mut state.meters.sanity, 0, cap),
            Effect::Luck => change.make_within(&mut state.meters.luck, 0, cap),
            Effect::Str => state.change_ability(who.lanes(), Ability::Str, &amount.lanes()),
            Effect::Dex => state.change_ability(who.lanes(), Ability::Dex, &amount.lanes()),
            Effect::Int => state.change_ability(who.lanes(), Ability::Int, &amount.lanes()),
            Effect::Lich => change.make_within(&mut state.lich_health, least_lich_health, MAX_LICH_HEALTH),
            Effect::Item => self.draw_items(who.lanes(), card),
            Effect::PickItem => self.pick_items(who.lanes(), &amount.lanes(), rule, card),
            Effect::Discard => {
                if let Owner::Item(item) = self.rules.own.owner(rule) {
                    self.discard_copies(who.lanes(), item, card);
                }
            }
            Effect::LoseItem => self.lose_items(who.lanes(), card),
            Effect::Target => change.make(&mut state.attempt.target),
            Effect::Bonus => change.make(&mut state.attempt.bonus),
            Effect::Skip => state.attempt.skip |= who.lanes(),
            Effect::Margin => change.make(&mut state.attempt.margin),
            Effect::RerollLow | Effect::RerollHigh => {
                self.reroll_die(who.lanes(), effect == Effect::RerollLow, rule)
            }
            Effect::Harm => change.make(&mut state.attempt.harm),
            Effect::NoPenalty => state.attempt.no_penalty |= who.lanes(),
            Effect::Shortcut => state.attempt.shortcut |= who.lanes(),
            Effect::NoEvent => state.attempt.no_event |= who.lanes(),
        }
    }

    /// Throws the lower or the higher die again. The margin moves with it, and so keeps any earlier change.
    #[inline(never)]
    fn reroll_die(&mut self, who: LaneSet, lower: bool, rule: &Rule) {
        let faces = self.rule_dice(who, rule, FACES as u8);
        let Attempt { dice: [first, second], margin, .. } = &mut self.state.attempt;
        for lane in who {
            let die =
                if (first[lane] <= second[lane]) == lower { &mut first[lane] } else { &mut second[lane] };
            margin[lane] =
                (margin[lane] + faces[lane] - i16::from(*die)).clamp(-MAX_IN_A_LANE, MAX_IN_A_LANE);
            *die = faces[lane] as i8;
        }
    }
}
