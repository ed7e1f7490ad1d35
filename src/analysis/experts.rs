//! The one way to get experts: from rules, an effort and a seed.
//!
//! All the variants of a comparison are played by the same networks, which have practised each of them in turn.

use std::sync::Arc;

use rayon::prelude::*;

use super::job::Job;
use crate::config::variant::Variant;
use crate::engine::cache::Cache;
use crate::engine::game::{CompiledVariant, ExpertNeeds};
use crate::engine::learner::experts::{EXPERTS, Experts};
use crate::engine::learner::training::TrainingRun;
use crate::engine::learner::weights::Weights;
use crate::engine::streams::fresh_seed;
use crate::error::{Error, Result};

/// One short practice of all the experts together, in units of a variant's effort: about 12 s of one core.
const SHORT_PRACTICE: f64 = 2.4e7;
/// A short practice has no time to repair what bold steps would shake loose.
const SHORT_TEMPERATURE: f32 = 0.5;
/// Of more variants than this, only so many are practised.
const MAX_VARIANTS_PRACTISED: usize = 12;
/// Practice takes its seeds from this label, so its games are never those that are counted.
const PRACTICE_SEED_LABEL: u64 = 500;

static PRACTISED: Cache<Practice, [Weights]> = Cache::new(48 << 20);

/// All that decides what experts learn.
pub(super) struct Practice {
    /// Each plays differently from the others. There is at least one.
    rules: Vec<Box<dyn CompiledVariant>>,
    /// In units of a variant's effort; 0 if a plan or stored weights are enough.
    pub(super) effort: f64,
    committee: usize,
    /// Whether the user has set its length, though stored weights make it needless.
    pub(super) is_asked_in_vain: bool,
    seed: u64,
}

impl PartialEq for Practice {
    fn eq(&self, other: &Self) -> bool {
        (self.effort, self.seed, self.rules.len()) == (other.effort, other.seed, other.rules.len())
            && self.rules.iter().zip(&other.rules).all(|(own, theirs)| own.same_as(&**theirs))
    }
}

impl Practice {
    /// For some variants of one game. It is as long as the neediest of them calls for. `None` if none has an expert.
    pub(super) fn of(variants: &[&Variant], seed: u64) -> Option<Self> {
        let mut variants: Vec<&Variant> =
            variants.iter().copied().filter(|it| it.workload.has_expert()).collect();
        let needs = || variants.iter().filter_map(|variant| variant.workload.expert);
        let needed = needs().map(|it| it.practice).reduce(f64::max)?;
        let committee = needs().map(|it| it.committee).max()?;
        let asked = needs().filter_map(|it| it.practice_asked).reduce(f64::max);
        let effort = SHORT_PRACTICE * needed * asked.unwrap_or(1.0);
        let is_asked_in_vain = asked.is_some() && effort == 0.0 && needs().all(|it| !it.plan);
        if effort == 0.0 {
            variants.truncate(1);
        }

        let mut rules = Vec::<Box<dyn CompiledVariant>>::new();
        for variant in practised(variants) {
            let mut compiled = variant.compile();
            compiled.keep_only_what_is_practised();
            if !rules.iter().any(|known| known.same_as(&*compiled)) {
                rules.push(compiled);
            }
        }
        Some(Self { rules, effort, committee, is_asked_in_vain, seed })
    }

    /// For a variant whose needs have risen, since its plan has turned out too large.
    pub(super) fn for_lack_of_plan(variant: &Variant, needs: ExpertNeeds, seed: u64) -> Option<Self> {
        let mut needy = variant.clone();
        needy.workload.expert = Some(needs);
        Self::of(&[&needy], seed)
    }

    /// The networks to play by. `None` if a plan alone is enough.
    pub(super) fn experts(mut self, job: &dyn Job) -> Result<Option<Experts>> {
        let (stored, committee) = (self.rules[0].stored_experts(), self.committee);
        if self.effort == 0.0 {
            return Ok(stored.cloned());
        }
        if let Some(weights) = PRACTISED.get(&self) {
            job.expect_less(self.effort);
            return Ok(Some(Experts { networks: weights, committee }));
        }
        for rules in &mut self.rules {
            rules.plan(None, &|_| !job.is_cancelled());
            job.check()?;
        }
        let train = |expert: usize| {
            let run = TrainingRun {
                start: stored.map(|stored| &stored.networks[expert]),
                effort: self.effort / EXPERTS as f64,
                temperature: if self.effort > 2.0 * SHORT_PRACTICE { 1.0 } else { SHORT_TEMPERATURE },
                seed: fresh_seed(self.seed, PRACTICE_SEED_LABEL + expert as u64),
            };
            run.train::<Error>(&self.rules, &|effort| {
                job.advance(effort, 0);
                job.check()
            })
        };
        // The errors are gathered in order, so that the same one is told on any number of threads.
        let trained: Vec<Result<Weights>> = (0..EXPERTS).into_par_iter().with_max_len(1).map(train).collect();
        let weights: Arc<[Weights]> = trained.into_iter().collect::<Result<_>>()?;
        // A plan is large, and a key has no use for it.
        self.rules.iter_mut().for_each(|rules| rules.keep_only_what_is_practised());
        PRACTISED.insert(self, weights.clone(), weights.iter().map(Weights::bytes).sum());
        Ok(Some(Experts { networks: weights, committee }))
    }
}

/// The baseline and others spread evenly. If there are too many, those that need no practice are left out first.
pub(super) fn practised(mut variants: Vec<&Variant>) -> Vec<&Variant> {
    if variants.len() > MAX_VARIANTS_PRACTISED {
        let baseline = variants.remove(0);
        variants.retain(|it| it.workload.expert.is_some_and(|needs| needs.practice > 0.0));
        variants.insert(0, baseline);
    }
    let (count, kept) = (variants.len(), variants.len().min(MAX_VARIANTS_PRACTISED));
    (0..kept).map(|nth| variants[nth * (count - 1) / (kept - 1).max(1)]).collect()
}

#[cfg(test)]
pub(super) fn forget_practice() {
    PRACTISED.clear();
}

/// Networks that have learned these variants from nothing, in the form in which they are stored.
pub(crate) fn make_stored(variants: &[Variant], effort: f64, size: usize, seed: u64) -> Result<Vec<u8>> {
    let compiled: Vec<Box<dyn CompiledVariant>> = variants.iter().map(Variant::compile).collect();
    let train = |expert: usize| {
        let (effort, seed) = (effort / EXPERTS as f64, fresh_seed(seed, expert as u64));
        let run = TrainingRun { start: None, effort, temperature: 1.0, seed };
        Ok(run.train::<Error>(&compiled, &|_| Ok(()))?.to_bytes(size / EXPERTS))
    };
    Ok((0..EXPERTS).into_par_iter().with_max_len(1).map(train).collect::<Result<Vec<_>>>()?.concat())
}
