//! The balance report: house rules ranked, a one-page brief for each game, and then the charts behind them.

mod advice;
mod brief;
mod house_rules;
mod open_questions;
mod readings;
mod scorecard;
mod sections;
mod series;
mod skill;
pub(super) mod wording;

use super::context::{ONLY_LUCK, ReportContext};
use super::document::{Block, Document};
use super::figures::typed;
use super::phrases::{A_JUDGEMENT, assumed, unfinished};
use crate::analysis::balance::Balance;
use crate::analysis::compare::judge_and_rank;
use crate::analysis::precision::widest_margin;
use crate::analysis::results::Run;
use crate::stats::spread::ROBUST;

pub(crate) fn document(context: &ReportContext, balance: &Balance) -> Document {
    let experiments: Vec<&[Run]> =
        balance.house_rules.iter().map(|game| &game.plausible.nominal[..]).collect();
    let ranked = judge_and_rank(&experiments, context.matters);
    let mut summary = house_rules::summary(context, &balance.house_rules, &ranked);
    if !experiments.is_empty() {
        let mut lines: Vec<String> =
            experiments.iter().map(|runs| format!("{}: {}", runs[0].game.title, assumed(&runs[0]))).collect();
        lines.push(format!("A verdict is robust if it holds under each reading of the rules, and in {}% of plausible versions of the game. {A_JUDGEMENT}", typed(ROBUST)));
        let games = ranked.iter().map(|it| it.run.games()).max().unwrap_or(0);
        lines.extend(
            context.why_play_stopped(
                games,
                experiments.iter().map(|runs| widest_margin(runs)).fold(0.0, f64::max),
            ),
        );
        lines.push(ONLY_LUCK.to_owned());
        summary.extend(unfinished(experiments.iter().copied().flatten()).map(Block::Text));
        summary.push(Block::Note(lines.join(" ")));
    }
    let mut sections = house_rules::sections(context, &balance.house_rules, &ranked);
    for game in &balance.games {
        summary.extend(brief::blocks(context, game, balance.depth));
        sections.extend(sections::all(context, game, balance.depth));
    }
    context.document("Balance report".to_owned(), summary, sections)
}
