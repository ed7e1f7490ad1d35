//! The strategies and readings that are tried against a log.

use super::OtherReading;
use crate::analysis::compare::CASUAL;
use crate::analysis::results::Run;
use crate::config::limits::check_variants;
use crate::config::playtest_log::Log;
use crate::config::variant::Variant;
use crate::engine::info::GameInfo;
use crate::engine::settings::{EXPERT, PRACTICE, STRATEGY};
use crate::error::{Problems, Result};
use crate::schema::change::Change;
use crate::schema::keys::Source;

pub(crate) struct Candidate {
    /// It has no rows yet.
    pub(super) run: Run,
    pub(super) reading: Option<OtherReading>,
    /// One for each of the log's setups.
    pub(super) variants: Vec<Variant>,
}

/// Every shipped strategy. The experts come first, with and without mistakes, since they play most like people.
pub(crate) fn shipped_strategies(info: &GameInfo) -> Vec<String> {
    let mut names = info.strategy_names();
    names.sort_by_key(|name| ![EXPERT, CASUAL, "beginner"].contains(name));
    names.into_iter().map(str::to_owned).collect()
}

/// The rules as they stand come first. Then come their own strategy and each of `strategies`, under each reading.
pub(crate) fn candidates(rules: &Variant, log: &Log, strategies: &[String]) -> Result<Vec<Candidate>> {
    let mut readings = vec![None];
    readings.extend(other_readings(rules, log).into_iter().map(Some));
    let strategies = other_strategies(rules, strategies)?;
    check_variants(((strategies.len() + 1) * readings.len() * log.setups.len()) as u128)?;
    let mut all = Vec::new();
    for strategy in [Vec::new()].into_iter().chain(strategies) {
        for reading in &readings {
            let (mut named, mut changes) = (rules.changed(&strategy)?, strategy.clone());
            if let Some(OtherReading { change, .. }) = reading {
                named = named.changed_and_suffixed(std::slice::from_ref(change))?;
                changes.push(change.clone());
            }
            all.push(Candidate {
                run: Run::new(&named),
                reading: reading.clone(),
                variants: changed(log, &changes)?,
            });
        }
    }
    Ok(all)
}

fn changed(log: &Log, changes: &[Change]) -> Result<Vec<Variant>, Problems> {
    log.setups.iter().map(|setup| setup.variant.changed(changes)).collect()
}

/// The changes that bring in each strategy, unless it plays like an earlier one.
fn other_strategies(rules: &Variant, names: &[String]) -> Result<Vec<Vec<Change>>, Problems> {
    // A new strategy would otherwise undo the user's choice of how long an expert practises.
    let practice = rules.changes.iter().find(|change| change.key == format!("{STRATEGY}.{PRACTICE}"));
    let (mut seen, mut others) = (vec![rules.clone()], Vec::new());
    for name in names {
        let mut changes = vec![Change::new(STRATEGY, name.as_str().into())];
        changes.extend(practice.cloned());
        let other = rules.changed(&changes)?;
        if !seen.iter().any(|earlier| earlier.settings.plays_as(&other.settings)) {
            seen.push(other);
            others.push(changes);
        }
    }
    Ok(others)
}

/// The readings that the user has left open, and that bear on the logged games. Where a game has major ones, only
/// those: a log is far too short to tell the rest apart.
fn other_readings(rules: &Variant, log: &Log) -> Vec<OtherReading> {
    let (declared, mut readings) = (rules.info().outline.readings, Vec::new());
    let has_major = declared.iter().any(|reading| reading.is_major);
    for reading in declared.iter().filter(|reading| reading.is_major == has_major) {
        let setting = rules.settings.values.setting(reading.key);
        let other = setting.key.alternatives(&setting.value).into_iter().next();
        let Some(other) = other.filter(|_| setting.source == Source::Assumed) else { continue };
        let change = Change::new(reading.key, other);
        let Ok(variants) = changed(log, std::slice::from_ref(&change)) else { continue };
        if variants.iter().zip(&log.setups).any(|(new, old)| !new.compile().same_as(&*old.variant.compile()))
        {
            readings.push(OtherReading { change, words: reading.otherwise });
        }
    }
    readings
}
