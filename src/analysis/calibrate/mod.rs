//! Fits Tower Fall's collapse model to a log of real stacking.
//!
//! The log of the odds is linear in the logs of the factors, so this is a logistic regression with one
//! trial for each die that was placed on another.

mod regression;
pub(crate) mod stacking_log;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use self::regression::{Feature, Fit, Normal, Trials};
use self::stacking_log::Log;
use crate::analysis::results::{Row, Run};
use crate::config::variant::Variant;
use crate::engine::metric::{Metric, RowKey, Unit};
use crate::error::Result;
use crate::games::tower_fall::PARTY;
use crate::games::tower_fall::SIZES;
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;
use crate::stats::interval::{Z, wilson};

static FACTOR: Metric = Metric::new("collapse_factor", "factor", Unit::Number);
pub(crate) static OBSERVED: Metric = Metric::new("observed_collapse_rate", "observed", Unit::Rate);
pub(crate) static FITTED: Metric = Metric::new("fitted_collapse_rate", "fitted", Unit::Rate);

pub(crate) const CLUMSINESS: &str = "collapse.clumsiness";
const MAX_FACTOR: f64 = 1000.0;

/// Where each log factor is among the weights.
const BASE: usize = 0;
const PLACING: usize = 1;
const BENEATH: usize = PLACING + SIZES.len();
const PLAYERS: usize = BENEATH + SIZES.len();

/// Held at 1, since `base` could otherwise make up for any change to all the `placing` factors.
const D6: usize = 1;

/// How much the log tells of a factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Evidence {
    Held,
    Nothing,
    /// Its interval is more than four fifths as wide as before the log.
    Little,
    Measured,
}

pub(crate) struct Factor {
    pub(crate) key: String,
    /// For clumsiness.
    pub(crate) player: Option<String>,
    pub(crate) stand_in: f64,
    pub(crate) fitted: Estimate,
    pub(crate) evidence: Evidence,
}

pub(crate) struct Calibration {
    /// The game with each factor that the log speaks of, but for clumsiness.
    pub(crate) variant: Variant,
    pub(crate) factors: Vec<Factor>,
    pub(crate) run: Run,
    pub(crate) towers: usize,
    pub(crate) collapses: usize,
    /// The collapses that the stand-ins would give for the same placements.
    pub(crate) expected: f64,
}

/// Three significant digits.
pub(crate) fn rounded(factor: f64) -> f64 {
    format!("{factor:.2e}").parse().unwrap_or(factor)
}

/// How far each factor may be from its stand-in, as the deviation of its natural log. 0.7 says that the truth is
/// very likely within a factor of 4.
mod deviation {
    pub(crate) const BASE: f64 = 1.5;
    pub(crate) const PLACING: f64 = 0.7;
    pub(crate) const BENEATH: f64 = 0.5;
    /// Hardly anything stands on a d4, so its stand-in is the roughest.
    pub(crate) const BENEATH_A_D4: f64 = 1.5;
    pub(crate) const CLUMSINESS: f64 = 0.7;
}
/// An interval that keeps this share of its width has learnt little from the log.
const LITTLE_NARROWED: f64 = 0.8;
/// A chance is kept this far from 0 and 1, so that it has log odds.
const TINY: f64 = 1e-12;

/// A factor that is to be fitted.
struct Unknown {
    key: String,
    deviation: f64,
}

/// In the order of the weights.
fn unknowns(log: &Log) -> Vec<Unknown> {
    let mut all = vec![Unknown { key: "collapse.base".to_owned(), deviation: deviation::BASE }];
    all.extend(
        SIZES.map(|sides| Unknown {
            key: format!("collapse.placing.d{sides}"),
            deviation: deviation::PLACING,
        }),
    );
    for sides in SIZES {
        let deviation = if sides == 4 { deviation::BENEATH_A_D4 } else { deviation::BENEATH };
        all.push(Unknown { key: format!("collapse.beneath.d{sides}"), deviation });
    }
    all.extend(
        log.players.iter().map(|_| Unknown { key: CLUMSINESS.to_owned(), deviation: deviation::CLUMSINESS }),
    );
    all
}

/// A player's log clumsiness, as their weight less the mean of all players' weights.
fn centred(player: usize, players: usize) -> Vec<Feature> {
    let feature = |other| Feature {
        at: PLAYERS + other,
        by: f64::from(u8::from(other == player)) - 1.0 / players as f64,
    };
    (0..players).map(feature).filter(|it| it.by != 0.0).collect()
}

/// One die placed on others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Placement {
    /// How many of each size were in the tower.
    beneath: [u8; SIZES.len()],
    die: usize,
    player: Option<usize>,
}

impl Placement {
    fn height(&self) -> u32 {
        1 + self.beneath.into_iter().map(u32::from).sum::<u32>()
    }

    fn features(&self, players: usize) -> Vec<Feature> {
        let mut features = vec![Feature { at: BASE, by: 1.0 }];
        if self.die != D6 {
            features.push(Feature { at: PLACING + self.die, by: 1.0 });
        }
        for (at, count) in (BENEATH..).zip(self.beneath).filter(|&(_, count)| count > 0) {
            features.push(Feature { at, by: count.into() });
        }
        if let Some(player) = self.player {
            features.extend(centred(player, players));
        }
        features
    }
}

