//! The expert: it plays the fight exactly, and plans the climb as if cards were drawn with replacement.
//!
//! The plan knows what each deck holds and what is in hand, and nothing of the order of any deck.
//! It knows nothing of own rules, so there a network learns a correction to it. Where a plan would be too large,
//! the network learns the whole chance.

mod choice_rows;
mod foresight;
mod plan;
mod player;
mod weighing;

use std::sync::Arc;

use rayon::prelude::*;

use self::plan::{CHARACTERS_AT_FULL_BUDGET, Climb, Plan, Planner, Spot};
pub(super) use self::player::ExpertPlayer;
use super::cards::{Card, Character, Deck};
use super::meters::Meters;
use super::odds::{Ahead, CERTAIN, Grid, Holding, Kit, Lookahead, Model};
use super::rules::Rules;
use super::view::{View, Views};
use crate::engine::cache::Cache;
use crate::engine::game::PlanProgress;
use crate::engine::lanes::LaneSet;
use crate::words::listed;

/// A fight with less chance than this, under best play, is all but lost.
const DOOMED_BELOW: f32 = 0.1;
/// A plan can serve a deck that lacks this many of its cards.
const MAX_CARDS_MISSING: usize = 2;

static PLANS: Cache<PlanKey, Option<Plan>> = Cache::new(110 << 20);

/// All that one character's plan follows from.
#[derive(PartialEq)]
struct PlanKey {
    abilities: [i8; 3],
    share_of_budget: usize,
    rules: Arc<Rules>,
}

pub(super) struct Expert {
    model: Model,
    grid: Grid,
    /// By character; `None` where even the fight is too large.
    plans: Vec<Arc<Option<Plan>>>,
    /// By card of the rules in play: the kind that the plan takes it for.
    kind_of: Vec<u16>,
    /// By character: what their abilities are in the plan, less what they are in the rules in play.
    ability_errors: Vec<[i8; 3]>,
}

/// Where play goes on from.
#[derive(Clone, Copy)]
enum Onward {
    AfterThisCard,
    FloorAbove,
}

fn spot(view: &View) -> Spot {
    Spot { floor: view.floor(), face_down: view.rooms_left(), stairs_to_come: view.stairs_to_come() }
}

/// For each card of `rules`, its place in `planned`, if a plan for those can serve: they must have the same tower,
/// and nearly the same cards and characters, whose numbers may differ.
fn cards_as_planned(rules: &Rules, planned: &Rules) -> Option<Vec<usize>> {
    let tower = |it: &Rules| {
        (it.floors, it.floors_with_stairs, it.rooms_per_floor, it.meter_cap, it.carry_limit, it.lich_health)
    };
    let is_alike = tower(rules) == tower(planned)
        && rules.characters.iter().map(|it| &it.id).eq(planned.characters.iter().map(|it| &it.id))
        && rules.cards.len() + MAX_CARDS_MISSING >= planned.cards.len();
    // Both lists are in the order of one table.
    let mut known = planned.cards.iter().enumerate();
    let find = |card: &Card| {
        let (place, known) = known.find(|(_, known)| known.id() == card.id())?;
        let sort = |it: &Card| (it.deck, it.is_potion(), it.has_roll());
        (sort(known) == sort(card)).then_some(place)
    };
    rules.cards.iter().map(find).collect::<Option<_>>().filter(|_| is_alike)
}

impl Expert {
    /// It plans for `like` in place of `rules`, where that plan can serve.
    pub(super) fn prepare(rules: &Rules, like: Option<&Rules>, progress: PlanProgress) -> Self {
        let borrowed = like.and_then(|like| Some((like, cards_as_planned(rules, like)?)));
        let (planned, cards) = borrowed.unwrap_or_else(|| (rules, (0..rules.cards.len()).collect()));
        let (model, grid) = (Model::new(planned), Grid::new(planned.meter_cap));
        let planner = Planner { rules: planned, model: &model, grid, go_on: &|| progress(0.0) };
        let share_of_budget = planned.characters.len().div_ceil(CHARACTERS_AT_FULL_BUDGET);
        let key_rules = Arc::new(planned.as_planned());
        let plan = |character: &Character| {
            let key = PlanKey { abilities: character.abilities, share_of_budget, rules: key_rules.clone() };
            let plan = PLANS.get(&key).unwrap_or_else(|| Arc::new(planner.plan(character, share_of_budget)));
            // A plan that was given up is not whole.
            if progress(1.0 / planned.characters.len() as f64) {
                PLANS.insert(key, plan.clone(), Option::as_ref(&plan).map_or(0, Plan::bytes));
            }
            plan
        };
        let error = |(own, planned): (&Character, &Character)| {
            std::array::from_fn(|ability| planned.abilities[ability] - own.abilities[ability])
        };
        Self {
            plans: planned.characters.par_iter().with_max_len(1).map(plan).collect(),
            kind_of: cards.into_iter().map(|card| model.kind_of[card]).collect(),
            ability_errors: rules.characters.iter().zip(&planned.characters).map(error).collect(),
            model,
            grid,
        }
    }

    #[inline]
    fn plan(&self, view: &View) -> Option<&Plan> {
        Option::as_ref(&self.plans[view.state.character])
    }

