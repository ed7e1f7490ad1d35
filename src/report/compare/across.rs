//! House rules beside a baseline under several conditions: whether each verdict holds in all.

use super::charts::{difference_plot, difference_row};
use super::one::{self, verdict_words};
use crate::analysis::compare::{Comparison, judge_by};
use crate::analysis::comparison_plan::Compared;
use crate::analysis::results::Run;
use crate::config::variant::Variant;
use crate::engine::metric::RowKey;
use crate::report::chart::{Quantity, RangeRow};
use crate::report::context::{ReportContext, SCREENFUL};
use crate::report::document::{Block, Document, Table};
use crate::report::figures::{cell, change_cell};
use crate::report::own_rules::variant_label;
use crate::report::phrases::{games, played_under, row_name, rules_title};
use crate::report::plots::{chart, with_most_assumed};
use crate::words::{capital, counted, listed};

/// Up to this many variants get a sentence each.
const MAX_ANSWERS: usize = 4;
/// Up to this many comparisons get a section each.
const MAX_SECTIONS: usize = 50;

/// One variant under one condition.
struct Judged<'a> {
    played: &'a Compared,
    comparison: &'a Comparison<'a>,
}

pub(super) fn document(
    context: &ReportContext,
    variants: &[Variant],
    metric: Option<&RowKey>,
    played: &[Compared],
) -> Document {
    let experiments: Vec<&[Run]> = played.iter().map(|it| &it.runs[..]).collect();
    let (comparisons, runs) = (judge_by(&experiments, metric, context.matters), experiments.concat());
    let (baseline, count) = (Run::new(&variants[0]), variants.len() - 1);
    let key = &comparisons[0].key;

    let mut table = Table::new(["variant", "with", "before", "after", "change", "verdict"].map(capital), []);
    let (mut answers, mut rows, mut sections, mut steady) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for (place, variant) in variants[1..].iter().enumerate() {
        let name = variant_label(&Run::new(variant));
        let own = played.iter().zip(comparisons.iter().skip(place).step_by(count));
        let own: Vec<Judged> = own.map(|(played, comparison)| Judged { played, comparison }).collect();
        steady += usize::from(own.iter().all(|it| it.comparison.verdict == own[0].comparison.verdict));
        answers.push(format!("{name}: {}.", verdicts(&own)));
        rows.push(RangeRow::heading(&name));
        for Judged { played, comparison: it } in own {
            let condition = played.condition.name();
            let [before, after] = [it.baseline, it.run].map(|run| cell(run.estimate(key), key.metric.unit));
            let change = change_cell(it.diff, key.metric.unit);
            table
                .add_row(&name, [condition.as_str().into(), before, after, change, verdict_words(it).into()]);
            rows.extend(difference_row(&condition, it.diff, it.verdict));
            if sections.len() < MAX_SECTIONS {
                let opening = one::opening(context, &played.variants, it);
                sections.push(one::section(context, &played.variants, it, opening));
            }
        }
    }
    let overall =
        format!("Of {}, {steady} have the same verdict in every combination.", counted(count, "variant"));
    let finding = if count == 1 { &answers[0] } else { &overall }.trim_end_matches('.').replace('`', "");
    if count > MAX_ANSWERS {
        answers = vec![overall];
    }
    let players = played_under(played.iter().map(|it| &it.runs[0]));
    let text = format!(
        "The figures are for “{}”, against {}. {players}",
        row_name(&baseline, key),
        baseline.variant
    );
    let mut summary = vec![Block::Answer(answers.join(" ")), Block::Text(text)];
    summary.extend(table.clipped(SCREENFUL));
    summary.extend(context.small_print(&runs));

    let title = "What each house rule changes, in each combination";
    let plot = difference_plot(context, comparisons.first(), "house rule", rows);
    let all = with_most_assumed(&runs[0], &runs);
    let chart = chart(&all, "differences", title, Quantity::change_in(key.metric), plot)
        .showing(Some(finding))
        .subtitled(format!("Against {}, {}.", rules_title(&baseline), games(&runs[0])));
    let overview = [chart.into()].into_iter().chain(table.if_longer_than(SCREENFUL)).collect();
    sections.insert(0, context.section("Side by side", overview));
    context.document(format!("{}: what changes", rules_title(&baseline)), summary, sections)
}

/// `harder in all 4 combinations`, or each verdict with its conditions.
fn verdicts(all: &[Judged]) -> String {
    let (mut seen, mut parts) = (Vec::new(), Vec::new());
    for verdict in all.iter().map(|it| it.comparison.verdict) {
        if !seen.contains(&verdict) {
            seen.push(verdict);
            let label = all[0].comparison.label(verdict);
            let alike = all.iter().filter(|it| it.comparison.verdict == verdict);
            let conditions: Vec<String> =
                alike.map(|it| format!("`{}`", it.played.condition.name())).collect();
            parts.push(match conditions.len() {
                1 | 2 => format!("{label} with {}", listed(&conditions, "and")),
                count if count == all.len() => format!("{label} in all {count} combinations"),
                count => format!("{label} in {count} of {} combinations", all.len()),
            });
        }
    }
    if let [only] = &parts[..] { only.clone() } else { format!("it depends: {}", parts.join(", and ")) }
}
