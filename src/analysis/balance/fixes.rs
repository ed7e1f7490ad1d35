//! A game's worst problems, and for each the best of many small changes.
//!
//! Every candidate is screened at the casual table. The most promising are then played by the lead on fresh seeds.

use super::edition::Edition;
use super::stages::Stages;
use super::stages::effort;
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

/// Whether the figure has moved the right way by more than luck.
fn clearly_helps(concern: &Concern, before: &Run, after: &Run) -> bool {
    let moved = concern
        .read(before)
        .zip(concern.read(after))
        .is_some_and(|(before, after)| !before.is_level_with(after));
    moved && concern.miss_in(after) < concern.miss_in(before)
}

/// The places of `runs`, from the most merit to the least. Those with none are left out.
fn by_merit(concern: &Concern, lead: &Run, before: &Run, runs: &[Run]) -> Vec<usize> {
    let merits: Vec<f64> = runs.iter().map(|after| merit(concern, lead, before, after)).collect();
    let mut order: Vec<usize> = (0..runs.len()).filter(|&at| merits[at] > 0.0).collect();
    order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    order
}

pub(super) fn find_flaws(edition: &Edition, stages: &mut Stages) -> Result<Vec<Flaw>> {
    let (runner, depth, lead, casual) =
        (stages.runner, stages.depth, edition.lead(), &edition.casual.variant);
    let is_unsound = |it: &&Concern| {
        it.read(&lead.run)
            .and_then(|figure| it.sure_level(figure))
            .is_some_and(|level| level != Level::Within)
    };
    let mut concerns: Vec<&'static Concern> =
        lead.run.game.outline.concerns.iter().filter(is_unsound).collect();
    concerns.sort_by(|a, b| b.miss_in(&lead.run).total_cmp(&a.miss_in(&lead.run)));
    concerns.truncate(MAX_PROBLEMS);
    if concerns.is_empty() {
        return Ok(Vec::new());
    }

    stages.next("looking for fixes", effort::SCREENING);
    let candidates = candidates(casual);
    let all: Vec<&Candidate> = candidates.iter().collect();
    let screened = play(runner, casual, &all, depth.at_most(effort::SCREENING), runner.seed)?;
    let mut finalists: Vec<&Candidate> = Vec::new();
    for concern in &concerns {
        let new = by_merit(concern, &lead.run, &screened[0], &screened[1..]).into_iter().map(|at| all[at]);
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
    let (mut flaws, mut used) = (Vec::new(), Vec::new());
    for concern in concerns {
        let mut helpful = by_merit(concern, &by_lead[0], &by_lead[0], &by_lead[1..]);
        helpful.retain(|&at| clearly_helps(concern, &by_lead[0], &by_lead[1 + at]));
        // Another idea is worth more to a designer than the same one twice.
        let chosen = helpful.iter().find(|at| !used.contains(*at)).or(helpful.first()).copied();
        used.extend(chosen);

        let fix = chosen.map(|at| Fix {
            candidate: finalists[at].clone(),
            lead: by_lead[1 + at].clone(),
            casual: by_casual[1 + at].clone(),
        });
        flaws.push(Flaw { concern, fix, candidates: candidates.len() });
    }
    Ok(flaws)
}
