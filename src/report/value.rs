//! What each ability, card, stat point or expansion is worth.

use super::chart::{ColorRole, Heat, Plot, Ranges};
use super::context::{ReportContext, chart, clipped, rules_title, strategy_color, subtitled};
use super::document::{Block, Cell, Document, Table};
use super::figures::{change, change_cell, margin};
use crate::analysis::results::{Estimate, Row, Run};
use crate::analysis::value::{part_of, ranking};
use crate::engine::game::{Ablation, Group};
use crate::engine::metric::{Metric, Unit};
use crate::schema::keys::CORE;
use crate::words::{capital, counted, listed};

/// The rows of one ranking in a summary, and in a chart by character.
const FEW: usize = 10;

/// The runs to set side by side, and the studies that name their parts.
pub(super) struct ValueReport<'a> {
    pub(super) runs: &'a [Run],
    pub(super) ablations: &'a [Ablation],
    /// Whether the runs differ in strategy, and not in rules.
    pub(super) by_strategy: bool,
}

fn find<'a>(run: &'a Run, metric: &Metric, part: &str) -> Option<&'a Row> {
    run.rows.iter().find(|row| row.key.metric == metric && part_of(&row.key) == Some(part))
}

/// `+1.4 ±0.2 points`.
pub(super) fn amount(estimate: Estimate, unit: Unit) -> String {
    let words = [
        change(estimate.value, unit),
        margin(estimate, unit),
        if unit == Unit::Number { "" } else { "points" }.to_owned(),
    ];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl ValueReport<'_> {
    /// The metrics, in groups that are of the same parts.
    pub(super) fn families(&self) -> Vec<Vec<&'static Metric>> {
        let mut families: Vec<Vec<&'static Metric>> = Vec::new();
        for key in self.runs.iter().flat_map(|run| &run.rows).map(|row| &row.key) {
            match families.last() {
                _ if families.iter().flatten().any(|&metric| metric == key.metric) => {}
                // Metrics with no detail all have the part as their subject.
                Some(_) if key.detail.is_none() => families[0].push(key.metric),
                _ => families.push(vec![key.metric]),
            }
        }
        families
    }

    /// A part's name, and its set unless that is the core one.
    pub(super) fn label(&self, metric: &Metric, part: &str) -> String {
        let feeds = |ablation: &&Ablation| {
            ablation.part == part && ablation.readings.iter().any(|(_, fed)| fed.metric == metric)
        };
        match self.ablations.iter().find(feeds) {
            Some(Ablation { label, set: Some(set), .. }) if set != CORE => format!("{label} [{set}]"),
            Some(ablation) => ablation.label.clone(),
            None => part.to_owned(),
        }
    }

    /// The parts by their value in the first run, then any that have none there.
    fn parts(&self, metric: &Metric) -> Vec<&str> {
        let mut parts: Vec<&str> = ranking(&self.runs[0], metric).into_iter().map(|(part, _)| part).collect();
        for row in self.runs.iter().flat_map(|run| &run.rows).filter(|row| row.key.metric == metric) {
            let new = part_of(&row.key).filter(|part| !parts.contains(part));
            parts.extend(new);
        }
        parts
    }

    fn run_name<'a>(&self, run: &'a Run) -> &'a str {
        if self.by_strategy { &run.strategy } else { &run.variant }
    }

    /// The most and the least valuable part in one run.
    pub(super) fn ends(&self, run: &Run, metric: &Metric) -> Option<String> {
        let named = |&(part, worth): &(&str, Estimate)| {
            format!("{} ({})", self.label(metric, part), amount(worth, metric.unit))
        };
        let ranking = ranking(run, metric);
        // The next in line is level if the gap is within the interval of their difference.
        let level = |end: &(&str, Estimate), next: &(&str, Estimate)| {
            let tied = ranking.len() > 2
                && (end.1.value - next.1.value).abs() < end.1.margin().hypot(next.1.margin());
            if tied { format!(", level with {}", self.label(metric, next.0)) } else { String::new() }
        };
        Some(match &ranking[..] {
            [] => return None,
            [only] => format!("{}: {}.", capital(metric.label), named(only)),
            [best, .., worst] => {
                let (top, bottom) = (level(best, &ranking[1]), level(worst, &ranking[ranking.len() - 2]));
                let pause = if top.is_empty() { "" } else { "," };
                let (label, best, worst) = (capital(metric.label), named(best), named(worst));
                format!("{label} is highest for {best}{top}{pause} and lowest for {worst}{bottom}.")
            }
        })
    }

    /// What a variant does to the part that it names, or else to the part whose value it moves most.
    fn moved(&self, run: &Run, metric: &Metric) -> Option<String> {
        let after = ranking(run, metric);
        let diff = |&(part, _): &(&str, Estimate)| find(run, metric, part).and_then(|row| row.diff);
        let size = |it: &(&str, Estimate)| diff(it).map_or(0.0, |diff| diff.value.abs());
        let changed = || run.settings.iter().filter(|it| !self.runs[0].settings.contains(it));
        let named = |part: &str| changed().any(|(key, _)| key.split('.').any(|word| word == part));
        let by_size = |a: &&(&str, Estimate), b: &&(&str, Estimate)| size(a).total_cmp(&size(b));
        let furthest = after.iter().max_by(by_size)?;
        let most = after.iter().filter(|it| named(it.0)).max_by(by_size).unwrap_or(furthest);
        let place = after.iter().position(|it| it.0 == most.0)?;
        let (was_place, (_, was)) =
            ranking(&self.runs[0], metric).into_iter().enumerate().find(|(_, it)| it.0 == most.0)?;
        let (name, from, to) =
            (self.label(metric, most.0), change(was.value, metric.unit), change(most.1.value, metric.unit));
        let mut text = format!(
            "With {}, {name}'s {} goes from {from} to {to} ({}).",
            run.variant,
            metric.label,
            amount(diff(most)?, metric.unit)
        );
        if let Some(&(rival, worth)) = after.iter().find(|it| it.0 != most.0) {
            let (rival, worth) = (self.label(metric, rival), change(worth.value, metric.unit));
            text += &format!(
                " It is now number {} of {} (before: {}); the best of the rest is {rival} ({worth}).",
                place + 1,
                after.len(),
                was_place + 1
            );
        }
        if let Some(diff) = diff(furthest).filter(|diff| diff.value.abs() - diff.margin() > size(most)) {
            let name = self.label(metric, furthest.0);
            text += &format!(" {name}'s moves further ({}).", amount(diff, metric.unit));
        }
        Some(text)
    }

    /// A row for each part: its value by each metric or, with several runs, by the first metric in each.
    pub(super) fn table(&self, family: &[&'static Metric]) -> Table {
        let mut columns: Vec<(String, &Run, &Metric, bool)> = Vec::new();
        for run in self.runs {
            let alone = self.runs.len() == 1;
            let header =
                |metric: &Metric| if alone { capital(metric.label) } else { self.run_name(run).to_owned() };
            columns.extend(
                family
                    .iter()
                    .take(if alone { family.len() } else { 1 })
                    .map(|&it| (header(it), run, it, false)),
            );
            columns.extend(run.baseline.is_some().then(|| ("Change".to_owned(), run, family[0], true)));
        }
        let row = |part: &str| {
            let figure = |&(_, run, metric, diff): &(String, &Run, &Metric, bool)| {
                change_cell(
                    find(run, metric, part).and_then(|row| if diff { row.diff } else { row.estimate }),
                    metric.unit,
                )
            };
            [Cell::from(self.label(family[0], part))].into_iter().chain(columns.iter().map(figure)).collect()
        };
        let first = if self.runs.len() == 1 { "What".to_owned() } else { capital(family[0].label) };
        Table::new(
            [first].into_iter().chain(columns.iter().map(|it| it.0.clone())),
            self.parts(family[0]).into_iter().map(row),
        )
    }

    pub(super) fn charts(&self, metric: &'static Metric, prefix: &str) -> Vec<Block> {
        let (first, parts) = (&self.runs[0], self.parts(metric));
        let color = |(at, run): (usize, &Run)| match at {
            _ if self.by_strategy || self.runs.len() == 1 => strategy_color(run, &run.strategy),
            0 => ColorRole::Overall,
            _ => ColorRole::Variant(at - 1),
        };
        let runs = || self.runs.iter().enumerate();
        let marks = |part| {
            runs().filter_map(|run| Some((color(run), find(run.1, metric, part)?.estimate?))).collect()
        };
        let rows = parts.iter().map(|&part| (self.label(metric, part), marks(part))).collect();
        let legend = runs()
            .filter(|_| self.runs.len() > 1)
            .map(|run| (color(run), self.run_name(run.1).to_owned()))
            .collect();
        let things = metric.name.strip_suffix("_value").unwrap_or(first.info().words.part);
        let plot = Plot::Ranges(Ranges {
            things: things.to_owned(),
            rows,
            legend,
            reference: Some((0.0, "No effect".to_owned())),
            band: None,
        });
        let title = if metric.label.contains(things) {
            capital(metric.label)
        } else {
            format!("Each {things}'s {}", metric.label)
        };
        let measure = if metric.unit == Unit::Number { metric.label } else { "change in win rate" };
        let mut blocks =
            vec![chart(first, format!("{prefix}-{}", metric.name), &title, (measure, metric.unit), plot)];

        let members = || first.roster.subjects.iter().filter(|subject| subject.group == Group::Characters);
        if parts.len() <= FEW
            && members().count() > 1
            && find(first, metric, parts[0]).is_some_and(|row| row.key.detail.is_some())
        {
            let cells = |id| parts.iter().map(|part| first.estimate(&metric.of(id).detail(part))).collect();
            let (rows, noun) =
                (members().map(|it| (it.name.clone(), cells(&it.id))).collect(), first.info().words.member);
            let columns = parts.iter().map(|part| self.label(metric, part)).collect();
            let plot =
                Plot::Heat(Heat { x_label: things.to_owned(), y_label: noun.to_owned(), columns, rows });
            let (name, title) =
                (format!("{prefix}-{}-by-{noun}", metric.name), format!("{title}, for each {noun}"));
            blocks.push(chart(first, name, &title, (measure, metric.unit), plot));
        }
        blocks
            .into_iter()
            .map(|block| {
                subtitled(block, format!("{}. {}", rules_title(first), self.played_by().replace('`', "")))
            })
            .collect()
    }

    fn played_by(&self) -> String {
        let mut players: Vec<String> = Vec::new();
        for run in self.runs {
            let player =
                format!("`{}` (up to {})", run.strategy, counted(run.games() as usize, "paired game"));
            if !players.contains(&player) {
                players.push(player);
            }
        }
        format!("Played by {}.", listed(&players, "and"))
    }
}

