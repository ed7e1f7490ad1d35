//! One run: who wins, how often, and where they fall.

use super::chart::{Chart, ColorRole, Curve, Lines, Plot, Quantity, RangeRow, Ranges, Tick};
use super::context::ReportContext;
use super::document::{Block, Document, Table, named_row};
use super::figures::{cell, figure, percent};
use super::own_rules;
use super::phrases::{fairness, headline, name_of, played_by, rules_title};
use super::plots::{Survivor, by_step, chart, subject_color, survival};
use crate::analysis::results::{PartFigure, Run, Standing};
use crate::engine::game::Group;
use crate::engine::info::{Culprits, CurveInfo, SurvivalInfo};
use crate::engine::metric::{ALL, Metric, Unit, WIN_RATE};
use crate::words::{capital, listed};

/// The culprits shown as the deadliest.
const DEADLIEST: usize = 12;
/// A point on a curve is left out if it is known less closely than this, unless that leaves no line.
const WIDEST_POINT: f64 = 0.1;
const MIN_POINTS: usize = 2;

pub(crate) fn document(context: &ReportContext, run: &Run) -> Document {
    let mut sentences = verdicts_by_group(run, context.matters);
    sentences.push(played_by(run));
    let mut summary = vec![
        Block::Answer(format!("{}: {}.", rules_title(run), headline(run))),
        Block::Text(sentences.join(" ")),
        standings(run).into(),
    ];
    summary.extend(totals(run).map(Block::Text));
    summary.extend(own_rules::tables(run));
    summary.push(context.small_print(std::slice::from_ref(run)));
    let sections = vec![
        context.section("Who wins", win_charts(run, run.game.id)),
        context.section("Where they fall", fall_charts(run, run.game.id)),
    ];
    context.document(rules_title(run), summary, sections)
}

pub(super) fn verdicts_by_group(run: &Run, matters: f64) -> Vec<String> {
    run.groups().into_iter().filter_map(|group| fairness(run, group, matters)).collect()
}

/// Each subject's win rate and other figures.
pub(super) fn standings(run: &Run) -> Table {
    let metrics = [&[&WIN_RATE], run.game.outline.figures].concat();
    let row = |name: &str, id: &str| {
        let figure = |metric: &&'static Metric| {
            run.estimate(&metric.of(id)).map_or("".into(), |it| cell(Some(it), metric.unit))
        };
        named_row(name, metrics.iter().map(figure))
    };
    let mut rows = Vec::new();
    for Standing { subject, .. } in run.groups().into_iter().flat_map(|group| run.standings(group)) {
        rows.push(row(&subject.name, &subject.id));
    }
    rows.push(row("All", ALL));
    Table::new(["who"].into_iter().chain(metrics.iter().map(|metric| metric.label)).map(capital), rows)
}

/// The means for one game, if any is above 0.
pub(super) fn totals(run: &Run) -> Option<String> {
    let mut totals = Vec::new();
    for metric in run.game.outline.totals {
        let mean = run.value_or_zero(&metric.of(run.game.headline.subject));
        if mean > 0.0 {
            totals.push(format!("{} {}", figure(mean, metric.unit), metric.label));
        }
    }
    (!totals.is_empty()).then(|| format!("In an average game: {}.", listed(&totals, "and")))
}

pub(super) fn win_charts(run: &Run, prefix: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for group in run.groups() {
        let row = |it: Standing| RangeRow::single(&it.subject.name, subject_color(it.subject), it.rate);
        let (noun, rows) = (group.noun(run.game), run.standings(group).into_iter().map(row).collect());
        let reference = run
            .estimate(&WIN_RATE.of(ALL))
            .map(|all| Tick { at: all.value, label: format!("All: {}", percent(all.value)) });
        let plot = Plot::Ranges(Ranges { reference, ..Ranges::new(noun, rows) });
        let (name, title) = (format!("{prefix}-win-rate-by-{noun}"), format!("Win rate by {noun}"));
        blocks.push(chart(run, name, &title, Quantity::of(&WIN_RATE), plot).into());
    }
    blocks
}

pub(super) fn fall_charts(run: &Run, prefix: &str) -> Vec<Block> {
    let (outline, mut blocks) = (&run.game.outline, Vec::new());
    if let Some(info) = &outline.survival {
        blocks.extend(run.groups().into_iter().map(|group| survival_chart(run, info, group, prefix).into()));
    }
    blocks.extend(outline.curves.iter().map(|info| curve_chart(run, info, prefix).into()));
    if let Some(info) = &outline.culprits {
        blocks.extend(deadliest(run, info, prefix));
    }
    blocks
}

fn survival_chart(run: &Run, info: &SurvivalInfo, group: Group, prefix: &str) -> Chart {
    let mut survivors = Vec::new();
    for Standing { subject, .. } in run.standings(group) {
        survivors.push(Survivor {
            run,
            subject: &subject.id,
            label: subject.name.clone(),
            color: subject_color(subject),
        });
    }
    let noun = group.noun(run.game);
    let (name, title) =
        (format!("{prefix}-survival-by-{noun}"), format!("Survival by {}, for each {noun}", info.step));
    chart(run, name, &title, Quantity::new("still in the game", Unit::Rate), survival(info, &survivors))
}

fn curve_chart(run: &Run, &CurveInfo { metric, title, step }: &CurveInfo, prefix: &str) -> Chart {
    let mut points = by_step(run, metric, run.game.headline.subject);
    let known = points.iter().take_while(|point| point.estimate.margin() <= WIDEST_POINT).count();
    points.truncate(known.max(MIN_POINTS));
    let curve = Curve { label: capital(metric.label), color: ColorRole::Overall, joined: true, points };
    chart(
        run,
        format!("{prefix}-{}", metric.name),
        title,
        Quantity::of(metric),
        Plot::Lines(Lines::new(step, vec![curve])),
    )
}

/// What ends the most games, as a chart and a table.
fn deadliest(run: &Run, &Culprits { noun, killed_by, damage_by }: &Culprits, prefix: &str) -> Vec<Block> {
    let (mut bars, mut rows) = (Vec::new(), Vec::new());
    for PartFigure { part, figure } in run.culprits().into_iter().take(DEADLIEST) {
        let damage = cell(run.estimate(&damage_by.of(ALL).detail(part)), damage_by.unit);
        bars.push(RangeRow::single(name_of(run, part), ColorRole::Overall, figure));
        rows.push(named_row(name_of(run, part), [cell(Some(figure), Unit::Rate), damage]));
    }
    if rows.is_empty() {
        return Vec::new();
    }
    let (name, title) = (format!("{prefix}-deadliest-{noun}s"), format!("The deadliest {noun}s"));
    vec![
        chart(run, name, &title, Quantity::of(killed_by), Plot::Ranges(Ranges::new(noun, bars))).into(),
        Table::new([noun, killed_by.label, damage_by.label].map(capital), rows).into(),
    ]
}
