//! Whether a report's claims survive other readings of the rules, other values of the unknown numbers, and another expert.

use super::edition::{Edition, Play};
use super::skill::Skill;
use super::stages::{Stages, VERSIONS, effort};
use crate::analysis::experiment::{Experiment, Length, Practice};
use crate::analysis::plausible::{
    Soundness, UncertainValue, Version, open_readings, play_versions, uncertain_values, versions,
};
use crate::analysis::results::Run;
use crate::analysis::sensitivity::{Swing, one_at_a_time};
use crate::analysis::value::ValuePlan;
use crate::engine::ablation::Ablation;
use crate::engine::concern::{ReadingInfo, Unknowns};
use crate::engine::learner::agent::Lineup;
use crate::error::Result;
use crate::schema::change::Change;
use crate::stats::estimate::Estimate;
use crate::stats::spread::Support;

/// Up to this many parts, all are valued in doubt. Of more, only the first and the last are.
const FEW_PARTS: usize = 3;
/// The keys that are named as the ones to look up first.
const FIRST_TO_LOOK_UP: usize = 3;

/// What is measured of one version of a game.
#[derive(Clone)]
pub(crate) struct Probe {
    pub(crate) run: Run,
    /// The same at the casual table.
    pub(crate) casual: Run,
    /// The casual table's values of the parts at the ends of its ranking.
    pub(crate) values: Option<Run>,
    /// What one casual player gains by the best tactic.
    pub(crate) tactic_gain: Option<f64>,
}

/// A rule read the other way.
pub(crate) struct ReadingProbe {
    pub(crate) info: &'static ReadingInfo,
    pub(crate) change: Change,
    pub(crate) probe: Probe,
}

pub(crate) struct Doubts {
    /// Whether the expert played the probes' runs. One that plans each deck afresh would take too long.
    pub(crate) by_expert: bool,
    /// The rules as they stand.
    pub(crate) nominal: Probe,
    /// The same under an expert that has learned apart from the first.
    pub(crate) second_expert: Option<Probe>,
    pub(crate) readings: Vec<ReadingProbe>,
    pub(crate) versions: Vec<Probe>,
    /// The versions for which no legal draw was found.
    pub(crate) left_out: usize,
    /// Each unknown number moved alone at the casual table, beside `unmoved`.
    swings: Vec<Swing>,
    unmoved: Run,
}

/// Unknown numbers of one kind, and those of them that move the headline most.
pub(crate) struct ToSettle<'a> {
    pub(crate) unknowns: &'static Unknowns,
    pub(crate) first: Vec<&'a UncertainValue>,
}

