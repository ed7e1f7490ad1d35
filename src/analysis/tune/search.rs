//! A search outward from the present rules, one step farther at a time.
//!
//! Where there are too many candidates at some distance, only those predicted to come nearest are
//! played. Each is played briefly, and again for longer only while it might meet the goals.

use std::collections::{BTreeMap, HashMap};

use super::parameter::Parameter;
use crate::analysis::results::Estimate;
use crate::analysis::runner::{Experiment, Length, Runner};
use crate::config::goal::Goal;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Changes;
use crate::error::Result;

/// The games in each round of a race.
const ROUNDS: [u64; 5] = [2_000, 8_000, 32_000, 128_000, 512_000];

/// The most candidates that are played at one distance, and in all.
const WIDEST: usize = 100;
const MAX_TRIED: usize = 4000;

/// Before the last round, a candidate is judged only when it is this many margins clear: about 3 sigma.
const CLEAR: f64 = 1.5;

/// How much farther out than the best to look for runners-up.
const FARTHER: usize = 2;

/// A notch for each dial.
type Point = Vec<usize>;

/// Each goal's figure, and whether all are met.
type Raced = (Vec<f64>, bool);

/// A setting that has yet to be played.
struct Pending {
    /// For each goal.
    predicted: Vec<f64>,
    /// The dial that was turned to reach it, and the figures before that.
    turned: Option<(usize, Vec<f64>)>,
}

pub(super) struct Candidate {
    pub(super) changes: Changes,
    pub(super) steps: usize,
    pub(super) met: bool,
    miss: f64,
}

