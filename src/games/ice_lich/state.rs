//! One character's games in a block, as they stand.

use std::cell::Cell;
use std::hint::select_unpredictable;

use super::effect::Ability;
use super::meters::PerMeter;
use super::pack::Pack;
use super::rule_state::{Attempt, Offer, RuleLog};
use super::rules::{Rules, ability_after};
use crate::engine::lanes::{BlockRandom, LaneSet, Lanes};
use crate::engine::scores::BLOCK;
use crate::schema::language::table::MAX_COUNTERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Win,
    Death,
    Madness,
    Stalemate,
}

/// It is made afresh for each character in each block, so nothing in it outlives a game.
#[derive(Clone)]
pub(super) struct State {
    /// Its place among the characters played.
    pub(super) character: usize,
    /// The games go through the tower side by side. This is 0 before the climb, and one past the top at the Lich.
    pub(super) floor: u8,
    /// This floor's cards that are still face down.
    pub(super) face_down: u8,
    /// The games in which the floor's stairs card is among those.
    pub(super) stairs_to_come: LaneSet,
    /// Whether the games that are being asked have just failed a throw, and the failure does not stand yet.
    pub(super) failed: bool,
    /// Whether the first Lich card has been turned up.
    pub(super) lich_card_seen: bool,

    pub(super) meters: PerMeter<Lanes<i8>>,
    /// Without gear.
    pub(super) abilities: [Lanes<i8>; 3],
    /// With gear, which can take them past a byte.
    pub(super) geared_abilities: [Lanes<i16>; 3],
    pub(super) pack: Pack,
    pub(super) lich_health: Lanes<i8>,

    /// The highest floor that each game has begun. One that is lost before the climb counts as lost on the first.
    pub(super) floor_reached: Lanes<i8>,
    pub(super) cards_seen: Lanes<u16>,
    /// Room and stairs cards.
    pub(super) rooms_seen: Lanes<u16>,
    pub(super) items_drawn: Lanes<u16>,
    /// Those of them that `pick item` has put back.
    pub(super) items_passed: Lanes<u16>,
    pub(super) lore_found: Lanes<u16>,
    pub(super) luck_spent: Lanes<u16>,
    pub(super) throws: Lanes<u16>,

    pub(super) counters: [Lanes<i8>; MAX_COUNTERS],
    /// By own rule.
    pub(super) rule_logs: Vec<RuleLog>,
    pub(super) attempt: Attempt,
    pub(super) offer: Option<Offer>,

    /// Counted only if the event deck can run out.
    pub(super) events_drawn: Lanes<u16>,
    /// Re-rolls on the climb, and d6 tables.
    extra_rolls: Lanes<u32>,
    pub(super) random: BlockRandom,
    /// The random choices that a strategy has made, which it does through a shared reference.
    pub(super) random_choices: [Cell<u32>; BLOCK],
}

impl State {
    /// It takes over the memory of `rule_logs`.
    #[inline(always)]
    pub(super) fn new(
        rules: &Rules,
        character: usize,
        random: BlockRandom,
        mut rule_logs: Vec<RuleLog>,
    ) -> Self {
        rule_logs.clear();
        rule_logs.resize(rules.own.set.rules.len(), RuleLog::default());
        let mut counters = [Lanes::all(0); MAX_COUNTERS];
        for (values, counter) in counters.iter_mut().zip(&rules.own.set.counters) {
            *values = Lanes::all(counter.start);
        }
        let [str, dex, int] = rules.characters[character].abilities;
        Self {
            character,
            floor: 0,
            face_down: 0,
            stairs_to_come: LaneSet::EMPTY,
            failed: false,
            meters: PerMeter::all(rules.characters[character].meters),
            abilities: [Lanes::all(str), Lanes::all(dex), Lanes::all(int)],
            geared_abilities: [Lanes::all(str.into()), Lanes::all(dex.into()), Lanes::all(int.into())],
            pack: Pack::EMPTY,
            lich_health: Lanes::all(rules.lich_health),
            lich_card_seen: false,
            counters,
            rule_logs,
            attempt: Attempt::default(),
            offer: None,
            floor_reached: Lanes::all(1),
            rooms_seen: Lanes::all(0),
            cards_seen: Lanes::all(0),
            items_drawn: Lanes::all(0),
            items_passed: Lanes::all(0),
            lore_found: Lanes::all(0),
            luck_spent: Lanes::all(0),
            throws: Lanes::all(0),
            events_drawn: Lanes::all(0),
            extra_rolls: Lanes::all(0),
            random,
            random_choices: [const { Cell::new(0) }; BLOCK],
        }
    }

    #[inline(always)]
    pub(super) fn items_found(&self) -> Lanes<u16> {
        Lanes(std::array::from_fn(|lane| self.items_drawn[lane] - self.items_passed[lane]))
    }

    /// Changes an ability for good in these games, each by its own amount.
    pub(super) fn change_ability(&mut self, who: LaneSet, ability: Ability, amounts: &Lanes<i16>) {
        for lane in who {
            self.change_ability_in(lane, ability, amounts[lane]);
        }
    }

    pub(super) fn change_ability_in(&mut self, lane: usize, ability: Ability, amount: i16) {
        let own = &mut self.abilities[ability as usize][lane];
        let before = std::mem::replace(own, ability_after(*own, amount));
        self.geared_abilities[ability as usize][lane] += i16::from(*own - before);
    }

    /// Counts one more extra roll in a game, and returns how many came before it.
    #[inline(always)]
    pub(super) fn next_extra_roll(&mut self, lane: usize) -> usize {
        let nth = self.extra_rolls[lane];
        self.extra_rolls[lane] += 1;
        nth as usize
    }

    /// How a game that is over ended. Losing both meters at once is death, and a loss outweighs a win.
    #[inline(always)]
    pub(super) fn ending(&self, lane: usize) -> Ending {
        let (meters, lich_health) = (self.meters.get(lane), self.lich_health[lane]);
        let if_alive = select_unpredictable(lich_health == 0, Ending::Win, Ending::Stalemate);
        let if_not_dead = select_unpredictable(meters.sanity == 0, Ending::Madness, if_alive);
        select_unpredictable(meters.health == 0, Ending::Death, if_not_dead)
    }

    /// Whether a game that is over was won with health or sanity at 1, or lost to a Lich with at most 1 left.
    #[inline(always)]
    pub(super) fn fight_was_close(&self, lane: usize, rules: &Rules) -> bool {
        let meters = self.meters.get(lane);
        let won = self.ending(lane) == Ending::Win;
        let left = select_unpredictable(won, meters.health.min(meters.sanity), self.lich_health[lane]);
        (left <= 1) & (self.floor_reached[lane] as u8 > rules.floors)
    }
}
