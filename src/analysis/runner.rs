//! Plays experiments in paired batches, and gives each row its interval.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use super::experiment::{Experiment, Length, Practice, Tallied};
use super::expert_log::ExpertLog;
use super::interner::Interner;
use super::job::Job;
use super::results::{Row, Run};
use super::schedule::{PREPARATION, Schedule, next_look};
use super::trainer::{Curriculum, Lesson, Trainer};
use crate::config::limits::{MAX_GAMES, check_rows};
use crate::config::variant::Variant;
use crate::engine::batch::{Arm, Batch, MeasuredRow};
use crate::engine::game::CompiledVariant;
use crate::engine::game_table::{GameRows, GameTable};
use crate::engine::learner::agent::Lineup;
use crate::engine::learner::network::Network;
use crate::engine::policy_cache::PolicyCache;
use crate::engine::scores::BLOCK;
use crate::error::{Problem, Result};
use crate::stats::estimate::Estimate;
use crate::stats::interval;
use crate::words::thousands;

/// Rows that a batch may tally on all threads together, which bounds its memory.
const MAX_ROWS_IN_A_BATCH: usize = 200_000;
/// What a variant takes besides its tallies, counted in rows.
const VARIANT_OVERHEAD: usize = 400;
/// An expert's plans and a script's remembered answers take far more room than tallies.
const MAX_HEAVY_VARIANTS_IN_A_BATCH: usize = 3;

/// About this many games' own rows are held at a time.
const GAME_ROWS_AT_A_TIME: usize = 1 << 17;

/// A job that wants the rows so far first sees this many games, and then four times as many each time.
const FIRST_SHOWN: u64 = 256;

/// Is handed each game's own row, some at a time and in order.
pub(crate) type Receiver<'a> = dyn FnMut(&GameRows) -> Result<()> + 'a;

