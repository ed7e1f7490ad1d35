//! Working out one character's plan, within a budget.

use super::choice_rows::{RowPool, RowStarts};
use crate::games::ice_lich::cards::{Character, Deck};
use crate::games::ice_lich::odds::{
    Ahead, CERTAIN, Fight, Grid, Iteration, Kit, Limits, Model, Phase, Space, Sweeper,
};
use crate::games::ice_lich::rules::Rules;

/// The budget for one character's fight, and again for its climb: steps of work, and bytes kept.
/// Past eight characters it is shared out.
const WORK: usize = 1_000_000_000;
const BYTES: usize = 24 << 20;
pub(super) const CHARACTERS_AT_FULL_BUDGET: usize = 8;

/// A kit has a cost of its own, so it counts as at least this many settings of the meters.
const LEAST_KIT_SIZE: usize = 200;

/// Bytes for each position besides its choices: two `f64` chances in the fight, two `u16` on the climb.
const FIGHT_BYTES: usize = 2 * size_of::<f64>();
const CLIMB_BYTES: usize = 2 * size_of::<u16>();

/// How far a Lich that heals is followed, which keeps the plan small.
const HEALING: i8 = 6;

/// The fewest sweeps in which a fight is likely to settle.
const FEWEST_SWEEPS: usize = 25;
const SETTLED: f64 = 1e-6;

/// About what one pass of an encounter takes to keep.
const BYTES_IN_A_PASS: usize = 12;

pub(super) struct Plan {
    pub(super) fight_space: Space,
    pub(super) fight_rows: RowStarts,
    /// The chance of winning from each position of the fight, as in a [`SpotPlan`].
    pub(super) fight_chances: Vec<u16>,
    /// The choices of the fight and of every spot.
    pub(super) rows: Box<[u8]>,
    /// `None` if there is no climb, or it is too large.
    pub(super) climb: Option<Climb>,
}

impl Plan {
    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_spot = |it: &SpotPlan| it.rows.bytes() + 2 * size_of_val(&it.after_room[..]);
        let of_climb =
            |it: &Climb| BYTES_IN_A_PASS * it.space.passes + it.spots.iter().map(of_spot).sum::<usize>();
        let of_fight = BYTES_IN_A_PASS * self.fight_space.passes + size_of_val(&self.fight_chances[..]);
        of_fight + self.rows.len() + self.climb.as_ref().map_or(0, of_climb)
    }
}

pub(super) struct Climb {
    pub(super) space: Space,
    /// By [`Spot::index`].
    pub(super) spots: Vec<SpotPlan>,
}

/// The plan for one spot: its room, then its event.
#[derive(Default)]
pub(super) struct SpotPlan {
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

    /// Its place among the spots. Each number of cards face down has two: with the stairs to come, and without.
    #[inline]
    pub(super) fn index(self, rules: &Rules) -> usize {
        let floors_below = usize::from(self.floor - 1) * (usize::from(rules.rooms_per_floor) + 1);
        2 * (floors_below + usize::from(self.face_down)) + usize::from(self.stairs_to_come)
    }
}

pub(super) struct Planner<'a> {
    pub(super) rules: &'a Rules,
    pub(super) model: &'a Model,
    pub(super) grid: Grid,
    /// Planning is given up once this is false.
    pub(super) go_on: &'a (dyn Fn() -> bool + Sync),
}

impl Planner<'_> {
    /// `None` if even the fight is too large. It gets one `share`-th of the budget.
    pub(super) fn plan(&self, character: &Character, share: usize) -> Option<Plan> {
        let Self { rules, model, grid, go_on } = *self;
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
        let fight =
            Fight::solve(&mut sweeper, Iteration::GaussSeidel, SETTLED, passes / fight_space.passes, go_on)?;

        let mut pool = RowPool::new(grid.len());
        let fight_rows = pool.add(&fight.choices, fight_space.kits.len());
        let mut climb = None;
        if let Some(space) = climb_space
            && self.climb_fits(&space, passes, kit_bytes)
            && let Some(on_arrival) = self.chances_on_arrival(&space, &fight_space, &fight)
        {
            climb = Some(Climb { spots: self.plan_climb(&space, on_arrival, &mut pool), space });
        }
        Some(Plan {
            fight_space,
            fight_rows,
            fight_chances: rounded(&fight.chances),
            rows: pool.into_bytes(),
            climb,
        })
    }

    fn climb_fits(&self, space: &Space, passes: usize, kit_bytes: usize) -> bool {
        let rules = self.rules;
        let spots =
            rules.rooms() + usize::from(rules.floors_with_stairs) * usize::from(rules.rooms_per_floor);
        let kinds = self.model.kinds.iter().filter(|kind| kind.deck.is_of_climb()).count();
        spots * space.passes <= passes && spots * space.kits.len() * (kinds + CLIMB_BYTES) <= kit_bytes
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
    fn plan_climb(&self, space: &Space, on_arrival: Vec<f64>, pool: &mut RowPool) -> Vec<SpotPlan> {
        let mut sweeper = Sweeper::new(self.model, space, self.grid);
        let mut spots = Vec::new();
        spots.resize_with(Spot::last_on(self.rules.floors + 1).index(self.rules), SpotPlan::default);
        let mut upstairs = on_arrival;
        for floor in (1..=self.rules.floors).rev().take_while(|_| (self.go_on)()) {
            upstairs = self.plan_floor(floor, &upstairs, &mut sweeper, &mut spots, pool);
        }
        spots
    }

    /// Works back from a floor's last card. `upstairs` holds the chances at the start of the floor above.
    /// Returns those at the start of this one.
    fn plan_floor(
        &self,
        floor: u8,
        upstairs: &[f64],
        sweeper: &mut Sweeper,
        spots: &mut [SpotPlan],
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
            spots[spot.index(rules)] =
                SpotPlan { rows, after_room: rounded(&after_room), after_event: rounded(&after_event) };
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
    chances.iter().map(|chance| (chance * f64::from(CERTAIN) + 0.5) as u16).collect()
}
