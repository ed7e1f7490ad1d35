//! One game at one number of players, as its casual players and its experts play it.

use super::skill::Skill;
use super::stages::{Stages, effort};
use crate::analysis::experiment::Experiment;
use crate::analysis::results::Run;
use crate::analysis::value::{ValuePlan, select};
use crate::config::variant::Variant;
use crate::engine::ablation::Ablation;
use crate::engine::learner::agent::Lineup;
use crate::engine::settings::{EXPERT, STRATEGY};
use crate::error::Result;
use crate::schema::change::Change;

/// The independent experts behind a value.
const EXPERTS: usize = 3;

pub(crate) struct Edition {
    /// Such as `4 players`, if the game has editions.
    pub(crate) label: Option<String>,
    pub(crate) title: String,
    /// The rules' own strategy, or the default one if that is the expert.
    pub(crate) casual: Play,
    pub(crate) expert: Option<Play>,
    pub(crate) ablations: Vec<Ablation>,
    /// Whether those are all that `value` would measure.
    pub(crate) has_every_ablation: bool,
    pub(crate) skill: Skill,
}

/// The game with every player following one strategy.
pub(crate) struct Play {
    pub(crate) variant: Variant,
    pub(crate) run: Run,
    /// What each part is worth.
    pub(crate) values: Option<Run>,
}

/// The same rules under a shipped strategy, with the flags that say so.
fn played_by(variant: &Variant, strategy: &str) -> Result<Variant> {
    let mut other = variant.changed_and_suffixed(&[Change::new(STRATEGY, strategy.into())])?;
    *other.flags_mut() = variant.with_flag_for(STRATEGY, strategy).flags;
    Ok(other)
}

/// Trains the expert of a game that learns, and returns a second to check it against.
pub(super) fn train_lead(game: &Variant, stages: &mut Stages) -> Result<Option<Lineup>> {
    let (runner, depth) = (stages.runner, stages.depth);
    game.info().title.clone_into(&mut stages.title);
    stages.next("the expert's practice", effort::LEAD_PRACTICE);
    if depth.quick || game.info().expert.is_none() {
        return Ok(None);
    }
    let experts = if game.workload.has_expert { game.clone() } else { played_by(game, EXPERT)? };
    runner.scale_practice(depth.lead_practice());
    let second = experts.workload.learning.map(|_| Lineup::of(runner.train_two(&experts)));
    runner.scale_practice(depth.practice());
    Ok(second)
}

impl Edition {
    pub(super) fn play(given: Variant, stages: &mut Stages) -> Result<Self> {
        let (info, runner, depth) = (given.info(), stages.runner, stages.depth);
        let label = info
            .outline
            .editions
            .as_ref()
            .map(|it| format!("{} {}", given.settings.values.get(it.key), it.key));
        let title = label.as_ref().map_or(info.title.to_owned(), |label| format!("{}, {label}", info.title));
        stages.title.clone_from(&title);

        let is_expert = given.workload.has_expert;
        let casual = if is_expert { played_by(&given, info.strategies[0].name)? } else { given.clone() };
        let mut variants = vec![casual.clone()];
        for name in info.strategy_names().into_iter().filter(|&name| name != casual.strategy_name()) {
            match name {
                EXPERT if depth.quick => {}
                EXPERT if is_expert => variants.push(given.clone()),
                _ => variants.push(played_by(&given, name)?),
            }
        }
        stages.next("who wins", effort::WHO_WINS);
        let everyone = runner.play(Experiment::comparing(&variants, depth.or(effort::WHO_WINS)))?;
        let play =
            |at: usize| Play { variant: variants[at].clone(), run: everyone[at].clone(), values: None };
        let (mut casual, mut expert) =
            (play(0), variants.iter().position(|it| it.workload.has_expert).map(play));

        let mut ablations = select(std::slice::from_ref(&casual.variant), &[])?.swap_remove(0).ablations;
        let count = ablations.len();
        ablations.retain(|it| info.outline.values.as_ref().is_some_and(|values| values.kind == it.kind));
        if let Some(values) = info.outline.values.as_ref().filter(|_| !ablations.is_empty()) {
            let mut measure = |play: &mut Play, effort| -> Result<()> {
                stages.next(&format!("{} value", values.kind.singular), effort);
                let plan = ValuePlan::new(&play.variant, &ablations, runner.seed, depth.or(effort));
                play.values = Some(plan.experts(EXPERTS).play(runner)?);
                Ok(())
            };
            measure(&mut casual, effort::VALUES)?;
            if let Some(expert) = expert.as_mut().filter(|_| values.depend_on_use) {
                measure(expert, effort::EXPERT_VALUES)?;
            }
        }
        let skill = Skill::play(&casual.variant, everyone, stages)?;
        Ok(Self {
            label,
            title,
            casual,
            expert,
            has_every_ablation: ablations.len() == count,
            ablations,
            skill,
        })
    }

    /// The table whose figures a report leads with.
    pub(crate) fn lead(&self) -> &Play {
        self.expert.as_ref().unwrap_or(&self.casual)
    }

    /// The lead, and then any other.
    pub(crate) fn plays(&self) -> impl Iterator<Item = &Play> {
        self.expert.iter().chain([&self.casual])
    }

    pub(super) fn into_runs(self) -> impl Iterator<Item = Run> {
        self.skill.into_runs().chain(self.casual.values).chain(self.expert.and_then(|it| it.values))
    }
}
