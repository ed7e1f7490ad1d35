//! House rules beside a baseline: what changes, by how much, and whether it is real.

mod across;
pub(super) mod charts;
mod edits;
pub(super) mod one;
pub(super) mod ranking;

use super::context::{ReportContext, SCREENFUL};
use super::document::{Block, Document};
use super::phrases::{headline, played_by, rules_title};
use crate::analysis::compare::judge_and_rank;
use crate::analysis::comparison_plan::Compared;
use crate::analysis::results::Run;
use crate::config::variant::Variant;

/// `variants` are as the user gave them, before any condition.
pub(crate) fn document(context: &ReportContext, variants: &[Variant], played: &[Compared]) -> Document {
    let mut document = match played {
        [only] if only.condition.changes.is_empty() => side_by_side(context, variants, &only.runs),
        _ => across::document(context, variants, played),
    };
    edits::add_to(&mut document, context, played);
    document
}

/// `variants` and `runs` both begin with the baseline.
fn side_by_side(context: &ReportContext, variants: &[Variant], runs: &[Run]) -> Document {
    let (baseline, ranked) = (&runs[0], judge_and_rank(&[runs], context.matters));
    let title = format!("{}: what changes", rules_title(baseline));
    if let [only] = &ranked[..] {
        let mut summary = one::opening(context, variants, only);
        summary.extend(context.small_print(runs));
        return context.document(title, summary, vec![one::section(context, variants, only, Vec::new())]);
    }
    let table = ranking::table(baseline, &ranked);
    let mut summary = vec![
        Block::Answer(ranking::summary(&ranked, "variant")),
        Block::Text(format!(
            "The baseline, {}, gives {}. {}",
            baseline.variant,
            headline(baseline),
            played_by(baseline)
        )),
    ];
    summary.extend(table.clipped(SCREENFUL));
    if ranked.len() <= SCREENFUL / 2 {
        summary.push(ranking::by_subject(baseline, &ranked).into());
    }
    summary.extend(context.small_print(runs));

    let mut overview = charts::of_all(context, &ranked.iter().collect::<Vec<_>>());
    overview.extend(table.if_longer_than(SCREENFUL));
    let mut sections = vec![context.section("Side by side", overview)];
    for it in &ranked {
        sections.push(one::section(context, variants, it, one::opening(context, variants, it)));
    }
    context.document(title, summary, sections)
}
