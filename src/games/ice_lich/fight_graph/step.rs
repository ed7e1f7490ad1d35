//! One step of a fight with no items, with its dice and choices read from a list.
//!
//! It follows the same rules as `play/`, for one game. `tests/copies.rs` holds the two together.

use super::Refusal;
use super::position::{Fork, Position, Setting, TurnedUp};
use crate::engine::own_rules::block::MAX_IN_A_LANE;
use crate::engine::streams::Stream;
use crate::games::ice_lich::effect::{self, Ability};
use crate::games::ice_lich::meters::Meters;
use crate::games::ice_lich::own_rules::{
    Effect, Fact, IceLichRules, MAX_REROLLS, Moment, Owner, Rule, deck_index,
};
use crate::games::ice_lich::roll::{best_tested, tested_ability};
use crate::games::ice_lich::rules::{MAX_LICH_HEALTH, ability_after, lich_after};
use crate::games::ice_lich::throw::{Challenge, FACES, is_success};
use crate::schema::language::check::{Action, Target};
use crate::schema::language::expression::{Inputs, MAX_VALUE};
use crate::schema::language::table::COUNTER_BOUND;

pub(super) enum Next {
    Lost,
    Won,
    /// From the step's position.
    PlayOn,
}

/// How a step goes at its forks.
pub(super) enum Ways<'a> {
    /// The ways to take at the forks still to come.
    Listed(&'a [usize]),
    /// `all_plays` is multiplied by the number of ways at each fork.
    Random { random: &'a mut Stream, all_plays: &'a mut f64 },
}

pub(super) struct Step<'a> {
    setting: &'a Setting<'a>,
    pub(super) position: Position,
    ways: Ways<'a>,
    /// The first fork past the end of the list. From there on, each goes its first way.
    pub(super) open_fork: Option<Fork>,
    pub(super) refusal: Option<Refusal>,
    /// The index of the rule being tried.
    rule: usize,
    in_fight: bool,
    least_lich_health: i8,
    dice: [i8; 2],
    margin: i16,
    harm: i16,
    skip: bool,
    no_penalty: bool,
}

impl<'a> Step<'a> {
    pub(super) fn new(setting: &'a Setting, position: Position, ways: Ways<'a>) -> Self {
        Self {
            setting,
            position,
            ways,
            open_fork: None,
            refusal: None,
            rule: 0,
            in_fight: true,
            least_lich_health: 0,
            dice: [0; 2],
            margin: 0,
            harm: 0,
            skip: false,
            no_penalty: false,
        }
    }

    /// From the start of the game to the first Lich card, with no climb between.
    pub(super) fn begin(&mut self, arrival: Option<Meters>) -> Next {
        (self.in_fight, self.least_lich_health) = (false, 1);
        if !self.survives(Moment::GameStart) {
            return Next::Lost;
        }
        if let Some(Meters { health, luck, .. }) = arrival {
            self.position.meters = Meters { health, luck, ..self.position.meters };
        }
        for rule in &self.setting.rules.own.set.rules {
            if rule.renews_each_round() {
                self.position.uses[rule.index] = 0;
            }
        }
        self.in_fight = true;
        if self.survives(Moment::FightStart) { Next::PlayOn } else { Next::Lost }
    }

    pub(super) fn play_on(&mut self) -> Next {
        if self.position.before_throw { self.throw() } else { self.turn_up() }
    }

    /// Draws a card, and goes as far as its first throw.
    fn turn_up(&mut self) -> Next {
        let index = self.setting.lich_cards[self.way(Fork::LichCard)];
        let face = &self.setting.rules.card(index).face;
        let (roll, abilities) = (face.roll.bits().into(), self.position.abilities.map(i16::from));
        let (bonus, tested) = (best_tested(roll, abilities), tested_ability(roll, abilities));
        self.position.card = TurnedUp { index, target: face.target.into(), bonus, tested, rerolls: 0 };
        if !self.survives(Moment::Card) || self.skip {
            return self.end_card();
        }
        if face.optional && !self.agrees() {
            self.survives(Moment::Decline);
            return self.end_card();
        }
        self.position.before_throw = true;
        Next::PlayOn
    }