pub(crate) struct Runner<'a> {
    pub(crate) seed: u64,
    pub(crate) job: &'a dyn Job,
    policies: PolicyCache,
    trainer: Trainer<'a>,
    expert_log: RefCell<ExpertLog>,
    interner: RefCell<Interner>,
    work_done: Cell<f64>,
    /// The own rules that the user has been told never fired.
    unfired: RefCell<HashSet<String>>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(seed: u64, job: &'a dyn Job) -> Self {
        Self {
            seed,
            job,
            policies: PolicyCache::default(),
            trainer: Trainer::new(seed, job),
            expert_log: RefCell::default(),
            interner: RefCell::default(),
            work_done: Cell::new(0.0),
            unfired: RefCell::default(),
        }
    }

    /// Frees the experts' plans, and returns what they said.
    pub(crate) fn finish(self) -> ExpertLog {
        let learned = self.trainer.trained.get();
        ExpertLog { preparations: self.policies.made() + learned, learned, ..self.expert_log.into_inner() }
    }

    /// Multiplies all the practice that follows.
    pub(crate) fn scale_practice(&self, scale: f64) {
        self.trainer.scale.set(scale);
    }

    /// Says that experts will need this many full practices in all, in place of a note for each part.
    pub(crate) fn forecast_practice(&self, practices: f64) {
        self.trainer.forecast(practices);
    }

    /// Trains a network for each lesson.
    pub(super) fn train(&self, lessons: &[Lesson]) -> Vec<Arc<Network>> {
        self.expect(self.trainer.announce_lessons(lessons));
        self.trainer.train(lessons)
    }

    /// Trains the expert that will play a learning variant, and returns a second one that has learned apart.
    pub(super) fn train_two(&self, variant: &Variant) -> Arc<Network> {
        self.trainer.keep_one_of_two(variant)
    }

    /// The network that a learning variant's experts would play by in an experiment of their own.
    pub(super) fn network_of(&self, variant: &Variant) -> Arc<Network> {
        let mut curriculum = self.trainer.curriculum(&[Experiment::new(variant, Vec::new(), Length::USUAL)]);
        self.expect(curriculum.effort());
        self.trainer.next_network(&mut curriculum)
    }

    fn expect(&self, work: f64) {
        self.job.expect(work);
        self.work_done.set(self.work_done.get() + work);
    }

    /// The effort spent so far, which is the same on any machine.
    pub(crate) fn work_done(&self) -> f64 {
        self.work_done.get()
    }

    /// One experiment's runs, the baseline's first.
    pub(crate) fn play(&self, experiment: Experiment) -> Result<Vec<Run>> {
        Ok(self.play_all(vec![experiment])?.swap_remove(0))
    }

    pub(crate) fn play_all(&self, experiments: Vec<Experiment>) -> Result<Vec<Vec<Run>>> {
        self.play_each(experiments, None)
    }

    /// Plays an experiment that has no variants, and hands over the very games that its run counts.
    pub(crate) fn play_keeping_games(&self, experiment: Experiment, receiver: &mut Receiver) -> Result<Run> {
        assert!(experiment.variants.is_empty(), "each batch of variants would play the baseline again");
        Ok(self.play_each(vec![experiment], Some(receiver))?.swap_remove(0).swap_remove(0))
    }

    fn play_each(
        &self,
        experiments: Vec<Experiment>,
        mut receiver: Option<&mut Receiver>,
    ) -> Result<Vec<Vec<Run>>> {
        let Schedule { lengths, work } = Schedule::new(&experiments)?;
        let mut curriculum = self.trainer.curriculum(&experiments);
        self.expect(work + curriculum.effort());
        let mut runs = Vec::new();
        for (experiment, length) in experiments.into_iter().zip(lengths) {
            let experiment = Experiment { length, ..experiment };
            runs.push(self.play_in_batches(&experiment, &mut curriculum, receiver.as_deref_mut())?);
        }
        runs.iter().flatten().for_each(|run| self.note_unfired_rules(run));
        Ok(runs)
    }

    fn note_unfired_rules(&self, run: &Run) {
        for rule in run.unfired_rules() {
            if self.unfired.borrow_mut().insert(rule.id.clone()) {
                self.job.note(&format!(
                    "The rule `{}` never fired in {} games of {}, played by `{}`. Check its `when`, `if`, `owner` and `use_if`.",
                    rule.id,
                    thousands(run.games()),
                    run.variant,
                    run.strategy
                ));
            }
        }
    }

    /// Compiles a variant, and prepares its strategies.
    pub(crate) fn prepare(&self, variant: &Variant) -> Box<dyn CompiledVariant> {
        self.prepare_with(variant, || Lineup::of(self.network_of(variant)))
    }

    /// `lineup` is called only if the variant's experts learn.
    fn prepare_with(&self, variant: &Variant, lineup: impl FnOnce() -> Lineup) -> Box<dyn CompiledVariant> {
        let (mut compiled, job, before) = (variant.compile(), self.job, self.policies.made());
        let notes = compiled.prepare(&self.policies, &|share| job.advance(share * PREPARATION, 0));
        for note in &notes {
            job.note(note);
        }
        if variant.workload.has_expert {
            self.expert_log.borrow_mut().record(variant, notes);
        }
        if variant.workload.learning.is_some() {
            compiled.adopt(lineup());
        } else if let Some(learner) = compiled.learner().filter(|_| compiled.needs_practice()) {
            // Its plan has turned out too large, which no curriculum could foresee.
            let mut learning = variant.clone();
            learning.workload.learning = Some(learner.learning());
            let experiment =
                Experiment::new(&learning, Vec::new(), Length::USUAL).practising(Practice::Brief);
            let mut curriculum = self.trainer.curriculum(&[experiment]);
            self.work_done.set(self.work_done.get() + curriculum.effort());
            compiled.adopt(Lineup::of(self.trainer.next_network(&mut curriculum)));
        }
        if variant.workload.plans() && self.policies.made() == before {
            job.expect_less(PREPARATION);
        }
        compiled
    }

    /// For the variant that was prepared last.
    fn add_expert_notes(&self, variant: &Variant, run: &mut Run) {
        if variant.workload.has_expert {
            run.notes.extend_from_slice(self.expert_log.borrow().latest());
        }
    }

    fn play_in_batches(
        &self,
        experiment: &Experiment,
        curriculum: &mut Curriculum,
        mut receiver: Option<&mut Receiver>,
    ) -> Result<Vec<Run>> {
        let mut lineup = || match &experiment.practice {
            Practice::Given(lineup) => lineup.clone(),
            _ => Lineup::of(self.trainer.next_network(curriculum)),
        };
        let trim = |mut compiled: Box<dyn CompiledVariant>| {
            if !tallies_culprits(experiment) {
                compiled.omit_culprits();
            }
            compiled
        };
        let (wanted, job) = (|key: &_| experiment.tallies(key), self.job);
        let is_cancelled = || job.is_cancelled();
        let baseline = trim(self.prepare_with(&experiment.baseline, || Lineup::of(lineup().network)));
        let mut baseline_arm = Arm::new(&*baseline, &wanted);
        let rows = baseline_arm.rows();
        check_rows(rows, experiment.variants.len() + 1)?;
        let room = (MAX_ROWS_IN_A_BATCH / rayon::current_num_threads() / (rows + VARIANT_OVERHEAD)).max(1);

        let mut runs: Vec<Run> =
            experiment.all_variants().map(|it| self.interner.borrow_mut().run(it)).collect();
        self.add_expert_notes(&experiment.baseline, &mut runs[0]);
        let (mut waiting, mut filled, mut longest) = (experiment.variants.iter().peekable(), 1, 0);
        loop {
            let (mut variants, mut load) = (Vec::new(), 0);
            while let Some(variant) = waiting.next_if(|_| load < room) {
                job.check()?;
                let compiled = trim(self.prepare_with(variant, &mut lineup));
                self.add_expert_notes(variant, &mut runs[filled + variants.len()]);
                load += if compiled.is_plain() { 1 } else { room.div_ceil(MAX_HEAVY_VARIANTS_IN_A_BATCH) };
                variants.push(compiled);
            }
            let variants: Vec<&dyn CompiledVariant> = variants.iter().map(AsRef::as_ref).collect();
            let seed = experiment.seed.unwrap_or(self.seed);
            let mut batch =
                Batch::beside(baseline_arm, &*baseline, &variants, &wanted, seed).cancelled_by(&is_cancelled);
            if let Length::Games(all) = experiment.length
                && job.wants_rows()
                && receiver.is_none()
            {
                let shown = [&runs[..1], &runs[filled..filled + variants.len()]].concat();
                self.play_showing_rows(&mut batch, all, &shown, effort_per_game(&*baseline, &variants))?;
            }
            let played =
                self.play_batch(experiment, &mut batch, &*baseline, &variants, receiver.as_deref_mut())?;
            // With `--precision`, the baseline is reported from its longest batch.
            if batch.games() > longest {
                longest = batch.games();
                runs[0].rows = self.rows(&batch, 0);
            }
            baseline_arm = batch.into_baseline();
            for rows in played {
                runs[filled].rows = rows;
                runs[filled].baseline = Some(experiment.baseline.name.clone());
                filled += 1;
            }
            if waiting.peek().is_none() {
                return Ok(runs);
            }
        }
    }

    /// Plays some of `all` games, and shows the job a run for each arm as their rows grow.
    fn play_showing_rows(&self, batch: &mut Batch, all: u64, runs: &[Run], effort: f64) -> Result<()> {
        let (job, mut games) = (self.job, FIRST_SHOWN);
        while games < all {
            batch.play(games, &|played| job.advance(played as f64 * effort, played))?;
            let mut shown = runs.to_vec();
            for (arm, run) in shown.iter_mut().enumerate() {
                run.rows = self.rows(batch, arm);
                run.baseline = (arm > 0).then(|| runs[0].variant.clone());
            }
            job.rows_so_far(shown);
            games *= 4;
        }
        Ok(())
    }

    /// Returns each variant's rows.
    fn play_batch(
        &self,
        experiment: &Experiment,
        batch: &mut Batch,
        baseline: &dyn CompiledVariant,
        variants: &[&dyn CompiledVariant],
        mut receiver: Option<&mut Receiver>,
    ) -> Result<Vec<Vec<Row>>> {
        let (job, effort) = (self.job, effort_per_game(baseline, variants));
        let advance = |played| job.advance(played as f64 * effort, played);

        // A variant that is the baseline over again plays as long, so that both show the same figures.
        let (identical, mut playing): (Vec<_>, Vec<_>) =
            (0..variants.len()).partition(|&at| variants[at].same_as(baseline));
        let (mut done, mut games) = (vec![Vec::new(); variants.len()], 0);
        loop {
            games = if let Length::Games(all) = experiment.length { all } else { next_look(games) };
            match &mut receiver {
                Some(receiver) => {
                    play_and_hand_over(batch, games, &advance, &baseline.game_table(), receiver)?
                }
                None => batch.play(games, &advance)?,
            }
            for at in std::mem::take(&mut playing) {
                let rows = self.rows(batch, at + 1);
                if is_precise(experiment, games, &rows, |row| row.diff) {
                    batch.retire(at + 1);
                    done[at] = rows;
                } else {
                    playing.push(at);
                }
            }
            if !playing.is_empty() {
                continue;
            }
            let seeks_precision = variants.is_empty() && matches!(experiment.length, Length::Precision(_));
            if !seeks_precision || is_precise(experiment, games, &self.rows(batch, 0), |row| row.estimate) {
                for at in identical {
                    done[at] = self.rows(batch, at + 1);
                    for diff in done[at].iter_mut().filter_map(|row| row.diff.as_mut()) {
                        *diff = Estimate::exact(0.0);
                    }
                }
                return Ok(done);
            }
        }
    }

    fn rows(&self, batch: &Batch, arm: usize) -> Vec<Row> {
        let (mut interner, mut rows) = (self.interner.borrow_mut(), Vec::new());
        for MeasuredRow { measure, own, diff } in batch.read(arm) {
            rows.push(Row {
                key: interner.key(&measure.key),
                estimate: Some(interval::of_mean(measure, own)),
                games: Some(if measure.yes_or_no { own.trials as u64 } else { own.games }),
                diff: diff.map(|diff| {
                    interval::of_difference(measure.key.metric.unit, diff).within(-measure.most, measure.most)
                }),
            });
        }
        rows.shrink_to_fit();
        rows
    }
}

