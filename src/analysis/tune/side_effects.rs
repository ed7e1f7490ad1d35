//! What a change costs that no goal asked about.

use super::goal::Target;
use crate::analysis::concerns::Assessment;
use crate::analysis::results::Run;
use crate::config::goal::Goal;
use crate::engine::concern::{Concern, Figure};
use crate::engine::metric::WIN_RATE;

/// A line of the scorecard that a change makes worse.
pub(crate) struct SideEffect {
    pub(crate) condition: usize,
    pub(crate) before: Assessment,
    pub(crate) after: Assessment,
}

/// For each concern that suffers, the condition under which it ends worst. There is a run for each condition.
pub(crate) fn side_effects(targets: &[Target], before: &[Run], after: &[Run]) -> Vec<SideEffect> {
    let mut effects = Vec::new();
    for concern in before[0].game.outline.concerns {
        if targets.iter().any(|target| is_about(&target.goal, concern, &before[target.condition])) {
            continue;
        }
        let effect = |condition: usize| {
            let (before, after) = (concern.assess(&before[condition])?, concern.assess(&after[condition])?);
            after.is_worse_than(before).then_some(SideEffect { condition, before, after })
        };
        let all = (0..before.len()).filter_map(effect);
        effects.extend(all.max_by(|a, b| a.after.miss().total_cmp(&b.after.miss())));
    }
    effects
}

fn is_about(goal: &Goal, concern: &Concern, run: &Run) -> bool {
    match concern.figure {
        Figure::Row(metric) => !goal.is_gap() && goal.key.metric == metric,
        Figure::Gap(group) => goal.rows.iter().any(|key| {
            *key.metric == WIN_RATE
                && run.roster.subjects.iter().any(|it| it.group == group && it.id == key.subject)
        }),
    }
}
