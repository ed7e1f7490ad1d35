//! A game's worst problems, and for each what `tune` finds by changing one key.

use super::game::Played;
use super::{Depth, FIGURE_GAMES};
use crate::analysis::concerns::Assessment;
use crate::analysis::runner::Runner;
use crate::analysis::tune::side_effects::side_effects;
use crate::analysis::tune::{Proposal, Reach, TuneRequest, read_targets, tune_within};
use crate::config::across::Condition;
use crate::config::variant::Variant;
use crate::config::vary::{self, Axis};
use crate::engine::concern::Concern;
use crate::error::Result;
use crate::schema::keys::Source;

const MAX_FLAWS: usize = 3;
/// A search of a few seconds.
const ONE_KEY: Reach = Reach { effort: 4e6, keys: 1, finalists: 2, attempts: 1 };

/// A figure that is surely outside its aim.
pub(crate) struct Flaw {
    pub(crate) verdict: Assessment,
    /// The first players who have it, by their place in [`GameBalance::played`](super::GameBalance::played).
    pub(crate) players: usize,
    /// The keys that a fix may change. No stand-in is among them.
    pub(crate) keys: Vec<String>,
    pub(crate) remedy: Remedy,
}

pub(crate) enum Remedy {
    /// It meets the aim for all the players, and makes nothing else on the scorecard worse.
    Fix(Proposal),
    /// It meets the aim, but makes this worse.
    Costly(Proposal, &'static Concern),
    NoneFound,
    /// The report is a quick one, or every key that might help is a stand-in.
    NotSought,
}

/// The lead's worst problems, and then those of the others. There is a condition for each of `played`.
pub(super) fn find_flaws(
    runner: &Runner,
    played: &[Played],
    conditions: &[Condition],
    depth: Depth,
) -> Result<Vec<Flaw>> {
    let (rules, mut flaws) = (&played[0].variant, Vec::<Flaw>::new());
    for (players, Played { run, .. }) in played.iter().enumerate() {
        let mut problems = run.scorecard();
        problems.retain(|it| it.is_problem());
        problems.sort_by(|a, b| b.miss().total_cmp(&a.miss()));
        for verdict in problems {
            let is_known = flaws.iter().any(|it| it.verdict.concern.topic == verdict.concern.topic);
            if is_known || flaws.len() == MAX_FLAWS {
                continue;
            }
            let axes = levers(rules, verdict.concern);
            let remedy = match depth.quick || axes.is_empty() {
                true => Remedy::NotSought,
                false => search(runner, rules, verdict.concern, &axes, conditions, depth)?,
            };
            flaws.push(Flaw { verdict, players, keys: axes.into_iter().map(|it| it.key).collect(), remedy });
        }
    }
    Ok(flaws)
}

/// The keys that move a concern's figure, less the stand-ins: nobody should change a number that we made up.
fn levers(rules: &Variant, concern: &Concern) -> Vec<Axis> {
    let read = |text: &&str| vary::read_all(rules, &[(*text).to_owned()]).unwrap_or_default();
    let is_known =
        |axis: &Axis| vary::find(rules, &axis.key).is_some_and(|it| it.setting.source != Source::Assumed);
    concern.levers.iter().flat_map(read).filter(is_known).collect()
}

fn search(
    runner: &Runner,
    rules: &Variant,
    concern: &Concern,
    axes: &[Axis],
    conditions: &[Condition],
    depth: Depth,
) -> Result<Remedy> {
    let targets = read_targets(&[concern.goal(rules.info())], rules, conditions)?;
    let length = depth.shown(FIGURE_GAMES / 2);
    let (axes, conditions) = (axes.to_vec(), conditions.to_vec());
    let request = TuneRequest { variant: rules.clone(), axes, conditions, targets: targets.clone(), length };
    let tuning = tune_within(runner, &request, ONE_KEY)?;
    let mut remedy = Remedy::NoneFound;
    for proposal in tuning.proposals.into_iter().filter(|it| it.met && !it.changes.is_empty()) {
        match side_effects(&targets, &tuning.before, &proposal.runs).first() {
            None => return Ok(Remedy::Fix(proposal)),
            Some(harm) if matches!(remedy, Remedy::NoneFound) => {
                remedy = Remedy::Costly(proposal, harm.after.concern);
            }
            Some(_) => {}
        }
    }
    Ok(remedy)
}
