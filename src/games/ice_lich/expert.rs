//! The expert: it plays the fight exactly, and plans the climb as if cards were drawn with replacement.
//!
//! The plan knows what each deck holds and what is in hand, and nothing of the order of any deck.

use rayon::prelude::*;

use super::cards::{Character, Deck};
use super::meters::{Meters, Packed};
use super::odds::{Ahead, Choice, Fight, Grid, Kit, Model, Phase, Space, Sweeper};
use super::rules::Rules;
use super::state::Spot;
use super::strategy::{Options, Strategy};
use super::view::View;
use crate::words::listed;

/// The budget for one character's fight, and again for its climb: steps of work, and bytes kept.
/// Past eight characters it is shared out.
const WORK: usize = 1_000_000_000;
const BYTES: usize = 24 << 20;
const CHARACTERS_AT_FULL_BUDGET: usize = 8;

/// How far a Lich that heals is followed, which keeps the plan small.
const HEALING: i8 = 6;

/// The fewest sweeps in which a fight is likely to settle.
const FEWEST_SWEEPS: usize = 25;
const SETTLED: f64 = 1e-9;

pub(super) struct Expert {
    model: Model,
    grid: Grid,
    /// By character; `None` where even the fight is too large.
    plans: Vec<Option<Plan>>,
    fallback: Options,
}

struct Plan {
    fight_space: Space,
    fight_choices: Vec<Vec<u8>>,
    climb: Option<Climb>,
}

struct Climb {
    space: Space,
    /// By [`stage_of`].
    stages: Vec<Stage>,
}

/// One spot in the tower: its room, then its event.
#[derive(Default)]
struct Stage {
    /// By kind of card, then by position.
    choices: Vec<Vec<u8>>,
    /// The chance of winning from each position, in 65,535ths.
    after_room: Vec<u16>,
    after_event: Vec<u16>,
}

fn stage_of(rules: &Rules, spot: Spot) -> usize {
    let on_floor = 2 * usize::from(spot.face_down) + usize::from(spot.stairs_to_come);
    usize::from(spot.floor - 1) * 2 * (usize::from(rules.rooms_per_floor) + 1) + on_floor
}

fn coarse(chances: &[f64]) -> Vec<u16> {
    chances.iter().map(|chance| (chance * f64::from(u16::MAX) + 0.5) as u16).collect()
}

impl Expert {
    pub(super) fn prepare(rules: &Rules, fallback: Options, advance: &(dyn Fn(f64) + Sync)) -> Self {
        let mut expert =
            Self { model: Model::new(rules), grid: Grid::new(rules.meter_cap), plans: Vec::new(), fallback };
        let plans =
            rules.characters.par_iter().with_max_len(1).map(|character| expert.plan(rules, character));
        expert.plans = plans.inspect(|_| advance(1.0 / rules.characters.len() as f64)).collect();
        expert
    }

    fn plan(&self, rules: &Rules, character: &Character) -> Option<Plan> {
        let (model, len) = (&self.model, self.grid.len());
        let share = rules.characters.len().div_ceil(CHARACTERS_AT_FULL_BUDGET);
        // A kit has a cost of its own, however few its meters.
        let (passes, kit_bytes) = (WORK / share / len.max(200), BYTES / share / len.max(200));
        let fight_limits = (kit_bytes / (model.of(Deck::Lich).count() + 16), passes / FEWEST_SWEEPS);
        let start = Kit::new([], character.abilities, rules.lich_health);
        let climb = match rules.floors {
            0 => None,
            _ => Some(Space::explore(model, Phase::climb(rules, character), &[start], fight_limits)?),
        };
        let arrivals = climb.as_ref().map_or(std::slice::from_ref(&start), |space| &space.kits);
        let phase = Phase::fight(rules, true).healing_at_most(HEALING, arrivals);
        let fight_space = Space::explore(model, phase, arrivals, fight_limits)?;
        let fight = Fight::solve(
            &mut Sweeper::new(model, &fight_space, self.grid),
            SETTLED,
            passes / fight_space.passes,
        )?;

        let stages =
            rules.rooms() + usize::from(rules.floors_with_stairs) * usize::from(rules.rooms_per_floor);
        let kinds = model
            .kinds
            .iter()
            .filter(|kind| matches!(kind.deck, Deck::Room | Deck::Event | Deck::Stairs))
            .count();
        let fits = |space: &Space| {
            stages * space.passes <= passes && stages * space.kits.len() * (kinds + 4) <= kit_bytes
        };
        let climb = climb.filter(fits).and_then(|space| {
            let places: Vec<usize> =
                space.kits.iter().map(|&kit| fight_space.find(kit)).collect::<Option<_>>()?;
            let on_arrival =
                places.into_iter().flat_map(|kit| &fight.chances[kit * len..][..len]).copied().collect();
            Some(Climb { stages: self.plan_climb(rules, &space, on_arrival), space: space.finished() })
        });
        Some(Plan { fight_space: fight_space.finished(), fight_choices: fight.choices, climb })
    }

