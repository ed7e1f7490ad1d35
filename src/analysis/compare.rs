//! What house rules change, and whether that is real.

use super::results::Run;
use crate::config::across::Condition;
use crate::config::limits::check_variants;
use crate::config::variant::Variant;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::{ALL, RowKey, SURVIVAL, Unit, WIN_RATE};
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::error::Problem;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;
use crate::stats::interval::gap;
use crate::stats::verdict::{Verdict, verdicts_with_gaps};

/// The strategy that is set beside the experts.
pub(crate) const CASUAL: &str = "casual";

/// A gap that moves by less than this is called the same.
const MIN_GAP_CHANGE: f64 = 0.005;

/// A headline this near 0 or 1 in both runs can hardly show a change.
const STUCK: f64 = 0.02;
/// A change in who survives is large at this many times the smallest that matters.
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

/// The condition that seats casual players, if these rules are played by plain experts.
pub(crate) fn casual_condition(rules: &Variant) -> Option<Condition> {
    let is_plain = rules.strategy_name() == EXPERT && rules.settings.player_strategies.is_empty();
    is_plain.then(|| Condition { changes: vec![Change::new(STRATEGY, CASUAL.into())] })
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GapTrend {
    Widened,
    Narrowed,
    Same,
}

/// One variant, with its verdict.
pub(crate) struct Comparison<'a> {
    /// Its place among its experiment's runs.
    pub(crate) place: usize,
    pub(crate) baseline: &'a Run,
    pub(crate) run: &'a Run,
    /// In the headline.
    pub(crate) diff: Option<Estimate>,
    /// What the verdict is on: the headline, unless that misses a change.
    pub(crate) basis: Basis,
    pub(crate) verdict: Verdict,
}

/// A row by which a variant is harder or easier.
#[derive(Clone)]
pub(crate) struct Basis(pub(crate) RowKey);

impl Basis {
    /// The row's difference: in points for a rate, and otherwise as a share of the larger figure.
    pub(crate) fn effect(&self, baseline: &Run, run: &Run) -> Option<Estimate> {
        let (diff, before) = (run.diff(&self.0)?, baseline.value_or_zero(&self.0));
        if self.0.metric.unit == Unit::Rate {
            Some(diff)
        } else {
            Some(diff.over(before.max(run.value_or_zero(&self.0)).max(f64::MIN_POSITIVE)))
        }
    }

    fn size(&self, baseline: &Run, run: &Run) -> f64 {
        self.effect(baseline, run).map_or(0.0, |it| it.value.abs())
    }

    fn choose(baseline: &Run, run: &Run, matters: f64) -> Self {
        let (headline, mut others) = (Self(run.game.headline()), Vec::new());
        let is_lost = |run: &Run| run.headline().is_some_and(|it| it.value < STUCK);
        if is_lost(baseline) && is_lost(run) {
            others
                .extend(run.game.headline.progress.map(|metric| Self(metric.of(run.game.headline.subject))));
            let steps = run
                .rows
                .iter()
                .filter(|row| *row.key.metric == SURVIVAL && row.key.subject == ALL)
                .map(|row| Self(RowKey::clone(&row.key)));
            others.extend(steps.max_by(|a, b| a.size(baseline, run).total_cmp(&b.size(baseline, run))));
        }
        others.push(Self(WIN_RATE.of(ALL)));
        let moves = others.into_iter().find(|it| it.size(baseline, run) > LARGE * matters);
        moves.filter(|_| headline.size(baseline, run) < matters).unwrap_or(headline)
    }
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
            let (baseline, diff, basis) =
                (&runs[0], run.headline_diff(), Basis::choose(&runs[0], run, matters));
            all.push(Comparison { place, baseline, run, diff, basis, verdict: Verdict::NeedsMoreGames });
        }
    }
    let diffs: Vec<_> = all.iter().map(Comparison::effect).collect();
    for (comparison, verdict) in all.iter_mut().zip(verdicts_with_gaps(&diffs, matters)) {
        comparison.verdict = verdict;
    }
    all
}

/// As [`judge`], with the hardest first.
pub(crate) fn judge_and_rank<'a>(experiments: &[&'a [Run]], matters: f64) -> Vec<Comparison<'a>> {
    let mut all = judge(experiments, matters);
    let diff = |it: &Comparison| it.effect().map_or(f64::MAX, |diff| diff.value);
    all.sort_by(|a, b| diff(a).total_cmp(&diff(b)));
    all
}

impl Comparison<'_> {
    pub(crate) fn effect(&self) -> Option<Estimate> {
        self.basis.effect(self.baseline, self.run)
    }

    pub(crate) fn is_by_headline(&self) -> bool {
        self.basis.0 == self.run.game.headline()
    }

    /// The end, 0 or 1, near which the headline lies in both runs.
    pub(crate) fn stuck_at(&self) -> Option<f64> {
        let is_near = |run: &Run, end: f64| run.headline().is_some_and(|it| (it.value - end).abs() < STUCK);
        [0.0, 1.0].into_iter().find(|&end| is_near(self.baseline, end) && is_near(self.run, end))
    }

    /// Whether who survives changes far more than the headline shows.
    pub(crate) fn hides_survival(&self, matters: f64) -> bool {
        let size = |key| Basis(key).size(self.baseline, self.run);
        size(WIN_RATE.of(ALL)) > LARGE * matters.max(size(self.run.game.headline()))
    }

    /// Each subject's change, with a verdict that allows for the others.
    pub(crate) fn subjects(&self, matters: f64) -> Vec<SubjectChange<'_>> {
        let mut changes = Vec::new();
        for subject in self.run.subjects() {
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
        let unpaired = gap(self.run.gap(group)?, self.baseline.gap(group)?);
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
