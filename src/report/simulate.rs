//! One run: who wins, how often, and where they fall.

use super::chart::{ColorRole, Curve, Lines, Plot, Ranges};
use super::context::{ReportContext, chart, color, groups, name_of, played_by, rules_title};
use super::document::{Block, Cell, Document, Table};
use super::figures::{cell, figure, in_hundred, percent, points};
use crate::analysis::compare::spread;
use crate::analysis::results::{Estimate, Run};
use crate::engine::game::Group;
use crate::engine::metric::{ALL, Metric, SURVIVAL, Unit, WIN_RATE};
use crate::stats::verdict::{Verdict, verdicts};
use crate::words::{capital, listed};

/// The cards shown as the deadliest.
const DEADLIEST: usize = 12;

/// A point on a curve is left out if it is known less closely than this.
const WIDEST_POINT: f64 = 0.1;

pub(crate) fn document(context: &ReportContext, run: &Run) -> Document {
    let mut summary = vec![Block::Answer(format!("{}: {}.", rules_title(run), headline(run)))];
    let fairness = groups(run).into_iter().filter_map(|group| fairness(run, group, context.matters));
    summary.push(Block::Text(fairness.chain([played_by(run)]).collect::<Vec<_>>().join(" ")));
    summary.extend([
        Block::Table(standings(run)),
        Block::Text(totals(run)),
        context.small_print(std::slice::from_ref(run)),
    ]);
    let sections = vec![
        context.section("Who wins", win_charts(run, run.game)),
        context.section("Where they fall", fall_charts(run, run.game)),
    ];
    context.document(rules_title(run), summary, sections)
}

/// `53 wins in 100`.
pub(super) fn headline(run: &Run) -> String {
    let rate = run.estimate(&run.info().headline()).map_or(0.0, |it| it.value);
    format!("{} {} in 100", in_hundred(rate), run.info().words.successes)
}

/// Whether a group's gap is one that matters, allowing for every pair that could have been its ends.
pub(super) fn evenness(run: &Run, group: Group, matters: f64) -> Option<Verdict> {
    let count = run.ranking(group).len();
    Some(verdicts(&vec![spread(run, group)?; count * (count - 1) / 2], matters)[0])
}

/// Who is best and worst off, with a verdict.
pub(super) fn fairness(run: &Run, (group, noun): (Group, &str), matters: f64) -> Option<String> {
    let ranking = run.ranking(group);
    let [(best, high), .., (worst, low)] = ranking[..] else { return None };
    let verdict = match evenness(run, group, matters)? {
        Verdict::TooSmall => "fair",
        Verdict::NeedsMoreGames => "needs more games",
        Verdict::Harder | Verdict::Easier => "uneven",
    };
    let (gap, high, low) = (points(high.value - low.value), percent(high.value), percent(low.value));
    Some(format!(
        "By {noun}: {verdict}. Best off is {} ({high}) and worst off {} ({low}), {gap} apart.",
        best.name, worst.name
    ))
}

/// Each subject's win rate and other figures.
pub(super) fn standings(run: &Run) -> Table {
    let metrics: Vec<&'static Metric> =
        [&WIN_RATE].into_iter().chain(run.info().outline.figures.iter().copied()).collect();
    let row = |name: &str, id: &str| {
        let figure = |metric: &&'static Metric| {
            run.estimate(&metric.of(id)).map_or("".into(), |it| cell(Some(it), metric.unit))
        };
        [Cell::from(name)].into_iter().chain(metrics.iter().map(figure)).collect()
    };
    let ranked = groups(run).into_iter().flat_map(|(group, _)| run.ranking(group));
    let rows = ranked.map(|(subject, _)| row(&subject.name, &subject.id)).chain([row("All", ALL)]);
    Table::new(["Who".to_owned()].into_iter().chain(metrics.iter().map(|metric| capital(metric.label))), rows)
}

/// The means for one game.
pub(super) fn totals(run: &Run) -> String {
    let info = run.info();
    let total = |metric: &&'static Metric| {
        let mean = run.estimate(&metric.of(info.headline.1)).filter(|it| it.value > 0.0)?;
        Some(format!("{} {}", figure(mean.value, metric.unit), metric.label))
    };
    format!(
        "In an average game: {}.",
        listed(&info.outline.totals.iter().filter_map(total).collect::<Vec<_>>(), "and")
    )
}

pub(super) fn win_charts(run: &Run, prefix: &str) -> Vec<Block> {
    let by_group = |(group, noun): (Group, &str)| {
        let rows = run
            .ranking(group)
            .into_iter()
            .map(|(it, rate)| (it.name.clone(), vec![(color(it), rate)]))
            .collect();
        let reference =
            run.estimate(&WIN_RATE.of(ALL)).map(|all| (all.value, format!("All: {}", percent(all.value))));
        let plot =
            Plot::Ranges(Ranges { things: noun.to_owned(), rows, legend: Vec::new(), reference, band: None });
        chart(
            run,
            format!("{prefix}-win-rate-by-{noun}"),
            &format!("Win rate by {noun}"),
            ("win rate", Unit::Rate),
            plot,
        )
    };
    groups(run).into_iter().map(by_group).collect()
}

