//! A game's worst problems, and for each the best of many small changes.
//!
//! Every candidate is screened at the casual table. The most promising are then played by the lead on fresh seeds.

use super::edition::{Edition, Play};
use super::stages::{Stages, effort};
use crate::analysis::experiment::{Experiment, Length};
use crate::analysis::results::Run;
use crate::analysis::runner::Runner;
use crate::config::house_rules::{Shipped, shipped};
use crate::config::variant::Variant;
use crate::engine::concern::{Concern, Level};
use crate::engine::settings::NamedSetting;
use crate::engine::streams::fresh_seed;
use crate::error::Result;
use crate::schema::change::Change;
use crate::schema::keys::Uncertainty;
use crate::schema::tables::Entry;
use crate::schema::value::Value;

const MAX_PROBLEMS: usize = 3;
/// The candidates that the lead plays for each problem.
const FINALISTS: usize = 3;
/// What harm to the other concerns counts for, beside the good that a change does.
const SIDE_EFFECTS: f64 = 0.5;
/// The steps by which a whole number is moved.
const STEPS: [i64; 6] = [-4, -2, -1, 1, 2, 4];
const CONFIRMATION_SEED_LABEL: u64 = 98;

/// A concern whose figure is surely outside its sound range.
pub(crate) struct Flaw {
    pub(crate) concern: &'static Concern,
    /// Whether only the casual table has this problem, and not the experts.
    pub(crate) is_casual: bool,
    /// `None` if no candidate clearly helps.
    pub(crate) fix: Option<Fix>,
    pub(crate) candidates: usize,
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub(crate) changes: Vec<Change>,
    /// A shipped house rule's own words.
    pub(crate) description: Option<String>,
}

pub(crate) struct Fix {
    pub(crate) candidate: Candidate,
    /// The game with it, on fresh seeds.
    pub(crate) lead: Run,
    pub(crate) casual: Run,
}

/// The shipped house rules, then each change to one rule or to one of a character's numbers.
fn candidates(variant: &Variant) -> Vec<Candidate> {
    let (info, mut all) = (variant.info(), Vec::new());
    for Shipped { description, changes } in
        info.outline.house_rules.iter().filter_map(|text| shipped(variant, text))
    {
        all.push(Candidate { changes, description: Some(description) });
    }

    for NamedSetting { key, setting, entry } in
        variant.settings.in_play(|it| !matches!(it.key.uncertainty, Uncertainty::Factor { .. }))
    {
        let is_character = |entry: &Entry| variant.subjects.iter().any(|it| it.id == entry.id);
        if !entry.is_none_or(is_character) {
            continue;
        }
        let values = match setting.value {
            Value::Int(now) => STEPS
                .iter()
                .filter(|step| step.abs() == 1 || 2 * step.abs() <= now)
                .map(|step| Value::Int(now + step))
                .collect(),
            _ => setting.key.value_type.choices(),
        };
        for value in values.into_iter().filter(|value| *value != setting.value) {
            let changes = vec![Change::new(&key, value)];
            if all.iter().all(|it| it.changes != changes) {
                all.push(Candidate { changes, description: None });
            }
        }
    }
    // Another number of players is another edition, and a handicap that is dealt at random is still there.
    let held = [
        info.outline.editions.as_ref().map(|it| it.key),
        info.multiplayer.as_ref().map(|it| it.levelling_key),
    ];
    all.retain(|it| {
        it.changes.iter().all(|change| !held.contains(&Some(&change.key)))
            && variant.changed(&it.changes).is_ok()
    });
    all
}

/// The baseline's run, then one for each candidate.
fn play(
    runner: &Runner,
    baseline: &Variant,
    candidates: &[&Candidate],
    length: Length,
    seed: u64,
) -> Result<Vec<Run>> {
    let variants =
        candidates.iter().map(|it| baseline.changed_and_suffixed(&it.changes)).collect::<Result<_, _>>()?;
    runner.play(Experiment { seed: Some(seed), ..Experiment::new(baseline, variants, length).brief() })
}

/// The good that a change does to one concern, less its harm to the others. Its effect, from `before` to `after`, is
/// laid on the figures of `lead`.
fn merit(target: &Concern, lead: &Run, before: &Run, after: &Run) -> f64 {
    let mut merit = 0.0;
    for concern in lead.game.outline.concerns {
        let [Some(now), Some(before), Some(after)] = [lead, before, after].map(|run| concern.read(run))
        else {
            continue;
        };
        let good = concern.miss(now.value) - concern.miss(now.value + after.value - before.value);
        merit += if concern.topic == target.topic { good } else { SIDE_EFFECTS * good.min(0.0) };
    }
    merit
}

