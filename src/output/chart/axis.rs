//! The range and ticks of an axis of figures.

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use super::font::TICK;
use crate::engine::metric::Unit;
use crate::report::chart::Tick;

/// Figures are held within this, so that no sum of them overflows.
const HUGE: f64 = 1e300;

#[derive(Clone, Debug)]
pub(super) struct ChartAxis {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) ticks: Vec<Tick>,
}

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) low: f64,
    pub(super) high: f64,
}

/// The least and the greatest, or zeros for none.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> Extent {
    let values: Vec<f64> =
        values.into_iter().filter(|value| value.is_finite()).map(|it| it.clamp(-HUGE, HUGE)).collect();
    let end = |pick| values.iter().copied().reduce(pick).unwrap_or(0.0);
    Extent { low: end(f64::min as fn(f64, f64) -> f64), high: end(f64::max) }
}

/// At most `most` of the places `0..count`, evenly spread, with the first and the last.
pub(super) fn thinned(count: usize, most: usize) -> Vec<usize> {
    if count <= most {
        (0..count).collect()
    } else {
        (0..most).map(|at| at * (count - 1) / (most - 1)).collect()
    }
}

impl ChartAxis {
    /// An axis with round ends that holds all the values in about `steps` steps.
    /// Differences are always read against zero.
    pub(super) fn over(values: impl IntoIterator<Item = f64>, unit: Unit, steps: f64) -> Self {
        let Extent { mut low, mut high } = extent(values);
        if unit == Unit::Points {
            (low, high) = (low.min(0.0), high.max(0.0));
        }
        // Zooming in on figures that hardly differ would make a gulf of nothing.
        let size = low.abs().max(high.abs());
        let least = if size < 1e-9 { if unit == Unit::Number { 1.0 } else { 0.01 } } else { 0.15 * size };
        let widen = (least - (high - low)).max(0.0) / 2.0;
        (low, high) = (low - widen, high + widen);
        if unit == Unit::Rate {
            (low, high) = (low.clamp(0.0, 0.99), high.clamp(1e-9, 1.0));
        }

        let rough = (high - low) / steps;
        let power = 10_f64.powf(rough.log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|it| it * power >= rough * 0.999).unwrap_or(10.0);
        let (first, last) = ((low / step + 1e-6).floor() as i64, (high / step - 1e-6).ceil() as i64);
        let ticks =
            (first..=last).map(|at| at as f64 * step).map(|at| Tick { at, label: tick(at, step, unit) });
        Self { low: first as f64 * step, high: last as f64 * step, ticks: ticks.collect() }
    }

    /// An upright axis on which a figure is a height in the picture.
    pub(super) fn of_pixels(top: f64, bottom: f64) -> Self {
        Self { low: bottom, high: top, ticks: Vec::new() }
    }

    /// The room that its labels take, if it is upright.
    pub(super) fn label_width(&self) -> f64 {
        TICK.widest(self.ticks.iter().map(|tick| &tick.label)) + 12.0
    }

    /// With only every second, third... tick, if not all the labels fit along this `length`.
    pub(super) fn fitted(&self, length: f64) -> Self {
        let clear = |a: &Tick, b: &Tick| {
            let room = (self.share(b.at) - self.share(a.at)) * length;
            room >= (TICK.width(&a.label) + TICK.width(&b.label)) / 2.0 + 10.0
        };
        let every = |stride: usize| self.ticks.iter().step_by(stride);
        let fits = |&stride: &usize| every(stride).zip(every(stride).skip(1)).all(|(a, b)| clear(a, b));
        let stride = (1..=self.ticks.len()).find(fits).unwrap_or(1);
        Self { ticks: every(stride).cloned().collect(), ..*self }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        ((value - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }
}

/// Lets plotters draw on this axis, with its ticks.
impl Ranged for ChartAxis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (self.share(*value) * f64::from(to - from)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks.iter().filter(|_| !hint.weight().allow_light_points()).map(|tick| tick.at).collect()
    }

    fn range(&self) -> std::ops::Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for ChartAxis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.at == *value).map(|tick| tick.label.clone()).unwrap_or_default()
    }
}

fn tick(value: f64, step: f64, unit: Unit) -> String {
    let scale = if unit == Unit::Number { 1.0 } else { 100.0 };
    let decimals = (-(step * scale).log10() - 1e-6).ceil().max(0.0) as usize;
    let value = value * scale;
    match unit {
        _ if value.abs() >= 1e9 => format!("{value:.2e}"),
        Unit::Rate => format!("{value:.decimals$}%"),
        Unit::Points if value == 0.0 => "0".to_owned(),
        Unit::Points => format!("{value:+.decimals$}"),
        Unit::Number => format!("{value:.decimals$}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks(values: &[f64], unit: Unit) -> String {
        let axis = ChartAxis::over(values.iter().copied(), unit, 6.0);
        axis.ticks.into_iter().map(|tick| tick.label).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn rates_stay_between_none_and_all() {
        assert_eq!(ticks(&[-0.01, 1.02], Unit::Rate), "0% 20% 40% 60% 80% 100%");
        assert_eq!(ticks(&[1.0], Unit::Rate), "92% 94% 96% 98% 100%");
        assert_eq!(ticks(&[0.0], Unit::Rate), "0.0% 0.1% 0.2% 0.3% 0.4% 0.5%");
    }

    #[test]
    fn differences_are_read_against_zero() {
        assert_eq!(ticks(&[0.05, 0.07], Unit::Points), "0 +2 +4 +6 +8");
        assert_eq!(ticks(&[-0.012, -0.011], Unit::Points), "-1.2 -1.0 -0.8 -0.6 -0.4 -0.2 0");
    }

    #[test]
    fn near_ties_are_not_blown_up() {
        assert_eq!(ticks(&[0.2499, 0.2501], Unit::Rate), "23% 24% 25% 26% 27%");
    }
}
