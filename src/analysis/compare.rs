//! What house rules change, and whether that is real.

use super::concerns::Assessment;
use super::results::{Row, Run};
use crate::config::across::Condition;
use crate::config::limits::check_variants;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::engine::concern::Figure;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::{ALL, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::error::Problem;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;
use crate::stats::interval::gap;
use crate::stats::verdict::{Verdict, verdicts, verdicts_with_gaps};

/// The strategy that is set beside the experts.
pub(crate) const CASUAL: &str = "casual";

/// A headline this near 0 or 1 in both runs can hardly show a change.
const STUCK: f64 = 0.02;
/// A change in how far games get stands in for a stuck headline at this many times the smallest that matters.
const LARGE: f64 = 2.5;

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

/// The condition under which casual players play, if these rules are played by plain experts.
pub(crate) fn casual_condition(rules: &Variant) -> Option<Condition> {
    let is_plain = rules.strategy_name() == EXPERT && rules.settings.player_strategies.is_empty();
    is_plain.then(|| Condition { changes: vec![Change::new(STRATEGY, CASUAL.into())] })
}

/// One variant, with its verdict.
pub(crate) struct Comparison<'a> {
    /// Its place among its experiment's runs.
    pub(crate) place: usize,
    pub(crate) baseline: &'a Run,
    pub(crate) run: &'a Run,
    /// The row that is shown: the headline, or the one that `--metric` names.
    pub(crate) key: RowKey,
    /// In that row.
    pub(crate) diff: Option<Estimate>,
    /// The row that the verdict is on: the same, unless the headline is stuck and misses a change.
    pub(crate) basis: RowKey,
    pub(crate) verdict: Verdict,
}

/// A row's difference: in points for a rate, and otherwise as a share of the larger figure.
fn effect(key: &RowKey, baseline: &Run, run: &Run) -> Option<Estimate> {
    let diff = run.diff(key)?;
    let larger = baseline.value_or_zero(key).abs().max(run.value_or_zero(key).abs());
    Some(if key.metric.unit == Unit::Rate { diff } else { diff.over(larger.max(f64::MIN_POSITIVE)) })
}

/// The headline or, where next to no game gets to its end, a row that tells how far games get.
fn usual_basis(baseline: &Run, run: &Run, matters: f64) -> RowKey {
    let size = |key: &RowKey| effect(key, baseline, run).map_or(0.0, |it| it.value.abs());
    let (headline, subject) = (run.game.headline(), run.game.headline.subject);
    let progress = run.game.headline.progress.as_ref();
    let finished = progress.map_or(headline.clone(), |it| it.finished.of(subject));
    let is_lost = |run: &Run| run.estimate(&finished).is_some_and(|it| it.value < STUCK);
    if !is_lost(baseline) || !is_lost(run) || size(&headline) >= matters {
        return headline;
    }
    let steps =
        run.rows.iter().map(|row| &*row.key).filter(|key| *key.metric == SURVIVAL && key.subject == ALL);
    let most_moved = steps.max_by(|a, b| size(a).total_cmp(&size(b))).cloned();
    let mut others = progress.map(|it| it.distance.of(subject)).into_iter().chain(most_moved);
    others.find(|key| size(key) > LARGE * matters).unwrap_or(headline)
}

/// What a variant does to one subject's win rate.
pub(crate) struct SubjectChange<'a> {
    pub(crate) subject: &'a Subject,
    pub(crate) diff: Option<Estimate>,
    pub(crate) verdict: Verdict,
}

/// A line of the scorecard that a variant moves by enough to matter.
pub(crate) struct Shift {
    pub(crate) before: Assessment,
    pub(crate) after: Assessment,
    /// In points. A time counts as 0, since minutes cannot be weighed against points.
    pub(crate) size: f64,
}

/// The variants of some experiments, in the order given. Each verdict allows for all the others.
pub(crate) fn judge<'a>(experiments: &[&'a [Run]], matters: f64) -> Vec<Comparison<'a>> {
    judge_by(experiments, None, matters)
}

/// As [`judge`], by any row that the user has named.
pub(crate) fn judge_by<'a>(
    experiments: &[&'a [Run]],
    metric: Option<&RowKey>,
    matters: f64,
) -> Vec<Comparison<'a>> {
    let mut all = Vec::new();
    for runs in experiments {
        for (place, run) in runs.iter().enumerate().skip(1) {
            let (baseline, key) = (&runs[0], metric.cloned().unwrap_or(run.game.headline()));
            let basis = metric.cloned().unwrap_or_else(|| usual_basis(baseline, run, matters));
            let (diff, verdict) = (run.diff(&key), Verdict::NeedsMoreGames);
            all.push(Comparison { place, baseline, run, key, diff, basis, verdict });
        }
    }
    let diffs: Vec<_> = all.iter().map(Comparison::effect).collect();
    for (comparison, verdict) in all.iter_mut().zip(verdicts_with_gaps(&diffs, matters)) {
        comparison.verdict = verdict;
    }
    all
}