impl Doubts {
    pub(super) fn play(
        edition: &Edition,
        second_expert: Option<Lineup>,
        stages: &mut Stages,
    ) -> Result<Self> {
        let (runner, depth, casual) = (stages.runner, stages.depth, &edition.casual.variant);
        let mut arms = vec![casual.clone()];
        arms.extend(edition.ablations.iter().filter_map(|ablation| casual.changed(&ablation.with).ok()));
        let uncertain = uncertain_values(&arms);
        let mut open = open_readings(&arms, &uncertain);
        open.sort_by_key(|it| {
            casual.info().outline.readings.iter().position(|reading| reading.key == it.key)
        });
        let mut all: Vec<Version> = open.iter().map(|it| Version::of_reading(it, runner.seed)).collect();
        all.extend(versions(&arms[..1], &uncertain, VERSIONS, runner.seed));

        let checker =
            edition.plays().find(|it| it.variant.workload.learning.is_some()).unwrap_or(&edition.casual);
        let majors = open.iter().take_while(|it| it.reading.is_some_and(|reading| reading.is_major)).count();
        let (major, rest) = all.split_at(majors);
        let (minor, plausible) = rest.split_at(open.len() - majors);
        let play = |who: &Play, versions: &[Version], effort: f64, practice: Practice| -> Result<Vec<Run>> {
            let mut experiments = Vec::new();
            for version in versions {
                let mut variant = version.of(&who.variant)?;
                if version.seed == runner.seed {
                    variant.rename(who.variant.changed_and_suffixed(&version.changes)?.name.clone());
                }
                let experiment = Experiment {
                    seed: Some(version.seed),
                    ..Experiment::new(&variant, Vec::new(), depth.at_most(effort))
                };
                experiments.push(experiment.practising(practice.clone()));
            }
            Ok(runner.play_all(experiments)?.concat())
        };
        stages.next("other readings", effort::MAJOR_READINGS);
        let mut runs = play(checker, major, effort::MAJOR_READINGS, Practice::Usual)?;
        stages.next("other readings and numbers", effort::WHO_WINS_IN_DOUBT);
        let share =
            |part: &[Version]| effort::WHO_WINS_IN_DOUBT * part.len() as f64 / rest.len().max(1) as f64;
        runs.extend(play(checker, minor, share(minor), Practice::Brief)?);
        runs.extend(play(checker, plausible, share(plausible), Practice::None)?);

        stages.next("other readings and numbers", effort::CASUAL_IN_DOUBT);
        let by_expert = checker.variant.workload.has_expert;
        let casual_runs = match by_expert {
            true => {
                let mut runs = play(&edition.casual, major, effort::MAJOR_READINGS / 4.0, Practice::Usual)?;
                runs.extend(play(&edition.casual, rest, effort::CASUAL_IN_DOUBT, Practice::Usual)?);
                runs
            }
            false => runs.clone(),
        };

        let (mut values, mut gains) = (
            values_in(edition, &all, stages)?.into_iter(),
            tactic_gains(&edition.skill, &all, stages)?.into_iter(),
        );
        let mut probes = runs.into_iter().zip(casual_runs).map(|(run, casual)| Probe {
            run,
            casual,
            values: values.next(),
            tactic_gain: gains.next(),
        });
        let mut readings = Vec::new();
        for (info, version) in open.iter().filter_map(|it| it.reading).zip(&all) {
            let change = version.changes[0].clone();
            readings.extend(probes.next().map(|probe| ReadingProbe { info, change, probe }));
        }
        let best_tactic = edition.skill.tactics.first().and_then(|it| it.run.diff(&edition.skill.own_row));
        let nominal = Probe {
            run: checker.run.clone(),
            casual: edition.casual.run.clone(),
            values: edition.casual.values.clone(),
            tactic_gain: best_tactic.map(|it| it.value),
        };

        stages.next("a second expert", effort::SECOND_EXPERT);
        let mut second = None;
        if let Some(lineup) = second_expert {
            let again = Experiment::new(&checker.variant, Vec::new(), depth.at_most(effort::SECOND_EXPERT));
            let run = runner.play(again.practising(Practice::Given(lineup)))?.swap_remove(0);
            second = Some(Probe { run, ..nominal.clone() });
        }

        stages.next("which numbers matter", effort::ONE_AT_A_TIME);
        let mut numbers = uncertain_values(&arms[..1]);
        numbers.retain(|it| it.reading.is_none());
        let experiment = Experiment::new(casual, Vec::new(), depth.at_most(effort::ONE_AT_A_TIME)).brief();
        let swings = one_at_a_time(runner, numbers, experiment.clone(), &[])?;
        let length = Length::Games(swings.first().map_or(1, |swing| swing.runs[0].games()));
        Ok(Self {
            by_expert,
            nominal,
            second_expert: second,
            readings,
            versions: probes.collect(),
            left_out: VERSIONS - plausible.len(),
            swings,
            unmoved: runner.play(Experiment { length, ..experiment })?.swap_remove(0),
        })
    }

    /// Where a verdict stays what it is as the rules stand.
    pub(crate) fn soundness<T: PartialEq>(&self, verdict: impl Fn(&Probe) -> T) -> Soundness {
        let nominal = verdict(&self.nominal);
        let only_if =
            self.readings.iter().filter(|it| verdict(&it.probe) != nominal).map(|it| it.info).collect();
        Soundness {
            only_if,
            holds: Support::count(&self.versions, |probe| verdict(probe) == nominal),
            experts_differ: self.second_expert.as_ref().is_some_and(|probe| verdict(probe) != nominal),
        }
    }

