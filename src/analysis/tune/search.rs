//! A search outward from the present rules, one step farther at a time.
//!
//! Where there are too many candidates at some distance, only those predicted to come nearest are
//! played. Each is played briefly, and again for longer only while it might meet the goals.

use std::collections::{BTreeMap, HashMap};

use super::goal::Target;
use super::measure::{Entrant, Trials};
use super::parameter::Parameter;
use crate::analysis::results::Run;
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
/// Where candidates are slow to play, one distance takes at most this share of the budget that is left, and
/// single steps twice that. It still gets a few.
const SHARE_OF_A_DISTANCE: f64 = 0.2;
const MIN_AT_A_DISTANCE: usize = 4;
/// In a gap that is too wide, how much the spread of all counts beside that of the two ends.
const WEIGHT_OF_SPREAD: f64 = 0.5;
/// Before the last round, a candidate is judged only when it is this many margins clear: about 3 sigma.
const CLEARANCE: f64 = 1.5;
/// How many steps beyond the best to look for runners-up.
const RUNNER_UP_REACH: usize = 2;
/// Among candidates that miss, a step counts as this much of a miss, so that the smaller wins a tie.
const MISS_PER_STEP: f64 = 1e-3;
/// About how many distances a search plays, for the progress bar.
const LIKELY_DISTANCES: f64 = 6.0;

/// A level for each parameter.
type Point = Vec<usize>;

/// A point that has yet to be played.
struct Pending {
    /// For each row of each target.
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
    /// For each row of each target.
    figures: Vec<f64>,
    met: bool,
}

pub(super) struct Candidate {
    pub(super) changes: Vec<Change>,
    pub(super) steps: usize,
    pub(super) met: bool,
    /// For each target.
    pub(super) figures: Vec<f64>,
    miss: f64,
}

