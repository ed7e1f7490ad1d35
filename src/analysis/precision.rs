//! Whether figures are as precise as the user asked.

use super::experiment::{Length, MIN_GAMES};
use super::results::Run;
use crate::config::goal::Goal;
use crate::config::limits::MAX_GAMES;
use crate::engine::metric::Unit;
use crate::error::Result;
use crate::stats::estimate::Estimate;

/// Plays of one analysis, each longer than the last, before it gives up on a precision.
const MAX_ROUNDS: usize = 3;
/// A margin is itself an estimate, so a longer play aims a little inside it.
const SPARE: f64 = 1.1;

fn widest(figures: impl Iterator<Item = Estimate>) -> f64 {
    figures.map(Estimate::margin).fold(0.0, f64::max)
}

/// Among what these runs answer: the values of parts, or else the headline's differences, or else the headline.
pub(crate) fn widest_margin(runs: &[Run]) -> f64 {
    if runs[0].headline().is_none() {
        let values = runs.iter().flat_map(|run| &run.rows).filter(|row| row.key.metric.unit == Unit::Points);
        return widest(values.flat_map(|row| row.estimate.into_iter().chain(row.diff)));
    }
    if let [only] = runs {
        widest(only.headline().into_iter())
    } else {
        widest(runs.iter().filter_map(Run::headline_diff))
    }
}

/// Among the goals that are rates.
pub(crate) fn widest_of_goals<'a>(runs: impl IntoIterator<Item = &'a Run>, goals: &[&Goal]) -> f64 {
    let rates = || goals.iter().filter(|goal| goal.key.metric.unit != Unit::Number);
    widest(runs.into_iter().flat_map(|run| rates().filter_map(|goal| run.estimate(&goal.key))))
}

/// For work that cannot stop early: plays a fixed number of games, and again with more if a margin is too wide.
pub(crate) fn play_to_precision(
    length: Length,
    play: impl Fn(Length) -> Result<Vec<Run>>,
    widest: impl Fn(&[Run]) -> f64,
) -> Result<Vec<Run>> {
    let mut runs = play(length.fixed())?;
    let (Length::Precision(asked), Length::Games(mut games)) = (length, length.fixed()) else {
        return Ok(runs);
    };
    for _ in 1..MAX_ROUNDS {
        let excess = widest(&runs) / asked;
        if excess <= 1.0 || games == MAX_GAMES {
            break;
        }
        games = ((games as f64 * excess * excess * SPARE) as u64).next_multiple_of(MIN_GAMES).min(MAX_GAMES);
        runs = play(Length::Games(games))?;
    }
    Ok(runs)
}
