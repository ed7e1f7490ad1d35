//! What house rules change, and whether that is real.

use super::results::{Ends, Run};
use crate::config::limits::check_variants;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::WIN_RATE;
use crate::error::Problem;
use crate::stats::estimate::Estimate;
use crate::stats::interval::gap;
use crate::stats::verdict::{Verdict, verdicts, verdicts_with_gaps};

/// A gap that moves by less than this is called the same.
const MIN_GAP_CHANGE: f64 = 0.005;

/// Checks that variants can be set beside the first of them.
pub(crate) fn check_comparable(configs: &[VariantConfig]) -> Result<(), Problem> {
    check_variants(configs.len() as u128)?;
    let first = &configs[0];
    let Some(other) = configs.iter().find(|config| config.info() != first.info()) else { return Ok(()) };
    let cause = format!(
        "different games cannot be compared: this is {}, and the baseline, {}, is {}",
        other.info().title,
        first.origin,
        first.info().title
    );
    let fix = "Compare each with its own game. `towerlab report` takes house rules of both.";
    Err(Problem::new(cause).at(other.origin.as_str()).fix(fix))
}

/// How far the best off in a group is ahead of the worst off.
pub(crate) fn group_gap(run: &Run, group: Group) -> Option<Estimate> {
    let Ends { best, worst } = Ends::of(&run.standings(group))?;
    Some(gap(best.rate, worst.rate))
}

/// Whether a group's gap is one that matters, allowing for every pair that could have been its ends.
pub(crate) fn evenness(run: &Run, group: Group, matters: f64) -> Option<Verdict> {
    let count = run.standings(group).len();
    Some(verdicts(&vec![group_gap(run, group)?; count * (count - 1) / 2], matters)[0])
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GapTrend {
    Widened,
    Narrowed,
    Same,
}

/// One variant, with its verdict on the headline.
pub(crate) struct Comparison<'a> {
    /// Its place among its experiment's runs.
    pub(crate) place: usize,
    pub(crate) baseline: &'a Run,
    pub(crate) run: &'a Run,
    pub(crate) diff: Option<Estimate>,
    pub(crate) verdict: Verdict,
}

/// What a variant does to one subject's win rate.
pub(crate) struct SubjectChange<'a> {
    pub(crate) subject: &'a Subject,
    pub(crate) diff: Option<Estimate>,
    pub(crate) verdict: Verdict,
}

/// The variants of some experiments, in the order given. Each verdict allows for all the others.
pub(crate) fn judge<'a>(experiments: &[&'a [Run]], matters: f64) -> Vec<Comparison<'a>> {
    let mut all = Vec::new();
    for runs in experiments {
        for (place, run) in runs.iter().enumerate().skip(1) {
            let (baseline, diff) = (&runs[0], run.headline_diff());
            all.push(Comparison { place, baseline, run, diff, verdict: Verdict::NeedsMoreGames });
        }
    }
    let diffs: Vec<_> = all.iter().map(|it| it.diff).collect();
    for (comparison, verdict) in all.iter_mut().zip(verdicts_with_gaps(&diffs, matters)) {
        comparison.verdict = verdict;
    }
    all
}

/// As [`judge`], with the hardest first.
pub(crate) fn judge_and_rank<'a>(experiments: &[&'a [Run]], matters: f64) -> Vec<Comparison<'a>> {
    let mut all = judge(experiments, matters);
    let diff = |it: &Comparison| it.diff.map_or(f64::MAX, |diff| diff.value);
    all.sort_by(|a, b| diff(a).total_cmp(&diff(b)));
    all
}

impl Comparison<'_> {
    /// Each subject's change, with a verdict that allows for the others.
    pub(crate) fn subjects(&self, matters: f64) -> Vec<SubjectChange<'_>> {
        let mut changes = Vec::new();
        for subject in &self.run.roster.subjects {
            if let Some(row) = self.run.row(&WIN_RATE.of(&subject.id)) {
                changes.push(SubjectChange { subject, diff: row.diff, verdict: Verdict::NeedsMoreGames });
            }
        }
        let diffs: Vec<_> = changes.iter().map(|it| it.diff).collect();
        for (change, verdict) in changes.iter_mut().zip(verdicts_with_gaps(&diffs, matters)) {
            change.verdict = verdict;
        }
        changes
    }

    pub(crate) fn gap_trend(&self, group: Group) -> Option<GapTrend> {
        let unpaired = gap(group_gap(self.run, group)?, group_gap(self.baseline, group)?);
        let moved = self.paired_gap_change(group).unwrap_or(unpaired);
        Some(if moved.low > 0.0 && moved.value >= MIN_GAP_CHANGE {
            GapTrend::Widened
        } else if moved.high < 0.0 && moved.value <= -MIN_GAP_CHANGE {
            GapTrend::Narrowed
        } else {
            GapTrend::Same
        })
    }

    /// Where the same two stay best and worst off, their paired differences tell the change more closely.
    fn paired_gap_change(&self, group: Group) -> Option<Estimate> {
        let ends = self.run.ends(group).filter(|&ends| Some(ends) == self.baseline.ends(group))?;
        Some(gap(self.run.diff(&WIN_RATE.of(ends.best))?, self.run.diff(&WIN_RATE.of(ends.worst))?))
    }
}
