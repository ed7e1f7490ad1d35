//! Logs as the model would have written them: each logged game is replaced by a simulated one like it.

use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::playtest_log::Log;
use crate::config::variant::Variant;
use crate::engine::log_info::LogFigure;
use crate::engine::streams::{Stream, Streams, fresh_seed};
use crate::error::Result;
use crate::stats::agreement::Tried;

/// With the real one, there are 2,000 logs.
const IMAGINED_LOGS: usize = 1999;
/// A pool has this many games for each logged one, so that its own luck adds 1% to a variance.
const GAMES_FOR_EACH_LOGGED: u64 = 100;
/// Unless the user says otherwise, a pool has at least this many games. An expert's take far longer.
const LEAST_GAMES: u64 = 5000;
const LEAST_EXPERT_GAMES: u64 = 1000;
/// The draws take their seed from this label, and each setup's games from those that follow.
const SEED_LABEL: u64 = 1_000_000;
/// The figure that says whether a game was a success.
const SUCCESS: usize = 0;

/// The simulated games of one of a log's setups.
pub(super) struct Pool {
    pub(super) run: Run,
    /// By figure, what each game adds to it; `None` where that game has no such figure.
    scores: Vec<Vec<Option<f64>>>,
}

impl Pool {
    pub(super) fn play(
        runner: &Runner,
        log: &Log,
        setup: usize,
        variant: &Variant,
        least: Option<u64>,
    ) -> Result<Self> {
        let usual = if variant.workload.has_expert() { LEAST_EXPERT_GAMES } else { LEAST_GAMES };
        let games = least.unwrap_or(usual).max(GAMES_FOR_EACH_LOGGED * log.setups[setup].games.len() as u64);
        let experiment = Experiment {
            seed: Some(fresh_seed(runner.seed, SEED_LABEL + 1 + setup as u64)),
            ..Experiment::new(variant, Vec::new(), Length::Games(games))
        };
        let experiment = experiment.only_rows(vec![variant.info().headline()]);
        let mut scores = vec![Vec::new(); log.info.figures.len()];
        let run = runner.play_keeping_games(experiment, &mut |rows| {
            for (figure, scores) in log.info.figures.iter().zip(&mut scores) {
                let at = rows.table.fields.iter().position(|field| field.name == figure.column);
                let at = at.expect("each of a log's outcomes is a field of its game");
                let score = |count| (figure.score)(rows.table.fields[at].form.number(count));
                scores.extend(rows.columns[at].iter().map(|count| count.map(score)));
            }
            Ok(())
        })?;
        Ok(Self { run, scores })
    }

    /// A figure's scores in the failures, and then in the successes.
    fn by_success(&self, figure: usize) -> [Vec<f64>; 2] {
        let mut parts = [Vec::new(), Vec::new()];
        for (success, score) in self.scores[SUCCESS].iter().zip(&self.scores[figure]) {
            parts[usize::from(*success == Some(1.0))].extend(score);
        }
        parts
    }
}

pub(super) struct Imagined {
    pub(super) figure: &'static LogFigure,
    /// The logged games that count towards it.
    pub(super) games: usize,
    pub(super) means: Tried,
}

/// Each figure that any logged game has.
pub(super) fn imagine(log: &Log, pools: &[Pool], seed: u64) -> Vec<Imagined> {
    let mut all = Vec::new();
    for (at, figure) in log.info.figures.iter().enumerate() {
        let is_always_logged =
            log.setups.iter().flat_map(|setup| &setup.games).all(|game| game[at].is_some());
        let is_whole = is_always_logged && pools.iter().all(|pool| !pool.scores[at].contains(&None));
        // Whole figures make the same draws, so that they come from the same games. Others have draws of their own.
        let purpose = if is_whole { 0 } else { at as u8 + 1 };
        let mut totals = Totals::new(Streams::new(fresh_seed(seed, SEED_LABEL), 1).open(purpose));
        for (setup, pool) in log.setups.iter().zip(pools) {
            let any = Scores::new(pool.scores[at].iter().flatten().copied().collect());
            let by_success = pool.by_success(at).map(Scores::new);
            for game in &setup.games {
                // People leave a cell empty because of how the game ended, so then like is set beside like.
                let alike =
                    if is_whole { &any } else { &by_success[usize::from(game[SUCCESS] == Some(1.0))] };
                if let Some(real) = game[at].filter(|_| !alike.all.is_empty()) {
                    totals.add(real, alike);
                }
            }
        }
        if figure.is_time() {
            totals.add_real_scatter();
        }
        let (games, sums) = (totals.gaps.len(), totals.sums);
        if games > 0 {
            let mean = |sum: f64| sum / games as f64;
            let means = Tried { real: mean(sums.real), tries: sums.tries.into_iter().map(mean).collect() };
            all.push(Imagined { figure, games, means });
        }
    }
    all
}

/// What some simulated games add to one figure.
struct Scores {
    all: Vec<f64>,
    mean: f64,
    variance: f64,
}

impl Scores {
    fn new(all: Vec<f64>) -> Self {
        let count = all.len().max(1) as f64;
        let mean = all.iter().sum::<f64>() / count;
        Self { mean, variance: all.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / count, all }
    }
}

/// One figure's sum in each log.
struct Totals {
    random: Stream,
    sums: Tried,
    /// Each logged game's score, less the mean of those like it.
    gaps: Vec<f64>,
    /// The model's variance of a sum.
    variance: f64,
}

impl Totals {
    fn new(random: Stream) -> Self {
        Self {
            random,
            sums: Tried { real: 0.0, tries: vec![0.0; IMAGINED_LOGS] },
            gaps: Vec::new(),
            variance: 0.0,
        }
    }

    /// Adds a logged game to the real log, and one drawn from `alike` to each of the others.
    fn add(&mut self, real: f64, alike: &Scores) {
        self.gaps.push(real - alike.mean);
        self.variance += alike.variance;
        self.sums.real += real;
        for sum in &mut self.sums.tries {
            *sum += alike.all[self.random.below(alike.all.len())];
        }
    }

    /// The model keeps one pace, and people do not. So each imagined log gets the scatter that it lacks, as the
    /// real gaps with random signs.
    fn add_real_scatter(&mut self) {
        let (gaps, count) = (Scores::new(self.gaps.clone()), self.gaps.len() as f64);
        if gaps.variance == 0.0 {
            return;
        }
        let lacking = (gaps.variance * count * count / (count - 1.0) - self.variance).max(0.0);
        let scale = (lacking / (gaps.variance * count)).sqrt();
        for sum in &mut self.sums.tries {
            for gap in &gaps.all {
                let sign = if self.random.below(2) == 0 { -1.0 } else { 1.0 };
                *sum += sign * scale * (gap - gaps.mean);
            }
        }
    }
}
