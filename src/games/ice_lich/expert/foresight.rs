//! What the plan makes of an own rule's effects, as far as they can be foreseen. Practice corrects the rest.

use super::plan::Spot;
use super::{Expert, Onward};
use crate::games::ice_lich::effect::Ability;
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::odds::{CERTAIN, Holding, Kit};
use crate::games::ice_lich::own_rules::{Effect, IceLichRules, Moment};
use crate::games::ice_lich::rules::{MAX_LICH_HEALTH, ability_after};
use crate::games::ice_lich::throw::{Challenge, FACES, is_success};
use crate::games::ice_lich::view::View;
use crate::schema::language::check::{Action, Target};
use crate::schema::language::expression::MAX_VALUE;

/// A game as it would be after some effects.
#[derive(Clone, Copy)]
pub(super) struct Foreseen {
    pub(super) meters: Meters,
    /// The place in the rules' cards of an item that is kept.
    pub(super) gained: Option<u16>,
    /// As the plan has them.
    abilities: [i8; 3],
    lich_health: i8,
    challenge: Option<Challenge<i16>>,
    margin: i16,
    /// The face of a die that is thrown again.
    rethrown: Option<i8>,
    /// Whether the card or its penalty is left out.
    is_spared: bool,
}

impl Expert {
    /// Effects whose amounts are not fixed are left out, and so are those that the plan has no place for.
    pub(super) fn foresee(&self, view: &View, actions: &[Action<IceLichRules>]) -> Foreseen {
        let mut after = Foreseen {
            meters: view.meters(),
            gained: None,
            abilities: self.abilities(view),
            lich_health: view.lich_health(),
            challenge: view.challenge(),
            margin: view.margin().unwrap_or(0),
            rethrown: None,
            is_spared: false,
        };
        for action in actions {
            let (Target::Effect(effect), Some(amount)) = (action.target, action.amount.fixed()) else {
                continue;
            };
            let within = |now: i8, least: i8, most: i8| {
                action.form.changed(now.into(), amount.into()).clamp(least.into(), most.into()) as i8
            };
            let change = |now: &mut i16| {
                *now = action.form.changed((*now).into(), amount.into()).clamp(-MAX_VALUE, MAX_VALUE) as i16;
            };
            let Foreseen { meters, abilities, challenge, .. } = &mut after;
            let mut improve = |ability: Ability| {
                abilities[ability as usize] = ability_after(abilities[ability as usize], amount);
            };
            match effect {
                Effect::Health => meters.health = within(meters.health, 0, view.meter_cap()),
                Effect::Sanity => meters.sanity = within(meters.sanity, 0, view.meter_cap()),
                Effect::Luck => meters.luck = within(meters.luck, 0, view.meter_cap()),
                Effect::Str => improve(Ability::Str),
                Effect::Dex => improve(Ability::Dex),
                Effect::Int => improve(Ability::Int),
                Effect::Lich => after.lich_health = within(after.lich_health, 1, MAX_LICH_HEALTH),
                Effect::Target => challenge.iter_mut().for_each(|it| change(&mut it.target)),
                Effect::Bonus => challenge.iter_mut().for_each(|it| change(&mut it.bonus)),
                Effect::Margin => change(&mut after.margin),
                Effect::RerollLow => after.rethrown = view.dice().map(|[low, _]| low),
                Effect::RerollHigh => after.rethrown = view.dice().map(|[_, high]| high),
                Effect::Skip | Effect::NoPenalty => after.is_spared = true,
                _ => {}
            }
        }
        after
    }

    /// The chance of winning from there; `None` if the plan lacks that position.
    pub(super) fn worth(&self, view: &View, moment: Moment, after: Foreseen) -> Option<f32> {
        let items = view.item_indices().chain(after.gained);
        let kit = Kit::new(items.map(|item| self.kind(item)), after.abilities, after.lich_health);
        if view.items().len() < view.rules.carry_limit || after.gained.is_none() {
            return self.worth_with(view, moment, kit, after);
        }
        let gains = view.item_gains().chain(after.gained.map(|item| view.rules.card(item).stake()));
        let giving_up = |(place, gain)| {
            let meters = after.meters.after(gain, view.meter_cap());
            self.worth_with(view, moment, kit.without(place), Foreseen { meters, ..after })
        };
        gains.enumerate().filter_map(giving_up).reduce(f32::max)
    }

    fn worth_with(&self, view: &View, moment: Moment, kit: Kit, after: Foreseen) -> Option<f32> {
        let meters = after.meters;
        if !meters.numbers().alive() {
            return Some(0.0);
        }
        if !matches!(moment, Moment::Card | Moment::Throw | Moment::Success | Moment::Failure) {
            return self.between_cards(view, kit, meters);
        }
        let (mut plan, _) = self.lookahead(view)?;
        let now = Holding { kit: plan.space.find(kit)?, meters };
        plan.chance = after.challenge.map_or(1.0, Challenge::chance) as f32;
        Some(match moment {
            _ if after.is_spared => plan.declined(now),
            Moment::Card => plan.best(now, false),
            Moment::Success => plan.succeeded(now),
            Moment::Failure => plan.penalised(now),
            _ => {
                let margin = |face: i16| after.margin + after.rethrown.map_or(0, |old| face - i16::from(old));
                let successes = (1..=FACES as i16).filter(|&face| is_success(margin(face))).count();
                let chance = successes as f32 / f32::from(FACES);
                chance * plan.succeeded(now) + (1.0 - chance) * plan.best(now, true)
            }
        })
    }

    /// The chance of winning, by the plan, as a card is turned up.
    #[cfg(test)]
    pub(in crate::games::ice_lich) fn chance_at_card(&self, view: &View) -> Option<f32> {
        self.worth(view, Moment::Card, self.foresee(view, &[]))
    }

    /// The plan has no chances for the start of a floor, so those for its end stand in.
    pub(super) fn between_cards(&self, view: &View, kit: Kit, meters: Meters) -> Option<f32> {
        let plan = self.plan(view).filter(|_| meters.numbers().alive())?;
        let (space, chances) = if view.in_fight() || view.floors() == 0 {
            (&plan.fight_space, &plan.fight_chances[..])
        } else if view.has_card() {
            return self.outlook(view, kit, meters, Onward::AfterThisCard);
        } else {
            let (climb, spot) = (plan.climb.as_ref()?, Spot::last_on(view.floor().max(1)));
            (&climb.space, &climb.spots[spot.index(view.rules)].after_event[..])
        };
        Some(f32::from(*chances.get(self.grid.place(space.find(kit)?, meters))?) / CERTAIN)
    }
}
