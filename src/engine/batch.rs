//! Plays a baseline and its variants on the same seeds, on every thread of the rayon pool.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::game::{CompiledVariant, Simulator, StrategyFault};
use super::measure::Measure;
use super::metric::RowKey;
use super::scores::BLOCK;
use super::tally::{ColumnBlock, ColumnLayout, Fraction, Products};

/// Blocks that a thread claims at a time, shared among the variants: about a millisecond's work.
const BLOCKS_IN_A_CLAIM: usize = 16;

/// A mean, or a difference between two, with what its interval needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub(crate) value: f64,
    /// Of `value`, with the game number as the unit of sampling.
    pub(crate) variance: f64,
    /// What the total was divided by: one event moves `value` by 1 over this.
    pub(crate) trials: f64,
    pub(crate) games: u64,
}

/// One row, as measured so far.
pub(crate) struct MeasuredRow<'a> {
    pub(crate) measure: &'a Measure,
    pub(crate) own: Sample,
    /// This variant less the baseline.
    pub(crate) diff: Option<Sample>,
}

struct TalliedRow {
    measure: Measure,
    own: Fraction,
    /// The baseline's side and this side of the difference.
    paired: Option<(Fraction, Fraction)>,
}

struct Arm<'a> {
    rules: &'a dyn CompiledVariant,
    layout: ColumnLayout,
    lines: Vec<TalliedRow>,
    within: Products,
    across: Products,
    playing: bool,
}

impl<'a> Arm<'a> {
    fn new(rules: &'a dyn CompiledVariant, wanted: &dyn Fn(&RowKey) -> bool) -> Self {
        let (mut layout, mut within) = (ColumnLayout::new(rules.cells()), Products::within());
        let measures = rules.measures().into_iter().filter(|measure| wanted(&measure.key));
        let line = |measure| TalliedRow { own: layout.enter(&measure, &mut within), measure, paired: None };
        let lines = measures.map(line).collect();
        Self { rules, layout, lines, within, across: Products::across(), playing: true }
    }

    fn pair_with(&mut self, baseline: &mut Self) {
        let theirs: HashMap<_, _> = baseline.lines.iter().map(|it| (&it.measure.key, &it.measure)).collect();
        for line in &mut self.lines {
            let Some(&other) = theirs.get(&line.measure.key) else { continue };
            let shared = other.shared_with(&line.measure).zip(line.measure.shared_with(other));
            line.paired = shared.map(|(before, after)| {
                let before = baseline.layout.enter(&before, &mut baseline.within);
                let after = self.layout.enter(&after, &mut self.within);
                self.across.want(&before, &after);
                (before, after)
            });
        }
    }
}

/// One thread's own copy of all that changes while a variant is played.
struct WorkerState<'a> {
    arm: usize,
    simulator: Box<dyn Simulator + 'a>,
    within: Vec<u128>,
    across: Vec<u128>,
}

/// A thread's totals for each entrant that it played: its place, then `within` and `across`.
type Totals = Vec<(usize, Vec<u128>, Vec<u128>)>;

/// A baseline, which is entrant 0, and the variants that are played beside it.
pub(crate) struct Batch<'a> {
    arms: Vec<Arm<'a>>,
    seed: u64,
    games: u64,
}

