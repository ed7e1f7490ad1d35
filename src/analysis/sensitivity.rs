//! Whether the answers would change if the assumed values are wrong.

use super::plausible::{self, Spread, Support, UncertainValue};
use super::results::{Estimate, Row, Run};
use super::runner::{Experiment, Length, Runner, name_apart};
use crate::config::house_rules::check_variants;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Group;
use crate::engine::metric::{Metric, RowKey, Unit, WIN_RATE};
use crate::error::Result;
use crate::schema::value::Value;
use crate::stats::interval::{Z, wilson};
use crate::stats::verdict::Verdict;

static PLAUSIBLE: [(Metric, f64); 3] = [
    (Metric::new("plausible_low", "low end", Unit::Number), 0.05),
    (Metric::new("plausible_median", "middle", Unit::Number), 0.5),
    (Metric::new("plausible_high", "high end", Unit::Number), 0.95),
];
static RANKING_HOLDS: Metric = Metric::new("ranking_holds", "ranking holds", Unit::Rate);
static VERDICT_HOLDS: Metric = Metric::new("verdict_holds", "verdict holds", Unit::Rate);

/// The plausible versions that are played.
const VERSIONS: usize = 200;

/// What one assumed value does to the headline.
pub(crate) struct Swing {
    pub(crate) uncertain: UncertainValue,
    /// Beside its alternatives: the headline's difference.
    pub(crate) diffs: Vec<Estimate>,
}

impl Swing {
    /// From the lowest headline to the highest, the present one included.
    pub(crate) fn width(&self) -> f64 {
        let diffs = || self.diffs.iter().map(|diff| diff.value);
        diffs().fold(0.0, f64::max) - diffs().fold(0.0, f64::min)
    }

    /// The alternatives that lower and raise it most, where they do.
    pub(crate) fn ends(&self) -> [Option<(&Value, Estimate)>; 2] {
        [-1.0, 1.0].map(|sign| {
            let tried = self.uncertain.alternatives.iter().zip(self.diffs.iter().copied());
            tried
                .filter(|(_, diff)| sign * diff.value > 0.0)
                .max_by(|a, b| a.1.value.abs().total_cmp(&b.1.value.abs()))
        })
    }
}

/// The baseline and any house rules, as they stand and in each plausible version.
pub(crate) struct PlausibleRuns {
    pub(crate) nominal: Vec<Run>,
    pub(crate) versions: Vec<Vec<Run>>,
}

impl PlausibleRuns {
    /// A row's figure across versions, for one of the runs.
    pub(crate) fn spread(&self, run: usize, key: &RowKey) -> Option<Spread> {
        Spread::new(self.versions.iter().filter_map(|runs| Some(runs[run].estimate(key)?.value)))
    }

    fn diff(runs: &[Run], variant: usize) -> Option<f64> {
        Some(runs[variant].diff(&runs[0].info().headline())?.value)
    }

    /// A house rule's difference in the headline, across versions.
    pub(crate) fn diffs(&self, variant: usize) -> Option<Spread> {
        Spread::new(self.versions.iter().filter_map(|runs| Self::diff(runs, variant)))
    }

    /// What a house rule's difference means as the rules stand, and how often it means the same.
    pub(crate) fn verdict(&self, variant: usize, matters: f64) -> Option<(Verdict, Support)> {
        let verdict = |runs: &[Run]| Some(Verdict::of(Self::diff(runs, variant)?, matters));
        let nominal = verdict(&self.nominal)?;
        Some((nominal, Support::count(&self.versions, |runs| verdict(runs) == Some(nominal))))
    }

    /// How often a house rule is the hardest of them.
    pub(crate) fn hardest(&self, variant: usize) -> Support {
        let lowest = |runs: &Vec<Run>| {
            (1..runs.len()).all(|other| Self::diff(runs, variant) <= Self::diff(runs, other))
        };
        Support::count(&self.versions, lowest)
    }

    /// How often the baseline's best and worst off in a group stay so.
    pub(crate) fn ends_hold(&self, group: Group) -> Option<[(&str, Support); 2]> {
        let ends = self.nominal[0].extremes(group)?;
        let holds = |end: usize| {
            Support::count(&self.versions, |runs| {
                runs[0].extremes(group).is_some_and(|it| it[end] == ends[end])
            })
        };
        Some([0, 1].map(|end| (ends[end], holds(end))))
    }

    /// How often each of a group stays ahead of the next in the baseline's ranking.
    pub(crate) fn order_holds(&self, group: Group) -> Vec<([&str; 2], Support)> {
        let ahead = |runs: &Vec<Run>, ids: [&str; 2]| {
            let [first, second] = ids.map(|id| runs[0].estimate(&WIN_RATE.of(id)).map(|it| it.value));
            first > second
        };
        let ranking = self.nominal[0].ranking(group);
        let pairs = ranking.windows(2).map(|pair| [pair[0].0.id.as_str(), pair[1].0.id.as_str()]);
        pairs.map(|ids| (ids, Support::count(&self.versions, |runs| ahead(runs, ids)))).collect()
    }

