//! Goals by name, in a table and in charts.

use crate::analysis::results::Run;
use crate::analysis::tune::TuneRequest;
use crate::analysis::tune::goal::Target;
use crate::config::goal::Goal;
use crate::engine::metric::{Metric, RowKey, Unit};
use crate::report::chart::{Band, Chart, ColorKey, ColorRole, Dot, Plot, Quantity, RangeRow, Ranges};
use crate::report::document::{Cell, Table};
use crate::report::figures::{cell, typed};
use crate::report::part_groups::part_name;
use crate::report::phrases::{name_of, played_under, rules_title};
use crate::report::plots::chart;
use crate::words::capital;

pub(super) struct Goals<'a> {
    pub(super) request: &'a TuneRequest,
    /// Under each condition.
    pub(super) before: &'a [Run],
}

pub(super) fn range(goal: &Goal) -> String {
    match goal.key.metric.unit {
        Unit::Number => format!("{} to {}", goal.low, goal.high),
        Unit::Points => format!("{} to {}", typed(goal.low), typed(goal.high)),
        Unit::Rate => format!("{}% to {}%", typed(goal.low), typed(goal.high)),
    }
}

/// Whom or what a row is about.
fn subject_name(run: &Run, key: &RowKey) -> String {
    let is_whole_game = key.subject == run.game.headline.subject;
    let mut parts = Vec::new();
    if !is_whole_game || (key.detail.is_none() && key.step.is_none()) {
        parts.push(name_of(run, &key.subject).to_owned());
    }
    parts.extend(key.detail.as_deref().map(|detail| part_name(run, key.metric, detail).to_owned()));
    parts.extend(key.step.map(|step| format!("step {step}")));
    capital(&parts.join(", "))
}

impl Goals<'_> {
    /// The metric that all the goals are of, if they share one.
    fn shared_metric(&self) -> Option<&'static Metric> {
        let all = &self.request.targets;
        Some(all[0].goal.key.metric).filter(|&metric| all.iter().all(|it| it.goal.key.metric == metric))
    }

    /// What tells a goal from others of its metric.
    fn short_name(&self, Target { condition, goal }: &Target) -> String {
        let (run, first) = (&self.before[*condition], &goal.rows[0]);
        if !goal.is_gap() {
            return subject_name(run, first);
        }
        let subject =
            run.roster.subjects.iter().find(|it| it.id == first.subject && it.id != goal.rows[1].subject);
        let by = subject.map_or(String::new(), |it| format!(" by {}", it.group.noun(run.game)));
        format!("Gap in {}{by}", first.metric.label)
    }

    fn name(&self, target: &Target) -> String {
        let RowKey { metric, subject, detail, step } = &target.goal.key;
        if target.goal.is_gap() {
            self.short_name(target)
        } else if subject == self.before[0].game.headline.subject && detail.is_none() && step.is_none() {
            capital(metric.label)
        } else {
            format!("{}: {}", self.short_name(target), metric.label)
        }
    }

    /// ` with players=3`, or nothing.
    pub(super) fn with(&self, condition: usize) -> String {
        let condition = &self.request.conditions[condition];
        if condition.changes.is_empty() { String::new() } else { format!(" with {}", condition.name()) }
    }

    pub(super) fn full_name(&self, target: &Target) -> String {
        format!("{}{}", self.name(target), self.with(target.condition))
    }

    pub(super) fn table(&self, after: &[Run]) -> Table {
        let (shared, has_conditions) = (self.shared_metric(), !self.request.conditions[0].changes.is_empty());
        let mut table = Table::new([capital(shared.map_or("figure", |metric| metric.label))], []);
        table.headers.extend(has_conditions.then(|| "With".to_owned()));
        table.headers.extend(["Goal", "Before", "After", "Met"].map(String::from));
        for target in &self.request.targets {
            let (goal, now) = (&target.goal, target.estimate(after));
            let met = match now {
                _ if goal.is_met(now) => "yes".into(),
                _ if goal.is_in_reach(now) => "needs more games".into(),
                _ => Cell { warns: true, .."no".into() },
            };
            let mut row =
                vec![if shared.is_some() { self.short_name(target) } else { self.name(target) }.into()];
            row.extend(has_conditions.then(|| self.request.conditions[target.condition].name().into()));
            let unit = goal.key.metric.unit;
            row.extend([range(goal).into(), cell(target.estimate(self.before), unit), cell(now, unit), met]);
            table.rows.push(row);
        }
        table
    }

    /// One for each `--goal`.
    pub(super) fn charts(&self, after: &[Run]) -> Vec<Chart> {
        let is_alike = |a: &Target, b: &Target| {
            a.goal.key.metric == b.goal.key.metric && a.goal.low == b.goal.low && a.goal.high == b.goal.high
        };
        self.request.targets.chunk_by(is_alike).map(|alike| self.chart(alike, after)).collect()
    }

    fn chart(&self, targets: &[Target], after: &[Run]) -> Chart {
        const BEFORE: ColorRole = ColorRole::Overall;
        const AFTER: ColorRole = ColorRole::Variant(0);
        let mut rows = Vec::new();
        for same_condition in targets.chunk_by(|a, b| a.condition == b.condition) {
            let condition = self.request.conditions[same_condition[0].condition].name();
            let is_heading = !condition.is_empty() && same_condition.len() > 1;
            rows.extend(is_heading.then(|| RangeRow::heading(&condition)));
            for target in same_condition {
                let dot = |color, runs| Some(Dot::new(color, target.estimate(runs)?));
                let label = if is_heading || condition.is_empty() {
                    self.short_name(target)
                } else {
                    condition.clone()
                };
                rows.push(RangeRow {
                    label,
                    dots: dot(BEFORE, self.before).into_iter().chain(dot(AFTER, after)).collect(),
                });
            }
        }
        let (goal, first) = (&targets[0].goal, &self.before[0]);
        let plot = Plot::Ranges(Ranges {
            legend: vec![ColorKey::new(BEFORE, "Before"), ColorKey::new(AFTER, "After")],
            band: Some(Band { low: goal.low, high: goal.high, label: format!("Goal: {}", range(goal)) }),
            ..Ranges::new("who", rows)
        });
        let metric = goal.key.metric;
        let title = if goal.is_gap() { self.short_name(&targets[0]) } else { capital(metric.label) };
        let met = |runs| targets.iter().filter(|target| target.is_met(runs)).count();
        let finding = format!(
            "{title}: {} of {} surely in the goal, against {} before",
            met(after),
            targets.len(),
            met(self.before)
        );
        let (rules, players) = (rules_title(&Run::new(&self.request.variant)), played_under(after));
        let subtitle = format!("{rules}. {}", players.replace('`', ""));
        chart(first, &format!("tuned-{}", metric.name), "Before and after", Quantity::of(metric), plot)
            .showing(Some(finding))
            .subtitled(subtitle)
    }
}
