//! Gets the players ready for experiments, and plays them.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::batch_run::{BatchRun, Receiver};
use super::experiment::{Experiment, Length, Tallied};
use super::expert_log::ExpertLog;
use super::experts::Practice;
use super::interner::Interner;
use super::job::Job;
use super::results::Run;
use super::schedule::{PLANNING, Schedule, StoppingRule};
use crate::config::limits::check_rows;
use crate::config::variant::Variant;
use crate::engine::batch::{Arm, Batch};
use crate::engine::game::CompiledVariant;
use crate::engine::learner::experts::{EXPERTS, Experts};
use crate::error::{Problem, Result};
use crate::words::thousands;

/// Rows that a batch may tally on all threads together, which bounds its memory.
const MAX_ROWS_IN_A_BATCH: usize = 200_000;
/// What a variant takes besides its tallies, counted in rows.
const VARIANT_OVERHEAD: usize = 400;
/// An expert's plans and a script's remembered answers take far more room than tallies.
const MAX_HEAVY_VARIANTS_IN_A_BATCH: usize = 3;

/// Less practice than this, in units of a variant's effort, is not worth a note.
const NOTICEABLE_PRACTICE: f64 = 1e7;
const EFFORT_IN_A_SECOND: f64 = 2e6;

#[derive(Clone)]
pub(crate) struct Runner<'a> {
    pub(crate) seed: u64,
    pub(crate) job: &'a dyn Job,
    /// If present, experts get ready for these rules alone, whatever they are then given to play.
    screening_by: Option<Arc<[Variant]>>,
    record: Arc<Mutex<Record>>,
}

/// What a runner and its copies have met so far.
#[derive(Default)]
pub(super) struct Record {
    experts: ExpertLog,
    pub(super) interner: Interner,
    work_done: f64,
    /// The notes that the user has been given.
    said: HashSet<String>,
}

/// A variant that is ready to play.
struct Prepared {
    compiled: Box<dyn CompiledVariant>,
    /// It has no rows yet.
    run: Run,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(seed: u64, job: &'a dyn Job) -> Self {
        Self { seed, job, screening_by: None, record: Arc::default() }
    }

    /// A runner for trying many small changes to `rules`. The experts of those rules play them all, with no more
    /// practice, and with no new plan where the old one can serve.
    pub(crate) fn screening(&self, rules: &[Variant]) -> Self {
        Self { screening_by: Some(rules.into()), ..self.clone() }
    }

    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What there is to tell of the experts.
    pub(crate) fn finish(self) -> ExpertLog {
        std::mem::take(&mut self.record().experts)
    }

    /// The effort that games have taken so far, which is the same on any machine.
    pub(crate) fn work_done(&self) -> f64 {
        self.record().work_done
    }

    /// One experiment's runs, the baseline's first.
    pub(crate) fn play(&self, experiment: Experiment) -> Result<Vec<Run>> {
        Ok(self.play_all(vec![experiment])?.swap_remove(0))
    }

    /// Within each game, all are played by the same experts.
    pub(crate) fn play_all(&self, experiments: Vec<Experiment>) -> Result<Vec<Vec<Run>>> {
        self.play_each(&experiments, None)
    }

    /// Plays an experiment that has no variants, and hands over the very games that its run counts.
    pub(crate) fn play_keeping_games(&self, experiment: Experiment, receiver: &mut Receiver) -> Result<Run> {
        assert!(experiment.variants.is_empty(), "each batch of variants would play the baseline again");
        Ok(self.play_each(&[experiment], Some(receiver))?.swap_remove(0).swap_remove(0))
    }

    /// Compiles a variant, and gets its experts ready.
    pub(crate) fn prepare(&self, variant: &Variant) -> Result<Box<dyn CompiledVariant>> {
        let experts = self.experts(self.practice(&[variant]))?;
        Ok(self.prepare_with(variant, experts.as_ref(), None)?.compiled)
    }

