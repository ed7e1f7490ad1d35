//! A search outward from the present rules, one step farther at a time.
//!
//! Where there are too many candidates at some distance, only those predicted to come nearest are
//! played. Each is played briefly, and again for longer only while it might meet the goals.

use std::collections::{BTreeMap, HashMap};

use super::parameter::Parameter;
use crate::analysis::experiment::{Experiment, Length, Practice};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::goal::Goal;
use crate::config::variant::Variant;
use crate::error::Result;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;

/// The games in each round of a race.
const ROUNDS: [u64; 5] = [2_000, 8_000, 32_000, 128_000, 512_000];
/// The most candidates that are played: in all, at one step, and at each greater distance. Predictions are
/// built from the single steps, so nearly all of those are played.
const MAX_TRIED: usize = 4000;
const MAX_AT_ONE_STEP: usize = MAX_TRIED / 4;
const MAX_AT_A_DISTANCE: usize = 100;
/// Before the last round, a candidate is judged only when it is this many margins clear: about 3 sigma.
const CLEARANCE: f64 = 1.5;
/// How many steps beyond the best to look for runners-up.
const RUNNER_UP_REACH: usize = 2;
/// Among candidates that miss, a step counts as this much of a miss, so that the smaller wins a tie.
const MISS_PER_STEP: f64 = 1e-3;
/// About how many rounds a search plays, for the progress bar.
const LIKELY_ROUNDS: f64 = 20.0;

/// A level for each parameter.
type Point = Vec<usize>;

/// A point that has yet to be played.
struct Pending {
    /// For each goal.
    predicted: Vec<f64>,
    origin: Option<Origin>,
}

/// How a point was reached.
struct Origin {
    parameter: usize,
    figures_before: Vec<f64>,
}

#[derive(PartialEq, Eq, Hash)]
struct Move {
    parameter: usize,
    level: usize,
}

#[derive(Clone)]
struct RaceResult {
    /// For each goal.
    figures: Vec<f64>,
    met: bool,
}

pub(super) struct Candidate {
    pub(super) changes: Vec<Change>,
    pub(super) steps: usize,
    pub(super) met: bool,
    miss: f64,
}

