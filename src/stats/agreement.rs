//! Whether some real figures could have come from a model, given many sets of figures that did.
//!
//! Every set, the real one included, is ranked by its most extreme figure. If the model is true, the real set is
//! as likely as any other to rank among the most extreme twentieth. That holds however many figures there are,
//! and however they depend on each other.

use super::estimate::Estimate;

/// A true model is rejected at most one time in this many.
const ONE_IN: usize = 20;

/// One figure: what really happened, and what the model gave in each of its tries.
pub(crate) struct Tried {
    pub(crate) real: f64,
    pub(crate) tries: Vec<f64>,
}

/// For each figure, the mean of its tries, and a range. Together the ranges hold 19 sets in 20.
pub(crate) fn expected_ranges(figures: &[&Tried]) -> Vec<Estimate> {
    let sets = figures.first().map_or(0, |figure| figure.tries.len()) + 1;
    // A set's depth is the fewest values that lie beyond any one of its figures, or level with it.
    let (mut depths, mut sorted) = (vec![sets; sets], Vec::new());
    for Tried { real, tries } in figures {
        let mut values = [tries, &[*real][..]].concat();
        values.sort_by(f64::total_cmp);
        for (depth, value) in depths.iter_mut().zip(tries.iter().chain([real])) {
            let at_or_below = values.partition_point(|other| other <= value);
            let at_or_above = sets - values.partition_point(|other| other < value);
            *depth = (*depth).min(at_or_below).min(at_or_above);
        }
        sorted.push(values);
    }
    depths.sort_unstable();
    let cut = depths[sets / ONE_IN] - 1;
    let range = |(figure, values): (&&Tried, Vec<f64>)| {
        let (low, high) = (values[cut], values[sets - 1 - cut]);
        Estimate { value: figure.mean().clamp(low, high), low, high }
    };
    figures.iter().zip(sorted).map(range).collect()
}

impl Tried {
    fn mean(&self) -> f64 {
        self.tries.iter().sum::<f64>() / self.tries.len() as f64
    }

    /// How far the real figure is from the mean, in standard deviations of at least `least_spread`.
    pub(crate) fn distance(&self, least_spread: f64) -> f64 {
        let mean = self.mean();
        let variance = self.tries.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / self.tries.len() as f64;
        (self.real - mean).abs() / variance.sqrt().max(least_spread)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::streams::Streams;
    use crate::testing::{assert_coverage, covers};

    #[test]
    fn all_ranges_together_hold_19_times_in_20_however_many_there_are() {
        let mut random = Streams::new(1, 1).open(0);
        for count in [1, 6] {
            let mut trial = |_| {
                let mut draw = || f64::from(random.fraction());
                let figure = |_| Tried { real: draw(), tries: (0..599).map(|_| draw()).collect() };
                let figures: Vec<Tried> = (0..count).map(figure).collect();
                expected_ranges(&Vec::from_iter(&figures))
                    .into_iter()
                    .zip(&figures)
                    .all(|(range, it)| covers(range, it.real))
            };
            assert_coverage("ranges", 0.95..=0.96, (0..800).map(&mut trial));
        }
    }
}
