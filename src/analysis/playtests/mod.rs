//! Real games, set beside what the model expects of as many such games.

mod candidates;
mod imagine;
#[cfg(test)]
mod tests;

use self::candidates::Candidate;
pub(crate) use self::candidates::{candidates, shipped_strategies};
use self::imagine::{Pool, imagine};
use super::distinct;
use super::results::{Row, Run};
use super::runner::Runner;
use crate::config::playtest_log::Log;
use crate::engine::log_info::LogFigure;
use crate::engine::metric::{Metric, Unit};
use crate::error::Result;
use crate::schema::change::Change;
use crate::stats::agreement::{Tried, expected_ranges};
use crate::stats::estimate::Estimate;

static OBSERVED: Metric = Metric::new("observed", "in the log", Unit::Number);
static EXPECTED: Metric = Metric::new("expected", "in the model", Unit::Number);
static DISTANCE: Metric = Metric::new("distance", "distance", Unit::Number);

/// With fewer games than this, luck alone often moves a rate by 20 points.
pub(crate) const ENOUGH_GAMES: usize = 25;

/// One figure of the log, beside one model.
pub(crate) struct Checked {
    pub(crate) figure: &'static LogFigure,
    /// The logged games that have it.
    pub(crate) games: usize,
    pub(crate) observed: f64,
    pub(crate) expected: Estimate,
    distance: f64,
}

impl Checked {
    pub(crate) fn is_outside(&self) -> bool {
        !(self.expected.low..=self.expected.high).contains(&self.observed)
    }
}

/// The other way to read one rule.
#[derive(Clone)]
pub(crate) struct OtherReading {
    pub(crate) change: Change,
    /// It completes "if ...".
    pub(crate) words: &'static str,
}

/// How well one strategy, under one reading, accounts for the log.
pub(crate) struct Fit {
    pub(crate) run: Run,
    pub(crate) reading: Option<OtherReading>,
    pub(crate) figures: Vec<Checked>,
}

impl Fit {
    fn figures_of_play(&self) -> impl Iterator<Item = &Checked> {
        self.figures.iter().filter(|it| !it.figure.is_time())
    }

    pub(crate) fn is_ruled_out(&self) -> bool {
        self.figures_of_play().any(Checked::is_outside)
    }

    /// The root mean square of its figures' distances. Luck alone gives about 1.
    pub(crate) fn distance(&self) -> f64 {
        let squares: f64 = self.figures_of_play().map(|it| it.distance.powi(2)).sum();
        (squares / self.figures_of_play().count() as f64).sqrt()
    }
}

/// Those that the log allows come first, the closest at their head.
pub(crate) fn ranked(fits: &[Fit]) -> Vec<&Fit> {
    let mut ranked: Vec<&Fit> = fits.iter().collect();
    ranked
        .sort_by(|a, b| a.is_ruled_out().cmp(&b.is_ruled_out()).then(a.distance().total_cmp(&b.distance())));
    ranked
}

/// A fit for each candidate. Each plays at least `games` games for each of the log's setups.
pub(crate) fn assess(
    runner: &Runner,
    log: &Log,
    candidates: Vec<Candidate>,
    games: Option<u64>,
) -> Result<Vec<Fit>> {
    // Experts who must practise do so once, for every setup and reading. Those who plan need a plan for each.
    let variants = candidates.iter().flat_map(|candidate| &candidate.variants);
    let learning: Vec<_> =
        variants.filter(|it| it.workload.has_expert() && !it.workload.plans()).cloned().collect();
    let shared = runner.screening(&learning);
    let (mut fits, mut plays_left) = (Vec::new(), candidates.len() * log.setups.len());
    for Candidate { mut run, reading, variants } in candidates {
        let mut pools = Vec::new();
        for (place, variant) in variants.iter().enumerate() {
            runner.job.stage(&run.strategy, 1.0 / plays_left as f64);
            plays_left -= 1;
            let runner = if variant.workload.plans() { runner } else { &shared };
            pools.push(Pool::play(runner, log, place, variant, games)?);
        }
        run.notes = distinct(run.notes.iter().chain(pools.iter().flat_map(|pool| &pool.run.notes)).cloned());
        run.assumed = distinct(pools.iter().flat_map(|pool| pool.run.assumed.iter().cloned())).into();
        let mut fit = Fit { run, reading, figures: check(log, &pools, runner.seed) };
        fit.run.rows = rows(&fit, pools.iter().map(|pool| pool.run.games()).sum(), fits.is_empty());
        fits.push(fit);
    }
    Ok(fits)
}

fn check(log: &Log, pools: &[Pool], seed: u64) -> Vec<Checked> {
    let imagined = imagine(log, pools, seed);
    let tried: Vec<&Tried> = imagined.iter().map(|it| &it.means).collect();
    let mut checked = Vec::new();
    for (it, expected) in imagined.iter().zip(expected_ranges(&tried)) {
        // A figure that the model never varies is still allowed half of one game's difference.
        let distance = it.means.distance(0.5 / it.games as f64);
        checked.push(Checked {
            figure: it.figure,
            games: it.games,
            observed: it.means.real,
            expected,
            distance,
        });
    }
    checked
}

/// The log's own figures go with the first fit only.
fn rows(fit: &Fit, played: u64, is_first: bool) -> Vec<Row> {
    let (subject, mut rows) = (fit.run.game.headline.subject, Vec::new());
    for Checked { figure, games, observed, expected, .. } in &fit.figures {
        if is_first {
            let key = OBSERVED.of(subject).detail(figure.metric.name);
            rows.push(Row::new(key, Estimate::exact(*observed), Some(*games as u64)));
        }
        rows.push(Row::new(EXPECTED.of(subject).detail(figure.metric.name), *expected, Some(played)));
    }
    rows.push(Row::new(DISTANCE.of(subject), Estimate::exact(fit.distance()), Some(played)));
    rows
}
