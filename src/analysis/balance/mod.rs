//! Everything that a report measures.

mod edition;
mod skill;

pub(crate) use self::edition::Edition;
pub(crate) use self::skill::Skill;
use super::plausible;
use super::results::Run;
use super::runner::{Experiment, Length, Runner, check_games, name_apart};
use super::sensitivity::PlausibleRuns;
use crate::config::variant_config::VariantConfig;
use crate::engine::game::Changes;
use crate::error::Result;
use crate::schema::value::Value;

/// The plausible versions behind each mark of "robust".
const QUICK_VERSIONS: usize = 40;

/// No edition plays more variants than this.
const VARIANTS_IN_AN_EDITION: f64 = 500.0;

/// How long each part of a report plays.
#[derive(Clone, Copy)]
struct Lengths(Option<Length>);

impl Lengths {
    /// What the user asked for, or else this effort in millions.
    fn or(self, millions: f64) -> Length {
        self.0.unwrap_or(Length::Budget(millions * 1e6))
    }

    /// For the quick check on stand-ins, which a long report does not make longer.
    fn quick(self, millions: f64) -> Length {
        match self.0 {
            Some(Length::Games(games)) if games < 10_000 => Length::Games(games),
            _ => Length::Budget(millions * 1e6),
        }
    }
}

/// One game's house rules, beside the game unmodified.
pub(crate) struct HouseRules {
    /// The unmodified game first, as in the trial's runs.
    pub(crate) drafts: Vec<VariantConfig>,
    pub(crate) trial: PlausibleRuns,
}

pub(crate) struct Report {
    pub(crate) house_rules: Vec<HouseRules>,
    pub(crate) editions: Vec<Edition>,
}

/// A variant whose name says what it was made from, unless that is the plain game.
fn child(parent: &VariantConfig, changes: &Changes) -> Result<VariantConfig> {
    let mut child = parent.with(changes)?;
    if parent.name != parent.info().id {
        child.name = format!("{}; {}", parent.name, child.name);
    }
    Ok(child)
}

/// A game at each value of its editions' key, unless the user has set that.
fn editions(game: &VariantConfig) -> Result<Vec<(VariantConfig, String)>> {
    let info = game.info();
    let Some((key, values)) = info.outline.editions else {
        return Ok(vec![(game.clone(), info.title.to_owned())]);
    };
    let present = game.check()?.settings.values.get(key).int();
    let chosen = game.changes.iter().any(|change| change.key == key);
    let mut editions = vec![(game.clone(), present)];
    for &value in values.iter().filter(|&&value| value != present && !chosen) {
        let mut edition = child(game, &vec![(key.to_owned(), Value::Int(value))])?;
        edition.flags.extend(["--set".to_owned(), format!("{key}={value}")]);
        // Other settings, such as one for a fourth seat, may rule it out.
        editions.extend(edition.check().is_ok().then_some((edition, value)));
    }
    Ok(editions.into_iter().map(|(draft, value)| (draft, format!("{}, {value} {key}", info.title))).collect())
}

/// `games` are reported in full. Each list of `house_rules` begins with its unmodified game.
pub(crate) fn report(
    runner: &Runner,
    games: &[VariantConfig],
    mut house_rules: Vec<Vec<VariantConfig>>,
    length: Option<Length>,
) -> Result<Report> {
    let lengths = Lengths(length);
    house_rules.iter_mut().for_each(name_apart);
    let editions = games.iter().map(editions).collect::<Result<Vec<_>>>()?.concat();
    let experiment = |drafts: &Vec<VariantConfig>| {
        Experiment::new(&drafts[0], drafts[1..].to_vec(), lengths.or(60.0 / house_rules.len() as f64))
    };
    let experiments: Vec<Experiment> = house_rules.iter().map(experiment).collect();
    runner.check(&experiments)?;
    if let Some(Length::Games(games)) = length.map(Length::fixed) {
        check_games(games as f64 * VARIANTS_IN_AN_EDITION * editions.len() as f64)?;
    }

    let mut parts_left = (1..=house_rules.len() + editions.len()).rev();
    let mut next_share = || 1.0 / parts_left.next().unwrap_or(1) as f64;
    let mut report = Report { house_rules: Vec::new(), editions: Vec::new() };
    for (drafts, experiment) in house_rules.into_iter().zip(experiments) {
        let mut stages = Stages::new(runner, drafts[0].info().title, next_share(), 3.0);
        stages.next("house rules", 2.0);
        let nominal = runner.play(experiment.clone())?;
        stages.next("other plausible values", 1.0);
        let versions =
            plausible::versions(&drafts, &plausible::uncertain_values(&drafts)?, QUICK_VERSIONS, runner.seed);
        let experiment = experiment.reading(vec![drafts[0].info().headline()]);
        let versions = plausible::play(runner, &versions, &experiment, lengths.quick(30.0))?;
        report.house_rules.push(HouseRules { drafts, trial: PlausibleRuns { nominal, versions } });
    }
    for (draft, title) in editions {
        report.editions.push(Edition::play(runner, draft, title, lengths, next_share())?);
    }
    Ok(report)
}

/// Shares one part of the progress bar among its stages, by weight.
struct Stages<'a> {
    runner: &'a Runner<'a>,
    title: String,
    /// The weight of all that is left of the whole report.
    left: f64,
}

impl<'a> Stages<'a> {
    fn new(runner: &'a Runner, title: &str, share: f64, weight: f64) -> Self {
        Self { runner, title: title.to_owned(), left: weight / share }
    }

    fn next(&mut self, label: &str, weight: f64) {
        self.runner.progress.stage(&format!("{}: {label}", self.title), (weight / self.left).min(1.0));
        self.left -= weight;
    }
}

impl Report {
    /// Every run. Where a variant was played twice, its rows are joined, and the first of each is kept.
    pub(crate) fn into_runs(self) -> Vec<Run> {
        let house_rules = self.house_rules.into_iter().flat_map(|it| it.trial.nominal);
        let mut runs: Vec<Run> = Vec::new();
        for run in house_rules.chain(self.editions.into_iter().flat_map(Edition::into_runs)) {
            match runs
                .iter_mut()
                .find(|it| (it.game, &it.strategy, &it.variant) == (run.game, &run.strategy, &run.variant))
            {
                Some(twin) => {
                    let more: Vec<_> =
                        run.rows.into_iter().filter(|row| twin.row(&row.key).is_none()).collect();
                    twin.rows.extend(more);
                }
                None => runs.push(run),
            }
        }
        runs
    }
}
