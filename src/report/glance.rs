//! What stays in view while a designer edits: the verdict, who wins, and where they fall.

use super::chart::{Chart, ColorRole};
use super::document::{Block, Document};
use super::plots::Series;
use super::run_charts::RunCharts;
use crate::analysis::results::Run;

/// The summary of `simulate` or of `compare` with one variant, with two small charts after its answer.
pub(crate) fn glance(document: &Document, runs: &[Run]) -> Vec<Block> {
    let mut blocks = document.summary.clone();
    let charts = match runs {
        [only] => RunCharts::of(only),
        // Any more are the same rules with casual players.
        [before, after, ..] => {
            let series = vec![
                Series { label: "after".to_owned(), color: ColorRole::Variant(0), run: after },
                Series { label: "before".to_owned(), color: ColorRole::Overall, run: before },
            ];
            RunCharts { series, ..RunCharts::of(after) }
        }
        [] => return blocks,
    };
    let mut small = Vec::from_iter(runs[0].groups().first().map(|&group| charts.win_rates(group)));
    small.extend(runs[0].game.outline.survival.as_ref().map(|info| charts.survival(info)));
    let after_answer = blocks.len().min(1);
    blocks
        .splice(after_answer..after_answer, small.into_iter().map(|it| Chart { compact: true, ..it }.into()));
    blocks
}