    /// What all the versions say of one run, as rows.
    fn rows(&self, run: usize, matters: f64) -> Vec<Row> {
        let games = Some(self.versions.iter().map(|runs| runs[run].games()).sum());
        let support = |key: RowKey, it: Support| Row::new(key, wilson(it.share(), it.of as f64), games);
        let headline = self.nominal[0].info().headline();
        let mut rows = Vec::new();
        for row in &self.nominal[run].rows {
            let Some(spread) = self.spread(run, &row.key) else { continue };
            rows.extend(PLAUSIBLE.iter().map(|(metric, share)| {
                // A quantile's interval, from the ranks that it could have had.
                let reach = Z * (share * (1.0 - share) / spread.len() as f64).sqrt();
                let [value, low, high] = [0.0, -reach, reach].map(|by| spread.quantile(share + by));
                Row::new(
                    metric.of(&row.key.subject).detail(row.key.metric.name),
                    Estimate { value, low, high },
                    games,
                )
            }));
        }
        if let Some((verdict, holds)) = self.verdict(run, matters) {
            rows.push(support(VERDICT_HOLDS.of(&headline.subject).detail(verdict.label()), holds));
            rows.push(support(RANKING_HOLDS.of(&headline.subject).detail("hardest"), self.hardest(run)));
        }
        for group in [Group::Characters, Group::Players].into_iter().filter(|_| run == 0) {
            let ends = self.ends_hold(group).into_iter().flatten().zip(["best", "worst"]);
            rows.extend(ends.map(|((id, holds), end)| support(RANKING_HOLDS.of(id).detail(end), holds)));
            let ahead = |([id, next], holds): ([&str; 2], _)| {
                support(RANKING_HOLDS.of(id).detail(&format!("ahead of {next}")), holds)
            };
            rows.extend(self.order_holds(group).into_iter().map(ahead));
        }
        rows
    }
}

pub(crate) struct Sensitivity {
    pub(crate) trial: PlausibleRuns,
    /// Widest first.
    pub(crate) swings: Vec<Swing>,
    /// The nominal runs with what the versions say of them, then a run for each value moved alone.
    pub(crate) runs: Vec<Run>,
}

/// `drafts` holds the baseline, then any house rules.
pub(crate) fn sensitivity(
    runner: &Runner,
    drafts: &[VariantConfig],
    length: Length,
    matters: f64,
) -> Result<Sensitivity> {
    let baseline = &drafts[0];
    let assumed = baseline.check()?.settings.assumed().len();
    check_variants((assumed + VERSIONS * drafts.len()) as u128)?;
    let own = plausible::uncertain_values(&drafts[..1])?;
    check_variants(
        (own.iter().map(|it| it.alternatives.len()).sum::<usize>() + VERSIONS * drafts.len()) as u128,
    )?;
    let mut all = drafts.to_vec();
    for UncertainValue { key, alternatives, .. } in &own {
        for value in alternatives {
            all.push(baseline.with(&[(key.clone(), value.clone())])?);
        }
    }
    name_apart(&mut all);
    let moved = Experiment::new(baseline, all.split_off(drafts.len()), length)
        .reading(vec![baseline.info().headline()]);
    let nominal = Experiment::new(baseline, drafts[1..].to_vec(), length).brief();
    let versions = plausible::versions(drafts, &plausible::uncertain_values(drafts)?, VERSIONS, runner.seed);
    runner.check(&[vec![moved.clone()], vec![nominal.clone(); VERSIONS + 1]].concat())?;

    runner.progress.stage("One value at a time", 0.45);
    let moved = runner.play(moved)?.split_off(1);
    runner.progress.stage("All together", 0.8);
    let versions = plausible::play(runner, &versions, &nominal, length)?;
    runner.progress.stage("As the rules stand", 1.0);
    let trial = PlausibleRuns { nominal: runner.play(nominal)?, versions };

    let mut diffs = moved.iter().filter_map(|run| run.diff(&baseline.info().headline()));
    let swing = |uncertain: UncertainValue| Swing {
        diffs: diffs.by_ref().take(uncertain.alternatives.len()).collect(),
        uncertain,
    };
    let mut swings: Vec<Swing> = own.into_iter().map(swing).collect();
    swings.sort_by(|a, b| b.width().total_cmp(&a.width()));
    let mut runs = trial.nominal.clone();
    runs.iter_mut().enumerate().for_each(|(at, run)| run.rows.extend(trial.rows(at, matters)));
    runs.extend(moved);
    Ok(Sensitivity { trial, swings, runs })
}