/// A metric's rows for one subject, along their steps.
pub(super) fn by_step(run: &Run, metric: &Metric, subject: &str) -> Vec<(f64, Estimate)> {
    let rows = run.rows.iter().filter(|row| row.key.metric == metric && row.key.subject == subject);
    rows.filter_map(|row| Some((f64::from(row.key.step?), row.estimate?))).collect()
}

pub(super) fn ticks(curves: &[Curve]) -> Vec<(f64, String)> {
    let mut places: Vec<f64> = curves.iter().flat_map(|curve| &curve.points).map(|point| point.0).collect();
    places.sort_by(f64::total_cmp);
    places.dedup();
    places.into_iter().map(|place| (place, place.to_string())).collect()
}

/// Survival curves, each of a run and a subject. Where a game has a finale, they end on the win rate.
pub(super) fn survival(curves: &[(&Run, &str, String, ColorRole)]) -> Plot {
    let finale = curves.first().and_then(|(run, ..)| run.info().words.finale);
    let end = curves.iter().map(|(run, id, ..)| by_step(run, &SURVIVAL, id).len()).max().unwrap_or(0) as f64;
    let curve = |(run, id, label, color): &(&Run, &str, String, ColorRole)| {
        let mut points = by_step(run, &SURVIVAL, id);
        points.extend(finale.and(run.estimate(&WIN_RATE.of(id))).map(|rate| (end, rate)));
        Curve { label: label.clone(), color: *color, joined: true, points }
    };
    let curves: Vec<Curve> = curves.iter().map(curve).collect();
    let label = |(place, number): (f64, String)| match finale {
        _ if place == 0.0 => (place, "Start".to_owned()),
        Some(finale) if place == end => (place, finale.to_owned()),
        _ => (place, number),
    };
    Plot::Lines(Lines {
        x_label: "after floor".to_owned(),
        ticks: ticks(&curves).into_iter().map(label).collect(),
        curves,
    })
}

/// The cards that end the most games, with the share that each ends.
pub(super) fn deadliest(run: &Run) -> Vec<(&str, Estimate)> {
    let metric = run.info().outline.culprits.map(|(killed_by, _)| killed_by);
    let mut ranking = metric.map(|metric| crate::analysis::value::ranking(run, metric)).unwrap_or_default();
    ranking.retain(|(_, share)| share.value > 0.0);
    ranking.truncate(DEADLIEST);
    ranking
}

pub(super) fn fall_charts(run: &Run, prefix: &str) -> Vec<Block> {
    let (info, mut blocks) = (run.info(), Vec::new());
    for (group, noun) in groups(run) {
        let ranking = run.ranking(group);
        let curves: Vec<_> =
            ranking.iter().map(|(it, _)| (run, it.id.as_str(), it.name.clone(), color(it))).collect();
        let (name, title) =
            (format!("{prefix}-survival-by-{noun}"), format!("Survival by floor, for each {noun}"));
        blocks.push(chart(run, name, &title, ("still in the game", Unit::Rate), survival(&curves)));
    }
    for &(metric, title, step) in info.outline.curves {
        let mut points = by_step(run, metric, info.headline.1);
        points.truncate(
            points.iter().position(|(_, it)| it.margin() > WIDEST_POINT).unwrap_or(points.len()).max(2),
        );
        let curves =
            vec![Curve { label: capital(metric.label), color: ColorRole::Overall, joined: true, points }];
        let plot = Plot::Lines(Lines { x_label: step.to_owned(), ticks: ticks(&curves), curves });
        blocks.push(chart(
            run,
            format!("{prefix}-{}", metric.name),
            title,
            (metric.label, metric.unit),
            plot,
        ));
    }
    if let (Some((killed_by, damage_by)), cards @ [_, ..]) = (info.outline.culprits, &deadliest(run)[..]) {
        let rows = cards
            .iter()
            .map(|&(id, share)| (name_of(run, id).to_owned(), vec![(ColorRole::Overall, share)]))
            .collect();
        let plot = Plot::Ranges(Ranges {
            things: "card".to_owned(),
            rows,
            legend: Vec::new(),
            reference: None,
            band: None,
        });
        blocks.push(chart(
            run,
            format!("{prefix}-deadliest-cards"),
            "The deadliest cards",
            (killed_by.label, Unit::Rate),
            plot,
        ));
        let row = |&(id, share): &(&str, Estimate)| {
            let damage = cell(run.estimate(&damage_by.of(ALL).detail(id)), damage_by.unit);
            vec![name_of(run, id).into(), cell(Some(share), Unit::Rate), damage]
        };
        blocks.push(Block::Table(Table::new(
            ["card", killed_by.label, damage_by.label].map(capital),
            cards.iter().map(row),
        )));
    }
    blocks
}
