//! The expert, which plays to keep its own player in.
//!
//! At each decision it lists its options (`choices.rs`), looks ahead to the end of the attempt under
//! each (`outlook.rs`), and takes the one whose traits score highest (`weights.rs`). The weights start
//! from `primer.txt`, and it adapts them by practice under the rules at hand (`practice.rs`, `pupil.rs`)
//! where that clearly helps (`audition.rs`).

mod audition;
mod choices;
mod outlook;
mod practice;
mod pupil;
#[cfg(test)]
mod tests;
mod weights;

use self::practice::Course;
use self::weights::Weights;
use super::rules::Rules;
use crate::games::tower_fall::class::{Class, Classes};

/// About 70,000 games of the printed rules.
const PREPARATION: Course = Course { work: 70_000_000, pace: 0.07, curiosity: 0.04 };

/// Its judge picks among options: by fitted weights in play, and as a pupil in practice.
pub(super) struct Expert<J = Weights> {
    judge: J,
}

impl Expert {
    /// The rules less what preparing does not depend on, so that variants can share one expert.
    pub(super) fn practice_rules(rules: &Rules) -> Rules {
        let printed = Classes::of(Class::PRINTED.iter().copied());
        let ready = [if rules.ability_uses > 0 { printed } else { Classes::NONE }; _];
        Rules {
            classes: Classes::NONE,
            printed_abilities: printed,
            ready,
            allowed: [Classes::ALL; _],
            random_narrator: true,
            ..rules.clone()
        }
    }

    /// Practises under these rules, and tells `advance` of each share of the work as it is done.
    pub(super) fn prepare(rules: &Rules, advance: &(dyn Fn(f64) + Sync)) -> Self {
        let judge =
            PREPARATION.teach(Weights::primer(), std::slice::from_ref(rules), &|share| advance(0.75 * share));
        let (practised, stored) = (Self { judge }, Self { judge: Weights::primer() });
        let is_better = audition::is_better(&practised, &stored, rules);
        advance(0.25);
        if is_better { practised } else { stored }
    }

    /// Whether it has left the stored style for one of its own.
    pub(super) fn has_adapted(&self) -> bool {
        self.judge.all() != Weights::primer().all()
    }
}
