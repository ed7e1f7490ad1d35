//! How good the expert is: what a player who studies a table of experts can still gain against it.

use super::experiment::{Experiment, Length, Practice};
use super::results::{Row, Run};
use super::runner::Runner;
use super::trainer::Lesson;
use crate::config::variant::Variant;
use crate::engine::learner::agent::Lineup;
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::error::Result;
use crate::schema::change::Change;

pub(crate) static RESPONSE_GAIN: Metric =
    Metric::new("response_gain", "gain of a further response", Unit::Points);

/// Everybody plays as the expert. Then the first player practises a copy of it against the rest, for as long
/// again. The run's one row is what that adds to their win rate. `None` unless several players' experts learn.
pub(crate) fn further_gain(runner: &Runner, variant: &Variant, length: Length) -> Result<Option<Run>> {
    let info = variant.info();
    let Some(multiplayer) = info.multiplayer.as_ref().filter(|_| info.expert.is_some()) else {
        return Ok(None);
    };
    let experts = match variant.workload.learning {
        Some(learning) if learning.is_self_play() => variant.clone(),
        _ => variant.changed_and_suffixed(&[Change::new(STRATEGY, EXPERT.into())])?,
    };
    if experts.workload.learning.is_none() {
        return Ok(None);
    }
    let table =
        experts.changed(&[Change::new(multiplayer.levelling_key, multiplayer.levelling_value.into())])?;
    let network = runner.network_of(&experts);
    let lesson = Lesson {
        start: Some(network.clone()),
        rivals: Some(network.clone()),
        ..Lesson::from_nothing(vec![table.clone()], 0)
    };
    let lineup = Lineup { network, challenger: runner.train(&[lesson]).pop() };

    let player = multiplayer.id(1);
    let experiment =
        Experiment::new(&table, vec![table.clone()], length).only_rows(vec![WIN_RATE.of(&player)]);
    let runs = runner.play(experiment.practising(Practice::Given(lineup)))?;
    let gain = |row: &Row| Some(Row::new(RESPONSE_GAIN.of(&player), row.diff?, row.games));
    Ok(Some(Run { rows: runs[1].rows.iter().filter_map(gain).collect(), ..Run::new(&experts) }))
}
