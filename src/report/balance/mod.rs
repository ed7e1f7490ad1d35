//! The balance report: house rules ranked, then each game's findings and the charts behind them.

mod findings;
mod house_rules;
mod sections;
mod skill;

use super::context::{ONLY_LUCK, ReportContext};
use super::document::{Block, Document};
use super::figures::typed;
use super::phrases::{A_JUDGEMENT, assumed};
use crate::analysis::balance::Balance;
use crate::analysis::balance::edition::Edition;
use crate::analysis::compare::judge_and_rank;
use crate::analysis::results::Run;
use crate::stats::spread::ROBUST;

pub(crate) fn document(context: &ReportContext, balance: &Balance) -> Document {
    let experiments: Vec<&[Run]> =
        balance.house_rules.iter().map(|game| &game.plausible.nominal[..]).collect();
    let ranked = judge_and_rank(&experiments, context.matters);
    let mut summary = house_rules::summary(context, &balance.house_rules, &ranked);
    let mut sections = house_rules::sections(context, &balance.house_rules, &ranked);
    for edition in &balance.editions {
        summary.push(Block::Heading(format!("{}, played by {}", edition.title, edition.run().strategy)));
        summary.push(Block::Findings(findings::all(edition, context.matters)));
        sections.extend(sections::all(context, edition));
    }

    let mut games: Vec<&Run> =
        experiments.iter().map(|runs| &runs[0]).chain(balance.editions.iter().map(Edition::run)).collect();
    games.sort_by_key(|run| run.game.id);
    games.dedup_by_key(|run| run.game.id);
    let mut lines: Vec<String> =
        games.iter().map(|run| format!("{}: {}", run.game.title, assumed(run))).collect();
    lines.push(format!(
        "A finding is robust if it holds in {}% of plausible versions of the game. {A_JUDGEMENT}",
        typed(ROBUST)
    ));
    lines.extend(context.preparation());
    lines.extend(context.why_play_stopped(games.iter().map(|run| run.games()).max().unwrap_or(0)));
    lines.push(ONLY_LUCK.to_owned());
    summary.push(Block::Note(lines.join(" ")));
    context.document("Balance report".to_owned(), summary, sections)
}
