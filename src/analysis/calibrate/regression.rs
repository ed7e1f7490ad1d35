//! Logistic regression, drawn toward a prior.

/// A multiple of the weight at one place.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    pub(super) at: usize,
    pub(super) by: f64,
}

/// Trials that share their features.
pub(super) struct Trials {
    /// Those that are not 0.
    pub(super) features: Vec<Feature>,
    pub(super) trials: f64,
    pub(super) events: f64,
}

impl Trials {
    fn log_odds(&self, weights: &[f64]) -> f64 {
        self.features.iter().map(|it| weights[it.at] * it.by).sum()
    }

    pub(super) fn chance(&self, weights: &[f64]) -> f64 {
        1.0 / (1.0 + libm::exp(-self.log_odds(weights)))
    }
}

/// What is believed of a weight.
#[derive(Clone, Copy)]
pub(super) struct Normal {
    pub(super) mean: f64,
    pub(super) deviation: f64,
}

/// The most likely weights, and their covariance by Laplace's approximation.
pub(super) struct Fit {
    pub(super) weights: Vec<f64>,
    covariance: Vec<Vec<f64>>,
}

/// The deviation of a prior that holds its weight still.
const HELD: f64 = 1e-6;
const MAX_STEPS: usize = 100;
const MAX_HALVINGS: u32 = 30;
/// The fit has settled when no weight would move by more than this.
const SETTLED: f64 = 1e-7;

impl Fit {
    /// The fit in which no weight passes `most`. One that would is held there, and the others make up for it.
    pub(super) fn below(most: f64, groups: &[Trials], priors: &[Normal]) -> Self {
        let (free, mut priors) = (Self::new(groups, priors), priors.to_vec());
        let mut weights = free.weights;
        while let Some(at) = (0..weights.len()).find(|&at| weights[at] > most && priors[at].deviation != HELD)
        {
            priors[at] = Normal { mean: most, deviation: HELD };
            weights = Self::new(groups, &priors).weights;
        }
        Self { weights, covariance: free.covariance }
    }

    /// Newton's method, halving any step that does not help.
    pub(super) fn new(groups: &[Trials], priors: &[Normal]) -> Self {
        let mut fit =
            Self { weights: priors.iter().map(|prior| prior.mean).collect(), covariance: Vec::new() };
        for _ in 0..MAX_STEPS {
            let Derivatives { slope, curvature } = derivatives(groups, priors, &fit.weights);
            fit.covariance = inverse(curvature);
            let step: Vec<f64> =
                fit.covariance.iter().map(|row| row.iter().zip(&slope).map(|(a, b)| a * b).sum()).collect();
            if step.iter().all(|by| by.abs() <= SETTLED) {
                break;
            }
            let before = log_posterior(groups, priors, &fit.weights);
            let moved = |halvings| -> Vec<f64> {
                fit.weights.iter().zip(&step).map(|(at, by)| at + by / f64::from(1 << halvings)).collect()
            };

            match (0..MAX_HALVINGS).map(moved).find(|weights| log_posterior(groups, priors, weights) > before)
            {
                Some(weights) => fit.weights = weights,
                None => break,
            }
        }
        fit
    }

    /// What is believed of a weighted sum of the weights.
    pub(super) fn sum(&self, terms: &[Feature]) -> Normal {
        let (mut mean, mut variance) = (0.0, 0.0);
        for a in terms {
            mean += a.by * self.weights[a.at];
            for b in terms {
                variance += a.by * b.by * self.covariance[a.at][b.at];
            }
        }
        Normal { mean, deviation: f64::max(variance, 0.0).sqrt() }
    }
}

fn log_posterior(groups: &[Trials], priors: &[Normal], weights: &[f64]) -> f64 {
    let likelihood = groups.iter().map(|group| {
        let odds = group.log_odds(weights);
        group.events * odds - group.trials * (odds.max(0.0) + libm::log1p(libm::exp(-odds.abs())))
    });
    let prior = priors
        .iter()
        .zip(weights)
        .map(|(prior, weight)| -((weight - prior.mean) / prior.deviation).powi(2) / 2.0);
    likelihood.chain(prior).sum()
}

/// The log posterior's gradient, and its Hessian negated.
struct Derivatives {
    slope: Vec<f64>,
    curvature: Vec<Vec<f64>>,
}

fn derivatives(groups: &[Trials], priors: &[Normal], weights: &[f64]) -> Derivatives {
    let (mut slope, mut curvature) = (vec![0.0; priors.len()], vec![vec![0.0; priors.len()]; priors.len()]);
    for (at, prior) in priors.iter().enumerate() {
        curvature[at][at] = prior.deviation.powi(-2);
        slope[at] = (prior.mean - weights[at]) * curvature[at][at];
    }
    for group in groups {
        let chance = group.chance(weights);
        for &Feature { at: a, by: feature } in &group.features {
            slope[a] += feature * (group.events - group.trials * chance);
            for &Feature { at: b, by: other } in &group.features {
                curvature[a][b] += feature * other * group.trials * chance * (1.0 - chance);
            }
        }
    }
    Derivatives { slope, curvature }
}

/// Gauss-Jordan in place. The prior makes the matrix positive definite, so no pivot is 0.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[at][at], 1.0);
        matrix[at].iter_mut().for_each(|cell| *cell /= pivot);
        let scaled = matrix[at].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(other, _)| other != at) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&scaled).for_each(|(cell, by)| *cell -= factor * by);
        }
    }
    matrix
}