impl<'a> Batch<'a> {
    pub(crate) fn new(
        baseline: &'a dyn CompiledVariant,
        variants: &[&'a dyn CompiledVariant],
        wanted: &dyn Fn(&RowKey) -> bool,
        seed: u64,
    ) -> Self {
        let mut arms = vec![Arm::new(baseline, wanted)];
        for &rules in variants {
            let mut arm = Arm::new(rules, wanted);
            arm.pair_with(&mut arms[0]);
            arms.push(arm);
        }
        Self { arms, seed, games: 0 }
    }

    /// Plays a variant no further. Read it first: the baseline goes on without it.
    pub(crate) fn retire(&mut self, arm: usize) {
        self.arms[arm].playing = false;
    }

    /// Plays on up to game number `last`, telling `advance` of the games played as it goes.
    pub(crate) fn play(&mut self, last: u64, advance: &(dyn Fn(u64) + Sync)) -> Result<(), StrategyFault> {
        let claim = (BLOCK * BLOCKS_IN_A_CLAIM.div_ceil(self.arms.len())) as u64;
        let threads = (rayon::current_num_threads() as u64).min((last - self.games).div_ceil(claim));
        let next = AtomicU64::new(self.games + 1);
        let work = |_| {
            let claims = std::iter::repeat_with(|| next.fetch_add(claim, Ordering::Relaxed));
            let claims = claims.take_while(|&first| first <= last);
            let played = self.work(claims.map(|first| first..(first + claim).min(last + 1)), advance);
            // Earlier claims are still played out, so the first fault of all is among those found.
            played.inspect_err(|_| next.store(last + 1, Ordering::Relaxed))
        };
        let results: Vec<_> = (0..threads as usize).into_par_iter().with_max_len(1).map(work).collect();
        let mut faults = Vec::new();
        for totals in results.into_iter().filter_map(|it| it.map_err(|fault| faults.push(fault)).ok()) {
            for (arm, within, across) in totals {
                self.arms[arm].within.absorb(&within);
                self.arms[arm].across.absorb(&across);
            }
        }
        self.games = last;
        faults.into_iter().min_by_key(|fault| fault.game).map_or(Ok(()), Err)
    }

    fn work(
        &self,
        claims: impl Iterator<Item = std::ops::Range<u64>>,
        advance: &dyn Fn(u64),
    ) -> Result<Totals, StrategyFault> {
        let mut claims = claims.peekable();
        if claims.peek().is_none() {
            return Ok(Vec::new());
        }
        let playing = self.arms.iter().enumerate().filter(|(_, it)| it.playing);
        let games_per_number: u64 = playing.clone().map(|(_, it)| it.rules.games_per_number()).sum();
        let worker = |(arm, it): (usize, &Arm<'a>)| WorkerState {
            arm,
            simulator: it.rules.simulator(),
            within: it.within.blank(),
            across: it.across.blank(),
        };
        let mut workers: Vec<WorkerState> = playing.map(worker).collect();
        let widest = self.arms[1..].iter().map(|it| it.layout.width()).max().unwrap_or(0);
        let mut before = ColumnBlock::new(self.arms[0].layout.width());
        let mut after = ColumnBlock::new(widest);
        for claim in claims {
            for first in claim.clone().step_by(BLOCK) {
                let games = BLOCK.min((claim.end - first) as usize);
                self.play_block(&mut workers[0], first, games, &mut before)?;
                for worker in &mut workers[1..] {
                    self.play_block(worker, first, games, &mut after)?;
                    self.arms[worker.arm].across.add_block(&mut worker.across, &before, &after);
                }
            }
            advance((claim.end - claim.start) * games_per_number);
        }
        Ok(workers.into_iter().map(|worker| (worker.arm, worker.within, worker.across)).collect())
    }

    fn play_block(
        &self,
        worker: &mut WorkerState,
        first: u64,
        games: usize,
        block: &mut ColumnBlock,
    ) -> Result<(), StrategyFault> {
        let arm = &self.arms[worker.arm];
        worker.simulator.play(self.seed, first, games, arm.layout.wipe(block))?;
        arm.layout.complete(block, games);
        arm.within.add_block(&mut worker.within, block, block);
        Ok(())
    }

    /// An entrant's rows so far, less those that are 0 of 0.
    pub(crate) fn read(&self, arm: usize) -> impl Iterator<Item = MeasuredRow<'_>> {
        let (baseline, it, games) = (&self.arms[0], &self.arms[arm], self.games);
        it.lines.iter().filter_map(move |line| {
            let mean = it.within.mean(&it.layout, &line.own)?;
            let variance = it.within.covariance(&mean, &mean).max(0.0);
            let own = Sample { value: mean.value, variance, trials: mean.trials, games };
            let diff = line.paired.as_ref().and_then(|(before, after)| {
                let before = baseline.within.mean(&baseline.layout, before)?;
                let after = it.within.mean(&it.layout, after)?;
                let variance = baseline.within.covariance(&before, &before)
                    + it.within.covariance(&after, &after)
                    - 2.0 * it.across.covariance(&before, &after);
                let (value, trials) = (after.value - before.value, before.trials.min(after.trials));
                Some(Sample { value, variance: variance.max(0.0), trials, games })
            });
            Some(MeasuredRow { measure: &line.measure, own, diff })
        })
    }
}
