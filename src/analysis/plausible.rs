//! Other versions of a game that its rulebook would fit just as well.

use std::collections::HashSet;

use super::compare::Comparison;
use super::experiment::Experiment;
use super::results::{Ends, Run};
use super::runner::Runner;
use crate::config::variant::Variant;
use crate::config::vary;
use crate::engine::concern::ReadingInfo;
use crate::engine::game::Group;
use crate::engine::metric::{RowKey, WIN_RATE};
use crate::engine::settings::NamedSetting;
use crate::engine::streams::{Streams, fresh_seed};
use crate::error::{Problems, Result};
use crate::schema::change::Change;
use crate::schema::keys::Source;
use crate::schema::tables::Entry;
use crate::schema::value::Value;
use crate::stats::spread::{Spread, Support};
use crate::stats::verdict::Verdict;

/// Draws of one version before it is left out, if none is legal.
const MAX_DRAWS: u64 = 20;
/// In each version, about one assumed value in this many is wrong.
const WRONG_ONE_IN: usize = 3;
/// Versions' seeds are labelled from here, clear of those that other analyses use.
const FIRST_SEED_LABEL: u64 = 1000;

/// An assumed value, and what else it might be.
pub(crate) struct UncertainValue {
    pub(crate) key: String,
    pub(crate) present: Value,
    pub(crate) alternatives: Vec<Value>,
    pub(crate) likeness: Likeness,
    /// `None` for an unknown number.
    pub(crate) reading: Option<&'static ReadingInfo>,
}

/// Equal for the same cell of rows that differ only in name and set.
#[derive(PartialEq)]
pub(crate) struct Likeness {
    column: &'static str,
    cells: Vec<Value>,
}

/// The assumed values that any of the variants plays with. Those that the user has set are not among them.
pub(crate) fn uncertain_values(variants: &[Variant]) -> Vec<UncertainValue> {
    let (mut all, mut seen) = (Vec::new(), HashSet::new());
    for variant in variants {
        for NamedSetting { key, setting, entry } in variant.settings.assumed() {
            if !seen.insert(key.clone()) {
                continue;
            }
            let mut alternatives = setting.key.alternatives(&setting.value);
            alternatives.retain(|value| variant.changed(&[Change::new(&key, value.clone())]).is_ok());
            let cells =
                entry.map_or(&[][..], Entry::play_cells).iter().map(|cell| cell.value.clone()).collect();
            if !alternatives.is_empty() {
                let likeness = Likeness { column: setting.key.name, cells };
                let reading = variant.info().outline.readings.iter().find(|reading| reading.key == key);
                all.push(UncertainValue {
                    reading,
                    key,
                    present: setting.value.clone(),
                    alternatives,
                    likeness,
                });
            }
        }
    }
    all
}

/// The game with some of its assumed values changed.
pub(crate) struct Version {
    pub(crate) changes: Vec<Change>,
    /// Each version has its own dice, so that their luck averages out.
    pub(crate) seed: u64,
}

impl Version {
    /// The other way to read a rule, on the command's own dice.
    pub(crate) fn of_reading(reading: &UncertainValue, seed: u64) -> Self {
        Self { changes: vec![Change::new(&reading.key, reading.alternatives[0].clone())], seed }
    }

    fn draw(uncertain: &[UncertainValue], seed: u64, attempt: u64) -> Self {
        let (mut coin, mut changes) = (Streams::new(fresh_seed(seed, 0), attempt).open(0), Vec::new());
        for UncertainValue { key, alternatives, .. } in uncertain.iter().filter(|it| it.reading.is_none()) {
            let drawn = alternatives.get(coin.below(WRONG_ONE_IN * alternatives.len()));
            changes.extend(drawn.map(|value| Change::new(key, value.clone())));
        }
        Self { changes, seed }
    }

    /// A variant in this version. What it sets for itself stays put.
    pub(crate) fn of(&self, variant: &Variant) -> Result<Variant, Problems> {
        let is_open = |change: &&Change| {
            vary::find(variant, &change.key).is_some_and(|found| found.setting.source == Source::Assumed)
        };
        variant.changed(&self.changes.iter().filter(is_open).cloned().collect::<Vec<_>>())
    }
}