pub(super) struct Search<'a> {
    runner: &'a Runner<'a>,
    draft: &'a VariantConfig,
    parameters: &'a [Parameter],
    goals: &'a [&'a Goal],
    /// The lab's effort at which to give up.
    deadline: f64,
    /// Of the progress bar.
    share: f64,
    /// By distance.
    pending: BTreeMap<usize, BTreeMap<Point, Pending>>,
    /// What turning a dial to a notch last did to each goal's figure.
    effects: HashMap<(usize, usize), Vec<f64>>,
    pub(super) tried: usize,
    pub(super) thorough: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        runner: &'a Runner,
        draft: &'a VariantConfig,
        parameters: &'a [Parameter],
        goals: &'a [&'a Goal],
        budget: f64,
        share: f64,
    ) -> Self {
        let start = (vec![0; parameters.len()], Pending { predicted: vec![0.0; goals.len()], turned: None });
        let (pending, deadline) = ([(0, [start].into())].into(), runner.worked() + budget);
        Self {
            runner,
            draft,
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
        let misses = || self.goals.iter().zip(figures).map(|(goal, &figure)| goal.miss(figure));
        let outside: f64 = misses().map(|miss| miss.max(0.0)).sum();
        if outside > 0.0 { outside } else { misses().fold(f64::MIN, f64::max) }
    }

    /// The best few: those that meet the goals, smallest first, or else the nearest.
    pub(super) fn run(&mut self, wanted: usize) -> Result<Vec<Candidate>> {
        let mut found: Vec<Candidate> = Vec::new();
        while let Some((steps, pending)) = self.pending.pop_first() {
            let met: Vec<usize> = found.iter().filter(|it| it.met).map(|it| it.steps).collect();
            if met.len() >= wanted || met.first().is_some_and(|&best| best == 0 || steps > best + FARTHER) {
                break;
            }
            if self.tried >= MAX_TRIED || self.runner.worked() > self.deadline {
                self.thorough &= !met.is_empty();
                break;
            }
            let mut pending: Vec<(Point, Pending)> = pending.into_iter().collect();
            pending.sort_by(|a, b| self.miss(&a.1.predicted).total_cmp(&self.miss(&b.1.predicted)));
            // Every single turn is played, since predictions are built from them.
            let widest = if steps > 1 { WIDEST } else { MAX_TRIED / 4 };
            self.thorough &= pending.len() <= widest || met.first().is_some_and(|&best| best < steps);
            pending.truncate(widest);
            found.extend(self.play(steps, pending)?);
        }
        let rank = |it: &Candidate| {
            if it.met { (0, it.steps, it.miss) } else { (1, 0, it.miss.max(0.0) + 1e-3 * it.steps as f64) }
        };
        found.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
        let any_met = found[0].met;
        found.retain(|candidate| candidate.met == any_met);
        found.truncate(wanted);
        Ok(found)
    }

    fn changes(&self, point: &Point) -> Changes {
        let change = |(parameter, &level): (&Parameter, &usize)| {
            Some((parameter.key.clone(), parameter.levels[level].value.clone()?))
        };
        self.parameters.iter().zip(point).filter_map(change).collect()
    }

    /// Plays the leads at one distance, and opens those beyond them.
    fn play(&mut self, steps: usize, pending: Vec<(Point, Pending)>) -> Result<Vec<Candidate>> {
        let legal = |(point, _): &(Point, Pending)| {
            self.draft.with(&self.changes(point)).ok().filter(|it| it.check().is_ok())
        };
        let raced = self.race(pending.iter().map(legal).collect())?;
        let (mut found, mut known) = (Vec::new(), Vec::new());
        for ((point, entry), raced) in pending.into_iter().zip(raced) {
            // Illegal rules are passed through, since one more turn may make them legal.
            let Some((figures, met)) = raced else {
                known.push((point, entry.predicted));
                continue;
            };
            self.tried += 1;
            if let Some((parameter, before)) = entry.turned {
                self.effects.insert(
                    (parameter, point[parameter]),
                    figures.iter().zip(before).map(|(now, then)| now - then).collect(),
                );
            }
            found.push(Candidate { changes: self.changes(&point), steps, met, miss: self.miss(&figures) });
            known.push((point, figures));
        }
        known.into_iter().for_each(|(point, figures)| self.open(steps, &point, &figures));
        Ok(found)
    }

    fn open(&mut self, steps: usize, point: &Point, figures: &[f64]) {
        for (at, parameter) in self.parameters.iter().enumerate() {
            for level in parameter.beyond(point[at]) {
                let effect = [level, point[at]].into_iter().find_map(|known| self.effects.get(&(at, known)));
                let predicted = (0..figures.len())
                    .map(|goal| figures[goal] + effect.map_or(0.0, |it| it[goal]))
                    .collect();
                let mut next = point.clone();
                next[at] = level;
                let shell = self
                    .pending
                    .entry(steps + parameter.levels[level].steps - parameter.levels[point[at]].steps)
                    .or_default();
                shell.entry(next).or_insert(Pending { predicted, turned: Some((at, figures.to_vec())) });
            }
        }
    }

    /// A result for each draft that is legal.
    fn race(&self, mut drafts: Vec<Option<VariantConfig>>) -> Result<Vec<Option<Raced>>> {
        let mut results = vec![None; drafts.len()];
        for games in ROUNDS {
            let racing: Vec<usize> = (0..drafts.len()).filter(|&at| drafts[at].is_some()).collect();
            let mut field: Vec<VariantConfig> = drafts.iter().flatten().cloned().collect();
            if field.is_empty() || (games > ROUNDS[0] && self.runner.worked() > self.deadline) {
                break;
            }
            self.runner.progress.stage("Searching", self.share / 20.0);
            let first = field.remove(0);
            let experiment = Experiment::new(&first, field, Length::Games(games))
                .reading(self.goals.iter().map(|it| it.key.clone()).collect());
            for (at, run) in racing.into_iter().zip(self.runner.play(experiment)?) {
                let estimates: Vec<Option<Estimate>> =
                    self.goals.iter().map(|goal| run.estimate(&goal.key)).collect();
                let each = || self.goals.iter().zip(&estimates);
                let wide = |it: Estimate| Estimate {
                    low: (it.value - CLEAR * (it.value - it.low)).max(0.0),
                    high: it.value + CLEAR * (it.high - it.value),
                    ..it
                };
                let inside = each().all(|(goal, it)| goal.is_met(it.map(wide)));
                let outside = each()
                    .any(|(goal, it)| it.map(wide).is_none_or(|it| it.high < goal.low || it.low > goal.high));
                let met = each().all(|(goal, &it)| goal.is_met(it));
                results[at] = Some((estimates.iter().map(|it| it.map_or(0.0, |it| it.value)).collect(), met));
                if inside || outside {
                    drafts[at] = None;
                }
            }
        }
        Ok(results)
    }
}
