//! Every game's house rules in one ranked table, and a section for each.

use crate::analysis::balance::HouseRules;
use crate::analysis::compare::Comparison;
use crate::analysis::concerns::ENOUGH_GAMES;
use crate::analysis::plausible::VerdictSupport;
use crate::analysis::precision::widest_margin;
use crate::analysis::results::Run;
use crate::engine::metric::Unit;
use crate::report::compare::{charts, one, ranking};
use crate::report::context::ReportContext;
use crate::report::document::{Block, Finding, Mark, Section, Table, named_row};
use crate::report::figures::{change_cell, typed};
use crate::report::phrases::{assumed, left_out, mark, played_by, unfinished};
use crate::stats::spread::ROBUST;

/// The place of a house rule's mark in its section: after the verdict and the description.
const AFTER_THE_DESCRIPTION: usize = 2;

fn game_of<'a>(games: &'a [HouseRules], it: &Comparison) -> &'a HouseRules {
    games
        .iter()
        .find(|game| game.variants[0].info() == it.run.game)
        .expect("each comparison is of one of the games")
}

fn verdict_mark(game: &HouseRules, it: &Comparison, matters: f64) -> Option<Mark> {
    // A verdict that needs more games is no claim to doubt.
    let VerdictSupport { verdict, soundness } =
        game.plausible.verdict(it, matters).filter(|found| found.verdict == it.verdict)?;
    (it.run.games() >= ENOUGH_GAMES).then(|| mark(it.run, verdict.label(), &soundness))
}

pub(super) fn summary(context: &ReportContext, games: &[HouseRules], ranked: &[Comparison]) -> Vec<Block> {
    if ranked.is_empty() {
        return Vec::new();
    }
    let mut table = Table::new(["House rule", "Description", "What differs", "Difference", "Verdict"], []);
    for it in ranked {
        let (game, mut name, mut verdict) =
            (game_of(games, it), it.run.variant.clone(), one::verdict_words(it));
        if games.len() > 1 {
            name += &format!(" ({})", it.run.game.title);
        }
        if let Some(mark) = verdict_mark(game, it, context.matters) {
            verdict += &format!(" ({})", mark.label());
        }
        // A rule can leave the game as hard as it was, and still make it fairer.
        for gap in one::moved_gaps(it, context.matters) {
            verdict += &format!("; {gap}");
        }
        let description = game.variants[it.place].description.as_str();
        table.rows.push(named_row(
            &name,
            [
                description.into(),
                one::what_differs(it).into(),
                change_cell(it.diff, Unit::Rate),
                verdict.into(),
            ],
        ));
    }
    let mut text = "Each is set against its unmodified game.".to_owned();
    for run in games.iter().map(|game| &game.plausible.nominal[0]) {
        text +=
            &format!(" {}: points of {}. {}", run.game.title, run.game.headline.metric.label, played_by(run));
    }
    for game in games {
        text.extend(left_out(game.plausible.left_out, &game.plausible.nominal[0]).map(|it| format!(" {it}")));
    }
    let mut blocks = vec![
        Block::Answer(ranking::summary(ranked, "house rule", context.matters)),
        table.into(),
        Block::Text(text),
    ];
    let runs = || games.iter().flat_map(|game| &game.plausible.nominal);
    blocks.extend(unfinished(runs()).map(Block::Text));

    let mut lines = Vec::new();
    for run in games.iter().map(|game| &game.plausible.nominal[0]) {
        lines.push(format!("{}: {}", run.game.title, assumed(run)));
    }
    lines.push(format!(
        "A verdict holds up if it is the same under each reading of the rules, and in {}% of plausible versions \
         with other assumed numbers.",
        typed(ROBUST)
    ));
    let widest = games.iter().map(|game| widest_margin(&game.plausible.nominal)).fold(0.0, f64::max);
    lines.extend(context.why_play_stopped(runs().map(Run::games).max().unwrap_or(0), widest));
    blocks.push(Block::Note(lines.join(" ")));
    blocks
}

pub(super) fn sections(context: &ReportContext, games: &[HouseRules], ranked: &[Comparison]) -> Vec<Section> {
    let mut sections = Vec::new();
    for info in games.iter().map(|game| game.variants[0].info()) {
        let own: Vec<&Comparison> = ranked.iter().filter(|it| it.run.game == info).collect();
        if own.len() > 1 {
            sections.push(context.section(
                &format!("{}: house rules side by side", info.title),
                charts::of_all(context, &own),
            ));
        }
    }
    for it in ranked {
        let game = game_of(games, it);
        let mut blocks = one::opening(context, &game.variants, it);
        if let mark @ Some(_) = verdict_mark(game, it, context.matters) {
            let text = "Would the verdict hold if the assumptions are off?".to_owned();
            blocks.insert(AFTER_THE_DESCRIPTION, Block::Findings(vec![Finding { text, mark }]));
        }
        sections.push(one::section(context, &game.variants, it, blocks));
    }
    sections
}