pub(super) struct Search<'a> {
    trials: &'a Trials<'a>,
    variant: &'a Variant,
    parameters: &'a [Parameter],
    targets: &'a [Target],
    /// The runner's work at which to give up.
    deadline: f64,
    /// Of the progress bar.
    share: f64,
    /// By distance.
    pending: BTreeMap<usize, BTreeMap<Point, Pending>>,
    /// What each move last did to each row.
    effects: HashMap<Move, Vec<f64>>,
    pub(super) thorough: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        trials: &'a Trials,
        variant: &'a Variant,
        parameters: &'a [Parameter],
        targets: &'a [Target],
        budget: f64,
        share: f64,
    ) -> Self {
        let rows = targets.iter().map(|target| target.goal.rows.len()).sum();
        let start = Pending { predicted: vec![0.0; rows], origin: None };
        let pending = BTreeMap::from([(0, BTreeMap::from([(vec![0; parameters.len()], start)]))]);
        let deadline = trials.runner.work_done() + budget;
        Self {
            trials,
            variant,
            parameters,
            targets,
            deadline,
            share,
            pending,
            effects: HashMap::new(),
            thorough: true,
        }
    }

    fn budget_left(&self) -> f64 {
        self.deadline - self.trials.runner.work_done()
    }

    /// The figures of all rows, target by target.
    fn by_target<'f>(&self, mut figures: &'f [f64]) -> impl Iterator<Item = &'f [f64]> {
        self.targets.iter().map_while(move |target| figures.split_off(..target.goal.rows.len()))
    }

    /// The sum of the misses or, with none, the nearest edge as a negative.
    fn miss(&self, figures: &[f64]) -> f64 {
        let (mut outside, mut nearest) = (0.0, f64::MIN);
        for (Target { goal, .. }, rows) in self.targets.iter().zip(self.by_target(figures)) {
            let figure = goal.figure(rows);
            outside += goal.miss(figure).max(0.0);
            nearest = nearest.max(goal.miss(figure));
            // Where two are level at the bottom, lifting either is progress that the gap itself does not show.
            if goal.is_gap() && figure > goal.high {
                let mean = rows.iter().sum::<f64>() / rows.len() as f64;
                let spread = rows.iter().map(|row| (row - mean).abs()).sum::<f64>() / rows.len() as f64;
                outside += WEIGHT_OF_SPREAD * spread / (goal.high - goal.low);
            }
        }
        if outside > 0.0 { outside } else { nearest }
    }

    /// Every candidate played: those that meet the goals, smallest first, and then the nearest. It stops once
    /// `wanted` meet them.
    pub(super) fn run(&mut self, wanted: usize) -> Result<Vec<Candidate>> {
        let effort = self.trials.enter(self.variant, self.targets).map_or(1.0, |it| it.effort(ROUNDS[0]));
        let mut found: Vec<Candidate> = Vec::new();
        while let Some((steps, points)) = self.pending.pop_first() {
            let best = found.iter().find(|it| it.met).map(|it| it.steps);
            let enough = found.iter().filter(|it| it.met).count() >= wanted;
            if enough || best.is_some_and(|best| best == 0 || steps > best + RUNNER_UP_REACH) {
                break;
            }
            if found.len() >= MAX_TRIED || self.budget_left() < 0.0 {
                self.thorough &= best.is_some();
                break;
            }
            let mut points: Vec<(Point, Pending)> = points.into_iter().collect();
            points.sort_by(|(_, a), (_, b)| self.miss(&a.predicted).total_cmp(&self.miss(&b.predicted)));
            let affordable = (SHARE_OF_A_DISTANCE * self.budget_left() / effort) as usize;
            let room = match steps {
                0 | 1 => (2 * affordable).max(2 * self.parameters.len()).min(MAX_AT_ONE_STEP),
                _ => affordable.min(MAX_AT_A_DISTANCE),
            };
            let room = room.max(MIN_AT_A_DISTANCE);
            self.thorough &= points.len() <= room || best.is_some_and(|best| best < steps);
            points.truncate(room);
            found.extend(self.play(steps, points)?);
        }
        let distance = |it: &Candidate| it.miss.max(0.0) + MISS_PER_STEP * it.steps as f64;
        found.sort_by(|a, b| match (a.met, b.met) {
            (true, true) => a.steps.cmp(&b.steps).then(a.miss.total_cmp(&b.miss)),
            _ => b.met.cmp(&a.met).then(distance(a).total_cmp(&distance(b))),
        });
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
        let enter =
            |point| self.trials.enter(&self.variant.changed(&self.changes(point)).ok()?, self.targets);
        let entrants = points.iter().map(|(point, _)| enter(point)).collect();
        let (results, mut found) = (self.race(entrants)?, Vec::new());
        for ((point, pending), result) in points.iter_mut().zip(results) {
            // Illegal rules keep their prediction, since one more move may make them legal.
            let Some(RaceResult { figures, met }) = result else { continue };

            if let Some(Origin { parameter, figures_before }) = pending.origin.take() {
                let effect = figures.iter().zip(figures_before).map(|(now, then)| now - then).collect();
                self.effects.insert(Move { parameter, level: point[parameter] }, effect);
            }
            let by_target = self
                .targets
                .iter()
                .zip(self.by_target(&figures))
                .map(|(target, rows)| target.goal.figure(rows));
            found.push(Candidate {
                changes: self.changes(point),
                steps,
                met,
                figures: by_target.collect(),
                miss: self.miss(&figures),
            });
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
                if next.iter().filter(|&&level| level > 0).count() > self.trials.max_keys {
                    continue;
                }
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

    /// A result for each entrant that is legal.
    fn race(&self, mut entrants: Vec<Option<Entrant>>) -> Result<Vec<Option<RaceResult>>> {
        let mut results = vec![None; entrants.len()];
        self.trials.runner.job.stage("Searching", self.share / LIKELY_DISTANCES);
        for games in ROUNDS {
            let (mut places, mut field, mut left) = (Vec::new(), Vec::new(), self.budget_left());
            for (place, entrant) in entrants.iter().enumerate() {
                if let Some(entrant) =
                    entrant.as_ref().filter(|it| games == ROUNDS[0] || it.effort(games) < left)
                {
                    left -= entrant.effort(games);
                    places.push(place);
                    field.push(entrant);
                }
            }
            for (place, runs) in places.into_iter().zip(self.trials.play(&field, self.targets, games)?) {
                let mut figures = Vec::new();
                for Target { condition, goal } in self.targets {
                    figures.extend(goal.rows.iter().map(|key| runs[*condition].value_or_zero(key)));
                }
                results[place] =
                    Some(RaceResult { figures, met: self.targets.iter().all(|target| target.is_met(&runs)) });
                if self.is_settled(&runs) {
                    entrants[place] = None;
                }
            }
        }
        Ok(results)
    }

    /// Whether a candidate is clearly inside every goal, or clearly outside one.
    fn is_settled(&self, runs: &[Run]) -> bool {
        let mut inside = true;
        for target in self.targets {
            let Some(Estimate { value, low, high }) = target.estimate(runs) else { return true };
            // An interval that keeps above 0 is of a figure that may be unable to go below.
            let least = if low >= 0.0 { 0.0 } else { f64::MIN };
            let (low, high) =
                ((value - CLEARANCE * (value - low)).max(least), value + CLEARANCE * (high - value));
            if high < target.goal.low || low > target.goal.high {
                return true;
            }
            inside &= target.goal.is_met(Some(Estimate { value, low, high }));
        }
        inside
    }
}
