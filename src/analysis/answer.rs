//! A request in, an answer out: the one way into analysis for every front end.

use std::path::Path;

use super::balance::{Balance, Depth, measure_balance};
use super::calibrate::{Calibration, calibrate, stacking_log};
use super::comparison_plan::{Compared, ComparisonPlan};
use super::experiment::{Experiment, Length};
use super::expert_log::ExpertLog;
use super::job::Job;
use super::load::{Loaded, ToReport};
use super::playtests::{Fit, assess, candidates, shipped_strategies};
use super::precision::{play_to_precision, widest_margin};
use super::replay::{Replayed, replay};
use super::request::{Question, Request};
use super::results::Run;
use super::runner::Runner;
use super::sensitivity::{Sensitivity, sensitivity};
use super::solve::{Solved, solve};
use super::sweep::sweep;
use super::tune::{TuneRequest, Tuning, read_targets, tune};
use super::value;
use crate::config::across::Condition;
use crate::config::assignment::stem;
use crate::config::catalog::Catalog;
use crate::config::goal::read_metric;
use crate::config::playtest_log::{self, Log};
use crate::config::variant::Variant;
use crate::config::vary::Axis;
use crate::engine::ablation::Ablation;
use crate::engine::metric::RowKey;
use crate::error::{Problem, Result};
use crate::words::thousands;

/// How long `tune` plays its proposals on fresh seeds, unless the user says.
const CONFIRMATION: Length = Length::Budget(3e7);
/// `playtests` holds all the simulated games of one strategy and reading in memory.
const MAX_GAMES_HELD: u64 = 10_000_000;

pub(crate) struct Answer {
    pub(crate) findings: Findings,
    /// What was said of the input.
    pub(crate) notes: Vec<String>,
    pub(crate) experts: ExpertLog,
}

impl Answer {
    /// What `simulate`, or a plain `compare` of these variants, would answer from the rows so far.
    pub(crate) fn so_far(variants: &[Variant], mut runs: Vec<Run>) -> Option<Self> {
        // A comparison may go on to play the same rules with other players.
        if !runs.iter().map(|run| run.strategy.clone()).eq(variants.iter().map(|it| it.strategy_name())) {
            return None;
        }
        let findings = match variants {
            [_] => Findings::Simulate(runs.remove(0)),
            _ => {
                let (condition, variants) = (Condition::default(), variants.to_vec());
                let played = vec![Compared {
                    condition,
                    variants: variants.clone(),
                    runs,
                    casual: Vec::new(),
                    explanations: Vec::new(),
                }];
                Findings::Compare { variants, metric: None, played }
            }
        };
        Some(Self { findings, notes: Vec::new(), experts: ExpertLog::default() })
    }
}

/// What was found, for each kind of [`Question`].
pub(crate) enum Findings {
    Report(Balance),
    Simulate(Run),
    Compare { variants: Vec<Variant>, metric: Option<RowKey>, played: Vec<Compared> },
    Sweep { axes: Vec<Axis>, metric: Option<RowKey>, runs: Vec<Run> },
    Value { variant: Variant, ablations: Vec<Ablation>, runs: Vec<Run>, pairs: bool },
    Replay(Replayed),
    Rules(Variant),
    Sensitivity(Sensitivity),
    Tune(TuneRequest, Tuning),
    Playtests { log: Log, fits: Vec<Fit> },
    Solve(Solved),
    Calibrate(Calibration),
}

/// Checks all the input, tells the job to begin, and plays on the current rayon pool.
pub(crate) fn answer(catalog: &Catalog, request: &Request, job: &dyn Job) -> Result<Answer> {
    request.check()?;
    let mut asked = Asked { catalog, request, runner: Runner::new(request.seed, job), notes: Vec::new() };
    let findings = match &request.uploads {
        Some(uploads) => uploads.instead_of_disk(|| asked.findings()),
        None => asked.findings(),
    }?;
    // Ending the runner frees the experts' plans before any chart is drawn.
    Ok(Answer { findings, notes: asked.notes, experts: asked.runner.finish() })
}

/// A request that is being answered.
struct Asked<'a> {
    catalog: &'a Catalog,
    request: &'a Request,
    runner: Runner<'a>,
    notes: Vec<String>,
}

