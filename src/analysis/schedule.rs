//! How many games each experiment gets, and how much work that is.

use super::experiment::{Experiment, Length, MIN_GAMES};
use crate::config::limits::{MAX_GAMES, check_games};
use crate::config::variant::Variant;
use crate::error::Problem;

/// The work of making an expert's plan, in units of a variant's effort.
pub(super) const PREPARATION: f64 = 8e6;
/// The numbers of games that a budget chooses from.
const ROUND_NUMBERS: [u64; 9] = [2_000, 5_000, 10_000, 20_000, 50_000, 100_000, 200_000, 500_000, 1_000_000];

pub(super) struct Schedule {
    /// By experiment. None is a budget.
    pub(super) lengths: Vec<Length>,
    pub(super) work: f64,
}

impl Schedule {
    /// It fails if the experiments could pass the limit on games.
    pub(super) fn new(experiments: &[Experiment]) -> Result<Self, Problem> {
        let effort = experiments.iter().flat_map(Experiment::all_variants).map(|it| it.workload.effort).sum();
        let (mut lengths, mut games, mut work) = (Vec::new(), 0.0, 0.0);
        for experiment in experiments {
            let length = match experiment.length {
                Length::Budget(budget) => Length::Games(affordable(budget, effort)),
                other => other,
            };
            let numbers = max_game_numbers(length, experiment);
            for Variant { workload, .. } in experiment.all_variants() {
                games += numbers * workload.games as f64;
                work += numbers * workload.effort + if workload.plans() { PREPARATION } else { 0.0 };
            }
            lengths.push(length);
        }
        check_games(games)?;
        Ok(Self { lengths, work })
    }
}

/// `effort` is that of one game number.
fn affordable(budget: f64, effort: f64) -> u64 {
    ROUND_NUMBERS.into_iter().rfind(|&games| games as f64 * effort <= budget).unwrap_or(MIN_GAMES)
}

fn max_game_numbers(length: Length, experiment: &Experiment) -> f64 {
    let Length::Games(games) = length.fixed() else { return 0.0 };
    // A difference can have four times the variance of a rate.
    let watches_differences = matches!(length, Length::Precision(_)) && !experiment.variants.is_empty();
    games as f64 * if watches_differences { 4.0 } else { 1.0 }
}

/// The counts at which precision is looked at: 1,000, then a quarter more each time.
pub(super) fn next_look(games: u64) -> u64 {
    (games + games / 4 + 1).next_multiple_of(MIN_GAMES).min(MAX_GAMES)
}
