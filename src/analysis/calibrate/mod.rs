//! Fits Tower Fall's collapse model to a log of real stacking.
//!
//! The log of the odds is linear in the logs of the factors, so this is a logistic regression with one
//! trial for each die that was placed on another.

mod regression;

use std::collections::BTreeMap;

use self::regression::{Fit, Group, Prior};
use super::results::{Estimate, Row, Run};
use super::runner::Runner;
use crate::config::stacking_log::Log;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Game;
use crate::engine::metric::{Metric, RowKey, Unit};
use crate::error::Result;
use crate::games::tower_fall::{SIZES, TowerFall};
use crate::schema::value::Value;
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
    pub(crate) draft: VariantConfig,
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

/// A player's log clumsiness, as their weight less the mean of all players' weights.
fn centred(player: usize, players: usize) -> impl Iterator<Item = (usize, f64)> {
    let each = (0..players)
        .map(move |other| (PLAYERS + other, f64::from(u8::from(other == player)) - 1.0 / players as f64));
    each.filter(|&(_, by)| by != 0.0)
}

/// The log's placements, each group with its height.
fn placements(log: &Log) -> (Vec<u32>, Vec<Group>) {
    let mut counts = BTreeMap::<([u8; SIZES.len()], usize, Option<usize>), (f64, f64)>::new();
    for tower in &log.towers {
        let mut beneath = [0; SIZES.len()];
        for (at, &die) in tower.dice.iter().enumerate() {
            if at > 0 {
                let (trials, events) = counts.entry((beneath, die.into(), tower.player)).or_default();
                *trials += 1.0;
                *events += f64::from(u8::from(tower.fell && at + 1 == tower.dice.len()));
            }
            beneath[usize::from(die)] += 1;
        }
    }
    let group = |((beneath, die, player), (trials, events)): (([u8; 6], usize, Option<usize>), _)| {
        let mut features = vec![(BASE, 1.0)];
        features.extend((die != D6).then_some((PLACING + die, 1.0)));
        features.extend((BENEATH..).zip(beneath.map(f64::from)).filter(|&(_, count)| count > 0.0));
        features.extend(player.into_iter().flat_map(|player| centred(player, log.players.len())));
        (1 + beneath.into_iter().map(u32::from).sum::<u32>(), Group { features, trials, events })
    };
    counts.into_iter().map(group).unzip()
}

pub(crate) fn calibrate(runner: &Runner, log: &Log, name: &str) -> Result<Calibration> {
    let game = VariantConfig::game(TowerFall.info().id).expect("Tower Fall is registered");
    let values = game.check()?.settings.values;
    // Each deviation is of a natural log: 0.7 says that the truth is very likely within a factor of 4.
    let mut declared = vec![("collapse.base".to_owned(), 1.5)];
    declared.extend(SIZES.map(|sides| (format!("collapse.placing.d{sides}"), 0.7)));
    declared.extend(
        SIZES.map(|sides| (format!("collapse.beneath.d{sides}"), if sides == 4 { 1.5 } else { 0.5 })),
    );
    declared.extend(log.players.iter().map(|_| (CLUMSINESS.to_owned(), 0.7)));
    let prior = |(key, deviation): &(String, f64)| Prior {
        mean: libm::log(values.get(key).float()),
        deviation: *deviation,
    };
    let priors: Vec<Prior> = declared.iter().map(prior).collect();
    let (heights, groups) = placements(log);
    let (fit, unfitted) = (Fit::new(&groups, &priors), Fit::new(&[], &priors));

    let factor = |(at, (key, _)): (usize, &(String, f64))| {
        let player = at.checked_sub(PLAYERS);
        let terms: Vec<_> =
            player.map_or(vec![(at, 1.0)], |player| centred(player, log.players.len()).collect());
        let ((mean, deviation), stand_in) = (fit.sum(&terms), values.get(key).float());
        let [value, low, high] = [0.0, -Z, Z].map(|by| libm::exp(mean + by * deviation).min(MAX_FACTOR));
        let (fitted, evidence) = match deviation / unfitted.sum(&terms).1 {
            _ if at == PLACING + D6 || terms.is_empty() => (Estimate::exact(1.0), Evidence::Held),
            1.0 => (Estimate { value: stand_in, low, high }, Evidence::Nothing),
            0.8.. => (Estimate { value, low, high }, Evidence::Little),
            _ => (Estimate { value, low, high }, Evidence::Measured),
        };
        Factor {
            key: key.clone(),
            player: player.map(|it| log.players[it].clone()),
            stand_in,
            fitted,
            evidence,
        }
    };
    let factors: Vec<Factor> = declared.iter().enumerate().map(factor).collect();
    let known = factors.iter().filter(|it| it.player.is_none() && it.evidence != Evidence::Nothing);
    let mut draft = game.with(
        &known.map(|it| (it.key.clone(), Value::Float(rounded(it.fitted.value)))).collect::<Vec<_>>(),
    )?;
    draft.name = name.to_owned();

    let towers = Some(log.towers.len() as u64);
    let row = |it: &Factor| {
        let key = RowKey { detail: it.player.clone(), ..FACTOR.of(&it.key) };
        let row = Row::new(key, it.fitted, towers.filter(|_| it.evidence != Evidence::Held));
        Row { estimate: row.estimate.filter(|_| it.evidence != Evidence::Nothing), ..row }
    };
    let rows = factors.iter().map(row).chain(by_height(&heights, &groups, &fit)).collect();
    Ok(Calibration {
        run: Run { strategy: "as logged".to_owned(), rows, ..runner.blank_run(&draft)? },
        towers: log.towers.len(),
        collapses: log.towers.iter().filter(|tower| tower.fell).count(),
        expected: groups.iter().map(|group| group.trials * group.chance(&unfitted.weights)).sum(),
        draft,
        factors,
    })
}

/// The observed and the fitted chance of collapse at each height.
fn by_height(heights: &[u32], groups: &[Group], fit: &Fit) -> Vec<Row> {
    let mut alike = BTreeMap::<u32, Vec<&Group>>::new();
    heights.iter().zip(groups).for_each(|(&height, group)| alike.entry(height).or_default().push(group));
    let rows = |(height, groups): (u32, Vec<&Group>)| {
        let trials: f64 = groups.iter().map(|group| group.trials).sum();
        let events: f64 = groups.iter().map(|group| group.events).sum();
        // The delta method, on the log odds of the mean chance.
        let (mut value, mut slope) = (0.0, vec![0.0; fit.weights.len()]);
        for group in groups {
            let (chance, share) = (group.chance(&fit.weights), group.trials / trials);
            value += share * chance;
            group.features.iter().for_each(|&(at, by)| slope[at] += share * chance * (1.0 - chance) * by);
        }
        let value = value.clamp(1e-12, 1.0 - 1e-12);
        let reach =
            Z * fit.sum(&slope.into_iter().enumerate().collect::<Vec<_>>()).1 / (value * (1.0 - value));
        let [low, high] = [reach, -reach].map(|by| value / (value + (1.0 - value) * libm::exp(by)));
        let row = |metric: &'static Metric, estimate| {
            Row::new(metric.of("party").step(height), estimate, Some(trials as u64))
        };
        [row(&OBSERVED, wilson(events / trials, trials)), row(&FITTED, Estimate { value, low, high })]
    };
    alike.into_iter().flat_map(rows).collect()
}
