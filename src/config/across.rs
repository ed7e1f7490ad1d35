//! `--across KEY=VALUES`: the conditions, such as player counts, under each of which an answer must hold.

use super::variant::Variant;
use super::variant_config::Flag;
use super::vary::{combinations, read_flags};
use crate::engine::settings::STRATEGY;
use crate::error::{Problem, Problems};
use crate::schema::change::{Change, joined};

const FLAG: &str = "--across";

/// One value for each key of `--across`. Without that flag there is one condition, which changes nothing.
#[derive(Clone, Default)]
pub(crate) struct Condition {
    pub(crate) changes: Vec<Change>,
}

/// Every combination of the values. `moved` are the keys that the command itself sets to several values.
pub(crate) fn read(variant: &Variant, texts: &[String], moved: &[&str]) -> Result<Vec<Condition>, Problems> {
    let axes = read_flags(variant, FLAG, texts)?;
    if let Some(axis) = axes.iter().find(|axis| moved.contains(&axis.key.as_str())) {
        let problem = Problem::new(format!("this would override the change to `{}`", axis.key));
        return Err(problem.at(FLAG).fix("Change that key in one place only.").into());
    }
    Ok(combinations(&axes)?.into_iter().map(|changes| Condition { changes }).collect())
}

impl Condition {
    /// `players=3; strategy=expert`.
    pub(crate) fn name(&self) -> String {
        joined(&self.changes)
    }

    /// A variant under this condition, named after both.
    pub(crate) fn applied_to(&self, variant: &Variant) -> Result<Variant, Problems> {
        if self.changes.is_empty() {
            return Ok(variant.clone());
        }
        // A whole strategy would otherwise wipe out the options that were laid over the one before.
        let mut changes = Vec::new();
        if self.changes.iter().any(|change| change.key == STRATEGY) {
            changes.extend(variant.changes.iter().filter(|change| is_an_option(&change.key)).cloned());
        }
        changes.extend_from_slice(&self.changes);

        let place = format!("{FLAG} {}", self.name()).into();
        let mut changed = variant.changed(&changes).map_err(|problems| problems.within(&place))?;
        changed.rename(format!("{}; {}", variant.name, self.name()));
        changed.flags_mut().extend(self.changes.iter().map(|change| Flag::new("--set", change)));
        Ok(changed)
    }
}

fn is_an_option(key: &str) -> bool {
    key.split_once('.')
        .is_some_and(|(first, rest)| first == STRATEGY && !["name", "description"].contains(&rest))
}
