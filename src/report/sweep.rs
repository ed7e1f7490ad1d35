//! A sweep: lines for one key, a heat map for two, and a table beyond.

use super::chart::{
    Chart, ColorRole, Curve, CurvePoint, Heat, HeatRow, Lines, Panel, Panels, Plot, Quantity, RangeRow,
    Ranges, Tick,
};
use super::compare::one::verdict_words;
use super::context::{ReportContext, SCREENFUL};
use super::document::{Block, Cell, Document, Table};
use super::figures::{cell, change_cell, figure, label};
use super::phrases::{name_of, played_by, row_name, rules_title, standing};
use super::plots::{chart, subject_color, with_most_assumed};
use crate::analysis::compare::{Comparison, judge_by};
use crate::analysis::results::{Run, Standing};
use crate::config::vary::Axis;
use crate::engine::metric::{ALL, RowKey, WIN_RATE};
use crate::schema::change::Change;
use crate::schema::value::Value;
use crate::stats::estimate::Estimate;
use crate::words::{capital, listed};

const MAX_IN_THE_SUMMARY: usize = 3 * SCREENFUL / 2;

/// `runs` begins with the baseline.
pub(crate) fn document(
    context: &ReportContext,
    axes: &[Axis],
    metric: Option<&RowKey>,
    runs: &[Run],
) -> Document {
    let (baseline, variants, key) =
        (&runs[0], &runs[1..], metric.cloned().unwrap_or(runs[0].game.headline()));
    let name = row_name(baseline, &key);
    let name = if key == baseline.game.headline() { name } else { format!("figure for “{name}”") };
    let shown = |run: &Run| figure(run.value_or_zero(&key), key.metric.unit);
    let mut ordered: Vec<&Run> = variants.iter().filter(|run| run.estimate(&key).is_some()).collect();
    ordered.sort_by(|a, b| a.value_or_zero(&key).total_cmp(&b.value_or_zero(&key)));
    let end = |run: &Run| format!("{} ({})", shown(run), run.variant);
    let title = rules_title(baseline);
    let table = match axes {
        [Axis { is_every_party: true, .. }] => party_table(variants, &key),
        _ => table(axes, runs, metric, context.matters),
    };
    let answer = match (ordered.first(), ordered.last(), axes) {
        (Some(lowest), Some(highest), [Axis { is_every_party: true, .. }]) => {
            let [best, worst] = [highest, lowest].map(|run| format!("{} ({})", party(run), shown(run)));
            format!("Of {} parties, the {name} is highest for {best} and lowest for {worst}.", variants.len())
        }
        (Some(lowest), Some(highest), _) => {
            format!("The {name} runs from {} to {}.", end(lowest), end(highest))
        }
        _ => format!("No variant has a {name}."),
    };
    let mut summary = vec![
        Block::Answer(answer),
        Block::Text(format!(
            "As it stands, {title} gives {}. {}",
            standing(baseline, &key),
            played_by(baseline)
        )),
    ];
    summary.extend(table.clipped(MAX_IN_THE_SUMMARY));
    summary.extend(context.small_print(runs));

    let mut all = with_most_assumed(baseline, variants);
    if variants.iter().any(|run| run.strategy != baseline.strategy) {
        "each strategy shown".clone_into(&mut all.strategy);
    }
    let charts = match axes {
        [axis] if axis.is_every_party => vec![parties(&all, &key, variants)],
        [axis] => one_key(&all, &key, axis, variants),
        [down, across] => vec![two_keys(&all, &key, down, across, variants)],
        _ => Vec::new(),
    };
    let blocks =
        charts.into_iter().map(Block::Chart).chain(table.if_longer_than(MAX_IN_THE_SUMMARY)).collect();
    let keys: Vec<&str> = axes.iter().map(|axis| axis.key.as_str()).collect();
    let sections = vec![context.section("Across the range", blocks)];
    context.document(format!("{title}: across {}", listed(&keys, "and")), summary, sections)
}

fn table(axes: &[Axis], runs: &[Run], metric: Option<&RowKey>, matters: f64) -> Table {
    let (key, comparisons) =
        (metric.cloned().unwrap_or(runs[0].game.headline()), judge_by(&[runs], metric, matters));
    let mut table = Table::new(axes.iter().map(|axis| &axis.key), []);
    table.headers.extend([&row_name(&runs[0], &key), "change", "verdict"].map(capital));
    for it in comparisons {
        let Comparison { run, diff, .. } = it;
        let unchanged = axes
            .iter()
            .zip(&run.varied)
            .all(|(axis, change)| axis.present.as_ref().is_none_or(|now| *now == change.value));
        let verdict = match diff == Some(Estimate::exact(0.0)) {
            true if unchanged => "as it stands".to_owned(),
            true => "changes nothing".to_owned(),
            false => verdict_words(&it),
        };
        let mut row = Vec::new();
        for Change { value, .. } in &run.varied {
            row.push(Cell { text: label(value), number: value.as_number(), warns: false });
        }
        let unit = key.metric.unit;
        row.extend([cell(run.estimate(&key), unit), change_cell(diff, unit), verdict.into()]);
        table.rows.push(row);
    }
    table
}