    /// Throws once, and goes as far as a re-roll or the next card.
    fn throw(&mut self) -> Next {
        let TurnedUp { index, target, bonus, rerolls, .. } = self.position.card;
        let face = &self.setting.rules.card(index).face;
        self.dice = self.setting.throws[self.way(Fork::Throw)];
        self.margin =
            Challenge { bonus, target }.margin(self.dice.map(i16::from)).clamp(-MAX_IN_A_LANE, MAX_IN_A_LANE);
        if !self.survives(Moment::Throw) {
            return Next::Lost;
        }
        if is_success(self.margin) {
            if self.survives(Moment::Success) {
                self.apply(&face.effect);
                self.position.lich = (self.position.lich - 1).max(0);
            }
        } else if self.position.meters.luck > 0 && rerolls < MAX_REROLLS && self.agrees() {
            self.position.meters.luck -= 1;
            self.position.card.rerolls += i8::from(self.setting.counts_rerolls);
            return Next::PlayOn;
        } else if self.survives(Moment::Failure) && !self.no_penalty {
            self.apply(&face.penalty);
        }
        self.end_card()
    }

    fn apply(&mut self, effect: &effect::Effect) {
        let lists = effect.faces();
        let list = lists[if lists.len() > 1 { self.way(Fork::Die(lists.len())) } else { 0 }];
        let harm = self.harm.clamp(i8::MIN.into(), i8::MAX.into()) as i8;
        let position = &mut self.position;
        position.meters = position.meters.after(list.meters.worsened(harm), self.setting.rules.meter_cap);
        for (ability, amount) in position.abilities.iter_mut().zip(list.abilities) {
            *ability = ability_after(*ability, amount.into());
        }
        position.lich = lich_after(position.lich, list.lich, 0);
        self.survives(Moment::Losing);
    }

    fn end_card(&mut self) -> Next {
        if !self.is_alive() || self.position.lich == 0 && !self.survives(Moment::LichFalls) {
            return Next::Lost;
        }
        (self.position.before_throw, self.position.card) = (false, TurnedUp::default());
        if self.position.lich == 0 { Next::Won } else { Next::PlayOn }
    }

    fn is_alive(&self) -> bool {
        self.position.meters.numbers().alive()
    }

    fn way(&mut self, fork: Fork) -> usize {
        match &mut self.ways {
            Ways::Listed(ways) => ways.split_off_first().copied().unwrap_or_else(|| {
                self.open_fork.get_or_insert(fork);
                0
            }),
            Ways::Random { random, all_plays } => {
                let ways = self.setting.ways(fork);
                **all_plays *= ways as f64;
                random.below(ways)
            }
        }
    }

    fn agrees(&mut self) -> bool {
        self.way(Fork::Choice(2)) == 1
    }

    /// Tries a moment's rules. Returns whether the game goes on.
    fn survives(&mut self, moment: Moment) -> bool {
        for rule in self.setting.rules.own.set.at(moment) {
            if !moment.goes_on(self.is_alive(), self.skip) {
                break;
            }
            self.try_rule(rule);
            if moment != Moment::Losing && !self.is_alive() {
                self.survives(Moment::Losing);
            }
        }
        self.is_alive()
    }

    fn try_rule(&mut self, rule: &Rule) {
        let has_owner = match self.setting.rules.own.owner(rule) {
            Owner::Everybody => true,
            Owner::Character(character) => character == self.setting.character,
            Owner::Card(card) => card == self.position.card.index,
            Owner::Item(_) | Owner::Lore(_) | Owner::NotPlayed => false,
        };
        if !has_owner || rule.limit.is_some_and(|limit| self.position.uses[rule.index] == limit.times) {
            return;
        }
        self.rule = rule.index;
        let mut lists = &rule.else_lists;
        if rule.condition.holds(self) {
            if rule.optional && !self.agrees() {
                return;
            }
            self.position.uses[rule.index] += u8::from(rule.limit.is_some());
            lists = &rule.do_lists;
        }
        let place = if lists.len() > 1 { self.way(Fork::Choice(lists.len())) } else { 0 };
        for action in lists.get(place).into_iter().flat_map(|list| &list.actions) {
            self.apply_action(action);
        }
    }

