//! Finding one game to show.

use super::request::Find;
use super::results::Run;
use super::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::batch::Batch;
use crate::engine::game::{CompiledVariant, Replay};
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::error::{Error, Result};
use crate::words::thousands;

/// The most games that are searched.
const MAX_SEARCHED: u64 = 1_000_000;

/// Games that are tallied at a time, before any is told move by move.
const STRIDE: u64 = 500;

/// One game, move by move.
pub(crate) struct Replayed {
    pub(crate) variant: Variant,
    /// It has no rows.
    pub(crate) run: Run,
    pub(crate) game: u64,
    pub(crate) replays: Vec<Replay>,
}

/// Game number `game`, or else the first of the kind that is `wanted`.
pub(super) fn replay(
    runner: &Runner,
    mut variant: Variant,
    mut game: u64,
    wanted: Option<Find>,
) -> Result<Replayed> {
    let (first, mut key) = (variant.subjects[0].id.clone(), variant.info().headline());
    if variant.info().plays_characters_apart() {
        key = WIN_RATE.of(&first);
        if variant.only.is_empty() && variant.subjects.len() > 1 {
            variant = variant.only_character(&first)?;
            runner.job.note(&format!("This is {first}'s game. --character picks another."));
        }
    }
    let rules = runner.prepare(&variant);
    if let Some(wanted) = wanted {
        let limit = thousands(MAX_SEARCHED);
        let none =
            || Error::NotFound(format!("No game ends so within the limit of {limit} that are searched."));
        game = find(runner, &*rules, &key, wanted == Find::Win)?.ok_or_else(none)?;
    }
    Ok(Replayed { replays: rules.replay(runner.seed, game)?, run: Run::new(&variant), game, variant })
}

/// The first game in which the yes-or-no row `key` is `won`.
fn find(runner: &Runner, rules: &dyn CompiledVariant, key: &RowKey, won: bool) -> Result<Option<u64>> {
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