/// Whether the figure has moved by more than luck, and in the way that `lead` needs.
fn clearly_helps(concern: &Concern, lead: &Run, before: &Run, after: &Run) -> bool {
    let [Some(now), Some(before), Some(after)] = [lead, before, after].map(|run| concern.read(run)) else {
        return false;
    };
    !before.is_level_with(after)
        && concern.miss(now.value + after.value - before.value) < concern.miss(now.value)
}

/// The places of the `runs` that clearly help, from the most merit to the least. Those that do more harm than good
/// are left out, unless all do: a designer may be willing to pay the price.
fn by_merit(concern: &Concern, lead: &Run, before: &Run, runs: &[Run]) -> Vec<usize> {
    let merits: Vec<f64> = runs.iter().map(|after| merit(concern, lead, before, after)).collect();
    let mut order: Vec<usize> =
        (0..runs.len()).filter(|&at| clearly_helps(concern, lead, before, &runs[at])).collect();
    order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    order.truncate(order.partition_point(|&at| merits[at] > 0.0).max(1));
    order
}

/// The concerns that are surely unsound in a run, the worst first.
fn unsound(run: &Run) -> Vec<&'static Concern> {
    let is_unsound = |it: &&Concern| {
        it.read(run).and_then(|figure| it.sure_level(figure)).is_some_and(|level| level != Level::Within)
    };
    let mut concerns: Vec<&'static Concern> = run.game.outline.concerns.iter().filter(is_unsound).collect();
    concerns.sort_by(|a, b| b.miss_in(run).total_cmp(&a.miss_in(run)));
    concerns
}

/// The lead's worst problems, and then the casual table's. None has a fix yet.
fn worst(edition: &Edition) -> Vec<Flaw> {
    let mut flaws: Vec<Flaw> = Vec::new();
    for (place, play) in edition.plays().enumerate() {
        for concern in unsound(&play.run) {
            if flaws.iter().all(|known| known.concern.topic != concern.topic) {
                flaws.push(Flaw { concern, is_casual: place > 0, fix: None, candidates: 0 });
            }
        }
    }
    flaws.truncate(MAX_PROBLEMS);
    flaws
}

impl Flaw {
    /// The table that has the problem.
    pub(crate) fn table<'a>(&self, edition: &'a Edition) -> &'a Play {
        if self.is_casual { &edition.casual } else { edition.lead() }
    }
}

pub(super) fn find_flaws(edition: &Edition, stages: &mut Stages) -> Result<Vec<Flaw>> {
    let (runner, depth, lead, casual) =
        (stages.runner, stages.depth, edition.lead(), &edition.casual.variant);
    let mut flaws = worst(edition);
    if flaws.is_empty() {
        return Ok(flaws);
    }

    stages.next("looking for fixes", effort::SCREENING);
    let candidates = candidates(casual);
    let all: Vec<&Candidate> = candidates.iter().collect();
    let screened = play(runner, casual, &all, depth.at_most(effort::SCREENING), runner.seed)?;
    let mut finalists: Vec<&Candidate> = Vec::new();
    for flaw in &flaws {
        let new = by_merit(flaw.concern, &flaw.table(edition).run, &screened[0], &screened[1..])
            .into_iter()
            .map(|at| all[at]);
        let new: Vec<&Candidate> = new
            .filter(|it| finalists.iter().all(|known| known.changes != it.changes))
            .take(FINALISTS)
            .collect();
        finalists.extend(new);
    }

    stages.next("confirming fixes", effort::CONFIRMING);
    let (length, seed) =
        (depth.at_most(effort::CONFIRMING), fresh_seed(runner.seed, CONFIRMATION_SEED_LABEL));
    let by_lead = play(runner, &lead.variant, &finalists, length, seed)?;
    let by_casual = play(runner, casual, &finalists, length, seed)?;
    let mut used = Vec::new();
    for flaw in &mut flaws {
        let runs = if flaw.is_casual { &by_casual } else { &by_lead };
        let helpful = by_merit(flaw.concern, &runs[0], &runs[0], &runs[1..]);
        // Another idea is worth more to a designer than the same one twice.
        let chosen = helpful.iter().find(|at| !used.contains(*at)).or(helpful.first()).copied();
        used.extend(chosen);

        flaw.candidates = candidates.len();
        flaw.fix = chosen.map(|at| Fix {
            candidate: finalists[at].clone(),
            lead: by_lead[1 + at].clone(),
            casual: by_casual[1 + at].clone(),
        });
    }
    Ok(flaws)
}