/// Up to `count` plausible versions, in which each of the variants is legal. Readings stay as they are.
pub(super) fn versions(
    variants: &[Variant],
    uncertain: &[UncertainValue],
    count: usize,
    seed: u64,
) -> Vec<Version> {
    let mut versions = Vec::new();
    for label in (FIRST_SEED_LABEL..).take(count) {
        let seed = fresh_seed(seed, label);
        let mut draws = (0..MAX_DRAWS).map(|attempt| Version::draw(uncertain, seed, attempt));
        let legal = draws.find(|version| variants.iter().all(|variant| version.of(variant).is_ok()));
        versions.extend(legal);
    }
    versions
}

/// Plays an experiment in each version, and returns each version's runs.
fn play_versions(runner: &Runner, versions: &[Version], experiment: &Experiment) -> Result<Vec<Vec<Run>>> {
    let runner = runner.screening(&Vec::from_iter(experiment.all_variants().cloned()));
    // Only a few plans can be kept at a time, so each house rule goes through all the versions before the next.
    let at_a_time = if experiment.baseline.workload.plans() { 1 } else { usize::MAX };
    let mut batches: Vec<&[Variant]> = experiment.variants.chunks(at_a_time).collect();
    if batches.is_empty() {
        batches.push(&[]);
    }
    let mut experiments = Vec::new();
    for variants in batches {
        for version in versions {
            experiments.push(Experiment {
                baseline: version.of(&experiment.baseline)?,
                variants: variants.iter().map(|it| version.of(it)).collect::<Result<_, _>>()?,
                seed: Some(version.seed),
                ..experiment.clone()
            });
        }
    }
    let mut all = runner.play_all(experiments)?;
    for (at, runs) in all.split_off(versions.len()).into_iter().enumerate() {
        all[at % versions.len()].extend(runs.into_iter().skip(1));
    }
    Ok(all)
}

/// A baseline and any house rules, as they stand and in each plausible version.
pub(crate) struct PlausibleRuns {
    pub(crate) nominal: Vec<Run>,
    pub(crate) versions: Vec<Vec<Run>>,
    /// The versions for which no legal draw was found.
    pub(crate) left_out: usize,
    pub(crate) readings: Vec<OtherReading>,
}

/// The same runs, with one rule read the other way.
pub(crate) struct OtherReading {
    pub(crate) info: &'static ReadingInfo,
    pub(crate) change: Change,
    pub(crate) runs: Vec<Run>,
}

/// Whether a claim survives both kinds of doubt.
pub(crate) struct Soundness {
    /// The readings under whose other way it fails.
    pub(crate) only_if: Vec<&'static ReadingInfo>,
    /// Among plausible values of the unknown numbers.
    pub(crate) holds: Support,
}

impl Soundness {
    pub(crate) fn is_robust(&self) -> bool {
        self.only_if.is_empty() && self.holds.is_robust()
    }
}

/// The readings that make a difference to any of the variants, and leave all of them legal.
fn open_readings<'a>(variants: &[Variant], uncertain: &'a [UncertainValue]) -> Vec<&'a UncertainValue> {
    let mut open = Vec::new();
    for reading in uncertain.iter().filter(|it| it.reading.is_some()) {
        let others: Result<Vec<Variant>, _> =
            variants.iter().map(|it| Version::of_reading(reading, 0).of(it)).collect();
        if others.is_ok_and(|others| {
            others.iter().zip(variants).any(|(other, own)| !other.compile().same_as(&*own.compile()))
        }) {
            open.push(reading);
        }
    }
    open
}

/// What a house rule's difference means as the rules stand, and where it means the same.
pub(crate) struct VerdictSupport {
    pub(crate) verdict: Verdict,
    pub(crate) soundness: Soundness,
}

/// How often a subject keeps its place at one end of a ranking.
#[derive(Clone, Copy)]
pub(crate) struct PlaceSupport<'a> {
    pub(crate) id: &'a str,
    pub(crate) holds: Support,
}

/// How often one subject stays ahead of the next.
pub(crate) struct OrderSupport<'a> {
    pub(crate) ahead: &'a str,
    pub(crate) behind: &'a str,
    pub(crate) holds: Support,
}

fn headline_diff(run: &Run) -> Option<f64> {
    Some(run.headline_diff()?.value)
}