    fn apply_action(&mut self, action: &Action<IceLichRules>) {
        let amount = action.amount.evaluate(self);
        let change_within = |quantity: &mut i8, least: i8, most: i8| {
            *quantity =
                action.form.changed((*quantity).into(), amount).clamp(least.into(), most.into()) as i8;
        };
        let change = |quantity: &mut i16| {
            *quantity = action.form.changed((*quantity).into(), amount).clamp(-MAX_VALUE, MAX_VALUE) as i16;
        };
        let (position, cap) = (&mut self.position, self.setting.rules.meter_cap);
        let effect = match action.target {
            Target::Effect(effect) => effect,
            Target::Counter(counter) => {
                let counter = &mut position.counters[usize::from(counter)];
                return change_within(counter, -COUNTER_BOUND, COUNTER_BOUND);
            }
        };
        let [str, dex, int] = &mut position.abilities;
        match effect {
            Effect::Health => change_within(&mut position.meters.health, 0, cap),
            Effect::Sanity => change_within(&mut position.meters.sanity, 0, cap),
            Effect::Luck => change_within(&mut position.meters.luck, 0, cap),
            Effect::Str => *str = ability_after(*str, amount as i16),
            Effect::Dex => *dex = ability_after(*dex, amount as i16),
            Effect::Int => *int = ability_after(*int, amount as i16),
            Effect::Lich => change_within(&mut position.lich, self.least_lich_health, MAX_LICH_HEALTH),
            Effect::Item | Effect::PickItem => self.refusal = Some(Refusal::DrawsItem(self.rule)),
            Effect::Target => change(&mut position.card.target),
            Effect::Bonus => change(&mut position.card.bonus),
            Effect::Skip => self.skip = true,
            Effect::Margin => change(&mut self.margin),
            Effect::RerollLow => self.reroll_die(0),
            Effect::RerollHigh => self.reroll_die(1),
            Effect::Harm => change(&mut self.harm),
            Effect::NoPenalty => self.no_penalty = true,
            Effect::LoseItem | Effect::Discard | Effect::Shortcut | Effect::NoEvent => {}
        }
    }

    /// The lower die is at place 0, before and after.
    fn reroll_die(&mut self, place: usize) {
        let face = self.way(Fork::Die(FACES.into())) as i8 + 1;
        self.margin = (self.margin + i16::from(face - self.dice[place])).clamp(-MAX_IN_A_LANE, MAX_IN_A_LANE);
        self.dice[place] = face;
        self.dice.sort_unstable();
    }
}

impl Inputs<Fact> for Step<'_> {
    fn fact(&mut self, fact: Fact) -> i32 {
        let (rules, position, [low, high]) = (self.setting.rules, &self.position, self.dice);
        match fact {
            Fact::Character => self.setting.character as i32,
            Fact::Health => position.meters.health.into(),
            Fact::Sanity => position.meters.sanity.into(),
            Fact::Luck => position.meters.luck.into(),
            Fact::Str => position.abilities[Ability::Str as usize].into(),
            Fact::Dex => position.abilities[Ability::Dex as usize].into(),
            Fact::Int => position.abilities[Ability::Int as usize].into(),
            Fact::Items | Fact::Potions | Fact::RoomsLeft => 0,
            Fact::Lore | Fact::RoomsSeen => {
                if self.in_fight && rules.floors > 0 {
                    self.refusal = Some(Refusal::ReadsClimb(self.rule));
                }
                0
            }
            Fact::Lich => position.lich.into(),
            Fact::Floor if self.in_fight => i32::from(rules.floors) + 1,
            Fact::Floor => 0,
            Fact::Floors => rules.floors.into(),
            Fact::InFight => self.in_fight.into(),
            Fact::Card => position.card.index.into(),
            Fact::Deck => deck_index(rules.card(position.card.index).deck).into(),
            Fact::Roll => position.card.tested.into(),
            Fact::Target => position.card.target.into(),
            Fact::Bonus => position.card.bonus.into(),
            Fact::Low => low.into(),
            Fact::High => high.into(),
            Fact::Doubles => (low == high).into(),
            Fact::Margin => self.margin.into(),
            Fact::Rerolls => position.card.rerolls.into(),
        }
    }

    fn counter(&mut self, counter: usize) -> i32 {
        self.position.counters[counter].into()
    }

    fn throw(&mut self, sides: u8) -> i32 {
        self.way(Fork::Die(sides.into())) as i32 + 1
    }
}
