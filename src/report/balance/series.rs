//! The runs that share a game's charts and tables: each edition, under experts and at the casual table.

use crate::analysis::balance::edition::{Edition, Play};
use crate::analysis::balance::game::GameBalance;
use crate::analysis::results::{PartFigure, Run};
use crate::engine::ablation::{Ablation, PartKind};
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::settings::EXPERT;
use crate::report::chart::{Chart, ColorRole, Plot, Quantity, Ranges, Tick};
use crate::report::phrases::rules_title;
use crate::report::plots::Series;
use crate::report::run_charts::RunCharts;
use crate::report::value::charts::value_title;
use crate::report::value::parts::{ValueReport, part_row};
use crate::words::{counted, kebab};

/// A table of players, in one edition.
pub(super) struct Shown<'a> {
    pub(super) edition: &'a Edition,
    pub(super) play: &'a Play,
    pub(super) label: String,
    color: ColorRole,
}

/// The main edition's lead comes first.
pub(super) fn shown(game: &GameBalance) -> Vec<Shown<'_>> {
    let mut all = Vec::new();
    for edition in &game.editions {
        for play in edition.plays() {
            let who = if play.variant.workload.has_expert { EXPERT } else { "casual" };
            let label = edition
                .label
                .as_ref()
                .filter(|_| game.editions.len() > 1)
                .map_or(who.to_owned(), |label| format!("{label}, {who}"));
            all.push(Shown { edition, play, label, color: ColorRole::Variant(all.len()) });
        }
    }
    all
}

/// Charts of the run that `pick` finds for each table. Each is saved under every edition's name.
pub(super) fn charts_of<'a>(
    game: &'a GameBalance,
    pick: impl Fn(&Shown<'a>) -> Option<&'a Run>,
) -> RunCharts<'a> {
    let mut series = Vec::new();
    for it in shown(game) {
        series.extend(pick(&it).map(|run| Series { label: it.label, color: it.color, run }));
    }
    let casual = &game.main().casual.run;
    let least = series.iter().map(|it| it.run.games()).min().unwrap_or(0);
    let subtitle = format!(
        "{}. At least {} each; casual players follow {}.",
        rules_title(casual),
        counted(least as usize, "game"),
        casual.strategy
    );
    RunCharts {
        series,
        prefixes: game.editions.iter().map(|it| kebab(&it.title)).collect(),
        subtitle: Some(subtitle),
    }
}

/// Each part's value by one metric, with a dot for each table.
pub(super) fn value_chart(
    charts: &RunCharts,
    ablations: &[Ablation],
    kind: &PartKind,
    metric: &'static Metric,
    name: &str,
) -> Chart {
    let (names, mut rows) = (ValueReport { runs: &[], ablations, by_strategy: true }, Vec::new());
    for PartFigure { part, .. } in charts.series[0].run.parts_by(metric) {
        rows.push(charts.row(&names.label(metric, part), ColorRole::Overall, |run| {
            part_row(run, metric, part)?.estimate
        }));
    }
    let plot = Ranges {
        reference: Some(Tick { at: 0.0, label: "No effect".to_owned() }),
        ..charts.ranges(kind.singular, rows)
    };
    let quantity =
        if metric.unit == Unit::Number { Quantity::of(metric) } else { Quantity::change_in(&WIN_RATE) };
    charts.chart(name, &value_title(kind, metric), quantity, Plot::Ranges(plot))
}
