//! The expert: it plays the fight exactly, and plans the climb as if cards were drawn with replacement.
//!
//! The plan knows what each deck holds and what is in hand, and nothing of the order of any deck.

mod plan;

use rayon::prelude::*;

use self::plan::{Plan, Planner, Spot};
use super::cards::{Character, Deck};
use super::meters::Meters;
use super::odds::{Choice, Drink, Grid, Kit, Model};
use super::options::Options;
use super::rules::Rules;
use super::strategy::Strategy;
use super::view::{View, Views};
use crate::engine::scores::BLOCK;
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

    #[inline]
    fn kind(&self, card: u16) -> u16 {
        self.model.kind_of[usize::from(card)]
    }

    #[inline]
    fn kit(&self, view: &View) -> Kit {
        Kit::new(view.item_indices().map(|item| self.kind(item)), view.own_abilities(), view.lich_health())
    }

    /// The plan for the card in hand, if there is one.
    #[inline(always)]
    fn entry(&self, view: &View) -> Option<Entry<'_>> {
        let plan = self.plans[view.state.character].as_ref()?;
        let (space, choices) = if view.in_fight() {
            (&plan.fight_space, &plan.fight_choices)
        } else {
            let climb = plan.climb.as_ref()?;
            (&climb.space, &climb.stages[spot(view).stage(view.rules)].choices)
        };
        let items = view.item_indices().map(|item| self.kind(item));
        let kit = space.find_parts(items, view.own_abilities(), view.lich_health())?;
        let choices = &choices[usize::from(self.kind(view.card_index()))];
        Some(Entry { choices: &choices[self.grid.place(kit, view.meters())], drinks: &space.drinks[kit] })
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

/// One position in a plan.
#[derive(Clone, Copy)]
struct Entry<'a> {
    /// See [`Choice::read`].
    choices: &'a u8,
    drinks: &'a [Drink],
}

/// One thread's use of the expert.
pub(super) struct ExpertPlayer<'a> {
    expert: &'a Expert,
    /// By lane: what [`Self::look_up`] last found.
    entries: [Option<Entry<'a>>; BLOCK],
}

impl<'a> ExpertPlayer<'a> {
    pub(super) fn new(expert: &'a Expert) -> Self {
        Self { expert, entries: [None; BLOCK] }
    }

    /// Finds these games in the plan. It must come just before `drink`, `take_on` and `reroll`.
    ///
    /// A plan is far larger than the processor's caches. Reading every game's entry in one short loop
    /// lets the waits for memory overlap.
    pub(super) fn look_up(&mut self, games: Views) {
        for view in games.each() {
            self.entries[view.lane()] = self.expert.entry(&view);
        }
        let mut read = 0;
        for view in games.each() {
            read |= self.entries[view.lane()].map_or(0, |entry| *entry.choices);
        }
        std::hint::black_box(read);
    }

    #[inline]
    fn choice(&self, view: &View) -> Option<Choice> {
        self.entries[view.lane()].map(|entry| Choice::read(*entry.choices, view.failed()))
    }
}

impl Strategy for ExpertPlayer<'_> {
    fn drink(&self, view: &View) -> Option<usize> {
        let Some(entry) = self.entries[view.lane()] else { return self.expert.fallback.drink(view) };
        let Choice::Drink(nth) = Choice::read(*entry.choices, view.failed()) else { return None };
        view.item_indices().position(|item| self.expert.kind(item) == entry.drinks[nth].potion)
    }

    fn take_on(&self, view: &View) -> bool {
        self.choice(view)
            .map_or_else(|| self.expert.fallback.take_on(view), |choice| choice != Choice::Resist)
    }

    fn reroll(&self, view: &View) -> bool {
        self.choice(view)
            .map_or_else(|| self.expert.fallback.reroll(view), |choice| choice != Choice::Proceed)
    }

    /// Of equally good items to give up, it takes the newest.
    fn make_room(&self, view: &View) -> usize {
        let kit = self.expert.kit(view);
        let (mut best_slot, mut best_chance) = (None, 0);
        for (slot, gain) in view.item_gains().enumerate() {
            let meters = view.meters().after(gain, view.meter_cap());
            if let Some(chance) = self.expert.outlook(view, kit.without(slot), meters, Onward::AfterThisCard)
                && chance >= best_chance
            {
                (best_slot, best_chance) = (Some(slot), chance);
            }
        }
        best_slot.unwrap_or_else(|| self.expert.fallback.make_room(view))
    }

    fn shortcut(&self, view: &View) -> bool {
        let outlook = |from| self.expert.outlook(view, self.expert.kit(view), view.meters(), from);
        match (outlook(Onward::FloorAbove), outlook(Onward::AfterThisCard)) {
            (Some(taken), Some(declined)) => taken >= declined,
            _ => self.expert.fallback.shortcut(view),
        }
    }
}
