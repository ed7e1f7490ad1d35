//! Finding one game to show.

use serde::Deserialize;

use super::results::Run;
use super::runner::Runner;
use crate::config::variant::Variant;
use crate::engine::batch::Batch;
use crate::engine::game::{CompiledVariant, Replay};
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::engine::own_rules::metrics::RULE_USE;
use crate::error::{Error, Problem, Result};
use crate::words::{kebab, quoted, same_name, suggest, thousands};

/// The most games that are searched.
const MAX_SEARCHED: u64 = 1_000_000;

/// Games that are tallied at a time, before they are tried one by one.
const STRIDE: u64 = 500;

/// One game, move by move.
pub(crate) struct Replayed {
    pub(crate) variant: Variant,
    /// It has no rows.
    pub(crate) run: Run,
    pub(crate) game: u64,
    pub(crate) replays: Vec<Replay>,
}

/// The kind of game that a replay looks for: `win`, `loss` or `rule:ID`.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(crate) enum Find {
    Win,
    Loss,
    /// One in which the own rule with this id fires.
    Firing(String),
}

impl TryFrom<String> for Find {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.to_lowercase().split_once(':') {
            Some(("rule", id)) => Ok(Self::Firing(kebab(id))),
            None if same_name(&text, "win") => Ok(Self::Win),
            None if same_name(&text, "loss") => Ok(Self::Loss),
            _ => Err("write win, loss, or rule:ID for one of your own rules"),
        }
    }
}

/// Game number `game`, or else the first of the kind that is `wanted`.
pub(super) fn replay(
    runner: &Runner,
    mut variant: Variant,
    game: u64,
    wanted: Option<Find>,
) -> Result<Replayed> {
    let (info, is_one_of_many) = (variant.info(), variant.only.is_empty() && variant.subjects.len() > 1);
    let mut keys = vec![info.headline()];
    if let Some(Find::Firing(id)) = &wanted {
        keys = firing_rows(&variant, id)?;
    } else if info.plays_characters_apart() {
        let first = variant.subjects[0].id.clone();
        keys = vec![WIN_RATE.of(&first)];
        if is_one_of_many {
            variant = variant.only_character(&first)?;
        }
    }
    let rules = runner.prepare(&variant)?;
    let Found { game, subject } = match &wanted {
        Some(wanted) => find(runner, &*rules, &keys, wanted)?,
        None => Found { game, subject: keys[0].subject.to_string() },
    };
    let mut replays = rules.replay(runner.seed, game)?;
    if info.plays_characters_apart() && is_one_of_many {
        runner.job.note(&format!("This is {subject}'s game. --character picks another."));
        replays.retain(|replay| replay.subject == subject);
    }
    Ok(Replayed { replays, run: Run::new(&variant), game, variant })
}

/// The rows that count a rule's firings: one for each character who is played apart.
fn firing_rows(variant: &Variant, id: &str) -> Result<Vec<RowKey>, Problem> {
    let Some(rule) = variant.own_rules.iter().find(|rule| rule.id == id || kebab(&rule.name) == id) else {
        let ids: Vec<&str> = variant.own_rules.iter().map(|rule| rule.id.as_str()).collect();
        let fix = if variant.settings.own_rules().any(|rule| rule.id == id) {
            format!("Switch it on with `--set rules.{id}.enabled=true`.")
        } else if ids.is_empty() {
            "These rules have no own rule. Name the house-rule file that holds it.".to_owned()
        } else {
            suggest(id, &ids)
        };
        return Err(Problem::new(format!("no rule {} is played", quoted(id))).at("--find").fix(fix));
    };
    let mut subjects = vec![variant.info().headline.subject];
    if variant.info().plays_characters_apart() {
        subjects = variant.subjects.iter().map(|subject| subject.id.as_str()).collect();
    }
    Ok(subjects.into_iter().map(|subject| RULE_USE.of(subject).detail(&rule.id)).collect())
}

struct Found {
    game: u64,
    subject: String,
}

/// The first game in which one of these rows is 0, for a loss, or else above 0.
fn find(runner: &Runner, rules: &dyn CompiledVariant, keys: &[RowKey], wanted: &Find) -> Result<Found> {
    let job = runner.job;
    let is_cancelled = || job.is_cancelled();
    let new_batch =
        || Batch::new(rules, &[], &|row| keys.contains(row), runner.seed).cancelled_by(&is_cancelled);
    let subject_found = |batch: &Batch| {
        let usual = if *wanted == Find::Loss { 1.0 } else { 0.0 };
        batch.read(0).find(|row| row.own.value != usual).map(|row| row.measure.key.subject.to_string())
    };
    job.expect(MAX_SEARCHED as f64);
    let mut batch = new_batch();
    for last in (STRIDE..=MAX_SEARCHED).step_by(STRIDE as usize) {
        batch.play(last, &|_| ())?;
        job.advance(STRIDE as f64, STRIDE);
        if subject_found(&batch).is_none() {
            continue;
        }
        let mut again = new_batch();
        for game in last - STRIDE + 1..=last {
            again.play(game, &|_| ())?;
            if let Some(subject) = subject_found(&again) {
                return Ok(Found { game, subject });
            }
        }
    }
    let none = match wanted {
        Find::Firing(id) => format!("The rule {} fires in no game", quoted(id)),
        Find::Win | Find::Loss => "No game ends so".to_owned(),
    };
    Err(Error::NotFound(format!("{none} within the limit of {} that are searched.", thousands(MAX_SEARCHED))))
}