    /// Works down from the top floor. `upstairs` holds the chances at the foot of the floor above.
    fn plan_climb(&self, rules: &Rules, space: &Space, mut upstairs: Vec<f64>) -> Vec<Stage> {
        let mut sweeper = Sweeper::new(&self.model, space, self.grid);
        let mut stages: Vec<Stage> = Vec::new();
        stages.resize_with(
            stage_of(rules, Spot { floor: rules.floors + 1, ..Spot::default() }),
            Stage::default,
        );
        for floor in (1..=rules.floors).rev() {
            let has_stairs = floor <= rules.floors_with_stairs;
            // By the rooms still face down: the chances as the stairs card is turned up.
            let mut at_stairs: Vec<Vec<f64>> = Vec::new();
            let mut at_room = Vec::new();
            let mut foot = Vec::new();
            for stairs_to_come in [false, true].into_iter().take(1 + usize::from(has_stairs)) {
                for rooms in 0..=rules.rooms_per_floor {
                    let face_down = rooms + u8::from(stairs_to_come);
                    let after_event = match (rooms, stairs_to_come) {
                        (0, false) => upstairs.clone(),
                        (_, false) => at_room.clone(),
                        (0, true) => at_stairs[0].clone(),
                        (_, true) => {
                            let mix =
                                |(room, stairs)| (room * f64::from(rooms) + stairs) / f64::from(face_down);
                            at_room.iter().zip(&at_stairs[usize::from(rooms)]).map(mix).collect()
                        }
                    };
                    if rooms == rules.rooms_per_floor && stairs_to_come == has_stairs {
                        foot = after_event;
                        break;
                    }
                    let mut choices = vec![Vec::new(); self.model.kinds.len()];
                    let mut ahead =
                        Ahead { onward: &after_event, past_event: &after_event, shortcut: &upstairs };
                    let after_room = match rules.deck(Deck::Event) {
                        [] => after_event.clone(),
                        _ => sweeper.draw(Deck::Event, ahead, &mut choices),
                    };
                    ahead.onward = &after_room;
                    if rooms < rules.rooms_per_floor {
                        at_room = sweeper.draw(Deck::Room, ahead, &mut choices);
                    }
                    if has_stairs && !stairs_to_come {
                        at_stairs.push(sweeper.draw(Deck::Stairs, ahead, &mut choices));
                    }
                    stages[stage_of(rules, Spot { floor, face_down, stairs_to_come })] =
                        Stage { choices, after_room: coarse(&after_room), after_event: coarse(&after_event) };
                }
            }
            upstairs = foot;
        }
        stages
    }

