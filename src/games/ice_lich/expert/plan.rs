//! Working out one character's plan, within a budget.

use super::choice_rows::{RowPool, RowStarts};
use crate::games::ice_lich::cards::{Character, Deck};
use crate::games::ice_lich::odds::{Ahead, Fight, Grid, Kit, Limits, Model, Phase, Space, Sweeper};
use crate::games::ice_lich::rules::Rules;

/// The budget for one character's fight, and again for its climb: steps of work, and bytes kept.
/// Past eight characters it is shared out.
const WORK: usize = 1_000_000_000;
const BYTES: usize = 24 << 20;
const CHARACTERS_AT_FULL_BUDGET: usize = 8;

/// A kit has a cost of its own, so it counts as at least this many settings of the meters.
const LEAST_KIT_SIZE: usize = 200;

/// Bytes for each position besides its choices: two `f64` chances in the fight, two `u16` on the climb.
const FIGHT_BYTES: usize = 2 * size_of::<f64>();
const CLIMB_BYTES: usize = 2 * size_of::<u16>();

/// How far a Lich that heals is followed, which keeps the plan small.
const HEALING: i8 = 6;

/// The fewest sweeps in which a fight is likely to settle.
const FEWEST_SWEEPS: usize = 25;
const SETTLED: f64 = 1e-9;

/// A fight with less chance than this, under best play, is all but lost.
const DOOMED_BELOW: f64 = 0.1;

pub(super) struct Plan {
    pub(super) fight_space: Space,
    pub(super) fight_rows: RowStarts,
    /// By position in the fight: whether its chance of winning is below [`DOOMED_BELOW`].
    pub(super) doomed: Box<[bool]>,
    /// The choices of the fight and of every stage.
    pub(super) rows: Box<[u8]>,
    /// `None` if there is no climb, or it is too large.
    pub(super) climb: Option<Climb>,
}

pub(super) struct Climb {
    pub(super) space: Space,
    /// By [`Spot::stage`].
    pub(super) stages: Vec<Stage>,
}

/// The plan for one spot: its room, then its event.
#[derive(Default)]
pub(super) struct Stage {
    pub(super) rows: RowStarts,
    /// The chance of winning from each position, in 65,535ths.
    pub(super) after_room: Vec<u16>,
    pub(super) after_event: Vec<u16>,
}

/// Where in the tower a card is turned up.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// From 1.
    pub(super) floor: u8,
    /// This floor's cards that are still face down.
    pub(super) face_down: u8,
    /// Whether the floor's stairs card is among them.
    pub(super) stairs_to_come: bool,
}

impl Spot {
    pub(super) fn last_on(floor: u8) -> Self {
        Self { floor, face_down: 0, stairs_to_come: false }
    }

    /// Its place among the stages. Each number of cards face down has two: with the stairs to come, and without.
    #[inline]
    pub(super) fn stage(self, rules: &Rules) -> usize {
        let floors_below = usize::from(self.floor - 1) * (usize::from(rules.rooms_per_floor) + 1);
        2 * (floors_below + usize::from(self.face_down)) + usize::from(self.stairs_to_come)
    }
}

pub(super) struct Planner<'a> {
    pub(super) rules: &'a Rules,
    pub(super) model: &'a Model,
    pub(super) grid: Grid,
}

