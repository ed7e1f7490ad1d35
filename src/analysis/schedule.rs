//! How many games each experiment gets, and how much work that is.

use super::experiment::{Experiment, Length, MIN_GAMES, WELL_ENOUGH};
use crate::config::limits::{MAX_GAMES, check_games};
use crate::config::variant::Variant;
use crate::error::Problem;

/// The work of making an expert's plan, in units of a variant's effort.
pub(super) const PLANNING: f64 = 2e6;
/// The numbers of games that a budget chooses from.
const ROUND_NUMBERS: [u64; 9] = [2_000, 5_000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000];
/// Where the budget allows, experts play at least this many games, for the sake of the figures under the headline.
const FEWEST_THAT_ARE_ENOUGH: u64 = 20_000;

/// When an experiment's games end.
#[derive(Clone, Copy)]
pub(super) struct StoppingRule {
    pub(super) least: u64,
    pub(super) most: u64,
    /// Between those, play stops once the watched figures are known this closely.
    pub(super) margin: Option<f64>,
}

impl StoppingRule {
    fn after(games: u64) -> Self {
        Self { least: games, most: games, margin: None }
    }

    /// The counts at which precision is looked at: the least, then a quarter more each time.
    pub(super) fn next_look(self, games: u64) -> u64 {
        (games + games / 4 + 1).next_multiple_of(MIN_GAMES).clamp(self.least, self.most)
    }
}

pub(super) struct Schedule {
    /// By experiment.
    pub(super) stops: Vec<StoppingRule>,
    pub(super) work: f64,
}

impl Schedule {
    /// It fails if the experiments could pass the limit on games.
    pub(super) fn new(experiments: &[Experiment]) -> Result<Self, Problem> {
        let effort = experiments.iter().flat_map(Experiment::all_variants).map(|it| it.workload.effort).sum();
        let (mut stops, mut games, mut work) = (Vec::new(), 0.0, 0.0);
        for experiment in experiments {
            let stop = match experiment.length {
                Length::Games(games) => StoppingRule::after(games),
                Length::Precision(margin) => {
                    StoppingRule { least: MIN_GAMES, most: MAX_GAMES, margin: Some(margin) }
                }
                Length::Enough(budget) if experiment.all_variants().any(|it| it.workload.has_expert()) => {
                    let most = affordable(budget, effort);
                    let least = (most / 2).clamp(MIN_GAMES, FEWEST_THAT_ARE_ENOUGH);
                    StoppingRule { least, most, margin: Some(WELL_ENOUGH) }
                }
                Length::Budget(budget) | Length::Enough(budget) => {
                    StoppingRule::after(affordable(budget, effort))
                }
            };
            let numbers = max_game_numbers(stop, experiment);
            for Variant { workload, .. } in experiment.all_variants() {
                games += numbers * workload.games as f64;
                work += numbers * workload.effort + if workload.plans() { PLANNING } else { 0.0 };
            }
            stops.push(stop);
        }
        check_games(games)?;
        Ok(Self { stops, work })
    }
}

/// `effort` is that of one game number.
fn affordable(budget: f64, effort: f64) -> u64 {
    ROUND_NUMBERS.into_iter().rfind(|&games| games as f64 * effort <= budget).unwrap_or(MIN_GAMES)
}

fn max_game_numbers(stop: StoppingRule, experiment: &Experiment) -> f64 {
    let Some(Length::Games(games)) = stop.margin.map(|margin| Length::Precision(margin).fixed()) else {
        return stop.most as f64;
    };
    // A difference can have four times the variance of a rate.
    let needed = games as f64 * if experiment.variants.is_empty() { 1.0 } else { 4.0 };
    if stop.most < MAX_GAMES { needed.min(stop.most as f64) } else { needed }
}
