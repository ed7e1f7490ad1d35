//! Everything that a balance report measures.

pub(crate) mod edition;
pub(crate) mod skill;
mod stages;

use self::edition::Edition;
use self::stages::{Lengths, Stages, VERSIONS, effort};
use super::experiment::{Experiment, Length};
use super::plausible::{PlausibleRuns, play_versions, uncertain_values, versions};
use super::results::Run;
use super::runner::{Runner, check_limits};
use crate::config::limits::check_games;
use crate::config::variant::{Variant, name_apart};
use crate::config::variant_config::Flag;
use crate::engine::info::Editions;
use crate::error::Result;
use crate::schema::change::Change;
use crate::schema::value::Value;

/// No edition plays more variants than this.
const MAX_VARIANTS_IN_AN_EDITION: f64 = 500.0;

/// One game's house rules, beside the game unmodified.
pub(crate) struct HouseRules {
    /// The unmodified game first, as in the runs.
    pub(crate) variants: Vec<Variant>,
    pub(crate) plausible: PlausibleRuns,
}

pub(crate) struct Balance {
    pub(crate) house_rules: Vec<HouseRules>,
    pub(crate) editions: Vec<Edition>,
}

/// A game at each value of its editions' key, unless the user has set that.
fn editions(game: &Variant) -> Vec<Variant> {
    let mut editions = vec![game.clone()];
    let Some(Editions { key, values }) = game.info().outline.editions else { return editions };
    if game.changes.iter().any(|change| change.key == key) {
        return editions;
    }
    for &value in values.iter().filter(|&&value| value != game.settings.values.int::<i64>(key)) {
        let change = Change::new(key, Value::Int(value));
        // Other settings may rule it out.
        if let Ok(mut edition) = game.changed_and_suffixed(std::slice::from_ref(&change)) {
            edition.flags_mut().push(Flag::new("--set", change));
            editions.push(edition);
        }
    }
    editions
}

/// `games` are reported in full. Each list of `house_rules` begins with its unmodified game.
pub(crate) fn measure_balance(
    runner: &Runner,
    games: &[Variant],
    mut house_rules: Vec<Vec<Variant>>,
    length: Option<Length>,
) -> Result<Balance> {
    let (lengths, editions) = (Lengths(length), games.iter().flat_map(editions).collect::<Vec<_>>());
    let each = lengths.or(effort::HOUSE_RULES / house_rules.len() as f64);
    let mut experiments = Vec::new();
    for variants in &mut house_rules {
        name_apart(variants);
        experiments.push(Experiment::comparing(variants, each));
    }
    check_limits(&experiments)?;
    if let Some(Length::Games(games)) = length.map(Length::fixed) {
        check_games(games as f64 * MAX_VARIANTS_IN_AN_EDITION * editions.len() as f64)?;
    }

    let mut parts_left = house_rules.len() + editions.len();
    let mut balance = Balance { house_rules: Vec::new(), editions: Vec::new() };
    for (variants, experiment) in house_rules.into_iter().zip(experiments) {
        let (info, whole) = (variants[0].info(), effort::HOUSE_RULES + effort::HOUSE_RULES_IN_VERSIONS);
        let mut stages = Stages::new(runner.progress, info.title, 1.0 / parts_left as f64, whole);
        stages.next("house rules", effort::HOUSE_RULES);
        let nominal = runner.play(experiment.clone())?;
        stages.next("other plausible values", effort::HOUSE_RULES_IN_VERSIONS);
        let versions = versions(&variants, &uncertain_values(&variants), VERSIONS, runner.seed);
        let headlines = experiment.only_rows(vec![info.headline()]);
        let versions = play_versions(
            runner,
            &versions,
            &headlines,
            lengths.in_versions(effort::HOUSE_RULES_IN_VERSIONS),
        )?;
        balance.house_rules.push(HouseRules { variants, plausible: PlausibleRuns { nominal, versions } });
        parts_left -= 1;
    }
    for variant in editions {
        balance.editions.push(Edition::play(runner, variant, lengths, 1.0 / parts_left as f64)?);
        parts_left -= 1;
    }
    Ok(balance)
}

impl Balance {
    /// Every run. Where a variant was played twice, its rows are joined, and the first of each is kept.
    pub(crate) fn into_runs(self) -> Vec<Run> {
        let house_rules = self.house_rules.into_iter().flat_map(|it| it.plausible.nominal);
        let mut runs: Vec<Run> = Vec::new();
        for mut run in house_rules.chain(self.editions.into_iter().flat_map(Edition::into_runs)) {
            let is_twin = |it: &&mut Run| {
                it.game == run.game && it.strategy == run.strategy && it.variant == run.variant
            };
            if let Some(twin) = runs.iter_mut().find(is_twin) {
                run.rows.retain(|row| twin.row(&row.key).is_none());
                twin.rows.extend(run.rows);
            } else {
                runs.push(run);
            }
        }
        runs
    }
}
