//! What `compare` plays: its variants under each condition, and perhaps each of their edits alone.

use super::compare::casual_condition;
use super::experiment::{Experiment, Length};
use super::explain::{EditPlan, Explanation, MAX_EDITS};
use super::results::Run;
use super::runner::Runner;
use crate::config::across::Condition;
use crate::config::edits::Revision;
use crate::config::limits::check_variants;
use crate::config::variant::Variant;
use crate::engine::metric::RowKey;
use crate::error::Result;

/// Up to this many variants in all are played at length by default.
const FEW: usize = 16;
/// The most games that casual players play beside the experts.
const CASUAL_GAMES: u64 = 10_000;

pub(crate) struct ComparisonPlan {
    parts: Vec<Planned>,
    length: Length,
}

struct Planned {
    condition: Condition,
    variants: Vec<Variant>,
    edits: Vec<EditPlan>,
}

/// The comparison under one condition.
pub(crate) struct Compared {
    pub(crate) condition: Condition,
    /// Both begin with the baseline.
    pub(crate) variants: Vec<Variant>,
    pub(crate) runs: Vec<Run>,
    /// The same by casual players, where a few variants were played by experts and no others. Else empty.
    pub(crate) casual: Vec<Run>,
    /// One for each variant after the baseline, if they were asked for.
    pub(crate) explanations: Vec<Explanation>,
}

impl ComparisonPlan {
    /// `variants` begins with the baseline.
    pub(crate) fn new(
        variants: &[Variant],
        conditions: &[Condition],
        explain: bool,
        length: Option<Length>,
    ) -> Result<Self> {
        let mut count = variants.len() * conditions.len();
        check_variants(count as u128)?;
        let room = MAX_EDITS / ((variants.len() - 1) * conditions.len());
        let mut parts = Vec::new();
        for condition in conditions {
            let variants =
                variants.iter().map(|it| condition.applied_to(it)).collect::<Result<Vec<_>, _>>()?;
            let mut edits = Vec::new();
            for after in variants[1..].iter().filter(|_| explain) {
                let plan = EditPlan::new(Revision { before: &variants[0], after }, room);
                count += plan.experiments.iter().flat_map(Experiment::all_variants).count();
                check_variants(count as u128)?;
                edits.push(plan);
            }
            parts.push(Planned { condition: condition.clone(), variants, edits });
        }
        let usual = if count <= FEW { Length::GENEROUS } else { Length::MODEST };
        Ok(Self { parts, length: length.unwrap_or(usual) })
    }

    pub(crate) fn play(self, runner: &Runner, metric: Option<&RowKey>) -> Result<Vec<Compared>> {
        let (length, mut experiments) = (self.length, Vec::new());
        for Planned { variants, edits, .. } in &self.parts {
            experiments
                .push(Experiment { metric: metric.cloned(), ..Experiment::comparing(variants, length) });
            experiments.extend(
                edits.iter().flat_map(|plan| &plan.experiments).map(|it| Experiment { length, ..it.clone() }),
            );
        }
        let (mut played, mut all) = (runner.play_all(experiments)?.into_iter(), Vec::new());
        for Planned { condition, variants, edits } in self.parts {
            let mut runs = played.next().expect("each experiment has its runs");
            let explanations = edits
                .into_iter()
                .zip(&mut runs[1..])
                .map(|(plan, run)| plan.read(&mut played, run))
                .collect();
            for run in &mut runs {
                run.varied.clone_from(&condition.changes);
            }
            let is_plain = condition.changes.is_empty() && variants.len() <= FEW;
            let casual =
                if is_plain { play_casually(runner, &variants, runs[0].games())? } else { Vec::new() };
            all.push(Compared { condition, variants, runs, casual, explanations });
        }
        Ok(all)
    }
}

/// No runs unless plain experts play every variant.
fn play_casually(runner: &Runner, variants: &[Variant], games: u64) -> Result<Vec<Run>> {
    let mut casual = Vec::new();
    for variant in variants {
        let Some(condition) = casual_condition(variant) else { return Ok(Vec::new()) };
        casual.push(condition.applied_to(variant)?);
    }
    runner.job.stage("Casual players", 1.0);
    runner.play(Experiment::comparing(&casual, Length::Games(games.min(CASUAL_GAMES))).brief())
}
