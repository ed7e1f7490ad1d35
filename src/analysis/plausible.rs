//! Other versions of a game that its rulebook would fit just as well.

use super::results::Run;
use super::runner::{Experiment, Length, Runner};
use crate::config::variant_config::VariantConfig;
use crate::config::vary;
use crate::engine::game::Changes;
use crate::engine::streams::{Streams, fresh_seed};
use crate::error::Result;
use crate::schema::keys::Source;
use crate::schema::value::Value;

/// A claim is robust if it holds in this share of plausible versions.
pub(crate) const ROBUST: f64 = 0.9;

/// Draws of one version before the stand-ins are left as they are, if none is legal.
const TRIES: u64 = 20;

/// An assumed value, and what else it might be.
pub(crate) struct UncertainValue {
    pub(crate) key: String,
    pub(crate) present: Value,
    pub(crate) alternatives: Vec<Value>,
    /// The same for the same cell of rows that differ only in name and set.
    pub(crate) likeness: String,
}

/// The assumed values that any of the drafts plays with. Those that the user has set are not among them.
pub(crate) fn uncertain_values(drafts: &[VariantConfig]) -> Result<Vec<UncertainValue>> {
    let (mut uncertain_values, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for draft in drafts {
        for (key, setting, entry) in draft.check()?.settings.assumed() {
            if seen.insert(key.clone()) {
                let mut alternatives = setting.key.alternatives(&setting.value, entry);
                alternatives
                    .retain(|it| draft.with(&[(key.clone(), it.clone())]).is_ok_and(|it| it.check().is_ok()));
                let others = entry.iter().flat_map(|it| &it.cells.0[2..]).map(|cell| cell.value.toml());
                let likeness =
                    [setting.key.name.to_owned()].into_iter().chain(others).collect::<Vec<_>>().join(" ");
                uncertain_values.push(UncertainValue {
                    key,
                    present: setting.value.clone(),
                    alternatives,
                    likeness,
                });
            }
        }
    }
    uncertain_values.retain(|uncertain| !uncertain.alternatives.is_empty());
    Ok(uncertain_values)
}

/// One plausible version.
pub(crate) struct Version {
    changes: Changes,
    /// Each version has its own dice, so that their luck averages out.
    pub(crate) seed: u64,
}

impl Version {
    /// A draft in this version. What it sets for itself stays put.
    pub(crate) fn of(&self, draft: &VariantConfig) -> Result<VariantConfig> {
        let settings = draft.check()?.settings;
        let open = |(key, _): &&(String, Value)| {
            vary::find(&settings, key).is_some_and(|it| it.0.source == Source::Assumed)
        };
        Ok(draft.also(&self.changes.iter().filter(open).cloned().collect::<Vec<_>>())?)
    }
}

/// In each version, one assumed value in three is wrong, and takes any one of its alternatives.
pub(crate) fn versions(
    drafts: &[VariantConfig],
    uncertain_values: &[UncertainValue],
    count: usize,
    seed: u64,
) -> Vec<Version> {
    let version = |number: u64| {
        let seed = fresh_seed(seed, 1000 + number);
        let draw = |attempt| {
            let mut coin = Streams::new(fresh_seed(seed, 0), attempt).open(0);
            let change = |uncertain: &UncertainValue| {
                let value = uncertain.alternatives.get(coin.below(3 * uncertain.alternatives.len()))?;
                Some((uncertain.key.clone(), value.clone()))
            };
            Version { changes: uncertain_values.iter().filter_map(change).collect(), seed }
        };
        let legal =
            |version: &Version| drafts.iter().all(|it| version.of(it).is_ok_and(|it| it.check().is_ok()));
        (0..TRIES).map(draw).find(legal).unwrap_or(Version { changes: Vec::new(), seed })
    };
    (0..count as u64).map(version).collect()
}

/// Plays a job in each version, and returns each version's runs.
pub(crate) fn play(
    runner: &Runner,
    versions: &[Version],
    experiment: &Experiment,
    length: Length,
) -> Result<Vec<Vec<Run>>> {
    let experiment = |version: &Version| -> Result<Experiment> {
        let variants = experiment.variants.iter().map(|draft| version.of(draft)).collect::<Result<_>>()?;
        Ok(Experiment {
            baseline: version.of(&experiment.baseline)?,
            variants,
            seed: Some(version.seed),
            length,
            ..experiment.clone()
        })
    };
    runner.play_all(versions.iter().map(experiment).collect::<Result<_>>()?)
}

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
    pub(crate) fn quantile(&self, share: f64) -> f64 {
        self.0[((self.0.len() - 1) as f64 * share.clamp(0.0, 1.0)).round() as usize]
    }

    /// The range of nine in ten of them.
    pub(crate) fn range(&self) -> (f64, f64) {
        (self.quantile(0.05), self.quantile(0.95))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}