pub(super) struct Search<'a> {
    runner: &'a Runner<'a>,
    variant: &'a Variant,
    parameters: &'a [Parameter],
    goals: &'a [&'a Goal],
    /// The runner's work at which to give up.
    deadline: f64,
    /// Of the progress bar.
    share: f64,
    /// By distance.
    pending: BTreeMap<usize, BTreeMap<Point, Pending>>,
    /// What each move last did to each goal's figure.
    effects: HashMap<Move, Vec<f64>>,
    pub(super) tried: usize,
    pub(super) thorough: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        runner: &'a Runner,
        variant: &'a Variant,
        parameters: &'a [Parameter],
        goals: &'a [&'a Goal],
        budget: f64,
        share: f64,
    ) -> Self {
        let start = Pending { predicted: vec![0.0; goals.len()], origin: None };
        let pending = BTreeMap::from([(0, BTreeMap::from([(vec![0; parameters.len()], start)]))]);
        let deadline = runner.work_done() + budget;
        Self {
            runner,
            variant,
            parameters,
            goals,
            deadline,
            share,
            pending,
            effects: HashMap::new(),
            tried: 0,
            thorough: true,
        }
    }

    /// The sum of the misses or, with none, the nearest edge as a negative.
    fn miss(&self, figures: &[f64]) -> f64 {
        let (mut outside, mut nearest) = (0.0, f64::MIN);
        for (goal, &figure) in self.goals.iter().zip(figures) {
            outside += goal.miss(figure).max(0.0);
            nearest = nearest.max(goal.miss(figure));
        }
        if outside > 0.0 { outside } else { nearest }
    }

    /// The best few: those that meet the goals, smallest first, or else the nearest.
    pub(super) fn run(&mut self, wanted: usize) -> Result<Vec<Candidate>> {
        let mut found: Vec<Candidate> = Vec::new();
        while let Some((steps, points)) = self.pending.pop_first() {
            let best = found.iter().find(|it| it.met).map(|it| it.steps);
            let enough = found.iter().filter(|it| it.met).count() >= wanted;
            if enough || best.is_some_and(|best| best == 0 || steps > best + RUNNER_UP_REACH) {
                break;
            }
            if self.tried >= MAX_TRIED || self.runner.work_done() > self.deadline {
                self.thorough &= best.is_some();
                break;
            }
            let mut points: Vec<(Point, Pending)> = points.into_iter().collect();
            points.sort_by(|(_, a), (_, b)| self.miss(&a.predicted).total_cmp(&self.miss(&b.predicted)));
            let room = if steps > 1 { MAX_AT_A_DISTANCE } else { MAX_AT_ONE_STEP };
            self.thorough &= points.len() <= room || best.is_some_and(|best| best < steps);
            points.truncate(room);
            found.extend(self.play(steps, points)?);
        }
        if found.iter().any(|it| it.met) {
            found.retain(|it| it.met);
            found.sort_by(|a, b| a.steps.cmp(&b.steps).then(a.miss.total_cmp(&b.miss)));
        } else {
            let distance = |it: &Candidate| it.miss.max(0.0) + MISS_PER_STEP * it.steps as f64;
            found.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
        found.truncate(wanted);
        Ok(found)
    }

    fn changes(&self, point: &Point) -> Vec<Change> {
        let mut changes = Vec::new();
        for (parameter, &level) in self.parameters.iter().zip(point) {
            changes.extend(
                parameter.levels[level].value.clone().map(|value| Change::new(&parameter.key, value)),
            );
        }
        changes
    }

    /// Plays the points at one distance, and queues those beyond them.
    fn play(&mut self, steps: usize, mut points: Vec<(Point, Pending)>) -> Result<Vec<Candidate>> {
        let variants = points.iter().map(|(point, _)| self.variant.changed(&self.changes(point)).ok());
        let (results, mut found) = (self.race(variants.collect())?, Vec::new());
        for ((point, pending), result) in points.iter_mut().zip(results) {
            // Illegal rules keep their prediction, since one more move may make them legal.
            let Some(RaceResult { figures, met }) = result else { continue };
            self.tried += 1;
            if let Some(Origin { parameter, figures_before }) = pending.origin.take() {
                let effect = figures.iter().zip(figures_before).map(|(now, then)| now - then).collect();
                self.effects.insert(Move { parameter, level: point[parameter] }, effect);
            }
            found.push(Candidate { changes: self.changes(point), steps, met, miss: self.miss(&figures) });
            pending.predicted = figures;
        }
        for (point, pending) in &points {
            self.queue_beyond(steps, point, &pending.predicted);
        }
        Ok(found)
    }

    fn queue_beyond(&mut self, steps: usize, point: &Point, figures: &[f64]) {
        for (at, parameter) in self.parameters.iter().enumerate() {
            for level in parameter.beyond(point[at]) {
                // A move that has not been played is taken to do as the one before it did.
                let effect_of = |level| self.effects.get(&Move { parameter: at, level });
                let mut predicted = figures.to_vec();
                for (figure, by) in
                    predicted.iter_mut().zip(effect_of(level).or(effect_of(point[at])).into_iter().flatten())
                {
                    *figure += by;
                }
                let mut next = point.clone();
                next[at] = level;
                let distance = steps + parameter.levels[level].steps - parameter.levels[point[at]].steps;
                let origin = Some(Origin { parameter: at, figures_before: figures.to_vec() });
                self.pending
                    .entry(distance)
                    .or_default()
                    .entry(next)
                    .or_insert(Pending { predicted, origin });
            }
        }
    }

    /// A result for each variant that is legal.
    fn race(&self, mut variants: Vec<Option<Variant>>) -> Result<Vec<Option<RaceResult>>> {
        let mut results = vec![None; variants.len()];
        for games in ROUNDS {
            let racing: Vec<usize> = (0..variants.len()).filter(|&at| variants[at].is_some()).collect();
            if racing.is_empty() || (games > ROUNDS[0] && self.runner.work_done() > self.deadline) {
                break;
            }
            self.runner.progress.stage("Searching", self.share / LIKELY_ROUNDS);
            let field: Vec<Variant> = variants.iter().flatten().cloned().collect();
            let rows = self.goals.iter().map(|goal| goal.key.clone()).collect();
            let experiment = Experiment::comparing(&field, Length::Games(games)).only_rows(rows);
            let runs = self.runner.play(experiment.practising(Practice::Brief))?;
            for (at, run) in racing.into_iter().zip(runs) {
                let figures = self.goals.iter().map(|goal| run.value_or_zero(&goal.key)).collect();
                let met = self.goals.iter().all(|goal| goal.is_met(run.estimate(&goal.key)));
                results[at] = Some(RaceResult { figures, met });
                if self.is_settled(&run) {
                    variants[at] = None;
                }
            }
        }
        Ok(results)
    }

    /// Whether a run is clearly inside every goal, or clearly outside one.
    fn is_settled(&self, run: &Run) -> bool {
        let mut inside = true;
        for goal in self.goals {
            let Some(Estimate { value, low, high }) = run.estimate(&goal.key) else { return true };
            let (low, high) =
                ((value - CLEARANCE * (value - low)).max(0.0), value + CLEARANCE * (high - value));
            if high < goal.low || low > goal.high {
                return true;
            }
            inside &= goal.is_met(Some(Estimate { value, low, high }));
        }
        inside
    }
}
