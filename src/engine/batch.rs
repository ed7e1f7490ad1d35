//! Plays a baseline and its variants on the same seeds, on every thread of the rayon pool.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::HashMap;
use rayon::prelude::*;

use super::column_block::ColumnBlock;
use super::game::{CompiledVariant, Simulator, StrategyFault};
use super::learner::experts::{EXPERTS, expert_of, overlap};
use super::measure::Measure;
use super::metric::RowKey;
use super::scores::{BLOCK, Column};
use super::tally::{ColumnLayout, Fraction, Mean, Products};
use crate::error::Error;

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
    /// Present once every expert has had a turn. In fewer games, the dice drown their differences.
    pub(crate) between_experts: Option<BetweenExperts>,
}

/// The variance of a [`Sample`]'s value, with the expert as the unit of sampling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BetweenExperts {
    pub(crate) variance: f64,
    /// See [`overlap`].
    pub(crate) overlap: f64,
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
    paired: Option<Difference>,
}

/// The two sides of a difference, over the subjects that both have.
struct Difference {
    baseline: Fraction,
    variant: Fraction,
}

/// One variant's rows, and their totals so far.
pub(crate) struct Arm {
    layout: ColumnLayout,
    lines: Vec<TalliedRow>,
    within: Products,
    across: Products,
    /// The totals of `within` for each expert's games. It is empty unless experts take turns in some arm.
    by_expert: Vec<Vec<u128>>,
    playing: bool,
}

impl Arm {
    pub(crate) fn new(rules: &dyn CompiledVariant, wanted: &dyn Fn(&RowKey) -> bool) -> Self {
        let (mut layout, mut within) = (ColumnLayout::new(rules.cells()), Products::within());
        let measures = rules.measures().into_iter().filter(|measure| wanted(&measure.key));
        let line = |measure| TalliedRow { own: layout.enter(&measure, &mut within), measure, paired: None };
        let lines = measures.map(line).collect();
        Self { layout, lines, within, across: Products::across(), by_expert: Vec::new(), playing: true }
    }

    pub(crate) fn rows(&self) -> usize {
        self.lines.len()
    }

    /// How far each expert's games pull a mean.
    fn pulls(&self, mean: &Mean) -> impl Iterator<Item = f64> {
        self.by_expert.iter().map(|totals| self.within.pull(&self.layout, mean, totals))
    }

    fn pair_with(&mut self, baseline: &mut Self) {
        let theirs: HashMap<_, _> = baseline.lines.iter().map(|it| (&it.measure.key, it)).collect();
        for line in &mut self.lines {
            let Some(&other) = theirs.get(&line.measure.key) else { continue };
            let sides = if line.measure.pooled == other.measure.pooled {
                Difference { baseline: other.own.clone(), variant: line.own.clone() }
            } else {
                let Some(before) = other.measure.shared_with(&line.measure) else { continue };
                let Some(after) = line.measure.shared_with(&other.measure) else { continue };
                Difference {
                    baseline: baseline.layout.enter(&before, &mut baseline.within),
                    variant: self.layout.enter(&after, &mut self.within),
                }
            };
            self.across.want(&sides.baseline, &sides.variant);
            line.paired = Some(sides);
        }
    }
}

/// Is shown the baseline's scorecard after each block of games, on whichever thread played it.
pub(crate) type Watcher<'a> = &'a (dyn Fn(&Range<u64>, &[Column]) + Sync);

/// One thread's own copy of all that changes while a variant is played.
struct WorkerState<'a> {
    simulator: Box<dyn Simulator + 'a>,
    totals: ArmTotals,
}

/// What one thread has added up for one arm.
struct ArmTotals {
    arm: usize,
    /// By expert, or else one for all games.
    within: Vec<Vec<u128>>,
    across: Vec<u128>,
}

/// Hands out game numbers to threads, in order. Every claim but the first starts a block, since a
/// simulator may play a whole block at once.
struct Claims {
    /// The games before the next claim, counting from the start of a block.
    claimed: AtomicU64,
    size: u64,
    games: Range<u64>,
}

impl Claims {
    fn new(games: Range<u64>, blocks_in_each: usize) -> Self {
        let claimed = (games.start - 1) / BLOCK as u64 * BLOCK as u64;
        Self { claimed: claimed.into(), size: (BLOCK * blocks_in_each) as u64, games }
    }

    fn next(&self) -> Option<Range<u64>> {
        let first = self.claimed.fetch_add(self.size, Ordering::Relaxed) + 1;
        let claim = first.max(self.games.start)..(first + self.size).min(self.games.end);
        (!claim.is_empty()).then_some(claim)
    }

    fn stop(&self) {
        self.claimed.store(self.games.end, Ordering::Relaxed);
    }
}

