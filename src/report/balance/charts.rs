//! A report's charts, in which each kind of player has a colour.

use super::who;
use crate::analysis::balance::{GameBalance, Played};
use crate::analysis::results::{PartFigure, Run};
use crate::engine::ablation::Ablation;
use crate::engine::game::Group;
use crate::engine::info::ValuesInfo;
use crate::engine::metric::WIN_RATE;
use crate::report::chart::{Chart, ColorRole, Dot, Plot, Quantity, RangeRow, Ranges, Tick};
use crate::report::phrases::rules_title;
use crate::report::plots::Series;
use crate::report::run_charts::RunCharts;
use crate::report::scorecard::in_figures;
use crate::report::value::charts::value_title;
use crate::report::value::parts::{part_label, part_row};
use crate::words::lower_first;

/// Charts of the run that `pick` finds for each kind of player.
pub(super) fn charts_of<'a>(game: &'a GameBalance, pick: fn(&Played) -> &Run) -> RunCharts<'a> {
    let mut series = Vec::new();
    for (place, played) in game.played.iter().enumerate() {
        let label = played.run.strategy.clone();
        series.push(Series { label, color: ColorRole::Variant(place), run: pick(played) });
    }
    let subtitle = (series.len() > 1).then(|| format!("{}.", rules_title(&game.lead().run)));
    RunCharts { series, subtitle }
}

/// Survival, the parts' values, win rates by character, and win rates by set or else by turn order.
pub(super) fn of_the_brief(game: &GameBalance) -> Vec<Chart> {
    let (outline, runs) = (&game.info().outline, charts_of(game, |it| &it.run));
    let values = outline.values.as_ref().filter(|_| !game.ablations.is_empty());
    let mut charts = Vec::from_iter(values.map(|info| as_assumed(game, of_values(game, info))));
    charts.push(win_rates(game, Group::Characters));
    match values.filter(|_| !game.lead().sets.is_empty()) {
        Some(info) => charts.push(as_assumed(game, of_sets(game, info))),
        None => {
            let last = game.lead().run.groups().pop().filter(|&group| group != Group::Characters);
            charts.extend(last.map(|group| win_rates(game, group)));
        }
    }
    let survival = outline.survival.as_ref().map(|info| runs.survival(info));
    survival.into_iter().chain(charts).map(|chart| Chart { compact: true, ..chart }).collect()
}

/// Who is first and last may not survive the real numbers, so the heading says what it rests on.
fn as_assumed(game: &GameBalance, mut chart: Chart) -> Chart {
    if !game.lead().run.assumed.is_empty() {
        chart.finding = chart.finding.map(|it| format!("With our stand-ins, {}", lower_first(&it)));
    }
    chart
}

/// The heading names nobody. The brief does that, if other numbers would name the same ones.
fn win_rates(game: &GameBalance, group: Group) -> Chart {
    let (run, chart) = (&game.lead().run, charts_of(game, |it| &it.run).win_rates(group));
    let Some(gap) = run.evenness(group) else { return as_assumed(game, chart) };
    let (noun, who) = (group.noun(run.game), who(game.lead()).replace('`', ""));
    chart.showing(Some(format!("By {noun}, among {who}: {}, with {}", gap.label(), in_figures(gap))))
}

fn of_values(game: &GameBalance, &ValuesInfo { kind, metric, .. }: &ValuesInfo) -> Chart {
    let (charts, mut rows) = (charts_of(game, |it| &it.values), Vec::new());
    for PartFigure { part, .. } in game.lead().values.parts_by(metric) {
        let label = part_label(&game.ablations, metric, part);
        rows.push(charts.row(&label, ColorRole::Overall, |run| part_row(run, metric, part)?.estimate));
    }
    let reference = Some(Tick { at: 0.0, label: "No effect".to_owned() });
    let plot = Plot::Ranges(Ranges { reference, ..charts.ranges(kind.singular, rows) });
    charts.chart(metric.name, &value_title(kind, metric), Quantity::change_in(&WIN_RATE), plot)
}

/// `with doom`, or `without doom` for a set that is in play.
pub(super) fn set_label(set: &Ablation) -> String {
    format!("{} {}", if set.with.is_empty() { "without" } else { "with" }, set.label)
}

fn of_sets(game: &GameBalance, info: &ValuesInfo) -> Chart {
    // The values rest on the stand-ins of every set, as this chart does.
    let charts = charts_of(game, |it| &it.values);
    let row = |label: String, pick: &dyn Fn(&Played) -> &Run| {
        let dot =
            |(played, series): (&Played, &Series)| Some(Dot::new(series.color, pick(played).headline()?));
        RangeRow { label, dots: game.played.iter().zip(&charts.series).filter_map(dot).collect() }
    };
    let mut rows = vec![row("the game as it stands".to_owned(), &|it| &it.run)];
    for (place, set) in game.ablations.iter().enumerate() {
        rows.push(row(format!("the game {}", set_label(set)), &|it| &it.sets[place]));
    }
    let (noun, plural) = (info.kind.singular, info.kind.plural);
    let plot = Plot::Ranges(charts.ranges(noun, rows));
    charts.chart(
        &format!("win-rate-by-{plural}"),
        &format!("Win rate by {noun}"),
        Quantity::of(&WIN_RATE),
        plot,
    )
}