impl Planner<'_> {
    /// `None` if even the fight is too large.
    pub(super) fn plan(&self, character: &Character) -> Option<Plan> {
        let Self { rules, model, grid } = *self;
        let share = rules.characters.len().div_ceil(CHARACTERS_AT_FULL_BUDGET);
        let kit_size = grid.len().max(LEAST_KIT_SIZE);
        let (passes, kit_bytes) = (WORK / share / kit_size, BYTES / share / kit_size);
        let limits = Limits {
            kits: kit_bytes / (model.of(Deck::Lich).count() + FIGHT_BYTES),
            passes: passes / FEWEST_SWEEPS,
        };
        let start = Kit::new([], character.abilities, rules.lich_health);
        let climb_space = match rules.floors {
            0 => None,
            _ => Some(Space::explore(model, Phase::climb(rules, character), &[start], limits)?),
        };
        let arrivals = climb_space.as_ref().map_or(std::slice::from_ref(&start), |space| &space.kits);
        let phase = Phase::fight(rules, true).healing_at_most(HEALING, arrivals);
        let fight_space = Space::explore(model, phase, arrivals, limits)?;
        let mut sweeper = Sweeper::new(model, &fight_space, grid);
        let fight = Fight::solve(&mut sweeper, SETTLED, passes / fight_space.passes)?;

        let mut pool = RowPool::new(grid.len());
        let fight_rows = pool.add(&fight.choices, fight_space.kits.len());
        let doomed = fight.chances.iter().map(|&chance| chance < DOOMED_BELOW).collect();
        let mut climb = None;
        if let Some(space) = climb_space
            && self.climb_fits(&space, passes, kit_bytes)
            && let Some(on_arrival) = self.chances_on_arrival(&space, &fight_space, &fight)
        {
            climb = Some(Climb {
                stages: self.plan_climb(&space, on_arrival, &mut pool),
                space: space.finished(),
            });
        }
        Some(Plan { fight_space: fight_space.finished(), fight_rows, doomed, rows: pool.into_bytes(), climb })
    }

    fn climb_fits(&self, space: &Space, passes: usize, kit_bytes: usize) -> bool {
        let rules = self.rules;
        let stages =
            rules.rooms() + usize::from(rules.floors_with_stairs) * usize::from(rules.rooms_per_floor);
        let kinds = self.model.kinds.iter().filter(|kind| kind.deck.is_of_climb()).count();
        stages * space.passes <= passes && stages * space.kits.len() * (kinds + CLIMB_BYTES) <= kit_bytes
    }

    /// The chance of winning the fight, from each position of the climb.
    fn chances_on_arrival(&self, climb: &Space, fight_space: &Space, fight: &Fight) -> Option<Vec<f64>> {
        let (len, mut chances) = (self.grid.len(), Vec::new());
        for &kit in &climb.kits {
            chances.extend_from_slice(&fight.chances[fight_space.find(kit)? * len..][..len]);
        }
        Some(chances)
    }

    /// Works down from the top floor.
    fn plan_climb(&self, space: &Space, on_arrival: Vec<f64>, pool: &mut RowPool) -> Vec<Stage> {
        let mut sweeper = Sweeper::new(self.model, space, self.grid);
        let mut stages = Vec::new();
        stages.resize_with(Spot::last_on(self.rules.floors + 1).stage(self.rules), Stage::default);
        let mut upstairs = on_arrival;
        for floor in (1..=self.rules.floors).rev() {
            upstairs = self.plan_floor(floor, &upstairs, &mut sweeper, &mut stages, pool);
        }
        stages
    }

    /// Works back from a floor's last card. `upstairs` holds the chances at the start of the floor above.
    /// Returns those at the start of this one.
    fn plan_floor(
        &self,
        floor: u8,
        upstairs: &[f64],
        sweeper: &mut Sweeper,
        stages: &mut [Stage],
        pool: &mut RowPool,
    ) -> Vec<f64> {
        let rules = self.rules;
        let has_stairs = floor <= rules.floors_with_stairs;
        // By the rooms still face down: the chances as the stairs card is turned up.
        let mut at_stairs: Vec<Vec<f64>> = Vec::new();
        // The chances as the next room is turned up.
        let mut at_room = Vec::new();
        let (mut rooms, mut stairs_to_come) = (0, false);
        loop {
            let after_event = match (rooms, stairs_to_come) {
                (0, false) => upstairs.to_vec(),
                (_, false) => at_room.clone(),
                (0, true) => at_stairs[0].clone(),
                (_, true) => room_or_stairs(&at_room, &at_stairs[usize::from(rooms)], rooms),
            };
            let all_rooms_to_come = rooms == rules.rooms_per_floor;
            if all_rooms_to_come && stairs_to_come == has_stairs {
                return after_event;
            }
            let mut choices = vec![Vec::new(); self.model.kinds.len()];
            let mut ahead = Ahead { onward: &after_event, past_event: &after_event, shortcut: upstairs };
            let after_room = match rules.deck(Deck::Event) {
                [] => after_event.clone(),
                _ => sweeper.draw(Deck::Event, ahead, &mut choices),
            };
            ahead.onward = &after_room;
            if !all_rooms_to_come {
                at_room = sweeper.draw(Deck::Room, ahead, &mut choices);
            }
            if has_stairs && !stairs_to_come {
                at_stairs.push(sweeper.draw(Deck::Stairs, ahead, &mut choices));
            }
            let spot = Spot { floor, face_down: rooms + u8::from(stairs_to_come), stairs_to_come };
            let rows = pool.add(&choices, upstairs.len() / self.grid.len());
            stages[spot.stage(rules)] =
                Stage { rows, after_room: rounded(&after_room), after_event: rounded(&after_event) };
            // The spots after the stairs come first, because those before them depend on them.
            (rooms, stairs_to_come) = if all_rooms_to_come { (0, true) } else { (rooms + 1, stairs_to_come) };
        }
    }
}

/// The chances before a card that is any of `rooms` rooms or the stairs, all equally likely.
fn room_or_stairs(at_room: &[f64], at_stairs: &[f64], rooms: u8) -> Vec<f64> {
    let rooms = f64::from(rooms);
    at_room.iter().zip(at_stairs).map(|(room, stairs)| (room * rooms + stairs) / (rooms + 1.0)).collect()
}

fn rounded(chances: &[f64]) -> Vec<u16> {
    chances.iter().map(|chance| (chance * f64::from(u16::MAX) + 0.5) as u16).collect()
}