/// With the hardest first.
pub(crate) fn ranked(mut all: Vec<Comparison>) -> Vec<Comparison> {
    let diff = |it: &Comparison| it.effect().map_or(f64::MAX, |diff| diff.value);
    all.sort_by(|a, b| diff(a).total_cmp(&diff(b)));
    all
}

impl Comparison<'_> {
    pub(crate) fn effect(&self) -> Option<Estimate> {
        effect(&self.basis, self.baseline, self.run)
    }

    /// What the same difference would mean, if it were exact, in another play of the same experiment.
    pub(super) fn verdict_in(&self, runs: &[Run], matters: f64) -> Option<Verdict> {
        Some(Verdict::of(effect(&self.basis, &runs[0], &runs[self.place])?.value, matters))
    }

    /// Whether the row that is shown tells how hard the game is.
    pub(crate) fn shows_headline(&self) -> bool {
        self.key == self.run.game.headline()
    }

    /// A verdict on its row, in words.
    pub(crate) fn label(&self, verdict: Verdict) -> &'static str {
        match verdict {
            Verdict::Harder if !self.shows_headline() => "lower",
            Verdict::Easier if !self.shows_headline() => "higher",
            _ => verdict.label(),
        }
    }

    /// The end, 0 or 1, near which the headline lies in both runs.
    pub(crate) fn stuck_at(&self) -> Option<f64> {
        let is_near = |run: &Run, end: f64| run.headline().is_some_and(|it| (it.value - end).abs() < STUCK);
        [0.0, 1.0].into_iter().find(|&end| is_near(self.baseline, end) && is_near(self.run, end))
    }

    /// A verdict on each of some rows, which allows for the others.
    pub(crate) fn verdicts_on(&self, keys: &[RowKey], matters: f64) -> Vec<Verdict> {
        let diffs: Vec<_> = keys.iter().map(|key| effect(key, self.baseline, self.run)).collect();
        verdicts_with_gaps(&diffs, matters)
    }

    /// Each subject's change.
    pub(crate) fn subjects(&self, matters: f64) -> Vec<SubjectChange<'_>> {
        let with_row = |subject: &Subject| self.run.row(&WIN_RATE.of(&subject.id));
        let found: Vec<(&Subject, &Row)> =
            self.run.subjects().filter_map(|subject| Some((subject, with_row(subject)?))).collect();
        let diffs: Vec<_> = found.iter().map(|(_, row)| row.diff).collect();
        let mut changes = Vec::new();
        for ((subject, row), verdict) in found.into_iter().zip(verdicts_with_gaps(&diffs, matters)) {
            changes.push(SubjectChange { subject, diff: row.diff, verdict });
        }
        changes
    }

    /// The subject whose win rate moves most, if that is clear.
    pub(crate) fn most_moved(&self, matters: f64) -> Option<SubjectChange<'_>> {
        let size = |it: &SubjectChange| it.diff.map_or(0.0, |diff| diff.value.abs());
        let clear = self.subjects(matters).into_iter().filter(|it| it.verdict.is_a_change());
        clear.max_by(|a, b| size(a).total_cmp(&size(b)))
    }

    /// [`Verdict::Easier`] if a group's gap has widened, and [`Verdict::Harder`] if it has narrowed.
    pub(crate) fn gap_verdict(&self, group: Group, matters: f64) -> Option<Verdict> {
        Some(verdicts(&[self.gap_change(group)?], matters)[0])
    }

    /// Where the same two stay best and worst off, their paired differences tell the change more closely.
    fn gap_change(&self, group: Group) -> Option<Estimate> {
        let paired = || {
            let ends = self.run.ends(group).filter(|&ends| Some(ends) == self.baseline.ends(group))?;
            Some(gap(self.run.diff(&WIN_RATE.of(ends.best))?, self.run.diff(&WIN_RATE.of(ends.worst))?))
        };
        paired().or(Some(gap(self.run.gap(group)?, self.baseline.gap(group)?)))
    }

    /// The lines of the scorecard that move, besides the row that is shown. The largest comes first.
    pub(crate) fn shifts(&self, matters: f64) -> Vec<Shift> {
        let (mut shifts, mut changes) = (Vec::new(), Vec::new());
        for after in self.run.scorecard() {
            let change = match after.concern.figure {
                Figure::Gap(group) => self.gap_change(group),
                Figure::Row(metric) => Some(metric.of(self.run.game.headline.subject))
                    .filter(|key| *key != self.key)
                    .and_then(|key| effect(&key, self.baseline, self.run)),
            };
            if let (Some(before), Some(change)) = (after.concern.assess(self.baseline), change) {
                let size = if after.concern.is_a_time() { 0.0 } else { change.value.abs() };
                shifts.push(Shift { before, after, size });
                changes.push(change);
            }
        }
        let mut found = verdicts(&changes, matters).into_iter();
        shifts.retain(|_| found.next().is_some_and(Verdict::is_a_change));
        shifts.sort_by(|a, b| b.size.total_cmp(&a.size));
        shifts
    }
}