    fn play_each(
        &self,
        experiments: &[Experiment],
        mut receiver: Option<&mut Receiver>,
    ) -> Result<Vec<Vec<Run>>> {
        let Schedule { stops, work } = Schedule::new(experiments)?;
        let of_each_game = || experiments.chunk_by(|a, b| a.baseline.info() == b.baseline.info());
        let mut practices = Vec::new();
        for experiments in of_each_game() {
            practices
                .push(self.practice(&Vec::from_iter(experiments.iter().flat_map(Experiment::all_variants))));
        }
        self.job.expect(work + practices.iter().flatten().map(|practice| practice.effort).sum::<f64>());
        self.record().work_done += work;

        let mut all = Vec::new();
        for (experiments, practice) in of_each_game().zip(practices) {
            let experts = self.experts(practice)?;
            for experiment in experiments {
                let stop = stops[all.len()];
                self.record().experts.stopped_when_known |=
                    matches!(experiment.length, Length::Enough(_)) && stop.margin.is_some();
                let runs =
                    self.play_in_batches(experiment, stop, experts.as_ref(), receiver.as_deref_mut())?;
                runs.iter().for_each(|run| self.note_unfired_rules(run));
                all.push(runs);
            }
        }
        Ok(all)
    }

    /// What the experts of these variants must do before they play.
    fn practice(&self, variants: &[&Variant]) -> Option<Practice> {
        let needs = || variants.iter().filter_map(|it| it.workload.expert);
        needs().next()?;
        let practised = || self.screening_by.iter().flat_map(|rules| rules.iter());
        let Some(screening) = Practice::of(&Vec::from_iter(practised()), self.seed) else {
            return Practice::of(variants, self.seed);
        };
        let is_new =
            variants.iter().any(|new| practised().all(|it| !Arc::ptr_eq(&it.settings, &new.settings)));
        self.record().experts.screened |=
            is_new && (screening.effort > 0.0 || needs().any(|it| it.practice > 0.0));
        Some(screening)
    }

    fn experts(&self, practice: Option<Practice>) -> Result<Option<Experts>> {
        let Some(practice) = practice else { return Ok(None) };
        self.record().experts.practised |= practice.effort > 0.0;
        if practice.is_asked_in_vain {
            self.say_once("practice", || {
                "The experts know these rules already, so `strategy.practice` changes nothing.".to_owned()
            });
        } else if practice.effort >= NOTICEABLE_PRACTICE {
            let seconds = practice.effort / EFFORT_IN_A_SECOND;
            self.say_once("practice", || {
                format!(
                    "These rules are new to the experts, so they practise first: about {seconds:.0} s, shared among the cores. `--set strategy.practice` scales that."
                )
            });
        }
        practice.experts(self.job)
    }

    /// `like` holds the rules whose plan may serve for this variant.
    fn prepare_with(
        &self,
        variant: &Variant,
        experts: Option<&Experts>,
        like: Option<&Variant>,
    ) -> Result<Prepared> {
        let (mut compiled, mut run) = (variant.compile(), self.record().interner.run(variant));
        let Some(foreseen) = variant.workload.expert else { return Ok(Prepared { compiled, run }) };
        let job = self.job;
        let like = like.filter(|_| foreseen.plan).map(Variant::compile);
        let notes = compiled.plan(like.as_deref(), &|share| {
            job.advance(share * PLANNING, 0);
            !job.is_cancelled()
        });
        job.check()?;

        let mut experts = experts.cloned();
        if let (None, Some(needs)) =
            (&experts, compiled.expert_needs().filter(|it| it.practice > foreseen.practice))
        {
            experts = self.experts(Practice::for_lack_of_plan(variant, needs, self.seed))?;
        }
        if let Some(experts) = experts {
            compiled.adopt(experts);
        }
        let log = &mut self.record().experts;
        log.record(variant, &notes);
        log.took_turns |= compiled.experts().is_some();
        log.screened |= like.is_some();
        run.notes.extend(notes);
        Ok(Prepared { compiled, run })
    }