    /// Whether it has a plan for every part of every character's game.
    pub(super) fn is_complete(&self, rules: &Rules) -> bool {
        self.plans
            .iter()
            .all(|plan| Option::as_ref(plan).is_some_and(|plan| plan.climb.is_some() || rules.floors == 0))
    }

    /// What could not be planned, or is not foreseen.
    pub(super) fn notes(&self, rules: &Rules) -> Vec<String> {
        let (mut no_plan, mut no_climb) = (Vec::new(), Vec::new());
        for (character, plan) in rules.characters.iter().zip(&self.plans) {
            match &**plan {
                None => no_plan.push(character.id.as_str()),
                Some(plan) if plan.climb.is_none() && rules.floors > 0 => {
                    no_climb.push(character.id.as_str())
                }
                Some(_) => {}
            }
        }
        let notes = [
            rules.lich_cards_run_out.then(|| {
                "The expert does not count Lich cards: it plays as if each were put back.".to_owned()
            }),
            self.note(&no_plan, "it learns by practice instead"),
            self.note(&no_climb, "it plays the fight exactly, and learns the climb by practice"),
        ];
        notes.into_iter().flatten().collect()
    }

    fn note(&self, characters: &[&str], instead: &str) -> Option<String> {
        let whom = match characters.len() {
            0 => return None,
            count if count == self.plans.len() => String::new(),
            _ => format!(" for {}", listed(characters, "and")),
        };
        Some(format!("These rules are too large for the expert to plan exactly{whom}: {instead}."))
    }

    /// Whether it knows the exact chance of every fight under these rules.
    pub(super) fn has_solved_fights(&self, rules: &Rules) -> bool {
        self.plans.iter().all(|plan| plan.is_some())
            && !rules.lich_cards_run_out
            && rules.own.set.rules.is_empty()
    }

    /// Those of these games, at the start of the fight, that are all but lost.
    pub(super) fn doomed(&self, arrivals: Views) -> LaneSet {
        let mut doomed = LaneSet::EMPTY;
        let Some(plan) = &*self.plans[arrivals.state.character] else { return doomed };
        for view in arrivals.each() {
            if let Some(kit) = plan.fight_space.find(self.kit(&view)) {
                doomed.insert_if(
                    view.lane(),
                    f32::from(plan.fight_chances[self.grid.place(kit, view.meters())])
                        < DOOMED_BELOW * CERTAIN,
                );
            }
        }
        doomed
    }

    #[inline]
    fn kind(&self, card: u16) -> u16 {
        self.kind_of[usize::from(card)]
    }

    /// As the plan has them.
    #[inline]
    fn abilities(&self, view: &View) -> [i8; 3] {
        let (own, errors) = (view.own_abilities(), self.ability_errors[view.state.character]);
        std::array::from_fn(|ability| own[ability] + errors[ability])
    }

    #[inline]
    fn kit(&self, view: &View) -> Kit {
        Kit::new(view.item_indices().map(|item| self.kind(item)), self.abilities(view), view.lich_health())
    }

    /// The chance of winning with this kit and these meters.
    fn outlook(&self, view: &View, kit: Kit, meters: Meters, from: Onward) -> Option<f32> {
        // An own rule can give an item where no card could.
        if !view.has_card() || view.in_fight() || !meters.numbers().alive() {
            return None;
        }
        let climb = self.plan(view)?.climb.as_ref()?;
        let ahead = climb.ahead(view);
        let chances = match from {
            Onward::FloorAbove => ahead.shortcut,
            Onward::AfterThisCard => ahead.onward,
        };
        Some(f32::from(*chances.get(self.grid.place(climb.space.find(kit)?, meters))?) / CERTAIN)
    }

    /// The worth of each option at the card in hand, and where the player stands; `None` if the plan lacks that.
    fn lookahead(&self, view: &View) -> Option<(Lookahead<'_, impl Fn(Holding) -> u8>, Holding)> {
        let (plan, deck) = (self.plan(view)?, view.card().deck);
        let is_planned = if view.in_fight() { deck == Deck::Lich } else { deck.is_of_climb() };
        if !view.has_card() || !is_planned || !view.meters().numbers().alive() {
            return None;
        }
        let (space, rows, ahead) = if view.in_fight() {
            let ahead = Ahead { onward: &plan.fight_chances[..], past_event: &[], shortcut: &[] };
            (&plan.fight_space, &plan.fight_rows, ahead)
        } else {
            let climb = plan.climb.as_ref()?;
            (&climb.space, &climb.spots[spot(view).index(view.rules)].rows, climb.ahead(view))
        };
        let (grid, kind) = (self.grid, self.kind(view.card_index()));
        let choices =
            move |now: Holding| plan.rows[rows.of(now.kit as u32, kind) as usize + grid.place(0, now.meters)];
        let now = Holding { kit: space.find(self.kit(view))?, meters: view.meters() };
        Some((
            Lookahead { model: &self.model, space, grid, ahead, kind, chance: view.chance() as f32, choices },
            now,
        ))
    }
}

impl Climb {
    /// The chances where play goes on from the card in hand.
    fn ahead(&self, view: &View) -> Ahead<'_, u16> {
        let plan = |spot: Spot| &self.spots[spot.index(view.rules)];
        let here = plan(spot(view));
        Ahead {
            onward: if view.card().deck == Deck::Event { &here.after_event } else { &here.after_room },
            past_event: &here.after_event,
            shortcut: &plan(Spot::last_on(view.floor())).after_event,
        }
    }
}
