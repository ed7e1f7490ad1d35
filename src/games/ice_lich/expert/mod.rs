//! The expert: it plays the fight exactly, and plans the climb as if cards were drawn with replacement.
//!
//! The plan knows what each deck holds and what is in hand, and nothing of the order of any deck.

mod choice_rows;
mod plan;
mod player;

use rayon::prelude::*;

use self::plan::{Plan, Planner, Spot};
pub(super) use self::player::ExpertPlayer;
use super::cards::{Character, Deck};
use super::meters::Meters;
use super::odds::{Grid, Kit, Model};
use super::options::Options;
use super::rules::Rules;
use super::view::{View, Views};
use crate::engine::lanes::LaneSet;
use crate::words::{listed, quoted};

pub(super) struct Expert {
    model: Model,
    grid: Grid,
    /// By character; `None` where even the fight is too large.
    plans: Vec<Option<Plan>>,
    fallback: Options,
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

fn unforeseen_rules(rules: &Rules) -> Option<String> {
    let ids: Vec<String> = rules.own.set.rules.iter().map(|rule| quoted(&rule.label.id)).collect();
    let (noun, pronoun) = if ids.len() == 1 { ("rule", "it") } else { ("rules", "them") };
    (!ids.is_empty()).then(|| {
        format!(
            "The expert does not foresee the {noun} {}: it plans as if the game were without {pronoun}, and \
             uses an optional rule when its `use_if` holds.",
            listed(&ids, "and")
        )
    })
}

impl Expert {
    pub(super) fn prepare(rules: &Rules, fallback: Options, advance: &(dyn Fn(f64) + Sync)) -> Self {
        let (model, grid) = (Model::new(rules), Grid::new(rules.meter_cap));
        let planner = Planner { rules, model: &model, grid };
        let plan = |character: &Character| {
            let plan = planner.plan(character);
            advance(1.0 / rules.characters.len() as f64);
            plan
        };
        let plans = rules.characters.par_iter().with_max_len(1).map(plan).collect();
        Self { model, grid, plans, fallback }
    }

    /// What could not be planned, or is not foreseen.
    pub(super) fn notes(&self, rules: &Rules) -> Vec<String> {
        let (mut no_plan, mut no_climb) = (Vec::new(), Vec::new());
        for (character, plan) in rules.characters.iter().zip(&self.plans) {
            match plan {
                None => no_plan.push(character.id.as_str()),
                Some(plan) if plan.climb.is_none() && rules.floors > 0 => {
                    no_climb.push(character.id.as_str())
                }
                Some(_) => {}
            }
        }
        let notes = [
            unforeseen_rules(rules),
            rules.lich_cards_run_out.then(|| {
                "The expert does not count Lich cards: it plays as if each were put back.".to_owned()
            }),
            self.note(&no_plan, "it falls back on its options, which by default are those of steady"),
            self.note(&no_climb, "it plays the fight exactly, and falls back on its options for the climb"),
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
        self.plans.iter().all(Option::is_some) && rules.own.set.rules.is_empty() && !rules.lich_cards_run_out
    }

    /// Those of these games, at the start of the fight, that are all but lost.
    pub(super) fn doomed(&self, arrivals: Views) -> LaneSet {
        let mut doomed = LaneSet::EMPTY;
        let Some(plan) = &self.plans[arrivals.state.character] else { return doomed };
        for view in arrivals.each() {
            if let Some(kit) = plan.fight_space.find(self.kit(&view)) {
                doomed.insert_if(view.lane(), plan.doomed[self.grid.place(kit, view.meters())]);
            }
        }
        doomed
    }

    #[inline]
    fn kind(&self, card: u16) -> u16 {
        self.model.kind_of[usize::from(card)]
    }

    #[inline]
    fn kit(&self, view: &View) -> Kit {
        Kit::new(view.item_indices().map(|item| self.kind(item)), view.own_abilities(), view.lich_health())
    }

    /// The chance of winning with this kit and these meters.
    fn outlook(&self, view: &View, kit: Kit, meters: Meters, from: Onward) -> Option<u16> {
        // An own rule can give an item where no card could.
        if !view.has_card() || view.in_fight() || !meters.numbers().alive() {
            return None;
        }
        let climb = self.plans[view.state.character].as_ref()?.climb.as_ref()?;
        let stage = |spot: Spot| &climb.stages[spot.stage(view.rules)];
        let chances = match from {
            Onward::FloorAbove => &stage(Spot::last_on(view.floor())).after_event,
            Onward::AfterThisCard if view.card().deck == Deck::Event => &stage(spot(view)).after_event,
            Onward::AfterThisCard => &stage(spot(view)).after_room,
        };
        Some(chances[self.grid.place(climb.space.find(kit)?, meters)])
    }
}
