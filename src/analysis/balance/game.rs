//! One game's part of a report.

use super::doubts::Doubts;
use super::edition::{Edition, train_lead};
use super::fixes::{Flaw, find_flaws};
use super::stages::{Stages, effort};
use crate::analysis::response::further_gain;
use crate::analysis::results::Run;
use crate::analysis::sweep::sweep;
use crate::config::variant::Variant;
use crate::config::variant_config::Flag;
use crate::config::vary::{self, Axis};
use crate::engine::info::{Editions, GameInfo};
use crate::error::Result;
use crate::schema::change::Change;
use crate::schema::value::Value;

/// Past this many sets, their combinations are too many for a report.
const MAX_SETS_IN_A_GRID: usize = 4;

pub(crate) struct GameBalance {
    /// The rules as given come first. Only they are doubted and mended.
    pub(crate) editions: Vec<Edition>,
    pub(crate) grid: Option<SetGrid>,
    pub(crate) doubts: Doubts,
    /// The worst first.
    pub(crate) problems: Vec<Flaw>,
    /// What one player who practises further still gains at a table of experts.
    pub(crate) further_gain: Option<Run>,
}

/// Every combination of a game's sets.
pub(crate) struct SetGrid {
    pub(crate) axis: Axis,
    /// The baseline's, then one for each of the axis's values.
    pub(crate) runs: Vec<Run>,
}

impl GameBalance {
    pub(super) fn effort(game: &Variant) -> f64 {
        effort::OF_A_GAME + editions(game).len() as f64 * effort::OF_AN_EDITION
    }

    pub(super) fn play(game: &Variant, stages: &mut Stages) -> Result<Self> {
        let (runner, depth) = (stages.runner, stages.depth);
        let second_expert = train_lead(game, stages)?;
        let editions: Vec<Edition> =
            editions(game).into_iter().map(|it| Edition::play(it, stages)).collect::<Result<_>>()?;
        let main = &editions[0];
        stages.title.clone_from(&main.title);
        stages.next("sets", effort::SETS);
        let mut grid = None;
        if let Some(axis) = sets(&main.casual.variant)? {
            let runs =
                sweep(runner, &main.casual.variant, std::slice::from_ref(&axis), depth.or(effort::SETS))?;
            grid = Some(SetGrid { axis, runs });
        }
        let (doubts, problems) = (Doubts::play(main, second_expert, stages)?, find_flaws(main, stages)?);
        stages.next("how good the expert is", effort::FURTHER_GAIN);
        let further_gain = match &main.expert {
            Some(expert) => further_gain(runner, &expert.variant, depth.at_most(effort::FURTHER_GAIN))?,
            None => None,
        };
        Ok(Self { editions, grid, doubts, problems, further_gain })
    }

    pub(crate) fn main(&self) -> &Edition {
        &self.editions[0]
    }

    pub(crate) fn info(&self) -> &'static GameInfo {
        self.main().casual.run.game
    }

    pub(super) fn into_runs(self) -> Vec<Run> {
        let mut runs: Vec<Run> = self.editions.into_iter().flat_map(Edition::into_runs).collect();
        runs.extend(
            self.grid.into_iter().flat_map(|grid| grid.runs).map(|run| Run { varied: Vec::new(), ..run }),
        );
        runs.extend(self.doubts.into_runs());
        for fix in self.problems.into_iter().filter_map(|it| it.fix) {
            runs.extend([fix.lead, fix.casual]);
        }
        runs.extend(self.further_gain);
        runs
    }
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

/// Every legal combination of a game's sets, if it has a few.
fn sets(variant: &Variant) -> Result<Option<Axis>> {
    let few = variant
        .settings
        .tables
        .iter()
        .filter(|table| (1..=MAX_SETS_IN_A_GRID).contains(&table.expansions().len()));
    let keys: Vec<String> = few.filter_map(|table| table.keys.sets_key()).map(str::to_owned).collect();
    let mut axis = vary::read_all(variant, &keys)?.pop();
    if let Some(Axis { key, values, .. }) = &mut axis {
        values.retain(|sets| variant.changed(&[Change::new(key.as_str(), sets.clone())]).is_ok());
    }
    Ok(axis)
}
