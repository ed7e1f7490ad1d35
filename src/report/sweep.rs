//! A sweep: lines for one key, a heat map for two, and a table beyond.

use super::chart::{ColorRole, Curve, Heat, Lines, Plot, Ranges};
use super::compare::{Judged, judge};
use super::context::{
    ReportContext, SCREENFUL, chart, clipped, color, groups, played_by, rules_title, standing_for,
};
use super::document::{Block, Cell, Document, Table};
use super::figures::{cell, change_cell, percent};
use super::simulate::{headline, ticks};
use crate::analysis::results::{Estimate, Run};
use crate::config::vary::Axis;
use crate::engine::metric::{ALL, RowKey, Unit, WIN_RATE};
use crate::schema::value::Value;
use crate::words::{capital, listed};

/// A value as a label: a list of names is joined with `+`.
pub(super) fn label(value: &Value) -> String {
    match value {
        Value::List(items) if items.is_empty() => "none".to_owned(),
        Value::List(items) if items[0].number().is_none() => {
            items.iter().map(Value::text).collect::<Vec<_>>().join(" + ")
        }
        blank if blank.is_blank() => "nothing".to_owned(),
        other => other.to_string(),
    }
}

pub(crate) fn document(context: &ReportContext, axes: &[Axis], runs: &[Run]) -> Document {
    let (baseline, variants, key) = (&runs[0], &runs[1..], runs[0].info().headline());
    let figure = |run: &Run| run.estimate(&key).map_or(0.0, |it| it.value);
    let mut ordered: Vec<&Run> = variants.iter().collect();
    ordered.sort_by(|a, b| figure(a).total_cmp(&figure(b)));
    let end = |run: &Run| format!("{} ({})", percent(figure(run)), run.variant);
    let answer = format!(
        "The {} runs from {} to {}.",
        key.metric.label,
        end(ordered[0]),
        end(ordered[ordered.len() - 1])
    );
    let text = format!(
        "As it stands, {} gives {}. {}",
        rules_title(baseline),
        headline(baseline),
        played_by(baseline)
    );

    let row = |it: &Judged| {
        let value = |(_, value): &(String, Value)| Cell { text: label(value), number: value.number() };
        let mut varied = axes.iter().zip(&it.run.varied);
        let unchanged = varied.all(|(axis, (_, value))| axis.present.as_ref().is_none_or(|now| now == value));
        let verdict = match it.diff == Some(Estimate::exact(0.0)) {
            true if unchanged => "as it stands",
            true => "changes nothing",
            false => it.verdict.label(),
        };
        let figures =
            [cell(it.run.estimate(&key), Unit::Rate), change_cell(it.diff, Unit::Rate), verdict.into()];
        it.run.varied.iter().map(value).chain(figures).collect()
    };
    let headers =
        axes.iter().map(|axis| axis.key.clone()).chain([key.metric.label, "change", "verdict"].map(capital));
    let (table, whole) =
        clipped(Table::new(headers, judge(&[runs], context.matters).iter().map(row)), 3 * SCREENFUL / 2);
    let summary =
        [vec![Block::Answer(answer), Block::Text(text)], table, vec![context.small_print(runs)]].concat();

    let mut widest = standing_for(baseline, variants);
    if variants.iter().any(|run| run.strategy != baseline.strategy) {
        "each strategy shown".clone_into(&mut widest.strategy);
    }
    let charts = match axes {
        [axis] => one_key(&widest, axis, variants),
        [down, across] => {
            let row = |(value, runs): (&Value, &[Run])| {
                (label(value), runs.iter().map(|run| run.estimate(&key)).collect())
            };
            let rows = down.values.iter().zip(variants.chunks(across.values.len())).map(row).collect();
            let columns = across.values.iter().map(label).collect();
            let plot =
                Plot::Heat(Heat { x_label: across.key.clone(), y_label: down.key.clone(), columns, rows });
            let title = format!("{} by {} and {}", capital(key.metric.label), down.key, across.key);
            vec![chart(
                &widest,
                format!("{}-sweep", baseline.game),
                &title,
                (key.metric.label, Unit::Rate),
                plot,
            )]
        }
        _ => Vec::new(),
    };
    let keys: Vec<&str> = axes.iter().map(|axis| axis.key.as_str()).collect();
    let title = format!("{}: across {}", rules_title(baseline), listed(&keys, "and"));
    context.document(title, summary, vec![context.section("Across the range", [charts, whole].concat())])
}

fn one_key(baseline: &Run, axis: &Axis, variants: &[Run]) -> Vec<Block> {
    let (key, name) = (baseline.info().headline(), format!("{}-sweep", baseline.game));
    let title = format!("{} by {}", capital(key.metric.label), axis.key);
    let Some(places) = axis.values.iter().map(Value::number).collect::<Option<Vec<f64>>>() else {
        let row = |(value, run): (&Value, &Run)| {
            Some((label(value), vec![(ColorRole::Overall, run.estimate(&key)?)]))
        };
        let rows = axis.values.iter().zip(variants).filter_map(row).collect();
        let plot = Plot::Ranges(Ranges {
            things: axis.key.clone(),
            rows,
            legend: Vec::new(),
            reference: None,
            band: None,
        });
        return vec![
            chart(baseline, name, &title, (key.metric.label, Unit::Rate), plot),
            grid(baseline, axis, variants, baseline.game),
        ];
    };
    let curve = |label: &str, color, key: &RowKey| {
        let mut points: Vec<_> = places
            .iter()
            .zip(variants)
            .filter_map(|(&place, run)| Some((place, run.estimate(key)?)))
            .collect();
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        Curve { label: capital(label), color, joined: true, points }
    };
    let lines =
        |curves: Vec<Curve>| Plot::Lines(Lines { x_label: axis.key.clone(), ticks: ticks(&curves), curves });
    let plot = lines(vec![curve(key.metric.label, ColorRole::Overall, &key)]);
    let mut blocks = vec![chart(baseline, name.clone(), &title, (key.metric.label, Unit::Rate), plot)];
    let fullest = variants.iter().max_by_key(|run| run.roster.subjects.len()).unwrap_or(baseline);
    for (group, noun) in groups(fullest) {
        let curves = fullest
            .ranking(group)
            .into_iter()
            .map(|(it, _)| curve(&it.name, color(it), &WIN_RATE.of(&it.id)))
            .collect();
        let title = format!("Win rate by {}, for each {noun}", axis.key);
        blocks.push(chart(
            baseline,
            format!("{name}-by-{noun}"),
            &title,
            ("win rate", Unit::Rate),
            lines(curves),
        ));
    }
    blocks
}

/// Each subject's win rate at each value of one key.
pub(super) fn grid(baseline: &Run, axis: &Axis, variants: &[Run], prefix: &str) -> Block {
    let subjects =
        baseline.roster.subjects.iter().map(|it| (it.name.as_str(), it.id.as_str())).chain([("All", ALL)]);
    let row = |(name, id): (&str, &str)| {
        (name.to_owned(), variants.iter().map(|run| run.estimate(&WIN_RATE.of(id))).collect())
    };
    let columns = axis.values.iter().map(label).collect();
    let plot = Plot::Heat(Heat {
        x_label: axis.key.clone(),
        y_label: "who".to_owned(),
        columns,
        rows: subjects.map(row).collect(),
    });
    let title = format!("Everyone's win rate, by {}", axis.key);
    chart(baseline, format!("{prefix}-win-rate-by-{}", axis.key), &title, ("win rate", Unit::Rate), plot)
}
