//! A difference in words, allowing for the comparisons made beside it.

use super::estimate::Estimate;
use super::interval::{Z, two_tails};

/// The chance that any verdict of a table is wrong.
const SIGNIFICANCE: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Harder,
    Easier,
    TooSmall,
    NeedsMoreGames,
}

impl Verdict {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Harder => "harder",
            Self::Easier => "easier",
            Self::TooSmall => "too small to notice",
            Self::NeedsMoreGames => "needs more games",
        }
    }

    /// Whether it is sure, and large enough to matter.
    pub(crate) fn is_a_change(self) -> bool {
        matches!(self, Self::Harder | Self::Easier)
    }

    /// What a difference in the chance of success would mean if it were exact.
    pub(crate) fn of(diff: f64, matters: f64) -> Self {
        match diff {
            _ if diff.abs() < matters || diff == 0.0 => Self::TooSmall,
            _ if diff < 0.0 => Self::Harder,
            _ => Self::Easier,
        }
    }
}

/// A verdict for each difference.
///
/// One of at least `matters` claims that it is not 0, and a smaller one that it is under `matters`.
/// Claims that do not pass Holm's procedure at 5% need more games.
pub(crate) fn verdicts(diffs: &[Estimate], matters: f64) -> Vec<Verdict> {
    let p_values: Vec<f64> = diffs.iter().map(|&diff| p_value(diff, matters)).collect();
    let mut order: Vec<usize> = (0..diffs.len()).collect();
    order.sort_by(|&a, &b| p_values[a].total_cmp(&p_values[b]));

    let mut verdicts = vec![Verdict::NeedsMoreGames; diffs.len()];
    for (passed, at) in order.into_iter().enumerate() {
        if p_values[at] * (diffs.len() - passed) as f64 > SIGNIFICANCE {
            break;
        }
        verdicts[at] = Verdict::of(diffs[at].value, matters);
    }
    verdicts
}

fn p_value(diff: Estimate, matters: f64) -> f64 {
    let size = diff.value.abs();
    let clearance = if size >= matters { size } else { matters - size };
    if diff.margin() == 0.0 { 0.0 } else { two_tails(clearance * Z / diff.margin()) }
}

/// As [`verdicts`], where a difference that is missing needs more games.
pub(crate) fn verdicts_with_gaps(diffs: &[Option<Estimate>], matters: f64) -> Vec<Verdict> {
    let known: Vec<Estimate> = diffs.iter().flatten().copied().collect();
    let mut known = verdicts(&known, matters).into_iter();
    diffs.iter().map(|diff| diff.and_then(|_| known.next()).unwrap_or(Verdict::NeedsMoreGames)).collect()
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;
    use super::*;

    #[test]
    fn each_verdict_needs_its_evidence() {
        let verdict = |value, margin| verdicts(&[Estimate::around(value, margin)], 0.02)[0];
        assert_eq!(verdict(-0.05, 0.01), Harder);
        assert_eq!(verdict(0.03, 0.02), Easier);
        assert_eq!(verdict(0.01, 0.001), TooSmall);
        assert_eq!(verdict(0.0, 0.0), TooSmall);
        assert_eq!(verdict(0.01, 0.015), NeedsMoreGames);
        assert_eq!(verdict(0.05, 0.06), NeedsMoreGames);
    }

    #[test]
    fn a_narrow_pass_fails_among_many_comparisons() {
        let narrow = Estimate::around(0.03, 0.028);
        assert_eq!(verdicts(&[narrow, Estimate::around(0.0, 0.03)], 0.02), [NeedsMoreGames; 2]);
        // Holm steps down: a sure result beside it costs nothing.
        assert_eq!(verdicts(&[narrow, Estimate::around(-0.2, 0.01)], 0.02), [Easier, Harder]);
    }
}