impl PlausibleRuns {
    /// Plays an experiment under each other reading and in up to `count` plausible versions. `nominal` are its own runs.
    pub(crate) fn play(
        runner: &Runner,
        experiment: &Experiment,
        nominal: Vec<Run>,
        count: usize,
    ) -> Result<Self> {
        let variants: Vec<Variant> = experiment.all_variants().cloned().collect();
        let uncertain = uncertain_values(&variants);
        let mut open = open_readings(&variants, &uncertain);
        // A game lists its weightiest readings first, and a sentence may name only the first.
        open.sort_by_key(|it| {
            variants[0].info().outline.readings.iter().position(|known| known.key == it.key)
        });
        let mut all: Vec<Version> = open.iter().map(|it| Version::of_reading(it, runner.seed)).collect();
        all.extend(versions(&variants, &uncertain, count, runner.seed));
        let mut played = play_versions(runner, &all, experiment)?;
        let mut readings = Vec::new();
        for ((reading, version), runs) in open.iter().zip(&all).zip(played.drain(..open.len())) {
            readings.extend(reading.reading.map(|info| OtherReading {
                info,
                change: version.changes[0].clone(),
                runs,
            }));
        }
        Ok(Self { nominal, left_out: count - played.len(), versions: played, readings })
    }

    pub(crate) fn soundness(&self, claim: impl Fn(&[Run]) -> bool) -> Soundness {
        let only_if = self.readings.iter().filter(|it| !claim(&it.runs)).map(|it| it.info).collect();
        Soundness { only_if, holds: Support::count(&self.versions, |runs| claim(runs)) }
    }

    /// A row's figure across versions, for the run at this place.
    pub(crate) fn spread(&self, place: usize, key: &RowKey) -> Option<Spread> {
        Spread::new(self.versions.iter().filter_map(|runs| Some(runs[place].estimate(key)?.value)))
    }

    /// A house rule's difference in the headline, across versions.
    pub(crate) fn diffs(&self, place: usize) -> Option<Spread> {
        Spread::new(self.versions.iter().filter_map(|runs| headline_diff(&runs[place])))
    }

    pub(crate) fn verdict(&self, it: &Comparison, matters: f64) -> Option<VerdictSupport> {
        let verdict = it.verdict_in(&self.nominal, matters)?;
        let soundness = self.soundness(|runs| it.verdict_in(runs, matters) == Some(verdict));
        Some(VerdictSupport { verdict, soundness })
    }

    /// How often a house rule is the hardest of them.
    pub(crate) fn hardest(&self, place: usize) -> Support {
        Support::count(&self.versions, |runs| {
            runs[1..].iter().all(|other| headline_diff(&runs[place]) <= headline_diff(other))
        })
    }

    /// How often a claim holds of the baseline.
    pub(crate) fn baseline_support(&self, claim: impl Fn(&Run) -> bool) -> Support {
        Support::count(&self.versions, |runs| claim(&runs[0]))
    }

    /// How often the baseline's best and worst off in a group stay so.
    pub(crate) fn ends_hold(&self, group: Group) -> Option<Ends<PlaceSupport<'_>>> {
        let Ends { best, worst } = self.nominal[0].ends(group)?;
        let stays_best = self.baseline_support(|run| run.ends(group).is_some_and(|it| it.best == best));
        let stays_worst = self.baseline_support(|run| run.ends(group).is_some_and(|it| it.worst == worst));
        Some(Ends {
            best: PlaceSupport { id: best, holds: stays_best },
            worst: PlaceSupport { id: worst, holds: stays_worst },
        })
    }

    /// How often each of a group stays ahead of the next in the baseline's ranking.
    pub(crate) fn order_holds(&self, group: Group) -> Vec<OrderSupport<'_>> {
        let rate = |run: &Run, id| run.estimate(&WIN_RATE.of(id)).map(|it| it.value);
        let mut order = Vec::new();
        for pair in self.nominal[0].standings(group).windows(2) {
            let (ahead, behind) = (pair[0].subject.id.as_str(), pair[1].subject.id.as_str());
            let holds = self.baseline_support(|run| rate(run, ahead) > rate(run, behind));
            order.push(OrderSupport { ahead, behind, holds });
        }
        order
    }
}
