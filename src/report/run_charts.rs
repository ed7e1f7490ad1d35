//! Who wins and where they fall, charted for one run or for several side by side.

use super::chart::{
    Chart, ColorKey, ColorRole, Curve, CurvePoint, CurveStyle, Dot, Lines, Panel, Panels, Plot, Quantity,
    RangeRow, Ranges, Tick,
};
use super::document::{Block, Table};
use super::figures::{cell, figure, percent};
use super::part_groups::{PartRow, grouped, part_name};
use super::plots::{
    Series, by_step, chart, finale_place, name_ends, steepest_fall, subject_color, survival_lines,
    survival_points,
};
use crate::analysis::results::{PartFigure, Row, Run, Standing};
use crate::engine::game::Group;
use crate::engine::info::{Culprits, CurveInfo, SurvivalInfo};
use crate::engine::metric::{ALL, RowKey, Unit, WIN_RATE};
use crate::stats::estimate::Estimate;
use crate::stats::interval::implied_trials;
use crate::words::capital;

/// The culprits shown as the deadliest.
const DEADLIEST: usize = 12;
/// A curve ends where its step is reached in fewer games than this, unless that leaves no line.
const RARELY_REACHED: f64 = 0.1;
const MIN_POINTS: usize = 2;

/// Runs that share their charts. The first leads: it orders the rows and gives the findings.
pub(super) struct RunCharts<'a> {
    pub(super) series: Vec<Series<'a>>,
    /// `None` for the usual one of the lead.
    pub(super) subtitle: Option<String>,
}

impl<'a> RunCharts<'a> {
    pub(super) fn of(run: &'a Run) -> Self {
        let series = vec![Series { label: String::new(), color: ColorRole::Overall, run }];
        Self { series, subtitle: None }
    }

