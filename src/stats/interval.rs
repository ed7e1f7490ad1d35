//! 95% intervals, with the game number as the unit of sampling.

use super::estimate::Estimate;
use crate::engine::batch::{BetweenExperts, Sample};
use crate::engine::learner::experts::EXPERTS;
use crate::engine::measure::Measure;
use crate::engine::metric::Unit;

/// 95% of a normal distribution lies within this many standard deviations.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Two runs differ by less than this many standard errors 9 times in 10, if those are told from the spread of 8
/// experts. It is Student's t with 7 degrees of freedom, times the root of 2, and so exceeds t's own 95% point.
const PREDICTION: f64 = 1.895 * std::f64::consts::SQRT_2;
const _: () = assert!(EXPERTS == 8);
/// The same, for a standard error that is known.
const DICE_PREDICTION: f64 = 1.645 * std::f64::consts::SQRT_2;

/// The chance that a normal variable lies farther than `z` standard deviations from its mean.
pub(crate) fn two_tails(z: f64) -> f64 {
    libm::erfc(z / std::f64::consts::SQRT_2)
}

impl Sample {
    /// The sum of squared deviations over games, in events.
    fn squares(self) -> f64 {
        self.variance * self.trials * self.trials
    }

    /// The margin that is due to the luck of training: to how much more the experts disagree than the dice explain.
    /// More games do not narrow it.
    pub(crate) fn training_margin(self) -> f64 {
        let Some(BetweenExperts { variance, overlap }) = self.between_experts else { return 0.0 };
        PREDICTION * (overlap * (variance - self.variance).max(0.0)).sqrt()
    }

    /// Widens the interval of the dice, so that a run with fresh dice and fresh experts lands inside 9 times in 10.
    pub(crate) fn with_training(self, by_dice: Estimate) -> Estimate {
        let Some(BetweenExperts { variance, .. }) = self.between_experts else { return by_dice };
        let squared = PREDICTION * PREDICTION * variance.min(self.variance) + self.training_margin().powi(2);
        // Eight experts may agree by chance, but the dice of two runs differ no less for that.
        by_dice.widened(
            (squared.max(DICE_PREDICTION.powi(2) * self.variance) - Z * Z * self.variance).max(0.0).sqrt(),
        )
    }

    /// The trials in one game, which may all go the same way.
    fn cluster(self) -> f64 {
        (self.trials / self.games as f64).max(1.0)
    }
}

