//! House rules beside a baseline: what changes, by how much, and whether it is real.

mod across;
mod cautions;
pub(super) mod charts;
mod edits;
pub(super) mod one;
pub(super) mod ranking;

use super::context::{ReportContext, SCREENFUL};
use super::document::{Block, Document};
use super::phrases::{played_by, rules_title, standing};
use crate::analysis::compare::{Comparison, judge_by, ranked};
use crate::analysis::comparison_plan::Compared;
use crate::config::variant::Variant;
use crate::engine::metric::RowKey;

/// `variants` are as the user gave them, before any condition.
pub(crate) fn document(
    context: &ReportContext,
    variants: &[Variant],
    metric: Option<&RowKey>,
    played: &[Compared],
) -> Document {
    let mut document = match played {
        [only] if only.condition.changes.is_empty() => {
            side_by_side(context, only, &ranked(judge_by(&[&only.runs], metric, context.matters)))
        }
        _ => across::document(context, variants, metric, played),
    };
    let cautions = cautions::casual_verdicts(&played[0], metric, context.matters)
        .into_iter()
        .chain(cautions::always_taken(played));
    document.summary.splice(1..1, cautions.map(Block::Text));
    edits::add_to(&mut document, context, played);
    document
}

fn side_by_side(context: &ReportContext, played: &Compared, ranked: &[Comparison]) -> Document {
    let (variants, runs, baseline) = (&played.variants, &played.runs, &played.runs[0]);
    let title = format!("{}: what changes", rules_title(baseline));
    if let [only] = ranked {
        let mut summary = one::opening(context, variants, only);
        summary.extend(context.small_print(runs));
        return context.document(title, summary, vec![one::section(context, variants, only, Vec::new())]);
    }
    let table = ranking::table(baseline, ranked, context.matters);
    let mut summary = vec![
        Block::Answer(ranking::summary(ranked, "variant", context.matters)),
        Block::Text(format!(
            "The baseline, {}, gives {}. {}",
            baseline.variant,
            standing(baseline, &ranked[0].key),
            played_by(baseline)
        )),
    ];
    summary.extend(table.clipped(SCREENFUL));
    if ranked.len() <= SCREENFUL / 2 {
        summary.push(ranking::by_subject(baseline, ranked).into());
    }
    summary.extend(context.small_print(runs));

    let mut overview = charts::of_all(context, &ranked.iter().collect::<Vec<_>>());
    overview.extend(table.if_longer_than(SCREENFUL));
    let mut sections = vec![context.section("Side by side", overview)];
    for it in ranked {
        sections.push(one::section(context, variants, it, one::opening(context, variants, it)));
    }
    context.document(title, summary, sections)
}
