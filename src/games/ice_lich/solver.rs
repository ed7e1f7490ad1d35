//! Exact odds against the Lich under best play, with no items.

use super::cards::{Character, Deck};
use super::meters::Meters;
use super::odds::{Choice, Fight, Grid, Kit, Limits, Model, Phase, Space, Sweeper};
use super::rules::{MAX_FIGHT_CARDS, Rules};
use crate::engine::metric::{Metric, Unit};
use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::words::{quoted, thousands};

pub(crate) static FIGHT_WIN_RATE: Metric =
    Metric::new("fight_win_rate", "chance against the Lich", Unit::Rate);
pub(crate) static ARRIVAL_WIN_RATE: Metric =
    Metric::new("arrival_win_rate", "chance against the Lich", Unit::Rate);

/// The most positions that are solved for one character, and for each kind of Lich card.
const MAX_STATES: usize = 1_000_000;
const MAX_STATES_BY_KIND: usize = 10_000_000;

/// A chance that moves by less in one sweep is within a billionth after a thousand more.
const SETTLED: f64 = 1e-12;

/// One character's fight, checked to be small enough.
pub(crate) struct Puzzle<'a> {
    solver: &'a Solver,
    character: &'a Character,
    space: Space,
}

pub(crate) struct Solver {
    rules: Rules,
    model: Model,
}

pub(crate) struct Solution {
    /// From the character's starting meters.
    pub(crate) chance: f64,
    /// At the start.
    pub(crate) luck: usize,
    /// By health from 1, then by luck from 0, with sanity as at the start.
    pub(crate) on_arrival: Vec<Vec<f64>>,
    pub(crate) advice: Vec<Advice>,
}

/// When to re-roll against one kind of Lich card, with the Lich unhurt.
pub(crate) struct Advice {
    /// Such as `dex, health -2`.
    pub(crate) attack: String,
    /// By luck from 1, then by the meter that it threatens from 1: whether a re-roll is best. The other
    /// meter is as at the start.
    pub(crate) rerolls: Vec<Vec<bool>>,
}

impl Solver {
    pub(crate) fn new(settings: &Settings) -> Result<Self, Problems> {
        let rules = Rules::new(settings)?;
        Ok(Self { model: Model::new(&rules), rules })
    }

    /// Each character's fight, unless one has too many states.
    pub(crate) fn puzzles(&self) -> Result<Vec<Puzzle<'_>>, Problem> {
        let kinds = self.model.of(Deck::Lich).count();
        let most = MAX_STATES.min(MAX_STATES_BY_KIND / kinds);
        // A kit has a cost of its own, however few its meters.
        let most_kits = most / Grid::new(self.rules.meter_cap).len().max(50);
        let limits = Limits { kits: most_kits, passes: usize::MAX };
        let puzzle = |character| {
            let (phase, start) = (Phase::fight(&self.rules, false), self.start(character));
            let space = Space::explore(&self.model, phase, &[start], limits).ok_or_else(|| {
                let (id, most) = (quoted(&character.id), thousands(most as u64));
                Problem::new(format!("the fight of {id} has more states than the limit of {most}")).fix(
                    "Lower `meter_cap` or `lich_health`, or let fewer Lich cards change abilities. \
                     `simulate --set floors=0` estimates any fight.",
                )
            })?;
            Ok(Puzzle { solver: self, character, space })
        };
        self.rules.characters.iter().map(puzzle).collect()
    }

    fn start(&self, character: &Character) -> Kit {
        Kit::new([], character.abilities, self.rules.lich_health)
    }
}

impl Puzzle<'_> {
    pub(crate) fn solve(&self) -> Solution {
        let Solver { rules, model } = self.solver;
        let (grid, cap, start) = (Grid::new(rules.meter_cap), rules.meter_cap, self.character.meters);
        let fight = Fight::solve(&mut Sweeper::new(model, &self.space, grid), SETTLED, MAX_FIGHT_CARDS)
            .expect("no fight goes past its longest");
        // The starting kit was the first to be explored.
        let place = |meters| grid.place(0, meters);
        let by_luck = |health| {
            (0..=cap).map(|luck| fight.chances[place(Meters { health, luck, ..start })].min(1.0)).collect()
        };
        let advice = model.of(Deck::Lich).map(|(index, kind)| {
            let stake = kind.face.penalty.worst();
            let maddens = stake.sanity < stake.health;
            let rerolls = |luck, level| {
                let meters = if maddens {
                    Meters { sanity: level, luck, ..start }
                } else {
                    Meters { health: level, luck, ..start }
                };
                Choice::read(fight.choices[usize::from(index)][place(meters)], true) == Choice::Resist
            };
            let penalty = if kind.face.penalty.is_nothing() {
                "harmless".to_owned()
            } else {
                kind.face.penalty.to_string()
            };
            Advice {
                attack: format!(
                    "{} {}: {penalty}",
                    kind.face.roll.to_string().to_uppercase(),
                    kind.face.target
                ),
                rerolls: (1..=cap)
                    .map(|luck| (1..=cap).map(|level| rerolls(luck, level)).collect())
                    .collect(),
            }
        });
        Solution {
            chance: fight.chances[place(start)].min(1.0),
            luck: start.luck as usize,
            on_arrival: (1..=cap).map(by_luck).collect(),
            advice: advice.collect(),
        }
    }
}
