//! Which parts belong together.

use super::parts::ValueReport;
use crate::analysis::results::{PartFigure, Run};
use crate::analysis::value::PAIR_VALUE;
use crate::engine::ablation::Ablation;
use crate::engine::metric::{Unit, WIN_RATE};
use crate::report::chart::{ColorKey, ColorRole, Plot, Quantity, RangeRow, Ranges, Tick};
use crate::report::context::{ReportContext, SCREENFUL};
use crate::report::document::{Block, Document};
use crate::report::figures::amount;
use crate::report::phrases::rules_title;
use crate::report::plots::{chart, verdict_color};
use crate::stats::estimate::Estimate;
use crate::stats::verdict::{Verdict, verdicts};
use crate::words::counted;

/// A pair, and whether its value is clearly not 0, allowing for all the pairs.
struct Pair {
    label: String,
    figure: Estimate,
    verdict: Verdict,
}

pub(crate) fn document(context: &ReportContext, runs: &[Run], ablations: &[Ablation]) -> Document {
    let (values, first) = (ValueReport { runs, ablations }, &runs[0]);
    let ranking = first.parts_by(&PAIR_VALUE);
    let figures: Vec<_> = ranking.iter().map(|it| it.figure).collect();
    let mut pairs = Vec::new();
    for (PartFigure { part, figure }, verdict) in ranking.into_iter().zip(verdicts(&figures, 0.0)) {
        pairs.push(Pair { label: values.label(&PAIR_VALUE, part), figure, verdict });
    }

    let answer = answer(&pairs, context.matters);
    let meaning =
        first.game.outline.values.as_ref().and_then(|it| it.pairs.as_ref()).map_or("", |it| it.meaning);
    let text = format!(
        "A pair's value is the worth of both, less the worth of each: above 0 they help each other, and below 0 \
         they overlap. {meaning} {}",
        values.played_by()
    );
    let table = values.table(&[&PAIR_VALUE]);
    let mut summary = vec![Block::Answer(answer.join(" ")), Block::Text(text)];
    summary.extend(table.clipped(SCREENFUL));
    if runs.iter().flat_map(|run| &run.rows).any(|row| row.estimate.is_none()) {
        summary.push(Block::Note(
            "A dash means that the rules would be illegal with both or with neither.".to_owned(),
        ));
    }
    summary.extend(context.small_print(runs));

    let mut title = "Each pair's value".to_owned();
    if pairs.len() > SCREENFUL {
        title += &format!(": the highest and lowest of {}", pairs.len());
        pairs.drain(SCREENFUL / 2..pairs.len() - SCREENFUL / 2);
    }
    let chart = chart(first, PAIR_VALUE.name, &title, Quantity::change_in(&WIN_RATE), plot(&pairs))
        .showing(Some(answer[0].trim_end_matches('.').to_owned()))
        .subtitled(values.subtitle());
    let blocks = [chart.into()].into_iter().chain(table.if_longer_than(SCREENFUL)).collect();
    let sections = vec![context.section("Pair value", blocks)];
    context.document(format!("{}: what belongs together", rules_title(first)), summary, sections)
}

/// `pairs` has the highest first.
fn answer(pairs: &[Pair], matters: f64) -> Vec<String> {
    let named = |pair: &Pair| format!("{} ({})", pair.label, amount(pair.figure, Unit::Points));
    let mut sentences = Vec::new();
    if let Some(best) = pairs.iter().find(|pair| pair.verdict == Verdict::Easier) {
        sentences.push(format!("The pair that gains most from being together is {}.", named(best)));
    }
    if let Some(worst) = pairs.iter().rfind(|pair| pair.verdict == Verdict::Harder) {
        sentences.push(format!("The pair that overlaps most is {}.", named(worst)));
    }
    if sentences.is_empty() {
        sentences.push(format!(
            "Of {}, none is clearly worth more or less than its two parts.",
            counted(pairs.len(), "pair")
        ));
    } else if pairs.iter().all(|pair| pair.figure.value.abs() + pair.figure.margin() < matters) {
        sentences.push("Players would hardly notice any of them.".to_owned());
    }
    sentences
}

fn plot(pairs: &[Pair]) -> Plot {
    let mut legend = vec![
        ColorKey::new(ColorRole::Easier, "Help each other"),
        ColorKey::new(ColorRole::Harder, "Overlap"),
        ColorKey::new(ColorRole::Muted, "Not clear"),
    ];
    legend.retain(|key| pairs.iter().any(|pair| verdict_color(pair.verdict) == key.color));
    let rows = pairs
        .iter()
        .map(|pair| RangeRow::single(&pair.label, verdict_color(pair.verdict), pair.figure))
        .collect();
    let reference = Some(Tick { at: 0.0, label: "They just add up".to_owned() });
    Plot::Ranges(Ranges { legend, reference, ..Ranges::new("pair", rows) })
}
