//! The expert.

use super::rules::Rules;
use super::strategy::Strategy;

pub(super) struct Expert;

impl Expert {
    /// The rules less what preparing does not depend on, so that variants can share one expert.
    pub(super) fn practice_rules(rules: &Rules) -> Rules {
        rules.clone()
    }

    pub(super) fn prepare(_rules: &Rules, _advance: &(dyn Fn(f64) + Sync)) -> Self {
        Self
    }
}

impl Strategy for Expert {}