/// The fault with the lowest game number; of two in one game, the one found first.
fn earlier(known: Option<StrategyFault>, new: StrategyFault) -> StrategyFault {
    known.filter(|known| known.game <= new.game).unwrap_or(new)
}

/// A baseline, which is arm 0, and the variants that are played beside it.
pub(crate) struct Batch<'a> {
    /// By arm.
    rules: Vec<&'a dyn CompiledVariant>,
    arms: Vec<Arm>,
    seed: u64,
    games: u64,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Batch<'a> {
    pub(crate) fn new(
        baseline: &'a dyn CompiledVariant,
        variants: &[&'a dyn CompiledVariant],
        wanted: &dyn Fn(&RowKey) -> bool,
        seed: u64,
    ) -> Self {
        Self::beside(Arm::new(baseline, wanted), baseline, variants, wanted, seed)
    }

    /// As [`Self::new`], for a baseline whose arm is made already.
    pub(crate) fn beside(
        arm: Arm,
        baseline: &'a dyn CompiledVariant,
        variants: &[&'a dyn CompiledVariant],
        wanted: &dyn Fn(&RowKey) -> bool,
        seed: u64,
    ) -> Self {
        let mut arms = vec![arm];
        for &rules in variants {
            let mut arm = Arm::new(rules, wanted);
            arm.pair_with(&mut arms[0]);
            arms.push(arm);
        }
        let rules = [&[baseline], variants].concat();
        let experts = if rules.iter().any(|it| it.experts().is_some()) { EXPERTS } else { 0 };
        for arm in &mut arms {
            arm.by_expert = vec![arm.within.blank(); experts];
        }
        Self { rules, arms, seed, games: 0, is_cancelled: &|| false }
    }

    /// Play fails within a block of games once this is true.
    pub(crate) fn cancelled_by(self, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { is_cancelled, ..self }
    }

    /// The baseline's arm with nothing counted, for another batch.
    pub(crate) fn into_baseline(mut self) -> Arm {
        let mut arm = self.arms.swap_remove(0);
        arm.within.clear();
        arm
    }

    /// The game numbers played so far.
    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    pub(crate) fn rules(&self, arm: usize) -> &'a dyn CompiledVariant {
        self.rules[arm]
    }

    /// The mean effort of its games.
    pub(crate) fn effort_per_game(&self) -> f64 {
        let effort: f64 = self.rules.iter().map(|it| it.effort()).sum();
        effort / self.rules.iter().map(|it| it.games_per_number()).sum::<u64>() as f64
    }

    /// Plays a variant no further. Read it first: the baseline goes on without it.
    pub(crate) fn retire(&mut self, arm: usize) {
        self.arms[arm].playing = false;
    }

    /// Plays on up to game number `last`, telling `advance` of the games played as it goes.
    pub(crate) fn play(&mut self, last: u64, advance: &(dyn Fn(u64) + Sync)) -> Result<(), Error> {
        self.play_watched(last, advance, &|_, _| ())
    }

    pub(crate) fn play_watched(
        &mut self,
        last: u64,
        advance: &(dyn Fn(u64) + Sync),
        watch: Watcher,
    ) -> Result<(), Error> {
        let is_slow = self.rules.iter().any(|it| it.experts().is_some());
        let blocks = if is_slow { 1 } else { BLOCKS_IN_A_CLAIM.div_ceil(self.arms.len()) };
        let claims = Claims::new(self.games + 1..last + 1, blocks);
        let threads = (rayon::current_num_threads() as u64).min((last - self.games).div_ceil(claims.size));
        // Earlier claims are still played out after a fault, so the first of all is among those found.
        let work = |_| self.work(&claims, advance, watch).inspect_err(|_| claims.stop());
        let results: Vec<_> = (0..threads as usize).into_par_iter().with_max_len(1).map(work).collect();
        if (self.is_cancelled)() {
            return Err(Error::Cancelled);
        }
        let mut first_fault = None;
        for result in results {
            match result {
                Ok(totals) => self.absorb(&totals),
                Err(fault) => first_fault = Some(earlier(first_fault, fault)),
            }
        }
        self.games = last;
        first_fault.map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn absorb(&mut self, totals: &[ArmTotals]) {
        for ArmTotals { arm, within, across } in totals {
            let arm = &mut self.arms[*arm];
            within.iter().for_each(|part| arm.within.absorb(part));
            arm.across.absorb(across);
            for (total, more) in arm.by_expert.iter_mut().flatten().zip(within.iter().flatten()) {
                *total += more;
            }
        }
    }

    /// One thread's share of the games.
    fn work(
        &self,
        claims: &Claims,
        advance: &dyn Fn(u64),
        watch: Watcher,
    ) -> Result<Vec<ArmTotals>, StrategyFault> {
        let mut next_claim = claims.next();
        if next_claim.is_none() {
            return Ok(Vec::new());
        }
        let (mut workers, mut games_per_number) = (Vec::new(), 0);
        for (place, arm) in self.arms.iter().enumerate().filter(|(_, arm)| arm.playing) {
            let within = vec![arm.within.blank(); arm.by_expert.len().max(1)];
            let totals = ArmTotals { arm: place, within, across: arm.across.blank() };
            workers.push(WorkerState { simulator: self.rules[place].simulator(), totals });
            games_per_number += self.rules[place].games_per_number();
        }
        let widest = self.arms[1..].iter().map(|it| it.layout.width()).max().unwrap_or(0);
        let mut before = ColumnBlock::new(self.arms[0].layout.width());
        let mut after = ColumnBlock::new(widest);
        while let Some(claim) = next_claim {
            let mut first = claim.start;
            while first < claim.end {
                if (self.is_cancelled)() {
                    return Ok(Vec::new());
                }
                let end = (first.next_multiple_of(BLOCK as u64) + 1).min(claim.end);
                self.play_arms(&mut workers, first..end, &mut before, &mut after)?;
                watch(&(first..end), before.columns());
                first = end;
            }
            advance((claim.end - claim.start) * games_per_number);
            next_claim = claims.next();
        }
        Ok(workers.into_iter().map(|worker| worker.totals).collect())
    }

    /// Plays one block in every arm. A fault in one arm stops no other, which may have an earlier one.
    fn play_arms(
        &self,
        workers: &mut [WorkerState],
        games: Range<u64>,
        before: &mut ColumnBlock,
        after: &mut ColumnBlock,
    ) -> Result<(), StrategyFault> {
        let mut first_fault = self.play_block(&mut workers[0], &games, before).err();
        for worker in &mut workers[1..] {
            match self.play_block(worker, &games, after) {
                Err(fault) => first_fault = Some(earlier(first_fault, fault)),
                Ok(()) if first_fault.is_some() => {}
                Ok(()) => {
                    self.arms[worker.totals.arm].across.add_block(&mut worker.totals.across, before, after)
                }
            }
        }
        first_fault.map_or(Ok(()), Err)
    }

    fn play_block(
        &self,
        worker: &mut WorkerState,
        games: &Range<u64>,
        block: &mut ColumnBlock,
    ) -> Result<(), StrategyFault> {
        let (arm, count) = (&self.arms[worker.totals.arm], (games.end - games.start) as usize);
        worker.simulator.play(self.seed, games.clone(), arm.layout.wipe(block))?;
        arm.layout.complete(block, count);
        let part = expert_of(games.start) % worker.totals.within.len();
        arm.within.add_block(&mut worker.totals.within[part], block, block);
        Ok(())
    }

    /// The cluster-robust variance of a figure of these arms, from how far each expert's games pull it.
    fn between_experts(&self, arms: &[usize], pulls: impl Iterator<Item = f64>) -> Option<BetweenExperts> {
        let committee = arms.iter().filter_map(|&arm| Some(self.rules[arm].experts()?.committee)).max()?;
        (self.games >= (EXPERTS * BLOCK) as u64).then(|| {
            let (squares, count) = (pulls.map(|pull| pull * pull).sum::<f64>(), EXPERTS as f64);
            BetweenExperts { variance: squares * count / (count - 1.0), overlap: overlap(committee) }
        })
    }

    /// An arm's rows so far, less those that are 0 of 0.
    pub(crate) fn read(&self, arm: usize) -> impl Iterator<Item = MeasuredRow<'_>> {
        let (baseline, it, games) = (&self.arms[0], &self.arms[arm], self.games);
        it.lines.iter().filter_map(move |line| {
            let mean = it.within.mean(&it.layout, &line.own)?;
            let variance = it.within.covariance(&mean, &mean).max(0.0);
            let between_experts = self.between_experts(&[arm], it.pulls(&mean));
            let own = Sample { value: mean.value, variance, trials: mean.trials, games, between_experts };
            let diff = line.paired.as_ref().and_then(|sides| {
                let before = baseline.within.mean(&baseline.layout, &sides.baseline)?;
                let after = it.within.mean(&it.layout, &sides.variant)?;
                let variance = baseline.within.covariance(&before, &before)
                    + it.within.covariance(&after, &after)
                    - 2.0 * it.across.covariance(&before, &after);
                let (value, trials) = (after.value - before.value, before.trials.min(after.trials));
                let pulls = it.pulls(&after).zip(baseline.pulls(&before)).map(|(own, theirs)| own - theirs);
                let between_experts = self.between_experts(&[0, arm], pulls);
                Some(Sample { value, variance: variance.max(0.0), trials, games, between_experts })
            });
            Some(MeasuredRow { measure: &line.measure, own, diff })
        })
    }
}