/// Plays on up to game number `last`, in stretches that are short enough to hold.
fn play_and_hand_over(
    batch: &mut Batch,
    last: u64,
    advance: &(dyn Fn(u64) + Sync),
    table: &GameTable,
    receiver: &mut Receiver,
) -> Result<()> {
    let stretch = (GAME_ROWS_AT_A_TIME / table.rows_per_game).next_multiple_of(BLOCK) as u64;
    while batch.games() < last {
        let end = (batch.games() + stretch).min(last);
        let rows = Mutex::new(GameRows::new(table, batch.games() + 1..end + 1));
        batch.play_watched(end, advance, &|games, cells| {
            rows.lock().unwrap_or_else(PoisonError::into_inner).fill(games, cells);
        })?;
        receiver(&rows.into_inner().unwrap_or_else(PoisonError::into_inner))?;
    }
    Ok(())
}

/// Whether any of its rows tells what games are lost to.
fn tallies_culprits(experiment: &Experiment) -> bool {
    let Some(culprits) = &experiment.baseline.info().outline.culprits else { return false };
    match &experiment.rows {
        Tallied::Only(keys) => {
            keys.iter().any(|key| [culprits.killed_by, culprits.damage_by].contains(&key.metric))
        }
        other => !matches!(other, Tallied::Brief),
    }
}

/// Fails if these experiments could pass the limit on games, so that an analysis can ask before it begins.
pub(super) fn check_limits(experiments: &[Experiment]) -> Result<(), Problem> {
    Schedule::new(experiments).map(drop)
}

fn effort_per_game(baseline: &dyn CompiledVariant, variants: &[&dyn CompiledVariant]) -> f64 {
    let (mut effort, mut games) = (baseline.effort(), baseline.games_per_number());
    for variant in variants {
        effort += variant.effort();
        games += variant.games_per_number();
    }
    effort / games as f64
}

/// Whether play may stop, by one figure of each watched row.
fn is_precise(
    experiment: &Experiment,
    games: u64,
    rows: &[Row],
    figure: fn(&Row) -> Option<Estimate>,
) -> bool {
    let Length::Precision(margin) = experiment.length else { return true };
    let watched = experiment.watched();
    let mut figures = rows.iter().filter(|row| watched.contains(&row.key)).filter_map(figure);
    games >= MAX_GAMES || figures.all(|estimate| estimate.margin() <= margin)
}
