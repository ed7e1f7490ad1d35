//! The parts that were valued: their names, their order and their table.

use crate::analysis::distinct;
use crate::analysis::results::{PartFigure, Row, Run, part_of};
use crate::engine::ablation::{Ablation, PartKind, Reading};
use crate::engine::metric::Metric;
use crate::engine::own_rules::metrics::RULE_VALUE;
use crate::report::document::Table;
use crate::report::figures::change_cell;
use crate::schema::tables::CORE;
use crate::stats::estimate::Estimate;
use crate::words::capital;

/// The runs to set side by side, and the ablations that name their parts.
pub(crate) struct ValueReport<'a> {
    pub(crate) runs: &'a [Run],
    pub(crate) ablations: &'a [Ablation],
}

/// The metrics that value one kind of part.
pub(crate) struct Family {
    pub(crate) kind: &'static PartKind,
    pub(crate) metrics: Vec<&'static Metric>,
}

impl Family {
    /// The metric to rank by.
    pub(super) fn lead(&self) -> &'static Metric {
        self.metrics[0]
    }
}

/// A part's name, and its set unless that is the core one.
pub(crate) fn part_label(ablations: &[Ablation], metric: &Metric, part: &str) -> String {
    match ablations.iter().find(|it| it.part == part && it.gives(metric)) {
        Some(Ablation { label, set: Some(set), .. }) if set != CORE => format!("{label} [{set}]"),
        Some(ablation) => ablation.label.clone(),
        None => part.to_owned(),
    }
}

pub(crate) fn part_row<'a>(run: &'a Run, metric: &Metric, part: &str) -> Option<&'a Row> {
    run.rows.iter().find(|row| row.key.metric == metric && part_of(&row.key, run.game) == Some(part))
}

/// The character to whom a part makes most difference, where several were played apart.
fn most_for(run: &Run, metric: &'static Metric, part: &str) -> Option<String> {
    let mut all = Vec::new();
    for subject in &run.roster.subjects {
        all.extend(
            run.estimate(&metric.of(&subject.id).detail(part))
                .map(|figure| PartFigure { part: &subject.name, figure }),
        );
    }
    let most = all
        .iter()
        .max_by(|a, b| a.figure.value.abs().total_cmp(&b.figure.value.abs()))
        .filter(|_| all.len() > 1)?;
    Some(format!("{} {}", most.part, change_cell(Some(most.figure), metric.unit).text))
}

impl ValueReport<'_> {
    pub(crate) fn families(&self) -> Vec<Family> {
        let mut families: Vec<Family> = Vec::new();
        for Ablation { kind, readings, .. } in self.ablations {
            let at = families.iter().position(|family| family.kind == *kind).unwrap_or(families.len());
            if at == families.len() {
                families.push(Family { kind, metrics: Vec::new() });
            }
            for Reading { value, .. } in readings {
                if !families[at].metrics.contains(&value.metric) {
                    families[at].metrics.push(value.metric);
                }
            }
        }
        families
    }

    pub(super) fn label(&self, metric: &Metric, part: &str) -> String {
        part_label(self.ablations, metric, part)
    }

    /// The parts by their value in the first run, then any that have none there.
    pub(super) fn parts(&self, metric: &Metric) -> Vec<&str> {
        let ranked = self.runs[0].parts_by(metric).into_iter().map(|it| it.part);
        let rows = self.runs.iter().flat_map(|run| &run.rows).filter(|row| row.key.metric == metric);
        distinct(ranked.chain(rows.filter_map(|row| part_of(&row.key, self.runs[0].game))))
    }

    /// A row for each part: its value by each metric or, with several runs, by the first metric in each.
    pub(crate) fn table(&self, metrics: &[&'static Metric]) -> Table {
        let (lead, parts) = (metrics[0], self.parts(metrics[0]));
        let first = if self.runs.len() == 1 { "What".to_owned() } else { capital(lead.label) };
        let mut table = Table::new([first], parts.iter().map(|part| vec![self.label(lead, part).into()]));
        let mut add_column =
            |header: &str, run: &Run, metric: &Metric, figure: fn(&Row) -> Option<Estimate>| {
                table.headers.push(header.to_owned());
                for (row, part) in table.rows.iter_mut().zip(&parts) {
                    row.push(change_cell(part_row(run, metric, part).and_then(figure), metric.unit));
                }
            };
        if let [only] = self.runs {
            for metric in metrics {
                add_column(&capital(metric.label), only, metric, |row| row.estimate);
            }
            let rules = parts.iter().filter(|_| *lead == RULE_VALUE);
            let cells: Vec<Option<String>> = rules.map(|part| most_for(only, lead, part)).collect();
            if cells.iter().any(Option::is_some) {
                table.headers.push("Most for".to_owned());
                for (row, cell) in table.rows.iter_mut().zip(cells) {
                    row.push(cell.unwrap_or_default().into());
                }
            }
            return table;
        }
        for run in self.runs {
            add_column(&run.variant, run, lead, |row| row.estimate);
            if run.baseline.is_some() {
                add_column("Change", run, lead, |row| row.diff);
            }
        }
        table
    }
}
