//! Plays one batch until it may stop, and gives each row its interval.

use std::sync::{Arc, Mutex, PoisonError};

use super::results::{Row, Run};
use super::runner::Runner;
use super::schedule::StoppingRule;
use crate::engine::batch::{Batch, MeasuredRow};
use crate::engine::game_table::GameRows;
use crate::engine::metric::{RowKey, Unit};
use crate::engine::scores::BLOCK;
use crate::error::Result;
use crate::stats::estimate::Estimate;
use crate::stats::interval;

/// About this many games' own rows are held at a time.
const GAME_ROWS_AT_A_TIME: usize = 1 << 17;

/// A job that wants the rows so far first sees this many games, and then four times as many each time.
const FIRST_SHOWN: u64 = 512;

/// Is handed each game's own row, some at a time and in order.
pub(crate) type Receiver<'a> = dyn FnMut(&GameRows) -> Result<()> + 'a;

pub(super) struct BatchRun<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) batch: Batch<'a>,
    /// The rows that `stop` looks at.
    pub(super) watched: Arc<[RowKey]>,
    pub(super) stop: StoppingRule,
}

impl BatchRun<'_> {
    /// Fills in the rows of `runs`, which has one for each arm.
    pub(super) fn play(&mut self, runs: &mut [Run], mut receiver: Option<&mut Receiver>) -> Result<()> {
        // A variant that is the baseline over again plays as long, so that both show the same figures.
        let (identical, mut playing): (Vec<_>, Vec<_>) =
            (1..runs.len()).partition(|&arm| self.batch.rules(arm).same_as(self.batch.rules(0)));
        if playing.is_empty() {
            playing.push(0);
        }
        let (mut look, mut shown) = (0, if self.runner.job.wants_rows() { FIRST_SHOWN } else { u64::MAX });
        while !playing.is_empty() {
            look = self.stop.next_look(look);
            while shown < look {
                self.play_to(shown, receiver.as_deref_mut())?;
                let mut so_far = runs.to_vec();
                for &arm in [0].iter().chain(&playing).chain(&identical) {
                    so_far[arm].rows = self.rows(arm);
                }
                self.runner.job.rows_so_far(so_far);
                shown *= 4;
            }
            self.play_to(look, receiver.as_deref_mut())?;
            for arm in std::mem::take(&mut playing) {
                if !self.may_stop(arm) {
                    playing.push(arm);
                } else if arm > 0 {
                    runs[arm].rows = self.rows(arm);
                    self.batch.retire(arm);
                }
            }
        }
        runs[0].rows = self.rows(0);
        for arm in identical {
            runs[arm].rows = self.rows(arm);
            for diff in runs[arm].rows.iter_mut().filter_map(|row| row.diff.as_mut()) {
                *diff = Estimate::exact(0.0);
            }
        }
        Ok(())
    }

    /// Plays on up to game number `last`. A receiver gets the games in stretches that are short enough to hold.
    fn play_to(&mut self, last: u64, receiver: Option<&mut Receiver>) -> Result<()> {
        let (job, effort) = (self.runner.job, self.batch.effort_per_game());
        let advance = |played| job.advance(played as f64 * effort, played);
        let Some(receiver) = receiver else { return self.batch.play(last, &advance) };
        let table = self.batch.rules(0).game_table();
        let stretch = (GAME_ROWS_AT_A_TIME / table.rows_per_game).next_multiple_of(BLOCK) as u64;
        while self.batch.games() < last {
            let end = (self.batch.games() + stretch).min(last);
            let rows = Mutex::new(GameRows::new(&table, self.batch.games() + 1..end + 1));
            self.batch.play_watched(end, &advance, &|games, cells| {
                rows.lock().unwrap_or_else(PoisonError::into_inner).fill(games, cells);
            })?;
            receiver(&rows.into_inner().unwrap_or_else(PoisonError::into_inner))?;
        }
        Ok(())
    }

    /// Whether an arm's watched rows are known well enough: the baseline's own figures, or a variant's differences.
    ///
    /// More games do not narrow the luck of training. So play also stops once the dice are the smaller part of it.
    fn may_stop(&self, arm: usize) -> bool {
        let Some(wanted) = self.stop.margin.filter(|_| self.batch.games() < self.stop.most) else {
            return true;
        };
        for MeasuredRow { measure, own, diff } in self.batch.read(arm) {
            let Some(sample) =
                if arm == 0 { Some(own) } else { diff }.filter(|_| self.watched.contains(&measure.key))
            else {
                continue;
            };
            let dice = match arm {
                0 => interval::of_mean(measure, sample),
                _ => interval::of_difference(measure.key.metric.unit, sample),
            };
            let training = sample.training_margin();
            if sample.with_training(dice).margin() > wanted
                && (dice.margin() > training / 2.0 || training < wanted / 2.0)
            {
                return false;
            }
        }
        true
    }

    fn rows(&self, arm: usize) -> Vec<Row> {
        let (interner, mut rows) = (&mut self.runner.record().interner, Vec::new());
        for MeasuredRow { measure, own, diff } in self.batch.read(arm) {
            let (unit, most) = (measure.key.metric.unit, measure.most);
            let mut estimate = own.with_training(interval::of_mean(measure, own));
            if measure.offset == 0.0 {
                estimate = estimate.within(0.0, if unit == Unit::Rate { 1.0 } else { most });
            }
            let training_margin = diff.map_or(0.0, |diff| diff.training_margin());
            rows.push(Row {
                key: interner.key(&measure.key),
                estimate: Some(estimate),
                games: Some(if measure.yes_or_no { own.trials as u64 } else { own.games }),
                diff: diff
                    .map(|diff| diff.with_training(interval::of_difference(unit, diff)).within(-most, most)),
                training_margin,
            });
        }
        rows.shrink_to_fit();
        rows
    }
}