pub(crate) fn document(context: &ReportContext, runs: &[Run], ablations: &[Ablation]) -> Document {
    let worth = ValueReport { runs, ablations, by_strategy: false };
    let (first, families) = (&runs[0], worth.families());
    let leads = || families.iter().map(|family| family[0]);
    let mut answers: Vec<String> =
        runs[1..].iter().flat_map(|run| leads().filter_map(|it| worth.moved(run, it))).take(3).collect();
    let ends: Vec<String> = leads().filter_map(|metric| worth.ends(first, metric)).collect();
    let mut text = vec![worth.played_by(), first.info().words.value_is.to_owned()];
    match answers.is_empty() {
        true => answers = ends,
        false => text.insert(0, format!("As the rules stand: {}", ends.join(" "))),
    }
    if answers.is_empty() {
        answers.push("No value can be measured: the rules would be illegal with or without it.".to_owned());
    }
    let mut summary = vec![Block::Answer(answers.join(" ")), Block::Text(text.join(" "))];
    let mut sections = Vec::new();
    for family in &families {
        let (table, whole) = clipped(worth.table(family), FEW);
        summary.extend(table);
        let charts = family.iter().flat_map(|metric| worth.charts(metric, first.game));
        sections.push(context.section(&capital(family[0].label), charts.chain(whole).collect()));
    }
    if runs.iter().flat_map(|run| &run.rows).any(|row| row.estimate.is_none()) {
        summary.push(Block::Note(
            "A dash means that the rules would be illegal with it or without it.".to_owned(),
        ));
    }
    summary.push(context.small_print(runs));
    context.document(format!("{}: what each part is worth", rules_title(first)), summary, sections)
}
