//! Charts of variants beside their baseline.

use crate::analysis::compare::Comparison;
use crate::analysis::results::Run;
use crate::engine::info::SurvivalInfo;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::report::chart::{Chart, ColorKey, ColorRole, Plot, Quantity, RangeRow, Ranges};
use crate::report::context::ReportContext;
use crate::report::document::Block;
use crate::report::own_rules::variant_label;
use crate::report::phrases::{games, rules_title};
use crate::report::plots::{Series, chart, survival_lines, verdict_color, with_most_assumed};
use crate::stats::estimate::Estimate;
use crate::stats::verdict::Verdict;
use crate::words::{capital, shorten};

/// Up to this many variants share the chart of survival. Of more, the hardest and the easiest few do.
const MAX_OVERLAID: usize = 7;
const AT_EACH_END: usize = 3;
/// The most characters of a variant's name in the names of its files.
const MAX_IN_A_FILE_NAME: usize = 30;

pub(super) fn against(baseline: &Run, run: &Run) -> String {
    format!("Against {}. Baseline played by {}, {}.", rules_title(baseline), baseline.strategy, games(run))
}

pub(super) fn difference_row(label: &str, diff: Option<Estimate>, verdict: Verdict) -> Option<RangeRow> {
    Some(RangeRow::single(label, verdict_color(verdict), diff?))
}

/// A chart of the differences in the row that `like` shows, or else in win rates.
pub(super) fn difference_plot(
    context: &ReportContext,
    like: Option<&Comparison>,
    things: &str,
    rows: Vec<RangeRow>,
) -> Plot {
    let label = |verdict: Verdict| capital(like.map_or(verdict.label(), |it| it.label(verdict)));
    let band = context.band().filter(|_| like.is_none_or(|it| it.key.metric.unit == Unit::Rate));
    let mut legend = vec![
        ColorKey::new(ColorRole::Harder, &label(Verdict::Harder)),
        ColorKey::new(ColorRole::Easier, &label(Verdict::Easier)),
        ColorKey::new(ColorRole::Muted, "Too small to notice, or needs more games"),
    ];
    legend.retain(|key| rows.iter().any(|row| row.dots.iter().any(|dot| dot.color == key.color)));
    Plot::Ranges(Ranges { legend, band, ..Ranges::new(things, rows) })
}

/// The baseline's survival, with these variants' laid over it.
fn overlay(info: &SurvivalInfo, variants: &[&Comparison], name: &str, title: &str) -> Chart {
    let baseline = variants[0].baseline;
    let mut series =
        vec![Series { run: baseline, label: variant_label(baseline), color: ColorRole::Overall }];
    for Comparison { run, place, .. } in variants {
        series.push(Series { run, label: variant_label(run), color: ColorRole::Variant(place - 1) });
    }
    let all = with_most_assumed(baseline, variants.iter().map(|it| it.run));
    let quantity = Quantity::new("the share who survive", Unit::Rate);
    chart(&all, name, title, quantity, survival_lines(info, &series))
}

/// Who gains and who loses, and survival before and after.
pub(super) fn of_one(context: &ReportContext, it: &Comparison) -> Vec<Block> {
    let (name, game) = (variant_label(it.run), it.run.game);
    let prefix = shorten(&it.run.variant, MAX_IN_A_FILE_NAME);
    let subjects = it.subjects(context.matters);
    let rows = subjects.iter().filter_map(|who| difference_row(&who.subject.name, who.diff, who.verdict));
    let mut charts = vec![chart(
        &with_most_assumed(it.run, [it.baseline]),
        &format!("{prefix}-differences"),
        &format!("{name}: who gains and who loses"),
        Quantity::change_in(&WIN_RATE),
        difference_plot(context, None, "who", rows.collect()),
    )];
    if let Some(info) = &game.outline.survival {
        let title = format!("{name}: survival by {}", info.step);
        charts.push(overlay(info, &[it], &format!("{prefix}-survival"), &title));
    }
    charts.into_iter().map(|chart| chart.subtitled(against(it.baseline, it.run)).into()).collect()
}

/// One game's ranked variants: their differences, and survival laid over each other.
pub(crate) fn of_all(context: &ReportContext, ranked: &[&Comparison]) -> Vec<Block> {
    let Some(&&Comparison { baseline, run, .. }) = ranked.iter().max_by_key(|it| it.run.assumed.len()) else {
        return Vec::new();
    };
    let rows = ranked.iter().filter_map(|it| difference_row(&variant_label(it.run), it.diff, it.verdict));
    let mut charts = vec![chart(
        &with_most_assumed(run, [baseline]),
        "differences",
        "What each house rule changes",
        Quantity::change_in(ranked[0].key.metric),
        difference_plot(context, Some(ranked[0]), "house rule", rows.collect()),
    )];
    if let Some(info) = &run.game.outline.survival {
        let (mut shown, mut title) = (ranked.to_vec(), format!("Survival by {}", info.step));
        if shown.len() > MAX_OVERLAID {
            shown.drain(AT_EACH_END..shown.len() - AT_EACH_END);
            title += ": the three hardest and easiest";
        }
        charts.push(overlay(info, &shown, "survival", &title));
    }
    charts.into_iter().map(|chart| chart.subtitled(against(baseline, run)).into()).collect()
}