/// How often each placement was tried, and how often the tower fell.
fn placements(log: &Log) -> BTreeMap<Placement, Trials> {
    let mut all = BTreeMap::new();
    for tower in &log.towers {
        let mut beneath = [0; SIZES.len()];
        for (at, &die) in tower.dice.iter().enumerate() {
            if at > 0 {
                let untried = |it: &Placement| Trials {
                    features: it.features(log.players.len()),
                    trials: 0.0,
                    events: 0.0,
                };
                let group = all
                    .entry(Placement { beneath, die: die.into(), player: tower.player })
                    .or_insert_with_key(untried);
                group.trials += 1.0;
                group.events += f64::from(u8::from(tower.fell && at + 1 == tower.dice.len()));
            }
            beneath[usize::from(die)] += 1;
        }
    }
    all
}

/// `game` holds the stand-ins.
pub(crate) fn calibrate(game: &Variant, log: &Log, name: &str) -> Result<Calibration> {
    let (values, unknowns) = (&game.settings.values, unknowns(log));
    let priors: Vec<Normal> = unknowns
        .iter()
        .map(|it| Normal { mean: libm::log(values.number(&it.key)), deviation: it.deviation })
        .collect();
    let (placements, groups): (Vec<Placement>, Vec<Trials>) = placements(log).into_iter().unzip();
    let (fit, unfitted) = (Fit::below(libm::log(MAX_FACTOR), &groups, &priors), Fit::new(&[], &priors));

    let (mut factors, mut changes, mut rows) = (Vec::new(), Vec::new(), Vec::new());
    for (at, Unknown { key, .. }) in unknowns.into_iter().enumerate() {
        let player = at.checked_sub(PLAYERS);
        let terms = player.map_or(vec![Feature { at, by: 1.0 }], |player| centred(player, log.players.len()));
        let (Normal { mean, deviation }, stand_in) = (fit.sum(&terms), values.number(&key));
        let [value, low, high] = [0.0, -Z, Z].map(|by| libm::exp(mean + by * deviation).min(MAX_FACTOR));
        let (fitted, evidence) = match deviation / unfitted.sum(&terms).deviation {
            _ if at == PLACING + D6 || terms.is_empty() => (Estimate::exact(1.0), Evidence::Held),
            1.0 => (Estimate { value: stand_in, low, high }, Evidence::Nothing),
            LITTLE_NARROWED.. => (Estimate { value, low, high }, Evidence::Little),
            _ => (Estimate { value, low, high }, Evidence::Measured),
        };
        let player = player.map(|it| log.players[it].clone());
        if player.is_none() && evidence != Evidence::Nothing {
            changes.push(Change::new(&key, Value::Float(rounded(fitted.value))));
        }
        let towers = (evidence != Evidence::Held).then_some(log.towers.len() as u64);
        let row = Row::new(RowKey { detail: player.clone(), ..FACTOR.of(&key) }, fitted, towers);
        rows.push(Row { estimate: row.estimate.filter(|_| evidence != Evidence::Nothing), ..row });
        factors.push(Factor { key, player, stand_in, fitted, evidence });
    }
    let mut by_height = BTreeMap::<u32, Vec<&Trials>>::new();
    for (placement, group) in placements.iter().zip(&groups) {
        by_height.entry(placement.height()).or_default().push(group);
    }
    for (height, groups) in by_height {
        rows.extend(at_height(height, &groups, &fit));
    }

    let mut variant = game.changed(&changes)?;
    variant.rename(name.to_owned());
    Ok(Calibration {
        run: Run { strategy: "as logged".to_owned(), rows, ..Run::new(&variant) },
        towers: log.towers.len(),
        collapses: log.towers.iter().filter(|tower| tower.fell).count(),
        expected: groups.iter().map(|group| group.trials * group.chance(&unfitted.weights)).sum(),
        variant,
        factors,
    })
}

/// The observed and the fitted chance of collapse at one height.
fn at_height(height: u32, groups: &[&Trials], fit: &Fit) -> [Row; 2] {
    let trials: f64 = groups.iter().map(|group| group.trials).sum();
    let events: f64 = groups.iter().map(|group| group.events).sum();
    // The delta method, on the log odds of the mean chance.
    let mut slope: Vec<Feature> = (0..fit.weights.len()).map(|at| Feature { at, by: 0.0 }).collect();
    let mut value = 0.0;
    for group in groups {
        let (chance, share) = (group.chance(&fit.weights), group.trials / trials);
        value += share * chance;
        for feature in &group.features {
            slope[feature.at].by += share * chance * (1.0 - chance) * feature.by;
        }
    }
    let value = f64::clamp(value, TINY, 1.0 - TINY);
    let reach = Z * fit.sum(&slope).deviation / (value * (1.0 - value));
    let [low, high] = [reach, -reach].map(|by| value / (value + (1.0 - value) * libm::exp(by)));
    let row = |metric: &'static Metric, estimate| {
        Row::new(metric.of(PARTY).step(height), estimate, Some(trials as u64))
    };
    [row(&OBSERVED, wilson(events / trials, trials)), row(&FITTED, Estimate { value, low, high })]
}
