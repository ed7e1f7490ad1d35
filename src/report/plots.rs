//! What several documents' charts share.

use super::chart::{Chart, ColorRole, Curve, CurvePoint, Lines, Plot, Quantity, Tick};
use super::chart_finding;
use super::figures::in_hundred;
use super::phrases::{assumed, games, rules_title};
use crate::analysis::results::Run;
use crate::engine::game::{Group, Subject};
use crate::engine::info::{GameInfo, SurvivalInfo};
use crate::engine::metric::{ALL, RowKey, SURVIVAL, WIN_RATE};
use crate::stats::verdict::Verdict;
use crate::words::with_number;

/// A chart of a run. In the names of its files, `name` follows the game's id.
pub(crate) fn chart(run: &Run, name: &str, title: &str, quantity: Quantity, plot: Plot) -> Chart {
    Chart {
        name: format!("{}-{name}", run.game.id),
        finding: chart_finding::finding(&plot, &quantity),
        title: title.to_owned(),
        subtitle: format!("{}. Played by {}, {}.", rules_title(run), run.strategy, games(run)),
        caveat: assumed(run),
        quantity,
        plot,
        compact: false,
    }
}

/// The first run, as resting on the most that any of them assumes, for a chart that shows them all.
pub(super) fn with_most_assumed<'a>(first: &Run, others: impl IntoIterator<Item = &'a Run>) -> Run {
    let mut run = first.clone();
    for other in others {
        if other.assumed.len() > run.assumed.len() {
            run.assumed = other.assumed.clone();
        }
    }
    run
}

pub(crate) fn subject_color(subject: &Subject) -> ColorRole {
    match subject.group {
        Group::Characters => ColorRole::Character(subject.place),
        Group::Players | Group::Turns => ColorRole::Player(subject.place),
    }
}

pub(super) fn verdict_color(verdict: Verdict) -> ColorRole {
    match verdict {
        Verdict::Harder => ColorRole::Harder,
        Verdict::Easier => ColorRole::Easier,
        Verdict::TooSmall | Verdict::NeedsMoreGames => ColorRole::Muted,
    }
}

pub(super) fn strategy_color(game: &GameInfo, name: &str) -> ColorRole {
    game.strategies
        .iter()
        .position(|shipped| shipped.name == name)
        .map_or(ColorRole::Overall, ColorRole::Strategy)
}

/// A row's figures along their steps. `key` has no step.
pub(crate) fn by_step(run: &Run, key: &RowKey) -> Vec<CurvePoint> {
    let rows = run.rows.iter().filter(|row| {
        row.key.metric == key.metric && row.key.subject == key.subject && row.key.detail == key.detail
    });
    rows.filter_map(|row| Some(CurvePoint { x: row.key.step?.into(), estimate: row.estimate? })).collect()
}

/// A subject's survival. Where a game has a finale, it ends on the win rate, one step after the longest climb.
pub(super) fn survival_points(run: &Run, subject: &str, finale_at: Option<f64>) -> Vec<CurvePoint> {
    let mut points = by_step(run, &SURVIVAL.of(subject));
    points.extend(
        finale_at.zip(run.estimate(&WIN_RATE.of(subject))).map(|(x, estimate)| CurvePoint { x, estimate }),
    );
    points
}

/// Where these runs' survival curves have their finale, if they have one.
pub(super) fn finale_place<'a>(info: &SurvivalInfo, runs: impl Iterator<Item = &'a Run>) -> Option<f64> {
    info.finale.and(runs.map(|run| by_step(run, &SURVIVAL.of(ALL)).len()).max()).map(|steps| steps as f64)
}

/// Names the start and any finale along a survival curve's axis.
pub(super) fn name_ends(ticks: &mut [Tick], info: &SurvivalInfo) {
    if let (Some(last), Some(finale)) = (ticks.last_mut(), info.finale) {
        finale.clone_into(&mut last.label);
    }
    if let Some(first) = ticks.first_mut() {
        "Start".clone_into(&mut first.label);
    }
}

/// A run, as one of several in a chart.
#[derive(Clone)]
pub(crate) struct Series<'a> {
    pub(crate) label: String,
    pub(crate) color: ColorRole,
    pub(crate) run: &'a Run,
}

/// Each run's survival over all its characters.
pub(crate) fn survival_lines(info: &SurvivalInfo, series: &[Series]) -> Plot {
    let finale = finale_place(info, series.iter().map(|it| it.run));
    let curves =
        series.iter().map(|it| Curve::line(&it.label, it.color, survival_points(it.run, ALL, finale)));
    let mut lines = Lines::new(&format!("after {}", info.step), curves.collect());
    name_ends(&mut lines.ticks, info);
    Plot::Lines(lines)
}

/// `The most dangerous point is on floor 9, where 7 in 100 go out`.
pub(super) fn steepest_fall(info: &SurvivalInfo, run: &Run) -> Option<String> {
    let finale = finale_place(info, [run].into_iter());
    let points = survival_points(run, ALL, finale);
    let drop = |pair: &[CurvePoint]| pair[0].estimate.value - pair[1].estimate.value;
    let steepest = points.windows(2).max_by(|a, b| drop(a).total_cmp(&drop(b)))?;
    let place = match info.finale {
        _ if drop(steepest) == 0.0 => return Some("Nobody went out".to_owned()),
        Some(name) if finale == Some(steepest[1].x) => format!("at the {name}"),
        _ => format!("on {} {}", info.step, steepest[1].x),
    };
    let falling = with_number("{} in 100 goes|go out", &in_hundred(drop(steepest)));
    Some(format!("The most dangerous point is {place}, where {falling}"))
}
