//! Following the expert's plans, on one thread.

use super::choice_rows::RowStarts;
use super::plan::Spot;
use super::weighing::Weighing;
use super::{Expert, Onward, spot};
use crate::engine::lanes::LaneSet;
use crate::engine::learner::agent::Agent;
use crate::engine::scores::BLOCK;
use crate::games::ice_lich::odds::{Choice, Space};
use crate::games::ice_lich::options::Options;
use crate::games::ice_lich::rules::Rules;
use crate::games::ice_lich::strategy::Strategy;
use crate::games::ice_lich::view::{View, Views};

/// Within one phase of one game, a kit is the same for as long as this is.
#[derive(Clone, Copy, PartialEq)]
struct KitStamp {
    pack_changes: u32,
    abilities: [i8; 3],
    lich_health: i8,
}

/// A game's kit, as last found.
#[derive(Clone, Copy)]
struct KnownKit {
    stamp: KitStamp,
    /// `None` if the plan does not have it.
    place: Option<u32>,
}

pub(in crate::games::ice_lich) struct ExpertPlayer<'a> {
    pub(in crate::games::ice_lich) expert: &'a Expert,
    /// Present if each option must be weighed, since there are mistakes to make or a network to heed.
    weighing: Option<Weighing<'a>>,
    /// For the rare positions that a complete plan lacks, such as a Lich that has healed far.
    options: &'a Options,
    /// The kits of the phase in hand. `None` if it has no plan.
    space: Option<&'a Space>,
    in_fight: bool,
    /// By lane.
    kits: [Option<KnownKit>; BLOCK],
    /// By lane: the plan's choices for the card in hand, if it has any. See [`Choice::read`].
    choices: [Option<u8>; BLOCK],
}

impl<'a> ExpertPlayer<'a> {
    pub(in crate::games::ice_lich) fn new(
        expert: &'a Expert,
        rules: &Rules,
        agent: Agent<'a>,
        mistakes: f32,
        options: &'a Options,
    ) -> Self {
        let weighs = mistakes > 0.0 || agent.has_network();
        Self {
            expert,
            weighing: weighs.then(|| Weighing {
                expert,
                agent,
                mistakes,
                options,
                wordings: rules.own.set.wordings(),
            }),
            options,
            space: None,
            in_fight: false,
            kits: [None; BLOCK],
            choices: [None; BLOCK],
        }
    }

    /// Who answers its questions.
    #[inline]
    pub(in crate::games::ice_lich) fn strategy(&self) -> &dyn Strategy {
        self.weighing.as_ref().map_or(self as &dyn Strategy, |weighing| weighing)
    }

    /// New games are about to begin, in the block of this one.
    pub(in crate::games::ice_lich) fn begin_games(&mut self, game: u64) {
        self.kits = [None; BLOCK];
        if let Some(weighing) = &mut self.weighing {
            weighing.agent.begin_game(game);
        }
    }

    /// Finds these games in the plan. It must come just before `drink`, `take_on` and `reroll`.
    pub(in crate::games::ice_lich) fn look_up(&mut self, games: Views) {
        let Some(first) = games.each().next().filter(|_| self.weighing.is_none()) else { return };
        if std::mem::replace(&mut self.in_fight, first.in_fight()) != first.in_fight() {
            self.kits = [None; BLOCK];
        }
        (self.space, self.choices) = (None, [None; BLOCK]);
        let Some(plan) = self.expert.plan(&first) else { return };
        let (space, rows): (_, [&RowStarts; 2]) = match &plan.climb {
            _ if first.in_fight() => (&plan.fight_space, [&plan.fight_rows; 2]),
            Some(climb) => {
                let index = |stairs_to_come| Spot { stairs_to_come, ..spot(&first) }.index(first.rules);
                (&climb.space, [false, true].map(|stairs_to_come| &climb.spots[index(stairs_to_come)].rows))
            }
            None => return,
        };
        self.space = Some(space);

        let (mut planned, mut kits, mut kinds) = (LaneSet::EMPTY, [0; BLOCK], [0; BLOCK]);
        for view in games.each() {
            let kit = self.kit_place(space, &view);
            planned.insert_if(view.lane(), kit.is_some());
            kits[view.lane()] = kit.unwrap_or(0);
            kinds[view.lane()] = self.expert.kind(view.card_index());
        }
        // Each table is read in a short loop of its own, which lets the waits for memory overlap.
        let mut places = [0; BLOCK];
        for lane in planned {
            places[lane] =
                rows[usize::from(first.state.stairs_to_come.contains(lane))].of(kits[lane], kinds[lane]);
        }
        for lane in planned {
            places[lane] += self.expert.grid.place(0, first.state.meters.get(lane)) as u32;
        }
        for lane in planned {
            self.choices[lane] = Some(plan.rows[places[lane] as usize]);
        }
    }

    #[inline(always)]
    fn kit_place(&mut self, space: &Space, view: &View) -> Option<u32> {
        let stamp = KitStamp {
            pack_changes: view.state.pack.changes[view.lane()],
            abilities: self.expert.abilities(view),
            lich_health: view.lich_health(),
        };
        let known = match &mut self.kits[view.lane()] {
            Some(known) if known.stamp == stamp => known,
            stale => {
                let items = view.item_indices().map(|item| self.expert.kind(item));
                let place = space.find_parts(items, stamp.abilities, stamp.lich_health);
                stale.insert(KnownKit { stamp, place: place.map(|place| place as u32) })
            }
        };
        known.place
    }

    #[inline(always)]
    fn choice(&self, view: &View) -> Option<Choice> {
        self.choices[view.lane()].map(|choices| Choice::read(choices, view.failed()))
    }
}

impl Strategy for ExpertPlayer<'_> {
    fn drink(&self, view: &View) -> Option<usize> {
        let Some(choice) = self.choice(view) else { return Strategy::drink(self.options, view) };
        let Choice::Drink(nth) = choice else { return None };
        let kit = self.kits[view.lane()]?.place?;
        let potion = self.space?.drinks[kit as usize][nth].potion;
        view.item_indices().position(|item| self.expert.kind(item) == potion)
    }

    fn take_on(&self, view: &View) -> bool {
        self.choice(view).map_or_else(|| self.options.take_on(view), |choice| choice != Choice::Resist)
    }

    fn reroll(&self, view: &View) -> bool {
        self.choice(view).map_or_else(|| self.options.reroll(view), |choice| choice != Choice::Proceed)
    }

    /// Of equally good items to give up, it takes the newest.
    fn make_room(&self, view: &View) -> usize {
        let kit = self.expert.kit(view);
        let (mut best_slot, mut best_chance) = (None, 0.0);
        for (slot, gain) in view.item_gains().enumerate() {
            let meters = view.meters().after(gain, view.meter_cap());
            if let Some(chance) = self.expert.outlook(view, kit.without(slot), meters, Onward::AfterThisCard)
                && chance >= best_chance
            {
                (best_slot, best_chance) = (Some(slot), chance);
            }
        }
        best_slot.unwrap_or_else(|| self.options.make_room(view))
    }

    fn shortcut(&self, view: &View) -> bool {
        let outlook = |from| self.expert.outlook(view, self.expert.kit(view), view.meters(), from);
        match (outlook(Onward::FloorAbove), outlook(Onward::AfterThisCard)) {
            (Some(taken), Some(declined)) => taken >= declined,
            _ => self.options.shortcut(view),
        }
    }
}
