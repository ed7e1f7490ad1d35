//! Why a search met its goals with no candidate: goals out of reach, and goals that conflict.

use super::goal::Target;
use super::search::Candidate;
use crate::analysis::results::Run;
use crate::schema::change::Change;

/// The figures are the search's own, and so are rough.
pub(crate) enum Obstacle {
    /// No candidate lay inside this goal.
    OutOfReach(Miss),
    /// Some candidates lay inside each of two goals, but none inside both. Each is the nearest miss among
    /// those that meet the other.
    Conflict([Miss; 2]),
    /// Any two of the goals were met together, but never all.
    AllAtOnce,
}

impl Obstacle {
    /// The confirmation is finer than the search, and may show a change that lies inside these goals after all.
    pub(super) fn is_borne_out_by(&self, confirmed: &[Run]) -> bool {
        let is_outside = |Miss { target, .. }: &Miss| {
            target.estimate(confirmed).is_none_or(|estimate| target.goal.miss(estimate.value) > 0.0)
        };
        match self {
            Self::OutOfReach(miss) => is_outside(miss),
            Self::Conflict(misses) => misses.iter().any(is_outside),
            Self::AllAtOnce => true,
        }
    }
}

/// How near one candidate came to one goal.
pub(crate) struct Miss {
    pub(crate) target: Target,
    pub(crate) figure: f64,
    pub(crate) changes: Vec<Change>,
}

/// `candidates` has the best first.
pub(super) fn obstacles(targets: &[Target], candidates: &[Candidate]) -> Vec<Obstacle> {
    let miss = |it: &Candidate, target: usize| targets[target].goal.miss(it.figures[target]).max(0.0);
    if candidates.iter().any(|it| (0..targets.len()).all(|target| miss(it, target) == 0.0)) {
        return Vec::new();
    }
    // The nearest to one target among those that meet any other that is named; `None` if it is inside too.
    let nearest = |target: usize, meeting: Option<usize>| {
        let eligible = candidates.iter().filter(|it| meeting.is_none_or(|other| miss(it, other) == 0.0));
        let best = eligible
            .min_by(|a, b| miss(a, target).total_cmp(&miss(b, target)))
            .filter(|it| miss(it, target) > 0.0)?;
        Some(Miss {
            target: targets[target].clone(),
            figure: best.figures[target],
            changes: best.changes.clone(),
        })
    };

    let (mut obstacles, mut reachable) = (Vec::new(), Vec::new());
    for target in 0..targets.len() {
        match nearest(target, None) {
            Some(miss) => obstacles.push(Obstacle::OutOfReach(miss)),
            None => reachable.push(target),
        }
    }
    // One example will do for each two of the user's goals, under each two conditions.
    let mut told = Vec::new();
    for (place, &first) in reachable.iter().enumerate() {
        for &second in &reachable[place + 1..] {
            let kind = [first, second].map(|it| [targets[it].goal.number, targets[it].condition]);
            if !told.contains(&kind)
                && let (Some(one), Some(other)) = (nearest(first, Some(second)), nearest(second, Some(first)))
            {
                told.push(kind);
                obstacles.push(Obstacle::Conflict([one, other]));
            }
        }
    }
    if obstacles.is_empty() { vec![Obstacle::AllAtOnce] } else { obstacles }
}