    /// The kind of unknown number that moves a figure most.
    pub(crate) fn main_influence(
        &self,
        figure: impl Fn(&Run) -> Option<Estimate>,
    ) -> Option<&'static Unknowns> {
        let unmoved = figure(&self.unmoved)?.value;
        let reach = |swing: &Swing| {
            swing.runs.iter().filter_map(&figure).map(|it| (it.value - unmoved).abs()).fold(0.0, f64::max)
        };
        let widest = self
            .swings
            .iter()
            .max_by(|a, b| reach(a).total_cmp(&reach(b)))
            .filter(|swing| reach(swing) > 0.0)?;
        self.unmoved.game.outline.unknowns.iter().find(|it| widest.uncertain.key.starts_with(it.prefix))
    }

    /// Each kind of unknown number that is still assumed.
    pub(crate) fn to_settle(&self) -> Vec<ToSettle<'_>> {
        let mut all = Vec::new();
        for unknowns in self.unmoved.game.outline.unknowns {
            let own: Vec<&Swing> =
                self.swings.iter().filter(|it| it.uncertain.key.starts_with(unknowns.prefix)).collect();
            let first = own
                .iter()
                .filter(|it| own.len() > 1 && it.width() > 0.0)
                .take(FIRST_TO_LOOK_UP)
                .map(|it| &it.uncertain);
            if !own.is_empty() {
                all.push(ToSettle { unknowns, first: first.collect() });
            }
        }
        all
    }

    /// The runs of the other readings.
    pub(super) fn into_runs(self) -> impl Iterator<Item = Run> {
        self.readings
            .into_iter()
            .flat_map(|it| it.info.is_major.then_some(it.probe.casual).into_iter().chain([it.probe.run]))
    }
}

/// In each version, the casual table's values of the parts at the ends of its ranking.
fn values_in(edition: &Edition, versions: &[Version], stages: &mut Stages) -> Result<Vec<Run>> {
    stages.next("other readings and numbers", effort::VALUES_IN_DOUBT);
    let (Some(run), Some(info)) = (&edition.casual.values, &edition.casual.run.game.outline.values) else {
        return Ok(Vec::new());
    };
    let (metric, mut parts) = (info.metrics[0], run.parts_by(info.metrics[0]));
    if parts.len() > FEW_PARTS {
        parts.drain(1..parts.len() - 1);
    }
    let contends = |it: &&Ablation| it.gives(metric) && parts.iter().any(|ranked| ranked.part == it.part);
    let contenders: Vec<Ablation> = edition.ablations.iter().filter(contends).cloned().collect();
    let (length, mut plans) = (stages.depth.at_most(effort::VALUES_IN_DOUBT), Vec::new());
    for version in versions {
        plans.push(ValuePlan::new(&version.of(&edition.casual.variant)?, &contenders, version.seed, length));
    }
    ValuePlan::play_all(stages.runner, &plans)
}

/// In each version, what one casual player gains by the best tactic.
fn tactic_gains(skill: &Skill, versions: &[Version], stages: &mut Stages) -> Result<Vec<f64>> {
    stages.next("other readings and numbers", effort::TACTICS_IN_DOUBT);
    let Some(best) = skill.tactics.first() else { return Ok(Vec::new()) };
    let length = stages.depth.at_most(effort::TACTICS_IN_DOUBT);
    let experiment = Experiment::new(&skill.table, vec![best.variant.clone()], length)
        .only_rows(vec![skill.own_row.clone()]);
    let played = play_versions(stages.runner, versions, &experiment, length)?;
    Ok(played.iter().map(|runs| runs[1].diff(&skill.own_row).map_or(0.0, |gain| gain.value)).collect())
}