    /// What could not be planned.
    pub(super) fn notes(&self, rules: &Rules) -> Vec<String> {
        let note = |lacks: fn(&Option<Plan>) -> bool, what: &str| {
            let ids = rules.characters.iter().zip(&self.plans).filter(|(_, plan)| lacks(plan));
            let ids: Vec<&str> = ids.map(|(character, _)| character.id.as_str()).collect();
            let whom = if ids.len() == self.plans.len() {
                String::new()
            } else {
                format!(" for {}", listed(&ids, "and"))
            };
            (!ids.is_empty())
                .then(|| format!("These rules are too large for the expert to plan exactly{whom}: {what}."))
        };
        let whole =
            note(Option::is_none, "it falls back on its options, which by default are those of steady");
        let no_climb = |plan: &Option<Plan>| plan.as_ref().is_some_and(|plan| plan.climb.is_none());
        let climb = note(no_climb, "it plays the fight exactly, and falls back on its options for the climb");
        whole.into_iter().chain(climb.filter(|_| rules.floors > 0)).collect()
    }

    fn kind(&self, card: u16) -> u16 {
        self.model.kind_of[usize::from(card)]
    }

    fn kit(&self, view: &View) -> Kit {
        let items = view.state.pack.items().iter().map(|item| self.kind(item.card));
        Kit::new(items, view.state.abilities, view.state.lich_health)
    }

    /// The planned choice, with a drink given as a place among the items held.
    fn choice(&self, view: &View) -> Option<Choice> {
        let plan = self.plans[view.state.character].as_ref()?;
        let (space, choices) = match &plan.climb {
            _ if view.in_fight() => (&plan.fight_space, &plan.fight_choices),
            Some(climb) => (&climb.space, &climb.stages[stage_of(view.rules, view.state.spot)].choices),
            None => return None,
        };
        let held = self.kit(view);
        let kit = space.find(held)?;
        let byte = choices[usize::from(self.kind(view.state.card))][self.grid.place(kit, view.meters())];
        match Choice::read(byte, view.failed()) {
            Choice::Drink(nth) => {
                held.items().iter().position(|&it| it == space.potions[kit][nth].0).map(Choice::Drink)
            }
            other => Some(other),
        }
    }

    /// The chance of winning with this kit and these meters, once this card is done or from the floor above.
    fn outlook(&self, view: &View, kit: Kit, meters: Meters, upstairs: bool) -> Option<u16> {
        let climb = self.plans[view.state.character].as_ref()?.climb.as_ref()?;
        let spot = if upstairs { Spot { floor: view.floor(), ..Spot::default() } } else { view.state.spot };
        let stage = &climb.stages[stage_of(view.rules, spot)];
        let chances =
            if upstairs || view.card().deck == Deck::Event { &stage.after_event } else { &stage.after_room };
        Some(chances[self.grid.place(climb.space.find(kit)?, meters)])
    }
}

impl Strategy for Expert {
    fn drink(&self, view: &View) -> Option<usize> {
        match self.choice(view) {
            Some(Choice::Drink(slot)) => Some(slot),
            Some(_) => None,
            None => self.fallback.drink(view),
        }
    }

    fn take_on(&self, view: &View) -> bool {
        self.choice(view).map_or_else(|| self.fallback.take_on(view), |choice| choice != Choice::Resist)
    }

    fn reroll(&self, view: &View) -> bool {
        self.choice(view).map_or_else(|| self.fallback.reroll(view), |choice| choice != Choice::Proceed)
    }

    fn make_room(&self, view: &View) -> usize {
        let kit = self.kit(view);
        let outlook = |(slot, &item): (usize, &u16)| {
            let meters =
                view.state.meters.after(Packed::new(self.model.item(item).meters), view.rules.caps).meters();
            Some((self.outlook(view, kit.without(slot), meters, false)?, slot))
        };
        let best = kit.items().iter().enumerate().filter_map(outlook).max();
        best.map_or_else(|| self.fallback.make_room(view), |(_, slot)| slot)
    }

    fn shortcut(&self, view: &View) -> bool {
        let outlook = |upstairs| self.outlook(view, self.kit(view), view.meters(), upstairs);
        outlook(true).zip(outlook(false)).map_or_else(|| self.fallback.shortcut(view), |(up, on)| up >= on)
    }
}
