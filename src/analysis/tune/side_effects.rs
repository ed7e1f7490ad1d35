//! What a change costs that no goal asked about.

use super::goal::Target;
use crate::analysis::results::Run;
use crate::config::goal::Goal;
use crate::engine::concern::{Concern, Figure};
use crate::engine::metric::{Unit, WIN_RATE};

/// A figure is worse if it ends this much farther outside its sound range, in widths of that range.
const FARTHER_OUT: f64 = 0.1;
/// A number, such as minutes, that grows by this factor is told of wherever it ends.
const GROWTH: f64 = 1.5;
/// So is a headline that moves by this much.
const HEADLINE_MOVE: f64 = 0.1;

pub(crate) struct SideEffect {
    pub(crate) condition: usize,
    pub(crate) concern: &'static Concern,
    pub(crate) before: f64,
    pub(crate) after: f64,
}

/// For each concern that suffers, the condition under which it moves most. There is a run for each condition.
pub(super) fn side_effects(targets: &[Target], before: &[Run], after: &[Run]) -> Vec<SideEffect> {
    let mut effects = Vec::new();
    for concern in before[0].game.outline.concerns {
        if !targets.iter().any(|target| is_about(&target.goal, concern, &before[target.condition])) {
            let all = (0..before.len())
                .filter_map(|condition| cost(concern, condition, &before[condition], &after[condition]));
            effects
                .extend(all.max_by(|a, b| (a.after - a.before).abs().total_cmp(&(b.after - b.before).abs())));
        }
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

fn cost(concern: &'static Concern, condition: usize, before: &Run, after: &Run) -> Option<SideEffect> {
    let (was, now) = (concern.read(before)?, concern.read(after)?);
    let (was_out, now_out) = (concern.miss(was.value), concern.miss(now.value));
    let is_large = match concern.figure {
        Figure::Row(metric) if metric.unit == Unit::Number => now.value >= GROWTH * was.value,
        Figure::Row(metric) if metric == before.game.headline.metric => {
            (now.value - was.value).abs() >= HEADLINE_MOVE
        }
        _ => false,
    };
    let is_cost = now_out >= was_out + FARTHER_OUT || (is_large && now_out >= was_out);
    (is_cost && !was.is_level_with(now)).then_some(SideEffect {
        condition,
        concern,
        before: was.value,
        after: now.value,
    })
}