    /// Plays as many variants at a time as memory allows, each batch beside the baseline.
    fn play_in_batches(
        &self,
        experiment: &Experiment,
        stop: StoppingRule,
        experts: Option<&Experts>,
        mut receiver: Option<&mut Receiver>,
    ) -> Result<Vec<Run>> {
        let like = self.screening_by.as_ref().and_then(|rules| rules.first());
        let like = like.or(Some(&experiment.baseline).filter(|_| experiment.shares_plan));
        let prepare = |variant: &Variant| -> Result<Prepared> {
            self.job.check()?;
            // A small change keeps the name of the rules that it was made to.
            let namesake =
                self.screening_by.iter().flat_map(|it| it.iter()).find(|it| it.name == variant.name);
            let mut prepared = self.prepare_with(variant, experts, namesake.or(like))?;
            if !tallies_culprits(experiment) {
                prepared.compiled.omit_culprits();
            }
            Ok(prepared)
        };
        let (wanted, job) = (|key: &_| experiment.tallies(key), self.job);
        let is_cancelled = || job.is_cancelled();

        let Prepared { compiled: baseline, run } = prepare(&experiment.baseline)?;
        let mut baseline_arm = Arm::new(&*baseline, &wanted);
        check_rows(baseline_arm.rows(), experiment.variants.len() + 1)?;
        let room = batch_size(baseline_arm.rows(), experiment, like.is_some());

        let mut runs = vec![run];
        let mut batches: Vec<&[Variant]> = experiment.variants.chunks(room).collect();
        if batches.is_empty() {
            batches.push(&[]);
        }
        for variants in batches {
            let (mut compiled, mut played) = (Vec::new(), vec![runs[0].clone()]);
            for variant in variants {
                let prepared = prepare(variant)?;
                compiled.push(prepared.compiled);
                played.push(Run { baseline: Some(experiment.baseline.name.clone()), ..prepared.run });
            }
            let compiled: Vec<&dyn CompiledVariant> = compiled.iter().map(AsRef::as_ref).collect();
            let seed = experiment.seed.unwrap_or(self.seed);
            let batch =
                Batch::beside(baseline_arm, &*baseline, &compiled, &wanted, seed).cancelled_by(&is_cancelled);
            let mut run = BatchRun { runner: self, batch, watched: experiment.watched(), stop };
            run.play(&mut played, receiver.as_deref_mut())?;
            baseline_arm = run.batch.into_baseline();
            // Batches may stop at different counts. The baseline is reported from its longest.
            if played[0].games() > runs[0].games() {
                runs[0].rows = std::mem::take(&mut played[0].rows);
            }
            runs.extend(played.drain(1..));
        }
        Ok(runs)
    }

    fn note_unfired_rules(&self, run: &Run) {
        for rule in run.unfired_rules() {
            self.say_once(&format!("rule {}", rule.id), || {
                format!(
                    "The rule `{}` never fired in {} games of {}, played by `{}`. Check its `when`, `if`, `owner` and `use_if`.",
                    rule.id,
                    thousands(run.games()),
                    run.variant,
                    run.strategy
                )
            });
        }
    }

    fn say_once(&self, topic: &str, note: impl FnOnce() -> String) {
        if self.record().said.insert(topic.to_owned()) {
            self.job.note(&note());
        }
    }
}

/// The most variants that are played at a time, if each has this many rows.
fn batch_size(rows: usize, experiment: &Experiment, shares_plan: bool) -> usize {
    let room = (MAX_ROWS_IN_A_BATCH / rayon::current_num_threads() / (rows + VARIANT_OVERHEAD)).max(1);
    let is_heavy = |it: &Variant| it.workload.has_script || (it.workload.plans() && !shares_plan);
    if experiment.variants.iter().any(is_heavy) {
        return room.min(MAX_HEAVY_VARIANTS_IN_A_BATCH);
    }
    // Each expert's games are tallied apart.
    if experiment.baseline.workload.has_expert() { room.div_ceil(EXPERTS) } else { room }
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