pub(crate) fn wilson(rate: f64, trials: f64) -> Estimate {
    let pull = Z * Z / trials;
    let centre = (rate + pull / 2.0) / (1.0 + pull);
    let margin = (pull * rate * (1.0 - rate) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    Estimate {
        value: rate,
        low: (centre - margin).clamp(0.0, rate),
        high: (centre + margin).clamp(rate, 1.0),
    }
}

/// The number of trials for which a rate's interval is Wilson's, whose ends solve `n (end - rate)² = Z² end (1 - end)`.
pub(crate) fn implied_trials(rate: Estimate) -> f64 {
    let end = if rate.value < 0.5 { rate.high } else { rate.low };
    Z * Z * end * (1.0 - end) / (end - rate.value).powi(2)
}

/// A row's own interval.
pub(crate) fn of_mean(measure: &Measure, sample: Sample) -> Estimate {
    let Sample { value, trials, .. } = sample;
    if measure.yes_or_no {
        return wilson(value, trials);
    }
    if measure.offset != 0.0 {
        // It may have either sign, as a difference does.
        return of_difference(measure.key.metric.unit, sample);
    }
    if measure.key.metric.unit == Unit::Rate {
        // Wilson on the effective number of trials. With nothing seen, a game counts as one trial.
        let independent = value * (1.0 - value) * trials;
        return wilson(value, trials * (independent + 0.25) / (sample.squares() + 0.25 * sample.cluster()));
    }
    // A score interval for an overdispersed count. A pseudo-count of one deviation keeps a few alike games from
    // looking certain.
    let total = value * trials;
    let dispersion =
        (sample.squares() + (value.max(1.0) * sample.cluster()).powi(2)) / (total + sample.cluster());
    let shift = dispersion * Z * Z / 2.0;
    let margin = (2.0 * shift * total + shift * shift).sqrt();
    Estimate {
        value,
        low: ((total + shift - margin) / trials).clamp(0.0, value),
        high: ((total + shift + margin) / trials).min(measure.most),
    }
}

/// The interval of a paired difference.
///
/// As in Bonett and Price's interval, a pseudo-count of one disagreement each way joins the variance, so that
/// seeing none does not look certain. Their size is that of the disagreements seen, or a whole game's.
pub(crate) fn of_difference(unit: Unit, sample: Sample) -> Estimate {
    let total = (sample.value * sample.trials).abs();
    let typical = (sample.squares() + total * total / sample.games as f64) / total;
    let size = if total < 0.5 { sample.cluster() } else { typical.clamp(1.0, sample.cluster()) };
    let diff =
        Estimate::around(sample.value, Z * (sample.squares() + 2.0 * size * size).sqrt() / sample.trials);
    if unit == Unit::Rate {
        Estimate { low: diff.low.max(-1.0), high: diff.high.min(1.0), ..diff }
    } else {
        diff
    }
}

/// The mean of independent estimates.
pub(crate) fn average(estimates: &[Estimate]) -> Estimate {
    let count = estimates.len() as f64;
    let value = estimates.iter().map(|it| it.value).sum::<f64>() / count;
    // Each side is pooled apart, so that a bound that all the estimates keep is kept by their mean.
    let reach =
        |side: fn(&Estimate) -> f64| estimates.iter().map(|it| side(it).powi(2)).sum::<f64>().sqrt() / count;
    Estimate {
        value,
        low: value - reach(|it| it.value - it.low),
        high: value + reach(|it| it.high - it.value),
    }
}

/// One estimate less another of the same run. Their margins are added, which is enough however they are correlated.
pub(crate) fn gap(high: Estimate, low: Estimate) -> Estimate {
    Estimate { value: high.value - low.value, low: high.low - low.high, high: high.high - low.low }
}

/// The highest of some estimates less the lowest. Its interval allows for any two of them being the ends.
pub(crate) fn range(estimates: &[Estimate]) -> Estimate {
    let highest = |end: fn(&Estimate) -> f64| estimates.iter().map(end).fold(f64::MIN, f64::max);
    let lowest = |end: fn(&Estimate) -> f64| estimates.iter().map(end).fold(f64::MAX, f64::min);
    Estimate {
        value: highest(|it| it.value) - lowest(|it| it.value),
        low: (highest(|it| it.low) - lowest(|it| it.high)).max(0.0),
        high: highest(|it| it.high) - lowest(|it| it.low),
    }
}

/// `(a - b) - (c - d)`, all on the same seeds. `alike` holds `a - c` and `b - d`, and `opposite` holds `b - c`
/// and `a - d`.
///
/// Its variance is `V(a-b) + V(c-d) + V(a-c) + V(b-d) - V(b-c) - V(a-d)`.
pub(crate) fn difference_of_differences(
    after: Option<Estimate>,
    before: Option<Estimate>,
    alike: [Option<Estimate>; 2],
    opposite: [Option<Estimate>; 2],
) -> Option<Estimate> {
    let squares = |pair: [Option<Estimate>; 2]| Some(pair[0]?.margin().powi(2) + pair[1]?.margin().powi(2));
    let alike = squares(alike)?;
    let variance = squares([after, before])? + alike - squares(opposite)?;
    // It is exactly 0 only if both pairs of arms are the same rules, so rounding may not bring it there.
    let margin = if alike == 0.0 { 0.0 } else { variance.max(alike / 100.0).sqrt() };
    Some(Estimate::around(after?.value - before?.value, margin))
}
