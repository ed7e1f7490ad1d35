//! Finding one game to show.

use super::runner::Runner;
use crate::engine::batch::Batch;
use crate::engine::game::CompiledVariant;
use crate::engine::metric::RowKey;
use crate::error::Result;

/// The most games that are searched.
pub(crate) const MAX_SEARCHED: u64 = 1_000_000;

/// Games that are tallied at a time, before any is told move by move.
const STRIDE: u64 = 500;

/// The first game in which the yes-or-no row `key` is `won`.
pub(crate) fn find(
    runner: &Runner,
    rules: &dyn CompiledVariant,
    key: &RowKey,
    won: bool,
) -> Result<Option<u64>> {
    let job = runner.job;
    let is_cancelled = || job.is_cancelled();
    let mut batch = Batch::new(rules, &[], &|row| row == key, runner.seed).cancelled_by(&is_cancelled);
    runner.job.expect(MAX_SEARCHED as f64);
    for last in (STRIDE..=MAX_SEARCHED).step_by(STRIDE as usize) {
        batch.play(last, &|_| ())?;
        runner.job.advance(STRIDE as f64, STRIDE);
        if batch.read(0).all(|reading| reading.own.value == f64::from(u8::from(!won))) {
            continue;
        }
        for game in last - STRIDE + 1..=last {
            if rules.replay(runner.seed, game)?.iter().any(|it| it.subject == key.subject && it.won == won) {
                return Ok(Some(game));
            }
        }
    }
    Ok(None)
}