    fn lead(&self) -> &'a Run {
        self.series[0].run
    }

    pub(super) fn chart(&self, name: &str, title: &str, quantity: Quantity, plot: Plot) -> Chart {
        let mut chart = chart(self.lead(), name, title, quantity, plot);
        if let Some(subtitle) = &self.subtitle {
            chart.subtitle.clone_from(subtitle);
        }
        let usual = chart.finding.take();
        self.with_finding(chart, usual)
    }

    /// A finding is read from the lead alone, so among several runs it says whose it is.
    fn with_finding(&self, chart: Chart, finding: Option<String>) -> Chart {
        let whose =
            if self.series.len() > 1 { format!(" ({})", self.series[0].label) } else { String::new() };
        chart.showing(finding.map(|finding| format!("{finding}{whose}")))
    }

    /// A row with a dot for each run that has the figure. A run alone takes the row's own colour.
    pub(super) fn row(
        &self,
        label: &str,
        own: ColorRole,
        figure: impl Fn(&Run) -> Option<Estimate>,
    ) -> RangeRow {
        let color = |it: &Series| if self.series.len() == 1 { own } else { it.color };
        let dot = |it: &Series| Some(Dot::new(color(it), figure(it.run)?));
        RangeRow { label: label.to_owned(), dots: self.series.iter().filter_map(dot).collect() }
    }

    pub(super) fn ranges(&self, things: &str, rows: Vec<RangeRow>) -> Ranges {
        let legend =
            self.series.iter().filter(|_| self.series.len() > 1).map(|it| ColorKey::new(it.color, &it.label));
        Ranges { legend: legend.collect(), ..Ranges::new(things, rows) }
    }

    pub(super) fn win_rates(&self, group: Group) -> Chart {
        let (lead, mut rows) = (self.lead(), Vec::new());
        for Standing { subject, .. } in lead.standings(group) {
            let key = WIN_RATE.of(&subject.id);
            rows.push(self.row(&subject.name, subject_color(subject), |run| run.estimate(&key)));
        }
        let all = lead.estimate(&WIN_RATE.of(ALL)).filter(|_| self.series.len() == 1);
        let reference = all.map(|all| Tick { at: all.value, label: format!("All: {}", percent(all.value)) });
        let noun = group.noun(lead.game);
        let plot = Plot::Ranges(Ranges { reference, ..self.ranges(noun, rows) });
        let title = format!("Win rate by {noun}");
        self.chart(&format!("win-rate-by-{noun}"), &title, Quantity::of(&WIN_RATE), plot)
    }

    pub(super) fn who_wins(&self) -> Vec<Block> {
        self.lead().groups().into_iter().map(|group| self.win_rates(group).into()).collect()
    }

    pub(super) fn where_they_fall(&self) -> Vec<Block> {
        let (outline, mut blocks) = (&self.lead().game.outline, Vec::new());
        if let Some(info) = &outline.survival {
            let groups = self.lead().groups().into_iter().filter(|&group| group != Group::Turns);
            blocks.extend(groups.map(|group| self.survival_by(info, group).into()));
        }
        blocks.extend(self.by_step());
        if let Some(info) = &outline.culprits {
            blocks.extend(self.deadliest(info));
        }
        blocks
    }

    /// The game's own curves.
    pub(super) fn by_step(&self) -> Vec<Block> {
        let chart = |info: &CurveInfo| if info.counts { self.counts(info) } else { self.curves(info) };
        self.lead().game.outline.curves.iter().map(|info| chart(info).into()).collect()
    }

    /// Over all characters.
    pub(super) fn survival(&self, info: &SurvivalInfo) -> Chart {
        let title = format!("Survival by {}", info.step);
        self.survival_chart(info, "survival", &title, survival_lines(info, &self.series))
    }

    /// A panel for each subject, since their curves would hide one another.
    pub(super) fn survival_by(&self, info: &SurvivalInfo, group: Group) -> Chart {
        let (lead, finale, mut panels) =
            (self.lead(), finale_place(info, self.series.iter().map(|it| it.run)), Vec::new());
        for Standing { subject, rate } in lead.standings(group) {
            let own = |run| survival_points(run, &subject.id, finale);
            let curves = match &self.series[..] {
                [_] => vec![
                    Curve::line("All together", ColorRole::Muted, survival_points(lead, ALL, finale)),
                    Curve::line("", subject_color(subject), own(lead)),
                ],
                all => all.iter().rev().map(|it| Curve::line(&it.label, it.color, own(it.run))).collect(),
            };
            panels.push(Panel { title: subject.name.clone(), summary: percent(rate.value), curves });
        }
        let (noun, mut plot) = (group.noun(lead.game), Panels::new(&format!("after {}", info.step), panels));
        name_ends(&mut plot.ticks, info);
        let title = format!("Survival by {}, for each {noun}", info.step);
        self.survival_chart(info, &format!("survival-by-{noun}"), &title, Plot::Panels(plot))
    }

    fn survival_chart(&self, info: &SurvivalInfo, name: &str, title: &str, plot: Plot) -> Chart {
        let chart = self.chart(name, title, Quantity::new("still in the game", Unit::Rate), plot);
        self.with_finding(chart, steepest_fall(info, self.lead()))
    }

    /// Bars with their total, in a panel for each run.
    fn counts(&self, &CurveInfo { metric, title, step, axis, .. }: &CurveInfo) -> Chart {
        let (key, mut panels) = (metric.of(self.lead().game.headline.subject), Vec::new());
        let total =
            |points: &[CurvePoint]| figure(points.iter().map(|it| it.estimate.value).sum(), metric.unit);
        for Series { label, color, run } in &self.series {
            let points = by_step(run, &key);
            let summary = format!("{} in all", total(&points));
            let bars = Curve { style: CurveStyle::Bars, ..Curve::line("", *color, points) };
            panels.push(Panel { title: capital(label), summary, curves: vec![bars] });
        }
        let points = by_step(self.lead(), &key);
        let peak = points.iter().max_by(|a, b| a.estimate.value.total_cmp(&b.estimate.value));
        let finding = peak.filter(|it| it.estimate.value > 0.0).map(|peak| {
            let (most, all) = (figure(peak.estimate.value, metric.unit), total(&points));
            let share = match metric.unit {
                Unit::Rate => format!("in {most} of games; it happens in {all} of games altogether"),
                _ => format!("with {most} of the {all} in an average game"),
            };
            format!("{title}: most on {step} {}, {share}", peak.x)
        });
        let plot = Plot::Panels(Panels::new(axis, panels));
        self.with_finding(self.chart(metric.name, title, Quantity::of(metric), plot), finding)
    }

    /// A line for each run or, for a metric with details, a panel for each detail.
    fn curves(&self, &CurveInfo { metric, title, step, axis, .. }: &CurveInfo) -> Chart {
        let (lead, mut panels) = (self.lead(), Vec::<Panel>::new());
        let subject = lead.game.headline.subject;
        let mut changes = Vec::new();
        for Row { key, .. } in
            lead.rows.iter().filter(|row| row.key.metric == metric && row.key.subject == subject)
        {
            let title = capital(key.detail.as_deref().unwrap_or(metric.label));
            if panels.iter().any(|panel| panel.title == title) {
                continue;
            }
            let alone = if key.detail.is_none() { title.as_str() } else { "" };
            let curve = |it: &Series| {
                let label = if self.series.len() == 1 { alone } else { &it.label };
                Curve::line(label, it.color, well_known(it.run, key))
            };
            let curves: Vec<Curve> = self.series.iter().rev().map(curve).collect();
            let mut summary = String::new();
            if let [first, .., last] = well_known(lead, key)[..] {
                let [from, to] = [first, last].map(|it| figure(it.estimate.value, metric.unit));
                summary = format!("{from} to {to}");
                changes.push(format!("{} goes from {summary} by {step} {}", title.to_lowercase(), last.x));
            }
            panels.push(Panel { title, summary, curves });
        }
        let plot = match panels.len() {
            1 => Plot::Lines(Lines::new(axis, panels.swap_remove(0).curves)),
            _ => Plot::Panels(Panels::new(axis, panels)),
        };
        let chart = self.chart(metric.name, title, Quantity::of(metric), plot);
        self.with_finding(chart, changes.first().map(|text| capital(text)))
    }

    /// What ends the most games, as a chart and as a table for the lead.
    fn deadliest(&self, &Culprits { noun, killed_by, damage_by }: &Culprits) -> Vec<Block> {
        let (lead, culprits) = (self.lead(), self.lead().culprits());
        let Some(worst) = culprits.first() else { return Vec::new() };
        let bar = |it: &PartFigure<'a>| PartRow {
            id: it.part,
            row: self.row(part_name(lead, killed_by, it.part), ColorRole::Overall, |run| {
                run.estimate(&killed_by.of(ALL).detail(it.part))
            }),
        };
        let rows = grouped(lead, noun, culprits.iter().map(bar).collect(), DEADLIEST);
        let (name, title) = (format!("deadliest-{noun}s"), format!("The deadliest {noun}s"));
        let chart = self.chart(&name, &title, Quantity::of(killed_by), Plot::Ranges(self.ranges(noun, rows)));
        let finding = format!(
            "No {noun} ends more games than {}: {}",
            part_name(lead, killed_by, worst.part),
            percent(worst.figure.value)
        );
        let mut table = Table::new([noun, killed_by.label, damage_by.label].map(capital), []);
        for &PartFigure { part, figure } in culprits.iter().take(DEADLIEST) {
            let damage = cell(lead.estimate(&damage_by.of(ALL).detail(part)), damage_by.unit);
            table.add_row(part_name(lead, killed_by, part), [cell(Some(figure), Unit::Rate), damage]);
        }
        vec![self.with_finding(chart, Some(finding)).into(), table.into()]
    }
}

/// A curve, up to where its steps are so rarely reached that they are accidents.
fn well_known(run: &Run, key: &RowKey) -> Vec<CurvePoint> {
    let mut points = by_step(run, key);
    if key.metric.unit == Unit::Rate {
        let usual = points
            .iter()
            .take_while(|it| implied_trials(it.estimate) >= RARELY_REACHED * run.games() as f64)
            .count();
        points.truncate(usual.max(MIN_POINTS));
    }
    points
}
