//! Parts' values as charts.

use super::parts::{ValueReport, part_row};
use crate::engine::ablation::PartKind;
use crate::engine::game::{Group, Subject};
use crate::engine::metric::{Metric, Unit, WIN_RATE};
use crate::engine::own_rules::metrics::RULE_PARTS;
use crate::report::chart::{ColorKey, ColorRole, Dot, Heat, HeatRow, Plot, Quantity, RangeRow, Ranges, Tick};
use crate::report::document::Block;
use crate::report::part_groups::{PartRow, grouped};
use crate::report::phrases::rules_title;
use crate::report::plots::{chart, strategy_color};
use crate::words::capital;

/// Up to this many parts are charted for each character too.
const MAX_BY_CHARACTER: usize = 10;

pub(crate) fn value_title(kind: &PartKind, metric: &Metric) -> String {
    if metric.label.contains(kind.singular) {
        capital(metric.label)
    } else {
        format!("Each {}'s {}", kind.singular, metric.label)
    }
}

impl ValueReport<'_> {
    pub(crate) fn charts(&self, kind: &PartKind, metric: &'static Metric) -> Vec<Block> {
        let (first, parts, noun) = (&self.runs[0], self.parts(metric), kind.singular);
        let title = value_title(kind, metric);
        let changed = if *kind == RULE_PARTS { first.game.headline.metric } else { &WIN_RATE };
        let quantity =
            if metric.unit == Unit::Number { Quantity::of(metric) } else { Quantity::change_in(changed) };
        let plot = self.ranges(noun, metric, &parts);
        let mut charts = vec![chart(first, metric.name, &title, quantity.clone(), plot)];
        if let Some(plot) = self.by_character(noun, metric, &parts) {
            let each = first.game.words.character;
            let (name, title) = (format!("{}-by-{each}", metric.name), format!("{title}, for each {each}"));
            charts.push(chart(first, &name, &title, quantity, plot));
        }
        charts.into_iter().map(|chart| chart.subtitled(self.subtitle()).into()).collect()
    }

    pub(super) fn subtitle(&self) -> String {
        format!("{}. {}", rules_title(&self.runs[0]), self.played_by().replace('`', ""))
    }

    fn ranges(&self, noun: &str, metric: &Metric, parts: &[&str]) -> Plot {
        let rows = parts.iter().map(|part| RangeRow::heading(&self.label(metric, part)));
        let reference = Some(Tick { at: 0.0, label: "No effect".to_owned() });
        let mut plot = Ranges { reference, ..Ranges::new(noun, rows.collect()) };
        for (place, run) in self.runs.iter().enumerate() {
            let color = match place {
                _ if self.runs.len() == 1 => strategy_color(run.game, &run.strategy),
                0 => ColorRole::Overall,
                _ => ColorRole::Variant(place - 1),
            };
            for (row, part) in plot.rows.iter_mut().zip(parts) {
                let estimate = part_row(run, metric, part).and_then(|it| it.estimate);
                row.dots.extend(estimate.map(|it| Dot::new(color, it)));
            }
            if self.runs.len() > 1 {
                plot.legend.push(ColorKey::new(color, &run.variant));
            }
        }
        let rows = parts.iter().zip(plot.rows).map(|(id, row)| PartRow { id, row });
        Plot::Ranges(Ranges { rows: grouped(&self.runs[0], noun, rows.collect(), usize::MAX), ..plot })
    }

    /// `None` unless a few parts were valued for each of several characters.
    fn by_character(&self, noun: &str, metric: &'static Metric, parts: &[&str]) -> Option<Plot> {
        let (run, mut rows) = (&self.runs[0], Vec::new());
        if parts.len() > MAX_BY_CHARACTER {
            return None;
        }
        for Subject { id, name, .. } in run.roster.subjects.iter().filter(|it| it.group == Group::Characters)
        {
            rows.push(HeatRow::new(name, parts.iter().map(|part| run.estimate(&metric.of(id).detail(part)))));
        }
        if rows.len() < 2 || rows[0].cells.iter().all(Option::is_none) {
            return None;
        }
        let columns = parts.iter().map(|part| self.label(metric, part)).collect();
        Some(Plot::Heat(Heat {
            x_label: noun.to_owned(),
            y_label: run.game.words.character.to_owned(),
            columns,
            rows,
        }))
    }
}
