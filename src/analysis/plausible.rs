//! Other versions of a game that its rulebook would fit just as well.

use super::lab::{Job, Lab, Length};
use super::results::Run;
use crate::config::draft::Draft;
use crate::config::vary;
use crate::engine::game::Changes;
use crate::engine::keys::Source;
use crate::engine::streams::{Streams, fresh_seed};
use crate::engine::value::Value;
use crate::error::Result;

/// A claim is robust if it holds in this share of plausible versions.
pub(crate) const ROBUST: f64 = 0.9;

/// Draws of one version before the stand-ins are left as they are, if none is legal.
const TRIES: u64 = 20;

/// An assumed value, and what else it might be.
pub(crate) struct Doubt {
    pub(crate) key: String,
    pub(crate) present: Value,
    pub(crate) alternatives: Vec<Value>,
    /// The same for the same cell of rows that differ only in name and set.
    pub(crate) likeness: String,
}

/// The assumed values that any of the drafts plays with. Those that the user has set are not among them.
pub(crate) fn doubts(drafts: &[Draft]) -> Result<Vec<Doubt>> {
    let (mut doubts, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for draft in drafts {
        for (key, setting, entry) in draft.check()?.settings.assumed() {
            if seen.insert(key.clone()) {
                let mut alternatives = setting.key.alternatives(&setting.value, entry);
                alternatives
                    .retain(|it| draft.with(&[(key.clone(), it.clone())]).is_ok_and(|it| it.check().is_ok()));
                let others = entry.iter().flat_map(|it| &it.cells.0[2..]).map(|cell| cell.value.toml());
                let likeness =
                    [setting.key.name.to_owned()].into_iter().chain(others).collect::<Vec<_>>().join(" ");
                doubts.push(Doubt { key, present: setting.value.clone(), alternatives, likeness });
            }
        }
    }
    doubts.retain(|doubt| !doubt.alternatives.is_empty());
    Ok(doubts)
}

/// One plausible version.
pub(crate) struct Version {
    changes: Changes,
    /// Each version has its own dice, so that their luck averages out.
    pub(crate) seed: u64,
}

impl Version {
    /// A draft in this version. What it sets for itself stays put.
    pub(crate) fn of(&self, draft: &Draft) -> Result<Draft> {
        let settings = draft.check()?.settings;
        let open = |(key, _): &&(String, Value)| {
            vary::find(&settings, key).is_some_and(|it| it.0.source == Source::Assumed)
        };
        Ok(draft.also(&self.changes.iter().filter(open).cloned().collect::<Vec<_>>())?)
    }
}

/// In each version, one assumed value in three is wrong, and takes any one of its alternatives.
pub(crate) fn versions(drafts: &[Draft], doubts: &[Doubt], count: usize, seed: u64) -> Vec<Version> {
    let version = |number: u64| {
        let seed = fresh_seed(seed, 1000 + number);
        let draw = |attempt| {
            let mut coin = Streams::new(fresh_seed(seed, 0), attempt).open(0);
            let change = |doubt: &Doubt| {
                let value = doubt.alternatives.get(coin.below(3 * doubt.alternatives.len()))?;
                Some((doubt.key.clone(), value.clone()))
            };
            Version { changes: doubts.iter().filter_map(change).collect(), seed }
        };
        let legal =
            |version: &Version| drafts.iter().all(|it| version.of(it).is_ok_and(|it| it.check().is_ok()));
        (0..TRIES).map(draw).find(legal).unwrap_or(Version { changes: Vec::new(), seed })
    };
    (0..count as u64).map(version).collect()
}

/// Plays a job in each version, and returns each version's runs.
pub(crate) fn play(lab: &Lab, versions: &[Version], job: &Job, length: Length) -> Result<Vec<Vec<Run>>> {
    let job = |version: &Version| -> Result<Job> {
        let variants = job.variants.iter().map(|draft| version.of(draft)).collect::<Result<_>>()?;
        Ok(Job {
            baseline: version.of(&job.baseline)?,
            variants,
            seed: Some(version.seed),
            length,
            ..job.clone()
        })
    };
    lab.play_all(versions.iter().map(job).collect::<Result<_>>()?)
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