impl Asked<'_> {
    fn findings(&mut self) -> Result<Findings> {
        let Request { length, matters, .. } = *self.request;
        Ok(match &self.request.question {
            Question::Report { quick } => {
                let ToReport { in_full, compared, notes } =
                    self.request.rules.load_for_report(self.catalog)?;
                self.begin(notes)?;
                let depth = Depth { length, quick: *quick };
                Findings::Report(measure_balance(&self.runner, &in_full, compared, depth, matters)?)
            }
            Question::Simulate => {
                let variant = &self.begin_with_rules()?[0];
                let length = length.unwrap_or(Length::GENEROUS);
                let experiment = Experiment::new(variant, Vec::new(), length);
                Findings::Simulate(self.runner.job.simulate(&self.runner, experiment)?)
            }
            Question::Compare { explain, across, metric } => {
                self.compare(*explain, across, metric.as_deref())?
            }
            Question::Sweep { vary, metric } => {
                let mut loaded = self.load()?;
                let axes = loaded.axes(vary)?;
                let metric =
                    metric.as_ref().map(|text| read_metric(text, &loaded.variants[0])).transpose()?;
                self.begin(loaded.notes())?;
                let length = length.unwrap_or(Length::MODEST);
                let runs = sweep(&self.runner, &loaded.variants[0], &axes, metric.as_ref(), length)?;
                Findings::Sweep { axes, metric, runs }
            }
            Question::Value { only, pairs } => self.value(only, *pairs)?,
            Question::Replay { game, find } => {
                let variant = self.begin_with_rules()?.swap_remove(0);
                Findings::Replay(replay(&self.runner, variant, *game, find.clone())?)
            }
            Question::Rules => Findings::Rules(self.begin_with_rules()?.swap_remove(0)),
            Question::Sensitivity => {
                let (variants, length) = (self.begin_with_rules()?, length.unwrap_or(Length::USUAL));
                Findings::Sensitivity(sensitivity(&self.runner, &variants, length, matters)?)
            }
            Question::Tune { goals, vary, across } => self.tune(goals, vary, across)?,
            Question::Playtests { log, strategies, games } => self.playtests(log, strategies, *games)?,
            Question::Solve => Findings::Solve(solve(self.runner.job, &self.begin_with_rules()?[0])?),
            Question::Calibrate { log: path } => {
                let (game, log) = (&self.load()?.variants[0], stacking_log::read(path)?);
                self.begin(log.notes.clone())?;
                Findings::Calibrate(calibrate(game, &log, &stem(path))?)
            }
        })
    }

    fn load(&self) -> Result<Loaded> {
        self.request.rules.load(self.catalog)
    }

    /// The input has all been checked, and this is what the user should know of it.
    fn begin(&mut self, notes: Vec<String>) -> Result<()> {
        notes.iter().for_each(|note| self.runner.job.note(note));
        self.notes = notes;
        self.runner.job.begin()
    }

    /// For a question with no input but its rules.
    fn begin_with_rules(&mut self) -> Result<Vec<Variant>> {
        let loaded = self.load()?;
        self.begin(loaded.notes())?;
        Ok(loaded.variants)
    }

    fn compare(&mut self, explain: bool, across: &[String], metric: Option<&str>) -> Result<Findings> {
        let mut loaded = self.load()?;
        let variants = loaded.variants.clone();
        if let [only] = &variants[..] {
            let game = only.info().id;
            let fix = match only.origin == game {
                true => {
                    "Name a house-rule file after it, or add a variant such as --with floors=8.".to_owned()
                }
                false => format!("Name the baseline first, by putting `{game}` before this file."),
            };
            return Err(Problem::new(format!("there is nothing to compare {} with", only.origin))
                .fix(fix)
                .into());
        }
        let edited =
            variants.iter().flat_map(|it| &it.changes).filter(|it| !variants[0].changes.contains(it));
        let edited: Vec<&str> = edited.map(|change| change.key.as_str()).collect();
        let conditions = loaded.conditions(across, &edited)?;
        let metric = metric.map(|text| read_metric(text, &variants[0])).transpose()?;
        let plan = ComparisonPlan::new(&variants, &conditions, explain, self.request.length)?;
        self.begin(loaded.notes())?;
        Ok(Findings::Compare { played: plan.play(&self.runner, metric.as_ref())?, variants, metric })
    }

    fn value(&mut self, only: &[String], pairs: bool) -> Result<Findings> {
        let mut loaded = self.load()?;
        let select = if pairs { value::select_pairs } else { value::select };
        let planned = select(&loaded.variants, only)?;
        let changes = planned.iter().flat_map(|it| &it.ablations).flat_map(|ablation| &ablation.with);
        loaded.will_try(changes.map(|change| &change.value));
        self.begin(loaded.notes())?;
        let compare = |length| value::compare_values(&self.runner, &planned, length);
        let runs = match self.request.length {
            // Differences of values need every variant to have played the same games.
            Some(length) if planned.len() > 1 => {
                play_to_precision(length, |length| compare(Some(length)), widest_margin)?
            }
            length => compare(length)?,
        };
        let ablations = planned.into_iter().flat_map(|it| it.ablations).collect();
        Ok(Findings::Value { variant: loaded.variants.swap_remove(0), ablations, runs, pairs })
    }

    fn tune(&mut self, goals: &[String], vary: &[String], across: &[String]) -> Result<Findings> {
        let mut loaded = self.load()?;
        let axes = loaded.axes(vary)?;
        let varied: Vec<&str> = axes.iter().map(|axis| axis.key.as_str()).collect();
        let conditions = loaded.conditions(across, &varied)?;
        let targets = read_targets(goals, &loaded.variants[0], &conditions)?;
        self.begin(loaded.notes())?;
        let length = self.request.length.unwrap_or(CONFIRMATION);
        let request =
            TuneRequest { variant: loaded.variants.swap_remove(0), axes, conditions, targets, length };
        let tuning = tune(&self.runner, &request)?;
        Ok(Findings::Tune(request, tuning))
    }

    fn playtests(&mut self, log: &Path, strategies: &[String], games: Option<u64>) -> Result<Findings> {
        let mut loaded = self.load()?;
        let rules = &loaded.variants[0];
        let log = playtest_log::read(log, rules)?;
        let held = games.unwrap_or(0).saturating_mul(log.setups.len() as u64);
        if held > MAX_GAMES_HELD {
            let (held, limit) = (thousands(held), thousands(MAX_GAMES_HELD));
            let problem =
                Problem::new(format!("this log needs {held} games at once, and the limit is {limit}"));
            return Err(problem
                .at("--games")
                .fix("Ask for fewer. It is more real games that narrow the ranges.")
                .into());
        }
        let shipped = shipped_strategies(rules.info());
        let candidates = candidates(rules, &log, if strategies.is_empty() { &shipped } else { strategies })?;
        loaded
            .will_try(log.setups.iter().flat_map(|setup| &setup.variant.changes).map(|change| &change.value));
        self.begin([loaded.notes(), log.notes.clone()].concat())?;
        let fits = assess(&self.runner, &log, candidates, games)?;
        fits.iter().flat_map(|fit| &fit.run.notes).for_each(|note| self.runner.job.note(note));
        Ok(Findings::Playtests { log, fits })
    }
}