/// The sweep's main chart. `keys` names what it is across.
fn main_chart(baseline: &Run, key: &RowKey, keys: &str, plot: Plot) -> Chart {
    let title = format!("{} by {keys}", capital(&row_name(baseline, key)));
    chart(baseline, "sweep", &title, Quantity::of(key.metric), plot)
}

fn party(run: &Run) -> String {
    run.varied[0].value.names().map(|id| name_of(run, id)).collect::<Vec<_>>().join(" + ")
}

fn party_table(variants: &[Run], key: &RowKey) -> Table {
    let mut table = Table::new(["who", &row_name(&variants[0], key), "change"].map(capital), []);
    for run in variants {
        let figures = [cell(run.estimate(key), key.metric.unit), change_cell(run.diff(key), key.metric.unit)];
        table.add_row(&party(run), figures);
    }
    table
}

/// `variants` has the best first.
fn parties(baseline: &Run, key: &RowKey, variants: &[Run]) -> Chart {
    let row = |run: &Run| Some(RangeRow::single(&party(run), ColorRole::Overall, run.diff(key)?));
    let (metric, reference) = (key.metric, Tick { at: 0.0, label: "As it stands".to_owned() });
    let plot = Plot::Ranges(Ranges {
        reference: Some(reference),
        ..Ranges::new("who", variants.iter().filter_map(row).collect())
    });
    let title = format!("{} by party", capital(metric.label));
    chart(baseline, "sweep", &title, Quantity::change_in(metric), plot)
}

fn two_keys(baseline: &Run, key: &RowKey, down: &Axis, across: &Axis, variants: &[Run]) -> Chart {
    let mut rows = Vec::new();
    for (value, runs) in down.values.iter().zip(variants.chunks(across.values.len())) {
        rows.push(HeatRow::new(&label(value), runs.iter().map(|run| run.estimate(key))));
    }
    let columns = across.values.iter().map(label).collect();
    let plot = Plot::Heat(Heat { x_label: across.key.clone(), y_label: down.key.clone(), columns, rows });
    main_chart(baseline, key, &format!("{} and {}", down.key, across.key), plot)
}

fn one_key(baseline: &Run, key: &RowKey, axis: &Axis, variants: &[Run]) -> Vec<Chart> {
    if axis.values.iter().all(|value| value.as_number().is_some()) {
        return one_number(baseline, key, axis, variants);
    }
    let mut rows = Vec::new();
    for (value, run) in axis.values.iter().zip(variants) {
        rows.extend(run.estimate(key).map(|it| RangeRow::single(&label(value), ColorRole::Overall, it)));
    }
    vec![
        main_chart(baseline, key, &axis.key, Plot::Ranges(Ranges::new(&axis.key, rows))),
        grid(baseline, axis, variants),
    ]
}

fn one_number(baseline: &Run, key: &RowKey, axis: &Axis, variants: &[Run]) -> Vec<Chart> {
    let curve = |label: &str, color, key: &RowKey| {
        let point = |(value, run): (&Value, &Run)| {
            Some(CurvePoint { x: value.as_number()?, estimate: run.estimate(key)? })
        };
        let mut points: Vec<CurvePoint> = axis.values.iter().zip(variants).filter_map(point).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Curve::line(label, color, points)
    };
    let overall = Lines::new(&axis.key, vec![curve(&capital(key.metric.label), ColorRole::Overall, key)]);
    let mut charts = vec![main_chart(baseline, key, &axis.key, Plot::Lines(overall))];
    let fullest = variants.iter().max_by_key(|run| run.roster.subjects.len()).unwrap_or(baseline);
    for group in fullest.groups() {
        let mut panels = Vec::new();
        for Standing { subject, .. } in fullest.standings(group) {
            let curves = vec![
                curve("All together", ColorRole::Muted, &WIN_RATE.of(ALL)),
                curve("", subject_color(subject), &WIN_RATE.of(&subject.id)),
            ];
            panels.push(Panel { title: subject.name.clone(), summary: String::new(), curves });
        }
        let noun = group.noun(baseline.game);
        let title = format!("Win rate by {}, for each {noun}", axis.key);
        let plot = Panels::new(&axis.key, panels);
        let last = plot.ticks.last().map(|tick| format!(", with {} at {}", axis.key, tick.label));
        let name = format!("sweep-by-{noun}");
        let mut chart = chart(baseline, &name, &title, Quantity::of(&WIN_RATE), Plot::Panels(plot));
        chart.finding = chart.finding.map(|finding| format!("{finding}{}", last.unwrap_or_default()));
        charts.push(chart);
    }
    charts
}

/// Each subject's win rate at each value of one key.
fn grid(baseline: &Run, axis: &Axis, variants: &[Run]) -> Chart {
    let row =
        |name: &str, id: &str| HeatRow::new(name, variants.iter().map(|run| run.estimate(&WIN_RATE.of(id))));
    let mut rows: Vec<HeatRow> = baseline.subjects().map(|it| row(&it.name, &it.id)).collect();
    rows.push(row("All", ALL));
    let columns = axis.values.iter().map(label).collect();
    let plot = Plot::Heat(Heat { x_label: axis.key.clone(), y_label: "who".to_owned(), columns, rows });
    let title = format!("Everyone's win rate, by {}", axis.key);
    chart(baseline, &format!("win-rate-by-{}", axis.key), &title, Quantity::of(&WIN_RATE), plot)
}
