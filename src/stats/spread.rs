//! What a set of plausible versions says together.

use super::estimate::Estimate;
use super::interval::Z;

/// A claim is robust if it holds in this share of plausible versions.
pub(crate) const ROBUST: f64 = 0.9;
/// The quantiles between which nine in ten figures lie.
pub(crate) const LOW_END: f64 = 0.05;
pub(crate) const HIGH_END: f64 = 0.95;

/// In how many versions a claim holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Support {
    pub(crate) holds: usize,
    pub(crate) of: usize,
}

impl Support {
    pub(crate) fn count<T>(versions: &[T], claim: impl Fn(&T) -> bool) -> Self {
        Self { holds: versions.iter().filter(|version| claim(version)).count(), of: versions.len() }
    }

    pub(crate) fn share(self) -> f64 {
        self.holds as f64 / self.of.max(1) as f64
    }

    pub(crate) fn is_robust(self) -> bool {
        self.share() >= ROBUST
    }
}

/// Some figures in rising order.
pub(crate) struct Spread(Vec<f64>);

impl Spread {
    pub(crate) fn new(figures: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut figures: Vec<f64> = figures.into_iter().collect();
        figures.sort_by(f64::total_cmp);
        (!figures.is_empty()).then_some(Self(figures))
    }

    /// The figure that this share of them lie below.
    fn quantile(&self, share: f64) -> f64 {
        self.0[((self.0.len() - 1) as f64 * share.clamp(0.0, 1.0)).round() as usize]
    }

    /// A quantile with its interval, from the ranks that it could have had.
    pub(crate) fn quantile_estimate(&self, share: f64) -> Estimate {
        let reach = Z * (share * (1.0 - share) / self.0.len() as f64).sqrt();
        Estimate {
            value: self.quantile(share),
            low: self.quantile(share - reach),
            high: self.quantile(share + reach),
        }
    }

    /// The median, within the range of nine in ten of them.
    pub(crate) fn range(&self) -> Estimate {
        Estimate { value: self.quantile(0.5), low: self.quantile(LOW_END), high: self.quantile(HIGH_END) }
    }
}
