//! Exact odds against the Lich under best play, with no items.

use rayon::prelude::*;

use super::cards::{Character, Deck};
use super::fight_graph::{FightGraph, Refusal};
use super::meters::Meters;
use super::odds::{Choice, Fight, Grid, Iteration, Kit, Limits, Model, Phase, Space, Sweeper};
use super::own_rules::{Moment, Owner, Rule};
use super::rules::{MAX_FIGHT_CARDS, Rules};
use crate::engine::metric::{Metric, Unit};
use crate::engine::settings::Settings;
use crate::error::{Problem, Problems};
use crate::words::{listed, quoted, thousands};

pub(crate) static FIGHT_WIN_RATE: Metric =
    Metric::new("fight_win_rate", "chance against the Lich", Unit::Rate);
pub(crate) static ARRIVAL_WIN_RATE: Metric =
    Metric::new("arrival_win_rate", "chance against the Lich", Unit::Rate);

/// The most positions that are solved for one character, and for each kind of Lich card.
const MAX_STATES: usize = 1_000_000;
const MAX_STATES_BY_KIND: usize = 10_000_000;

/// A kit has a cost of its own, so it counts as at least this many states.
const LEAST_KIT_SIZE: usize = 50;

/// Under own rules: the most positions for one character, and for all together.
const MAX_POSITIONS: usize = 300_000;
const MAX_POSITIONS_IN_ALL: usize = 2_400_000;

const ESTIMATE: &str = "`simulate --set floors=0` estimates any fight.";

/// A chance that moves by less in one sweep is within a billionth after a thousand more.
const SETTLED: f64 = 1e-12;

/// One character's fight, checked to be small enough.
pub(crate) struct Puzzle<'a> {
    solver: &'a Solver,
    character: &'a Character,
    positions: Positions,
}

enum Positions {
    Kits(Space),
    /// Under own rules.
    Graph(FightGraph),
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
    /// Empty under own rules, since a re-roll may then depend on the dice and on counters.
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

    /// Each character's fight, unless one cannot be solved exactly.
    pub(crate) fn puzzles(&self) -> Result<Vec<Puzzle<'_>>, Problem> {
        if self.rules.lich_cards_run_out {
            let cause = "`solve` cannot follow `lich_cards = \"run-out\"`, under which the odds depend on the discards";
            return Err(Problem::new(cause).fix(format!("Set `lich_cards` to `put-back`. {ESTIMATE}")));
        }
        let has_own_rules = self.rules_of_the_fight().next().is_some();
        let puzzle = |(place, character)| {
            let positions = if has_own_rules {
                Positions::Graph(self.graph(place)?)
            } else {
                Positions::Kits(self.space(character)?)
            };
            Ok(Puzzle { solver: self, character, positions })
        };
        // A refusal nearly always holds for every character, so the first is tried alone.
        let first = puzzle((0, &self.rules.characters[0]))?;
        let rest: Vec<_> =
            self.rules.characters.par_iter().enumerate().skip(1).with_max_len(1).map(puzzle).collect();
        [Ok(first)].into_iter().chain(rest).collect()
    }

    /// The own rules that might be tried in a game with no climb.
    fn rules_of_the_fight(&self) -> impl Iterator<Item = &Rule> {
        let own = &self.rules.own;
        own.set.rules.iter().filter(|rule| {
            let is_present = match own.owner(rule) {
                Owner::Everybody | Owner::Character(_) => true,
                Owner::Card(card) => self.rules.card(card).deck == Deck::Lich,
                Owner::Item(_) | Owner::Lore(_) | Owner::NotPlayed => false,
            };
            is_present && !matches!(rule.moment, Moment::FloorStart | Moment::FloorEnd | Moment::Shortcut)
        })
    }

    fn space(&self, character: &Character) -> Result<Space, Problem> {
        let kinds = self.model.of(Deck::Lich).count();
        let most = MAX_STATES.min(MAX_STATES_BY_KIND / kinds);
        let most_kits = most / Grid::new(self.rules.meter_cap).len().max(LEAST_KIT_SIZE);
        let limits = Limits { kits: most_kits, passes: usize::MAX };
        let (phase, start) = (Phase::fight(&self.rules, false), self.start(character));
        Space::explore(&self.model, phase, &[start], limits).ok_or_else(|| {
            let (id, most) = (quoted(&character.id), thousands(most as u64));
            Problem::new(format!("the fight of {id} has more states than the limit of {most}")).fix(format!(
                "Lower `meter_cap` or `lich_health`, or let fewer Lich cards change abilities. {ESTIMATE}"
            ))
        })
    }

    fn graph(&self, character: usize) -> Result<FightGraph, Problem> {
        let (rules, cap) = (&self.rules, self.rules.meter_cap);
        let start = rules.characters[character].meters;
        let mut arrivals = Vec::new();
        for health in 1..=cap {
            arrivals.extend((0..=cap).map(|luck| Meters { health, luck, ..start }));
        }
        let most = MAX_POSITIONS.min(MAX_POSITIONS_IN_ALL / rules.characters.len());
        let unfollowed = |rule: usize, reason: &str| {
            let id = &rules.own.set.rules[rule].label.id;
            Problem::new(format!("`solve` cannot follow the rule {}, which {reason}", quoted(id)))
                .fix(format!("Leave it out with `--set rules.{id}.enabled=false`. {ESTIMATE}"))
        };
        FightGraph::explore(rules, character, &arrivals, most).map_err(|refusal| match refusal {
            Refusal::DrawsItem(rule) => unfollowed(rule, "draws an item"),
            Refusal::ReadsClimb(rule) => unfollowed(rule, "depends on the climb"),
            Refusal::TooLarge => {
                let ids: Vec<String> = self.rules_of_the_fight().map(|rule| quoted(&rule.label.id)).collect();
                let (ids, who) = (listed(&ids, "and"), quoted(&rules.characters[character].id));
                Problem::new(format!("under {ids}, the fight of {who} has too many states to solve")).fix(format!(
                    "Lower `meter_cap` or `lich_health`, or switch off rules that throw dice, or change counters \
                     or abilities. {ESTIMATE}"
                ))
            }
        })
    }

    fn start(&self, character: &Character) -> Kit {
        Kit::new([], character.abilities, self.rules.lich_health)
    }
}

impl Puzzle<'_> {
    pub(crate) fn solve(&self) -> Solution {
        match &self.positions {
            Positions::Kits(space) => self.solve_kits(space),
            Positions::Graph(graph) => {
                let chances = graph.solve(SETTLED);
                let amounts_of_luck = self.solver.rules.meter_cap as usize + 1;
                Solution {
                    chance: chances[0],
                    luck: self.character.meters.luck as usize,
                    on_arrival: chances[1..].chunks(amounts_of_luck).map(<[f64]>::to_vec).collect(),
                    advice: Vec::new(),
                }
            }
        }
    }

    fn solve_kits(&self, space: &Space) -> Solution {
        let Solver { rules, model } = self.solver;
        let (grid, cap, start) = (Grid::new(rules.meter_cap), rules.meter_cap, self.character.meters);
        let mut sweeper = Sweeper::new(model, space, grid);
        let fight = Fight::solve(&mut sweeper, Iteration::Jacobi, SETTLED, MAX_FIGHT_CARDS, &|| true)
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
            let roll = kind.face.roll.to_string().to_uppercase();
            let by_level = |luck| (1..=cap).map(|level| rerolls(luck, level)).collect();
            Advice {
                attack: format!("{roll} {}: {penalty}", kind.face.target),
                rerolls: (1..=cap).map(by_level).collect(),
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
